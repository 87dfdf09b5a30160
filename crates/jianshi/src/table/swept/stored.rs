//! The outcomes of a swept box, kept for look-up.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use smallvec::SmallVec;

use super::{Lattices, plan, sweeping};
use crate::budget::{Budget, zeroed};
use crate::error::Result;
use crate::table::sweep::ranking::Ranking;
use crate::table::sweep::{Plan, Sink};

/// For each row, one more than its only losing coordinate, or else a bit for each position.
pub(crate) struct Stored {
    plan: Plan,
    rows: Ranking,
    cells: Vec<AtomicU32>,
}

fn rows_of(plan: &Plan) -> Option<Ranking> {
    let (&last, rows) = plan.extents.split_last()?;
    Ranking::of_box(rows, plan.sorted, if plan.one_a_row { 1 } else { (last / 64 + 1) * 2 })
}

impl Sink for &Stored {
    #[inline]
    fn losing(&mut self, position: &[i64]) {
        self.cells[self.rows.rank(position) as usize].store(position[position.len() - 1] as u32 + 1, Relaxed);
    }

    #[inline]
    fn losing_word(&mut self, position: &mut [i64], bits: u64) {
        let cell = (self.rows.rank(position) + position[position.len() - 1] / 32) as usize;
        self.cells[cell].store(bits as u32, Relaxed);
        self.cells[cell + 1].store((bits >> 32) as u32, Relaxed);
    }
}

fn plan_with_rows(lattices: &Lattices, extents: &[u64], budget: &Budget) -> Result<Plan> {
    plan(lattices, extents, budget, |plan| rows_of(plan).map_or(u128::MAX, |rows| 4 * rows.size as u128))
}

impl Stored {
    /// Refuses a box that is too large, and names the size that would fit.
    pub(crate) fn check_size(lattices: &Lattices, extents: &[u64], budget: &Budget) -> Result<()> {
        plan_with_rows(lattices, extents, budget).map(drop)
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * self.cells.len() as u64
    }

    pub(crate) fn build(lattices: &Lattices, extents: &[u64], budget: &Budget) -> Result<Self> {
        sweeping(lattices, extents, budget, || Self::fill(plan_with_rows(lattices, extents, budget)?, budget))
    }

    fn fill(plan: Plan, budget: &Budget) -> Result<Self> {
        let rows = rows_of(&plan).expect("the plan was accepted with its rows");
        let stored = Self { cells: zeroed(rows.size as usize)?, plan, rows };
        stored.plan.run(budget, || &stored)?;
        Ok(stored)
    }

    /// Whether the position loses, if it is in the box.
    #[inline]
    pub(crate) fn loses(&self, position: &[i64]) -> Option<bool> {
        let mut position: SmallVec<[i64; 16]> = SmallVec::from_slice(position);
        if self.plan.sorted {
            position.sort_unstable();
        }
        if !self.plan.contains(&position) {
            return None;
        }
        let (row, last) = (self.rows.rank(&position), position[position.len() - 1]);
        Some(if self.plan.one_a_row {
            i64::from(self.cells[row as usize].load(Relaxed)) == last + 1
        } else {
            self.cells[(row + last / 32) as usize].load(Relaxed) >> (last % 32) & 1 == 1
        })
    }
}
