//! Limits on time, memory and threads, with cancellation and progress.

#[cfg(feature = "cli")]
mod defaults;
mod sizes;
mod smt;
mod trace;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::Duration;

#[cfg(feature = "cli")]
pub use defaults::Work;
pub(crate) use sizes::{largest_that_fits, tabulating, tabulating_in_order};
pub(crate) use smt::Smt;
pub(crate) use trace::{Ending, Trial};

use crate::clock::Stopwatch;
use crate::error::{Error, Remedy, Result};
use crate::text::{Message, limits};

type ProgressFn = dyn Fn(u64, u64) + Send + Sync;

/// What a question may spend. Running out gives [`Undecided`](crate::ErrorKind::Undecided), never a guess.
///
/// The default has no time limit, 2 GiB of memory and every core.
///
/// ```
/// use std::time::Duration;
///
/// let budget = jianshi::Budget::default().time(Duration::from_secs(5)).memory(64 << 20);
/// let position = jianshi::Position::parse("wythoff 5000 6000 7000 8000")?;
/// assert_eq!(position.solve(&budget).unwrap_err().kind(), jianshi::ErrorKind::Undecided);
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    clock: Option<(Stopwatch, Duration)>,
    /// How long a proof may take that nobody asked for, while something else may still answer.
    side_time: Duration,
    /// It serves a side attempt, whose failure nobody reads.
    is_aside: bool,
    memory: u64,
    /// Raising the memory beyond this could not help.
    machine_memory: u64,
    threads: Option<usize>,
    /// How many more checks may pass, in an attempt that is limited by work rather than by time.
    checks: Option<Arc<AtomicI64>>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<ProgressFn>>,
    trace: Option<Arc<trace::TraceFn>>,
    smt: Option<Arc<dyn Smt>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            clock: None,
            side_time: Self::SIDE_TIME,
            is_aside: false,
            memory: 2 << 30,
            machine_memory: 1 << 40,
            threads: None,
            checks: None,
            cancel: None,
            progress: None,
            trace: None,
            smt: None,
        }
    }
}

impl Budget {
    /// Where the user has not said how long they would wait, a proof that they did not ask for gets this long.
    pub(crate) const SIDE_TIME: Duration = Duration::from_secs(3);

    /// Gives up once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time(mut self, limit: Duration) -> Self {
        self.clock = Some((Stopwatch::start(), limit));
        self.side_time = limit / 2;
        self
    }

    /// Refuses work whose tables would take more than `bytes`.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = bytes.min(1 << 56);
        self
    }

    /// Uses at most `threads` threads. With 1, no thread is ever started.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// Stops with [`Cancelled`](crate::ErrorKind::Cancelled) soon after `flag` is set.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `report(done, total)` now and then during long work, from any thread.
    /// Each stage of the work counts from zero in its own units.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Gives up after about so much work, as a [`Meter`] counts it, on fast and slow machines alike.
    pub(crate) fn steps(mut self, work: u64) -> Self {
        self.checks = Some(Arc::new(AtomicI64::new((work / Meter::BATCH) as i64)));
        self
    }

    /// About how much work is left, if it is limited so.
    pub(crate) fn steps_left(&self) -> Option<u64> {
        self.checks.as_ref().map(|checks| checks.load(Ordering::Relaxed).max(0) as u64 * Meter::BATCH)
    }

    /// The budget for a proof that nobody asked for, which shows no progress of its own.
    pub(crate) fn aside(&self) -> Self {
        Self { progress: None, trace: None, is_aside: true, ..self.at_most(self.side_time) }
    }

    pub(crate) fn untimed(&self) -> Self {
        Self { clock: None, ..self.clone() }
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.clock.map(|(_, limit)| limit)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.clock.map(|(start, limit)| limit.saturating_sub(start.elapsed()))
    }

    /// The budget for a step that must end within `limit`, if the whole does not end sooner.
    pub(crate) fn at_most(&self, limit: Duration) -> Self {
        if self.time_left().is_some_and(|left| left < limit) { self.clone() } else { self.clone().time(limit) }
    }

    /// The budget for a step that may take one of so many equal `parts` of the time that is left.
    pub(crate) fn share(&self, parts: u32) -> Self {
        self.time_left().map_or_else(|| self.clone(), |left| self.at_most(left / parts))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.memory
    }

    /// The budget that is left while `bytes` are held elsewhere.
    pub(crate) fn less(&self, bytes: u64) -> Self {
        self.clone().memory(self.memory.saturating_sub(bytes))
    }

    /// The most threads that the caller allows, if they have said.
    pub(crate) fn thread_limit(&self) -> Option<usize> {
        self.threads
    }

    /// Fails if time is up or the caller has cancelled. Long loops call it once a batch.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::cancelled());
        }
        if self.checks.as_ref().is_some_and(|checks| checks.fetch_sub(1, Ordering::Relaxed) <= 0) {
            return Err(Error::undecided(limits::attempt_abandoned(), Remedy::Nothing));
        }
        match self.clock {
            Some((start, limit)) if start.elapsed() >= limit => {
                Err(Error::undecided(limits::out_of_time(limit.as_secs_f64()), Remedy::MoreTime))
            }
            _ => Ok(()),
        }
    }

    /// Reports progress, then checks the limits.
    pub(crate) fn advance(&self, done: u64, total: u64) -> Result<()> {
        if let Some(report) = &self.progress {
            report(done.min(total), total);
        }
        self.check()
    }

    /// Fails, before anything is allocated, if `what` needs more memory than is allowed.
    pub(crate) fn reserve(&self, bytes: u128, what: impl FnOnce() -> Message) -> Result<()> {
        if bytes <= u128::from(self.memory) {
            return Ok(());
        }
        if bytes > u128::from(self.machine_memory) {
            return Err(Error::undecided(limits::beyond_any_memory(what()), Remedy::SmallerNumbers));
        }
        let cause = limits::out_of_memory(what(), byte_size(bytes), byte_size(self.memory.into()));
        Err(Error::undecided(cause, Remedy::MoreMemory))
    }

    /// As [`Self::reserve`], for work that has reached so many `bytes` and may need any amount more.
    pub(crate) fn reserve_so_far(&self, bytes: u128, what: impl FnOnce() -> Message) -> Result<()> {
        if bytes <= u128::from(self.memory) {
            Ok(())
        } else {
            Err(Error::undecided(limits::beyond_memory(what()), Remedy::MoreMemory))
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Budget")
            .field("time", &self.time_limit())
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// Checks a budget after every so much work, for loops whose steps are too small to check singly.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    left: u64,
}

impl<'a> Meter<'a> {
    /// A unit of work is a few nanoseconds, so checks come about once a millisecond.
    const BATCH: u64 = 1 << 16;

    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, left: Self::BATCH }
    }

    #[inline]
    fn due(&mut self, work: u64) -> bool {
        let due = work >= self.left;
        self.left = if due { Self::BATCH } else { self.left - work };
        due
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        if self.due(work) { self.budget.check() } else { Ok(()) }
    }

    /// As [`Self::spend`], for work whose end is known.
    #[inline]
    pub(crate) fn advance(&mut self, work: u64, done: u64, total: u64) -> Result<()> {
        if self.due(work) { self.budget.advance(done, total) } else { Ok(()) }
    }
}

/// A zeroed table whose pages cost nothing until they are touched.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| refused(length as u128 * size_of::<T>() as u128))
}

/// The system would not give so much memory, although the budget allows it.
pub(crate) fn refused(bytes: u128) -> Error {
    Error::undecided(limits::allocation_refused(byte_size(bytes)), Remedy::LessMemory)
}

fn byte_size(bytes: u128) -> String {
    const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let unit = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), UNITS[unit])
}
