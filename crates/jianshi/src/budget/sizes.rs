//! What size of table would have fitted the time or the memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::Budget;
use crate::clock::Stopwatch;
use crate::error::{Error, Remedy, Result};
use crate::text::limits;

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
    work(&watched).map_err(|error| with_size(error, reached.load(Ordering::Relaxed)))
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
        Some((start, limit)) if error.is_undecided() && start.elapsed() >= limit && !budget.is_aside => {
            with_size(error, size_in_time(budget, limit, largest, trial))
        }
        _ => error,
    })
}

fn with_size(error: Error, size: u64) -> Error {
    if size > 0 && *error.remedy() == Remedy::MoreTime {
        error.with_reach(|| limits::size_in_time(size))
    } else {
        error
    }
}

/// Times growing trials for a moment, and extends the power law that they follow to `limit`. The share of a
/// table that was done says little, since its cells differ in cost by orders of magnitude.
fn size_in_time(budget: &Budget, limit: Duration, largest: u64, trial: impl Fn(u64, &Budget) -> Result<()>) -> u64 {
    /// The trials run past the limit, so they must be too short to matter.
    const LONGEST: Duration = Duration::from_millis(200);
    /// Of a shorter time, too much is setting up.
    const MEASURABLE: f64 = 0.0005;
    let brief =
        Budget { progress: None, checks: None, is_aside: true, ..budget.clone() }.time((limit / 4).min(LONGEST));
    let mut timed: Vec<(f64, f64)> = Vec::new();
    let mut size = 2;
    while size < largest {
        let began = Stopwatch::start();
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
