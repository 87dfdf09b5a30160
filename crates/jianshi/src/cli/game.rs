//! The GAME argument, which may name a file of rules.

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
    (!is_rules(text) || std::path::Path::new(path).is_file()).then_some((path, arguments))
}

fn read_rules(path: &str) -> Result<String> {
    // UTF-16 may take two bytes for each byte of the text.
    file::read_text(path.as_ref(), 2 * MAX_SOURCE_BYTES as u64 + 3, || rules::too_long().into())
}

pub(super) fn template(text: &str) -> Result<Template> {
    let Some((path, arguments)) = as_file(text) else { return Template::parse(text) };
    let template = Template::from_rules(text, &read_rules(path)?, arguments);
    template.map_err(|error| error.within(|fault| input::in_text(path.escape_debug().to_string(), fault)))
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
