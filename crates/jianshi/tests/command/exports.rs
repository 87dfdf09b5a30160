//! Programs that are exported from a game read and print what `batch` does.

use std::fs;

use crate::guesses::has_z3;
use crate::programs::output_of;
use crate::run::{command, run, split};

fn random_line(pattern: &str, largest: u64, random: &mut fastrand::Rng) -> String {
    let mut word = |word: &str| {
        let count = random.usize(1..4);
        let list = Vec::from_iter((0..count).map(|_| random.u64(..=largest).to_string())).join(" ");
        match word {
            "n" => random.u64(..=largest).to_string(),
            "N" => (random.u64(..=10u64.pow(18)) >> random.u32(..60)).to_string(),
            "p" => random.u64(1..=6).to_string(),
            "l" => list,
            "L" => format!("{count} {list}"),
            _ => word.to_owned(),
        }
    };
    pattern.split(' ').map(&mut word).collect::<Vec<_>>().join(" ") + "\n"
}

fn check_kind(kind: &str) {
    const LINES: usize = 60;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("take.game"), "param l = 2; param r = 5; n -> n - k for k in l..r").unwrap();
    fs::write(folder.path().join("sets.game"), "param S = [1]; n -> n - k for k in S").unwrap();
    let cases = include_str!("../data/exports.txt").lines().filter(|line| line.starts_with(kind));
    for (case, seed) in cases.zip(0..) {
        let [_, game, own, pattern, largest] =
            case.replace("| |", "|  |").split(" | ").map(str::to_owned).collect::<Vec<_>>().try_into().unwrap();
        let mut arguments = split(&game);
        let file = folder.path().join(arguments[0]).display().to_string();
        if arguments[0].contains(".game") {
            arguments[0] = &file;
        }
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut input = if game.contains("--cases") { format!("{}\n", LINES - 1) } else { String::new() };
        input.extend((0..LINES).map(|_| random_line(&pattern, largest.parse().unwrap(), random)));
        input += if game.contains("--until-zero") { "0\n1 1\n" } else { "" };
        let wanted = run(&[&["batch", "--time=60"], &arguments[..]].concat(), input.as_bytes());
        assert!(wanted.status == 0 && wanted.out.lines().count() >= LINES - 1, "{case}: {}", wanted.err);
        // The languages take turns, since each export searches anew for its method.
        let languages = if seed % 2 == 0 { ["cpp", "python"] } else { ["python", "cpp"] };
        for language in languages.into_iter().take(if std::env::var_os("JIANSHI_SEEDS").is_some() { 2 } else { 1 }) {
            let exported = run(&[&["export", "--to", language], &arguments[..], &split(&own)].concat(), b"");
            assert!(
                exported.out.lines().next().is_some_and(|line| line.contains(kind)),
                "{case}: {}{}",
                exported.out,
                exported.err
            );
            if let Some(printed) = output_of(language, &exported.out, &input) {
                assert_eq!(printed, wanted.out, "{case} in {language}, on\n{input}");
            }
        }
    }
}

#[test]
fn by_a_theorem() {
    check_kind("theorem");
}

#[test]
fn by_a_period() {
    check_kind("period");
}

#[test]
fn by_an_automaton() {
    check_kind("automaton");
}

#[test]
fn by_a_proved_formula() {
    if has_z3() {
        check_kind("proved formula");
    }
}

#[test]
fn a_proof_is_sought_as_long_where_a_conjecture_would_do() {
    if has_z3() {
        let game = "'param l = 2; param r = 5; n -> n - k for k in l..r' --free l --free r --where '1 <= l <= r'";
        let ran = run(&split(&format!("export {game} --print grundy --to python --conjecture")), b"");
        assert!(ran.out.contains("by a proved formula"), "{}{}", ran.out, ran.err);
    }
}

#[cfg(unix)]
#[test]
fn a_formula_that_is_dropped_is_not_said_to_have_answered() {
    // This solver proves nothing.
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/usr/bin/true", folder.path().join("z3")).unwrap();
    let line = "export 'param m = 3; n -> n - k if k <= m' --free m --to python --verbose";
    let ran = command(&split(line)).env("PATH", folder.path()).output().unwrap();
    let [program, trace] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(program.contains("by a memoised search"), "{program}");
    assert!(trace.contains("a formula: gave up") && trace.contains("z3"), "{trace}");
}

#[test]
fn by_a_table() {
    check_kind("table");
}

#[test]
fn by_a_search() {
    check_kind("search");
}

#[test]
fn by_a_conjecture() {
    check_kind("conjecture");
}

#[test]
fn what_no_program_can_do_is_refused() {
    for (line, status, reason) in [
        ("nim --to dot", 2, "needs a certificate"),
        ("nim --to cpp --misere --print grundy", 2, "misère"),
        ("missing.json --to cpp", 2, "missing.json"),
        ("'draws; n -> n' --to cpp --print move", 2, "draws"),
        ("'([..x], [..y]) -> (y, []) if len(x) > 0' --to cpp", 2, "--counted"),
        ("'n -> n - k*k' --to cpp --where 'x > 1'", 2, "'x'"),
        ("'n -> n - 1e30 * k*k; n -> n - k*k' --to cpp", 3, "--max"),
    ] {
        let ran = run(&split(&format!("export {line}")), b"");
        assert!(ran.status == status && ran.err.contains(reason) && ran.out.is_empty(), "{line}: {}", ran.err);
    }
}
