//! The GAME argument, which may name a file of rules.

use std::path::Path;

use clap::ArgMatches;

use super::{Session, arguments, file};
use crate::error::Result;
use crate::games::template::{Template, is_rules};
use crate::lang::MAX_SOURCE_BYTES;
use crate::query::game::Game;
use crate::query::position::Position;
use crate::text::{input, rules};

/// Splits `take.game:m=5` into the path and the arguments.
fn as_file(text: &str) -> Option<(&str, &str)> {
    let end = text.to_ascii_lowercase().rfind(".game")? + ".game".len();
    let (path, rest) = text.split_at(end);
    let arguments = if rest.is_empty() { rest } else { rest.strip_prefix([':', '：'])? };
    (!is_rules(text) || Path::new(path).is_file()).then_some((path, arguments))
}

/// The file of rules that `text` names, if it names one.
pub(super) fn path(text: &str) -> Option<&Path> {
    as_file(text).map(|(path, _)| Path::new(path))
}

/// The rules in the file that `text` names, if it names one, and the arguments after its name.
pub(super) fn read(text: &str) -> Result<Option<(String, &str)>> {
    // UTF-16 may take two bytes for each byte of the text.
    let rules =
        |path: &str| file::read_text(path.as_ref(), 2 * MAX_SOURCE_BYTES as u64 + 3, || rules::too_long().into());
    as_file(text).map(|(path, arguments)| Ok((rules(path)?, arguments))).transpose()
}

/// Compiles rules, and names their file in any error.
pub(super) fn compile(name: &str, source: &str, arguments: &str) -> Result<Template> {
    Template::from_rules(name, source, arguments).map_err(|error| match as_file(name) {
        Some((path, _)) => error.within(|fault| input::in_text(file::shown(path.as_ref()), fault)),
        None => error,
    })
}

pub(super) fn template(text: &str) -> Result<Template> {
    read(text)?.map_or_else(|| Template::parse(text), |(source, arguments)| compile(text, &source, arguments))
}

/// The game that `text` names, under `--misere` if that was given.
pub(super) fn named(text: &str, matches: &ArgMatches) -> Result<Game> {
    let game = Game::from_template(template(text)?)?;
    Ok(if matches.get_flag("misere") { game.misere() } else { game })
}

pub(super) fn of(matches: &ArgMatches) -> Result<Game> {
    named(arguments::text(matches, "GAME").unwrap_or_default(), matches)
}

/// The position that `GAME NUMBERS [+ GAME NUMBERS]...` gives.
pub(super) fn position(matches: &ArgMatches, session: &Session) -> Result<Position> {
    let words: Vec<&str> = arguments::texts(matches, "GAME").chain(arguments::texts(matches, "NUMBERS")).collect();
    let mut notes = Vec::new();
    let position = Position::read(&words, |text| named(text, matches), &mut notes);
    notes.into_iter().for_each(|note| session.note(note));
    position
}
