//! The amounts that may be taken anywhere they fit, from all the rules that have such a list.

use super::Grid;
use crate::budget::Budget;
use crate::lang::{Options, Program, Shape};
use crate::text::limits;

#[derive(Default)]
pub(super) struct Offsets {
    /// Ascending.
    vectors: Vec<Vec<i64>>,
    /// How many cells back each leads.
    distances: Vec<u32>,
    /// The largest component along each coordinate after the first.
    reach: Vec<i64>,
}

impl Offsets {
    /// Lists the rules that are not lines of options, and returns the others.
    pub(super) fn gather<'a>(
        grid: &Grid,
        program: &Program,
        moves: &'a [Options],
        budget: &Budget,
    ) -> (Self, Vec<&'a Options>) {
        let (mut vectors, mut others) = (Vec::new(), Vec::new());
        for options in moves {
            let (before, is_line) = (vectors.len(), options.step.is_some() && !options.rule.choices.is_empty());
            let add = |offset: &[i64]| {
                vectors.push(offset.to_vec());
                budget.reserve(vectors.len() as u128 * 400, limits::the_table)
            };
            // A list that is too long to keep is worked out at each position instead.
            if options.shape != Shape::Offsets
                || is_line
                || !program.progress.shrinks
                || program.each_offset(options, &grid.extents, budget, add).is_err()
            {
                vectors.truncate(before);
                others.push(options);
            }
        }
        vectors.sort_unstable();
        vectors.dedup();
        let distances = vectors.iter().map(|vector| grid.index(vector) as u32).collect();
        let reach =
            (1..grid.extents.len()).map(|axis| vectors.iter().map(|vector| vector[axis]).max().unwrap_or(0)).collect();
        (Self { vectors, distances, reach }, others)
    }

    /// Reads the cells that the offsets lead to from `position`, while `read` says to go on.
    /// `earlier` ends just before that position's cell. Returns how many offsets may have fitted.
    #[inline]
    pub(super) fn each(&self, position: &[i64], earlier: &[u32], mut read: impl FnMut(u32) -> bool) -> usize {
        let fits = |vector: &[i64]| vector.iter().zip(&position[1..]).all(|(take, heap)| take <= heap);
        let count = self.vectors.partition_point(|vector| vector[0] <= position[0]);
        let mut read = |distance: &u32| read(earlier[earlier.len() - *distance as usize]);
        if fits(&self.reach) {
            self.distances[..count].iter().all(read);
        } else {
            self.vectors[..count]
                .iter()
                .zip(&self.distances)
                .filter(|(vector, _)| fits(&vector[1..]))
                .all(|(_, distance)| read(distance));
        }
        count
    }
}
