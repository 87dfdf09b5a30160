//! The JSON routes: each puts one question to the query layer.

use serde_json::{Value, json};

use super::request::{Mistake, Query};
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::games::template::is_rules;
use crate::model::{Step, Want};
use crate::play::{Contest, Level};
use crate::query::game::Game;
use crate::query::proof::Thesis;
use crate::query::question::Question;
use crate::query::region::Region;
use crate::query::tabulate::Tabulation;
use crate::query::verdict::Verdict;
use crate::query::{catalog, values};
use crate::text::{Interface, games, limits, play, server, settings};

/// A table stops after so many numbers, or so many digits.
const MOST_NUMBERS: usize = 1 << 16;
const MOST_DIGITS: usize = 1 << 21;
const MOST_VALUES: u64 = 1 << 17;
/// About so many legal moves are listed, and fewer of a long position.
const MOST_OPTIONS: usize = 500;

type Answer = Result<Value, Mistake>;
pub(super) type Handler = fn(&Query, &Budget) -> Answer;

pub(super) fn handler(route: &str) -> Option<Handler> {
    Some(match route {
        "games" => |query, _| Ok(catalog::list(query.language)),
        "rules" => rules,
        "solve" => solve,
        "play" => play,
        "hint" => hint,
        "table" => table,
        "values" => values,
        "prove" => prove,
        _ => return None,
    })
}

fn rules(query: &Query, _: &Budget) -> Answer {
    let game = query.game()?;
    let heaps = query.heaps()?;
    let Tabulation { names, .. } = Tabulation::new(&game, &Region { heaps, ..Region::unbounded() })?;
    check_condition(&game, heaps, "claim", query.claim.as_deref())?;
    let rules = game.source(Some(names.len()));
    Ok(json!({ "rules": rules, "names": names, "value_heaps": values::heaps(&game, heaps) }))
}

/// Reads a condition alone, so that a fault in it is not laid to the rules.
fn check_condition(game: &Game, heaps: Option<usize>, key: &str, condition: Option<&str>) -> Result<(), Mistake> {
    let Some(text) = condition else { return Ok(()) };
    let tabulation = Tabulation::new(game, &Region { heaps, ..Region::unbounded() })?;
    tabulation.condition(text).map(drop).map_err(|error| Mistake::in_key(key, text, error))
}

fn solve(query: &Query, budget: &Budget) -> Answer {
    let moves = if query.all { Want::All } else { Want::First };
    // The answer is held again as a tree and as text.
    let budget = budget.clone().memory(budget.bytes() / if query.all { 16 } else { 1 });
    let report = query.position()?.ask(Question { moves, grundy: query.grundy, explain: query.explain }, &budget)?;
    let mut answer = json!(report.json(Interface::Page, query.language));
    answer["text"] = report.text_for(Interface::Page, query.language).into();
    Ok(answer)
}

fn describe(contest: &Contest, step: &Step, query: &Query) -> Value {
    let heaps: Vec<String> = contest.heaps_after(step).map(ToString::to_string).collect();
    json!({ "move": contest.notation(step), "text": contest.say(step).text(query.language), "heaps": heaps })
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

fn play(query: &Query, budget: &Budget) -> Answer {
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
    let (most, language, position) =
        (MOST_OPTIONS.min(MOST_DIGITS / weight(&contest)), query.language, contest.position());
    let (options, is_partial) = contest.options(most, budget)?;
    let mut meter = Meter::new(budget);
    let describe = |step| meter.spend(weight(&contest) as u64).map(|()| describe(&contest, step, query));
    let described: Vec<Value> = options.iter().take(most.max(1)).map(describe).collect::<Result<_, Error>>()?;
    let heaps = contest.heaps().into_iter().map(|heap| {
        let memory = contest.memory(heap.part).map(|memory| memory.text(language).to_owned());
        let (term, splits) = (position.parts[heap.part].term, contest.program(heap.part).splits());
        json!({ "size": heap.size.to_string(), "game": term, "part": heap.part, "splits": splits, "memory": memory })
    });
    let games = position.terms.iter().enumerate();
    let games =
        games.map(|(term, game)| json!({ "name": game.quoted_name(), "rules": contest.rules(term).text(language) }));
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

fn hint(query: &Query, budget: &Budget) -> Answer {
    let (mut contest, _) = replay(query, budget)?;
    let report = contest.ask(Question::default().explain(), budget)?;
    let review = contest.winner(budget)?.map(|winner| contest.review(winner, budget)).transpose()?;
    let mut answer = json!(report.json(Interface::Page, query.language));
    answer["hint"] = report.answer.moves.first().map(|step| describe(&contest, step, query)).into();
    answer["review"] = review.as_ref().map(|review| review.text(query.language)).into();
    Ok(answer)
}

fn table(query: &Query, budget: &Budget) -> Answer {
    let (game, numeral, first) = (query.game()?, query.numeral()?, query.first()?);
    let region =
        Region { max: query.max()?, heaps: query.heaps()?, sorted: query.sorted, condition: query.condition.clone() };
    if first.is_none() && region.max.is_none() {
        return Err(games::table_needs_size(settings::max_or_first()).into());
    }
    check_condition(&game, region.heaps, "where", query.condition.as_deref())?;
    let tabulation = Tabulation::new(&game, &region)?;
    let (mut positions, mut numerals, mut digits, mut is_complete) = (Vec::new(), Vec::new(), 0, true);
    let mut keep = |row: &[dashu_int::UBig]| {
        is_complete = digits < MOST_DIGITS && positions.len() * row.len() < MOST_NUMBERS;
        if is_complete {
            let written = numeral.iter().flat_map(|system| row.iter().map(|number| system.digits(number, budget)));
            let written = written.map(|digits| Ok(digits?.to_string())).collect::<Result<Vec<String>, Error>>()?;
            let decimal: Vec<String> = row.iter().map(ToString::to_string).collect();
            digits += decimal.iter().chain(&written).map(String::len).sum::<usize>();
            positions.push(decimal);
            numerals.push(written);
        }
        Ok(is_complete)
    };
    tabulation.list_first(first, budget, &mut keep)?;
    let (names, sorted, numerals) = (&tabulation.names, tabulation.scope.sorted, numeral.map(|_| numerals));
    Ok(
        json!({ "names": names, "positions": positions, "numerals": numerals, "sorted": sorted, "complete": is_complete }),
    )
}

fn values(query: &Query, budget: &Budget) -> Answer {
    let (game, heaps, max) =
        (query.game()?, query.heaps()?, query.max()?.ok_or_else(|| games::table_needs_size(settings::max_or_first()))?);
    let side = crate::number::saturated(&max).saturating_add(1);
    if side.saturating_pow(values::heaps(&game, heaps).min(64) as u32) > MOST_VALUES {
        return Err(server::too_many_values(MOST_VALUES).into());
    }
    Ok(values::read(&game, &max, heaps, budget, |values| {
        let mut all = Vec::new();
        values.each(|_, value| {
            all.push(value.map(|value| value.to_string()));
            Ok::<(), Error>(())
        })?;
        let period = values.period(&game)?.map(|period| period.text(query.language));
        Ok(json!({ "names": values.names, "max": max.to_string(), "values": all, "period": period }))
    })?)
}

fn prove(query: &Query, budget: &Budget) -> Answer {
    let (game, thesis) =
        (query.game()?, Thesis { heaps: query.heaps()?, numeral: query.numeral()?, claim: query.claim.clone() });
    check_condition(&game, thesis.heaps, "claim", query.claim.as_deref())?;
    let verdict = game.prove(&thesis, budget).map_err(|error| match error.kind() {
        ErrorKind::BadInput if error.span().is_some() && is_rules(&query.game) => {
            Mistake::in_key("game", &query.game, error)
        }
        _ => error.into(),
    })?;
    let mut answer = verdict.json(query.language);
    answer["text"] = verdict.text(query.language).into();
    if let Verdict::Proved(proof) = &verdict {
        answer["certificate"] = proof.certificate().to_string().into();
    }
    Ok(answer)
}
