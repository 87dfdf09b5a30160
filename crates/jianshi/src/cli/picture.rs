//! The file of `--plot`.

use std::path::PathBuf;

use clap::ArgMatches;

use crate::error::Result;
use crate::host::file::{Destination, shown};
use crate::plot::Drawing;
use crate::text::command;

pub(super) struct Picture {
    file: Destination,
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
        Ok(Some(Self { file: Destination::new(path)?, is_png }))
    }

    pub(super) fn save(&self, drawing: &Drawing) -> Result<()> {
        self.file.save(|| Ok(if self.is_png { drawing.png()? } else { drawing.svg().into_bytes() }))
    }
}
