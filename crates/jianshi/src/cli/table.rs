//! `jianshi table` and `jianshi count`.

use std::io::Write;

use clap::ArgMatches;

use super::rows::{Format, Rows};
use super::{Done, Failure, Session, arguments, limits};
use crate::error::Result;
use crate::numeral::Numeral;
use crate::query::game::Game;
use crate::query::region::Region;
use crate::query::tabulate::Tabulation;
use crate::text::command;

fn read(matches: &ArgMatches) -> Result<(Game, Region, Option<Numeral>)> {
    let game = arguments::text(matches, "GAME").unwrap_or_default().parse()?;
    let region = Region {
        max: arguments::number(matches, "max")?,
        heaps: arguments::amount(matches, "heaps")?.map(|heaps| usize::try_from(heaps).unwrap_or(usize::MAX)),
        sorted: (matches.get_flag("sorted") || matches.get_flag("ordered")).then(|| matches.get_flag("sorted")),
    };
    Ok((game, region, arguments::parsed(matches, "numeral", str::parse)?))
}

pub(super) fn list(matches: &ArgMatches, session: &mut Session) -> Done {
    let (game, region, numeral) = read(matches)?;
    let first = arguments::amount(matches, "first")?;
    if first.is_none() && region.max.is_none() {
        return Err(command::table_needs_size().into());
    }
    let budget = limits::budget(matches, limits::OPEN_ENDED.filter(|_| region.max.is_none()), session)?;
    let tabulation = Tabulation::new(&game, &region)?;
    let mut rows = Rows::new(Format::of(matches, session)?, tabulation.names(), numeral, &budget, session);
    rows.expect(region.max.as_ref().filter(|_| first.is_none()), first);
    let (mut left, mut failure) = (first.unwrap_or(u64::MAX), None);
    let listed = match left {
        0 => Ok(()),
        _ => tabulation.list(&budget, &mut |row| {
            failure = rows.push(row).err();
            left -= 1;
            Ok(left > 0 && failure.is_none())
        }),
    };
    rows.finish(failure.or(listed.err().map(Failure::from)))
}

pub(super) fn count(matches: &ArgMatches, session: &mut Session) -> Done {
    let (game, region, numeral) = read(matches)?;
    let (budget, format) = (limits::budget(matches, None, session)?, Format::of(matches, session)?);
    let sum = matches.get_flag("sum");
    let tally =
        Tabulation::new(&game, &region)?.tally(sum || format != Format::Text, matches.get_flag("winning"), &budget)?;
    let written = |number| {
        numeral.as_ref().map(|system| system.digits(number, &budget).map(|digits| digits.to_string())).transpose()
    };
    match format {
        Format::Text => {
            let number = if sum { &tally.sum } else { &tally.count };
            let beside = written(number)?.map(|digits| format!("  {digits}"));
            Ok(writeln!(session.out, "{number}{}", beside.unwrap_or_default())?)
        }
        Format::Json => {
            let mut fields = serde_json::json!({ "count": tally.count.to_string(), "sum": tally.sum.to_string() });
            if numeral.is_some() {
                fields["numerals"] =
                    serde_json::json!({ "count": written(&tally.count)?, "sum": written(&tally.sum)? });
            }
            session.print_json(&fields)
        }
        _ => {
            let mut rows =
                Rows::new(format, vec!["count".to_owned(), "sum".to_owned()], numeral, &budget, session).unnumbered();
            let failure = rows.push(&[tally.count, tally.sum]).err();
            rows.finish(failure)
        }
    }
}
