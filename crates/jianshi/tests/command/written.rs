//! Written games through the command: files, the built-in games' rules, values and plots.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::run::{answer, json, run};

/// The outcome and every winning move of each line.
fn solutions(game: &str, input: &str) -> Vec<Value> {
    let lines = answer(&format!("batch '{game}' --json --print move-count"), input);
    lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .map(|report| json!([report["outcome"], report["moves"]]))
        .collect()
}

#[test]
fn each_theorem_agrees_with_the_rules_that_games_prints() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(12));
    for (game, heaps, max) in [
        ("nim", 3, 60),
        ("bash:4", 2, 500),
        ("wythoff", 2, 300),
        ("wythoff", 3, 40),
        ("wythoff:3", 2, 300),
        ("fibonacci", 1, 200),
        ("fibonacci:3", 2, 100),
        ("lasker", 2, 100),
        ("moore:2", 4, 12),
        ("staircase", 3, 12),
        ("euclid", 2, 200),
        ("kayles", 2, 30),
    ] {
        let (file, mut input) = (folder.path().join("printed.game"), String::new());
        std::fs::write(&file, answer(&format!("games {game} --heaps {heaps}"), "")).unwrap();
        for _ in 0..300 {
            writeln!(input, "{}", Vec::from_iter((0..heaps).map(|_| random.u64(..=max).to_string())).join(" "))
                .unwrap();
        }
        assert_eq!(solutions(file.to_str().unwrap(), &input), solutions(game, &input), "{game}");
    }
}

#[test]
fn every_example_has_winning_and_losing_positions() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    for path in examples.map(|entry| entry.unwrap().path()) {
        let heaps = if path.ends_with("merge.game") { "--heaps 3" } else { "" };
        for flag in ["", "--winning"] {
            assert_ne!(answer(&format!("count '{}' --max 8 {heaps} {flag}", path.display()), ""), "0\n", "{path:?}");
        }
    }
}

#[test]
fn files_take_parameters_and_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("取 石子.game"), "\u{feff}param low = 1\r\nparam m = 3\r\nn → n − k for k in low..m\r\n");
    let file = path.to_str().unwrap();
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        std::fs::write(&path, bytes).unwrap();
        for (arguments, input, value) in [
            ("", "11", "3\n"),
            (":1,5", "11", "5\n"),
            (":m=6", "11", "4\n"),
            (":m=_", "11 7", "3\n"),
            (":_,_", "11 2 4", "2\n"),
        ] {
            assert_eq!(answer(&format!("batch '{file}{arguments}' --print grundy"), input), value, "{arguments}");
        }
    }
    assert!(run(&["solve", &format!("{file}:x=1"), "5"], b"").err.contains("the parameters are: low, m"));
    std::fs::write(&path, b"\x7fELF\x02\x01\0\0").unwrap();
    assert!(run(&["solve", file, "5"], b"").err.contains("binary"));
}

#[test]
fn values_come_in_every_format() {
    assert_eq!(answer("values bash:2 --max 3 --format bfile", ""), "0 0\n1 1\n2 2\n3 0\n");
    assert_eq!(answer("values 'x -> x - 1; legal x != 1' --max 3 --format csv", ""), "x,grundy\n0,0\n2,0\n3,1\n");
    assert_eq!(json("values fibonacci --max 4 --json"), json!({"values": ["0", "0", "0", "0", "3"]}));
    assert_eq!(json("values wythoff --max 1 --format json"), json!({"values": [["0", "1"], ["1", "2"]]}));
    assert_eq!(json("values kayles --max 100 --summary --json"), json!({"largest": "8", "at": ["27"]}));
}

#[test]
fn where_filters_tables_and_both_kinds_of_count() {
    assert_eq!(
        answer(
            "table '(x, y) -> (x - k, y); (x, y) -> (x, y - k)' --first 2 --where 'x > 3 and b > 4' --format csv",
            ""
        ),
        "x,y\n5,5\n6,6\n"
    );
    assert_eq!(
        answer("table fibonacci --first 1 --where 'n > 10**30' --format csv", ""),
        "n\n1454489111232772683678306641953\n"
    );
    assert_eq!(answer("count wythoff --max 9 --where 'a == 3' --winning", ""), "6\n");
    assert_eq!(answer("count wythoff --heaps 4 --max 11 --ordered --where 'a <= b <= c <= d' --sum", ""), "1914\n");
}

#[test]
fn plots_are_pictures_in_which_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |line: &str, name: &str| {
        answer(&format!("{line} --plot '{}'", folder.path().join(name).display()), "");
        std::fs::read(folder.path().join(name)).unwrap()
    };
    for line in [
        "table wythoff --max 50",
        "table nim --max 9",
        "table fibonacci --first 2000",
        "values wythoff --max 0",
        "values kayles --max 99",
    ] {
        assert!(plot(line, "plot.png").starts_with(b"\x89PNG"), "{line}");
    }
    let svg = String::from_utf8(plot("table 'n -> n - 1 # <b>&' --max 9", "plot.svg")).unwrap();
    assert!(svg.contains("n -&gt; n - 1 # &lt;b&gt;&amp;</text>"), "{svg}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
