//! A sweep of a whole region, which lists or counts as it goes and keeps no table.

use std::sync::Arc;

use super::flats::too_many_offsets;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::Program;
use crate::model::{Emit, Tally};
use crate::solve::solver::{Attempt, Counted, Effort, Reason, RegionTask, Solver};
use crate::table::swept;
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct BySweep;

/// The rules, if the region's rows are the points of their lattice.
fn sweepable(task: &RegionTask) -> Result<std::result::Result<Arc<Program>, Reason>> {
    let objection = |program: &Program| {
        if program.is_lattice() { too_many_offsets(program) } else { Some(methods::not_rays_and_offsets as Reason) }
    };
    Ok(task.one_part()?.and_then(|program| objection(&program).map_or(Ok(program), Err)))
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
