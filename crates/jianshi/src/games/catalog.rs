//! The built-in games by name.

use dashu_int::UBig;

use super::euclid::Euclid;
use super::fibonacci::Fibonacci;
use super::lasker::Lasker;
use super::moore::Moore;
use super::nim::Nim;
use super::staircase::Staircase;
use super::wythoff::Wythoff;
use super::{Ruleset, written};
use crate::error::Result;
use crate::lang::script::Arguments;
use crate::text::{Language, Message, games, names};

/// What follows the colon.
#[derive(Clone, Copy, Debug)]
pub(super) enum Parameters {
    None,
    Required,
    Default(u8),
    /// Numbers and ranges.
    Set,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "service"), expect(dead_code))]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) title: fn() -> Message,
    /// Besides the Chinese title, with or without its 博弈.
    aliases: &'static [&'static str],
    /// The name with its parameters as letters.
    pub(crate) usage: &'static str,
    /// A game and a position to try.
    pub(crate) example: (&'static str, &'static str),
    pub(crate) a_move: fn() -> Message,
    /// The move with the parameter filled in and no convention named, unless `a_move` is that already.
    pub(crate) rule: Option<fn(&str) -> Message>,
    pub(crate) law: fn() -> Message,
    pub(super) parameters: Parameters,
    pub(super) build: fn(&[UBig]) -> Result<Ruleset>,
}

pub(crate) static ENTRIES: &[Entry] = &[
    Entry {
        name: "nim",
        title: names::nim,
        aliases: &[],
        usage: "nim",
        example: ("nim", "3 4 5"),
        a_move: games::nim_move,
        rule: None,
        law: games::nim_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Nim(Nim::UNLIMITED)),
    },
    Entry {
        name: "bash",
        title: names::bash,
        aliases: &["bachet"],
        usage: "bash:M",
        example: ("bash:3", "21"),
        a_move: games::bash_move,
        rule: Some(|limit| games::bash_rule(limit)),
        law: games::bash_law,
        parameters: Parameters::Required,
        build: |values| Nim::bash(&values[0]).map(Ruleset::Nim),
    },
    Entry {
        name: "wythoff",
        title: names::wythoff,
        aliases: &["捡石子"],
        usage: "wythoff[:A]",
        example: ("wythoff", "5 8"),
        a_move: games::wythoff_move,
        rule: Some(|gap| if gap.is_empty() { games::wythoff_rule() } else { games::wythoff_rule_with(gap) }),
        law: games::wythoff_law,
        parameters: Parameters::Default(1),
        build: |values| Wythoff::new(&values[0]).map(Ruleset::Wythoff),
    },
    Entry {
        name: "fibonacci",
        title: names::fibonacci,
        aliases: &[],
        usage: "fibonacci[:K]",
        example: ("fibonacci", "17"),
        a_move: games::fibonacci_move,
        rule: Some(|factor| games::fibonacci_rule(if factor.is_empty() { "2" } else { factor })),
        law: games::fibonacci_law,
        parameters: Parameters::Default(2),
        build: |values| Fibonacci::new(&values[0]).map(Ruleset::Fibonacci),
    },
    Entry {
        name: "subtract",
        title: names::subtract,
        aliases: &[],
        usage: "subtract:1,3,4",
        example: ("subtract:1,3,4", "10 20"),
        a_move: games::subtract_move,
        rule: Some(|amounts| games::subtract_rule(amounts.replace(',', ", "))),
        law: games::subtract_law,
        parameters: Parameters::Set,
        build: |values| written::subtract(&values.iter().map(|value| (value, value)).collect::<Vec<_>>()),
    },
    Entry {
        name: "squares",
        title: names::squares,
        aliases: &[],
        usage: "squares",
        example: ("squares", "25"),
        a_move: games::squares_move,
        rule: None,
        law: games::squares_law,
        parameters: Parameters::None,
        build: |_| written::compile("squares", "n -> n - k*k", &Arguments::default()),
    },
    Entry {
        name: "octal",
        title: names::octal,
        aliases: &[],
        usage: "0.d1d2..., 4.d1...",
        example: ("0.07", "20"),
        a_move: games::octal_move,
        rule: None,
        law: games::octal_law,
        parameters: Parameters::None,
        build: |_| Err(games::bad_octal("octal").into()),
    },
    Entry {
        name: "kayles",
        title: names::kayles,
        aliases: &[],
        usage: "kayles",
        example: ("kayles", "5 7"),
        a_move: games::kayles_move,
        rule: None,
        law: games::kayles_law,
        parameters: Parameters::None,
        build: |_| written::octal("kayles", "0.77"),
    },
    Entry {
        name: "dawson",
        title: names::dawson,
        aliases: &[],
        usage: "dawson",
        example: ("dawson", "13"),
        a_move: games::dawson_move,
        rule: None,
        law: games::dawson_law,
        parameters: Parameters::None,
        build: |_| written::octal("dawson", "0.137"),
    },
    Entry {
        name: "officers",
        title: names::officers,
        aliases: &[],
        usage: "officers",
        example: ("officers", "20"),
        a_move: games::officers_move,
        rule: None,
        law: games::officers_law,
        parameters: Parameters::None,
        build: |_| written::octal("officers", "0.6"),
    },
    Entry {
        name: "grundy",
        title: names::grundy,
        aliases: &[],
        usage: "grundy",
        example: ("grundy", "13"),
        a_move: games::grundy_move,
        rule: None,
        law: games::grundy_law,
        parameters: Parameters::None,
        build: |_| written::compile("grundy", "n -> split(k, n - k) if 2*k < n", &Arguments::default()),
    },
    Entry {
        name: "lasker",
        title: names::lasker,
        aliases: &[],
        usage: "lasker",
        example: ("lasker", "2 2 3"),
        a_move: games::lasker_move,
        rule: None,
        law: games::lasker_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Lasker(Lasker)),
    },
    Entry {
        name: "moore",
        title: names::moore,
        aliases: &[],
        usage: "moore:K",
        example: ("moore:2", "3 5 6 9"),
        a_move: games::moore_move,
        rule: Some(|most| games::moore_rule(most)),
        law: games::moore_law,
        parameters: Parameters::Required,
        build: |values| Moore::new(&values[0]).map(Ruleset::Moore),
    },
    Entry {
        name: "staircase",
        title: names::staircase,
        aliases: &[],
        usage: "staircase",
        example: ("staircase", "3 9 5 7 2"),
        a_move: games::staircase_move,
        rule: None,
        law: games::staircase_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Staircase(Staircase)),
    },
    Entry {
        name: "euclid",
        title: names::euclid,
        aliases: &[],
        usage: "euclid",
        example: ("euclid", "34 12"),
        a_move: games::euclid_move,
        rule: Some(|_| games::euclid_rule()),
        law: games::euclid_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Euclid(Euclid)),
    },
];

pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let name = name.trim().to_lowercase();
    let name = name.trim_end_matches("博弈");
    let is_titled = |entry: &Entry| (entry.title)().text(Language::Chinese).trim_end_matches("博弈") == name;
    ENTRIES
        .iter()
        .find(|entry| entry.name == name || entry.aliases.contains(&name) || !name.is_ascii() && is_titled(entry))
}
