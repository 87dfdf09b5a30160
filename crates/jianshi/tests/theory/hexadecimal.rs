//! Moves that leave three heaps, in normal play. Misère play has its own tests.

use fastrand::Rng;
use jianshi::{Budget, Game, Number, Outcome, Position, Question};

use super::oracle::{Move, Oracle, as_heaps, moves};
use super::random_codes::{code_rules, random_code};

fn position(game: &Game, heaps: &[u64]) -> Position {
    Position::new(game, heaps.iter().map(|&heap| Number::from(heap))).unwrap()
}

#[test]
fn small_sums_agree_with_the_definition_in_both_conventions() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let code = random_code(&mut random, 16);
        let heaps = [random.u64(..12), random.u64(..7)];
        let game: Game = code.to_lowercase().parse().unwrap();
        Oracle::new(vec![code_rules(&code)], false).check(&position(&game, &heaps), &as_heaps(&heaps));
        Oracle::new(vec![code_rules(&code)], true).check(&position(&game.misere(), &heaps), &as_heaps(&heaps));
    }
}

/// A period is proved from 256 heaps at the most here, and must then give the values and moves of larger ones.
#[test]
fn periods_hold_beyond_the_heaps_that_proved_them() {
    const LARGEST: u64 = 300;
    let mut random = Rng::with_seed(1);
    let codes =
        std::iter::repeat_with(|| random_code(&mut random, 16)).filter(|code| code.contains(|digit| digit > '7'));
    let periodic = codes
        .filter_map(|code| Some((code.parse::<Game>().unwrap().period(Some(255), &Budget::default()).ok()?, code)));
    for (period, code) in periodic.take(6) {
        let (game, rules): (Game, _) = (code.parse().unwrap(), code_rules(&code));
        let mut values: Vec<u64> = Vec::new();
        let value =
            |values: &[u64], option: &[Vec<u64>]| option.iter().fold(0, |total, part| total ^ values[part[0] as usize]);
        for heap in 0..=LARGEST {
            let seen = rules(&[heap]).iter().fold(0u128, |seen, option| seen | 1 << value(&values, option));
            values.push(seen.trailing_ones().into());
        }
        let [start, length] = [period.preperiod(), period.period()].map(|number| number.to_u64().unwrap() as usize);
        assert_eq!(values[start..values.len() - length], values[start + length..], "{code}");

        let heaps = [LARGEST, 5];
        let report = position(&game, &heaps).ask(Question::default().all_moves(), &Budget::default()).unwrap();
        let mut found: Vec<Move> = moves(&report).into_iter().filter(|step| step.0 == 0).collect();
        let winning = rules(&[LARGEST]).into_iter().filter(|option| value(&values, option) == values[5]);
        let mut expected: Vec<Move> = winning.map(|option| (0, option)).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{code}");

        let huge = position(&game, &[LARGEST + (length as u64) * (1 << 50), 5]).solve(&Budget::default()).unwrap();
        assert_eq!(huge.outcome() == Outcome::Loss, values[LARGEST as usize] == values[5], "{code}");
    }
}

#[test]
fn a_saltus_that_no_theorem_proves_is_not_reported() {
    let period = |code: &str| code.parse::<Game>().unwrap().period(Some(300), &Budget::default());
    let proved = period("0.B3").unwrap();
    assert_eq!((proved.preperiod().to_u64(), proved.period().to_u64()), (Some(1), Some(4)));
    assert_eq!(period("0.3F").unwrap_err().kind(), jianshi::ErrorKind::Undecided);
}
