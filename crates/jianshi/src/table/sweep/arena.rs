//! The bits of a sweep, in one allocation that all threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Bits by address. Relaxed loads and stores are plain moves; the wavefront orders them.
#[derive(Clone, Copy)]
pub(super) struct Arena<'a>(pub(super) &'a [AtomicU64]);

impl Arena<'_> {
    /// The word that holds `address`.
    #[inline]
    pub(super) fn word(self, address: i64) -> u64 {
        self.0[address as usize / 64].load(Relaxed)
    }

    /// The 64 bits from `address` on.
    #[inline]
    pub(super) fn window(self, address: i64) -> u64 {
        let index = address as usize / 64;
        let pair = &self.0[index..index + 2];
        let both = u128::from(pair[1].load(Relaxed)) << 64 | u128::from(pair[0].load(Relaxed));
        (both >> (address & 63)) as u64
    }

    /// A locked OR costs several plain ones, so it is kept for words that are `contended`.
    #[inline]
    fn or_word(self, index: usize, bits: u64, contended: bool) {
        let word = &self.0[index];
        if contended {
            word.fetch_or(bits, Relaxed);
        } else {
            word.store(word.load(Relaxed) | bits, Relaxed);
        }
    }

    #[inline]
    pub(super) fn set(self, address: i64, contended: bool) {
        self.or_word(address as usize / 64, 1 << (address & 63), contended);
    }

    /// ORs `bits` into the 64 bits from `address` on.
    #[inline]
    pub(super) fn or_window(self, address: i64, bits: u64, contended: bool) {
        let both = u128::from(bits) << (address & 63);
        self.or_word(address as usize / 64, both as u64, contended);
        if both >> 64 != 0 {
            self.or_word(address as usize / 64 + 1, (both >> 64) as u64, contended);
        }
    }

    /// Clears the whole words that hold the `length` bits from `address` on.
    pub(super) fn clear(self, address: i64, length: i64) {
        let words = address as usize / 64..((address + length) as usize).div_ceil(64);
        self.0[words].iter().for_each(|word| word.store(0, Relaxed));
    }
}
