//! The word-parallel sweep: outcomes in bulk, for any game whose moves are rays and offsets.
//!
//! A *row* is a line of positions that differ only in the last coordinate. Rows are visited in
//! lexicographic order, so every option is settled before the position that has it.
//!
//! - For each ray there is one bit a line: does it hold a losing position yet? The lines that cross
//!   a row have consecutive bits, so 64 positions are tested at once.
//! - For the offsets there is a ring of the next few rows, on which each losing position marks
//!   those that reach it.
//! - The losing positions of a row are the zeros of the OR of those bits. If a ray runs along the
//!   row, only the first zero counts.
//! - In a symmetric game only sorted positions are visited, and lines that are reorderings of each
//!   other share their bit.

mod arena;
mod plan;
mod probe;
pub(crate) mod ranking;
mod rows;
#[cfg(test)]
mod tests;
mod wavefront;

pub(crate) use plan::Plan;

/// Receives the losing positions of one thread, in no particular order.
pub(crate) trait Sink: Send {
    fn losing(&mut self, position: &[i64]);

    /// Up to 64 losing positions of one row: bit i stands for `position` with i added to its last
    /// coordinate, which is a multiple of 64.
    #[inline]
    fn losing_word(&mut self, position: &mut [i64], bits: u64) {
        each_in_word(position, bits, |position| self.losing(position));
    }

    /// A full sink ends the sweep early.
    fn is_full(&self) -> bool {
        false
    }
}

/// Visits the positions that [`Sink::losing_word`] stands for.
#[inline]
pub(crate) fn each_in_word(position: &mut [i64], mut bits: u64, mut visit: impl FnMut(&[i64])) {
    let last = position.len() - 1;
    let first = position[last];
    while bits != 0 {
        position[last] = first + i64::from(bits.trailing_zeros());
        visit(position);
        bits &= bits - 1;
    }
    position[last] = first;
}
