//! A set of the sample's rows, or of 256 other things.

use std::ops::{BitAnd, BitXor, Not};

use crate::lanes::{LANES, Lanes};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mask([u64; 4]);

impl Mask {
    pub(crate) const NONE: Self = Self([0; 4]);
    pub(crate) const ALL: Self = Self([u64::MAX; 4]);

    /// The lanes in which two values pass a test.
    #[inline(always)]
    pub(crate) fn of_pairs(x: &Lanes, y: &Lanes, test: impl Fn(i16, i16) -> bool) -> Self {
        /// A product with this gathers the lowest bits of eight bytes in its highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut truths = [0u8; LANES];
        for ((truth, &x), &y) in truths.iter_mut().zip(x).zip(y) {
            *truth = test(x, y).into();
        }
        let mut words = [0; 4];
        for (index, eight) in truths.as_chunks::<8>().0.iter().enumerate() {
            words[index / 8] |= (u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) << (8 * (index % 8));
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn of(lanes: &Lanes, test: impl Fn(i16) -> bool) -> Self {
        Self::of_pairs(lanes, lanes, |value, _| test(value))
    }

    /// All but the first so many, which are fewer than 64.
    pub(crate) fn without_first(count: usize) -> Self {
        Self([u64::MAX << count, u64::MAX, u64::MAX, u64::MAX])
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub(crate) fn is_within(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(crate) fn members(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Mask {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
