//! The Grundy values of every position up to a maximum.

use std::ops::{Deref, DerefMut};

use dashu_int::UBig;

use super::game::Game;
#[cfg(feature = "service")]
use super::period::Period;
use super::region::Region;
use super::run::{LongRun, Snapshot};
use super::tabulate::Tabulation;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::Arity;
use crate::sequence::{Pause, Sequence};
use crate::solve::{self, PLAN};
use crate::text::limits;

/// The values, with the names of a position's numbers.
pub(crate) struct Values<'a> {
    pub(crate) names: Vec<String>,
    values: solve::Values<'a>,
}

impl<'a> Deref for Values<'a> {
    type Target = solve::Values<'a>;

    fn deref(&self) -> &Self::Target {
        &self.values
    }
}

impl DerefMut for Values<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.values
    }
}

/// How many numbers a position has: as many as were asked for, or a single heap, or the game's own count.
pub(crate) fn heaps(game: &Game, asked: Option<usize>) -> usize {
    let form = game.rules.form();
    asked.unwrap_or(if form.arity == Arity::Heaps { 1 } else { form.heaps })
}

/// Reads the values up to `max`, in a run that is not saved.
pub(crate) fn read<T>(
    game: &Game,
    max: &UBig,
    asked_heaps: Option<usize>,
    budget: &Budget,
    read: impl FnOnce(&mut Values) -> Result<T>,
) -> Result<T> {
    let heaps = heaps(game, asked_heaps);
    read(&mut Values::new(game, max, heaps, &mut LongRun::for_values(game, heaps), &mut |_| Ok(()), budget)?)
}

impl<'a> Values<'a> {
    /// For positions of so many `heaps`. The `run` may have been resumed, and calls `pause` now and then.
    pub(crate) fn new(
        game: &Game,
        max: &UBig,
        heaps: usize,
        run: &'a mut LongRun,
        pause: &'a mut dyn FnMut(Snapshot) -> Result<()>,
        budget: &'a Budget,
    ) -> Result<Self> {
        game.require_normal_play()?;
        let region = Region { heaps: Some(heaps), max: Some(max.clone()), ..Region::unbounded() };
        let Tabulation { rules, scope, names, .. } = Tabulation::new(game, &region)?;
        let pause: Box<Pause> = Box::new(|sequence: &Sequence| pause(Snapshot(sequence)));
        let run = run.0.as_mut().map(|sequence| (sequence, pause));
        Ok(Self { names, values: solve::Values::new(&PLAN, &rules, scope, run, budget)? })
    }

    /// The period of the `game`, if a theorem gives it or these values prove it.
    #[cfg(feature = "service")]
    pub(crate) fn period(&mut self, game: &Game) -> Result<Option<Period>> {
        Ok(self.values.period(&game.rules)?.map(Period))
    }
}

impl Game {
    /// The Grundy values of the positions up to `max`, the last number changing fastest. A one-heap
    /// game gives those of single heaps. A position that `legal` rules out has none.
    ///
    /// ```
    /// let game: jianshi::Game = "n -> n - k*k".parse()?;
    /// assert_eq!(game.values(4, &jianshi::Budget::default())?, [0, 1, 0, 1, 2].map(Some));
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input under the misère convention; undecided if the budget runs out.
    pub fn values(&self, max: u64, budget: &Budget) -> Result<Vec<Option<u64>>> {
        read(self, &max.into(), None, budget, |values| {
            let mut all = Vec::new();
            let count = values.names.iter().fold(1u128, |count, _| count.saturating_mul(u128::from(max) + 1));
            budget.reserve(count.saturating_mul(32), limits::the_rows)?;
            values.each(|_, value| {
                all.push(value);
                Result::Ok(())
            })?;
            Ok(all)
        })
    }
}
