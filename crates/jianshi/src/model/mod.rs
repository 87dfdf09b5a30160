//! The words that every engine shares: positions, moves, regions, and what is asked about them.

mod lattice;
mod moves;
mod region;
mod rules;
mod value;

use dashu_int::UBig;
use smallvec::SmallVec;

pub(crate) use lattice::{Lattice, Ray, Vector};
pub(crate) use moves::{Moves, Step, Want};
pub(crate) use region::{Emit, Scope, Tally};
pub(crate) use rules::{Profile, Rules, Run, Visit};
pub(crate) use value::Goal;

/// The numbers of one part of a position. Up to four need no allocation.
pub(crate) type Coords = SmallVec<[UBig; 4]>;
