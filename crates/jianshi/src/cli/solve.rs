//! `jianshi solve`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, arguments, game, limits};
use crate::games::moves::Want;
use crate::query::position::{Position, Question};

pub(super) fn run(matches: &ArgMatches, session: &mut Session) -> Done {
    let budget = limits::budget(matches, limits::OPEN_ENDED, session)?;
    let words: Vec<&str> = arguments::texts(matches, "GAME").chain(arguments::texts(matches, "NUMBERS")).collect();
    let question = Question {
        moves: if matches.get_flag("all") { Want::All } else { Want::First },
        grundy: matches.get_flag("grundy"),
        explain: matches.get_flag("explain"),
    };
    let report = limits::within_time(&budget, session, || {
        let mut notes = Vec::new();
        let position = Position::read(&words, |text| game::named(text, matches), &mut notes);
        notes.into_iter().for_each(|note| session.note(note));
        position?.ask(question, &budget)
    })?;
    if session.json {
        return session.print_json(&report.json(session.language));
    }
    Ok(writeln!(session.out, "{}", report.text(session.language))?)
}
