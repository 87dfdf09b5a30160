//! Solves a position, by theorem where there is one and by table otherwise.

use dashu_int::UBig;

use super::engine::Engine;
use super::position::{Position, Question};
use super::report::{Answer, Evidence};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::moves::Moves;
use crate::text::limits;

/// Keeps its tables from one position to the next, so the games must stay the same.
#[derive(Default)]
pub(crate) struct Solver {
    engine: Engine,
    /// The Grundy value of each part, if the last position needed them.
    pub(crate) values: Vec<UBig>,
}

impl Solver {
    /// Forgets the tables, because the games have changed.
    pub(crate) fn reset(&mut self) {
        self.engine = Engine::default();
    }

    pub(crate) fn solve(
        &mut self,
        position: &Position,
        question: Question,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<()> {
        answer.evidence = Evidence::Theorem;
        let mut moves = Moves::new(question.moves, &mut answer.moves, budget);
        self.values.clear();
        self.values.extend(position.parts.iter().map_while(|part| position.game_of(part).value(&part.coords)));
        if self.values.len() == position.parts.len() {
            let total = self.values.iter().fold(UBig::ZERO, |total, value| total ^ value);
            for (index, (part, value)) in position.parts.iter().zip(&self.values).enumerate() {
                if total.is_zero() || moves.has_enough() {
                    break;
                }
                moves.enter(index);
                position.game_of(part).moves_to(&part.coords, &(value ^ &total), &mut moves)?;
            }
            answer.grundy = Some(total);
        } else if let ([part], false) = (position.parts.as_slice(), question.grundy) {
            let game = position.game_of(part);
            if !game.moves_to(&part.coords, &UBig::ZERO, &mut moves)? {
                answer.evidence = Evidence::Searched;
                self.engine.winning_moves(game, &part.coords, &mut moves)?;
            }
            answer.grundy = moves.is_empty().then_some(UBig::ZERO);
        } else {
            return Err(Error::undecided(limits::no_method()));
        }
        answer.loses = moves.is_empty();
        moves.finish();
        Ok(())
    }
}
