//! Misère sums whose parts no theorem adds up: puts each to the solvers in the order of the plan.

use super::answer::{Answer, Ask};
use super::follow::{Question, follow};
use super::position::Sum;
use super::solver::{Attempt, Effort, Method, MisereCondition, MisereTask, Plan, Solvers};
use crate::budget::Budget;
use crate::error::Result;
use crate::misere::can_be_numbered;

/// Whether this is such a sum, or one part that may become such a sum.
#[inline]
pub(super) fn is_wild(sum: &Sum) -> bool {
    let games = || sum.parts.iter().map(|part| sum.game_of(part));
    sum.convention.is_misere()
        && (sum.parts.len() > 1 || games().any(|game| game.splits()))
        && !games().all(|game| game.is_tame())
        && sum.terms.iter().all(can_be_numbered)
}

struct Inquiry<'a> {
    task: MisereTask<'a>,
    solvers: &'a mut Solvers,
    budget: &'a Budget,
    answer: &'a mut Answer,
    is_spoilt: bool,
}

impl Question for Inquiry<'_> {
    type Condition = MisereCondition;
    type Answer = ();

    fn meets(&self, condition: &MisereCondition) -> bool {
        condition(&self.task)
    }

    fn cells(&self) -> u64 {
        u64::MAX
    }

    fn attempt(&mut self, method: &Method, effort: Effort) -> Result<Attempt<()>> {
        // The whole question may be part of a brief attempt, which one turn must not outlast.
        let effort = match (effort, self.budget.steps_left()) {
            (Effort::Brief(steps), Some(left)) => Effort::Brief(steps.min(left)),
            _ => effort,
        };
        let index = self.solvers.index(method);
        let budget = &self.budget.less(self.solvers.bytes() - self.solvers.0[index].1.bytes()).untraced();
        let attempt = self.solvers.0[index].1.misere_sum(&self.task, effort, budget, self.answer);
        self.is_spoilt = attempt.is_err();
        attempt
    }

    fn is_spoilt(&self) -> bool {
        self.is_spoilt
    }
}

pub(super) fn solve(
    plan: &'static Plan,
    solvers: &mut Solvers,
    sum: &Sum,
    ask: Ask,
    budget: &Budget,
    answer: &mut Answer,
) -> Result<()> {
    let mut inquiry = Inquiry { task: MisereTask { plan, sum, ask }, solvers, budget, answer, is_spoilt: false };
    follow(plan.misere, &mut inquiry, budget).map_err(|error| {
        // That smaller heaps are solved is no help with too many moves to list.
        let solved = inquiry.solvers.0.iter().find_map(|(_, solver)| solver.solved_so_far());
        match solved.filter(|_| !inquiry.is_spoilt || budget.check().is_err()) {
            Some(solved) if error.has_reach() => error.with_aside(solved),
            Some(solved) => error.with_reach(|| solved),
            None => error,
        }
    })
}
