//! Each solver of misère sums alone, against the definition and against the others.

use dashu_int::UBig;
use fastrand::Rng;

use super::{ByLargeHeaps, ByQuotient, BySumSearch, ByTameness};
use crate::budget::Budget;
use crate::games::Ruleset;
use crate::games::template::Template;
use crate::model::{Convention, Scope, Want};
use crate::number::saturated;
use crate::solve::solver::Effort::{self, Brief};
use crate::solve::solver::Role::Shortcut;
use crate::solve::solver::{Method, Plan, Step, method};
use crate::solve::tests::oracle::{self, Oracle, Rules, as_heaps, positions};
use crate::solve::tests::random_codes::{code_rules, random_code};
use crate::solve::tests::random_rules::RandomGame;
use crate::solve::{Analyst, Answer, Ask, Counted, PLAN, RegionTask, Sum, list, tally};

const EFFORT: Effort = Brief(1 << 21);
const QUOTIENT: &[Method] = &[method::<ByQuotient>()];
const TAMENESS: &[Method] = &[method::<ByTameness>()];
const LARGE_HEAPS: &[Method] = &[method::<ByLargeHeaps>()];
const SEARCH: &[Method] = &[method::<BySumSearch>()];

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("JIANSHI_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn alone(solver: &'static [Method], efforts: &[Effort]) -> &'static Plan {
    let misere = Vec::from_iter(efforts.iter().map(|&effort| Step::new(Shortcut, solver, effort))).leak();
    let region = vec![Step::new(Shortcut, solver, EFFORT)].leak();
    Box::leak(Box::new(Plan { misere, list: region, tally: region, ..PLAN }))
}

fn game(text: &str) -> Ruleset {
    Template::parse(text).unwrap().fill(&[]).unwrap()
}

fn sum(games: &[Ruleset], parts: &[(usize, Vec<u64>)]) -> Sum {
    let part = |(term, numbers): &(usize, Vec<u64>)| crate::solve::position::Part {
        term: *term,
        coords: numbers.iter().map(|&number| number.into()).collect(),
    };
    Sum {
        terms: games.to_vec(),
        parts: parts.iter().map(part).collect(),
        ..Sum::of(games[0].clone(), Convention::Misere)
    }
}

/// `None` if the solver declines or gives up.
fn solved(analyst: &mut Analyst, sum: &Sum, moves: Want) -> Option<Answer> {
    let mut answer = Answer::default();
    match analyst.solve(sum, Ask { moves, grundy: false }, &Budget::default(), &mut answer) {
        Err(error) if error.is_undecided() => None,
        solved => Some(solved.map(|()| answer).unwrap()),
    }
}

/// Says whether there was an answer.
fn check(analyst: &mut Analyst, games: &[Ruleset], oracle: &mut Oracle, parts: &[(usize, Vec<u64>)]) -> bool {
    let sum = sum(games, parts);
    let Some(all) = solved(analyst, &sum, Want::All) else { return false };
    let context = format!("{parts:?} in {:?}", Vec::from_iter(games.iter().map(|game| game.name())));
    assert_eq!(all.loses, oracle.loses(parts), "{context}");
    let words = |step: &crate::model::Step| step.to.iter().map(|to| to.iter().map(saturated).collect()).collect();
    let mut moves: Vec<oracle::Move> = all.moves.iter().map(|step| (step.part, words(step))).collect();
    moves.sort();
    assert_eq!(moves, Vec::from_iter(oracle.winning_moves(parts)), "{context}");
    assert_eq!(solved(analyst, &sum, Want::First).unwrap().moves.first(), all.moves.first(), "{context}");
    true
}

fn lasker() -> Rules {
    let (takes, splits) = (oracle::take_up_to(u64::MAX), code_rules("4."));
    Box::new(move |part| [takes(part), splits(part)].concat())
}

/// Rules of other shapes than codes: endless amounts, a script, heaps that grow, unequal parts and two numbers.
fn other_game(random: &mut Rng) -> (String, Rules, usize) {
    let lone = |options: fn(u64) -> Vec<u64>| -> Rules {
        Box::new(move |part| options(part[0]).into_iter().map(|left| vec![vec![left]]).collect())
    };
    let (text, rules, width): (&str, Rules, usize) = match random.u8(..7) {
        0 => ("lasker", lasker(), 1),
        1 => ("nim", oracle::take_up_to(u64::MAX), 1),
        2 => ("n -> n - k if k % 3 != 0 and k < n", lone(|n| (1..n).filter(|left| (n - left) % 3 != 0).collect()), 1),
        3 => (
            "n -> n - d for d in digits(n) if d > 0",
            lone(|n| [n % 10, n / 10].into_iter().filter(|&d| d > 0).map(|d| n - d).collect()),
            1,
        ),
        4 => {
            let options = |n: u64| {
                if n.is_multiple_of(2) {
                    Vec::from_iter((n > 0).then_some(n / 2))
                } else {
                    [n - 1].into_iter().chain((n > 1).then_some(n + 1)).collect()
                }
            };
            (
                "n -> n / 2 if n % 2 == 0 and n > 0; n -> n - 1 if n % 2 == 1; n -> n + 1 if n % 2 == 1 and n > 1",
                lone(options),
                1,
            )
        }
        5 => {
            ("grundy", Box::new(|part| (1..part[0].div_ceil(2)).map(|k| vec![vec![k], vec![part[0] - k]]).collect()), 1)
        }
        _ => ("wythoff", oracle::wythoff(1), 2),
    };
    (text.to_owned(), rules, width)
}

/// One analyst serves several sums, so each meets what the earlier ones left.
fn check_random_sums(plan: &'static Plan, seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let (mut games, mut rules, mut widths) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..if seed.is_multiple_of(3) { 2 } else { 1 } {
        let code = random_code(&mut random, 8 << (seed % 2));
        let (text, moves, width) =
            if random.u8(..3) == 0 { other_game(&mut random) } else { (code.clone(), code_rules(&code), 1) };
        games.push(game(&text));
        rules.push(moves);
        widths.push(width);
    }
    let mut oracle = Oracle::new(rules, true);
    let mut analyst = Analyst::new(plan);
    let mut answered = 0;
    for sizes in [&[5, 5, 5][..], &[9, 7], &[17, 3], &[3, 3, 3, 4]] {
        let mut parts = Vec::new();
        for &size in sizes {
            let term = random.usize(..games.len());
            parts.push((term, (0..widths[term]).map(|_| random.u64(size / 2..=size) / widths[term] as u64).collect()));
        }
        parts.sort_by_key(|part| part.0);
        answered += usize::from(check(&mut analyst, &games, &mut oracle, &parts));
    }
    answered
}

#[test]
fn each_solver_agrees_with_the_definition() {
    for (solver, least_share) in [(QUOTIENT, 2), (TAMENESS, 4), (LARGE_HEAPS, 20), (SEARCH, 2)] {
        let plan = alone(solver, &[EFFORT]);
        let answered: usize = seeds(90).map(|seed| check_random_sums(plan, seed)).sum();
        assert!(least_share * answered >= 4 * seeds(90).count(), "only {answered} by {:?}", (solver[0].name)());
    }
    let tested = [QUOTIENT, TAMENESS, LARGE_HEAPS, SEARCH].concat();
    assert!(PLAN.misere.iter().all(|step| tested.iter().any(|solver| (solver.id)() == (step.methods[0].id)())));
}

#[test]
fn written_rules_agree_with_the_definition() {
    let mut answered = 0;
    for written in seeds(150).map(RandomGame::new).filter(|written| written.size == 1) {
        let games = [game(&written.text)];
        let mut oracle = Oracle::new(vec![written.rules()], true);
        let mut random = Rng::with_seed(written.text.len() as u64);
        let heaps: Vec<u64> = (0..3).map(|_| random.u64(..7)).filter(|&heap| written.is_legal(&[heap])).collect();
        for solver in [QUOTIENT, TAMENESS] {
            answered +=
                usize::from(check(&mut Analyst::new(alone(solver, &[EFFORT])), &games, &mut oracle, &as_heaps(&heaps)));
        }
    }
    assert!(answered >= 40, "only {answered}");
}

#[test]
fn a_quotient_that_was_stopped_many_times_is_the_same() {
    let efforts: Vec<Effort> = (8..400).map(|turn| Brief(turn << 13)).collect();
    for (code, heaps) in [("0.07", [33, 31, 20]), ("0.16", [18, 17, 17]), ("0.26", [45, 44, 9])] {
        let sum = sum(&[game(code)], &as_heaps(&heaps));
        let at_once = solved(&mut Analyst::new(alone(QUOTIENT, &[Effort::Full])), &sum, Want::All).unwrap();
        assert!(solved(&mut Analyst::new(alone(QUOTIENT, &efforts[..3])), &sum, Want::Any).is_none());
        let in_turns = solved(&mut Analyst::new(alone(QUOTIENT, &efforts)), &sum, Want::All).unwrap();
        assert_eq!((in_turns.loses, in_turns.moves), (at_once.loses, at_once.moves), "{code}");
    }
}

/// A period, the theorem on large heaps and the one on endless amounts each speak of heaps that were never looked at.
#[test]
fn the_solvers_agree_on_heaps_beyond_the_definition() {
    let mut compared = 0;
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let endless = ["lasker", "n -> n - k if k != 2 and k < n", "n -> n - k if k % 2 == 1 and k < n"];
        let text = endless
            .get(seed as usize)
            .map_or_else(|| random_code(&mut random, 8 << (seed % 2)), |text| text.to_string());
        let games = [game(&text)];
        let mut analysts =
            [QUOTIENT, TAMENESS, LARGE_HEAPS].map(|solver| Analyst::new(alone(solver, &[Brief(1 << 22)])));
        for largest in [60, 61, 62, 63, 120, 1 << 60] {
            let heaps = [largest + random.u64(..4), random.u64(..3), random.u64(..9) % (2 + largest % 8)];
            let sum = sum(&games, &as_heaps(&heaps));
            let want = if largest < 200 { Want::All } else { Want::First };
            // Nothing but a period of the quotient makes a period of the Grundy values certain to be found.
            let by_quotient = solved(&mut analysts[0], &sum, want);
            let others = &mut analysts[1..if by_quotient.is_some() || want == Want::All { 3 } else { 1 }];
            let answers: Vec<Answer> = by_quotient
                .into_iter()
                .chain(others.iter_mut().filter_map(|analyst| solved(analyst, &sum, want)))
                .collect();
            for pair in answers.windows(2) {
                assert_eq!((pair[0].loses, &pair[0].moves), (pair[1].loses, &pair[1].moves), "{heaps:?} in {text}");
                compared += 1;
            }
        }
    }
    assert!(compared >= 60, "only {compared}");
}

#[test]
fn tables_and_counts_agree_with_the_definition() {
    let mut answered = 0;
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let code = random_code(&mut random, 8 << (seed % 2));
        let (game, mut oracle) = (game(&code), Oracle::new(vec![code_rules(&code)], true));
        let (heaps, max) = [(1, 20), (2, 10), (3, 6), (4, 4)][seed as usize / 2 % 4];
        let scope = Scope {
            heaps,
            max: Some(max.into()),
            sorted: random.bool(),
            convention: Convention::Misere,
            needs_sum: true,
        };
        let mut losing = positions(heaps, max);
        losing.retain(|position| (position.is_sorted() || !scope.sorted) && oracle.loses(&as_heaps(position)));
        for solver in [QUOTIENT, TAMENESS] {
            let task = RegionTask {
                plan: alone(solver, &[]),
                game: &game,
                scope: &scope,
                filter: None,
                counted: Counted::Losing,
            };
            let Ok(tally) = tally(&task, &Budget::default()) else { continue };
            assert_eq!(tally.count, UBig::from(losing.len()), "{code} in {scope:?}");
            assert_eq!(tally.sum, UBig::from(losing.concat().iter().sum::<u64>()), "{code} in {scope:?}");
            let mut rows: Vec<Vec<u64>> = Vec::new();
            let listed = list(&task, &Budget::default(), &mut |row| {
                rows.push(row.iter().map(saturated).collect());
                Ok(true)
            });
            assert_eq!((listed.is_ok(), &rows), (true, &losing), "{code} in {scope:?}");
            answered += 1;
        }
    }
    assert!(answered >= 40, "only {answered}");
}
