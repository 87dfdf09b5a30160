//! Sorts heaps into *common* and *rare*, so that two common parts never give a common value.
//!
//! A heap is common if its value has an odd number of the mask's bits. Where the amounts taken
//! before a split all have the parity of k, the class may also be flipped at heaps n with n − k odd.
//! Either way, the class of an option is the xor of the classes of its parts.

use super::kernel::{LANES, SILENT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classes {
    mask: u16,
    /// At even heaps, and at odd ones.
    flips: [bool; 2],
}

impl Classes {
    /// 1 for a common value and 0 for a rare one, in a form that vectorises.
    #[inline(always)]
    fn class(self, value: u16, flip: u16) -> u16 {
        [8, 4, 2, 1].into_iter().fold(value & self.mask, |bits, shift| bits ^ bits >> shift) & 1 ^ flip
    }

    #[inline(always)]
    fn flip(self, heap: usize) -> u16 {
        u16::from(if heap.is_multiple_of(2) { self.flips[0] } else { self.flips[1] })
    }

    #[inline]
    pub(super) fn is_common(self, value: u16, heap: usize) -> bool {
        self.class(value, self.flip(heap)) == 1
    }

    /// Whether a common value is still common at a heap that is `taken` larger.
    pub(super) fn survives(self, taken: usize) -> bool {
        self.flips[0] == self.flips[taken % 2]
    }

    /// The mask's lowest bit. The class and the higher bits decide it.
    #[inline]
    fn spare(self) -> u16 {
        self.mask & self.mask.wrapping_neg()
    }

    /// The value without its spare bit. Within a class, codes keep the order and the xor of values.
    #[inline]
    pub(super) fn code(self, value: u16) -> u16 {
        let below = self.spare() - 1;
        value >> 1 & !below | value & below
    }

    #[inline(always)]
    fn partner_with(self, value: u16, flip: u16) -> u16 {
        if self.class(value, flip) == 1 { self.code(value) } else { SILENT }
    }

    #[inline(always)]
    fn value_with(self, code: u16, flip: u16) -> u16 {
        let value = code + (code & !(self.spare() - 1));
        if self.class(value, flip) == 1 { value } else { value | self.spare() }
    }

    /// The code that a heap offers as the common part of a split.
    pub(super) fn partner(self, value: u16, heap: usize) -> u16 {
        self.partner_with(value, self.flip(heap))
    }

    /// The value that has this code and is common at this heap.
    pub(super) fn value(self, code: u16, heap: usize) -> u16 {
        self.value_with(code, self.flip(heap))
    }

    #[inline(always)]
    fn for_block(self, numbers: &[u16], first: usize, convert: impl Fn(u16, u16) -> u16) -> [u16; LANES] {
        let mut block: [u16; LANES] = bytemuck::cast([[self.flip(first), self.flip(first + 1)]; LANES / 2]);
        block.iter_mut().zip(&numbers[..LANES]).for_each(|(flip, &number)| *flip = convert(number, *flip));
        block
    }

    /// [`Self::partner`] for the block of heaps from `first`.
    #[inline]
    pub(super) fn partners(self, values: &[u16], first: usize) -> [u16; LANES] {
        self.for_block(values, first, |value, flip| self.partner_with(value, flip))
    }

    /// [`Self::value`] for the block of heaps from `first`.
    #[inline(always)]
    pub(super) fn values(self, codes: &[u16], first: usize) -> [u16; LANES] {
        self.for_block(codes, first, |code, flip| self.value_with(code, flip))
    }
}

/// How often each value has come, at even heaps and at odd ones.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    counted: usize,
}

impl Census {
    /// The classes with the fewest rare heaps, and how many those are. No value exceeds `top`.
    pub(super) fn best(&mut self, values: &[u16], top: u16, splits: &[usize]) -> (Classes, usize) {
        self.counts.resize((usize::from(top) + 1).next_power_of_two().max(2), [0; 2]);
        for (heap, &value) in values.iter().enumerate().skip(self.counted.max(1)) {
            self.counts[usize::from(value)][heap % 2] += 1;
        }
        self.counted = values.len();
        // The Walsh–Hadamard transform gives, for every mask, even values less odd ones.
        let mut excess = self.counts.clone();
        for half in (0..excess.len().ilog2()).map(|level| 1 << level) {
            for block in excess.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        let is_odd = splits[0] % 2 == 1;
        let may_flip = splits.iter().all(|taken| taken % 2 == splits[0] % 2);
        let mut best = (Classes { mask: 1, flips: [false; 2] }, usize::MAX);
        for flips in [[false; 2]].into_iter().chain(may_flip.then_some([is_odd, !is_odd])) {
            for (mask, excess) in excess.iter().enumerate().skip(1) {
                let signed: i64 =
                    excess.iter().zip(flips).map(|(&excess, flip)| if flip { -excess } else { excess }).sum();
                let rare = (values.len() as i64 - 1 + signed) as usize / 2;
                if rare < best.1 {
                    best = (Classes { mask: mask as u16, flips }, rare);
                }
            }
        }
        best
    }
}
