//! What the options of one position have shown.

use super::UNKNOWN;
use super::window::Window;

#[derive(Default)]
pub(super) struct Seen {
    pub(super) has_move: bool,
    pub(super) wins: bool,
    pub(super) unknown: bool,
    pub(super) work: usize,
    /// `marks[v] == stamp` if an option has value v. Its length is a power of two above every
    /// value so far, so it holds their xors too.
    pub(super) marks: Vec<u32>,
    pub(super) stamp: u32,
    pub(super) with_values: bool,
}

impl Seen {
    #[inline]
    pub(super) fn note(&mut self, value: u32) {
        self.wins |= value == 0 && !self.with_values;
        match self.marks.get_mut(value as usize) {
            Some(mark) => *mark = self.stamp,
            None => self.unknown |= value == UNKNOWN,
        }
    }

    #[inline]
    pub(super) fn note_all(&mut self, values: impl Iterator<Item = u32>, are_known: bool) {
        if self.with_values && are_known {
            let (marks, stamp) = (&mut self.marks[..], self.stamp);
            values.for_each(|value| marks[value as usize] = stamp);
        } else {
            for value in values {
                self.has_move = true;
                self.note(value);
            }
        }
    }

    /// The least value that is neither marked nor in a window.
    #[inline]
    pub(super) fn least_missing(&self, windows: &[&Window]) -> u32 {
        let mut word = windows.iter().map(|window| window.full).max().unwrap_or(0);
        loop {
            // Long stretches of values are usually all present, so skip them four words at a time.
            let four = |window: &&Window| {
                window.values.get(word..).and_then(<[u64]>::first_chunk).copied().unwrap_or([0u64; 4])
            };
            if windows.iter().map(four).fold([0; 4], |all, more| std::array::from_fn(|index| all[index] | more[index]))
                == [!0; 4]
            {
                word += 4;
                continue;
            }
            for word in word..word + 4 {
                let mut open = !windows.iter().fold(0, |bits, window| bits | window.values.get(word).unwrap_or(&0));
                while open != 0 {
                    let value = 64 * word + open.trailing_zeros() as usize;
                    if self.marks.get(value) != Some(&self.stamp) {
                        return value as u32;
                    }
                    open &= open - 1;
                }
            }
            word += 4;
        }
    }
}
