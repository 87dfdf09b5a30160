//! Reads a game as the user names it: `name:parameters`, an octal code, or rules.

use dashu_int::UBig;

use super::catalog::{self, ENTRIES, Entry, Parameters};
use super::{Ruleset, written};
use crate::error::{Error, Result};
use crate::lang;
use crate::number::list;
use crate::text::typed::{plain, quoted};
use crate::text::{games, input, nearest, or_did_you_mean, rules, settings};

#[derive(Clone, Debug)]
enum Family {
    BuiltIn(&'static Entry),
    /// For each item of the list, whether it is a range, which takes two values.
    Subtract(Vec<bool>),
    Octal(String),
    /// `parameters` names the values.
    Rules {
        name: String,
        source: String,
        parameters: Vec<String>,
    },
}

/// A game whose parameters may be left open with `_`, for `batch` to read from each line.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    family: Family,
    values: Vec<UBig>,
    /// The indices of the open parameters.
    holes: Vec<usize>,
    /// The game, if it has no holes.
    built: Option<Ruleset>,
}

pub(crate) fn is_rules(text: &str) -> bool {
    let text = plain(text);
    text.contains("->") || text.contains(['→', '⟶'])
}

impl Template {
    fn new(family: Family) -> Self {
        Self { family, values: Vec::new(), holes: Vec::new(), built: None }
    }

    fn complete(mut self) -> Result<Self> {
        if self.holes.is_empty() {
            self.built = Some(self.fill(&[])?);
        }
        Ok(self)
    }

    pub(crate) fn parse(typed: &str) -> Result<Self> {
        if is_rules(typed) {
            return Self::from_rules(typed.trim(), typed, "");
        }
        let text = plain(typed);
        let text = text.trim();
        if text.contains('.') && text.chars().all(|character| character.is_ascii_digit() || character == '.') {
            return Self::new(Family::Octal(text.to_owned())).complete();
        }
        let (name, parameters) = text.split_once(':').unwrap_or((text, ""));
        let Some(entry) = catalog::find(name) else {
            if text.replace(' ', "").contains("->") {
                return Err(games::space_in_arrow(quoted(text)).into());
            } else if text.contains("=>") || text.ends_with('-') {
                return Err(games::rules_need_an_arrow(quoted(text)).into());
            }
            let hint = nearest(&name.to_lowercase(), ENTRIES.iter().map(|entry| entry.name)).and_then(catalog::find);
            return Err(games::unknown_game(
                quoted(name),
                or_did_you_mean(hint.map(|entry| entry.example.0)),
                settings::list_of_games(),
            )
            .into());
        };
        let mut template = Self::new(Family::BuiltIn(entry));
        let read = match (entry.parameters, parameters.trim()) {
            (Parameters::None, "") => Ok(()),
            (Parameters::None, _) => return Err(input::takes_no_parameter(entry.name).into()),
            (Parameters::Default(value), "") => template.push(&value.to_string()),
            (_, "") => return Err(input::needs_parameter(entry.name, entry.example.0).into()),
            (Parameters::Set, set) => template.push_set(set),
            (_, parameter) => template.push(parameter),
        };
        read.and_then(|()| template.complete())
            .map_err(|error| error.within(|fault| input::in_text(quoted(typed), fault)))
    }

    /// `arguments` gives parameters in order or by name: `5`, `m=5`, `_,k=2`.
    pub(crate) fn from_rules(name: &str, source: &str, arguments: &str) -> Result<Self> {
        let known = lang::parameter_names(source)?;
        let (mut template, mut parameters) = (Self::new(Family::Subtract(Vec::new())), Vec::new());
        for (index, argument) in plain(arguments).split(',').filter(|_| !arguments.is_empty()).enumerate() {
            let (parameter, value) = match argument.split_once('=') {
                Some((parameter, value)) => (parameter.trim(), value),
                None => (&**known.get(index).ok_or_else(|| rules::too_many_parameters(known.len()))?, argument),
            };
            if !known.iter().any(|known| known == parameter) {
                return Err(rules::unknown_parameter(quoted(parameter), quoted(&known.join(", "))).into());
            } else if parameters.iter().any(|given| given == parameter) {
                return Err(rules::name_in_use(quoted(parameter)).into());
            }
            parameters.push(parameter.to_owned());
            template
                .push(value)
                .map_err(|error: Error| error.within(|fault| input::in_text(quoted(argument), fault)))?;
        }
        Self { family: Family::Rules { name: name.to_owned(), source: source.to_owned(), parameters }, ..template }
            .complete()
    }

    fn push(&mut self, parameter: &str) -> Result<()> {
        if parameter.trim() == "_" {
            self.holes.push(self.values.len());
            self.values.push(UBig::ONE);
        } else {
            self.values.push(list::read_one(parameter)?);
        }
        Ok(())
    }

    fn push_set(&mut self, set: &str) -> Result<()> {
        let mut is_range = Vec::new();
        for item in set.trim_start_matches('{').trim_end_matches('}').split(',') {
            is_range.push(item.contains(".."));
            item.splitn(2, "..").try_for_each(|end| self.push(end))?;
        }
        self.family = Family::Subtract(is_range);
        Ok(())
    }

    /// The catalogue's page on this game, if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn entry(&self) -> Option<&'static Entry> {
        match self.family {
            Family::BuiltIn(entry) => Some(entry),
            Family::Subtract(_) => catalog::find("subtract"),
            Family::Octal(_) => catalog::find("octal"),
            Family::Rules { .. } => None,
        }
    }

    pub(crate) fn holes(&self) -> usize {
        self.holes.len()
    }

    /// The game with these values in its holes.
    pub(crate) fn fill(&mut self, values: &[UBig]) -> Result<Ruleset> {
        if let Some(built) = &self.built {
            return Ok(built.clone());
        }
        for (&hole, value) in self.holes.iter().zip(values) {
            self.values[hole].clone_from(value);
        }
        match &self.family {
            Family::BuiltIn(entry) => (entry.build)(&self.values),
            Family::Octal(code) => written::octal(code, code),
            Family::Subtract(is_range) => {
                let mut rest = &self.values[..];
                let items = is_range.iter().filter_map(|&is_range| rest.split_off(..=usize::from(is_range)));
                written::subtract(&items.map(|ends| (&ends[0], &ends[ends.len() - 1])).collect::<Vec<_>>())
            }
            Family::Rules { name, source, parameters } => written::compile(
                name,
                source,
                &parameters.iter().cloned().zip(self.values.iter().cloned()).collect::<Vec<_>>(),
            ),
        }
    }
}
