//! The values on a stretch of a line, kept up to date as the stretch slides.
//!
//! A run of options is evenly spaced in the table. From one position to the next on a line, such
//! a run mostly gains a cell or loses one, so a ray of any length, bounded or not, costs O(1).

use super::{ILLEGAL, UNKNOWN};

#[derive(Clone, Default)]
pub(super) struct Window {
    /// The cells `low`, `low + stride`, … before `end`.
    low: usize,
    end: usize,
    pub(super) unknown: u32,
    pub(super) losing: u32,
    /// The values present, as bits.
    pub(super) values: Vec<u64>,
    /// How many leading words of `values` are all ones.
    pub(super) full: usize,
    /// How often each value occurs. Kept only once a cell has had to leave.
    counts: Option<Vec<u32>>,
}

impl Window {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + 8 * self.values.capacity() + self.counts.as_ref().map_or(0, |counts| 4 * counts.capacity())
    }

    #[inline(always)]
    fn add(&mut self, value: u32, with_values: bool) {
        self.unknown += u32::from(value == UNKNOWN);
        self.losing += u32::from(value == 0);
        if !with_values || value >= ILLEGAL {
            return;
        }
        let value = value as usize;
        if self.values.len() <= value / 64 {
            self.values.resize((value / 256 + 1) * 4, 0);
        }
        self.values[value / 64] |= 1 << (value % 64);
        if let Some(counts) = &mut self.counts {
            counts.resize(64 * self.values.len(), 0);
            counts[value] += 1;
        }
    }

    fn remove(&mut self, value: u32) {
        self.unknown -= u32::from(value == UNKNOWN);
        self.losing -= u32::from(value == 0);
        if let Some(counts) = self.counts.as_mut().filter(|_| value < ILLEGAL) {
            let value = value as usize;
            counts[value] -= 1;
            if counts[value] == 0 {
                self.values[value / 64] &= !(1 << (value % 64));
                self.full = self.full.min(value / 64);
            }
        }
    }

    /// Moves to the cells from `low` to before `end`, which are a multiple of `stride` from its own.
    /// Returns how far its ends travelled.
    #[inline]
    pub(super) fn slide(&mut self, cells: &[u32], low: usize, end: usize, stride: usize, with_values: bool) -> usize {
        let mut travel = self.low.abs_diff(low) + self.end.abs_diff(end);
        let is_far = self.end == 0 || travel >= end - low;
        if is_far || with_values && self.counts.is_none() && (low > self.low || end < self.end) {
            self.values.clear();
            self.counts = (!is_far || self.counts.is_some()).then(Vec::new);
            (self.low, self.end, self.unknown, self.losing, self.full, travel) = (low, low, 0, 0, 0, end - low);
        }
        while self.end < end {
            self.add(cells[self.end], with_values);
            self.end += stride;
        }
        while self.low > low {
            self.low -= stride;
            self.add(cells[self.low], with_values);
        }
        while self.end > end {
            self.end -= stride;
            self.remove(cells[self.end]);
        }
        while self.low < low {
            self.remove(cells[self.low]);
            self.low += stride;
        }
        while self.values.get(self.full) == Some(&!0) {
            self.full += 1;
        }
        travel
    }
}
