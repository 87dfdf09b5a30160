//! A numeral system, and the facts about digits that are not linear.

use dashu_base::{DivRem, SquareRoot};
use dashu_int::{IBig, UBig};

use super::recurrence::Recurrence;
use crate::certificate::law::{Automaton, Transition};

/// The place values are U(0) = 1 and U(i + 1) = a·U(i) + b·U(i − 1). In a base b is 0, and else 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::certificate) struct Places {
    pub(in crate::certificate) a: u64,
    pub(in crate::certificate) b: u64,
}

#[derive(Clone, Debug)]
pub(in crate::certificate) enum System {
    /// A base or Ostrowski's, where more than linear conditions can be followed.
    Classic(Places),
    Recurrence(Recurrence),
}

impl System {
    pub(super) fn named(name: &str) -> Option<Self> {
        Places::named(name).map(Self::Classic).or_else(|| Recurrence::named(name).map(Self::Recurrence))
    }

    pub(in crate::certificate) fn classic(&self) -> Option<Places> {
        if let Self::Classic(places) = self { Some(*places) } else { None }
    }

    pub(in crate::certificate) fn radix(&self) -> u64 {
        match self {
            Self::Classic(places) => places.radix(),
            Self::Recurrence(recurrence) => recurrence.radix,
        }
    }

    /// Just this number, which is positive.
    pub(super) fn number(&self, number: &UBig) -> Automaton {
        let places = match self {
            Self::Classic(places) => return places.number(number),
            Self::Recurrence(recurrence) => recurrence.places_past(number),
        };
        let (mut rest, mut transitions) = (number.clone(), vec![(0, vec![0], 0)]);
        for (place, state) in places.iter().rev().skip(1).zip(0..) {
            let digit;
            (digit, rest) = rest.div_rem(place);
            transitions.push((state, vec![u64::try_from(digit).unwrap_or(u64::MAX)], state + 1));
        }
        automaton([places.len() as u64 - 1], transitions)
    }
}

fn automaton(accepting: impl IntoIterator<Item = u64>, transitions: impl IntoIterator<Item = Transition>) -> Automaton {
    Automaton { start: 0, accepting: accepting.into_iter().collect(), transitions: transitions.into_iter().collect() }
}

impl Places {
    pub(in crate::certificate) const FIBONACCI: Self = Self { a: 1, b: 1 };

    pub(in crate::certificate) fn named(name: &str) -> Option<Self> {
        let (a, b) = match name.split_once(':').unwrap_or((name, "")) {
            ("fibonacci", "") => return Some(Self::FIBONACCI),
            ("binary", "") => (2, 0),
            ("pell", "") => (2, 1),
            ("base", a) => (a.parse().ok()?, 0),
            ("ostrowski", a) => (a.parse().ok()?, 1),
            _ => return None,
        };
        (2..=64).contains(&a).then_some(Self { a, b })
    }

    /// How many digits there are.
    pub(in crate::certificate) fn radix(self) -> u64 {
        self.a + self.b
    }

    /// U(−1).
    pub(in crate::certificate) fn before(self) -> u64 {
        (self == Self::FIBONACCI).into()
    }

    /// The greedy numerals: the digit a is followed by 0, and is last only in Fibonacci's system.
    pub(super) fn valid(self) -> Automaton {
        let digits = (0..self.radix()).map(|digit| (0, vec![digit], u64::from(digit == self.a)));
        automaton(0..=self.before(), digits.chain([(1, vec![0], 0)]))
    }

    /// Just this number, which is positive.
    fn number(self, number: &UBig) -> Automaton {
        let (mut below, mut place, mut length) = (UBig::from(self.before()), UBig::ONE, 0);
        while place <= *number {
            (place, below, length) = (&place * self.a + below * self.b, place, length + 1);
        }
        let (mut rest, mut transitions) = (number.clone(), vec![(0, vec![0], 0)]);
        for state in 0..length {
            let lower = if self.b == 0 { &below / self.a } else { place - &below * self.a };
            (place, below) = (below, lower);
            let (digit, left) = rest.div_rem(&place);
            transitions.push((state, vec![u64::try_from(digit).unwrap_or(u64::MAX)], state + 1));
            rest = left;
        }
        automaton([length], transitions)
    }

    /// Three numbers whose xor is 0.
    pub(super) fn xor(self) -> Option<Automaton> {
        let columns = (0..self.a).flat_map(|x| (0..self.a).map(move |y| (0, vec![x, y, x ^ y], 0)));
        (self.b == 0 && self.a.is_power_of_two()).then(|| automaton([0], columns))
    }

    /// The powers of `base`, if it and this system's base are powers of one root.
    pub(super) fn powers(self, base: &IBig) -> Option<Automaton> {
        let log =
            |root: u64, number: u64| (1..64).find(|&power| root.checked_pow(power) == Some(number)).map(u64::from);
        let base = u64::try_from(base).ok().filter(|_| self.b == 0)?;
        let (root, own, its) = (2..=self.a).find_map(|root| Some((root, log(root, self.a)?, log(root, base)?)))?;
        // State 1 + e has read a power of the root whose exponent leaves the remainder e.
        let leading = (0..own).map(|exponent| (0, vec![root.pow(exponent as u32)], 1 + exponent % its));
        let zeros = (0..its).map(|exponent| (1 + exponent, vec![0], 1 + (exponent + own) % its));
        Some(automaton([1], leading.chain(zeros).chain([(0, vec![0], 0)])))
    }

    /// Zero and the place values, in Fibonacci's system.
    pub(super) fn fibonacci_numbers(self) -> Option<Automaton> {
        (self == Self::FIBONACCI).then(|| automaton([0, 1], [(0, vec![0], 0), (0, vec![1], 1), (1, vec![0], 1)]))
    }

    /// A number, and the same with a zero appended. The state is the second number's last digit.
    pub(super) fn shift(self) -> Automaton {
        automaton([0], (0..self.radix()).flat_map(|x| (0..self.radix()).map(move |y| (x, vec![x, y], y))))
    }

    /// The x for which appending a zero gives ⌊βx⌋ + 1 instead of ⌊βx⌋, where β² = aβ + 1. They are
    /// positive, with an even count of trailing zeros in Fibonacci's system and an odd one in the others.
    pub(super) fn overshoots(self) -> Automaton {
        let others = (0..3).flat_map(|state| (1..self.radix()).map(move |digit| (state, vec![digit], 1)));
        automaton([2 - self.before()], others.chain([(0, vec![0], 0), (1, vec![0], 2), (2, vec![0], 1)]))
    }

    /// c and d with √`square` = cβ − d. Since 2β = a + √(a² + 4), that needs 4·square = c²(a² + 4).
    pub(super) fn root(self, square: &IBig) -> Option<(IBig, IBig)> {
        let (ratio, rest) = (UBig::try_from(square.clone()).ok()? * 4u8).div_rem(self.a * self.a + 4);
        let c = ratio.sqrt();
        (self.b == 1 && rest == 0 && c.sqr() == ratio).then(|| (c.clone().into(), (c * self.a / 2u8).into()))
    }
}
