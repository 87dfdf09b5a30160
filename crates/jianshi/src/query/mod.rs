//! Question in, report out. Every front end goes through here, and none holds game logic.

pub(crate) mod batch;
mod engine;
pub(crate) mod game;
mod heaps;
mod judge;
mod lawful;
mod misere;
pub(crate) mod period;
mod periodic;
pub(crate) mod position;
pub(crate) mod proof;
pub(crate) mod region;
pub(crate) mod report;
pub(crate) mod solver;
pub(crate) mod sums;
pub(crate) mod tabulate;
pub(crate) mod values;
pub(crate) mod verdict;
