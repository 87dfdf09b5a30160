//! The GAME argument, which may name a file of rules.

use clap::ArgMatches;

use super::{Session, arguments};
use crate::error::Result;
use crate::host::stored::template;
use crate::query::game::Game;
use crate::query::position::Position;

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
