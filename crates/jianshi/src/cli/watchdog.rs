//! Ends a command that outlasts its time limit inside something that cannot be interrupted, such as one
//! huge multiplication or a read that blocks. All other work stops by itself, and says more.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::Session;
use crate::budget::Budget;
use crate::caps;

/// How long work may take to notice the limit, and to word what it had done.
const GRACE: Duration = Duration::from_millis(700);

/// Runs `work`, and holds all of it to the budget: its reading of numbers and rules too. If it is stuck past the
/// time limit, the process ends as undecided.
pub(super) fn within<T>(budget: &Budget, session: &mut Session, work: impl FnOnce(&mut Session) -> T) -> T {
    let work = |session: &mut Session| caps::within(budget, || work(session));
    let Some(limit) = budget.time_limit() else { return work(session) };
    let mut spare = Session::new(session.language, session.json, Arc::clone(&session.progress));
    spare.has_status = session.has_status;
    let last_write = session.out.last_write();
    let has_unsaved_work = Arc::clone(&session.has_unsaved_work);
    let (finished, wait) = mpsc::channel::<()>();
    let guard = move || {
        let mut patience = limit.saturating_add(GRACE);
        while wait.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            patience = GRACE;
            // This waits out a write to a slow reader, and keeps any further one from starting.
            let last_write = last_write.lock().unwrap_or_else(PoisonError::into_inner);
            let is_busy =
                has_unsaved_work.load(Ordering::Relaxed) || last_write.is_some_and(|time| time.elapsed() < GRACE);
            if !is_busy && let Err(error) = budget.check() {
                std::process::exit(spare.fail(error.into()).into());
            }
        }
    };
    std::thread::scope(|scope| {
        // Without the thread, the work still stops at its next check of the budget.
        let _ = std::thread::Builder::new().spawn_scoped(scope, guard);
        let result = work(session);
        drop(finished);
        result
    })
}
