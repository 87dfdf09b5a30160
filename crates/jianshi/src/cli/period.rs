//! `jianshi period`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, arguments, checkpoint, game};
use crate::budget::Budget;
use crate::query::period;

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let (game, max) = (game::of(matches)?, arguments::amount(matches, "max")?);
    let max = max.unwrap_or(u64::MAX);
    let run = (&game, period::sequence(&game), max.saturating_add(1));
    checkpoint::around(matches, run, budget, session, |sequence, pause, session| {
        let period = period::find(&game, sequence, max, budget, pause)?;
        if session.json {
            return session.print_json(&period);
        }
        Ok(writeln!(session.out, "{}", period.text(session.language))?)
    })
}
