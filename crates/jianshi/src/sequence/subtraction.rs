//! The values of a game with a finite set of amounts and no splits.

use crate::budget::{Budget, Meter};
use crate::error::Result;

pub(super) struct Subtraction {
    /// The amounts that are looked at one by one.
    single: Vec<usize>,
    /// The long ranges, whose options are counted as the range slides.
    ranges: Vec<(usize, usize)>,
    /// For each value, how many options in those ranges have it, and a bit if none does.
    counts: Vec<u32>,
    absent: Vec<u64>,
    /// For each value, the last heap that reached it by a single amount.
    reached_from: Vec<usize>,
}

impl Subtraction {
    /// Goes on from `values`, which are more than any amount. There are under 2^16 amounts.
    pub(super) fn new(takes: &[(u64, u64)], values: &[u16]) -> Self {
        let amounts: u64 = takes.iter().map(|(low, high)| high - low + 1).sum();
        let takes = takes.iter().map(|&(low, high)| (low as usize, high as usize));
        let (ranges, short): (Vec<(usize, usize)>, Vec<_>) = takes.partition(|(low, high)| high - low >= 8);
        let size = (values.iter().fold(amounts, |top, &value| top.max(value.into())) as usize + 1).next_multiple_of(64);
        let mut counts = vec![0; size];
        for &(low, high) in &ranges {
            values[values.len() - 1 - high..values.len() - low]
                .iter()
                .for_each(|&value| counts[usize::from(value)] += 1);
        }
        let absent =
            counts.chunks(64).map(|counts| counts.iter().rfold(0, |bits, &count| 2 * bits + u64::from(count == 0)));
        let single = short.into_iter().flat_map(|(low, high)| low..=high).collect();
        Self { single, ranges, absent: absent.collect(), counts, reached_from: vec![0; size] }
    }

    fn next(&mut self, before: &[u16]) -> usize {
        let (heap, option) = (before.len(), |amount: usize| usize::from(before[before.len() - amount]));
        if self.ranges.is_empty() && self.counts.len() == 64 {
            return self.single.iter().rfold(0u64, |set, &amount| set | 1 << (option(amount) % 64)).trailing_ones()
                as usize;
        }
        for &(low, high) in &self.ranges {
            let (enters, leaves) = (option(low), option(high + 1));
            self.counts[enters] += 1;
            self.absent[enters / 64] &= !(1 << (enters % 64));
            self.counts[leaves] -= 1;
            self.absent[leaves / 64] |= u64::from(self.counts[leaves] == 0) << (leaves % 64);
        }
        self.single.iter().for_each(|&amount| self.reached_from[option(amount)] = heap);
        for (word, mut absent) in self.absent.iter().copied().enumerate() {
            while absent != 0 {
                let value = 64 * word + absent.trailing_zeros() as usize;
                if self.reached_from[value] != heap {
                    return value;
                }
                absent &= absent - 1;
            }
        }
        unreachable!("there are more values than amounts")
    }

    pub(super) fn extend(&mut self, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        let (cost, mut meter) = (self.single.len() / 2 + self.ranges.len() + self.absent.len(), Meter::new(budget));
        while values.len() < length {
            meter.spend(cost as u64)?;
            let value = self.next(values);
            values.push(value as u16);
        }
        Ok(())
    }
}
