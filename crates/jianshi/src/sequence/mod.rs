//! The Grundy values of the heaps 0, 1, 2, … of a game that takes fixed amounts and perhaps splits.
//!
//! The values are worked out as far as they are needed, and tested for a period as they grow.
//! Once one is proved, it answers for every larger heap.

#[cfg(feature = "cli")]
mod checkpoint;
mod count;
mod families;
mod moves;
mod octal;
mod periodicity;
mod proof;
mod repeat;
mod subtraction;

use std::sync::Arc;

use dashu_int::UBig;

pub(crate) use count::Progression;
pub(crate) use families::add_moves;
pub(crate) use octal::{Amounts, Kernel};
use octal::{Code, Octal};
pub(crate) use periodicity::Periodicity;
pub(crate) use proof::cycle as proved_cycle;
use subtraction::Subtraction;

use crate::budget::Budget;
use crate::clock::Stopwatch;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::games::lasker;
use crate::lang::{HeapRules, Program};
use crate::model::Goal;
use crate::table::grid::Grid;
use crate::text::{limits, periods};

/// Called now and then during long work, when every value so far is true.
pub(crate) type Pause<'a> = dyn FnMut(&Sequence) -> Result<()> + 'a;

enum Stepper {
    Octal(Box<Octal>),
    Subtraction(Subtraction),
}

pub(crate) struct Sequence {
    program: Arc<Program>,
    rules: Arc<HeapRules>,
    /// Whether a stepper suits the rules. If so the values are `narrow`. If not they are `wide`,
    /// and come from a general table that is built afresh each time it grows.
    is_stepped: bool,
    narrow: Vec<u16>,
    wide: Vec<u32>,
    stepper: Option<Stepper>,
    law: Option<Periodicity>,
    /// Whether heaps of value 0, and of value 1, come again and again under the law.
    recurs: [bool; 2],
    /// So many values have been tested for a period.
    tested: u64,
    /// The heaps between two pauses.
    stride: u64,
}

/// The octal game that has the same values from large heaps, if there is one.
fn code(rules: &HeapRules) -> Option<Code> {
    let unequal = rules.splits.first()?.unequal;
    // A split that leaves an empty heap is a take.
    let emptying = rules.splits.iter().filter(|split| split.least == 0).map(|split| split.taken);
    let takes = rules.takes.iter().flat_map(|&(low, high)| low..=high).chain(emptying);
    let mut takes: Vec<usize> = takes.take(1 << 16).map(|taken| taken as usize).collect();
    takes.sort_unstable();
    let is_octal = rules.splits.iter().all(|split| split.least <= 1 && split.unequal == unequal);
    let splits = rules.splits.iter().map(|split| split.taken as usize).collect();
    (is_octal && takes.len() < 1 << 16 && takes.first() != Some(&0)).then_some(Code { takes, splits, unequal })
}

impl Sequence {
    /// The first test for a period comes after about so many values.
    const FIRST_TEST: u64 = 256;

    pub(crate) fn new(program: &Arc<Program>) -> Option<Self> {
        let rules = Arc::clone(program.heap_rules()?);
        let is_narrow = || rules.takes.iter().map(|(low, high)| high - low + 1).sum::<u64>() < 1 << 16;
        let is_stepped = rules.endless.is_empty()
            && rules.partitions.is_empty()
            && if rules.splits.is_empty() { is_narrow() } else { code(&rules).is_some() };
        let (law, (narrow, wide, stepper)) = (Periodicity::of_range(program, &rules), Default::default());
        Some(Self {
            program: Arc::clone(program),
            rules,
            is_stepped,
            narrow,
            wide,
            stepper,
            law,
            recurs: [true; 2],
            tested: 0,
            stride: 1 << 14,
        })
    }

    /// Whether the values come from an engine that is faster than the general tables.
    pub(crate) fn is_stepped(&self) -> bool {
        self.is_stepped
    }

    /// Whether the values cost so much that they should not be worked out twice.
    #[cfg(feature = "service")]
    pub(crate) fn is_slow(&self) -> bool {
        !self.rules.partitions.is_empty()
    }

    /// Gives a new, slow sequence the values from heap 0 that a table has.
    #[cfg(feature = "service")]
    pub(crate) fn adopt(&mut self, values: Vec<u32>) {
        self.wide = values;
    }

    /// Smaller heaps may have other moves than the large ones.
    pub(crate) fn threshold(&self) -> u64 {
        self.rules.threshold
    }

    /// Whether the moves from this heap are the ones that were recognised.
    #[inline]
    pub(crate) fn describes(&self, heap: u64) -> bool {
        heap >= self.threshold() || matches!(self.law, Some(Periodicity::Range { .. }))
    }

    pub(crate) fn law(&self) -> Option<Periodicity> {
        self.law
    }

    /// How many values have been worked out.
    #[inline]
    pub(crate) fn len(&self) -> u64 {
        (self.narrow.len() + self.wide.len()) as u64
    }

    pub(crate) fn bytes(&self) -> u64 {
        2 * self.narrow.capacity() as u64 + 4 * self.wide.len() as u64
    }

    #[inline]
    pub(crate) fn covers(&self, heap: u64) -> bool {
        heap < self.len() || self.law.is_some()
    }

    #[inline]
    fn stored(&self, heap: u64) -> u64 {
        if self.is_stepped { self.narrow[heap as usize].into() } else { self.wide[heap as usize].into() }
    }

    /// The value of a heap that is covered. Only the largest word can have a value beyond a word.
    #[inline]
    pub(crate) fn value(&self, heap: u64) -> u64 {
        match self.law.filter(|_| heap >= self.len()) {
            None => self.stored(heap),
            Some(Periodicity::Cycle(cycle)) => {
                let (heap, periods) = cycle.reduce(heap);
                self.stored(heap).saturating_add(periods.saturating_mul(cycle.saltus))
            }
            Some(Periodicity::Range { low, high }) => high.map_or(heap, |high| heap % (low + high)) / low,
            Some(Periodicity::TakeOrSplit) => crate::number::saturated(&lasker::swapped(&heap.into())),
        }
    }

    pub(crate) fn big_value(&self, heap: &UBig) -> UBig {
        let Some(cycle) = self.law.map(Periodicity::cycle) else {
            return self.value(crate::number::saturated(heap)).into();
        };
        let (heap, periods) = cycle.reduce_big(heap);
        periods * cycle.saltus + self.value(heap)
    }

    /// The largest value up to heap `max`, which is covered, and the first heap that has it.
    /// `None` if the values rise for ever.
    pub(crate) fn largest(&self, max: u64) -> Option<(u64, u64)> {
        fn among<T: Copy + Ord + Into<u64>>(values: &[T]) -> Option<(u64, u64)> {
            let largest = values.iter().copied().reduce(T::max)?;
            Some((largest.into(), values.iter().position(|&value| value == largest)? as u64))
        }
        let length = self.len().min(max.saturating_add(1)) as usize;
        match self.law {
            Some(Periodicity::Range { low, high }) => {
                let largest = high.map_or(max, |high| max.min(low + high - 1)) / low;
                Some((largest, largest * low))
            }
            Some(law) if law.cycle().saltus > 0 => None,
            _ if self.is_stepped => among(&self.narrow[..length]),
            _ => among(&self.wide[..length]),
        }
    }

    /// The most values that the budget holds. An eighth is spare for the engine's own tables.
    pub(crate) fn capacity(&self, budget: &Budget) -> u64 {
        if self.is_stepped { budget.bytes() / 16 * 7 } else { (budget.bytes() / 16).min(u64::from(u32::MAX) - 2) }
    }

    fn tabulate(&self, length: u64, budget: &Budget) -> Result<Vec<u32>> {
        Grid::build(&self.program, &[0], &[length - 1], Goal::Value, budget).map(Grid::into_cells)
    }

    /// Works out the values that the stepper cannot, up to `length`.
    fn first_values(&self, length: u64, budget: &Budget) -> Result<Vec<u16>> {
        let narrowed = |(heap, value): (usize, u32)| {
            value.try_into().map_err(|_| Error::undecided(periods::value_too_large(heap), Remedy::SmallerNumbers))
        };
        self.tabulate(length, budget)?.into_iter().enumerate().map(narrowed).collect()
    }

    /// Makes room for the values up to `length`, and a little more.
    fn reserve(&mut self, length: u64, budget: &Budget) -> Result<()> {
        if length > self.narrow.capacity() as u64 {
            let roomy = (length + length / 8).min(self.capacity(budget)).max(length);
            let more = usize::try_from(roomy - self.len()).unwrap_or(usize::MAX);
            self.narrow.try_reserve_exact(more).map_err(|_| crate::budget::refused(2 * u128::from(roomy)))?;
        }
        Ok(())
    }

    /// Works out `length` values, in room for `room`.
    fn step(&mut self, length: u64, room: u64, budget: &Budget) -> Result<()> {
        if self.len() < self.threshold() {
            self.narrow = self.first_values(length.min(self.threshold()), budget)?;
        }
        if self.len() >= length {
            return Ok(());
        }
        self.reserve(room, budget)?;
        let (budget, values) = (&budget.less(2 * length), &mut self.narrow);
        let stepper = self.stepper.get_or_insert_with(|| match code(&self.rules) {
            Some(code) => Stepper::Octal(Box::new(Octal::new(code, Kernel::fastest(), values))),
            None => Stepper::Subtraction(Subtraction::new(&self.rules.takes, values)),
        });
        match stepper {
            Stepper::Octal(octal) => octal.extend(values, length as usize, budget),
            Stepper::Subtraction(subtraction) => subtraction.extend(values, length as usize, budget),
        }
    }

    /// Tests all the values for a period, unless that has been done.
    pub(crate) fn test(&mut self) {
        if self.law.is_some()
            || std::mem::replace(&mut self.tested, self.narrow.len().max(self.wide.len()) as u64) == self.len()
        {
            return;
        }
        let follows_lasker = |heap: u64| lasker::swapped(&heap.into()) == self.stored(heap).into();
        self.law = if Periodicity::may_take_or_split(&self.rules)
            && self.len() >= self.threshold()
            && (0..self.threshold()).all(follows_lasker)
        {
            Some(Periodicity::TakeOrSplit)
        } else if self.is_stepped {
            proof::cycle(&self.rules, &self.narrow).map(Periodicity::Cycle)
        } else {
            proof::cycle(&self.rules, &self.wide).map(Periodicity::Cycle)
        };
        if let Some(cycle) = self.law.map(Periodicity::cycle) {
            let recurs =
                |value: u64| cycle.saltus == 0 && (cycle.preperiod..cycle.span()).any(|heap| self.value(heap) == value);
            (self.recurs, self.stepper) = ([0, 1].map(recurs), None);
        }
    }

    /// Works towards `length` values for a fraction of a second, if a stepper allows a pause so soon.
    /// It tests for a period whenever the values have grown by one part in `parts`.
    fn advance(&mut self, length: u64, parts: u64, budget: &Budget) -> Result<()> {
        let capacity = self.capacity(budget);
        if self.len() >= capacity || length.min(self.threshold()) > capacity {
            return Err(Error::undecided(limits::beyond_memory(periods::more_values()), Remedy::MoreMemory));
        }
        let (length, began) = (length.min(capacity), Stopwatch::start());
        let growth = if self.is_stepped { self.tested / parts } else { self.tested };
        let next_test = (self.tested + growth.max(Self::FIRST_TEST)).max(self.threshold() + 1).min(capacity);
        if self.is_stepped {
            let end = (self.len() + self.stride).max(self.threshold()).min(length).min(next_test);
            let is_whole = end >= self.len() + self.stride;
            self.step(end, length.min(next_test), budget)?;
            self.stride = match began.elapsed().as_millis() {
                ..25 if is_whole => 4 * self.stride,
                ..200 if is_whole => 2 * self.stride,
                800.. => self.stride.div_ceil(2),
                _ => self.stride,
            };
        } else {
            self.wide = self.tabulate(length.min(next_test), budget)?;
        }
        if self.len() >= next_test {
            self.test();
        }
        budget.advance(self.len(), length)
    }

    /// As [`Self::advance`], for a user who asked for the heaps up to `max`, to whom a period is a bonus.
    pub(crate) fn advance_to(&mut self, max: u64, budget: &Budget) -> Result<()> {
        self.advance(max.saturating_add(1), 1, budget).map_err(|error| {
            let reached = self.len().saturating_sub(1);
            match error.remedy() {
                Remedy::MoreTime => error.with_reach(|| limits::size_in_time(reached)),
                _ => error.with_reach(|| limits::size_that_fits(reached)),
            }
        })
    }

    /// Refuses to work out the heaps up to `max` if they would not fit, and names the size that would.
    pub(crate) fn check_size(&self, max: u64, budget: &Budget) -> Result<()> {
        let capacity = self.capacity(budget);
        if max < capacity {
            return Ok(());
        }
        let bytes = (u128::from(max) + 2) * u128::from(budget.bytes() + 1) / u128::from(capacity.max(1));
        budget
            .reserve(bytes, limits::the_values)
            .map_err(|error| error.with_reach(|| limits::size_that_fits(capacity.saturating_sub(1))))
    }

    /// Works out `length` values, or fewer if they prove a law.
    fn extend(&mut self, length: u64, budget: &Budget, pause: &mut Pause) -> Result<()> {
        while self.law.is_none() && self.len() < length {
            self.advance(length, 8, budget)?;
            pause(self)?;
        }
        Ok(())
    }

    /// Looks for a law among the first `length` values. Undecided if the budget stops it first.
    pub(crate) fn prove(&mut self, length: u64, budget: &Budget, pause: &mut Pause) -> Result<Option<Periodicity>> {
        let extended = self.extend(length, budget, pause);
        if extended.as_ref().is_err_and(|error| error.kind() != ErrorKind::Undecided) {
            return extended.map(|()| None);
        }
        self.test();
        match extended {
            Err(error) if self.law.is_none() && self.len() > 0 => {
                Err(error.with_reach(|| periods::looked_up_to(self.len() - 1)))
            }
            Err(error) if self.law.is_none() => Err(error),
            _ => Ok(self.law),
        }
    }

    /// Looks for a law because a heap is too large for any table, or says why there is none.
    pub(crate) fn attempt(&mut self, budget: &Budget, pause: &mut Pause) -> Result<()> {
        let limited =
            if budget.time_limit().is_some() { budget.clone() } else { budget.clone().time(Budget::SIDE_TIME) };
        self.prove(u64::MAX, &limited, pause).map(drop)
    }
}
