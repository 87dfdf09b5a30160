//! Outcomes or values of many small positions of one game, given as the user would type them.

use std::sync::Arc;

use dashu_int::UBig;

use super::analyst::Analyst;
use super::answer::{Answer, Ask};
use super::engine::{Engine, Growth};
use super::position::Sum;
use super::solver::{Counted, Plan, RegionTask};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::{Arity, Ruleset};
use crate::lang::{LARGEST, Program, Registers, too_large};
use crate::model::{Coords, Goal, Scope, Tally, Want, Words};
use crate::number::{saturated, word};
use crate::table::order::Lines;

/// The positions of a scan: so many numbers, none above a maximum if there is one.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) numbers: usize,
    pub(super) max: Option<u64>,
}

impl Bounds {
    pub(super) fn of(scope: &Scope) -> Self {
        Self { numbers: scope.heaps, max: scope.max.as_ref().map(saturated) }
    }
}

/// Each position is one part, whose cell an engine gives.
struct Cells {
    engine: Engine,
    program: Arc<Program>,
    /// The typed numbers go through a `start` rule.
    is_started: bool,
    registers: Registers,
}

/// Each position is solved as the user's own would be: it has several parts, or a theorem.
struct Positions {
    analyst: Analyst,
    sum: Sum,
    answer: Answer,
}

enum Source {
    Cells(Box<Cells>),
    Positions(Box<Positions>),
}

pub(super) struct Scan<'a> {
    source: Source,
    goal: Goal,
    bounds: Bounds,
    budget: &'a Budget,
    meter: Meter<'a>,
}

fn exactly(typed: &[u64]) -> Coords {
    typed.iter().map(|&number| UBig::from(number)).collect()
}

#[inline]
fn as_words(typed: &[u64]) -> Option<&[i64]> {
    typed.iter().all(|&number| number <= LARGEST as u64).then(|| bytemuck::cast_slice(typed))
}

/// Whether the typed numbers are a position, which is so unless a `legal` line says otherwise.
pub(super) fn exists(game: &Ruleset, typed: &[u64]) -> Result<bool> {
    let is_legal = |part: &[u64]| match game {
        Ruleset::Written(game) if game.program.has_illegal_positions() => {
            game.program.is_legal_exactly(&game.program.first_position(&exactly(part))?)
        }
        Ruleset::Script(game) if game.script.has_illegal_positions() => Ok(game.parts(&exactly(part))?.is_ok()),
        _ => Ok(true),
    };
    if game.form().arity != Arity::Heaps {
        return is_legal(typed);
    }
    for part in typed.chunks(1) {
        if !is_legal(part)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Cells {
    fn new(mut engine: Engine, bounds: Bounds, growth: Growth, budget: &Budget) -> Result<Self> {
        let program = Arc::clone(engine.program()?);
        let is_started = program.start.as_ref().is_some_and(|start| start.names.len() == bounds.numbers);
        engine.expect_box(if is_started { None } else { bounds.max }, growth, budget)?;
        // A start rule usually takes the largest numbers to the largest position.
        if is_started
            && growth == Growth::AtOnce
            && let Some(max) = bounds.max
            && let Ok(corner) = program.first_position(&vec![max.into(); bounds.numbers])
        {
            engine.expect(&corner)?;
        }
        Ok(Self { engine, program, is_started, registers: Registers::new() })
    }

    #[inline]
    fn get(&mut self, typed: &[u64], budget: &Budget) -> Result<Option<u64>> {
        if !self.is_started
            && let Some(part) = as_words(typed)
        {
            return self.get_words(part, budget);
        }
        let part = self.program.first_position(&exactly(typed))?;
        if let Ok(words) = crate::lang::words(&part) {
            self.get_words(&words, budget)
        } else if self.program.is_legal_exactly(&part)? {
            self.engine.work_out_cell(&part, budget).map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline]
    fn get_words(&mut self, part: &[i64], budget: &Budget) -> Result<Option<u64>> {
        if self.program.is_legal(part, &mut self.registers)? {
            self.engine.cell(part, budget).map(Some)
        } else {
            Ok(None)
        }
    }
}

impl Positions {
    fn get(&mut self, typed: &[u64], goal: Goal, budget: &Budget) -> Result<Option<u64>> {
        let game = &self.sum.terms[0];
        if let Goal::Outcome(convention) = goal
            && let Some(loses) = game.word_loses(typed, convention)
        {
            return Ok(Some(u64::from(!loses)));
        } else if !exists(game, typed)? {
            return Ok(None);
        }
        self.sum.parts.clear();
        self.sum.push_parts(&exactly(typed))?;
        let ask = Ask { moves: Want::Any, grundy: goal == Goal::Value };
        self.analyst.solve(&self.sum, ask, budget, &mut self.answer)?;
        match &self.answer.grundy {
            Some(value) if ask.grundy => word(value).map(Some).ok_or_else(too_large),
            None if ask.grundy => Ok(None),
            _ => Ok(Some(u64::from(!self.answer.loses))),
        }
    }
}

impl<'a> Scan<'a> {
    pub(super) fn new(
        plan: &'static Plan,
        game: &Ruleset,
        goal: Goal,
        bounds: Bounds,
        growth: Growth,
        budget: &'a Budget,
    ) -> Result<Self> {
        let arity = game.form().arity;
        let width = match arity {
            Arity::Heaps => 1,
            Arity::Any => bounds.numbers,
            Arity::Fixed { coordinates, .. } => coordinates,
        };
        // In misère play the pieces of a split must be searched together.
        let stays_one_part = (arity != Arity::Heaps || bounds.numbers == 1) && !(goal == Goal::MISERE && game.splits());
        let source = if stays_one_part && game.script().is_none() && !game.covers(width, goal) {
            Source::Cells(Box::new(Cells::new(Engine::new(plan, game, width, goal), bounds, growth, budget)?))
        } else {
            let sum = Sum::of(game.clone(), goal.convention());
            Source::Positions(Box::new(Positions { analyst: Analyst::new(plan), sum, answer: Answer::default() }))
        };
        Ok(Self { source, goal, bounds, budget, meter: Meter::new(budget) })
    }

    /// The value, or else 0 for a loss and something else otherwise. `None` if there is no such position or value.
    #[inline]
    pub(super) fn get(&mut self, typed: &[u64]) -> Result<Option<u64>> {
        match &mut self.source {
            Source::Cells(cells) => cells.get(typed, self.budget),
            Source::Positions(positions) => positions.get(typed, self.goal, self.budget),
        }
    }

    /// Whether a position is of this kind.
    pub(super) fn is(&mut self, typed: &[u64], counted: Counted) -> Result<bool> {
        let Some(cell) = self.get(typed)? else { return Ok(false) };
        let draws = matches!(&self.source, Source::Positions(positions) if positions.answer.draws);
        Ok(match counted {
            Counted::Losing => cell == 0,
            Counted::Winning => cell != 0 && !draws,
            Counted::Drawn => draws,
        })
    }

    /// The engine, if the typed numbers are its parts as they stand.
    #[inline]
    fn direct_engine(&self) -> Option<&Engine> {
        match &self.source {
            Source::Cells(cells) if !cells.is_started => Some(&cells.engine),
            _ => None,
        }
    }

    /// Fills `cells` for `typed` and the positions after it in its last number, as far as that needs no
    /// work. Returns how far that is.
    pub(super) fn known_row(&self, typed: &[u64], cells: &mut [u64]) -> usize {
        let (Some(engine), Some(start)) = (self.direct_engine(), as_words(typed)) else { return 0 };
        let mut step: Words = smallvec::smallvec![0; start.len()];
        step[start.len() - 1] = 1;
        engine.known_row(start, &step, cells)
    }

    /// The largest value and the first position that has it, if working out one position gives them at once.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(super) fn largest_at_once(&mut self, max: u64) -> Result<Option<(u64, Vec<u64>)>> {
        if self.direct_engine().is_none() {
            return Ok(None);
        }
        // One of these is legal under most rules: equal numbers, or rising, or falling.
        let rising: Vec<u64> = (0..self.bounds.numbers as u64).map(|axis| axis.min(max)).collect();
        let falling = rising.iter().rev().copied().collect();
        for position in [vec![0; rising.len()], rising, falling] {
            if self.get(&position)?.is_some() {
                break;
            }
        }
        Ok(self.direct_engine().and_then(|engine| engine.known_largest(max)))
    }

    /// The count of a region of single heaps or of their sums, if working out its largest heap gives it at once.
    pub(super) fn tally_at_once(&mut self, region: &RegionTask) -> Result<Option<(Counted, Tally)>> {
        let Source::Cells(cells) = &mut self.source else { return Ok(None) };
        let takes_fixed_amounts = cells.program.is_lattice() || cells.program.heap_rules().is_some();
        if cells.is_started || cells.program.coordinates() != 1 || !takes_fixed_amounts {
            return Ok(None);
        }
        cells.engine.work_out(&[region.scope.word_max().into()], self.budget)?;
        cells.engine.tally_at_once(region, self.budget)
    }
}

impl Lines for Scan<'_> {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        position[axis] = from;
        while position[axis] <= to {
            let before = position[axis];
            if let Some(engine) = self.direct_engine()
                && !engine.skip_wins(position, axis, to)
            {
                break;
            }
            let number = position[axis];
            let work = (number - before).min(1 << 12) + 4 * position.len() as u64;
            match self.bounds {
                Bounds { numbers: 1, max: Some(max) } => self.meter.advance(work, number, max)?,
                _ => self.meter.spend(work)?,
            }
            if number <= to && self.get(position)? == Some(0) {
                return Ok(Some(number));
            } else if number >= to {
                break;
            }
            position[axis] += 1;
        }
        Ok(None)
    }
}
