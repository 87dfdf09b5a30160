//! The graph of whole sums, for the questions that their parts cannot answer one by one.

use std::sync::Arc;

use super::engine::{Words, describe};
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Program, Workspace};
use crate::model::{Rules, Run};
use crate::search::{Graph, Pending};
use crate::text::joined;

/// A sum is its parts in ascending order, each the index of its program and then its numbers.
/// Parts with no move are left out, since they change nothing.
pub(crate) struct Sums<'a> {
    programs: &'a [Arc<Program>],
    work: Workspace<'a>,
    budget: &'a Budget,
}

impl<'a> Sums<'a> {
    pub(crate) fn new(programs: &'a [Arc<Program>], budget: &'a Budget) -> Self {
        Self { programs, work: Workspace::new(budget), budget }
    }

    fn parts<'k>(&self, mut sum: &'k [i64]) -> Vec<&'k [i64]> {
        std::iter::from_fn(|| {
            let length = 1 + self.programs[*sum.first()? as usize].coordinates();
            sum.split_off(..length)
        })
        .collect()
    }

    pub(crate) fn can_move(&mut self, part: &[i64]) -> Result<bool> {
        Ok(!self.programs[part[0] as usize].each_option(&part[1..], &mut self.work, &mut |_: Run| Ok(false))?)
    }

    /// Visits each option of `part`, with the sum that it makes together with `others`.
    pub(crate) fn each_move(
        &mut self,
        part: &[i64],
        others: &[&[i64]],
        mut visit: impl FnMut(&mut Self, &[i64], &[i64]) -> Result<()>,
    ) -> Result<()> {
        let (program, mut option) = (&self.programs[part[0] as usize], Vec::new());
        let mut work = Workspace::new(self.budget);
        let mut each = |run: Run| {
            for index in 0..run.count {
                self.work.meter.spend(16 + 4 * others.len() as u64)?;
                run.write_option(index, &mut option);
                let pieces: Vec<Words> = option
                    .chunks(part.len() - 1)
                    .map(|piece| part[..1].iter().chain(piece).copied().collect())
                    .collect();
                let mut sum = others.to_vec();
                for piece in &pieces {
                    sum.extend(self.can_move(piece)?.then_some(&piece[..]));
                }
                sum.sort_unstable();
                visit(self, &option, &sum.concat())?;
            }
            Ok(true)
        };
        program.each_option(&part[1..], &mut work, &mut each).map(drop)
    }

    /// Visits the sums that one move leads to.
    pub(crate) fn each_next(&mut self, sum: &[i64], mut visit: impl FnMut(&[i64]) -> Result<()>) -> Result<()> {
        let parts = self.parts(sum);
        for index in (0..parts.len()).filter(|&index| index == 0 || parts[index] != parts[index - 1]) {
            let others = [&parts[..index], &parts[index + 1..]].concat();
            self.each_move(parts[index], &others, |_, _, next| visit(next))?;
        }
        Ok(())
    }
}

impl Graph for Sums<'_> {
    fn expand(&mut self, sum: &[i64], pending: &mut Pending) -> Result<()> {
        self.each_next(sum, |next| pending.push(Run { start: next, step: next, count: 1 }))
    }

    fn part_size(&self) -> Option<usize> {
        None
    }

    fn ends(&self) -> bool {
        self.programs.iter().all(|program| program.progress.ends)
    }

    fn describe(&self, sum: &[i64]) -> String {
        joined(self.parts(sum).iter().map(|part| describe(&part[1..])), " + ")
    }
}
