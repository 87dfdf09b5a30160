//! What a sweep is used for: a count, a listing, or a table to look positions up in.

mod count;
mod list;
mod stored;

pub(crate) use count::count;
pub(crate) use list::list;
pub(crate) use stored::Stored;

use super::sweep::Plan;
use crate::budget::{Budget, largest_that_fits, tabulating};
use crate::error::{Error, Remedy, Result};
use crate::model::Lattice;
use crate::table::size::clipped;
use crate::text::limits;
use crate::threads;

/// Gives a game's moves within the box from 0 to these extents.
pub(crate) type Lattices<'a> = dyn Fn(&[i64], &Budget) -> Result<Lattice> + 'a;

/// Plans the sweep of a box, or refuses it and names the size that would fit.
/// `kept` gives the bytes that the caller will hold beside the sweep's own.
fn plan(lattices: &Lattices, extents: &[u64], budget: &Budget, kept: impl Fn(&Plan) -> u128) -> Result<Plan> {
    let largest = extents.iter().copied().max().unwrap_or(0);
    let clipped =
        |limit: u64| -> Vec<i64> { extents.iter().map(|&extent| extent.min(limit).min(1 << 40) as i64).collect() };
    let workers = threads::workers(budget);
    let attempt = |extents: &[i64]| -> Result<(u128, Option<Plan>)> {
        if extents.iter().any(|&extent| extent > Plan::MAX_EXTENT) {
            return Ok((u128::MAX, None));
        }
        let plan = Plan::new(&lattices(extents, budget)?, extents, workers);
        Ok((plan.as_ref().map_or(u128::MAX, |plan| plan.bytes().saturating_add(kept(plan))), plan))
    };
    let fits = |limit: u64| attempt(&clipped(limit)).is_ok_and(|(bytes, _)| bytes <= budget.bytes().into());
    let with_size = |error: Error| match budget.check() {
        Ok(()) => error.with_reach(|| limits::size_that_fits(largest_that_fits(largest, fits))),
        Err(_) => error,
    };
    // Listing the offsets of a hopeless box could take long, and a smaller one shows as much.
    if (10..16).map(|power| 1 << (2 * power)).any(|limit| limit < largest && !fits(limit)) {
        budget.check()?;
        return Err(with_size(Error::undecided(limits::beyond_memory(limits::the_table()), Remedy::SmallerNumbers)));
    }
    let (bytes, plan) = attempt(&clipped(largest)).map_err(with_size)?;
    budget.reserve(bytes, limits::the_table).map_err(with_size)?;
    Ok(plan.expect("a size was known, so there is a plan"))
}

/// Runs `work`, which sweeps this box, and names a size that would have been in time if it is not.
fn sweeping<T>(lattices: &Lattices, extents: &[u64], budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let trial = |limit: u64, budget: &Budget| {
        let extents = clipped(extents, limit);
        plan(lattices, &extents, budget, |_| 0)?.run(budget, count::Counter::default).map(drop)
    };
    tabulating(budget, extents.iter().copied().max().unwrap_or(0), work, trial)
}
