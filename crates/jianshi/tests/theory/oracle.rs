//! Games solved from their moves alone, sharing nothing with the library.

use std::collections::{BTreeSet, HashMap};

use jianshi::{Budget, Number, Outcome, Position, Question, Report};

pub type Part = Vec<u64>;
/// The options of one part. An option is the parts that replace it.
pub type Rules = Box<dyn Fn(&[u64]) -> Vec<Vec<Part>>>;
/// The index of a part, and what replaces it.
pub type Move = (usize, Vec<Part>);

pub fn take_up_to(limit: u64) -> Rules {
    Box::new(move |part| (1..=limit.min(part[0])).map(|take| vec![vec![part[0] - take]]).collect())
}

pub fn wythoff(gap: u64) -> Rules {
    Box::new(move |heaps| {
        let mut options = Vec::new();
        for index in 0..heaps.len() {
            options.extend((0..heaps[index]).map(|left| [&heaps[..index], &[left], &heaps[index + 1..]].concat()));
        }
        for take in 1..=*heaps.iter().min().unwrap() {
            options.push(heaps.iter().map(|heap| heap - take).collect());
        }
        for take in (1..=heaps[0]).filter(|_| gap > 1) {
            let others = (1..=heaps[1]).filter(|other| take.abs_diff(*other) < gap);
            options.extend(others.map(|other| vec![heaps[0] - take, heaps[1] - other]));
        }
        options.into_iter().map(|option| vec![option]).collect()
    })
}

pub fn fibonacci(factor: u64) -> Rules {
    Box::new(move |part| (1..=part[0].min(part[1])).map(|take| vec![vec![part[0] - take, factor * take]]).collect())
}

/// Plays whole sums move by move, with no use of Grundy values.
pub struct Oracle {
    games: Vec<Rules>,
    misere: bool,
    known: HashMap<Vec<(usize, Part)>, bool>,
    values: HashMap<Part, u64>,
}

impl Oracle {
    pub fn new(games: Vec<Rules>, misere: bool) -> Self {
        Self { games, misere, known: HashMap::new(), values: HashMap::new() }
    }

    fn options(&self, sum: &[(usize, Part)]) -> Vec<(Move, Vec<(usize, Part)>)> {
        let mut options = Vec::new();
        for (index, (game, part)) in sum.iter().enumerate() {
            for mut to in BTreeSet::from_iter(self.games[*game](part)) {
                to.sort();
                let mut next = [&sum[..index], &sum[index + 1..]].concat();
                next.extend(to.iter().map(|part| (*game, part.clone())));
                next.sort();
                options.push(((index, to), next));
            }
        }
        options
    }

    /// `sum` pairs each part with the index of its game.
    pub fn loses(&mut self, sum: &[(usize, Part)]) -> bool {
        if let Some(&loses) = self.known.get(sum) {
            return loses;
        }
        let options = self.options(sum);
        let loses = if options.is_empty() { !self.misere } else { !options.iter().any(|(_, next)| self.loses(next)) };
        self.known.insert(sum.to_vec(), loses);
        loses
    }

    /// The Grundy value of a part of the first game.
    pub fn value(&mut self, part: &[u64]) -> u64 {
        if let Some(&value) = self.values.get(part) {
            return value;
        }
        let options = self.games[0](part);
        let seen: BTreeSet<u64> =
            options.iter().map(|to| to.iter().fold(0, |xor, part| xor ^ self.value(part))).collect();
        let value = (0..).find(|value| !seen.contains(value)).unwrap();
        self.values.insert(part.to_vec(), value);
        value
    }

    pub fn winning_moves(&mut self, sum: &[(usize, Part)]) -> BTreeSet<Move> {
        self.options(sum).into_iter().filter(|(_, next)| self.loses(next)).map(|(step, _)| step).collect()
    }

    /// Checks the outcome, every winning move, and that the lone move is the first of them.
    pub fn check(&mut self, position: &Position, sum: &[(usize, Part)]) -> Report {
        let all = position.ask(Question::default().all_moves(), &Budget::default()).unwrap();
        let one = position.ask(Question::default().explain(), &Budget::default()).unwrap();
        let mut found = moves(&all);
        assert_eq!(all.outcome() == Outcome::Loss, self.loses(sum), "{sum:?} in {position:?}");
        assert_eq!(one.outcome(), all.outcome(), "{sum:?}");
        assert_eq!(moves(&one).first(), found.first(), "{sum:?}");
        found.sort();
        assert_eq!(found, Vec::from_iter(self.winning_moves(sum)), "{sum:?} in {position:?}");
        all
    }
}

pub fn words(numbers: &[Number]) -> Part {
    numbers.iter().map(|number| number.to_u64().unwrap()).collect()
}

pub fn moves(report: &Report) -> Vec<Move> {
    report.moves().map(|step| (step.part(), step.to().iter().map(|part| words(part)).collect())).collect()
}

/// Every position of so many numbers up to `max`, in table order.
pub fn positions(heaps: usize, max: u64) -> Vec<Part> {
    let digits = |index: u64| (0..heaps as u32).map(|axis| index / (max + 1).pow(axis) % (max + 1)).collect();
    let mut positions: Vec<Part> = (0..(max + 1).pow(heaps as u32)).map(digits).collect();
    positions.sort_by_key(|position| *position.iter().max().unwrap());
    positions
}

pub fn as_heaps(numbers: &[u64]) -> Vec<(usize, Part)> {
    numbers.iter().map(|&heap| (0, vec![heap])).collect()
}

pub fn as_one_part(numbers: &[u64]) -> Vec<(usize, Part)> {
    vec![(0, numbers.to_vec())]
}

pub fn with_allowance(numbers: &[u64]) -> Vec<(usize, Part)> {
    vec![(0, vec![numbers[0], numbers.get(1).copied().unwrap_or(numbers[0].saturating_sub(1))])]
}

/// How typed numbers become parts.
pub type Reading = fn(&[u64]) -> Vec<(usize, Part)>;
