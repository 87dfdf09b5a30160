//! The codes of the latest heaps, and the options that fixed offsets into them give a block.

use super::classes::Classes;
use super::kernel::{Codes, Kernel, LANES, Offset, SILENT, Sets};

/// The window never reaches much further back than this, so that its memory is bounded.
pub(super) const LONGEST: usize = 1 << 18;
/// Guesses may be taken back, so the window holds this much more than the offsets need.
const SLACK: usize = 1024;

pub(super) struct Window {
    classes: Classes,
    codes: Codes,
    /// So many heaps are kept before the next one.
    reach: usize,
    /// The next heap, and where it goes.
    pub(super) heap: usize,
    at: usize,
}

impl Window {
    /// For offsets up to `longest`.
    pub(super) fn new(classes: Classes, values: &[u16], longest: usize) -> Self {
        let reach = longest.next_power_of_two() + SLACK;
        let first = values.len().saturating_sub(reach).max(1);
        let known: Vec<u16> = (first..values.len()).map(|heap| classes.partner(values[heap], heap)).collect();
        let mut codes = Codes::silent(2 * reach + 4096);
        codes.put(reach - known.len(), &known);
        Self { classes, codes, reach, heap: values.len(), at: reach }
    }

    pub(super) fn longest(&self) -> usize {
        self.reach - SLACK
    }

    /// Adds at most a block.
    #[inline(always)]
    pub(super) fn push(&mut self, codes: &[u16]) {
        if self.at + 2 * LANES > self.codes.len() {
            self.codes.slide(self.at - self.reach);
            self.at = self.reach;
        }
        self.codes.put(self.at, codes);
        (self.heap, self.at) = (self.heap + codes.len(), self.at + codes.len());
        self.codes.put(self.at, &[SILENT; LANES]);
    }

    /// Forgets the heaps that are not among the `values`.
    pub(super) fn take_back(&mut self, values: &[u16]) {
        let count = self.heap - values.len();
        if count > SLACK / 2 {
            *self = Self::new(self.classes, values, self.longest());
        } else {
            (self.heap, self.at) = (values.len(), self.at - count);
            self.push(&[]);
        }
    }
}

#[derive(Default)]
pub(super) struct Offsets {
    within: Vec<Offset>,
    /// Those that can give a code in the last word, from this group on. If it is far from full, they are few.
    last_word: Option<(usize, Vec<Offset>)>,
    /// Those beyond the window, each with its code.
    late: Vec<(usize, u16)>,
    late_codes: Codes,
    marks: Vec<u8>,
}

impl Offsets {
    pub(super) fn add(&mut self, back: usize, code: u16) {
        if back > LONGEST { self.late.push((back, code)) } else { self.within.push(Offset::new(back, code)) }
    }

    /// Roughly how many offsets within the window would cost as much.
    pub(super) fn weight(&self) -> usize {
        self.within.len() + 4 * self.late.len()
    }

    /// Must follow any change, to them or to how many `groups` of codes there are. Returns the
    /// longest that the window must hold.
    pub(super) fn prepare(&mut self, kernel: Kernel, groups: usize) -> usize {
        let first = (groups - 1) / 4 * 4;
        let is_relevant =
            |offset: &&Offset| (first..groups).any(|group| group ^ usize::from(offset.code / 16) < groups);
        let has_words = first > 0 && kernel.decodes_by_word(groups);
        self.last_word = has_words.then(|| (first, self.within.iter().filter(is_relevant).copied().collect()));
        self.within.iter().map(|offset| offset.back as usize).max().unwrap_or(0)
    }

    /// Adds to `sets` the options in these `groups` of the block that starts `earlier` than the
    /// window's next heap. The `values` may lag behind the window, by less than [`LONGEST`].
    #[inline(always)]
    pub(super) fn decode(
        &mut self,
        kernel: Kernel,
        (window, values, earlier): (&Window, &[u16], usize),
        groups: usize,
        sets: &mut [Sets],
    ) {
        let (block, last_word) =
            ((&window.codes, window.at - earlier), self.last_word.as_ref().filter(|last| last.0 < groups));
        kernel.decode(block, &self.within, 0..last_word.map_or(groups, |last| last.0), sets, &mut self.marks);
        if let Some((first, offsets)) = last_word {
            kernel.decode(block, offsets, *first..groups, sets, &mut self.marks);
        }
        if !self.late.is_empty() {
            kernel.run(
                #[inline(always)]
                || self.decode_late(kernel, (window.classes, values, window.heap - earlier), groups, sets),
            );
        }
    }

    /// Decodes the late offsets, from copies of the few heaps that they end at.
    #[inline(always)]
    fn decode_late(
        &mut self,
        kernel: Kernel,
        (classes, values, start): (Classes, &[u16], usize),
        groups: usize,
        sets: &mut [Sets],
    ) {
        const TOGETHER: usize = 32;
        if self.late_codes.len() == 0 {
            self.late_codes = Codes::silent((TOGETHER + 1) * LANES);
        }
        let (at, mut offsets) = (TOGETHER * LANES, [Offset::new(0, 0); TOGETHER]);
        for late in self.late.chunks(TOGETHER) {
            for (index, &(back, code)) in late.iter().enumerate() {
                let partners = match start.checked_sub(back).filter(|&first| first > 0) {
                    Some(first) => classes.partners(&values[first..], first),
                    None => std::array::from_fn(|lane| match (start + lane).saturating_sub(back) {
                        0 => SILENT,
                        heap => classes.partner(values[heap], heap),
                    }),
                };
                self.late_codes.put(index * LANES, &partners);
                offsets[index] = Offset::new(at - index * LANES, code);
            }
            kernel.decode((&self.late_codes, at), &offsets[..late.len()], 0..groups, sets, &mut self.marks);
        }
    }
}
