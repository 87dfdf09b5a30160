//! Misère sums, searched whole: their outcome cannot be put together from their parts'.

use std::sync::Arc;

use dashu_int::UBig;

use super::engine::{Words, add_move};
use super::sums::Sums;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::Program;
use crate::model::{Goal, Moves, Want};
use crate::search::Search;

const GOAL: Goal = Goal::Outcome { misere: true };

/// Whether the sum loses, adding its winning moves if they are wanted. Each part is given as the
/// user's numbers, and as the index of its program followed by its words.
pub(super) fn solve(
    search: &mut Search,
    programs: &[Arc<Program>],
    parts: &[(&[UBig], Words)],
    budget: &Budget,
    moves: &mut Moves,
) -> Result<bool> {
    let mut graph = Sums::new(programs, budget);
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
