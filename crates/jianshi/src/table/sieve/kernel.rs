//! The sieve's inner loop.

use crate::simd::Vectors;

/// Bytes that are ORed together in registers before they are stored.
pub(super) const TILE: usize = 256;
/// Sources that are read together: few enough for the prefetcher to follow each.
const STREAMS: usize = 16;

/// ORs into `sum`, a whole number of tiles, the bytes of `source` from each of the `starts`.
pub(super) fn or_all(vectors: Vectors, sum: &mut [u8], source: &[u8], starts: &[usize]) {
    vectors.run(
        #[inline(always)]
        || or_tiles(sum, source, starts),
    );
}

#[inline(always)]
fn or_tiles(sum: &mut [u8], source: &[u8], starts: &[usize]) {
    for starts in starts.chunks(STREAMS) {
        for (index, tile) in sum.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut words: [u64; TILE / 8] = bytemuck::cast(*tile);
            for start in starts {
                let more: [u64; TILE / 8] = bytemuck::pod_read_unaligned(&source[start + index * TILE..][..TILE]);
                words.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
            }
            *tile = bytemuck::cast(words);
        }
    }
}
