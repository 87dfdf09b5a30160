//! A game with its play convention.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::period::{self, Period};
use super::proof::{self, Thesis};
use super::region::Region;
use super::tabulate::Tabulation;
use super::values;
use super::verdict::Verdict;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::games::template::Template;
use crate::model::{Moves, Want};
use crate::number::Number;
use crate::text::games;

/// A game, parsed from the text that the command line takes: a name such as `bash:3`, an octal
/// code such as `0.77`, or rules such as `n -> n - k*k`. The library reads no files: pass their text.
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
        let rules = template.fill(&[])?;
        Ok(Self { misere: rules.is_misere(), rules })
    }

    /// The same game under the misère convention: whoever cannot move wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// Whether a theorem gives the normal outcome of a part with so many coordinates.
    pub(super) fn has_outcome_theorem(&self, coordinates: usize) -> bool {
        let (budget, mut steps) = (Budget::default(), Vec::new());
        let ones = vec![dashu_int::UBig::ONE; coordinates];
        self.rules.moves_to(&ones, &0u8.into(), &mut Moves::new(Want::Any, &mut steps, &budget)).unwrap_or(false)
    }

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
        values::read(self, &max.into(), None, budget, |values| {
            let mut all = Vec::new();
            let count = values.names.iter().fold(1u128, |count, _| count.saturating_mul(u128::from(max) + 1));
            budget.reserve(count.saturating_mul(32), crate::text::limits::the_rows)?;
            values.each(|_, value| {
                all.push(value);
                Result::Ok(())
            })?;
            Ok(all)
        })
    }

    /// The least period of the values of single heaps, proved from the heaps up to `max`, or from
    /// as many as the budget allows.
    ///
    /// ```
    /// let period = "0.77".parse::<jianshi::Game>()?.period(None, &jianshi::Budget::default())?;
    /// assert_eq!((period.preperiod().to_u64(), period.period().to_u64()), (Some(71), Some(12)));
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input under the misère convention, or if a position has several numbers. Undecided if no
    /// periodicity theorem covers the rules, or if those heaps prove no period.
    pub fn period(&self, max: Option<u64>, budget: &Budget) -> Result<Period> {
        period::find(self, period::sequence(self).as_mut(), max.unwrap_or(u64::MAX), budget, &mut |_| Ok(()))
    }

    /// Finds the law of the losing positions and proves it for all sizes, or else judges a claim about them.
    ///
    /// ```
    /// use jianshi::{Budget, Game, Language, Thesis, Verdict};
    ///
    /// let (game, budget): (Game, _) = ("n -> n - k if k <= 3".parse()?, Budget::default());
    /// let Verdict::Proved(proof) = game.prove(&Thesis::default(), &budget)? else { panic!("there is no claim to refute") };
    /// assert_eq!(proof.law(Language::English), Some("n % 4 == 0"));
    /// proof.certificate().check(&budget)?;
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input if the thesis does not suit the game. Undecided if no automaton can follow the
    /// rules, or none is found within the budget. Many games have no such law, so give a time limit.
    pub fn prove(&self, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
        proof::prove(self, thesis, budget)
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
