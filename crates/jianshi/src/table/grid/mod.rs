//! A full table of a box, one position at a time, for rules of any shape.
//!
//! Cells are filled in an order that every move descends, so options are known before they are
//! needed. A cell that depends on something outside the box is [`UNKNOWN`], never a guess.

mod fill;
mod offsets;
mod partitions;
mod seen;
mod window;

use crate::budget::{Budget, tabulating, tabulating_in_order};
use crate::error::Result;
use crate::lang::Program;
use crate::model::Goal;
use crate::table::size::{check_time_and_memory, clipped};

pub(crate) const UNKNOWN: u32 = u32::MAX;
/// A position that `legal` rules out. No move leads to it.
pub(crate) const ILLEGAL: u32 = u32::MAX - 1;

pub(crate) struct Grid {
    extents: Vec<i64>,
    strides: Vec<i64>,
    cells: Vec<u32>,
    /// The coordinates along which some move left the box.
    pub(crate) too_short: Vec<bool>,
}

fn cell_count(extents: impl Iterator<Item = u64>) -> u128 {
    extents.fold(1, |cells, extent| cells.saturating_mul(u128::from(extent) + 1))
}

impl Grid {
    /// Cells are numbered in 32 bits.
    pub(crate) const MOST_CELLS: u64 = ILLEGAL as u64 - 1;

    /// Refuses a box that is too large, and names the size that would fit.
    pub(crate) fn check_size(extents: &[u64], budget: &Budget) -> Result<()> {
        check_time_and_memory(Self::MOST_CELLS, budget, |limit| {
            let cells = cell_count(extents.iter().map(|&extent| extent.min(limit)));
            // The cells, and as much again for the windows.
            (cells <= Self::MOST_CELLS.into()).then(|| 8 * cells)
        })
    }

    /// `order` lists the coordinates, slowest first. In a symmetric game the extents must ascend.
    pub(crate) fn build(
        program: &Program,
        order: &[usize],
        extents: &[u64],
        goal: Goal,
        budget: &Budget,
    ) -> Result<Self> {
        Self::check_size(extents, budget)?;
        let fill = |limit: u64, budget: &Budget| {
            let extents = clipped(extents, limit);
            Self::filled(program, order, &extents, goal, budget)
        };
        let largest = extents.iter().copied().max().unwrap_or(0);
        if extents.len() == 1 {
            tabulating_in_order(budget, largest, |budget| fill(largest, budget))
        } else {
            tabulating(budget, largest, || fill(largest, budget), |limit, budget| fill(limit, budget).map(drop))
        }
    }

    fn filled(program: &Program, order: &[usize], extents: &[u64], goal: Goal, budget: &Budget) -> Result<Self> {
        let (mut strides, mut size) = (vec![0; extents.len()], 1);
        for &axis in order.iter().rev() {
            strides[axis] = size;
            size *= extents[axis] as i64 + 1;
        }
        let cells = crate::budget::zeroed(size as usize)?;
        let mut grid = Self {
            extents: extents.iter().map(|&extent| extent as i64).collect(),
            strides,
            cells,
            too_short: vec![false; extents.len()],
        };
        fill::fill(&mut grid, program, order, goal, budget)?;
        Ok(grid)
    }

    pub(crate) fn into_cells(self) -> Vec<u32> {
        self.cells
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * self.cells.len() as u64
    }

    #[inline]
    fn index(&self, position: &[i64]) -> i64 {
        position.iter().zip(&self.strides).map(|(number, stride)| number * stride).sum()
    }

    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u32> {
        let inside = position.iter().zip(&self.extents).all(|(number, extent)| number <= extent);
        inside.then(|| self.cells[self.index(position) as usize]).filter(|&cell| cell != UNKNOWN)
    }
}
