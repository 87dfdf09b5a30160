//! Guesses that each heap has the least common value that is not among its options.
//!
//! A common option has one rare part, so its code is that of a rare heap xor that of the heap a
//! fixed *offset* back. The offsets are decoded for a block of heaps at once. Those that end
//! inside the block are then followed heap by heap.

use super::classes::Classes;
use super::code::Code;
use super::kernel::{Kernel, LANES, Offset, Pushes, Sets};
use super::window::{Offsets, Window};

/// Taking d more before a split gives the options that the heap d smaller has. So where several
/// amounts allow a split, the longer offsets are decoded for the least amount only, and spread.
struct Spread {
    offsets: Offsets,
    shifts: Vec<usize>,
    /// For each word, what they give the block before and this one.
    sets: Vec<[Sets; 2]>,
    /// The heap after the last block that was decoded, and in how many groups.
    decoded: (usize, usize),
}

impl Spread {
    /// Sets `sets` to the options of the window's next block.
    #[inline(always)]
    fn decode(&mut self, kernel: Kernel, window: &Window, values: &[u16], groups: usize, sets: &mut [Sets]) {
        let follows = self.decoded.0 == window.heap && self.decoded.1 >= groups;
        for earlier in [LANES, 0].into_iter().skip(follows.into()) {
            sets.fill([0; LANES]);
            self.offsets.decode(kernel, (window, values, earlier), groups, sets);
            self.sets.iter_mut().zip(&*sets).for_each(|(both, sets)| *both = [both[1], *sets]);
        }
        self.decoded = (window.heap + LANES, groups);
        for (sets, both) in sets.iter_mut().zip(&self.sets) {
            for shift in &self.shifts {
                let shifted = &both.as_flattened()[LANES - shift..][..LANES];
                sets.iter_mut().zip(shifted).for_each(|(set, more)| *set |= more);
            }
        }
    }
}

/// Aligned so that it shares no cache line with the verifier, which another thread may be writing.
#[repr(align(128))]
pub(super) struct Guesser {
    classes: Classes,
    kernel: Kernel,
    window: Window,
    offsets: Offsets,
    spread: Option<Spread>,
    /// The offsets that are shorter than a block, ascending.
    near: Vec<Offset>,
    pushes: Pushes,
    /// Codes are followed in so many groups of 16.
    groups: usize,
    /// So many are tried first, because few blocks need more.
    usual: usize,
    /// How many recent blocks had their largest code in each group, and in all.
    demand: ([usize; 17], usize),
    sets: Vec<Sets>,
}

impl Guesser {
    /// How many offsets are decoded for each rare heap.
    pub(super) fn offsets_each(code: &Code) -> usize {
        if code.shifts().all(|shift| shift < LANES) { 1 } else { code.splits.len() }
    }

    pub(super) fn new(code: &Code, kernel: Kernel, classes: Classes, values: &[u16]) -> Self {
        let spread = || Spread {
            offsets: Offsets::default(),
            shifts: code.shifts().collect(),
            sets: Vec::new(),
            decoded: (0, 0),
        };
        let mut guesser = Self {
            classes,
            kernel,
            window: Window::new(classes, values, 0),
            offsets: Offsets::default(),
            spread: (Self::offsets_each(code) < code.splits.len()).then(spread),
            near: Vec::new(),
            pushes: Pushes::new(),
            groups: 1,
            usual: 1,
            demand: Default::default(),
            sets: Vec::new(),
        };
        code.takes.iter().filter(|&&taken| classes.survives(taken)).for_each(|&taken| guesser.add_offset(taken, 0));
        (1..values.len()).for_each(|heap| guesser.meet(code, heap, values[heap]));
        guesser.prepare(values);
        guesser
    }

    /// Roughly the cycles that a heap costs.
    pub(super) fn cost(&self) -> usize {
        let weight = self.offsets.weight() + self.spread.as_ref().map_or(0, |spread| spread.offsets.weight());
        20 + weight * self.kernel.decoding_cost(self.usual) / LANES
    }

    /// No guess exceeds this.
    pub(super) fn top(&self) -> u16 {
        [0, 1].into_iter().fold(0, |top, heap| top.max(self.classes.value(16 * self.groups as u16 - 1, heap)))
    }

    fn add_offset(&mut self, back: usize, code: u16) {
        self.offsets.add(back, code);
        if back < LANES {
            let offset = Offset::new(back, code);
            self.near.insert(self.near.partition_point(|other| *other < offset), offset);
            self.pushes.add(offset);
        }
    }

    #[inline]
    fn meet(&mut self, code: &Code, heap: usize, value: u16) {
        let (own, is_common) = (self.classes.code(value), self.classes.is_common(value, heap));
        match &mut self.spread {
            _ if is_common => {}
            Some(spread) if heap + code.splits[0] >= LANES => spread.offsets.add(heap + code.splits[0], own),
            _ => code.splits.iter().for_each(|taken| self.add_offset(heap + taken, own)),
        }
        // The kernel tells from the count of groups whether every code fits a byte.
        if (is_common || own > 255) && usize::from(own) >= 16 * self.groups {
            self.groups = usize::from(own) / 16 + 1;
            self.usual = self.groups;
        }
    }

    /// Makes room for the offsets and the codes that have been met.
    fn prepare(&mut self, values: &[u16]) {
        self.sets.resize(self.groups.div_ceil(4), [0; LANES]);
        let mut longest = self.offsets.prepare(self.kernel, self.groups);
        if let Some(spread) = &mut self.spread {
            longest = longest.max(spread.offsets.prepare(self.kernel, self.groups));
            spread.sets.resize(self.sets.len(), [[0; LANES]; 2]);
            spread.decoded = (0, 0);
        }
        if longest > self.window.longest() {
            self.window = Window::new(self.classes, values, longest);
        }
    }

    /// Forgets the guesses that are not among the `values`.
    pub(super) fn take_back(&mut self, values: &[u16]) {
        if self.window.heap > values.len() {
            self.window.take_back(values);
        }
    }

    /// Takes note of the last value, which was worked out exactly.
    pub(super) fn learn(&mut self, code: &Code, values: &[u16]) {
        let (heap, value) = (values.len() - 1, values[values.len() - 1]);
        self.window.push(&[self.classes.partner(value, heap)]);
        self.meet(code, heap, value);
        self.prepare(values);
    }

    /// Follows the near offsets when the codes need more than one word.
    #[inline(always)]
    fn finish_wide(near: &[Offset], sets: &mut [Sets]) -> [u16; LANES] {
        let mut codes = [0; LANES];
        for lane in 0..LANES {
            // Counting the full words from the top down takes no branch that could be mispredicted.
            let word = (0..sets.len() - 1)
                .rfold(sets.len() - 1, |later, word| if sets[word][lane] == !0 { later } else { word });
            let code = 64 * word + sets[word][lane].trailing_ones() as usize;
            codes[lane] = code as u16;
            for offset in near.iter().take_while(|offset| lane + (offset.back as usize) < LANES) {
                let option = code ^ usize::from(offset.code);
                if let Some(sets) = sets.get_mut(option / 64) {
                    sets[lane + offset.back as usize] |= 1 << (option % 64);
                }
            }
        }
        codes
    }

    /// The codes of the next block, and the group of the largest. They are right up to the first
    /// that is beyond these `groups`.
    #[inline(always)]
    fn codes(&mut self, values: &[u16], groups: usize) -> ([u16; LANES], usize) {
        let sets = &mut self.sets[..groups.div_ceil(4)];
        match (&mut self.spread, &mut *sets) {
            (Some(spread), sets) => spread.decode(self.kernel, &self.window, values, groups, sets),
            (None, [sets]) => *sets = [0; LANES],
            (None, sets) => sets.fill([0; LANES]),
        }
        self.offsets.decode(self.kernel, (&self.window, values, 0), groups, sets);
        let codes = if let [sets] = sets {
            self.kernel.finish(sets, &self.pushes)
        } else {
            Self::finish_wide(&self.near, sets)
        };
        (codes, usize::from(codes.into_iter().fold(0, u16::max)) / 16)
    }

    /// Chooses the count of groups that would have cost the recent blocks least.
    #[cold]
    fn adapt(&mut self) {
        let (by_group, blocks) = std::mem::take(&mut self.demand);
        let again = (self.groups + 1) * if self.spread.is_some() { 2 } else { 1 };
        let cost = |usual: &usize| blocks * usual + again * by_group[*usual..].iter().sum::<usize>();
        self.usual = if self.groups > 16 { self.groups } else { (1..=self.groups).min_by_key(cost).unwrap_or(1) };
    }

    /// The guesses for the next heaps, and how many: `count`, which is at most a block, or fewer if
    /// one has a code larger than any followed. The `values` may lag as [`Offsets::decode`] allows.
    #[inline]
    pub(super) fn guess(&mut self, values: &[u16], count: usize) -> ([u16; LANES], usize) {
        self.kernel.run(
            #[inline(always)]
            || self.guess_block(values, count),
        )
    }

    #[inline(always)]
    fn guess_block(&mut self, values: &[u16], mut count: usize) -> ([u16; LANES], usize) {
        let (mut groups, first) = (self.usual, self.window.heap);
        let (codes, group) = loop {
            match self.codes(values, groups) {
                (_, group) if group >= groups && groups < self.groups => groups = self.groups,
                found => break found,
            }
        };
        self.demand.0[group.min(16)] += 1;
        self.demand.1 += 1;
        if self.demand.1 == 256 {
            self.adapt();
        }
        if count == LANES && group < self.groups {
            self.window.push(&codes);
        } else {
            count = codes[..count].iter().take_while(|&&code| usize::from(code) < 16 * self.groups).count();
            self.window.push(&codes[..count]);
        }
        (self.classes.values(&codes, first), count)
    }
}
