//! Tables and counts: a region, checked against its game and handed to the plan.

use std::ops::ControlFlow;

use dashu_int::IBig;

use super::game::Game;
use super::region::Region;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::{Arity, Ruleset};
use crate::lang::script::{Exact, Formula, Signature};
use crate::lang::{self, Claim, Registers, Test};
use crate::model::{Emit, Scope, Tally};
use crate::number::Number;
pub(crate) use crate::solve::Counted;
use crate::solve::{self, Field, PLAN, RegionTask};
use crate::text::typed::quoted;
use crate::text::{games, input, scripts, settings};

const MAX_HEAPS: usize = 1000;
/// What a condition calls the Grundy value.
pub(super) const GRUNDY: &str = "grundy";

/// Reads a text, given the names of the numbers, their aliases and the parameters.
type Reader<T> = fn(&str, &[String], &[(String, usize)], &[(String, IBig)]) -> Result<T>;

/// What a tally must hold. Leaving the sum out can save much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Totals {
    Count,
    CountAndSum,
}

/// A region, checked against its game.
pub(crate) struct Tabulation {
    pub(super) rules: Ruleset,
    pub(crate) scope: Scope,
    /// The names of the numbers of a row.
    pub(crate) names: Vec<String>,
    filter: Option<Test>,
    /// A condition with forms that cannot be compiled. It is tried on the rows as they come.
    late_filter: Option<Formula>,
    /// A condition on the numbers and their Grundy value. It takes the place of the condition that they lose.
    value_filter: Option<Test>,
    /// The positions that are listed.
    pub(crate) listed: Counted,
}

impl Tabulation {
    pub(crate) fn new(game: &Game, region: &Region) -> Result<Self> {
        let form = game.rules.form();
        let heaps = region.heaps.unwrap_or(form.heaps);
        match form.arity {
            _ if game.rules.several_lists().is_some() => return Err(scripts::table_of_two_lists().into()),
            _ if game.rules.takes_a_list() && heaps == 0 => {
                return Err(scripts::table_needs_heaps(settings::heaps()).into());
            }
            Arity::Fixed { coordinates, typed } if heaps != coordinates && heaps != typed => {
                return Err(games::wrong_heaps(
                    settings::heaps(),
                    quoted(&game.rules.name()),
                    games::counts(typed, coordinates),
                    heaps,
                )
                .into());
            }
            _ if !(1..=MAX_HEAPS).contains(&heaps) => {
                return Err(games::heaps_out_of_range(settings::heaps(), MAX_HEAPS, heaps).into());
            }
            _ => {}
        }
        let names = game.rules.typed_names(heaps);
        let sorted = region.sorted.unwrap_or(form.interchangeable);
        let scope = Scope { heaps, max: region.max.clone(), sorted, convention: game.convention, needs_sum: false };
        let rules = game.rules.on_typed(heaps);
        let mut tabulation =
            Self { rules, scope, names, filter: None, late_filter: None, value_filter: None, listed: Counted::Losing };
        if let Some(text) = &region.condition {
            match tabulation.condition(text) {
                Ok(test) => tabulation.filter = Some(test),
                Err(_) if tabulation.with_value(text, lang::condition).is_ok() => {
                    game.require_normal_play()?;
                    tabulation.value_filter = Some(tabulation.with_value(text, lang::condition)?);
                }
                Err(_) => {
                    tabulation.late_filter =
                        Some(tabulation.formula(text).map_err(|error| error.within(input::in_condition))?)
                }
            }
        }
        Ok(tabulation)
    }

    fn signature(&self) -> Signature {
        Signature::of_numbers(self.names.clone(), self.rules.parameters())
    }

    /// Compiles a condition on the numbers of a row.
    pub(crate) fn condition(&self, text: &str) -> Result<Test> {
        let Signature { names, aliases, fixed, .. } = self.signature();
        lang::condition(text, &names, &aliases, &fixed)
    }

    /// Reads a claim about them.
    pub(crate) fn claim(&self, text: &str) -> Result<Claim> {
        let Signature { names, aliases, fixed, .. } = self.signature();
        lang::read_claim(text, &names, &aliases, &fixed)
    }

    /// Lets `read` know one more number, the Grundy value, unless the game has a use for its name.
    pub(crate) fn with_value<T>(&self, text: &str, read: Reader<T>) -> Result<T> {
        let Signature { mut names, aliases, fixed, .. } = self.signature();
        if fixed.iter().all(|(name, _)| name != GRUNDY) {
            names.push(GRUNDY.to_owned());
        }
        read(text, &names, &aliases, &fixed)
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field { plan: &PLAN, game: &self.rules, scope: &self.scope }
    }

    /// Whether the rows are chosen by their Grundy values.
    pub(crate) fn is_by_value(&self) -> bool {
        self.value_filter.is_some()
    }

    fn list_by_value(&self, filter: &Test, counted: Counted, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let (mut registers, mut numbers) = (Registers::new(), Vec::new());
        let wanted = |position: &[u64], value: u64| {
            numbers.clear();
            numbers.extend(position.iter().chain([&value]));
            let is_of_the_kind = counted == Counted::Losing || counted == Counted::Winning && value > 0;
            Ok(is_of_the_kind && solve::passes(filter, &numbers, &mut registers)?)
        };
        self.field().list_by_value(budget, wanted, |row| emit(&Vec::from_iter(row.iter().map(|&number| number.into()))))
    }

    /// Reads one that may have any form of the rules.
    pub(crate) fn formula(&self, text: &str) -> Result<Formula> {
        Formula::filter(text, &self.signature())
    }

    fn task<'b>(&'b self, scope: &'b Scope, counted: Counted) -> RegionTask<'b> {
        RegionTask { plan: &PLAN, game: &self.rules, scope, filter: self.filter.as_ref(), counted }
    }

    /// Emits the listed positions in table order, but no more than the `first` so many.
    pub(crate) fn list_first(&self, first: Option<u64>, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let mut left = first.unwrap_or(u64::MAX);
        if left == 0 {
            return Ok(());
        }
        self.list(self.listed, budget, &mut |row| {
            let wants_more = emit(row)?;
            left -= 1;
            Ok(wants_more && left > 0)
        })
    }

    fn list(&self, counted: Counted, budget: &Budget, emit: &mut Emit) -> Result<()> {
        if let Some(filter) = &self.value_filter {
            return self.list_by_value(filter, counted, budget, emit);
        }
        let task = self.task(&self.scope, counted);
        let Some(filter) = &self.late_filter else { return solve::list(&task, budget, emit) };
        let mut exact = Exact::new(budget);
        solve::list(&task, budget, &mut |row| Ok(!exact.holds(filter, row, &[])? || emit(row)?))
    }

    pub(crate) fn tally(&self, counted: Counted, totals: Totals, budget: &Budget) -> Result<Tally> {
        if (self.late_filter.is_some() || self.is_by_value()) && self.scope.max.is_some() {
            let mut tally = Tally::default();
            self.list(counted, budget, &mut |row| {
                tally.add_row(row);
                Ok(true)
            })?;
            return Ok(tally);
        }
        let scope = Scope { needs_sum: totals == Totals::CountAndSum, ..self.scope.clone() };
        solve::tally(&self.task(&scope, counted), budget)
    }
}

impl Game {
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
        Tabulation::new(self, region)?.list_first(None, budget, &mut |numbers| {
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
        Ok(Number(Tabulation::new(self, region)?.tally(Counted::Losing, Totals::Count, budget)?.count))
    }

    /// How many positions of `region` lose, and the total of all their numbers.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_and_sum(&self, region: &Region, budget: &Budget) -> Result<(Number, Number)> {
        let tally = Tabulation::new(self, region)?.tally(Counted::Losing, Totals::CountAndSum, budget)?;
        Ok((Number(tally.count), Number(tally.sum)))
    }
}
