//! A progress bar that appears only on a terminal, and only when work turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

struct State {
    quiet_since: Instant,
    /// When the current stage began, and how far it had come when last seen.
    stage: (Instant, u64, u64),
    bar: Option<ProgressBar>,
}

pub(super) struct Progress(Option<Mutex<State>>);

impl Default for Progress {
    fn default() -> Self {
        Self(
            stderr()
                .is_terminal()
                .then(|| Mutex::new(State { quiet_since: Instant::now(), stage: (Instant::now(), 0, 0), bar: None })),
        )
    }
}

impl Progress {
    fn state(&self) -> Option<MutexGuard<'_, State>> {
        self.0.as_ref().map(|state| state.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn show(&self, done: u64, total: u64) {
        let Some(mut state) = self.state() else { return };
        // Threads report slightly different points; only a real fall means a new stage.
        let (began, before, length) = state.stage;
        let (began, done) =
            if total != length || done < before / 2 { (Instant::now(), done) } else { (began, done.max(before)) };
        state.stage = (began, done, total);
        if state.quiet_since.elapsed() < PATIENCE {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| {
            // Short of the full width, so that the ^C of an interruption does not wrap the line.
            let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}");
            ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        let left = began.elapsed().as_secs_f64() * (total - done) as f64 / done.max(1) as f64;
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(format!("~{}", FormattedDuration(Duration::from_secs(left as u64))));
    }

    /// Takes the bar off the screen, before anything else is written there.
    pub(super) fn clear(&self) {
        if let Some(mut state) = self.state() {
            state.quiet_since = Instant::now();
            state.bar.take().inspect(|bar| bar.finish_and_clear());
        }
    }
}
