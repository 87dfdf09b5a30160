//! The rules of a game in progress, in words for its players.

use super::Contest;
use crate::explain::phrase::shown;
use crate::games::Ruleset;
use crate::games::catalog::{self, Entry};
use crate::number::brief;
use crate::text::typed::quoted;
use crate::text::{Message, games, joined, names, play};

/// Rules that are longer are cut off.
const MOST_CHARACTERS: usize = 400;

/// The moves of an octal or hexadecimal code such as `0.137`, digit by digit, unless it is none or has too many to read.
fn octal_rule(code: &str) -> Option<Message> {
    const MOST_DIGITS: usize = 8;
    let (whole, digits) = code.split_once('.').filter(|(whole, _)| ["0", "4", "8", "C", "c"].contains(whole))?;
    let whole = u32::from_str_radix(whole, 16).ok()?;
    let digits: Vec<u32> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let mut moves = Vec::from_iter((whole & 4 != 0).then(games::octal_split));
    moves.extend((whole & 8 != 0).then(games::split_in_three));
    for (taken, digit) in (1..).zip(digits).filter(|(_, digit)| *digit > 0) {
        let leavings = [games::no_piece(), games::one_piece(), games::two_pieces(), games::three_pieces()];
        let allowed = (0..).zip(leavings).filter(|(bit, _)| digit >> bit & 1 == 1).map(|(_, left)| left);
        moves.push(games::octal_rule(taken, Message::join(&allowed.collect::<Vec<Message>>(), &games::or())));
    }
    (1..=MOST_DIGITS).contains(&moves.len()).then(|| Message::join(&moves, &games::or_else()))
}

/// The catalogue's entry for a name such as `bash:3`, and what follows the colon.
fn entry(name: &str) -> Option<(&'static Entry, &str)> {
    let (family, parameter) = name.split_once(':').unwrap_or((name, ""));
    Some((catalog::find(family)?, parameter))
}

impl Contest {
    /// What a part remembers of earlier moves, if anything.
    pub(crate) fn memory(&self, part: usize) -> Option<Message> {
        let (game, coords) = (self.game(part), &self.position.parts[part].coords);
        if let Ruleset::Fibonacci(_) = game {
            return (!coords[0].is_zero()).then(|| play::at_most(brief((&coords[1]).min(&coords[0]))));
        }
        let Some(program) = self.program(part) else {
            // The heaps alone do not show where a list begins and ends.
            let layout = &game.script()?.layout;
            let is_plain = layout.lists == 0 || layout.coordinates.len() == 1 && self.position.parts.len() == 1;
            return (!is_plain).then(|| Message::verbatim(quoted(&shown(game, coords))));
        };
        let axes = (0..coords.len()).filter(|&axis| !game.counts_stones(axis));
        let values = joined(axes.map(|axis| format!("{} = {}", program.names[axis], brief(&coords[axis]))), ", ");
        (!values.is_empty()).then(|| Message::verbatim(values))
    }

    /// The most that any move takes from a part, if the game's parameter says so.
    pub(crate) fn limit(&self, part: usize) -> Option<Message> {
        let Ruleset::Nim(nim) = self.game(part) else { return None };
        let heap = &self.position.parts[part].coords[0];
        let limit = nim.period()? - 1u8;
        (!heap.is_zero()).then(|| play::at_most(brief(heap.min(&limit))))
    }

    fn source(&self, term: usize) -> &str {
        let script = self.position.terms[term].script().map(|script| &*script.source);
        script.or(self.programs[term].as_ref().map(|program| &*program.source)).unwrap_or_default()
    }

    /// What one term's game is called, as a heading.
    pub(crate) fn title(&self, term: usize) -> Message {
        let game = &self.position.terms[term];
        let name = game.name();
        match entry(&name) {
            Some((entry, _)) => (entry.title)(),
            None if name == self.source(term).trim() => names::written(),
            None if octal_rule(&name).is_some() => {
                let is_octal = name.chars().all(|digit| digit == '.' || digit.is_digit(8));
                play::with_code(if is_octal { names::octal() } else { names::hexadecimal() }, name)
            }
            None => Message::verbatim(game.quoted_name()),
        }
    }

    /// What a move is in one term's game: a sentence, or else the rules.
    pub(crate) fn rules(&self, term: usize) -> Message {
        let source = self.source(term);
        let name = self.position.terms[term].name();
        let sentence = match entry(&name) {
            Some((entry, parameter)) => Some(entry.rule.map_or_else(entry.a_move, |rule| rule(parameter))),
            None => octal_rule(&name),
        };
        if let Some(sentence) = sentence {
            return play::rule(self.title(term), sentence);
        }
        let rules = match &self.programs[term] {
            Some(program) => crate::lang::closed(source, &program.parameters).unwrap_or_default(),
            None => {
                let statements = source.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
                joined(statements.filter(|line| !line.is_empty()), "\n")
            }
        };
        let rules: String = joined(rules.lines(), "; ").chars().take(MOST_CHARACTERS).collect();
        if name == source.trim() { Message::verbatim(rules) } else { play::rule(self.title(term), rules) }
    }
}
