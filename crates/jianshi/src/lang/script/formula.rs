//! A condition or a number about a position, in any form that the rules have. It may call itself.

use dashu_int::IBig;

use super::reader::{Reader, Shared, Value, constant};
use super::tree::{Condition, Form, List, Number};
use crate::error::Result;
use crate::lang::closed;
use crate::lang::statement::statements;
use crate::model::letters;
use crate::text::{Message, guesses, scripts};

/// What a formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Condition,
    Number,
}

/// What a formula may speak of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    /// The numbers of a position, and then so many `parameters`.
    pub(crate) names: Vec<String>,
    pub(crate) parameters: usize,
    pub(crate) list: Option<String>,
    /// Other names for those numbers.
    pub(crate) aliases: Vec<(String, usize)>,
    /// The parameters that have a value.
    pub(crate) fixed: Vec<(String, IBig)>,
}

impl Signature {
    /// For numbers of these names, which are also called `a`, `b`, `c`, …, or if there is one, `n`.
    pub(crate) fn of_numbers(names: Vec<String>, fixed: Vec<(String, IBig)>) -> Self {
        let aliases = letters().zip(0..names.len()).chain((names.len() == 1).then(|| ("n".to_owned(), 0))).collect();
        Self { names, aliases, fixed, ..Self::default() }
    }

    /// How many numbers a position has, beside its list.
    pub(crate) fn numbers(&self) -> usize {
        self.names.len() - self.parameters
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Condition(Condition),
    Number(Number),
}

/// Its first slots are the names of its signature, and the next is the list.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// In nothing but the words of the language.
    pub(crate) text: String,
    pub(crate) body: Body,
    /// The name of each slot.
    pub(crate) slots: Vec<String>,
    pub(crate) numbers: usize,
    pub(crate) has_list: bool,
    /// In how many places it calls itself.
    pub(crate) calls: usize,
}

impl Formula {
    /// Reads a condition that narrows the positions.
    pub(crate) fn filter(text: &str, signature: &Signature) -> Result<Self> {
        Self::read(text, signature, Kind::Condition, Shared::default())
    }

    /// Reads a law. That of one number may call itself, as `loses(…)` or `G(…)`.
    pub(crate) fn law(text: &str, signature: &Signature, kind: Kind) -> Result<Self> {
        let may_recur = signature.list.is_none() && signature.numbers() == 1;
        Self::read(text, signature, kind, Shared { recurrence: may_recur.then_some(kind), ..Shared::default() })
    }

    fn read(text: &str, signature: &Signature, kind: Kind, mut shared: Shared) -> Result<Self> {
        let lines = statements(text)?;
        let [tokens] = &lines[..] else { return Err(scripts::one_formula().into()) };
        shared.slots = signature.names.iter().chain(&signature.list).cloned().collect();
        let variable = |name: &String, slot: usize| (name.clone(), Value::Number(Number::Variable(slot)));
        let list = Value::List(List::flat(Form::Variable(signature.names.len())));
        // Where two have one name, the first is meant.
        shared.parameters.extend(signature.names.iter().zip(0..).map(|(name, slot)| variable(name, slot)));
        shared.parameters.extend(signature.list.clone().map(|name| (name, list)));
        shared
            .parameters
            .extend(signature.fixed.iter().map(|(name, value)| (name.clone(), Value::Number(constant(value)))));
        let aliases = signature.aliases.iter().filter(|(alias, _)| !signature.names.contains(alias));
        shared.parameters.extend(aliases.map(|(name, slot)| variable(name, *slot)));
        let mut reader = Reader::new(text, tokens, &mut shared);
        let parsed = reader.inner()?;
        let body = match kind {
            Kind::Condition => Body::Condition(reader.as_condition(parsed)?),
            Kind::Number => Body::Number(reader.as_number(parsed)?),
        };
        reader.cursor.finish()?;
        Ok(Self {
            text: closed(text, &[])?,
            body,
            slots: shared.slots,
            numbers: signature.names.len(),
            has_list: signature.list.is_some(),
            calls: shared.calls,
        })
    }

    /// What it says as a law.
    pub(crate) fn statement(&self) -> Message {
        match self.kind() {
            Kind::Condition => guesses::loses_when(&self.text),
            Kind::Number => guesses::value_is(&self.text),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.body {
            Body::Condition(_) => Kind::Condition,
            Body::Number(_) => Kind::Number,
        }
    }
}
