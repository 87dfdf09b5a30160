//! Answers that rest on proved laws, against the definition, on random rules.

use jianshi::{Budget, ErrorKind, Evidence, Game, Position, Question, Region};

use crate::oracle::{Oracle, as_one_part, moves, positions};
use crate::random_rules::RandomGame;

/// No table reaches 10^30, so the count is the law's, although the filter keeps only small positions.
#[test]
fn a_law_counts_the_positions_that_lose_by_the_definition() {
    const USUAL_SEEDS: u64 = 80;
    const PROVED_OF_THE_USUAL: u64 = 42;
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(USUAL_SEEDS, |seeds| seeds.parse().unwrap());
    let mut proved = 0;
    for seed in 0..seeds {
        let (random, misere) = (RandomGame::new(seed), seed % 3 == 0);
        let max = [0, 1500, 40, 7][random.size];
        let game: Game = random.text.parse().unwrap();
        let game = if misere { game.misere() } else { game };
        let filter = ["a", "b", "c"][..random.size]
            .iter()
            .map(|name| format!("{name} <= {max}"))
            .collect::<Vec<_>>()
            .join(" and ");
        let region = Region::up_to(10u128.pow(30)).such_that(&filter).sorted(false);
        // The memory limits the tables, and each table the steps, so the clock has no part in this.
        let budget = Budget::default().memory(1 << 19);
        let (count, sum) = match game.count_and_sum(&region, &budget) {
            Err(error) if error.kind() == ErrorKind::Undecided => continue,
            counted => counted.unwrap(),
        };
        let mut oracle = Oracle::new(vec![random.rules()], misere);
        let mut losing = positions(random.size, max);
        losing.retain(|position| random.is_legal(position) && oracle.loses(&as_one_part(position)));
        let expected = (losing.len() as u64, losing.concat().iter().sum::<u64>());
        assert_eq!((count, sum), (expected.0.into(), expected.1.into()), "seed {seed}: {}", random.text);
        proved += 1;
    }
    assert!(proved >= PROVED_OF_THE_USUAL || seeds < USUAL_SEEDS, "only {proved} were proved");
}

/// With little memory no table holds these positions, so a law must answer.
#[test]
fn a_law_gives_the_rows_values_and_moves_that_a_table_gives() {
    let (ample, little) = (Budget::default(), Budget::default().memory(1 << 22));
    for (rules, numbers) in [
        ("(a, b) -> (a - 2*k + 1, b); (a, b) -> (a - 1, b - 1) if a + b > 5", [1200u32, 1001]),
        ("(a, b) -> (a - 1, b); (a, b) -> (a, b - k) if b % 2 == 1 and k < 5; end a == 0", [1101, 1103]),
        ("(a, b) -> (a - k, b) if k <= 2; (a, b) -> (a, b - k) if k <= 2; legal a != b", [1111, 1110]),
    ] {
        let game: Game = rules.parse().unwrap();
        for heap in 0..4u32 {
            let position = Position::new(&game, numbers).unwrap();
            let nim = Position::new(&"nim".parse().unwrap(), [heap]).unwrap();
            let position = if heap == 0 { position } else { position.plus(nim).unwrap() };
            let [by_law, by_table] =
                [&little, &ample].map(|budget| position.ask(Question::default().all_moves(), budget).unwrap());
            assert_eq!((by_law.evidence(), by_table.evidence()), (Evidence::Proved, Evidence::Searched), "{rules}");
            assert_eq!((by_law.outcome(), moves(&by_law)), (by_table.outcome(), moves(&by_table)), "{rules}");
            assert_eq!(moves(&position.solve(&little).unwrap()).first(), moves(&by_law).first(), "{rules}");
        }
        for sorted in [false, true] {
            let [by_law, by_table] = [&little, &ample].map(|budget| {
                let (region, mut rows) = (Region::up_to(1100u32).sorted(sorted).such_that("a % 7 == 3"), Vec::new());
                let keep = |row: &[jianshi::Number]| {
                    rows.push(row.to_vec());
                    std::ops::ControlFlow::Continue(())
                };
                game.table(&region, budget, keep).map(|()| rows).unwrap()
            });
            assert!(by_law == by_table && by_law.len() > 100, "{rules}");
        }
    }
}
