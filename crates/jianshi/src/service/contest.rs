//! The routes of a game in progress.

use serde_json::{Value, json};

use super::request::{Answer, MOST_DIGITS, Mistake, Query};
use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::model::Step;
use crate::play::{Contest, Level};
use crate::query::question::Question;
use crate::text::{Interface, limits, play, server};

/// About so many legal moves are listed, and fewer of a long position.
const MOST_OPTIONS: usize = 500;

fn describe(contest: &Contest, step: &Step, query: &Query) -> Value {
    let heaps: Vec<String> = contest.heaps_after(step).map(ToString::to_string).collect();
    json!({ "move": contest.notation(step), "text": query.say(&contest.say(step)), "heaps": heaps })
}

/// A rough count of the bytes that describing one move takes.
fn weight(contest: &Contest) -> usize {
    let numbers = contest.position().parts.iter().flat_map(|part| &part.coords);
    numbers.map(|number| 64 * number.as_words().len() + 64).sum()
}

/// Keeps no state: every request brings the whole game, and it is played again.
fn replay(query: &Query, budget: &Budget) -> Result<(Contest, Vec<Value>), Mistake> {
    let (mut contest, mut history) = (Contest::new(query.position()?)?, Vec::new());
    for (index, typed) in query.moves.iter().enumerate() {
        budget.check()?;
        budget.reserve((history.len() * weight(&contest)) as u128, limits::the_rows)?;
        let is_last = index + 1 == query.moves.len();
        let step = contest.read(typed, budget).map_err(|error| Mistake {
            error: if is_last { error } else { error.within(|fault| play::in_move(index + 1, fault)) },
            place: Some(json!({ "key": "moves", "index": index })),
        })?;
        history.push(describe(&contest, &step, query));
        contest.play(step);
    }
    Ok((contest, history))
}

pub(super) fn play(query: &Query, budget: &Budget) -> Answer {
    let (mut contest, mut history) = replay(query, budget)?;
    let level =
        |name: &str| Level::named(name).ok_or_else(|| server::in_key("reply", server::one_of(Level::NAMES.join(", "))));
    if let Some(level) = query.reply.as_deref().map(level).transpose()?
        && contest.winner(budget)?.is_none()
    {
        let step = contest.reply(level, query.seed()?, budget)?;
        history.push(describe(&contest, &step, query));
        contest.play(step);
    }
    let most = MOST_OPTIONS.min(MOST_DIGITS / weight(&contest));
    let position = contest.position();
    let (options, is_partial) = contest.options(most, budget)?;
    let mut meter = Meter::new(budget);
    let describe = |step| meter.spend(weight(&contest) as u64).map(|()| describe(&contest, step, query));
    let described: Vec<Value> = options.iter().take(most.max(1)).map(describe).collect::<Result<_, Error>>()?;
    let heaps = contest.heaps().into_iter().map(|heap| {
        json!({
            "size": heap.size.to_string(),
            "game": position.parts[heap.part].term,
            "part": heap.part,
            "splits": contest.splits(heap.part),
            "memory": contest.memory(heap.part).map(|memory| query.say(&memory)),
            "limit": contest.limit(heap.part).map(|limit| query.say(&limit)),
        })
    });
    let games = position.terms.iter().enumerate().map(|(term, game)| {
        json!({
            "name": game.quoted_name(),
            "title": query.say(&contest.title(term)),
            "rules": query.say(&contest.rules(term)),
        })
    });
    Ok(json!({
        "games": games.collect::<Value>(),
        "misere": position.convention.is_misere(),
        "heaps": heaps.collect::<Value>(),
        "history": history,
        "turn": contest.turn(),
        "winner": contest.winner(budget)?,
        "complete": !is_partial && described.len() == options.len(),
        "options": described,
    }))
}

pub(super) fn hint(query: &Query, budget: &Budget) -> Answer {
    let (mut contest, _) = replay(query, budget)?;
    let report = contest.ask(Question::default().explain(), budget)?;
    let review = contest.winner(budget)?.map(|winner| contest.review(winner, budget)).transpose()?;
    let mut answer = json!(report.json(Interface::Page, query.language));
    let advised = report.answer.moves.first().or(report.answer.drawing.first());
    answer["hint"] = advised.map(|step| describe(&contest, step, query)).into();
    answer["review"] = review.as_ref().map(|review| query.say(review)).into();
    answer["explanation"] = query.word(|language| report.json(Interface::Page, language).explanation);
    Ok(answer)
}
