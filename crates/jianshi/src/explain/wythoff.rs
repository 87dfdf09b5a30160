//! Wythoff's pairs, in Fibonacci numerals and by the golden ratio.

use dashu_base::DivRem;
use dashu_int::UBig;

use super::{Lesson, briefly, columns};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::wythoff::{Wythoff, plays_as_nim};
use crate::model::Step;
use crate::number::brief;
use crate::numeral::Numeral;
use crate::text::grid::grid;
use crate::text::{Message, lessons};

pub(super) fn explain(game: &Wythoff, heaps: &[UBig], step: Option<&Step>, budget: &Budget) -> Result<Lesson> {
    let after = step.map(|step| &*step.to[0]);
    if heaps.iter().all(UBig::is_zero) {
        return Ok(vec![lessons::nothing_left()]);
    } else if heaps.len() == 1 {
        return Ok(vec![lessons::lone_heap()]);
    } else if heaps.len() == 2 {
        return pair(game, heaps, after, budget);
    } else if !plays_as_nim(heaps) {
        let verdict = after.map_or_else(lessons::searched_loses, |after| lessons::searched_wins(briefly(after)));
        return Ok(vec![lessons::wythoff_open(), verdict]);
    }
    let table = |heaps: &[UBig]| columns::table(heaps, None, &|number| lessons::heap(number));
    let reason = if heaps.len() % 2 == 1 { lessons::wythoff_odd() } else { lessons::wythoff_empty_heap() };
    let mut lesson = vec![reason, lessons::heaps_in_binary(), table(heaps), lessons::even_columns_lose()];
    match after {
        Some(after) => lesson.extend([lessons::after_the_move(), table(after)]),
        None => lesson.push(lessons::all_even()),
    }
    Ok(lesson)
}

fn sorted(pair: &[UBig]) -> (&UBig, &UBig) {
    ((&pair[0]).min(&pair[1]), (&pair[0]).max(&pair[1]))
}

fn pair(game: &Wythoff, heaps: &[UBig], after: Option<&[UBig]>, budget: &Budget) -> Result<Lesson> {
    let classic = game.gap().is_one();
    let mut lesson = vec![if classic { lessons::wythoff_law() } else { lessons::wide_wythoff_law(brief(game.gap())) }];
    for (pair, introduction) in [(Some(heaps), lessons::this_pair()), (after, lessons::after_the_move())] {
        let Some((small, large)) = pair.map(sorted) else { continue };
        let difference = large - small;
        let (n, rest) = (&difference).div_rem(game.gap());
        let lower = game.lower(&n);
        lesson.push(introduction);
        if classic {
            lesson.push(numerals(small, large, budget)?);
        }
        let formula = format!("⌊{} × {}⌋ = {}", brief(&n), if classic { "φ" } else { "α" }, brief(&lower));
        lesson.push(match (rest.is_zero(), lower == *small) {
            (false, _) => lessons::difference_not_multiple(brief(&difference), brief(game.gap())),
            (true, true) => lessons::pair_matches(brief(&difference), formula),
            (true, false) => lessons::pair_differs(brief(&difference), formula, brief(small)),
        });
    }
    lesson.push(lessons::no_pair_reaches_another());
    Ok(lesson)
}

/// The two numerals, aligned at the right, where the law shows.
fn numerals(small: &UBig, large: &UBig, budget: &Budget) -> Result<Message> {
    const LONGEST: usize = 60;
    let system = Numeral::fibonacci();
    let [low, high] = [system.digits(small, budget)?.to_string(), system.digits(large, budget)?.to_string()];
    let zeros = low.len() - low.trim_end_matches('0').len();
    let remark = if large.is_zero() {
        Message::verbatim("")
    } else if high.strip_suffix('0') == Some(&low) {
        lessons::shifted()
    } else {
        lessons::not_shifted()
    };
    let shorten = |digits: &str| match digits.len() {
        ..=LONGEST => digits.to_owned(),
        length => format!("{}…{}", &digits[..LONGEST / 3], &digits[length - LONGEST / 3..]),
    };
    let row = |number: &UBig, digits: &str, remark: Message| {
        vec![Message::verbatim(brief(number)), Message::verbatim(shorten(digits)), remark]
    };
    let ending = if small.is_zero() { Message::verbatim("") } else { lessons::final_zeros(zeros) };
    Ok(grid("rrl", &[row(small, &low, ending), row(large, &high, remark)]))
}
