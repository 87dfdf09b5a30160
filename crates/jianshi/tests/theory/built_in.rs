//! The other built-in games, misère play, and sums of different games.

use jianshi::{Budget, Evidence, Game, Outcome, Position, Question, Region};

use crate::classics::solve;
use crate::oracle::{self, Oracle, Part, Reading, Rules, as_heaps, as_one_part, positions, with_allowance};
use crate::tables::check_region;

fn heap_game(options: impl Fn(u64) -> Vec<Vec<u64>> + 'static) -> Rules {
    Box::new(move |part| {
        options(part[0]).into_iter().map(|heaps| heaps.into_iter().map(|heap| vec![heap]).collect()).collect()
    })
}

fn splits(heap: u64) -> impl Iterator<Item = Vec<u64>> {
    (1..=heap / 2).map(move |small| vec![small, heap - small])
}

fn octal(digits: &'static [u64]) -> Rules {
    heap_game(move |heap| {
        let mut options = Vec::new();
        for (left, digit) in (0..=heap).rev().zip(digits) {
            options.extend((digit & if left == 0 { 1 } else { 2 } != 0).then(|| vec![left]));
            options.extend(splits(left).filter(|_| digit & 4 != 0));
        }
        options
    })
}

fn one_part(options: impl Fn(&[u64]) -> Vec<Part> + 'static) -> Rules {
    Box::new(move |part| options(part).into_iter().map(|option| vec![option]).collect())
}

fn moore(most: usize) -> Rules {
    one_part(move |heaps| {
        let lowered = |option: &Part| option.iter().zip(heaps).filter(|(left, heap)| left != heap).count();
        let below = positions(heaps.len(), *heaps.iter().max().unwrap()).into_iter();
        below
            .filter(|option| {
                option.iter().zip(heaps).all(|(left, heap)| left <= heap) && (1..=most).contains(&lowered(option))
            })
            .collect()
    })
}

fn staircase() -> Rules {
    one_part(|steps| {
        let moves = (0..steps.len()).flat_map(|step| (1..=steps[step]).map(move |coins| (step, coins)));
        let after = |(step, coins): (usize, u64)| {
            (0..steps.len())
                .map(|other| {
                    steps[other] + if other + 1 == step { coins } else { 0 } - if other == step { coins } else { 0 }
                })
                .collect()
        };
        moves.map(after).collect()
    })
}

fn euclid() -> Rules {
    one_part(|pair| {
        let multiples =
            |from: u64, of: u64| (1..=from.checked_div(of).unwrap_or(0)).map(move |times| from - times * of);
        multiples(pair[0], pair[1])
            .map(|left| vec![left, pair[1]])
            .chain(multiples(pair[1], pair[0]).map(|left| vec![pair[0], left]))
            .collect()
    })
}

type Case = (&'static str, Rules, Reading, &'static [(usize, u64)]);

fn games() -> Vec<Case> {
    let heaps: &[(usize, u64)] = &[(1, 14), (2, 6), (3, 3)];
    vec![
        ("nim", oracle::take_up_to(99), as_heaps, &[(1, 9), (2, 7), (3, 5), (4, 3)]),
        ("bash:1", oracle::take_up_to(1), as_heaps, heaps),
        ("bash:2", oracle::take_up_to(2), as_heaps, &[(1, 20), (2, 9), (3, 7), (4, 4)]),
        ("bash:4", oracle::take_up_to(4), as_heaps, &[(1, 20), (2, 12), (3, 6)]),
        ("wythoff", oracle::wythoff(1), as_one_part, &[(1, 4), (2, 12), (3, 4), (4, 3)]),
        ("wythoff:3", oracle::wythoff(3), as_one_part, &[(2, 14)]),
        ("fibonacci", oracle::fibonacci(2), with_allowance, &[(1, 30), (2, 10)]),
        ("fibonacci:3", oracle::fibonacci(3), with_allowance, &[(1, 30), (2, 8)]),
        (
            "subtract:1,4..6",
            heap_game(|heap| [1, 4, 5, 6].into_iter().filter_map(|take| Some(vec![heap.checked_sub(take)?])).collect()),
            as_heaps,
            heaps,
        ),
        (
            "squares",
            heap_game(|heap| (1..=heap.isqrt()).map(|root| vec![heap - root * root]).collect()),
            as_heaps,
            heaps,
        ),
        ("kayles", octal(&[0, 7, 7]), as_heaps, heaps),
        ("dawson", octal(&[0, 1, 3, 7]), as_heaps, heaps),
        ("officers", octal(&[0, 6]), as_heaps, heaps),
        ("4.025", octal(&[4, 0, 2, 5]), as_heaps, heaps),
        (".0", octal(&[]), as_heaps, heaps),
        ("grundy", heap_game(|heap| splits(heap).filter(|pair| pair[0] != pair[1]).collect()), as_heaps, heaps),
        (
            "lasker",
            heap_game(|heap| splits(heap).chain((0..heap).map(|left| vec![left])).collect()),
            as_heaps,
            &[(1, 12), (2, 6), (3, 3)],
        ),
        ("moore:1", moore(1), as_one_part, &[(3, 3)]),
        ("moore:2", moore(2), as_one_part, &[(1, 3), (3, 6), (4, 3)]),
        ("moore:3", moore(3), as_one_part, &[(2, 3), (4, 3), (5, 2)]),
        ("staircase", staircase(), as_one_part, &[(1, 4), (2, 5), (3, 4), (4, 2)]),
        ("euclid", euclid(), as_one_part, &[(2, 22)]),
    ]
}

#[test]
fn every_game_agrees_with_brute_force_under_both_conventions() {
    for misere in [false, true] {
        for (name, rules, reading, boxes) in games() {
            let game: Game = name.parse().unwrap();
            let (game, mut oracle) = (if misere { game.misere() } else { game }, Oracle::new(vec![rules], misere));
            for &(heaps, max) in boxes {
                let mut losing = positions(heaps, max);
                losing.retain(|numbers| {
                    oracle.check(&Position::new(&game, numbers.clone()).unwrap(), &reading(numbers)).outcome()
                        == Outcome::Loss
                });
                check_region(&game, &Region::up_to(max).heaps(heaps), &losing);
            }
        }
    }
}

#[test]
fn sums_of_different_games_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(10);
    for round in 0..300 {
        let (misere, mut cases) = (round % 3 == 0, games());
        random.shuffle(&mut cases);
        let (mut all_rules, mut sum, mut terms) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (name, rules, reading, boxes)) in cases.into_iter().take(2).enumerate() {
            let (heaps, max) = boxes[random.usize(..boxes.len().min(2))];
            let (numbers, game): (Part, Game) =
                ((0..heaps).map(|_| random.u64(..=max.min(9 / heaps as u64))).collect(), name.parse().unwrap());
            sum.extend(reading(&numbers).into_iter().map(|(_, part)| (index, part)));
            terms.push(Position::new(&if misere { game.misere() } else { game }, numbers).unwrap());
            all_rules.push(rules);
        }
        Oracle::new(all_rules, misere).check(&terms.remove(0).plus(terms.remove(0)).unwrap(), &sum);
    }
}

#[test]
fn lasker_has_the_moves_to_every_value_that_its_rules_have() {
    for (heap, value) in (0..36).flat_map(|heap| (0..40).map(move |value| (heap, value))) {
        let [theorem, rules] = ["lasker", "'n -> n - k; n -> split(k, n - k) if k < n'"]
            .map(|game| solve(&format!("{game} {heap} + nim {value}")));
        assert_eq!(
            (oracle::moves(&theorem), theorem.grundy()),
            (oracle::moves(&rules), rules.grundy()),
            "{heap} {value}"
        );
    }
}

#[test]
fn theorems_answer_at_any_size() {
    for (name, numbers, misere) in [
        ("lasker", "10^40 3^80 7", false),
        ("moore:3", "10^40 3^80 7^50 2^130 5 10^39", false),
        ("staircase", "10^40 3^80 7^50 2^130", false),
        ("euclid", "10^400 3^80", false),
        ("nim", "10^40 1 1", true),
        ("bash:10^20", "10^40+5 3^80", true),
    ] {
        let game: Game = name.parse().unwrap();
        let game = if misere { game.misere() } else { game };
        let mut numbers: Vec<jianshi::Number> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let report = Position::new(&game, numbers.clone())
            .unwrap()
            .ask(Question::default().explain(), &Budget::default())
            .unwrap();
        let step = report.moves().next().unwrap();
        numbers.splice(step.part()..step.part() + step.from().len(), step.to().concat());
        let reply = Position::new(&game, numbers).unwrap().solve(&Budget::default()).unwrap();
        assert_eq!(
            (report.evidence(), reply.outcome(), reply.evidence()),
            (Evidence::Theorem, Outcome::Loss, Evidence::Theorem),
            "{name}"
        );
    }
}
