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
use crate::text::{Message, games};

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
    aliases: &'static [&'static str],
    /// The name with its parameters as letters.
    pub(crate) usage: &'static str,
    /// A game and a position to try.
    pub(crate) example: (&'static str, &'static str),
    pub(crate) a_move: fn() -> Message,
    pub(crate) law: fn() -> Message,
    pub(super) parameters: Parameters,
    pub(super) build: fn(&[UBig]) -> Result<Ruleset>,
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
    Entry {
        name: "subtract",
        aliases: &[],
        usage: "subtract:1,3,4",
        example: ("subtract:1,3,4", "10 20"),
        a_move: games::subtract_move,
        law: games::subtract_law,
        parameters: Parameters::Set,
        build: |values| written::subtract(&values.iter().map(|value| (value, value)).collect::<Vec<_>>()),
    },
    Entry {
        name: "squares",
        aliases: &[],
        usage: "squares",
        example: ("squares", "25"),
        a_move: games::squares_move,
        law: games::squares_law,
        parameters: Parameters::None,
        build: |_| written::compile("squares", "n -> n - k*k", &[]),
    },
    Entry {
        name: "octal",
        aliases: &[],
        usage: "0.d1d2..., 4.d1...",
        example: ("0.07", "20"),
        a_move: games::octal_move,
        law: games::octal_law,
        parameters: Parameters::None,
        build: |_| Err(games::bad_octal("octal").into()),
    },
    Entry {
        name: "kayles",
        aliases: &[],
        usage: "kayles",
        example: ("kayles", "5 7"),
        a_move: games::kayles_move,
        law: games::kayles_law,
        parameters: Parameters::None,
        build: |_| written::octal("kayles", "0.77"),
    },
    Entry {
        name: "dawson",
        aliases: &[],
        usage: "dawson",
        example: ("dawson", "13"),
        a_move: games::dawson_move,
        law: games::dawson_law,
        parameters: Parameters::None,
        build: |_| written::octal("dawson", "0.137"),
    },
    Entry {
        name: "officers",
        aliases: &[],
        usage: "officers",
        example: ("officers", "20"),
        a_move: games::officers_move,
        law: games::officers_law,
        parameters: Parameters::None,
        build: |_| written::octal("officers", "0.6"),
    },
    Entry {
        name: "grundy",
        aliases: &[],
        usage: "grundy",
        example: ("grundy", "13"),
        a_move: games::grundy_move,
        law: games::grundy_law,
        parameters: Parameters::None,
        build: |_| written::compile("grundy", "n -> split(k, n - k) if 2*k < n", &[]),
    },
    Entry {
        name: "lasker",
        aliases: &[],
        usage: "lasker",
        example: ("lasker", "2 2 3"),
        a_move: games::lasker_move,
        law: games::lasker_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Lasker(Lasker)),
    },
    Entry {
        name: "moore",
        aliases: &[],
        usage: "moore:K",
        example: ("moore:2", "3 5 6 9"),
        a_move: games::moore_move,
        law: games::moore_law,
        parameters: Parameters::Required,
        build: |values| Moore::new(&values[0]).map(Ruleset::Moore),
    },
    Entry {
        name: "staircase",
        aliases: &["阶梯"],
        usage: "staircase",
        example: ("staircase", "3 9 5 7 2"),
        a_move: games::staircase_move,
        law: games::staircase_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Staircase(Staircase)),
    },
    Entry {
        name: "euclid",
        aliases: &["欧几里得"],
        usage: "euclid",
        example: ("euclid", "34 12"),
        a_move: games::euclid_move,
        law: games::euclid_law,
        parameters: Parameters::None,
        build: |_| Ok(Ruleset::Euclid(Euclid)),
    },
];

pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let name = name.trim().to_lowercase();
    let name = name.trim_end_matches("博弈");
    ENTRIES.iter().find(|entry| entry.name == name || entry.aliases.contains(&name))
}
