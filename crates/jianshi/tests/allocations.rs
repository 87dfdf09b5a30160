//! `batch` allocates nothing for a line whose numbers fit machine words.
#![cfg(all(feature = "cli", unix))]

use std::ffi::OsString;
use std::fmt::Write;
use std::process::{Command, Stdio};

const LINES: u64 = 3000;

/// Runs in a child process, whose standard output can be thrown away.
#[test]
#[ignore = "run by lines_of_words_do_not_allocate"]
fn count_allocations() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(8));
    let [short, long] = [10, LINES].map(|lines| {
        let (path, mut text) = (folder.path().join(lines.to_string()), String::new());
        (0..lines).for_each(|_| writeln!(text, "{},{}", random.u64(1..), random.u64(1..)).unwrap());
        std::fs::write(&path, text).unwrap();
        path
    });
    for game in ["nim", "bash:_", "wythoff", "fibonacci"] {
        for flag in ["--print=winner", "--print=move", "--print=move-count", "--json"] {
            let [few, many] = [&short, &long].map(|path| {
                let arguments = ["jianshi", "batch", game, flag].map(OsString::from).into_iter().chain([path.into()]);
                allocation_counter::measure(|| assert_eq!(jianshi::cli::run(arguments), 0)).count_total
            });
            assert!(many <= few + 10, "{game} {flag}: {few} allocations for 10 lines, {many} for {LINES}");
        }
    }
}

#[test]
fn lines_of_words_do_not_allocate() {
    let mut child = Command::new(std::env::current_exe().unwrap());
    assert!(child.args(["--ignored", "--nocapture"]).stdout(Stdio::null()).status().unwrap().success());
}
