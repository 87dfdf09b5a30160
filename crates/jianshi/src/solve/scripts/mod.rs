//! Solves a position that has a part of a [script](crate::lang::script), which only a search can serve.

mod by_values;
mod chosen;
mod players;
mod whole;

use hashbrown::HashMap;

use super::position::Sum;
use super::sum::{Adder, Answer, Ask};
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::script::Script;
use crate::model::{Evidence, OutcomeClass, Pieces, Side, Want};
use crate::search::spaces::{Ending, Retrograde, Smith};
use crate::text::{limits, methods, scripts};
use players::{Player, Players, Tagged};

#[derive(Default)]
struct Searches {
    ending: Ending,
    smith: Smith,
}

/// What is kept from one position to the next.
#[derive(Default)]
pub(super) struct Kept {
    /// By the tag of a game.
    of_parts: HashMap<usize, Searches>,
    ending_sums: Ending,
    drawn_sums: Retrograde,
}

impl Kept {
    fn bytes_of_parts(&self) -> u64 {
        self.of_parts.values().map(|searches| searches.ending.bytes() + searches.smith.bytes()).sum()
    }

    /// All but that of one game's parts.
    fn bytes_beside(&self, tag: Option<usize>) -> u64 {
        let own = tag
            .and_then(|tag| self.of_parts.get(&tag))
            .map_or(0, |searches| searches.ending.bytes() + searches.smith.bytes());
        self.bytes_of_parts() - own + self.ending_sums.bytes() + self.drawn_sums.bytes()
    }
}

struct Solving<'a> {
    /// For the parts of compiled games.
    adder: &'a mut Adder,
    kept: &'a mut Kept,
    sum: &'a Sum,
    players: Players<'a>,
    has_draws: bool,
    has_sides: bool,
    want: Want,
    budget: &'a Budget,
}

impl Solving<'_> {
    /// Visits the options of a part, from a list, so that `visit` may search.
    fn each_listed(
        &mut self,
        part: &Tagged,
        side: Option<Side>,
        visit: &mut dyn FnMut(&mut Self, &Pieces) -> Result<bool>,
    ) -> Result<()> {
        let mut options = Vec::new();
        let mut bytes = 0;
        self.players.get(part.tag).each_move(&part.words, side, &mut |option| {
            bytes += 3 * size_of::<Pieces>() as u128 + 24 * option.words().len() as u128;
            options.push(option.clone());
            self.budget.reserve_so_far(bytes, limits::the_search).map(|()| true)
        })?;
        for option in &options {
            if !visit(self, option)? {
                break;
            }
        }
        Ok(())
    }

    fn is_over(&mut self) -> Result<bool> {
        for (index, part) in self.sum.parts.iter().enumerate() {
            if self.sum.game_of(part).script().is_some_and(|script| script.has_win()) {
                let part = self.players.part(index)?;
                if let Player::Script(_, mover) = self.players.get(part.tag)
                    && mover.is_won(&part.words)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn solve(&mut self, wants_value: bool, answer: &mut Answer) -> Result<()> {
        if self.is_over()? {
            answer.set_class(OutcomeClass::Loss);
            return Ok(());
        }
        let budget = self.budget;
        let values_add_up = !self.has_sides && !self.sum.convention.is_misere();
        // One part that may draw is searched breadth first, which often needs few of the positions that it reaches.
        let is_lone_and_loopy = self.has_draws && self.sum.parts.len() == 1;
        let appraisal = if values_add_up && (wants_value || !is_lone_and_loopy) {
            budget.trial(methods::search_of_parts, || self.appraise(answer))?
        } else {
            None
        };
        if let Some(appraisal) = &appraisal
            && !is_lone_and_loopy
        {
            return self.by_values(appraisal, answer);
        }
        budget
            .trial(if self.has_draws { methods::retrograde } else { methods::search_of_sums }, || self.whole(answer))?;
        answer.grundy = match appraisal {
            Some(appraisal) => appraisal.total.value(),
            None if values_add_up && answer.loses => Some(0u8.into()),
            None if values_add_up && wants_value && !answer.draws => self.value_by_trial()?,
            None => None,
        };
        Ok(())
    }
}

pub(super) fn solve(
    adder: &mut Adder,
    kept: &mut Kept,
    sum: &Sum,
    ask: Ask,
    budget: &Budget,
    answer: &mut Answer,
) -> Result<()> {
    let any = |test: fn(&Script) -> bool| sum.terms.iter().filter_map(|game| game.script()).any(test);
    let has_sides = any(Script::has_sides);
    if has_sides && ask.grundy {
        return Err(scripts::no_values_with_sides().into());
    } else if sum.convention.is_misere() && any(Script::has_win) {
        return Err(scripts::win_in_misere().into());
    }
    *answer = Answer::default();
    answer.grounds.evidence = Evidence::Searched;
    let players = Players::new(sum, budget);
    let has_draws = any(|script| script.has_draws);
    Solving { adder, kept, sum, players, has_draws, has_sides, want: ask.moves, budget }.solve(ask.grundy, answer)
}
