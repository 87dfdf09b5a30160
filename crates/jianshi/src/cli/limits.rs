//! The budget of a command: `--time`, `--memory`, `--threads`, Ctrl-C and the progress bar.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::ArgMatches;

use super::{Session, arguments, verbose};
use crate::budget::{Budget, Work};
use crate::error::Result;
use crate::host::machine::available_memory;
use crate::host::units::{bytes, seconds};
use crate::text::command;

/// The shell's exit status for a program stopped by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

fn work(command: &str, matches: &ArgMatches) -> Work {
    match command {
        "solve" | "guess" | "prove" | "check" | "export" | "play" => Work::OneAnswer,
        "table" | "period" | "quotient" if arguments::text(matches, "max").is_none() => Work::Endless,
        "serve" => Work::Request,
        _ => Work::Sized,
    }
}

pub(super) fn budget(command: &str, matches: &ArgMatches, session: &Session) -> Result<Budget> {
    /// More threads than any machine has.
    const MOST_THREADS: u64 = 1 << 16;
    let time = arguments::parsed(matches, "time", seconds)?;
    let memory = arguments::parsed(matches, "memory", bytes)?;
    let mut budget =
        work(command, matches).budget(time, memory, available_memory()).cancel_on(catch_interrupt(session)).with_z3();
    match arguments::amount(matches, "threads")? {
        Some(0) => return Err(command::in_flag("threads", command::must_be_positive()).into()),
        Some(threads) => budget = budget.threads(threads.min(MOST_THREADS) as usize),
        None => {}
    }
    if session.verbose {
        budget = budget.on_trial(verbose::printer(session));
    }
    let progress = Arc::clone(&session.progress);
    Ok(budget.on_progress(move |done, total| progress.show(done, total)))
}

/// Asks the work to stop on Ctrl-C, so that finished answers are written. A blocked read or one
/// long multiplication cannot be asked, so the process ends a moment later regardless, unless there
/// is a checkpoint to write. Then it takes a second Ctrl-C.
fn catch_interrupt(session: &Session) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let (cancel, progress) = (Arc::clone(&flag), Arc::clone(&session.progress));
    let has_unsaved_work = Arc::clone(&session.has_unsaved_work);
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if !cancel.swap(true, Ordering::Relaxed) && has_unsaved_work.load(Ordering::Relaxed) {
            return;
        }
        std::thread::sleep(Duration::from_millis(150));
        progress.clear();
        std::process::exit(INTERRUPTED.into());
    });
    flag
}
