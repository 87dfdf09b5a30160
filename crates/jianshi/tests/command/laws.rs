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
    assert!(found["status"] == "proved" && found["states"].as_u64() > Some(3), "{found}");
    assert_eq!(found["formula"], "(n < 999997 and n % 3 == 0) or (n > 999996 and n % 4 == 3)");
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
        ("prove dawson --misere", "no automaton can follow.\n"),
        ("prove 'n -> n - k if prime(k)'", "use prime"),
        ("prove 'n -> n - k if power(k, 2)' --numeral fibonacci", "use power"),
        ("prove wythoff --numeral binary --memory 1M", "raise --memory"),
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
        (&["fibonacci", "--heaps=2"], "b is less than the smallest place value that a uses"),
        (&["wythoff"], "so that min(a, b) == floor(abs(a - b) * phi)"),
        (&["wythoff:2"], "floor(t*r) + 2*t for some integer t >= 0, where r = sqrt(2)"),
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
fn a_formula_speaks_of_the_typed_numbers_and_proves_as_a_claim() {
    let all_even =
        "symmetric; (a, b, c, d) -> (a - 1, b - i, c - j, d - l) for i in {0, 1} for j in {0, 1} for l in {0, 1}";
    for (game, formula) in [
        ("start n -> n + 1; n -> n - k if k <= 2", "n % 3 == 2"),
        ("start n -> n*n + 1; n -> n - k if k <= 4", "(n**2 + 1) % 5 == 0"),
        ("start (x, y) -> x + 2*y; n -> n - k if 2*k <= n", "power((x + 2*y) + 1, 2)"),
        ("fibonacci", "fibonacci(n)"),
        ("n -> n - 1 if n > 3", "n % 2 == 1 or n <= 2"),
        ("n -> n - k", "n == 0"),
        ("misere; n -> n - 1 if n < 0", "n < 0"),
        ("n -> n / 2 if n % 2 == 0 and n > 0; legal n > 0", "n > 0 and (n xor (n - 1)) % 3 == 1"),
        ("wythoff:2", "(a - b) % 2 == 0 and min(a, b) == floor((abs(a - b) / 2) * sqrt(2))"),
        (all_even, "a % 2 == 0 and b % 2 == 0 and c % 2 == 0 and d % 2 == 0"),
    ] {
        let found = prove(&[game]);
        assert_eq!(found["formula"], formula, "{game}");
        let claimed = prove(&[game, "--claim", formula, "--numeral", found["numeral"].as_str().unwrap()]);
        assert_eq!([&claimed["status"], &claimed["formula"]], ["proved", formula], "{game}");
    }
    assert_eq!(prove(&["start n -> n + 1; n -> n - k if k <= 2", "--heaps=2"])["formula"], "(a - b) % 3 == 0");
    assert!(prove(&["moore:2", "--heaps=4"])["formula"].is_null());
}

#[test]
fn a_verdict_uses_the_letters_of_the_user_and_names_what_it_fixed() {
    let bash = "'param m = 3; n -> n - k if k <= m'";
    for (line, sentence) in [
        (
            format!("{bash} --claim 'n % (2*m-2) == 0'"),
            "in binary, with m = 3: a position loses exactly when n % (2*m-2) == 0.",
        ),
        (format!("{bash} --claim 'n % m == 0'"), "false, with m = 3. It says that the player to move loses at 3, but"),
        (format!("{bash} --claim 'n % 4 == 0 # or n is prime'"), "exactly when n % 4 == 0."),
        ("'param a = 2; n -> n - k if k <= a' --heaps 2".into(), "with the parameter a = 2"),
        ("'n -> n - 2; legal n % 2 == 0'".into(), "a legal position loses"),
        ("'symmetric; (t, r) -> (t - k, r); (t, r) -> (t - k, r - j) if abs(k - j) < 2'".into(), "floor(s*u) + 2*s"),
        (
            "'start n -> 2*n + 1; n -> n - k if 3*k <= 2*n'".into(),
            "Write n in base:3. The losing positions are those that this automaton of 3 states",
        ),
        (
            "'start n -> n*n; n -> n - k if 3*k <= 2*n'".into(),
            "Apply the start rule, and write the numbers that it gives in base:3",
        ),
    ] {
        let ran = run(&split(&format!("prove {line}")), b"");
        assert!(ran.out.contains(sentence), "{line}: {}{}", ran.out, ran.err);
    }
    assert_eq!(prove(&["bash:3"])["parameters"], json!({ "m": "3" }));
    assert_eq!(prove(&["nim"])["parameters"], json!({}));
    let started = prove(&["start x -> 2*x + 1; n -> n - k if 3*k <= 2*n"]);
    assert_eq!([&started["names"], &started["typed"]["names"]], [&json!(["n"]), &json!(["x"])]);
}

#[test]
fn a_claim_is_tried_in_a_system_that_can_follow_it() {
    let claim = "(a-b) % 6 == 0 and min(a,b) == floor((abs(a-b)/6) * sqrt(10)) - 2*(abs(a-b)/6)";
    let ran = run(&["prove", "wythoff:6", "--claim", claim, "--memory=1M"], b"");
    assert!(ran.err.contains("ostrowski:6") || ran.out.contains("ostrowski:6"), "{}", ran.err);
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
