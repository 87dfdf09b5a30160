//! What is to be proved, and the verdict in the user's terms.

use serde_json::json;

use super::game::Game;
use super::region::Region;
use super::setting::Setting;
use super::tabulate::{GRUNDY, Tabulation};
use super::verdict::{Counterexample, Proof, Topic, Typed, Verdict};
use crate::budget::Budget;
use crate::certificate::{Automaton, Certificate};
use crate::error::{Error, Remedy, Result};
use crate::lang::{self, Claim};
use crate::numeral::Numeral;
use crate::prove::{Allowance, Law, Leads, Subject, System, Wording};
use crate::solve::formulas::Patience;
use crate::solve::{self, Finding, PLAN};
use crate::text::typed::quoted;
use crate::text::{Message, guesses, input, names, proofs, settings};

/// The law of a value rests on those of all smaller ones, and the checker's constants are no larger.
const LARGEST_VALUE: u64 = i32::MAX as u64;
/// Enough for any `start` rule or formula of a few terms, and about a second at most.
const WORDING_STEPS: u64 = 1 << 27;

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
    pub(crate) value: Option<u64>,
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
    /// It may also use `exists` and `forall`, and with a numeral system `shift`, `lowest` and `trailing`.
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

    /// About the Grundy values, and not only who wins. A claim then says what holds of `grundy` at every position.
    #[must_use]
    pub fn grundy(mut self) -> Self {
        self.grundy = true;
        self
    }

    /// A proof is about the positions of this Grundy value, in place of those that lose.
    #[must_use]
    pub fn value(mut self, value: u64) -> Self {
        self.value = Some(value);
        self
    }

    pub(super) fn topic(&self) -> Topic {
        self.value.map_or(if self.grundy { Topic::AllValues } else { Topic::Losing }, Topic::Value)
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
        if thesis.topic() != Topic::Losing {
            self.require_normal_play()?;
        }
        if thesis.value > Some(LARGEST_VALUE) {
            return Err(proofs::value_too_large(LARGEST_VALUE).into());
        } else if thesis.grundy && thesis.value.is_some() {
            return Err(proofs::all_values_or_one().into());
        }
        let is_narrowed = thesis.condition.is_some() || !thesis.free.is_empty();
        let Some(claim) = &thesis.claim else {
            if is_narrowed {
                return Err(guesses::needs_a_claim(settings::guess()).into());
            }
            return self
                .prove_by_automata(thesis, budget)
                .map_err(|error| error.with_aside(guesses::try_guess(settings::guess())));
        };
        let formula = as_formula(claim, thesis);
        if is_narrowed || formula.is_some() && !self.is_compiled(claim, thesis) {
            return self.judge_formula(formula.ok_or_else(proofs::cannot_be_narrowed)?, thesis, budget);
        }
        match (self.prove_by_automata(thesis, budget), formula) {
            (Err(error), Some(formula))
                if error.is_undecided() && thesis.numeral.is_none() && budget.smt().is_some() =>
            {
                self.judge_formula(formula, thesis, budget).or(Err(error))
            }
            (verdict, _) => verdict,
        }
    }

    /// False if the rules or the claim have forms that only a formula may have.
    fn is_compiled(&self, claim: &str, thesis: &Thesis) -> bool {
        let Ok(tabulation) = Tabulation::new(self, &Region { heaps: thesis.heaps, ..Region::unbounded() }) else {
            return !self.rules.takes_a_list();
        };
        tabulation.rules.script().is_none() && thesis.read(claim, &tabulation).is_ok()
    }

    fn prove_by_automata(&self, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
        let only = thesis.numeral.as_ref().map(system).transpose()?;
        let tabulation = Tabulation::new(self, &Region { heaps: thesis.heaps, ..Region::unbounded() })?;
        let subject = Subject {
            with_heap: thesis.topic() != Topic::Losing,
            last_value: thesis.value,
            ..solve::subject(&tabulation.rules, self.convention, tabulation.scope.heaps)?
        };
        let mut leads = Leads::default();
        let finding = match &thesis.claim {
            Some(text) => {
                let claim = thesis.read(text, &tabulation).map_err(|error| error.within(input::in_claim))?;
                require_digits(&claim, only, budget)?;
                tabulation.field().judge(&subject, &claim, only, &mut leads, budget)
            }
            None => solve::find_law(&PLAN, &tabulation.rules, &subject, only, &mut leads, budget)
                .map(|law| Finding::Proved(Box::new(law))),
        };
        let setting = Setting { names: tabulation.names.clone(), parameters: subject.program.parameters.clone() };
        let law = match finding.map_err(|error| with_leads(error, leads))? {
            Finding::Refuted(fault) => {
                return Ok(Verdict::Refuted(Counterexample { fault, topic: thesis.topic(), setting }));
            }
            Finding::Proved(law) => law,
        };
        let formula = match &thesis.claim {
            // Comments are left out, since they could pass for part of the theorem.
            Some(claim) => Some(lang::closed(claim, &[])?),
            None if thesis.grundy => self.formula_of_values(&law, thesis, &tabulation, budget),
            None => None,
        };
        Ok(Verdict::Proved(Box::new(proof(&law, thesis.topic(), setting, formula, budget)?)))
    }

    /// A claim of the form `grundy == …` that is guessed quickly, and that the law bears out.
    fn formula_of_values(
        &self,
        law: &Law,
        thesis: &Thesis,
        tabulation: &Tabulation,
        budget: &Budget,
    ) -> Option<String> {
        let budget = &budget.aside().untraced();
        let mut study = self.study(self.template.family(thesis.heaps).ok()?, thesis).ok()?;
        let guessed = study.guess(Patience::Brief, budget).ok()?.formula.text;
        let text = format!("{GRUNDY} == {guessed}");
        let claim = thesis.read(&text, tabulation).ok()?;
        let compared =
            Allowance::run(budget, WORDING_STEPS, |effort| law.counterexample(&claim, &tabulation.scope, effort));
        compared.ok()??.is_none().then_some(text)
    }
}

impl Thesis {
    /// Reads a claim about the rows of a table.
    pub(crate) fn read(&self, text: &str, tabulation: &Tabulation) -> Result<Claim> {
        if !self.grundy {
            return tabulation.claim(text);
        } else if tabulation.claim(text).is_ok() {
            return Err(proofs::claim_without_value().into());
        }
        tabulation.with_value(text, lang::read_claim)
    }
}

/// The claim as [`Game::guess`] would state it, if it can be.
fn as_formula<'a>(claim: &'a str, thesis: &Thesis) -> Option<&'a str> {
    match thesis.topic() {
        _ if lang::has_words_of_a_claim(claim) => None,
        Topic::Losing => Some(claim),
        Topic::AllValues => claim.trim_start().strip_prefix(GRUNDY)?.trim_start().strip_prefix("==").map(str::trim),
        Topic::Value(_) => None,
    }
}

/// A claim about digits has a meaning only in one system.
fn require_digits(claim: &Claim, only: Option<System>, budget: &Budget) -> Result<()> {
    match only {
        None if claim.reads_digits() => Err(proofs::digits_need_a_system(settings::numeral()).into()),
        Some(system)
            if claim.shifts()
                && Allowance::run(budget, WORDING_STEPS, |effort| system.can_shift(effort))? == Some(false) =>
        {
            Err(proofs::cannot_shift(names::system(system)).into())
        }
        _ => Ok(()),
    }
}

/// Adds to a failure what the search did find.
fn with_leads(mut error: Error, Leads { at_least, candidate }: Leads) -> Error {
    if !at_least.is_empty() {
        let bounds =
            Vec::from_iter(at_least.iter().map(|(system, states)| proofs::states_in(states, names::system(system))));
        error = error.with_aside(proofs::at_least(Message::join(&bounds, &proofs::comma())));
    }
    if let Some((system, guess)) = &candidate {
        error = error.with_aside(proofs::candidate(guess.states(), names::system(system)));
    }
    let bounds = at_least.iter().map(|(system, states)| (system.to_string(), states.to_string()));
    let candidate = candidate.map(|(system, guess)| {
        json!({ "numeral": system.to_string(), "states": guess.states(), "automaton": Automaton::of(&guess) })
    });
    error.with_lead("at_least", bounds.collect()).with_lead("candidate", candidate.into())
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
        tabulation.scope.check_walk()?;
        let fault = tabulation.field().test(&tabulation.condition(claim)?, tabulation.scope.word_max(), budget)?;
        let setting = Setting { names: tabulation.names, parameters: self.rules.parameters() };
        Ok(fault.map(|fault| Counterexample { fault, topic: Topic::Losing, setting }))
    }
}

/// Puts a proved law into the user's terms. It bears out the `formula`, if there is one.
fn proof(law: &Law, topic: Topic, setting: Setting, formula: Option<String>, budget: &Budget) -> Result<Proof> {
    let certificate = Certificate::of(law, budget)?;
    let subject = law.subject();
    let numbers = setting.names.len();
    // A proof is not lost for want of time to put it into words.
    let typed = Allowance::run(budget, WORDING_STEPS, |effort| {
        let set = law.as_typed(numbers, effort)?;
        Ok((set.is_all_legal(effort)?, set))
    });
    let (is_all_legal, set) = typed.ok().flatten().unzip();
    let wording = match formula {
        Some(formula) => Some(Wording::of_formula(formula)),
        None if topic == Topic::AllValues => None,
        None => law.wording(set.as_ref(), &setting.names, budget).ok().flatten(),
    };
    let played = Allowance::run(budget, u64::MAX, |effort| law.as_played(effort));
    let played = match topic {
        Topic::Value(_) => {
            &played?.ok_or_else(|| Error::undecided(proofs::largest_table(), Remedy::MoreMemory))?.losing
        }
        _ => law.automaton(),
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
        numeral: law.system().to_string(),
        topic,
        automaton: Automaton::of(played),
        first_places: law.system().unusual_places(),
        played_names: played_names.clone(),
        typed,
        has_illegal_positions: is_all_legal
            .map_or(subject.program.has_illegal_positions(), |is_all_legal| !is_all_legal),
        wording,
        setting,
    })
}
