//! How far each request that has given itself a number has come, for the page to ask while it waits.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// What is done of a job's present stage, and the size of that stage. Both are 0 until it says.
pub(super) type Gauge = Mutex<(u64, u64)>;

#[derive(Default)]
pub(super) struct Gauges(Mutex<HashMap<u64, Weak<Gauge>>>);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gauges {
    /// A gauge that can be read under its `number` for as long as it is held.
    pub(super) fn open(&self, number: Option<u64>) -> Arc<Gauge> {
        let gauge = Arc::default();
        if let Some(number) = number {
            let mut gauges = lock(&self.0);
            gauges.retain(|_, gauge| gauge.strong_count() > 0);
            gauges.insert(number, Arc::downgrade(&gauge));
        }
        gauge
    }

    pub(super) fn read(&self, number: Option<u64>) -> (u64, u64) {
        let gauge = number.and_then(|number| lock(&self.0).get(&number)?.upgrade());
        gauge.map_or((0, 0), |gauge| *lock(&gauge))
    }
}
