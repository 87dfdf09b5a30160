//! Why a position wins or loses, as a teacher would show it. Long numbers are shortened here.

mod bash;
mod columns;
mod fibonacci;
mod misere;
pub(crate) mod phrase;
mod wythoff;

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::explain::phrase::parts_after;
use crate::games::Ruleset;
use crate::model::{Evidence, Step};
use crate::number::brief;
use crate::solve::{Answer, Sum};
use crate::text::grid::grid;
use crate::text::typed::quoted;
use crate::text::{Message, joined, lessons, names, periods, proofs, scripts, settings};

/// Paragraphs and tables, in order.
type Lesson = Vec<Message>;

/// That the values repeat.
pub(crate) fn period_statement(preperiod: &UBig, period: &UBig, saltus: &UBig) -> Message {
    if saltus.is_zero() { periods::periodic(period, preperiod) } else { periods::rising(period, preperiod, saltus) }
}

pub(crate) fn explain(position: &Sum, answer: &Answer, budget: &Budget) -> Result<Message> {
    let step = answer.moves.first();
    let values = &answer.values[..];
    let law = answer
        .grounds
        .law
        .as_ref()
        .map(|(system, states)| proofs::accepts_this(names::system(system), states, settings::prove()));
    let of_misere_parts = answer.grounds.misere.as_ref().map(|reasons| misere::explain(position, answer, reasons));
    let lesson = match (position.terms.as_slice(), position.parts.as_slice()) {
        _ if of_misere_parts.is_some() => of_misere_parts.unwrap_or_default(),
        (terms, _) if terms.iter().any(|game| game.script().is_some()) => scripted(position, answer),
        _ if law.is_some() => law.into_iter().chain([searched(position, answer)]).collect(),
        _ if position.convention.is_misere() && !values.is_empty() => misere_nim(position, values, step),
        _ if position.convention.is_misere() => vec![lessons::misere_search(), searched(position, answer)],
        ([Ruleset::Nim(game)], parts) => match (game.period(), parts) {
            (None, _) => columns::nim(values, step.map(|step| (step.part, &step.to[0][0]))),
            (Some(period), [part]) => bash::one_heap(&part.coords[0], period),
            (Some(period), _) => sum(position, values, step, lessons::bash_values(brief(period))),
        },
        ([Ruleset::Wythoff(game)], [part]) => wythoff::explain(game, &part.coords, step, budget)?,
        ([Ruleset::Fibonacci(game)], [part]) => fibonacci::explain(game, &part.coords, budget)?,
        ([Ruleset::Moore(game)], [part]) => {
            let table = |heaps: &[UBig]| columns::sums(heaps, game.modulus());
            let mut lesson = vec![lessons::heaps_in_binary(), table(&part.coords), lessons::moore_law(game.modulus())];
            lesson.extend(step.into_iter().flat_map(|step| [lessons::after_the_move(), table(&step.to[0])]));
            lesson
        }
        ([Ruleset::Staircase(_)], [part]) => {
            let table = |steps: &[UBig]| {
                let counted: Vec<UBig> = steps.iter().step_by(2).cloned().collect();
                columns::table(&counted, None, &|number| lessons::step(2 * number - 1))
            };
            let mut lesson = vec![lessons::staircase_law(), table(&part.coords), lessons::even_columns_lose()];
            lesson.extend(step.into_iter().flat_map(|step| [lessons::after_the_move(), table(&step.to[0])]));
            lesson
        }
        ([Ruleset::Euclid(_)], [_]) => vec![lessons::euclid_law(), searched(position, answer)],
        (_, [part]) if answer.grounds.evidence == Evidence::Proved => {
            vec![lessons::value_of_heap(briefly(&part.coords), briefly(values)), searched(position, answer)]
        }
        (_, [_]) => vec![lessons::by_definition(), searched(position, answer)],
        _ => sum(position, values, step, lessons::grundy_values()),
    };
    let statements = answer.grounds.periods.iter().map(|(term, cycle)| {
        let statement = period_statement(&cycle.preperiod.into(), &cycle.period.into(), &cycle.saltus.into());
        lessons::in_game(position.terms[*term].called(), statement)
    });
    let lesson: Lesson = statements.chain(lesson).collect();
    Ok(Message::join(&lesson, &Message::verbatim("\n\n")))
}

/// A position with a part of a script was searched, and its options are the whole reason.
fn scripted(position: &Sum, answer: &Answer) -> Lesson {
    let has_win = position.terms.iter().filter_map(Ruleset::script).any(|script| script.has_win());
    let has_draws = position.terms.iter().filter_map(Ruleset::script).any(|script| script.has_draws);
    if answer.is_over {
        return vec![scripts::already_won(), scripts::is_over()];
    }
    let has_sides = position.terms.iter().filter_map(Ruleset::script).any(|script| script.has_sides());
    let mut lesson = match (has_draws, position.convention.is_misere()) {
        (true, true) => vec![scripts::misere_ending(), scripts::definition_with_draws()],
        (true, false) => vec![scripts::definition_with_draws()],
        (false, true) => vec![lessons::misere_search()],
        (false, false) => vec![lessons::by_definition()],
    };
    lesson.extend(has_win.then(scripts::already_won));
    lesson.extend(has_sides.then(scripts::own_moves));
    lesson.push(match answer.moves.first() {
        _ if answer.draws => scripts::why_drawn(),
        Some(step) => {
            let parts =
                position.after(step).take(20).map(|(term, part)| quoted(&phrase::shown(&position.terms[term], part)));
            let parts = joined(parts, " + ");
            lessons::searched_wins(if parts.is_empty() { scripts::nothing() } else { Message::verbatim(parts) })
        }
        None => searched(position, answer),
    });
    lesson
}

/// What the options of the position turned out to be.
fn searched(position: &Sum, answer: &Answer) -> Message {
    match answer.moves.first() {
        Some(step) => {
            let parts = (0..position.terms.len()).flat_map(|term| parts_after(position, step, term));
            lessons::searched_wins(joined(parts.take(20).map(briefly), " + "))
        }
        None if answer.loses => lessons::searched_loses(),
        None => lessons::nothing_left(),
    }
}

fn misere_nim(position: &Sum, values: &[UBig], step: Option<&Step>) -> Lesson {
    let is_nim = position.terms.iter().all(|game| matches!(game, Ruleset::Nim(game) if game.period().is_none()));
    let large = values.iter().filter(|value| **value > UBig::ONE).count();
    let is_bash = position.terms.iter().all(|game| matches!(game, Ruleset::Nim(_)));
    let as_nim = if is_bash { lessons::misere_remainders } else { lessons::misere_values };
    let mut lesson = Vec::from_iter((!is_nim).then(|| as_nim(briefly(values))));
    lesson.push(lessons::misere_nim_law());
    match (large, step) {
        (0, _) => lesson.push(lessons::count_of_ones(values.iter().filter(|value| value.is_one()).count())),
        (1, _) => lesson.push(lessons::one_large_heap()),
        (_, step) => lesson.extend([
            lessons::heaps_in_binary(),
            columns::table(values, step.map(|step| step.part), &|number| lessons::heap(number)),
            if step.is_some() { lessons::make_all_even() } else { lessons::all_even() },
        ]),
    }
    lesson
}

/// A row for each part, or for those at the ends and around the move, with its `cells` under the `heading`.
fn part_table(
    position: &Sum,
    step: Option<&Step>,
    heading: Message,
    alignment: &str,
    cells: impl Fn(usize) -> Vec<Message>,
) -> Message {
    let mut rows = vec![vec![Message::verbatim(""), Message::verbatim(""), heading]];
    rows.extend(columns::shown_rows(position.parts.len(), step.map(|step| step.part)).into_iter().map(|index| {
        let Some(index) = index else { return vec![Message::verbatim("…")] };
        let part = &position.parts[index];
        let name = Message::join(
            &[position.game_of(part).called(), Message::verbatim(briefly(&part.coords))],
            &Message::verbatim(" "),
        );
        [vec![lessons::part(index + 1), name], cells(index)].concat()
    }));
    grid(alignment, &rows)
}

/// A sum is Nim on the values of its parts.
fn sum(position: &Sum, values: &[UBig], step: Option<&Step>, introduction: Message) -> Lesson {
    let moved = step.map(|step| step.part);
    let cells = |index: usize| vec![Message::verbatim(values.get(index).map(brief).unwrap_or_default())];
    let table = part_table(position, step, lessons::value_heading(), "llr", cells);
    let mut lesson = vec![introduction, table, lessons::values_in_binary()];
    lesson.push(columns::table(values, moved, &|number| lessons::part(number)));
    let total = values.iter().fold(UBig::ZERO, |total, value| total ^ value);
    lesson.push(match moved {
        Some(part) => lessons::value_must_become(part + 1, brief(&values[part]), brief(&(total ^ &values[part]))),
        None => lessons::values_cancel(),
    });
    lesson
}

fn briefly(numbers: &[UBig]) -> String {
    joined(
        columns::shown_rows(numbers.len(), None)
            .into_iter()
            .map(|index| index.map_or("…".to_owned(), |index| brief(&numbers[index]))),
        " ",
    )
}
