//! Misère sums, searched whole: their outcome cannot be put together from their parts'.

use std::sync::Arc;

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Program, words};
use crate::model::{Goal, Moves, Want};
use crate::search::{Search, Sums};
use crate::text::limits;

/// Whether the sum loses, adding its winning moves if they are wanted. Each part is the index of its
/// program, and its numbers.
pub(super) fn solve(
    search: &mut Search,
    programs: &[Arc<Program>],
    parts: &[(usize, &[UBig])],
    budget: &Budget,
    moves: &mut Moves,
) -> Result<bool> {
    /// Beside what the search counts, each number is held in several lists: tagged, sorted, and as an option.
    const NUMBER_BYTES: u64 = 192;
    let held = NUMBER_BYTES * parts.iter().map(|(_, numbers)| numbers.len() as u64).sum::<u64>();
    budget.reserve(held.into(), limits::the_position)?;
    let budget = &budget.less(held);
    let mut graph = Sums::new(programs, budget);
    // The parts that have a move, each with its index.
    let mut live: Vec<(usize, Vec<i64>)> = Vec::new();
    for (index, &(tag, numbers)) in parts.iter().enumerate() {
        let tagged = [vec![tag as i64], words(numbers)?].concat();
        if graph.can_move(&tagged)? {
            live.push((index, tagged));
        }
    }
    let mut sum: Vec<&[i64]> = live.iter().map(|(_, tagged)| &tagged[..]).collect();
    sum.sort_unstable();
    let loses = search.solve(&mut graph, &sum.concat(), Goal::MISERE, budget)? == 0;
    if loses || moves.want() == Want::Any {
        return Ok(loses);
    }
    for (index, tagged) in &live {
        if moves.has_enough() {
            break;
        }
        moves.enter(*index);
        let (tag, numbers) = parts[*index];
        let others: Vec<&[i64]> =
            live.iter().filter(|(other, _)| other != index).map(|(_, other)| &other[..]).collect();
        graph.each_move(tagged, &others, |graph, option, next| {
            if search.solve(graph, next, Goal::MISERE, budget)? == 0 {
                moves.add_option(&*programs[tag], numbers, option)?;
            }
            Ok(())
        })?;
    }
    Ok(false)
}
