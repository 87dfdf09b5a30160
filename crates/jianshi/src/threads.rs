//! Running one job on several threads.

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

/// Runs `other` on a second thread while this one runs `own`, or afterwards if the system refuses one.
pub(crate) fn side_by_side<T>(mut other: impl FnMut() + Send, own: impl FnOnce() -> T) -> T {
    let (result, is_done) = std::thread::scope(|scope| {
        let is_started = std::thread::Builder::new().spawn_scoped(scope, &mut other).is_ok();
        (own(), is_started)
    });
    if !is_done {
        other();
    }
    result
}
