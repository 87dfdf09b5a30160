//! The table that a formula is fitted on and tested on. It grows for as long as that is cheap.

use std::ops::RangeInclusive;
use std::time::Duration;

use jianshi_guess::{Answers, Row, Search, Table};

use super::Study;
use crate::budget::{Budget, Meter, largest_that_fits};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::lang::script::{Coordinate, Exact};
use crate::model::Goal;
use crate::solve::PLAN;
use crate::solve::engine::Growth;
use crate::solve::scan::{Bounds, Scan};
use crate::text::{guesses, joined, settings};

/// About how many rows each size of table has.
const SIZES: [u64; 5] = [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16];
/// All the sizes but the first share so much work, which is some tenths of a second.
const GROWTH_STEPS: u64 = 1 << 26;
/// Many short searches count for less work than they are, so there is this limit too.
const GROWTH_TIME: Duration = Duration::from_secs(2);
/// What is held for a row, here and in the search.
const ROW_BYTES: u128 = 256;

/// At most half of the time that is left may go into a table that could have been smaller.
fn briefly(budget: &Budget) -> Budget {
    budget.share(2).at_most(GROWTH_TIME).steps(GROWTH_STEPS)
}

/// Which rows a table has.
#[derive(Clone, Debug)]
struct Shape {
    /// The largest of each number, parameters included.
    tops: Vec<i64>,
    /// For each length of the list, its largest member.
    members: Vec<i64>,
    /// The largest sum of the list.
    total: i64,
}

impl Shape {
    fn has(&self, row: &Row) -> bool {
        let top = self.members.get(row.list.len());
        row.numbers.iter().zip(&self.tops).all(|(number, top)| number <= top)
            && top.is_some_and(|top| row.list.iter().all(|member| member <= top))
            && row.list.iter().sum::<i64>() <= self.total
    }
}

/// Every list of numbers from 0 up to these `tops`.
fn tuples(tops: &[i64]) -> Vec<Vec<i64>> {
    extended(tops, |_, top| 0..=top)
}

/// Every list that has, for each of the `tops` in turn, one of the numbers that `next` allows after those so far.
fn extended(tops: &[i64], next: impl Fn(&[i64], i64) -> RangeInclusive<i64>) -> Vec<Vec<i64>> {
    tops.iter().fold(vec![Vec::new()], |lists, &top| {
        lists.iter().flat_map(|list| next(list, top).map(|number| [&list[..], &[number]].concat())).collect()
    })
}

/// The rows of one size, and the first fault that the rules had with each value of the parameters that they refuse.
#[derive(Default)]
struct Tabulated {
    rows: Vec<Row>,
    refused: Vec<(Vec<i64>, Error)>,
}

struct Tabulator<'a> {
    study: &'a Study,
    is_bag: bool,
    /// The least member of any list that the filter is seen to allow.
    low: i64,
    /// The game's lists are slow to solve, so only those of a small sum are taken.
    is_costly: bool,
}

impl<'a> Tabulator<'a> {
    fn new(study: &'a Study, budget: &Budget) -> Result<Self> {
        let is_bag = study
            .family
            .game
            .script()
            .is_some_and(|script| script.typed_layout().coordinates.contains(&Coordinate::Bag));
        let mut tabulator = Self { study, is_bag, low: 0, is_costly: false };
        let Some(filter) = study.filter.as_ref().filter(|filter| filter.has_list) else { return Ok(tabulator) };
        let mut exact = Exact::new(budget);
        let mut allowed = Vec::new();
        for numbers in tuples(&vec![3; study.signature.names.len().min(3)]) {
            let numbers: Vec<i64> =
                numbers.into_iter().chain(std::iter::repeat(3)).take(study.signature.names.len()).collect();
            for list in (1..=3).flat_map(|length| tuples(&vec![4; length])) {
                if exact.holds(filter, &numbers, &list)? {
                    allowed.extend(list);
                }
            }
        }
        tabulator.low = allowed.into_iter().min().unwrap_or(0);
        Ok(tabulator)
    }

    /// A parameter goes to about the square root of a heap, so that many of its periods show.
    fn shape_of_numbers(&self, cells: u64) -> Shape {
        let signature = &self.study.signature;
        let root = |side: u64| side.isqrt().max(3);
        let count = |side: u64| {
            side.saturating_pow(signature.numbers() as u32)
                .saturating_mul(root(side).saturating_pow(signature.parameters as u32))
        };
        let side = largest_that_fits(cells, |side| count(side) <= cells).max(2);
        let top = |name: usize| if name < signature.numbers() { side as i64 - 1 } else { root(side) as i64 };
        Shape { tops: (0..signature.names.len()).map(top).collect(), members: vec![0], total: 0 }
    }

    /// Short lists have large members, and long ones small.
    fn shape_of_lists(&self, cells: u64) -> Shape {
        let names = self.study.signature.names.len();
        let doublings = u64::from(cells.ilog2());
        let top = (doublings / 2).saturating_sub(names as u64).max(2);
        let longest = doublings / 2 + 2;
        let tops = vec![top as i64; names];
        if self.is_costly {
            let total = 2 * doublings as i64 - 6;
            return Shape { tops, members: vec![total; longest as usize + 1], total };
        }
        let share = cells / longest / (top + 1).pow(names as u32);
        let count = |sizes: u64, length: u64| {
            let factor = |index: u64| if self.is_bag { (sizes + index, index + 1) } else { (sizes, 1) };
            (0..length).map(factor).fold(1u64, |count, (above, below)| count.saturating_mul(above) / below)
        };
        let widest = cells.isqrt() / 4 + doublings;
        let sizes = |length: u64| largest_that_fits(widest, |sizes| count(sizes, length) <= share).max(2);
        Shape {
            tops,
            total: i64::MAX,
            members: (0..=longest).map(|length| self.low + sizes(length) as i64 - 1).collect(),
        }
    }

    fn shape(&self, cells: u64) -> Shape {
        if self.study.signature.list.is_some() { self.shape_of_lists(cells) } else { self.shape_of_numbers(cells) }
    }

    /// The rows of one game of the family.
    fn rows_at(&self, parameters: &[i64], shape: &Shape, lists: &[Vec<i64>], budget: &Budget) -> Result<Vec<Row>> {
        let study = self.study;
        let numbers = study.signature.numbers();
        let mut exact = Exact::new(budget);
        let mut rows = Vec::new();
        for position in tuples(&shape.tops[..numbers]) {
            let numbers = [&position, parameters].concat();
            for list in lists {
                if study.filter.as_ref().map_or(Ok(true), |filter| exact.holds(filter, &numbers, list))? {
                    rows.push(Row { numbers: numbers.clone(), list: list.clone(), answer: 0 });
                }
            }
        }
        if rows.is_empty() {
            return Ok(rows);
        }
        let game = study.family.member(parameters)?;
        let max = shape.tops[..numbers].iter().chain(&shape.members).max().map(|max| max.unsigned_abs());
        let mut scan = Scan::new(&PLAN, &game, study.goal, Bounds { numbers, max }, Growth::AtOnce, budget)?;
        let mut meter = Meter::new(budget);
        let mut answered = Vec::new();
        for row in rows {
            meter.spend(16)?;
            let Some(cell) = scan.get(&study.typed(&row))? else { continue };
            answered
                .push(Row { answer: if study.goal == Goal::Value { cell as i64 } else { (cell == 0).into() }, ..row });
        }
        Ok(answered)
    }

    fn tabulate(&self, cells: u64, budget: &Budget) -> Result<Tabulated> {
        budget.reserve(u128::from(cells) * ROW_BYTES, guesses::the_table)?;
        let shape = self.shape(cells);
        let next = |list: &[i64], top: i64| {
            let least = list.last().filter(|_| self.is_bag).unwrap_or(&self.low);
            *least..=top.min(shape.total - list.iter().sum::<i64>())
        };
        let of_length = |(length, &top): (usize, &i64)| extended(&vec![top; length], next);
        let mut lists: Vec<Vec<i64>> = shape.members.iter().enumerate().flat_map(of_length).collect();
        // A bag may be typed in any order, so a formula must not find it sorted.
        let mut random = fastrand::Rng::with_seed(cells);
        for list in lists.iter_mut().filter(|_| self.is_bag) {
            random.shuffle(list);
        }
        let mut tabulated = Tabulated::default();
        for parameters in tuples(&shape.tops[self.study.signature.numbers()..]) {
            match self.rows_at(&parameters, &shape, &lists, budget) {
                Ok(rows) => tabulated.rows.extend(rows),
                Err(error) if error.kind() == ErrorKind::BadInput && !parameters.is_empty() => {
                    tabulated.refused.push((parameters, error))
                }
                Err(error) => return Err(error),
            }
        }
        Ok(tabulated)
    }

    /// The largest table that is cheap, and its size. Until it has enough rows, it may spend the `first` budget.
    fn grow_within(&self, first: &Budget, budget: &Budget) -> Result<(Tabulated, u64)> {
        const ENOUGH_ROWS: usize = 8 * Search::FEWEST_ROWS;
        let brief = briefly(budget);
        let mut table = (Tabulated::default(), 0);
        for cells in SIZES {
            let is_needed = table.0.rows.len() < ENOUGH_ROWS;
            if self.is_costly && !is_needed {
                break;
            }
            match self.tabulate(cells, if is_needed { first } else { &brief }) {
                Ok(larger) => table = (larger, cells),
                Err(error) if is_needed || !error.is_undecided() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(table)
    }

    fn grow(&mut self, budget: &Budget) -> Result<(Tabulated, u64)> {
        if self.study.signature.list.is_some() {
            match self.grow_within(&briefly(budget), budget) {
                Err(error) if error.is_undecided() => self.is_costly = true,
                grown => return grown,
            }
        }
        self.grow_within(budget, budget)
    }

    /// A part of the table that is smaller in every way, and has enough rows to fit on if any has.
    fn inner_shape(&self, rows: &[Row], cells: u64) -> Shape {
        /// Fitting on more would only take longer. One number needs fewest, and its products must fit 16 bits.
        const MOST_CELLS: u64 = 1 << 12;
        const MOST_OF_ONE_NUMBER: u64 = 1 << 10;
        let is_one_number = self.study.signature.names.len() == 1 && self.study.signature.list.is_none();
        let shape = self.shape((cells / 4).min(if is_one_number { MOST_OF_ONE_NUMBER } else { MOST_CELLS }));
        if rows.iter().filter(|row| shape.has(row)).count() >= 2 * Search::FEWEST_ROWS {
            shape
        } else {
            self.shape(cells / 2)
        }
    }
}

impl Study {
    /// Leaves out the parameters that the rules refuse, if those are just the smallest ones.
    fn avoid(&mut self, table: &Tabulated) -> Result<()> {
        let first = self.signature.numbers();
        let free = self.family.free.clone();
        let least = |index: usize| table.rows.iter().map(|row| row.numbers[first + index]).min().unwrap_or(0);
        let lows: Vec<i64> = (0..free.len()).map(least).collect();
        let mut is_needed = vec![false; free.len()];
        for (values, error) in &table.refused {
            let Some(index) = (0..free.len()).find(|&index| values[index] < lows[index]) else {
                let values = joined(free.iter().zip(values).map(|(name, value)| format!("{name} = {value}")), ", ");
                return Err(error.clone().within(|fault| guesses::refused_at(values, fault, settings::narrowing())));
            };
            is_needed[index] = true;
        }
        for index in (0..free.len()).filter(|&index| is_needed[index]) {
            self.narrow(&format!("{} >= {}", free[index], lows[index]))?;
        }
        Ok(())
    }

    /// The numbers of the rules that the grammar would not have, or would find dear.
    fn constants(&self) -> Result<Vec<i64>> {
        const MOST: usize = 6;
        let constants = self.family.constants()?.into_iter().filter_map(|constant| i16::try_from(constant).ok());
        Ok(constants.map(i64::from).filter(|&constant| constant > 3).take(MOST).collect())
    }

    pub(crate) fn tabulate(&mut self, budget: &Budget) -> Result<Table> {
        let mut tabulator = Tabulator::new(self, budget)?;
        let (table, cells) = budget.trial(guesses::table_for_formulas, || tabulator.grow(&budget.untraced()))?;
        let inner = tabulator.inner_shape(&table.rows, cells);
        self.avoid(&table)?;
        let mut rows = table.rows;
        let size = |row: &Row| row.numbers.iter().chain(&row.list).sum::<i64>() + row.list.len() as i64;
        rows.sort_by_cached_key(|row| (!inner.has(row), size(row)));
        let fitted = rows.partition_point(|row| inner.has(row));
        let signature = self.signature.clone();
        let answers = if self.goal == Goal::Value { Answers::Values } else { Answers::Losses };
        Ok(Table {
            names: signature.names,
            parameters: signature.parameters,
            list: signature.list,
            constants: self.constants()?,
            answers,
            rows,
            fitted,
        })
    }

    /// Fails unless a table has rows enough to fit a formula on, and others to test it on.
    pub(super) fn require_rows(table: &Table) -> Result<()> {
        if table.fitted.min(table.rows.len() - table.fitted) >= Search::FEWEST_ROWS {
            return Ok(());
        }
        Err(Error::undecided(
            guesses::too_few_rows(table.rows.len()),
            Remedy::Instead(guesses::try_wider(settings::narrowing())),
        ))
    }
}
