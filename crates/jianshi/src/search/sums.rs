//! The graph of whole sums, for the questions that their parts cannot answer one by one.

use std::sync::Arc;

use super::graph::{Graph, Pending, describe_part};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::{Rules, Run, Words};
use crate::text::joined;

/// A sum is its parts in ascending order, each *tagged*: the index of its game, and then its numbers.
/// Parts with no move are left out, since they change nothing.
pub(crate) struct Sums<'a, R: Rules> {
    games: &'a [Arc<R>],
    work: R::Workspace<'a>,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a, R: Rules> Sums<'a, R> {
    pub(crate) fn new(games: &'a [Arc<R>], budget: &'a Budget) -> Self {
        Self { games, work: R::workspace(budget), budget, meter: Meter::new(budget) }
    }

    fn game_of(&self, tagged: &[i64]) -> &'a R {
        &self.games[tagged[0] as usize]
    }

    fn parts<'s>(&self, mut sum: &'s [i64]) -> Vec<&'s [i64]> {
        let mut parts = Vec::new();
        while !sum.is_empty() {
            let (part, rest) = sum.split_at(1 + self.game_of(sum).profile().width);
            parts.push(part);
            sum = rest;
        }
        parts
    }

    pub(crate) fn can_move(&mut self, tagged: &[i64]) -> Result<bool> {
        let has_no_option = self.game_of(tagged).each_option(&tagged[1..], &mut self.work, &mut |_: Run| Ok(false))?;
        Ok(!has_no_option)
    }

    /// Visits each option of a `tagged` part, with the sum that it makes together with `others`.
    pub(crate) fn each_move(
        &mut self,
        tagged: &[i64],
        others: &[&[i64]],
        mut visit: impl FnMut(&mut Self, &[i64], &[i64]) -> Result<()>,
    ) -> Result<()> {
        let game = self.game_of(tagged);
        let (tag, part) = tagged.split_at(1);
        // The graph's own workspace is needed meanwhile, to try the pieces.
        let mut work = R::workspace(self.budget);
        let mut option = Vec::new();
        game.each_option(part, &mut work, &mut |run: Run| {
            for index in 0..run.count {
                self.meter.spend(16 + 4 * others.len() as u64)?;
                run.write_option(index, &mut option);
                let pieces: Vec<Words> =
                    option.chunks(part.len()).map(|piece| tag.iter().chain(piece).copied().collect()).collect();
                let mut sum = others.to_vec();
                for piece in &pieces {
                    if self.can_move(piece)? {
                        sum.push(piece);
                    }
                }
                sum.sort_unstable();
                visit(self, &option, &sum.concat())?;
            }
            Ok(true)
        })?;
        Ok(())
    }

    /// Visits the sums that one move leads to.
    pub(crate) fn each_next(&mut self, sum: &[i64], mut visit: impl FnMut(&[i64]) -> Result<()>) -> Result<()> {
        let parts = self.parts(sum);
        for index in 0..parts.len() {
            let is_repeat = index > 0 && parts[index] == parts[index - 1];
            if !is_repeat {
                let others = [&parts[..index], &parts[index + 1..]].concat();
                self.each_move(parts[index], &others, |_, _, next| visit(next))?;
            }
        }
        Ok(())
    }
}

impl<R: Rules> Graph for Sums<'_, R> {
    fn expand(&mut self, sum: &[i64], pending: &mut Pending) -> Result<()> {
        self.each_next(sum, |next| pending.push(Run { start: next, step: next, count: 1 }))
    }

    fn part_width(&self) -> Option<usize> {
        None
    }

    fn ends(&self) -> bool {
        self.games.iter().all(|game| game.profile().ends)
    }

    fn describe(&self, sum: &[i64]) -> String {
        joined(self.parts(sum).iter().map(|tagged| describe_part(&tagged[1..])), " + ")
    }
}
