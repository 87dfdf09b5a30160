//! A progress bar that appears only on a terminal, and only when work turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

/// One stretch of work that counts towards one total. A resumed run does not start from 0.
#[derive(Clone, Copy)]
struct Stage {
    began: Instant,
    first: u64,
    done: u64,
    total: u64,
}

/// Such as `12.3M`.
fn rounded(amount: f64) -> String {
    let power = (amount.max(1.0).log10() as usize / 3).min(4);
    format!("{:.1}{}", amount / 1000f64.powi(power as i32), ["", "k", "M", "G", "T"][power])
}

struct State {
    quiet_since: Instant,
    stage: Option<Stage>,
    bar: Option<ProgressBar>,
}

pub(super) struct Progress(Option<Mutex<State>>);

impl Default for Progress {
    fn default() -> Self {
        Self(stderr().is_terminal().then(|| Mutex::new(State { quiet_since: Instant::now(), stage: None, bar: None })))
    }
}

impl Progress {
    fn state(&self) -> Option<MutexGuard<'_, State>> {
        self.0.as_ref().map(|state| state.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn show(&self, done: u64, total: u64) {
        let Some(mut state) = self.state() else { return };
        // Threads report slightly different points; only a real fall means a new stage.
        let going = state.stage.filter(|stage| stage.total == total && done >= stage.done / 2);
        let fresh = || Stage { began: Instant::now(), first: done, done, total };
        let stage = going.map_or_else(fresh, |stage| Stage { done: done.max(stage.done), ..stage });
        state.stage = Some(stage);
        if state.quiet_since.elapsed() < PATIENCE {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| {
            // Short of the full width, so that the ^C of an interruption does not wrap the line.
            let style = ProgressStyle::with_template("{bar:32} {percent:>3}% {msg}");
            ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.set_length(total);
        bar.set_position(stage.done);
        if stage.done > stage.first {
            let rate = (stage.done - stage.first) as f64 / stage.began.elapsed().as_secs_f64();
            let left = FormattedDuration(Duration::from_secs(((total - stage.done) as f64 / rate) as u64));
            bar.set_message(format!("{} {}/s ~{left}", rounded(stage.done as f64), rounded(rate)));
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
