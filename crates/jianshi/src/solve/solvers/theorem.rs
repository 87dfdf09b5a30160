//! The theorems of the built-in games.

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Basis, Emit, Goal, Moves, Tally, Value};
use crate::solve::solver::{Attempt, Counted, Effort, Problem, RegionTask, Solver, Task};
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct ByTheorem;

/// Theorems speak of normal play. A tame part plays as the same Nim heap in misère play.
fn applies(problem: &Problem) -> bool {
    problem.goal != Goal::MISERE || problem.game.is_tame()
}

impl Solver for ByTheorem {
    fn name() -> Message {
        methods::theorem()
    }

    #[inline]
    fn value(&self, task: &Task, moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        let game = &task.problem.game;
        if !applies(task.problem) {
            return Ok(None);
        } else if let Some(value) = game.value(task.part) {
            return Ok(Some((Value::Nimber(value), Basis::Theorem)));
        }
        let value = match task.problem.goal {
            Goal::NORMAL if game.moves_to(task.part, &UBig::ZERO, moves)? => {
                Some(if moves.is_empty() { Value::Loss } else { Value::Win })
            }
            // A theorem on outcomes gives the value too, when that is 0.
            Goal::Value => {
                let mut winning = Vec::new();
                let is_covered = game.moves_to(task.part, &UBig::ZERO, &mut Moves::none(&mut winning, moves.budget))?;
                (is_covered && winning.is_empty()).then_some(Value::Nimber(UBig::ZERO))
            }
            Goal::Outcome(_) => None,
        };
        Ok(value.map(|value| (value, Basis::Theorem)))
    }

    fn moves_to(&self, task: &Task, target: &Value, moves: &mut Moves) -> Result<Option<Basis>> {
        let Value::Nimber(target) = target else { return Ok(None) };
        let is_covered = applies(task.problem) && task.problem.game.moves_to(task.part, target, moves)?;
        Ok(is_covered.then_some(Basis::Theorem))
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        let budget = &effort.limit(budget);
        let is_covered = task.filtered(budget, emit, |emit| task.game.list(task.scope, budget, emit))?;
        Ok(if is_covered { Attempt::Done(()) } else { Attempt::Declined(methods::no_theorem) })
    }

    fn tally(&mut self, task: &RegionTask, effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        if task.filter.is_none()
            && let Some(max) = &task.scope.max
            && let Some(tally) = task.game.tally(task.scope, max, budget)?
        {
            return Ok(Attempt::Done((Counted::Losing, tally)));
        }
        if effort == Effort::Instant {
            Ok(Attempt::Declined(methods::no_theorem))
        } else {
            task.tally_by_listing(self, budget)
        }
    }
}
