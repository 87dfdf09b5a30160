//! The values of single heaps in a game that takes fixed amounts, and the period that they may prove.
//!
//! The values say who wins in normal play. They do in misère subtraction games too, where the heaps
//! of value 1 lose (Ferguson, 1974).

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::model::{Basis, Convention, Goal, Moves, Tally, Value};
use crate::number::saturated;
use crate::sequence::Sequence;
use crate::solve::solver::{Attempt, Counted, Effort, Reason, RegionTask, Solver, Task};
use crate::text::{Message, methods, periods};

#[derive(Default)]
pub(in crate::solve) struct ByPeriod {
    sequence: Option<Box<Sequence>>,
    convention: Convention,
    /// Why the full attempt at a proof failed. It is not made twice.
    failure: Option<Error>,
}

/// The game's sequence with no values yet, if it could answer for this part.
fn new_sequence(task: &Task) -> Result<std::result::Result<Sequence, Reason>> {
    let program = task.problem.program()?;
    Ok(if task.problem.width != 1 {
        Err(methods::not_one_heap)
    } else if task.problem.goal == Goal::MISERE && !program.is_lattice() {
        Err(methods::no_misere_period)
    } else {
        Sequence::new(program).ok_or(methods::not_fixed_amounts as Reason)
    })
}

/// Whether the sequence can work out every heap up to this one, and is faster at it than a table.
fn room_for(sequence: &Sequence, task: &Task, budget: &Budget) -> Result<Attempt<()>> {
    let heap = saturated(&task.part[0]);
    if !sequence.describes(heap) {
        Ok(Attempt::Declined(methods::below_threshold))
    } else if task.problem.goal != Goal::Value || !sequence.is_stepped() {
        Ok(Attempt::Declined(methods::table_is_quicker))
    } else {
        sequence.check_size(heap, budget).map(Attempt::Done)
    }
}

impl ByPeriod {
    /// The sequence, if it has the value and the moves of this part.
    #[inline]
    fn serving(&self, task: &Task) -> Option<(&Sequence, Basis)> {
        let sequence = self.sequence.as_deref()?;
        let heap = saturated(&task.part[0]);
        if !sequence.describes(heap) {
            None
        } else if heap < sequence.len() {
            Some((sequence, Basis::Search))
        } else {
            Some((sequence, Basis::Period(sequence.law()?.cycle())))
        }
    }
}

impl Solver for ByPeriod {
    fn name() -> Message {
        methods::period()
    }

    fn bytes(&self) -> u64 {
        self.sequence.as_ref().map_or(0, |sequence| size_of::<Sequence>() as u64 + sequence.bytes())
    }

    fn room(&self, task: &Task, budget: &Budget) -> Result<Attempt<()>> {
        match new_sequence(task)? {
            Ok(sequence) => room_for(&sequence, task, budget),
            Err(reason) => Ok(Attempt::Declined(reason)),
        }
    }

    fn prepare(&mut self, task: &Task, effort: Effort, budget: &Budget) -> Result<Attempt<()>> {
        /// Heaps are worked out at least so many at a time, since the next question may be about the next heap.
        const LEAST_STRIDE: u64 = 256;
        let sequence = match &mut self.sequence {
            Some(sequence) => sequence,
            None => match new_sequence(task)? {
                Ok(sequence) => self.sequence.insert(Box::new(sequence)),
                Err(reason) => return Ok(Attempt::Declined(reason)),
            },
        };
        self.convention = task.problem.goal.convention();
        let heap = saturated(&task.part[0]);
        if !sequence.describes(heap) {
            return Ok(Attempt::Declined(methods::below_threshold));
        } else if sequence.covers(heap) {
            return Ok(Attempt::Done(()));
        }
        match effort {
            Effort::Instant => {}
            // No period can be proved from fewer than twice the heaps below the threshold.
            Effort::Brief(values) if values / 2 <= sequence.threshold() => sequence.test(),
            Effort::Brief(values) => drop(sequence.prove(values, budget, &mut |_| Ok(()))?),
            Effort::Exhaustive => {
                if let declined @ Attempt::Declined(_) = room_for(sequence, task, budget)? {
                    return Ok(declined);
                }
                let ceiling = task.problem.ceiling;
                let last =
                    if (heap..u64::MAX).contains(&ceiling) { ceiling } else { heap.max(sequence.len() + LEAST_STRIDE) };
                while !sequence.covers(heap) {
                    sequence.advance_to(last, budget)?;
                }
            }
            Effort::Full => {
                if let Some(failure) = &self.failure {
                    return Ok(Attempt::GaveUp(failure.clone()));
                } else if let Err(error) = sequence.attempt(budget, &mut |_| Ok(())) {
                    // A later question may come with more time.
                    if error.is_undecided() && budget.check().is_ok() {
                        self.failure = Some(error.clone());
                    }
                    return Err(error);
                }
            }
        }
        if sequence.covers(heap) {
            return Ok(Attempt::Done(()));
        }
        let cause = periods::none_up_to(sequence.len().saturating_sub(1));
        Ok(Attempt::GaveUp(Error::undecided(cause, Remedy::Nothing)))
    }

    fn value(&self, task: &Task, _moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        Ok(self.serving(task).map(|(sequence, basis)| (Value::Nimber(sequence.big_value(&task.part[0])), basis)))
    }

    fn moves_to(&self, task: &Task, target: &Value, moves: &mut Moves) -> Result<Option<Basis>> {
        let (Some((sequence, basis)), Value::Nimber(target)) = (self.serving(task), target) else { return Ok(None) };
        sequence.moves_to(&task.part[0], target, moves)?;
        Ok(Some(basis))
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        let sequence = self.sequence.as_deref()?;
        let heap = part[0] as u64;
        sequence.covers(heap).then(|| sequence.value(heap) ^ self.convention.losing_heap())
    }

    fn skip_wins(&self, part: &mut [u64], _axis: usize, _last: u64) -> bool {
        let Some(sequence) = &self.sequence else { return true };
        let Some(next) = sequence.skip_wins(part[0], self.convention) else { return false };
        part[0] = next;
        true
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        if let (Some(sequence), Some(max)) = (&self.sequence, &task.scope.max)
            && let Some(tally) = sequence.tally(task.scope, max, task.filter, budget)?
        {
            return Ok(Attempt::Done((Counted::Losing, tally)));
        }
        Ok(Attempt::Declined(methods::not_at_hand))
    }
}
