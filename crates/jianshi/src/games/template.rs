//! Reads a game as the user names it: `name:parameters`, an octal code, or rules.

use dashu_int::UBig;

use super::catalog::{self, ENTRIES, Entry, Parameters};
use super::{Family, Ruleset, written};
use crate::error::{Error, Result};
use crate::lang;
use crate::lang::script::{Arguments, Script};
use crate::number::list;
use crate::text::typed::{plain, quoted};
use crate::text::{games, input, joined, nearest, or_did_you_mean, rules, settings};

#[derive(Clone, Debug)]
enum Origin {
    BuiltIn(&'static Entry),
    /// For each item of the list, whether it is a range, which takes two values.
    Subtract(Vec<bool>),
    Octal(String),
    /// `parameters` names the values.
    Rules {
        name: String,
        source: String,
        parameters: Vec<String>,
        /// The parameters that are lists, each as it was typed.
        lists: Vec<(String, String)>,
    },
}

/// A game whose parameters may be left open with `_`, for `batch` to read from each line.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    origin: Origin,
    values: Vec<UBig>,
    /// The indices of the open parameters.
    holes: Vec<usize>,
    /// The open parameters that are lists, each with its place among all that are open.
    list_holes: Vec<(usize, String)>,
    /// The game, if it has no holes.
    built: Option<Ruleset>,
}

pub(crate) fn is_rules(text: &str) -> bool {
    let text = plain(text);
    text.contains("->") || text.contains(['→', '⟶'])
}

/// Splits at the commas that are in no list.
fn separated(arguments: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    arguments.split(move |character| {
        depth += i64::from(matches!(character, '[' | '{')) - i64::from(matches!(character, ']' | '}'));
        character == ',' && depth <= 0
    })
}

fn is_a_list(source: &str, parameter: &str) -> Result<bool> {
    let script = Script::read(source, &Arguments::default()).transpose()?;
    Ok(script.is_some_and(|script| script.parameters.iter().all(|(name, _)| name != parameter)))
}

impl Template {
    fn new(origin: Origin) -> Self {
        Self { origin, values: Vec::new(), holes: Vec::new(), list_holes: Vec::new(), built: None }
    }

    fn complete(mut self) -> Result<Self> {
        if self.holes() == 0 {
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
        let is_code = text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            || text.to_uppercase().starts_with("C.");
        if is_code
            && text.contains('.')
            && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '.')
        {
            return Self::new(Origin::Octal(text.to_owned())).complete();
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
        let mut template = Self::new(Origin::BuiltIn(entry));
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
        let (mut template, mut parameters) = (Self::new(Origin::Subtract(Vec::new())), Vec::new());
        let mut lists: Vec<(String, String)> = Vec::new();
        for (index, argument) in separated(&plain(arguments)).filter(|_| !arguments.is_empty()).enumerate() {
            let (parameter, value) = match argument.split_once('=') {
                Some((parameter, value)) => (parameter.trim(), value),
                None => (&**known.get(index).ok_or_else(|| rules::too_many_parameters(known.len()))?, argument),
            };
            if !known.iter().any(|known| known == parameter) {
                return Err(rules::unknown_parameter(quoted(parameter), quoted(&known.join(", "))).into());
            } else if parameters
                .iter()
                .chain(lists.iter().map(|(name, _)| name))
                .chain(template.list_holes.iter().map(|(_, name)| name))
                .any(|given| given == parameter)
            {
                return Err(rules::name_in_use(quoted(parameter)).into());
            }
            if value.trim_start().starts_with(['[', '{']) {
                lists.push((parameter.to_owned(), value.to_owned()));
                continue;
            } else if value.trim() == "_" && is_a_list(source, parameter)? {
                template.list_holes.push((template.holes(), parameter.to_owned()));
                continue;
            }
            parameters.push(parameter.to_owned());
            template
                .push(value)
                .map_err(|error: Error| error.within(|fault| input::in_text(quoted(argument), fault)))?;
        }
        Self {
            origin: Origin::Rules { name: name.to_owned(), source: source.to_owned(), parameters, lists },
            ..template
        }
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
        self.origin = Origin::Subtract(is_range);
        Ok(())
    }

    /// The catalogue's page on this game, if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn entry(&self) -> Option<&'static Entry> {
        match self.origin {
            Origin::BuiltIn(entry) => Some(entry),
            Origin::Subtract(_) => catalog::find("subtract"),
            Origin::Octal(_) => catalog::find("octal"),
            Origin::Rules { .. } => None,
        }
    }

    pub(crate) fn holes(&self) -> usize {
        self.holes.len() + self.list_holes.len()
    }

    /// For each hole in order, whether it takes a list.
    #[cfg(feature = "cli")]
    pub(crate) fn list_holes(&self) -> impl Iterator<Item = bool> {
        (0..self.holes()).map(|hole| self.list_holes.iter().any(|(place, _)| *place == hole))
    }

    /// As [`Self::fill`], with the numbers of each hole apart.
    #[cfg(feature = "cli")]
    pub(crate) fn fill_each(&mut self, values: &[Vec<UBig>]) -> Result<Ruleset> {
        if let Origin::Rules { lists, .. } = &mut self.origin {
            for (place, name) in &self.list_holes {
                lists.retain(|(given, _)| given != name);
                lists.push((name.clone(), format!("[{}]", joined(&values[*place], ","))));
            }
        }
        let numbers = values.iter().zip(self.list_holes()).filter(|(_, is_list)| !is_list);
        self.fill(&numbers.flat_map(|(numbers, _)| numbers.iter().cloned()).collect::<Vec<UBig>>())
    }

    /// The game with a variable for each hole. If it takes any count of numbers, its rules are those on so many `heaps`.
    pub(crate) fn family(&self, heaps: Option<usize>) -> Result<Family> {
        // Rules seldom refuse 2, which is no special case of a built-in game either.
        let game = self.clone().fill(&vec![2u8.into(); self.holes.len()])?;
        let heaps = heaps.unwrap_or(game.form().heaps).clamp(1, lang::MAX_COORDINATES);
        let mut family = Family::of(&game, heaps);
        match &self.origin {
            Origin::Rules { source, parameters, lists, .. } => {
                family.source.clone_from(source);
                family.lists.clone_from(lists);
                family.free = self.holes.iter().map(|&hole| parameters[hole].clone()).collect();
                self.list_holes.iter().for_each(|(place, name)| family.free.insert(*place, name.clone()));
            }
            _ if self.holes.is_empty() => {}
            Origin::Subtract(is_range) => {
                let name = |index: usize| format!("m{}", index + 1);
                let term = |index: usize| {
                    if self.holes.contains(&index) { name(index) } else { self.values[index].to_string() }
                };
                let mut terms = (0..self.values.len()).map(term);
                family.free = self.holes.iter().map(|&hole| name(hole)).collect();
                family.source = joined(family.free.iter().map(|name| format!("param {name} = 1\n")), "");
                for &is_range in is_range {
                    let amounts = joined(terms.by_ref().take(1 + usize::from(is_range)), "..");
                    let set = if is_range { amounts } else { format!("{{{amounts}}}") };
                    family.source += &format!("n -> n - k for k in {set}\n");
                }
            }
            _ => {
                family.free = vec!["m".to_owned()];
                // Without such rules, only a theorem can serve the family.
                family.source = game.general_rules().unwrap_or_default();
            }
        }
        Ok(family)
    }

    /// The game with these values in its holes.
    pub(crate) fn fill(&mut self, values: &[UBig]) -> Result<Ruleset> {
        if let Some(built) = &self.built {
            return Ok(built.clone());
        }
        for (&hole, value) in self.holes.iter().zip(values) {
            self.values[hole].clone_from(value);
        }
        match &self.origin {
            Origin::BuiltIn(entry) => (entry.build)(&self.values),
            Origin::Octal(code) => written::octal(code, code),
            Origin::Subtract(is_range) => {
                let mut rest = &self.values[..];
                let items = is_range.iter().filter_map(|&is_range| rest.split_off(..=usize::from(is_range)));
                written::subtract(&items.map(|ends| (&ends[0], &ends[ends.len() - 1])).collect::<Vec<_>>())
            }
            Origin::Rules { name, source, parameters, lists } => {
                let numbers: Vec<_> = parameters.iter().cloned().zip(self.values.iter().cloned()).collect();
                written::compile(name, source, &Arguments { numbers: &numbers, lists, free: &[] })
            }
        }
    }
}
