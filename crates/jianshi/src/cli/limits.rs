//! The budget of a command: `--time`, `--memory`, `--threads`, Ctrl-C and the progress bar.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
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

/// What one request to the server may take.
const ONE_REQUEST: Duration = Duration::from_secs(20);

fn default_time(command: &str, matches: &ArgMatches) -> Option<Duration> {
    match command {
        "solve" | "prove" | "check" | "export" | "play" => OPEN_ENDED,
        "table" | "period" if arguments::text(matches, "max").is_none() => OPEN_ENDED,
        "serve" => Some(ONE_REQUEST),
        _ => None,
    }
}

pub(super) fn budget(command: &str, matches: &ArgMatches, session: &Session) -> Result<Budget> {
    let memory = arguments::parsed(matches, "memory", bytes)?.unwrap_or_else(|| available_memory() / 2);
    let mut budget = Budget::default().memory(memory).cancel_on(catch_interrupt(session));
    match arguments::amount(matches, "threads")? {
        Some(0) => return Err(command::in_flag("threads", command::must_be_positive()).into()),
        Some(threads) => budget = budget.threads(threads.min(1 << 16) as usize),
        None => {}
    }
    let asked = arguments::parsed(matches, "time", seconds)?;
    budget.has_default_time = command == "table" && asked.is_none();
    if let Some(limit) = asked.or(default_time(command, matches)) {
        budget = budget.time(limit);
    }
    let progress = Arc::clone(&session.progress);
    Ok(budget.on_progress(move |done, total| progress.show(done, total)))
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

/// The least memory limit of the process's control groups and of all those above them, where containers,
/// systemd and Slurm set theirs. `groups` has a line `ID:CONTROLLERS:PATH` for each, under the folder `root`.
fn group_limit(groups: &str, root: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let [_, controllers, path] = line.splitn(3, ':').collect::<Vec<&str>>()[..] else { continue };
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (root.join("memory"), "memory.limit_in_bytes"),
            _ => continue,
        };
        for group in Path::new(path.trim_start_matches('/')).ancestors() {
            let text = std::fs::read_to_string(mount.join(group).join(file)).unwrap_or_default();
            limits.extend(text.trim().parse::<u64>());
        }
    }
    limits.into_iter().min()
}

/// The least of the machine's memory, its control groups' and the process's own limits.
pub(super) fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [system.total_memory(), group_limit(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(0)].into_iter();
    #[cfg(unix)]
    let limits = {
        /// The GNU allocator sets aside 64 MiB of addresses for each thread, and two watch for Ctrl-C and the time.
        const THREAD_ADDRESSES: u64 = 128 << 20;
        let soft = |limit: rlimit::Resource| limit.get().map_or(0, |(soft, _)| soft);
        let addresses = soft(rlimit::Resource::AS);
        limits.chain([addresses.saturating_sub(THREAD_ADDRESSES).max(addresses / 4), soft(rlimit::Resource::DATA)])
    };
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

#[cfg(test)]
mod tests {
    use super::group_limit;

    #[test]
    fn a_limit_is_found_on_any_group_above_the_process() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "max"),
            ("slurm/job_7/memory.max", "3000"),
            ("slurm/job_7/step_0/memory.max", "max"),
            ("slurm/job_8/memory.max", "5"),
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/user/memory.limit_in_bytes", "2000"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{limit}\n")).unwrap();
        }
        assert_eq!(group_limit("0::/slurm/job_7/step_0\n", root.path()), Some(3000));
        assert_eq!(group_limit("5:cpu:/slurm/job_8\n4:memory:/user/me\n0::/\n", root.path()), Some(2000));
        assert_eq!(group_limit("0::/\n", root.path()), None);
    }
}
