//! `jianshi solve`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, game, limits};
use crate::games::moves::Want;
use crate::query::position::Question;

pub(super) fn run(matches: &ArgMatches, session: &mut Session) -> Done {
    let budget = limits::budget(matches, limits::OPEN_ENDED, session)?;
    let question = Question {
        moves: if matches.get_flag("all") { Want::All } else { Want::First },
        grundy: matches.get_flag("grundy"),
        explain: matches.get_flag("explain"),
    };
    let report = limits::within_time(&budget, session, || game::position(matches, session)?.ask(question, &budget))?;
    if session.json {
        return session.print_json(&report.json(session.language));
    }
    Ok(writeln!(session.out, "{}", report.text(session.language))?)
}
