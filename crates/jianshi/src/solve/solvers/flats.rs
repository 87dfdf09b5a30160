//! A visit of a whole region row by row, for linear moves that depend on the position. It keeps no table.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Flats, Program};
use crate::model::{Emit, Tally};
use crate::solve::solver::{Attempt, Counted, Effort, Reason, RegionTask, Solver};
use crate::table::flats;
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct ByFlats;

/// The moves, if they leave so few losers that a list of those is better than a table.
pub(super) fn sparse_flats(program: &Program) -> std::result::Result<&Flats, Reason> {
    let flats = program.flats().ok_or(methods::not_linear as Reason)?;
    if flats.moves.iter().any(|flat| flat.is_whole() || flat.pivots.len() > 1) {
        Ok(flats)
    } else {
        Err(methods::no_whole_line)
    }
}

/// Why the sweep, which takes offsets one by one, should leave these rules alone: two choices give a square of them.
pub(super) fn too_many_offsets(program: &Program) -> Option<Reason> {
    let has_a_wedge = program.moves.iter().any(|options| options.rule.choices.len() > 1);
    (has_a_wedge && sparse_flats(program).is_ok()).then_some(methods::too_many_offsets as Reason)
}

fn with_flats<T>(task: &RegionTask, answer: impl FnOnce(&Program, &Flats) -> Result<T>) -> Result<Attempt<T>> {
    let program: Arc<Program> = match task.one_part()? {
        Ok(program) => program,
        Err(reason) => return Ok(Attempt::Declined(reason)),
    };
    match sparse_flats(&program) {
        Ok(flats) => answer(&program, flats).map(Attempt::Done),
        Err(reason) => Ok(Attempt::Declined(reason)),
    }
}

impl Solver for ByFlats {
    fn name() -> Message {
        methods::flats()
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        let budget = &effort.limit(budget);
        with_flats(task, |program, moves| {
            task.filtered(budget, emit, |emit| flats::list(program, moves, task.scope, budget, emit))
        })
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        if task.filter.is_some() {
            return task.tally_by_listing(self, budget);
        }
        with_flats(task, |program, moves| Ok((Counted::Losing, flats::count(program, moves, task.scope, budget)?)))
    }
}
