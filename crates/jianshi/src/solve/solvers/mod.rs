//! One adapter for each engine. An adapter says whether its engine applies, and never whether it is the best.

mod flats;
mod growing;
mod heaps;
mod law;
mod misere;
mod one_by_one;
mod period;
mod scripts;
mod search;
mod sweep;
mod tables;
mod theorem;

pub(super) use flats::ByFlats;
pub(super) use heaps::SingleHeaps;
pub(super) use law::ByLaw;
pub(super) use misere::{ByLargeHeaps, ByQuotient, BySumSearch, ByTameness};
pub(super) use one_by_one::OneByOne;
pub(super) use period::ByPeriod;
pub(super) use scripts::{ByParts, ByRetrograde, ByWholeSums, ByWritingOut};
pub(super) use search::BySearch;
pub(super) use sweep::BySweep;
pub(super) use tables::{ByAmounts, ByFlatValues, ByGrid, ByLosers, BySieve, BySteps, ByStoredSweep};
pub(super) use theorem::ByTheorem;
