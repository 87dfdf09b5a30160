//! Fibonacci and Ostrowski numerals, whose places obey U(i+1) = A·U(i) + U(i−1).
//!
//! Long numerals are converted by halving, in the time of a few multiplications a level.
//! Let Q be the sequence 0, 1, A, A²+1, … and let x′ be x with a zero appended to its digits.
//! Then x′ = floor((x+1)·β) − A with β² = Aβ + 1, and x with k zeros appended is
//! Q(k)·x′ + Q(k−1)·x.

use std::collections::HashMap;
use std::ops::Range;

use dashu_base::{BitTest, DivRem, EstimatedLog2};
use dashu_int::UBig;

use super::digits::{Digits, check_value_size};
use crate::budget::Budget;
use crate::error::Result;
use crate::number::surd::Surd;
use crate::number::word;

#[derive(Clone, Debug)]
pub(crate) struct Recurrence {
    a: UBig,
    /// The place values that fit a machine word.
    word_places: Vec<u64>,
}

/// Remembers (Q(k−1), Q(k)) for the few k that one conversion needs.
type Pairs = HashMap<usize, (UBig, UBig)>;

impl Recurrence {
    /// Places 1, 2, 3, 5, …
    pub(crate) fn fibonacci() -> Self {
        Self::ostrowski(UBig::ONE)
    }

    /// Places 1, A, A²+1, …
    pub(super) fn ostrowski(a: UBig) -> Self {
        let mut system = Self { a, word_places: Vec::new() };
        system.word_places = system.places().map_while(|place| word(&place)).collect();
        system
    }

    pub(super) fn multiplier(&self) -> &UBig {
        &self.a
    }

    /// U(i) = Q(i + lead): the Fibonacci places skip the repeated 1.
    fn lead(&self) -> usize {
        if self.a.is_one() { 2 } else { 1 }
    }

    /// Every place value, ascending.
    pub(crate) fn places(&self) -> impl Iterator<Item = UBig> + use<> {
        let a = self.a.clone();
        let (mut before, mut current) = (UBig::from(self.lead() - 1), UBig::ONE);
        std::iter::repeat_with(move || {
            before += &a * &current;
            std::mem::swap(&mut before, &mut current);
            before.clone()
        })
    }

    /// The value of one place.
    pub(crate) fn place(&self, place: usize) -> UBig {
        match self.word_places.get(place) {
            Some(&value) => value.into(),
            None => self.pair(place + self.lead()).1,
        }
    }

    /// (Q(k−1), Q(k)), by doubling.
    fn pair(&self, k: usize) -> (UBig, UBig) {
        let (mut before, mut current) = (UBig::ONE, UBig::ZERO);
        for bit in (0..k.bit_len()).rev() {
            let doubled = &current * (&self.a * &current + (&before << 1));
            (before, current) = (before.sqr() + current.sqr(), doubled);
            if k.bit(bit) {
                (before, current) = (current.clone(), &self.a * current + before);
            }
        }
        (before, current)
    }

    /// About log2 β. It only chooses where to cut a numeral.
    fn bits_per_place(&self) -> f64 {
        match word(&self.a).map(|a| a as f64) {
            Some(a) => f64::midpoint(a, a.hypot(2.0)).log2(),
            None => f64::from(self.a.log2_bounds().0),
        }
    }

    pub(crate) fn digits(&self, number: &UBig, budget: &Budget) -> Result<Digits> {
        let mut digits = Digits::default();
        self.write(number.clone(), 0, &mut digits, &mut Pairs::new(), budget)?;
        Ok(digits)
    }

    /// The lowest place whose digit is not zero. Only the lower halves are converted.
    pub(crate) fn lowest_place(&self, number: &UBig, budget: &Budget) -> Result<Option<usize>> {
        let (mut number, mut first, mut pairs) = (number.clone(), 0, Pairs::new());
        while let Some(k) = self.cut_at(&number) {
            budget.check()?;
            let (high, low) = self.cut(&number, k, &mut pairs);
            (number, first) = if low.is_zero() { (high, first + k) } else { (low, first) };
        }
        Ok(self.digits(&number, budget)?.places().next().map(|place| first + place))
    }

    /// Where to halve a numeral, unless it is short. Powers of two keep `Pairs` small.
    fn cut_at(&self, number: &UBig) -> Option<usize> {
        let length = (number.bit_len() as f64 / self.bits_per_place()) as usize;
        (word(number).is_none() && length > 16).then(|| 1 << (length * 3 / 4).ilog2())
    }

    /// The largest x that does not exceed `number` with k zeros appended, and what is left over.
    fn cut(&self, number: &UBig, k: usize, pairs: &mut Pairs) -> (UBig, UBig) {
        let (before, current) = pairs.entry(k).or_insert_with(|| self.pair(k));
        let beta = Surd::metallic(&self.a);
        let shifted = |x: &UBig| &*current * (beta.floor_times(&(x + 1u8)) - &self.a) + &*before * x;
        // Q(k+1) + Q(k−1) is β^k give or take β^−k, and the number is below about β^3k, so the
        // quotient is only a few off.
        let mut high = number / (&self.a * &*current + (&*before << 1));
        let mut part = shifted(&high);
        while part > *number {
            high -= 1u8;
            part = shifted(&high);
        }
        // Consecutive shifted numbers differ by at least Q(k+1), so a smaller remainder is final.
        let least_step = &self.a * &*current + &*before;
        while number - &part >= least_step {
            let next = shifted(&(&high + 1u8));
            if next > *number {
                break;
            }
            (high, part) = (high + 1u8, next);
        }
        (high, number - part)
    }

    fn write(
        &self,
        mut number: UBig,
        first: usize,
        digits: &mut Digits,
        pairs: &mut Pairs,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(k) = self.cut_at(&number) {
            budget.check()?;
            // The remainder may reach place k, where the digit may be A although a last digit may not.
            let (high, low) = self.cut(&number, k, pairs);
            self.write(high, first + k, digits, pairs, budget)?;
            return self.write(low, first, digits, pairs, budget);
        }
        if let Some(mut small) = word(&number) {
            for (place, &value) in self.word_places.iter().enumerate().rev() {
                if small >= value {
                    digits.add(first + place, small / value);
                    small %= value;
                }
            }
            return Ok(());
        }
        let places: Vec<UBig> = self.places().take_while(|place| *place <= number).collect();
        for (place, value) in places.iter().enumerate().rev() {
            let digit;
            (digit, number) = number.div_rem(value);
            digits.add(first + place, digit);
        }
        Ok(())
    }

    pub(super) fn value(&self, digits: &Digits, budget: &Budget) -> Result<UBig> {
        check_value_size(digits.len().saturating_sub(1) as f64 * self.bits_per_place())?;
        Ok(self.gather(digits, 0..digits.len(), &mut Pairs::new(), budget)?.0)
    }

    /// The value x of a run of digits, counted from its own first place, and x′.
    fn gather(
        &self,
        digits: &Digits,
        places: Range<usize>,
        pairs: &mut Pairs,
        budget: &Budget,
    ) -> Result<(UBig, UBig)> {
        if places.len() <= 32 {
            let second = self.place(1);
            return Ok(places.rev().fold((UBig::ZERO, UBig::ZERO), |(x, up), place| {
                let digit = digits.get(place);
                (&up + &digit, &self.a * up + x + digit * &second)
            }));
        }
        budget.check()?;
        let k = 1 << (places.len() - 1).ilog2();
        let (low, low_up) = self.gather(digits, places.start..places.start + k, pairs, budget)?;
        let (high, high_up) = self.gather(digits, places.start + k..places.end, pairs, budget)?;
        let (before, current) = pairs.entry(k).or_insert_with(|| self.pair(k));
        let twice_up = &self.a * &high_up + &high;
        Ok((low + &*current * &high_up + &*before * high, low_up + &*current * twice_up + &*before * high_up))
    }
}
