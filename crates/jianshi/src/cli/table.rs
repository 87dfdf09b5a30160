//! `jianshi table` and `jianshi count`.

use std::io::Write;

use clap::ArgMatches;

use super::picture::Picture;
use super::rows::{Format, Rows};
use super::{Done, Failure, Session, arguments, game};
use crate::budget::Budget;
use crate::error::Result;
use crate::numeral::Numeral;
use crate::plot::Points;
use crate::query::game::Game;
use crate::query::region::Region;
use crate::query::tabulate::{Counted, Tabulation, Totals};
use crate::text::{games, settings};

fn read(matches: &ArgMatches) -> Result<(Game, Region, Option<Numeral>)> {
    let game = game::of(matches)?;
    let region = Region {
        max: arguments::number(matches, "max")?,
        heaps: arguments::heaps(matches)?,
        condition: arguments::text(matches, "where").map(str::to_owned),
        sorted: (matches.get_flag("sorted") || matches.get_flag("ordered")).then(|| matches.get_flag("sorted")),
    };
    Ok((game, region, arguments::parsed(matches, "numeral", str::parse)?))
}

fn counted(matches: &ArgMatches) -> Counted {
    match ["winning", "draws"].map(|flag| matches.get_flag(flag)) {
        [true, _] => Counted::Winning,
        [_, true] => Counted::Drawn,
        _ => Counted::Losing,
    }
}

pub(super) fn list(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let (game, region, numeral) = read(matches)?;
    let first = arguments::amount(matches, "first")?;
    if first.is_none() && region.max.is_none() {
        return Err(games::table_needs_size(settings::max_or_first()).into());
    }
    let mut tabulation = Tabulation::new(&game, &region)?;
    tabulation.listed = counted(matches);
    let mut plot = Picture::of(matches)?.map(|picture| (picture, Points::new(&tabulation, &region)));
    let mut rows = Rows::new(Format::of(matches, session)?, tabulation.names.clone(), numeral, budget, session);
    rows.expect(region.max.as_ref().filter(|_| first.is_none()), first);
    let mut failure = None;
    let listed = tabulation.list_first(first, budget, &mut |row| {
        if failure.is_none() {
            failure = rows.push(row).err();
        }
        plot.iter_mut().for_each(|(_, points)| points.add(row));
        // The picture is still wanted when the reader of the rows has left.
        Ok(failure.is_none() || plot.is_some() && matches!(failure, Some(Failure::Output(_))))
    });
    let complete = !matches!(failure, Some(Failure::Unanswered(_)));
    let saved = listed
        .and_then(|()| plot.filter(|_| complete).map_or(Ok(()), |(picture, points)| picture.save(&points.draw(&game))));
    rows.finish(saved.err().map(Failure::from).or(failure))
}

pub(super) fn count(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let (game, region, numeral) = read(matches)?;
    let format = Format::of(matches, session)?;
    let sum = matches.get_flag("sum");
    let totals = if sum || format != Format::Text { Totals::CountAndSum } else { Totals::Count };
    let tally = Tabulation::new(&game, &region)?.tally(counted(matches), totals, budget)?;
    let written = |number| {
        numeral.as_ref().map(|system| system.digits(number, budget).map(|digits| digits.to_string())).transpose()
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
                Rows::new(format, vec!["count".to_owned(), "sum".to_owned()], numeral, budget, session).unnumbered();
            let failure = rows.push(&[tally.count, tally.sum]).err();
            rows.finish(failure)
        }
    }
}
