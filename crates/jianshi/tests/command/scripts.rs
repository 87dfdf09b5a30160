//! Rules with lists, `win`, `draws` and sides, through each command.

use serde_json::{Value, json};

use crate::run::{answer, json, run, split};

const ANY_PILE: &str = "'{a, ..r} -> {a - k, ..r}'";
const GRAPH: &str = "'draws; param next = [[], [0], [1, 3], [2]]; u -> v for v in next[u]'";
const TWO_ROWS: &str = "'([a, ..x], [..y], m) -> (x, [a, ..y], m) if a <= m'";
const THREE_IN_A_ROW: &str = "'start n -> [0 for i in 1..n]; [..x, 0, ..y] -> [..x, 1, ..y]; win [..x, 1, 1, 1, ..y]'";
const SIDES: &str = "'first: n -> n - k for k in {1, 3}; second: n -> n - 2'";

#[test]
fn contest_problems_get_their_known_answers() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/language-cases.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("problem.game");
    for case in &cases {
        std::fs::write(&file, case["rules"].as_str().unwrap()).unwrap();
        for position in case["positions"].as_array().unwrap() {
            let parameters = position["params"].as_str().map(|parameters| format!(":{parameters}"));
            let game = format!("{}{}", file.display(), parameters.unwrap_or_default());
            let mut arguments = vec!["solve", "--json", &game];
            arguments.extend(position["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
            arguments.extend(position.get("grundy").map(|_| "--grundy"));
            let found: Value = serde_json::from_str(&run(&arguments, b"").out).unwrap();
            assert_eq!(found["outcome"], position["outcome"], "{} {position}", case["source"]);
            assert!(
                position.get("grundy").is_none_or(|value| *value == found["grundy"]),
                "{} {position}",
                case["source"]
            );
        }
    }
}

#[test]
fn json_shows_lists_and_draws() {
    assert_eq!(
        json(&format!("solve {ANY_PILE} 2 1 --json"))["moves"],
        json!([{"part": 0, "from": ["1", "2"], "to": [["1", "1"]]}])
    );
    let nested = json(&format!("solve {TWO_ROWS} [1,9] [3] 7 --json"));
    assert_eq!(
        nested["moves"],
        json!([{"part": 0, "from": [["1", "9"], ["3"], "7"], "to": [[["9"], ["1", "3"], "7"]]}])
    );
    assert_eq!(json("solve 'n -> split() if n > 0' 1 --json")["moves"][0]["to"], json!([]));
    let drawn = json(&format!("solve {GRAPH} 2 --json --grundy"));
    assert_eq!([&drawn["outcome"], &drawn["grundy"], &drawn["moves"]], [&json!("D"), &Value::Null, &json!([])]);
    assert_eq!(drawn["drawing"][0]["to"], json!([["3"]]));
    assert_eq!(json(&format!("solve {ANY_PILE} [] --json"))["outcome"], "P");
}

#[test]
fn a_plus_with_no_game_repeats_the_last() {
    assert_eq!(json("solve wythoff 1 3 + 1 3 --json")["outcome"], "P");
    assert_eq!(run(&split("solve nim 10^18 + 7"), b"").status, 2);
}

#[test]
fn words_of_scripts_are_still_names() {
    assert_eq!(json("solve '(win, first, sum, len) -> (win - k, first, sum, len)' 2 1 1 1 --json")["outcome"], "N");
    assert_eq!(json("solve 'draws -> draws - 1' 2 --json")["outcome"], "P");
}

#[test]
fn batch_reads_lists_parts_and_list_parameters() {
    for (line, input, output) in [
        (format!("{GRAPH} --words A,B,C"), "0\n1\n2\n", "B\nA\nC\n"),
        (format!("{GRAPH} --print grundy"), "1\n2\n", "1\n-\n"),
        (GRAPH.to_owned(), "2\n", "draw\n"),
        (format!("{ANY_PILE} --print move"), "2 1\n[]\n3 3\n", "1 1\n-\n-\n"),
        (format!("{ANY_PILE} --counted --cases"), "3\n2 1\n1 0 1\n4", "second\nsecond\nfirst\n"),
        (format!("{TWO_ROWS} --print move"), "[1, 9] [3] 7\n[] [] 1\n", "[9] [1 3] 7\n-\n"),
        (format!("{TWO_ROWS} --counted"), "2 1 9\n1 3\n7\n", "first\n"),
        ("wythoff --parts --until-zero".to_owned(), "1 1 3\n2 1 3\n1 3\n0\n", "first\nsecond\n"),
        (format!("{ANY_PILE} --parts"), "2 2 1 2 1 3", "second\n"),
    ] {
        assert_eq!(answer(&format!("batch {line}"), input), output, "{line}");
    }
    let set = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/subtract-set.game");
    assert_eq!(answer(&format!("batch '{set}:S=_' --counted"), "2 5 12 2 2 5\n1 4 1 2\n"), "second\nsecond\n");
    assert_eq!(answer(&format!("batch '{set}:S=[2,5]'"), "5 12\n2\n"), "second\nfirst\n");
    let cut_short = run(&split(&format!("batch {TWO_ROWS} --counted")), b"2 1 9\n5 3");
    assert!(cut_short.status == 2 && cut_short.err.contains("ends within a position"), "{}", cut_short.err);
}

#[test]
fn tables_keep_wins_losses_and_draws_apart() {
    for (flag, count) in [("", "1\n"), ("--winning", "1\n"), ("--draws", "2\n")] {
        assert_eq!(answer(&format!("count {GRAPH} --max 3 {flag}"), ""), count);
    }
    assert_eq!(answer(&format!("table {GRAPH} --max 3 --draws --format csv"), ""), "u\n2\n3\n");
    assert_eq!(answer("table bash:2 --max 4 --winning --format csv", ""), "n\n1\n2\n4\n");
    assert_eq!(answer("count nim --max 10^18 --draws", ""), "0\n");
    assert_eq!(answer(&format!("count {ANY_PILE} --heaps 3 --max 7"), ""), answer("count nim --heaps 3 --max 7", ""));
}

#[test]
fn what_a_script_cannot_do_is_said() {
    for (line, status, cause) in [
        (format!("table {ANY_PILE} --max 3"), 2, "--heaps"),
        (format!("values {ANY_PILE} --max 3"), 2, "--heaps"),
        (format!("count {TWO_ROWS} --max 3 --heaps 3"), 2, "two or more lists"),
        (format!("solve {TWO_ROWS} 1 2 3"), 2, "needs its [ ]"),
        (format!("values {SIDES} --max 3"), 2, "same moves"),
        (format!("solve {SIDES} 3 --grundy"), 2, "same moves"),
        (format!("solve {THREE_IN_A_ROW} 3 --misere"), 2, "misère"),
        (format!("prove {GRAPH}"), 3, "only a search"),
        (format!("period {GRAPH}"), 3, "no periodicity theorem"),
        ("solve '[a, b] -> [b, a]' 1 2".to_owned(), 2, "add `draws`"),
        ("solve 'n -> n - sum([0 for i in 1..n]) - 1' 10^7".to_owned(), 3, "more than 1000000"),
    ] {
        let ran = run(&split(&line), b"");
        assert!(ran.status == status && ran.err.contains(cause), "{line}: {} {}", ran.status, ran.err);
    }
}

#[test]
fn play_follows_wins_sides_and_draws() {
    let last_line = |line: String, typed: &str| answer(&line, typed).lines().last().unwrap().to_owned();
    assert_eq!(last_line(format!("play {THREE_IN_A_ROW} 3"), "[1 0 0]\n1 1 1\n"), "You win.");
    assert_eq!(last_line(format!("play {THREE_IN_A_ROW} 5"), "move to [1, 0, 0, 0, 0]\nquit\n"), "Your move> quit");
    assert_eq!(last_line(format!("play {ANY_PILE} 1 2"), "take 1 from heap 2\n0 0\n"), "You win.");
    assert_eq!(last_line(format!("play {SIDES} 4"), "take 2\ntake 3\n"), "You win.");
    let drawn = answer(&format!("play {GRAPH} 3"), "hint\n2\n2\nquit\n");
    assert!(drawn.contains("keeps the draw: move to 2") && drawn.matches("move to 3").count() == 2, "{drawn}");
    assert!(answer(&format!("play {GRAPH} 2"), "1\n").contains("The draw was thrown away at move 1"));
}

#[test]
fn an_explanation_allows_for_draws() {
    for flag in ["", "--misere"] {
        let text = answer(&format!("solve {GRAPH} 2 --explain {flag}"), "");
        assert!(text.contains("never settles is a draw") && !text.contains("loses otherwise"), "{text}");
    }
}

/// A move that never applies, but would change the length, keeps the same game from being written out.
#[test]
fn lists_that_are_written_out_agree_with_the_search() {
    let rows = [
        "[..x, a, ..y] -> [..x, a - k, ..y] if sum(x) % 2 == 0",
        "[..x, a, b, ..y] -> [..x, a + k, b - 2*k, ..y]",
        "[a, ..y] -> [..y, a - k] if k <= max([1, ..y])",
        "[..x, 3, ..y] -> [..reversed(y), 0, ..x]",
        "[..p] -> [p[i] - i % 2 - 1 for i in 0..len(p) - 1] if p[-1] > 2",
        "[..p] -> [a - k for a in p] for k in 1..min(p)",
        "legal [..x, a, b, ..y] if a != b + 5",
        "end [..p] if any(a == 7 for a in p)",
    ];
    let bags = [
        "{a, ..r} -> {a - k, ..r} if all(b <= a for b in r)",
        "{a, b, ..r} -> {a - k, b - k, ..r}",
        "{2, ..r} -> {0, ..r}",
        "{..s, ..r} -> {..[a - 1 for a in s], ..r} if len(s) > 0",
        "{a, ..r} -> {a - d, ..r} for d in divisors(a) if gcd(r) != 2",
        "{a, ..r} -> {a - b, ..r} for b in r if b > 0",
        "legal {a, b, ..r} if a != 2*b + 1",
        "end {..p} if xor(p) == 9",
    ];
    let mut written_out = 0;
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (lines, never) =
            if random.bool() { (rows, "[..p] -> [] if sum(p) < 0") } else { (bags, "{..p} -> {} if sum(p) < 0") };
        let rules = [..6, ..6, ..8].map(|range| lines[random.usize(range)]).join("; ");
        let numbers = [(); 3].map(|()| random.u8(16..22).to_string()).join(" ");
        let flag = ["--grundy", "--misere", "--all"][random.usize(..3)];
        let ask = |rules: &str| {
            let solved = run(&split(&format!("solve '{rules}' {numbers} {flag} --json --verbose")), b"");
            let table = run(&split(&format!("table '{rules}' --heaps 3 --max 8 --format csv")), b"").out;
            let answer: serde_json::Value = serde_json::from_str(&solved.out).unwrap();
            let grundy = (flag == "--grundy").then(|| answer["grundy"].clone());
            (
                (answer["outcome"].clone(), answer["moves"].clone(), grundy, table),
                solved.err.contains("written out as numbers: answered"),
            )
        };
        let (fast, was_written_out) = ask(&rules);
        assert_eq!((fast, false), ask(&format!("{rules}; {never}")), "{rules} {numbers} {flag}");
        written_out += usize::from(was_written_out);
    }
    assert!(written_out >= 25, "{written_out}");
}

#[test]
fn a_list_that_keeps_its_length_has_a_law() {
    let law = answer("prove '{a, ..r} -> {a - k, ..r}' --heaps 3 --claim 'a xor b xor c == 0'", "");
    assert!(law.starts_with("Proved"), "{law}");
}
