//! The Grundy values of a box. Each flat has the set of the values on it so far, so a position's value is the
//! least that none of its flats has. Every move must be whole, or else have one option, whose cell is read.

use super::index::Index;
use super::layout::{Layout, first_end};
use crate::budget::{Budget, Meter, largest_that_fits, tabulating, zeroed};
use crate::error::Result;
use crate::lang::affine::{ALONG, AXES, LARGEST_EXTENT, Point, Stretch, dot};
use crate::lang::{Flat, Flats, Program, Registers};
use crate::model::Words;
use crate::table::order::next_arrangement;
use crate::table::size::clipped;
use crate::text::limits;

/// A stretch of values, as bits.
type Block = [u64; 4];
const BLOCK: usize = 8 * size_of::<Block>();

/// A cell holds its value plus 1, and 0 if it is illegal.
const LARGEST_VALUE: usize = u16::MAX as usize - 1;

/// The sets of the flats of all moves. Neighbouring positions read neighbouring flats, so the same block of every
/// set is kept together.
struct Sets {
    flats: usize,
    blocks: Vec<Vec<Block>>,
    /// For each flat, how many of its first blocks are full.
    full: Vec<u8>,
}

impl Sets {
    fn bytes(&self) -> u128 {
        (self.flats * (1 + size_of::<Block>() * self.blocks.len())) as u128
    }

    /// The least value that is in none of these sets, nor among the `others`.
    #[inline(always)]
    fn least_missing(&self, flats: &[usize], others: &[usize]) -> usize {
        let start = flats.iter().map(|&flat| self.full[flat]).max().unwrap_or(0).into();
        for (index, blocks) in self.blocks.iter().enumerate().skip(start) {
            let mut present = Block::default();
            for &flat in flats {
                present = std::array::from_fn(|word| present[word] | blocks[flat][word]);
            }
            if present.iter().fold(!0, |all, word| all & word) != !0
                && let Some(gap) = first_gap(present, index * BLOCK, others)
            {
                return gap;
            }
        }
        self.blocks.len() * BLOCK
    }

    #[inline(always)]
    fn insert(&mut self, flat: usize, value: usize) {
        let word = &mut self.blocks[value / BLOCK][flat][value % BLOCK / 64];
        *word |= 1 << (value % 64);
        if *word == !0 {
            self.count_full_blocks(flat);
        }
    }

    #[cold]
    fn count_full_blocks(&mut self, flat: usize) {
        let full = &mut self.full[flat];
        while *full < u8::MAX && self.blocks.get(usize::from(*full)).is_some_and(|blocks| blocks[flat] == [!0; 4]) {
            *full += 1;
        }
    }
}

/// The least value of a block that starts at `first` which is neither `present` nor among the `others`.
#[inline(always)]
fn first_gap(mut present: Block, first: usize, others: &[usize]) -> Option<usize> {
    for value in others.iter().map(|value| value.wrapping_sub(first)).filter(|&value| value < BLOCK) {
        present[value / 64] |= 1 << (value % 64);
    }
    // Which word has the gap is hard to predict, so it is found without a branch.
    let gaps = (0..present.len()).fold(0u32, |gaps, word| gaps | u32::from(present[word] != !0) << word);
    let word = gaps.trailing_zeros() as usize;
    Some(first + 64 * word + present.get(word)?.trailing_ones() as usize)
}

/// The sets that the positions in one stretch of a row read, or add their values to.
#[derive(Clone, Copy)]
struct Track {
    stretch: Stretch,
    /// The set for the row's first point.
    first: i64,
    stride: i64,
}

impl Track {
    #[inline(always)]
    fn at(&self, along: i64) -> usize {
        (self.first + self.stride * along) as usize
    }
}

pub(crate) struct FlatValues {
    layout: Layout,
    strides: Point,
    cells: Vec<u16>,
    /// The largest value, and the lexicographically first position that has it.
    largest: Option<(u64, Words)>,
}

fn is_read_through_a_set(flat: &&Flat) -> bool {
    !flat.is_point
}

impl FlatValues {
    pub(crate) fn can_hold(flats: &Flats) -> bool {
        let has_unit_steps =
            |flat: &Flat| flat.pivots.iter().enumerate().all(|(choice, &axis)| flat.direction(choice)[axis].abs() == 1);
        flats.moves.iter().filter(is_read_through_a_set).all(|flat| flat.is_whole() && has_unit_steps(flat))
    }

    /// Refuses a box that is too large, and names the size that would fit.
    pub(crate) fn check_size(program: &Program, flats: &Flats, extents: &[u64], budget: &Budget) -> Result<()> {
        let bytes = |limit: u64| {
            let extents = clipped(extents, limit);
            let largest = extents.iter().copied().max().unwrap_or(0);
            if largest > LARGEST_EXTENT {
                return u128::MAX;
            }
            let layout = Layout::new(program, flats, &extents);
            let sets = flats.moves.iter().filter(is_read_through_a_set).map(|flat| Index::new(flat, &layout).len);
            // Values are seldom much above the sum of the numbers. The table checks again as they grow.
            let blocks = 1 + extents.iter().sum::<u64>().min(LARGEST_VALUE as u64) as u128 / BLOCK as u128;
            let set_bytes = sets.fold(0, u128::saturating_add).saturating_mul(blocks * size_of::<Block>() as u128);
            extents.iter().fold(2u128, |bytes, &extent| bytes * (u128::from(extent) + 1)).saturating_add(set_bytes)
        };
        let fits = |limit: u64| bytes(limit) <= budget.bytes().into();
        let reach = || limits::size_that_fits(largest_that_fits(LARGEST_EXTENT, fits));
        budget.reserve(bytes(u64::MAX), limits::the_table).map_err(|error| error.with_reach(reach))
    }

    /// `None` if some value is too large for a cell.
    pub(crate) fn build(program: &Program, flats: &Flats, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        let fill = |limit: u64, budget: &Budget| {
            let extents = clipped(extents, limit);
            Filler::new(program, flats, Layout::new(program, flats, &extents), budget)?.run()
        };
        let largest = extents.iter().copied().max().unwrap_or(0);
        tabulating(budget, largest, || fill(largest, budget), |limit, budget| fill(limit, budget).map(drop))
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.cells[..]) as u64
    }

    #[inline]
    fn at(&self, point: &Point) -> Option<u16> {
        self.cells[dot(&self.strides, point) as usize].checked_sub(1)
    }

    /// The value of a position, if it is legal and in the box.
    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u64> {
        self.at(&self.layout.find(position)?).map(u64::from)
    }

    pub(crate) fn largest(&self) -> Option<(u64, Vec<u64>)> {
        let (value, position) = self.largest.as_ref()?;
        Some((*value, position.iter().map(|&number| number as u64).collect()))
    }

    #[cold]
    fn note_large(&mut self, value: u64, point: &Point) {
        let position = self.layout.position(point);
        if self.largest.as_ref().is_none_or(|(largest, first)| value > *largest || position < *first) {
            self.largest = Some((value, position));
        }
    }
}

struct Filler<'a> {
    program: &'a Program,
    flats: &'a Flats,
    table: FlatValues,
    /// The moves that are read through sets, each with the number of its first set.
    moves: Vec<(&'a Flat, Index, i64)>,
    sets: Sets,
    /// The orders of the coordinates under which a position has the same value.
    symmetries: Vec<[usize; AXES]>,
    /// For the row in hand.
    read: Vec<Track>,
    written: Vec<Track>,
    points: Vec<(&'a Flat, Stretch)>,
    registers: Registers,
    budget: &'a Budget,
    has_overflowed: bool,
}

impl<'a> Filler<'a> {
    fn new(program: &'a Program, flats: &'a Flats, layout: Layout, budget: &'a Budget) -> Result<Self> {
        let mut strides = [0; AXES];
        let mut cells = 1;
        for axis in (0..AXES).rev() {
            strides[axis] = cells;
            cells *= layout.corner[axis] + 1;
        }
        let mut moves = Vec::new();
        let mut sets = 0;
        for flat in flats.moves.iter().filter(is_read_through_a_set) {
            let index = Index::new(flat, &layout);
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
            table: FlatValues { layout, strides, cells: zeroed(cells as usize)?, largest: None },
            moves,
            sets: Sets { flats: sets, blocks: Vec::new(), full: zeroed(sets)? },
            symmetries,
            read: Vec::new(),
            written: Vec::new(),
            points: Vec::new(),
            registers: Registers::new(),
            budget,
            has_overflowed: false,
        })
    }

    fn run(mut self) -> Result<Option<FlatValues>> {
        let layout = self.table.layout.clone();
        layout.each_row(self.flats, &mut Meter::new(self.budget), |row, stretch| {
            if self.has_overflowed {
                return Ok(0);
            }
            self.prepare(row, stretch);
            self.fill_row(row, stretch)?;
            let tracks = self.read.len() + self.written.len() + self.points.len();
            Ok((tracks * (stretch.high - stretch.low + 8) as usize) as u64)
        })?;
        Ok((!self.has_overflowed).then_some(self.table))
    }

    fn prepare(&mut self, row: &Point, stretch: Stretch) {
        self.read.clear();
        self.written.clear();
        for (flat, index, first_set) in &mut self.moves {
            let first_set = *first_set;
            index.forget_before(row);
            let first = first_set + index.of_options(row).0;
            self.read.push(Track { stretch: stretch.where_all(&flat.applies, row), first, stride: index.stride() });
            for order in &self.symmetries {
                let step = order.map(|axis| i64::from(axis == ALONG));
                let (stretch, first, stride) = index.through_each(&order.map(|axis| row[axis]), &step, stretch);
                if !stretch.is_empty() {
                    self.written.push(Track { stretch, first: first_set + first, stride });
                }
            }
        }
        self.points.clear();
        for flat in self.flats.moves.iter().filter(|flat| flat.is_point) {
            self.points.push((flat, stretch.where_all(&flat.applies, row)));
        }
    }

    /// The value of the one option that a move gives a point, if that option exists.
    #[inline]
    fn value_of_option(&self, flat: &Flat, point: &Point) -> Option<u16> {
        // The bounds hold the choice to one value, and the first has the slope 1.
        let choice = -flat.open[0].at(point);
        let option = flat.results.map(|result| result.at(point) + result.slopes[0] * choice);
        let exists = option.iter().zip(point).all(|(after, before)| (0..=*before).contains(after));
        if exists { self.table.at(&self.table.layout.representative(option)) } else { None }
    }

    fn fill_row(&mut self, row: &Point, stretch: Stretch) -> Result<()> {
        let first_cell = dot(&self.table.strides, row);
        let mut next_end = first_end(self.flats, row, stretch);
        let mut largest = self.table.largest.as_ref().map_or(0, |(largest, _)| *largest as usize);
        let mut flats = vec![0; self.read.len()];
        let mut others = Vec::new();
        let mut point = *row;
        for along in stretch.low..=stretch.high {
            point[ALONG] = along;
            let is_end = next_end == Some(along);
            if is_end {
                next_end = first_end(self.flats, row, Stretch { low: along + 1, ..stretch });
            }
            if !self.table.layout.is_legal(self.program, self.flats, &point, &mut self.registers)? {
                continue;
            }
            let mut count = 0;
            for track in &self.read {
                flats[count] = track.at(along);
                count += usize::from(track.stretch.contains(along));
            }
            others.clear();
            for (flat, _) in self.points.iter().filter(|(_, applies)| applies.contains(along)) {
                others.extend(self.value_of_option(flat, &point).map(usize::from));
            }
            // The usual counts of sets get loops that are unrolled.
            let value = match flats[..count] {
                _ if is_end => 0,
                [a, b] => self.sets.least_missing(&[a, b], &others),
                [a, b, c] => self.sets.least_missing(&[a, b, c], &others),
                [a, b, c, d] => self.sets.least_missing(&[a, b, c, d], &others),
                ref flats => self.sets.least_missing(flats, &others),
            };
            if value >= largest {
                if value > LARGEST_VALUE {
                    self.has_overflowed = true;
                    return Ok(());
                }
                largest = value;
                self.table.note_large(value as u64, &point);
                self.make_room(value)?;
            }
            self.table.cells[(first_cell + along) as usize] = value as u16 + 1;
            for track in self.written.iter().filter(|track| track.stretch.contains(along)) {
                self.sets.insert(track.at(along), value);
            }
        }
        Ok(())
    }

    fn make_room(&mut self, value: usize) -> Result<()> {
        if value / BLOCK == self.sets.blocks.len() {
            let more = (self.sets.flats * size_of::<Block>()) as u128;
            self.budget.reserve_so_far(u128::from(self.table.bytes()) + self.sets.bytes() + more, limits::the_table)?;
            self.sets.blocks.push(zeroed(self.sets.flats)?);
        }
        Ok(())
    }
}
