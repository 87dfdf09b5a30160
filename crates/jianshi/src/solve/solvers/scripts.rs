//! The ways to solve a position that has a part of a script.

use crate::error::Result;
use crate::solve::solver::{Attempt, ScriptedSum, Solver};
use crate::text::{Message, methods};

/// Lists that keep their length become compiled rules, which any engine may then serve.
#[derive(Default)]
pub(in crate::solve) struct ByWritingOut;

impl Solver for ByWritingOut {
    fn name() -> Message {
        methods::writing_out()
    }

    fn sum(&self, sum: &mut dyn ScriptedSum) -> Result<Attempt<()>> {
        sum.by_writing_out()
    }
}

/// Each part's Grundy value, or under `draws` Smith's.
#[derive(Default)]
pub(in crate::solve) struct ByParts;

impl Solver for ByParts {
    fn name() -> Message {
        methods::search_of_parts()
    }

    fn sum(&self, sum: &mut dyn ScriptedSum) -> Result<Attempt<()>> {
        sum.by_parts()
    }
}

/// Back from the positions where play is over, among those that a search in breadth has met.
#[derive(Default)]
pub(in crate::solve) struct ByRetrograde;

impl Solver for ByRetrograde {
    fn name() -> Message {
        methods::retrograde()
    }

    fn sum(&self, sum: &mut dyn ScriptedSum) -> Result<Attempt<()>> {
        sum.as_a_whole()
    }
}

/// A search in depth of whole sums, with the side to move.
#[derive(Default)]
pub(in crate::solve) struct ByWholeSums;

impl Solver for ByWholeSums {
    fn name() -> Message {
        methods::search_of_sums()
    }

    fn sum(&self, sum: &mut dyn ScriptedSum) -> Result<Attempt<()>> {
        sum.as_a_whole()
    }
}
