//! Follows the steps of a plan until one answers, and says why if none does.

use super::solver::{Attempt, Effort, Method, Role, Step};
use crate::budget::{Budget, Ending, Trial};
use crate::clock::Stopwatch;
use crate::error::{Error, Remedy, Result};
use crate::text::methods;

/// One question, as a plan sees it.
pub(super) trait Question {
    type Condition: 'static;
    type Answer;

    fn meets(&self, condition: &Self::Condition) -> bool;

    /// How many positions a table would need.
    fn cells(&self) -> u64;

    fn attempt(&mut self, method: &Method, effort: Effort) -> Result<Attempt<Self::Answer>>;

    /// Whether the last attempt failed in handing its answer over. Another would fail too, or add to half an answer.
    fn is_spoilt(&self) -> bool;
}

/// The failure that says most about why nothing answered.
#[derive(Default)]
struct Record {
    /// Of the first sure step.
    refusal: Option<Error>,
    /// Of the last step that was not sure.
    other: Option<Error>,
}

impl Record {
    fn note(&mut self, role: Role, error: Error) {
        if role == Role::Sure {
            self.refusal.get_or_insert(error);
        } else {
            self.other = Some(error);
        }
    }

    fn conclusion(self) -> Error {
        self.refusal.or(self.other).unwrap_or_else(|| Error::undecided(methods::nothing_applies(), Remedy::Nothing))
    }
}

#[cold]
fn trace<T>(method: &Method, effort: Effort, stopwatch: Stopwatch, attempt: &Result<Attempt<T>>, budget: &Budget) {
    let ending = match attempt {
        Ok(Attempt::Done(_)) => Ending::Answered,
        Ok(Attempt::Declined(reason)) => Ending::Declined(reason()),
        Ok(Attempt::GaveUp(error)) | Err(error) => Ending::GaveUp(error.reason()),
    };
    let name = (method.name)();
    let method = match effort {
        Effort::Brief(_) => methods::briefly(name),
        Effort::Exhaustive => methods::heap_by_heap(name),
        Effort::Instant | Effort::Full => name,
    };
    budget.record(Trial { method, time: stopwatch.elapsed(), ending });
}

/// The answer of the first step that has one.
#[inline]
pub(super) fn follow<Q: Question>(
    steps: &[Step<Q::Condition>],
    question: &mut Q,
    budget: &Budget,
) -> Result<Q::Answer> {
    match try_each(steps, question, budget)? {
        Ok(answer) => Ok(answer),
        Err(record) => Err(record.conclusion()),
    }
}

/// As [`follow`], where no answer is no failure.
#[inline]
pub(super) fn follow_if_any<Q: Question>(
    steps: &[Step<Q::Condition>],
    question: &mut Q,
    budget: &Budget,
) -> Result<Option<Q::Answer>> {
    Ok(try_each(steps, question, budget)?.ok())
}

#[inline]
fn try_each<Q: Question>(
    steps: &[Step<Q::Condition>],
    question: &mut Q,
    budget: &Budget,
) -> Result<std::result::Result<Q::Answer, Record>> {
    let mut record = Record::default();
    for step in steps {
        if !step.conditions.iter().all(|condition| question.meets(condition)) {
            continue;
        }
        let effort = match (step.effort, step.share) {
            (Effort::Brief(most), Some(share)) => Effort::Brief(most.min(question.cells() / share)),
            (effort, _) => effort,
        };
        for method in step.methods {
            let stopwatch = budget.start_trial();
            let attempt = question.attempt(method, effort);
            if let Some(stopwatch) = stopwatch
                && (step.role != Role::Recall || matches!(attempt, Ok(Attempt::Done(_))))
            {
                trace(method, effort, stopwatch, &attempt, budget);
            }
            let failure = match attempt {
                Ok(Attempt::Done(answer)) => return Ok(Ok(answer)),
                Ok(Attempt::Declined(_)) => continue,
                Ok(Attempt::GaveUp(error)) => error,
                Err(error) if !error.is_undecided() || question.is_spoilt() => return Err(error),
                Err(error) if step.role == Role::LastResort || budget.check().is_ok() => error,
                Err(error) => return Err(error),
            };
            record.note(step.role, failure);
            break;
        }
    }
    Ok(Err(record))
}
