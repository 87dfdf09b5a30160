//! Proofs of laws and of claims: the tables that feed the search, and the verdict.

use std::sync::Arc;
use std::time::Duration;

use dashu_int::UBig;

use super::engine::Engine;
use super::game::Game;
use super::judge::Judge;
use super::region::Region;
use super::tabulate::Tabulation;
use super::verdict::{Counterexample, Proof, Setting, Typed, Verdict};
use crate::budget::{Budget, Meter, while_trying, zeroed};
use crate::certificate::{Automaton, Certificate};
use crate::error::{Error, Result};
use crate::games::{Arity, Ruleset};
use crate::lang::{self, Expr, Registers, Test, too_large};
use crate::model::{Goal, Scope};
use crate::numeral::Numeral;
use crate::prove::{Allowance, Cube, Law, Search, Subject, System, Wording};
use crate::table::order::{Scan, walk_words};
use crate::text::typed::quoted;
use crate::text::{input, proofs};

enum Finding {
    /// With a claim, the law is equal to it.
    Proved(Box<Law>),
    /// The first position on which the claim is wrong, and whether it loses.
    Refuted(Vec<UBig>, bool),
}

/// Positions of so many typed `numbers`, as a proof sees them.
pub(super) fn subject(game: &Game, numbers: usize) -> Result<Subject> {
    let (coordinates, heaps) = match game.rules.form().arity {
        Arity::Heaps => (1, numbers),
        Arity::Any => (numbers, numbers),
        Arity::Fixed { coordinates, .. } => (coordinates, coordinates),
    };
    Ok(Subject { program: game.rules.program(coordinates)?, heaps, misere: game.misere, with_heap: false })
}

/// Tabulates the positions themselves, without regard to a `start` rule.
fn cube(rules: &Ruleset, subject: &Subject, side: usize, budget: &Budget) -> Result<Cube> {
    let (program, mut loses) = (&subject.program, zeroed::<bool>(side.pow(subject.tracks() as u32))?);
    let (budget, max) = (&budget.less(loses.len() as u64), Some(side as u64 - 1));
    let (mut engine, mut registers, mut meter) =
        (Engine::new(Arc::clone(program)), Registers::new(), Meter::new(budget));
    let (is_sum, outcome) = (subject.heaps > program.coordinates(), Goal::Outcome { misere: subject.misere });
    let game = Game { rules: rules.clone(), misere: true };
    let mut judge =
        (is_sum && subject.misere).then(|| Judge::new(&game, subject.heaps, outcome, max, true, budget)).transpose()?;
    let goal = if is_sum || subject.with_heap { Goal::Value } else { outcome };
    engine.expect_box(max, true, goal, budget)?;
    let mut position = vec![0; subject.tracks()];
    for cell in &mut loses {
        meter.spend(8)?;
        let mut add = |xor: Option<u32>, part: &[i64]| match xor {
            Some(xor) if program.is_legal(part, &mut registers)? => {
                engine.get(part, goal, budget).map(|value| Some(xor ^ value))
            }
            _ => Ok(None),
        };
        *cell = match &mut judge {
            Some(judge) => judge.get(bytemuck::cast_slice(&position))? == Some(0),
            None => {
                let heap = position.get(subject.heaps).map_or(0, |&heap| heap as u32);
                position[..subject.heaps].chunks(program.coordinates()).try_fold(Some(heap), &mut add)? == Some(0)
            }
        };
        let Some(axis) = position.iter().position(|&number| number + 1 < side as i64) else { break };
        position[..axis].fill(0);
        position[axis] += 1;
    }
    Ok(Cube { side, loses })
}

/// The sizes of the tables, up to `most` and as far as memory allows.
fn rounds(most: u64, budget: &Budget) -> impl Iterator<Item = u64> + use<> {
    let most = most.min(budget.bytes() / 16).min(1 << 30);
    std::iter::successors(Some(Search::FIRST), |cells| Some(4 * cells)).take_while(move |&cells| cells <= most)
}

/// Searches for a law on tables of up to `most` positions.
fn find(rules: &Ruleset, subject: &Subject, mut search: Search, most: u64, budget: &Budget) -> Result<Law> {
    let mut failure = Error::undecided(proofs::largest_table());
    for cells in rounds(most, budget).take(if search.is_hopeless() { 0 } else { usize::MAX }) {
        match search.round(cells, budget, &mut |side| cube(rules, subject, side, budget)) {
            Ok(Some(law)) => return Ok(law),
            Ok(None) => {}
            Err(error) => {
                failure = error;
                break;
            }
        }
    }
    Err(while_trying(failure, || search.tried()))
}

/// How hard to look for a law that nobody asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zeal {
    /// A table of the answer is possible, so the search stops at tables of this size.
    Brief(u64),
    Full,
}

/// Looks for a law that would answer another question, in a system that can express `filter`.
pub(super) fn attempt(
    rules: &Ruleset,
    subject: Subject,
    filter: Option<&Test>,
    zeal: Zeal,
    budget: &Budget,
) -> Result<Law> {
    const TIME: Duration = Duration::from_secs(3);
    // Half of the user's time is kept for whatever else may answer.
    let limited =
        budget.aside(budget.time_limit().filter(|_| !budget.has_default_time).map_or(TIME, |limit| limit / 2));
    let most = if let Zeal::Brief(cells) = zeal { cells } else { 1 << 24 };
    find(rules, &subject, Search::new(subject.clone(), None, &exprs(filter))?, most, &limited)
}

fn exprs(test: Option<&Test>) -> Vec<&Expr> {
    let mut exprs = Vec::new();
    test.iter().for_each(|test| test.cond().each_expr(&mut |expr| exprs.push(expr)));
    exprs
}

/// The first position up to `max` in table order on which the claim is wrong, and whether it loses.
fn test(game: &Game, claim: &Test, scope: &Scope, max: u64, budget: &Budget) -> Result<Option<Finding>> {
    let mut judge = Judge::new(game, scope.heaps, Goal::Outcome { misere: game.misere }, Some(max), true, budget)?;
    let (mut registers, mut found) = (Registers::new(), None);
    let mut is_wrong = |position: &[u64]| {
        let Some(loses) = judge.get(position)?.map(|result| result == 0) else { return Ok(false) };
        let is_wrong = claim.holds(bytemuck::cast_slice(position), &mut registers).ok_or_else(too_large)? != loses;
        found = is_wrong.then(|| Finding::Refuted(position.iter().map(|&number| number.into()).collect(), loses));
        Ok(is_wrong)
    };
    let mut is_refuted = false;
    for sorted in [scope.sorted, false].into_iter().take(1 + usize::from(scope.sorted)) {
        let scope = Scope { max: Some(max.into()), sorted, ..scope.clone() };
        walk_words(&mut Scan(&mut is_wrong, Meter::new(budget)), &scope, budget, |_| {
            is_refuted = true;
            Ok(false)
        })?;
        if is_refuted {
            break;
        }
    }
    Ok(found.filter(|_| is_refuted))
}

/// Tests the claim on each table, while looking for a law to compare it with.
fn judge_claim(game: &Game, claim: &Test, scope: &Scope, only: Option<System>, budget: &Budget) -> Result<Finding> {
    let subject = subject(game, scope.heaps)?;
    let mut search = Search::new(subject.clone(), only, &exprs(Some(claim)));
    if search.as_ref().is_ok_and(Search::is_hopeless) {
        search = Err(Error::undecided(proofs::claim_inexpressible()));
    }
    let (mut law, mut tested) = (None, None);
    let mut round = |cells: u64| -> Result<Option<Finding>> {
        let max =
            crate::budget::largest_that_fits(cells, |max| (max + 1).saturating_pow(subject.heaps as u32) <= cells);
        if tested < Some(max) {
            if let Some(refutation) = test(game, claim, scope, max, budget)? {
                return Ok(Some(refutation));
            }
            tested = Some(max);
        }
        if let (None, Ok(search)) = (&law, &mut search) {
            law = search.round(cells, budget, &mut |side| cube(&game.rules, &subject, side, budget))?;
        }
        let Some(known) = &law else { return Ok(None) };
        Ok(
            match Allowance::run(budget, Search::steps(cells), |effort| {
                known.counterexample(claim.cond(), scope, effort)
            })? {
                Some(Some((position, loses))) => Some(Finding::Refuted(position, loses)),
                Some(None) => law.take().map(Box::new).map(Finding::Proved),
                None => None,
            },
        )
    };
    // No larger table could prove the claim if there is no search, so testing it has an end.
    let failure = match rounds(1 << 26, budget).find_map(|cells| round(cells).transpose()) {
        Some(Ok(verdict)) => return Ok(verdict),
        Some(Err(error)) => error,
        None => Error::undecided(proofs::largest_table()),
    };
    let failure = match search {
        Ok(search) if law.is_none() => while_trying(failure, || search.tried()),
        Err(reason) if failure.kind() == reason.kind() => reason,
        _ => failure,
    };
    Err(tested.into_iter().fold(failure, |failure, max| while_trying(failure, || proofs::claim_holds_up_to(max))))
}

/// What [`Game::prove`] is to prove. The default is the game's law, in any numeral system.
///
/// ```
/// use jianshi::{Budget, Game, Thesis, Verdict};
///
/// let verdict = "bash:3".parse::<Game>()?.prove(&Thesis::default().claim("n % 8 == 0"), &Budget::default())?;
/// let Verdict::Refuted(counterexample) = verdict else { panic!("the claim leaves out 4") };
/// assert_eq!(counterexample.position(), [4u32.into()]);
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Thesis {
    pub(crate) heaps: Option<usize>,
    pub(crate) numeral: Option<Numeral>,
    pub(crate) claim: Option<String>,
}

impl Thesis {
    /// About positions of so many numbers, instead of the game's own count.
    #[must_use]
    pub fn heaps(mut self, heaps: usize) -> Self {
        self.heaps = Some(heaps);
        self
    }

    /// Tries only this numeral system.
    #[must_use]
    pub fn numeral(mut self, numeral: Numeral) -> Self {
        self.numeral = Some(numeral);
        self
    }

    /// That a position loses exactly when `condition` holds, which is written as for [`Region::such_that`].
    #[must_use]
    pub fn claim(mut self, condition: &str) -> Self {
        self.claim = Some(condition.to_owned());
        self
    }
}

pub(super) fn prove(game: &Game, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
    let system = |numeral: &Numeral| {
        System::of(numeral).ok_or_else(|| proofs::not_for_proofs(quoted(&numeral.to_string()), System::LARGEST))
    };
    let only = thesis.numeral.as_ref().map(system).transpose()?;
    let tabulation = Tabulation::new(game, &Region { heaps: thesis.heaps, ..Region::unbounded() })?;
    let claim = thesis.claim.as_deref().map(|text| tabulation.condition(text));
    let subject = subject(game, tabulation.scope.heaps)?;
    let finding = match claim.transpose().map_err(|error| error.within(input::in_claim))? {
        Some(claim) => judge_claim(game, &claim, &tabulation.scope, only, budget)?,
        None => Finding::Proved(Box::new(find(
            &game.rules,
            &subject,
            Search::new(subject.clone(), only, &[])?,
            u64::MAX,
            budget,
        )?)),
    };
    let setting = Setting { names: tabulation.names, parameters: subject.program.parameters.clone() };
    Ok(match finding {
        Finding::Refuted(position, loses) => Verdict::Refuted(Counterexample { position, loses, setting }),
        Finding::Proved(law) => Verdict::Proved(Box::new(proof(&law, setting, thesis.claim.as_deref(), budget)?)),
    })
}

/// Puts a proved law into the user's terms. With a `claim`, the law is equal to it.
fn proof(law: &Law, setting: Setting, claim: Option<&str>, budget: &Budget) -> Result<Proof> {
    /// Enough for any `start` rule of a few terms, and about a second at most.
    const STEPS: u64 = 1 << 27;
    let certificate = Certificate::of(law, budget)?;
    let subject = law.subject();
    let numbers = setting.names.len();
    // A proof is not lost for want of time to put it into words.
    let typed = Allowance::run(budget, STEPS, |effort| {
        let set = law.as_typed(numbers, effort)?;
        Ok((set.is_all_legal(effort)?, set))
    });
    let (is_all_legal, set) = typed.ok().flatten().unzip();
    let wording = match claim {
        // Comments are left out, since they could pass for part of the theorem.
        Some(claim) => Some(Wording::of_formula(lang::closed(claim, &[])?)),
        None => law.wording(set.as_ref(), &setting.names, budget).ok().flatten(),
    };
    let typed = match set {
        _ if !subject.has_start_for(numbers) => Typed::Same,
        Some(set) => Typed::Started(Automaton::of(&set.losing)),
        None => Typed::Unfollowed,
    };
    let played_names =
        if subject.is_sum() || matches!(typed, Typed::Same) { &setting.names } else { &subject.program.names };
    Ok(Proof {
        certificate,
        played_names: played_names.clone(),
        typed,
        has_illegal_positions: is_all_legal
            .map_or(subject.program.has_illegal_positions(), |is_all_legal| !is_all_legal),
        wording,
        setting,
    })
}
