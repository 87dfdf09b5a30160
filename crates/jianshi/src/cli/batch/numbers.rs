//! Numbers that have been read and not yet used: in machine words, with the few larger ones beside them.

use std::ops::Range;

use dashu_int::UBig;

use crate::number::{list, word};
use crate::text::typed::quoted;
use crate::text::{Message, input};

#[derive(Default)]
pub(super) struct Numbers {
    /// A number too large for a word stands here as the largest word.
    pub(super) words: Vec<u64>,
    /// Those larger numbers, by index, ascending.
    large: Vec<(usize, UBig)>,
    /// The memory of their digits.
    large_bytes: u64,
}

fn digit_bytes(number: &UBig) -> u64 {
    size_of_val(number.as_words()) as u64
}

impl Numbers {
    pub(super) fn push(&mut self, number: UBig) {
        let small = word(&number);
        if small.is_none() {
            self.large_bytes += digit_bytes(&number);
            self.large.push((self.words.len(), number));
        }
        self.words.push(small.unwrap_or(u64::MAX));
    }

    #[inline]
    pub(super) fn are_words(&self) -> bool {
        self.large.is_empty()
    }

    /// The memory that they hold.
    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        let lists = self.words.capacity() * size_of::<u64>() + self.large.capacity() * size_of::<(usize, UBig)>();
        lists as u64 + self.large_bytes
    }

    #[inline]
    fn large_in(&self, range: &Range<usize>) -> &[(usize, UBig)] {
        if self.are_words() {
            return &[];
        }
        let before = |end: usize| self.large.partition_point(|(index, _)| *index < end);
        &self.large[before(range.start)..before(range.end)]
    }

    /// The memory of the digits of the large numbers in the range.
    #[inline]
    pub(super) fn large_bytes_in(&self, range: &Range<usize>) -> u64 {
        self.large_in(range).iter().map(|(_, number)| digit_bytes(number)).sum()
    }

    pub(super) fn get(&self, index: usize) -> UBig {
        match self.large_in(&(index..index + 1)) {
            [(_, number)] => number.clone(),
            _ => self.words[index].into(),
        }
    }

    #[inline]
    pub(super) fn append_to(&self, range: Range<usize>, numbers: &mut Vec<UBig>) {
        let first = numbers.len();
        numbers.extend(self.words[range.clone()].iter().map(|&word| UBig::from(word)));
        for (index, number) in self.large_in(&range) {
            numbers[first + index - range.start].clone_from(number);
        }
    }

    /// Forgets the first `count`.
    #[inline]
    pub(super) fn consume(&mut self, count: usize) {
        if count == self.words.len() {
            self.words.clear();
            self.large.clear();
            self.large_bytes = 0;
        } else if count > 0 {
            self.consume_some(count);
        }
    }

    fn consume_some(&mut self, count: usize) {
        self.large_bytes -= self.large_bytes_in(&(0..count));
        self.words.drain(..count);
        self.large.retain(|(index, _)| *index >= count);
        for (index, _) in &mut self.large {
            *index -= count;
        }
    }

    /// Gives back the room that a long line took.
    pub(super) fn shrink(&mut self) {
        self.words.shrink_to_fit();
        self.large.shrink_to_fit();
    }
}

/// Refuses a cell such as `1 200`.
pub(super) fn refuse_spaced_thousands(cell: &str) -> Result<(), Message> {
    if cell.contains(' ') && list::is_thousands(&cell.replace(' ', ",")) {
        let (one, several) = (cell.replace(' ', ""), cell.replace(' ', ", "));
        return Err(input::one_number_or_several(quoted(cell), quoted(&one), quoted(&several)));
    }
    Ok(())
}
