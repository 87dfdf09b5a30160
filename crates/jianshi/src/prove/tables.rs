//! The tables that laws are learnt from.

use crate::error::Result;

/// Whether each position of a cube loses. The first number changes fastest.
pub(crate) struct Cube {
    pub(crate) side: usize,
    pub(crate) loses: Vec<bool>,
}

/// All the losing positions whose numbers are below `side`. Where they are few, this goes far beyond a cube.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Losers {
    pub(crate) tracks: usize,
    /// One position after the other.
    pub(crate) numbers: Vec<u64>,
    pub(crate) side: u64,
}

/// Works out the outcomes of a subject's positions.
pub(crate) trait Tables {
    /// A cube of at least this side.
    fn cube(&mut self, side: usize) -> Result<Cube>;

    /// As many losers as so many `steps` find, up to `most`. `None` if that needs a cube.
    fn losers(&mut self, steps: u64, most: usize) -> Result<Option<Losers>>;
}

/// The letters of a position on these ascending `places`, the highest first. No digit may reach the `radix`.
pub(super) fn spell(position: &[u64], places: &[u64], radix: usize) -> Vec<usize> {
    let mut word = vec![0; places.len()];
    for &number in position.iter().rev() {
        let mut rest = number;
        for (letter, place) in word.iter_mut().zip(places.iter().rev()) {
            *letter = *letter * radix + (rest / place) as usize;
            rest %= place;
        }
    }
    word
}

impl Cube {
    pub(super) fn position(&self, cell: usize, tracks: usize) -> impl Iterator<Item = u64> + Clone {
        (0..tracks as u32).map(move |track| (cell / self.side.pow(track) % self.side) as u64)
    }

    /// As much of it as has no more than `most` losers.
    pub(super) fn losers(&self, tracks: usize, most: usize) -> Losers {
        let mut losers = Losers { tracks, numbers: Vec::new(), side: self.side as u64 };
        for (cell, _) in self.loses.iter().enumerate().filter(|(_, loses)| **loses) {
            let position = self.position(cell, tracks);
            if position.clone().all(|number| number < losers.side) {
                losers.numbers.extend(position);
            }
            if losers.count() > most {
                losers = losers.at_most(most);
            }
        }
        losers
    }

    /// Whether a position is in the cube, and loses.
    pub(super) fn has_loser(&self, position: &[u64]) -> bool {
        let side = self.side as u64;
        position.iter().all(|&number| number < side)
            && self.loses[position.iter().rfold(0, |cell, number| cell * side + number) as usize]
    }
}

impl Losers {
    pub(super) fn count(&self) -> usize {
        self.numbers.len() / self.tracks
    }

    pub(super) fn positions(&self) -> impl DoubleEndedIterator<Item = &[u64]> {
        self.numbers.chunks_exact(self.tracks)
    }

    /// Those below a smaller `side`.
    pub(crate) fn below(&self, side: u64) -> Self {
        let within = self.positions().filter(|position| position.iter().all(|&number| number < side));
        Self { tracks: self.tracks, numbers: within.flatten().copied().collect(), side }
    }

    /// Those below some side that leaves no more than `most`.
    pub(super) fn at_most(&self, most: usize) -> Self {
        let mut losers = self.clone();
        while losers.count() > most {
            losers = losers.below(losers.side * 7 / 8);
        }
        losers
    }
}
