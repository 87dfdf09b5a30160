//! Which file a path means, however it is spelled, and whether or not the file exists yet.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Linux follows no more symbolic links than this.
const MOST_LINKS: usize = 40;

/// The absolute path that is left when every symbolic link has been followed. Only its folder need exist.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(ErrorKind::InvalidFilename.into());
        };
        // `Path` overlooks a final `/` or `/.`, which only a folder's name may have.
        if !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let folder = fs::canonicalize(Path::new(".").join(folder))?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(ErrorKind::InvalidFilename.into())
}

/// Whether `path` still names this open file.
pub(crate) fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}

/// A plain file, present or future. Pipes and devices have no place, since writing to one replaces nothing.
pub(crate) struct Place {
    path: Option<PathBuf>,
    /// Hard links and redirections show only here.
    handle: Option<Handle>,
}

impl Place {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Some(Self { path: resolve(path).ok(), handle: Handle::from_path(path).ok() })
    }

    /// The file to or from which a standard stream is redirected.
    pub(crate) fn of_stream(stream: io::Result<Handle>) -> Option<Self> {
        let handle = stream.ok()?;
        let is_file = handle.as_file().metadata().ok()?.is_file();
        is_file.then_some(Self { path: None, handle: Some(handle) })
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.path.is_some() && self.path == other.path || self.handle.is_some() && self.handle == other.handle
    }
}
