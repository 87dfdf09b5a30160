//! The numbers on one line: a fast scan for plain ones, and the full reader for the rest.

use std::ops::Range;

use dashu_int::UBig;

use crate::cli::encoding::decode;
use crate::error::Result;
use crate::number::{list, word};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, command, input};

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
        // Commas since the last number, and which kinds of gap have been seen: 1 spaces, 2 any other.
        let (mut commas, mut gaps, held) = (0, 0, words.len());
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
                    if words.len() > held {
                        gaps |= if commas == 0 && block[at - 1] == b' ' { 1 } else { 2 };
                    }
                    words.push(value);
                    (at, commas) = (end, 0);
                    continue;
                }
                b'\n' | b'\r' => return (gaps != 3).then_some(at),
                b' ' | b'\t' => {}
                b',' | b';' if commas == 0 && words.len() > held => commas = 1,
                _ => return None,
            }
            at += 1;
        }
    }

    /// Reads any line. Returns a note for the user, the first time that one applies.
    pub(super) fn read(&mut self, line: &[u8], numbers: &mut Numbers) -> Result<Option<Message>> {
        let text = decode(line)?;
        let text = plain(&text);
        let text = without_comment(&text).trim_matches(' ');
        if text.trim_matches([',', ';', '"', ' ', '\t']).is_empty() || text == self.header || text.starts_with("```") {
            return Ok(None);
        } else if !self.past_headers && is_header(text) {
            self.headers += 1;
            text.clone_into(&mut self.header);
            return Ok(None);
        }
        self.check_cells(text)?;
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

    /// Refuses a row of a spreadsheet that would be read as another position than was meant.
    fn check_cells(&self, text: &str) -> std::result::Result<(), Message> {
        let first_is_empty = |row: &str| row.trim_start_matches('"').starts_with(DELIMITERS);
        if self.header.contains(DELIMITERS) && text.contains(DELIMITERS) {
            match (first_is_empty(&self.header), first_is_empty(text)) {
                (true, false) => return Err(command::unnamed_column(quoted(&self.header))),
                (false, true) => return Err(command::first_cell_empty()),
                _ => {}
            }
        }
        let mut cells = text.split(DELIMITERS).map(str::trim).filter(|_| text.contains(DELIMITERS));
        match cells.find(|cell| cell.contains(' ') && list::is_thousands(&cell.replace(' ', ","))) {
            Some(cell) => Err(input::one_number_or_several(
                quoted(cell),
                quoted(&cell.replace(' ', "")),
                quoted(&cell.replace(' ', ", ")),
            )),
            None => Ok(()),
        }
    }
}

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A spreadsheet's `#N/A` or `#DIV/0!` is a bad cell, not a comment.
fn without_comment(text: &str) -> &str {
    const ERRORS: [&str; 8] = ["N/A", "DIV/0", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!"];
    match text.split_once('#') {
        Some((before, after)) if !ERRORS.iter().any(|error| after.starts_with(error)) => before,
        _ => text,
    }
}

/// A header has no cell that starts as a number does. `heap 1,heap 2` is one; `x 5` is a bad line.
fn is_header(text: &str) -> bool {
    let starts_as_number = |cell: &str| {
        cell.trim_start_matches([' ', '"', '\'', '(', '[', '{', '+', '-', '.'])
            .starts_with(|first: char| first.is_numeric())
    };

    if text.contains(DELIMITERS) {
        return !text.split(DELIMITERS).any(starts_as_number);
    }
    !text.split(' ').any(starts_as_number)
}
