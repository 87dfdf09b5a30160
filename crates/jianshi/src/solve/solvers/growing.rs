//! A table of a box of parts. It is kept, and is built again larger when a question falls outside it.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::{Program, Workspace};
use crate::model::{Rules, Run, Tally};
use crate::solve::solver::{Attempt, Counted, Effort, Problem, Reason, RegionTask, Solver, Task, skip_known_wins};
use crate::text::{Message, methods};

/// One kind of table.
pub(in crate::solve) trait Table: Send + Sized {
    fn name() -> Message;

    /// Why this kind could not hold the problem's cells, if it could not.
    fn objection(problem: &Problem, program: &Program) -> Option<Reason>;

    /// Refuses a box that is too large, and names the size that would fit.
    fn check_size(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<()>;

    /// `None` if some value proves too large for its cells.
    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>>;

    fn bytes(&self) -> u64;

    fn cell(&self, part: &[i64]) -> Option<u64>;

    /// For each number, whether some move left the box that way.
    fn too_short(&self) -> &[bool] {
        &[]
    }

    /// The first heap from this one on that is not known to win, if there is a quick way to it.
    fn skip_wins(&self, _heap: u64) -> Option<u64> {
        None
    }

    /// The largest value in the box and the first position that has it, if the table has kept track.
    fn largest(&self) -> Option<(u64, Vec<u64>)> {
        None
    }

    /// The losing positions of the whole box, if there is a quick way to count them.
    fn tally(&self) -> Option<Tally> {
        None
    }
}

pub(in crate::solve) struct Growing<T> {
    table: Option<T>,
    extents: Vec<u64>,
    /// What a table has shown to be wrong with this kind. No other is built then.
    objection: Option<Reason>,
}

impl<T> Default for Growing<T> {
    fn default() -> Self {
        Self { table: None, extents: Vec::new(), objection: None }
    }
}

/// The least box that holds a part and its options.
fn box_around(program: &Program, part: &[i64], budget: &Budget) -> Result<Vec<u64>> {
    let mut extents: Vec<u64> = part.iter().map(|&number| number as u64).collect();
    if program.progress.shrinks {
        return Ok(extents);
    }
    program.each_option(part, &mut Workspace::new(budget), &mut |run: Run| {
        for (place, (&first, step)) in run.start.iter().zip(run.step).enumerate() {
            let last = first + step * (run.count - 1);
            let extent = &mut extents[place % part.len()];
            *extent = (*extent).max(first.max(last) as u64);
        }
        Ok(true)
    })?;
    Ok(extents)
}

impl<T: Table> Growing<T> {
    /// A box that holds what is `needed` and what is expected. A table that is outgrown will be outgrown again,
    /// so the next one has about twice its cells.
    fn roomy(&self, problem: &Problem, needed: &[u64]) -> Vec<u64> {
        let extent = |axis: usize| {
            let old = self.extents.get(axis).copied().unwrap_or(0);
            let is_outgrown = old > 0 && needed[axis] > old;
            let grown = if is_outgrown { old + old / needed.len() as u64 + 1 } else { old };
            grown.min(problem.ceiling).max(needed[axis]).max(problem.expected.get(axis).copied().unwrap_or(0))
        };
        (0..needed.len()).map(extent).collect()
    }

    fn rebuild(&mut self, problem: &Problem, mut extents: Vec<u64>, budget: &Budget) -> Result<()> {
        if problem.program()?.symmetric {
            for axis in 1..extents.len() {
                extents[axis] = extents[axis].max(extents[axis - 1]);
            }
        }
        if extents != self.extents {
            T::check_size(problem, &extents, budget)?;
            // The old table goes first, so that both are never held.
            self.table = None;
            self.extents.clear();
            self.table = T::build(problem, &extents, budget)?;
            match self.table {
                Some(_) => self.extents = extents,
                None => self.objection = Some(methods::values_too_large),
            }
        }
        Ok(())
    }

    /// The box with twice the length wherever a move left it, if one did.
    fn widened(&self) -> Option<Vec<u64>> {
        let too_short = self.table.as_ref()?.too_short();
        let widened = |(&extent, &is_short): (&u64, &bool)| if is_short { 2 * extent + 2 } else { extent };
        too_short.contains(&true).then(|| self.extents.iter().zip(too_short).map(widened).collect())
    }
}

impl<T: Table> Solver for Growing<T> {
    fn name() -> Message {
        T::name()
    }

    fn bytes(&self) -> u64 {
        self.table.as_ref().map_or(0, T::bytes)
    }

    fn room(&self, task: &Task, budget: &Budget) -> Result<Attempt<()>> {
        match T::objection(task.problem, task.problem.program()?) {
            Some(reason) => Ok(Attempt::Declined(reason)),
            None => T::check_size(task.problem, &task.extents(), budget).map(Attempt::Done),
        }
    }

    fn prepare(&mut self, task: &Task, _effort: Effort, budget: &Budget) -> Result<Attempt<()>> {
        /// A box that play still leaves after so many doublings is taken to be left always.
        const MOST_WIDENINGS: usize = 3;
        let problem = task.problem;
        let program = problem.program()?;
        if let Some(reason) = T::objection(problem, program) {
            return Ok(Attempt::Declined(reason));
        } else if program.progress.order.is_none() {
            return Ok(Attempt::Declined(methods::no_order));
        } else if !program.progress.shrinks && !program.has_choices() {
            // Without choices, play that can leave a box visits too little of it.
            return Ok(Attempt::Declined(methods::few_reachable));
        } else if let Some(reason) = self.objection {
            return Ok(Attempt::Declined(reason));
        }
        let Some(part) = task.key() else { return self.room(task, budget) };
        let needed = box_around(program, &part, budget)?;
        let is_refusal = |error: &Error| error.is_undecided() && budget.check().is_ok();
        match self.rebuild(problem, self.roomy(problem, &needed), budget) {
            Err(error) if is_refusal(&error) => self.rebuild(problem, needed, budget)?,
            built => built?,
        }
        for widenings in 0..=MOST_WIDENINGS {
            if self.cell(&part).is_some() {
                return Ok(Attempt::Done(()));
            } else if let Some(reason) = self.objection {
                return Ok(Attempt::Declined(reason));
            }
            // Otherwise the rules fail on the way from this part, which a search will report.
            let Some(wider) = self.widened() else { return Ok(Attempt::Declined(methods::rules_fail_elsewhere)) };
            if widenings < MOST_WIDENINGS {
                match self.rebuild(problem, wider, budget) {
                    Err(error) if is_refusal(&error) => break,
                    built => built?,
                }
            }
        }
        self.objection = Some(methods::leaves_the_box);
        Ok(Attempt::Declined(methods::leaves_the_box))
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.table.as_ref()?.cell(part)
    }

    fn skip_wins(&self, part: &mut [u64], axis: usize, last: u64) -> bool {
        match self.table.as_ref().and_then(|table| table.skip_wins(part[axis])) {
            Some(next) => part[axis] = next,
            None => skip_known_wins(self, part, axis, last),
        }
        true
    }

    fn largest(&self, max: u64) -> Option<(u64, Vec<u64>)> {
        let is_the_box = self.extents.iter().all(|&extent| extent == max);
        if is_the_box { self.table.as_ref()?.largest() } else { None }
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, _budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        let is_the_box = task.filter.is_none() && task.scope.heaps == 1 && self.extents == [task.scope.word_max()];
        let tally = if is_the_box { self.table.as_ref().and_then(T::tally) } else { None };
        Ok(tally.map_or(Attempt::Declined(methods::not_at_hand), |tally| Attempt::Done((Counted::Losing, tally))))
    }
}
