//! `jianshi period`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, arguments, checkpoint, game};
use crate::budget::Budget;
use crate::query::run::LongRun;

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let (game, max) = (game::of(matches)?, arguments::amount(matches, "max")?);
    let max = max.unwrap_or(u64::MAX);
    checkpoint::around(matches, &game, LongRun::for_period(&game), max, budget, session, |run, pause, session| {
        let period = game.period_in(run, max, budget, pause)?;
        if session.json {
            return session.print_json(&period);
        }
        Ok(writeln!(session.out, "{}", period.text(session.language))?)
    })
}
