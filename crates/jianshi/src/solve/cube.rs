//! The tables that laws are learnt from: every position of play up to some size, whatever a `start` rule gives.

use dashu_int::UBig;
use smallvec::{SmallVec, smallvec};

use super::analyst::Analyst;
use super::answer::{Answer, Ask};
use super::engine::{Engine, Growth};
use super::position::{Part, Sum};
use super::region::list_without_a_table;
use super::solver::{Counted, Plan, RegionTask};
use crate::budget::{Budget, Meter, zeroed};
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::lang::Registers;
use crate::model::{Goal, Scope, Want};
use crate::number::saturated;
use crate::prove::{Cube, Losers, Subject, Tables};
use crate::table::flats;
use crate::text::proofs;

/// With more numbers, the losers are too many for a list to go further than a cube.
const MOST_LISTED_NUMBERS: usize = 4;

/// Asks whether each position loses, the first number changing fastest.
fn fill(cube: &mut Cube, tracks: usize, budget: &Budget, mut loses: impl FnMut(&[i64]) -> Result<bool>) -> Result<()> {
    let mut meter = Meter::new(budget);
    let mut position = vec![0; tracks];
    for cell in &mut cube.loses {
        meter.spend(8)?;
        *cell = loses(&position)?;
        let Some(axis) = position.iter().position(|&number| number + 1 < cube.side as i64) else { break };
        position[..axis].fill(0);
        position[axis] += 1;
    }
    Ok(())
}

/// Misère values do not add up, so each sum is solved as a position.
fn fill_misere_sums(
    cube: &mut Cube,
    plan: &'static Plan,
    game: &Ruleset,
    subject: &Subject,
    budget: &Budget,
) -> Result<()> {
    let mut analyst = Analyst::new(plan);
    let mut sum = Sum::of(game.clone(), subject.convention);
    let mut answer = Answer::default();
    let mut registers = Registers::new();
    fill(cube, subject.tracks(), budget, |heaps| {
        if let Some(loses) = game.word_loses(bytemuck::cast_slice(heaps), subject.convention) {
            return Ok(loses);
        }
        sum.parts.clear();
        for &heap in heaps {
            if !subject.program.is_legal(&[heap], &mut registers)? {
                return Ok(false);
            }
            sum.parts.push(Part { term: 0, coords: smallvec![UBig::from(heap as u64)] });
        }
        analyst.solve(&sum, Ask { moves: Want::Any, grundy: false }, budget, &mut answer)?;
        Ok(answer.loses)
    })
}

fn tabulate(plan: &'static Plan, game: &Ruleset, subject: &Subject, side: usize, budget: &Budget) -> Result<Cube> {
    let mut cube = Cube { side, loses: zeroed(side.pow(subject.tracks() as u32))? };
    let budget = &budget.less(cube.loses.len() as u64).untraced();
    let max = Some(side as u64 - 1);
    if subject.is_sum() && subject.convention.is_misere() {
        fill_misere_sums(&mut cube, plan, game, subject, budget)?;
        return Ok(cube);
    }
    let width = subject.program.coordinates();
    let goal = if subject.is_sum() || subject.with_heap { Goal::Value } else { Goal::Outcome(subject.convention) };
    let mut engine = Engine::of_program(plan, game, &subject.program, goal);
    engine.expect_box(max, Growth::AtOnce, budget)?;
    let mut registers = Registers::new();
    fill(&mut cube, subject.tracks(), budget, |position| {
        let (parts, nim_heap) = position.split_at(subject.heaps);
        let mut total = nim_heap.first().map_or(0, |&heap| heap as u64);
        if subject.last_value.is_some_and(|last| total > last) {
            return Ok(false);
        }
        for part in parts.chunks(width) {
            if !subject.program.is_legal(part, &mut registers)? {
                return Ok(false);
            }
            total ^= engine.cell(part, budget)?;
        }
        Ok(total == 0)
    })?;
    Ok(cube)
}

/// The tables of one subject.
pub(super) struct Outcomes<'a> {
    pub(super) plan: &'static Plan,
    pub(super) game: &'a Ruleset,
    pub(super) subject: &'a Subject,
    pub(super) budget: &'a Budget,
}

/// Makes the next order of the numbers, in the dictionary's order. False after the last.
fn reorder(numbers: &mut [u64]) -> bool {
    let Some(rise) = numbers.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = numbers.iter().rposition(|&number| number > numbers[rise]).unwrap_or(rise);
    numbers.swap(rise, larger);
    numbers[rise + 1..].reverse();
    true
}

impl Outcomes<'_> {
    /// The pairs whose values are at most `last`, each followed by its value.
    fn of_small_values(&self, last: u64, steps: u64, most: usize) -> Result<Option<Losers>> {
        /// A line of losers is read for many positions at once, and a pair has two orders.
        const CELLS_A_STEP: u64 = 512;
        let (program, values) = (&*self.subject.program, last.saturating_add(1));
        let Some(flats) = program.flats() else { return Ok(None) };
        let mut side = (steps.saturating_mul(CELLS_A_STEP) / values).isqrt().min(most as u64 / values);
        while side > last {
            let (mut numbers, budget) = (Vec::new(), self.budget.untraced().steps(8 * steps));
            let listed = flats::each_of_small_value(program, flats, side - 1, last, &budget, |pair, value| {
                numbers.extend([pair[0] as u64, pair[1] as u64, value]);
                if numbers.len() > 4 * most {
                    Err(Error::undecided(proofs::largest_table(), Remedy::Nothing))
                } else {
                    Ok(())
                }
            });
            match listed {
                Ok(()) => return Ok(Some(Losers { tracks: 3, numbers, side })),
                Err(error) if error.is_undecided() => self.budget.check()?,
                Err(error) => return Err(error),
            }
            side /= 4;
        }
        Ok(None)
    }
}

impl Tables for Outcomes<'_> {
    fn cube(&mut self, side: usize) -> Result<Cube> {
        tabulate(self.plan, self.game, self.subject, side, self.budget)
    }

    fn losers(&mut self, steps: u64, most: usize) -> Result<Option<Losers>> {
        let Subject { program, convention, last_value, .. } = self.subject;
        let tracks = self.subject.tracks();
        if let (Some(last), 2) = (*last_value, program.coordinates()) {
            return self.of_small_values(last, steps, most);
        } else if !(2..=MOST_LISTED_NUMBERS).contains(&tracks) || program.coordinates() != tracks {
            return Ok(None);
        }
        let scope =
            Scope { heaps: tracks, max: None, sorted: program.symmetric, convention: *convention, needs_sum: false };
        let task =
            RegionTask { plan: self.plan, game: self.game, scope: &scope, filter: None, counted: Counted::Losing };
        let mut losers = Losers { tracks, numbers: Vec::new(), side: 0 };
        let listed = list_without_a_table(&task, &self.budget.untraced().steps(steps), &mut |row| {
            let mut position: SmallVec<[u64; MOST_LISTED_NUMBERS]> = row.iter().map(saturated).collect();
            losers.side = position.iter().copied().max().unwrap_or(0);
            losers.numbers.extend(&position);
            while scope.sorted && reorder(&mut position) {
                losers.numbers.extend(&position);
            }
            Ok(losers.numbers.len() < tracks * most)
        });
        match listed {
            Err(error) if !error.is_undecided() => Err(error),
            // The rows come in the order of their largest numbers, so only the last of those may lack some.
            _ => self.budget.check().map(|()| Some(losers.below(losers.side))),
        }
    }
}
