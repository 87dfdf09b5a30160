//! Automata for the basic facts about numbers. Each accepts only valid numerals.

use std::cmp::Ordering;

use dashu_base::{RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use jianshi_automata::{Alphabet, Dfa, Effort};

use super::allowance::{Built, Stop};
use super::carries::{Carries, Progress};
use super::system::System;
use crate::budget::Budget;
use crate::lang::{Atom, Expr};

/// A track that no variable has.
const SPARE: usize = usize::MAX;

/// For each letter, a bit for each track whose digit passes the test.
pub(super) fn tracks_where(alphabet: &Alphabet, test: impl Fn(usize) -> bool) -> Vec<u32> {
    let bits =
        |letter: usize| alphabet.digits(letter).zip(0..).map(|(digit, track)| u32::from(test(digit)) << track).sum();
    (0..alphabet.letters()).map(bits).collect()
}

pub(super) fn terms(expr: &Expr) -> impl Iterator<Item = (usize, &IBig)> {
    expr.terms
        .iter()
        .filter_map(|(atom, factor)| if let Atom::Var(track) = atom { Some((*track, factor)) } else { None })
}

impl System {
    pub(super) fn alphabet(self, tracks: impl IntoIterator<Item = usize>) -> Built<Alphabet> {
        Ok(Alphabet::new(self.radix(), tracks)?)
    }

    /// Explores only the words that are numerals on every track.
    pub(super) fn explore<S: Clone + Eq + std::hash::Hash>(
        self,
        alphabet: Alphabet,
        start: S,
        step: impl Fn(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        effort: &mut dyn Effort,
    ) -> Built<Dfa> {
        if let Self::Linear(system) = self {
            let numerals = Carries::new(system).numerals(&alphabet, effort)?;
            let step = |(state, progress): &(S, Progress), letter: usize| {
                let progress = numerals.step(*progress, letter)?;
                Some((step(state, letter)?, progress))
            };
            let accepts = |(state, progress): &(S, Progress)| numerals.accepts(*progress) && accepts(state);
            return Ok(Dfa::explore(alphabet, (start, numerals.start()), step, accepts, effort)?);
        }
        let full = tracks_where(&alphabet, |digit| Some(digit) == self.full_digit());
        let nonzero = tracks_where(&alphabet, |digit| digit != 0);
        let step = |(state, were_full): &(S, u32), letter: usize| {
            (were_full & nonzero[letter] == 0).then(|| Some((step(state, letter)?, full[letter])))?
        };
        let accepts = |(state, were_full): &(S, u32)| (*were_full == 0 || self.may_end_full()) && accepts(state);
        Ok(Dfa::explore(alphabet, (start, 0), step, accepts, effort)?)
    }

    /// Any numbers.
    pub(super) fn valid(self, tracks: impl IntoIterator<Item = usize>, effort: &mut dyn Effort) -> Built<Dfa> {
        self.explore(self.alphabet(tracks)?, (), |_, _| Some(()), |_| true, effort)
    }

    /// The track is this number.
    pub(super) fn constant(self, track: usize, number: &UBig, effort: &mut dyn Effort) -> Built<Dfa> {
        let digits = self.letters(std::slice::from_ref(number), &Budget::default()).map_err(|_| Stop::Exhausted)?;
        let step = |&left: &usize, digit: usize| match left.checked_sub(1) {
            _ if left == digits.len() && digit == 0 => Some(left),
            place => place.filter(|&place| digits[place] as usize == digit),
        };
        self.explore(self.alphabet([track])?, digits.len(), step, |&left| left == 0, effort)
    }

    /// The least number on one track of a set that is not empty.
    pub(super) fn least(self, set: &Dfa, track: usize, effort: &mut dyn Effort) -> Built<UBig> {
        let mut others = set.alphabet().tracks().iter().filter(|&&other| other != track);
        let alone = others.try_fold(set.clone(), |set, &other| set.exists(other, effort))?;
        let word = alone.least_word().ok_or(Stop::Exhausted)?;
        Ok(word.into_iter().rev().zip(self.places()).map(|(digit, place)| place * digit).sum())
    }

    /// The sign of the linear `expr` is one that `holds`.
    pub(super) fn compare(self, expr: &Expr, holds: fn(Ordering) -> bool, effort: &mut dyn Effort) -> Built<Dfa> {
        self.compare_with_range(expr, 0, holds, effort)
    }

    /// The linear `expr` is from 0 to `width`. One automaton for both ends is far smaller than their product.
    pub(super) fn between(self, expr: &Expr, width: &IBig, effort: &mut dyn Effort) -> Built<Dfa> {
        let width = i32::try_from(width).map_err(|_| Stop::Exhausted)?;
        self.compare_with_range(expr, width.into(), Ordering::is_eq, effort)
    }

    /// The linear `expr` lies below, within or above the range from 0 to `width`, in a way that `holds`.
    ///
    /// With r letters unread, the prefix is worth s·U(r) + t·U(r − 1). Once s and t are both beyond
    /// what the constant or any letter can add, they stay so, and the sign is settled. The rest of
    /// the pairs lie in a bounded strip, because the recurrence shrinks one of its two directions.
    fn compare_with_range(
        self,
        expr: &Expr,
        width: i64,
        holds: fn(Ordering) -> bool,
        effort: &mut dyn Effort,
    ) -> Built<Dfa> {
        let factors = terms(expr).map(|(track, factor)| Some((track, i64::from(i32::try_from(factor).ok()?))));
        let factors: Vec<(usize, i64)> = factors.collect::<Option<_>>().ok_or(Stop::Exhausted)?;
        let alphabet = self.alphabet(factors.iter().map(|&(track, _)| track))?;
        let sums = alphabet.weighted(|track| factors.iter().find(|term| term.0 == track).map_or(0, |term| term.1));
        let largest = sums.iter().map(|sum| sum.abs()).max().unwrap_or(0);
        let Some(constant) =
            i64::try_from(&expr.constant).ok().filter(|constant| constant.unsigned_abs() <= largest as u64 + 24)
        else {
            // The states would count up to the constant, so it is spelt out on a track of its own.
            let spelt = Expr { constant: IBig::ZERO, ..expr.clone() } + Expr::var(SPARE).times(&expr.constant.signum());
            let general = self.compare_with_range(&spelt, width, holds, effort)?;
            let fixed = self.constant(SPARE, &(&expr.constant).unsigned_abs(), effort)?;
            return Ok(general.and(&fixed, effort)?.exists(SPARE, effort)?);
        };
        let [a, b, before] = match self.two_terms() {
            Ok((a, b, before)) => [a, b, before].map(i64::from),
            Err(system) => {
                return Carries::new(system).compare(alphabet, &factors, [-constant, width - constant], holds, effort);
            }
        };
        let bound = largest.max(constant.abs() + width) + 1;
        let step = |&(s, t): &(i64, i64), letter: usize| {
            let (s, t) = (a * s + t + sums[letter], b * s);
            let is_settled = s.abs() >= bound && t * s.signum() >= b * bound;
            if is_settled {
                holds(s.cmp(&0)).then_some((s.signum() * bound, s.signum() * b * bound))
            } else {
                Some((s, t))
            }
        };
        let accepts = |&(s, t): &(i64, i64)| {
            let value = s + t * before + constant;
            holds(value.cmp(&value.clamp(0, width)))
        };
        self.explore(alphabet, (0, 0), step, accepts, effort)
    }

    /// The linear `expr` is a multiple of `modulus`, which is positive.
    pub(super) fn multiple(self, expr: &Expr, modulus: &IBig, effort: &mut dyn Effort) -> Built<Dfa> {
        let reduced = |number: &IBig| i64::try_from(number.rem_euclid(modulus)).unwrap_or(0);
        let m = i64::from(i32::try_from(modulus).map_err(|_| Stop::Exhausted)?);
        let alphabet = self.alphabet(terms(expr).map(|(track, _)| track))?;
        let sums = alphabet.weighted(|track| reduced(&expr.coefficient(&Atom::Var(track))));
        let constant = reduced(&expr.constant);
        let (a, b, before) = match self.two_terms() {
            Ok(terms) => terms,
            Err(system) => {
                let carries = Carries::modulo(system, m);
                let step = |worth: &Vec<i64>, letter: usize| {
                    Some(carries.after(worth, sums[letter] % m).into_iter().map(|term| term.rem_euclid(m)).collect())
                };
                let start = vec![0; system.first().len()];
                return self.explore(alphabet, start, step, |worth| (worth[0] + constant) % m == 0, effort);
            }
        };
        let step =
            |&(s, t): &(i64, i64), letter: usize| Some(((i64::from(a) * s + t + sums[letter]) % m, i64::from(b) * s));
        self.explore(alphabet, (0, 0), step, |&(s, t)| (s + t * i64::from(before) + constant) % m == 0, effort)
    }

    /// Tracks 0, 1 and 2 xor to 0, if the base is a power of 2.
    pub(super) fn xor(self, effort: &mut dyn Effort) -> Built<Option<Dfa>> {
        if !matches!(self, Self::Base(base) if base.is_power_of_two()) {
            return Ok(None);
        }
        let alphabet = self.alphabet(0..3)?;
        let cancels = |letter: usize| alphabet.digits(letter).fold(0, |xor, digit| xor ^ digit) == 0;
        self.explore(alphabet.clone(), (), |_, letter| cancels(letter).then_some(()), |_| true, effort).map(Some)
    }

    /// Track 0 is a power of `base`, if that and this system's base are powers of one number.
    pub(super) fn power(self, base: &IBig, effort: &mut dyn Effort) -> Built<Option<Dfa>> {
        let exponent = |root: u64, number: u64| number.checked_ilog(root).filter(|&power| root.pow(power) == number);
        let (Self::Base(own), Ok(base @ 2..)) = (self, u64::try_from(base)) else { return Ok(None) };
        let shared = (2..=own.into()).find_map(|root| Some((root, exponent(root, own.into())?, exponent(root, base)?)));
        let Some((root, per_place, cycle)) = shared else { return Ok(None) };
        // After the leading digit, the state is the exponent of the root so far.
        let step = |state: &Option<u32>, digit: usize| match (*state, digit) {
            (None, 0) => Some(None),
            (None, _) => Some(Some(exponent(root, digit as u64)? % cycle)),
            (Some(power), _) => (digit == 0).then_some(Some((power + per_place) % cycle)),
        };
        self.explore(self.alphabet([0])?, None, step, |state| *state == Some(0), effort).map(Some)
    }

    /// Track 0 has at most one digit that is not 0, and that is 1.
    pub(super) fn place_value(self, effort: &mut dyn Effort) -> Built<Dfa> {
        self.explore(
            self.alphabet([0])?,
            0,
            |ones, digit| Some(ones + digit).filter(|&ones| ones <= 1),
            |_| true,
            effort,
        )
    }

    /// Track 1 is track 0 with a zero appended. `allows` is told whether track 0 ends in an odd
    /// count of zeros, or `None` if it is 0.
    pub(super) fn shifted(self, allows: impl Fn(Option<bool>) -> bool, effort: &mut dyn Effort) -> Built<Dfa> {
        let step = |&(owed, is_odd): &(usize, Option<bool>), letter: usize| {
            let (digit, appended) = (letter % self.radix(), letter / self.radix());
            (digit == owed).then_some((appended, if digit == 0 { is_odd.map(|is_odd| !is_odd) } else { Some(false) }))
        };
        self.explore(self.alphabet(0..2)?, (0, None), step, |&(owed, is_odd)| owed == 0 && allows(is_odd), effort)
    }

    /// Track 1 is ⌊β·x⌋, for x on track 0 and the β > 1 with β² = aβ + 1, in Ostrowski's system.
    ///
    /// Appending a zero to x gives βx but for an error below 1. The sign of the error alternates
    /// with the count of trailing zeros.
    pub(super) fn times_root(self, effort: &mut dyn Effort) -> Built<Dfa> {
        let mut either = Dfa::constant(self.alphabet(0..2)?, false);
        for is_too_much in [false, true] {
            let appended = self.shifted(|is_odd| (is_odd == Some(self != Self::FIBONACCI)) == is_too_much, effort)?;
            let corrected =
                self.compare(&(Expr::var(1) + u8::from(is_too_much).into() - Expr::var(2)), Ordering::is_eq, effort)?;
            let product = appended.renamed(|track| 2 * track, effort)?.and(&corrected, effort)?.exists(2, effort)?;
            either = either.or(&product, effort)?;
        }
        Ok(either)
    }
}
