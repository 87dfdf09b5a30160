//! The numbers on one line: a fast scan for plain ones, and the full reader for the rest.

use std::ops::Range;

use dashu_int::UBig;

use crate::cli::encoding::decode;
use crate::error::Result;
use crate::number::{list, word};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, command};

/// Numbers that have been read and not yet used.
#[derive(Default)]
pub(super) struct Numbers {
    /// A number too large for a word stands here as the largest word.
    pub(super) words: Vec<u64>,
    /// Those larger numbers, by index, ascending.
    pub(super) large: Vec<(usize, UBig)>,
}

impl Numbers {
    pub(super) fn copy_to(&self, range: Range<usize>, numbers: &mut Vec<UBig>) {
        numbers.clear();
        numbers.extend(self.words[range.clone()].iter().map(|&word| UBig::from(word)));
        let first = self.large.partition_point(|(index, _)| *index < range.start);
        for (index, number) in self.large[first..].iter().take_while(|(index, _)| *index < range.end) {
            numbers[index - range.start].clone_from(number);
        }
    }

    /// Forgets the first `count`.
    #[inline]
    pub(super) fn consume(&mut self, count: usize) {
        if count == self.words.len() {
            self.words.clear();
            self.large.clear();
        } else if count > 0 {
            self.words.drain(..count);
            self.large.retain_mut(|(index, _)| index.checked_sub(count).map(|moved| *index = moved).is_some());
        }
    }
}

/// The leading digits among eight bytes: how many there are, and their value.
#[inline]
fn eight_digits(bytes: [u8; 8]) -> (usize, u64) {
    const EACH: u64 = u64::MAX / 255;
    let values = u64::from_le_bytes(bytes) ^ (0x30 * EACH);
    // A carry out of a byte that is no digit can only spoil the bytes after it.
    let count = ((values.wrapping_add(0x76 * EACH) | values) & (0x80 * EACH)).trailing_zeros() / 8;
    let values = values.checked_shl(64 - 8 * count).unwrap_or(0);
    let pairs = (values.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (count as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// The number that starts at `at`, and where it ends, if it fits a word.
#[inline]
fn scan_word(block: &[u8], mut at: usize) -> Option<(u64, usize)> {
    const POWERS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let mut value = 0u64;
    loop {
        let bytes = block[at..]
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|index| block.get(at + index).copied().unwrap_or(0)));
        let (count, digits) = eight_digits(bytes);
        value = value.checked_mul(POWERS[count])?.checked_add(digits)?;
        if count < 8 {
            return Some((value, at + count));
        }
        at += 8;
    }
}

#[derive(Default)]
pub(super) struct LineReader {
    /// Lines with no number, before the first that has one.
    pub(super) headers: usize,
    /// The last of them, which may come again where files were joined.
    header: String,
    pub(super) past_headers: bool,
    /// The user has been told that commas separate heaps.
    noted: bool,
    scratch: Vec<UBig>,
}

impl LineReader {
    /// Reads a line of plain words from `at`, and returns the index of its line end.
    /// Anything doubtful is left to [`Self::read`].
    #[inline]
    pub(super) fn scan(&self, block: &[u8], mut at: usize, words: &mut Vec<u64>) -> Option<usize> {
        if !self.past_headers {
            return None;
        }
        let mut commas = 0;
        loop {
            match block[at] {
                first @ b'0'..=b'9' => {
                    let (value, end) = scan_word(block, at)?;
                    let maybe_thousands = commas == 1
                        && end - at == 3
                        && !self.noted
                        && words.last().is_some_and(|&before| before < 1000);
                    if first == b'0' && end - at > 1 || maybe_thousands {
                        return None;
                    }
                    words.push(value);
                    (at, commas) = (end, 0);
                    continue;
                }
                b'\n' | b'\r' => return Some(at),
                b' ' | b'\t' => {}
                b',' | b';' if commas == 0 => commas = 1,
                _ => return None,
            }
            at += 1;
        }
    }

    /// Reads any line. Returns a note for the user, the first time that one applies.
    pub(super) fn read(&mut self, line: &[u8], numbers: &mut Numbers) -> Result<Option<Message>> {
        let text = decode(line)?;
        let text = plain(&text);
        let text = text.split('#').next().unwrap_or_default().trim_matches(' ');
        if text.trim_matches([',', ';', '"', ' ', '\t']).is_empty() || text == self.header {
            return Ok(None);
        } else if !self.past_headers && is_header(text) {
            self.headers += 1;
            text.clone_into(&mut self.header);
            return Ok(None);
        } else if !self.past_headers
            && self.header.trim_start_matches('"').starts_with([',', ';', '\t'])
            && !text.starts_with([',', ';', '\t'])
        {
            return Err(command::unnamed_column(quoted(&self.header)).into());
        }
        self.past_headers = true;
        self.scratch.clear();
        let note = list::read_list(text, &mut self.scratch)?.filter(|_| !std::mem::replace(&mut self.noted, true));
        for number in self.scratch.drain(..) {
            numbers.words.push(word(&number).unwrap_or(u64::MAX));
            if word(&number).is_none() {
                numbers.large.push((numbers.words.len() - 1, number));
            }
        }
        Ok(note)
    }
}

/// A header has no cell that starts as a number does. `heap 1,heap 2` is one; `x 5` is a bad line.
fn is_header(text: &str) -> bool {
    let starts_as_number = |cell: &str| {
        cell.trim_start_matches([' ', '"', '\'', '(', '[', '{', '+', '-', '.'])
            .starts_with(|first: char| first.is_numeric())
    };
    let delimiters = [',', ';', '\t'];
    if text.contains(delimiters) {
        return !text.split(delimiters).any(starts_as_number);
    }
    !text.split(' ').any(starts_as_number)
}
