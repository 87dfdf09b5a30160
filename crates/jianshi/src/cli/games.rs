//! `jianshi games`.

use std::io::Write;

use clap::ArgMatches;
use serde_json::{Value, json};

use super::{Done, Session, arguments};
use crate::budget::Budget;
use crate::games::Arity;
use crate::games::catalog::{self, ENTRIES, Entry};
use crate::host::stored;
use crate::query::game::Game;
use crate::text::grid::grid;
use crate::text::{Language, Message, command};

fn example(entry: &Entry) -> String {
    format!("jianshi solve {} {}", entry.example.0, entry.example.1)
}

fn describe(entry: &Entry, language: Language) -> Value {
    json!({
        "name": entry.name,
        "usage": entry.usage,
        "move": (entry.a_move)().text(language),
        "law": (entry.law)().text(language),
        "example": example(entry),
        "game": entry.example.0,
        "numbers": entry.example.1,
    })
}

pub(crate) fn list(language: Language) -> Value {
    json!({ "games": ENTRIES.iter().map(|entry| describe(entry, language)).collect::<Value>() })
}

pub(super) fn run(matches: &ArgMatches, _: &Budget, session: &mut Session) -> Done {
    let language = session.language;
    let Some(name) = arguments::text(matches, "GAME") else {
        if session.json {
            return session.print_json(&list(language));
        }
        let rows: Vec<Vec<Message>> =
            ENTRIES.iter().map(|entry| vec![Message::verbatim(entry.usage), (entry.a_move)()]).collect();
        return Ok(writeln!(session.out, "{}", command::game_list(grid("ll", &rows)).text(language))?);
    };
    // A bare name stands for its example, so that `bash` needs no parameter here.
    let template = stored::template(catalog::find(name).map_or(name, |entry| entry.example.0))?;
    let (entry, rules) = (template.entry(), Game::from_template(template)?.rules);
    let form = rules.form();
    let heaps = arguments::heaps(matches)?.filter(|_| form.arity == Arity::Any).unwrap_or(form.heaps);
    let rules = rules.rules(heaps.clamp(1, crate::lang::MAX_COORDINATES));
    if session.json {
        let mut fields = entry.map_or_else(|| json!({}), |entry| describe(entry, language));
        fields["rules"] = rules.into();
        return session.print_json(&fields);
    }
    // The description is comments, so that the whole output is a `.game` file.
    let page = entry.map(|entry| command::game_page(entry.usage, (entry.a_move)(), (entry.law)(), example(entry)));
    for line in page.iter().flat_map(|page| page.text(language).lines()) {
        writeln!(session.out, "# {line}")?;
    }
    Ok(writeln!(session.out, "{}", rules.trim_end())?)
}
