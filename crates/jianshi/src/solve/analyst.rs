//! Solves one position after another, of any games.

use super::answer::{Answer, Ask};
use super::misere;
use super::position::Sum;
use super::scripts::{self, Kept};
use super::solver::{Plan, Solvers};
use super::sum::Adder;
use crate::budget::Budget;
use crate::error::Result;
#[cfg(feature = "cli")]
use crate::games::Arity;
use crate::text::games;

/// Keeps its tables from one position to the next, so the games and the convention must not change.
pub(crate) struct Analyst {
    adder: Adder,
    of_scripts: Option<Box<Kept>>,
    of_misere_sums: Solvers,
}

impl Analyst {
    pub(crate) fn new(plan: &'static Plan) -> Self {
        Self { adder: Adder::new(plan), of_scripts: None, of_misere_sums: Solvers::default() }
    }

    /// Forgets the tables, because the games have changed.
    #[cfg(feature = "cli")]
    pub(crate) fn reset(&mut self) {
        self.adder.reset();
        self.of_scripts = None;
        self.of_misere_sums.0.clear();
    }

    /// Whether a sum of heaps of the only game loses, if their cells are at hand.
    #[inline]
    #[cfg(feature = "cli")]
    pub(crate) fn word_loses(&self, sum: &Sum, heaps: &[u64]) -> Option<bool> {
        let game = &sum.terms[0];
        match self.of_misere_sums.0.first() {
            Some((_, solver)) if game.form().arity == Arity::Heaps && !game.starts_from(1) => {
                solver.word_loses(heaps).or_else(|| self.adder.word_loses(sum, heaps))
            }
            _ => self.adder.word_loses(sum, heaps),
        }
    }

    #[inline]
    pub(crate) fn solve(&mut self, sum: &Sum, ask: Ask, budget: &Budget, answer: &mut Answer) -> Result<()> {
        if sum.convention.is_misere() && ask.grundy {
            Err(games::no_misere_values().into())
        } else if misere::is_wild(sum) {
            misere::solve(self.adder.plan, &mut self.of_misere_sums, sum, ask, budget, answer)
        } else if sum.has_a_script() {
            scripts::solve(&mut self.adder, self.of_scripts.get_or_insert_default(), sum, ask, budget, answer)
        } else {
            self.adder.solve(sum, ask, budget, answer)
        }
    }
}
