//! Misère sums, searched whole: their outcome cannot be put together from their parts'.

use std::sync::Arc;

use dashu_int::UBig;

use super::engine::{Words, add_move, describe};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::moves::{Moves, Want};
use crate::lang::{Program, Run, Workspace};
use crate::search::{Graph, Pending, Search};
use crate::table::grid::Goal;
use crate::text::joined;

const GOAL: Goal = Goal::Outcome { misere: true };

/// A sum is its parts in ascending order, each the index of its program and then its numbers.
/// Parts with no move are left out, since they change nothing.
struct Sums<'a> {
    programs: &'a [Arc<Program>],
    work: Workspace<'a>,
    budget: &'a Budget,
}

impl Sums<'_> {
    fn parts<'k>(&self, mut sum: &'k [i64]) -> Vec<&'k [i64]> {
        std::iter::from_fn(|| {
            let length = 1 + self.programs[*sum.first()? as usize].coordinates();
            sum.split_off(..length)
        })
        .collect()
    }

    fn can_move(&mut self, part: &[i64]) -> Result<bool> {
        Ok(!self.programs[part[0] as usize].each_option(&part[1..], &mut self.work, &mut |_: Run| Ok(false))?)
    }

    /// Visits each option of `part`, with the sum that it makes together with `others`.
    fn each_move(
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
}

impl Graph for Sums<'_> {
    fn expand(&mut self, sum: &[i64], pending: &mut Pending) -> Result<()> {
        let parts = self.parts(sum);
        for index in (0..parts.len()).filter(|&index| index == 0 || parts[index] != parts[index - 1]) {
            let others = [&parts[..index], &parts[index + 1..]].concat();
            self.each_move(parts[index], &others, |_, _, next| {
                pending.push(Run { start: next, step: next, count: 1 })
            })?;
        }
        Ok(())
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

/// Whether the sum loses, adding its winning moves if they are wanted. Each part is given as the
/// user's numbers, and as the index of its program followed by its words.
pub(super) fn solve(
    search: &mut Search,
    programs: &[Arc<Program>],
    parts: &[(&[UBig], Words)],
    budget: &Budget,
    moves: &mut Moves,
) -> Result<bool> {
    let mut graph = Sums { programs, work: Workspace::new(budget), budget };
    let mut live = Vec::new();
    for (index, (_, part)) in parts.iter().enumerate() {
        live.extend(graph.can_move(part)?.then_some((index, &part[..])));
    }
    let mut sum: Vec<&[i64]> = live.iter().map(|(_, part)| *part).collect();
    sum.sort_unstable();
    let loses = search.solve(&mut graph, &sum.concat(), GOAL, budget)? == 0;
    for &(index, part) in live.iter().filter(|_| !loses) {
        if moves.want() == Want::Any || moves.has_enough() {
            break;
        }
        moves.enter(index);
        let others: Vec<&[i64]> = live.iter().filter(|(other, _)| *other != index).map(|(_, part)| *part).collect();
        graph.each_move(part, &others, |graph, option, next| match search.solve(graph, next, GOAL, budget)? {
            0 => add_move(&programs[part[0] as usize], parts[index].0, option, moves),
            _ => Ok(()),
        })?;
    }
    Ok(loses)
}
