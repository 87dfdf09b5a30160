//! Work on the values of single heaps, which may take hours, and so can be saved and resumed.

#[cfg(feature = "cli")]
use std::io::{self, Read, Write};

use super::game::Game;
#[cfg(feature = "cli")]
use crate::budget::Budget;
#[cfg(feature = "cli")]
use crate::error::Result;
use crate::sequence::Sequence;
use crate::solve::{heap_sequence, stepped_sequence};

/// It is empty if the game's values are not found heap by heap.
pub(crate) struct LongRun(pub(super) Option<Sequence>);

/// A run at a moment when every value so far is true.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command saves a run"))]
pub(crate) struct Snapshot<'a>(pub(super) &'a Sequence);

impl LongRun {
    pub(crate) fn for_period(game: &Game) -> Self {
        Self(heap_sequence(&game.rules))
    }

    /// For the values of positions of so many numbers.
    pub(crate) fn for_values(game: &Game, heaps: usize) -> Self {
        Self(stepped_sequence(&game.rules, heaps))
    }
}

#[cfg(feature = "cli")]
impl LongRun {
    /// `None` if this run cannot be saved.
    pub(crate) fn snapshot(&self) -> Option<Snapshot<'_>> {
        self.0.as_ref().filter(|sequence| sequence.is_stepped()).map(Snapshot)
    }

    /// Takes up to `wanted` values from a checkpoint of `size` bytes, and returns how many that has.
    pub(crate) fn resume(&mut self, input: impl Read, size: u64, wanted: u64, budget: &Budget) -> Result<u64> {
        self.0.as_mut().map_or(Ok(0), |sequence| sequence.resume(input, size, wanted, budget))
    }

    /// Whether a period has made any more values needless.
    pub(crate) fn has_period(&self) -> bool {
        self.0.as_ref().is_some_and(|sequence| sequence.law().is_some())
    }
}

#[cfg(feature = "cli")]
impl Snapshot<'_> {
    pub(crate) fn values(self) -> u64 {
        self.0.len()
    }

    pub(crate) fn save(self, game: &str, out: impl Write) -> io::Result<()> {
        self.0.save(game, out)
    }
}
