//! The result of a proof, as values, text and JSON.

use dashu_int::UBig;
#[cfg(feature = "service")]
use serde_json::{Value, json};

use super::report::Outcome;
use super::setting::Setting;
use super::statement::Statement;
use super::tabulate::GRUNDY;
use crate::certificate::{Automaton, Certificate};
use crate::number::Number;
use crate::prove::{Refutation, Wording};
use crate::text::{Language, Message, joined, names, proofs};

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
    /// Its claim is proved as a formula, and not as the whole law of one game: it has free parameters, holds only
    /// where a condition does, or was proved by z3.
    Established(Box<Statement>),
}

/// What a law or a claim describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Losing,
    /// The positions of this Grundy value.
    Value(u64),
    /// Each position with its value, which is one more number.
    AllValues,
}

/// A law that is proved for all sizes.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) certificate: Certificate,
    pub(super) numeral: String,
    pub(super) topic: Topic,
    /// Accepts the positions of play that the topic is about.
    pub(super) automaton: Automaton,
    /// Those of the numeral system, if its name does not tell them.
    pub(super) first_places: Vec<UBig>,
    /// The names of the numbers of a position of play.
    #[cfg_attr(not(feature = "service"), expect(dead_code))]
    pub(super) played_names: Vec<String>,
    pub(super) setting: Setting,
    pub(super) typed: Typed,
    /// Some lists of numbers are no position, and the law says nothing of them.
    pub(super) has_illegal_positions: bool,
    pub(super) wording: Option<Wording>,
}

/// How the typed numbers relate to those of the certificate.
#[derive(Clone, Debug)]
pub(super) enum Typed {
    Same,
    /// They go through a `start` rule, and this automaton accepts those that lose.
    Started(Automaton),
    /// They go through a `start` rule for which no automaton was built.
    Unfollowed,
}

/// The first position in table order on which a claim is wrong.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(super) fault: Refutation,
    pub(super) topic: Topic,
    pub(super) setting: Setting,
}

/// One line for each state.
fn transition_table(automaton: &Automaton) -> String {
    let has_wide_digits = automaton.transitions.iter().flat_map(|edge| &edge.1).any(|&digit| digit > 9);
    let between = if has_wide_digits { "," } else { "" };
    let width = (automaton.states() - 1).to_string().len();
    let line = |state: u64| {
        let edges = automaton.transitions.iter().filter(|edge| edge.0 == state);
        let edges = joined(edges.map(|(_, digits, next)| format!("{} -> {next}", joined(digits, between))), ", ");
        format!("  {state:>width$}{}  {edges}", if automaton.accepting.contains(&state) { '*' } else { ' ' })
    };
    joined((0..automaton.states() as u64).map(line), "\n")
}

impl Counterexample {
    /// Its numbers.
    #[must_use]
    pub fn position(&self) -> Vec<Number> {
        self.fault.position.iter().cloned().map(Number).collect()
    }

    /// What really happens there.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.fault.loses)
    }

    /// Its Grundy value, if the claim is about values. Against a claim about one value, a larger one may be unknown.
    #[must_use]
    pub fn grundy(&self) -> Option<Number> {
        self.fault.value.clone().map(Number)
    }

    fn describe(&self) -> Message {
        let (verdict, Refutation { position, loses, value }) =
            (self.setting.qualify(proofs::claim_is_false()), &self.fault);
        let position = if position.is_empty() { "[]".to_owned() } else { joined(position, " ") };
        match (self.topic, value) {
            (Topic::Losing, _) if *loses => proofs::wrongly_left_out(verdict, position),
            (Topic::Losing, _) => proofs::wrongly_included(verdict, position),
            (_, Some(value)) => proofs::fails_at_value(verdict, position, value),
            (Topic::Value(claimed), None) => proofs::fails_at_value(verdict, position, proofs::above(claimed)),
            (Topic::AllValues, None) => proofs::fails_at_value(verdict, position, proofs::infinite()),
        }
    }
}

impl Proof {
    /// The name of the numeral system that the automaton reads.
    #[must_use]
    pub fn numeral(&self) -> &str {
        &self.numeral
    }

    /// How many states the minimal automaton has, without the dead one.
    #[must_use]
    pub fn states(&self) -> usize {
        self.automaton.states()
    }

    /// When the numbers that a user types lose or have the value, or what the value is, if a formula or a sentence
    /// was found and proved.
    #[must_use]
    pub fn law(&self, language: Language) -> Option<&str> {
        self.wording.as_ref().map(|wording| wording.words.text(language))
    }

    /// The same as a condition that [`Thesis::claim`](crate::Thesis::claim) accepts, if one was found.
    #[must_use]
    pub fn formula(&self) -> Option<&str> {
        self.wording.as_ref()?.formula.as_deref()
    }

    /// The name of each parameter of the rules, and the value that the proof fixed, in decimal. It may be negative.
    #[must_use]
    pub fn parameters(&self) -> Vec<(String, String)> {
        self.setting.parameters.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
    }

    /// The rules and the automaton, for anyone to check.
    #[must_use]
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The automaton that reads what a user types, if there is one, and else that of the positions of play.
    pub(crate) fn shown_automaton(&self) -> &Automaton {
        if let Typed::Started(typed) = &self.typed { typed } else { &self.automaton }
    }

    /// The names of what an automaton reads.
    fn with_value(&self, names: &[String]) -> Vec<String> {
        names.iter().cloned().chain((self.topic == Topic::AllValues).then(|| GRUNDY.to_owned())).collect()
    }

    fn places(&self) -> Option<Message> {
        (!self.first_places.is_empty()).then(|| proofs::place_values(joined(&self.first_places, ", ")))
    }

    fn describe(&self) -> Message {
        let proved = self.setting.qualify(proofs::proved_for_all_sizes());
        let system = names::system(self.numeral());
        let automaton = self.shown_automaton();
        if automaton.states() == 0 {
            return if let Topic::Value(value) = self.topic {
                proofs::none_has(proved, value)
            } else {
                proofs::none_loses(proved)
            };
        }
        if let Some(Wording { words, .. }) = &self.wording {
            let proved = self.setting.qualify(proofs::in_system(proofs::proved_for_all_sizes(), system));
            let position = if self.has_illegal_positions { proofs::a_legal_position() } else { proofs::a_position() };
            let mut lines = vec![match self.topic {
                Topic::Losing => proofs::loses_when(proved, position, words.clone()),
                Topic::Value(value) => proofs::has_value_when(proved, position, value, words.clone()),
                Topic::AllValues => proofs::value_obeys(proved, position, words.clone()),
            }];
            lines.extend(self.places());
            if self
                .formula()
                .is_some_and(|formula| formula.contains('/') && words.text(Language::English).contains(formula))
            {
                lines.push(proofs::rounds_down());
            }
            return Message::join(&lines, &Message::verbatim("\n"));
        }
        let write = match self.typed {
            Typed::Unfollowed => proofs::write_start_in(system),
            _ => proofs::write_in(joined(self.with_value(&self.setting.names), ", "), system),
        };
        let write = self.places().into_iter().fold(write, proofs::followed_by);
        let mut paragraphs = vec![match self.topic {
            Topic::Losing => proofs::automaton_accepts(proved, write, automaton.states()),
            Topic::Value(value) => proofs::automaton_accepts_value(proved, write, value, automaton.states()),
            Topic::AllValues => proofs::automaton_gives_values(proved, write, automaton.states()),
        }];
        if automaton.transitions.len() > MOST_SHOWN {
            paragraphs.push(proofs::too_many_to_show(automaton.transitions.len(), MOST_SHOWN));
        } else {
            paragraphs.extend([Message::verbatim(transition_table(automaton)), proofs::how_to_read()]);
        }
        Message::join(&paragraphs, &Message::verbatim("\n\n"))
    }

    #[cfg(feature = "service")]
    fn json(&self, language: Language) -> Value {
        let mut fields = json!({
            "status": "proved",
            "numeral": self.numeral(),
            "states": self.states(),
            "law": self.law(language),
            "formula": self.formula(),
            "parameters": self.setting.json(),
            "names": self.with_value(&self.played_names),
            "automaton": self.automaton,
        });
        match self.topic {
            Topic::Losing => {}
            Topic::Value(value) => fields["value"] = value.to_string().into(),
            Topic::AllValues => fields["grundy"] = true.into(),
        }
        let names = self.with_value(&self.setting.names);
        match &self.typed {
            Typed::Same => {}
            Typed::Started(typed) => {
                fields["typed"] = json!({ "names": names, "states": typed.states(), "automaton": typed })
            }
            Typed::Unfollowed => fields["typed"] = json!({ "names": names, "states": null, "automaton": null }),
        }
        fields
    }
}

impl Verdict {
    /// The verdict in words.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        let message = match self {
            Self::Proved(proof) => proof.describe(),
            Self::Established(statement) => return statement.text(language),
            Self::Refuted(counterexample) => counterexample.describe(),
        };
        message.text(language).to_owned()
    }

    #[cfg(feature = "service")]
    pub(crate) fn json(&self, language: Language) -> Value {
        match self {
            Self::Proved(proof) => proof.json(language),
            Self::Established(statement) => statement.json(),
            Self::Refuted(found) => {
                let position: Vec<String> = found.fault.position.iter().map(ToString::to_string).collect();
                let mut counterexample = json!({ "position": position, "outcome": found.outcome() });
                if found.topic != Topic::Losing {
                    counterexample["grundy"] = found.grundy().map(|value| value.to_string()).into();
                }
                json!({ "status": "refuted", "counterexample": counterexample, "parameters": found.setting.json() })
            }
        }
    }
}
