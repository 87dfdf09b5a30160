//! A formula for a game, with how far it was tested and what it rests on.

#[cfg(feature = "service")]
use serde_json::{Value, json};

use super::setting::Setting;
use crate::certificate::Certificate;
use crate::lang::script::Formula;
use crate::solve::formulas::Extent;
use crate::text::{Interface, Language, Message, guesses, joined, limits, proofs};

#[derive(Clone, Debug)]
pub(super) enum Support {
    /// With the certificate of the game's law, if that is one of outcomes.
    Automata(#[cfg_attr(not(feature = "cli"), expect(dead_code))] Option<Certificate>),
    Z3,
    /// With why there is no proof.
    Tables(Message),
}

/// A formula for the losing positions or the Grundy values of a game. It is a conjecture unless it
/// [is proved](Self::is_proved).
#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) formula: Formula,
    pub(super) filter: Option<String>,
    pub(super) free: Vec<String>,
    pub(super) setting: Setting,
    /// The table that it was fitted on, and the further positions that it was tested on.
    pub(super) tested: [Extent; 2],
    pub(super) support: Support,
    pub(super) obligations: Option<String>,
}

impl Statement {
    /// In the rule language: a condition that holds just where the player to move loses, or else the Grundy value.
    #[must_use]
    pub fn formula(&self) -> &str {
        &self.formula.text
    }

    /// Whether it is proved for all sizes and all values of its free parameters.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        !matches!(self.support, Support::Tables(_))
    }

    /// SMT-LIB in which every check is unsatisfiable only if the formula is right, where the rules and the formula
    /// can be written so.
    #[must_use]
    pub fn obligations(&self) -> Option<&str> {
        self.obligations.as_deref()
    }

    /// The formula in words, and what it rests on.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        self.text_for(Interface::Library, language)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn certificate(&self) -> Option<&Certificate> {
        if let Support::Automata(certificate) = &self.support { certificate.as_ref() } else { None }
    }

    pub(crate) fn text_for(&self, interface: Interface, language: Language) -> String {
        let mut standing = match &self.support {
            Support::Automata(_) => guesses::proved_by_automata(),
            Support::Z3 if self.free.is_empty() => guesses::proved_by_z3(),
            Support::Z3 => guesses::proved_for_every(joined(&self.free, ", ")),
            Support::Tables(_) => guesses::conjecture(),
        };
        if let Some(filter) = &self.filter {
            standing = guesses::only_where(standing, filter);
        }
        let mut lines = vec![guesses::states(self.setting.qualify(standing), self.formula.statement())];
        if self.formula().contains('/') {
            lines.push(proofs::rounds_down());
        }
        if let Support::Tables(reason) = &self.support {
            let [fitted, further] = &self.tested;
            lines.push(guesses::was_tested(fitted.positions, fitted.bounds(), further.positions, further.bounds()));
            lines.push(limits::sentence(guesses::no_proof(reason.clone())));
        }
        Message::join(&lines, &Message::verbatim("\n")).text_for(interface, language).to_owned()
    }

    #[cfg(feature = "service")]
    pub(crate) fn json(&self) -> Value {
        json!({
            "status": if self.is_proved() { "proved" } else { "conjecture" },
            "formula": self.formula(),
            "tested": { "fitted": self.tested[0].json(), "further": self.tested[1].json() },
            "proof": match self.support {
                Support::Automata(_) => Some("automata"),
                Support::Z3 => Some("z3"),
                Support::Tables(_) => None,
            },
            "names": self.setting.names,
            "parameters": self.setting.json(),
            "free": self.free,
            "where": self.filter,
        })
    }
}
