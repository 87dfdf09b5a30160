//! A law of the losing positions, found and proved on the side. It then answers at any size.

use jianshi_automata::Dfa;

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::lang::Test;
use crate::model::{Basis, Emit, Goal, Moves, Tally, Value};
use crate::prove::{Allowance, Built, Law, LawSearch, Subject};
use crate::solve::proof::{search_aside, search_widely, subject};
use crate::solve::solver::{Attempt, Counted, Effort, Plan, RegionTask, Solver, Task};
use crate::text::{Message, methods, proofs};

/// The largest table of a full attempt. A law that needs more is too large to prove in any case.
const MOST_CELLS: u64 = 1 << 24;

#[derive(Default)]
pub(in crate::solve) struct ByLaw {
    law: Option<Box<Law>>,
    /// The largest table that an attempt has been allowed.
    tried_cells: u64,
}

fn basis(law: &Law) -> Basis {
    Basis::Law { numeral: Box::new(law.system().numeral()), states: law.automaton().states() }
}

impl ByLaw {
    /// Looks for the law in a system that can express the `filter`, unless it has looked as hard before.
    fn find(
        &mut self,
        plan: &'static Plan,
        game: &Ruleset,
        subject: Subject,
        filter: Option<&Test>,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Attempt<()>> {
        let cells = match effort {
            Effort::Brief(cells) => cells.clamp(LawSearch::FIRST_CELLS, MOST_CELLS).next_power_of_two(),
            _ => MOST_CELLS,
        };
        if self.law.is_some() {
            return Ok(Attempt::Done(()));
        } else if subject.program.splits() {
            return Ok(Attempt::Declined(proofs::splits));
        } else if cells <= self.tried_cells {
            return Ok(Attempt::Declined(methods::tried_already));
        }
        self.tried_cells = cells;
        let found = if filter.is_some() || matches!(effort, Effort::Brief(_)) {
            search_aside(plan, game, subject, filter, cells, budget)
        } else {
            search_widely(plan, game, subject, cells, budget)
        };
        match found {
            Ok(law) => self.law = Some(Box::new(law)),
            Err(error) if error.is_undecided() => return Err(error),
            // A table for the proof may meet a fault in the rules that the question itself never does.
            Err(_) => return budget.check().map(|()| Attempt::Declined(methods::rules_fail_elsewhere)),
        }
        Ok(Attempt::Done(()))
    }

    /// Finds the law of a region, builds an automaton with it, and `answers` from that.
    fn with_selection<T>(
        &mut self,
        task: &RegionTask,
        effort: Effort,
        budget: &Budget,
        build: impl FnOnce(&Law, &mut Allowance) -> Built<Dfa>,
        answers: impl FnOnce(&Law, &Dfa) -> Result<T>,
    ) -> Result<Attempt<T>> {
        /// After a full attempt, the automaton may take as long as a table of so many cells.
        const SELECTION_CELLS: u64 = 1 << 22;
        let subject = subject(task.game, task.scope.convention, task.scope.heaps)?;
        let law = match (self.find(task.plan, task.game, subject, task.filter, effort, budget)?, &self.law) {
            (_, Some(law)) => law,
            (Attempt::Declined(reason), _) => return Ok(Attempt::Declined(reason)),
            _ => return Ok(Attempt::Declined(methods::not_at_hand)),
        };
        let steps = LawSearch::steps(if effort == Effort::Full { SELECTION_CELLS } else { 0 });
        match Allowance::run(budget, steps, |effort| build(law, effort))? {
            Some(selected) => answers(law, &selected).map(Attempt::Done),
            None => Ok(Attempt::GaveUp(Error::undecided(methods::selection_too_large(), Remedy::SmallerNumbers))),
        }
    }
}

impl Solver for ByLaw {
    fn name() -> Message {
        methods::law()
    }

    fn prepare(&mut self, task: &Task, effort: Effort, budget: &Budget) -> Result<Attempt<()>> {
        let problem = task.problem;
        // A part has the value g exactly when it loses beside a Nim heap of g.
        let subject = Subject {
            program: problem.program()?.clone(),
            heaps: problem.width,
            convention: problem.goal.convention(),
            with_heap: problem.goal == Goal::Value,
            last_value: None,
        };
        self.find(problem.plan, &problem.game, subject, None, effort, budget)
    }

    fn value(&self, task: &Task, moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        let Some(law) = &self.law else { return Ok(None) };
        let value = match task.problem.goal {
            Goal::Value => law.value(task.part, moves.budget)?.map(Value::Nimber),
            Goal::Outcome(_) => Some(if law.loses(task.part, moves.budget)? { Value::Loss } else { Value::Win }),
        };
        Ok(value.map(|value| (value, basis(law))))
    }

    fn moves_to(&self, task: &Task, target: &Value, moves: &mut Moves) -> Result<Option<Basis>> {
        let Some(law) = &self.law else { return Ok(None) };
        let value = match (task.problem.goal, target) {
            (Goal::Value, Value::Nimber(value)) => Some(value),
            _ => None,
        };
        law.moves_to(task.part, value, moves)?;
        Ok(Some(basis(law)))
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        let build = |law: &Law, effort: &mut Allowance| {
            let losing = law.select_losing(task.scope, task.filter.map(Test::cond), effort)?;
            law.with_largest(losing, task.scope, effort)
        };
        self.with_selection(task, effort, budget, build, |law, ranked| law.list(ranked, task.scope, budget, emit))
    }

    fn tally(&mut self, task: &RegionTask, effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        // A law of parts is about other positions than a region's, so it has no count at hand.
        let (Some(max), false) = (&task.scope.max, effort == Effort::Instant) else {
            return Ok(Attempt::Declined(methods::not_at_hand));
        };
        let filter = task.filter.map(Test::cond);
        let build = |law: &Law, effort: &mut Allowance| match task.counted {
            Counted::Losing => law.select_losing(task.scope, filter, effort),
            Counted::Winning => law.select_winning(task.scope, filter, effort),
            Counted::Drawn => unreachable!("only scripts have draws, and they have no laws"),
        };
        self.with_selection(task, effort, budget, build, |law, selected| {
            Ok((task.counted, law.tally(selected, max, budget)?))
        })
    }
}
