//! One adapter for each engine. An adapter says whether its engine applies, and never whether it is the best.

mod heaps;
mod law;
mod one_by_one;
mod period;
mod search;
mod sweep;
mod tables;
mod theorem;

pub(super) use heaps::SingleHeaps;
pub(super) use law::ByLaw;
pub(super) use one_by_one::OneByOne;
pub(super) use period::ByPeriod;
pub(super) use search::BySearch;
pub(super) use sweep::BySweep;
pub(super) use tables::{ByGrid, BySieve, ByStoredSweep};
pub(super) use theorem::ByTheorem;
