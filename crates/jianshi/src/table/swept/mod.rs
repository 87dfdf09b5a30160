//! What a sweep is used for: a count, a listing, or a table to look positions up in.

mod count;
mod list;
mod stored;

pub(crate) use count::count;
pub(crate) use list::list;
pub(crate) use stored::Stored;

use super::sweep::{Lattice, Plan};
use crate::budget::{Budget, largest_that_fits, while_trying};
use crate::error::{Error, Result};
use crate::text::limits;

/// Gives a game's moves within the box from 0 to these extents.
pub(crate) type Lattices<'a> = dyn Fn(&[i64]) -> Result<Lattice> + 'a;

/// Plans the sweep of a box, or refuses it and names the size that would fit.
/// `kept` gives the bytes that the caller will hold beside the sweep's own.
fn plan(lattices: &Lattices, extents: &[u64], budget: &Budget, kept: impl Fn(&Plan) -> u128) -> Result<Plan> {
    let largest = extents.iter().copied().max().unwrap_or(0);
    let clipped =
        |limit: u64| -> Vec<i64> { extents.iter().map(|&extent| extent.min(limit).min(1 << 40) as i64).collect() };
    let workers = budget.workers();
    let attempt = |extents: &[i64]| -> Result<(u128, Option<Plan>)> {
        if extents.iter().any(|&extent| extent > Plan::MAX_EXTENT) {
            return Ok((u128::MAX, None));
        }
        let plan = Plan::new(&lattices(extents)?, extents, workers);
        Ok((plan.as_ref().map_or(u128::MAX, |plan| plan.bytes().saturating_add(kept(plan))), plan))
    };
    let (bytes, plan) = attempt(&clipped(largest))?;
    match (budget.reserve(bytes, limits::the_table), plan) {
        (Ok(()), Some(plan)) => Ok(plan),
        (refusal, _) => {
            let fits = |limit: u64| attempt(&clipped(limit)).is_ok_and(|(bytes, _)| bytes <= budget.bytes().into());
            let error =
                refusal.err().unwrap_or_else(|| Error::undecided(limits::beyond_any_memory(limits::the_table())));
            Err(while_trying(error, || limits::size_that_fits(largest_that_fits(largest.min(1 << 31), fits))))
        }
    }
}

fn while_sweeping(error: Error, plan: &Plan) -> Error {
    while_trying(error, || limits::was_sweeping(plan.extents.iter().max().unwrap_or(&0)))
}
