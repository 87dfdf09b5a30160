//! Laws that depend only on remainders: of one heap, stretch by stretch, or of each number alone.

use dashu_int::{IBig, UBig};
use jianshi_automata::Dfa;

use super::STEPS;
use super::fit;
use super::lists::{bracketed_if_it_has, is_among, members};
use super::sample::Sample;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Cond, Expr, condition};
use crate::number::saturated;
use crate::prove::allowance::{Allowance, Built, Stop};
use crate::prove::formula::Compiler;
use crate::prove::typed::LosingSet;
use crate::text::joined;

/// How many neighbouring heaps are read. A period must show twice among them.
const WINDOW: u64 = 2048;
/// A longer list of remainders or of heaps would explain nothing.
const MOST_LISTED: usize = 128;
const MOST_STRETCHES: usize = 4;

/// The least period of `loses`, which starts at the heap `first`, and the remainders that lose.
fn period(loses: &[bool], first: &UBig) -> Option<(usize, Vec<usize>)> {
    let period = (1..=loses.len() / 2).find(|&period| loses[period..] == loses[..loses.len() - period])?;
    let shift = first % period;
    Some((period, (0..period).filter(|rest| loses[(rest + period - shift) % period]).collect()))
}

/// What the heaps just below `end` suggest, as conditions that must all hold. `None` if they do not repeat.
fn guess(set: &LosingSet, name: &str, end: &UBig, budget: &Budget) -> Result<Option<Vec<String>>> {
    let count = saturated(end).min(WINDOW);
    let first = end - count;
    let mut loses = Vec::new();
    for offset in 0..count {
        let letters = set.system.letters(&[&first + offset], budget)?;
        loses.push(set.losing.accepts(letters.into_iter().rev().map(|letter| letter as usize)));
    }
    Ok(match period(&loses, &first) {
        Some((_, rests)) if rests.is_empty() => Some(vec![format!("{name} < 0")]),
        Some((1, _)) => Some(Vec::new()),
        Some((period, rests)) => {
            let text = fit::remainders(name, period, &rests);
            (text.matches(',').count() < MOST_LISTED).then(|| vec![text])
        }
        None => None,
    })
}

/// A heap beyond any preperiod: an automaton that has read more digits than it has states is in a cycle.
fn far_heap(set: &LosingSet) -> UBig {
    /// Longer numerals would be slow to write, and the guess is compared with the law anyway.
    const MOST_DIGITS: usize = 128;
    let digits = (set.losing.states() as usize).min(MOST_DIGITS);
    set.system.places().nth(digits).unwrap_or_default() + WINDOW
}

/// The remainders that lose among large heaps, if they seem to repeat.
pub(super) fn of_large_heaps(set: &LosingSet, name: &str, budget: &Budget) -> Result<Option<String>> {
    Ok(guess(set, name, &far_heap(set), budget)?.and_then(|mut conditions| conditions.pop()))
}

/// The heaps below `end`, or all heaps.
fn below(end: Option<&UBig>, compiler: &mut Compiler) -> Built<Dfa> {
    match end {
        Some(end) => compiler.cond(&Cond::at_most(Expr::var(0) + 1.into(), IBig::from(end.clone()).into())),
        None => compiler.valid([0]),
    }
}

/// The least heap from which the `conditions` are right, up to `end`.
fn right_from(
    set: &LosingSet,
    name: &str,
    conditions: &[String],
    end: Option<&UBig>,
    effort: &mut Allowance,
) -> Built<UBig> {
    let mut compiler = Compiler::new(set.system, effort);
    let mut claimed = set.legal.clone();
    for text in conditions {
        let test = condition(text, &[name.to_owned()], &[], &[]).map_err(|_| Stop::Exhausted)?;
        claimed = claimed.and(&compiler.cond(test.cond())?, compiler.effort)?;
    }
    let wrong = claimed.differs(&set.losing, compiler.effort)?.and(&below(end, &mut compiler)?, compiler.effort)?;
    // Track 1 is a heap that some wrong one reaches.
    let is_reached = compiler.cond(&Cond::at_most(Expr::var(1), Expr::var(0)))?;
    let reached = wrong.and(&is_reached, compiler.effort)?.exists(0, compiler.effort)?;
    let beyond = compiler.valid([1])?.without(&reached, compiler.effort)?;
    set.system.least(&beyond, 1, effort)
}

/// A formula for a law of one heap that is periodic on each of a few stretches, found from the last one back.
pub(super) fn by_stretches(set: &LosingSet, name: &str, budget: &Budget) -> Result<Option<String>> {
    let mut sides: Vec<String> = Vec::new();
    // The heaps from here on are described.
    let mut end: Option<UBig> = None;
    for _ in 0..=MOST_STRETCHES {
        let rest = Allowance::run(budget, STEPS, |effort| {
            Ok(set.losing.and(&below(end.as_ref(), &mut Compiler::new(set.system, effort))?, effort)?)
        })?;
        if let Some(heaps) = rest.and_then(|rest| members(&rest, set.system, MOST_LISTED)) {
            if !heaps.is_empty() {
                sides.insert(0, is_among(&heaps, &[name.to_owned()]));
            }
            let side = |side: &String| if sides.len() > 1 { bracketed_if_it_has("and", side) } else { side.clone() };
            return Ok(Some(joined(sides.iter().map(side), " or ")).filter(|formula| !formula.is_empty()));
        }
        let Some(conditions) = guess(set, name, end.as_ref().unwrap_or(&far_heap(set)), budget)? else { break };
        let start = Allowance::run(budget, STEPS, |effort| right_from(set, name, &conditions, end.as_ref(), effort))?;
        let Some(start) = start else { break };
        let range = match (&end, start.is_zero()) {
            (None, true) => None,
            (None, false) => Some(format!("{name} > {}", &start - 1u8)),
            (Some(end), true) => Some(format!("{name} < {end}")),
            (Some(end), false) => Some(format!("{start} <= {name} < {end}")),
        };
        if conditions != [format!("{name} < 0")] {
            sides.insert(0, joined(range.iter().chain(&conditions), " and "));
        }
        end = Some(start);
    }
    Ok(None)
}

/// A condition on the remainder of each number alone, such as that all are even, if the sample shows any.
pub(super) fn of_each_number(sample: &Sample, names: &[String]) -> Option<String> {
    let mut conditions = Vec::new();
    for (axis, name) in names.iter().enumerate() {
        let mut is_in_a_loss = vec![false; sample.side as usize];
        for (position, &loses) in sample.positions.iter().zip(&sample.loses) {
            is_in_a_loss[position[axis] as usize] |= loses;
        }
        // Of many numbers the sample has only 0 and 1, and then the period can only be guessed.
        if is_in_a_loss == [true, false] || is_in_a_loss == [true, false, true] {
            is_in_a_loss = vec![true, false, true, false];
        }
        let (period, rests) = period(&is_in_a_loss, &UBig::ZERO)?;
        if period > 1 {
            conditions.push(fit::remainders(name, period, &rests));
        }
    }
    (!conditions.is_empty()).then(|| conditions.join(" and "))
}
