//! What a way of answering must offer, the questions that it is asked, and the shape of a plan.

use std::any::TypeId;
use std::cell::OnceCell;
use std::sync::Arc;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::answer::{Answer, Ask};
use super::position::Sum;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::lang::{self, Program, Test};
use crate::model::{Basis, Emit, Goal, Moves, Scope, Tally, Value, Words};
use crate::number::saturated;
use crate::text::{Message, methods};

/// Why a solver does not apply. It is worded only if somebody reads it.
pub(super) type Reason = fn() -> Message;

/// What came of asking a solver. An `Err` beside it is taken as giving up if it is "undecided" and there is
/// time left, so that `?` serves a solver that runs out of memory. Any other error ends the whole question.
pub(super) enum Attempt<T> {
    Done(T),
    /// It does not apply.
    Declined(Reason),
    /// It applies, and might have answered with more effort.
    GaveUp(Error),
}

impl<T> Attempt<T> {
    pub(super) fn and_then<U>(self, go_on: impl FnOnce(T) -> Result<Attempt<U>>) -> Result<Attempt<U>> {
        match self {
            Self::Done(done) => go_on(done),
            Self::Declined(reason) => Ok(Attempt::Declined(reason)),
            Self::GaveUp(error) => Ok(Attempt::GaveUp(error)),
        }
    }
}

/// How hard a solver is to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    /// It may use only a formula, or what it has worked out already.
    Instant,
    /// At most so much, in its own unit: values for a period, cells for a law, and otherwise steps.
    Brief(u64),
    /// It works out every position up to the one asked for, rather than look for a pattern.
    Exhaustive,
    Full,
}

impl Effort {
    /// The budget for a solver whose unit is steps.
    pub(super) fn limit(self, budget: &Budget) -> Budget {
        if let Self::Brief(steps) = self { budget.clone().steps(steps) } else { budget.clone() }
    }
}

/// The largest of each number, or the largest word where it is larger still.
pub(super) type Extents = SmallVec<[u64; 8]>;

/// A goal for the parts of one game. One instance of a solver serves one problem.
pub(super) struct Problem {
    pub(super) plan: &'static Plan,
    pub(super) game: Ruleset,
    /// How many numbers a part has.
    pub(super) width: usize,
    pub(super) goal: Goal,
    /// Numbers that questions will reach, so that one table can serve them all.
    pub(super) expected: Extents,
    /// No question will pass this, so a growing table need not.
    pub(super) ceiling: u64,
    /// Every position of some box will be asked about, so a search would not save anything.
    pub(super) is_scan: bool,
    program: OnceCell<Result<Arc<Program>>>,
}

impl Problem {
    pub(super) fn new(plan: &'static Plan, game: &Ruleset, width: usize, goal: Goal) -> Self {
        let game = game.clone();
        Self {
            plan,
            game,
            width,
            goal,
            expected: Extents::new(),
            ceiling: u64::MAX,
            is_scan: false,
            program: OnceCell::new(),
        }
    }

    pub(super) fn set_program(&mut self, program: &Arc<Program>) {
        self.program = OnceCell::from(Ok(Arc::clone(program)));
    }

    /// The rules, which a built-in game compiles only once no theorem has answered.
    pub(super) fn program(&self) -> Result<&Arc<Program>> {
        self.program.get_or_init(|| self.game.program(self.width)).as_ref().map_err(Error::clone)
    }
}

/// Why a part is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It is in the user's position.
    Position,
    /// It is one of many: an option, or a row of a table.
    Cell,
}

/// A question about one part.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) problem: &'a Problem,
    pub(super) part: &'a [UBig],
    pub(super) purpose: Purpose,
}

impl Task<'_> {
    /// The numbers that a table must reach. For an outcome, a smaller part may stand in for this one.
    pub(super) fn extents(&self) -> Extents {
        let may_stand_in = self.purpose == Purpose::Position && self.problem.goal != Goal::Value;
        let stand_in = if may_stand_in { self.problem.game.stand_in(self.part) } else { None };
        stand_in.as_deref().unwrap_or(self.part).iter().map(saturated).collect()
    }

    /// How many positions such a table has.
    pub(super) fn cells(&self) -> u64 {
        self.extents().iter().fold(1, |cells: u64, extent| cells.saturating_mul(extent.saturating_add(1)))
    }

    /// Those numbers as machine words, unless they are too large for a table or a search.
    pub(super) fn words(&self) -> Option<Words> {
        self.extents()
            .into_iter()
            .map(|extent| i64::try_from(extent).ok().filter(|&word| word <= lang::LARGEST))
            .collect()
    }

    /// The same in the order in which tables keep them: ascending, if the game is symmetric.
    pub(super) fn key(&self) -> Option<Words> {
        let mut words = self.words()?;
        if self.problem.program().ok()?.symmetric {
            words.sort_unstable();
        }
        Some(words)
    }
}

/// The positions that a table or a count is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    Losing,
    Winning,
    Drawn,
}

/// A question about all the positions of a region.
#[derive(Clone, Copy)]
pub(crate) struct RegionTask<'a> {
    pub(crate) plan: &'static Plan,
    pub(crate) game: &'a Ruleset,
    pub(crate) scope: &'a Scope,
    /// Only the positions that pass this.
    pub(crate) filter: Option<&'a Test>,
    /// A solver may count the losing positions all the same, and say so.
    pub(crate) counted: Counted,
}

impl RegionTask<'_> {
    pub(super) fn cells(&self) -> u64 {
        self.scope.word_max().saturating_pow(self.scope.heaps.min(64) as u32)
    }
}

/// A question about a position that has a part of a script.
#[derive(Clone, Copy)]
pub(super) struct SumTask {
    pub(super) has_draws: bool,
    pub(super) has_sides: bool,
    pub(super) is_misere: bool,
    pub(super) wants_value: bool,
    pub(super) parts: usize,
    /// The most numbers in one of the script's parts, and the most positions that a table of one would have.
    pub(super) width: usize,
    pub(super) cells: u64,
}

impl SumTask {
    pub(super) fn values_add_up(&self) -> bool {
        !self.has_sides && !self.is_misere
    }

    pub(super) fn is_lone_and_loopy(&self) -> bool {
        self.has_draws && self.parts == 1
    }
}

/// Such a position, with the searches that it keeps from line to line. Each method fills in its answer.
pub(super) trait ScriptedSum {
    fn by_writing_out(&mut self) -> Result<Attempt<()>>;
    fn by_parts(&mut self) -> Result<Attempt<()>>;
    fn as_a_whole(&mut self) -> Result<Attempt<()>>;
}

/// A question about a misère sum whose parts no theorem adds up.
pub(super) struct MisereTask<'a> {
    pub(super) plan: &'static Plan,
    pub(super) sum: &'a Sum,
    pub(super) ask: Ask,
}

impl MisereTask<'_> {
    /// A heap from which fixed amounts are taken reaches too many others if it is large.
    pub(super) fn can_be_searched(&self) -> bool {
        const LARGEST_HEAP: u64 = 1 << 26;
        self.sum.parts.iter().all(|part| {
            let game = self.sum.game_of(part);
            saturated(&part.coords[0]) <= LARGEST_HEAP
                || game.written().is_none_or(|program| program.heap_rules().is_none())
        })
    }
}

/// One way to answer. Every method declines by default, so a solver has only those that it is good for.
///
/// For a part, [`Self::prepare`] does the work and keeps it, and the methods after it only read what is kept.
pub(super) trait Solver: Send {
    /// What a trace calls it.
    fn name() -> Message
    where
        Self: Sized;

    /// The memory that it keeps.
    fn bytes(&self) -> u64 {
        0
    }

    /// Whether [`Self::prepare`] would have the memory, found without doing the work.
    fn room(&self, _task: &Task, _budget: &Budget) -> Result<Attempt<()>> {
        Ok(Attempt::Declined(methods::not_its_question))
    }

    fn prepare(&mut self, _task: &Task, _effort: Effort, _budget: &Budget) -> Result<Attempt<()>> {
        Ok(Attempt::Done(()))
    }

    /// What it knows of the part. A theorem finds an outcome by looking for a winning move, and adds that to `moves`.
    fn value(&self, task: &Task, _moves: &mut Moves) -> Result<Option<(Value, Basis)>> {
        let cell = task.key().and_then(|key| self.cell(&key));
        Ok(cell.map(|cell| (Value::of_cell(cell, task.problem.goal), Basis::Search)))
    }

    /// Adds the moves to parts of the `target` value. If it has only cells, the caller tries each option instead.
    fn moves_to(&self, _task: &Task, _target: &Value, _moves: &mut Moves) -> Result<Option<Basis>> {
        Ok(None)
    }

    /// The Grundy value of a legal part, or for an outcome 0 if it loses and anything else if it wins.
    fn cell(&self, _part: &[i64]) -> Option<u64> {
        None
    }

    /// Fills `cells` for the parts `start`, `start + step` and so on, as far as it knows them. Returns how far that is.
    fn row(&self, start: &[i64], step: &[i64], cells: &mut [u64]) -> usize {
        let mut part = Words::from_slice(start);
        for (index, slot) in cells.iter_mut().enumerate() {
            if index > 0 {
                part.iter_mut().zip(step).for_each(|(number, step)| *number += step);
            }
            let Some(cell) = self.cell(&part) else { return index };
            *slot = cell;
        }
        cells.len()
    }

    /// Raises one number of the part past some that are known to win, up to about `last`. False if all later ones win.
    fn skip_wins(&self, part: &mut [u64], axis: usize, last: u64) -> bool {
        skip_known_wins(self, part, axis, last);
        true
    }

    /// The largest value of the parts up to `max` and the first part that has it, if it has those at hand.
    fn largest(&self, _max: u64) -> Option<(u64, Vec<u64>)> {
        None
    }

    /// Answers a whole position that has a part of a script.
    fn sum(&self, _sum: &mut dyn ScriptedSum) -> Result<Attempt<()>> {
        Ok(Attempt::Declined(methods::not_its_question))
    }

    /// Answers a misère sum. An `Err` ends the question, so a solver that another might follow gives up instead.
    fn misere_sum(
        &mut self,
        _task: &MisereTask,
        _effort: Effort,
        _budget: &Budget,
        _answer: &mut Answer,
    ) -> Result<Attempt<()>> {
        Ok(Attempt::Declined(methods::not_its_question))
    }

    /// Whether a misère sum of heaps of the first term loses, if that needs no work. The hot path of `batch`.
    #[cfg(feature = "cli")]
    fn word_loses(&self, _heaps: &[u64]) -> Option<bool> {
        None
    }

    /// Which misère sums it could answer, though not the one that was asked.
    fn solved_so_far(&self) -> Option<Message> {
        None
    }

    /// Emits the losing positions of a region in table order.
    fn list(&mut self, _task: &RegionTask, _effort: Effort, _budget: &Budget, _emit: &mut Emit) -> Result<Attempt<()>> {
        Ok(Attempt::Declined(methods::not_its_question))
    }

    fn tally(&mut self, _task: &RegionTask, _effort: Effort, _budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        Ok(Attempt::Declined(methods::not_its_question))
    }
}

/// The plain way to [`Solver::skip_wins`]: cell by cell.
#[inline]
pub(super) fn skip_known_wins(solver: &(impl Solver + ?Sized), part: &mut [u64], axis: usize, last: u64) {
    /// It comes back after so many, for the caller to look at the time.
    const MOST: u64 = 1 << 12;
    let last = last.min(part[axis].saturating_add(MOST)).min(lang::LARGEST as u64);
    while part[axis] <= last && solver.cell(bytemuck::cast_slice(part)).is_some_and(|cell| cell != 0) {
        part[axis] += 1;
    }
}

/// A kind of solver, as a plan names it.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub(super) name: fn() -> Message,
    pub(super) build: fn() -> Box<dyn Solver>,
    pub(super) id: fn() -> TypeId,
}

pub(super) const fn method<S: Solver + Default + 'static>() -> Method {
    Method { name: S::name, build: || Box::new(S::default()), id: TypeId::of::<S> }
}

/// The solvers that have been tried on one problem, with all that they keep.
#[derive(Default)]
pub(super) struct Solvers(pub(super) SmallVec<[(TypeId, Box<dyn Solver>); 6]>);

impl Solvers {
    /// Where the solver of this kind is. It is built when it is first needed.
    pub(super) fn index(&mut self, method: &Method) -> usize {
        let id = (method.id)();
        self.0.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.0.push((id, (method.build)()));
            self.0.len() - 1
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.iter().map(|(_, solver)| solver.bytes()).sum()
    }
}

/// What the failure of a step says about the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Nothing. It only looks up what is known, and a trace leaves it out unless it answers.
    Recall,
    /// Little. It might have been lucky.
    Shortcut,
    /// It would surely have answered but for its size, so its refusal is the cause of "undecided".
    Sure,
    /// It goes on until the budget ends. If a sure step was refused, more of the same is no remedy.
    LastResort,
}

pub(super) type PartCondition = fn(&Task, &Budget) -> bool;
pub(super) type SumCondition = fn(&SumTask) -> bool;
pub(super) type MisereCondition = fn(&MisereTask) -> bool;
pub(super) type RegionCondition = fn(&RegionTask) -> bool;

/// One line of a plan.
pub(super) struct Step<Condition: 'static> {
    /// Alternatives: the first that does not decline is the only one to try.
    pub(super) methods: &'static [Method],
    pub(super) effort: Effort,
    /// A brief effort is also at most one part in so many of the cells that a table would have.
    pub(super) share: Option<u64>,
    pub(super) role: Role,
    /// All must hold, or the step is passed over.
    pub(super) conditions: &'static [Condition],
}

impl<Condition> Step<Condition> {
    pub(super) const fn new(role: Role, methods: &'static [Method], effort: Effort) -> Self {
        Self { methods, effort, share: None, role, conditions: &[] }
    }

    pub(super) const fn when(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }

    pub(super) const fn one_part_in(self, share: u64) -> Self {
        Self { share: Some(share), ..self }
    }
}

/// The order in which solvers are tried, for each kind of question.
pub(crate) struct Plan {
    pub(super) part: &'static [Step<PartCondition>],
    /// What can make a whole box of parts affordable. It is asked before a scan begins, to refuse it at once.
    pub(super) boxes: &'static [Step<PartCondition>],
    /// A position with a part of a script.
    pub(super) sums: &'static [Step<SumCondition>],
    /// A misère sum whose parts no theorem adds up.
    pub(super) misere: &'static [Step<MisereCondition>],
    pub(super) list: &'static [Step<RegionCondition>],
    /// The long lists of losers that laws are learnt from.
    pub(super) tableless: &'static [Step<RegionCondition>],
    pub(super) tally: &'static [Step<RegionCondition>],
}
