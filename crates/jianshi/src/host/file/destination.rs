//! The one writer of output files.
//!
//! New contents go to a draft beside the file, which is then renamed, so that a failure leaves the older file whole.
//! Symbolic links are followed first, and the draft is given the older file's permissions.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::place::resolve;
use super::shown;
use crate::error::Result;
use crate::text::command::{self, files};

/// The next contents of a file. It vanishes unless it is put in the file's place.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A draft under a random name. `target` has been resolved.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        Self::named(target, &mut Builder::new())
    }

    /// A draft under a fixed name, so that runs that are killed leave at most one. The caller holds the target's lock.
    pub(super) fn only_one_beside(target: &Path) -> io::Result<Self> {
        let mut name = target.file_name().unwrap_or_default().to_owned();
        name.push(".jianshi-unfinished");
        // If a leftover cannot be removed, making the new draft fails.
        let _ = fs::remove_file(target.with_file_name(&name));
        Self::named(target, Builder::new().prefix(&name).rand_bytes(0))
    }

    fn named(target: &Path, builder: &mut Builder) -> io::Result<Self> {
        let older = fs::metadata(target).ok();
        if older.is_some() {
            // A rename would overrule a file that is read-only.
            File::options().write(true).open(target)?;
        } else {
            // The same permissions as any new file, rather than a temporary file's private ones.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        // The library's own message would name the draft, which the user has never heard of.
        let file = builder.tempfile_in(target.parent().unwrap_or(target)).map_err(|error| error.kind())?;
        if let Some(older) = older {
            inherit(file.as_file(), &older);
        }
        Ok(Self { file, target: target.to_owned() })
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Writes the contents, and waits until the disk has them.
    pub(super) fn fill(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut out = BufWriter::new(self.file());
        write(&mut out)?;
        out.flush()?;
        self.file().sync_all()
    }

    /// Takes the target's place, and returns the file, still open.
    pub(super) fn replace(self) -> io::Result<File> {
        // Unlike `persist`, this can replace an open file on Windows.
        fs::rename(self.file.path(), &self.target)?;
        let (file, mut path) = self.file.into_parts();
        path.disable_cleanup(true);
        Ok(file)
    }

    /// As [`Self::replace`], but fails if the target exists.
    pub(super) fn create(self) -> io::Result<File> {
        Ok(self.file.persist_noclobber(&self.target)?)
    }
}

/// Gives a draft the older file's owner, group and permissions, as far as the system allows.
fn inherit(draft: &File, older: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(older.gid()));
        let _ = fchown(draft, Some(older.uid()), None);
    }
    let _ = draft.set_permissions(older.permissions());
}

/// Whether a rename would part the file from another of its names, or it has no name to rename to.
#[cfg(unix)]
fn must_stay(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) != 1
}

#[cfg(not(unix))]
fn must_stay(_: &Metadata) -> bool {
    false
}

/// Writes over a file where it is. The part beyond its old end goes first, so that a full disk leaves it whole.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (within, beyond) = contents.split_at(old_length.min(contents.len() as u64) as usize);
    if let Err(error) = file.write_all(beyond) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(within)?;
    file.set_len(contents.len() as u64)
}

/// How a path is written, which depends on what is there.
enum Way {
    /// A pipe or a device.
    Stream,
    Overwrite,
    Replace(Draft),
}

/// Where a result is to be saved.
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// Checks that the file can be written, before any long work is done.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let destination = Self(path.to_owned());
        destination.way()?;
        Ok(destination)
    }

    fn way(&self) -> Result<Way> {
        let unwritable = |error: io::Error| command::cannot_write_file(shown(&self.0), error);
        match fs::metadata(&self.0) {
            Ok(metadata) if metadata.is_dir() => return Err(unwritable(ErrorKind::IsADirectory.into()).into()),
            Ok(metadata) if !metadata.is_file() => return Ok(Way::Stream),
            Ok(metadata) => {
                let older = File::options().write(true).open(&self.0).map_err(unwritable)?;
                if let Err(TryLockError::WouldBlock) = older.try_lock_shared() {
                    return Err(files::in_use(shown(&self.0)).into());
                }
                if must_stay(&metadata) {
                    return Ok(Way::Overwrite);
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(unwritable(error).into()),
        }
        let draft = resolve(&self.0).and_then(|target| Draft::beside(&target));
        Ok(Way::Replace(draft.map_err(unwritable)?))
    }

    pub(crate) fn save(&self, contents: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
        let unwritable = |error: io::Error| command::cannot_write_file(shown(&self.0), error);
        let contents = contents().map_err(unwritable)?;
        let written = match self.way()? {
            Way::Stream => File::options().write(true).open(&self.0).and_then(|mut stream| stream.write_all(&contents)),
            Way::Overwrite => overwrite(&self.0, &contents),
            Way::Replace(draft) => draft.fill(|out| out.write_all(&contents)).and_then(|()| draft.replace().map(drop)),
        };
        Ok(written.map_err(unwritable)?)
    }
}
