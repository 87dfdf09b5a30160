//! Searches over positions of any length, which need only a list of each one's options.

mod drawn;
mod ending;
mod graph;
mod keys;
mod smith;

pub(crate) use drawn::Retrograde;
pub(crate) use ending::Ending;
pub(crate) use smith::Smith;

use crate::error::Result;
use crate::lang::script::VisitPieces;

/// Positions and their options. Positions that are alike must be given as the same numbers.
pub(crate) trait Space {
    /// False if `visit` stopped it.
    fn each_option(&mut self, position: &[i64], visit: VisitPieces) -> Result<bool>;

    /// For a message.
    fn show(&self, position: &[i64]) -> String;
}

/// What one part adds to a sum in normal play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Worth {
    /// It has a move that wins at once.
    Hot,
    /// It plays as a Nim heap. Where play may not end, a winner who is returned to this value can reach a lower `rank`.
    Heap { value: u32, rank: u32 },
    /// It plays as no Nim heap. Beside one it wins if it has an option of that value, and otherwise draws.
    Loopy { option_values: Vec<u32> },
}
