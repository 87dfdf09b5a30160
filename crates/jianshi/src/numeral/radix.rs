//! Systems in which each place is a multiple of the one before: base Q, and factorials.

use std::ops::Range;

use dashu_base::{BitTest, DivRem, EstimatedLog2};
use dashu_int::UBig;

use super::digits::{Digits, check_value_size};
use crate::budget::Budget;
use crate::error::Result;

#[derive(Clone, Debug)]
pub(super) enum Radix {
    Fixed(UBig),
    Factorial,
}

/// Runs of places this short are converted one digit at a time.
const LEAF: usize = 32;

/// The product of the radices over a run of places, with the products of its two halves.
struct Tree {
    places: Range<usize>,
    product: UBig,
    halves: Option<Box<[Tree; 2]>>,
}

impl Radix {
    /// The next place's value over this place's.
    fn at(&self, place: usize) -> UBig {
        match self {
            Self::Fixed(base) => base.clone(),
            Self::Factorial => UBig::from(place + 2),
        }
    }

    /// A lower bound on the bits that one place holds.
    fn bits_at(&self, place: usize) -> f64 {
        f64::from(self.at(place).log2_bounds().0)
    }

    pub(super) fn digits(&self, number: &UBig, budget: &Budget) -> Result<Digits> {
        let mut digits = Digits::default();
        if matches!(self, Self::Fixed(base) if *base == UBig::from(2u8)) {
            (0..number.bit_len()).rev().filter(|&bit| number.bit(bit)).for_each(|bit| digits.add(bit, 1u8));
        } else if number.bit_len() <= 128 {
            self.peel(number.clone(), 0, &mut digits);
        } else {
            let (mut length, mut bits) = (0, 0.0);
            while bits < number.bit_len() as f64 {
                bits += self.bits_at(length);
                length += 1;
            }
            self.split(number.clone(), &self.tree(0..length, budget)?, &mut digits, budget)?;
        }
        Ok(digits)
    }

    fn peel(&self, mut number: UBig, mut place: usize, digits: &mut Digits) {
        while !number.is_zero() {
            let digit;
            (number, digit) = number.div_rem(self.at(place));
            digits.add(place, digit);
            place += 1;
        }
    }

    fn tree(&self, places: Range<usize>, budget: &Budget) -> Result<Tree> {
        if places.len() <= LEAF {
            return Ok(Tree { product: places.clone().map(|place| self.at(place)).product(), places, halves: None });
        }
        budget.check()?;
        let middle = places.start + places.len() / 2;
        let halves = [self.tree(places.start..middle, budget)?, self.tree(middle..places.end, budget)?];
        Ok(Tree { places, product: &halves[0].product * &halves[1].product, halves: Some(Box::new(halves)) })
    }

    fn split(&self, number: UBig, tree: &Tree, digits: &mut Digits, budget: &Budget) -> Result<()> {
        let Some(halves) = &tree.halves else {
            self.peel(number, tree.places.start, digits);
            return Ok(());
        };
        budget.check()?;
        let (high, low) = number.div_rem(&halves[0].product);
        self.split(high, &halves[1], digits, budget)?;
        self.split(low, &halves[0], digits, budget)
    }

    pub(super) fn value(&self, digits: &Digits, budget: &Budget) -> Result<UBig> {
        check_value_size((1..digits.len()).map(|place| self.bits_at(place - 1)).sum())?;
        Ok(self.gather(digits, 0..digits.len(), budget)?.0)
    }

    /// The value of a run of digits, counted from its own first place, and the run's product.
    fn gather(&self, digits: &Digits, places: Range<usize>, budget: &Budget) -> Result<(UBig, UBig)> {
        if places.len() <= LEAF {
            return Ok(places.fold((UBig::ZERO, UBig::ONE), |(value, product), place| {
                (value + digits.get(place) * &product, product * self.at(place))
            }));
        }
        budget.check()?;
        let middle = places.start + places.len() / 2;
        let (low, below) = self.gather(digits, places.start..middle, budget)?;
        let (high, above) = self.gather(digits, middle..places.end, budget)?;
        Ok((low + high * &below, below * above))
    }
}
