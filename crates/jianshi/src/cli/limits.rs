//! The budget of a command: `--time`, `--memory`, `--threads`, Ctrl-C and the progress bar.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use clap::ArgMatches;

use super::{Session, arguments};
use crate::budget::Budget;
use crate::error::Result;
use crate::text::command;
use crate::text::typed::{plain, quoted};

/// The shell's exit status for a program stopped by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// The time limit of work that has no known end.
pub(super) const OPEN_ENDED: Option<Duration> = Some(Duration::from_secs(60));

pub(super) fn budget(matches: &ArgMatches, default_time: Option<Duration>, session: &Session) -> Result<Budget> {
    let memory = arguments::parsed(matches, "memory", bytes)?.unwrap_or_else(|| available_memory() / 2);
    let mut budget = Budget::default().memory(memory).cancel_on(catch_interrupt(session));
    match arguments::amount(matches, "threads")? {
        Some(0) => return Err(command::in_flag("threads", command::must_be_positive()).into()),
        Some(threads) => budget = budget.threads(threads.min(1 << 16) as usize),
        None => {}
    }
    if let Some(limit) = arguments::parsed(matches, "time", seconds)?.or(default_time) {
        budget = budget.time(limit);
    }
    let progress = Arc::clone(&session.progress);
    Ok(budget.on_progress(move |done, total| progress.show(done, total)))
}

/// Runs `work`, which must write nothing to standard output. Compiling huge rules and multiplying
/// huge numbers cannot be interrupted, so if it outlasts the time limit, the process ends for it.
pub(super) fn within_time<T>(budget: &Budget, session: &Session, work: impl FnOnce() -> T) -> T {
    const GRACE: Duration = Duration::from_secs(1);
    let Some(limit) = budget.time_limit() else { return work() };
    let (language, json, progress) = (session.language, session.json, Arc::clone(&session.progress));
    let (finished, wait) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // Without the thread, the work still stops at its next check of the budget.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            if let (Err(mpsc::RecvTimeoutError::Timeout), Err(error)) =
                (wait.recv_timeout(limit.saturating_add(GRACE)), budget.check())
            {
                std::process::exit(Session::new(language, json, progress).fail(error.into()).into());
            }
        });
        let result = work();
        drop(finished);
        result
    })
}

/// Splits `1.5G` into its positive amount and the scale of its unit.
fn measure(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = plain(text).trim().to_lowercase().replace('_', "");
    let amount = text.trim_end_matches(char::is_alphabetic);
    let value = amount
        .trim()
        .parse::<f64>()
        .ok()
        .or_else(|| Some(crate::number::list::read_one(amount).ok()?.to_f64().value()))?;
    Some(value * scale(&text[amount.len()..])?).filter(|value| *value > 0.0)
}

pub(super) fn bytes(text: &str) -> Result<u64> {
    let scale = |unit: &str| {
        let prefix =
            unit.strip_suffix("ib").filter(|prefix| !prefix.is_empty()).or(unit.strip_suffix('b')).unwrap_or(unit);
        ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix).map(|power| (1u64 << (10 * power)) as f64)
    };
    Ok(measure(text, scale).ok_or_else(|| command::not_a_size(quoted(text)))?.min(2f64.powi(50)) as u64)
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let scale = |unit: &str| match unit {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = measure(text, scale).ok_or_else(|| command::not_a_time(quoted(text)))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The least of the machine's memory, the container's and the process's own limits.
pub(super) fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let limits = [system.total_memory(), system.cgroup_limits().map_or(0, |limits| limits.total_memory)].into_iter();
    #[cfg(unix)]
    let limits = limits
        .chain([rlimit::Resource::AS, rlimit::Resource::DATA].map(|limit| limit.get().map_or(0, |(soft, _)| soft)));
    limits.filter(|&bytes| bytes > 0).min().unwrap_or(4 << 30)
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
