//! The solvers of one problem at work: it puts each question to them in the order of the plan.

use std::sync::Arc;

use dashu_int::UBig;

use super::follow::{Question, follow, follow_if_any};
use super::solver::{
    Attempt, Counted, Effort, Method, PartCondition, Plan, Problem, Purpose, RegionTask, Solver, Solvers, Task,
};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::Ruleset;
use crate::lang::{Program, Workspace, too_large};
use crate::model::{Basis, Coords, Goal, Moves, Rules, Run, Tally, Value, Words};
use crate::number::{saturated, word};
use crate::text::methods;

/// A question about a part, which `read` puts to a solver once that is prepared.
struct Inquiry<'a, Read> {
    task: Task<'a>,
    solvers: &'a mut Solvers,
    budget: &'a Budget,
    read: Read,
    has_failed_to_read: bool,
}

impl<T, Read: FnMut(&dyn Solver, &Task) -> Result<Option<T>>> Question for Inquiry<'_, Read> {
    type Condition = PartCondition;
    /// With the index of the solver that gave it.
    type Answer = (T, usize);

    #[inline]
    fn meets(&self, condition: &PartCondition) -> bool {
        condition(&self.task, self.budget)
    }

    fn cells(&self) -> u64 {
        self.task.cells()
    }

    #[inline]
    fn attempt(&mut self, method: &Method, effort: Effort) -> Result<Attempt<(T, usize)>> {
        let index = self.solvers.index(method);
        if effort != Effort::Instant {
            let held_by_others =
                self.solvers.bytes() - self.solvers.0[index].1.bytes() + self.task.problem.program()?.bytes;
            match self.solvers.0[index].1.prepare(&self.task, effort, &self.budget.less(held_by_others))? {
                Attempt::Done(()) => {}
                Attempt::Declined(reason) => return Ok(Attempt::Declined(reason)),
                Attempt::GaveUp(error) => return Ok(Attempt::GaveUp(error)),
            }
        }
        let read = (self.read)(&*self.solvers.0[index].1, &self.task);
        self.has_failed_to_read = read.is_err();
        Ok(match read? {
            Some(answer) => Attempt::Done((answer, index)),
            None if effort == Effort::Instant => Attempt::Declined(methods::no_theorem),
            None => Attempt::Declined(methods::not_at_hand),
        })
    }

    fn is_spoilt(&self) -> bool {
        self.has_failed_to_read
    }
}

/// The question whether a whole box of parts can be afforded.
struct Affordable<'a> {
    corner: Task<'a>,
    solvers: &'a mut Solvers,
    budget: &'a Budget,
}

impl Question for Affordable<'_> {
    type Condition = PartCondition;
    type Answer = ();

    fn meets(&self, condition: &PartCondition) -> bool {
        condition(&self.corner, self.budget)
    }

    fn cells(&self) -> u64 {
        self.corner.cells()
    }

    fn attempt(&mut self, method: &Method, effort: Effort) -> Result<Attempt<()>> {
        let index = self.solvers.index(method);
        let solver = &mut self.solvers.0[index].1;
        if effort == Effort::Exhaustive {
            solver.room(&self.corner, self.budget)
        } else {
            solver.prepare(&self.corner, effort, self.budget)
        }
    }

    fn is_spoilt(&self) -> bool {
        false
    }
}

/// Whether a table should be built for a whole scan at once, or grow so that early answers come early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    AtOnce,
    AsAsked,
}

pub(super) struct Engine {
    pub(super) problem: Problem,
    solvers: Solvers,
    /// The solver that gave the last answer, and so is likely to have the next.
    latest: Option<usize>,
    /// The solver of the plan's first step, once that has answered. A batch then asks it without following the plan.
    foremost: Option<usize>,
}

impl Engine {
    pub(super) fn new(plan: &'static Plan, game: &Ruleset, width: usize, goal: Goal) -> Self {
        Self {
            problem: Problem::new(plan, game, width, Self::goal_for(game, goal)),
            solvers: Solvers::default(),
            latest: None,
            foremost: None,
        }
    }

    /// For a game whose rules have been compiled already.
    pub(super) fn of_program(plan: &'static Plan, game: &Ruleset, program: &Arc<Program>, goal: Goal) -> Self {
        let mut engine = Self::new(plan, game, program.coordinates(), goal);
        engine.problem.set_program(program);
        engine
    }

    /// Outcomes do not add up over the parts of a split, but values do.
    pub(super) fn goal_for(game: &Ruleset, asked: Goal) -> Goal {
        if asked == Goal::NORMAL && game.splits() { Goal::Value } else { asked }
    }

    pub(super) fn program(&self) -> Result<&Arc<Program>> {
        self.problem.program()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.solvers.bytes()
    }

    /// Announces a question about this part.
    pub(super) fn expect(&mut self, part: &[UBig]) -> Result<()> {
        let mut numbers: Vec<u64> = part.iter().map(saturated).collect();
        if self.program()?.symmetric {
            numbers.sort_unstable();
        }
        self.problem.expected.resize(part.len(), 0);
        for (expected, number) in self.problem.expected.iter_mut().zip(numbers) {
            *expected = number.max(*expected);
        }
        Ok(())
    }

    /// Announces questions on every part up to `max`, and refuses at once if they cannot be afforded.
    pub(super) fn expect_box(&mut self, max: Option<u64>, growth: Growth, budget: &Budget) -> Result<()> {
        self.problem.is_scan = true;
        let Some(max) = max else { return Ok(()) };
        let corner = vec![UBig::from(max); self.problem.width];
        if self.program()?.progress.shrinks {
            self.problem.ceiling = max;
        }
        if growth == Growth::AtOnce {
            self.expect(&corner)?;
        }
        let corner = Task { problem: &self.problem, part: &corner, purpose: Purpose::Cell };
        // Having room is no answer, so only a refusal is traced.
        let mut question = Affordable { corner, solvers: &mut self.solvers, budget };
        follow(self.problem.plan.boxes, &mut question, &budget.untraced())
    }

    fn ask<T>(
        &mut self,
        part: &[UBig],
        purpose: Purpose,
        budget: &Budget,
        read: impl FnMut(&dyn Solver, &Task) -> Result<Option<T>>,
    ) -> Result<T> {
        let task = Task { problem: &self.problem, part, purpose };
        let mut inquiry = Inquiry { task, solvers: &mut self.solvers, budget, read, has_failed_to_read: false };
        let (answer, index) = follow(self.problem.plan.part, &mut inquiry, budget)?;
        self.latest = Some(index);
        Ok(answer)
    }

    fn note_if_foremost(&mut self, index: usize) {
        let first = self.problem.plan.part.first().filter(|step| step.effort == Effort::Instant);
        if first.is_some_and(|step| (step.methods[0].id)() == self.solvers.0[index].0) {
            self.foremost = Some(index);
        }
    }

    #[inline(always)]
    fn foremost_value(&self, part: &[UBig], moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        let Some(index) = self.foremost else { return Ok(None) };
        self.solvers.0[index].1.value(&Task { problem: &self.problem, part, purpose: Purpose::Position }, moves)
    }

    /// What the steps that take no work know of a part of the user's position.
    #[inline(always)]
    pub(super) fn value_at_once(&mut self, part: &[UBig], moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        match self.foremost_value(part, moves) {
            Ok(None) => self.follow_instant_steps(part, moves),
            known => known,
        }
    }

    #[inline(never)]
    fn follow_instant_steps(&mut self, part: &[UBig], moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        let steps = self.problem.plan.part;
        let instant = &steps[..steps.iter().take_while(|step| step.effort == Effort::Instant).count()];
        let budget = moves.budget;
        let task = Task { problem: &self.problem, part, purpose: Purpose::Position };
        let read = |solver: &dyn Solver, task: &Task| solver.value(task, moves);
        let mut inquiry = Inquiry { task, solvers: &mut self.solvers, budget, read, has_failed_to_read: false };
        let Some((answer, index)) = follow_if_any(instant, &mut inquiry, budget)? else { return Ok(None) };
        self.note_if_foremost(index);
        Ok(Some(answer))
    }

    /// The value or the outcome of a part of the user's position. See [`Solver::value`] for `moves`.
    #[inline]
    pub(super) fn value(&mut self, part: &[UBig], moves: &mut Moves, budget: &Budget) -> Result<(Value, Basis)> {
        if let Some(answer) = self.foremost_value(part, moves)? {
            return Ok(answer);
        }
        let answer = self.ask(part, Purpose::Position, budget, |solver, task| solver.value(task, moves))?;
        if let Some(index) = self.latest {
            self.note_if_foremost(index);
        }
        Ok(answer)
    }

    /// Adds the moves from a part of the user's position to the `target` value.
    pub(super) fn moves_to(
        &mut self,
        part: &[UBig],
        target: &Value,
        moves: &mut Moves,
        budget: &Budget,
    ) -> Result<Basis> {
        enum Found {
            Moves(Basis),
            /// Only the cell of these numbers, and so probably those of their options.
            Cell(Words),
        }
        let found = self.ask(part, Purpose::Position, budget, |solver, task| {
            if let Some(basis) = solver.moves_to(task, target, moves)? {
                return Ok(Some(Found::Moves(basis)));
            }
            // A solver that keeps nothing has no cells, and a theorem's game need not even be compiled.
            let has_cell = solver.bytes() > 0 && task.key().is_some_and(|key| solver.cell(&key).is_some());
            Ok(if has_cell { task.words().map(Found::Cell) } else { None })
        })?;
        let words = match found {
            Found::Moves(basis) => return Ok(basis),
            Found::Cell(words) => words,
        };
        let wanted = match target {
            Value::Nimber(value) if self.problem.goal == Goal::Value => word(value),
            _ => Some(0),
        };
        // No cell holds a value beyond a word, so no option has one.
        if let Some(wanted) = wanted {
            self.try_every_option(part, &words, wanted, moves, budget)?;
        }
        Ok(Basis::Search)
    }

    /// Adds the moves from `words`, which stand for the part `from`, to options whose cell is `wanted`.
    fn try_every_option(
        &mut self,
        from: &[UBig],
        words: &[i64],
        wanted: u64,
        moves: &mut Moves,
        budget: &Budget,
    ) -> Result<()> {
        /// So many options are read at a time.
        const CHUNK: i64 = 64;
        /// A longer run would take minutes, and is tried only if a table could hold it.
        const LONGEST_RUN: i64 = 1 << 32;
        let program = Arc::clone(self.program()?);
        let mut option = Vec::new();
        program.each_option(words, &mut Workspace::new(budget), &mut |run: Run| {
            if run.count >= LONGEST_RUN {
                let corner = Task { problem: &self.problem, part: from, purpose: Purpose::Position };
                let mut question = Affordable { corner, solvers: &mut self.solvers, budget };
                follow(self.problem.plan.boxes, &mut question, &budget.untraced())?;
            }
            for first in (0..run.count).step_by(CHUNK as usize) {
                let length = CHUNK.min(run.count - first) as usize;
                moves.meter.spend(4 * length as u64)?;
                run.write_option(first, &mut option);
                // The value of a split is the xor of its pieces' values.
                let mut totals = [0; CHUNK as usize];
                let mut cells = [0; CHUNK as usize];
                for (start, step) in option.chunks(words.len()).zip(run.step.chunks(words.len())) {
                    self.fill_row(start, step, &mut cells[..length], budget)?;
                    totals.iter_mut().zip(&cells[..length]).for_each(|(total, cell)| *total ^= cell);
                }
                for index in (0..length).filter(|&index| totals[index] == wanted) {
                    run.write_option(first + index as i64, &mut option);
                    moves.add_option(&*program, from, &option)?;
                }
            }
            Ok(true)
        })?;
        Ok(())
    }

    #[inline]
    fn latest(&self) -> Option<&dyn Solver> {
        Some(&*self.solvers.0[self.latest?].1)
    }

    /// The cell of a part, if it needs no work.
    #[inline]
    pub(super) fn known_cell(&self, part: &[i64]) -> Option<u64> {
        self.latest()?.cell(part)
    }

    /// See [`Solver::row`].
    #[inline]
    pub(super) fn known_row(&self, start: &[i64], step: &[i64], cells: &mut [u64]) -> usize {
        self.latest().map_or(0, |solver| solver.row(start, step, cells))
    }

    /// See [`Solver::largest`].
    pub(super) fn known_largest(&self, max: u64) -> Option<(u64, Vec<u64>)> {
        self.latest()?.largest(max)
    }

    /// See [`Solver::skip_wins`].
    #[inline]
    pub(super) fn skip_wins(&self, part: &mut [u64], axis: usize, last: u64) -> bool {
        self.latest().is_none_or(|solver| solver.skip_wins(part, axis, last))
    }

    /// The cell of a legal part, as [`Solver::cell`] gives it.
    #[inline]
    pub(super) fn cell(&mut self, part: &[i64], budget: &Budget) -> Result<u64> {
        match self.known_cell(part) {
            Some(cell) => Ok(cell),
            None => {
                self.work_out_cell(&part.iter().map(|&number| UBig::from(number as u64)).collect::<Coords>(), budget)
            }
        }
    }

    /// The value or the outcome of a part that is one of many.
    pub(super) fn work_out(&mut self, part: &[UBig], budget: &Budget) -> Result<Value> {
        let mut no_moves = Vec::new();
        let mut moves = Moves::none(&mut no_moves, budget);
        let (value, _) = self.ask(part, Purpose::Cell, budget, |solver, task| solver.value(task, &mut moves))?;
        Ok(value)
    }

    /// As [`Self::cell`], for numbers of any size.
    #[cold]
    pub(super) fn work_out_cell(&mut self, part: &[UBig], budget: &Budget) -> Result<u64> {
        let goal = self.problem.goal;
        let value = self.work_out(part, budget)?;
        match (goal, value) {
            (Goal::Value, Value::Nimber(value)) => word(&value).ok_or_else(too_large),
            (_, value) => Ok(u64::from(!value.loses(goal.convention()))),
        }
    }

    fn fill_row(&mut self, start: &[i64], step: &[i64], cells: &mut [u64], budget: &Budget) -> Result<()> {
        let mut filled = 0;
        while filled < cells.len() {
            let part: Words = start.iter().zip(step).map(|(start, step)| start + step * filled as i64).collect();
            match self.known_row(&part, step, &mut cells[filled..]) {
                0 => {
                    cells[filled] = self.cell(&part, budget)?;
                    filled += 1;
                }
                known => filled += known,
            }
        }
        Ok(())
    }

    /// The count of a region, if what some solver has worked out gives it without a walk.
    pub(super) fn tally_at_once(&mut self, region: &RegionTask, budget: &Budget) -> Result<Option<(Counted, Tally)>> {
        for (_, solver) in &mut self.solvers.0 {
            if let Attempt::Done(tally) = solver.tally(region, Effort::Instant, budget)? {
                return Ok(Some(tally));
            }
        }
        Ok(None)
    }
}
