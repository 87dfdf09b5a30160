//! A search from the part itself, which meets only the positions that play can reach.

use crate::budget::Budget;
use crate::error::Result;
use crate::lang::too_large;
use crate::search::{Parts, Search};
use crate::solve::solver::{Attempt, Effort, Solver, Task};
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct BySearch {
    search: Search,
    /// The most steps that have not been enough. Another part is unlikely to need fewer.
    too_few_steps: u64,
}

impl Solver for BySearch {
    fn name() -> Message {
        methods::search()
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }

    fn prepare(&mut self, task: &Task, effort: Effort, budget: &Budget) -> Result<Attempt<()>> {
        let root = task.key().ok_or_else(too_large)?;
        // Brief searches that have come to as many positions as they have steps are not brief any more.
        if let Effort::Brief(steps) = effort
            && steps <= self.too_few_steps.max(self.search.len() as u64)
        {
            return Ok(Attempt::Declined(methods::tried_already));
        }
        let budget = &effort.limit(budget);
        let searched =
            self.search.solve(&mut Parts::new(&**task.problem.program()?, budget), &root, task.problem.goal, budget);
        if let (Err(_), Effort::Brief(steps)) = (&searched, effort) {
            self.too_few_steps = steps;
        }
        searched.map(|_| Attempt::Done(()))
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.search.get(part).map(u64::from)
    }
}
