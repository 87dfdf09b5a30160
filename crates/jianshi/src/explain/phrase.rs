//! Puts a report into sentences that a player can act on.

use dashu_int::{IBig, UBig};

use crate::games::Ruleset;
use crate::lang::script::row;
use crate::model::{Evidence, Step, Want};
use crate::solve::{Answer, Ask, Reasons, Sum};
use crate::text::{Language, Message, answers, guesses, joined, misere, scripts};

/// With more numbers than this, a move shows only what it changes.
pub(crate) const LONGEST_POSITION: usize = 100;

pub(crate) fn report(position: &Sum, answer: &Answer, ask: Ask, language: Language) -> String {
    let all = ask.moves == Want::All;
    let mut lines: Vec<String> = Vec::new();
    let mut say = |message: Message| lines.push(message.text(language).to_owned());
    match answer.moves.as_slice() {
        [] if answer.draws => match answer.drawing.as_slice() {
            [] => say(scripts::draws()),
            [step] => say(scripts::draws_by(instruction(position, step))),
            steps => {
                say(scripts::draws_by_any(steps.len()));
                steps.iter().for_each(|step| say(answers::listed(instruction(position, step))));
            }
        },
        [] if answer.loses => say(answers::loses()),
        [] if answer.grounds.evidence == Evidence::Conjecture => say(guesses::wins_somehow()),
        [] => say(answers::wins_without_moving()),
        [step] if all => say(answers::wins_only_by(instruction(position, step))),
        [step] => say(answers::wins_by(instruction(position, step))),
        steps => {
            say(answers::wins_by_any(steps.len()));
            steps.iter().for_each(|step| say(answers::listed(instruction(position, step))));
        }
    }
    if ask.grundy {
        say(answer.grundy.as_ref().map_or_else(scripts::no_value, |value| answers::grundy_value(value.to_string())));
    }
    say(match (&answer.grounds.misere, answer.grounds.evidence) {
        (Some(Reasons::Classes(_)), Evidence::Proved) => misere::by_periodic_quotient(),
        (Some(Reasons::Classes(_)), _) => misere::by_quotient(),
        (Some(Reasons::Tame { .. }), _) => misere::by_tameness(),
        (Some(Reasons::Large { above }), _) => misere::by_large_heaps(above),
        (None, Evidence::Theorem) => answers::by_theorem(),
        (None, Evidence::Searched) => answers::by_search(),
        (None, Evidence::Conjecture) => guesses::by_conjecture(),
        (None, Evidence::Proved) => {
            answer.grounds.law.as_ref().map_or_else(answers::by_period, |(system, _)| answers::by_law(system))
        }
    });
    lines.join("\n")
}

/// The parts of one term after a move.
pub(crate) fn parts_after<'a>(position: &'a Sum, step: &'a Step, term: usize) -> impl Iterator<Item = &'a [UBig]> {
    position.after(step).filter(move |(other, _)| *other == term).map(|(_, coords)| &**coords)
}

fn instruction(position: &Sum, step: &Step) -> Message {
    let part = &position.parts[step.part];
    let game = position.game_of(part);
    let alone = position.terms.len() == 1;
    if let (Ruleset::Fibonacci(_), true) = (game, alone) {
        let (taken, left) = (step.taken.to_string(), step.to[0][0].to_string());
        if step.to[0][0].is_zero() {
            return answers::leaving(answers::take(taken), left);
        }
        return answers::take_and_allow(taken, left, step.to[0][1].to_string());
    }
    if position.terms.iter().any(|game| game.script().is_some()) {
        return replacement(position, step);
    }
    let first_of_term = position.parts.partition_point(|other| other.term < part.term);
    let has_siblings =
        step.part > first_of_term || position.parts.get(step.part + 1).is_some_and(|next| next.term == part.term);
    let heap = has_siblings.then_some(step.part - first_of_term + 1);
    let action = action(game, &part.coords, step, heap, 1);
    let action = if alone { action } else { answers::in_game(part.term + 1, game.quoted_name(), action) };
    if position.parts.len().max(part.coords.len()) > LONGEST_POSITION {
        return action;
    }
    let terms = position.terms.iter().enumerate().map(|(term, game)| {
        let parts: Vec<&[UBig]> = parts_after(position, step, term).collect();
        let numbers = if parts.len() > 1 {
            joined(parts.into_iter().map(bracketed), " ")
        } else {
            joined(parts.into_iter().flatten(), " ")
        };
        if alone { numbers } else { format!("{} {numbers}", game.quoted_name()) }
    });
    answers::leaving(action, joined(terms, " + "))
}

/// A part as its rules would write it.
pub(crate) fn shown(game: &Ruleset, part: &[UBig]) -> String {
    game.script().map_or_else(|| bracketed(part), |script| script.layout.show(&row(part)))
}

/// A move, told by what it leaves of its part. That serves where a part is no row of heaps.
pub(crate) fn replacement(position: &Sum, step: &Step) -> Message {
    let part = &position.parts[step.part];
    let game = position.game_of(part);
    let to = match &step.to[..] {
        [] => scripts::nothing(),
        pieces => Message::verbatim(joined(pieces.iter().map(|piece| shown(game, piece)), " + ")),
    };
    match position.parts.len() {
        1 if step.to.len() == 1 => scripts::move_to(to),
        1 => scripts::change(shown(game, &part.coords), to),
        _ => scripts::in_part(step.part + 1, scripts::change(shown(game, &part.coords), to)),
    }
}

/// What to do to one part. `heap` is its number, if there are others. Its own heaps count from `first`.
pub(crate) fn action(game: &Ruleset, from: &[UBig], step: &Step, heap: Option<usize>, first: usize) -> Message {
    let taken = || step.taken.to_string();
    let (before, after): (Vec<&UBig>, Vec<&UBig>) = (game.heaps(from).collect(), game.heaps(&step.to[0]).collect());
    let what = || heap.map_or_else(|| Message::verbatim(bracketed(from)), answers::heap);
    if step.to.len() > 1 {
        let pieces = joined(step.to.iter().map(|part| bracketed(part)), " + ");
        let is_take = from.len() == 1 && step.taken > IBig::ZERO;
        return if is_take { answers::take_and_split(taken(), what(), pieces) } else { answers::split(what(), pieces) };
    } else if let (Ruleset::Staircase(_), Some(index)) =
        (game, (0..from.len()).find(|&index| step.to[0][index] < from[index]))
    {
        return answers::move_down((before[index] - after[index]).to_string(), index + first);
    } else if before == after || before.iter().zip(&after).any(|(before, after)| after > before) {
        return answers::change(what(), bracketed(&step.to[0]));
    } else if before.len() == 1 {
        return heap.map_or_else(|| answers::take(taken()), |heap| answers::take_from(taken(), heap));
    }
    let takes: Vec<(usize, UBig)> = (0..before.len())
        .filter(|&index| after[index] != before[index])
        .map(|index| (index + first, before[index] - after[index]))
        .collect();
    if heap.is_none() && takes.len() == before.len() && takes.iter().all(|(_, amount)| *amount == takes[0].1) {
        let amount = takes[0].1.to_string();
        return if takes.len() == 2 { answers::take_from_both(amount) } else { answers::take_from_each(amount) };
    }
    let takes: Vec<Message> = takes.iter().map(|(heap, amount)| answers::take_from(amount.to_string(), heap)).collect();
    Message::join(&takes, &answers::and())
}

fn bracketed(part: &[UBig]) -> String {
    if let [number] = part { number.to_string() } else { format!("({})", joined(part, ", ")) }
}
