//! A file that one run keeps to itself, and replaces again and again.
//!
//! The lock is the system's, on the file itself, so every path to the file meets it and it ends with the process.
//! Each draft is locked before it takes the file's place, so the path never names a file that is not locked.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::destination::Draft;
use super::place::{is_at, resolve};
use super::shown;
use crate::error::Result;
use crate::text::Message;
use crate::text::command::{self, files};

pub(crate) struct Held {
    /// The path as it was typed, for messages.
    name: String,
    target: PathBuf,
    file: File,
    /// The file as it was found. Its hard links outlast a replacement, and stay locked through this.
    found: Option<File>,
    /// Why there is no lock, on a file system that has none.
    lock_failure: Option<io::Error>,
}

/// Opens a file to lock it, for which NFS wants it writable. One that is read-only can still be read.
fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

impl Held {
    /// Locks the plain file at `path`. If there is none, it is made with what `start` writes.
    pub(crate) fn take(path: &Path, start: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let name = shown(path);
        let unwritable = |error: io::Error| command::cannot_write_file(&name, error);
        let target = resolve(path).map_err(unwritable)?;
        if !target.exists() {
            let draft = Draft::beside(&target).map_err(unwritable)?;
            draft.fill(start).map_err(unwritable)?;
            // If another run has just made the file, the lock decides between the two.
            if let Err(error) = draft.create()
                && error.kind() != ErrorKind::AlreadyExists
            {
                return Err(unwritable(error).into());
            }
        }
        let unreadable = |error: io::Error| command::cannot_read(&name, error);
        let file = open(&target).map_err(unreadable)?;
        let lock_failure = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(files::in_use(&name).into()),
            Err(TryLockError::Error(error)) => Some(error),
        };
        // The holder may have replaced the file between the opening and the locking.
        if !is_at(&file, &target).map_err(unreadable)? {
            return Err(files::in_use(&name).into());
        }
        Ok(Self { name, target, file, found: None, lock_failure })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// What to tell the user if the file could not be locked.
    pub(crate) fn warning(&self) -> Option<Message> {
        self.lock_failure.as_ref().map(|reason| files::not_locked(&self.name, reason))
    }

    fn draft(&self) -> Result<Draft> {
        // Once the file has been moved or deleted, its name is free for another run to take.
        if let Ok(false) = is_at(&self.file, &self.target) {
            return Err(files::replaced_meanwhile(&self.name).into());
        }
        Ok(Draft::only_one_beside(&self.target).map_err(|error| command::cannot_write_file(&self.name, error))?)
    }

    /// Fails now if [`Self::replace`] would, before any long work is done.
    pub(crate) fn check_writable(&self) -> Result<()> {
        self.draft().map(drop)
    }

    pub(crate) fn replace(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let unwritable = |error: io::Error| command::cannot_write_file(&self.name, error);
        let draft = self.draft()?;
        if self.lock_failure.is_none() {
            draft.file().try_lock().map_err(|error| unwritable(error.into()))?;
        }
        draft.fill(write).map_err(unwritable)?;
        let older = std::mem::replace(&mut self.file, draft.replace().map_err(unwritable)?);
        if self.found.is_none() && has_a_name(&older) {
            self.found = Some(older);
        }
        Ok(())
    }
}

/// A file without one is closed, which frees its space.
#[cfg(unix)]
fn has_a_name(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 0)
}

#[cfg(not(unix))]
fn has_a_name(_: &File) -> bool {
    false
}
