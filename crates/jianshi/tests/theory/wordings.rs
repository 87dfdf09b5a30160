//! What `prove` prints, read back as a claim and compared with brute force on the typed numbers.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use jianshi::{Budget, ErrorKind, Game, Language, Proof, Region, Thesis, Verdict};

use crate::oracle::{positions, words};
use crate::simple_games::SimpleGame;

/// One result of a `start` rule, on the typed numbers x and y.
type Result = (&'static str, fn(i64, i64) -> i64);

const OF_X: [Result; 9] = [
    ("x", |x, _| x),
    ("x + 1", |x, _| x + 1),
    ("x + p", |x, _| x + 3),
    ("x - p", |x, _| x - 3),
    ("2*x + 1", |x, _| 2 * x + 1),
    ("x / 2", |x, _| x / 2),
    ("9 - x", |x, _| 9 - x),
    ("p", |_, _| 3),
    ("x*x % 50", |x, _| x * x % 50),
];
const OF_BOTH: [Result; 4] =
    [("y", |_, y| y), ("x + y", |x, y| x + y), ("y - x", |x, y| y - x), ("max(x, y)", |x, y| x.max(y))];

/// No number of a first position reaches this, while the typed ones are at most `MAX`.
const SIDE: usize = 64;
const MAX: u64 = 30;

/// Memory bounds the search for a law, so the same games are proved on every machine.
fn prove(game: &Game, thesis: &Thesis, memory: u64) -> Option<Proof> {
    match game.prove(thesis, &Budget::default().memory(memory).threads(1)) {
        Ok(Verdict::Proved(proof)) => Some(*proof),
        Err(error) if error.kind() == ErrorKind::Undecided => None,
        other => panic!("{game}: {other:?}"),
    }
}

/// The lists of so many numbers that a condition holds on, by the plain evaluator of conditions.
fn satisfying(formula: &str, names: &[&str]) -> BTreeSet<Vec<u64>> {
    // Every position of this game loses, since it has no move.
    let (first, rest) = (names[0], names[1..].iter().map(|name| format!(", {name}")).collect::<String>());
    let game: Game = format!("({first}{rest}) -> ({first} - 1{rest}) if {first} < 0").parse().unwrap();
    let mut found = BTreeSet::new();
    let keep = |row: &[jianshi::Number]| {
        found.insert(words(row));
        ControlFlow::Continue(())
    };
    game.table(&Region::up_to(MAX).sorted(false).such_that(formula), &Budget::default(), keep).unwrap();
    found
}

#[test]
fn every_formula_is_true_of_the_typed_numbers_and_proves_as_a_claim() {
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(90, |seeds| seeds.parse().unwrap());
    let (mut plain, mut started) = (0, 0);
    for seed in 0..seeds {
        let (simple, random) = (SimpleGame::new(seed), &mut Rng::with_seed(seed));
        let loses = simple.losing([SIDE, if simple.heaps == 1 { 1 } else { SIDE }]);
        let Some(without_start) = prove(&simple.text.parse().unwrap(), &Thesis::default(), 1 << 21) else { continue };
        let typed = random.usize(1..=2);
        let choices = [&OF_X[..], &OF_BOTH[..4 * (typed - 1)]].concat();
        let results: Vec<Result> = (0..simple.heaps).map(|_| random.choice(choices.clone()).unwrap()).collect();
        let (names, to) = (&["x", "y"][..typed], Vec::from_iter(results.iter().map(|result| result.0)).join(", "));
        let text = format!("param p = 3; start ({}) -> ({to}); {}", names.join(", "), simple.text);
        let with_start = prove(&text.parse().unwrap(), &Thesis::default(), 1 << 21).expect(&text);
        assert_eq!(with_start.parameters(), [("p".to_owned(), "3".to_owned())]);
        assert!(Verdict::Proved(Box::new(with_start.clone())).text(Language::English).contains("with p = 3"), "{text}");
        assert!(with_start.formula().is_some() || without_start.formula().is_none(), "{text}");

        let same: Vec<Result> = [OF_X[0], OF_BOTH[0]][..simple.heaps].to_vec();
        let cases = [
            (&simple.text, &without_start, &["a", "b"][..simple.heaps], same, &mut plain),
            (&text, &with_start, names, results, &mut started),
        ];
        for (text, proof, names, results, count) in cases {
            let Some(formula) = proof.formula() else { continue };
            let first_position_loses = |typed: &Vec<u64>| {
                let (x, y) = (typed[0] as i64, typed.get(1).map_or(0, |&y| y as i64));
                loses[results.iter().rfold(0, |cell, result| SIDE * cell + result.1(x, y).max(0) as usize)]
            };
            let expected: BTreeSet<Vec<u64>> =
                positions(names.len(), MAX).into_iter().filter(first_position_loses).collect();
            assert_eq!(satisfying(formula, names), expected, "{text}: {formula}");
            let thesis = Thesis::default().claim(formula).numeral(proof.numeral().parse().unwrap());
            assert!(prove(&text.parse().unwrap(), &thesis, 1 << 24).is_some(), "{text}: {formula}");
            *count += 1;
        }
    }
    assert!(2 * plain > seeds && started >= plain, "{plain} and {started} formulas");
}
