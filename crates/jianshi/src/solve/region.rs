//! Tables and counts: puts a region to the solvers in the order of the plan.

use std::cell::Cell;
use std::sync::Arc;

use dashu_int::UBig;

use super::follow::{Question, follow};
use super::scan::exists;
use super::solver::{Attempt, Counted, Effort, Method, Reason, RegionCondition, RegionTask, Solver, Solvers, Step};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::Arity;
use crate::lang::{Program, Registers, too_large};
use crate::model::{Emit, Goal, Scope, Tally, Words};
use crate::number::{word, work};
use crate::sequence::Progression;
use crate::table::order::{self, Lines, walk_words};
use crate::table::sweep;
use crate::table::tally::{self, WordTally};
use crate::text::{games, methods};

/// A question about a region, which `put` puts to a solver.
struct Inquiry<'a, Put> {
    task: &'a RegionTask<'a>,
    solvers: Solvers,
    put: Put,
    /// Set when whoever takes the rows has failed.
    is_spoilt: &'a Cell<bool>,
}

impl<T, Put: FnMut(&mut dyn Solver, Effort) -> Result<Attempt<T>>> Question for Inquiry<'_, Put> {
    type Condition = RegionCondition;
    type Answer = T;

    fn meets(&self, condition: &RegionCondition) -> bool {
        condition(self.task)
    }

    fn cells(&self) -> u64 {
        self.task.cells()
    }

    fn attempt(&mut self, method: &Method, effort: Effort) -> Result<Attempt<T>> {
        let index = self.solvers.index(method);
        (self.put)(&mut *self.solvers.0[index].1, effort)
    }

    fn is_spoilt(&self) -> bool {
        self.is_spoilt.get()
    }
}

/// Emits the positions of a region in table order, until `emit` has had enough.
pub(crate) fn list(task: &RegionTask, budget: &Budget, emit: &mut Emit) -> Result<()> {
    if task.is_empty() {
        return Ok(());
    }
    list_by(task.plan.for_list(task), task, budget, emit)
}

/// The same, by the solvers that keep little more than the losers. It emits nothing if none of those applies.
pub(super) fn list_without_a_table(task: &RegionTask, budget: &Budget, emit: &mut Emit) -> Result<()> {
    list_by(task.plan.tableless, task, budget, emit)
}

fn list_by(steps: &'static [Step<RegionCondition>], task: &RegionTask, budget: &Budget, emit: &mut Emit) -> Result<()> {
    let mut emitted: u64 = 0;
    let is_spoilt = &Cell::new(false);
    let put = |solver: &mut dyn Solver, effort: Effort| {
        // An earlier step may have given the first rows before it gave up.
        let mut to_skip = emitted;
        solver.list(task, effort, budget, &mut |row| {
            if to_skip > 0 {
                to_skip -= 1;
                return Ok(true);
            }
            let wants_more = emit(row).inspect_err(|_| is_spoilt.set(true))?;
            emitted += 1;
            Ok(wants_more)
        })
    };
    follow(steps, &mut Inquiry { task, solvers: Solvers::default(), put, is_spoilt }, budget)
}

/// Counts the positions of a region.
pub(crate) fn tally(task: &RegionTask, budget: &Budget) -> Result<Tally> {
    let max = task.scope.max.as_ref().ok_or_else(games::count_needs_max)?;
    if task.is_empty() {
        return Ok(Tally::default());
    }
    tally::check_size(task.scope, max, budget)?;
    let put = |solver: &mut dyn Solver, effort: Effort| {
        Ok(match solver.tally(task, effort, budget)? {
            Attempt::Done((counted, tally)) if counted == task.counted => Attempt::Done(tally),
            Attempt::Done((_, others)) => Attempt::Done(task.tally_all(max, budget)? - others),
            Attempt::Declined(reason) => Attempt::Declined(reason),
            Attempt::GaveUp(error) => Attempt::GaveUp(error),
        })
    };
    follow(
        task.plan.for_tally(task),
        &mut Inquiry { task, solvers: Solvers::default(), put, is_spoilt: &Cell::new(false) },
        budget,
    )
}

/// What the solvers that walk a region share.
impl RegionTask<'_> {
    /// Whether it asks for draws where the rules allow none.
    fn is_empty(&self) -> bool {
        self.counted == Counted::Drawn && !self.game.script().is_some_and(|script| script.has_draws)
    }

    /// The rules, if each row of the region is one part of several numbers, and no theorem gives it.
    pub(super) fn one_part(&self) -> Result<std::result::Result<Arc<Program>, Reason>> {
        let heaps = self.scope.heaps;
        if self.game.form().arity == Arity::Heaps || !(2..=sweep::Plan::MAX_DIMENSIONS).contains(&heaps) {
            return Ok(Err(methods::not_one_part));
        } else if self.game.covers(heaps, Goal::Outcome(self.scope.convention)) {
            return Ok(Err(methods::theorem_is_quicker));
        }
        let program = self.game.program(heaps)?;
        Ok(if program.start.is_some() { Err(methods::has_start) } else { Ok(program) })
    }

    #[inline]
    fn keeps(&self, row: &[u64], registers: &mut Registers) -> Result<bool> {
        let Some(filter) = self.filter else { return Ok(true) };
        let holds = match row.iter().map(|&number| i64::try_from(number).ok()).collect::<Option<Words>>() {
            Some(words) => filter.holds(&words, registers),
            None => filter.holds_exactly(&|var| row[var].into()),
        };
        holds.ok_or_else(too_large)
    }

    /// Runs `list`, and passes on to `emit` the rows that the filter keeps.
    pub(super) fn filtered<T>(
        &self,
        budget: &Budget,
        emit: &mut Emit,
        list: impl FnOnce(&mut Emit) -> Result<T>,
    ) -> Result<T> {
        let mut meter = Meter::new(budget);
        let mut registers = Registers::new();
        list(&mut |row: &[UBig]| {
            // Printing a number takes up to the square of its length.
            meter.spend(row.iter().map(work).sum::<u64>().pow(2))?;
            let Some(filter) = self.filter else { return emit(row) };
            let keeps = match row.iter().map(word).collect::<Option<smallvec::SmallVec<[u64; 8]>>>() {
                Some(words) => self.keeps(&words, &mut registers)?,
                None => filter.holds_exactly(&|var| row[var].clone().into()).ok_or_else(too_large)?,
            };
            if keeps { emit(row) } else { Ok(true) }
        })
    }

    /// Counts the rows that a solver lists.
    pub(super) fn tally_by_listing(
        &self,
        solver: &mut impl Solver,
        budget: &Budget,
    ) -> Result<Attempt<(Counted, Tally)>> {
        let mut tally = Tally::default();
        let listed = solver.list(self, Effort::Full, budget, &mut |row| {
            tally.add_row(row);
            Ok(true)
        })?;
        Ok(match listed {
            Attempt::Done(()) => Attempt::Done((Counted::Losing, tally)),
            Attempt::Declined(reason) => Attempt::Declined(reason),
            Attempt::GaveUp(error) => Attempt::GaveUp(error),
        })
    }

    /// Counts the positions that `lines` finds and the filter keeps.
    pub(super) fn tally_by_walking(&self, lines: &mut impl Lines, budget: &Budget) -> Result<Tally> {
        self.scope.check_walk()?;
        let mut tally = WordTally::default();
        let mut registers = Registers::new();
        walk_words(lines, self.scope, budget, |row| {
            if self.keeps(row, &mut registers)? {
                tally.add(row.iter().map(|&number| u128::from(number)).sum());
            }
            Ok(true)
        })?;
        Ok(tally.into())
    }

    /// Every position of the region, whoever wins it.
    fn tally_all(&self, max: &UBig, budget: &Budget) -> Result<Tally> {
        let all_are_legal = self.game.written().is_none_or(|program| !program.has_illegal_positions());
        let by_formula = match self.filter {
            None if all_are_legal => Some(tally::everything(self.scope, max)),
            Some(filter) if all_are_legal && self.scope.heaps == 1 => {
                Progression::tally_where([Progression::ALL].into_iter(), filter, max, budget)?
            }
            _ => None,
        };
        if let Some(all) = by_formula {
            return Ok(all);
        }
        /// So many positions would take hours, so the plan had better look for a law.
        const MOST_WALKED: u64 = 1 << 44;
        if self.cells() >= MOST_WALKED {
            return Err(Scope::too_many_to_walk());
        }
        self.tally_by_walking(&mut order::Tested(|row: &[u64]| exists(self.game, row), Meter::new(budget)), budget)
    }
}
