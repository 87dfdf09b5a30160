//! Certificates as files: written, checked and exported.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::run::{answer, run, split};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificate-1.json");

fn certify(game: &str, folder: &Path) -> String {
    let file = folder.join("law.json").display().to_string();
    assert_eq!(run(&[&["prove", "--out", &file], &split(game)[..]].concat(), b"").status, 0, "{game}");
    file
}

fn export(file: &str, target: &str) -> String {
    let ran = run(&["export", file, "--to", target], b"");
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_certificate_of_version_1_is_checked_however_it_was_saved() {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(RELEASED).unwrap());
    let file = folder.path().join("saved.json").display().to_string();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_more = text.replacen('{', "{\"note\": [1, {}],", 1);
    for bytes in
        [text.clone().into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), wide, with_more.into_bytes()]
    {
        fs::write(&file, bytes).unwrap();
        assert!(run(&["check", &file], b"").out.starts_with("The certificate is valid"));
    }
    for (from, to, status, reason) in [
        ("\"version\": 1", "\"version\": 3", 2, "version 3"),
        ("jianshi-", "", 2, "its format"),
        ("\"heaps\": 2", "\"heaps\": -2", 2, "line 5"),
        ("\"heaps\": 2", "\"heaps\": 3", 1, "says 3 heaps"),
        ("normal", "misere", 1, "without a move"),
        ("symmetric", "symmetric; misere", 1, "its convention"),
        ("symmetric", "symmetric; legal a != 3", 1, "illegal position"),
        ("symmetric", "symmetric; (a, b) -> (a - 1, b - 2)", 1, "one accepted position to another"),
        ("symmetric", "", 1, "no move to an accepted one"),
        ("b - k)", "b - k*k)", 1, "product"),
        ("b - k)", "b - k", 1, "cannot be read"),
        ("fibonacci", "binary", 1, "accepted"),
        ("fibonacci", "primes", 1, "primes"),
        ("[0, [0, 0], 0],", "", 1, "leading zeros"),
        ("[0, [0, 0], 0],", "[0, [0, 0], 0], [0, [0, 0], 1],", 1, "transition 2"),
        ("[0, [0, 0], 0],", "[0, [0, 0], 0], [0, [0, 2], 1],", 1, "below 2"),
    ] {
        fs::write(&file, text.replace(from, to)).unwrap();
        for command in [&["check", &file][..], &["export", &file, "--to=dot"]] {
            let ran = run(command, b"");
            assert!(ran.status == status && ran.err.contains(reason) && ran.out.is_empty(), "{to}: {}", ran.err);
        }
    }
}

#[test]
fn a_law_of_a_game_that_never_ends_is_rejected() {
    let folder = tempfile::tempdir().unwrap();
    let file = certify("bash:3", folder.path());
    // The new move leads from a loss to a win, so every other condition still holds.
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("n -> n - k", "n -> 1 if n == 0; n -> n - k")).unwrap();
    let ran = run(&["check", &file], b"");
    assert!(ran.status == 1 && ran.err.contains("may not end"), "{}", ran.err);
}

#[test]
fn a_certificate_has_its_parameters_filled_in_and_only_a_proof_writes_one() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("take.game");
    fs::write(&rules, "# Bash\nparam min = 2; param t = -1\nmisère\nn → n - k if k ≤ min(min, 9)&&k>t  # */ \\")
        .unwrap();
    let file = certify(&format!("'{}:5'", rules.display()), folder.path());
    let before = fs::read_to_string(&file).unwrap();
    let saved: serde_json::Value = serde_json::from_str(&before).unwrap();
    assert_eq!([&saved["rules"], &saved["convention"]], ["n -> n - k if k <= min(5, 9)and k>(-1)", "misere"]);
    assert_eq!(run(&["check", &file], b"").status, 0);
    assert_eq!(run(&["prove", "nim", "--claim=a == b", "--out", &file], b"").status, 1);
    assert_eq!(run(&["prove", "squares", "--out", &file], b"").status, 3);
    assert_eq!(fs::read_to_string(&file).unwrap(), before);
    assert_eq!(run(&split("prove nim --out no-such/law.json"), b"").status, 2);
}

#[test]
fn exported_programs_answer_as_batch_does() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let is_installed = |tool: &&str| {
        let is_installed = Command::new(tool).arg("--version").output().is_ok();
        if !is_installed {
            crate::skip::skip(&format!("the export for {tool}, which is not installed"));
        }
        is_installed
    };
    let tools: Vec<&str> = ["c++", "python3"].into_iter().filter(is_installed).collect();
    for (game, counts, illegal) in [
        ("wythoff", [2, 2], None),
        ("wythoff:2", [2, 2], None),
        ("fibonacci", [1, 2], None),
        ("nim --misere", [3, 3], None),
        (
            "'start n -> n - 5; n -> n - k if power(k, 3); legal n != 10**30'",
            [1, 1],
            Some(format!("1{}5", "0".repeat(29))),
        ),
    ] {
        let mut input = format!("\u{feff}{}\r\n\r\n", ["x", "y", "z"][..counts[1]].join(","));
        for line in 0..1500 {
            let digits = [1, 1, 1, 2, 2, 19, 20, 60][line % 8];
            let mut number =
                || random.char('1'..='9').to_string() + &(1..digits).map(|_| random.digit(10)).collect::<String>();
            input += &((0..counts[line % 3 % 2]).map(|_| number()).collect::<Vec<_>>().join(["\t", ", "][line % 2])
                + "\r\n");
        }
        // The Python program spells numbers of this length in another way.
        for digits in [280, 300, 1000] {
            let number = |_| (0..digits).map(|_| random.char('1'..='9')).collect::<String>();
            input += &((0..counts[0]).map(number).collect::<Vec<_>>().join(" ") + "\n");
        }
        // Few random positions lose, but all those after a winning move do.
        let after = answer(&format!("batch {game} --print move"), &input);
        input.extend(after.lines().filter(|line| *line != "-").map(|line| format!("{line}\n")));
        let (expected, file) = (answer(&format!("batch {game}"), &input), certify(game, folder.path()));
        let path = |name: &str| folder.path().join(name);
        for &tool in &tools {
            let mut program = if tool == "python3" {
                fs::write(path("law.py"), export(&file, "python")).unwrap();
                let mut python = Command::new(tool);
                python.arg(path("law.py"));
                python
            } else {
                fs::write(path("law.cpp"), export(&file, "cpp")).unwrap();
                let flags = ["-std=c++11", "-Wall", "-Wextra", "-Werror", "-o"];
                assert!(
                    Command::new(tool).args(flags).args([path("law"), path("law.cpp")]).status().unwrap().success()
                );
                Command::new(path("law"))
            };
            for last in ["", "1 2 3 4", "-1"].into_iter().chain(illegal.as_deref()) {
                fs::write(path("input"), format!("{input}{last}")).unwrap();
                let output = program.stdin(Stdio::from(fs::File::open(path("input")).unwrap())).output().unwrap();
                assert!(output.stdout == expected.as_bytes(), "{game} in {tool}");
                assert_eq!(output.status.code(), Some(if last.is_empty() { 0 } else { 2 }), "{game} in {tool}: {last}");
            }
        }
    }
}

#[test]
fn the_exported_cpp_compiles_below_a_contestants_preamble() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pasted.cpp");
    // Only GCC's library has the header that includes all the others.
    let preamble = "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif\n#include <functional>\n\
        using namespace std;\nint A[9], B[9], add, Big, Word;\n";
    fs::write(&file, preamble.to_owned() + &export(RELEASED, "cpp")).unwrap();
    match Command::new("c++").args(["-std=c++17", "-fsyntax-only"]).arg(&file).output() {
        Ok(output) => assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr)),
        Err(_) => crate::skip::skip("the export for c++, which is not installed"),
    }
}

#[test]
fn the_walnut_export_is_the_one_that_walnut_proved() {
    assert_eq!(export(RELEASED, "walnut"), include_str!("../data/wythoff-walnut.txt"));
    let [automaton, script] =
        ["automaton", "script"].map(|part| run(&["export", RELEASED, "--to=walnut", "--part", part], b"").out);
    assert!(automaton.starts_with("msd_fib msd_fib\n") && script.starts_with("def legal") && !script.contains('#'));
    assert!(export(RELEASED, "dot").contains("  0 -> 0 [label=\"00\"];"));
}
