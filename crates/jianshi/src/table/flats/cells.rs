//! The cells of a table of values, which several threads fill at once. Each cell is written once, by one of them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use super::layout::Layout;
use crate::budget::zeroed;
use crate::error::Result;
use crate::lang::affine::{ALONG, AXES, Point, dot};

pub(super) struct Cells {
    pub(super) layout: Layout,
    /// What a step in each of the slower coordinates adds to the number of a row.
    row_strides: Point,
    width: usize,
    /// A value plus 1, or 0 if there is none.
    values: Vec<AtomicU16>,
    /// For each row, words with a bit for each position that needs no more work.
    settled: Vec<AtomicU64>,
}

/// One row of the cells.
pub(super) struct Row<'a> {
    pub(super) settled: &'a [AtomicU64],
    values: &'a [AtomicU16],
}

impl Row<'_> {
    #[inline(always)]
    pub(super) fn set(&self, along: i64, value: usize) {
        self.values[along as usize].store(value as u16 + 1, Relaxed);
    }
}

impl Cells {
    pub(super) fn bytes_for(layout: &Layout) -> u128 {
        let rows: u128 = layout.corner[..ALONG].iter().map(|&extent| extent as u128 + 1).product();
        let width = layout.corner[ALONG] as u128 + 1;
        rows * (2 * width + 8 * width.div_ceil(64))
    }

    pub(super) fn new(layout: Layout) -> Result<Self> {
        let mut row_strides = [0; AXES];
        let mut rows = 1;
        for axis in (0..ALONG).rev() {
            row_strides[axis] = rows as i64;
            rows *= layout.corner[axis] as usize + 1;
        }
        let width = layout.corner[ALONG] as usize + 1;
        let values = zeroed(rows * width)?;
        let settled = zeroed(rows * width.div_ceil(64))?;
        Ok(Self { layout, row_strides, width, values, settled })
    }

    #[inline]
    pub(super) fn row(&self, point: &Point) -> Row<'_> {
        let row = dot(&self.row_strides, point) as usize;
        let words = self.width.div_ceil(64);
        Row { settled: &self.settled[row * words..][..words], values: &self.values[row * self.width..][..self.width] }
    }

    /// The value of a point that is visited, unless it is illegal or has none yet.
    #[inline]
    pub(super) fn get(&self, point: &Point) -> Option<u16> {
        let row = dot(&self.row_strides, point) as usize;
        self.values[row * self.width + point[ALONG] as usize].load(Relaxed).checked_sub(1)
    }
}
