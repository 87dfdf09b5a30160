//! `jianshi games`.

use std::io::Write;

use clap::ArgMatches;
use serde_json::{Value, json};

use super::{Done, Session, arguments};
use crate::games::catalog::{self, ENTRIES, Entry, Template};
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
    })
}

pub(super) fn run(matches: &ArgMatches, session: &mut Session) -> Done {
    let language = session.language;
    let Some(name) = arguments::text(matches, "GAME") else {
        if session.json {
            return session.print_json(
                &json!({ "games": ENTRIES.iter().map(|entry| describe(entry, language)).collect::<Value>() }),
            );
        }
        let rows: Vec<Vec<Message>> =
            ENTRIES.iter().map(|entry| vec![Message::verbatim(entry.usage), (entry.a_move)()]).collect();
        return Ok(writeln!(session.out, "{}", command::game_list(grid("ll", &rows)).text(language))?);
    };
    let entry = catalog::find(name).map_or_else(|| Template::parse(name).map(|template| template.entry), Ok)?;
    if session.json {
        return session.print_json(&describe(entry, language));
    }
    let page = command::game_page(entry.usage, (entry.a_move)(), (entry.law)(), example(entry));
    Ok(writeln!(session.out, "{}", page.text(language))?)
}
