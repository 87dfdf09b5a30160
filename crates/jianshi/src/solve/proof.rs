//! Drives the prover: feeds it growing tables until it has a law.

use super::cube::Outcomes;
use super::solver::Plan;
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::{Arity, Ruleset};
use crate::lang::{Expr, Test};
use crate::model::Convention;
use crate::prove::{Law, LawSearch, Leads, Subject, System};
use crate::text::{limits, proofs};

/// Positions of so many typed `numbers`, as a proof sees them.
pub(crate) fn subject(game: &Ruleset, convention: Convention, numbers: usize) -> Result<Subject> {
    let (coordinates, heaps) = match game.form().arity {
        Arity::Heaps => (1, numbers),
        Arity::Any => (numbers, numbers),
        Arity::Fixed { coordinates, .. } => (coordinates, coordinates),
    };
    Ok(Subject { program: game.program(coordinates)?, heaps, convention, with_heap: false, last_value: None })
}

/// The sizes of the tables that a search goes through, each four times the last.
pub(super) struct Rounds {
    most_cells: u64,
    /// Whether it is the memory that sets that limit.
    is_short_of_memory: bool,
}

impl Rounds {
    /// No law has needed a larger table, and its cells would be numbered beyond 32 bits soon after.
    const LARGEST: u64 = 1 << 30;
    /// A cell is held in the cube, in the table behind it, and in the sample that is learnt from.
    const CELL_BYTES: u64 = 16;

    pub(super) fn up_to(cells: u64, budget: &Budget) -> Self {
        let wanted = cells.min(Self::LARGEST);
        let affordable = budget.bytes() / Self::CELL_BYTES;
        Self { most_cells: wanted.min(affordable), is_short_of_memory: affordable < wanted }
    }

    /// The first answer that a round gives.
    pub(super) fn until_some<T>(&self, mut round: impl FnMut(u64) -> Result<Option<T>>) -> Result<T> {
        let mut cells = LawSearch::FIRST_CELLS;
        while cells <= self.most_cells {
            if let Some(answer) = round(cells)? {
                return Ok(answer);
            }
            cells *= 4;
        }
        let remedy = if self.is_short_of_memory { Remedy::MoreMemory } else { LawSearch::tabulate_instead() };
        Err(Error::undecided(proofs::largest_table(), remedy))
    }
}

fn expressions(test: Option<&Test>) -> Vec<&Expr> {
    let mut exprs = Vec::new();
    if let Some(test) = test {
        test.cond().each_expr(&mut |expr| exprs.push(expr));
    }
    exprs
}

fn run_search(
    plan: &'static Plan,
    game: &Ruleset,
    subject: &Subject,
    search: &mut LawSearch,
    rounds: &Rounds,
    budget: &Budget,
) -> Result<Law> {
    if search.is_hopeless() {
        return Err(Error::undecided(proofs::nothing_to_try(), Remedy::Instead(limits::try_fewer_heaps())));
    }
    let mut tables = Outcomes { plan, game, subject, budget };
    let found = rounds.until_some(|cells| search.round(cells, budget, &mut tables));
    search.record(found.as_ref().ok(), budget);
    found.map_err(|error| error.with_reach(|| search.tried()))
}

/// Finds and proves the law of the losing positions, in the `only` system or else in any. A failure leaves its `leads`.
pub(crate) fn find_law(
    plan: &'static Plan,
    game: &Ruleset,
    subject: &Subject,
    only: Option<System>,
    leads: &mut Leads,
    budget: &Budget,
) -> Result<Law> {
    let search = LawSearch::new(subject.clone(), only, &[])?.with_leads();
    let mut search = if only.is_none() { search.proposing() } else { search };
    run_search(plan, game, subject, &mut search, &Rounds::up_to(u64::MAX, budget), budget)
        .inspect_err(|_| *leads = search.leads())
}

/// Looks for a law that would answer another question, on tables of up to so many `cells` and in a system
/// that can express the `filter`. It leaves time for whatever else may answer.
pub(super) fn search_aside(
    plan: &'static Plan,
    game: &Ruleset,
    subject: Subject,
    filter: Option<&Test>,
    cells: u64,
    budget: &Budget,
) -> Result<Law> {
    let mut search = LawSearch::new(subject.clone(), None, &expressions(filter))?;
    run_search(plan, game, &subject, &mut search, &Rounds::up_to(cells, budget), &budget.aside())
}

/// The same where nothing else is likely to answer, so that the recurrences which the tables suggest are tried too.
pub(super) fn search_widely(
    plan: &'static Plan,
    game: &Ruleset,
    subject: Subject,
    cells: u64,
    budget: &Budget,
) -> Result<Law> {
    let mut search = LawSearch::new(subject.clone(), None, &[])?.proposing();
    run_search(plan, game, &subject, &mut search, &Rounds::up_to(cells, budget), &budget.aside())
}
