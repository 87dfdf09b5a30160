//! `jianshi quotient`, and `jianshi values --genus`.

use std::io::Write;

use clap::ArgMatches;

use super::prove::destination;
use super::{Done, Session, arguments, game};
use crate::budget::Budget;
use crate::text::grid::grid;
use crate::text::{Message, command, joined, misere};

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let max = arguments::amount(matches, "max")?;
    let out = destination(matches)?;
    let quotient = game::of(matches)?.quotient(max, budget)?;
    if let Some(out) = out {
        let certificate = quotient.certificate()?.to_string();
        out.save(|| Ok(certificate.clone().into_bytes()))?;
    }
    if session.json {
        return session.print_json(&quotient);
    }
    Ok(writeln!(session.out, "{}", quotient.text(session.language))?)
}

pub(super) fn genus(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let game = game::of(matches)?;
    let format = arguments::format(matches, session.json)?;
    if format == "bfile" || arguments::heaps(matches)?.is_some_and(|heaps| heaps != 1) {
        return Err(command::genus_flags().into());
    }
    let genera = game.genus(arguments::amount(matches, "max")?.unwrap_or(0), budget)?;
    let legal = genera.iter().enumerate().filter_map(|(heap, genus)| Some((heap, genus.as_ref()?)));
    match format {
        "json" => session.print_json(&serde_json::json!({ "genus": genera })),
        "csv" => {
            writeln!(session.out, "n,grundy,misere")?;
            for (heap, genus) in legal {
                writeln!(session.out, "{heap},{},{}", genus.grundy(), joined(genus.misere(), " "))?;
            }
            Ok(())
        }
        _ => {
            let mut rows = vec![vec![misere::heap_heading(), misere::genus_heading()]];
            rows.extend(
                legal.map(|(heap, genus)| {
                    vec![Message::verbatim(heap.to_string()), Message::verbatim(genus.to_string())]
                }),
            );
            Ok(writeln!(session.out, "{}", grid("rl", &rows).text(session.language))?)
        }
    }
}
