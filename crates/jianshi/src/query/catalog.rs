//! The built-in games, as the front ends list them.

use serde_json::{Value, json};

#[cfg(feature = "cli")]
pub(crate) use crate::games::catalog::find;
pub(crate) use crate::games::catalog::{ENTRIES, Entry};
use crate::text::Language;

pub(crate) fn example(entry: &Entry) -> String {
    format!("jianshi solve {} {}", entry.example.0, entry.example.1)
}

pub(crate) fn describe(entry: &Entry, language: Language) -> Value {
    json!({
        "name": entry.name,
        "title": (entry.title)().text(language),
        "usage": entry.usage,
        "move": (entry.a_move)().text(language),
        "law": (entry.law)().text(language),
        "example": example(entry),
        "game": entry.example.0,
        "numbers": entry.example.1,
    })
}

pub(crate) fn list(language: Language) -> Value {
    json!({ "games": ENTRIES.iter().map(|entry| describe(entry, language)).collect::<Value>() })
}
