//! A sweep of a whole region, which lists or counts as it goes and keeps no table.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::games::Arity;
use crate::lang::Program;
use crate::model::{Emit, Goal, Tally};
use crate::solve::solver::{Attempt, Counted, Effort, Reason, RegionTask, Solver};
use crate::table::{sweep, swept};
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct BySweep;

/// The rules, if the region's rows are the points of their lattice.
fn sweepable(task: &RegionTask) -> Result<std::result::Result<Arc<Program>, Reason>> {
    let heaps = task.scope.heaps;
    if task.game.form().arity == Arity::Heaps || !(2..=sweep::Plan::MAX_DIMENSIONS).contains(&heaps) {
        return Ok(Err(methods::not_one_part));
    } else if task.game.covers(heaps, Goal::Outcome(task.scope.convention)) {
        return Ok(Err(methods::theorem_is_quicker));
    }
    let program = task.game.program(heaps)?;
    Ok(if program.start.is_some() {
        Err(methods::has_start)
    } else if !program.is_lattice() {
        Err(methods::not_rays_and_offsets)
    } else {
        Ok(program)
    })
}

impl Solver for BySweep {
    fn name() -> Message {
        methods::sweep()
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        let program = match sweepable(task)? {
            Ok(program) => program,
            Err(reason) => return Ok(Attempt::Declined(reason)),
        };
        let budget = &effort.limit(budget);
        let lattices = program.lattices(task.scope.convention);
        task.filtered(budget, emit, |emit| swept::list(&lattices, task.scope, budget, emit)).map(Attempt::Done)
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        if task.filter.is_some() {
            return task.tally_by_listing(self, budget);
        }
        Ok(match sweepable(task)? {
            Ok(program) => Attempt::Done((
                Counted::Losing,
                swept::count(&program.lattices(task.scope.convention), task.scope, budget)?,
            )),
            Err(reason) => Attempt::Declined(reason),
        })
    }
}
