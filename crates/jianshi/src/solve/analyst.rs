//! Solves one position after another, of any games.

use super::answer::{Answer, Ask};
use super::position::Sum;
use super::scripts::{self, Kept};
use super::solver::Plan;
use super::sum::Adder;
use crate::budget::Budget;
use crate::error::Result;
use crate::text::games;

/// Keeps its tables from one position to the next, so the games and the convention must not change.
pub(crate) struct Analyst {
    adder: Adder,
    of_scripts: Option<Box<Kept>>,
}

impl Analyst {
    pub(crate) fn new(plan: &'static Plan) -> Self {
        Self { adder: Adder::new(plan), of_scripts: None }
    }

    /// Forgets the tables, because the games have changed.
    #[cfg(feature = "cli")]
    pub(crate) fn reset(&mut self) {
        self.adder.reset();
        self.of_scripts = None;
    }

    /// Whether a sum of heaps of the only game loses, if their cells are at hand.
    #[inline]
    #[cfg(feature = "cli")]
    pub(crate) fn word_loses(&self, sum: &Sum, heaps: &[u64]) -> Option<bool> {
        self.adder.word_loses(sum, heaps)
    }

    #[inline]
    pub(crate) fn solve(&mut self, sum: &Sum, ask: Ask, budget: &Budget, answer: &mut Answer) -> Result<()> {
        if sum.convention.is_misere() && ask.grundy {
            Err(games::no_misere_values().into())
        } else if sum.terms.iter().any(|game| game.script().is_some()) {
            scripts::solve(&mut self.adder, self.of_scripts.get_or_insert_default(), sum, ask, budget, answer)
        } else {
            self.adder.solve(sum, ask, budget, answer)
        }
    }
}
