//! Losing positions in bulk: listed in table order, counted, or stored for look-up.

pub(crate) mod flats;
pub(crate) mod grid;
pub(crate) mod order;
pub(crate) mod sieve;
mod size;
pub(crate) mod steps;
pub(crate) mod sweep;
pub(crate) mod swept;
pub(crate) mod tally;
