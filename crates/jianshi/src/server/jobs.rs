//! Shares the server's time and memory among requests.
//!
//! Every request first gets a short try, and most end there. The rest queue for one of a few long
//! jobs. So work that cannot finish never stands in the way of work that can.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};

use crate::budget::Budget;
use crate::error::ErrorKind;
use crate::service::{Fault, impose_caps};

const SHORT_TIME: Duration = Duration::from_millis(200);
const MOST_WAITING: usize = 32;

/// The program itself, and the stacks of its threads.
const OWN_BYTES: u64 = 32 << 20;

/// As much as the command has, since rules are walked by recursion.
const STACK_BYTES: usize = 8 << 20;

/// Gives the body of the response.
pub(super) type Work = Arc<dyn Fn(&Budget) -> Result<String, Fault> + Send + Sync>;

pub(super) enum Unfinished {
    Fault(Fault),
    Busy,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    Proof,
    /// It gives a worse answer rather than none when time is short, so it gets no short try.
    Patient,
    Other,
}

struct Lane {
    slots: Arc<Semaphore>,
    /// For each job.
    memory: u64,
}

pub(super) struct Jobs {
    pub(super) time: Duration,
    short: Lane,
    /// Proofs often fail to finish, so their short tries are kept apart too.
    short_proofs: Lane,
    long: Lane,
    waiting: Semaphore,
}

/// Stops a job when its request is dropped, as it is when the client leaves.
struct Leash(Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lane {
    /// Waits for a slot for at most `patience`, and then works for at most `time`.
    async fn run(&self, work: Work, patience: Duration, time: Duration) -> Result<String, Unfinished> {
        let slot = tokio::time::timeout(patience, Arc::clone(&self.slots).acquire_owned()).await;
        let Ok(Ok(slot)) = slot else { return Err(Unfinished::Busy) };
        let (leash, (done, result)) = (Leash(Arc::default()), oneshot::channel());
        let budget = Budget::default().memory(self.memory).threads(1).time(time).cancel_on(Arc::clone(&leash.0));
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            impose_caps();
            let _ = done.send(work(&budget));
            // The slot is free only once the memory is, even if the client left long before.
            drop(slot);
        });
        thread.map_err(|_| Unfinished::Busy)?;
        result.await.map_err(|_| Unfinished::Failed)?.map_err(Unfinished::Fault)
    }
}

impl Jobs {
    /// The lanes get 22 thirty-seconds of the memory for jobs. The rest is for requests, responses and the allocator.
    pub(super) fn new(time: Duration, memory: u64) -> Self {
        let memory = memory.saturating_sub(OWN_BYTES).max(memory / 4);
        let lane =
            |slots: usize, share: u64| Lane { slots: Arc::new(Semaphore::new(slots)), memory: memory / 32 * share };
        Self {
            time,
            short: lane(4, 1),
            short_proofs: lane(2, 1),
            long: lane(2, 8),
            waiting: Semaphore::new(MOST_WAITING),
        }
    }

    pub(super) async fn run(&self, work: Work, job: Job) -> Result<String, Unfinished> {
        let lane = if job == Job::Proof { &self.short_proofs } else { &self.short };
        if job != Job::Patient {
            match lane.run(Arc::clone(&work), self.time, SHORT_TIME.min(self.time)).await {
                Err(Unfinished::Fault(fault)) if fault.kind == ErrorKind::Undecided => {}
                finished => return finished,
            }
        }
        let _place = self.waiting.try_acquire().map_err(|_| Unfinished::Busy)?;
        self.long.run(work, self.time, self.time).await
    }
}
