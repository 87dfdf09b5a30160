//! The Grundy values of a game's parts, and how far the game is tame.
//!
//! The *misère value* of a position is the mex of its options', or 1 if it has none. A position is *firm* if that is
//! its Grundy value, and *fickle* if the two are 0 and 1 in some order. A part is *tame* if it and all that it reaches
//! are one or the other. A sum of tame parts is fickle if they all are, and otherwise firm (Conway, 1976).

use super::options::OptionValues;
use super::parts::Parts;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::text::limits;

/// A Grundy value, doubled, and 1 more if the position is firm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NimValue(pub(crate) u32);

impl NimValue {
    #[inline]
    pub(crate) fn grundy(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub(crate) fn is_firm(self) -> bool {
        self.0 & 1 == 1
    }

    /// If the position is tame. It loses in misère play just when this is 0.
    #[inline]
    pub(crate) fn misere(self) -> u32 {
        self.grundy() ^ u32::from(!self.is_firm())
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self((self.0 ^ other.0) | (self.0 & other.0 & 1))
    }
}

#[derive(Default)]
pub(crate) struct Values {
    values: Vec<u32>,
    /// A power of two above them all, and so above their sums.
    bound: usize,
    /// The first part that is not tame. From there on only the Grundy values are right.
    wild: Option<u64>,
    /// Every later heap is tame and firm.
    stays_firm: bool,
    options: OptionValues,
}

fn mex(values: impl ExactSizeIterator<Item = u32>) -> u32 {
    let mut is_present = vec![false; values.len()];
    for value in values {
        if let Some(slot) = is_present.get_mut(value as usize) {
            *slot = true;
        }
    }
    is_present.iter().take_while(|&&is_present| is_present).count() as u32
}

impl Values {
    pub(crate) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    pub(crate) fn bound(&self) -> usize {
        self.bound.max(2)
    }

    pub(crate) fn bytes(&self) -> u64 {
        8 * self.len() + self.options.bytes()
    }

    #[inline]
    pub(crate) fn get(&self, number: u64) -> Option<NimValue> {
        self.values.get(usize::try_from(number).ok()?).copied().map(NimValue)
    }

    /// Whether the part is known to be tame. If it has no value here, it is firm.
    pub(crate) fn is_tame(&self, number: u64) -> bool {
        number < self.wild.unwrap_or(self.len()) || self.stays_firm
    }

    fn push(&mut self, parts: &Parts, budget: &Budget, meter: &mut Meter) -> Result<()> {
        budget.reserve_so_far(self.bytes().into(), limits::the_table)?;
        let sum = (self.bound(), |left, right| NimValue(left).plus(NimValue(right)).0);
        let options = self.options.of_next(parts, &self.values, sum, budget, meter)?;
        let grundy = mex(options.iter().map(|&option| NimValue(option).grundy()));
        let misere = if options.is_empty() { 1 } else { mex(options.iter().map(|&option| NimValue(option).misere())) };
        if grundy != misere && grundy.max(misere) > 1 {
            self.wild.get_or_insert(self.values.len() as u64);
        }
        let value = 2 * grundy + u32::from(grundy == misere || grundy > 1);
        self.bound = self.bound.max((value as usize + 1).next_power_of_two());
        self.values.push(value);
        Ok(())
    }

    /// Works out the values up to this part.
    pub(crate) fn reach(&mut self, parts: &Parts, number: u64, budget: &Budget) -> Result<()> {
        let mut meter = Meter::new(budget);
        while self.len() <= number {
            self.push(parts, budget, &mut meter)?;
        }
        Ok(())
    }

    /// Goes on until this part is known to be tame, or some part is not.
    pub(crate) fn test(&mut self, parts: &Parts, number: u64, budget: &Budget) -> Result<bool> {
        let mut meter = Meter::new(budget);
        while self.wild.is_none() && !self.is_tame(number) {
            self.push(parts, budget, &mut meter)?;
            self.stays_firm = self.wild.is_none() && self.len().is_power_of_two() && self.later_heaps_are_firm(parts);
        }
        Ok(self.is_tame(number))
    }

    /// A heap is firm if its options have both 0 and 1 as Grundy values and as misère values, since the two kinds differ
    /// in nothing else. Under an endless set of amounts, what one heap can be cut to, so can the heap one step larger.
    fn later_heaps_are_firm(&self, parts: &Parts) -> bool {
        let Some(rules) = parts.heap_rules().filter(|rules| self.len() >= rules.threshold) else { return false };
        rules.endless.iter().filter(|ray| ray.step <= self.len()).any(|ray| {
            (self.len()..self.len() + ray.step).all(|heap| {
                let left = (ray.least_left..=heap - ray.first).rev().step_by(ray.step as usize);
                let values = || left.clone().filter_map(|left| self.get(left));
                (0..2).all(|small| {
                    values().any(|value| value.grundy() == small) && values().any(|value| value.misere() == small)
                })
            })
        })
    }
}
