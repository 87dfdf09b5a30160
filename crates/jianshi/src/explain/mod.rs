//! Why a position wins or loses, as a teacher would show it. Long numbers are shortened here.

mod bash;
mod columns;
mod fibonacci;
mod wythoff;

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::games::Ruleset;
use crate::games::moves::Step;
use crate::number::brief;
use crate::query::position::Position;
use crate::query::report::Answer;
use crate::text::grid::grid;
use crate::text::typed::quoted;
use crate::text::{Message, joined, lessons};

/// Paragraphs and tables, in order.
type Lesson = Vec<Message>;

/// `values` has the Grundy value of each part, if solving needed them.
pub(crate) fn explain(position: &Position, answer: &Answer, values: &[UBig], budget: &Budget) -> Result<Message> {
    let step = answer.moves.first();
    let lesson = match (position.terms.as_slice(), position.parts.as_slice()) {
        ([Ruleset::Nim(game)], parts) => match (game.period(), parts) {
            (None, _) => columns::nim(values, step.map(|step| (step.part, &step.to[0][0]))),
            (Some(period), [part]) => bash::one_heap(&part.coords[0], period),
            (Some(period), _) => sum(position, values, step, lessons::bash_values(brief(period))),
        },
        ([Ruleset::Wythoff(game)], [part]) => wythoff::explain(game, &part.coords, step, budget)?,
        ([Ruleset::Fibonacci(game)], [part]) => fibonacci::explain(game, &part.coords, budget)?,
        _ => sum(position, values, step, lessons::grundy_values()),
    };
    Ok(Message::join(&lesson, &Message::verbatim("\n\n")))
}

/// A sum is Nim on the values of its parts.
fn sum(position: &Position, values: &[UBig], step: Option<&Step>, introduction: Message) -> Lesson {
    let moved = step.map(|step| step.part);
    let mut rows = vec![vec![Message::verbatim(""), Message::verbatim(""), lessons::value_heading()]];
    rows.extend(columns::shown_rows(values.len(), moved).into_iter().map(|index| {
        let Some(index) = index else { return vec![Message::verbatim("…")] };
        let part = &position.parts[index];
        let name = format!("{} {}", quoted(&position.game_of(part).name()), briefly(&part.coords));
        vec![lessons::part(index + 1), Message::verbatim(name), Message::verbatim(brief(&values[index]))]
    }));
    let mut lesson = vec![introduction, grid("llr", &rows), lessons::values_in_binary()];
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
