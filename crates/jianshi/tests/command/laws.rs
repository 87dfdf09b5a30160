//! Laws that are found and proved from the rules alone, and the answers that rest on them.

use serde_json::{Value, json};

use crate::run::{answer, json, run, split};

fn prove(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(&[&["prove", "--json"], arguments].concat(), b"").out).unwrap()
}

#[test]
fn known_laws_are_proved_with_their_sizes() {
    let laws: Vec<Value> = serde_json::from_str(include_str!("../data/laws.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("law.json").display().to_string();
    for law in &laws {
        let heaps = law["heaps"].as_u64().map(|heaps| format!("--heaps={heaps}"));
        let flags = heaps.as_deref().into_iter().chain((law["misere"] == true).then_some("--misere"));
        let found = prove(&Vec::from_iter([law["rules"].as_str().unwrap(), "--out", file].into_iter().chain(flags)));
        assert_eq!(
            [&found["numeral"], &found["states"]],
            [&law["numeral"], &law["states"]],
            "{}: {found}",
            law["name"]
        );
        assert_eq!(run(&["check", file], b"").status, 0, "{}", law["name"]);
    }
}

#[test]
fn a_pattern_that_breaks_late_is_not_taken_for_the_law() {
    let rules = "n -> n - k if k <= 2; n -> n - 3 if n > 10**6";
    let found = prove(&[rules]);
    assert!(found["status"] == "proved" && found["states"].as_u64() > Some(3) && found["law"].is_null(), "{found}");
    assert_eq!(
        answer(&format!("batch '{rules}'"), "999999\n1000002\n1000003\n10^20+3"),
        "second\nfirst\nsecond\nsecond\n"
    );
    assert_eq!(
        prove(&[rules, "--claim=n % 3 == 0"])["counterexample"],
        json!({ "position": ["1000002"], "outcome": "N" })
    );
}

#[test]
fn games_without_a_law_end_undecided_and_say_why() {
    for (line, reason) in [
        ("prove wythoff --heaps 4 --time 0.5", "No law was proved: binary up to"),
        ("prove squares", "product or power of variables"),
        ("prove kayles", "jianshi period"),
        ("prove 'n -> n - k if prime(k)'", "use prime"),
        ("prove 'n -> n - k if power(k, 2)' --numeral fibonacci", "use power"),
        ("prove wythoff --numeral binary --memory 1M", "which --memory limits"),
        ("prove nim --heaps 2 --claim 'a*a == b*b' --memory 1M", "leaves it a conjecture"),
        ("prove 'n -> n - 1; n -> n + 2 if n == 10**9 + 1; n -> n - 3'", "may not end"),
    ] {
        let ran = run(&split(&format!("{line} --json")), b"");
        assert!(ran.status == 3 && ran.err.contains(reason), "{line}: {}", ran.err);
        assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap()["status"], "undecided");
    }
    assert_eq!(run(&split("prove nim --numeral primes"), b"").status, 2);
}

#[test]
fn claims_are_proved_or_refuted_by_the_first_counterexample() {
    for (game, claim) in [
        ("wythoff", "min(a,b) == floor(abs(a-b)*phi)"),
        ("wythoff:2", "min(a,b) == floor((abs(a-b)/2) * sqrt(2)) and (a - b) % 2 == 0"),
        ("fibonacci", "fibonacci(n)"),
        ("nim", "a xor b == c"),
        ("start n -> (n, n - 1); (n, m) -> (n - k, k) if k <= m", "n == 0 or power(n, 2)"),
    ] {
        assert_eq!(prove(&[game, "--claim", claim])["status"], "proved", "{game}");
    }
    for (game, claim, position, outcome) in [
        ("wythoff", "max(a,b) == floor(min(a,b)*phi) + min(a,b)", json!(["2", "5"]), "N"),
        ("wythoff", "a == floor((b-a)*phi)", json!(["2", "1"]), "P"),
        ("squares", "n % 5 in {0, 2}", json!(["25"]), "N"),
        ("nim", "a xor b == c and (c < 10**9 or a == 0)", json!(["463129088", "536870912", "1000000000"]), "P"),
    ] {
        let ran = run(&["prove", game, "--claim", claim, "--json"], b"");
        let found: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &found["status"]), (1, &json!("refuted")), "{claim}");
        assert_eq!(found["counterexample"]["outcome"], outcome, "{claim}");
        assert_eq!(found["counterexample"]["position"], position, "{claim}");
    }
}

#[test]
fn a_law_gives_the_moves_that_the_theorem_gives() {
    let wythoff = "'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k)'";
    let fibonacci = "'start n -> (n, n - 1); (n, m) -> (n - k, 2*k) if k <= m'";
    for (written, known, numbers) in [
        (wythoff, "wythoff", "10^1000 10^1000+10^999"),
        (wythoff, "wythoff", "7^90 3"),
        (wythoff, "wythoff", "618033988749894848 10^18"),
        (fibonacci, "fibonacci", "10^1000"),
        (fibonacci, "fibonacci", "10^30 10^20"),
    ] {
        for flag in ["", "--all"] {
            let [by_law, by_theorem] =
                [written, known].map(|game| json(&format!("solve {game} {numbers} {flag} --json")));
            assert_eq!(
                (&by_law["outcome"], &by_law["moves"]),
                (&by_theorem["outcome"], &by_theorem["moves"]),
                "{numbers}"
            );
            assert_eq!(by_law["evidence"], "proved");
        }
    }
    for flags in ["--sorted", "--ordered --winning"] {
        let [by_law, by_theorem] =
            [wythoff, "wythoff"].map(|game| answer(&format!("count {game} --max 10^40 {flags} --json"), ""));
        assert_eq!(by_law, by_theorem);
    }
}

#[test]
fn laws_are_said_as_people_say_them() {
    for (arguments, expected) in [
        (&["n -> n - k", "--heaps=3"][..], "every column of the binary digits has an even sum"),
        (&["symmetric; (x, y) -> (x - t, y); (x, y) -> (x - t, y - t)"], "even count of trailing zeros in fibonacci"),
        (&["n -> n - k if k <= 6"], "n % 7 == 0"),
        (&["n -> n - k for k in {2, 4, 7}"], "(n % 3 == 0 and n != 3) or n == 1"),
        (&["n -> n - k if 2*k <= n"], "power(n + 1, 2)"),
        (&["fibonacci"], "m is less than the smallest place value that n uses"),
        (&["wythoff"], "so that min(a, b) == floor(abs(a - b) * phi)"),
        (&["wythoff:2"], "floor(t*r) + 2*t for some t >= 0, where r = sqrt(2)"),
        (&["n -> n / 2 if n % 2 == 0 and n > 0; legal n > 0"], "even count of trailing zeros"),
        (&["bash:4", "--heaps=3"], "a % 5 xor b % 5 xor c % 5 == 0"),
        (&["staircase", "--heaps=5"], "a xor c xor e == 0"),
        (&["(a, b) -> (a - 2*k, b); (a, b) -> (a, b - k)"], "a / 2 == b"),
        (&["(a, b) -> (a - k, b - 1) if a > b + 2"], "a <= b + 2"),
        (&["moore:2", "--heaps=4"], "a multiple of 3"),
        (&["nim", "--heaps=2", "--misere"], "(a == b and a >= 2) or a + b == 1"),
    ] {
        let found = prove(arguments);
        assert!(found["law"].as_str().is_some_and(|law| law.contains(expected)), "{arguments:?}: {}", found["law"]);
    }
}

#[test]
fn a_table_goes_on_by_a_law_where_no_table_could() {
    let halves = json("table 'n -> n - k if 2*k <= n' --first 101 --json");
    let expected = (0..=100).map(|bits| [((1u128 << bits) - 1).to_string()]);
    assert_eq!(halves["positions"], json!(expected.collect::<Vec<_>>()));
    let wythoff = "'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k)'";
    let far = answer(&format!("table {wythoff} --max 10^30 --where 'abs(a - b) == 10^18' --ordered --format csv"), "");
    assert_eq!(far, "a,b\n2618033988749894848,1618033988749894848\n1618033988749894848,2618033988749894848\n");
}

#[test]
fn sums_are_solved_by_a_law_of_the_values() {
    // These are Bash's game on each heap, and Nim on two heaps.
    for (written, known) in [
        (
            "'(a, b) -> (a - k, b) if k <= 2; (a, b) -> (a, b - k) if k <= 4' 10^40 10^30+3",
            "bash:2 10^40 + bash:4 10^30+3",
        ),
        ("'symmetric; (a, b) -> (a - k, b)' 7^50 3^70", "nim 7^50 3^70"),
    ] {
        for heap in ["1", "2", "6", "5^40"] {
            let [by_law, by_theorem] =
                [written, known].map(|game| json(&format!("solve nim {heap} + {game} --all --json")));
            let count = |answer: &Value| answer["moves"].as_array().unwrap().len();
            assert_eq!((&by_law["grundy"], count(&by_law)), (&by_theorem["grundy"], count(&by_theorem)), "{known}");
            assert_eq!(by_law["evidence"], "proved");
        }
    }
}
