//! Running one job on several threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use crate::budget::Budget;

/// WebAssembly has no threads to start.
const CAN_START_THREADS: bool = !cfg!(target_family = "wasm");

/// How many threads some work should use. More than two for each core would only wait for each other,
/// except in tests of how threads meet.
pub(crate) fn workers(budget: &Budget) -> usize {
    if !CAN_START_THREADS || budget.thread_limit() == Some(1) {
        return 1;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let useful = if cfg!(test) { usize::MAX } else { 2 * cores };
    budget.thread_limit().map_or(cores, |threads| threads.min(useful))
}

/// Runs `work` on up to `count` threads, this one included, and returns every result.
/// A thread that the system refuses is simply left out, so `work` must claim its own share.
pub(crate) fn on_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    if count <= 1 {
        return vec![work()];
    }
    std::thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..count).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Runs `lead`, which may hand jobs to a second thread that does them with `work`, and wait for
/// their results. `None` if the system refuses the thread.
///
/// One thread serves all the jobs, because a scheduler may keep short-lived threads on one core.
pub(crate) fn with_helper<Job: Send, Done: Send, T>(
    mut work: impl FnMut(Job) -> Done + Send,
    lead: impl FnOnce(&mpsc::Sender<Job>, &mpsc::Receiver<Done>) -> T,
) -> Option<T> {
    std::thread::scope(|scope| {
        let ((jobs, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let serve = move || inbox.into_iter().try_for_each(|job| outbox.send(work(job)));
        std::thread::Builder::new().spawn_scoped(scope, serve).ok().map(|_| lead(&jobs, &results))
    })
}

/// Waits for something that another thread will do within moments. False if `has_failed` is set first.
pub(crate) fn wait_until(has_failed: &AtomicBool, mut is_done: impl FnMut() -> bool) -> bool {
    /// After so many looks, the other thread may well be waiting for this one's core.
    const SPINS: u32 = 256;
    let mut looks = 0;
    while !is_done() {
        if has_failed.load(Ordering::Relaxed) {
            return false;
        } else if looks < SPINS {
            looks += 1;
            std::hint::spin_loop();
        } else {
            std::thread::yield_now();
        }
    }
    true
}
