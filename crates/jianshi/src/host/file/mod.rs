//! The files that a command reads and writes.

mod destination;
pub(crate) mod held;
pub(crate) mod place;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use destination::Destination;

use super::encoding;
use crate::error::{Error, Result};
use crate::text::{command, input};

/// A path as a message quotes it. Backslashes stay as they were typed.
pub(crate) fn shown(path: &Path) -> String {
    let mut shown = String::new();
    for character in path.to_string_lossy().chars() {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Reads a text file of at most `limit` bytes, however it was saved.
pub(crate) fn read_text(path: &Path, limit: u64, too_long: impl FnOnce() -> Error) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.map_err(|error| command::cannot_read(shown(path), error))?;
    let in_file = |error: Error| error.within(|fault| input::in_text(shown(path), fault));
    let text = encoding::decode_file(&bytes).map_err(|fault| in_file(fault.into()))?;
    if bytes.len() as u64 > limit {
        return Err(in_file(too_long()));
    }
    Ok(text.into_owned())
}
