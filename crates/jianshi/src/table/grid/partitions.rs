//! The values of all the ways to split a total into several heaps.
//!
//! A split in m is its smallest part beside a split in m − 1, so each total keeps the set of values of its splits in
//! fewer parts. A heap then costs one pass over a set for each size of that smallest part.

use crate::lang::Partition;

/// Values as bits, in a power of two of words, so that it can hold their xors too.
type Set = Vec<u64>;

pub(super) struct Partitions {
    shape: Partition,
    /// For two parts, three and so on, short of all: the set of each total so far.
    sets: Vec<Vec<Set>>,
    pub(super) bytes: usize,
}

/// The word with each bit i moved to i xor `change`.
#[inline]
fn with_bits_moved(mut word: u64, change: usize) -> u64 {
    // Mask j has the bits whose index lacks its own bit j.
    const MASKS: [u64; 6] = [!0 / 3, !0 / 5, !0 / 17, !0 / 257, !0 / 65537, !0 >> 32];
    for (level, mask) in MASKS.into_iter().enumerate() {
        if change >> level & 1 == 1 {
            word = (word & mask) << (1 << level) | (word >> (1 << level)) & mask;
        }
    }
    word
}

impl Partitions {
    pub(super) fn new(shape: Partition) -> Self {
        Self { shape, sets: vec![Vec::new(); shape.parts - 2], bytes: 0 }
    }

    /// The set for so many `parts` of a total, given those for one part less. Every value is below 64·`words`.
    fn set(&self, parts: usize, total: usize, values: &[u32], words: usize) -> Set {
        let mut set = vec![0; words];
        let smallest_parts = self.shape.least..=total / parts;
        if parts == 2 {
            for smallest in smallest_parts {
                let value = (values[smallest] ^ values[total - smallest]) as usize;
                set[value / 64] |= 1 << (value % 64);
            }
            return set;
        }
        // Moving bits within a word is slow, so the sets that need the same move are joined first.
        let mut joined = vec![0; 64 * words];
        for smallest in smallest_parts {
            let value = values[smallest] as usize;
            let joined = &mut joined[value % 64 * words..][..words];
            for (index, word) in self.sets[parts - 3][total - smallest].iter().enumerate() {
                joined[index ^ (value / 64)] |= word;
            }
        }
        for (change, joined) in
            joined.chunks(words).enumerate().filter(|(_, joined)| joined.iter().any(|&word| word != 0))
        {
            for (word, &more) in set.iter_mut().zip(joined) {
                *word |= with_bits_moved(more, change);
            }
        }
        set
    }

    /// Gives `note` the value of each option of the heap that follows the `values`, which are all below `bound`,
    /// a power of two. Returns the work done.
    pub(super) fn each(&mut self, values: &[u32], bound: usize, mut note: impl FnMut(u32)) -> usize {
        let Partition { taken, parts, least } = self.shape;
        let Some(total) = values.len().checked_sub(taken).filter(|&total| total >= parts * least) else { return 0 };
        let words = bound.div_ceil(64);
        let mut work = 0;
        for fewer in 2..parts {
            while self.sets[fewer - 2].len() <= total - (parts - fewer) * least {
                let set = self.set(fewer, self.sets[fewer - 2].len(), values, words);
                self.bytes += size_of_val(&set[..]) + 2 * size_of::<Set>();
                self.sets[fewer - 2].push(set);
                work += total * words / 4;
            }
        }
        for (index, mut word) in self.set(parts, total, values, words).into_iter().enumerate() {
            while word != 0 {
                note(64 * index as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
        work + total * words / 4
    }
}
