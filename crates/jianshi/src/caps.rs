//! Limits on what short text may expand to. Multiplying numbers and compiling rules cannot be
//! interrupted, so their size is limited instead of their time.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub(crate) struct Caps {
    /// The decimal digits of a typed number.
    pub(crate) digits: usize,
    /// The bits of all the numbers of a list, beyond those of its text.
    pub(crate) bits: usize,
    /// The terms of a game, once its lists and reorderings are written out.
    pub(crate) terms: usize,
}

thread_local!(static CURRENT: Cell<Caps> = const { Cell::new(Caps::USUAL) });

impl Caps {
    pub(crate) const USUAL: Self = Self { digits: 10_000_000, bits: 1 << 29, terms: 3_000_000 };

    pub(crate) fn current() -> Self {
        CURRENT.get()
    }

    /// Holds this thread to these limits from now on.
    pub(crate) fn impose(self) {
        CURRENT.set(self);
    }
}
