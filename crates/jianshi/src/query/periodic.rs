//! When an engine turns to the sequence of a heap's values, and to the period that it may prove.

use super::engine::{Engine, may_go_on};
use crate::budget::{Budget, while_trying};
use crate::error::{Error, Result};
use crate::lang::LARGEST;
use crate::model::Goal;
use crate::sequence::Sequence;
use crate::text::{Message, limits};

/// Smaller heaps are tabulated sooner than their rules are recognised.
const SMALL: u64 = 256;
/// A proof that is not needed may work out one value for so many that the table would have.
const SHARE: u64 = 64;

/// What an engine of one coordinate knows of its sequence.
#[derive(Default)]
pub(super) struct Periodic {
    /// Absent until the rules have been looked at, and inside that if they have another shape.
    sequence: Option<Option<Box<Sequence>>>,
    /// Why the last attempt at a proof failed.
    failure: Option<Error>,
}

impl Periodic {
    #[inline]
    pub(super) fn get(&self) -> Option<&Sequence> {
        self.sequence.as_ref()?.as_deref()
    }

    /// Adds the failed attempt, if there was one, to a later refusal.
    pub(super) fn with_failure(&self, refusal: Error) -> Error {
        let Some(failure) = &self.failure else { return refusal };
        while_trying(refusal, || limits::no_period(Message::build(|language| failure.message(language).to_owned())))
    }
}

impl Engine {
    /// The values say who wins in normal play. They do in misère subtraction games too, where the
    /// heaps of value 1 lose (Ferguson, 1974).
    #[inline]
    fn has_sequence_for(&self, heap: u64, goal: Goal) -> bool {
        heap >= SMALL && self.program.coordinates() == 1 && (goal != Goal::Outcome { misere: true } || self.is_lattice)
    }

    /// The sequence, if it is the way to answer for this position. Its numbers may be saturated.
    #[inline]
    pub(super) fn sequence(&mut self, heap: u64, goal: Goal, budget: &Budget) -> Result<Option<&Sequence>> {
        if !self.has_sequence_for(heap, goal) || matches!(self.periodic.sequence, Some(None)) {
            return Ok(None);
        }
        let is_ready =
            |engine: &Self| engine.periodic.get().is_some_and(|known| known.covers(heap) && known.describes(heap));
        if !is_ready(self) && (heap > LARGEST as u64 || !self.knows(&[heap as i64], goal)) {
            self.work_towards(heap, goal, budget)?;
        }
        Ok(self.periodic.get().filter(|_| is_ready(self)))
    }

    fn recognised(&mut self, heap: u64) -> Option<&mut Sequence> {
        let sequence = self.periodic.sequence.get_or_insert_with(|| Sequence::new(&self.program).map(Box::new));
        sequence.as_deref_mut().filter(|sequence| sequence.describes(heap))
    }

    /// Whether the sequence itself can reach this heap, and is faster than the tables would be.
    fn steps_to(&mut self, heap: u64, goal: Goal, budget: &Budget) -> bool {
        let needs_values = self.goal(goal).0 == Goal::Value;
        needs_values
            && self.recognised(heap).is_some_and(|sequence| sequence.is_stepped() && heap < sequence.capacity(budget))
    }

    /// Refuses at once a range of heaps that neither a table nor a period can serve.
    pub(super) fn check_range(&mut self, max: u64, goal: Goal, budget: &Budget) -> Result<()> {
        match self.check_size(&[max], goal, budget) {
            Err(_) if self.has_sequence_for(max, goal) && self.steps_to(max, goal, budget) => Ok(()),
            Err(refusal) if self.sequence(max, goal, budget)?.is_none() => Err(self.periodic.with_failure(refusal)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn work_towards(&mut self, heap: u64, goal: Goal, budget: &Budget) -> Result<()> {
        let own = &budget.less(self.bytes() - self.periodic.get().map_or(0, Sequence::bytes));
        let (steps, ceiling, splits) = (self.steps_to(heap, goal, own), self.ceiling, self.splits);
        let try_briefly = |engine: &mut Self, length: u64| -> Result<bool> {
            let Some(sequence) = engine.recognised(heap) else { return Ok(true) };
            match sequence.prove(if length / 2 > sequence.threshold() { length } else { 0 }, own, &mut |_| Ok(())) {
                Err(error) if !may_go_on(&error, budget) => Err(error),
                _ => Ok(sequence.covers(heap)),
            }
        };
        // Without splits, a large heap may reach so few others that a search is quickest.
        if try_briefly(self, (heap / SHARE).min(1 << 14))?
            || !splits
                && heap <= LARGEST as u64
                && self.short_search(&[heap as i64], self.goal(goal).0, budget)?.is_some()
        {
            return Ok(());
        } else if !steps && self.check_size(&[heap], goal, budget).is_ok() {
            return try_briefly(self, heap / SHARE).map(drop);
        }
        let has_failed = self.periodic.failure.is_some();
        let Some(sequence) = self.recognised(heap) else { return Ok(()) };
        if steps {
            let end = if (heap..u64::MAX).contains(&ceiling) { ceiling } else { heap.max(sequence.len() + SMALL) };
            while !sequence.covers(heap) {
                sequence.advance_to(end, own)?;
            }
        } else if !has_failed {
            match sequence.attempt(own, &mut |_| Ok(())) {
                Err(error) if !splits && may_go_on(&error, budget) => self.periodic.failure = Some(error),
                done => done?,
            }
        }
        Ok(())
    }
}
