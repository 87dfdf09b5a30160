//! The numeral systems in which an automaton can add.

use std::fmt;

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::number::saturated;
use crate::numeral::{Linear, Numeral};

/// The place values start at 1 and obey a recurrence, and digits are greedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Base(u8),
    /// U(i + 1) = a·U(i) + U(i − 1). With a = 1 it is Fibonacci's.
    Ostrowski(u8),
    /// Any other. It has [arithmetic](super::carries) of its own.
    Linear(Linear),
}

impl System {
    pub(crate) const BINARY: Self = Self::Base(2);
    pub(super) const FIBONACCI: Self = Self::Ostrowski(1);
    /// Larger digits would make too many letters.
    pub(crate) const LARGEST: u8 = 64;

    /// The same system, if a proof can use it.
    pub(crate) fn of(numeral: &Numeral) -> Option<Self> {
        if let Some(system) = numeral.as_linear() {
            return (system.radix() <= Self::LARGEST.into()).then(|| Self::of_recurrence(system));
        }
        let name = numeral.to_string();
        Self::all().find(|system| system.to_string() == name)
    }

    /// Under its usual name, if it has one.
    pub(super) fn of_recurrence(system: Linear) -> Self {
        // Two sequences that agree on as many terms as their recurrences list together are equal.
        let is_same =
            |named: &Self| named.places().zip(system.places()).take(system.first().len() + 2).all(|(x, y)| x == y);
        Self::all().find(is_same).unwrap_or(Self::Linear(system))
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (2..=Self::LARGEST).map(Self::Base).chain((1..Self::LARGEST).map(Self::Ostrowski))
    }

    pub(super) fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Ostrowski(a) => usize::from(a) + 1,
            Self::Linear(system) => system.radix(),
        }
    }

    /// The coefficients, and the first place values.
    pub(crate) fn recurrence(self) -> (Vec<i64>, Vec<i64>) {
        match self {
            Self::Base(base) => (vec![base.into()], vec![1]),
            Self::Ostrowski(a) => (vec![a.into(), 1], vec![1, a.max(2).into()]),
            Self::Linear(system) => (
                system.coefficients().iter().map(|&coefficient| coefficient.into()).collect(),
                system.first().iter().map(|&place| place.into()).collect(),
            ),
        }
    }

    /// a, b and U(−1) with U(i + 1) = a·U(i) + b·U(i − 1), or else the recurrence that it has instead.
    pub(super) fn two_terms(self) -> std::result::Result<(u8, u8, u8), Linear> {
        match self {
            Self::Base(base) => Ok((base, 0, 0)),
            Self::Ostrowski(a) => Ok((a, 1, u8::from(a == 1))),
            Self::Linear(system) => Err(system),
        }
    }

    pub(super) fn places(self) -> Box<dyn Iterator<Item = UBig>> {
        let (a, b, before) = match self.two_terms() {
            Ok(terms) => terms,
            Err(system) => return Box::new(system.places()),
        };
        let next = move |(earlier, place): &(UBig, UBig)| Some((place.clone(), place * a + earlier * b));
        Box::new(std::iter::successors(Some((before.into(), UBig::ONE)), next).map(|(_, place)| place))
    }

    /// The place values below a bound, ascending.
    pub(super) fn places_below(self, bound: u64) -> Vec<u64> {
        self.places().map(|place| saturated(&place)).take_while(|&place| place < bound).collect()
    }

    /// The first place values, if the system's name is only its recurrence.
    pub(crate) fn unusual_places(self) -> Vec<UBig> {
        let Self::Linear(system) = self else { return Vec::new() };
        self.places().take(system.first().len() + 4).collect()
    }

    /// Whether the automaton of a whole move is usually small.
    pub(super) fn has_few_carries(self) -> bool {
        matches!(self, Self::Base(_) | Self::Ostrowski(1 | 2))
    }

    /// The digit that must be followed by 0, if there is one.
    pub(super) fn full_digit(self) -> Option<usize> {
        if let Self::Ostrowski(a) = self { Some(a.into()) } else { None }
    }

    /// Whether a numeral may end in that digit.
    pub(super) fn may_end_full(self) -> bool {
        self == Self::FIBONACCI
    }

    pub(crate) fn numeral(self) -> Numeral {
        match self {
            Self::Base(base) => Numeral::base(base),
            Self::Ostrowski(1) => Numeral::fibonacci(),
            Self::Ostrowski(a) => Numeral::ostrowski(a),
            Self::Linear(system) => Numeral::linear(system),
        }
    }

    /// The letters of these numbers, the last place first.
    pub(super) fn letters(self, numbers: &[UBig], budget: &Budget) -> Result<Vec<u32>> {
        let numeral = self.numeral();
        let (mut letters, radix) = (Vec::new(), self.radix() as u32);
        for (number, track) in numbers.iter().zip(0..) {
            let digits = numeral.digits(number, budget)?;
            letters.resize(letters.len().max(digits.len()), 0);
            digits.places().for_each(|place| letters[place] += saturated(&digits.get(place)) as u32 * radix.pow(track));
        }
        Ok(letters)
    }
}

impl fmt::Display for System {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Base(2) => formatter.write_str("binary"),
            Self::Base(base) => write!(formatter, "base:{base}"),
            Self::Ostrowski(1) => formatter.write_str("fibonacci"),
            Self::Ostrowski(2) => formatter.write_str("pell"),
            Self::Ostrowski(a) => write!(formatter, "ostrowski:{a}"),
            Self::Linear(system) => system.fmt(formatter),
        }
    }
}
