//! Finds the positions whose values lie in one *band* of consecutive values.
//!
//! Each flat has the set of the band's values that are on it so far. A position that no earlier band has settled
//! takes the least value that none of its flats has, and is left to the next band if there is no such value.

use std::sync::atomic::Ordering::Relaxed;

use super::cells::{Cells, Row};
use super::index::Index;
use super::layout::{Layout, first_end};
use super::sets::{BAND, Set, Sets, Track, least_missing};
use crate::error::Result;
use crate::lang::affine::{ALONG, AXES, Point, Stretch};
use crate::lang::{Flat, Flats, Program, Registers};
use crate::model::Words;
use crate::model::next_arrangement;

/// What a move does in some stretch of a row.
#[derive(Clone, Copy)]
enum Duty<'a> {
    Read(Track),
    Write(Track),
    /// It has one option, whose cell is read.
    Point(&'a Flat),
}

/// A part of a row in which the duties stay the same.
#[derive(Default)]
pub(super) struct Segment<'a> {
    read: Vec<Track>,
    written: Vec<Track>,
    points: Vec<&'a Flat>,
}

impl<'a> Segment<'a> {
    /// Becomes the segment that `rest` begins with, and returns that stretch.
    #[inline(always)]
    fn enter(&mut self, duties: &[(Stretch, Duty<'a>)], mut rest: Stretch) -> Stretch {
        self.read.clear();
        self.written.clear();
        self.points.clear();
        for &(stretch, duty) in duties {
            if stretch.low > rest.low {
                rest.high = rest.high.min(stretch.low - 1);
            } else if stretch.high >= rest.low {
                rest.high = rest.high.min(stretch.high);
                match duty {
                    Duty::Read(track) => self.read.push(track),
                    Duty::Write(track) => self.written.push(track),
                    Duty::Point(flat) => self.points.push(flat),
                }
            }
        }
        rest
    }
}

/// The bits of a row's `word` that stand for the positions in a stretch, of which there must be some.
#[inline(always)]
fn bits_within(word: i64, stretch: Stretch) -> u64 {
    !0 << (stretch.low - 64 * word).max(0) & !0 >> (64 * word + 63 - stretch.high).max(0)
}

pub(super) fn moves_with_sets(flats: &Flats) -> impl Iterator<Item = &Flat> {
    flats.moves.iter().filter(|flat| !flat.is_point)
}

pub(super) struct Band<'a> {
    program: &'a Program,
    flats: &'a Flats,
    cells: &'a Cells,
    /// Its least value.
    first: usize,
    /// The moves that are read through sets, each with the number of its first set.
    moves: Vec<(&'a Flat, Index, i64)>,
    sets: Sets,
    /// The orders of the coordinates under which a position has the same value.
    symmetries: Vec<[usize; AXES]>,
    /// For the row in hand.
    duties: Vec<(Stretch, Duty<'a>)>,
    registers: Registers,
    /// The largest value so far, and the lexicographically first position that has it.
    pub(super) largest: Option<(usize, Words)>,
    /// Some position has been left to a later band.
    pub(super) leaves_some: bool,
}

impl<'a> Band<'a> {
    pub(super) fn bytes_for(flats: &Flats, layout: &Layout) -> u128 {
        let sets = moves_with_sets(flats).map(|flat| Index::new(flat, layout).len).fold(0, u128::saturating_add);
        sets.saturating_mul(1 + size_of::<Set>() as u128)
    }

    pub(super) fn new(program: &'a Program, flats: &'a Flats, cells: &'a Cells, first: usize) -> Result<Self> {
        let layout = &cells.layout;
        let mut moves = Vec::new();
        let mut sets = 0;
        for flat in moves_with_sets(flats) {
            let index = Index::new(flat, layout);
            let len = index.len as usize;
            moves.push((flat, index, sets as i64));
            sets += len;
        }
        let mut order: [usize; AXES] = std::array::from_fn(|axis| axis);
        let mut symmetries = vec![order];
        while layout.is_symmetric && next_arrangement(&mut order[layout.first_axis()..]) {
            symmetries.push(order);
        }
        Ok(Self {
            program,
            flats,
            cells,
            first,
            moves,
            sets: Sets::new(sets)?,
            symmetries,
            duties: Vec::new(),
            registers: Registers::new(),
            largest: None,
            leaves_some: false,
        })
    }

    /// Settles what it can of a row that the earlier bands are done with. Returns the work that it did.
    #[inline(always)]
    pub(super) fn fill_row(&mut self, point: &Point, stretch: Stretch, segment: &mut Segment<'a>) -> Result<u64> {
        let row = self.cells.row(point);
        if self.first == 0 {
            self.settle_illegal(point, stretch, &row)?;
        }
        let is_open = |word: &i64| !row.settled[*word as usize].load(Relaxed) & bits_within(*word, stretch) != 0;
        let words = stretch.low / 64..=stretch.high / 64;
        let (Some(low), Some(high)) = (words.clone().find(is_open), words.rev().find(is_open)) else { return Ok(1) };
        let mut rest = Stretch { low: stretch.low.max(64 * low), high: stretch.high.min(64 * high + 63) };
        self.prepare(point, rest);
        let work = self.duties.len() as u64 * (8 + (rest.high - rest.low) as u64 / 2);
        while !rest.is_empty() {
            let mut part = segment.enter(&self.duties, rest);
            match first_end(self.flats, point, part) {
                // An end has no options.
                Some(end) if end == part.low => {
                    part.high = end;
                    segment.read.clear();
                    segment.points.clear();
                }
                Some(end) => part.high = end - 1,
                None => {}
            }
            // The usual counts of sets get loops that are unrolled.
            match segment.read[..] {
                [a, b] => self.fill_segment(point, &row, part, &[a, b], segment),
                [a, b, c] => self.fill_segment(point, &row, part, &[a, b, c], segment),
                [a, b, c, d] => self.fill_segment(point, &row, part, &[a, b, c, d], segment),
                ref read => self.fill_segment(point, &row, part, read, segment),
            }
            rest.low = part.high + 1;
        }
        Ok(work)
    }

    fn settle_illegal(&mut self, first: &Point, stretch: Stretch, row: &Row) -> Result<()> {
        if self.flats.nonzero.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        let mut point = *first;
        for along in stretch.low..=stretch.high {
            point[ALONG] = along;
            if !self.cells.layout.is_legal(self.program, self.flats, &point, &mut self.registers)? {
                let word = &row.settled[along as usize / 64];
                word.store(word.load(Relaxed) | 1 << (along % 64), Relaxed);
            }
        }
        Ok(())
    }

    fn prepare(&mut self, row: &Point, stretch: Stretch) {
        self.duties.clear();
        for (flat, index, first_set) in &mut self.moves {
            index.forget_before(row);
            let track = Track { first: *first_set + index.of_options(row).0, stride: index.stride() };
            self.duties.push((stretch.where_all(&flat.applies, row), Duty::Read(track)));
            for order in &self.symmetries {
                let step = order.map(|axis| i64::from(axis == ALONG));
                let (stretch, first, stride) = index.through_each(&order.map(|axis| row[axis]), &step, stretch);
                self.duties.push((stretch, Duty::Write(Track { first: *first_set + first, stride })));
            }
        }
        for flat in self.flats.moves.iter().filter(|flat| flat.is_point) {
            self.duties.push((stretch.where_all(&flat.applies, row), Duty::Point(flat)));
        }
        self.duties.retain(|(stretch, _)| !stretch.is_empty());
    }

    /// Adds to a set the value of the one option that each of the `moves` gives a point.
    #[inline(always)]
    fn add_options(&self, moves: &[&Flat], point: &Point, set: &mut Set) {
        for flat in moves {
            // The bounds hold the choice to one value, and the first has the slope 1.
            let choice = -flat.open[0].at(point);
            let mut option = *point;
            for (number, result) in option.iter_mut().zip(&flat.results) {
                *number = result.at(point) + result.slopes[0] * choice;
            }
            if option.iter().zip(point).all(|(after, before)| (0..=*before).contains(after))
                && let Some(value) = self.cells.get(&self.cells.layout.representative(option))
                && let bit @ ..BAND = usize::from(value).wrapping_sub(self.first)
            {
                set[bit / 64] |= 1 << (bit % 64);
            }
        }
    }

    #[inline(always)]
    fn fill_segment(&mut self, first: &Point, row: &Row, part: Stretch, read: &[Track], segment: &Segment) {
        let mut largest = self.largest.as_ref().map_or(0, |(largest, _)| *largest);
        let mut point = *first;
        let mut sets = std::mem::take(&mut self.sets);
        for word in part.low / 64..=part.high / 64 {
            let mut settled = row.settled[word as usize].load(Relaxed);
            let within = bits_within(word, part);
            let lowest = within.trailing_zeros();
            let mut open = !settled & within;
            if open != 0 {
                open &= !(sets.known_full(read, 64 * word + i64::from(lowest)) << lowest);
            }
            loop {
                open = sets.skip_full(read, 64 * word, open);
                if open == 0 {
                    break;
                }
                // Hidden, so that the compiler does not split the vectors of the loop above into words for this.
                let place = std::hint::black_box(open.trailing_zeros());
                open &= open - 1;
                let along = 64 * word + i64::from(place);
                point[ALONG] = along;
                let mut present = sets.union(read, along);
                self.add_options(&segment.points, &point, &mut present);
                let Some(bit) = least_missing(&present) else { continue };
                sets.insert(&segment.written, along, bit);
                row.set(along, self.first + bit);
                settled |= 1 << place;
                if self.first + bit >= largest {
                    largest = self.first + bit;
                    self.note_large(largest, &point);
                }
            }
            row.settled[word as usize].store(settled, Relaxed);
            self.leaves_some |= !settled & within != 0;
        }
        self.sets = sets;
    }

    #[cold]
    fn note_large(&mut self, value: usize, point: &Point) {
        let position = self.cells.layout.position(point);
        if self.largest.as_ref().is_none_or(|(largest, first)| value > *largest || position < *first) {
            self.largest = Some((value, position));
        }
    }
}
