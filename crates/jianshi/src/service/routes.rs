//! The JSON routes: each puts one question to the query layer.

use serde_json::{Value, json};

use super::request::{Answer, MOST_DIGITS, Mistake, Query};
use super::{contest, drawing, formulas, misere};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::games::template::is_rules;
use crate::model::Want;
use crate::number::brief;
use crate::query::game::Game;
use crate::query::proof::Thesis;
use crate::query::question::Question;
use crate::query::region::Region;
use crate::query::tabulate::Tabulation;
use crate::query::verdict::Verdict;
use crate::query::{catalog, values};
use crate::text::{Interface, games, limits, names, proofs, server, settings};

/// A table stops after so many numbers.
const MOST_NUMBERS: usize = 1 << 16;
const MOST_VALUES: u64 = 1 << 17;

pub(super) type Handler = fn(&Query, &Budget) -> Answer;

pub(super) fn handler(route: &str) -> Option<Handler> {
    Some(match route {
        "games" => games,
        "rules" => rules,
        "solve" => solve,
        "play" => contest::play,
        "hint" => contest::hint,
        "table" => table,
        "values" => values,
        "quotient" => misere::quotient,
        "genus" => misere::genus,
        "test" => test,
        "guess" => formulas::guess,
        "prove" => prove,
        "export" => formulas::export,
        _ => return None,
    })
}

fn games(query: &Query, _: &Budget) -> Answer {
    let mut answer = catalog::list(query.language);
    for (index, entry) in catalog::ENTRIES.iter().enumerate() {
        for (key, text) in [("title", entry.title), ("move", entry.a_move), ("law", entry.law)] {
            answer["games"][index][key] = query.say(&text());
        }
    }
    Ok(answer)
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
    tabulation
        .condition(text)
        .map(drop)
        .or_else(|_| tabulation.formula(text).map(drop))
        .map_err(|error| Mistake::in_key(key, text, error))
}

fn solve(query: &Query, budget: &Budget) -> Answer {
    let moves = if query.all { Want::All } else { Want::First };
    // The answer is held again as a tree and as text.
    let budget = budget.clone().memory(budget.bytes() / if query.all { 16 } else { 1 });
    let report = query
        .position()?
        .analyse(Question { moves, grundy: query.grundy, explain: query.explain, ..Question::default() }, &budget)?
        .0;
    let mut answer = json!(report.json(Interface::Page, query.language));
    answer["text"] = query.word(|language| report.text_for(Interface::Page, language));
    if query.explain {
        answer["explanation"] = query.word(|language| report.json(Interface::Page, language).explanation);
    }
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
        let period = values.period(&game)?;
        Ok(json!({
            "names": values.names,
            "max": max.to_string(),
            "values": all,
            "period": period.as_ref().map(|period| query.word(|language| period.text(language))),
            "period_length": period.map(|period| period.period().to_string()),
        }))
    })?)
}

fn test(query: &Query, budget: &Budget) -> Answer {
    let game = query.game()?;
    let heaps = query.heaps()?;
    let max = query.max()?.ok_or_else(|| server::in_key("max", server::is_needed()))?;
    let claim = query.claim.as_deref().ok_or_else(|| server::in_key("claim", server::is_needed()))?;
    check_condition(&game, heaps, "claim", Some(claim))?;
    let Some(counterexample) = game.test(claim, heaps, &max, budget)? else {
        let text = limits::sentence(proofs::claim_holds_up_to(brief(&max)));
        return Ok(json!({ "status": "conjecture", "text": query.say(&text) }));
    };
    Ok(describe(&Verdict::Refuted(counterexample), query))
}

fn describe(verdict: &Verdict, query: &Query) -> Value {
    let mut answer = verdict.json(query.language);
    answer["text"] = query.word(|language| verdict.text(language));
    answer
}

fn prove(query: &Query, budget: &Budget) -> Answer {
    let game = query.game()?;
    let thesis =
        Thesis { numeral: query.numeral()?, claim: query.claim.clone(), value: query.value()?, ..query.thesis()? };
    if let Some(text) = query.claim.as_deref().filter(|_| thesis.heaps.is_some() || !game.rules.takes_a_list()) {
        let tabulation = Tabulation::new(&game, &Region { heaps: thesis.heaps, ..Region::unbounded() })?;
        match thesis.read(text, &tabulation) {
            Err(error) if crate::lang::has_words_of_a_claim(text) => return Err(Mistake::in_key("claim", text, error)),
            Err(_) if !thesis.grundy => check_condition(&game, thesis.heaps, "claim", Some(text))?,
            _ => {}
        }
    }
    let verdict = game.prove(&thesis, budget).map_err(|error| match error.kind() {
        ErrorKind::BadInput if error.span().is_some() && is_rules(&query.game) => {
            Mistake::in_key("game", &query.game, error)
        }
        _ => error.into(),
    })?;
    let mut answer = describe(&verdict, query);
    if let Verdict::Proved(proof) = &verdict {
        answer["certificate"] = proof.certificate().to_string().into();
        if proof.law(query.language).is_some() {
            answer["law"] = query.word(|language| proof.law(language));
        }
        if query.draw {
            answer["system"] = query.say(&names::system(proof.numeral()));
            answer["drawing"] = drawing::lay_out(proof.shown_automaton()).into();
        }
    }
    Ok(answer)
}
