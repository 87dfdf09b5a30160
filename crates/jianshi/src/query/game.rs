//! A game with its play convention.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::region::Region;
use super::tabulate::Tabulation;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::games::catalog::Template;
use crate::number::Number;
use crate::text::games;

/// A game, parsed from the text that the command line takes: `nim`, `bash:3`, `wythoff`, …
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) rules: Ruleset,
    pub(crate) misere: bool,
}

impl Game {
    pub(crate) fn from_template(mut template: Template) -> Result<Self> {
        if template.holes() > 0 {
            return Err(games::hole_outside_batch().into());
        }
        Ok(Self { rules: template.fill(&[])?, misere: false })
    }

    /// Visits the losing positions of `region` as they are found, until `visit` breaks. They come
    /// by their largest number, then by the last number, the one before it, and so on.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use jianshi::{Budget, Game, Region};
    ///
    /// let mut pairs = Vec::new();
    /// "wythoff".parse::<Game>()?.table(&Region::up_to(7u32), &Budget::default(), |pair| {
    ///     pairs.push(format!("{pair:?}"));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(pairs, ["[0, 0]", "[1, 2]", "[3, 5]", "[4, 7]"]);
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input if the region does not suit the game; undecided if the budget runs out.
    pub fn table(
        &self,
        region: &Region,
        budget: &Budget,
        mut visit: impl FnMut(&[Number]) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut row = Vec::new();
        Tabulation::new(self, region)?.list(budget, &mut |numbers| {
            row.clear();
            row.extend(numbers.iter().cloned().map(Number));
            Ok(visit(&row).is_continue())
        })
    }

    /// How many positions of `region` lose.
    ///
    /// # Errors
    /// Bad input if the region has no maximum or does not suit the game; undecided if the budget runs out.
    pub fn count(&self, region: &Region, budget: &Budget) -> Result<Number> {
        Ok(Number(Tabulation::new(self, region)?.tally(false, false, budget)?.count))
    }

    /// How many positions of `region` lose, and the total of all their numbers.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_and_sum(&self, region: &Region, budget: &Budget) -> Result<(Number, Number)> {
        let tally = Tabulation::new(self, region)?.tally(true, false, budget)?;
        Ok((Number(tally.count), Number(tally.sum)))
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_template(Template::parse(text)?)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rules.name())
    }
}
