//! Misère quotients, after Plambeck and Siegel. It knows no rules: a *heap* is anything with a list of options, each
//! a sum of earlier heaps.
//!
//! Two sums are alike if they have the same misère outcome beside every third. Their classes form a commutative
//! [`Monoid`], and a sum loses just when the product of its heaps' classes is a losing one.
//!
//! Most new heaps fall in a class that there is already, which [`Mex`] finds. For the others the [`Tower`] works out
//! the larger quotient. Both are exact: nothing is guessed, and no hash is trusted.

mod bits;
mod index;
mod layer;
mod mex;
mod monoid;
mod moves;
mod tower;
mod values;

pub use mex::Mex;
pub use monoid::{Class, Monoid};
pub use moves::{Heap, Options};
pub use tower::Tower;
pub use values::MisereValues;

/// The work was stopped by its [`Effort`]. It may be asked for again, and goes on from about where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A quotient may be infinite, so all work asks before it goes on.
pub trait Effort {
    /// Asks to take so many more `steps` of a few nanoseconds, while holding about so many `bytes`.
    ///
    /// # Errors
    /// If the work must stop.
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), Stopped>;
}

/// An effort for a part of the work, beside which so many bytes are held.
struct Beside<'a>(&'a mut dyn Effort, usize);

impl Effort for Beside<'_> {
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), Stopped> {
        self.0.spend(steps, bytes.saturating_add(self.1))
    }
}
