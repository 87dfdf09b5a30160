//! Games whose moves are the same everywhere.

use super::value::Convention;

/// A displacement, to be subtracted from a position. No component is negative, and not all are 0.
pub(crate) type Vector = Vec<i64>;

/// The moves `first`, `first + step`, `first + 2·step`, …
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ray {
    pub(crate) first: Vector,
    pub(crate) step: Vector,
}

/// A game of two or more coordinates whose moves do not depend on the position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    pub(crate) rays: Vec<Ray>,
    pub(crate) offsets: Vec<Vector>,
    /// Both lists are closed under reordering the coordinates.
    pub(crate) symmetric: bool,
    pub(crate) convention: Convention,
}
