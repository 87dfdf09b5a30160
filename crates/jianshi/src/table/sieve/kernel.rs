//! The sieve's inner loop, compiled once for each instruction set and chosen at run time.
#![allow(unsafe_code)]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A path that this processor can run. Only [`Self::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Path);

/// Bytes that are ORed together in registers before they are stored.
pub(super) const TILE: usize = 256;
/// Sources that are read together: few enough for the prefetcher to follow each.
const STREAMS: usize = 16;

impl Kernel {
    /// The slowest first.
    pub(super) fn available() -> Vec<Self> {
        #[allow(unused_mut, reason = "only some processors add paths")]
        let mut paths = vec![Self(Path::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            paths.extend(crate::simd::has_avx2().then_some(Self(Path::Avx2)));
            paths.extend(crate::simd::has_avx512().then_some(Self(Path::Avx512)));
        }
        paths
    }

    /// ORs into `sum`, a whole number of tiles, the bytes of `source` from each of the `starts`.
    pub(super) fn or_all(self, sum: &mut [u8], source: &[u8], starts: &[usize]) {
        match self.0 {
            Path::Portable => or_all(sum, source, starts),
            // SAFETY: `available` makes these paths only after detecting the feature that each
            // needs, and the functions are otherwise safe code.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { or_all_avx2(sum, source, starts) },
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { or_all_avx512(sum, source, starts) },
        }
    }
}

#[inline(always)]
fn or_all(sum: &mut [u8], source: &[u8], starts: &[usize]) {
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

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn or_all_avx2(sum: &mut [u8], source: &[u8], starts: &[usize]) {
    or_all(sum, source, starts);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn or_all_avx512(sum: &mut [u8], source: &[u8], starts: &[usize]) {
    or_all(sum, source, starts);
}
