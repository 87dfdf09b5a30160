//! The finder against the definition and the checker, and the checker against changed certificates.

use std::time::Duration;

use jianshi::{Budget, Certificate, ErrorKind, Game, Thesis, Verdict};
use serde_json::{Value, json};

use crate::oracle::{Oracle, as_one_part, positions};
use crate::random_rules::RandomGame;
use crate::simple_games::{SimpleGame, reader};

/// A little memory ends a hopeless search early, on fast and slow machines alike.
fn certify(game: &Game) -> Option<String> {
    match game.prove(&Thesis::default(), &Budget::default().memory(1 << 22).time(Duration::from_secs(3))) {
        Ok(Verdict::Proved(proof)) => Some(proof.certificate().to_string()),
        Err(error) if error.kind() == ErrorKind::Undecided => None,
        other => panic!("{game}: {other:?}"),
    }
}

fn check(text: &str) -> Result<(), ErrorKind> {
    let budget = Budget::default().memory(1 << 28).time(Duration::from_secs(30));
    text.parse().and_then(|certificate: Certificate| certificate.check(&budget)).map_err(|error| error.kind())
}

#[test]
fn most_simple_games_are_proved_and_their_automata_are_right() {
    let games = (0..60).map(SimpleGame::new);
    let proved = games.filter_map(|game| Some((certify(&game.text.parse().unwrap())?, game)));
    let compared = proved.inspect(|(certificate, game)| {
        assert_eq!(check(certificate), Ok(()), "{}", game.text);
        game.compare(certificate, 1 << 14);
    });
    assert!(compared.count() >= 45);
}

/// The checker reads the rules in its own way, so it must accept a game's own law and no other's.
#[test]
fn the_checker_accepts_a_law_for_just_the_games_that_have_it() {
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(120, |seeds| seeds.parse().unwrap());
    let mut proved: Vec<Value> = Vec::new();
    for seed in 0..seeds {
        let (random, misere) = (RandomGame::new(seed), seed % 3 == 0);
        let game: Game = random.text.parse().unwrap();
        let Some(text) = certify(&if misere { game.misere() } else { game }) else { continue };
        assert_eq!(check(&text), Ok(()), "seed {seed}: {text}");
        let (accepts, mut oracle) = (reader(&text), Oracle::new(vec![random.rules()], misere));
        for position in positions(random.size, [0, 300, 20, 6][random.size]) {
            let loses = random.is_legal(&position) && oracle.loses(&as_one_part(&position));
            assert_eq!(accepts(&Vec::from_iter(position.iter().map(|&number| number as usize))), loses, "seed {seed}");
        }
        let own: Value = serde_json::from_str(&text).unwrap();
        let is_rival = |other: &&Value| {
            ["heaps", "numeral"].iter().all(|key| other[key] == own[key]) && other["automaton"] != own["automaton"]
        };
        for other in proved.iter().rev().filter(is_rival).take(3) {
            let mut forged = own.clone();
            forged["automaton"] = other["automaton"].clone();
            assert_eq!(check(&forged.to_string()), Err(ErrorKind::Rejected), "seed {seed}: {forged}");
        }
        proved.push(own);
    }
    assert!(proved.len() as u64 >= seeds / 8, "only {} were proved", proved.len());
}

/// With `legal` as its only rule that matters, a game's law is the automaton of that condition.
#[test]
fn the_checker_and_the_finder_agree_on_every_operation() {
    for condition in [
        "a + b < 1000 and a != b + 31 or a == 10**12",
        "(a - 2*b) % 5 == 3 or a % -3 == -1",
        "(a - b) / 3 == -2 or a / -2 + b == 4",
        "a == 2 or a / 0 == 1 or b == 3",
        "max(a, 2*b) - min(a, 9) <= abs(a - b - 4)",
        "not (a - 3) xor (b + 1) < 4",
        "power(a - b, 4) or not power(b, 8)",
        "power(a, 3) or power(b + 1, 9)",
        "fibonacci(a - b) and not fibonacci(b) or a == 500",
        "floor((a - b) * phi) + b == 9",
        "floor(a * sqrt(2)) == b or floor((b - a) * sqrt(8)) == -3",
        "a in {1, 4, b} or b in 3..a",
    ] {
        let game: Game = format!("(a, b) -> (a - 1, b) if a < 0; legal {condition}").parse().unwrap();
        let Verdict::Proved(proof) = game.prove(&Thesis::default(), &Budget::default()).unwrap() else { panic!() };
        assert_eq!(check(&proof.certificate().to_string()), Ok(()), "{condition}");
    }
}

#[test]
fn a_choice_with_few_values_may_stand_in_any_operation() {
    for rules in [
        "n -> n - k*k for k in {1, 2, 3}",
        "n -> n - 2**k if k == 1 or k == 3",
        "n -> n - k*j for j in 2..3 if k < 3",
        "n -> n - 1; n -> n - k*k if 1 > 2",
    ] {
        assert_eq!(check(&certify(&rules.parse().unwrap()).unwrap()), Ok(()), "{rules}");
    }
}

/// A minimal automaton has no spare part, so nearly every small change alters its words.
#[test]
fn a_changed_automaton_is_rejected_unless_it_accepts_the_same_words() {
    let mut rejected = 0;
    for rules in ["wythoff", "fibonacci", "misere; n -> n - k for k in {1, 3, 4}; legal n != 6", "nim"] {
        let original: Value = serde_json::from_str(&certify(&rules.parse().unwrap()).unwrap()).unwrap();
        let transitions = original["automaton"]["transitions"].as_array().unwrap();
        let (states, heaps) =
            (transitions.last().unwrap()[0].as_u64().unwrap() + 1, original["heaps"].as_u64().unwrap());
        let mut change = |key: &str, value: Value| {
            let mut changed = original.clone();
            changed["automaton"][key] = value;
            let expected = if changed == original { Ok(()) } else { Err(ErrorKind::Rejected) };
            assert_eq!(check(&changed.to_string()), expected, "{changed}");
            rejected += usize::from(expected.is_err());
        };
        for state in 0..states {
            change("start", json!(state));
            let was = |other: &u64| original["automaton"]["accepting"].as_array().unwrap().contains(&json!(other));
            change("accepting", (0..states).filter(|other| was(other) != (*other == state)).collect());
            for letter in 0..1 << heaps {
                let digits: Value = (0..heaps).map(|track| letter >> track & 1).collect();
                let place = transitions.iter().position(|edge| edge[0] == state && edge[1] == digits);
                // A state without transitions is dead, like a missing transition.
                for next in 0..states + u64::from(place.is_some()) {
                    let (mut changed, edge) = (transitions.clone(), json!([state, digits, next]));
                    if let Some(place) = place {
                        changed[place] = edge
                    } else {
                        changed.push(edge)
                    }
                    change("transitions", changed.into());
                }
            }
        }
    }
    assert!(rejected > 300);
}

/// `JIANSHI_MUTANTS=1000000` tries more.
#[test]
fn no_text_of_a_certificate_panics() {
    let (text, mut random) = (include_str!("../data/certificate-1.json"), fastrand::Rng::with_seed(5));
    let pieces = [
        "",
        "0",
        "1",
        "7",
        "18446744073709551615",
        "-",
        "[",
        "]",
        ",",
        "\"",
        "null",
        "*",
        " xor ",
        "/",
        "k",
        "a",
        " if ",
    ];
    let mut outcomes = std::collections::HashSet::new();
    for _ in 0..std::env::var("JIANSHI_MUTANTS").map_or(3000, |count| count.parse().unwrap()) {
        let (mut mutant, at) = (text.to_owned(), random.usize(..text.len() - 3));
        mutant.replace_range(at..at + random.usize(..3), pieces[random.usize(..pieces.len())]);
        outcomes.insert(format!("{:?}", check(&mutant)));
    }
    assert!(["Ok(())", "Err(BadInput)", "Err(Rejected)"].iter().all(|outcome| outcomes.contains(*outcome)));
}
