//! A table for games in which one coordinate is a [licence](crate::lang::Licensed).
//!
//! A larger licence only adds options, so along a row the value only rises, in a few steps. Only the steps are kept,
//! and they serve every licence, however large. A row costs one look at each of its options.

use super::size::check_time_and_memory;
use crate::budget::{Budget, Meter, tabulating};
use crate::error::Result;
use crate::lang::affine::{ALONG, AXES, Affine, LARGEST_EXTENT, Point, Stretch, dot};
use crate::lang::{Licensed, LicensedMove};
use crate::model::Goal;
use crate::text::limits;

/// A licence that is never reached.
const NEVER: i64 = i64::MAX;

/// The cell of a row from one licence on.
#[derive(Clone, Copy)]
struct Step {
    from: i64,
    cell: u32,
}

/// The step of a row that was read last, which the next reading will probably want too.
#[derive(Clone, Copy, Default)]
struct Cursor {
    from: i64,
    /// It is cut short if it is longer.
    length: u32,
    cell: u32,
}

pub(crate) struct Steps {
    order: Vec<usize>,
    corner: Point,
    strides: Point,
    steps: Vec<Step>,
    /// Where the steps of each row begin, and where those of the last one end.
    starts: Vec<usize>,
}

/// The least licence with which the move at `row` can be made with this choice.
fn licence_needed(rule: &LicensedMove, row: &Point, choice: i64) -> i64 {
    let mut licences = Stretch { low: 0, high: NEVER };
    for need in &rule.needs {
        licences.narrow(need.factors[ALONG], need.at(row) + need.slopes[0] * choice);
    }
    licences.low
}

impl Steps {
    /// A cursor, a start, and a guess at the steps. The table checks again as those grow.
    const ROW_BYTES: u128 = 128;

    /// Refuses a box that is too large, and names the size that would fit.
    pub(crate) fn check_size(game: &Licensed, extents: &[u64], budget: &Budget) -> Result<()> {
        /// A row may have as many options as its largest number, and so many in all would take minutes.
        const MOST_OPTIONS: u128 = 1 << 36;
        let bytes = |limit: u64| {
            let heaps = game.order[..game.order.len() - 1].iter().map(|&axis| extents[axis].min(limit));
            let largest = heaps.clone().max().unwrap_or(0);
            let rows = heaps.fold(1u128, |rows, extent| rows.saturating_mul(u128::from(extent) + 1));
            let is_too_slow = largest > LARGEST_EXTENT || rows * u128::from(largest) > MOST_OPTIONS;
            if is_too_slow { None } else { Some(rows * Self::ROW_BYTES) }
        };
        check_time_and_memory(LARGEST_EXTENT, budget, bytes)
    }

    pub(crate) fn build(game: &Licensed, extents: &[u64], goal: Goal, budget: &Budget) -> Result<Self> {
        let heaps = &game.order[..game.order.len() - 1];
        let fill = |limit: u64, budget: &Budget| {
            let mut corner = [0; AXES];
            for (extent, &axis) in corner[ALONG - heaps.len()..].iter_mut().zip(heaps) {
                *extent = extents[axis].min(limit) as i64;
            }
            Self::filled(game, corner, goal, budget)
        };
        let largest = heaps.iter().map(|&axis| extents[axis]).max().unwrap_or(0);
        tabulating(budget, largest, || fill(largest, budget), |limit, budget| fill(limit, budget).map(drop))
    }

    fn filled(game: &Licensed, corner: Point, goal: Goal, budget: &Budget) -> Result<Self> {
        let mut strides = [0; AXES];
        let mut rows = 1;
        for axis in (0..ALONG).rev() {
            strides[axis] = rows;
            rows *= corner[axis] + 1;
        }
        let mut table = Self { order: game.order.clone(), corner, strides, steps: Vec::new(), starts: vec![0] };
        let mut cursors = vec![Cursor::default(); rows as usize];
        let mut meter = Meter::new(budget);
        // For each cell that an option has, the least licence that reaches it.
        let mut reached = vec![NEVER; 2];
        let mut is_met = vec![false; 2];
        for index in 0..rows {
            let row =
                std::array::from_fn(|axis| if axis == ALONG { 0 } else { index / strides[axis] % (corner[axis] + 1) });
            reached.fill(NEVER);
            for rule in &game.moves {
                is_met.fill(false);
                let options = table.read_options(rule, &row, &mut cursors, &mut is_met, &mut reached);
                meter.advance(options + reached.len() as u64, index as u64, rows as u64)?;
            }
            table.add_row(&reached, goal);
            if table.steps.last().is_some_and(|step| step.cell as usize + 1 >= reached.len()) {
                reached.resize(2 * reached.len(), NEVER);
                is_met.resize(reached.len(), false);
            }
            let held = 2 * u128::from(table.bytes()) + size_of_val(&cursors[..]) as u128;
            budget.reserve_so_far(held, limits::the_table)?;
        }
        Ok(table)
    }

    /// Lowers `reached` for the options of one move, and returns how many it has.
    fn read_options(
        &self,
        rule: &LicensedMove,
        row: &Point,
        cursors: &mut [Cursor],
        is_met: &mut [bool],
        reached: &mut [i64],
    ) -> u64 {
        let mut choices = Stretch::ALL;
        for bound in &rule.bounds {
            choices.narrow(bound.slopes[0], bound.at(row));
        }
        if choices.is_empty() {
            return 0;
        }
        let target = Affine::weighted(&rule.results, &self.strides);
        let licence = &rule.results[ALONG];
        let (first_target, first_licence) = (target.at(row), licence.at(row));
        for choice in choices.low..choices.high + 1 {
            let target = first_target.wrapping_add(target.slopes[0].wrapping_mul(choice)) as usize;
            let licence = first_licence + licence.slopes[0] * choice;
            let cursor = &mut cursors[target];
            if (licence - cursor.from) as u64 >= cursor.length.into() {
                *cursor = self.cursor(target, licence);
            }
            // A later choice needs no smaller licence, so only the first to show a cell matters.
            let cell = cursor.cell as usize;
            if !is_met[cell] {
                is_met[cell] = true;
                reached[cell] = reached[cell].min(licence_needed(rule, row, choice));
            }
        }
        (choices.high - choices.low + 1) as u64
    }

    fn add_row(&mut self, reached: &[i64], goal: Goal) {
        let mut from = 0;
        let mut until = |end: i64, cell: usize| {
            if end > from {
                self.steps.push(Step { from, cell: cell as u32 });
                from = end;
            }
        };
        match goal {
            // The value is v from when all smaller values are reached until v is.
            Goal::Value => reached.iter().enumerate().for_each(|(value, &licence)| until(licence, value)),
            Goal::Outcome(convention) => {
                if convention.is_misere() {
                    until(reached[0].min(reached[1]), 1);
                }
                until(reached[0], 0);
                until(NEVER, 1);
            }
        }
        self.starts.push(self.steps.len());
    }

    #[cold]
    fn cursor(&self, row: usize, licence: i64) -> Cursor {
        let steps = &self.steps[self.starts[row]..self.starts[row + 1]];
        let next = steps.partition_point(|step| step.from <= licence);
        let Step { from, cell } = steps[next - 1];
        let end = steps.get(next).map_or(NEVER, |step| step.from);
        Cursor { from, length: u32::try_from(end - from).unwrap_or(u32::MAX), cell }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.steps.capacity() * size_of::<Step>() + self.starts.capacity() * size_of::<usize>()) as u64
    }

    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u64> {
        let mut point = [0; AXES];
        for (number, &axis) in point[AXES - self.order.len()..].iter_mut().zip(&self.order) {
            *number = position[axis];
        }
        let is_inside = (0..ALONG).all(|axis| point[axis] <= self.corner[axis]);
        is_inside.then(|| self.cursor(dot(&self.strides, &point) as usize, point[ALONG]).cell.into())
    }
}
