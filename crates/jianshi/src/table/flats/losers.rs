//! The losing positions of a box: counted, listed in table order, or kept for look-up.

use dashu_int::UBig;
use hashbrown::HashSet;

use super::layout::Layout;
use super::outcomes::Finder;
use crate::budget::{Budget, tabulating};
use crate::error::Result;
use crate::lang::affine::{AXES, LARGEST_EXTENT, Point};
use crate::lang::{Flats, Program};
use crate::model::{Convention, Emit, Scope, Tally, Words};
use crate::table::order::within_shell;
use crate::table::size::{check_time_and_memory, clipped};
use crate::table::tally::WordTally;
use crate::text::limits;

/// The positions of a larger region would take weeks, although they need no memory.
const MOST_CELLS: u128 = 1 << 54;

/// Refuses a box of more than `most_cells` or too much memory, and names the size that would fit.
fn check_size(program: &Program, flats: &Flats, extents: &[u64], most_cells: u128, budget: &Budget) -> Result<()> {
    let bytes = |limit: u64| {
        let extents = clipped(extents, limit);
        let cells = extents.iter().fold(1u128, |cells, &extent| cells.saturating_mul(u128::from(extent) + 1));
        if cells > most_cells || extents.iter().any(|&extent| extent > LARGEST_EXTENT) {
            None
        } else {
            // As much again is left for the losers themselves.
            Some(Finder::bytes(flats, &Layout::new(program, flats, &extents)).saturating_mul(2))
        }
    };
    check_time_and_memory(LARGEST_EXTENT, budget, bytes)
}

/// Gives `found` each losing point that is visited.
fn find(
    program: &Program,
    flats: &Flats,
    extents: &[u64],
    convention: Convention,
    budget: &Budget,
    found: &mut dyn FnMut(&Point) -> Result<()>,
) -> Result<()> {
    let run = |extents: &[u64], budget: &Budget, found: &mut dyn FnMut(&Point) -> Result<()>| {
        Finder::new(program, flats, &Layout::new(program, flats, extents), convention, budget)?.run(found)
    };
    let largest = extents.iter().copied().max().unwrap_or(0);
    let trial = |limit: u64, budget: &Budget| run(&clipped(extents, limit), budget, &mut |_| Ok(()));
    tabulating(budget, largest, || run(extents, budget, found), trial)
}

/// Gives `found` each losing position of the scope up to `max`, in no particular order.
fn find_in_scope(
    program: &Program,
    flats: &Flats,
    scope: &Scope,
    max: u64,
    budget: &Budget,
    mut found: impl FnMut(Words) -> Result<()>,
) -> Result<()> {
    let extents = vec![max; scope.heaps];
    check_size(program, flats, &extents, MOST_CELLS, budget)?;
    let layout = Layout::new(program, flats, &extents);
    find(program, flats, &extents, scope.convention, budget, &mut |point| {
        if layout.is_symmetric && scope.sorted {
            return found(layout.position(point));
        }
        layout.each_image(*point, |image| {
            let position = layout.position(image);
            if !scope.sorted || position.is_sorted() { found(position) } else { Ok(()) }
        })
    })
}

pub(crate) fn count(program: &Program, flats: &Flats, scope: &Scope, budget: &Budget) -> Result<Tally> {
    let mut tally = WordTally::default();
    find_in_scope(program, flats, scope, scope.word_max(), budget, |position| {
        tally.add(position.iter().sum::<i64>() as u128);
        Ok(())
    })?;
    Ok(tally.into())
}

/// Emits the losing positions in table order. The box grows, so that the first rows come early.
pub(crate) fn list(program: &Program, flats: &Flats, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<()> {
    /// A box of this side takes no time.
    const FIRST_SIDE: u64 = 16;
    let max = scope.word_max();
    if scope.max.is_some() {
        check_size(program, flats, &vec![max; scope.heaps], MOST_CELLS, budget)?;
    }
    let largest = |position: &Words| position.iter().copied().max().unwrap_or(0) as u64;
    let mut first = 0;
    while first <= max {
        let side = FIRST_SIDE.max(2 * first);
        // A last band that would be thin joins this one.
        let last = if side + side / 2 > max { max } else { side };
        let mut band: Vec<Words> = Vec::new();
        find_in_scope(program, flats, scope, last, budget, |position| {
            if largest(&position) >= first {
                band.push(position);
            }
            // The list may double, and half the memory is the search's.
            budget.reserve_so_far(4 * size_of_val(&band[..]) as u128, limits::the_table)
        })?;
        band.sort_unstable_by(|left, right| largest(left).cmp(&largest(right)).then_with(|| within_shell(left, right)));
        for position in band {
            if !emit(&position.iter().map(|&number| UBig::from(number as u64)).collect::<Vec<UBig>>())? {
                return Ok(());
            }
        }
        first = last + 1;
    }
    Ok(())
}

/// Gives `found` each position up to `max` whose Grundy value is at most `last`, with that value.
///
/// The positions of one value are the losers of the game in which those of all smaller values are illegal.
pub(crate) fn each_of_small_value(
    program: &Program,
    flats: &Flats,
    max: u64,
    last: u64,
    budget: &Budget,
    mut found: impl FnMut(Words, u64) -> Result<()>,
) -> Result<()> {
    let extents = vec![max; program.coordinates()];
    check_size(program, flats, &extents, MOST_CELLS, budget)?;
    let (layout, mut smaller) = (Layout::new(program, flats, &extents), HashSet::new());
    for value in 0..=last {
        let (mut finder, mut own) = (Finder::new(program, flats, &layout, Convention::Normal, budget)?, Vec::new());
        finder.left_out = Some(&smaller);
        finder.run(&mut |point| {
            own.push(*point);
            layout.each_image(*point, |image| found(layout.position(image), value))
        })?;
        smaller.extend(own);
    }
    Ok(())
}

/// The losing positions of a box.
pub(crate) struct Losers {
    layout: Layout,
    points: HashSet<[u32; AXES]>,
}

impl Losers {
    /// So many take some seconds. For one position of a larger box, a law is the better hope.
    const MOST_CELLS: u128 = 1 << 38;

    pub(crate) fn check_size(program: &Program, flats: &Flats, extents: &[u64], budget: &Budget) -> Result<()> {
        check_size(program, flats, extents, Self::MOST_CELLS, budget)
    }

    pub(crate) fn build(
        program: &Program,
        flats: &Flats,
        extents: &[u64],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self> {
        let mut losers = Self { layout: Layout::new(program, flats, extents), points: HashSet::new() };
        find(program, flats, extents, convention, budget, &mut |point| {
            losers.points.insert(point.map(|number| number as u32));
            // The set may double, and half the memory is the search's.
            budget.reserve_so_far(4 * u128::from(losers.bytes()), limits::the_table)
        })?;
        Ok(losers)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.points.allocation_size() as u64
    }

    /// Whether a legal position loses, if it is in the box.
    #[inline]
    pub(crate) fn loses(&self, position: &[i64]) -> Option<bool> {
        Some(self.points.contains(&self.layout.find(position)?.map(|number| number as u32)))
    }
}
