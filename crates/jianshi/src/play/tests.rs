//! The referee and the computer, against the plain list of moves.

use std::collections::BTreeSet;

use super::{Contest, Level};
use crate::games::catalog::ENTRIES;
use crate::model::{Convention, Step};
use crate::text::joined;
use crate::{Budget, ErrorKind, Language, Outcome, Position, Question};

const WRITTEN: [&str; 9] = [
    "nim 3 + wythoff 4 6 + kayles 5",
    "fibonacci 6 + bash:2 5 4",
    "wythoff 3 4 2",
    "wythoff:2 5 7",
    "'(a, b) -> (a - k, b + j) if j < k; (a, b) -> (a, b - k*k)' 6 5",
    "'(a, b) -> (a - k - j, b - 1) for j in 0..a; legal a != b' 12 4",
    "'start n -> (n, 1); (n, m) -> (n - k, j) if k <= m + 1 and j <= 2' 9",
    "'n -> n - k if prime(k); n -> split(k, j, n - k - j) if k == j and k + j < n; end n == 4' 14",
    "'(a, b) -> split((a - k, b), (k - 1, b - 1))' 3 2",
];

fn contest(text: &str, misere: bool) -> Contest {
    let mut position = Position::parse(text).unwrap();
    position.0.convention = if misere { Convention::Misere } else { Convention::Normal };
    Contest::new(position).unwrap()
}

fn openings() -> impl Iterator<Item = String> {
    ENTRIES.iter().map(|entry| format!("{} {}", entry.example.0, entry.example.1)).chain(WRITTEN.map(String::from))
}

fn options(contest: &Contest) -> Vec<Step> {
    let (options, is_partial) = contest.options(1 << 12, &Budget::default()).unwrap();
    assert!(!is_partial);
    options
}

fn level(name: &str) -> Level {
    Level::named(name).unwrap()
}

#[test]
fn the_perfect_level_wins_every_game_that_it_could_win() {
    let (budget, mut won) = (Budget::default(), 0);
    for (opening, misere) in openings().flat_map(|opening| [(opening.clone(), false), (opening, true)]) {
        for seed in 0..4 {
            let (mut contest, computer, mut could_win) = (contest(&opening, misere), seed as usize % 2, false);
            while contest.winner(&budget).unwrap().is_none() {
                let is_computer = contest.turn() == computer;
                could_win |=
                    is_computer && contest.ask(Question::default(), &budget).unwrap().outcome() == Outcome::Win;
                let step = contest.reply(level(if is_computer { "perfect" } else { "random" }), seed, &budget).unwrap();
                assert!(options(&contest).contains(&step), "{opening}: {step:?}");
                contest.play(step);
            }
            assert!(
                !could_win || contest.winner(&budget).unwrap() == Some(computer),
                "{opening}, misère {misere}, seed {seed}"
            );
            won += usize::from(could_win);
        }
    }
    assert!(won > 133, "only {won} games could be won");
}

#[test]
fn every_move_reads_back_from_its_words_and_from_its_numbers() {
    let budget = Budget::default();
    for (opening, seed) in openings().flat_map(|opening| [(opening.clone(), 1), (opening, 2)]) {
        let mut contest = contest(&opening, false);
        while contest.winner(&budget).unwrap().is_none() {
            for step in options(&contest) {
                let words =
                    [Language::English, Language::Chinese].map(|language| contest.say(&step).text(language).to_owned());
                let actions =
                    words.iter().filter_map(|text| text.split([',', '，']).next().filter(|_| !text.contains("，同")));
                let actions =
                    actions.filter(|text| !opening.contains("->") && !text.contains('取') || text.contains("各取"));
                for text in words.iter().map(String::as_str).chain(actions).chain([&*contest.notation(&step)]) {
                    let read = contest.read(text, &budget).unwrap_or_else(|error| panic!("{opening}: {text}: {error}"));
                    assert_eq!(contest.notation(&read), contest.notation(&step), "{opening}: {text}");
                }
            }
            let step = contest.reply(level("random"), seed, &budget).unwrap();
            contest.play(step);
        }
    }
}

#[test]
fn a_typed_position_is_accepted_exactly_when_a_move_leads_there() {
    let (budget, mut random, mut refused) = (Budget::default(), fastrand::Rng::with_seed(6), 0);
    for opening in openings() {
        let contest = contest(&opening, false);
        let legal: BTreeSet<String> = options(&contest).iter().map(|step| contest.notation(step)).collect();
        let numbers = contest.position.parts.iter().flat_map(|part| &part.coords);
        let numbers: Vec<u64> = numbers.map(crate::number::saturated).collect();
        for _ in 0..300 {
            let changed = numbers.iter().map(|&number| if random.bool() { number } else { random.u64(..number + 3) });
            let typed = joined(changed, " ");
            match contest.read(&typed, &budget) {
                Ok(step) => assert!(legal.contains(&typed) && contest.notation(&step) == typed, "{opening}: {typed}"),
                Err(error) => {
                    assert!(
                        !legal.contains(&typed) && error.kind() == ErrorKind::BadInput,
                        "{opening}: {typed}: {error}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 1000);
}

#[test]
fn long_numbers_are_refereed_and_answered_exactly() {
    let budget = Budget::default();
    for (opening, legal, illegal) in [
        ("wythoff 10^50 10^60", "take 10^40+7 from both", "10^49 10^59"),
        ("bash:10^30 10^40 5", "take 10^30 from 1", "take 10^30+1 from 1"),
        ("fibonacci 10^40", "take 10^40-1", "take 10^40"),
        ("euclid 10^40 7", "take 7*10^30 from 1", "take 10^30 from 1"),
        ("kayles 10^30", "take 2 and split into 10^30-12 10", "take 3 and split into 10^30-13 10"),
        ("moore:2 10^30 10^31 10^32", "1 2 10^32", "1 2 3"),
        ("staircase 1 10^30", "move 10^29 down from step 2", "2 5"),
        ("lasker 10^30", "split into 10^29 9*10^29", "1 1"),
    ] {
        let mut contest = contest(opening, false);
        assert_eq!(contest.read(illegal, &budget).unwrap_err().kind(), ErrorKind::BadInput, "{opening}");
        contest.play(contest.read(legal, &budget).unwrap());
        for name in ["perfect", "perfect", "random", "perfect"] {
            if contest.winner(&budget).unwrap().is_none() {
                let step = contest.reply(level(name), 0, &budget).unwrap();
                contest.play(contest.read(&contest.notation(&step), &budget).unwrap());
            }
        }
    }
}

/// The moves that are left when the winner hurries and the loser stalls, and whether the mover wins.
fn remoteness(contest: &mut Contest) -> (u32, bool) {
    let mut after = Vec::new();
    for step in options(contest) {
        contest.play(step);
        after.push(remoteness(contest));
        contest.undo();
    }
    let quickest = after.iter().filter(|(_, wins)| !wins).map(|(moves, _)| (moves + 1, true)).min();
    quickest
        .or(after.iter().map(|(moves, _)| (moves + 1, false)).max())
        .unwrap_or((0, contest.position.convention.is_misere()))
}

#[test]
fn a_losing_computer_makes_the_game_as_long_as_it_can() {
    let (budget, mut lost) = (Budget::default(), 0);
    let games = [
        "wythoff 3 5",
        "wythoff 4 7",
        "nim 1 2 3",
        "kayles 1 4",
        "subtract:1,3,4 9",
        "subtract:1,3,4 8",
        "squares 10",
        "grundy 7",
    ];
    for (opening, misere) in games.into_iter().flat_map(|opening| [(opening, false), (opening, true)]) {
        let mut contest = contest(opening, misere);
        if let (moves, false) = remoteness(&mut contest) {
            let step = contest.reply(level("perfect"), 0, &budget).unwrap();
            contest.play(step);
            assert_eq!(remoteness(&mut contest), (moves - 1, true), "{opening}, misère {misere}");
            lost += 1;
        }
    }
    assert!(lost >= 8);
}

#[test]
fn an_undecided_question_leaves_no_law_behind_for_the_next() {
    let sum = |numbers: &str, heap: &str| {
        Position::parse(&format!(
            "'(a, b) -> (a - 1, b); (a, b) -> (a - k, b - k) if k <= 2' {numbers} + squares {heap}"
        ))
        .unwrap()
    };
    let mut analyst = super::Analyst::new(&super::PLAN);
    let mut report =
        |position: Position| super::Report::new(&mut analyst, &position.0, Question::default(), &Budget::default());
    assert!(report(sum("10^20 10^19", "3")).unwrap().evidence() == crate::Evidence::Proved);
    assert!(report(sum("10^20 10^19", "10^30")).is_err());
    assert!(report(sum("3 2", "3")).unwrap().evidence() != crate::Evidence::Proved);
}
