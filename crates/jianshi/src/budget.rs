//! Limits on time, memory and threads, with cancellation and progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};
use crate::text::{Message, limits};

type ProgressFn = dyn Fn(u64, u64) + Send + Sync;

/// What a question may spend. Running out gives [`ErrorKind::Undecided`], never a guess.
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
    clock: Option<(Instant, Duration)>,
    /// The time limit is only a default, which says nothing of how long the user would wait for a proof.
    pub(crate) has_default_time: bool,
    /// It serves a side attempt, whose failure nobody reads.
    is_aside: bool,
    memory: u64,
    threads: Option<usize>,
    /// How many more checks may pass, in an attempt that is limited by work rather than by time.
    checks: Option<Arc<AtomicI64>>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<ProgressFn>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            clock: None,
            has_default_time: false,
            is_aside: false,
            memory: 2 << 30,
            threads: None,
            checks: None,
            cancel: None,
            progress: None,
        }
    }
}

impl Budget {
    /// Gives up once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time(mut self, limit: Duration) -> Self {
        self.clock = Some((Instant::now(), limit));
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

    /// Stops with [`ErrorKind::Cancelled`] soon after `flag` is set.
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

    /// The budget for one attempt of at most `limit`, which shows no progress of its own.
    pub(crate) fn aside(&self, limit: Duration) -> Self {
        let ends_sooner = self.clock.is_some_and(|(start, whole)| whole.saturating_sub(start.elapsed()) < limit);
        Self { progress: None, is_aside: true, ..if ends_sooner { self.clone() } else { self.clone().time(limit) } }
    }

    pub(crate) fn untimed(&self) -> Self {
        Self { clock: None, ..self.clone() }
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.clock.map(|(_, limit)| limit)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.memory
    }

    /// The budget that is left while `bytes` are held elsewhere.
    pub(crate) fn less(&self, bytes: u64) -> Self {
        self.clone().memory(self.memory.saturating_sub(bytes))
    }

    /// More threads than cores would only wait for each other.
    pub(crate) fn workers(&self) -> usize {
        if self.threads == Some(1) {
            return 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or(cores, |threads| threads.min(2 * cores))
    }

    /// Fails if time is up or the caller has cancelled. Long loops call it once a batch.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::cancelled());
        }
        if self.checks.as_ref().is_some_and(|checks| checks.fetch_sub(1, Ordering::Relaxed) <= 0) {
            return Err(Error::undecided(limits::attempt_abandoned()));
        }
        match self.clock {
            Some((start, limit)) if start.elapsed() >= limit => {
                Err(Error::undecided(limits::out_of_time(limit.as_secs_f64())))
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
        let allowed = byte_size(self.memory.into());
        Err(Error::undecided(if bytes >> 60 > 0 {
            limits::beyond_any_memory(what())
        } else {
            limits::out_of_memory(what(), byte_size(bytes), allowed)
        }))
    }

    /// As [`Self::reserve`], for work that has reached so many `bytes` and may need any amount more.
    pub(crate) fn reserve_so_far(&self, bytes: u128, what: impl FnOnce() -> Message) -> Result<()> {
        if bytes <= u128::from(self.memory) { Ok(()) } else { Err(Error::undecided(limits::beyond_memory(what()))) }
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

/// Adds what was being tried to an "undecided" error, and leaves other errors alone.
pub(crate) fn while_trying(error: Error, attempt: impl FnOnce() -> Message) -> Error {
    if error.kind() == ErrorKind::Undecided {
        error.within(|reason| limits::after_trying(reason, attempt()))
    } else {
        error
    }
}

/// Runs `work`, which tabulates the numbers up to `largest` in ascending order. If the time runs out, the
/// error says how far it came.
pub(crate) fn tabulating_in_order<T>(
    budget: &Budget,
    largest: u64,
    work: impl FnOnce(&Budget) -> Result<T>,
) -> Result<T> {
    let reached = Arc::new(AtomicU64::new(0));
    let recorded = Arc::clone(&reached);
    let outer = budget.progress.clone();
    let watched = budget.clone().on_progress(move |done, total| {
        recorded.store((largest as f64 * done as f64 / total.max(1) as f64) as u64, Ordering::Relaxed);
        if let Some(report) = &outer {
            report(done, total);
        }
    });
    work(&watched).map_err(|error| with_size(error, largest, reached.load(Ordering::Relaxed)))
}

/// Runs `work`, which tabulates several numbers up to `largest`. If the time runs out, the error names a size
/// that it would have finished. `trial` does the same work up to a smaller size.
pub(crate) fn tabulating<T>(
    budget: &Budget,
    largest: u64,
    work: impl FnOnce() -> Result<T>,
    trial: impl Fn(u64, &Budget) -> Result<()>,
) -> Result<T> {
    work().map_err(|error| match budget.clock {
        Some((start, limit))
            if error.kind() == ErrorKind::Undecided && start.elapsed() >= limit && !budget.is_aside =>
        {
            with_size(error, largest, size_in_time(budget, limit, largest, trial))
        }
        _ => error,
    })
}

fn with_size(error: Error, largest: u64, size: u64) -> Error {
    while_trying(error, || {
        if size > 0 { limits::was_partly_tabulated(largest, size) } else { limits::was_tabulating(largest) }
    })
}

/// Times growing trials for a moment, and extends the power law that they follow to `limit`. The share of a
/// table that was done says little, since its cells differ in cost by orders of magnitude.
fn size_in_time(budget: &Budget, limit: Duration, largest: u64, trial: impl Fn(u64, &Budget) -> Result<()>) -> u64 {
    /// The trials run past the limit, so they must be too short to matter.
    const LONGEST: Duration = Duration::from_millis(250);
    /// Of a shorter time, too much is setting up.
    const MEASURABLE: f64 = 0.0005;
    let brief =
        Budget { progress: None, checks: None, is_aside: true, ..budget.clone() }.time((limit / 4).min(LONGEST));
    let mut timed: Vec<(f64, f64)> = Vec::new();
    let mut size = 2;
    while size < largest {
        let began = Instant::now();
        if trial(size, &brief).is_err() {
            break;
        }
        timed.push((size as f64, began.elapsed().as_secs_f64().max(MEASURABLE)));
        size += size / 3 + 1;
    }
    // Three trials apart, the sizes differ by more than twice, which evens out the noise.
    let Some(&(size, seconds)) = timed.last() else { return 0 };
    let (earlier_size, earlier_seconds) = timed[timed.len().saturating_sub(4)];
    // Two numbers have at least a square of positions, and that guards against noise too.
    let power = ((seconds / earlier_seconds).ln() / (size / earlier_size).ln()).max(2.0);
    // Larger tables leave the cache, so the estimate is cut. It is known that `largest` does not fit.
    let estimate = 0.8 * size * (limit.as_secs_f64() / seconds).powf(1.0 / power);
    estimate.min(0.75 * largest as f64) as u64
}

/// A zeroed table whose pages cost nothing until they are touched.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| refused(length as u128 * size_of::<T>() as u128))
}

/// The system would not give so much memory, although the budget allows it.
pub(crate) fn refused(bytes: u128) -> Error {
    Error::undecided(limits::allocation_refused(byte_size(bytes)))
}

fn byte_size(bytes: u128) -> String {
    const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let unit = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), UNITS[unit])
}

/// The largest size up to `limit` that `fits`, which must hold for all smaller sizes too.
pub(crate) fn largest_that_fits(limit: u64, fits: impl Fn(u64) -> bool) -> u64 {
    // Trying a size can cost as much as the size, so approach it from below.
    let (mut low, mut high) = (0u64, 16.min(limit));
    while high < limit && fits(high) {
        (low, high) = (high, high.saturating_mul(4).min(limit));
    }
    while low < high {
        let middle = low + (high - low).div_ceil(2);
        if fits(middle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}
