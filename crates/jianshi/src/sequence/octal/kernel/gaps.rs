//! What a sift reads: the values that it looks for, and a stretch of splits as bytes.
//!
//! The values are held in eight *slots*. Those of one slot differ only in their lowest nibble, so a number is among
//! them just if each of its nibbles is in the slot's set for that nibble. A byte shuffle tests all slots at once.

#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only the paths with shuffles sift"))]

use super::CHUNK;

/// A byte for each value, which is 1 if some option has it and otherwise 0. Each slot finds a gap at the end.
pub(crate) type Marks = [u8; (1 << 16) + SLOTS * GROUP];
/// A bit for each split of a stretch.
pub(super) type Hits = [u64; STRETCH / CHUNK];

/// So many values in a row may share a slot.
pub(crate) const GROUP: usize = 16;
pub(crate) const SLOTS: usize = 8;
/// Splits that are sifted for the same gaps. Their bytes stay in the first-level cache.
pub(crate) const STRETCH: usize = 32 * CHUNK;

/// For each of the three low nibbles, a byte for each digit, with a bit for each slot that has it.
/// Numbers that differ only above those are not told apart.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps(pub(super) [[u8; 16]; 3]);

/// A byte for each value of a group, which is 1 if it is not marked.
#[inline(always)]
pub(crate) fn unmarked(marks: &Marks, group: usize) -> u128 {
    u128::from_le_bytes(marks.as_chunks().0[group]) ^ u128::from_le_bytes([1; GROUP])
}

impl Gaps {
    /// Gives a slot to a group, or takes it back.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, slot: usize, group: usize) {
        self.0[1][group % 16] ^= 1 << slot;
        self.0[2][group / 16 % 16] ^= 1 << slot;
    }

    /// Makes each slot hold the values of its group that are not marked. Returns a bit for each that has none.
    #[inline(always)]
    pub(crate) fn update(&mut self, groups: &[usize; SLOTS], marks: &Marks) -> u8 {
        let mut digits = 0;
        let mut empty = 0;
        for &group in groups.iter().rev() {
            let members = unmarked(marks, group);
            digits = digits << 1 | members;
            empty = empty << 1 | u8::from(members == 0);
        }
        self.0[0] = digits.to_le_bytes();
        empty
    }
}

/// The low and the high bytes of a stretch of values, with room for it to start up to a chunk in.
#[repr(align(64))]
pub(crate) struct Planes([[u8; STRETCH + CHUNK]; 2]);

impl Planes {
    pub(crate) fn new() -> Self {
        Self([[0; STRETCH + CHUNK]; 2])
    }

    #[inline(always)]
    pub(crate) fn fill<'a>(&mut self, values: impl Iterator<Item = &'a u16>) {
        let [lows, highs] = &mut self.0;
        for ((low, high), value) in lows.iter_mut().zip(highs).zip(values) {
            *low = *value as u8;
            *high = (value >> 8) as u8;
        }
    }

    #[inline(always)]
    pub(super) fn chunks(&self, plane: usize, start: usize) -> &[[u8; CHUNK]] {
        self.0[plane][start..][..STRETCH].as_chunks().0
    }
}

/// At most a stretch of splits, with no value above [`Self::LARGEST`].
pub(crate) struct Splits<'a> {
    pub(crate) count: usize,
    /// The smaller parts and the larger, in the order of the splits. The larger start `shift` places in.
    pub(crate) planes: &'a [Planes; 2],
    pub(crate) shift: usize,
}

impl Splits<'_> {
    /// A shuffle gives nothing for a byte whose top bit is set.
    pub(crate) const LARGEST: u16 = u16::MAX / 2;

    /// The value of one of them.
    #[inline(always)]
    pub(super) fn value(&self, at: usize) -> usize {
        let [small, large] = self.planes;
        let byte = |plane: usize| small.0[plane][at % STRETCH] ^ large.0[plane][at % STRETCH + self.shift % CHUNK];
        u16::from_le_bytes([byte(0), byte(1)]).into()
    }

    /// For each chunk, the low bytes of the smaller and the larger parts, and then their high bytes.
    #[inline(always)]
    pub(super) fn chunks(&self) -> impl Iterator<Item = (Pair<'_>, Pair<'_>)> {
        let [small, large] = self.planes;
        let lows = small.chunks(0, 0).iter().zip(large.chunks(0, self.shift));
        let highs = small.chunks(1, 0).iter().zip(large.chunks(1, self.shift));
        lows.zip(highs)
    }

    /// Marks the values of the `hits`. False if there are none.
    #[inline(always)]
    pub(super) fn mark(&self, hits: &Hits, marks: &mut Marks) -> bool {
        // No branch could foresee which chunks have a hit, so those are found first.
        let mut chunks =
            hits.iter().enumerate().fold(0u32, |chunks, (chunk, &hits)| chunks | u32::from(hits != 0) << chunk);
        let has_hits = chunks != 0;
        while chunks != 0 {
            let chunk = chunks.trailing_zeros() as usize;
            let mut hits = hits[chunk];
            while hits != 0 {
                let at = CHUNK * chunk + hits.trailing_zeros() as usize;
                // The planes go on after the last split.
                if at < self.count {
                    marks[self.value(at)] = 1;
                }
                hits &= hits - 1;
            }
            chunks &= chunks - 1;
        }
        has_hits
    }
}

type Pair<'a> = (&'a [u8; CHUNK], &'a [u8; CHUNK]);
