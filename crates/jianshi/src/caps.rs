//! Limits on reading text: what short text may expand to, and what time and memory that may take.
//!
//! Numbers and rules are read through `FromStr`, which takes no [`Budget`]. So a front end lends its budget to
//! the thread for as long as it reads. Without one, only the fixed [`Caps`] hold.

use std::cell::{Cell, RefCell};

use crate::budget::Budget;
use crate::error::Result;
use crate::text::Message;

#[derive(Clone, Copy)]
pub(crate) struct Caps {
    /// The decimal digits of a typed number.
    pub(crate) digits: usize,
    /// The bits of all the numbers of a list, beyond those of its text.
    pub(crate) bits: usize,
    /// The terms of a game, once its lists and reorderings are written out.
    pub(crate) terms: usize,
}

thread_local! {
    static CURRENT: Cell<Caps> = const { Cell::new(Caps::USUAL) };
    static LENT: RefCell<Option<Budget>> = const { RefCell::new(None) };
}

impl Caps {
    pub(crate) const USUAL: Self = Self { digits: 10_000_000, bits: 1 << 29, terms: 3_000_000 };

    pub(crate) fn current() -> Self {
        CURRENT.get()
    }

    /// Holds this thread to these limits from now on.
    #[cfg(feature = "service")]
    pub(crate) fn impose(self) {
        CURRENT.set(self);
    }
}

/// Runs `work`, and holds whatever it reads on this thread to the budget.
#[cfg(feature = "service")]
pub(crate) fn within<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    /// Gives the earlier budget back, even after a panic.
    struct Loan(Option<Budget>);
    impl Drop for Loan {
        fn drop(&mut self) {
            LENT.set(self.0.take());
        }
    }
    let _loan = Loan(LENT.replace(Some(budget.clone())));
    work()
}

/// As [`Budget::check`], on the budget that was lent.
pub(crate) fn check() -> Result<()> {
    LENT.with_borrow(|budget| budget.as_ref().map_or(Ok(()), Budget::check))
}

/// As [`Budget::reserve`], on the budget that was lent, for work whose whole size is not known yet.
pub(crate) fn reserve(bytes: u128, what: impl FnOnce() -> Message) -> Result<()> {
    LENT.with_borrow(|budget| budget.as_ref().map_or(Ok(()), |budget| budget.reserve_so_far(bytes, what)))
}

/// The budget that was lent, or else the usual one.
pub(crate) fn lent() -> Budget {
    LENT.with_borrow(|budget| budget.clone().unwrap_or_default())
}
