//! The Grundy values of a subtraction game with any list of amounts, such as the squares or the primes.
//!
//! An amount reads one run of earlier values for a whole block of heaps, which the octal engine's kernel turns into
//! sets. Only the amounts shorter than a block are then applied heap by heap.

use super::kernel::{Codes, Kernel, LANES, Offset, SILENT, Sets};
use crate::budget::{Budget, Meter, largest_that_fits, tabulating_in_order};
use crate::error::Result;
use crate::lang::Program;
use crate::text::limits;

pub(crate) struct Amounts {
    values: Vec<u16>,
}

impl Amounts {
    /// Refuses a size that is too large, and names the one that would fit.
    pub(crate) fn check_size(max: u64, budget: &Budget) -> Result<()> {
        /// The value, the kernel's copy, and a share of the amounts. The list of those is checked as it grows.
        const HEAP_BYTES: u128 = 8;
        let bytes = |max: u64| if max < u32::MAX.into() { HEAP_BYTES * (u128::from(max) + 1) } else { u128::MAX };
        let reach = || limits::size_that_fits(largest_that_fits(max, |max| bytes(max) <= budget.bytes().into()));
        budget.reserve(bytes(max), limits::the_table).map_err(|error| error.with_reach(reach))
    }

    /// `None` if some value is too large for the kernel.
    pub(crate) fn build(program: &Program, max: u64, kernel: Kernel, budget: &Budget) -> Result<Option<Self>> {
        let mut offsets = Vec::new();
        for options in &program.moves {
            program.each_offset(options, &[max as i64], budget, |amount| {
                offsets.push(Offset::new(amount[0] as usize, 0));
                let bytes = 6 * u128::from(max) + 2 * size_of_val(&offsets[..]) as u128;
                budget.reserve_so_far(bytes, limits::the_table)
            })?;
        }
        offsets.sort_unstable();
        offsets.dedup();
        let values = tabulating_in_order(budget, max, |budget| fill(&offsets, max as usize + 1, kernel, budget))?;
        Ok(values.map(|values| Self { values }))
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.values[..]) as u64
    }

    #[inline]
    pub(crate) fn get(&self, heap: i64) -> Option<u64> {
        self.values.get(usize::try_from(heap).ok()?).copied().map(u64::from)
    }
}

fn fill(offsets: &[Offset], length: usize, kernel: Kernel, budget: &Budget) -> Result<Option<Vec<u16>>> {
    let near = &offsets[..offsets.partition_point(|offset| (offset.back as usize) < LANES)];
    // A silent block stands before heap 0, for the amounts that fit only the later heaps of a block.
    let mut codes = Codes::silent(length + 2 * LANES);
    let mut values = Vec::with_capacity(length + LANES);
    let mut sets: Vec<Sets> = Vec::new();
    let mut marks = Vec::new();
    let mut meter = Meter::new(budget);
    let mut largest = 0;
    while values.len() < length {
        let first = values.len();
        let fitting = &offsets[..offsets.partition_point(|offset| (offset.back as usize) < first + LANES)];
        let groups = largest / 16 + 1;
        // The block's own values may pass the largest so far, by one each.
        sets.clear();
        sets.resize(largest / 64 + 2, [0; LANES]);
        kernel.decode((&codes, first + LANES), fitting, 0..groups, &mut sets, &mut marks);
        for lane in 0..LANES {
            let word = sets.iter().take_while(|sets| sets[lane] == !0).count();
            let bit = sets[word][lane].trailing_ones();
            for later in near.iter().map(|offset| lane + offset.back as usize).take_while(|&later| later < LANES) {
                sets[word][later] |= 1 << bit;
            }
            let value = 64 * word + bit as usize;
            largest = largest.max(value);
            values.push(value as u16);
        }
        if largest >= SILENT.into() {
            return Ok(None);
        }
        codes.put(first + LANES, &values[first..]);
        let work = fitting.len() * kernel.decoding_cost(groups) / 4 + LANES;
        meter.advance(work as u64, first as u64, length as u64)?;
    }
    // The last block was worked out without the amounts beyond `length`.
    values.truncate(length);
    Ok(Some(values))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_least_missing_value() {
        let mut random = fastrand::Rng::with_seed(13);
        let mut largest = 0;
        for one_in in [1, 2, 3, 10, 50, 300] {
            let length = random.usize(1500..2000);
            let amounts: Vec<usize> =
                (1..length).filter(|&amount| amount % 600 > 0 && random.u32(..one_in) == 0).collect();
            let mut expected: Vec<u16> = Vec::new();
            for heap in 0..length {
                let options = amounts.iter().filter_map(|&amount| heap.checked_sub(amount));
                let seen: std::collections::BTreeSet<u16> = options.map(|option| expected[option]).collect();
                expected.push((0..).find(|value| !seen.contains(value)).unwrap());
            }
            largest = largest.max(*expected.iter().max().unwrap());
            let offsets: Vec<Offset> = amounts.iter().map(|&amount| Offset::new(amount, 0)).collect();
            for kernel in Kernel::available() {
                let found = fill(&offsets, length, kernel, &Budget::default()).unwrap();
                assert_eq!(found.as_ref(), Some(&expected), "{kernel:?}, one amount in {one_in}");
            }
        }
        assert!(largest > u8::MAX.into(), "no value left the range of the shuffles");
    }
}
