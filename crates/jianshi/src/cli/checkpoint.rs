//! The file of `--checkpoint`: locked and read at the start, and replaced whole now and then and at the end.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::ArgMatches;

use super::{Done, Failure, Session};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::host::file::held::Held;
use crate::host::file::shown;
use crate::query::game::Game;
use crate::sequence::{Pause, Sequence};
use crate::text::typed::quoted;
use crate::text::{command, periods};

struct Checkpoint {
    file: Held,
    game: String,
    /// How many values the file has.
    saved: u64,
    began: Instant,
    due: Instant,
}

impl Checkpoint {
    const SOONEST: Duration = Duration::from_millis(500);
    const LATEST: Duration = Duration::from_secs(600);

    fn open(path: &Path, game: &Game, sequence: &mut Sequence, wanted: u64, budget: &Budget) -> Result<Self> {
        let in_file = |error: Error| error.within(|fault| periods::in_checkpoint(shown(path), fault));
        // Opening a pipe or a device could wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(in_file(periods::not_a_checkpoint().into()));
        }
        let game = game.to_string();
        // A new run saves its empty sequence at once, to have a file to lock.
        let file = Held::take(path, |out| sequence.save(&game, out))?;
        let size = file.file().metadata().map_err(|error| in_file(periods::unreadable(error).into()))?.len();
        let saved = sequence.resume(BufReader::new(file.file()), size, wanted, budget).map_err(in_file)?;
        if saved < wanted && sequence.law().is_none() {
            file.check_writable()?;
        }
        let now = Instant::now();
        Ok(Self { file, game, saved, began: now, due: now + Self::SOONEST })
    }

    fn save(&mut self, sequence: &Sequence) -> Result<()> {
        if self.saved < sequence.len() {
            let began = Instant::now();
            self.file.replace(|out| sequence.save(&self.game, out))?;
            // Saving takes at most a twentieth of the time, and a kill loses about as much.
            let interval = (self.began.elapsed() / 20).clamp(Self::SOONEST, Self::LATEST).max(20 * began.elapsed());
            self.saved = sequence.len();
            self.due = Instant::now() + interval;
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
    if let Some(warning) = checkpoint.file.warning() {
        session.note(warning);
    }
    session.has_unsaved_work.store(true, Ordering::Relaxed);
    let mut pause =
        |sequence: &Sequence| if Instant::now() < checkpoint.due { Ok(()) } else { checkpoint.save(sequence) };
    let done = work(Some(&mut sequence), &mut pause, session);
    checkpoint.save(&sequence)?;
    if let (Err(Failure::Unanswered(_)), saved @ 1..) = (&done, checkpoint.saved) {
        session.note(command::saved_up_to(saved - 1, shown(path)));
    }
    done
}
