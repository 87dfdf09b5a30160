//! `jianshi export`, of a certificate or a game.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::parser::ValueSource;
use serde_json::json;

use super::prove::destination;
use super::{Done, Session, arguments, batch};
use crate::budget::Budget;
use crate::error::Result;
use crate::host::stored;
use crate::query::game::is_rules;
use crate::text::{command, programs};
use crate::{Export, Target};

const FLAGS_OF_A_GAME: [&str; 12] = [
    "misere",
    "max",
    "heaps",
    "where",
    "free",
    "conjecture",
    "cases",
    "counted",
    "parts",
    "until-zero",
    "words",
    "print",
];

/// The game that the argument names, unless it names a certificate: a file that is there, or that was probably meant.
fn as_game(path: &Path) -> Option<&str> {
    let text = path.to_str()?;
    let is_a_file = path.exists() && !path.is_dir();
    let looks_like_one =
        !is_rules(text) && (text.contains(std::path::is_separator) || text.to_lowercase().ends_with(".json"));
    (stored::path(text).is_some() || !is_a_file && !looks_like_one).then_some(text)
}

fn of_game(game: &str, target: Target, matches: &ArgMatches, budget: &Budget) -> Result<String> {
    let template = stored::template(game)?;
    if !matches!(target, Target::Cpp | Target::Python) {
        return Err(programs::only_from_a_certificate(arguments::text(matches, "to").unwrap_or_default()).into());
    }
    let export = Export {
        format: batch::format(matches)?,
        heaps: arguments::heaps(matches)?,
        max: arguments::amount(matches, "max")?,
        condition: arguments::text(matches, "where").map(str::to_owned),
        free: arguments::free(matches),
        conjecture: matches.get_flag("conjecture"),
    };
    export.write(&template, arguments::convention(matches), target, budget)
}

fn of_certificate(path: &Path, target: Target, matches: &ArgMatches, budget: &Budget) -> Result<String> {
    let certificate = stored::read_certificate(path, budget)?;
    if let Some(flag) =
        FLAGS_OF_A_GAME.into_iter().find(|flag| matches.value_source(flag) == Some(ValueSource::CommandLine))
    {
        return Err(programs::not_for_a_certificate(flag).into());
    }
    certificate.export(target, budget)
}

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let target = match (arguments::text(matches, "to").unwrap_or_default(), arguments::text(matches, "part")) {
        ("walnut", None) => Target::Walnut,
        ("walnut", Some("automaton")) => Target::WalnutAutomaton,
        ("walnut", Some(_)) => Target::WalnutScript,
        (other, Some(_)) => return Err(command::conflict("--part", format!("--to {other}")).into()),
        ("cpp", None) => Target::Cpp,
        ("python", None) => Target::Python,
        (_, None) => Target::Dot,
    };
    let out = destination(matches)?;
    let source = matches.get_one::<PathBuf>("CERTIFICATE").cloned().unwrap_or_default();
    let text = match as_game(&source) {
        Some(game) => of_game(game, target, matches, budget)?,
        None => of_certificate(&source, target, matches, budget)?,
    };
    if let Some(out) = &out {
        out.save(|| Ok(text.clone().into_bytes()))?;
    }
    if session.json {
        session.print_json(&json!({ "text": text }))?;
    } else if out.is_none() {
        session.out.write_all(text.as_bytes())?;
    }
    Ok(())
}
