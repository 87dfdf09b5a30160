//! Seeded games of one or two heaps, their outcomes by the definition, and a reader of certificates.

use std::collections::HashMap;

use serde_json::Value;

type Guard = Box<dyn Fn([usize; 2]) -> bool>;

/// Lowers each heap by its factor times one of the amounts, or times any if none is listed.
struct Move {
    factors: [usize; 2],
    amounts: Vec<usize>,
    guard: Guard,
}

pub struct SimpleGame {
    pub text: String,
    pub heaps: usize,
    moves: Vec<Move>,
    symmetric: bool,
    misere: bool,
}

fn random_guard(random: &mut fastrand::Rng, heaps: usize) -> (String, Guard) {
    let (modulus, bound, heap) = (random.usize(2..=4), random.usize(1..=9), random.usize(..heaps));
    let (rest, [own, other]) = (random.usize(..modulus), [["a", "b"], ["b", "a"]][heap]);
    match random.usize(..3 * heaps) {
        0 => (format!("{own} % {modulus} == {rest}"), Box::new(move |at| at[heap] % modulus == rest)),
        1 => (format!("{own} % {modulus} != {rest}"), Box::new(move |at| at[heap] % modulus != rest)),
        2 => (format!("{own} > {bound}"), Box::new(move |at| at[heap] > bound)),
        3 => (format!("(a + b) % {modulus} == {rest}"), Box::new(move |[a, b]| (a + b) % modulus == rest)),
        4 => (format!("{own} >= {other}"), Box::new(move |at| at[heap] >= at[1 - heap])),
        _ => (format!("{own} <= 2*{other} + {bound}"), Box::new(move |at| at[heap] <= 2 * at[1 - heap] + bound)),
    }
}

fn random_move(random: &mut fastrand::Rng, heaps: usize) -> (String, Move) {
    let code = random.usize(1..3usize.pow(heaps as u32));
    let (factors, size) = ([code % 3, code / 3], random.usize(1..=5));
    let list: Vec<usize> =
        std::collections::BTreeSet::from([(); 3].map(|()| random.usize(1..=7))).into_iter().collect();
    let (amount, set, amounts) = match random.usize(..4) {
        0 => (size.to_string(), String::new(), vec![size]),
        1 => ("k".to_owned(), String::new(), Vec::new()),
        2 => ("k".to_owned(), format!(" for k in 1..{}", size + 1), (1..=size + 1).collect()),
        _ => ("k".to_owned(), format!(" for k in {list:?}").replace('[', "{").replace(']', "}"), list),
    };
    let names = &["a", "b"][..heaps];
    let results: Vec<String> =
        names.iter().zip(factors).map(|(name, factor)| format!("{name} - {factor}*{amount}")).collect();
    let (condition, guard) = match random.usize(..3) {
        0 => random_guard(random, heaps),
        _ => (String::new(), Box::new(|_| true) as Guard),
    };
    let word = if condition.is_empty() { "" } else { " if " };
    (
        format!("({}) -> ({}){set}{word}{condition}", names.join(", "), results.join(", ")),
        Move { factors, amounts, guard },
    )
}

impl SimpleGame {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let heaps = if seed.is_multiple_of(3) { 1 } else { 2 };
        let (symmetric, misere) = (heaps == 2 && random.usize(..3) == 0, random.usize(..4) == 0);
        let (mut lines, moves): (Vec<String>, _) =
            (0..random.usize(2..=3)).map(|_| random_move(&mut random, heaps)).unzip();
        lines.extend(symmetric.then(|| "symmetric".to_owned()).into_iter().chain(misere.then(|| "misere".to_owned())));
        Self { text: lines.join("; "), heaps, moves, symmetric, misere }
    }

    fn options(&self, at: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        let orders = [false, true].into_iter().take(1 + usize::from(self.symmetric));
        orders.flat_map(move |swaps| {
            let turned = move |[a, b]: [usize; 2]| if swaps { [b, a] } else { [a, b] };
            let from = turned(at);
            self.moves.iter().filter(move |step| (step.guard)(from)).flat_map(move |step| {
                let amounts =
                    step.amounts.iter().copied().chain(1..if step.amounts.is_empty() { usize::MAX } else { 0 });
                let lower = move |heap: usize, amount: usize| from[heap].checked_sub(step.factors[heap] * amount);
                amounts.map_while(move |amount| Some(turned([lower(0, amount)?, lower(1, amount)?])))
            })
        })
    }

    /// Whether each position of a box loses. The first number changes fastest.
    pub fn losing(&self, [width, height]: [usize; 2]) -> Vec<bool> {
        let mut loses: Vec<bool> = Vec::new();
        for at in (0..height).flat_map(|b| (0..width).map(move |a| [a, b])) {
            let wins =
                self.options(at).any(|[a, b]| loses[a + width * b]) || self.misere && self.options(at).next().is_none();
            loses.push(!wins);
        }
        loses
    }

    /// Panics unless the certificate's automaton accepts just the losing positions among about so many `cells`.
    pub fn compare(&self, certificate: &str, cells: usize) {
        let [width, height] = if self.heaps == 1 { [cells / 8, 1] } else { [cells.isqrt(); 2] };
        let accepts = reader(certificate);
        for (cell, loses) in self.losing([width, height]).into_iter().enumerate() {
            let at = [cell % width, cell / width];
            assert_eq!(accepts(&at[..self.heaps]), loses, "{} at {at:?}", self.text);
        }
    }
}

/// Runs a certificate's automaton on a position, as the manual describes it.
pub fn reader(certificate: &str) -> impl Fn(&[usize]) -> bool + use<> {
    let file: Value = serde_json::from_str(certificate).unwrap();
    let name = file["numeral"].as_str().unwrap().replace("binary", "base:2").replace("pell", "ostrowski:2");
    let (kind, a) = name.split_once(':').map_or((&*name, 1), |(kind, a)| (kind, a.parse().unwrap()));
    let mut places = vec![1, a.max(2)];
    while places[places.len() - 1] < 1 << 24 {
        places.push(a * places[places.len() - 1] + if kind == "base" { 0 } else { places[places.len() - 2] });
    }
    let transitions: Vec<(u64, Vec<usize>, u64)> =
        serde_json::from_value(file["automaton"]["transitions"].clone()).unwrap();
    let letter = |digits: &mut dyn Iterator<Item = usize>| digits.fold(0, |letter, digit| 64 * letter + digit);
    let next: HashMap<(u64, usize), u64> =
        transitions.into_iter().map(|(state, digits, next)| ((state, letter(&mut digits.into_iter())), next)).collect();
    move |position| {
        let mut rests = position.to_vec();
        let largest = position.iter().copied().max().unwrap();
        let mut used = places.iter().rev().filter(|&&place| place <= 2 * largest);
        let last = used.try_fold(0, |state, place| {
            let mut digits = rests.iter_mut().map(|rest| std::mem::replace(rest, *rest % place) / place);
            next.get(&(state, letter(&mut digits))).copied()
        });
        last.is_some_and(|state| {
            file["automaton"]["accepting"].as_array().unwrap().iter().any(|accepting| *accepting == state)
        })
    }
}
