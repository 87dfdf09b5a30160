//! Misère quotients, their certificates and the genus, against known answers and the definition.

use std::time::Duration;

use fastrand::Rng;
use jianshi::{Budget, Certificate, ErrorKind, Game, Language, Number, Outcome, Position, Region};
use serde_json::Value;

use super::oracle::{self, Oracle, as_heaps, positions};
use super::random_codes::{code_rules, random_code};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Checks the rows for whose largest heap and order `is_chosen` holds, with their certificates.
fn check_known_quotients(is_chosen: fn(u64, u64) -> bool) -> usize {
    let mut checked = 0;
    for row in rows(include_str!("../data/quotients.tsv")) {
        let [max, order, losing, preperiod, period] = [1, 2, 3, 4, 5].map(|column| row[column].parse::<u64>().ok());
        if !is_chosen(max.or(preperiod).unwrap(), order.unwrap()) {
            continue;
        }
        let quotient = game(row[0]).quotient(max, &Budget::default()).unwrap();
        let found = (
            Some(quotient.order() as u64),
            Some(quotient.losing().len() as u64),
            quotient.preperiod(),
            quotient.period(),
        );
        assert_eq!(found, (order, losing, preperiod, period), "{row:?}");
        let certificate: Certificate = quotient.certificate().unwrap().to_string().parse().unwrap();
        certificate.check(&Budget::default()).unwrap();
        checked += 1;
    }
    checked
}

#[test]
fn known_quotients_are_reproduced() {
    assert!(check_known_quotients(|heap, order| heap < 75 && heap * order < 10_000) > 250);
}

#[test]
#[ignore = "takes minutes"]
fn longest_known_quotients_are_reproduced() {
    assert_eq!(check_known_quotients(|_, _| true), 436);
}

#[test]
fn known_genera_are_reproduced() {
    for rows in Vec::from_iter(rows(include_str!("../data/genus.tsv"))).chunk_by(|left, right| left[0] == right[0]) {
        let genera = game(rows[0][0]).genus(rows.len() as u64 - 1, &Budget::default()).unwrap();
        for (genus, row) in genera.iter().flatten().zip(rows) {
            let misere = Vec::from_iter(genus.misere().iter().map(u64::to_string)).join(",");
            assert_eq!([genus.grundy().to_string(), misere], row[2..], "{row:?}");
        }
    }
}

#[test]
fn known_positions_are_answered() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/misere-positions.json")).unwrap();
    for case in cases {
        let game = game(case["game"].as_str().unwrap()).misere();
        let mut heaps: Vec<Number> =
            case["heaps"].as_array().unwrap().iter().map(|heap| heap.as_str().unwrap().parse().unwrap()).collect();
        let solve = |heaps: &[Number]| Position::new(&game, heaps.to_vec()).unwrap().solve(&Budget::default()).unwrap();
        let report = solve(&heaps);
        assert_eq!(report.outcome() == Outcome::Loss, case["outcome"] == "P", "{case}");
        assert_eq!(report.moves().len(), usize::from(case["outcome"] == "N"), "{case}");
        if let Some(step) = report.moves().next() {
            heaps.splice(step.part()..=step.part(), step.to().concat());
            assert_eq!(solve(&heaps).outcome(), Outcome::Loss, "{case}");
        }
    }
}

#[test]
fn a_genus_names_the_nim_heaps_beside_which_a_heap_loses() {
    for seed in 0..24 {
        let code = random_code(&mut Rng::with_seed(seed), 8 << (seed % 2));
        let mut oracle = Oracle::new(vec![code_rules(&code), oracle::take_up_to(u64::MAX)], true);
        for (heap, genus) in (0..).zip(game(&code).genus(9, &Budget::default()).unwrap().into_iter().flatten()) {
            assert_eq!(genus.grundy(), oracle.value(&[heap]), "{heap} in {code}");
            let mut values = genus.misere();
            values.push(values[values.len() - 2]);
            for (twos, value) in values.into_iter().enumerate() {
                let sum = [vec![(0, vec![heap]), (1, vec![value])], vec![(1, vec![2]); twos]].concat();
                assert!(oracle.loses(&sum), "{heap} in {code} beside {twos} twos");
            }
        }
    }
}

/// The first is worked out by a search, and the second is far beyond one.
#[test]
fn genera_of_large_heaps_begin_with_those_of_small_ones() {
    for code in ["0.75", "0.15"] {
        let [few, many] = [20, 150].map(|max| game(code).genus(max, &Budget::default()).unwrap());
        assert_eq!(few, many[..few.len()], "{code}");
    }
}

/// Whether a certificate's own numbers give the true outcome of all small sums of its heaps.
fn gives_true_outcomes(certificate: &Value, oracle: &mut Oracle) -> bool {
    let numbers =
        |list: &Value| Vec::from_iter(list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap() as usize));
    let lists = |key: &str| Vec::from_iter(certificate[key].as_array().unwrap().iter().map(numbers));
    let (products, heaps) = (lists("products"), lists("heaps"));
    let mut multiples =
        std::collections::HashMap::from([(0, Vec::from_iter(0..certificate["order"].as_u64().unwrap() as usize))]);
    for _ in 0..multiples[&0].len() {
        for (known, generator) in
            multiples.clone().values().flat_map(|known| products.iter().map(move |generator| (known, generator)))
        {
            multiples
                .entry(generator[known[0]])
                .or_insert_with(|| known.iter().map(|&class| generator[class]).collect());
        }
    }
    positions(3, 7).iter().filter(|sum| sum.is_sorted()).all(|sum| {
        let class = sum.iter().fold(0, |class, &heap| multiples[&heaps[heap as usize][1]][class]);
        numbers(&certificate["losing"]).contains(&class) == oracle.loses(&as_heaps(sum))
    })
}

/// A reduced quotient is unique but for the names of its classes, so no single number of it can change.
#[test]
fn mutated_certificates_are_rejected() {
    let mut random = Rng::with_seed(1);
    for (code, max) in [("0.75", None), ("0.123", None), ("0.77", Some(12)), ("0.B3", Some(9))] {
        let file = game(code).quotient(max, &Budget::default()).unwrap().certificate().unwrap().to_string();
        let sound: Value = serde_json::from_str(&file).unwrap();
        assert!(gives_true_outcomes(&sound, &mut Oracle::new(vec![code_rules(code)], true)));
        for _ in 0..300 {
            let mut mutant = sound.clone();
            let mut number = &mut mutant
                [["order", "losing", "products", "heaps", "heaps", "period", "preperiod"][random.usize(..7)]];
            while number.is_array() {
                let index = random.usize(..number.as_array().unwrap().len());
                number = &mut number[index];
            }
            *number = random.u64(..=sound["order"].as_u64().unwrap()).into();
            let checked = mutant.to_string().parse::<Certificate>().unwrap().check(&Budget::default());
            assert_eq!(
                checked.err().map(|error| error.kind()),
                (mutant != sound).then_some(ErrorKind::Rejected),
                "{mutant}"
            );
        }
    }
}

#[test]
fn each_false_statement_has_its_reason() {
    let sound: Value = serde_json::from_str(include_str!("../data/quotient-1.json")).unwrap();
    let reason = |change: &dyn Fn(&mut Value)| {
        let mut certificate = sound.clone();
        change(&mut certificate);
        certificate
            .to_string()
            .parse::<Certificate>()
            .unwrap()
            .check(&Budget::default())
            .err()
            .map(|error| error.to_string())
    };
    let assert_says = |words: &str, change: &dyn Fn(&mut Value)| {
        assert!(reason(change).unwrap().contains(words), "{:?}", reason(change))
    };
    let other_rules = |code: &str| {
        serde_json::from_str::<Value>(
            &game(code).quotient(Some(0), &Budget::default()).unwrap().certificate().unwrap().to_string(),
        )
        .unwrap()["rules"]
            .clone()
    };
    assert_eq!(reason(&|_| {}), None);
    assert_says("needs the classes of", &|file| file["heaps"].as_array_mut().unwrap().truncate(20));
    assert_says("not listed before", &|file| drop(file["heaps"].as_array_mut().unwrap().remove(3)));
    assert_says("one losing sum to another", &|file| file["rules"] = other_rules("0.77"));
    assert_says("has no move to one", &|file| file["rules"] = other_rules("0.71"));
    assert_says("cannot be read", &|file| file["rules"] = "n ->".into());
    // These rules agree on all the listed heaps, but not on larger ones.
    assert_says("needs the classes of", &|file| {
        file["rules"] = format!("{}\nn -> 0 if n == 500", file["rules"].as_str().unwrap()).into()
    });
}

#[test]
fn a_growing_quotient_is_undecided_and_says_how_far_it_came() {
    for budget in [Budget::default().memory(8 << 20), Budget::default().memory(64 << 20).time(Duration::from_secs(2))] {
        let error = game("0.07").quotient(None, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Undecided);
        assert!(error.message(Language::English).contains("All sums of heaps up to"), "{error}");
    }
    let error = game("0.07").quotient(None, &Budget::default().memory(8 << 20)).unwrap_err();
    assert!(error.to_string().contains("up to 33 are solved, by a quotient of order 638"), "{error}");
}

#[test]
fn a_count_by_the_period_agrees_with_the_positions_one_by_one() {
    let kayles = game("kayles").misere();
    let loses = |heaps: [u64; 2]| {
        Position::new(&kayles, heaps.map(Number::from)).unwrap().solve(&Budget::default()).unwrap().outcome()
            == Outcome::Loss
    };
    let beside_five = (190..=230).filter(|&heap| loses([5, heap])).count() as u64;
    let count =
        |region: Region| kayles.count(&region.heaps(2).sorted(false), &Budget::default()).unwrap().to_u64().unwrap();
    assert_eq!(count(Region::up_to(230u32).such_that("a == 5 and b >= 190")), beside_five);
    assert_eq!(count(Region::up_to(230u32)), count(Region::up_to(230u32).such_that("a + b >= 0 or a * b == 7")));
}
