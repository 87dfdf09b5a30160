//! Short lists of positions: read off an automaton, and written as a condition or for a reader.

use dashu_int::UBig;
use jianshi_automata::Dfa;

use crate::prove::system::System;
use crate::text::joined;

/// A reader can take in so many exceptions of each kind.
pub(super) const MOST_EXCEPTIONS: usize = 12;

pub(super) type Position = Vec<UBig>;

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

pub(super) fn is_not_among(positions: &[Position], names: &[String]) -> String {
    match (positions, names) {
        ([position], [name]) => format!("{name} != {}", position[0]),
        _ => format!("not ({})", is_among(positions, names)),
    }
}

/// The condition in brackets, if it has the word `joint`.
pub(super) fn bracketed_if_it_has(joint: &str, condition: &str) -> String {
    if condition.contains(&format!(" {joint} ")) { format!("({condition})") } else { condition.to_owned() }
}

pub(super) fn listed(positions: &[Position]) -> String {
    let shown = |numbers: &Position| match &numbers[..] {
        [number] => number.to_string(),
        _ => format!("({})", joined(numbers, ", ")),
    };
    joined(positions.iter().map(shown), ", ")
}
