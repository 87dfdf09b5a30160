//! The fast path, for lines of nothing but machine words. It declines anything doubtful, for the full reader to judge.
//!
//! A block ends with a line end, so no scan runs off it.

use crate::number::list::is_thousands;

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
#[inline(always)]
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

/// The kinds of gap between two numbers, as bits. Where a line mixes them, one may lie inside a number.
const SPACE: u8 = 1;
const COMMA: u8 = 2;
const SEMICOLON_OR_TAB: u8 = 4;

/// What to make of `3,100`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Commas {
    #[default]
    MayMarkThousands,
    /// The user has been told so.
    Separate,
}

/// Whether a line with commas between all its numbers ends as `1,200` does.
#[inline]
fn ends_like_thousands(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    if !matches!(line, [.., b',', _, _, _]) {
        return false;
    }
    let last = line.rsplit(u8::is_ascii_whitespace).next().unwrap_or(line);
    str::from_utf8(last).is_ok_and(is_thousands)
}

/// Reads a list of words from `at`, and returns the index of its line end.
#[inline(always)]
pub(super) fn list(block: &[u8], mut at: usize, commas: Commas, words: &mut Vec<u64>) -> Option<usize> {
    let start = at;
    let held = words.len();
    // The comma or semicolon since the last number, if any.
    let mut mark = 0;
    let mut gaps = 0u8;
    loop {
        match block[at] {
            first @ b'0'..=b'9' => {
                let (value, end) = scan_word(block, at)?;
                if first == b'0' && end - at > 1 {
                    return None;
                }
                if words.len() > held {
                    gaps |= match mark {
                        0 if block[at - 1] == b' ' => SPACE,
                        0 => SEMICOLON_OR_TAB,
                        _ => mark,
                    };
                }
                words.push(value);
                at = end;
                mark = 0;
                continue;
            }
            b'\n' | b'\r' => {
                let is_plain = match gaps {
                    0 | SPACE | SEMICOLON_OR_TAB => true,
                    COMMA => commas == Commas::Separate || !ends_like_thousands(&block[start..at]),
                    _ => false,
                };
                return is_plain.then_some(at);
            }
            b' ' | b'\t' => {}
            b',' if mark == 0 && words.len() > held => mark = COMMA,
            b';' if mark == 0 && words.len() > held => mark = SEMICOLON_OR_TAB,
            _ => return None,
        }
        at += 1;
    }
}

/// As [`scan_word`], for a cell that is 0, follows spaces or stands in quotes.
fn other_cell(block: &[u8], mut at: usize) -> Option<(u64, usize)> {
    while block[at] == b' ' {
        at += 1;
    }
    let is_quoted = block[at] == b'"';
    at += usize::from(is_quoted);
    let (value, end) = scan_word(block, at)?;
    let is_padded = block[at] == b'0' && end - at > 1;
    if end == at || is_padded || is_quoted && block[end] != b'"' {
        return None;
    }
    Some((value, end + usize::from(is_quoted)))
}

/// Reads a table's row that has a word in every cell, and returns the index of its line end.
/// `kept` says for each column whether its word is wanted.
#[inline]
pub(super) fn row(block: &[u8], mut at: usize, separator: u8, kept: &[bool], words: &mut Vec<u64>) -> Option<usize> {
    for (column, &is_kept) in kept.iter().enumerate() {
        if column > 0 {
            if block[at] != separator {
                return None;
            }
            at += 1;
        }
        let (value, end) = match block[at] {
            b'1'..=b'9' => scan_word(block, at)?,
            _ => other_cell(block, at)?,
        };
        if is_kept {
            words.push(value);
        }
        at = end;
    }
    matches!(block[at], b'\n' | b'\r').then_some(at)
}
