//! Every engine against the definition, on random rules.

use jianshi::{Budget, Game, Position, Question, Region};

use crate::oracle::{Oracle, Part, as_heaps, as_one_part, positions};
use crate::random_rules::RandomGame;
use crate::tables::check_region;

fn check(seed: u64) {
    let (random, budget) = (RandomGame::new(seed), Budget::default().threads(1));
    // Shown only if the test fails.
    println!("seed {seed}: {}", random.text.replace('\n', "; "));
    let max = if random.splits { [0, 9, 3][random.size] } else { [0, 90, 13, 4][random.size] };
    let legal: Vec<Part> =
        positions(random.size, max).into_iter().filter(|position| random.is_legal(position)).collect();
    let mut picks = fastrand::Rng::with_seed(seed);
    for misere in [false, true] {
        let game: Game = random.text.parse().unwrap();
        let (game, mut oracle) = (if misere { game.misere() } else { game }, Oracle::new(vec![random.rules()], misere));
        let losing: Vec<Part> = legal.iter().filter(|position| oracle.loses(&as_one_part(position))).cloned().collect();
        check_region(&game, &Region::up_to(max), &losing);
        for position in picks.choose_multiple(legal.iter(), 3) {
            let at = Position::new(&game, position.clone()).unwrap();
            oracle.check(&at, &as_one_part(position));
            if !misere {
                assert_eq!(
                    at.ask(Question::default().grundy(), &budget).unwrap().grundy(),
                    Some(oracle.value(position).into())
                );
            }
        }
        let small = legal.iter().filter(|position| position.iter().sum::<u64>() <= if random.splits { 4 } else { 6 });
        if let [first, second] = picks.choose_multiple(small, 2)[..] {
            let [left, right] = [first, second].map(|position| Position::new(&game, position.clone()).unwrap());
            oracle.check(&left.plus(right).unwrap(), &[(0, first.clone()), (0, second.clone())]);
        }
        if random.size == 1 && seed.is_multiple_of(4) {
            let sums = positions(3, 4).into_iter().filter(|heaps| heaps.iter().all(|&heap| random.is_legal(&[heap])));
            check_region(
                &game,
                &Region::up_to(4u8).heaps(3),
                &Vec::from_iter(sums.filter(|heaps| oracle.loses(&as_heaps(heaps)))),
            );
        }
        if !misere {
            let mut all = positions(random.size, max);
            all.sort();
            let values =
                Vec::from_iter(all.iter().map(|position| random.is_legal(position).then(|| oracle.value(position))));
            assert_eq!(game.values(max, &budget).unwrap(), values);
            // Without an order to fill a table in, the search must give the same.
            if let Some(position) = legal.last().filter(|_| seed.is_multiple_of(2)) {
                let game: Game = format!("{}\n{}", random.text, hidden_measure(random.size)).parse().unwrap();
                let at = Position::new(&game, position.clone()).unwrap();
                oracle.check(&at, &as_one_part(position));
                assert_eq!(
                    at.ask(Question::default().grundy(), &budget).unwrap().grundy(),
                    Some(oracle.value(position).into())
                );
            }
        }
    }
}

/// A move that never exists, although no linear reasoning can tell. It hides that play ends.
fn hidden_measure(size: usize) -> String {
    let rest = ["", ", b", ", b, c"][size - 1];
    format!("(a{rest}) -> (a + 1{rest}) if square(4*a + 2)")
}

/// `JIANSHI_SEEDS=20000` tries more.
fn seeds(half: u64) -> impl Iterator<Item = u64> {
    let count = std::env::var("JIANSHI_SEEDS").map_or(800, |count| count.parse().unwrap());
    half * count / 2..(half + 1) * count / 2
}

#[test]
fn random_rules_agree_with_the_definition() {
    seeds(0).for_each(check);
}

#[test]
fn more_random_rules_agree_with_the_definition() {
    seeds(1).for_each(check);
}
