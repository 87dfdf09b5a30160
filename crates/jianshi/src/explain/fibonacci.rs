//! Fibonacci Nim's Zeckendorf terms.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::Lesson;
use super::columns::shown_rows;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::fibonacci::Fibonacci;
use crate::number::brief;
use crate::numeral::recurrence::Recurrence;
use crate::text::{Message, joined, lessons};

/// The terms of a heap, largest first, with `None` for those left out of a long list.
fn terms(game: &Fibonacci, heap: &UBig, budget: &Budget) -> Result<Vec<Option<UBig>>> {
    if game.is_classic() {
        let system = Recurrence::fibonacci();
        let places: Vec<usize> = system.digits(heap, budget)?.places().rev().collect();
        return Ok(shown_rows(places.len(), None)
            .into_iter()
            .map(|index| index.map(|index| system.place(places[index])))
            .collect());
    }
    let (mut first, mut last) = (Vec::new(), VecDeque::new());
    game.each_term(heap, budget, |term, _| {
        last.push_back(term.clone());
        if last.len() > 4 {
            let earlier = last.pop_front().filter(|_| first.len() < 4);
            if first.len() <= 4 {
                first.push(earlier);
            }
        }
        Ok(())
    })?;
    Ok(first.into_iter().chain(last.into_iter().map(Some)).collect())
}

pub(super) fn explain(game: &Fibonacci, part: &[UBig], budget: &Budget) -> Result<Lesson> {
    let (heap, most, factor) = (&part[0], &part[1], brief(game.factor()));
    let terms = terms(game, heap, budget)?;
    let Some(Some(smallest)) = terms.last() else { return Ok(vec![lessons::nothing_left()]) };
    let sum = joined(terms.iter().map(|term| term.as_ref().map_or("…".to_owned(), brief)), " + ");
    let (smallest_text, most_text) = (brief(smallest), brief(most));
    Ok(vec![
        if game.is_classic() { lessons::zeckendorf_terms() } else { lessons::basis_terms(&factor) },
        Message::verbatim(format!("  {} = {sum}", brief(heap))),
        if smallest <= most {
            lessons::take_smallest_term(smallest_text, most_text, factor)
        } else {
            lessons::smallest_term_out_of_reach(smallest_text, most_text)
        },
    ])
}
