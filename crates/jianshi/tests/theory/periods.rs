//! Periods, and the answers that rest on them, against plain loops over the moves.

use std::collections::BTreeSet;

use jianshi::{Budget, ErrorKind, Evidence, Game, Number, Outcome, Position, Question, Region};

use crate::oracle::{Move, Oracle, as_heaps, moves, positions};

fn period(game: &str, max: Option<u64>) -> jianshi::Result<[u64; 3]> {
    let found = game.parse::<Game>()?.period(max, &Budget::default())?;
    Ok([found.preperiod(), found.period(), found.saltus()].map(|number| number.to_u64().unwrap()))
}

fn check_known_periods(wanted: impl Fn(u64) -> bool) {
    for row in include_str!("../data/octal-periods.tsv").lines().skip(1) {
        let [code, preperiod, length] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (preperiod, length): (u64, u64) = (preperiod.parse().unwrap(), length.parse().unwrap());
        // Guy and Smith's theorem needs so many heaps, and no more.
        let max = 2 * (preperiod.max(1) + length) + code.len() as u64 - 3;
        if wanted(max) {
            assert_eq!(
                period(code, Some(max)).unwrap_or_else(|error| panic!("{code}: {error}")),
                [preperiod, length, 0],
                "{code}"
            );
        }
    }
}

#[test]
fn known_periods_are_proved() {
    check_known_periods(|max| max < 10_000_000);
}

#[test]
#[ignore = "takes 1 GB, and a minute in a release build"]
fn the_longest_known_periods_are_proved() {
    check_known_periods(|max| max >= 10_000_000);
}

#[test]
fn a_pattern_is_no_period_until_it_is_proved() {
    assert_eq!(period("kayles", Some(167)).unwrap(), [71, 12, 0]);
    assert_eq!(period("kayles", Some(166)).unwrap_err().kind(), ErrorKind::Undecided);
    let late = "n -> n - k if k <= 2; n -> n - 3 if n > 10**5";
    assert_eq!(period(late, Some(90_000)).unwrap_err().kind(), ErrorKind::Undecided);
    assert_eq!(period(late, None).unwrap()[1], 4);
    for game in ["grundy", "0.6", "squares", "n -> n - k if 2*k <= n", "n -> split(k, j, n - k - j) if k + j < n"] {
        assert_eq!(period(game, Some(3000)).unwrap_err().kind(), ErrorKind::Undecided, "{game}");
    }
    assert_eq!(period("wythoff", None).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn a_game_has_one_period_however_it_is_spelt() {
    let spellings: [(&str, &[&str]); 6] = [
        (
            "kayles",
            &[
                "n -> split(a, n - j - a) for j in 1..2 for a in 0..n",
                "n -> split(a, b) for a in 0..n for b in 0..n if a + b == n - 1 or a + b == n - 2",
                "n -> n - k if k <= 2; n -> split(n - j - k, k) for j in {1, 2} for k in 1..(n - j) / 2",
                "n -> split(k - 1, n - k); n -> split(k - 1, n - k - 1)",
            ],
        ),
        (
            "subtract:1,4,9",
            &[
                "n -> n - k*k if k <= 3",
                "n -> n - k if square(k) and k < 10",
                "n -> k for k in {n - 1, n - 4, n - 9}",
                "0.300300003",
            ],
        ),
        ("subtract:2,3,5,7", &["n -> n - k if prime(k) and k <= 10", "n -> m for m in n-7..n-1 if prime(n - m)"]),
        ("bash:5", &["n -> n - k for k in 1..min(n, 5)", "subtract:1..5", "0.33333", "n -> n - k if k % 6 != 0"]),
        ("nim", &["n -> n - k", "n -> k for k in 0..n-1"]),
        ("lasker", &["n -> n - k; n -> split(k, n - k) if k < n"]),
    ];
    for (game, others) in spellings {
        others.iter().for_each(|other| assert_eq!(period(other, Some(5000)).ok(), period(game, None).ok(), "{other}"));
    }
    assert_eq!(period("nim", None).unwrap(), [0, 1, 1]);
    assert_eq!(period("lasker", None).unwrap(), [1, 4, 4]);
    assert_eq!(period("subtract:10^15..10^18", None).unwrap(), [0, 1_001_000_000_000_000_000, 0]);
}

/// One move: its text, and what it may leave of a heap.
type Rule = (String, Box<dyn Fn(u64) -> Vec<Vec<u64>>>);

fn random_rule(random: &mut fastrand::Rng, kind: u8) -> Rule {
    let (a, b, c) = (random.u64(1..7), random.u64(1..14), random.u64(..3));
    let takes = |text: String, may: Box<dyn Fn(u64, u64) -> bool>| -> Rule {
        (text, Box::new(move |n| (1..=n).filter(|&k| may(n, k)).map(|k| vec![n - k]).collect()))
    };
    let splits = |text: String, taken: u64, may: Box<dyn Fn(u64, u64) -> bool>| -> Rule {
        let cuts = move |n: u64| (0..(n + 1).saturating_sub(taken)).map(move |x| [x, n - taken - x]);
        (text, Box::new(move |n| cuts(n).filter(|&[x, y]| may(x, y)).map(|[x, y]| vec![x.min(y), x.max(y)]).collect()))
    };
    let j = 1 + a % 3;
    match kind {
        0 => takes(format!("n -> n - {b}"), Box::new(move |_, k| k == b)),
        1 => takes(format!("n -> n - k for k in {a}..{}", a + b), Box::new(move |_, k| (a..=a + b).contains(&k))),
        2 => takes(format!("n -> n - {a} if n > {}", 30 * b), Box::new(move |n, k| k == a && n > 30 * b)),
        3 => takes(
            format!("n -> n - k if k <= 2 and (n < {b} or n == {})", 9 * a),
            Box::new(move |n, k| k <= 2 && (n < b || n == 9 * a)),
        ),
        4 => takes(format!("n -> n - k if k <= {a} and k <= n / 2"), Box::new(move |n, k| k <= a && k <= n / 2)),
        5 => takes(
            format!("n -> n - k if k != {a} and k != {b} and n - k >= {c}"),
            Box::new(move |n, k| k != a && k != b && n - k >= c),
        ),
        6 => takes(
            format!("n -> n - k if k % {} == {c} and k > {b}", a + 2),
            Box::new(move |_, k| k % (a + 2) == c && k > b),
        ),
        7 => takes(format!("n -> n - k if k >= {b}"), Box::new(move |_, k| k >= b)),
        8 => splits(format!("n -> split(k, n - {j} - k)"), j, Box::new(|x, _| x >= 1)),
        9 => splits(
            format!("n -> split(k, n - {j} - k) if k >= {c} and 2*k <= n - {j}"),
            j,
            Box::new(move |x, y| x >= c.max(1) && x <= y),
        ),
        10 => splits(
            format!("n -> split(n - {j} - k, k) if k < n - {j} and 2*k != n - {j}"),
            j,
            Box::new(|x, y| x >= 1 && y >= 1 && x != y),
        ),
        _ => splits("n -> split(k, n - k) if 2*k <= n".to_owned(), 0, Box::new(|x, y| x >= 1 && x <= y)),
    }
}

struct Plain {
    text: String,
    rules: Vec<Rule>,
    values: Vec<u64>,
}

impl Plain {
    const MAX: u64 = 2400;

    fn new(rules: Vec<Rule>) -> Self {
        let text = rules.iter().map(|rule| &*rule.0).collect::<Vec<_>>().join("; ");
        let mut plain = Self { text, rules, values: Vec::new() };
        let mut reached_from = vec![u64::MAX; 1 << 13];
        for heap in 0..=Self::MAX {
            plain.options(heap).for_each(|to| reached_from[plain.value(&to) as usize] = heap);
            plain.values.push(reached_from.iter().position(|&from| from != heap).unwrap() as u64);
        }
        plain
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        self.rules.iter().flat_map(move |rule| rule.1(heap))
    }

    fn value(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |xor, &heap| xor ^ self.values[heap as usize])
    }

    /// A budget too small for a table of these heaps leaves only the law to count them.
    fn check_counts(&self, game: &Game, max: u64) {
        let count = |region: Region| {
            let (count, sum) = game
                .count_and_sum(&region, &Budget::default().memory(8 * max))
                .or_else(|_| game.count_and_sum(&region, &Budget::default()))
                .unwrap();
            (count.to_u64().unwrap(), sum.to_u64().unwrap())
        };
        type Keeps = fn(u64) -> bool;
        let filters: [(&str, Keeps); 3] = [
            ("n >= 0", |_| true),
            ("3*n > 100 and n != 1200", |n| n > 33 && n != 1200),
            ("n % 10 < 3 or n < 50", |n| n % 10 < 3 || n < 50),
        ];
        for (index, (filter, keeps)) in filters.into_iter().enumerate() {
            let losing = (0..=max).filter(|&heap| self.values[heap as usize] == 0 && keeps(heap));
            let region = if index == 0 { Region::up_to(max) } else { Region::up_to(max).such_that(filter) };
            assert_eq!(count(region), (losing.clone().count() as u64, losing.sum()), "{} where {filter}", self.text);
        }
        let pairs = (0..=max).flat_map(|b| (0..=b).filter(move |&a| self.value(&[a, b]) == 0).map(move |a| a + b));
        assert_eq!(
            count(Region::up_to(max).heaps(2)),
            pairs.fold((0, 0), |(count, sum), more| (count + 1, sum + more)),
            "{}",
            self.text
        );
    }

    fn check_moves(&self, game: &Game, heaps: [u64; 2]) -> Evidence {
        let wins =
            |part: usize| self.options(heaps[part]).filter(move |to| self.value(to) == self.value(&[heaps[1 - part]]));
        let step = |part: usize, to: Vec<u64>| (part, to.into_iter().map(|heap| vec![heap]).collect());
        let expected: BTreeSet<Move> = (0..2).flat_map(|part| wins(part).map(move |to| step(part, to))).collect();
        let position = Position::new(game, heaps).unwrap();
        let all = position.ask(Question::default().all_moves(), &Budget::default()).unwrap();
        let one = position.ask(Question::default().explain(), &Budget::default()).unwrap();
        assert_eq!(all.grundy().unwrap().to_u64(), Some(self.value(&heaps)), "{} at {heaps:?}", self.text);
        assert_eq!(
            (all.moves().len(), BTreeSet::from_iter(moves(&all))),
            (expected.len(), expected),
            "{} at {heaps:?}",
            self.text
        );
        assert_eq!(moves(&one).first(), moves(&all).first(), "{} at {heaps:?}", self.text);
        all.evidence()
    }
}

#[test]
fn random_rules_have_the_periods_moves_and_counts_of_the_plain_loop() {
    let (mut random, mut periodic, mut proved) = (fastrand::Rng::with_seed(7), 0, 0);
    let budget = Budget::default();
    for round in 0..36 {
        let kinds = [0..2, 0..8, 0..12][round % 3].clone();
        let first = (round % 12) as u8;
        let kinds: Vec<u8> = [first].into_iter().chain((0..random.u8(..3)).map(|_| random.u8(kinds.clone()))).collect();
        let plain = Plain::new(kinds.into_iter().map(|kind| random_rule(&mut random, kind)).collect());
        let (text, values) = (&plain.text, &plain.values);
        let game: Game = text.parse().unwrap();
        assert!(game.values(Plain::MAX, &budget).unwrap().iter().flatten().eq(values), "{text}");
        for _ in 0..4 {
            let heaps = [random.u64(..=Plain::MAX), random.u64(..=Plain::MAX)];
            proved += usize::from(plain.check_moves(&game, heaps) == Evidence::Proved);
        }
        let Ok([preperiod, length, saltus]) = period(text, Some(Plain::MAX / 2)) else { continue };
        periodic += 1;
        plain.check_counts(&game, random.u64(1500..=Plain::MAX));
        let holds_from = |length: u64, from: u64| {
            let rise = |heap: u64| values[(heap + length) as usize].wrapping_sub(values[heap as usize]);
            (from..=Plain::MAX - length).all(|heap| rise(heap) == rise(Plain::MAX - length)).then(|| rise(from))
        };
        assert_eq!(holds_from(length, preperiod), Some(saltus), "{text}");
        assert!(preperiod == 0 || holds_from(length, preperiod - 1).is_none(), "{text}");
        assert!((1..length).all(|shorter| holds_from(shorter, preperiod).is_none()), "{text}");
    }
    assert!(periodic >= 24 && proved >= 24, "{periodic} periods, {proved} answers from them");
}

#[test]
fn a_huge_heap_has_the_moves_of_a_small_one_whole_periods_lower() {
    let budget = Budget::default();
    for (name, length) in
        [("kayles", 12), ("dawson", 34), ("subtract:2,5,7", 22), ("n -> n - k if k % 2 == 1; end n == 5", 2)]
    {
        let game: Game = name.parse().unwrap();
        assert_eq!(period(name, None).unwrap()[1..], [length, 0], "{name}");
        for rest in 0..length {
            let huge: Number = format!("{length}*10^40+{rest}").parse().unwrap();
            let small = Position::new(&game, [204 / length * length + rest])
                .unwrap()
                .ask(Question::default().grundy(), &budget)
                .unwrap();
            let large = Position::new(&game, [huge]).unwrap().solve(&budget).unwrap();
            assert_eq!((large.evidence(), small.evidence()), (Evidence::Proved, Evidence::Searched));
            assert_eq!((large.outcome(), large.grundy()), (small.outcome(), small.grundy()), "{name} at {rest}");
            for step in large.moves() {
                let after = Position::new(&game, step.to().concat()).unwrap();
                assert_eq!(after.solve(&budget).unwrap().outcome(), Outcome::Loss, "{name} at {rest}");
            }
        }
    }
}

#[test]
fn misere_subtraction_games_play_as_nim() {
    let budget = Budget::default();
    for amounts in [&[1, 3, 4][..], &[2, 5, 7], &[3, 4, 5], &[4, 9]] {
        let game = format!("subtract:{}", amounts.iter().map(u64::to_string).collect::<Vec<_>>().join(","));
        let game = game.parse::<Game>().unwrap().misere();
        let takes = move |part: &[u64]| {
            amounts.iter().filter_map(|amount| Some(vec![vec![part[0].checked_sub(*amount)?]])).collect()
        };
        let mut oracle = Oracle::new(vec![Box::new(takes)], true);
        let mut losing = [0; 2];
        for large in 0..=20_000 {
            losing[0] += u64::from(oracle.loses(&as_heaps(&[large])));
        }
        for large in 0..=400 {
            losing[1] += (0..=large).filter(|&small| oracle.loses(&as_heaps(&[small, large]))).count() as u64;
        }
        for heaps in (0..25).flat_map(|rest| [vec![19_900 + rest], vec![rest, 390], vec![1, rest / 2, rest]]) {
            oracle.check(&Position::new(&game, heaps.clone()).unwrap(), &as_heaps(&heaps));
        }
        let counts = [Region::up_to(20_000u32), Region::up_to(400u32).heaps(2)]
            .map(|region| game.count(&region, &budget).unwrap().to_u64().unwrap());
        assert_eq!(counts, losing, "{game}");
    }
}

#[test]
fn laskers_nim_is_counted_at_any_size() {
    let (game, budget): (Game, _) = ("lasker".parse().unwrap(), Budget::default());
    for (heaps, max) in (1..=4).flat_map(|heaps| (0..=13).map(move |max| (heaps, max))) {
        let values = game.values(max, &budget).unwrap();
        for sorted in [false, true] {
            let loses =
                |position: &Vec<u64>| position.iter().fold(0, |xor, &heap| xor ^ values[heap as usize].unwrap()) == 0;
            let losing: Vec<_> = positions(heaps, max)
                .into_iter()
                .filter(|position| loses(position) && (!sorted || position.is_sorted()))
                .collect();
            let (count, sum) = game.count_and_sum(&Region::up_to(max).heaps(heaps).sorted(sorted), &budget).unwrap();
            assert_eq!(
                (count.to_u64(), sum.to_u64()),
                (Some(losing.len() as u64), Some(losing.concat().iter().sum())),
                "{heaps} up to {max}"
            );
        }
    }
    let region = Region::up_to(u64::MAX - 3).heaps(3);
    assert_eq!(game.count(&region, &budget).unwrap(), "nim".parse::<Game>().unwrap().count(&region, &budget).unwrap());
}
