//! Turns a lattice and a box into everything that a sweep needs, allocating no table yet.

use super::probe::{Direction, lay_out};
use super::ranking::Ranking;
use crate::model::{Lattice, Ray, Vector};

/// The next few slabs, on which losing positions mark their offsets. A *slab* is the positions
/// with one first coordinate.
#[derive(Debug)]
pub(super) struct Ring {
    origin: i64,
    pub(super) depth: i64,
    pub(super) rows: Ranking,
}

impl Ring {
    pub(super) fn slab(&self, first: i64) -> i64 {
        self.origin + first % self.depth * self.rows.size
    }

    /// The address of `position`, were its last coordinate 0.
    #[inline]
    pub(super) fn row(&self, position: &[i64]) -> i64 {
        self.slab(position[0]) + self.rows.rank(&position[1..])
    }
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// The largest value of each coordinate. Ascending if `sorted`.
    pub(crate) extents: Vec<i64>,
    /// Only sorted positions are visited; each stands for all its reorderings.
    pub(crate) sorted: bool,
    /// A ray runs along the rows, so each holds at most one losing position.
    pub(crate) one_a_row: bool,
    /// Aligned directions first. Those of `late` rays alone come last, and rows do not mark them.
    pub(super) directions: Vec<Direction>,
    pub(super) aligned: usize,
    pub(super) marked: usize,
    /// Rays that start away from the position: their first move is an offset, and their line is
    /// marked when the sweep has passed it.
    pub(super) late: Vec<Ray>,
    pub(super) offsets: Vec<Vector>,
    pub(super) ring: Option<Ring>,
    /// In misère play, the moves that fit wherever any move does.
    pub(super) least_moves: Option<Vec<Vector>>,
    pub(super) workers: usize,
    /// Slabs that a thread takes at once, so that the rows they share stay in its cache.
    pub(super) band: i64,
    pub(super) bits: i64,
}

fn at_most(small: &[i64], large: &[i64]) -> bool {
    small.iter().zip(large).all(|(small, large)| small <= large)
}

/// Is `vector` a positive multiple of `step`?
fn is_multiple(vector: &[i64], step: &[i64]) -> bool {
    let times = step.iter().zip(vector).find(|(step, _)| **step > 0).map_or(0, |(step, value)| value / step);
    times > 0 && step.iter().zip(vector).all(|(step, &value)| step.checked_mul(times) == Some(value))
}

impl Plan {
    /// Extents and components below this keep every product within a word.
    pub(crate) const MAX_EXTENT: i64 = i32::MAX as i64;
    /// A count keeps the ties among a position's numbers as 128 bits.
    pub(crate) const MAX_DIMENSIONS: usize = 128;
    /// The most offsets that a ray is written out as.
    const MAX_LISTED: usize = 1 << 22;

    /// Plans the box from 0 to `extents`. `None` means that no memory could hold it.
    pub(crate) fn new(lattice: &Lattice, extents: &[i64], workers: usize) -> Option<Self> {
        let (last, largest) = (extents.len() - 1, *extents.iter().max()?);
        if largest > Self::MAX_EXTENT {
            return None;
        }
        let is_plain = |ray: &&Ray| ray.first == ray.step;
        let along_rows = |step: &[i64]| step[..last].iter().all(|&component| component == 0);
        let one_a_row = lattice.rays.iter().filter(is_plain).any(|ray| along_rows(&ray.step) && ray.step[last] == 1);
        let sorted = lattice.symmetric && one_a_row;
        let mut extents = extents.to_vec();
        if sorted {
            extents.sort_unstable();
        }
        // The test must treat the reorderings of a vector alike when they share a table.
        let reach = if sorted { vec![largest.max(1); last + 1] } else { extents.clone() };
        let fits = |vector: &[i64]| at_most(vector, &reach);

        let plain: Vec<&Vector> = lattice.rays.iter().filter(is_plain).map(|ray| &ray.step).collect();
        let covered = |vector: &[i64]| plain.iter().any(|step| **step != vector && is_multiple(vector, step));
        let mut offsets: Vec<Vector> = lattice.offsets.iter().filter(|offset| fits(offset)).cloned().collect();
        let (mut steps, mut late) = (Vec::<Vector>::new(), Vec::new());
        for ray in lattice.rays.iter().filter(|ray| fits(&ray.first)) {
            let leaves_its_slab = if sorted { !ray.step.contains(&0) } else { ray.step[0] > 0 };
            // In a sorted plane, a line of single steps is a column up to the diagonal, and then the end of a row.
            let bends = sorted && last == 1 && ray.step.iter().sum::<i64>() == 1;
            if is_plain(&ray) && (covered(&ray.step) || one_a_row && along_rows(&ray.step)) {
                continue;
            } else if is_plain(&ray) && !along_rows(&ray.step) {
                steps.push(ray.step.clone());
            } else if (leaves_its_slab || bends) && fits(&ray.step) {
                offsets.push(ray.first.clone());
                late.push(ray.clone());
            } else {
                let mut offset = ray.first.clone();
                while fits(&offset) {
                    if offsets.len() > Self::MAX_LISTED {
                        return None;
                    }
                    offsets.push(offset.clone());
                    offset.iter_mut().zip(&ray.step).for_each(|(sum, step)| *sum = sum.saturating_add(*step));
                }
            }
        }
        offsets
            .retain(|offset| !(one_a_row && along_rows(offset) || steps.iter().any(|step| is_multiple(offset, step))));
        offsets.sort_unstable();
        offsets.dedup();
        steps.sort_unstable_by(|a, b| (a[last] != 0, a).cmp(&(b[last] != 0, b)));
        steps.dedup();
        let marked = steps.len();
        for ray in &late {
            if !steps.contains(&ray.step) && !along_rows(&ray.step) {
                steps.push(ray.step.clone());
            }
        }
        let (directions, mut bits) = lay_out(&steps, &extents, sorted)?;

        let rows = Ranking::of_box(&extents[..last], sorted, 1).map_or(i64::MAX, |rows| rows.size);
        let in_step = last == 1 || !late.is_empty();
        let workers = if in_step || rows < 1 << 12 { 1 } else { workers };
        let band = if in_step { 1 } else { (extents[0] / (4 * workers as i64)).clamp(1, 16) };
        let mut ring = None;
        if !offsets.is_empty() {
            let ahead = offsets.iter().flat_map(|offset| &offset[..if sorted { last + 1 } else { 1 }]).max()?;
            let depth = (ahead + workers as i64 * band).min(extents[0] + 1);
            let rows = Ranking::of_box(&extents[1..last], sorted, (extents[last] / 64 + 2) * 64)?;
            let origin = bits;
            bits = bits.checked_add(depth.checked_mul(rows.size)?)?;
            ring = Some(Ring { origin, depth, rows });
        }
        let aligned = directions[..marked].iter().filter(|direction| direction.probe.is_aligned()).count();
        let least_moves = lattice.convention.is_misere().then(|| least_moves(lattice));
        Some(Self {
            extents,
            sorted,
            one_a_row,
            directions,
            aligned,
            marked,
            late,
            offsets,
            ring,
            least_moves,
            workers,
            band,
            bits,
        })
    }

    pub(crate) fn bytes(&self) -> u128 {
        self.bits as u128 / 8 + 16
    }

    /// Is the position in the box? It must be sorted if the plan is.
    #[inline]
    pub(crate) fn contains(&self, position: &[i64]) -> bool {
        at_most(position, &self.extents)
    }
}

fn least_moves(lattice: &Lattice) -> Vec<Vector> {
    let mut moves: Vec<&Vector> = lattice.rays.iter().map(|ray| &ray.first).chain(&lattice.offsets).collect();
    moves.sort_unstable();
    let mut least: Vec<Vector> = Vec::new();
    for vector in moves {
        if !least.iter().any(|small| at_most(small, vector)) {
            least.push(vector.clone());
        }
    }
    least
}
