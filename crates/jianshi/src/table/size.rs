//! What the tables share in judging the size of a box.

use crate::budget::{Budget, largest_that_fits};
use crate::error::{Error, Remedy, Result};
use crate::text::limits;

/// The box with no extent above `limit`.
pub(super) fn clipped(extents: &[u64], limit: u64) -> Vec<u64> {
    extents.iter().map(|&extent| extent.min(limit)).collect()
}

/// Refuses a box that is too large, and names the size up to `largest` that would fit. `bytes` gives the memory
/// for the box clipped to a limit, or `None` if that would take too long in any memory.
pub(super) fn check_time_and_memory(largest: u64, budget: &Budget, bytes: impl Fn(u64) -> Option<u128>) -> Result<()> {
    let checked = match bytes(u64::MAX) {
        Some(needed) => budget.reserve(needed, limits::the_table),
        None => Err(Error::undecided(limits::table_too_long(), Remedy::SmallerNumbers)),
    };
    let fits = |limit: u64| bytes(limit).is_some_and(|needed| needed <= budget.bytes().into());
    checked.map_err(|error| error.with_reach(|| limits::size_that_fits(largest_that_fits(largest, fits))))
}
