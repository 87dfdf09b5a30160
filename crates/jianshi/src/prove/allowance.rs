//! What one attempt may spend, and why it stopped.

use jianshi_automata::{Effort, Exhausted};

use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::lang::Op;

/// Why a condition has no automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It would be too large for this attempt.
    Exhausted,
    /// The system cannot express this operation.
    Beyond(Op),
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

pub(crate) type Built<T> = Result<T, Stop>;

/// A share of a budget.
pub(crate) struct Allowance<'a> {
    meter: Meter<'a>,
    bytes: u64,
    steps: u64,
    /// Set if the whole budget ran out, and not only this share.
    failure: Option<Error>,
}

impl<'a> Allowance<'a> {
    /// Runs `work` on so many steps. `None` if that is too few, or the memory too small.
    pub(crate) fn run<T>(
        budget: &'a Budget,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Built<T>,
    ) -> crate::error::Result<Option<T>> {
        // Several automata are held at once, and each construction counts only its own.
        let mut allowance = Self { meter: Meter::new(budget), bytes: budget.bytes() / 4, steps, failure: None };
        let built = work(&mut allowance);
        allowance.failure.map_or(Ok(built.ok()), Err)
    }

    /// Runs `work` on at most so many `steps`. `None` if they are too few, but more are left.
    pub(super) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Built<T>) -> Built<Option<T>> {
        let kept = self.steps.saturating_sub(steps);
        self.steps -= kept;
        let built = work(self);
        self.steps += kept;
        if built.is_err() && (kept == 0 || self.failure.is_some()) { Err(Stop::Exhausted) } else { Ok(built.ok()) }
    }
}

impl Effort for Allowance<'_> {
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), Exhausted> {
        if let Err(error) = self.meter.spend(steps as u64) {
            self.failure = Some(error);
        }
        self.steps = self.steps.saturating_sub(steps as u64);
        if self.failure.is_some() || self.steps == 0 || bytes as u64 > self.bytes { Err(Exhausted) } else { Ok(()) }
    }
}
