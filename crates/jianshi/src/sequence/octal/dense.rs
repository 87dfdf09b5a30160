//! The values of heaps with no use of sparseness. A few heaps are [sifted](super::sift) at once, without the options
//! that lead from one of them to another. Those are few, and are tried afterwards.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};

use super::code::Code;
use super::kernel::Kernel;
use super::sift::{Heaps, Sifter, TOGETHER};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::text::periods;
use crate::threads::{self, on_threads, wait_until};

pub(super) struct Dense {
    kernel: Kernel,
    sifter: Sifter,
    /// No value so far is larger.
    pub(super) top: u16,
}

impl Dense {
    /// Threads wait for each other every few heaps, which pays only for heaps that take this many cycles.
    const SHARED_COST: usize = 3000;

    pub(super) fn new(kernel: Kernel, top: u16) -> Self {
        Self { kernel, sifter: Sifter::new(kernel), top }
    }

    /// Roughly the cycles that a heap costs.
    pub(super) fn cost(&self, code: &Code, heap: usize) -> usize {
        let splits = heap / 2 * code.splits.len();
        200 + splits.min(64 + 20 * usize::from(self.top)) + splits / 4 + code.takes.len()
    }

    /// The least missing values of some heaps, without the options that leave one beyond the `values`.
    fn draft(&mut self, code: &Code, values: &mut Vec<u16>, heaps: Range<usize>) -> [usize; TOGETHER] {
        let known = values.len();
        values.resize(heaps.end - 1, 0);
        let drafts = self.sifter.least_missing(&Heaps { code, heaps, values, known, top: self.top });
        values.truncate(known);
        drafts
    }

    /// Appends the values of the next heaps, from drafts that were made when so many were `known`. The options
    /// that those left out are few, and seldom fill the gap.
    fn settle(&mut self, code: &Code, values: &mut Vec<u16>, known: usize, drafts: &[usize]) -> Result<()> {
        for &draft in drafts {
            if code.late_option_has(values, values.len() - known, draft) {
                self.push(code, values)?;
            } else {
                self.push_value(values, draft)?;
            }
        }
        Ok(())
    }

    fn push_value(&mut self, values: &mut Vec<u16>, value: usize) -> Result<()> {
        let value = u16::try_from(value)
            .map_err(|_| Error::undecided(periods::value_too_large(values.len()), Remedy::SmallerNumbers))?;
        self.top = self.top.max(value);
        values.push(value);
        Ok(())
    }

    /// Appends the value of the next heap.
    pub(super) fn push(&mut self, code: &Code, values: &mut Vec<u16>) -> Result<()> {
        let heap = values.len();
        let [value, ..] = self.draft(code, values, heap..heap + 1);
        self.push_value(values, value)
    }

    /// Extends `values` to `length`.
    pub(super) fn extend(&mut self, code: &Code, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        let (cost, mut meter) = (self.cost(code, values.len()), Meter::new(budget));
        // Each thread works on a copy of the values, so there must be work enough and room for that.
        let is_worth = cost >= Self::SHARED_COST && cost * (length - values.len()) > (1 << 20) + 8 * length;
        let room = usize::try_from(budget.bytes()).unwrap_or(usize::MAX) / (2 * length + Sifter::BYTES);
        let workers = if is_worth { threads::workers(budget).min(room.saturating_sub(2)).min(8) } else { 1 };
        if workers > 1 {
            return self.extend_together(code, values, length, workers, budget);
        }
        while values.len() < length {
            let heaps = values.len()..length.min(values.len() + TOGETHER);
            meter.spend((heaps.len() * cost / 8) as u64)?;
            let drafts = self.draft(code, values, heaps.clone());
            self.settle(code, values, heaps.start, &drafts[..heaps.len()])?;
        }
        Ok(())
    }

    /// Each thread takes the next heaps, and drafts them without waiting for those that others are working on.
    fn extend_together(
        &mut self,
        code: &Code,
        values: &mut Vec<u16>,
        length: usize,
        workers: usize,
        budget: &Budget,
    ) -> Result<()> {
        const UNKNOWN: u32 = u32::MAX;
        let (start, cost) = (values.len(), self.cost(code, values.len()) as u64);
        let found: Vec<AtomicU32> = (start..length).map(|_| AtomicU32::new(UNKNOWN)).collect();
        let (next, stopped) = (AtomicUsize::new(start), AtomicBool::new(false));
        let catch_up = |dense: &mut Self, own: &mut Vec<u16>| {
            let later = found[own.len() - start..].iter().map(|value| value.load(Ordering::Relaxed));
            later.take_while(|&value| value != UNKNOWN).try_for_each(|value| dense.push_value(own, value as usize))
        };
        let work = || -> Result<()> {
            let (mut dense, mut meter) = (Self::new(self.kernel, self.top), Meter::new(budget));
            let mut own = Vec::with_capacity(length);
            own.extend_from_slice(values);
            loop {
                let first = next.fetch_add(TOGETHER, Ordering::Relaxed);
                let heaps = first..length.min(first + TOGETHER);
                if heaps.is_empty() {
                    return Ok(());
                }
                meter.spend(heaps.len() as u64 * cost / 8)?;
                catch_up(&mut dense, &mut own)?;
                let known = own.len();
                let drafts = dense.draft(code, &mut own, heaps.clone());
                let earlier = &found[known - start..first - start];
                if !wait_until(&stopped, || earlier.iter().all(|value| value.load(Ordering::Relaxed) != UNKNOWN)) {
                    return Ok(());
                }
                catch_up(&mut dense, &mut own)?;
                dense.settle(code, &mut own, known, &drafts[..heaps.len()])?;
                for heap in heaps {
                    found[heap - start].store(own[heap].into(), Ordering::Relaxed);
                }
            }
        };
        let results = on_threads(workers, || work().inspect_err(|_| stopped.store(true, Ordering::Relaxed)));
        catch_up(self, values)?;
        results.into_iter().collect()
    }
}
