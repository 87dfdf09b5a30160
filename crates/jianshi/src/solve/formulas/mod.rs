//! Formulas for a game: guessed from a table, tested on a larger one, and then proved if that can be done.

mod conjecturer;
mod establish;
mod extent;
mod tables;

use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_int::IBig;
use jianshi_guess::{Found, Row, Search, Table};

pub(crate) use conjecturer::Conjecturer;
pub(crate) use establish::{Ground, Patience};
pub(crate) use extent::Extent;

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::Family;
use crate::lang::script::{Coordinate, Exact, Formula, Kind, Signature};
use crate::model::Goal;
use crate::text::typed::quoted;
use crate::text::{guesses, limits, rules, scripts, settings};
use crate::threads::{on_threads, workers};

/// What a formula is to speak of.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(crate) family: Family,
    pub(crate) goal: Goal,
    pub(crate) signature: Signature,
    pub(crate) filter: Option<Formula>,
    /// So many of the typed numbers come before the list.
    before_list: usize,
}

/// A formula that is right on every row of a table.
pub(crate) struct Fit {
    pub(crate) formula: Formula,
    pub(crate) table: Table,
    /// A number of the rules that the table does not reach, so that it may show nothing of its effect.
    pub(crate) unreached: Option<IBig>,
}

impl Fit {
    /// Fails if the table says too little of the rules for an unproved formula to be worth anything.
    pub(crate) fn require_reach(&self) -> Result<()> {
        let Some(number) = &self.unreached else { return Ok(()) };
        let number = quoted(&number.to_string());
        Err(Error::undecided(
            guesses::beyond_the_table(number),
            Remedy::Instead(guesses::try_a_parameter(settings::freeing())),
        ))
    }
}

impl Study {
    /// `names` has those of the typed numbers. Without it a position is typed with a list, of any length.
    pub(crate) fn new(family: Family, goal: Goal, names: Option<Vec<String>>) -> Result<Self> {
        /// A table of more would have only two or three sizes of each.
        const MOST_NUMBERS: usize = 7;
        let mut signature = Signature { fixed: family.fixed(), ..Signature::default() };
        let mut before_list = 0;
        match (names, family.game.script()) {
            (Some(names), _) => signature = Signature::of_numbers(names, signature.fixed),
            (None, Some(script)) if script.typed_layout().lists == 1 => {
                before_list =
                    script.typed_layout().coordinates.iter().take_while(|&&kind| kind == Coordinate::Number).count();
                signature.names = script.names_beside_list();
                signature.list = Some("heaps".to_owned());
            }
            (None, _) => return Err(scripts::table_of_two_lists().into()),
        }
        if let Some(name) =
            family.free.iter().find(|name| signature.names.contains(name) || signature.list.as_ref() == Some(name))
        {
            return Err(rules::name_in_use(quoted(name)).into());
        } else if !family.free.is_empty() && family.script()?.free.iter().any(|&(_, is_list)| is_list) {
            return Err(guesses::free_list().into());
        }
        signature.parameters = family.free.len();
        signature.names.extend(family.free.iter().cloned());
        if signature.names.len() > MOST_NUMBERS {
            return Err(Error::undecided(
                guesses::too_many_numbers(MOST_NUMBERS),
                Remedy::Instead(limits::try_fewer_heaps()),
            ));
        }
        Ok(Self { family, goal, signature, filter: None, before_list })
    }

    /// Keeps to the positions where a condition holds too.
    pub(crate) fn narrow(&mut self, condition: &str) -> Result<()> {
        let added = Formula::filter(condition, &self.signature)?;
        let bracketed = |text: &str| if text.contains(" or ") { format!("({text})") } else { text.to_owned() };
        self.filter = Some(match &self.filter {
            Some(earlier) => Formula::filter(
                &format!("{} and {}", bracketed(&earlier.text), bracketed(&added.text)),
                &self.signature,
            )?,
            None => added,
        });
        Ok(())
    }

    pub(crate) fn read(&self, law: &str) -> Result<Formula> {
        Formula::law(law, &self.signature, if self.goal == Goal::Value { Kind::Number } else { Kind::Condition })
    }

    /// The numbers that a user types for a row.
    pub(crate) fn typed(&self, row: &Row) -> Vec<u64> {
        let (before, after) = row.numbers[..self.signature.numbers()].split_at(self.before_list);
        before.iter().chain(&row.list).chain(after).map(|number| number.unsigned_abs()).collect()
    }

    /// Looks for a formula. It narrows the filter to the parameters that the rules accept.
    pub(crate) fn guess(&mut self, patience: Patience, budget: &Budget) -> Result<Fit> {
        let table = self.tabulate(budget)?;
        Self::require_rows(&table)?;
        let formula = budget.trial(guesses::search_of_formulas, || self.search(&table, patience, budget))?;
        let largest = table.rows.iter().flat_map(|row| row.numbers.iter().chain(&row.list)).max();
        let unreached =
            self.family.constants()?.pop().filter(|constant| *constant > largest.copied().unwrap_or(0).into());
        Ok(Fit { formula, table, unreached })
    }

    fn search(&self, table: &Table, patience: Patience, budget: &Budget) -> Result<Formula> {
        /// The rounds up to this take so little that a plainer formula is worth looking for.
        const LAST_QUICK_ROUND: usize = 1;
        let search = Search::new(table);
        let mut best: Option<(Found, Formula)> = None;
        // The last round takes most of the time, and finds few laws.
        for round in 0..Search::ROUNDS - usize::from(patience == Patience::Brief) {
            for found in run_round(&search, round, round <= LAST_QUICK_ROUND, budget) {
                let formula = self.read(&found.formula)?;
                let is_plainer =
                    best.as_ref().is_none_or(|(other, known)| (formula.calls, &found) < (known.calls, other));
                // What was printed is read back and tested, so that the answer does not rest on the search's own arithmetic.
                if is_plainer
                    && first_fault(&formula, table, &budget.untimed())?.is_none()
                    && is_quick(&formula, table, budget)
                {
                    best = Some((found, formula));
                }
            }
            let is_late = budget.check().is_err();
            // A formula that calls itself is hard to prove, so it waits one round longer for a better.
            let will_do = |(found, formula): &mut (Found, Formula)| match formula.calls {
                0 => found.is_plain() || round >= LAST_QUICK_ROUND,
                _ => round > LAST_QUICK_ROUND,
            };
            if let Some((_, formula)) = best.take_if(|best| is_late || will_do(best)) {
                return Ok(formula);
            }
            budget
                .advance(round as u64 + 1, Search::ROUNDS as u64)
                .map_err(|error| error.with_reach(guesses::none_so_far))?;
        }
        let look = if self.goal == Goal::Value {
            limits::try_values(settings::values())
        } else {
            limits::try_table(settings::table())
        };
        let remedy = if self.filter.is_none() { guesses::narrow_or(settings::narrowing(), look) } else { look };
        Err(Error::undecided(guesses::no_formula(table.fitted), Remedy::Instead(remedy)))
    }
}

/// What the attempts of a round find. Unless it is to run them `all`, the first that succeeds stops the later ones.
fn run_round(search: &Search, round: usize, all: bool, budget: &Budget) -> Vec<Found> {
    let attempts = search.attempts(round);
    let threads = workers(budget).min(attempts.len());
    let next = AtomicUsize::new(0);
    let winner = AtomicUsize::new(usize::MAX);
    let work = || {
        let mut found = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let go_on = || budget.check().is_ok() && (all || index <= winner.load(Ordering::Relaxed));
            let Some(attempt) = attempts.get(index).filter(|_| go_on()) else { return found };
            if let Some(formula) = search.run(attempt, budget.bytes() / threads as u64, &go_on) {
                winner.fetch_min(index, Ordering::Relaxed);
                found.push((index, formula));
            }
        }
    };
    let found = on_threads(threads, work).into_iter().flatten();
    let mut found: Vec<Found> =
        found.filter(|(index, _)| all || *index == winner.load(Ordering::Relaxed)).map(|(_, found)| found).collect();
    found.sort_unstable();
    found
}

/// The first row on which a formula is wrong. A condition that is void is false.
pub(crate) fn first_fault<'a>(formula: &Formula, table: &'a Table, budget: &Budget) -> Result<Option<&'a Row>> {
    let mut exact = Exact::new(budget);
    for row in &table.rows {
        let value = exact.formula(formula, &row.numbers, &row.list)?;
        if value.or((formula.kind() == Kind::Condition).then_some(IBig::ZERO)) != Some(row.answer.into()) {
            return Ok(Some(row));
        }
    }
    Ok(None)
}

/// A recurrence may be true and of no use, if it comes down too slowly from a huge position.
fn is_quick(formula: &Formula, table: &Table, budget: &Budget) -> bool {
    const HUGE: i64 = 999_999_999_999_999_989;
    const STEPS: u64 = 1 << 21;
    let Some(row) = table.rows.last().filter(|_| formula.calls > 0) else { return true };
    let mut numbers = row.numbers.clone();
    numbers[0] = HUGE;
    Exact::new(&budget.untimed().steps(STEPS)).formula(formula, &numbers, &[]).is_ok_and(|value| value.is_some())
}
