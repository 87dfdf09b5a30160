//! Judges a claim: tests it on growing tables, tries it as the law, and compares it with a law that is found otherwise.

use dashu_int::UBig;

use super::cube::Outcomes;
use super::engine::Growth;
use super::proof::Rounds;
use super::scan::{Bounds, Scan};
use super::solver::Plan;
use crate::budget::{Budget, Meter, largest_that_fits};
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::lang::{Claim, Registers, Test, too_large};
use crate::model::{Goal, Scope};
use crate::prove::{Allowance, Claimed, Law, LawSearch, Leads, Refutation, Subject, System};
use crate::table::order::{Tested, walk_words};
use crate::text::{names, proofs};

/// What became of a claim.
pub(crate) enum Finding {
    /// The law, which bears it out.
    Proved(Box<Law>),
    /// The first position in table order on which it is wrong.
    Refuted(Refutation),
}

/// The typed positions of a scope, and the game that they are of.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) plan: &'static Plan,
    pub(crate) game: &'a Ruleset,
    pub(crate) scope: &'a Scope,
}

pub(crate) fn passes(test: &Test, numbers: &[u64], registers: &mut Registers) -> Result<bool> {
    test.holds(bytemuck::cast_slice(numbers), registers).ok_or_else(too_large)
}

impl Field<'_> {
    /// The first position up to `max` that `is_wrong` with its cell. If the scope is sorted, those positions come first.
    fn first_wrong(
        self,
        goal: Goal,
        max: u64,
        budget: &Budget,
        mut is_wrong: impl FnMut(&[u64], u64) -> Result<bool>,
    ) -> Result<Option<Refutation>> {
        let bounds = Bounds { numbers: self.scope.heaps, max: Some(max) };
        let budget = &budget.untraced();
        let mut scan = Scan::new(self.plan, self.game, goal, bounds, Growth::AtOnce, budget)?;
        let orders: &[bool] = if self.scope.sorted { &[true, false] } else { &[false] };
        for &sorted in orders {
            let is_wrong = |position: &[u64]| scan.get(position)?.map_or(Ok(false), |cell| is_wrong(position, cell));
            let mut wrong = None;
            let scope = Scope { max: Some(max.into()), sorted, ..self.scope.clone() };
            walk_words(&mut Tested(is_wrong, Meter::new(budget)), &scope, budget, |position| {
                wrong = Some(position.to_vec());
                Ok(false)
            })?;
            if let Some(position) = wrong {
                let cell = scan.get(&position)?;
                let value = cell.filter(|_| goal == Goal::Value).map(UBig::from);
                let position = position.into_iter().map(UBig::from).collect();
                return Ok(Some(Refutation { position, loses: cell == Some(0), value }));
            }
        }
        Ok(None)
    }

    /// The first position up to `max` on which a claim about the losing positions is wrong.
    #[cfg(feature = "service")]
    pub(crate) fn test(self, claim: &Test, max: u64, budget: &Budget) -> Result<Option<Refutation>> {
        let mut registers = Registers::new();
        let is_wrong = |position: &[u64], cell: u64| Ok(passes(claim, position, &mut registers)? != (cell == 0));
        self.first_wrong(Goal::Outcome(self.scope.convention), max, budget, is_wrong)
    }

    /// Visits in table order the positions that are `wanted` with their Grundy value, until `emit` says false.
    pub(crate) fn list_by_value(
        self,
        budget: &Budget,
        mut wanted: impl FnMut(&[u64], u64) -> Result<bool>,
        emit: impl FnMut(&[u64]) -> Result<bool>,
    ) -> Result<()> {
        self.scope.check_walk()?;
        let growth = if self.scope.max.is_some() { Growth::AtOnce } else { Growth::AsAsked };
        let mut scan = Scan::new(self.plan, self.game, Goal::Value, Bounds::of(self.scope), growth, budget)?;
        let is_wanted = |position: &[u64]| scan.get(position)?.map_or(Ok(false), |value| wanted(position, value));
        walk_words(&mut Tested(is_wanted, Meter::new(budget)), self.scope, budget, emit)
    }

    /// Proves or refutes a claim. A search for a law that fails leaves its `leads`.
    pub(crate) fn judge(
        self,
        subject: &Subject,
        claim: &Claim,
        only: Option<System>,
        leads: &mut Leads,
        budget: &Budget,
    ) -> Result<Finding> {
        /// Where no law can be found the claim is only tested, and that must have an end.
        const MOST_CELLS: u64 = 1 << 26;
        let inexpressible = || Error::undecided(proofs::claim_inexpressible(), Remedy::Nothing);
        let search = match LawSearch::new(subject.clone(), only, &claim.expressions()) {
            Ok(search) if search.is_hopeless() => Err(inexpressible()),
            search => search.map(LawSearch::with_leads),
        };
        let system = match &search {
            Ok(search) => search.systems().next(),
            Err(_) => only.or_else(|| System::following(&claim.expressions())),
        };
        let mut examination = Examination {
            field: self,
            subject,
            claim,
            budget,
            search,
            system,
            claimed: None,
            may_be_the_law: subject.last_value.is_none() && !subject.has_start_for(self.scope.heaps),
            law: None,
            tested: None,
        };
        let finding = Rounds::up_to(MOST_CELLS, budget).until_some(|cells| examination.round(cells));
        if let Ok(search) = &examination.search {
            let proved = if let Ok(Finding::Proved(law)) = &finding { Some(&**law) } else { examination.law.as_ref() };
            search.record(proved, budget);
            if proved.is_none() {
                *leads = search.leads();
            }
        }
        finding.map_err(|failure| examination.undecided(failure))
    }
}

/// A claim that is being tested on tables, and compared with the law once that is known.
struct Examination<'a> {
    field: Field<'a>,
    subject: &'a Subject,
    claim: &'a Claim,
    budget: &'a Budget,
    /// Or why no law could be compared with the claim.
    search: Result<LawSearch>,
    /// The system of the claim's own automaton, and that automaton once it is built.
    system: Option<System>,
    claimed: Option<Claimed>,
    /// That automaton reads what the law does, and has not been found to differ from it.
    may_be_the_law: bool,
    law: Option<Law>,
    /// The claim is right on all numbers up to this.
    tested: Option<u64>,
}

impl Examination<'_> {
    fn compile(&mut self, steps: u64) -> Result<()> {
        if let (Some(system), None) = (self.system, &self.claimed) {
            let numbers = self.field.scope.heaps + usize::from(self.subject.is_of_all_values());
            self.claimed =
                Allowance::run(self.budget, steps, |effort| Claimed::new(self.claim, numbers, system, effort))?;
        }
        Ok(())
    }

    fn test(&mut self, max: u64) -> Result<Option<Refutation>> {
        let (mut registers, mut numbers) = (Registers::new(), Vec::new());
        type Holds<'a> = Box<dyn FnMut(&[u64]) -> Result<bool> + 'a>;
        let mut holds: Holds = match (&self.claim.test, &self.claimed) {
            (Some(test), _) => Box::new(|numbers| passes(test, numbers, &mut registers)),
            (None, Some(claimed)) => Box::new(|numbers| Ok(claimed.holds(numbers))),
            (None, None) => return Ok(None),
        };
        let is_wrong = |position: &[u64], cell: u64| {
            if !self.subject.is_of_all_values() {
                return Ok(holds(position)? != (cell == self.subject.last_value.unwrap_or(0)));
            }
            numbers.clear();
            numbers.extend(position.iter().chain([&cell]));
            Ok(!holds(&numbers)?)
        };
        let goal = if self.subject.with_heap { Goal::Value } else { Goal::Outcome(self.subject.convention) };
        let refutation = self.field.first_wrong(goal, max, self.budget, is_wrong)?;
        self.tested = Some(max);
        Ok(refutation)
    }

    fn round(&mut self, cells: u64) -> Result<Option<Finding>> {
        /// Small laws are learnt sooner than a claim is compiled, and most false claims fail on smaller tables.
        const FIRST_TRIAL: u64 = 1 << 14;
        let steps = LawSearch::steps(cells);
        let is_on_trial = self.may_be_the_law && self.law.is_none() && self.search.is_ok() && cells >= FIRST_TRIAL;
        if is_on_trial || self.claim.test.is_none() {
            self.compile(4 * steps)?;
        }
        let max = largest_that_fits(cells, |max| (max + 1).saturating_pow(self.subject.heaps as u32) <= cells);
        if self.tested < Some(max)
            && let Some(refutation) = self.test(max)?
        {
            return Ok(Some(Finding::Refuted(refutation)));
        }
        if let (Ok(search), Some(claimed), true) = (&mut self.search, &self.claimed, is_on_trial)
            && let Some(law) = search.judge(claimed, 4 * steps, self.budget)?
        {
            (self.law, self.may_be_the_law) = (law, false);
        }
        if let (Ok(search), None) = (&mut self.search, &self.law) {
            let Field { plan, game, .. } = self.field;
            let mut tables = Outcomes { plan, game, subject: self.subject, budget: self.budget };
            self.law = search.round(cells, self.budget, &mut tables)?;
        }
        let Some(law) = &self.law else { return Ok(None) };
        let compared =
            Allowance::run(self.budget, steps, |effort| law.counterexample(self.claim, self.field.scope, effort))?;
        Ok(match compared {
            Some(Some(refutation)) => Some(Finding::Refuted(refutation)),
            Some(None) => self.law.take().map(|law| Finding::Proved(Box::new(law))),
            None => None,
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
