use std::ops::ControlFlow;

use jianshi::{Budget, ErrorKind, Game, Number, Outcome, Region};

use crate::classics::solve;
use crate::oracle::{self, Oracle, Part, Reading, Rules, as_heaps, as_one_part, positions, with_allowance};

pub fn rows(game: &Game, region: &Region, most: usize) -> Vec<Part> {
    rows_within(game, region, most, &Budget::default())
}

fn rows_within(game: &Game, region: &Region, most: usize, budget: &Budget) -> Vec<Part> {
    let mut rows = Vec::new();
    let visit = |row: &[Number]| {
        rows.push(oracle::words(row));
        if rows.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    game.table(region, budget, visit).unwrap();
    rows
}

/// Checks the table, the count and the sum, sorted and not, against a list of the losing positions.
pub fn check_region(game: &Game, region: &Region, losing: &[Part]) {
    for sorted in [false, true] {
        let region = region.clone().sorted(sorted);
        let expected: Vec<Part> = losing.iter().filter(|row| !sorted || row.is_sorted()).cloned().collect();
        assert_eq!(rows(game, &region, usize::MAX), expected, "{game:?} {region:?}");
        let totals = (expected.len().into(), expected.iter().flatten().sum::<u64>().into());
        assert_eq!(game.count_and_sum(&region, &Budget::default()).unwrap(), totals, "{game:?} {region:?}");
    }
}

fn agrees(name: &str, rules: Rules, reading: Reading, boxes: &[(usize, u64)]) {
    let (game, mut oracle): (Game, _) = (name.parse().unwrap(), Oracle::new(vec![rules], false));
    for &(heaps, largest) in boxes {
        for max in 0..=largest {
            let losing: Vec<Part> =
                positions(heaps, max).into_iter().filter(|numbers| oracle.loses(&reading(numbers))).collect();
            check_region(&game, &Region::up_to(max).heaps(heaps), &losing);
        }
    }
}

#[test]
fn tables_and_counts_agree_with_brute_force() {
    let boxes = [(1, 40), (2, 25), (3, 17), (4, 9), (5, 5), (6, 3)];
    agrees("nim", oracle::take_up_to(u64::MAX), as_heaps, &boxes);
    for limit in [1, 2, 3, 4, 6] {
        agrees(&format!("bash:{limit}"), oracle::take_up_to(limit), as_heaps, &boxes);
    }
    agrees("wythoff", oracle::wythoff(1), as_one_part, &boxes);
    agrees("wythoff:3", oracle::wythoff(3), as_one_part, &[(2, 40)]);
    for factor in [1, 2, 3] {
        agrees(&format!("fibonacci:{factor}"), oracle::fibonacci(factor), with_allowance, &[(1, 60), (2, 20)]);
    }
}

#[test]
fn four_heap_wythoff_has_the_known_figures() {
    let (game, budget): (Game, _) = ("wythoff".parse().unwrap(), Budget::default());
    for [max, ordered, sorted, sum] in [
        [11u64, 1339, 94, 1914],
        [32, 29573, 1486, 90252],
        [64, 226065, 10368, 1267600],
        [256, 13909469, 593969, 291482704],
        [512, 110562273, 4663888, 4580479141],
    ] {
        let region = Region::up_to(max).heaps(4);
        assert_eq!(game.count_and_sum(&region, &budget).unwrap(), (sorted.into(), sum.into()));
        assert_eq!(game.count(&region.sorted(false), &budget).unwrap(), ordered.into());
    }
    for heaps in ["1 1 1 2", "1 2 2 2", "1 1 3 4", "13 13 26 32", "103 237 250 256", "512 506 493 270"] {
        assert_eq!(solve(&format!("wythoff {heaps}")).outcome(), Outcome::Loss);
    }
}

#[test]
fn counts_by_theorem_reach_any_size() {
    let (game, budget): (Game, _) = ("wythoff".parse().unwrap(), Budget::default());
    let totals = |region: Region| format!("{:?}", game.count_and_sum(&region, &budget).unwrap());
    let region = Region::up_to(10u64.pow(18));
    assert_eq!(totals(region.clone()), "(381966011250105153, 309016994374947424860372851962008838)");
    assert_eq!(
        totals(region.heaps(3).sorted(false)),
        "(870463481964374947445042546459803651, 1276754623716214373656544051064451691019124430679834624)"
    );
}

#[test]
fn a_tight_memory_limit_changes_no_row() {
    let (game, region): (Game, _) = ("wythoff".parse().unwrap(), Region::up_to(70u8).heaps(4));
    let tight = rows_within(&game, &region, usize::MAX, &Budget::default().memory(300_000));
    assert!(tight == rows(&game, &region, usize::MAX));
}

#[test]
fn the_size_that_is_said_to_fit_is_the_largest_that_does() {
    let (game, budget): (Game, _) = ("wythoff".parse().unwrap(), Budget::default().memory(200_000));
    let count = |max: u64| game.count(&Region::up_to(max).heaps(4), &budget);
    let message = count(u64::MAX).unwrap_err().to_string();
    let fits: u64 =
        message.split_once("would fit").unwrap().0.split(' ').rev().find_map(|word| word.parse().ok()).unwrap();
    assert!(count(fits).is_ok());
    assert_eq!(count(fits + 1).unwrap_err().kind(), ErrorKind::Undecided);
}
