//! The value of a heap with no use of sparseness: mark the values of the first splits, then look
//! among the rest for the gaps that are left, several at a time.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};

use super::code::Code;
use super::kernel::{Gaps, Kernel};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::text::periods;
use crate::threads::{self, on_threads};

pub(super) struct Dense {
    kernel: Kernel,
    marks: Box<[u8; 1 << 16]>,
    /// No value so far is larger.
    pub(super) top: u16,
}

impl Dense {
    /// Threads wait for each other once a heap, which pays only for heaps that take this many cycles.
    const SHARED_COST: usize = 3000;

    pub(super) fn new(kernel: Kernel, top: u16) -> Self {
        Self { kernel, marks: bytemuck::zeroed_box(), top }
    }

    /// How many splits are worth marking.
    fn marked(&self) -> usize {
        32 + 10 * usize::from(self.top)
    }

    /// Roughly the cycles that a heap costs.
    pub(super) fn cost(&self, code: &Code, heap: usize) -> usize {
        let splits = heap / 2 * code.splits.len();
        200 + splits.min(2 * self.marked()) + splits / 4 + code.takes.len()
    }

    /// The least value that no option of the heap after those `before` has. The options that
    /// leave one of the last `unknown` of those are left out.
    fn least_missing(&mut self, code: &Code, before: &[u16], unknown: usize) -> usize {
        let (bound, share) = ((usize::from(self.top) + 1).next_power_of_two(), self.marked() / code.splits.len());
        let (marks, rest) = (&mut *self.marks, 1 + unknown + share.next_multiple_of(64));
        marks[..bound].fill(0);
        let takes = code.takes.iter().filter(|&&taken| taken > unknown);
        takes.for_each(|taken| marks[usize::from(before[before.len() - taken])] = 1);
        let mut round = 0;
        for &taken in &code.splits {
            let (small, large) = code.parts(before, taken, 1 + unknown.saturating_sub(taken), rest);
            self.kernel.mark(small, large, marks);
            round += code.parts(before, taken, rest, usize::MAX).0.len();
        }
        // The search goes round and round the other splits. A gap that is found makes way for the
        // next, and the first to stay for a whole round is the answer.
        let mut unmarked = memchr::memchr_iter(0, &marks[..bound]).map(|gap| gap as u16);
        let (mut gaps, mut deadlines, mut travelled) = (Gaps::default(), [0; 8], 0);
        let (mut splits, mut small, mut large) = (code.splits.iter().cycle(), &before[..0], &before[..0]);
        loop {
            while let Some(gap) = if gaps.is_full() { None } else { unmarked.next() } {
                deadlines[gaps.add(gap)] = travelled + round;
            }
            let Some((least, slot)) = gaps.least() else { return bound };
            let deadline = deadlines[slot];
            loop {
                if travelled == deadline {
                    return least.into();
                } else if let Some(&taken) = small.is_empty().then(|| splits.next()).flatten() {
                    (small, large) = code.parts(before, taken, rest, usize::MAX);
                    continue;
                }
                let length = small.len().min(deadline - travelled);
                let hit = self.kernel.sift(&small[..length], &large[large.len() - length..], &gaps);
                let passed = hit.map_or(length, |at| at + 1);
                let value = small[passed - 1] ^ large[large.len() - passed];
                (travelled, small, large) = (travelled + passed, &small[passed..], &large[..large.len() - passed]);
                gaps.remove(value);
                if value == least {
                    break;
                } else if let Some(gap) = if gaps.is_full() { None } else { unmarked.next() } {
                    deadlines[gaps.add(gap)] = travelled + round;
                }
            }
        }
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
        let value = self.least_missing(code, values, 0);
        self.push_value(values, value)
    }

    /// Extends `values` to `length`.
    pub(super) fn extend(&mut self, code: &Code, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        let (cost, mut meter) = (self.cost(code, values.len()), Meter::new(budget));
        // Each thread works on a copy of the values, so there must be work enough and room for that.
        let is_worth = cost >= Self::SHARED_COST && cost * (length - values.len()) > (1 << 20) + 8 * length;
        let room = usize::try_from(budget.bytes()).unwrap_or(usize::MAX) / (2 * length + (1 << 17));
        let workers = if is_worth { threads::workers(budget).min(room.saturating_sub(2)).min(8) } else { 1 };
        if workers > 1 {
            return self.extend_together(code, values, length, workers, budget);
        }
        (values.len()..length).try_for_each(|_| meter.spend(cost as u64 / 8).and_then(|()| self.push(code, values)))
    }

    /// Each thread takes the next heap, and leaves out at first the few options that lead to the
    /// heaps that others are working on. Those seldom fill the gap that it finds.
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
            while let Some(heap) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&heap| heap < length) {
                meter.spend(cost / 8)?;
                catch_up(&mut dense, &mut own)?;
                let unknown = heap - own.len();
                own.resize(heap, 0);
                let mut value = dense.least_missing(code, &own, unknown);
                own.truncate(heap - unknown);
                for wait in 0u64.. {
                    catch_up(&mut dense, &mut own)?;
                    if own.len() == heap {
                        break;
                    } else if stopped.load(Ordering::Relaxed) {
                        return Ok(());
                    }
                    if wait < 256 { std::hint::spin_loop() } else { std::thread::yield_now() }
                }
                if code.late_option_has(&own, unknown, value) {
                    value = dense.least_missing(code, &own, 0);
                }
                found[heap - start].store(value as u32, Ordering::Relaxed);
            }
            Ok(())
        };
        let results = on_threads(workers, || work().inspect_err(|_| stopped.store(true, Ordering::Relaxed)));
        catch_up(self, values)?;
        results.into_iter().collect()
    }
}
