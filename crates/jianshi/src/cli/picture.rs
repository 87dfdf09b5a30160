//! The file of `--plot`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ArgMatches;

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
        picture.temporary().map_err(|error| command::cannot_write_file(shown(path), error))?;
        Ok(Some(picture))
    }

    fn temporary(&self) -> std::io::Result<tempfile::NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        // The same permissions as any new file, rather than a temporary file's private ones.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        builder.tempfile_in(folder.unwrap_or(Path::new("."))).map_err(|error| error.kind().into())
    }

    /// Writes under a temporary name and renames, so that a failure leaves an older file whole.
    pub(super) fn save(&self, drawing: &Drawing) -> Result<()> {
        let write = || {
            let mut file = self.temporary()?;
            file.write_all(&if self.is_png { drawing.png()? } else { drawing.svg().into_bytes() })?;
            std::io::Result::Ok(file.persist(&self.path)?)
        };
        Ok(write().map(drop).map_err(|error| command::cannot_write_file(shown(&self.path), error))?)
    }
}

fn shown(path: &Path) -> String {
    path.display().to_string().escape_debug().to_string()
}
