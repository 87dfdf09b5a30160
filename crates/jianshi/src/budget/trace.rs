//! The record of which methods were tried on a question, for whoever asks to see it.

use std::time::Duration;

use super::Budget;
use crate::clock::Stopwatch;
use crate::error::Result;
use crate::text::Message;

/// How a method fared.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows a trace"))]
pub(crate) enum Ending {
    Answered,
    /// It does not apply, for this reason.
    Declined(Message),
    /// It applies, but this stopped it.
    GaveUp(Message),
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows a trace"))]
pub(crate) struct Trial {
    pub(crate) method: Message,
    pub(crate) time: Duration,
    pub(crate) ending: Ending,
}

pub(super) type TraceFn = dyn Fn(Trial) + Send + Sync;

impl Budget {
    /// Calls `report` whenever a method has been tried.
    #[cfg(feature = "cli")]
    pub(crate) fn on_trial(mut self, report: impl Fn(Trial) + Send + Sync + 'static) -> Self {
        self.trace = Some(std::sync::Arc::new(report));
        self
    }

    /// The budget for work that is a detail of some method, and no answer to the user's question.
    pub(crate) fn untraced(&self) -> Self {
        Self { trace: None, ..self.clone() }
    }

    /// A stopwatch for a trial, if anyone is listening. Reading the clock costs as much as many an answer.
    #[inline]
    pub(crate) fn start_trial(&self) -> Option<Stopwatch> {
        self.trace.as_ref().map(|_| Stopwatch::start())
    }

    pub(crate) fn record(&self, trial: Trial) {
        if let Some(report) = &self.trace {
            report(trial);
        }
    }

    /// Runs `work` as the one method that there is for some question.
    pub(crate) fn trial<T>(&self, method: impl FnOnce() -> Message, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let stopwatch = self.start_trial();
        let result = work();
        if let Some(stopwatch) = stopwatch {
            let ending = result.as_ref().map_or_else(|error| Ending::GaveUp(error.reason()), |_| Ending::Answered);
            self.record(Trial { method: method(), time: stopwatch.elapsed(), ending });
        }
        result
    }
}
