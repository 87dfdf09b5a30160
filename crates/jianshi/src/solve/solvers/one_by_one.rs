//! Goes through a region position by position, and leaves each to the plan for parts. It takes any rules.

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::{Emit, Goal, Tally};
use crate::solve::engine::Growth;
use crate::solve::scan::{Bounds, Scan};
use crate::solve::solver::{Attempt, Counted, Effort, RegionTask, Solver};
use crate::table::order::{Tested, walk};
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct OneByOne;

fn scan<'a>(task: &RegionTask, growth: Growth, budget: &'a Budget) -> Result<Scan<'a>> {
    Scan::new(task.plan, task.game, Goal::Outcome(task.scope.convention), Bounds::of(task.scope), growth, budget)
}

impl Solver for OneByOne {
    fn name() -> Message {
        methods::one_by_one()
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        let budget = &effort.limit(budget);
        let mut scan = scan(task, Growth::AsAsked, budget)?;
        if task.counted != Counted::Losing {
            let mut lines = Tested(|row: &[u64]| scan.is(row, task.counted), Meter::new(budget));
            return task.filtered(budget, emit, |emit| walk(&mut lines, task.scope, budget, emit)).map(Attempt::Done);
        }
        task.filtered(budget, emit, |emit| walk(&mut scan, task.scope, budget, emit)).map(Attempt::Done)
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        let mut scan = scan(task, Growth::AtOnce, budget)?;
        if task.game.script().is_some() {
            // What does not lose need not win.
            let mut lines = Tested(|row: &[u64]| scan.is(row, task.counted), Meter::new(budget));
            return Ok(Attempt::Done((task.counted, task.tally_by_walking(&mut lines, budget)?)));
        }
        Ok(Attempt::Done(match scan.tally_at_once(task)? {
            Some(tally) => tally,
            None => (Counted::Losing, task.tally_by_walking(&mut scan, budget)?),
        }))
    }
}
