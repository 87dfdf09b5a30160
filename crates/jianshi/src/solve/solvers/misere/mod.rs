//! The ways to solve a misère sum whose parts no theorem adds up.

mod as_nim;
mod large;
mod quotient;
mod search;
mod tame;
#[cfg(test)]
mod tests;

pub(in crate::solve) use large::ByLargeHeaps;
pub(in crate::solve) use quotient::ByQuotient;
pub(in crate::solve) use search::BySumSearch;
pub(in crate::solve) use tame::ByTameness;

use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::misere::{Catalog, HeapClasses, Place};
use crate::model::{Emit, Tally};
use crate::solve::position::{Part, Sum};
use crate::solve::solver::{Attempt, Counted, Effort, RegionTask};
use crate::table::order::walk;
use crate::text::methods;

/// Work that may never end. One failure is taken to hold for later questions too.
#[derive(Default)]
struct Patience {
    too_few_steps: u64,
}

impl Patience {
    /// Runs `work` on the share of the budget that the effort allows.
    fn attempt<T>(
        &mut self,
        effort: Effort,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let limited = match effort {
            Effort::Instant => return Ok(Attempt::Declined(methods::not_at_hand)),
            Effort::Brief(steps) if steps <= self.too_few_steps => {
                return Ok(Attempt::Declined(methods::tried_already));
            }
            _ => effort.limit(budget),
        };
        match work(&limited) {
            Ok(done) => Ok(Attempt::Done(done)),
            // It may have looked at parts that play does not reach. The search will name a fault that it meets.
            Err(error) if error.kind() == ErrorKind::BadInput => Ok(Attempt::Declined(methods::rules_fail_elsewhere)),
            Err(error) if !error.is_undecided() || budget.check().is_err() => Err(error),
            Err(error) => {
                if let Effort::Brief(steps) = effort {
                    self.too_few_steps = steps;
                }
                Ok(Attempt::GaveUp(error))
            }
        }
    }
}

fn place(catalog: &mut Catalog, sum: &Sum, part: &Part, budget: &Budget) -> Result<Place> {
    catalog.place(part.term, sum.game_of(part), &part.coords, budget)
}

fn places(catalog: &mut Catalog, sum: &Sum, budget: &Budget) -> Result<Vec<Place>> {
    sum.parts.iter().map(|part| place(catalog, sum, part, budget)).collect()
}

/// The places of the parts, if they all have one already.
fn known_places(catalog: &Catalog, sum: &Sum) -> Option<Vec<Place>> {
    sum.parts.iter().map(|part| catalog.known_place(part.term, &part.coords)).collect()
}

fn list(heaps: &HeapClasses, task: &RegionTask, emit: &mut Emit) -> Result<Attempt<()>> {
    task.filtered(heaps.budget, emit, |emit| walk(&mut heaps.lines(), task.scope, heaps.budget, emit))
        .map(Attempt::Done)
}

fn tally(heaps: &HeapClasses, task: &RegionTask) -> Result<Attempt<(Counted, Tally)>> {
    let max = task.scope.max.clone().unwrap_or_default();
    let tally = match heaps.tally(task.scope, &max, task.filter)? {
        Some(tally) => tally,
        None => task.tally_by_walking(&mut heaps.lines(), heaps.budget)?,
    };
    Ok(Attempt::Done((Counted::Losing, tally)))
}
