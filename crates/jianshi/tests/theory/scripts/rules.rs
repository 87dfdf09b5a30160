//! Random rules on one list, each statement both as text and as plain code.

use fastrand::Rng;

pub type List = Vec<u64>;
/// Every way to replace a list by others.
type Results = Box<dyn Fn(&[u64]) -> Vec<Vec<List>>>;
type Test = Box<dyn Fn(&[u64]) -> bool>;

pub struct Rules {
    pub text: String,
    pub is_bag: bool,
    pub has_draws: bool,
    pub is_misere: bool,
    /// Each with its side, if it has one.
    pub moves: Vec<(Option<usize>, Results)>,
    pub legal: Option<Test>,
    pub end: Option<Test>,
    pub win: Option<Test>,
    /// Each typed number is lowered by one, but not below 0.
    pub has_start: bool,
}

fn replaced(list: &[u64], place: usize, count: usize, by: &[u64]) -> List {
    [&list[..place], by, &list[place + count..]].concat()
}

/// A move that replaces any one number, as `results` says.
fn on_one(is_bag: bool, to: &str, clauses: &str, results: impl Fn(u64) -> Vec<List> + 'static) -> (String, Results) {
    let text = if is_bag {
        format!("{{a, ..r}} -> {{{to}..r}} {clauses}")
    } else {
        format!("[..x, a, ..y] -> [..x, {to}..y] {clauses}")
    };
    let each = move |list: &[u64]| {
        let at = |place: usize| results(list[place]).into_iter().map(move |by| vec![replaced(list, place, 1, &by)]);
        (0..list.len()).flat_map(at).collect()
    };
    (text, Box::new(each))
}

/// The pairs that a pattern of two names matches, each with the list's other numbers before and after it.
fn pairs(is_bag: bool, list: &[u64]) -> Vec<(List, u64, u64, List)> {
    let mut pairs = Vec::new();
    for first in 0..list.len() {
        for second in 0..list.len() {
            if is_bag && first != second {
                let others = (0..list.len()).filter(|place| ![first, second].contains(place));
                pairs.push((others.map(|place| list[place]).collect(), list[first], list[second], Vec::new()));
            } else if second == first + 1 {
                pairs.push((list[..first].to_vec(), list[first], list[second], list[second + 1..].to_vec()));
            }
        }
    }
    pairs
}

fn pair_pattern(is_bag: bool) -> &'static str {
    if is_bag { "{a, b, ..r}" } else { "[..x, a, b, ..y]" }
}

fn on_two(
    is_bag: bool,
    to: &str,
    clauses: &str,
    results: impl Fn(u64, u64) -> Vec<List> + 'static,
) -> (String, Results) {
    let to = if is_bag { format!("{{{to}, ..r}}") } else { format!("[..x, {to}, ..y]") };
    let each = move |list: &[u64]| {
        let mut all = Vec::new();
        for (before, a, b, after) in pairs(is_bag, list) {
            all.extend(results(a, b).into_iter().map(|by| vec![[&before[..], &by, &after].concat()]));
        }
        all
    };
    (format!("{} -> {to} {clauses}", pair_pattern(is_bag)), Box::new(each))
}

fn only_if(holds: bool, result: List) -> Vec<List> {
    Vec::from_iter(holds.then_some(result))
}

fn a_move(random: &mut Rng, is_bag: bool, has_draws: bool) -> (String, Results) {
    let m = random.u64(1..4);
    match (random.u8(..12), has_draws) {
        (0, _) => on_one(is_bag, "a - k, ", "", |a| (0..a).map(|left| vec![left]).collect()),
        (1, _) => {
            on_one(is_bag, &format!("a - {m}, "), "", move |a| Vec::from_iter(a.checked_sub(m).map(|left| vec![left])))
        }
        (2, _) => on_one(is_bag, "", &format!("if a <= {m}"), move |a| only_if(a <= m, Vec::new())),
        (3, _) => on_one(is_bag, "a - d, ", "for d in divisors(a)", |a| {
            (1..=a).filter(|d| a % d == 0).map(|d| vec![a - d]).collect()
        }),
        (4, _) => on_one(is_bag, "a & k, ", "if k < a", |a| (1..a).map(|k| vec![a & k]).collect()),
        (5, _) => on_two(is_bag, "a - k, b - k", "", |a, b| (1..=a.min(b)).map(|k| vec![a - k, b - k]).collect()),
        (6, _) => {
            on_two(is_bag, "a + b", &format!("if a + b <= {m} + 1"), move |a, b| only_if(a + b <= m + 1, vec![a + b]))
        }
        (7, _) => on_two(is_bag, "a >> 1, (b - 1 if b > a else b)", "if a > 0", |a, b| {
            only_if(a > 0, vec![a / 2, b - u64::from(b > a)])
        }),
        (8, true) => {
            on_one(is_bag, "(a + 1) % 4, ", &format!("if a >= {m}"), move |a| only_if(a >= m, vec![(a + 1) % 4]))
        }
        (9, true) => on_one(is_bag, "a, ", &format!("if a == {m}"), move |a| only_if(a == m, vec![a])),
        (_, true) => {
            on_two(is_bag, "a - 1, b + 1", "if b < 3", |a, b| only_if(a > 0 && b < 3, vec![a.saturating_sub(1), b + 1]))
        }
        (_, false) if is_bag => {
            let each = move |list: &[u64]| {
                let places = (0..list.len()).filter(|&place| list[place] >= m);
                places.map(|place| vec![vec![list[place] - m], replaced(list, place, 1, &[])]).collect()
            };
            (format!("{{a, ..r}} -> split({{a - {m}}}, r)"), Box::new(each))
        }
        (_, false) => {
            let each = move |list: &[u64]| {
                let places = (0..list.len()).filter(|&place| list[place] == m);
                places.map(|place| vec![list[..place].to_vec(), list[place + 1..].to_vec()]).collect()
            };
            (format!("[..x, {m}, ..y] -> split(x, y)"), Box::new(each))
        }
    }
}

/// What follows `legal`, `end` or `win`, and the test that it makes.
fn a_test(random: &mut Rng, is_bag: bool, word: &str) -> (String, Test) {
    let m = random.u64(..5);
    let whole = if is_bag { "{..p}" } else { "[..p]" };
    let is_legal = word == "legal";
    let relation = if is_legal { "!=" } else { "==" };
    if random.bool() {
        let test = move |list: &[u64]| (list.iter().sum::<u64>() == m) != is_legal;
        return (format!("{word} {whole} if sum(p) {relation} {m}"), Box::new(test));
    }
    let test = move |list: &[u64]| pairs(is_bag, list).iter().any(|(_, a, b, _)| a + 2 * b == m + 2) != is_legal;
    (format!("{word} {} if a + 2*b {relation} {m} + 2", pair_pattern(is_bag)), Box::new(test))
}

pub fn random_rules(random: &mut Rng) -> Rules {
    let is_bag = random.bool();
    let [has_draws, has_sides, is_misere, has_start] = [3, 4, 5, 5].map(|odds| random.u8(..odds) == 0);
    let mut lines = Vec::new();
    let mut moves = Vec::new();
    for _ in 0..random.usize(1..4) {
        let side = (has_sides && random.u8(..4) > 0).then(|| random.usize(..2));
        let (text, results) = a_move(random, is_bag, has_draws);
        lines.push(format!("{}{text}", side.map_or("", |side| ["first: ", "second: "][side])));
        moves.push((side, results));
    }
    let [legal, end, win] = ["legal", "end", "win"].map(|word| {
        let (text, test) =
            (random.u8(..4) == 0 && !(word == "win" && is_misere)).then(|| a_test(random, is_bag, word))?;
        lines.push(text);
        Some(test)
    });
    for (is_wanted, line) in
        [(has_draws, "draws"), (is_misere, "misere"), (has_start, "start [..t] -> [n - 1 for n in t]")]
    {
        lines.extend(is_wanted.then(|| line.to_owned()));
    }
    Rules { text: lines.join("; "), is_bag, has_draws, is_misere, moves, legal, end, win, has_start }
}
