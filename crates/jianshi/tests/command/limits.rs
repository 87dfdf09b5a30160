//! Short or oversized input that would take more time or memory than the command was given.

use crate::run::{run, split};

fn rules_file(folder: &tempfile::TempDir, rules: String) -> String {
    let path = folder.path().join("long.game");
    std::fs::write(&path, rules).unwrap();
    path.display().to_string()
}

fn listed(items: impl Iterator<Item = String>, joint: &str) -> String {
    items.collect::<Vec<_>>().join(joint)
}

#[test]
fn reading_is_held_to_the_memory() {
    let folder = tempfile::tempdir().unwrap();
    let amounts = listed((1..280_000).step_by(2).map(|amount: u32| amount.to_string()), ",");
    let list = rules_file(&folder, format!("n -> n - k for k in {{{amounts}}}"));
    for (line, cause) in [
        (format!("solve '{list}' 1000"), "compiling the rules"),
        (format!("table '{list}' --max 9"), "compiling the rules"),
        (format!("play '{list}' 9"), "compiling the rules"),
        ("solve nim 10^9999999 3".to_owned(), "numbers this long"),
        ("solve nim 9^999999 9^999999 9^999999 9^999999".to_owned(), "numbers this long"),
        ("count nim --max 1e9999999".to_owned(), "numbers this long"),
        ("solve 'n -> n - 1 if n < 1e9999999' 3".to_owned(), "numbers this long"),
    ] {
        let ran = run(&split(&format!("{line} --memory 32M")), b"");
        assert!(ran.status == 3 && ran.err.contains(cause) && ran.err.contains("--memory"), "{}", ran.err);
    }
}

#[test]
fn a_long_list_of_comparisons_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let unequal = listed((0..20_000).map(|index| format!("k != {}", 3 * index + 2)), " and ");
    let [long, short] = [&*rules_file(&folder, format!("n -> n - k if {unequal}")), "n -> n - k if k % 3 != 2"]
        .map(|game| run(&["count", game, "--max=1000", "--sum"], b"").out);
    assert!(long == short && !long.is_empty(), "{long}");
}

#[test]
fn what_cannot_be_interrupted_is_ended_at_the_time_limit() {
    let ran = run(&split("numeral decimal 7^9999999*3^999999 --time 0.001 --json"), b"");
    assert!(ran.status == 3 && ran.out.contains("\"undecided\""), "{}", ran.err);
    // Its input never comes.
    let mut child = crate::run::command(&split("batch nim --time 0.01")).spawn().unwrap();
    let _input = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
