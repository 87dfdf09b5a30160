//! Finds the law of a game's losing positions, and proves it for all sizes.
//!
//! A table suggests an automaton that reads the numbers in some numeral system. The moves are
//! automata too, so whether the guess is right can be [decided](model). The systems take turns on
//! growing tables.

mod allowance;
mod arithmetic;
mod carries;
mod claims;
mod descent;
mod discovery;
mod formula;
mod law;
mod learner;
mod listing;
mod model;
mod offers;
mod positions;
mod search;
mod staging;
mod steps;
mod subject;
mod system;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod wording;

pub(crate) use allowance::{Allowance, Built};
pub(crate) use claims::{Claimed, Refutation};
pub(crate) use law::Law;
pub(crate) use search::{LawSearch, Leads};
pub(crate) use subject::Subject;
pub(crate) use system::System;
pub(crate) use tables::{Cube, Losers, Tables};
pub(crate) use wording::Wording;
