//! The file of `--checkpoint`: read at the start, and replaced whole now and then and at the end.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter, ErrorKind};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::ArgMatches;

use super::file::{shown, temporary_beside};
use super::{Done, Failure, Session};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::query::game::Game;
use crate::sequence::{Pause, Sequence};
use crate::text::typed::quoted;
use crate::text::{command, periods};

struct Checkpoint {
    path: PathBuf,
    game: String,
    /// How many values the file has, once there is one.
    saved: Option<u64>,
    began: Instant,
    due: Instant,
}

impl Checkpoint {
    const SOONEST: Duration = Duration::from_millis(500);
    const LATEST: Duration = Duration::from_secs(600);

    fn open(path: &PathBuf, game: &Game, sequence: &mut Sequence, wanted: u64, budget: &Budget) -> Result<Self> {
        let mut resume = || match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            // Opening a pipe or a device could wait for ever.
            Ok(metadata) if !metadata.is_file() => Err(periods::not_a_checkpoint().into()),
            metadata => {
                let opened =
                    metadata.and_then(|_| File::open(path)).and_then(|file| Ok((file.metadata()?.len(), file)));
                let (size, file) = opened.map_err(periods::unreadable)?;
                sequence.resume(BufReader::new(file), size, wanted, budget).map(Some)
            }
        };
        let saved =
            resume().map_err(|error: Error| error.within(|fault| periods::in_checkpoint(shown(path), fault)))?;
        // A link stays a link, to the new file.
        let (path, now) = (fs::canonicalize(path).unwrap_or_else(|_| path.clone()), Instant::now());
        if saved.is_none_or(|saved| saved < wanted && sequence.law().is_none()) {
            temporary_beside(&path).map_err(|error| command::cannot_write_file(shown(&path), error))?;
        }
        Ok(Self { path, game: game.to_string(), saved, began: now, due: now + Self::SOONEST })
    }

    /// The unfinished file has a fixed name, so that runs that are killed leave at most one behind.
    fn write(&self, sequence: &Sequence) -> io::Result<()> {
        let mut unfinished = self.path.clone().into_os_string();
        unfinished.push(".jianshi-unfinished");
        let file = File::options().write(true).create(true).truncate(false).open(&unfinished)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ErrorKind::ResourceBusy.into());
        }
        let mut out = BufWriter::new(&file);
        let written = file.set_len(0).and_then(|()| sequence.save(&self.game, &mut out));
        let written = written.and_then(|()| out.into_inner().map_err(io::Error::from)?.sync_all());
        written.and_then(|()| fs::rename(&unfinished, &self.path)).inspect_err(|_| drop(fs::remove_file(&unfinished)))
    }

    fn save(&mut self, sequence: &Sequence) -> Result<()> {
        if self.saved < Some(sequence.len()) {
            let began = Instant::now();
            self.write(sequence).map_err(|error| command::cannot_write_file(shown(&self.path), error))?;
            // Saving takes at most a twentieth of the time, and a kill loses about as much.
            let interval = (self.began.elapsed() / 20).clamp(Self::SOONEST, Self::LATEST).max(20 * began.elapsed());
            (self.saved, self.due) = (Some(sequence.len()), Instant::now() + interval);
        }
        Ok(())
    }
}

/// Runs `work` on the game's `sequence`, of which `wanted` values will do. With `--checkpoint`, the
/// sequence is resumed first, and saved however the work ends.
pub(super) fn around(
    matches: &ArgMatches,
    (game, mut sequence, wanted): (&Game, Option<Sequence>, u64),
    budget: &Budget,
    session: &mut Session,
    work: impl FnOnce(Option<&mut Sequence>, &mut Pause, &mut Session) -> Done,
) -> Done {
    let Some(path) = matches.get_one::<PathBuf>("checkpoint").filter(|_| !game.misere) else {
        return work(sequence.as_mut(), &mut |_| Ok(()), session);
    };
    let mut sequence =
        sequence.filter(Sequence::is_stepped).ok_or_else(|| periods::no_checkpoints(quoted(&game.to_string())))?;
    let mut checkpoint = Checkpoint::open(path, game, &mut sequence, wanted, budget)?;
    session.has_unsaved_work.store(true, Ordering::Relaxed);
    let mut pause =
        |sequence: &Sequence| if Instant::now() < checkpoint.due { Ok(()) } else { checkpoint.save(sequence) };
    let done = work(Some(&mut sequence), &mut pause, session);
    checkpoint.save(&sequence)?;
    if let (Err(Failure::Unanswered(_)), Some(saved @ 1..)) = (&done, checkpoint.saved) {
        session.note(command::saved_up_to(saved - 1, shown(path)));
    }
    done
}
