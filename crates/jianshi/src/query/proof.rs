//! What is to be proved, and the verdict in the user's terms.

use super::game::Game;
use super::region::Region;
use super::setting::Setting;
use super::tabulate::Tabulation;
use super::verdict::{Counterexample, Proof, Typed, Verdict};
use crate::budget::Budget;
use crate::certificate::{Automaton, Certificate};
use crate::error::Result;
use crate::lang;
use crate::numeral::Numeral;
use crate::prove::{Allowance, Law, System, Wording};
use crate::solve::{self, Finding, PLAN};
use crate::text::typed::quoted;
use crate::text::{guesses, input, proofs, settings};

/// What [`Game::prove`] is to prove, or [`Game::guess`] to guess. The default is the law of the losing positions.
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
    pub(crate) condition: Option<String>,
    pub(crate) free: Vec<String>,
    pub(crate) grundy: bool,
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

    /// Only about the positions and parameters for which `condition` holds. A proof then needs a claim.
    #[must_use]
    pub fn such_that(mut self, condition: &str) -> Self {
        self.condition = Some(condition.to_owned());
        self
    }

    /// For every value of this parameter of the rules, from 0 up. A proof then needs a claim.
    #[must_use]
    pub fn free(mut self, parameter: &str) -> Self {
        self.free.push(parameter.to_owned());
        self
    }

    /// About the Grundy values, and not only who wins.
    #[must_use]
    pub fn grundy(mut self) -> Self {
        self.grundy = true;
        self
    }
}

fn system(numeral: &Numeral) -> Result<System> {
    Ok(System::of(numeral).ok_or_else(|| proofs::not_for_proofs(quoted(&numeral.to_string()), System::LARGEST))?)
}

impl Game {
    /// Finds the law of the losing positions and proves it for all sizes, or else judges a claim about them.
    ///
    /// ```
    /// use jianshi::{Budget, Game, Language, Thesis, Verdict};
    ///
    /// let (game, budget): (Game, _) = ("n -> n - k if k <= 3".parse()?, Budget::default());
    /// let Verdict::Proved(proof) = game.prove(&Thesis::default(), &budget)? else { panic!("there is no claim to refute") };
    /// assert_eq!(proof.law(Language::English), Some("n % 4 == 0"));
    /// proof.certificate().check(&budget)?;
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input if the thesis does not suit the game. Undecided if no automaton can follow the
    /// rules, or none is found within the budget. Many games have no such law, so give a time limit.
    pub fn prove(&self, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
        let is_narrowed = thesis.condition.is_some() || !thesis.free.is_empty();
        let Some(claim) = &thesis.claim else {
            if is_narrowed {
                return Err(guesses::needs_a_claim(settings::guess()).into());
            }
            return self
                .prove_by_automata(thesis, budget)
                .map_err(|error| error.with_aside(guesses::try_guess(settings::guess())));
        };
        if is_narrowed || !self.is_compiled(claim, thesis) {
            return self.judge_formula(claim, thesis, budget);
        }
        match self.prove_by_automata(thesis, budget) {
            Err(error) if error.is_undecided() && thesis.numeral.is_none() && budget.smt().is_some() => {
                self.judge_formula(claim, thesis, budget).or(Err(error))
            }
            verdict => verdict,
        }
    }

    /// False if the rules or the claim have forms that only a formula may have.
    fn is_compiled(&self, claim: &str, thesis: &Thesis) -> bool {
        let Ok(tabulation) = Tabulation::new(self, &Region { heaps: thesis.heaps, ..Region::unbounded() }) else {
            return !self.rules.takes_a_list();
        };
        tabulation.rules.script().is_none() && tabulation.condition(claim).is_ok()
    }

    fn prove_by_automata(&self, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
        let only = thesis.numeral.as_ref().map(system).transpose()?;
        let tabulation = Tabulation::new(self, &Region { heaps: thesis.heaps, ..Region::unbounded() })?;
        let subject = solve::subject(&tabulation.rules, self.convention, tabulation.scope.heaps)?;
        let finding = match &thesis.claim {
            Some(text) => {
                let claim = tabulation.condition(text).map_err(|error| error.within(input::in_claim))?;
                solve::judge_claim(&PLAN, &tabulation.rules, &subject, &claim, &tabulation.scope, only, budget)?
            }
            None => Finding::Proved(Box::new(solve::find_law(&PLAN, &tabulation.rules, &subject, only, budget)?)),
        };
        let setting = Setting { names: tabulation.names, parameters: subject.program.parameters.clone() };
        Ok(match finding {
            Finding::Refuted { position, loses } => Verdict::Refuted(Counterexample { position, loses, setting }),
            Finding::Proved(law) => Verdict::Proved(Box::new(proof(&law, setting, thesis.claim.as_deref(), budget)?)),
        })
    }
}

#[cfg(feature = "service")]
impl Game {
    /// The first position up to `max` on which a claim about the losing positions is wrong. It proves nothing.
    pub(crate) fn test(
        &self,
        claim: &str,
        heaps: Option<usize>,
        max: &dashu_int::UBig,
        budget: &Budget,
    ) -> Result<Option<Counterexample>> {
        let tabulation = Tabulation::new(self, &Region { heaps, max: Some(max.clone()), ..Region::unbounded() })?;
        let scope = &tabulation.scope;
        scope.check_walk()?;
        let finding = solve::test_claim(
            &PLAN,
            &tabulation.rules,
            &tabulation.condition(claim)?,
            scope,
            scope.word_max(),
            budget,
        )?;
        let Some(Finding::Refuted { position, loses }) = finding else { return Ok(None) };
        let setting = Setting { names: tabulation.names, parameters: self.rules.parameters() };
        Ok(Some(Counterexample { position, loses, setting }))
    }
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
