//! An option whose parts may differ in length and in number, and what else a game with such options may have.

/// One of two players who have different moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    /// Whoever moves first from the typed position.
    #[default]
    First,
    Second,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What happens to the player who is to move, in a game that may go on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum OutcomeClass {
    /// They can force a win in finitely many moves.
    #[serde(rename = "N")]
    Win,
    /// The other player can.
    #[serde(rename = "P")]
    Loss,
    /// Neither can.
    #[serde(rename = "D")]
    Draw,
}

/// The parts that a move leaves in place of one. Copies of a part are counted, and not listed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pieces {
    words: Vec<i64>,
    /// Where each ends among the words, and its copies.
    ends: Vec<(usize, usize)>,
    count: usize,
    /// The move wins at once.
    pub(crate) wins: bool,
}

impl Pieces {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
        self.count = 0;
        self.wins = false;
    }

    #[inline]
    pub(crate) fn push(&mut self, piece: &[i64], copies: usize) {
        self.words.extend_from_slice(piece);
        self.ends.push((self.words.len(), copies));
        self.count += copies;
    }

    /// With the copies.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The numbers of them all, without the copies.
    #[inline]
    pub(crate) fn words(&self) -> &[i64] {
        &self.words
    }

    /// Each with its copies.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[i64], usize)> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, copies)| (&self.words[std::mem::replace(&mut start, end)..end], copies))
    }

    pub(crate) fn change_each(&mut self, mut change: impl FnMut(&mut [i64])) {
        let mut start = 0;
        for &(end, _) in &self.ends {
            change(&mut self.words[start..end]);
            start = end;
        }
    }
}
