//! The Grundy values of every position up to a maximum.

use dashu_int::UBig;

use super::game::Game;
use super::judge::Judge;
use super::region::Region;
use super::tabulate::Tabulation;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::Arity;
use crate::table::grid::Goal;
use crate::text::games;

pub(crate) struct Values<'a> {
    /// The names of a position's numbers.
    pub(crate) names: Vec<String>,
    pub(crate) max: u64,
    judge: Judge<'a>,
    budget: &'a Budget,
}

impl<'a> Values<'a> {
    /// For single heaps, or for positions of the game's usual count of numbers.
    pub(crate) fn new(game: &Game, max: &UBig, heaps: Option<usize>, budget: &'a Budget) -> Result<Self> {
        if game.misere {
            return Err(games::no_misere_values().into());
        }
        let heaps = heaps.or((game.rules.form().arity == Arity::Heaps).then_some(1));
        let Tabulation { scope, names, .. } =
            Tabulation::new(game, &Region { heaps, max: Some(max.clone()), ..Region::unbounded() })?;
        let judge = Judge::new(game, scope.heaps, Goal::Value, Some(scope.word_max()), true, budget)?;
        scope.check_walk()?;
        Ok(Self { names, max: scope.word_max(), judge, budget })
    }

    /// The value of one position, or `None` if `legal` rules it out.
    pub(crate) fn get(&mut self, position: &[u64]) -> Result<Option<u64>> {
        self.judge.get(position)
    }

    /// Visits every position with its value, the last number changing fastest.
    pub(crate) fn each<E: From<crate::Error>>(
        &mut self,
        mut visit: impl FnMut(&[u64], Option<u64>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let (mut position, mut meter) = (vec![0; self.names.len()], Meter::new(self.budget));
        loop {
            meter.advance(8, position[0], self.max)?;
            visit(&position, self.get(&position)?)?;
            let Some(axis) = position.iter().rposition(|&number| number < self.max) else { return Ok(()) };
            position[axis] += 1;
            position[axis + 1..].fill(0);
        }
    }
}
