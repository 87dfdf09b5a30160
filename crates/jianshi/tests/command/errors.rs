use std::io::{BufRead, BufReader};

use crate::run::{command, json, run, split};

#[test]
fn bad_input_names_its_cause_and_place() {
    for (line, status, cause) in [
        ("solve nim 3 -4", 2, "number 2: '-4' is negative"),
        ("solve nim -3,4", 2, "negative"),
        ("solve nim 2.5", 2, "not a whole number"),
        ("solve nim", 2, "numbers after 'nim' are missing"),
        ("solve", 2, "<GAME> is missing"),
        ("solve bash:0 5", 2, "in 'bash:0', a limit of 0"),
        ("solve bash 5", 2, "as in bash:3"),
        ("solve bash:_ 5", 2, "only `batch`"),
        ("solve wytoff 1 2", 2, "did you mean 'wythoff'"),
        ("solve nim 10^10^10", 2, "10 million digits"),
        ("solve nim 10^18 + 7", 2, "without spaces"),
        ("solve nim 1 +", 2, "a game is missing"),
        ("solve nim 1 --time 0", 2, "in --time"),
        ("solve nim 1 --memory lots", 2, "in --memory"),
        ("solve nim 1 --al", 2, "did you mean '--all'"),
        ("solv nim 1", 2, "did you mean 'solve'"),
        ("table nim", 2, "--max N or --first K"),
        ("table nim --max -1", 2, "in --max"),
        ("table nim --max 3 --heaps 0", 2, "--heaps"),
        ("table nim --max 3 --format xml", 2, "csv"),
        ("count nim --max 3 --sorted --ordered", 2, "cannot be used with"),
        ("batch nim no-such-file", 2, "cannot read 'no-such-file'"),
        ("batch nim --words yes", 2, "two words"),
        ("numeral basis:2,3 5", 2, "must start at 1"),
        ("numeral basis:1,3,3 5", 2, "3 follows 3"),
        ("numeral base:1 5", 2, "2 or more"),
        ("numeral binary 1x1 --decode", 2, "character 2"),
        ("solve 0.7G 5", 2, "octal code"),
        ("solve subtract:0,1 5", 2, "taking 0"),
        ("solve subtract:5..2 5", 2, "empty"),
        ("solve no-such.game 5", 2, "cannot read 'no-such.game'"),
        ("prove 'n -> n - 1; n -> n if n == 5; legal n != 5'", 2, "changes nothing: where it can be made"),
        ("solve 'n => n - 1' 5", 2, "need ->"),
        ("solve 'n -> n - 1; legal n != 5' 5", 2, "does not exist"),
        ("solve 'misere; n -> n - 1' 5 + nim 1", 2, "add --misere"),
        ("solve euclid 1 2 3", 2, "2 numbers, not 3"),
        ("solve nim 1 --misere --grundy", 2, "normal play"),
        ("count nim --max 3 --where 'd > 0'", 2, "unknown name 'd'"),
        ("table nim --max 3 --plot a.gif", 2, ".png or .svg"),
        ("table nim --max 3 --plot no-such/a.png", 2, "cannot write"),
        ("count squares --max 10^15", 3, "would fit"),
        ("values wythoff --max 10^6", 3, "would fit"),
        ("values grundy --max 10^7 --time 0.2 --summary", 3, "would fit"),
        ("count '(a, b) -> (a - k, b - 1) if prime(k)' --max 10^9 --memory 100M", 3, "would fit"),
        ("solve '(n, m) -> (n - 1, m + 1) if n*n > 0' 10^9 0 --memory 10M", 3, "raise --memory"),
        ("solve wythoff 7^9000000 3^9000000 --time 0.01", 3, "raise --time"),
        ("solve dawson 300 --misere --time 0.2", 3, "raise --time"),
        ("table moore:15 --max 1 --misere", 3, "the rules on 16 heaps are too large"),
        ("values officers --max 10^9 --memory 1M --format bfile", 3, "raise --memory"),
        ("numeral primes 10^18", 3, "Smaller numbers"),
        ("table wythoff --heaps 4 --max 10^6", 3, "would fit"),
        ("solve wythoff 10^30 10^30 10^30 10^30 --memory 64M", 3, "would fit"),
        ("count wythoff --heaps 4 --max 1500 --time 0.05 --memory 1G", 3, "raise --time"),
        ("solve fibonacci 10^20000 --all --memory 1M", 3, "winning moves"),
    ] {
        let ran = run(&split(line), b"");
        assert_eq!((ran.status, &*ran.out), (status, ""), "{line}: {}", ran.err);
        assert!(ran.err.contains(cause), "{line}: {}", ran.err);
        let chinese = run(&split(&format!("--lang zh {line}")), b"");
        assert!(chinese.err.starts_with(if status == 2 { "错误" } else { "未能判定" }), "{line}: {}", chinese.err);
    }
}

#[test]
fn failures_are_json_under_json() {
    assert_eq!(json("solve nim x --json")["error"]["kind"], "bad-input");
    assert_eq!(json("solve --json")["error"]["kind"], "bad-input");
    assert_eq!(json("count wythoff --heaps 4 --max 10^9 --json")["error"]["kind"], "undecided");
    let cut_short = json("table wythoff --heaps 4 --first 10^9 --memory 100K --json");
    assert_eq!(cut_short["positions"][1], serde_json::json!(["0", "0", "1", "1"]));
    assert_eq!(cut_short["error"]["kind"], "undecided");
}

#[test]
fn commas_like_thousands_get_a_note() {
    let ran = run(&split("solve nim 3,100,200"), b"");
    assert!(ran.out.contains("leaving 3 100 103") && ran.err.contains("read as 3 numbers"), "{}{}", ran.out, ran.err);
}

#[test]
fn an_endless_table_streams_and_a_closed_pipe_ends_it_quietly() {
    let mut child = command(&split("table nim --max 10^18 --format csv")).spawn().unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(4).unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&*row, output.status.code(), output.stderr.len()), ("1,2,3", Some(0), 0));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_even_a_blocked_read() {
    use std::io::Write;
    let mut child = command(&["batch", "nim"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
