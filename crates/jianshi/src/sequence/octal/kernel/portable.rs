//! The kernels on ordinary words. Each is documented where it is dispatched.

use std::ops::Range;

use super::{Batch, CHUNK, Codes, Gaps, LANES, Marks, Offset, Pushes, Round, SILENT, Sets, Splits};

/// Heaps whose marks stay in the cache together.
const TOGETHER: usize = 16;
/// The marks of one heap. The extra line keeps different heaps' marks in different cache sets.
const TABLE: usize = 2 * SILENT as usize + 576;

pub(super) fn decode(
    codes: &Codes,
    at: usize,
    offsets: &[Offset],
    groups: Range<usize>,
    sets: &mut [Sets],
    marks: &mut Vec<u8>,
) {
    marks.resize(TOGETHER * TABLE, 0);
    let tables = &mut marks.as_chunks_mut::<TABLE>().0[..TOGETHER];
    let words = groups.start / 4..groups.end.div_ceil(4);
    for first in (0..LANES).step_by(TOGETHER) {
        tables.iter_mut().for_each(|table| table[..64 * words.end].fill(0));
        let known = &codes.words[..at + first + TOGETHER];
        for offset in offsets {
            let (partners, code) = (&known[at + first - offset.back as usize..][..TOGETHER], usize::from(offset.code));
            for (table, &partner) in tables.iter_mut().zip(partners) {
                table[(usize::from(partner) ^ code) % (2 * usize::from(SILENT))] = 1;
            }
        }
        for (lane, table) in (first..).zip(tables.iter()) {
            words.clone().for_each(|word| sets[word][lane] |= gather(&table.as_chunks().0[word]));
        }
    }
}

pub(super) fn finish(sets: &Sets, pushes: &Pushes) -> [u16; LANES] {
    let (mut free, mut codes) = (sets.map(|set| !set), [0; LANES]);
    for lane in 0..LANES {
        let code = free[lane].trailing_zeros() as usize;
        codes[lane] = code as u16;
        free[lane + 1..].iter_mut().zip(&pushes.free[code][1..]).for_each(|(free, left)| *free &= left);
    }
    codes
}

pub(super) fn cover(need: &mut Batch, rows: &[u8], rounds: &[Round]) -> bool {
    rounds.iter().any(|round| {
        let mut bits = [0u64; 9];
        for start in round.starts {
            let probe: Batch = bytemuck::pod_read_unaligned(&rows[start as usize..][..64]);
            bits.iter_mut().zip(probe).for_each(|(bits, probe)| *bits |= u64::from_le(probe));
        }
        for (need, pair) in need.iter_mut().zip(bits.windows(2)) {
            *need &= !(pair[0] >> round.shift | pair[1] << 1 << (63 - round.shift));
        }
        *need == [0; 8]
    })
}

#[inline]
pub(super) fn scan(small: &[u16], large: &[u16], value: u16, step: usize) -> bool {
    scan_with(small, large, value, step, |small, large| has(small, large, value))
}

#[inline(always)]
fn has(small: &[u16], large: &[u16], value: u16) -> bool {
    small.iter().zip(large.iter().rev()).fold(false, |found, (small, large)| found | (small ^ large == value))
}

/// Scans with a test for whole chunks. The last chunk may overlap the one before it.
#[inline(always)]
pub(super) fn scan_with(
    small: &[u16],
    large: &[u16],
    value: u16,
    step: usize,
    chunk_has: impl Fn(&[u16], &[u16]) -> bool,
) -> bool {
    let Some(last) = small.len().checked_sub(CHUNK) else { return has(small, large, value) };
    let (large, mut at) = (&large[..small.len()], 0);
    while at < last {
        if chunk_has(&small[at..][..CHUNK], &large[last - at..][..CHUNK]) {
            return true;
        }
        at += step * CHUNK;
    }
    at < small.len() && chunk_has(&small[last..], &large[..CHUNK])
}

#[inline]
pub(super) fn mark(small: &[u16], large: &[u16], marks: &mut Marks) {
    small.iter().zip(large.iter().rev()).for_each(|(small, large)| marks[usize::from(small ^ large)] = 1);
}

/// Without shuffles, marking a number costs less than testing it.
pub(super) fn sift(splits: &Splits, _: &Gaps, marks: &mut Marks) -> bool {
    (0..splits.count).for_each(|at| marks[splits.value(at)] = 1);
    true
}

pub(super) fn slice(values: &[u16; 512], bits: &mut [Batch]) {
    for (bit, words) in bits.iter_mut().enumerate() {
        for (word, values) in words.iter_mut().zip(values.as_chunks::<64>().0) {
            *word = gather(&std::array::from_fn(|index| (values[index] >> bit & 1) as u8));
        }
    }
}

#[inline(always)]
pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// One bit for each byte, which is 0 or 1. A product brings eight together in its top byte.
#[inline]
fn gather(bytes: &[u8; 64]) -> u64 {
    let eights = bytes.as_chunks().0.iter().map(|eight| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080));
    eights.fold(0, |bits, eight| bits >> 8 | eight & 0xFF << 56)
}
