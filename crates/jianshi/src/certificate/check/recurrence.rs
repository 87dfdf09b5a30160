//! The checker's own arithmetic where U(n) = c1·U(n − 1) + … + cd·U(n − d) after some listed places.
//!
//! A prefix is known by the sequence of what it is worth with 0, 1, 2, … digits to come. That obeys the recurrence too,
//! so as many terms as there are listed places determine it. Nothing is assumed about the roots.

use std::cell::Cell;

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;

use super::machine::{Machine, Workshop};
use crate::error::{Error, Remedy, Result};
use crate::text::certificates;

type Sequence = Vec<i64>;

/// Terms are kept below this, so that the next one cannot overflow.
const HUGE: i64 = 1 << 50;

#[derive(Clone, Debug)]
pub(in crate::certificate) struct Recurrence {
    pub(in crate::certificate) factors: Vec<i64>,
    pub(in crate::certificate) first: Vec<i64>,
    pub(super) radix: u64,
}

fn too_wide() -> Error {
    Error::undecided(certificates::too_wide(), Remedy::Nothing)
}

impl Recurrence {
    /// `None` unless the places are shown to increase for ever, and every digit to be below 64.
    pub(super) fn named(name: &str) -> Option<Self> {
        let lists = if name == "tribonacci" { "1,1,1/1,2,4" } else { name.strip_prefix("recurrence:")? };
        let numbers = |list: &str| list.split(',').map(|number| number.parse::<i32>().ok().map(i64::from)).collect();
        let (factors, first) = lists.split_once('/')?;
        let (factors, first): (Option<Vec<i64>>, Option<Sequence>) = (numbers(factors), numbers(first));
        let mut system = Self { factors: factors?, first: first?, radix: 0 };
        let Self { factors, first, .. } = &system;
        if first[0] != 1 || !(factors.len()..=20).contains(&first.len()) || factors.iter().any(|c| c.abs() > 128) {
            return None;
        }
        let grows = factors.iter().sum::<i64>() >= 2 && system.is_never_below(system.extended(first, -1), 1);
        let is_radix =
            |&radix: &i64| system.is_never_below(system.extended(first, -radix).iter().map(|t| -t).collect(), 0);
        system.radix = (2..=64).find(is_radix).filter(|_| grows)? as u64;
        Some(system)
    }

    /// The places up to the first that exceeds the number.
    pub(super) fn places_past(&self, number: &UBig) -> Vec<UBig> {
        let (mut places, number): (Vec<IBig>, _) = (Vec::new(), IBig::from(number.clone()));
        while places.last().is_none_or(|last| *last <= number) {
            let by_rule = || self.factors.iter().zip(places.iter().rev()).map(|(&factor, place)| place * factor).sum();
            places.push(self.first.get(places.len()).map_or_else(by_rule, |&listed| listed.into()));
        }
        places.into_iter().filter_map(|place| place.try_into().ok()).collect()
    }

    fn following(&self, terms: &[i64]) -> i64 {
        self.factors.iter().zip(terms.iter().rev()).map(|(factor, term)| factor * term).sum()
    }

    /// The sequence r ↦ terms(r + 1) + `digit`·U(r).
    fn extended(&self, terms: &[i64], digit: i64) -> Sequence {
        let later = |r: usize| terms.get(r + 1).copied().unwrap_or_else(|| self.following(terms));
        self.first.iter().enumerate().map(|(r, place)| later(r) + digit * place).collect()
    }

    /// True only if no term ever is below `floor`.
    ///
    /// Let the last d terms be at least 0. If no factor is negative, the next is at least their least. If they do not
    /// fall, and c1 + … + ci ≥ 1 for every i, then summing by parts shows that the next is at least the last.
    fn is_never_below(&self, mut terms: Sequence, floor: i64) -> bool {
        let order = self.factors.len();
        let is_convex = self.factors.iter().all(|&factor| factor >= 0) && self.factors.iter().any(|&factor| factor > 0);
        let keeps_rising = (1..=order).all(|count| self.factors[..count].iter().sum::<i64>() >= 1);
        while terms.len() <= 100 && terms.iter().all(|term| (floor.max(-HUGE)..HUGE).contains(term)) {
            let last = &terms[terms.len() - order..];
            if last.iter().all(|&term| term >= 0) && (is_convex || keeps_rising && last.is_sorted()) {
                return true;
            }
            terms.push(self.following(&terms));
        }
        false
    }

    /// Whether `side`·`worth` stays at least `floor`, though numerals of r digits take up to `loss`·(U(r) − 1) from it.
    fn holds_out(&self, side: i64, worth: &[i64], loss: i64, floor: i64) -> bool {
        let worst = worth.iter().zip(&self.first).map(|(term, place)| side * term - loss * place);
        self.is_never_below(worst.collect(), floor - loss)
    }

    /// The greedy numerals on track 0: the words with no suffix of r digits that is worth U(r) or more.
    ///
    /// The machine of the other words guesses where the shortest such suffix starts. What follows its first digit is
    /// then a numeral, which bounds it.
    pub(super) fn valid(&self, shop: &mut Workshop) -> Result<Machine> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum Guess {
            NotYet,
            /// The worth of the suffix, less the place above it.
            Excess(Sequence),
            TooMuch,
        }
        let (deficit, has_overflowed) = (Vec::from_iter(self.first.iter().map(|place| -place)), Cell::new(false));
        let judged = |excess: Sequence| {
            has_overflowed.set(has_overflowed.get() || excess.iter().any(|term| term.abs() >= HUGE));
            if has_overflowed.get() || self.holds_out(-1, &excess, 1, 1) {
                None
            } else {
                Some(if self.holds_out(1, &excess, 0, 0) { Guess::TooMuch } else { Guess::Excess(excess) })
            }
        };
        let step = |guess: &Guess| {
            let after = |digit: u64| match guess {
                Guess::NotYet => [Some(Guess::NotYet), judged(self.extended(&deficit, digit as i64))],
                Guess::Excess(excess) => [judged(self.extended(excess, digit as i64)), None],
                Guess::TooMuch => [Some(Guess::TooMuch), None],
            };
            let edges = (0..self.radix).flat_map(|digit| after(digit).into_iter().flatten().map(move |to| (digit, to)));
            (edges.collect(), 64)
        };
        let is_too_much = |guess: &Guess| *guess == Guess::TooMuch || matches!(guess, Guess::Excess(e) if e[0] >= 0);
        let invalid = shop.build(vec![0], [Guess::NotYet], step, is_too_much)?;
        let all = shop.build(vec![0], [()], |()| ((0..self.radix).map(|digit| (digit, ())).collect(), 0), |()| true)?;
        let valid = shop.without(&all, &invalid)?;
        if has_overflowed.get() { Err(too_wide()) } else { shop.minimal(&valid) }
    }

    /// The words of `numerals`, which does not guess, on which `holds` is true of the sign of a linear form.
    pub(super) fn compare(
        &self,
        numerals: &Machine,
        factors: &[i64],
        constant: i64,
        holds: impl Fn(i64) -> bool,
        shop: &mut Workshop,
    ) -> Result<Machine> {
        let loss = |side: i64| factors.iter().map(|factor| (-side * factor).max(0)).sum::<i64>();
        if loss(1) + loss(-1) > 1 << 16 {
            return Err(too_wide());
        }
        let radix = self.radix as i64;
        let weight = |letter: u64| {
            factors.iter().fold((0, letter as i64), |(sum, rest), factor| (sum + rest % radix * factor, rest / radix)).0
        };
        // A worth, or the sign once that is certain.
        type State = std::result::Result<std::rc::Rc<[i64]>, i64>;
        let has_overflowed = Cell::new(false);
        let after = |state: &State, weight: i64| -> Option<State> {
            let Ok(worth) = state else { return Some(state.clone()) };
            let worth = self.extended(worth, weight);
            has_overflowed.set(has_overflowed.get() || worth.iter().any(|term| term.abs() >= HUGE));
            match [1, -1].into_iter().find(|&side| self.holds_out(side, &worth, loss(side), 1 - side * constant)) {
                _ if has_overflowed.get() => None,
                Some(side) => holds(side).then_some(Err(side)),
                None => Some(Ok(worth.into())),
            }
        };
        let step = |(state, at): &(State, usize)| {
            let mut by_weight = HashMap::new();
            let edges = numerals.edges[*at].iter().filter_map(|&(letter, next)| {
                let state = by_weight.entry(weight(letter)).or_insert_with_key(|&weight| after(state, weight));
                Some((letter, (state.clone()?, next)))
            });
            (edges.collect(), 64 + numerals.edges[*at].len())
        };
        let accepts = |(state, at): &(State, usize)| {
            numerals.accepting[*at] && holds(state.as_ref().map_or_else(|&side| side, |worth| worth[0] + constant))
        };
        let starts = numerals.starts.iter().map(|&at| (Ok(vec![0; self.first.len()].into()), at));
        let machine = shop.build(numerals.tracks.clone(), starts, step, accepts)?;
        if has_overflowed.get() { Err(too_wide()) } else { shop.minimal(&machine) }
    }
}
