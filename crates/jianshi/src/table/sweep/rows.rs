//! One thread's work: finding and marking the losing positions of a run of rows.
//!
//! A *run* is rows that differ only in the coordinate before the last, the *inner* one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Sink;
use super::arena::Arena;
use super::plan::Plan;
use crate::model::Vector;

/// A row's place in one table, as the inner coordinate advances.
#[derive(Clone, Copy, Default)]
struct Cursor {
    base: i64,
    stride: i64,
    row: i64,
}

pub(super) struct Worker<'a, S> {
    plan: &'a Plan,
    arena: Arena<'a>,
    pub(super) sink: S,
    pub(super) position: Vector,
    scratch: Vector,
    /// One for each direction.
    cursors: Vec<Cursor>,
    /// Directions whose rows are not evenly spaced along a run.
    uneven: Vec<usize>,
    /// The direction that lowers only the inner coordinate. In a sorted sweep, its bit for x says
    /// that the row with inner coordinate x has a losing position already, among its unsorted ones.
    own_line: Option<usize>,
    /// Whether a losing position needs more than its bit in each row under the cursors.
    extra_marks: bool,
    /// The offsets along the row that are shorter than a word, as bits.
    near: u64,
    /// In a plane: for each direction, a stretch of addresses known to be all ones.
    solid: Vec<(i64, i64)>,
    /// In a sparsely marked plane: the addresses marked in each slab of the ring.
    touched: Vec<Vec<i64>>,
    /// Lines of late rays, by the slab from which they are marked.
    deferred: BTreeMap<i64, Vec<i64>>,
    /// In a sorted plane: for some rows to come, the place from which late rays cover them.
    covered_from: BTreeMap<i64, i64>,
    /// Where each offset of the current row lands in the ring, and the last start that stays inside.
    landings: Vec<(i64, i64)>,
}

impl<'a, S: Sink> Worker<'a, S> {
    pub(super) fn new(plan: &'a Plan, arena: Arena<'a>, sink: S) -> Self {
        let last = plan.extents.len() - 1;
        let strides: Vec<Option<i64>> =
            plan.directions.iter().map(|direction| direction.probe.stride(last - 1)).collect();
        let lowers_only = |step: &[i64], axis: usize| step.iter().sum::<i64>() == step[axis];
        let in_row = plan.offsets.iter().filter(|offset| lowers_only(offset, last) && offset[last] < 64);
        let plane = last == 1 && plan.one_a_row;
        let sparse = plan.ring.as_ref().filter(|ring| plane && (plan.offsets.len() as i64) < ring.rows.size / 256);
        Self {
            plan,
            arena,
            sink,
            position: vec![0; last + 1],
            scratch: vec![0; last + 1],
            cursors: strides.iter().map(|stride| Cursor { stride: stride.unwrap_or(0), ..Cursor::default() }).collect(),
            uneven: (0..strides.len()).filter(|&index| strides[index].is_none()).collect(),
            own_line: plan.directions.iter().position(|direction| {
                plan.sorted && direction.step[last - 1] == 1 && lowers_only(&direction.step, last - 1)
            }),
            extra_marks: plan.ring.is_some()
                || !plan.late.is_empty()
                || plan.directions.iter().any(|direction| !direction.overtaken.is_empty()),
            near: in_row.fold(0, |bits, offset| bits | 1 << offset[last]),
            solid: vec![(0, 0); if plane { strides.len() } else { 0 }],
            touched: vec![Vec::new(); sparse.map_or(0, |ring| ring.depth as usize)],
            deferred: BTreeMap::new(),
            covered_from: BTreeMap::new(),
            landings: Vec::new(),
        }
    }

    /// Marks the lines of late rays that start before `slab`.
    pub(super) fn open_slab(&mut self, slab: i64) {
        for line in self.deferred.remove(&slab).unwrap_or_default() {
            self.arena.set(line, false);
        }
    }

    /// Frees a finished slab's place in the ring.
    pub(super) fn close_slab(&mut self, slab: i64) {
        let Some(ring) = self.plan.ring.as_ref().filter(|ring| slab + ring.depth <= self.plan.extents[0]) else {
            return;
        };
        match self.touched.get_mut((slab % ring.depth) as usize) {
            Some(touched) => touched.drain(..).for_each(|address| self.arena.clear(address, 1)),
            None => self.arena.clear(ring.slab(slab), ring.rows.size),
        }
    }

    /// Sweeps the rows whose inner coordinate is in `run`; `position` holds the ones before it.
    pub(super) fn sweep(&mut self, run: RangeInclusive<i64>) {
        let (plan, inner) = (self.plan, self.position.len() - 2);
        self.position[inner] = *run.start();
        for (cursor, direction) in self.cursors.iter_mut().zip(&plan.directions) {
            cursor.base = direction.probe.row(&self.position) - cursor.stride * run.start();
        }
        let simple = plan.one_a_row && inner > 0 && plan.ring.is_none() && plan.late.is_empty();
        if !simple || !self.uneven.is_empty() || plan.least_moves.is_some() {
            return self.sweep_any(run);
        }
        // Fixed counts let the cursors live in registers.
        macro_rules! unrolled {
            ($($aligned:literal: $($sliding:literal)*;)*) => {
                match (plan.aligned, plan.marked - plan.aligned) {
                    $($(($aligned, $sliding) => self.sweep_rays::<$aligned, $sliding>(run),)*)*
                    _ => self.sweep_any(run),
                }
            };
        }
        unrolled!(2: 0 1 2 3; 3: 0 1 2 3; 4: 1;);
    }

    /// The next row from `inner` on that is not known to be settled.
    #[inline]
    fn next_row(&self, own_line: Option<i64>, mut inner: i64, end: i64) -> Option<i64> {
        let Some(base) = own_line else { return (inner <= end).then_some(inner) };
        while inner <= end {
            let open = !self.arena.word(base + inner) >> (inner & 63);
            if open != 0 {
                return Some(inner + i64::from(open.trailing_zeros())).filter(|&inner| inner <= end);
            }
            inner = (inner | 63) + 1;
        }
        None
    }

    /// The hot loop: plain rays only, one of them along the rows.
    fn sweep_rays<const ALIGNED: usize, const SLIDING: usize>(&mut self, run: RangeInclusive<i64>) {
        let (plan, arena, last) = (self.plan, self.arena, self.position.len() - 1);
        let (extent, end) = (plan.extents[last], *run.end());
        let aligned: [Cursor; ALIGNED] = std::array::from_fn(|index| self.cursors[index]);
        let sliding: [Cursor; SLIDING] = std::array::from_fn(|index| self.cursors[ALIGNED + index]);
        let contended = |index: usize| plan.workers > 1 && plan.directions[index].probe.contended;
        let aligned_contended: [bool; ALIGNED] = std::array::from_fn(contended);
        let sliding_contended: [bool; SLIDING] = std::array::from_fn(|index| contended(ALIGNED + index));
        let own_line = self.own_line.map(|index| self.cursors[index].base);
        let mut next = *run.start();
        while let Some(inner) = self.next_row(own_line, next, end) {
            next = inner + 1;
            let aligned = aligned.map(|cursor| cursor.base + cursor.stride * inner);
            let sliding = sliding.map(|cursor| cursor.base + cursor.stride * inner);
            let from = if plan.sorted { inner } else { 0 };
            let (mut start, mut wins) = (from & !63, !(!0u64 << (from & 63)));
            loop {
                wins = aligned.iter().fold(wins, |wins, row| wins | arena.word(row + start));
                wins = sliding.iter().fold(wins, |wins, row| wins | arena.window(row + start));
                if wins != !0 || start + 64 > extent {
                    break;
                }
                (start, wins) = (start + 64, 0);
            }
            let found = start + i64::from(wins.trailing_ones());
            if found > extent {
                continue;
            }
            aligned.iter().zip(aligned_contended).for_each(|(row, contended)| arena.set(row + found, contended));
            sliding.iter().zip(sliding_contended).for_each(|(row, contended)| arena.set(row + found, contended));
            (self.position[last - 1], self.position[last]) = (inner, found);
            self.sink.losing(&self.position);
            if self.extra_marks {
                self.mark_extras();
            }
        }
    }

    fn sweep_any(&mut self, run: RangeInclusive<i64>) {
        let (plan, last) = (self.plan, self.position.len() - 1);
        let own_line = self.own_line.map(|index| self.cursors[index].base);
        let mut next = *run.start();
        while let Some(inner) = self.next_row(own_line, next, *run.end()) {
            (self.position[last - 1], next) = (inner, inner + 1);
            self.cursors.iter_mut().for_each(|cursor| cursor.row = cursor.base + cursor.stride * inner);
            for &index in &self.uneven {
                self.cursors[index].row = plan.directions[index].probe.row(&self.position);
            }
            let ring_row = plan.ring.as_ref().map(|ring| ring.row(&self.position));
            let from = self.first_with_a_move().max(if plan.sorted { inner } else { 0 });
            if plan.one_a_row {
                self.settle_first(from, ring_row);
            } else {
                self.settle_all(from, ring_row);
            }
        }
    }

    /// In misère play a position with no move wins, so a row's scan starts after those.
    fn first_with_a_move(&self) -> i64 {
        let Some(moves) = &self.plan.least_moves else { return 0 };
        let last = self.position.len() - 1;
        let fitting =
            moves.iter().filter(|vector| vector[..last].iter().zip(&self.position).all(|(take, heap)| take <= heap));
        fitting.map(|vector| vector[last]).min().unwrap_or(i64::MAX)
    }

    /// The positions from `start`, a multiple of 64, that have a losing option or are before `from`.
    #[inline]
    fn wins(&self, start: i64, from: i64, ring_row: Option<i64>) -> u64 {
        let (aligned, sliding) = self.cursors.split_at(self.plan.aligned);
        let mut wins = if from > start { !(!0u64 << (from - start)) } else { 0 };
        wins |= ring_row.map_or(0, |row| self.arena.word(row + start));
        wins = aligned.iter().fold(wins, |wins, cursor| wins | self.arena.word(cursor.row + start));
        sliding.iter().fold(wins, |wins, cursor| wins | self.arena.window(cursor.row + start))
    }

    fn settle_first(&mut self, mut from: i64, ring_row: Option<i64>) {
        let (plan, last) = (self.plan, self.position.len() - 1);
        let covered_from = self.covered_from.remove(&self.position[0]).unwrap_or(i64::MAX);
        let end = plan.extents[last].min(covered_from - 1);
        while from <= end {
            let start = from & !63;
            let wins = self.wins(start, from, ring_row);
            if wins == !0 {
                from = self.skip_solid(start + 64);
                continue;
            }
            let found = start + i64::from(wins.trailing_ones());
            if found <= end {
                for (cursor, direction) in self.cursors.iter().zip(&plan.directions[..plan.marked]) {
                    self.arena.set(cursor.row + found, plan.workers > 1 && direction.probe.contended);
                }
                self.position[last] = found;
                self.sink.losing(&self.position);
                if self.extra_marks {
                    self.mark_extras();
                }
            }
            return;
        }
    }

    /// In a plane every row crosses the same lines, and bits are never cleared. Remembering each
    /// table's stretch of ones makes a row cost O(1) when losing positions cluster on rays.
    fn skip_solid(&mut self, mut from: i64) -> i64 {
        let extent = self.plan.extents[self.position.len() - 1];
        for (cursor, (low, high)) in self.cursors.iter().zip(&mut self.solid) {
            let address = cursor.row + from;
            if from > extent {
                break;
            } else if !(*low..=*high).contains(&address) {
                if self.arena.word(address) != !0 {
                    continue;
                }
                let reaches_it = (address & !63..*low).step_by(64).all(|word| self.arena.word(word) == !0);
                *high = if address < *low && reaches_it { *high } else { address & !63 };
                *low = address & !63;
            }
            while *high <= cursor.row + extent && self.arena.word(*high) == !0 {
                *high += 64;
            }
            from = from.max(*high - cursor.row);
        }
        from
    }

    fn settle_all(&mut self, from: i64, ring_row: Option<i64>) {
        let (plan, last) = (self.plan, self.position.len() - 1);
        let extent = plan.extents[last];
        let mut landings_known = false;
        for start in (from & !63..=extent).step_by(64) {
            let mut losing = !self.wins(start, from, ring_row) & !0 >> (start + 63 - extent).max(0);
            let mut rest = if self.near == 0 { 0 } else { losing };
            while rest != 0 {
                losing &= !(self.near << rest.trailing_zeros());
                rest &= (rest - 1) & losing;
            }
            if losing == 0 {
                continue;
            }
            if !std::mem::replace(&mut landings_known, true) {
                self.find_landings();
            }
            self.cursors[..plan.marked]
                .iter()
                .for_each(|cursor| self.arena.or_window(cursor.row + start, losing, false));
            for &(row, last_start) in &self.landings {
                if start <= last_start {
                    self.arena.or_window(row + start, losing, plan.workers > 1);
                }
            }
            self.position[last] = start;
            self.sink.losing_word(&mut self.position, losing);
            while !plan.late.is_empty() && losing != 0 {
                self.position[last] = start + i64::from(losing.trailing_zeros());
                self.defer_late_rays();
                losing &= losing - 1;
            }
        }
    }

    fn find_landings(&mut self) {
        let (plan, last) = (self.plan, self.position.len() - 1);
        let Some(ring) = &plan.ring else { return };
        self.position[last] = 0;
        self.landings.clear();
        for offset in &plan.offsets {
            if self.step_back(offset) {
                self.landings.push((ring.row(&self.scratch) + offset[last], plan.extents[last] - offset[last]));
            }
        }
    }

    /// Puts in `scratch` the position from which `offset` leads here. Is that in the box?
    #[inline]
    fn step_back(&mut self, offset: &[i64]) -> bool {
        for ((source, here), offset) in self.scratch.iter_mut().zip(&self.position).zip(offset) {
            *source = here + offset;
        }
        if self.plan.sorted {
            self.scratch.sort_unstable();
        }
        self.plan.contains(&self.scratch)
    }

    /// The marks of a row's only losing position that are not under the cursors.
    fn mark_extras(&mut self) {
        let (plan, last) = (self.plan, self.position.len() - 1);
        for probe in plan.directions[..plan.marked].iter().flat_map(|direction| &direction.overtaken) {
            if let Some(line) = probe.line(&self.position) {
                self.arena.set(line, plan.workers > 1);
            }
        }
        if let Some(ring) = &plan.ring {
            for offset in &plan.offsets {
                if self.step_back(offset) {
                    let address = ring.row(&self.scratch) + self.scratch[last];
                    self.arena.set(address, plan.workers > 1);
                    if !self.touched.is_empty() {
                        self.touched[(self.scratch[0] % ring.depth) as usize].push(address);
                    }
                }
            }
        }
        self.defer_late_rays();
    }

    fn defer_late_rays(&mut self) {
        let plan = self.plan;
        for ray in &plan.late {
            let source = self.position.iter().zip(&ray.first).map(|(here, first)| here + first);
            let mut pairs: Vec<(i64, i64)> = source.zip(ray.step.iter().copied()).collect();
            if plan.sorted {
                pairs.sort_unstable();
            }
            let (source, step): (Vector, Vector) = pairs.into_iter().unzip();
            if plan.sorted && step == Vector::from_iter([0, 1]) && source[0] > self.position[0] {
                let covered_from = self.covered_from.entry(source[0]).or_insert(i64::MAX);
                *covered_from = source[1].min(*covered_from);
            }
            let direction = plan.directions.iter().find(|direction| direction.step == step);
            if let Some(direction) = direction.filter(|_| plan.contains(&source)) {
                let lines =
                    direction.overtaken.iter().chain([&direction.probe]).filter_map(|probe| probe.line(&source));
                self.deferred.entry(source[0] + 1).or_default().extend(lines);
            }
        }
    }
}
