//! Solves a sum in which every list keeps its length, as one of compiled games.

use dashu_int::{IBig, UBig};

use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::games::Ruleset;
use crate::lang::script::Coordinate;
use crate::model::Want;
use crate::solve::answer::{Answer, Ask};
use crate::solve::position::{Part, Sum};
use crate::solve::solver::{Attempt, Plan};
use crate::solve::sum::Adder;
use crate::text::methods;

pub(super) struct WrittenOut {
    adder: Adder,
    /// The compiled games, which only grow in number, since the adder knows them by their places.
    games: Vec<Ruleset>,
    /// For a term and a count of numbers, the place of its game, if it can be written out.
    places: Vec<((usize, usize), Option<usize>)>,
}

impl WrittenOut {
    pub(super) fn new(plan: &'static Plan) -> Self {
        Self { adder: Adder::new(plan), games: Vec::new(), places: Vec::new() }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.adder.bytes()
    }

    fn compiled(&mut self, sum: &Sum, part: &Part) -> Option<Part> {
        let key = (part.term, part.coords.len());
        let place = self.places.iter().find(|(known, _)| *known == key).map(|(_, place)| *place).unwrap_or_else(|| {
            let game = match sum.game_of(part) {
                Ruleset::Script(game) => game.written_out(part.coords.len()),
                game => Some(game.clone()),
            };
            let place = game.is_some().then_some(self.games.len());
            self.games.extend(game);
            self.places.push((key, place));
            place
        });
        Some(Part { term: place?, coords: part.coords.clone() })
    }

    pub(super) fn solve(&mut self, sum: &Sum, ask: Ask, budget: &Budget, answer: &mut Answer) -> Result<Attempt<()>> {
        let Some(parts) = sum.parts.iter().map(|part| self.compiled(sum, part)).collect() else {
            return Ok(Attempt::Declined(methods::cannot_be_written_out));
        };
        let compiled = Sum { terms: self.games.clone(), parts, ..sum.clone() };
        // A bag's moves come in another order once it is sorted again, so the first is known only from them all.
        let moves = if ask.moves == Want::Any { Want::Any } else { Want::All };
        let mut found = Answer::default();
        match self.adder.solve(&compiled, Ask { moves, ..ask }, &budget.untraced(), &mut found) {
            // The search will name the fault in the user's own words.
            Err(error) if error.kind() == ErrorKind::BadInput => {
                return Ok(Attempt::Declined(methods::rules_fail_elsewhere));
            }
            solved => solved?,
        }
        for step in &mut found.moves {
            let part = &sum.parts[step.part];
            let Some(script) = sum.game_of(part).script() else { continue };
            if script.layout.coordinates == [Coordinate::Bag] {
                step.to[0].sort_unstable();
            }
            step.taken = IBig::from(part.coords.iter().sum::<UBig>()) - step.to[0].iter().sum::<UBig>();
        }
        found.moves.sort_unstable();
        found.moves.dedup();
        found.moves.truncate(if ask.moves == Want::All { usize::MAX } else { 1 });
        found.grounds.periods.clear();
        *answer = found;
        Ok(Attempt::Done(()))
    }
}
