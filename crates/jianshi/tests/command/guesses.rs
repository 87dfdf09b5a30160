//! Guessed formulas, their proofs, and answers that rest on them.

use std::process::Command;

use serde_json::Value;

use crate::run::{answer, command, json, run, split};
use crate::skip::skip;

const BASH: &str = "'param m = 3; n -> n - k if k <= m'";
const HALVE_OR_DIVIDE: &str = "'n -> n - k if k <= isqrt(n) and k <= 1; n -> n / 2 if n > 0'";

pub fn has_z3() -> bool {
    let is_there = Command::new("z3").arg("--version").output().is_ok();
    if !is_there {
        skip("proofs by z3, which need `pip install z3-solver`");
    }
    is_there
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// Whether a condition holds of a position, by reading it as the guard of a game's only move.
fn holds(condition: &str, found: &Value, position: &Value) -> bool {
    let names = strings(&found["names"]).join(", ").replace("heaps", "[..heaps]");
    let parameters = position["params"].as_object().into_iter().flatten();
    let mut rules: String =
        parameters.map(|(name, value)| format!("param {name} = {}; ", value.as_str().unwrap())).collect();
    rules += &format!("({names}) -> split() if {condition}");
    let ran = run(&[&["solve", "--json", &rules], &strings(&position["numbers"])[..]].concat(), b"");
    assert_eq!(ran.status, 0, "{rules}: {}", ran.err);
    ran.out.contains(r#""outcome":"N""#)
}

#[test]
fn known_laws_are_found_and_hold_far_beyond_the_table() {
    /// These have a law that the grammar does not reach, or none, or take seconds.
    const LEFT_OUT: [&str; 6] =
        ["fraenkel-wythoff", "agc002e", "officers", "wythoff-grundy", "four-heap-wythoff", "moore-2"];
    let cases: Value = serde_json::from_str(include_str!("../data/guesses.json")).unwrap();
    let mut proved = 0;
    for case in cases.as_array().unwrap().iter().filter(|case| !LEFT_OUT.contains(&case["id"].as_str().unwrap())) {
        let ran = run(
            &[&["guess", "--json", "--time=600", case["rules"].as_str().unwrap()], &strings(&case["flags"])[..]]
                .concat(),
            b"",
        );
        assert_eq!(ran.status, 0, "{}: {}", case["id"], ran.err);
        let found: Value = serde_json::from_str(&ran.out).unwrap();
        let formula = found["formula"].as_str().unwrap();
        assert_eq!(found["status"] == "proved", !found["proof"].is_null());
        proved += usize::from(found["status"] == "proved");
        // Rules cannot call a formula, so a recurrence is tested through an exported program.
        for position in
            case["large"].as_array().unwrap().iter().filter(|_| !formula.contains("G(") && !formula.contains("loses("))
        {
            let (condition, wanted) = match position["grundy"].as_str() {
                Some(value) => (format!("({formula}) == {value}"), true),
                None => (formula.to_owned(), position["outcome"] == "P"),
            };
            assert_eq!(holds(&condition, &found, position), wanted, "{}: {formula} at {position}", case["id"]);
        }
    }
    assert!(!has_z3() || proved >= 7, "{proved}");
}

#[test]
fn a_game_without_a_short_law_gets_none() {
    let found = json("guess wythoff --grundy --json --time 600");
    assert!(found["status"] == "undecided" && found["error"]["message"].as_str().unwrap().contains("no short formula"));
}

#[test]
fn a_number_beyond_the_table_is_not_guessed_away() {
    let ran = run(&split("guess 'n -> n - k if k <= 10^9 and square(k*k)' --grundy"), b"");
    assert!(ran.status == 3 && ran.err.contains("does not reach"), "{}{}", ran.out, ran.err);
}

#[test]
fn without_z3_a_law_with_a_parameter_stays_a_conjecture() {
    let ran = command(&split(&format!("guess {BASH} --free m"))).env("PATH", "").output().unwrap();
    let text = String::from_utf8(ran.stdout).unwrap();
    assert!(
        text.starts_with("Conjecture") && text.contains("n % (m + 1) == 0") && text.contains("z3-solver"),
        "{text}"
    );
}

#[test]
fn bash_is_proved_for_every_limit_by_obligations_that_anyone_can_check() {
    if !has_z3() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bash.smt2").display().to_string();
    for (line, checks) in
        [("guess bash:3 --grundy", 4), ("prove bash:3 --misere --claim 'n % (m + 1) == 1' --where 'm > 0'", 5)]
    {
        assert_eq!(json(&format!("{line} --free m --json --out '{file}'"))["proof"], "z3", "{line}");
        assert_eq!(Command::new("z3").arg(&file).output().unwrap().stdout, "unsat\n".repeat(checks).as_bytes());
    }
}

#[test]
fn a_claim_is_refuted_with_its_parameters() {
    let found = json(&format!("prove {BASH} --free m --claim 'n % (m + 1) == 0 or n == 17' --json"));
    assert_eq!((&found["status"], &found["counterexample"]["position"][0]), (&"refuted".into(), &"17".into()));
    assert_eq!(found["parameters"]["m"], "1");
}

/// Each claim is right on any table, and wrong for some large numbers or parameters.
#[test]
fn wrong_formulas_are_never_proved() {
    let laws = [
        (format!("{BASH} --free m"), "n % (m + 1) == 0", "m"),
        (format!("{BASH} --free m --misere --where 'm > 0'"), "n % (m + 1) == 1", "m"),
        (
            "'param l = 2; param r = 5; n -> n - k for k in l..r' --free l,r --where '1 <= l <= r'".to_owned(),
            "n % (l + r) < l",
            "r",
        ),
        ("'symmetric; (n, b) -> (n - 2*k, b + k)' --where 'n >= 0'".to_owned(), "abs(n - b) <= 1", "b"),
    ];
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in (0..seeds).filter(|&seed| seed > 0 || has_z3()) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (game, law, other) = &laws[random.usize(..laws.len())];
        let far = random.u64(100_000..1 << 40);
        let region = match random.u8(..5) {
            0 => format!("n == {far}"),
            1 => format!("{other} == {far}"),
            2 => format!("n == {far} and {other} == {}", random.u8(1..9)),
            3 => format!("n > {far} and n % {} == 1", random.u8(2..9)),
            _ => format!("n / ({other} + 1) == {far}"),
        };
        let claim = format!("({law} and not ({region})) or (not {law} and {region})");
        let found = json(&format!("prove {game} --claim '{claim}' --json --time 2"));
        assert_eq!(found["status"], "undecided", "{claim}: {found}");
    }
}

#[test]
fn play_that_may_not_end_has_no_proof() {
    let found = json("prove 'param m = 3; n -> n - 1; n -> n + 1 if m == 10^6' --free m --claim 'n % 2 == 0' --json");
    assert_eq!(found["status"], "undecided");
    assert!(!has_z3() || found["error"]["message"].as_str().unwrap().contains("play ends"), "{found}");
}

#[test]
fn a_conjecture_answers_only_when_asked_and_says_so() {
    let game = "'(n, m) -> (n - k, k) if k <= m and k <= m*m'";
    let refused = run(&split(&format!("solve {game} 10^30 10^12 --time 1")), b"");
    assert!(refused.status == 3 && refused.err.contains("jianshi guess") && refused.err.contains("--conjecture"));
    let ran = run(&split(&format!("solve {game} 10^30 10^12 --conjecture --json")), b"");
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&found["outcome"], &found["evidence"]), (&"N".into(), &"conjecture".into()), "{}", ran.err);
    assert_eq!(found["moves"][0]["to"][0][1], (1u64 << 30).to_string());
    assert!(ran.err.contains("conjecture"));
    assert_eq!(json(&format!("solve {game} 12 5 --conjecture --json"))["evidence"], "searched");
}

#[test]
fn a_batch_takes_a_conjecture_for_its_large_lines() {
    let lines = format!("6\n{}\n{}\n7 {}\n", 1u128 << 101, 3u128 << 100, 1u128 << 99);
    let ran = run(&split(&format!("batch {HALVE_OR_DIVIDE} --conjecture --print grundy")), lines.as_bytes());
    assert_eq!((ran.out.as_str(), ran.err.matches("conjecture").count()), ("0\n0\n2\n1\n", 1), "{}", ran.err);
}

#[test]
fn a_condition_may_use_every_form_of_the_rules() {
    assert_eq!(answer("table bash:2 --max 40 --where 'sum(digits(n)) == 6' --format csv", ""), "n\n6\n15\n24\n33\n");
    assert_eq!(answer("count bash:2 --max 40 --where 'n & 1 == 1' --winning", ""), "13\n");
}
