//! Sums in misère play, where Grundy values do not add up.
//!
//! The parts of each game are numbered so that options come first, and then taken in that order. [`Quotient`] gives
//! each a class of the misère quotient. [`Values`] gives each its Grundy value, and notices whether the game is tame.

mod allowance;
mod count;
mod genus;
mod large;
mod options;
mod parts;
mod quotient;
mod values;

pub(crate) use count::HeapClasses;
pub(crate) use genus::{Genus, GenusSearch, genera_together};
pub(crate) use jianshi_misere::{Class, Monoid};
pub(crate) use large::LargeHeaps;
pub(crate) use parts::{Catalog, Place, can_be_numbered};
pub(crate) use quotient::Quotient;
pub(crate) use values::{NimValue, Values};

use crate::model::letters;

/// A product of generators as text, such as `ab^2`. They ascend.
pub(crate) fn spelt(word: &[u32]) -> String {
    let power = |same: &[u32]| {
        let letter = letters().nth(same[0] as usize).unwrap_or_default();
        if same.len() == 1 { letter } else { format!("{letter}^{}", same.len()) }
    };
    if word.is_empty() { "1".to_owned() } else { word.chunk_by(u32::eq).map(power).collect() }
}

/// What a class is called.
pub(crate) fn name(monoid: &Monoid, class: Class) -> String {
    spelt(&monoid.word(class))
}
