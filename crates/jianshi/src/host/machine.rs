//! What this computer allows, and the language that it speaks.

use std::path::Path;

use crate::text::Language;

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
pub(crate) fn available_memory() -> u64 {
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

/// The language that was `asked` for by its code, or else the locale's.
pub(crate) fn language(asked: Option<&str>) -> Language {
    // POSIX: the first of these that is set decides.
    let from_environment = || {
        ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    };
    let name = asked.map(str::to_owned).or_else(from_environment).or_else(sys_locale::get_locale);
    if name.is_some_and(|name| name.to_lowercase().starts_with("zh")) { Language::Chinese } else { Language::English }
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
