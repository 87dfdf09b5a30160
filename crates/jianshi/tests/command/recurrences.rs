//! Numeral systems that are given by a recurrence, and laws in them.

use std::fs;

use jianshi::{Budget, Certificate, Number, Numeral, Target};

use crate::programs::output_of;
use crate::run::{answer, json, run, split};

const RELEASED: &str = include_str!("../data/certificate-2.json");
const GAME: &str = "'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k) if k != 2; (a, b) -> (a - 5, b - 6)'";

#[test]
fn numerals_are_greedy_and_read_back() {
    let (random, budget) = (&mut fastrand::Rng::with_seed(17), &Budget::default());
    let mut systems = 0;
    for _ in 0..300 {
        let coefficients = Vec::from_iter((0..random.usize(1..5)).map(|_| random.i128(-1..5)));
        let mut places = vec![1];
        for _ in 1..coefficients.len() + random.usize(..3) {
            places.push(places[places.len() - 1] * random.i128(1..4) + 1);
        }
        let list = |numbers: &[i128]| Vec::from_iter(numbers.iter().map(i128::to_string)).join(",");
        let Ok(system) = format!("recurrence:{}/{}", list(&coefficients), list(&places)).parse::<Numeral>() else {
            continue;
        };
        while places[places.len() - 1] < 1 << 100 {
            places.push(coefficients.iter().zip(places.iter().rev()).map(|(factor, place)| factor * place).sum());
        }
        let basis: Numeral = format!("basis:{}", list(&places)).parse().unwrap();
        let number = Number::from(random.u128(..1 << 100) >> random.u32(..100));
        let numeral = system.encode(&number, budget).unwrap();
        assert_eq!(numeral, basis.encode(&number, budget).unwrap(), "{system}");
        assert_eq!(system.decode(&numeral, budget).unwrap(), number, "{system}");
        systems += 1;
    }
    assert!(systems > 100, "{systems}");
}

#[test]
fn a_recurrence_that_is_no_system_is_refused() {
    for (lists, reason) in [
        ("1,1", "a slash"),
        ("1,0/1,2", "do not end in 0"),
        ("1,1,1/1,2", "at least 3"),
        ("2,2/2,3", "start at 1"),
        ("2,-1/1,2", "may not grow"),
        ("0,1,1/1,2,3", "3 follows 3"),
    ] {
        let ran = run(&["numeral", &format!("recurrence:{lists}"), "5"], b"");
        assert!(ran.status == 2 && ran.err.contains(reason), "{lists}: {}", ran.err);
    }
}

#[test]
fn a_law_in_a_recurrence_has_a_certificate_of_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("law.json").display().to_string();
    let found = json(&format!("prove {GAME} --numeral recurrence:4,-1/1,5 --json --out '{file}'"));
    assert_eq!(found["states"], 26);
    assert_eq!(fs::read_to_string(&file).unwrap(), RELEASED);
}

#[test]
fn the_system_is_found_from_the_rules_alone() {
    let position = "422010535479994980345896146810526 576477112130347314836941310060254";
    let text = run(&split(&format!("solve {GAME} {position} --time 600")), b"").out;
    assert!(text.contains("to move loses") && text.contains("recurrence:4,-1/1,5"), "{text}");
}

#[test]
fn a_certificate_of_version_2_is_true_only_in_its_own_system() {
    let check = |text: &str| text.parse::<Certificate>().unwrap().check(&Budget::default());
    assert!(check(RELEASED).is_ok());
    for lists in ["4,-1/1,4", "4,1/1,5", "4,-2/1,5", "5,-1/1,5", "4,-1/1,5,18", "2,-1/1,5", "4,-1/", "4,-1/1,-5"] {
        let error = check(&RELEASED.replace("4,-1/1,5", lists)).unwrap_err();
        assert_eq!(error.kind(), jianshi::ErrorKind::Rejected, "{lists}");
    }
}

#[test]
fn programs_from_a_certificate_of_version_2_agree_with_a_table() {
    let small = String::from_iter((0..40).flat_map(|a| (0..40).map(move |b| format!("{a} {b}\n"))));
    let large = "422010535479994980345896146810526 57647711213034731483694131006025";
    let input = format!("{small}{large}4\n{large}5\n");
    let wanted = answer(&format!("batch {GAME}"), &small) + "second\nfirst\n";
    for (language, target) in [("cpp", Target::Cpp), ("python", Target::Python)] {
        let program = RELEASED.parse::<Certificate>().unwrap().export(target, &Budget::default()).unwrap();
        if let Some(printed) = output_of(language, &program, &input) {
            assert_eq!(printed, wanted, "{language}");
        }
    }
}

/// The cone of moves is wide, so the sets of states are thinned, and the rows are long enough to skip stretches.
#[test]
fn a_law_agrees_with_a_long_table() {
    let game = "'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - j) if k <= j <= 2*k'";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("law.json").display().to_string();
    assert_eq!(json(&format!("prove {game} --numeral recurrence:2,2/1,3 --json --out '{file}'"))["states"], 9);
    answer(&format!("check '{file}'"), "");
    // The smaller heap of the nth pair is the least that no earlier pair has, and the larger is a multiple of it plus n.
    for (game, factor) in [(game, 2), ("'symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k)'", 1)] {
        let (mut is_taken, mut wanted) = (vec![false; 1 << 16], String::from("a,b\n"));
        let mut n = 0;
        for small in 0..1 << 13 {
            let large = factor * small + n;
            if !is_taken[small] && large < 1 << 13 {
                (is_taken[large], n) = (true, n + 1);
                wanted += &format!("{small},{large}\n");
            }
        }
        assert_eq!(answer(&format!("table {game} --max 8191 --format csv"), ""), wanted);
    }
}
