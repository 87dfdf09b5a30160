//! What a search walks: positions, and the stack of their options that are still to be tried.

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Rules, Run};
use crate::text::{joined, limits};

/// The positions and moves to be searched.
pub(crate) trait Graph {
    /// Pushes the options of a position.
    fn expand(&mut self, position: &[i64], pending: &mut Pending) -> Result<()>;
    /// How many numbers each part of an option has, unless options are searched whole.
    fn part_width(&self) -> Option<usize>;
    /// Whether play is known to end. If not, no option may be skipped, since it could hide a cycle.
    fn ends(&self) -> bool;
    fn describe(&self, position: &[i64]) -> String;
}

pub(super) fn describe_part(part: &[i64]) -> String {
    if let [number] = part { number.to_string() } else { format!("({})", joined(part, ", ")) }
}

/// The positions of one game, part by part.
pub(crate) struct Parts<'a, R: Rules> {
    rules: &'a R,
    work: R::Workspace<'a>,
}

impl<'a, R: Rules> Parts<'a, R> {
    pub(crate) fn new(rules: &'a R, budget: &'a Budget) -> Self {
        Self { rules, work: R::workspace(budget) }
    }
}

impl<R: Rules> Graph for Parts<'_, R> {
    fn expand(&mut self, position: &[i64], pending: &mut Pending) -> Result<()> {
        self.rules.each_option(position, &mut self.work, &mut |run: Run| pending.push(run).map(|()| true))?;
        Ok(())
    }

    fn part_width(&self) -> Option<usize> {
        Some(self.rules.profile().width)
    }

    fn ends(&self) -> bool {
        self.rules.profile().ends
    }

    fn describe(&self, position: &[i64]) -> String {
        describe_part(position)
    }
}

/// A stack of runs of options, packed into numbers. Each run is its start, its step unless it has only
/// one option, and a footer: the length of an option, and how many are left.
pub(crate) struct Pending {
    numbers: Vec<i64>,
    budget: Budget,
}

const FOOTER: usize = 2;

impl Pending {
    pub(super) fn new(budget: Budget) -> Self {
        Self { numbers: Vec::new(), budget }
    }

    /// Where the top run ends.
    pub(super) fn height(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<i64>() * self.numbers.capacity()
    }

    pub(crate) fn push(&mut self, run: Run) -> Result<()> {
        let step = if run.count > 1 { run.step } else { &[] };
        if self.numbers.capacity() - self.height() < 2 * run.start.len() + FOOTER {
            // Growing may hold the old stack and one twice as large at once.
            self.budget.reserve(3 * self.bytes() as u128, limits::the_search)?;
        }
        self.numbers.extend(run.start.iter().chain(step));
        self.numbers.extend([run.start.len() as i64, run.count]);
        Ok(())
    }

    /// The run that ends at `end`, and where it begins.
    #[inline]
    pub(super) fn run(&self, end: usize) -> (Run<'_>, usize) {
        let footer = end - FOOTER;
        let length = self.numbers[footer] as usize;
        let count = self.numbers[footer + 1];
        let begin = footer - if count > 1 { 2 * length } else { length };
        let run =
            Run { start: &self.numbers[begin..begin + length], step: &self.numbers[footer - length..footer], count };
        (run, begin)
    }

    /// Drops the last option of the top run.
    #[inline]
    pub(super) fn pop(&mut self) {
        let end = self.height();
        let (Run { start, count, .. }, begin) = self.run(end);
        let step = begin + start.len()..end - FOOTER;
        self.numbers[end - 1] -= 1;
        if count == 1 {
            self.numbers.truncate(begin);
        } else if count == 2 {
            self.numbers.drain(step);
        }
    }

    pub(super) fn truncate(&mut self, height: usize) {
        self.numbers.truncate(height);
    }
}
