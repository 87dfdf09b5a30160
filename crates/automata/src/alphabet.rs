//! Letters: one digit for each of some tracks.

use crate::{Exhausted, Result};

/// A set of tracks. A letter is the number whose digits are theirs, the lowest track's least significant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    radix: usize,
    tracks: Vec<usize>,
    letters: usize,
}

impl Alphabet {
    const MAX_LETTERS: usize = 1 << 18;

    /// These `tracks`, each with the digits below `radix`.
    ///
    /// # Errors
    /// If that makes more than 2^18 letters, or none.
    pub fn new(radix: usize, tracks: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut tracks: Vec<usize> = tracks.into_iter().collect();
        tracks.sort_unstable();
        tracks.dedup();
        let letters = tracks.iter().try_fold(1usize, |letters, _| letters.checked_mul(radix));
        let letters = letters.filter(|letters| (1..=Self::MAX_LETTERS).contains(letters)).ok_or(Exhausted)?;
        Ok(Self { radix, tracks, letters })
    }

    /// How many digits there are.
    #[must_use]
    pub fn radix(&self) -> usize {
        self.radix
    }

    /// The tracks, ascending.
    #[must_use]
    pub fn tracks(&self) -> &[usize] {
        &self.tracks
    }

    /// How many letters there are.
    #[must_use]
    pub fn letters(&self) -> usize {
        self.letters
    }

    /// The digits of a letter, by track.
    pub fn digits(&self, letter: usize) -> impl Iterator<Item = usize> + use<> {
        let radix = self.radix;
        std::iter::successors(Some(letter), move |rest| Some(rest / radix))
            .map(move |rest| rest % radix)
            .take(self.tracks.len())
    }

    /// For each letter, the sum of its digits, each times the weight of its track.
    pub fn weighted(&self, weight: impl Fn(usize) -> i64) -> Vec<i64> {
        let mut sums = vec![0];
        for weight in self.tracks.iter().map(|&track| weight(track)) {
            let lower = sums.len();
            (lower..lower * self.radix).for_each(|letter| sums.push(sums[letter - lower] + weight));
        }
        sums
    }

    /// For each letter, the letter that its digits on these `tracks` make, in that order.
    pub(crate) fn read_as(&self, tracks: &[usize]) -> Vec<u32> {
        let places = |track: usize| (0..).zip(tracks).filter(move |(_, other)| **other == track);
        let sums = self.weighted(|track| places(track).map(|(place, _)| (self.radix as i64).pow(place)).sum());
        sums.into_iter().map(|letter| letter as u32).collect()
    }
}
