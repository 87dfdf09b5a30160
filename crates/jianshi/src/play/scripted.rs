//! The moves of a part whose rules are a script, and how a player may tell them.

use dashu_int::{IBig, UBig};
use hashbrown::HashSet;

use super::Contest;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::Wanted;
use crate::lang::script::{Coordinate, Mover, row};
use crate::model::{Coords, Step};
use crate::text::typed::plain;
use crate::text::{Language, joined, limits};

/// Text without what may differ between two ways of typing one move.
fn skeleton(text: &str) -> String {
    let mut spaced = String::new();
    for character in plain(text).to_lowercase().chars() {
        match character {
            '[' | '{' => spaced.push_str(" [ "),
            ']' | '}' => spaced.push_str(" ] "),
            '+' | '|' => spaced.extend([' ', character, ' ']),
            ',' | '(' | ')' | '.' => spaced.push(' '),
            _ => spaced.push(character),
        }
    }
    joined(spaced.split_whitespace(), " ")
}

impl Contest {
    pub(crate) fn has_scripts(&self) -> bool {
        self.programs.iter().any(Option::is_none)
    }

    /// Whether some part passes its game's `win`, which ends the whole sum.
    pub(super) fn is_won(&self, budget: &Budget) -> Result<bool> {
        for part in &self.position.parts {
            if let Some(script) = self.position.game_of(part).script().filter(|script| script.has_win())
                && Mover::new(script, budget).is_won(&row(&part.coords))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first so many moves in a part of a script that are to be kept.
    pub(super) fn scripted_steps(
        &self,
        part: usize,
        most: usize,
        budget: &Budget,
        keep: impl Fn(&Step) -> bool,
    ) -> Result<Vec<Step>> {
        /// Each number is held as a big integer twice, and perhaps as text.
        const NUMBER_BYTES: u128 = 128;
        let game = self.game(part);
        let from = &self.position.parts[part].coords;
        let (mut steps, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
        let Some(script) = game.script() else { return Ok(steps) };
        Mover::new(script, budget).each_option(&row(from), Some(self.position.side), &mut |option| {
            let needed: u128 =
                option.iter().map(|(piece, copies)| NUMBER_BYTES * (copies * (piece.len() + 2)) as u128).sum();
            budget.check()?;
            budget.reserve(bytes + needed, || limits::the_move_list(steps.len() + 1))?;
            let mut pieces: Vec<&[i64]> =
                option.iter().flat_map(|(piece, copies)| std::iter::repeat_n(piece, copies)).collect();
            pieces.sort_by_cached_key(|piece| script.layout.unpack(piece));
            let coords = |piece: &[i64]| piece.iter().map(|&number| UBig::from(number as u64)).collect::<Coords>();
            let mut step = Step { part, taken: IBig::ZERO, to: pieces.into_iter().map(coords).collect() };
            let left: UBig = step.to.iter().flat_map(|piece| game.heaps(piece)).sum();
            step.taken = IBig::from(game.heaps(from).sum::<UBig>()) - left;
            if keep(&step) && seen.insert(step.to.clone()) {
                bytes += needed;
                steps.push(step);
            }
            Ok(steps.len() < most)
        })?;
        Ok(steps)
    }

    /// Whether a move leaves these heaps of its part. Those of a bag may come in any order, and a move may drop an
    /// empty one.
    pub(super) fn leaves(&self, step: &Step, wanted: &[Wanted]) -> bool {
        let game = self.game(step.part);
        let mut left: Vec<&UBig> = step.to.iter().flat_map(|piece| game.heaps(piece)).collect();
        let exact = wanted.iter().map(|heap| if let Wanted::Exactly(size) = heap { Some(size) } else { None });
        let Some(mut exact) = exact.collect::<Option<Vec<&UBig>>>() else { return false };
        if exact.len() > left.len() {
            exact.retain(|size| !size.is_zero());
            left.retain(|size| !size.is_zero());
        }
        let coordinates = game.script().map(|script| &script.layout.coordinates[..]);
        if matches!(coordinates, Some([Coordinate::Bag | Coordinate::Number])) {
            exact.sort_unstable();
            left.sort_unstable();
        }
        exact == left
    }

    /// The position after a move, with `+` between parts and `|` between games. It has no comma.
    pub(super) fn spelling(&self, step: &Step) -> String {
        let terms = self.position.terms.iter().enumerate().map(|(term, game)| {
            let parts = self.position.after(step).filter(|(other, _)| *other == term);
            let spelt = |part: &Coords| {
                game.script().map_or_else(|| joined(part, " "), |script| script.layout.spell(&row(part)))
            };
            let text = joined(parts.map(|(_, part)| spelt(part)), " + ");
            if text.is_empty() { "()".to_owned() } else { text }
        });
        joined(terms, " | ")
    }

    /// The move that was typed as [`Self::notation`] or [`Self::say`] gives it, if there is one.
    pub(super) fn spelt_as(&self, typed: &str, budget: &Budget) -> Result<Option<Step>> {
        /// A compiled game may have more moves than could be listed. Its others are found by their numbers.
        const MOST_LISTED: usize = 1 << 10;
        let typed = skeleton(typed);
        let is_meant = |step: &Step| {
            let is_said = |language: Language| skeleton(self.say(step).text(language)) == typed;
            skeleton(&self.spelling(step)) == typed || is_said(Language::English) || is_said(Language::Chinese)
        };
        for part in 0..self.position.parts.len() {
            let steps = match self.program(part) {
                Some(_) => self.options_in(part, MOST_LISTED, budget)?.0,
                None => self.scripted_steps(part, 1, budget, is_meant)?,
            };
            if let Some(step) = steps.into_iter().find(is_meant) {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

/// A typed move without the signs that only [`Contest::spelling`] has.
pub(super) fn without_signs(typed: &str) -> String {
    let typed = plain(typed);
    if typed.contains(char::is_alphabetic) {
        typed.to_string()
    } else {
        typed.replace("()", " ").replace(['[', ']', '{', '}', '+', '|'], " ")
    }
}
