//! The names and the fixed values that a statement speaks of.

#[cfg(feature = "service")]
use std::collections::BTreeMap;

use dashu_int::IBig;
#[cfg(feature = "service")]
use serde_json::{Value, json};

use crate::text::{Message, proofs};

/// What a verdict is about, in the user's letters.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    /// The names of the typed numbers.
    pub(super) names: Vec<String>,
    pub(super) parameters: Vec<(String, IBig)>,
}

impl Setting {
    /// Adds the values that were fixed to a statement.
    pub(super) fn qualify(&self, statement: Message) -> Message {
        if self.parameters.is_empty() {
            return statement;
        }
        let said = |(name, value): &(String, IBig)| {
            let setting = Message::verbatim(format!("{name} = {value}"));
            // The heaps of a sum are lettered without regard to the parameters.
            if self.names.contains(name) { proofs::parameter(setting) } else { setting }
        };
        let values: Vec<Message> = self.parameters.iter().map(said).collect();
        proofs::with_parameters(statement, Message::join(&values, &proofs::comma()))
    }

    #[cfg(feature = "service")]
    pub(super) fn json(&self) -> Value {
        json!(self.parameters.iter().map(|(name, value)| (name, value.to_string())).collect::<BTreeMap<_, _>>())
    }
}
