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
use crate::query::run::{LongRun, Snapshot};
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

    fn open(path: &Path, game: &Game, run: &mut LongRun, wanted: u64, budget: &Budget) -> Result<Self> {
        let in_file = |error: Error| error.within(|fault| periods::in_checkpoint(shown(path), fault));
        // Opening a pipe or a device could wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(in_file(periods::not_a_checkpoint().into()));
        }
        let game = game.to_string();
        let empty = run.snapshot().ok_or_else(|| periods::no_checkpoints(quoted(&game)))?;
        // A new run saves its empty sequence at once, to have a file to lock.
        let file = Held::take(path, |out| empty.save(&game, out))?;
        let size = file.file().metadata().map_err(|error| in_file(periods::unreadable(error).into()))?.len();
        let saved = run.resume(BufReader::new(file.file()), size, wanted, budget).map_err(in_file)?;
        if saved < wanted && !run.has_period() {
            file.check_writable()?;
        }
        let now = Instant::now();
        Ok(Self { file, game, saved, began: now, due: now + Self::SOONEST })
    }

    fn save(&mut self, snapshot: Snapshot) -> Result<()> {
        if self.saved < snapshot.values() {
            let began = Instant::now();
            self.file.replace(|out| snapshot.save(&self.game, out))?;
            // Saving takes at most a twentieth of the time, and a kill loses about as much.
            let interval = (self.began.elapsed() / 20).clamp(Self::SOONEST, Self::LATEST).max(20 * began.elapsed());
            self.saved = snapshot.values();
            self.due = Instant::now() + interval;
        }
        Ok(())
    }
}

/// What a run calls whenever every value so far is true.
pub(super) type Pause<'a> = dyn FnMut(Snapshot) -> Result<()> + 'a;

/// Does `work` on a `run` of the game, for which the heaps up to `max` will do. With `--checkpoint`, the
/// run is resumed first, and saved however the work ends.
pub(super) fn around(
    matches: &ArgMatches,
    game: &Game,
    mut run: LongRun,
    max: u64,
    budget: &Budget,
    session: &mut Session,
    work: impl FnOnce(&mut LongRun, &mut Pause, &mut Session) -> Done,
) -> Done {
    // The work itself refuses misère play, and no file should be made for it first.
    let (Some(path), false) = (matches.get_one::<PathBuf>("checkpoint"), game.convention.is_misere()) else {
        return work(&mut run, &mut |_| Ok(()), session);
    };
    let mut checkpoint = Checkpoint::open(path, game, &mut run, max.saturating_add(1), budget)?;
    if let Some(warning) = checkpoint.file.warning() {
        session.note(warning);
    }
    session.has_unsaved_work.store(true, Ordering::Relaxed);
    let mut pause =
        |snapshot: Snapshot| if Instant::now() < checkpoint.due { Ok(()) } else { checkpoint.save(snapshot) };
    let done = work(&mut run, &mut pause, session);
    if let Some(snapshot) = run.snapshot() {
        checkpoint.save(snapshot)?;
    }
    if let (Err(Failure::Unanswered(_)), saved @ 1..) = (&done, checkpoint.saved) {
        session.note(command::saved_up_to(saved - 1, shown(path)));
    }
    done
}
