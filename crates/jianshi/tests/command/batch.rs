use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};

use crate::run::{answer, command, run, split};

#[test]
fn files_read_the_same_however_they_were_saved() {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let mut inputs = vec![
        wide("\u{feff}3 5\r\n4 9\r\n", u16::to_le_bytes),
        wide("\u{feff}3 5\n4 9", u16::to_be_bytes),
        wide("3 5\n4 9\n", u16::to_le_bytes),
        b"\xbc\xd7,\xd2\xd2\n3\xa3\xac5\n4,9\n".to_vec(),
        b"tas \xe9lev\xe9\n3 5\n4 9\n\x1a".to_vec(),
    ];
    inputs.extend(
        [
            "3 5\n4 9",
            "\u{feff}3 5\r\n\r\n4 9\r\n",
            "3 5\r4 9\r",
            "  3\t5  \n\n\n4;9;\n",
            "Pairs\n\nheap 1,heap 2\n\"3\",\"5\"\n,\nheap 1,heap 2\n4,9\n",
            "（３，５）\n[4, 9] # wins\n",
            "3.0 5e0\n2^2 3*3\n",
        ]
        .map(Vec::from),
    );
    for input in inputs {
        assert_eq!(answer("batch wythoff", &input), "second\nfirst\n", "{}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn every_layout_and_answer() {
    for (line, input, expected) in [
        ("batch nim --counted", "3 1\n2\n3 2 7\n7 0 1\n10^30", "second\nsecond\nsecond\nfirst\n"),
        ("batch nim --counted --until-zero", "2 1 2 0 1 5", "first\n"),
        ("batch nim --counted", "2 10^30 10^30 2 10^31\n10^31\n", "second\nsecond\n"),
        ("batch wythoff --until-zero", "0 1\n0 0\nnot read", "first\n"),
        ("batch wythoff --cases --words Yes,No", "2\n1 2\n2 2\n", "No\nYes\n"),
        ("batch bash:_ --until-zero", "8 3\n8 2\n0 0\n", "second\nfirst\n"),
        ("batch bash:_ --counted --print grundy", "2 5 6 3\n1 10^30 10^40\n", "3\n1000000000000000000000000000000\n"),
        ("batch nim --print move", "3 4 5\n1 1\n", "1 4 5\n-\n"),
        ("batch fibonacci --print move", "17\n17 0\n", "16 2\n-\n"),
        ("batch wythoff --print move-count", "5 8\n2 2\n1 2\n1 1 1 2\n", "2\n3\n0\n0\n"),
        ("batch nim --json", "1 1\n", "{\"outcome\":\"P\",\"grundy\":\"0\",\"evidence\":\"theorem\",\"moves\":[]}\n"),
        ("batch nim", "", ""),
    ] {
        assert_eq!(answer(line, input), expected, "{line}");
    }
}

#[test]
fn a_bad_line_is_named_and_earlier_answers_are_kept() {
    for (line, input, out, cause) in [
        ("batch nim", "1 1\r\n\r\n2 -3\r\n", "second\n", "line 3: number 2: '-3' is negative"),
        ("batch nim", "1\nabc\n", "first\n", "line 2"),
        ("batch nim", "x 5\n", "", "line 1"),
        ("batch nim", "1\n1,000\n", "first\n", "ambiguous"),
        ("batch nim", "1\n3,,5\n", "first\n", "missing"),
        ("batch nim", ",a,b\n0,3,5\n", "", "row numbers"),
        ("batch nim", "a;b\n1;1\n1 200;1 941\n", "second\n", "write 1200"),
        ("batch nim", "a,b\n1,1\n,5\n", "second\n", "first cell is empty"),
        ("batch nim", "a,b\n1,1\n#DIV/0!,5\n", "second\n", "line 3"),
        ("batch nim", "some\nprose\n", "", "no line of the input has a number"),
        ("batch nim", "\x7fELF\x02\x01\0\0", "", "binary"),
        ("batch fibonacci", "1 2 3\n", "", "1 or 2 numbers, not 3"),
        ("batch bash:_", "4 3\n4 0\n", "second\n", "line 2: a limit of 0"),
        ("batch bash:_", "4\n", "", "parameter"),
        ("batch nim --cases", "3\n1\n", "first\n", "promises 3"),
        ("batch nim --cases", "10^20\n1\n", "first\n", "promises 100000000000000000000 positions"),
        ("batch nim --cases", "1\n", "", "promises 1 position,"),
        ("batch nim --counted", "3 1 2", "", "ends inside a position"),
    ] {
        let ran = run(&split(line), input.as_bytes());
        assert_eq!((ran.status, &*ran.out), (2, out), "{input}");
        assert!(ran.err.contains(cause), "{input}: {}", ran.err);
    }
}

/// `--print move` takes the general path, so it checks the paths for machine words.
#[test]
fn word_paths_agree_with_big_integers() {
    let mut random = fastrand::Rng::with_seed(7);
    for (game, heaps) in [("wythoff", 2), ("wythoff", 3), ("fibonacci", 1), ("fibonacci", 2), ("nim", 3), ("bash:6", 2)]
    {
        let mut input = String::new();
        for _ in 0..4000 {
            let shift = if random.bool() { 0 } else { random.u32(..64) };
            let numbers: Vec<String> = (0..heaps).map(|_| (random.u64(..) >> shift).to_string()).collect();
            writeln!(input, "{}", numbers.join(" ")).unwrap();
        }
        input += &answer(&format!("batch {game} --print move"), &input).replace("-\n", "");
        input += &format!("{}\n{}\n", "18446744073709551615 ".repeat(heaps), "18446744073709551616 ".repeat(heaps));
        let moves = answer(&format!("batch {game} --print move"), &input);
        let expected = moves.lines().map(|line| if line == "-" { "second" } else { "first" });
        assert!(answer(&format!("batch {game}"), &input).lines().eq(expected), "{game}");
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = command(&["batch", "nim"]).spawn().unwrap();
    let (mut ask, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, expected) in [("5\n", "first"), ("2 2\r\n", "second"), ("10^30\n", "first")] {
        ask.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    drop(ask);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_long_line_is_valued_in_stretches() {
    let mut random = fastrand::Rng::with_seed(3);
    let heaps: Vec<usize> = (0..30_001).map(|_| random.usize(..1000)).collect();
    let line = Vec::from_iter(heaps.iter().map(usize::to_string)).join(" ");
    let squares = answer("values squares --max 999 --format bfile", "");
    let values: Vec<usize> = squares.lines().map(|row| row.split_once(' ').unwrap().1.parse().unwrap()).collect();
    let total = |value: &dyn Fn(usize) -> usize| heaps.iter().fold(0, |total, &heap| total ^ value(heap));
    // Solved whole, so many heaps would take about 9 MiB.
    for (flags, input, expected) in [
        ("squares --print grundy", line.clone(), total(&|heap| values[heap]).to_string()),
        ("nim --print grundy", line.replace(' ', ","), total(&|heap| heap).to_string()),
        ("squares", format!("{line} {line}"), "second".to_owned()),
        ("bash:_ --print grundy", format!("{line} 6"), total(&|heap| heap % 7).to_string()),
        ("nim --print grundy --counted", format!("30003 2^70\n{line}\n2^70"), total(&|heap| heap).to_string()),
    ] {
        assert_eq!(answer(&format!("batch {flags} --memory 4M"), input).trim(), expected, "{flags}");
    }
    assert_eq!(answer("batch nim --print move", &line).split(' ').count(), heaps.len());
}

#[test]
fn a_line_beyond_the_memory_is_refused_after_the_earlier_answers() {
    let heaps = "7 ".repeat(20_001);
    for (flags, line) in [
        ("nim --print move", heaps.clone()),
        ("nim --json", heaps.clone()),
        ("squares --misere", heaps.clone()),
        ("staircase --print grundy", heaps.clone()),
        ("nim", format!("[{}]", heaps.repeat(2))),
        ("nim", heaps.repeat(12)),
        ("nim", " ".repeat(2_000_000)),
        ("nim --counted", format!("10^9\n{}", "7 7 7 7\n".repeat(80_000))),
    ] {
        let ran = run(&split(&format!("batch {flags} --memory 2M")), format!("1 1\n{line}").as_bytes());
        assert_eq!((ran.status, ran.out.is_empty()), (3, false), "{flags}: {}", ran.err);
        assert!(ran.err.contains("raise --memory"), "{flags}: {}", ran.err);
    }
    assert_eq!(run(&split("batch nim --memory 2M"), "a,".repeat(100_000).as_bytes()).status, 3);
    assert_eq!(run(&split("play nim 3 4 --memory 2M"), "1 ".repeat(500_000).as_bytes()).status, 3);
}

#[test]
fn misere_lines_agree_whether_or_not_the_quotient_has_them_already() {
    let lines = "3 3\n25 1\n4\n1000000000000000000 1000000000 1 25\n1000000000000000000 1000000000 27\n0\n";
    let once = "second\nfirst\nsecond\nsecond\nfirst\nfirst\n";
    assert_eq!(answer("batch kayles --misere", lines.repeat(2)), once.repeat(2));
}
