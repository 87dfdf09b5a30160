//! What compiling one game may spend. Lists and reorderings can make short rules very long.

use crate::caps::{self, Caps};
use crate::error::Result;
use crate::text::{limits, rules};

/// A token is held twice, and then as a node of an expression.
pub(super) const TOKEN_BYTES: usize = 200;
/// What one term of an expression takes while rules are rewritten.
pub(super) const TERM_BYTES: usize = 100;
/// What one rule takes then, besides its terms.
pub(super) const RULE_BYTES: usize = 700;
/// The same two once they are compiled, with their bounds and their code.
pub(super) const COMPILED_TERM_BYTES: usize = 200;
pub(super) const COMPILED_RULE_BYTES: usize = 1400;

pub(super) struct Allowance {
    /// How many more terms rewriting may produce.
    terms: usize,
    /// The memory so far. Nothing is counted as given back, since an allocator may well keep it.
    bytes: usize,
}

impl Allowance {
    /// For rules that were read from so many `tokens`.
    pub(super) fn new(tokens: usize) -> Self {
        Self { terms: Caps::current().terms, bytes: tokens * TOKEN_BYTES }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes as u64
    }

    pub(super) fn write(&mut self, terms: usize) -> Result<()> {
        self.terms = self.terms.checked_sub(terms).ok_or_else(rules::too_complex)?;
        self.hold(terms * TERM_BYTES)
    }

    pub(super) fn hold(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        caps::reserve(self.bytes as u128, limits::the_rules)?;
        caps::check()
    }
}
