//! Chooses how a question is answered. Nothing else in jianshi picks among the engines.
//!
//! Each engine is wrapped as a [`Solver`](solver::Solver), and [`plan`] lists the order in which they are
//! tried. [`sum`] puts the values of parts together, and [`scripts`] solves sums whose rules can only be searched.

mod analyst;
mod answer;
mod claim;
mod cube;
mod engine;
mod follow;
pub(crate) mod formulas;
mod genus;
mod heaps;
mod misere;
mod period;
mod plan;
mod position;
pub(crate) mod program;
mod proof;
mod quotient;
mod region;
mod scan;
mod scripts;
mod solver;
mod solvers;
mod sum;
#[cfg(test)]
mod tests;
mod values;
mod whole_sum;

pub(crate) use analyst::Analyst;
pub(crate) use answer::{Answer, Ask, Classes, Reasons};
pub(crate) use claim::{Field, Finding, passes};
pub(crate) use genus::find_genera;
pub(crate) use period::{ProvedPeriod, find_period, heap_sequence};
pub(crate) use plan::PLAN;
#[cfg(feature = "service")]
pub(crate) use position::Part;
pub(crate) use position::{Sum, suggest_guessing};
pub(crate) use proof::{find_law, subject};
pub(crate) use quotient::{HeapQuotient, find_quotient};
pub(crate) use region::{list, tally};
pub(crate) use solver::{Counted, RegionTask};
pub(crate) use values::{Values, stepped_sequence};
