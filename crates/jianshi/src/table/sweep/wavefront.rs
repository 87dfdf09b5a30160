//! Shares a sweep among threads.
//!
//! Each thread takes a band of slabs and walks it by the second coordinate, never passing the
//! thread with the band before. Rows in progress at once then have one coordinate larger and one
//! smaller, so neither holds an option of the other. Nor do they cross a common line: two rows that
//! do are a multiple of a step apart, which makes one no larger than the other in every coordinate.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};

use super::Sink;
use super::arena::Arena;
use super::plan::Plan;
use super::rows::Worker;
use crate::budget::{Budget, Meter, zeroed};
use crate::error::Result;

/// Alone in its cache line, since one thread writes it while another polls it.
#[repr(align(128))]
#[derive(Default)]
struct Front(AtomicI64);

struct Wavefront<'a> {
    plan: &'a Plan,
    budget: &'a Budget,
    next_band: AtomicI64,
    /// At most `workers` consecutive bands are unfinished, so they can take these in turn.
    /// Each holds (band, how far its second coordinate is finished) as one ascending number.
    fronts: Vec<Front>,
    stopped: AtomicBool,
}

/// A second coordinate past every real one.
const FINISHED: i64 = Plan::MAX_EXTENT + 1;

impl Plan {
    /// Sends every losing position of the box to one of the sinks, and returns them.
    /// The caller has checked [`Self::bytes`] against the budget.
    pub(crate) fn run<S: Sink>(&self, budget: &Budget, new_sink: impl Fn() -> S + Sync) -> Result<Vec<S>> {
        let words: Vec<AtomicU64> = zeroed(self.bytes() as usize / 8)?;
        let wavefront = Wavefront {
            plan: self,
            budget,
            next_band: AtomicI64::new(0),
            fronts: (0..=self.workers).map(|_| Front::default()).collect(),
            stopped: AtomicBool::new(false),
        };
        let work = || {
            let mut worker = Worker::new(self, Arena(&words), new_sink());
            let outcome = wavefront.take_bands(&mut worker);
            if outcome.is_err() {
                wavefront.stopped.store(true, Ordering::Relaxed);
            }
            outcome.map(|()| worker.sink)
        };
        crate::threads::on_threads(self.workers, work).into_iter().collect()
    }
}

impl Wavefront<'_> {
    fn front(&self, band: i64) -> &AtomicI64 {
        &self.fronts[band as usize % self.fronts.len()].0
    }

    /// Waits until the band before has finished every second coordinate below `second`.
    /// False means that the sweep has been stopped.
    fn follow(&self, band: i64, second: i64) -> bool {
        let mut polls = 0u32;
        while band > 0 && self.front(band - 1).load(Ordering::Acquire) < ((band - 1) << 32) + second {
            if self.stopped.load(Ordering::Relaxed) {
                return false;
            }
            polls = polls.saturating_add(1);
            if polls < 200 { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
        !self.stopped.load(Ordering::Relaxed)
    }

    fn take_bands<S: Sink>(&self, worker: &mut Worker<S>) -> Result<()> {
        let (plan, extents) = (self.plan, &self.plan.extents);
        let mut meter = Meter::new(self.budget);
        // With three coordinates the second is the inner one, and a single row is too little to share.
        let stride = match extents.len() {
            2 => FINISHED,
            3 => 128,
            _ => 1,
        };
        loop {
            let band = self.next_band.fetch_add(1, Ordering::Relaxed);
            let slabs = band * plan.band..=extents[0].min((band + 1) * plan.band - 1);
            if slabs.is_empty() {
                return Ok(());
            }
            worker.open_slab(*slabs.start());
            let mut second = if plan.sorted { *slabs.start() } else { 0 };
            while second <= extents[1] {
                let end = extents[1].min(second + stride - 1);
                if !self.follow(band, end + 1) {
                    return Ok(());
                }
                for slab in slabs.clone() {
                    worker.position[0] = slab;
                    let start = if plan.sorted { second.max(slab) } else { second };
                    if start <= end {
                        self.sweep_seconds(worker, start, end, &mut meter)?;
                    }
                }
                if worker.sink.is_full() {
                    self.stopped.store(true, Ordering::Relaxed);
                }
                second = end + 1;
                self.front(band).store((band << 32) + second.min(FINISHED - 1), Ordering::Release);
            }
            if !self.follow(band, FINISHED) {
                return Ok(());
            }
            slabs.for_each(|slab| worker.close_slab(slab));
            self.front(band).store((band << 32) + FINISHED, Ordering::Release);
        }
    }

    /// Sweeps the rows of one slab whose second coordinate is from `start` to `end`.
    fn sweep_seconds<S: Sink>(&self, worker: &mut Worker<S>, start: i64, end: i64, meter: &mut Meter) -> Result<()> {
        let (plan, extents) = (self.plan, &self.plan.extents);
        let inner = extents.len() - 2;
        let slab = worker.position[0];
        let row_work = (extents[inner + 1] / 64 + 4) as u64 + plan.offsets.len() as u64;
        let (done, total) = self.progress(slab);
        if inner < 2 {
            worker.sweep(if inner == 0 { slab..=slab } else { start..=end });
            return meter.advance(if inner == 0 { row_work } else { 128 * row_work }, done, total);
        }
        let lowest = |before: i64| if plan.sorted { before } else { 0 };
        worker.position[1] = start;
        worker.position[2..inner].fill(lowest(start));
        loop {
            let from = lowest(worker.position[inner - 1]);
            worker.sweep(from..=extents[inner]);
            meter.advance((extents[inner] - from + 1) as u64 * row_work, done, total)?;
            let Some(axis) = (2..inner).rfind(|&axis| worker.position[axis] < extents[axis]) else { return Ok(()) };
            worker.position[axis] += 1;
            let next = lowest(worker.position[axis]);
            worker.position[axis + 1..inner].fill(next);
        }
    }

    /// Roughly the share of rows that lie before `slab`.
    #[inline]
    fn progress(&self, slab: i64) -> (u64, u64) {
        const SCALE: f64 = 1e6;
        let left = 1.0 - slab as f64 / (self.plan.extents[0] + 1) as f64;
        let power = if self.plan.sorted { self.plan.extents.len() as i32 - 1 } else { 1 };
        (((1.0 - left.powi(power)) * SCALE) as u64, SCALE as u64)
    }
}
