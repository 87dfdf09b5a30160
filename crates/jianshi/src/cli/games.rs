//! `jianshi games`.

use std::io::Write;

use clap::ArgMatches;
use serde_json::json;

use super::{Done, Session, arguments};
use crate::budget::Budget;
use crate::host::stored;
use crate::query::catalog::{self, ENTRIES, describe, example, list};
use crate::query::game::Game;
use crate::text::grid::grid;
use crate::text::{Message, command};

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
    let entry = template.entry();
    let rules = Game::from_template(template)?.source(arguments::heaps(matches)?);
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
