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
        pub(crate) fn $name($($argument: impl $crate::text::Localize),*) -> $crate::text::Message {
            use $crate::text::Language;
            $crate::text::Message::build(|language| {
                $(
                    let $argument = $argument.localize(language);
                    $(let $argument = $crate::text::counted($argument, $noun, language);)?
                )*
                match language {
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
#[cfg(feature = "cli")]
pub(crate) mod help;
pub(crate) mod input;
pub(crate) mod lessons;
pub(crate) mod limits;
pub(crate) mod periods;
#[cfg(feature = "cli")]
pub(crate) mod play;
pub(crate) mod proofs;
pub(crate) mod rules;
#[cfg(feature = "cli")]
pub(crate) mod server;
pub(crate) mod typed;

/// A language that answers and errors can be read in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// One piece of text in every language. Boxed, to keep a `Result` small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(Box<[String; 2]>);

impl Message {
    pub(crate) fn build(render: impl Fn(Language) -> String) -> Self {
        Self(Box::new([render(Language::English), render(Language::Chinese)]))
    }

    /// Text that needs no translation, such as a formula.
    pub(crate) fn verbatim(text: impl Display) -> Self {
        Self::build(|_| text.to_string())
    }

    pub(crate) fn text(&self, language: Language) -> &str {
        match language {
            Language::English => &self.0[0],
            Language::Chinese => &self.0[1],
        }
    }

    pub(crate) fn join(parts: &[Self], separator: &Self) -> Self {
        Self::build(|language| {
            let parts: Vec<&str> = parts.iter().map(|part| part.text(language)).collect();
            parts.join(separator.text(language))
        })
    }
}

/// What may fill a placeholder: a value, or another message.
pub(crate) trait Localize {
    fn localize(&self, language: Language) -> String;
}

impl<T: Display> Localize for T {
    fn localize(&self, _: Language) -> String {
        self.to_string()
    }
}

impl Localize for Message {
    fn localize(&self, language: Language) -> String {
        self.text(language).to_owned()
    }
}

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
