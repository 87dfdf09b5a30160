//! Laws of Grundy values, claims with quantifiers and digits, and what a failed search has to show.

use std::fs;

use jianshi::{Budget, Certificate, ErrorKind};
use serde_json::{Value, json};

use crate::run::{answer, json, run, split};

const RELEASED: &str = include_str!("../data/certificate-2-grundy.json");
const QUEEN: &str = "'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - 1, b - 1)'";
const WELTER: &str = "'symmetric; (a, b) -> (a - k, b); legal a != b'";

fn check(certificate: &Value) -> Result<(), ErrorKind> {
    let read = certificate.to_string().parse::<Certificate>();
    read.and_then(|certificate| certificate.check(&Budget::default())).map_err(|error| error.kind())
}

#[test]
fn claims_of_values_are_proved_and_near_misses_refuted() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("law.json").display().to_string();
    let claim = "grundy == (a + b) % 3 + 3*((a/3) xor (b/3))";
    assert_eq!(json(&format!("prove {QUEEN} --grundy --claim '{claim}' --json --out '{file}'"))["status"], "proved");
    assert_eq!(fs::read_to_string(&file).unwrap(), RELEASED);
    assert_eq!(json(&format!("prove {WELTER} --grundy --claim 'grundy == (a xor b) - 1' --json"))["status"], "proved");
    for (game, claim, position) in
        [(QUEEN, "grundy == (a + b) % 3 + 3*(a/3 + b/3)", ["3", "3"]), (WELTER, "grundy == abs(a - b) - 1", ["1", "2"])]
    {
        let verdict = json(&format!("prove {game} --grundy --claim '{claim}' --json"));
        assert_eq!(verdict["counterexample"]["position"], json!(position), "{claim}: {verdict}");
    }
}

#[test]
fn a_changed_certificate_of_values_is_rejected() {
    let released: Value = serde_json::from_str(RELEASED).unwrap();
    assert_eq!(check(&released), Ok(()));
    for (key, value) in [("grundy", json!(false)), ("up_to", json!(3)), ("convention", json!("misere"))] {
        let mut changed = released.clone();
        changed[key] = value;
        assert!(check(&changed).is_err(), "{key}");
    }
    // The automaton is minimal, so each such change alters its words.
    for place in (0..released["automaton"]["transitions"].as_array().unwrap().len()).step_by(7) {
        let mut changed = released.clone();
        let after = &mut changed["automaton"]["transitions"][place][2];
        *after = json!(u64::from(*after == 0));
        assert_eq!(check(&changed), Err(ErrorKind::Rejected), "{place}");
    }
}

#[test]
fn the_law_of_one_value_has_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("law.json").display().to_string();
    let verdict = json(&format!("prove 'n -> n - k for k in {{1, 3, 4}}' --value 1 --json --out '{file}'"));
    assert_eq!(verdict["formula"], "n % 7 in {1, 3}");
    let mut certificate: Value = serde_json::from_str(&fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(check(&certificate), Ok(()));
    certificate["up_to"] = json!(2);
    assert_eq!(check(&certificate), Err(ErrorKind::Rejected));
}

#[test]
fn a_table_can_be_narrowed_to_one_value() {
    let listed = answer("table wythoff --max 8 --where 'grundy == 1' --format csv", "");
    assert_eq!(listed, "a,b\n0,1\n2,2\n3,6\n5,7\n4,8\n");
}

#[test]
fn claims_may_quantify_and_speak_of_digits() {
    for (game, claim, status) in [
        ("wythoff", "exists n: min(a, b) == floor(n * phi) and max(a, b) == min(a, b) + n", "proved"),
        ("wythoff", "exists n: min(a, b) == floor(n * phi) and max(a, b) >= min(a, b) + n", "refuted"),
        ("bash:3", "forall j: n != 4*j + 1 and n != 4*j + 2 and n != 4*j + 3", "proved"),
        ("bash:3", "forall j: n != 2*j + 1", "refuted"),
        ("wythoff --numeral fibonacci", "trailing(min(a, b)) % 2 == 0 and max(a, b) == shift(min(a, b))", "proved"),
        ("wythoff --numeral fibonacci", "trailing(min(a, b)) % 3 == 0 and max(a, b) == shift(min(a, b))", "refuted"),
        ("'n -> n - k if 2*k <= n' --numeral binary", "lowest(n + 1) == n + 1", "proved"),
        ("'n -> n - k if 2*k <= n' --numeral binary", "lowest(n) == n", "refuted"),
    ] {
        assert_eq!(json(&format!("prove {game} --claim '{claim}' --json"))["status"], status, "{claim}");
    }
}

#[test]
fn a_failed_search_bounds_the_states() {
    let verdict = json("prove wythoff --heaps 4 --numeral binary --memory 64M --json");
    assert_eq!((&verdict["status"], &verdict["candidate"]), (&json!("undecided"), &Value::Null));
    let bound: u64 = verdict["at_least"]["binary"].as_str().unwrap().parse().unwrap();
    assert!(bound > 1000, "{verdict}");
}

#[test]
fn play_may_end_in_ways_that_no_sum_shows() {
    for (game, status) in [
        ("'n -> n - 1; n -> n + 1 if n == 5; legal n != 5'", 0),
        ("'n -> n - 1; n -> n + 1 if n == 5'", 2),
        ("'symmetric; (a, b) -> (a - 1, b + 1) if a > b + 1; (a, b) -> (a - 1, b)'", 0),
    ] {
        let ran = run(&split(&format!("prove {game}")), b"");
        assert_eq!(ran.status, status, "{game}: {}", ran.err);
    }
    assert_eq!(json("period 'n -> n - 1 if n >= 3; n -> 0 if n in {2, 3}' --json")["preperiod"], "4");
}
