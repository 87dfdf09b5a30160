//! Answers for the positions that no theorem covers, from the best table or else by search.
//!
//! Tables are kept, and grow when a question falls outside them.

use std::sync::Arc;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::lawful::Lawful;
use super::periodic::Periodic;
use crate::budget::{Budget, while_trying};
use crate::error::{Error, ErrorKind, Result};
use crate::lang::{LARGEST, Program, Shape, Workspace, too_large};
use crate::model::{Goal, Lattice, Moves, Rules, Run};
use crate::number::saturated;
use crate::search::{Graph, Pending, Search};
use crate::sequence::Sequence;
use crate::table::grid::Grid;
use crate::table::sieve::Sieve;
use crate::table::sweep::Plan;
use crate::table::swept::Stored;
use crate::text::{joined, limits};

pub(super) type Words = SmallVec<[i64; 8]>;

enum Table {
    Sieve(Sieve),
    Swept(Box<Stored>),
    Grid(Grid),
}

/// What is known for one goal.
#[derive(Default)]
struct Store {
    table: Option<Table>,
    extents: Vec<u64>,
    search: Search,
    /// Short searches have not paid, or would not.
    prefers_tables: bool,
    /// Play keeps leaving the box, however it grows.
    escapes: bool,
}

impl Store {
    #[inline]
    fn get(&self, position: &[i64]) -> Option<u32> {
        let outcome = |loses: Option<bool>| loses.map(|loses| u32::from(!loses));
        let known = match &self.table {
            Some(Table::Sieve(sieve)) => outcome(sieve.loses(position[0])),
            Some(Table::Swept(stored)) => outcome(stored.loses(position)),
            Some(Table::Grid(grid)) => grid.get(position),
            None => None,
        };
        known.or_else(|| self.search.get(position))
    }

    fn table_bytes(&self) -> u64 {
        match &self.table {
            Some(Table::Sieve(sieve)) => sieve.bytes(),
            Some(Table::Swept(stored)) => stored.bytes(),
            Some(Table::Grid(grid)) => grid.bytes(),
            None => 0,
        }
    }
}

/// The positions of one program, part by part.
struct Parts<'a>(&'a Program, Workspace<'a>);

impl Graph for Parts<'_> {
    fn expand(&mut self, position: &[i64], pending: &mut Pending) -> Result<()> {
        self.0.each_option(position, &mut self.1, &mut |run: Run| pending.push(run).map(|()| true)).map(drop)
    }

    fn part_size(&self) -> Option<usize> {
        Some(self.0.coordinates())
    }

    fn ends(&self) -> bool {
        self.0.progress.ends
    }

    fn describe(&self, position: &[i64]) -> String {
        describe(position)
    }
}

pub(super) fn describe(position: &[i64]) -> String {
    if let [number] = position { number.to_string() } else { format!("({})", joined(position, ", ")) }
}

pub(super) fn lattice(program: &Program, extents: &[i64], misere: bool, budget: &Budget) -> Result<Lattice> {
    program.lattice(extents.iter().copied().max().unwrap_or(0), misere, budget)
}

/// Is the work undecided for want of memory, with time still left for another way?
pub(super) fn may_go_on(error: &Error, budget: &Budget) -> bool {
    error.kind() == ErrorKind::Undecided && budget.check().is_ok()
}

/// Adds a move that was found on machine words. `option` is its parts' numbers in a row.
pub(super) fn add_move(program: &Program, from: &[UBig], option: &[i64], moves: &mut Moves) -> Result<()> {
    let to = option.chunks(from.len()).map(|part| part.iter().map(|&number| UBig::from(number as u64)).collect());
    moves.add_written(program, from, to.collect())
}

pub(super) struct Engine {
    pub(super) program: Arc<Program>,
    /// Whether every move is a ray or an offset, and whether some move splits.
    pub(super) is_lattice: bool,
    pub(super) splits: bool,
    pub(super) periodic: Periodic,
    /// These two are for outcomes, under the one convention that this engine is asked about, and for values.
    pub(super) lawful: [Lawful; 2],
    stores: [Store; 2],
    /// Numbers that questions will reach, so that one table can serve them all.
    expected: Vec<u64>,
    /// No question will pass this, so a growing table need not.
    pub(super) ceiling: u64,
}

impl Engine {
    /// A search may try about this much before a large table is built: few positions may be reachable.
    const SHORT_SEARCH: u64 = 1 << 19;
    /// And this much when no table fits, in a game where nearly all positions are reachable.
    const LAST_SEARCH: u64 = 1 << 26;

    pub(super) fn new(program: Arc<Program>) -> Self {
        let expected = vec![0; program.coordinates()];
        Self {
            is_lattice: program.is_lattice(),
            splits: program.splits(),
            program,
            periodic: Periodic::default(),
            lawful: Default::default(),
            stores: Default::default(),
            expected,
            ceiling: u64::MAX,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        let stored: u64 = self.stores.iter().map(|store| store.table_bytes() + store.search.bytes()).sum();
        stored + self.periodic.get().map_or(0, Sequence::bytes) + self.program.bytes
    }

    /// Outcomes do not add up over the parts of a split, but values do.
    #[inline]
    pub(super) fn goal(&self, asked: Goal) -> (Goal, usize) {
        if asked == Goal::Value || self.splits { (Goal::Value, 1) } else { (asked, 0) }
    }

    /// The part in machine words. If it is too large for them, says what size would be in reach.
    pub(super) fn words(&self, part: &[UBig], goal: Goal, budget: &Budget) -> Result<Words> {
        let extents: SmallVec<[u64; 8]> = part.iter().map(saturated).collect();
        if extents.iter().all(|&extent| extent <= LARGEST as u64) {
            return Ok(extents.iter().map(|&extent| extent as i64).collect());
        }
        Err(self.with_failures(self.check_size(&extents, goal, budget).err().unwrap_or_else(too_large)))
    }

    /// Adds to a refusal the proofs that were tried.
    fn with_failures(&self, refusal: Error) -> Error {
        self.lawful.iter().fold(self.periodic.with_failure(refusal), |refusal, lawful| lawful.with_failure(refusal))
    }

    pub(super) fn expect(&mut self, part: &[UBig]) {
        let mut numbers: SmallVec<[u64; 8]> = part.iter().map(saturated).collect();
        if self.program.symmetric {
            numbers.sort_unstable();
        }
        self.expected.iter_mut().zip(numbers).for_each(|(expected, number)| *expected = number.max(*expected));
    }

    /// Announces questions on every position up to `max`, and refuses at once if they cannot fit.
    /// With `all_at_once` unset the table grows with the questions, so that early answers come early.
    pub(super) fn expect_box(
        &mut self,
        max: Option<u64>,
        all_at_once: bool,
        goal: Goal,
        budget: &Budget,
    ) -> Result<()> {
        self.stores.iter_mut().for_each(|store| store.prefers_tables = true);
        let Some(max) = max else { return Ok(()) };
        self.ceiling = if self.program.progress.shrinks { max } else { u64::MAX };
        self.expected.fill(if all_at_once { max } else { 0 });
        match self.expected.len() {
            1 => self.check_range(max, goal, budget),
            coordinates => self.check_size(&vec![max; coordinates], goal, budget),
        }
    }

    pub(super) fn check_size(&self, extents: &[u64], goal: Goal, budget: &Budget) -> Result<()> {
        match (self.goal(goal).0, extents) {
            (Goal::Outcome { .. }, &[max]) if self.is_lattice => Sieve::check_size(max, budget),
            (Goal::Outcome { misere }, _) if self.is_lattice && extents.len() <= Plan::MAX_DIMENSIONS => {
                Stored::check_size(&|extents, budget| lattice(&self.program, extents, misere, budget), extents, budget)
            }
            _ => Grid::check_size(extents, budget),
        }
    }

    fn build(&mut self, extents: Vec<u64>, order: &[usize], goal: Goal, budget: &Budget) -> Result<()> {
        let index = self.goal(goal).1;
        let budget = &budget.less(self.bytes() - self.stores[index].table_bytes());
        self.check_size(&extents, goal, budget)?;
        let (program, store) = (&*self.program, &mut self.stores[index]);
        (store.table, store.extents) = (None, Vec::new());
        store.table = Some(match (goal, &extents[..]) {
            (Goal::Outcome { misere }, &[max]) if self.is_lattice => {
                Table::Sieve(Sieve::build(program, max, misere, budget)?)
            }
            (Goal::Outcome { misere }, _) if self.is_lattice && extents.len() <= Plan::MAX_DIMENSIONS => {
                Table::Swept(Box::new(Stored::build(
                    &|extents, budget| lattice(program, extents, misere, budget),
                    &extents,
                    budget,
                )?))
            }
            _ => Table::Grid(Grid::build(program, order, &extents, goal, budget)?),
        });
        store.extents = extents;
        Ok(())
    }

    /// The outcome or the value of a legal position.
    #[inline]
    pub(super) fn get(&mut self, position: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        let (goal, index) = self.goal(goal);
        if let Some(known) = self.stores[index].get(position) {
            return Ok(known);
        } else if !self.program.symmetric || position.is_sorted() {
            return self.work_out(position, goal, budget).map_err(|error| self.with_failures(error));
        }
        let mut sorted = Words::from_slice(position);
        sorted.sort_unstable();
        self.get(&sorted, goal, budget)
    }

    #[inline]
    pub(super) fn knows(&self, position: &[i64], goal: Goal) -> bool {
        self.stores[self.goal(goal).1].get(position).is_some()
    }

    /// The first heap from `from` on that is not known to win, if there is one.
    #[inline]
    pub(super) fn skip_wins(&self, from: u64, misere: bool) -> Option<u64> {
        let from = if let Some(Table::Sieve(sieve)) = &self.stores[0].table { sieve.skip_wins(from) } else { from };
        self.periodic.get().map_or(Some(from), |sequence| sequence.skip_wins(from, misere))
    }

    fn search(&mut self, position: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        let index = self.goal(goal).1;
        let budget = budget.less(self.bytes() - self.stores[index].search.bytes());
        self.stores[index].search.solve(&mut Parts(&self.program, Workspace::new(&budget)), position, goal, &budget)
    }

    fn has_ray(&self) -> bool {
        self.program.moves.iter().any(|options| matches!(options.shape, Shape::Ray(_)))
    }

    /// Searches a little, if the table would be large and few positions may be reachable.
    pub(super) fn short_search(&mut self, position: &[i64], goal: Goal, budget: &Budget) -> Result<Option<u32>> {
        let cells = position.iter().fold(1u64, |cells, &number| cells.saturating_mul(number as u64 + 1));
        let index = self.goal(goal).1;
        let is_spent =
            self.stores[index].prefers_tables || self.stores[index].search.len() >= Self::SHORT_SEARCH as usize;
        if cells <= Self::SHORT_SEARCH || is_spent || self.has_ray() {
            return Ok(None);
        }
        match self.search(position, goal, &budget.clone().steps(Self::SHORT_SEARCH)) {
            Err(error) if may_go_on(&error, budget) => self.stores[index].prefers_tables = true,
            answer => return answer.map(Some),
        }
        Ok(None)
    }

    #[cold]
    fn work_out(&mut self, position: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        let (program, index) = (Arc::clone(&self.program), self.goal(goal).1);
        // Without choices, play that can leave a box visits too little of it for a table to pay.
        let is_thin = !program.progress.shrinks && program.moves.iter().all(|options| options.rule.choices.is_empty());
        let store = &self.stores[index];
        let Some(order) = program.progress.order.as_ref().filter(|_| !is_thin && !store.escapes) else {
            return self.search(position, goal, budget);
        };
        if let Some(answer) = self.short_search(position, goal, budget)? {
            return Ok(answer);
        }
        match self.tabulate(position, order, goal, budget) {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) => self.search(position, goal, budget),
            Err(refusal) if !may_go_on(&refusal, budget) || self.has_ray() && self.is_lattice => Err(refusal),
            Err(refusal) => {
                let limited = if self.is_lattice { budget.clone().steps(Self::LAST_SEARCH) } else { budget.clone() };
                self.search(position, goal, &limited).map_err(|error| match error.kind() {
                    ErrorKind::Undecided if self.is_lattice => refusal,
                    _ => while_trying(error, || limits::before_that(refusal.into_message())),
                })
            }
        }
    }

    /// Builds a table that holds the position, if one can.
    fn tabulate(&mut self, position: &[i64], order: &[usize], goal: Goal, budget: &Budget) -> Result<Option<u32>> {
        let (program, index) = (Arc::clone(&self.program), self.goal(goal).1);
        let mut needed: Vec<u64> = position.iter().map(|&number| number as u64).collect();
        if !program.progress.shrinks {
            program.each_option(position, &mut Workspace::new(budget), &mut |run: Run| {
                for (place, (start, step)) in run.start.iter().zip(run.step).enumerate() {
                    let extent = &mut needed[place % position.len()];
                    *extent = (*extent).max(*start.max(&(start + step * (run.count - 1))) as u64);
                }
                Ok(true)
            })?;
        }
        // A table that is outgrown will be outgrown again, so the next one has room to spare.
        let old = self.stores[index].extents.clone();
        let roomy = needed.iter().zip(&self.expected).enumerate().map(|(axis, (&needed, &expected))| {
            let old = old.get(axis).copied().unwrap_or(0);
            let grown = if needed > old { old + old / position.len() as u64 + u64::from(old > 0) } else { old };
            grown.min(self.ceiling).max(needed).max(expected)
        });
        let mut roomy: Vec<u64> = roomy.collect();
        for round in 0..4 {
            if program.symmetric {
                (1..roomy.len()).for_each(|axis| roomy[axis] = roomy[axis].max(roomy[axis - 1]));
            }
            if roomy != self.stores[index].extents {
                match self.build(roomy, order, goal, budget) {
                    Err(error) if may_go_on(&error, budget) && round > 0 => break,
                    Err(error) if may_go_on(&error, budget) => self.build(needed.clone(), order, goal, budget)?,
                    built => built?,
                }
            }
            let store = &self.stores[index];
            let (None, Some(Table::Grid(grid))) = (store.get(position), &store.table) else {
                return Ok(store.get(position));
            };
            if !grid.too_short.contains(&true) {
                return Ok(None);
            }
            roomy = store
                .extents
                .iter()
                .zip(&grid.too_short)
                .map(|(&extent, &short)| if short { 2 * extent + 2 } else { extent })
                .collect();
        }
        self.stores[index].escapes = true;
        Ok(None)
    }

    /// Adds the moves from `position`, which stands for `from`, to the outcome or value `target`.
    pub(super) fn moves_to(
        &mut self,
        from: &[UBig],
        position: &[i64],
        goal: Goal,
        target: u32,
        moves: &mut Moves,
    ) -> Result<()> {
        let (program, budget, mut option) = (Arc::clone(&self.program), moves.budget, Vec::new());
        let mut each = |run: Run| {
            if run.count >> 32 > 0 {
                self.check_size(&position.iter().map(|&number| number as u64).collect::<Vec<u64>>(), goal, budget)?;
            }
            for index in 0..run.count {
                moves.meter.spend(4)?;
                run.write_option(index, &mut option);
                let value = option
                    .chunks(position.len())
                    .try_fold(0, |xor, part| self.get(part, goal, budget).map(|value| xor ^ value))?;
                if value == target {
                    add_move(&program, from, &option, moves)?;
                }
            }
            Ok(true)
        };
        program.each_option(position, &mut Workspace::new(budget), &mut each).map(drop)
    }
}
