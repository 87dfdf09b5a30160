//! A progress bar that appears only on a terminal, and only when work turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

struct State {
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

pub(super) struct Progress(Option<Mutex<State>>);

impl Default for Progress {
    fn default() -> Self {
        Self(stderr().is_terminal().then(|| Mutex::new(State { quiet_since: Instant::now(), bar: None })))
    }
}

impl Progress {
    fn state(&self) -> Option<MutexGuard<'_, State>> {
        self.0.as_ref().map(|state| state.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn show(&self, done: u64, total: u64) {
        let Some(mut state) = self.state().filter(|state| state.quiet_since.elapsed() >= PATIENCE) else { return };
        let bar = state.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent:>3}% ~{eta}");
            ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_position(done)
        });
        // Threads report slightly different points; only a real fall means a new stage.
        if bar.length() != Some(total) || done < bar.position() / 2 {
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
        } else {
            bar.set_position(done.max(bar.position()));
        }
    }

    /// Takes the bar off the screen, before anything else is written there.
    pub(super) fn clear(&self) {
        if let Some(mut state) = self.state() {
            state.quiet_since = Instant::now();
            state.bar.take().inspect(|bar| bar.finish_and_clear());
        }
    }
}
