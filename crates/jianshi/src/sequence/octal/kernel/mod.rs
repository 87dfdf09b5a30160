//! The inner loops of the octal engine, for each instruction set, chosen at run time.
//!
//! Every path is safe code over slices. Only calling one needs `unsafe`.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod gaps;
mod portable;

use std::ops::Range;

pub(super) use gaps::{GROUP, Gaps, Marks, Planes, SLOTS, STRETCH, Splits, unmarked};

/// Heaps that are guessed together.
pub(super) const LANES: usize = 32;
/// Splits that are scanned together.
pub(super) const CHUNK: usize = 64;
/// Every code is below this, so that the mark of a rare heap survives an xor.
pub(super) const SILENT: u16 = 1 << 12;

/// For each heap of a block, 64 codes of a set.
pub(super) type Sets = [u64; LANES];
/// One bit for each heap of a batch.
pub(super) type Batch = [u64; 8];

/// An option whose code is `code` xor that of the heap `back` places earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offset {
    pub(super) back: u32,
    pub(super) code: u16,
    /// The code's low byte four times, which fills a vector straight from memory.
    bytes: u32,
}

impl Offset {
    pub(super) fn new(back: usize, code: u16) -> Self {
        Self { back: back as u32, code, bytes: u32::from_le_bytes([code as u8; 4]) }
    }
}

/// The codes of a run of heaps, in the two forms that the paths read.
#[derive(Clone, Default)]
pub(super) struct Codes {
    /// [`SILENT`] for a heap that is rare or not known.
    words: Vec<u16>,
    bytes: Vec<u8>,
    /// Added to a byte before a shuffle: 0x70 lets 0 to 15 through, and 0xFF lets nothing through.
    bias: Vec<u8>,
}

impl Codes {
    pub(super) fn silent(length: usize) -> Self {
        Self { words: vec![SILENT; length], bytes: vec![0; length], bias: vec![0xFF; length] }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, at: usize, codes: &[u16]) {
        let range = at..at + codes.len();
        self.words[range.clone()].copy_from_slice(codes);
        self.bytes[range.clone()].iter_mut().zip(codes).for_each(|(byte, &code)| *byte = code as u8);
        self.bias[range]
            .iter_mut()
            .zip(codes)
            .for_each(|(bias, &code)| *bias = if code == SILENT { 0xFF } else { 0x70 });
    }

    /// Drops the first `count` heaps.
    pub(super) fn slide(&mut self, count: usize) {
        self.words.copy_within(count.., 0);
        self.bytes.copy_within(count.., 0);
        self.bias.copy_within(count.., 0);
    }
}

/// What a heap of each code below 64 leaves free for the later heaps of its block.
#[derive(Clone)]
pub(super) struct Pushes {
    /// By code, then by distance. Code 64 stands for a failed guess.
    free: Box<[[u64; LANES + 1]; 65]>,
    /// Distance 1 again, where it loads a cycle sooner. Each guess waits for this.
    next: [u64; 65],
}

impl Pushes {
    pub(super) fn new() -> Self {
        Self { free: Box::new([[!0; LANES + 1]; 65]), next: [!0; 65] }
    }

    pub(super) fn add(&mut self, offset: Offset) {
        for code in 0..64 {
            self.free[code][offset.back as usize] &= !1u64.unbounded_shl(code as u32 ^ u32::from(offset.code));
            self.next[code] = self.free[code][1];
        }
    }
}

/// Probes whose bits are out of line with the batch by the same `shift`.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) shift: u32,
    /// Where the 64 bytes of each begin.
    pub(super) starts: [u32; 8],
}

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
pub(crate) struct Kernel(Path);

/// Calls a function of the kernel's path. AVX-512 has its own only where one is named.
macro_rules! dispatch {
    ($kernel:expr, $widest:ident, $function:ident($($argument:expr),*)) => {
        match $kernel.0 {
            Path::Portable => portable::$function($($argument),*),
            // SAFETY: `available` makes a path only after detecting every feature that its
            // functions enable, and AVX-512 only where AVX2 is there too.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { avx2::$function($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { $widest::$function($($argument),*) },
        }
    };
}

impl Kernel {
    /// The slowest first.
    pub(crate) fn available() -> Vec<Self> {
        #[allow(unused_mut, reason = "only some processors add paths")]
        let mut paths = vec![Self(Path::Portable)];
        #[cfg(target_arch = "x86_64")]
        if crate::simd::has_avx2() {
            paths.push(Self(Path::Avx2));
            paths.extend(crate::simd::has_avx512().then_some(Self(Path::Avx512)));
        }
        paths
    }

    pub(crate) fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self(Path::Portable))
    }

    /// Runs `work` compiled for this path, as far as it is inlined.
    #[inline]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, avx2, run(work))
    }

    /// Without byte shuffles, sifting a split costs as much as marking it.
    pub(super) fn has_shuffles(self) -> bool {
        self.0 != Path::Portable
    }

    /// Whether decoding goes word by word, so that it costs no more in two calls than in one.
    pub(super) fn decodes_by_word(self, groups: usize) -> bool {
        self.for_codes(groups).has_shuffles()
    }

    /// Shuffles take bytes, so the others read larger codes as the portable path does.
    fn for_codes(self, groups: usize) -> Self {
        if groups > 16 { Self(Path::Portable) } else { self }
    }

    /// Roughly the cycles that one offset costs a block.
    pub(super) fn decoding_cost(self, groups: usize) -> usize {
        if self.decodes_by_word(groups) { 1 + 3 * groups / 2 } else { LANES }
    }

    /// Adds to `sets` the codes that the `offsets` give the block of heaps `at`, in these `groups`
    /// of 16, which start at a whole word. `marks` is scratch space.
    #[inline]
    pub(super) fn decode(
        self,
        (codes, at): (&Codes, usize),
        offsets: &[Offset],
        groups: Range<usize>,
        sets: &mut [Sets],
        marks: &mut Vec<u8>,
    ) {
        dispatch!(self.for_codes(groups.end), avx512, decode(codes, at, offsets, groups, sets, marks))
    }

    /// For each heap in turn, the least code below 64 that neither its set nor a push rules out.
    #[inline]
    pub(super) fn finish(self, sets: &Sets, pushes: &Pushes) -> [u16; LANES] {
        dispatch!(self, avx2, finish(sets, pushes))
    }

    /// For each of the lowest `bits.len()` bits, the `values` that have it.
    #[inline]
    pub(super) fn slice(self, values: &[u16; 512], bits: &mut [Batch]) {
        dispatch!(self, avx2, slice(values, bits))
    }

    /// Clears from `need` the bits that some probe of `rows` has. The last 7 are unreliable, and
    /// must be clear already. True if none is left.
    #[inline]
    pub(super) fn cover(self, need: &mut Batch, rows: &[u8], rounds: &[Round]) -> bool {
        dispatch!(self, avx512, cover(need, rows, rounds))
    }

    /// Whether some number of `small`, xor its partner from the other end of `large`, is `value`.
    /// Looks at every `step`th chunk.
    #[inline]
    pub(super) fn scan(self, small: &[u16], large: &[u16], value: u16, step: usize) -> bool {
        dispatch!(self, avx512, scan(small, large, value, step))
    }

    /// Sets `marks` at every such xor.
    #[inline]
    pub(super) fn mark(self, small: &[u16], large: &[u16], marks: &mut Marks) {
        dispatch!(self, avx2, mark(small, large, marks))
    }

    /// Sets `marks` at every such xor that is one of the `gaps`, and perhaps at others. False if it set none.
    #[inline]
    pub(super) fn sift(self, splits: &Splits, gaps: &Gaps, marks: &mut Marks) -> bool {
        dispatch!(self, avx512, sift(splits, gaps, marks))
    }
}
