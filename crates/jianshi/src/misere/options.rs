//! The distinct values of a part's options, where the value of an option is the product of its pieces' values.

use std::ops::Range;

use hashbrown::HashMap;

use super::parts::Parts;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::Run;

/// A shorter run of splits is quicker to go through than to look up.
const LONG_RUN: i64 = 24;
/// The runs that are remembered are forgotten when they have so many values. Mostly only the latest come again.
const MOST_REMEMBERED: usize = 1 << 18;

/// A list without repeats.
#[derive(Default)]
struct Distinct {
    list: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Distinct {
    fn clear(&mut self, bound: usize) {
        for value in self.list.drain(..) {
            self.is_listed[value as usize] = false;
        }
        self.is_listed.resize(bound, false);
    }

    #[inline]
    fn add(&mut self, value: u32) {
        if !self.is_listed[value as usize] {
            self.is_listed[value as usize] = true;
            self.list.push(value);
        }
    }
}

/// Serves one game, for as long as its parts keep their values.
#[derive(Default)]
pub(super) struct OptionValues {
    found: Distinct,
    of_run: Distinct,
    /// The splits of one total come again after every amount that is taken, and beside every third part. So the values
    /// of two pieces that change along a run are kept, by their starts, their steps and the count.
    runs: HashMap<[i64; 5], Range<usize>>,
    remembered: Vec<u32>,
}

impl OptionValues {
    pub(super) fn bytes(&self) -> u64 {
        (8 * self.remembered.len() + 128 * self.runs.len() + 10 * self.found.is_listed.len()) as u64
    }

    /// For the part after those that have `values`. All products are below `bound`, and 0 is the identity.
    /// The first factor of `times` is always the value of a part.
    pub(super) fn of_next(
        &mut self,
        parts: &Parts,
        values: &[u32],
        (bound, times): (usize, impl Fn(u32, u32) -> u32),
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<&[u32]> {
        self.found.clear(bound);
        parts.each_run(values.len() as u64, budget, meter, |run, meter| meter.spend(self.add(run, values, &times)))?;
        Ok(&self.found.list)
    }

    /// Returns the steps that it took.
    fn add(&mut self, run: Run, values: &[u32], times: &impl Fn(u32, u32) -> u32) -> u64 {
        let Run { start, step, count } = run;
        let value = |piece: usize, index: i64| values[(start[piece] + step[piece] * index) as usize];
        let mut moving = (0..start.len()).filter(|&piece| step[piece] != 0);
        if count >= LONG_RUN
            && let (Some(first), Some(second), None) = (moving.next(), moving.next(), moving.next())
        {
            let key = [start[first], start[second], step[first], step[second], count];
            let is_new = !self.runs.contains_key(&key);
            if is_new {
                self.remember(key, (0..count).map(|index| times(value(first, index), value(second, index))));
            }
            let products = &self.remembered[self.runs[&key].clone()];
            for &product in products {
                let fixed = (0..start.len()).filter(|&piece| step[piece] == 0);
                self.found.add(fixed.fold(product, |product, piece| times(value(piece, 0), product)));
            }
            return 16 + products.len() as u64 + if is_new { count as u64 / 2 } else { 0 };
        }
        if start.len() == 1 {
            for index in 0..count {
                self.found.add(value(0, index));
            }
        } else {
            for index in 0..count {
                self.found.add((0..start.len()).fold(0, |product, piece| times(value(piece, index), product)));
            }
        }
        4 + count as u64 * start.len() as u64 / 2
    }

    fn remember(&mut self, key: [i64; 5], products: impl Iterator<Item = u32>) {
        if self.remembered.len() + 16 * self.runs.len() > MOST_REMEMBERED {
            self.runs.clear();
            self.remembered.clear();
        }
        self.of_run.clear(self.found.is_listed.len());
        for product in products {
            self.of_run.add(product);
        }
        let first = self.remembered.len();
        self.remembered.extend_from_slice(&self.of_run.list);
        self.runs.insert(key, first..self.remembered.len());
    }
}
