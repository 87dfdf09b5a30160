//! The built-in games by name, and the reading of `name:parameters`.

use dashu_int::UBig;

use super::Ruleset;
use super::fibonacci::Fibonacci;
use super::nim::Nim;
use super::wythoff::Wythoff;
use crate::error::{Error, Result};
use crate::number::list;
use crate::text::typed::{plain, quoted};
use crate::text::{Message, games, input, nearest};

/// What follows the colon.
#[derive(Clone, Copy, Debug)]
enum Parameters {
    None,
    Required,
    Default(u8),
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    aliases: &'static [&'static str],
    /// The name with its parameters as letters.
    pub(crate) usage: &'static str,
    /// A game and a position to try.
    pub(crate) example: (&'static str, &'static str),
    pub(crate) a_move: fn() -> Message,
    pub(crate) law: fn() -> Message,
    parameters: Parameters,
    build: fn(&[UBig]) -> Result<Ruleset>,
}

pub(crate) static ENTRIES: &[Entry] = &[
    Entry {
        name: "nim",
        aliases: &["尼姆"],
        usage: "nim",
        example: ("nim", "3 4 5"),
        a_move: games::nim_move,
        law: games::nim_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Nim(Nim::UNLIMITED)),
    },
    Entry {
        name: "bash",
        aliases: &["bachet", "巴什"],
        usage: "bash:M",
        example: ("bash:3", "21"),
        a_move: games::bash_move,
        law: games::bash_law,
        parameters: Parameters::Required,
        build: |values| Nim::bash(&values[0]).map(Ruleset::Nim),
    },
    Entry {
        name: "wythoff",
        aliases: &["威佐夫", "捡石子"],
        usage: "wythoff[:A]",
        example: ("wythoff", "5 8"),
        a_move: games::wythoff_move,
        law: games::wythoff_law,
        parameters: Parameters::Default(1),
        build: |values| Wythoff::new(&values[0]).map(Ruleset::Wythoff),
    },
    Entry {
        name: "fibonacci",
        aliases: &["斐波那契"],
        usage: "fibonacci[:K]",
        example: ("fibonacci", "17"),
        a_move: games::fibonacci_move,
        law: games::fibonacci_law,
        parameters: Parameters::Default(2),
        build: |values| Fibonacci::new(&values[0]).map(Ruleset::Fibonacci),
    },
];

pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let name = name.trim().to_lowercase();
    let name = name.trim_end_matches("博弈");
    ENTRIES.iter().find(|entry| entry.name == name || entry.aliases.contains(&name))
}

/// A game whose parameters may be left open with `_`, for `batch` to read from each line.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub(crate) entry: &'static Entry,
    values: Vec<UBig>,
    /// The indices of the open parameters.
    holes: Vec<usize>,
}

impl Template {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let text = plain(typed);
        let (name, parameters) = text.split_once(':').map_or((&*text, None), |(name, rest)| (name, Some(rest)));
        let Some(entry) = find(name) else {
            let hint = nearest(&name.to_lowercase(), ENTRIES.iter().map(|entry| entry.name)).and_then(find);
            return Err(games::unknown_game(quoted(name), hint.map_or("", |entry| entry.example.0)).into());
        };
        let mut template = Self { entry, values: Vec::new(), holes: Vec::new() };
        let in_game = |error: Error| error.within(|fault| input::in_text(quoted(typed), fault));
        match (entry.parameters, parameters.filter(|text| !text.trim().is_empty())) {
            (Parameters::None, None) => {}
            (Parameters::None, Some(_)) => return Err(input::takes_no_parameter(entry.name).into()),
            (Parameters::Required, None) => return Err(input::needs_parameter(entry.name, entry.example.0).into()),
            (Parameters::Default(value), None) => template.values.push(value.into()),
            (_, Some(text)) => template.push(text).map_err(in_game)?,
        }
        if template.holes.is_empty() {
            template.fill(&[]).map_err(in_game)?;
        }
        Ok(template)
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

    pub(crate) fn holes(&self) -> usize {
        self.holes.len()
    }

    /// The game with these values in its holes.
    pub(crate) fn fill(&mut self, values: &[UBig]) -> Result<Ruleset> {
        for (&hole, value) in self.holes.iter().zip(values) {
            self.values[hole].clone_from(value);
        }
        (self.entry.build)(&self.values)
    }
}
