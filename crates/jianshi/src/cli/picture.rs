//! The file of `--plot`.

use std::io::Write;
use std::path::PathBuf;

use clap::ArgMatches;

use super::file::{shown, temporary_beside};
use crate::error::Result;
use crate::plot::Drawing;
use crate::text::command;

pub(super) struct Picture {
    path: PathBuf,
    is_png: bool,
}

impl Picture {
    /// Checks the name before any long work is done.
    pub(super) fn of(matches: &ArgMatches) -> Result<Option<Self>> {
        let Some(path) = matches.get_one::<PathBuf>("plot") else { return Ok(None) };
        let is_png = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" || extension == "svg" => extension == "png",
            _ => return Err(command::plot_extension(shown(path)).into()),
        };
        let picture = Self { path: path.clone(), is_png };
        temporary_beside(path).map_err(|error| command::cannot_write_file(shown(path), error))?;
        Ok(Some(picture))
    }

    /// Writes under a temporary name and renames, so that a failure leaves an older file whole.
    pub(super) fn save(&self, drawing: &Drawing) -> Result<()> {
        let write = || {
            let mut file = temporary_beside(&self.path)?;
            file.write_all(&if self.is_png { drawing.png()? } else { drawing.svg().into_bytes() })?;
            std::io::Result::Ok(file.persist(&self.path)?)
        };
        Ok(write().map(drop).map_err(|error| command::cannot_write_file(shown(&self.path), error))?)
    }
}
