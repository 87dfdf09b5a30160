//! The moves of an octal game, and the options that they give one heap.

use super::kernel::{CHUNK, Kernel};

/// A prime, so that the chunks of a pass fall in different cache sets.
const TEETH: usize = 17;
const PASSES: usize = 6;

/// The moves from any heap that is larger than all these amounts.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    /// The amounts that may be taken leaving one heap, ascending.
    pub(crate) takes: Vec<usize>,
    /// Those that may be taken leaving two. There is at least one.
    pub(crate) splits: Vec<usize>,
    /// The two must differ.
    pub(crate) unequal: bool,
}

impl Code {
    pub(super) fn reach(&self) -> usize {
        self.takes.iter().chain(&self.splits).copied().max().unwrap_or(0)
    }

    /// By how much the later amounts of the splits exceed the first.
    pub(super) fn shifts(&self) -> impl Iterator<Item = usize> {
        self.splits[1..].iter().map(|taken| taken - self.splits[0])
    }

    /// The values of the smaller parts from `from` to below `to`, and of the larger ones, both by size.
    #[inline]
    pub(super) fn parts<'a>(&self, before: &'a [u16], taken: usize, from: usize, to: usize) -> (&'a [u16], &'a [u16]) {
        let total = before.len() - taken;
        let to = to.min((total - usize::from(self.unequal)) / 2 + 1);
        if from >= to { (&[], &[]) } else { (&before[from..to], &before[total + 1 - to..=total - from]) }
    }

    /// Whether the heap after those `before` has an option of this value that leaves one heap.
    #[inline]
    pub(super) fn take_reaches(&self, before: &[u16], value: u16) -> bool {
        self.takes.iter().any(|taken| before[before.len() - taken] == value)
    }

    /// Whether it has one that leaves one of the last `count` of those heaps, alone or not.
    pub(super) fn late_option_has(&self, before: &[u16], count: usize, value: usize) -> bool {
        let takes = self.takes.iter().take_while(|&&taken| taken <= count).map(|taken| before[before.len() - taken]);
        let splits = self.splits.iter().take_while(|&&taken| taken < count).flat_map(|&taken| {
            let (small, large) = self.parts(before, taken, 1, 1 + count - taken);
            small.iter().zip(large.iter().rev()).map(|(small, large)| small ^ large)
        });
        takes.chain(splits).any(|option| usize::from(option) == value)
    }

    /// Whether a sample of its splits has one of this value.
    ///
    /// Values drift in waves, so one stretch of splits may have many witnesses and the next none.
    /// The first splits are therefore combed: each pass looks at one chunk in every [`TEETH`].
    pub(super) fn sample_reaches(&self, kernel: Kernel, before: &[u16], value: u16) -> bool {
        (0..PASSES).any(|pass| {
            let first = 1 + CHUNK * (pass * 7 % TEETH);
            let mut parts = self.splits.iter().map(|&taken| self.parts(before, taken, first, 64 * TEETH * CHUNK));
            parts.any(|(small, large)| kernel.scan(small, large, value, TEETH))
        })
    }

    /// Whether splitting off a heap of `part` gives this value.
    pub(super) fn part_reaches(&self, before: &[u16], part: usize, value: u16) -> bool {
        let mut others = self.splits.iter().map(|taken| before.len().saturating_sub(taken + part));
        others.any(|other| other > 0 && !(self.unequal && other == part) && before[other] ^ before[part] == value)
    }

    /// The parts of a split of this value, if there is one.
    pub(super) fn witness(&self, kernel: Kernel, before: &[u16], value: u16) -> Option<[usize; 2]> {
        const STRETCH: usize = 16 * CHUNK;
        let mut stretches = (1..=before.len() / 2)
            .step_by(STRETCH)
            .flat_map(|from| self.splits.iter().map(move |&taken| (from, taken)));
        stretches.find_map(|(from, taken)| {
            let (small, large) = Some(self.parts(before, taken, from, from + STRETCH))
                .filter(|(small, large)| kernel.scan(small, large, value, 1))?;
            let smaller =
                from + small.iter().zip(large.iter().rev()).position(|(small, large)| small ^ large == value)?;
            Some([smaller, before.len() - taken - smaller])
        })
    }
}
