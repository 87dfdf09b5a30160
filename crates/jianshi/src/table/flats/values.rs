//! The Grundy values of a box. Every move must be whole, or else have one option, whose cell is read.
//!
//! The box is gone through once for each [band](super::band) of values, whose sets are small enough for the cache.
//! A band needs only that those before it have passed the row in hand, so threads follow one another down the rows.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::band::{Band, Segment, moves_with_sets};
use super::cells::Cells;
use super::layout::Layout;
use super::sets::BAND;
use crate::budget::{Budget, Meter, tabulating};
use crate::error::Result;
use crate::lang::affine::LARGEST_EXTENT;
use crate::lang::{Flat, Flats, Program};
use crate::model::Words;
use crate::simd::Vectors;
use crate::table::size::{check_time_and_memory, clipped};
use crate::threads::{self, on_threads, wait_until};

/// A cell holds its value plus 1 in 16 bits.
const BANDS: usize = u16::MAX as usize / BAND;

pub(crate) struct FlatValues {
    cells: Cells,
    /// The largest value, and the lexicographically first position that has it.
    largest: Option<(usize, Words)>,
}

impl FlatValues {
    pub(crate) fn can_hold(flats: &Flats) -> bool {
        let has_unit_steps =
            |flat: &Flat| flat.pivots.iter().enumerate().all(|(choice, &axis)| flat.direction(choice)[axis].abs() == 1);
        moves_with_sets(flats).all(|flat| flat.is_whole() && has_unit_steps(flat))
    }

    /// Refuses a box that is too large, and names the size that would fit.
    pub(crate) fn check_size(program: &Program, flats: &Flats, extents: &[u64], budget: &Budget) -> Result<()> {
        check_time_and_memory(LARGEST_EXTENT, budget, |limit| {
            let extents = clipped(extents, limit);
            let layout = extents
                .iter()
                .all(|&extent| extent <= LARGEST_EXTENT)
                .then(|| Layout::new(program, flats, &extents))?;
            Some(Cells::bytes_for(&layout).saturating_add(Band::bytes_for(flats, &layout)))
        })
    }

    /// `None` if some value is too large for a cell.
    pub(crate) fn build(
        program: &Program,
        flats: &Flats,
        extents: &[u64],
        vectors: Vectors,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let fill = |limit: u64, budget: &Budget| {
            let cells = Cells::new(Layout::new(program, flats, &clipped(extents, limit)))?;
            let pipeline = Pipeline::new(program, flats, &cells, vectors, budget);
            let largest = pipeline.run()?;
            let has_overflowed = pipeline.stages[BANDS - 1].leaves_some.load(Ordering::Relaxed);
            Ok((!has_overflowed).then_some(Self { cells, largest }))
        };
        let largest = extents.iter().copied().max().unwrap_or(0);
        tabulating(budget, largest, || fill(largest, budget), |limit, budget| fill(limit, budget).map(drop))
    }

    pub(crate) fn bytes(&self) -> u64 {
        Cells::bytes_for(&self.cells.layout) as u64
    }

    /// The value of a position, if it is legal and in the box.
    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u64> {
        self.cells.get(&self.cells.layout.find(position)?).map(u64::from)
    }

    pub(crate) fn largest(&self) -> Option<(u64, Vec<u64>)> {
        let (value, position) = self.largest.as_ref()?;
        Some((*value as u64, position.iter().map(|&number| number as u64).collect()))
    }
}

/// How far one band has come. Each has a cache line to itself.
#[derive(Default)]
#[repr(align(64))]
struct Stage {
    /// How many rows it has passed, or [`Self::OVER`].
    rows: AtomicU64,
    /// It has left some position to the next band.
    leaves_some: AtomicBool,
}

impl Stage {
    const OVER: u64 = u64::MAX;
}

struct Pipeline<'a> {
    program: &'a Program,
    flats: &'a Flats,
    cells: &'a Cells,
    vectors: Vectors,
    budget: &'a Budget,
    stages: Vec<Stage>,
    /// Bands are claimed in order, so the one before any band is always in some thread's hands.
    next_band: AtomicUsize,
    has_failed: AtomicBool,
}

impl<'a> Pipeline<'a> {
    fn new(program: &'a Program, flats: &'a Flats, cells: &'a Cells, vectors: Vectors, budget: &'a Budget) -> Self {
        let stages = (0..BANDS).map(|_| Stage::default()).collect();
        let next_band = AtomicUsize::new(0);
        Self { program, flats, cells, vectors, budget, stages, next_band, has_failed: AtomicBool::new(false) }
    }

    /// Values are seldom much above the sum of the numbers.
    fn likely_bands(&self) -> usize {
        1 + self.cells.layout.corner.iter().sum::<i64>() as usize / BAND
    }

    /// Returns the largest value and its first position.
    fn run(&self) -> Result<Option<(usize, Words)>> {
        let layout = &self.cells.layout;
        let spare = u128::from(self.budget.bytes()).saturating_sub(Cells::bytes_for(layout));
        let room = (spare / Band::bytes_for(self.flats, layout).max(1)).min(BANDS as u128) as usize;
        let workers = threads::workers(self.budget).min(room).min(self.likely_bands());
        let results =
            on_threads(workers, || self.work().inspect_err(|_| self.has_failed.store(true, Ordering::Relaxed)));
        let largest: Vec<Option<(usize, Words)>> = results.into_iter().collect::<Result<_>>()?;
        Ok(largest.into_iter().max().flatten())
    }

    /// Takes one band after another, for as long as the one before has left anything.
    fn work(&self) -> Result<Option<(usize, Words)>> {
        let mut largest = None;
        loop {
            let band = self.next_band.fetch_add(1, Ordering::Relaxed);
            let Some(stage) = self.stages.get(band) else { return Ok(largest) };
            let before = self.stages[..band].last();
            let is_needed = before.is_none_or(|before| {
                let leaves_some = || before.leaves_some.load(Ordering::Relaxed);
                let is_over = || before.rows.load(Ordering::Acquire) == Stage::OVER;
                wait_until(&self.has_failed, || leaves_some() || is_over()) && leaves_some()
            });
            if is_needed {
                let found = self.vectors.run(
                    #[inline(always)]
                    || self.fill_band(band, before),
                );
                largest = largest.max(found?);
            }
            if !self.has_failed.load(Ordering::Relaxed) {
                stage.rows.store(Stage::OVER, Ordering::Release);
            }
            if !is_needed {
                return Ok(largest);
            }
        }
    }

    #[inline(always)]
    fn fill_band(&self, index: usize, before: Option<&Stage>) -> Result<Option<(usize, Words)>> {
        let stage = &self.stages[index];
        let layout = &self.cells.layout;
        let mut band = Band::new(self.program, self.flats, self.cells, index * BAND)?;
        let mut segment = Segment::default();
        let mut meter = Meter::new(self.budget);
        let mut rows_ready = if before.is_some() { 0 } else { Stage::OVER };
        for (passed, (row, stretch)) in (0..).zip(layout.rows(self.flats)) {
            let mut work = 1;
            if !stretch.is_empty() {
                if let Some(before) = before
                    && passed >= rows_ready
                {
                    if !wait_until(&self.has_failed, || before.rows.load(Ordering::Acquire) > passed) {
                        return Ok(None);
                    }
                    rows_ready = before.rows.load(Ordering::Acquire);
                }
                work += band.fill_row(&row, stretch, &mut segment)?;
                stage.leaves_some.store(band.leaves_some, Ordering::Relaxed);
                stage.rows.store(passed + 1, Ordering::Release);
            }
            let (done, total) = layout.progress(&row);
            meter.advance(work, index as u64 * total + done, self.likely_bands() as u64 * total)?;
        }
        Ok(band.largest)
    }
}
