//! Collects winning moves, keeping only as many as the question needs.

use std::slice;

use dashu_int::{IBig, UBig};
use smallvec::SmallVec;

use super::part::Coords;
use super::rules::Rules;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::number::work;
use crate::text::limits;

/// Which winning moves a question needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    /// None: only who wins. A theorem may still add one, to show that there is one.
    Any,
    /// The first in the fixed order.
    First,
    All,
}

/// One move. The fields are in the order that moves are listed by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(crate) part: usize,
    /// The stones that leave the table. A written rule may add some.
    pub(crate) taken: IBig,
    /// What replaces the part: one position, or several after a split, ascending.
    pub(crate) to: SmallVec<[Coords; 1]>,
}

impl Step {
    /// A move of written rules, in which some numbers may not count stones.
    pub(crate) fn written(part: usize, rules: &impl Rules, from: &[UBig], mut to: SmallVec<[Coords; 1]>) -> Self {
        to.sort_unstable();
        let taken = IBig::from(rules.stones(from)) - to.iter().map(|piece| rules.stones(piece)).sum::<UBig>();
        Self { part, taken, to }
    }
}

pub(crate) struct Moves<'a> {
    want: Want,
    part: usize,
    list: &'a mut Vec<Step>,
    bytes: u128,
    pub(crate) budget: &'a Budget,
    pub(crate) meter: Meter<'a>,
}

impl<'a> Moves<'a> {
    /// Collects into `list`, whose allocation is reused.
    pub(crate) fn new(want: Want, list: &'a mut Vec<Step>, budget: &'a Budget) -> Self {
        list.clear();
        Self { want, part: 0, list, bytes: 0, budget, meter: Meter::new(budget) }
    }

    /// For a question that wants no moves. A theorem may still add one to `list`, to show that there is one.
    pub(crate) fn none(list: &'a mut Vec<Step>, budget: &'a Budget) -> Self {
        Self::new(Want::Any, list, budget)
    }

    pub(crate) fn want(&self) -> Want {
        self.want
    }

    /// Says which part the next moves are in. Parts come in order.
    pub(crate) fn enter(&mut self, part: usize) {
        self.part = part;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// True once moves that come later in the order are of no use.
    pub(crate) fn has_enough(&self) -> bool {
        self.want != Want::All && !self.list.is_empty()
    }

    /// Adds a move in which every number is a heap of stones.
    pub(crate) fn add(&mut self, from: &[UBig], to: Coords) -> Result<()> {
        let taken = IBig::from(from.iter().sum::<UBig>()) - to.iter().sum::<UBig>();
        self.add_step(taken, SmallVec::from_buf([to]))
    }

    /// Adds the move that leaves `left` of a lone heap.
    pub(crate) fn lower(&mut self, heap: &UBig, left: UBig) -> Result<()> {
        self.add(slice::from_ref(heap), smallvec::smallvec![left])
    }

    /// Adds the move that leaves `left` in one of several heaps.
    pub(crate) fn lower_one(&mut self, heaps: &[UBig], index: usize, left: UBig) -> Result<()> {
        let mut to: Coords = heaps.iter().cloned().collect();
        to[index] = left;
        self.add(heaps, to)
    }

    pub(crate) fn add_written(&mut self, rules: &impl Rules, from: &[UBig], to: SmallVec<[Coords; 1]>) -> Result<()> {
        let Step { taken, to, .. } = Step::written(self.part, rules, from, to);
        self.add_step(taken, to)
    }

    /// Adds a move that was found on machine words. `option` is its parts' numbers in a row.
    pub(crate) fn add_option(&mut self, rules: &impl Rules, from: &[UBig], option: &[i64]) -> Result<()> {
        let part = |words: &[i64]| words.iter().map(|&number| UBig::from(number as u64)).collect();
        self.add_written(rules, from, option.chunks(from.len()).map(part).collect())
    }

    pub(crate) fn add_step(&mut self, taken: IBig, to: SmallVec<[Coords; 1]>) -> Result<()> {
        let words: u64 = to.iter().flatten().map(work).sum();
        self.meter.spend(words)?;
        let step = Step { part: self.part, taken, to };
        if !self.has_enough() {
            // The list grows by doubling, and the answer is later held as decimal text too.
            self.bytes += 3 * size_of::<Step>() as u128 + 48 * u128::from(words);
            if self.want == Want::All {
                self.budget.reserve(self.bytes, || limits::the_move_list(self.list.len() + 1))?;
            }
            self.list.push(step);
        } else if step < self.list[0] {
            self.list[0] = step;
        }
        Ok(())
    }

    /// Puts the moves in order, each once.
    pub(crate) fn finish(self) {
        self.list.sort_unstable();
        self.list.dedup();
    }
}
