//! Says a law as a person would, of the numbers that the user types.
//!
//! Each wording has an automaton of its own, and is used only if that equals the law's, but for a
//! few positions that the wording then lists.

mod exceptions;
mod fit;
mod lists;
mod pattern;
mod remainders;
mod sample;

use exceptions::Exceptions;
use pattern::Pattern;
use sample::Sample;

use super::allowance::Allowance;
use super::law::Law;
use super::typed::LosingSet;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::condition;
use crate::text::{Language, Message, proofs};

/// The work of comparing one wording with the law: about a second, where most take a millisecond.
const STEPS: u64 = 1 << 27;

/// When a position loses.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    /// The end of a sentence.
    pub(crate) words: Message,
    /// The same as a condition in the rule language, if one was found.
    pub(crate) formula: Option<String>,
}

impl Wording {
    pub(crate) fn of_formula(formula: String) -> Self {
        Self { words: Message::verbatim(&formula), formula: Some(formula) }
    }

    fn length(&self) -> usize {
        self.words.text(Language::English).len()
    }
}

/// Looks for the wording of one set.
struct Writer<'a> {
    set: &'a LosingSet,
    /// Those of the set's numbers.
    names: &'a [String],
    /// Further names that the user has given a meaning.
    parameters: &'a [String],
    budget: &'a Budget,
}

impl Writer<'_> {
    /// Where the pattern is wrong, if that is proved to be at few positions.
    fn exceptions(&self, pattern: &Pattern) -> Result<Option<Exceptions>> {
        let found = Allowance::run(self.budget, STEPS, |effort| {
            Exceptions::of(&pattern.automaton(self.set, self.names, effort)?, self.set, effort)
        })?;
        Ok(found.flatten())
    }

    fn is_exact(&self, formula: &str) -> Result<bool> {
        Ok(self.exceptions(&Pattern::Formula(formula.to_owned()))?.is_some_and(|exceptions| exceptions.is_empty()))
    }

    fn word(&self, pattern: &Pattern, exceptions: &Exceptions) -> Result<Wording> {
        let mut formula = None;
        let mut plain_formula = None;
        for candidate in pattern.formulas(self.set.system, self.names) {
            let whole = exceptions.added_to_formula(&candidate, self.names);
            let is_compared_already = matches!(pattern, Pattern::Formula(_)) && exceptions.is_empty();
            if is_compared_already || self.is_exact(&whole)? {
                formula = Some(whole);
                plain_formula = Some(candidate);
                break;
            }
        }
        let sentence = pattern.sentence(self.set.system, self.names, self.parameters);
        let words = match (sentence, plain_formula, &formula) {
            (Some(sentence), Some(plain), _) if exceptions.is_empty() => proofs::that_is(sentence, plain),
            (Some(sentence), ..) => exceptions.added_to_words(sentence),
            // Exceptions among pairs are easier to read as a list than as a condition.
            (None, _, Some(whole)) if self.names.len() == 1 || exceptions.count() <= 1 => Message::verbatim(whole),
            (None, ..) => exceptions.added_to_pattern(pattern, self.names),
        };
        Ok(Wording { words, formula })
    }

    /// A classic pattern is taken if it has no exception, or if it says what no fitted formula could.
    /// Otherwise the shortest wording wins.
    fn wording(&self) -> Result<Option<Wording>> {
        let sample = Sample::of(self.set, self.budget)?;
        let mut classic: Option<Wording> = None;
        let mut others = Vec::new();
        for pattern in Pattern::classics(self.set, self.names, &sample, self.budget)? {
            if !pattern.may_fit(&sample, self.names) {
                continue;
            }
            let Some(exceptions) = self.exceptions(&pattern)? else { continue };
            let wording = self.word(&pattern, &exceptions)?;
            let is_preferred = exceptions.is_empty() || pattern.is_beyond_fitting();
            let is_final = exceptions.is_empty() && sample.is_all_legal && pattern.needs_every_digit(self.names.len());
            if is_final || is_preferred && wording.formula.is_some() {
                return Ok(Some(wording));
            } else if is_preferred {
                classic.get_or_insert(wording);
            } else {
                others.push(wording);
            }
        }
        let mut formulas = sample.fitted_formulas(self.names, self.set.system);
        if let [name] = self.names {
            formulas.extend(remainders::by_stretches(self.set, name, self.budget)?);
        }
        for pattern in formulas.into_iter().map(Pattern::Formula) {
            if pattern.may_fit(&sample, self.names)
                && let Some(exceptions) = self.exceptions(&pattern)?
            {
                others.push(self.word(&pattern, &exceptions)?);
            }
        }
        let best = others.into_iter().min_by_key(|wording| (wording.formula.is_none(), wording.length()));
        Ok(match classic {
            Some(Wording { words, .. }) => Some(Wording { words, formula: best.and_then(|best| best.formula) }),
            None => best,
        })
    }
}

/// Puts the `operands` in place of the `names` of a formula.
fn substituted(formula: &str, names: &[String], operands: &[String]) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut result = String::new();
    let mut rest = formula;
    while let Some(start) = rest.find(is_in_name) {
        let end = rest[start..].find(|character| !is_in_name(character)).map_or(rest.len(), |length| start + length);
        let word = &rest[start..end];
        result += &rest[..start];
        rest = &rest[end..];
        let operand = names.iter().position(|name| name == word).map_or(word, |index| &operands[index]);
        let is_whole_argument = (result.ends_with('(') || result.ends_with(", ")) && rest.starts_with([',', ')']);
        result += if is_whole_argument && operand.starts_with('(') { &operand[1..operand.len() - 1] } else { operand };
    }
    result + rest
}

impl Law {
    /// When the typed numbers with these `names` lose. `typed` is their set, if an automaton can follow the `start` rule.
    pub(crate) fn wording(
        &self,
        typed: Option<&LosingSet>,
        names: &[String],
        budget: &Budget,
    ) -> Result<Option<Wording>> {
        let parameters: Vec<String> = self.subject.program.parameters.iter().map(|(name, _)| name.clone()).collect();
        let direct = match typed {
            Some(set) => Writer { set, names, parameters: &parameters, budget }.wording()?,
            None => None,
        };
        if direct.as_ref().is_some_and(|wording| wording.formula.is_some()) {
            return Ok(direct);
        }
        let Some(formula) = self.formula_through_start(names, budget)? else { return Ok(direct) };
        Ok(Some(match direct {
            Some(Wording { words, .. }) => Wording { words, formula: Some(formula) },
            None => Wording::of_formula(formula),
        }))
    }

    /// The formula of the positions of play, with the results of the `start` rule in place of their numbers.
    fn formula_through_start(&self, names: &[String], budget: &Budget) -> Result<Option<String>> {
        let Some(results) = self.subject.start_for(names.len()) else { return Ok(None) };
        let placeholders: Vec<String> = (0..results.len()).map(|axis| format!("x{axis}")).collect();
        let Some(set) = Allowance::run(budget, STEPS, |effort| self.as_played(effort))? else { return Ok(None) };
        let played = Writer { set: &set, names: &placeholders, parameters: &[], budget }.wording()?;
        let Some(played) = played.and_then(|wording| wording.formula) else { return Ok(None) };
        let operands: Vec<String> = results.iter().map(|result| result.as_operand(names)).collect();
        let formula = substituted(&played, &placeholders, &operands);
        let Ok(claim) = condition(&formula, names, &[], &[]) else { return Ok(None) };
        let is_right = Allowance::run(budget, STEPS, |effort| self.confirms(claim.cond(), names.len(), effort))?;
        Ok((is_right == Some(true)).then_some(formula))
    }
}
