//! Why a misère sum wins or loses, where its parts tell.

use dashu_int::UBig;

use super::{Lesson, columns, part_table, sum};
use crate::misere::{Class, name};
use crate::model::Step;
use crate::number::brief;
use crate::solve::{Answer, Classes, Reasons, Sum};
use crate::text::{Message, joined, lessons, misere};

pub(super) fn explain(position: &Sum, answer: &Answer, reasons: &Reasons) -> Lesson {
    let step = answer.moves.first();
    match reasons {
        Reasons::Classes(classes) => by_classes(position, classes, step),
        Reasons::Large { above } => sum(position, &answer.values, step, misere::plays_normally(above)),
        Reasons::Tame { are_firm } => {
            let cells = |index: usize| {
                vec![
                    Message::verbatim(brief(&answer.values[index])),
                    if are_firm[index] { misere::firm() } else { misere::fickle() },
                ]
            };
            let total = answer.values.iter().fold(UBig::ZERO, |total, value| total ^ value);
            let table = part_table(position, step, lessons::value_heading(), "llrl", cells);
            vec![misere::what_tame_is(), table, misere::values_xor_to(brief(&total)), super::searched(position, answer)]
        }
    }
}

fn by_classes(position: &Sum, classes: &Classes, step: Option<&Step>) -> Lesson {
    let Classes { monoid, of_parts, left, cycles } = classes;
    let product =
        |classes: &mut dyn Iterator<Item = Class>| classes.fold(0, |product, class| monoid.times(class, product));
    let mut lesson = vec![misere::what_classes_are(monoid.order())];
    for (term, cycle) in cycles {
        lesson.push(lessons::in_game(
            position.terms[*term].called(),
            misere::classes_repeat(cycle.period, cycle.preperiod),
        ));
    }
    let cells = |index: usize| vec![Message::verbatim(name(monoid, of_parts[index]))];
    lesson.push(part_table(position, step, misere::class_heading(), "lll", cells));

    let losing: Vec<Class> = (0..monoid.order() as Class).filter(|&class| monoid.loses(class)).collect();
    let shown = columns::shown_rows(losing.len(), None)
        .into_iter()
        .map(|index| index.map_or("…".to_owned(), |index| name(monoid, losing[index])));
    let mut sentences = Vec::from_iter((!losing.is_empty()).then(|| misere::the_losing_classes(joined(shown, ", "))));
    let whole = product(&mut of_parts.iter().copied());
    sentences.push(if monoid.loses(whole) {
        misere::product_loses(name(monoid, whole))
    } else {
        misere::product_wins(name(monoid, whole))
    });
    if let (Some(step), Some(left)) = (step, *left) {
        let mut after =
            of_parts.iter().enumerate().map(|(index, &class)| if index == step.part { left } else { class });
        sentences.push(misere::move_makes(step.part + 1, name(monoid, left), name(monoid, product(&mut after))));
    }
    lesson.push(Message::join(&sentences, &Message::verbatim("\n")));
    lesson
}
