//! The result of a proof, as values, text and JSON.

use dashu_int::UBig;
use serde_json::{Value, json};

use super::report::Outcome;
use crate::certificate::Certificate;
use crate::number::Number;
use crate::text::{Language, Message, joined, proofs};

/// An automaton with more transitions is not shown as text.
const MOST_SHOWN: usize = 200;

/// What became of a [`Thesis`](crate::Thesis).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds for all sizes.
    Proved(Box<Proof>),
    /// Its claim is false.
    Refuted(Counterexample),
}

/// A law that is proved for all sizes.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) certificate: Certificate,
    /// Those of the numbers that the automaton reads.
    pub(super) names: Vec<String>,
    pub(super) words: Option<Message>,
}

/// The first position in table order on which a claim is wrong.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(super) position: Vec<UBig>,
    pub(super) loses: bool,
}

impl Counterexample {
    /// Its numbers.
    #[must_use]
    pub fn position(&self) -> Vec<Number> {
        self.position.iter().cloned().map(Number).collect()
    }

    /// What really happens there.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        if self.loses { Outcome::Loss } else { Outcome::Win }
    }
}

impl Proof {
    /// The name of the numeral system that the automaton reads.
    #[must_use]
    pub fn numeral(&self) -> &str {
        &self.certificate.numeral
    }

    /// How many states the minimal automaton has, without the dead one.
    #[must_use]
    pub fn states(&self) -> usize {
        self.certificate.automaton.states()
    }

    /// When a position loses, if a formula or a sentence was found and proved equal to the automaton.
    #[must_use]
    pub fn law(&self, language: Language) -> Option<&str> {
        self.words.as_ref().map(|words| words.text(language))
    }

    /// The rules and the automaton, for anyone to check.
    #[must_use]
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    fn describe(&self) -> Message {
        let (automaton, states) = (&self.certificate.automaton, self.states());
        if let Some(words) = &self.words {
            return proofs::loses_when(words.clone(), self.numeral());
        } else if states == 0 {
            return proofs::none_loses();
        }
        let is_wide = automaton.transitions.iter().flat_map(|edge| &edge.1).any(|&digit| digit > 9);
        let (width, between) = ((states - 1).to_string().len(), if is_wide { "," } else { "" });
        let line = |state: u64| {
            let edges = automaton.transitions.iter().filter(|edge| edge.0 == state);
            let edges = joined(edges.map(|(_, digits, next)| format!("{} -> {next}", joined(digits, between))), ", ");
            format!("  {state:>width$}{}  {edges}", if automaton.accepting.contains(&state) { '*' } else { ' ' })
        };
        let mut paragraphs = vec![proofs::proved(self.numeral(), states, joined(&self.names, ", "))];
        if automaton.transitions.len() > MOST_SHOWN {
            paragraphs.push(proofs::too_large_to_show());
        } else {
            paragraphs.extend([Message::verbatim(joined((0..states as u64).map(line), "\n")), proofs::how_to_read()]);
        }
        Message::join(&paragraphs, &Message::verbatim("\n\n"))
    }
}

impl Verdict {
    /// The verdict in words.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        let message = match self {
            Self::Proved(proof) => proof.describe(),
            Self::Refuted(found) if found.loses => proofs::wrongly_left_out(joined(&found.position, " ")),
            Self::Refuted(found) => proofs::wrongly_included(joined(&found.position, " ")),
        };
        message.text(language).to_owned()
    }

    pub(crate) fn json(&self, language: Language) -> Value {
        match self {
            Self::Proved(proof) => json!({
                "status": "proved",
                "numeral": proof.numeral(),
                "states": proof.states(),
                "law": proof.law(language),
                "names": proof.names,
                "automaton": proof.certificate.automaton,
            }),
            Self::Refuted(found) => {
                let position: Vec<String> = found.position.iter().map(ToString::to_string).collect();
                json!({ "status": "refuted", "counterexample": { "position": position, "outcome": found.outcome() } })
            }
        }
    }
}
