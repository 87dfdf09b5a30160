use serde_json::json;

use crate::run::{answer, command, json, run, split};

#[test]
fn solve_prints_the_documented_json() {
    let expected = json!({"outcome": "N", "grundy": "2", "evidence": "theorem", "moves": [{"part": 0, "from": ["3"], "to": [["1"]]}]});
    assert_eq!(json("solve NIM (3, 4, 5) --json"), expected);
}

#[test]
fn tables_come_in_every_format() {
    let table = |flags: &str| answer(&format!("table wythoff --first 2 {flags}"), "");
    assert_eq!(table("--format csv --numeral fibonacci"), "a,b,a_fibonacci,b_fibonacci\n0,0,0,0\n1,2,1,10\n");
    assert_eq!(table("--format markdown"), "| # | a | b |\n| ---: | ---: | ---: |\n| 0 | 0 | 0 |\n| 1 | 1 | 2 |\n");
    assert_eq!(
        table("--format latex"),
        "\\begin{tabular}{rrr}\n\\# & a & b \\\\\n\\hline\n0 & 0 & 0 \\\\\n1 & 1 & 2 \\\\\n\\end{tabular}\n"
    );
    assert_eq!(
        json("table wythoff --max 2 --format json"),
        json!({"names": ["a", "b"], "positions": [["0", "0"], ["1", "2"]]})
    );
    assert_eq!(json("table wythoff --max 2 --json --numeral binary")["numerals"], json!([["0", "0"], ["1", "10"]]));
    assert_eq!(json("table nim --first 0 --json")["positions"], json!([]));
}

#[test]
fn a_latex_table_longer_than_a_page_can_break() {
    let table = |rows: usize| answer(&format!("table wythoff --first {rows} --format latex"), "");
    let (short, long) = (table(40), table(41));
    assert!(short.starts_with("\\begin{tabular}") && short.ends_with("\\end{tabular}\n"));
    let head = "\\begin{longtable}{rrr} % \\usepackage{longtable}\n\\# & a & b \\\\\n\\hline\n\\endhead\n";
    assert!(long.starts_with(head) && long.ends_with("40 & 64 & 104 \\\\\n\\end{longtable}\n"), "{long}");
    assert!(long.lines().skip(4).take(40).eq(short.lines().skip(3).take(40)));
}

#[test]
fn a_gap_in_a_b_file_gets_one_note() {
    let values = |rules: &str| run(&["values", rules, "--max", "6", "--format", "bfile"], b"");
    let ran = values("legal n % 2 == 0; n -> n - 2");
    assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (0, "0 0\n2 1\n4 0\n6 1\n", 1));
    assert!(ran.err.contains("heap 1 ") && ran.err.contains("consecutive"), "{}", ran.err);
    assert_eq!(values("legal 2 <= n <= 4; n -> n - 1").err, "");
}

#[test]
fn a_wrong_flag_or_command_gets_only_advice_that_fits() {
    for (line, advice) in [
        ("period nim --where a", "that flag belongs to `table`, `count`"),
        ("prove nim --where a", "needs a claim"),
        ("solve nim 1 --out x", "that flag belongs to `quotient`, `guess`, `prove`, `export`"),
        ("prove nim --misre", "did you mean '--misere'?"),
        ("values nim --check x", "did you mean '--checkpoint'?"),
        ("prove nim --mirror", "see --help"),
        ("tabel nim", "did you mean 'table'?"),
        ("compute nim", "see --help"),
        ("survey period --octal 3", "python -m jianshi survey"),
        ("help survey", "python -m jianshi survey"),
    ] {
        let ran = run(&split(line), b"");
        assert!(ran.status == 2 && ran.err.contains(advice), "{line}: {}", ran.err);
    }
}

#[test]
fn a_long_text_table_stays_aligned() {
    let table = answer("table wythoff --max 100000 --numeral fibonacci", "");
    assert!(table.lines().all(|line| line.len() == table.find('\n').unwrap()));
}

#[test]
fn counts_come_in_every_format() {
    assert_eq!(json("count wythoff --max 7 --json"), json!({"count": "4", "sum": "22"}));
    assert_eq!(json("count wythoff --max 7 --winning --json"), json!({"count": "32", "sum": "230"}));
    assert_eq!(answer("count wythoff --max 7 --sum --numeral binary", ""), "22  10110\n");
    assert_eq!(answer("count wythoff --max 7 --format csv", ""), "count,sum\n4,22\n");
}

#[test]
fn explanations_shorten_numbers_and_answers_do_not() {
    for position in [
        "nim 10^500 3^700 7",
        "bash:10^200 7^900",
        "wythoff 10^500 10^501",
        "fibonacci 10^500",
        "wythoff 10^500 3^700 7",
    ] {
        let text = answer(&format!("solve {position} --explain"), "");
        let (verdict, explanation) = text.split_once("\n\n").unwrap();
        assert!(!verdict.contains('…') && verdict.len() > 500, "{position}");
        assert!(explanation.contains('…') && explanation.len() < 2500, "{position}");
    }
}

#[test]
fn the_locale_chooses_the_language() {
    let output = command(&["solve", "nim", "1", "1"]).env("LC_ALL", "zh_CN.UTF-8").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("先手必败"));
}

#[test]
fn every_example_in_the_help_and_the_list_of_games_runs() {
    let mut examples: Vec<String> = json("games --json")["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["example"].as_str().unwrap().to_owned())
        .collect();
    for name in ["solve", "table", "count", "values", "numeral", "games"] {
        let help = answer(&format!("help {name}"), "");
        examples.extend(help.split_once("Examples:\n").unwrap().1.lines().map(str::to_owned));
    }
    for example in examples {
        assert!(!answer(example.trim().trim_start_matches("jianshi"), "").is_empty());
    }
    assert!(answer("completions bash", "").contains("--until-zero"));
}

#[test]
fn a_plot_is_titled_with_the_parameters_that_were_set() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("take.game"), "param m = 3; param q = 1; n -> n - k if q <= k <= m").unwrap();
    let mut plot = crate::run::command(&["table", "take.game:5", "--max=20", "--plot=p.svg"]);
    assert!(plot.current_dir(folder.path()).output().unwrap().status.success());
    assert!(std::fs::read_to_string(folder.path().join("p.svg")).unwrap().contains("take.game with m = 5, q = 1"));
}
