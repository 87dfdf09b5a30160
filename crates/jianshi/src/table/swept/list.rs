//! Listing from a sweep.
//!
//! A sweep meets positions by their smallest number, but a table lists them by their largest. So
//! the box is swept again and again, half as large again each time, and only the new shells are
//! kept. The first rows then come at once, and the whole costs little more than its last sweep.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use dashu_int::UBig;

use super::{Lattices, plan};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::next_arrangement;
use crate::model::{Emit, Scope};
use crate::table::order::within_shell;
use crate::table::sweep::Sink;
use crate::text::limits;
use crate::threads::workers;

/// The positions of the shells from `first` on, each shell's in one flat list.
struct Shells {
    first: i64,
    lists: Vec<Vec<u32>>,
    skip_unsorted: bool,
    /// How many more numbers may be kept.
    room: i64,
}

impl Sink for Shells {
    #[inline]
    fn losing(&mut self, position: &[i64]) {
        let shell = position.iter().copied().max().unwrap_or(0);
        if shell >= self.first && !self.is_full() && (!self.skip_unsorted || position.is_sorted()) {
            self.lists[(shell - self.first) as usize].extend(position.iter().map(|&number| number as u32));
            self.room -= position.len() as i64;
        }
    }

    fn is_full(&self) -> bool {
        self.room < 0
    }
}

/// Lists grow by doubling, and each shell is copied once to be sorted.
const BYTES_A_NUMBER: u64 = 12;

pub(crate) fn list(lattices: &Lattices, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<()> {
    let max = scope.word_max();
    if scope.max.is_some() {
        plan(lattices, &vec![max; scope.heaps], budget, |_| 0)?;
    }
    let (mut first, mut width) = (0, 1);
    while first <= max {
        // A last band that would be thin joins this one.
        let last = if max - first < width + width / 2 { max } else { first + width - 1 };
        let headers = (last - first + 1) * size_of::<Vec<u32>>() as u64 * workers(budget) as u64;
        let plan = plan(lattices, &vec![last; scope.heaps], budget, |_| 0)?;
        let spare = budget.less(plan.bytes() as u64 + headers).bytes();
        let new_sink = || Shells {
            first: first as i64,
            lists: vec![Vec::new(); (last - first + 1) as usize],
            skip_unsorted: scope.sorted && !plan.sorted,
            room: (spare / BYTES_A_NUMBER / workers(budget) as u64) as i64,
        };
        let reached = || limits::size_in_time(first.saturating_sub(1));
        let sinks = if spare == 0 {
            None
        } else {
            Some(plan.run(budget, new_sink).map_err(|error| error.with_reach(reached))?)
        };
        let Some(mut sinks) = sinks.filter(|sinks| !sinks.iter().any(Shells::is_full)) else {
            if last == first {
                return budget.reserve(u128::from(budget.bytes()) * 2, || limits::the_shell(first));
            }
            width = (last - first).div_ceil(3);
            continue;
        };
        for shell in 0..=(last - first) as usize {
            let numbers: Vec<u32> = sinks.iter_mut().flat_map(|sink| std::mem::take(&mut sink.lists[shell])).collect();
            if !emit_shell(&numbers, scope.heaps, plan.sorted && !scope.sorted, emit)? {
                return Ok(());
            }
        }
        first = last + 1;
        width = (2 * width).min(first.div_ceil(2));
    }
    Ok(())
}

fn emit_shell(numbers: &[u32], heaps: usize, every_order: bool, emit: &mut Emit) -> Result<bool> {
    let mut row = Vec::with_capacity(heaps);
    let mut emit = |position: &mut dyn Iterator<Item = &u32>| {
        row.clear();
        row.extend(position.map(|&number| UBig::from(number)));
        emit(&row)
    };
    if !every_order {
        let mut positions: Vec<&[u32]> = numbers.chunks(heaps).collect();
        positions.sort_unstable_by(|left, right| within_shell(left, right));
        for position in positions {
            if !emit(&mut position.iter())? {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    // Read backwards, the orders of a position come in lexicographic order from the sorted one.
    // Merging those runs never holds all the orders at once.
    let mut runs: BinaryHeap<Reverse<Vec<u32>>> =
        numbers.chunks(heaps).map(|position| Reverse(position.to_vec())).collect();
    while let Some(mut run) = runs.peek_mut() {
        if !emit(&mut run.0.iter().rev())? {
            return Ok(false);
        } else if !next_arrangement(&mut run.0) {
            PeekMut::pop(run);
        }
    }
    Ok(true)
}
