//! For each flat, which values of one band are on it. The loops here are shaped so that a set is one vector.

use crate::budget::zeroed;
use crate::error::Result;

/// The values of a band, as bits.
pub(super) type Set = [u64; 4];
pub(super) const BAND: usize = 8 * size_of::<Set>();
const FULL: Set = [!0; 4];

/// The set of each value alone. A set is always written whole, because a processor cannot pass on a store of one
/// word to a load of the vector that holds it.
static SINGLES: [Set; BAND] = {
    let mut sets = [[0; 4]; BAND];
    let mut value = 0;
    while value < BAND {
        sets[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    sets
};

#[inline(always)]
pub(super) fn least_missing(set: &Set) -> Option<usize> {
    // Which word has the gap is hard to predict, so it is found without a branch.
    let gaps = (0..set.len()).fold(0u32, |gaps, word| gaps | u32::from(set[word] != !0) << word);
    let word = gaps.trailing_zeros() as usize;
    Some(64 * word + set.get(word)?.trailing_ones() as usize)
}

#[inline(always)]
fn union(mut set: Set, other: Set) -> Set {
    set.iter_mut().zip(other).for_each(|(word, more)| *word |= more);
    set
}

/// The sets that the positions of a row read, or add their values to.
#[derive(Clone, Copy)]
pub(super) struct Track {
    /// The set for the row's first point.
    pub(super) first: i64,
    pub(super) stride: i64,
}

impl Track {
    #[inline(always)]
    fn at(self, along: i64) -> usize {
        (self.first + self.stride * along) as usize
    }
}

#[derive(Default)]
pub(super) struct Sets {
    sets: Vec<Set>,
    /// A bit for each set that is full, and a spare word.
    full: Vec<u64>,
}

impl Sets {
    pub(super) fn new(count: usize) -> Result<Self> {
        Ok(Self { sets: zeroed(count)?, full: zeroed(count / 64 + 2)? })
    }

    /// All that the `tracks` have at a place in the row.
    #[inline(always)]
    pub(super) fn union(&self, tracks: &[Track], along: i64) -> Set {
        tracks.iter().fold(Set::default(), |all, track| union(all, self.sets[track.at(along)]))
    }

    /// A bit for each of 64 places from `first` on, which is set only if one of the `tracks` is full there.
    #[inline(always)]
    pub(super) fn known_full(&self, tracks: &[Track], first: i64) -> u64 {
        let mut known = 0;
        for track in tracks {
            let at = track.at(first);
            let bits =
                ((u128::from(self.full[at / 64 + 1]) << 64 | u128::from(self.full[at / 64])) >> (at % 64)) as u64;
            known |= match track.stride {
                0 => (bits & 1).wrapping_neg(),
                1 => bits,
                _ => 0,
            };
        }
        known
    }

    /// Clears the lowest of the bits for `places` from `first` on, up to one where the `tracks` lack some value.
    #[inline(always)]
    pub(super) fn skip_full(&self, tracks: &[Track], first: i64, mut places: u64) -> u64 {
        while places != 0 && self.union(tracks, first + i64::from(places.trailing_zeros())) == FULL {
            places &= places - 1;
        }
        places
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, tracks: &[Track], along: i64, value: usize) {
        let single = SINGLES[value % BAND];
        for track in tracks {
            let at = track.at(along);
            let set = union(self.sets[at], single);
            self.sets[at] = set;
            if set.iter().fold(!0, |all, word| all & word) == !0 {
                self.full[at / 64] |= 1 << (at % 64);
            }
        }
    }
}
