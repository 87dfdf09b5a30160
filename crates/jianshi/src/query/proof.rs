//! What is to be proved, and the verdict in the user's terms.

use super::game::Game;
use super::region::Region;
use super::tabulate::Tabulation;
use super::verdict::{Counterexample, Proof, Setting, Typed, Verdict};
use crate::budget::Budget;
use crate::certificate::{Automaton, Certificate};
use crate::error::Result;
use crate::lang;
use crate::numeral::Numeral;
use crate::prove::{Allowance, Law, System, Wording};
use crate::solve::{self, Finding, PLAN};
use crate::text::typed::quoted;
use crate::text::{input, proofs};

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
        let only = thesis.numeral.as_ref().map(system).transpose()?;
        let tabulation = Tabulation::new(self, &Region { heaps: thesis.heaps, ..Region::unbounded() })?;
        let subject = solve::subject(&self.rules, self.convention, tabulation.scope.heaps)?;
        let finding = match &thesis.claim {
            Some(text) => {
                let claim = tabulation.condition(text).map_err(|error| error.within(input::in_claim))?;
                solve::judge_claim(&PLAN, &self.rules, &subject, &claim, &tabulation.scope, only, budget)?
            }
            None => Finding::Proved(Box::new(solve::find_law(&PLAN, &self.rules, &subject, only, budget)?)),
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
        let subject = solve::subject(&self.rules, self.convention, scope.heaps)?;
        let finding =
            solve::test_claim(&PLAN, &self.rules, &tabulation.condition(claim)?, scope, scope.word_max(), budget)?;
        let Some(Finding::Refuted { position, loses }) = finding else { return Ok(None) };
        let setting = Setting { names: tabulation.names, parameters: subject.program.parameters.clone() };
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
