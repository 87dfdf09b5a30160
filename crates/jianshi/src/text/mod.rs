//! Everything that jianshi says to a person, in English and Chinese.
//!
//! Each message is a function declared with both wordings, so a missing translation or a misspelt
//! placeholder fails to compile.

use std::fmt::Display;

/// Declares messages: `name(arguments) => "English", "中文";`. An argument written `states: "state"`
/// is a count, which English follows with that noun in the singular or the plural.
macro_rules! messages {
    ($($name:ident($($argument:ident $(: $noun:literal)?),*) => $english:literal, $chinese:literal;)*) => {$(
        #[cold]
        #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the full build says everything"))]
        pub(crate) fn $name($($argument: impl $crate::text::Localize),*) -> $crate::text::Message {
            use $crate::text::Language;
            let varies = false $(|| $argument.varies())*;
            $crate::text::Message::voiced(varies, |voice| {
                $(
                    let $argument = $argument.localize(voice);
                    $(let $argument = $crate::text::counted($argument, $noun, voice.language);)?
                )*
                match voice.language {
                    Language::English => format!($english),
                    Language::Chinese => format!($chinese),
                }
            })
        }
    )*};
}

pub(crate) mod answers;
pub(crate) mod certificates;
#[cfg(feature = "cli")]
pub(crate) mod command;
pub(crate) mod games;
pub(crate) mod grid;
pub(crate) mod guesses;
#[cfg(feature = "cli")]
pub(crate) mod help;
pub(crate) mod input;
pub(crate) mod lessons;
pub(crate) mod limits;
mod message;
pub(crate) mod methods;
pub(crate) mod misere;
pub(crate) mod names;
pub(crate) mod periods;
#[cfg(feature = "service")]
pub(crate) mod play;
pub(crate) mod programs;
pub(crate) mod proofs;
pub(crate) mod rules;
pub(crate) mod scripts;
#[cfg(feature = "service")]
pub(crate) mod server;
pub(crate) mod settings;
pub(crate) mod typed;

pub use message::Language;
pub(crate) use message::{Interface, Localize, Message};

fn counted(count: String, noun: &str, language: Language) -> String {
    match language {
        Language::English if count == "1" => format!("1 {noun}"),
        Language::English => format!("{count} {noun}s"),
        Language::Chinese => count,
    }
}

/// The items, written out with `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// The known name that `typed` is most likely a slip for, if any is like it: one edit in three letters
/// away, or its beginning, or a part of it.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// No name is longer, and comparing takes the product of the lengths.
    const LONGEST: usize = 40;
    let typed: String = typed.chars().take(LONGEST).collect();
    let length = typed.chars().count();
    let remoteness = |name: &str| {
        let edits = strsim::damerau_levenshtein(&typed, name);
        let name_length = name.chars().count();
        let shares_a_stem = length.min(name_length) >= 3 && (name.starts_with(&typed) || typed.contains(name));
        if shares_a_stem {
            Some((edits.min(2), 0))
        } else {
            (edits < length && edits <= (length.max(name_length) / 3).max(1)).then_some((edits, 1))
        }
    };
    let alike = known.into_iter().filter_map(|name| Some((remoteness(name)?, name)));
    alike.min_by_key(|(remoteness, _)| *remoteness).map(|(_, name)| name)
}

/// Ends a complaint about a name: with the one that was probably meant, or else with a full stop.
pub(crate) fn or_did_you_mean(meant: Option<&str>) -> Message {
    meant.map_or_else(input::full_stop, |name| input::did_you_mean(typed::quoted(name)))
}
