//! The least value that no option has, for a few heaps in a row.
//!
//! The values of the first splits are marked. The other splits are then *sifted* for the gaps that are left, a few
//! groups of values at a time, round and round. A group whose gaps are all found makes way for the next, and the
//! least gap to stay for a whole round is the answer. The heaps go round together, so each stretch of splits is
//! fetched once for all of them.

use std::ops::Range;

use super::code::Code;
use super::kernel::{CHUNK, GROUP, Gaps, Kernel, Marks, Planes, SLOTS, STRETCH, Splits, unmarked};

/// The most heaps that are sifted together.
pub(super) const TOGETHER: usize = 32;

/// Some heaps in a row, whose values are wanted before those of all the smaller heaps are known.
pub(super) struct Heaps<'a> {
    pub(super) code: &'a Code,
    pub(super) heaps: Range<usize>,
    /// A number for each heap before the last.
    pub(super) values: &'a [u16],
    /// Only so many of those are true. The options that leave a later heap are left out.
    pub(super) known: usize,
    /// None of the true ones is larger.
    pub(super) top: u16,
}

/// The search for one heap.
struct Search {
    marks: Box<Marks>,
    gaps: Gaps,
    /// For each slot, its group, and the count of stretches at which that has had a whole round.
    groups: [usize; SLOTS],
    deadlines: [usize; SLOTS],
    /// The slot with the least group.
    least: usize,
    next_group: usize,
}

impl Search {
    fn new() -> Self {
        Self {
            marks: bytemuck::allocation::zeroed_box(),
            gaps: Gaps::default(),
            groups: [0; SLOTS],
            deadlines: [0; SLOTS],
            least: 0,
            next_group: 0,
        }
    }

    /// Marks the options of a heap whose smaller part is below `rest`, and seeks the first gaps.
    #[inline(always)]
    fn begin(&mut self, kernel: Kernel, task: &Heaps, heap: usize, rest: usize, round: usize) {
        let before = &task.values[..heap];
        let unknown = heap - task.known;
        self.marks[..(usize::from(task.top) + 1).next_power_of_two()].fill(0);
        for taken in task.code.takes.iter().filter(|&&taken| taken > unknown) {
            self.marks[usize::from(before[heap - taken])] = 1;
        }
        for &taken in &task.code.splits {
            let (small, large) = task.code.parts(before, taken, 1 + unknown.saturating_sub(taken), rest);
            kernel.mark(small, large, &mut self.marks);
        }
        self.gaps = Gaps::default();
        self.next_group = 0;
        (0..SLOTS).for_each(|slot| self.admit(slot, round));
        self.gaps.update(&self.groups, &self.marks);
        self.least = 0;
    }

    /// Gives a free slot to the next group that has gaps.
    #[inline(always)]
    fn admit(&mut self, slot: usize, deadline: usize) {
        while unmarked(&self.marks, self.next_group) == 0 {
            self.next_group += 1;
        }
        self.gaps.toggle(slot, self.next_group);
        self.groups[slot] = self.next_group;
        self.deadlines[slot] = deadline;
        self.next_group += 1;
    }

    /// Stops seeking the values that have been marked.
    #[inline(always)]
    fn take_note(&mut self, deadline: usize) {
        let mut empty = self.gaps.update(&self.groups, &self.marks);
        if empty == 0 {
            return;
        }
        while empty != 0 {
            let slot = empty.trailing_zeros() as usize;
            self.gaps.toggle(slot, self.groups[slot]);
            self.admit(slot, deadline);
            empty &= empty - 1;
        }
        self.gaps.update(&self.groups, &self.marks);
        self.least = (0..SLOTS).min_by_key(|&slot| self.groups[slot]).unwrap_or(0);
    }

    #[inline(always)]
    fn is_over(&self, travelled: usize) -> bool {
        travelled >= self.deadlines[self.least]
    }

    fn least_gap(&self) -> usize {
        let group = self.groups[self.least];
        GROUP * group + unmarked(&self.marks, group).trailing_zeros() as usize / 8
    }
}

pub(super) struct Sifter {
    kernel: Kernel,
    searches: Vec<Search>,
    /// The smaller and the larger parts of the stretch in hand.
    planes: Box<[Planes; 2]>,
}

impl Sifter {
    /// The most memory that one takes.
    pub(super) const BYTES: usize = TOGETHER * size_of::<Marks>();

    pub(super) fn new(kernel: Kernel) -> Self {
        Self { kernel, searches: Vec::new(), planes: Box::new([Planes::new(), Planes::new()]) }
    }

    /// How many splits are worth marking, if no value exceeds `top`.
    pub(super) fn marked(&self, top: u16) -> usize {
        if self.kernel.has_shuffles() && top <= Splits::LARGEST { 32 + 6 * usize::from(top) } else { usize::MAX / 4 }
    }

    /// The least missing value of each heap, and then zeros.
    pub(super) fn least_missing(&mut self, task: &Heaps) -> [usize; TOGETHER] {
        while self.searches.len() < task.heaps.len() {
            self.searches.push(Search::new());
        }
        self.kernel.run(
            #[inline(always)]
            || self.search(task),
        );
        std::array::from_fn(|index| self.searches[..task.heaps.len()].get(index).map_or(0, Search::least_gap))
    }

    #[inline(always)]
    fn search(&mut self, task: &Heaps) {
        let code = task.code;
        let last = task.heaps.end - 1;
        let rest = 1 + last - task.known + (self.marked(task.top) / code.splits.len()).next_multiple_of(CHUNK);
        let starts = (rest..last / 2 + 1).step_by(STRETCH);
        let round = starts.len() * code.splits.len();
        let searches = &mut self.searches[..task.heaps.len()];
        for (heap, search) in task.heaps.clone().zip(&mut *searches) {
            search.begin(self.kernel, task, heap, rest, round);
        }
        let stretches = starts.flat_map(|from| code.splits.iter().map(move |&taken| (from, taken)));
        for (travelled, (from, taken)) in stretches.cycle().enumerate() {
            if searches.iter().all(|search| search.is_over(travelled)) {
                return;
            }
            let (small, large) = code.parts(task.values, taken, from, from + STRETCH);
            // The larger parts of the smaller heaps reach further down.
            let larger = &task.values[..(last + 1).saturating_sub(taken + from)];
            self.planes[0].fill(small.iter());
            self.planes[1].fill(larger[larger.len().saturating_sub(large.len() + TOGETHER)..].iter().rev());
            for (heap, search) in task.heaps.clone().zip(&mut *searches) {
                if search.is_over(travelled) {
                    continue;
                }
                let count = code.parts(&task.values[..heap], taken, from, from + STRETCH).0.len();
                let splits = Splits { count, planes: &self.planes, shift: last - heap };
                if self.kernel.sift(&splits, &search.gaps, &mut search.marks) {
                    search.take_note(travelled + 1 + round);
                }
            }
        }
    }
}
