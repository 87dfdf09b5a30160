//! Many positions at once: which ones, and how many.

use std::ops::{Add, Mul, Sub};

use dashu_int::UBig;

use super::value::Convention;
use crate::error::{Error, Remedy, Result};
use crate::number::saturated;

/// Takes one row of a table, and says whether more are wanted.
pub(crate) type Emit<'a> = dyn FnMut(&[UBig]) -> Result<bool> + 'a;

/// Which positions a table or a count is about.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) heaps: usize,
    /// No number exceeds this. Absent when a table goes on until it has enough rows.
    pub(crate) max: Option<UBig>,
    /// Only positions whose numbers do not decrease.
    pub(crate) sorted: bool,
    pub(crate) convention: Convention,
    /// A count may leave its sum at 0 unless this is set.
    pub(crate) needs_sum: bool,
}

impl Scope {
    pub(crate) fn allows(&self, number: &UBig) -> bool {
        self.max.as_ref().is_none_or(|max| number <= max)
    }

    /// Refuses to visit, one by one, more positions than any computer could.
    pub(crate) fn check_walk(&self) -> Result<()> {
        let rows = (0..(self.heaps - 1).clamp(1, 2)).fold(1u64, |rows, _| rows.saturating_mul(self.word_max()));
        if rows >> 50 > 0 { Err(Self::too_many_to_walk()) } else { Ok(()) }
    }

    pub(crate) fn too_many_to_walk() -> Error {
        Error::undecided(crate::text::limits::too_many_to_visit(), Remedy::SmallerNumbers)
    }

    /// The maximum as a word. No walk gets as far as the largest word.
    pub(crate) fn word_max(&self) -> u64 {
        self.max.as_ref().map_or(u64::MAX, saturated)
    }
}

/// How many positions there are, and the total of their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) count: UBig,
    pub(crate) sum: UBig,
}

impl Tally {
    pub(crate) fn add_row(&mut self, row: &[UBig]) {
        self.count += 1u8;
        self.sum += row.iter().sum::<UBig>();
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { count: self.count + other.count, sum: self.sum + other.sum }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { count: self.count - other.count, sum: self.sum - other.sum }
    }
}

impl Mul<&UBig> for Tally {
    type Output = Self;

    fn mul(self, times: &UBig) -> Self {
        Self { count: self.count * times, sum: self.sum * times }
    }
}
