//! The kernels on 256-bit vectors. Each is documented where it is dispatched.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

use super::gaps::Hits;
use super::{Batch, CHUNK, Codes, Gaps, LANES, Marks, Offset, Pushes, Round, Sets, Splits, portable};

/// Shuffle tables that turn 0 to 7, and 8 to 15, into one bit.
pub(super) const ONE_HOT: [[u64; 2]; 2] = [[0x8040_2010_0804_0201, 0], [0, 0x8040_2010_0804_0201]];

/// The vector at the start of `numbers`.
#[inline(always)]
pub(super) fn load<T: Pod, V: Pod>(numbers: &[T]) -> V {
    pod_read_unaligned(cast_slice(&numbers[..size_of::<V>() / size_of::<T>()]))
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn decode(
    codes: &Codes,
    at: usize,
    offsets: &[Offset],
    groups: Range<usize>,
    sets: &mut [Sets],
    _: &mut Vec<u8>,
) {
    for (first, sets) in groups.clone().step_by(4).zip(&mut sets[groups.start / 4..]) {
        match groups.end - first {
            1 => decode_word::<1>(codes, at, offsets, first, sets),
            2 => decode_word::<2>(codes, at, offsets, first, sets),
            3 => decode_word::<3>(codes, at, offsets, first, sets),
            _ => decode_word::<4>(codes, at, offsets, first, sets),
        }
    }
}

/// Decodes `GROUPS` groups of 16 codes, from group `first` on. A *plane* has a byte for each heap
/// and a bit for each of 8 codes.
#[target_feature(enable = "avx2,bmi1")]
fn decode_word<const GROUPS: usize>(codes: &Codes, at: usize, offsets: &[Offset], first: usize, sets: &mut Sets) {
    let (bytes, bias) = (&codes.bytes[..at + LANES], &codes.bias[..at + LANES]);
    let tables: [__m256i; 2] = cast([[ONE_HOT[0]; 2], [ONE_HOT[1]; 2]]);
    // The planes take half the registers, so four groups share two constants.
    let (start, steps) = (_mm256_set1_epi8((16 * first) as i8), [_mm256_set1_epi8(16), _mm256_set1_epi8(32)]);
    let steps = std::hint::black_box(steps);
    let mut planes = [_mm256_setzero_si256(); 8];
    for offset in offsets {
        let from = at - offset.back as usize;
        let code = _mm256_xor_si256(_mm256_set1_epi32(offset.bytes as i32), start);
        let (options, bias) = (_mm256_xor_si256(load(&bytes[from..]), code), load(&bias[from..]));
        let (second, third) = (_mm256_xor_si256(options, steps[0]), _mm256_xor_si256(options, steps[1]));
        let groups = [options, second, third, _mm256_xor_si256(third, steps[0])];
        for (planes, options) in planes.as_chunks_mut::<2>().0.iter_mut().zip(groups).take(GROUPS) {
            let index = _mm256_adds_epu8(options, bias);
            for (plane, table) in planes.iter_mut().zip(tables) {
                *plane = _mm256_or_si256(*plane, _mm256_shuffle_epi8(table, index));
            }
        }
    }
    add_planes(planes, sets);
}

/// Transposes 8 planes of 32 bytes into 32 words.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn add_planes(planes: [__m256i; 8], sets: &mut Sets) {
    let (mut pairs, mut fours) = (planes, planes);
    for index in 0..4 {
        pairs[index] = _mm256_unpacklo_epi8(planes[2 * index], planes[2 * index + 1]);
        pairs[index + 4] = _mm256_unpackhi_epi8(planes[2 * index], planes[2 * index + 1]);
    }
    for (from, to) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
        fours[to] = _mm256_unpacklo_epi16(pairs[from], pairs[from + 1]);
        fours[to + 2] = _mm256_unpackhi_epi16(pairs[from], pairs[from + 1]);
    }
    let sets = sets.as_chunks_mut::<4>().0;
    for index in 0..4 {
        let low = _mm256_unpacklo_epi32(fours[2 * index], fours[2 * index + 1]);
        let high = _mm256_unpackhi_epi32(fours[2 * index], fours[2 * index + 1]);
        let words = [_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high)];
        for (place, words) in [index, index + 4].into_iter().zip(words) {
            sets[place] = cast(_mm256_or_si256(cast(sets[place]), words));
        }
    }
}

/// Pushes over 1 to 3 heaps go through ordinary registers, which the next guesses can read sooner.
/// The longer ones go through vectors, each read out three guesses before it is needed.
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn finish(sets: &Sets, pushes: &Pushes) -> [u16; LANES] {
    let mut vectors: [__m256i; 8] = cast(*sets);
    vectors.iter_mut().for_each(|vector| *vector = _mm256_xor_si256(*vector, _mm256_set1_epi8(-1)));
    let mut free: [u64; LANES] = cast(vectors);
    let (mut soon, mut codes) = ([!0u64; 3], [0; LANES]);
    macro_rules! lanes {
        ($($lane:literal)*) => {$({
            let lane: usize = $lane;
            let code = (free[lane] & soon[0]).trailing_zeros() as usize;
            let left = &pushes.free[code];
            codes[lane] = code as u16;
            soon = [soon[1] & pushes.next[code], soon[2] & left[2], left[3]];
            for (index, vector) in vectors.iter_mut().enumerate().skip(lane / 4 + 1) {
                *vector = _mm256_and_si256(*vector, load(&left[4 * index - lane..]));
            }
            if lane % 2 == 1 && lane + 4 < LANES {
                let words: [u64; 4] = cast(vectors[lane / 4 + 1]);
                free[lane + 3..][..2].copy_from_slice(&words[(lane + 3) % 4..][..2]);
            }
        })*};
    }
    lanes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
    codes[LANES - 1] = (free[LANES - 1] & soon[0]).trailing_zeros() as u16;
    codes
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn cover(need: &mut Batch, rows: &[u8], rounds: &[Round]) -> bool {
    let [mut low, mut high]: [__m256i; 2] = cast(*need);
    for round in rounds {
        let (mut first, mut second) = (_mm256_setzero_si256(), _mm256_setzero_si256());
        for start in round.starts {
            let [more_first, more_second] = load(&rows[start as usize..start as usize + 64]);
            (first, second) = (_mm256_or_si256(first, more_first), _mm256_or_si256(second, more_second));
        }
        let (down, up) = (_mm256_set1_epi64x(round.shift.into()), _mm256_set1_epi64x((64 - round.shift).into()));
        let shifted = |words: __m256i, after: __m256i| {
            let next = _mm256_permute4x64_epi64::<0x39>(_mm256_blend_epi32::<3>(words, after));
            _mm256_or_si256(_mm256_srlv_epi64(words, down), _mm256_sllv_epi64(next, up))
        };
        (low, high) =
            (_mm256_andnot_si256(shifted(first, second), low), _mm256_andnot_si256(shifted(second, second), high));
        let left = _mm256_or_si256(low, high);
        if _mm256_testz_si256(left, left) == 1 {
            return true;
        }
    }
    *need = cast([low, high]);
    false
}

/// The xors of 16 numbers with 16 others in reverse.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn xors(small: &[u16], large: &[u16]) -> __m256i {
    let reverse: __m256i = cast([[0x0908_0B0A_0D0C_0F0Eu64, 0x0100_0302_0504_0706]; 2]);
    _mm256_xor_si256(load(small), _mm256_shuffle_epi8(_mm256_set_m128i(load(large), load(&large[8..])), reverse))
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn scan(small: &[u16], large: &[u16], value: u16, step: usize) -> bool {
    let wanted = _mm256_set1_epi16(value as i16);
    portable::scan_with(small, large, value, step, |small, large| {
        let mut found = _mm256_setzero_si256();
        for at in [0, 16, 32, 48] {
            found = _mm256_or_si256(found, _mm256_cmpeq_epi16(xors(&small[at..], &large[48 - at..]), wanted));
        }
        _mm256_movemask_epi8(found) != 0
    })
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn mark(small: &[u16], large: &[u16], marks: &mut Marks) {
    let ((chunks, rest), (large_rest, large_chunks)) = (small.as_chunks::<64>(), large.as_rchunks::<64>());
    for (small, large) in chunks.iter().zip(large_chunks.iter().rev()) {
        let mut values = [_mm256_setzero_si256(); 4];
        values.iter_mut().zip([0, 16, 32, 48]).for_each(|(values, at)| *values = xors(&small[at..], &large[48 - at..]));
        // Reading the numbers back from memory is faster than extracting them from registers.
        let values: &[u16; 64] = bytemuck::cast_ref(std::hint::black_box(&values));
        values.iter().for_each(|&value| marks[usize::from(value)] = 1);
    }
    portable::mark(rest, large_rest, marks);
}

/// Each of the three low nibbles of an xor looks up the slots that share it.
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn sift(splits: &Splits, gaps: &Gaps, marks: &mut Marks) -> bool {
    let [first, second, third]: [__m256i; 3] = cast(gaps.0.map(|slots| [slots; 2]));
    let nibble = _mm256_set1_epi8(15);
    let mut hits = Hits::default();
    for (hits, (lows, highs)) in hits[..splits.count.div_ceil(CHUNK)].iter_mut().zip(splits.chunks()) {
        for (half, at) in bytemuck::cast_mut::<u64, [u32; 2]>(hits).iter_mut().zip([0, 32]) {
            let low = _mm256_xor_si256(load(&lows.0[at..]), load(&lows.1[at..]));
            let high = _mm256_xor_si256(load(&highs.0[at..]), load(&highs.1[at..]));
            let middle = _mm256_and_si256(_mm256_srli_epi16::<4>(low), nibble);
            let slots = _mm256_shuffle_epi8(first, _mm256_and_si256(low, nibble));
            let slots = _mm256_and_si256(slots, _mm256_shuffle_epi8(second, middle));
            let slots = _mm256_and_si256(slots, _mm256_shuffle_epi8(third, high));
            *half = !_mm256_movemask_epi8(_mm256_cmpeq_epi8(slots, _mm256_setzero_si256())) as u32;
        }
    }
    splits.mark(&hits, marks)
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn slice(values: &[u16; 512], bits: &mut [Batch]) {
    for (bit, words) in bits.iter_mut().enumerate() {
        let to_sign = _mm_cvtsi32_si128(15 - bit as i32);
        for (half, values) in bytemuck::cast_mut::<Batch, [u32; 16]>(words).iter_mut().zip(values.as_chunks::<32>().0) {
            let signs = _mm256_packs_epi16(
                _mm256_sll_epi16(load(values), to_sign),
                _mm256_sll_epi16(load(&values[16..]), to_sign),
            );
            *half = _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xD8>(signs)) as u32;
        }
    }
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}
