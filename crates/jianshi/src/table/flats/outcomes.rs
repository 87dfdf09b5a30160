//! Finds the losing positions of a box. Each flat has one bit, which says whether it has a loser yet.
//!
//! For a whole move that bit is the answer. For any other it only says that the flat's losers must be looked at.

use std::ops::Range;

use hashbrown::HashSet;

use super::index::{Index, Place};
use super::layout::{Layout, first_end};
use crate::budget::{Budget, Meter, zeroed};
use crate::error::Result;
use crate::lang::affine::{ALONG, Affine, Point, Stretch};
use crate::lang::{Flat, Flats, Program, Workspace};
use crate::model::{Convention, Rules, Run};
use crate::text::limits;

/// So many bits can be read from any place in one load.
const CHUNK: i64 = 56;
/// Fewer positions are read sooner than they are skipped.
const LONG_STRETCH: i64 = 16 * CHUNK;

/// A bit for each number, with room to read a chunk from the last.
struct Bits(Vec<u8>);

impl Bits {
    fn new(len: usize) -> Result<Self> {
        zeroed(len / 8 + 9).map(Self)
    }

    #[inline]
    fn get(&self, index: usize) -> bool {
        self.0[index / 8] >> (index % 8) & 1 == 1
    }

    #[inline]
    fn set(&mut self, index: usize) {
        self.0[index / 8] |= 1 << (index % 8);
    }

    /// At least a chunk of bits, from `index` on.
    #[inline]
    fn chunk(&self, index: usize) -> u64 {
        let bytes = self.0[index / 8..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (index % 8)
    }

    fn fill(&mut self, stretch: Stretch) {
        let (low, high) = (stretch.low as usize, stretch.high as usize);
        let (first, last) = (u8::MAX << (low % 8), u8::MAX >> (7 - high % 8));
        if low / 8 == high / 8 {
            self.0[low / 8] |= first & last;
        } else {
            self.0[low / 8] |= first;
            self.0[low / 8 + 1..high / 8].fill(u8::MAX);
            self.0[high / 8] |= last;
        }
    }
}

/// The losers so far on the flats of one move.
struct Summary<'a> {
    flat: &'a Flat,
    index: Index,
    has_loser: Bits,
    /// Unless the move is whole: for each flat that has losers, which of the `lists` holds their places.
    list_of: Vec<u32>,
    lists: Vec<Vec<Place>>,
    /// Some flats in a row that all have a loser.
    solid: Range<usize>,
}

/// What a bound has to spare at a position, for the option at this `place` from the `origin` of the choices.
#[inline]
fn slack(bound: &Affine, position: &Point, origin: &Place, place: &Place) -> i64 {
    bound.at(position) + bound.slopes[0] * (place[0] - origin[0]) + bound.slopes[1] * (place[1] - origin[1])
}

impl<'a> Summary<'a> {
    fn bytes(flat: &Flat, index: &Index) -> u128 {
        index.len / 8 + if flat.is_whole() { 0 } else { index.len.saturating_mul(4) }
    }

    fn new(flat: &'a Flat, layout: &Layout) -> Result<Self> {
        let index = Index::new(flat, layout);
        let len = index.len as usize;
        let list_of = zeroed(if flat.is_whole() { 0 } else { len })?;
        Ok(Self { flat, index, has_loser: Bits::new(len)?, list_of, lists: Vec::new(), solid: 0..0 })
    }

    /// Returns about how many bytes that took.
    #[inline(always)]
    fn add(&mut self, loser: &Point) -> u64 {
        let Some((number, place)) = self.index.through(loser) else { return 0 };
        if self.flat.is_whole() {
            self.has_loser.set(number);
            return 0;
        }
        self.add_to_list(number, place)
    }

    fn add_to_list(&mut self, number: usize, place: Place) -> u64 {
        let mut bytes = 2 * size_of::<Place>();
        if !self.has_loser.get(number) {
            self.has_loser.set(number);
            self.list_of[number] = self.lists.len() as u32;
            self.lists.push(Vec::with_capacity(1));
            bytes += 2 * size_of::<Vec<Place>>();
        }
        // A flat that a whole row shares is read in order of arrival. The others are searched.
        let list = &mut self.lists[self.list_of[number] as usize];
        let at = if self.index.stride() == 0 { list.len() } else { list.partition_point(|other| *other < place) };
        list.insert(at, place);
        bytes as u64
    }

    /// How many flats from this `number` on are known to have losers. Where losers lie near a ray, every row crosses
    /// the same long stretch of them, and remembering it makes a row cost next to nothing.
    fn solid_from(&mut self, number: usize) -> usize {
        let mut end = number;
        loop {
            let ones = self.has_loser.chunk(end).trailing_ones().min(CHUNK as u32) as usize;
            end = if self.solid.contains(&end) { self.solid.end } else { end + ones };
            if ones == 0 {
                break;
            }
        }
        if end - number > self.solid.len() / 2 {
            self.solid = number..end;
        }
        end - number
    }

    /// Whether this move, which applies at the position, leads to a loser. Adds the losers it reads to `work`.
    #[inline]
    fn wins(&self, position: &Point, work: &mut u64) -> bool {
        let (number, origin) = self.index.of_options(position);
        if !self.has_loser.get(number as usize) {
            return false;
        } else if self.flat.is_whole() {
            return true;
        }
        let losers = &self.lists[self.list_of[number as usize] as usize];
        if self.flat.pivots.len() > 1 {
            *work += losers.len() as u64;
            let is_option = |place| self.flat.open.iter().all(|bound| slack(bound, position, &origin, place) >= 0);
            return losers.iter().any(is_option);
        }
        let mut choices = Stretch::ALL;
        for bound in &self.flat.open {
            choices.narrow(bound.slopes[0], bound.at(position));
        }
        let first = losers.partition_point(|place| place[0] - origin[0] < choices.low);
        losers.get(first).is_some_and(|place| place[0] - origin[0] <= choices.high)
    }
}

/// The positions of the row in hand that are not yet known to win.
struct Undecided {
    stretch: Stretch,
    /// Those within the stretch that do win, if `has_holes`.
    holes: Bits,
    has_holes: bool,
}

impl Undecided {
    fn reset(&mut self, stretch: Stretch) {
        if self.has_holes {
            self.holes.0.fill(0);
        }
        self.stretch = stretch;
        self.has_holes = false;
    }

    /// `winning` must lie within the stretch.
    #[inline]
    fn remove(&mut self, winning: Stretch) {
        if winning.is_empty() {
        } else if winning.low == self.stretch.low {
            self.stretch.low = winning.high + 1;
        } else if winning.high == self.stretch.high {
            self.stretch.high = winning.low - 1;
        } else {
            self.holes.fill(winning);
            self.has_holes = true;
        }
    }
}

pub(super) struct Finder<'a> {
    program: &'a Program,
    flats: &'a Flats,
    layout: &'a Layout,
    convention: Convention,
    /// The moves whose flat is the same all along a row, each with how many of its losers the row has read.
    fixed: Vec<(Summary<'a>, usize)>,
    /// The others, each with the stretch of the row in which it applies.
    drifting: Vec<(Summary<'a>, Stretch)>,
    /// The drifting moves that are read a chunk at a time in this row, each with the flat of the row's first point.
    chunked: Vec<(usize, i64)>,
    /// The drifting moves that are tried position by position.
    singly: Vec<usize>,
    undecided: Undecided,
    /// Points that count as illegal.
    pub(super) left_out: Option<&'a HashSet<Point>>,
    workspace: Workspace<'a>,
    budget: &'a Budget,
    bytes: u128,
    work: u64,
}

impl<'a> Finder<'a> {
    /// The memory that it takes before any loser is found.
    pub(super) fn bytes(flats: &Flats, layout: &Layout) -> u128 {
        let bytes = |flat: &Flat| Summary::bytes(flat, &Index::new(flat, layout));
        flats.moves.iter().map(bytes).fold(layout.corner[ALONG] as u128 / 8, u128::saturating_add)
    }

    pub(super) fn new(
        program: &'a Program,
        flats: &'a Flats,
        layout: &'a Layout,
        convention: Convention,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut fixed = Vec::new();
        let mut drifting = Vec::new();
        for flat in &flats.moves {
            let summary = Summary::new(flat, layout)?;
            if summary.index.stride() == 0 {
                fixed.push((summary, 0));
            } else {
                drifting.push((summary, Stretch::ALL));
            }
        }
        // A whole move often settles a row before the others need be read.
        fixed.sort_by_key(|(summary, _)| !summary.flat.is_whole());
        let holes = Bits::new(layout.corner[ALONG] as usize + 1)?;
        Ok(Self {
            program,
            flats,
            layout,
            convention,
            fixed,
            drifting,
            chunked: Vec::new(),
            singly: Vec::new(),
            undecided: Undecided { stretch: Stretch::ALL, holes, has_holes: false },
            left_out: None,
            workspace: Workspace::new(budget),
            budget,
            bytes: Self::bytes(flats, layout),
            work: 0,
        })
    }

    /// Gives `found` each losing point that is visited.
    pub(super) fn run(mut self, found: &mut dyn FnMut(&Point) -> Result<()>) -> Result<()> {
        let mut meter = Meter::new(self.budget);
        for (row, stretch) in self.layout.rows(self.flats) {
            self.work = 1;
            if !stretch.is_empty() {
                self.work += 2 * self.flats.moves.len() as u64;
                self.search_row(&row, stretch, found)?;
            }
            let (done, total) = self.layout.progress(&row);
            meter.advance(self.work, done, total)?;
        }
        Ok(())
    }

    fn search_row(
        &mut self,
        row: &Point,
        mut rest: Stretch,
        found: &mut dyn FnMut(&Point) -> Result<()>,
    ) -> Result<()> {
        self.undecided.reset(rest);
        self.fixed.iter_mut().for_each(|(_, read)| *read = 0);
        let mut is_prepared = false;
        while !rest.is_empty() {
            self.apply_fixed(row);
            // In normal play an end loses, whatever moves it would have had.
            let end = if self.convention.is_misere() { None } else { first_end(self.flats, row, rest) };
            let mut searched = self.undecided.stretch;
            if let Some(end) = end {
                searched.high = searched.high.min(end - 1);
            }
            let mut loser = None;
            if !searched.is_empty() {
                if !is_prepared {
                    self.prepare_drifting(row);
                    is_prepared = true;
                }
                loser = self.first_loser(row, searched)?;
            }
            let Some(along) = loser.or(end) else { break };
            let mut point = *row;
            point[ALONG] = along;
            if loser.is_some() || self.is_legal(&point)? {
                self.add(&point)?;
                found(&point)?;
            }
            rest.low = along + 1;
            self.undecided.stretch.low = self.undecided.stretch.low.max(rest.low);
        }
        Ok(())
    }

    /// Removes the positions that win by a move whose flat the whole row shares.
    #[inline]
    fn apply_fixed(&mut self, row: &Point) {
        for (summary, read) in &mut self.fixed {
            if self.undecided.stretch.is_empty() {
                return;
            }
            let (number, origin) = summary.index.of_options(row);
            if !summary.has_loser.get(number as usize) {
                continue;
            } else if summary.flat.is_whole() {
                self.undecided.remove(self.undecided.stretch.where_all(&summary.flat.applies, row));
                continue;
            }
            let losers = &summary.lists[summary.list_of[number as usize] as usize];
            let applies = Stretch::ALL.where_all(&summary.flat.applies, row);
            for place in &losers[*read..] {
                let open = self.undecided.stretch;
                let mut winning = Stretch { low: open.low.max(applies.low), high: open.high.min(applies.high) };
                for bound in &summary.flat.open {
                    winning.narrow(bound.factors[ALONG], slack(bound, row, &origin, place));
                }
                self.undecided.remove(winning);
            }
            self.work += 4 * (losers.len() - *read) as u64;
            *read = losers.len();
        }
    }

    #[inline]
    fn prepare_drifting(&mut self, row: &Point) {
        self.chunked.clear();
        self.singly.clear();
        for (which, (summary, applies)) in self.drifting.iter_mut().enumerate() {
            *applies = self.undecided.stretch.where_all(&summary.flat.applies, row);
            if applies.is_empty() {
                continue;
            } else if summary.flat.is_whole() && summary.index.stride() == 1 {
                self.chunked.push((which, summary.index.of_options(row).0));
            } else {
                self.singly.push(which);
            }
        }
    }

    fn first_loser(&mut self, row: &Point, searched: Stretch) -> Result<Option<i64>> {
        let mut first = searched.low;
        while first <= searched.high {
            let mut winning = if self.undecided.has_holes { self.undecided.holes.chunk(first as usize) } else { 0 };
            for &(which, number) in &self.chunked {
                let (summary, applies) = &self.drifting[which];
                let mut bits = summary.has_loser.chunk((number + first) as usize);
                if applies.low > first || applies.high < searched.high {
                    bits &= below(applies.high + 1 - first) & !below(applies.low - first);
                }
                winning |= bits;
            }
            self.work += 1;
            let mut candidates = !winning & below(searched.high + 1 - first);
            while candidates != 0 {
                let mut point = *row;
                point[ALONG] = first + i64::from(candidates.trailing_zeros());
                if self.loses(&point)? {
                    return Ok(Some(point[ALONG]));
                }
                candidates &= candidates - 1;
            }
            first += CHUNK;
            if searched.high - first > LONG_STRETCH && winning & below(CHUNK) == below(CHUNK) {
                first = self.after_solid(first);
            }
        }
        Ok(None)
    }

    /// The first place from this one on that no long stretch of flats with losers covers.
    fn after_solid(&mut self, mut first: i64) -> i64 {
        for &(which, number) in &self.chunked {
            let (summary, applies) = &mut self.drifting[which];
            if applies.contains(first) {
                first = (first + summary.solid_from((number + first) as usize) as i64).min(applies.high + 1);
            }
        }
        first
    }

    /// For a point that only the moves that are tried singly may still win.
    #[inline]
    fn loses(&mut self, point: &Point) -> Result<bool> {
        /// The time is looked at after each row, and within one after so much work.
        const LONG_ROW: u64 = 1 << 22;
        self.work += 4;
        if self.work > LONG_ROW {
            self.work = 0;
            self.budget.check()?;
        }
        for &which in &self.singly {
            let (summary, applies) = &self.drifting[which];
            if applies.contains(point[ALONG]) && summary.wins(point, &mut self.work) {
                return Ok(false);
            }
        }
        if !self.is_legal(point)? {
            return Ok(false);
        } else if !self.convention.is_misere() {
            return Ok(true);
        }
        let position = self.layout.position(point);
        let has_no_move = self.program.each_option(&position, &mut self.workspace, &mut |_: Run| Ok(false))?;
        Ok(!has_no_move)
    }

    #[inline]
    fn is_legal(&mut self, point: &Point) -> Result<bool> {
        Ok(self.left_out.is_none_or(|points| !points.contains(point))
            && self.layout.is_legal(self.program, self.flats, point, &mut self.workspace.registers)?)
    }

    fn add(&mut self, loser: &Point) -> Result<()> {
        let fixed = &mut self.fixed;
        let drifting = &mut self.drifting;
        fixed.iter_mut().for_each(|(summary, _)| summary.index.forget_before(loser));
        drifting.iter_mut().for_each(|(summary, _)| summary.index.forget_before(loser));
        let mut bytes = 0;
        self.layout.each_image(*loser, |image| {
            bytes += fixed.iter_mut().map(|(summary, _)| summary.add(image)).sum::<u64>();
            bytes += drifting.iter_mut().map(|(summary, _)| summary.add(image)).sum::<u64>();
            self.work += 2 * self.flats.moves.len() as u64;
            Ok(())
        })?;
        self.bytes += u128::from(bytes);
        self.budget.reserve_so_far(self.bytes, limits::the_table)
    }
}

/// The lowest `count` bits of a chunk.
#[inline]
fn below(count: i64) -> u64 {
    (1 << count.clamp(0, CHUNK)) - 1
}
