//! The kernels that gain from 512-bit vectors. Each is documented where it is dispatched.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::cast;

use super::avx2::{ONE_HOT, add_planes, load};
use super::gaps::Hits;
use super::{Batch, CHUNK, Codes, Gaps, LANES, Marks, Offset, Round, Sets, Splits, portable};

/// The truth table of a | (b & c).
const OR_AND: i32 = 0xF8;

/// For each group, a shuffle table that is all ones at that group.
const SELECTORS: [u128; 16] = {
    let (mut tables, mut group) = ([0; 16], 0);
    while group < 16 {
        tables[group] = 0xFF << (8 * group);
        group += 1;
    }
    tables
};

const REVERSE: [u16; 32] = [
    31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1,
    0,
];

#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
pub(super) fn decode(
    codes: &Codes,
    at: usize,
    offsets: &[Offset],
    groups: Range<usize>,
    sets: &mut [Sets],
    _: &mut Vec<u8>,
) {
    for (first, sets) in groups.clone().step_by(8).zip(sets[groups.start / 4..].chunks_mut(2)) {
        match groups.end - first {
            1 => decode_words::<1>(codes, at, offsets, first, sets),
            2 => decode_words::<2>(codes, at, offsets, first, sets),
            3 | 4 => decode_words::<4>(codes, at, offsets, first, sets),
            5 | 6 => decode_words::<6>(codes, at, offsets, first, sets),
            _ => decode_words::<8>(codes, at, offsets, first, sets),
        }
    }
}

/// Two offsets share a vector. The low four bits of an option's code give its bit once, and the
/// high four say which group's planes get it.
#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
fn decode_words<const GROUPS: usize>(codes: &Codes, at: usize, offsets: &[Offset], first: usize, sets: &mut [Sets]) {
    let (bytes, bias) = (&codes.bytes[..at + LANES], &codes.bias[..at + LANES]);
    let tables: [__m512i; 2] = cast([[ONE_HOT[0]; 4], [ONE_HOT[1]; 4]]);

    let (mut planes, nibble) = ([_mm512_setzero_si512(); 16], _mm512_set1_epi8(15));
    for pair in offsets.chunks(2) {
        let read = |offset: Offset| {
            let from = at - offset.back as usize;
            (_mm256_xor_si256(load(&bytes[from..]), _mm256_set1_epi32(offset.bytes as i32)), load(&bias[from..]))
        };
        let ((low, low_bias), (high, high_bias)) = (read(pair[0]), read(pair[pair.len() - 1]));
        let both = |low: __m256i, high: __m256i| _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
        let options = both(low, high);
        let index = _mm512_ternarylogic_epi64::<OR_AND>(both(low_bias, high_bias), options, nibble);
        let bits = [_mm512_shuffle_epi8(tables[0], index), _mm512_shuffle_epi8(tables[1], index)];
        let group = _mm512_and_si512(_mm512_srli_epi16::<4>(options), nibble);
        for (planes, selector) in planes.as_chunks_mut::<2>().0.iter_mut().zip(&SELECTORS[first..][..GROUPS]) {
            let selected = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(*selector)), group);
            for (plane, bits) in planes.iter_mut().zip(bits) {
                *plane = _mm512_ternarylogic_epi64::<OR_AND>(*plane, bits, selected);
            }
        }
    }
    for (planes, sets) in planes.as_chunks::<8>().0.iter().zip(sets).take(GROUPS.div_ceil(4)) {
        let mut folded = [_mm256_setzero_si256(); 8];
        for (folded, &plane) in folded.iter_mut().zip(planes) {
            let [low, high] = cast(plane);
            *folded = _mm256_or_si256(low, high);
        }
        add_planes(folded, sets);
    }
}

#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
pub(super) fn cover(need: &mut Batch, rows: &[u8], rounds: &[Round]) -> bool {
    let mut left: __m512i = cast(*need);
    for round in rounds {
        let mut bits = _mm512_setzero_si512();
        for start in round.starts {
            bits = _mm512_or_si512(bits, load(&rows[start as usize..start as usize + 64]));
        }
        let (down, up) = (_mm512_set1_epi64(round.shift.into()), _mm512_set1_epi64((64 - round.shift).into()));
        let next = _mm512_alignr_epi64::<1>(bits, bits);
        left = _mm512_andnot_si512(_mm512_or_si512(_mm512_srlv_epi64(bits, down), _mm512_sllv_epi64(next, up)), left);
        if _mm512_test_epi64_mask(left, left) == 0 {
            return true;
        }
    }
    *need = cast(left);
    false
}

#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
pub(super) fn scan(small: &[u16], large: &[u16], value: u16, step: usize) -> bool {
    let wanted = _mm512_set1_epi16(value as i16);
    let reverse: __m512i = cast(REVERSE);
    portable::scan_with(small, large, value, step, |small, large| {
        let found = |at: usize| {
            let xors = _mm512_xor_si512(load(&small[at..]), _mm512_permutexvar_epi16(reverse, load(&large[32 - at..])));
            _mm512_cmpeq_epi16_mask(xors, wanted)
        };
        found(0) | found(32) != 0
    })
}

#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
pub(super) fn sift(splits: &Splits, gaps: &Gaps, marks: &mut Marks) -> bool {
    let [first, second, third]: [__m512i; 3] = cast(gaps.0.map(|slots| [slots; 4]));
    let nibble = _mm512_set1_epi8(15);
    let mut hits = Hits::default();
    for (hits, (lows, highs)) in hits[..splits.count.div_ceil(CHUNK)].iter_mut().zip(splits.chunks()) {
        let low = _mm512_xor_si512(load(lows.0), load(lows.1));
        let high = _mm512_xor_si512(load(highs.0), load(highs.1));
        let middle = _mm512_and_si512(_mm512_srli_epi16::<4>(low), nibble);
        let slots = _mm512_shuffle_epi8(first, _mm512_and_si512(low, nibble));
        let slots = _mm512_and_si512(slots, _mm512_shuffle_epi8(second, middle));
        *hits = _mm512_test_epi8_mask(slots, _mm512_shuffle_epi8(third, high));
    }
    splits.mark(&hits, marks)
}
