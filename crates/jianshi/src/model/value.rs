//! What is asked about one part of a position, and what is found.

/// What a table or a search finds for each position. In normal play, 0 is a loss under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// 0 for a loss and 1 for a win.
    Outcome { misere: bool },
    /// The Grundy value.
    Value,
}
