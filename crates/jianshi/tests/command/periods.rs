//! Long sequences of values, their periods, and heaps beyond any table.

use std::io::Read;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::run::{answer, command, json, run, split};

#[test]
fn known_sequences_are_reproduced() {
    reproduce("short");
}

#[test]
#[ignore = "takes minutes unless the vector kernels are fully optimised"]
fn the_longest_known_sequences_are_reproduced() {
    reproduce("long");
}

fn reproduce(length: &str) {
    for row in include_str!("../data/value-hashes.tsv").lines().filter(|row| row.ends_with(length)) {
        let [code, max, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mut child = command(&["values", code, "--max", max, "--format", "bfile"]).spawn().unwrap();
        let (mut out, mut hash, mut block) = (child.stdout.take().unwrap(), Sha256::new(), vec![0; 1 << 16]);
        while let length @ 1.. = out.read(&mut block).unwrap() {
            hash.update(&block[..length]);
        }
        assert!(child.wait().unwrap().success());
        assert_eq!(
            hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
            expected,
            "{code} up to {max}"
        );
    }
}

#[test]
fn the_summary_has_the_period_once_it_is_proved() {
    assert_eq!(json("values kayles --max 166 --summary --json"), json!({ "largest": "8", "at": ["27"] }));
    for max in ["167", "10^30"] {
        let expected = json!({ "largest": "8", "at": ["27"], "preperiod": "71", "period": "12", "saltus": "0", "evidence": "proved" });
        assert_eq!(json(&format!("values kayles --max {max} --summary --json")), expected);
    }
}

#[test]
fn a_search_without_a_period_says_how_far_it_looked() {
    for (line, expected) in [
        ("period officers --max 5000", "up to 5000 prove no period"),
        ("period grundy --time 0.2", "prove no period.\nTo go further, raise --time."),
        ("period officers --memory 100K", "The heaps up to 44799 prove no period.\nTo go further, raise --memory."),
        ("solve officers 10^18 --time 0.2", "prove no period"),
        ("count officers --max 10^18 --time 0.2", "prove no period"),
        ("solve kayles 10^18 --all", "take 2 and split off 73 + 12*i, for i from 0 to 41666666666666660"),
        ("solve 'n -> n - 2*k + 1' 10^18+1 --all", " + 2*i, for i from 0 to 49999"),
    ] {
        let ran = run(&split(line), b"");
        assert!(ran.status == 3 && ran.err.contains(expected), "{line}: {}", ran.err);
    }
}

#[test]
fn batch_answers_small_and_huge_heaps_alike() {
    let lines = "70\n1000000\n1000000000000\n10^40 5\n70 70\n1000000000000 1000000\n";
    assert_eq!(answer("batch kayles --print grundy", lines), "6\n1\n1\n5\n0\n0\n");
    assert_eq!(answer("batch kayles", lines), "first\nfirst\nfirst\nfirst\nsecond\nsecond\n");
    assert_eq!(
        answer("batch subtract:1,3,4 --misere", "7000000\n7000001\n7000003\n7000008 1\n"),
        "first\nsecond\nsecond\nfirst\n"
    );
    assert_eq!(answer("batch subtract:10^9..10^12 --print move", "2*10^12\n10^9-1\n"), "1001999999999\n-\n");
}

#[test]
fn a_table_ends_when_the_period_has_no_losing_heap() {
    assert_eq!(answer("table kayles --first 3 --format csv", ""), "n\n0\n");
    assert_eq!(answer("table 'n -> n - k if k > 1' --max 10^18 --format csv", ""), "n\n0\n1\n");
    let expected = "n\n0\n1000000000001\n2000000000002\n";
    assert_eq!(answer("table subtract:1..10^12 --first 3 --format csv", ""), expected);
}

#[test]
fn a_small_heap_beside_a_huge_one_gets_no_huge_table() {
    for heaps in ["100 900000000", "900000000 100"] {
        let ran = crate::run::run(
            &crate::run::split(&format!("solve subtract:2..6 {heaps} --grundy --verbose --time 30")),
            b"",
        );
        assert!(ran.out.contains("Grundy value is 2"), "{}", ran.err);
    }
}
