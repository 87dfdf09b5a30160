//! Tables and counts for sums of heaps of one game, from the Grundy values of single heaps.

use super::judge::Judge;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::{Scope, Tally};
use crate::table::order::Lines;
use crate::table::tally::losing_sums;
use crate::text::limits;

/// The heaps so far, and for each value those that have it.
pub(super) struct Heaps<'a> {
    judge: Judge<'a>,
    values: Vec<Option<u32>>,
    by_value: Vec<Vec<u64>>,
    budget: &'a Budget,
}

impl<'a> Heaps<'a> {
    /// `judge` gives the values of single heaps.
    pub(super) fn new(judge: Judge<'a>, budget: &'a Budget) -> Self {
        Self { judge, values: Vec::new(), by_value: Vec::new(), budget }
    }

    fn extend_to(&mut self, largest: u64) -> Result<()> {
        for heap in self.values.len() as u64..=largest {
            self.budget.reserve(96 * u128::from(heap), limits::the_table)?;
            // A value is at most the count of options, and the memory runs out long before 2^32 heaps.
            let value = self.judge.get(&[heap])?.map(|value| value as u32);
            self.values.push(value);
            if let Some(value) = value.map(|value| value as usize) {
                self.by_value.resize(self.by_value.len().max(value + 1), Vec::new());
                self.by_value[value].push(heap);
            }
        }
        Ok(())
    }

    pub(super) fn tally(mut self, scope: &Scope) -> Result<Tally> {
        Scope { heaps: 1, ..scope.clone() }.check_walk()?;
        let (max, mut meter, mut by_value) = (scope.word_max(), Meter::new(self.budget), Vec::<Tally>::new());
        for heap in (0..=max).rev() {
            meter.advance(4, max - heap, max)?;
            let Some(value) = self.judge.get(&[heap])? else { continue };
            if value >= by_value.len() as u64 {
                self.budget.reserve(256 * u128::from(value), limits::the_table)?;
                by_value.resize(value as usize + 1, Tally::default());
            }
            by_value[value as usize].count += 1u8;
            by_value[value as usize].sum += heap;
        }
        losing_sums(by_value, scope, self.budget)
    }
}

impl Lines for Heaps<'_> {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        position[axis] = to;
        self.extend_to(position.iter().copied().max().unwrap_or(0))?;
        let mut others =
            (0..position.len()).filter(|&other| other != axis).map(|other| self.values[position[other] as usize]);
        let heaps = others.try_fold(0, |xor, value| Some(xor ^ value?)).and_then(|xor| self.by_value.get(xor as usize));
        Ok(heaps
            .and_then(|heaps| heaps.get(heaps.partition_point(|&heap| heap < from)))
            .copied()
            .filter(|&heap| heap <= to))
    }
}
