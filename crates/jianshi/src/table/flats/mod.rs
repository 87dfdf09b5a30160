//! Tables for linear moves that depend on the position, filled row by row with one summary for each line or plane
//! of options. [`crate::lang::Flats`] gives the argument.

mod band;
mod cells;
mod index;
mod layout;
mod losers;
mod outcomes;
mod sets;
mod values;

pub(crate) use losers::{Losers, count, each_of_small_value, list};
pub(crate) use values::FlatValues;
