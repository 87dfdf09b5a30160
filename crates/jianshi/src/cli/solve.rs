//! `jianshi solve`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, game};
use crate::budget::Budget;
use crate::model::Want;
use crate::query::question::Question;
use crate::text::Interface;

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let question = Question {
        moves: if matches.get_flag("all") { Want::All } else { Want::First },
        grundy: matches.get_flag("grundy"),
        explain: matches.get_flag("explain"),
        conjecture: matches.get_flag("conjecture"),
    };
    let report = game::position(matches, session)?.analyse(question, budget)?.0;
    report.conjectures.iter().for_each(|note| session.note(note.clone()));
    if session.json {
        // Huge numbers are slow to print, so nothing is written until all of it is ready.
        let json =
            serde_json::to_string(&report.json(Interface::Command, session.language)).map_err(std::io::Error::from)?;
        return Ok(writeln!(session.out, "{json}")?);
    }
    Ok(writeln!(session.out, "{}", report.text_for(Interface::Command, session.language))?)
}
