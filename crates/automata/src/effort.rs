//! Automata can grow without practical bound, so every construction asks before it goes on.

use std::fmt;

/// The work was stopped by its [`Effort`], or its letters would have been too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

impl fmt::Display for Exhausted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the automaton grew too large")
    }
}

impl std::error::Error for Exhausted {}

/// Decides how long a construction may go on.
pub trait Effort {
    /// Asks to take so many more `steps` of a few nanoseconds, while holding about so many `bytes`.
    ///
    /// # Errors
    /// If the construction must stop.
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), Exhausted>;
}

/// Allows everything.
#[derive(Clone, Copy, Debug)]
pub struct Unlimited;

impl Effort for Unlimited {
    fn spend(&mut self, _steps: usize, _bytes: usize) -> Result<(), Exhausted> {
        Ok(())
    }
}
