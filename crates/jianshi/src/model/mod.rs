//! The words that every engine shares: positions, moves, regions, and what is asked about them.

mod lattice;
mod moves;
mod part;
mod pieces;
mod region;
mod rules;
mod value;

pub(crate) use lattice::{Lattice, Ray, Vector};
pub(crate) use moves::{Moves, Step, Want};
pub(crate) use part::{Coords, Words, letters, next_arrangement};
pub use pieces::OutcomeClass;
pub(crate) use pieces::{Pieces, Side};
pub(crate) use region::{Emit, Scope, Tally};
pub(crate) use rules::{Profile, Rules, Run, Visit};
pub use value::Evidence;
pub(crate) use value::{Basis, Convention, Cycle, Goal, Value, word_heaps_lose};
