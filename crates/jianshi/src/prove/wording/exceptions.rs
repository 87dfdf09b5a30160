//! The few positions at which a wording is wrong, and how they are added to it.

use dashu_int::UBig;
use jianshi_automata::Dfa;

use super::pattern::Pattern;
use crate::prove::allowance::{Allowance, Built};
use crate::prove::system::System;
use crate::prove::typed::LosingSet;
use crate::text::{Message, joined, proofs};

/// A reader can take in so many of each kind.
pub(super) const MOST_EXCEPTIONS: usize = 12;

type Position = Vec<UBig>;

pub(super) struct Exceptions {
    /// They lose, but the wording leaves them out.
    missed: Vec<Position>,
    /// They win, but the wording includes them.
    extra: Vec<Position>,
}

/// The positions of a set in ascending order, if there are at most `most`.
pub(super) fn members(set: &Dfa, system: System, most: usize) -> Option<Vec<Position>> {
    let mut words = Vec::new();
    let mut pending = vec![(set.start(), Vec::new())];
    while let Some((state, word)) = pending.pop() {
        for (letter, &after) in set.row(state).iter().enumerate() {
            let is_leading_zero = letter == 0 && word.is_empty();
            if after != 0 && !is_leading_zero {
                pending.push((after, [&word[..], &[letter]].concat()));
            }
        }
        // Every live state leads to some position, and a longer word has been round a cycle.
        if words.len() + pending.len() > most || word.len() > set.states() as usize {
            return None;
        }
        if set.is_accepting(state) {
            words.push(word);
        }
    }
    let number = |word: &[usize], track: usize| {
        let digits = word.iter().rev().flat_map(|&letter| set.alphabet().digits(letter).nth(track));
        digits.zip(system.places()).map(|(digit, place)| place * digit).sum()
    };
    let tracks = set.alphabet().tracks().len();
    let mut positions: Vec<Position> =
        words.iter().map(|word| (0..tracks).map(|track| number(word, track)).collect()).collect();
    positions.sort();
    Some(positions)
}

/// That the numbers with these `names` are one of the `positions`, as a condition.
pub(super) fn is_among(positions: &[Position], names: &[String]) -> String {
    let equals = |position: &Position| {
        joined(names.iter().zip(position).map(|(name, number)| format!("{name} == {number}")), " and ")
    };
    match (positions, names) {
        ([position], _) => equals(position),
        (_, [name]) => format!("{name} in {{{}}}", joined(positions.iter().flatten(), ", ")),
        _ => joined(positions.iter().map(|position| format!("({})", equals(position))), " or "),
    }
}

fn is_not_among(positions: &[Position], names: &[String]) -> String {
    match (positions, names) {
        ([position], [name]) => format!("{name} != {}", position[0]),
        _ => format!("not ({})", is_among(positions, names)),
    }
}

/// The condition in brackets, if it has the word `joint`.
pub(super) fn bracketed_if_it_has(joint: &str, condition: &str) -> String {
    if condition.contains(&format!(" {joint} ")) { format!("({condition})") } else { condition.to_owned() }
}

fn listed(positions: &[Position]) -> String {
    let shown = |numbers: &Position| match &numbers[..] {
        [number] => number.to_string(),
        _ => format!("({})", joined(numbers, ", ")),
    };
    joined(positions.iter().map(shown), ", ")
}

impl Exceptions {
    /// Where the `claimed` set is wrong, if that is at few positions.
    pub(super) fn of(claimed: &Dfa, set: &LosingSet, effort: &mut Allowance) -> Built<Option<Self>> {
        let claimed = claimed.and(&set.legal, effort)?;
        let Some(missed) = members(&set.losing.without(&claimed, effort)?, set.system, MOST_EXCEPTIONS) else {
            return Ok(None);
        };
        let extra = members(&claimed.without(&set.losing, effort)?, set.system, MOST_EXCEPTIONS);
        Ok(extra.map(|extra| Self { missed, extra }))
    }

    pub(super) fn count(&self) -> usize {
        self.missed.len() + self.extra.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub(super) fn added_to_formula(&self, formula: &str, names: &[String]) -> String {
        let mut whole = formula.to_owned();
        if !self.extra.is_empty() && whole == Pattern::always(names) {
            whole = is_not_among(&self.extra, names);
        } else if !self.extra.is_empty() {
            whole = format!("{} and {}", bracketed_if_it_has("or", &whole), is_not_among(&self.extra, names));
        }
        if !self.missed.is_empty() && whole == Pattern::never(names) {
            whole = is_among(&self.missed, names);
        } else if !self.missed.is_empty() {
            let missed = is_among(&self.missed, names);
            let missed = if self.missed.len() == 1 { bracketed_if_it_has("and", &missed) } else { missed };
            whole = format!("{} or {missed}", bracketed_if_it_has("and", &whole));
        }
        whole
    }

    pub(super) fn added_to_words(&self, words: Message) -> Message {
        match (self.missed.is_empty(), self.extra.is_empty()) {
            (true, true) => words,
            (false, true) => proofs::except_losing(words, listed(&self.missed)),
            (true, false) => proofs::except_winning(words, listed(&self.extra)),
            (false, false) => proofs::except_both(words, listed(&self.missed), listed(&self.extra)),
        }
    }

    /// The words for a pattern that has no sentence of its own.
    pub(super) fn added_to_pattern(&self, pattern: &Pattern, names: &[String]) -> Message {
        match pattern {
            Pattern::Formula(text) if *text == Pattern::never(names) => proofs::is_one_of(listed(&self.missed)),
            Pattern::Formula(text) if *text == Pattern::always(names) => proofs::is_none_of(listed(&self.extra)),
            Pattern::Formula(text) => self.added_to_words(Message::verbatim(text)),
            _ => unreachable!("only a formula lacks a sentence"),
        }
    }
}
