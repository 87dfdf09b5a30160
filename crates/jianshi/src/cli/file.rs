//! Text files however they were saved, and new files that replace old ones whole.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::encoding;
use crate::error::{Error, Result};
use crate::text::{command, input};

pub(super) fn shown(path: &Path) -> String {
    path.display().to_string().escape_debug().to_string()
}

/// A new file in the same folder as `path`, which vanishes unless it is renamed.
pub(super) fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // The same permissions as any new file, rather than a temporary file's private ones.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    builder.tempfile_in(folder.unwrap_or(Path::new("."))).map_err(|error| error.kind().into())
}

/// Reads a file of at most `limit` bytes.
pub(super) fn read_text(path: &Path, limit: u64, too_long: impl FnOnce() -> Error) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.map_err(|error| command::cannot_read(shown(path), error))?;
    let text = match encoding::wide_encoding(&bytes) {
        Some(wide) => Ok(wide.decode(&bytes).0),
        None => encoding::decode(&bytes),
    };
    let text = text.and_then(|text| encoding::refuse_binary(text.as_bytes()).map(|()| text)).map_err(Error::from);
    let text = text.and_then(|text| if bytes.len() as u64 > limit { Err(too_long()) } else { Ok(text.into_owned()) });
    text.map_err(|error| error.within(|fault| input::in_text(shown(path), fault)))
}

/// Where a result is to be saved.
pub(super) struct Destination(PathBuf);

impl Destination {
    /// Checks the folder before any long work is done.
    pub(super) fn new(path: &Path) -> Result<Self> {
        temporary_beside(path).map_err(|error| command::cannot_write_file(shown(path), error))?;
        Ok(Self(path.to_owned()))
    }

    /// Writes under a temporary name and renames, so that a failure leaves an older file whole.
    pub(super) fn save(&self, contents: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
        let write = || {
            let mut file = temporary_beside(&self.0)?;
            file.write_all(&contents()?)?;
            io::Result::Ok(file.persist(&self.0)?)
        };
        Ok(write().map(drop).map_err(|error| command::cannot_write_file(shown(&self.0), error))?)
    }
}
