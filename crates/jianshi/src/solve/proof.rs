//! Drives the prover: feeds it growing tables until it has a law, and tests a claim on the same tables meanwhile.

use dashu_int::UBig;

use super::cube::Outcomes;
use super::engine::Growth;
use super::scan::{Bounds, Scan};
use super::solver::Plan;
use crate::budget::{Budget, Meter, largest_that_fits};
use crate::error::{Error, Remedy, Result};
use crate::games::{Arity, Ruleset};
use crate::lang::{Expr, Registers, Test, too_large};
use crate::model::{Convention, Goal, Scope};
use crate::prove::{Allowance, Law, LawSearch, Subject, System};
use crate::table::order::{Tested, walk_words};
use crate::text::{limits, names, proofs};

/// What became of a claim.
pub(crate) enum Finding {
    /// The law, which is equal to it.
    Proved(Box<Law>),
    /// The first position in table order on which it is wrong.
    Refuted { position: Vec<UBig>, loses: bool },
}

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
struct Rounds {
    most_cells: u64,
    /// Whether it is the memory that sets that limit.
    is_short_of_memory: bool,
}

impl Rounds {
    /// No law has needed a larger table, and its cells would be numbered beyond 32 bits soon after.
    const LARGEST: u64 = 1 << 30;
    /// A cell is held in the cube, in the table behind it, and in the sample that is learnt from.
    const CELL_BYTES: u64 = 16;

    fn up_to(cells: u64, budget: &Budget) -> Self {
        let wanted = cells.min(Self::LARGEST);
        let affordable = budget.bytes() / Self::CELL_BYTES;
        Self { most_cells: wanted.min(affordable), is_short_of_memory: affordable < wanted }
    }

    /// The first answer that a round gives.
    fn until_some<T>(&self, mut round: impl FnMut(u64) -> Result<Option<T>>) -> Result<T> {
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
    mut search: LawSearch,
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

/// Finds and proves the law of the losing positions, in the `only` system or else in any.
pub(crate) fn find_law(
    plan: &'static Plan,
    game: &Ruleset,
    subject: &Subject,
    only: Option<System>,
    budget: &Budget,
) -> Result<Law> {
    let search = LawSearch::new(subject.clone(), only, &[])?;
    let search = if only.is_none() { search.proposing() } else { search };
    run_search(plan, game, subject, search, &Rounds::up_to(u64::MAX, budget), budget)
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
    let search = LawSearch::new(subject.clone(), None, &expressions(filter))?;
    run_search(plan, game, &subject, search, &Rounds::up_to(cells, budget), &budget.aside())
}

/// The same where nothing else is likely to answer, so that the recurrences which the tables suggest are tried too.
pub(super) fn search_widely(
    plan: &'static Plan,
    game: &Ruleset,
    subject: Subject,
    cells: u64,
    budget: &Budget,
) -> Result<Law> {
    let search = LawSearch::new(subject.clone(), None, &[])?.proposing();
    run_search(plan, game, &subject, search, &Rounds::up_to(cells, budget), &budget.aside())
}

/// The first position up to `max` on which a claim is wrong. If the scope is sorted, those positions come first.
pub(crate) fn test_claim(
    plan: &'static Plan,
    game: &Ruleset,
    claim: &Test,
    scope: &Scope,
    max: u64,
    budget: &Budget,
) -> Result<Option<Finding>> {
    let bounds = Bounds { numbers: scope.heaps, max: Some(max) };
    let budget = &budget.untraced();
    let mut scan = Scan::new(plan, game, Goal::Outcome(scope.convention), bounds, Growth::AtOnce, budget)?;
    let mut registers = Registers::new();
    let mut is_claimed =
        |position: &[u64]| claim.holds(bytemuck::cast_slice(position), &mut registers).ok_or_else(too_large);
    let orders: &[bool] = if scope.sorted { &[true, false] } else { &[false] };
    for &sorted in orders {
        let is_wrong = |position: &[u64]| match scan.get(position)? {
            Some(cell) => Ok(is_claimed(position)? != (cell == 0)),
            None => Ok(false),
        };
        let mut wrong = None;
        let scope = Scope { max: Some(max.into()), sorted, ..scope.clone() };
        walk_words(&mut Tested(is_wrong, Meter::new(budget)), &scope, budget, |position| {
            wrong = Some(position.to_vec());
            Ok(false)
        })?;
        if let Some(position) = wrong {
            let loses = !is_claimed(&position)?;
            return Ok(Some(Finding::Refuted { position: position.into_iter().map(UBig::from).collect(), loses }));
        }
    }
    Ok(None)
}

/// A claim that is being tested on tables, and compared with the law once that is known.
struct Examination<'a> {
    plan: &'static Plan,
    game: &'a Ruleset,
    subject: &'a Subject,
    claim: &'a Test,
    scope: &'a Scope,
    budget: &'a Budget,
    /// Or why no law could be compared with the claim.
    search: Result<LawSearch>,
    law: Option<Law>,
    /// The claim is right on all numbers up to this.
    tested: Option<u64>,
}

impl Examination<'_> {
    fn round(&mut self, cells: u64) -> Result<Option<Finding>> {
        let max = largest_that_fits(cells, |max| (max + 1).saturating_pow(self.subject.heaps as u32) <= cells);
        if self.tested < Some(max) {
            if let Some(refutation) = test_claim(self.plan, self.game, self.claim, self.scope, max, self.budget)? {
                return Ok(Some(refutation));
            }
            self.tested = Some(max);
        }
        if self.law.is_none()
            && let Ok(search) = &mut self.search
        {
            let mut tables = Outcomes { plan: self.plan, game: self.game, subject: self.subject, budget: self.budget };
            self.law = search.round(cells, self.budget, &mut tables)?;
        }
        let Some(law) = &self.law else { return Ok(None) };
        let steps = LawSearch::steps(cells);
        let Some(counterexample) =
            Allowance::run(self.budget, steps, |effort| law.counterexample(self.claim.cond(), self.scope, effort))?
        else {
            return Ok(None);
        };
        Ok(match counterexample {
            Some((position, loses)) => Some(Finding::Refuted { position, loses }),
            None => self.law.take().map(|law| Finding::Proved(Box::new(law))),
        })
    }

    /// Says how far the claim was tested when `failure` ended the rounds.
    fn undecided(self, failure: Error) -> Error {
        let (failure, systems) = match self.search {
            Err(reason) if failure.is_undecided() => (reason, None),
            Ok(search) if self.law.is_none() => (failure, Some(names::systems(search.systems()))),
            _ => (failure, None),
        };
        let Some(max) = self.tested else { return failure };
        failure.with_reach(|| match systems {
            Some(systems) => proofs::and_no_law_in(proofs::claim_holds_up_to(max), systems),
            None => proofs::claim_holds_up_to(max),
        })
    }
}

/// Proves or refutes a claim about the typed positions of the `scope`.
pub(crate) fn judge_claim(
    plan: &'static Plan,
    game: &Ruleset,
    subject: &Subject,
    claim: &Test,
    scope: &Scope,
    only: Option<System>,
    budget: &Budget,
) -> Result<Finding> {
    /// Where no law can be found the claim is only tested, and that must have an end.
    const MOST_CELLS: u64 = 1 << 26;
    let search = match LawSearch::new(subject.clone(), only, &expressions(Some(claim))) {
        Ok(search) if search.is_hopeless() => Err(Error::undecided(proofs::claim_inexpressible(), Remedy::Nothing)),
        search => search,
    };
    let mut examination = Examination { plan, game, subject, claim, scope, budget, search, law: None, tested: None };
    let finding = Rounds::up_to(MOST_CELLS, budget).until_some(|cells| examination.round(cells));
    if let Ok(search) = &examination.search {
        let proved = if let Ok(Finding::Proved(law)) = &finding { Some(&**law) } else { examination.law.as_ref() };
        search.record(proved, budget);
    }
    finding.map_err(|failure| examination.undecided(failure))
}
