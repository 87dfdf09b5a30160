use dashu_int::UBig;
use jianshi::{Budget, Evidence, Game, Number, Outcome, Position, Question, Report};

use crate::oracle::{self, Oracle, Reading, Rules, as_heaps, as_one_part, positions, with_allowance};

fn agrees(name: &str, rules: Rules, reading: Reading, boxes: &[(usize, u64)]) {
    let (game, mut oracle): (Game, _) = (name.parse().unwrap(), Oracle::new(vec![rules], false));
    for numbers in boxes.iter().flat_map(|&(heaps, max)| positions(heaps, max)) {
        oracle.check(&Position::new(&game, numbers.clone()).unwrap(), &reading(&numbers));
    }
}

pub fn solve(text: &str) -> Report {
    Position::parse(text).unwrap().ask(Question::default().all_moves(), &Budget::default()).unwrap()
}

#[test]
fn nim_agrees_with_brute_force() {
    agrees("nim", oracle::take_up_to(u64::MAX), as_heaps, &[(1, 20), (2, 20), (3, 12), (4, 7), (5, 3)]);
}

#[test]
fn bash_agrees_with_brute_force() {
    for limit in [1, 2, 3, 4, 7, 30] {
        agrees(&format!("bash:{limit}"), oracle::take_up_to(limit), as_heaps, &[(1, 100), (2, 20), (3, 9)]);
    }
}

#[test]
fn wythoff_agrees_with_brute_force() {
    agrees("wythoff", oracle::wythoff(1), as_one_part, &[(1, 9), (2, 70), (3, 17), (4, 8), (5, 4), (6, 3), (8, 2)]);
    for gap in [2, 3, 5] {
        agrees(&format!("wythoff:{gap}"), oracle::wythoff(gap), as_one_part, &[(2, 45)]);
    }
}

#[test]
fn fibonacci_agrees_with_brute_force() {
    for factor in [1, 2, 3, 4, 9, 200] {
        agrees(&format!("fibonacci:{factor}"), oracle::fibonacci(factor), with_allowance, &[(1, 150), (2, 60)]);
    }
}

#[test]
fn one_huge_heap_beside_small_ones_needs_no_large_table() {
    let mut oracle = Oracle::new(vec![oracle::wythoff(1)], false);
    for small in positions(3, 3) {
        let numbers = [small[0], 60, small[1], small[2]];
        let report =
            oracle.check(&Position::new(&"wythoff".parse().unwrap(), numbers).unwrap(), &as_one_part(&numbers));
        let huge = solve(&format!("wythoff {} 10^100 {} {}", small[0], small[1], small[2]));
        assert_eq!(oracle::moves(&huge), oracle::moves(&report));
    }
}

#[test]
fn moves_come_by_part_then_amount() {
    let to = |text: &str| format!("{:?}", oracle::moves(&solve(text)));
    assert_eq!(to("fibonacci 17"), "[(0, [[16, 2]]), (0, [[13, 8]])]");
    assert_eq!(to("wythoff 8 5"), "[(0, [[7, 4]]), (0, [[3, 5]])]");
    assert_eq!(to("nim 7 5 6"), "[(0, [[3]]), (1, [[1]]), (2, [[2]])]");
}

#[test]
fn every_winning_move_from_a_huge_position_leads_to_a_losing_one() {
    let mut random = fastrand::Rng::with_seed(5);
    for (name, heaps) in [("wythoff", 2), ("wythoff:7", 2), ("wythoff", 5), ("fibonacci", 1), ("fibonacci:3", 1)] {
        for bytes in [7, 8, 9, 16, 17, 40] {
            let game: Game = name.parse().unwrap();
            let numbers = (0..heaps).map(|_| Number::from_le_bytes(&Vec::from_iter((0..bytes).map(|_| random.u8(..)))));
            let position = Position::new(&game, numbers).unwrap();
            let report = position.ask(Question::default().all_moves().explain(), &Budget::default()).unwrap();
            let first = position.solve(&Budget::default()).unwrap().moves().next().map(|step| step.to());
            assert_eq!((report.outcome(), report.evidence()), (Outcome::Win, Evidence::Theorem));
            assert_eq!(first, report.moves().next().map(|step| step.to()));
            for step in report.moves() {
                let next = Position::new(&game, step.to().remove(0)).unwrap();
                assert_eq!(
                    next.solve(&Budget::default()).unwrap().outcome(),
                    Outcome::Loss,
                    "{name} {:?}",
                    step.from()
                );
            }
        }
    }
}

/// Consecutive Fibonacci numbers are as close to the golden ratio as integers get.
#[test]
fn long_fibonacci_numbers_fall_on_the_right_side() {
    let (mut small, mut large) = (UBig::from(1u8), UBig::from(2u8));
    for index in 0..6000 {
        if index < 200 || index % 499 == 0 {
            assert_eq!(solve(&format!("wythoff {small} {large}")).outcome() == Outcome::Loss, index % 2 == 0);
            assert_eq!(solve(&format!("fibonacci {large}")).outcome(), Outcome::Loss);
        }
        if index > 4 && index % 499 == 0 {
            let takes: Vec<String> =
                solve(&format!("fibonacci {large}+4")).moves().map(|step| step.to()[0][1].to_string()).collect();
            assert_eq!(takes, ["2", "8"]);
        }
        (small, large) = (large.clone(), small + large);
    }
}
