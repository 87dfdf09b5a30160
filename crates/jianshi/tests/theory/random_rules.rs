//! Random games, each as rule text and as a plain evaluator that shares nothing with the compiler.

use std::rc::Rc;

use fastrand::Rng;

use super::oracle::{Part, Rules};

/// The variables are three coordinates, then the choices k and j. `None` is void.
type Eval = Rc<dyn Fn(&[i64; 5]) -> Option<i64>>;

#[derive(Clone)]
pub struct Term(pub String, Eval);

pub const NAMES: [&str; 5] = ["a", "b", "c", "k", "j"];
pub const K: usize = 3;
pub const J: usize = 4;

pub fn var(index: usize) -> Term {
    Term(NAMES[index].to_owned(), Rc::new(move |values| Some(values[index])))
}

pub fn int(value: i64) -> Term {
    Term(value.to_string(), Rc::new(move |_| Some(value)))
}

fn floor_divide(x: i64, y: i64) -> Option<i64> {
    (y != 0).then(|| (x * y.signum()).div_euclid(y.abs()))
}

pub fn apply(left: Term, op: &'static str, right: Term) -> Term {
    let text = match op {
        "min" | "max" | "gcd" | "power" => format!("{op}({}, {})", left.0, right.0),
        "abs" | "isqrt" | "popcount" | "square" | "prime" | "fibonacci" | "not" => format!("({op}({}))", left.0),
        _ => format!("({} {op} {})", left.0, right.0),
    };
    let eval = move |values: &[i64; 5]| {
        let x = left.1(values)?;
        if op == "and" && x == 0 || op == "or" && x == 1 {
            return Some(x);
        }
        let y = right.1(values)?;
        Some(match op {
            "+" => x + y,
            "-" => x - y,
            "*" => x * y,
            "/" => floor_divide(x, y)?,
            "%" => x - y * floor_divide(x, y)?,
            "**" => x.saturating_pow(y.try_into().ok()?).min(1 << 40),
            "xor" => (x >= 0 && y >= 0).then_some(x ^ y)?,
            "min" => x.min(y),
            "max" => x.max(y),
            "gcd" => (1..=x.abs().max(y.abs())).rfind(|d| x % d == 0 && y % d == 0).unwrap_or(0),
            "abs" => x.abs(),
            "isqrt" => x.checked_isqrt()?,
            "popcount" => u64::try_from(x).ok()?.count_ones().into(),
            "and" | "or" => y,
            "not" => 1 - x,
            "<" => (x < y).into(),
            "<=" => (x <= y).into(),
            ">" => (x > y).into(),
            ">=" => (x >= y).into(),
            "==" => (x == y).into(),
            "!=" => (x != y).into(),
            "square" => (0..=x).any(|root| root * root == x).into(),
            "prime" => (x > 1 && (2..x).all(|d| x % d > 0)).into(),
            "fibonacci" => std::iter::successors(Some((0, 1)), |&(a, b)| (b <= x).then_some((b, a + b)))
                .any(|(a, _)| a == x)
                .into(),
            _ => (0..20).any(|exponent| y.pow(exponent) == x).into(),
        })
    };
    Term(text, Rc::new(eval))
}

pub fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

fn number(random: &mut Rng, vars: &[usize], depth: u32) -> Term {
    match random.u32(..if depth == 0 { 3 } else { 6 }) {
        0 => int(random.i64(0..5)),
        1 | 2 => var(pick(random, vars)),
        _ => {
            let op = pick(
                random,
                &["+", "+", "-", "-", "*", "/", "%", "%", "xor", "min", "max", "gcd", "abs", "isqrt", "popcount"],
            );
            let unary = ["abs", "isqrt", "popcount"].contains(&op);
            apply(number(random, vars, depth - 1), op, if unary { int(0) } else { number(random, vars, depth - 1) })
        }
    }
}

fn condition(random: &mut Rng, vars: &[usize], depth: u32) -> Term {
    match random.u32(..if depth == 0 { 8 } else { 11 }) {
        0 => apply(number(random, vars, 1), pick(random, &["square", "prime", "fibonacci", "power"]), int(2)),
        1 => apply(
            apply(var(pick(random, vars)), "%", int(random.i64(2..4))),
            pick(random, &["==", "!="]),
            int(random.i64(0..2)),
        ),
        2..8 => apply(
            number(random, vars, 1),
            pick(random, &["<", "<=", "<=", ">", ">=", "==", "!="]),
            number(random, vars, 2),
        ),
        8 => apply(condition(random, vars, depth - 1), "not", int(0)),
        _ => apply(
            condition(random, vars, depth - 1),
            pick(random, &["and", "or", "or"]),
            condition(random, vars, depth - 1),
        ),
    }
}

pub struct Move {
    pub text: String,
    pub parts: Vec<Vec<Term>>,
    pub guard: Term,
    /// The least value of each choice that the move has.
    pub least: [Option<i64>; 2],
}

/// One coordinate always falls, and only later ones may rise, so the game ends.
fn random_move(random: &mut Rng, size: usize, may_rise: bool, plain: bool, may_split: bool) -> Move {
    let (pivot, with_j) = (random.usize(..size), size > 1 && random.u32(..5) == 0);
    let (heap, mut clauses, mut guard, mut least) = (var(pivot), String::new(), int(1), [Some(1), None]);
    let less = |axis: usize, amount: Term| apply(var(axis), "-", amount);
    let mut also = |cond: Term| guard = apply(guard.clone(), "and", cond);
    let mut takes_k = true;
    let fallen = match random.u32(..12) {
        0 | 1 => {
            least[0] = None;
            less(pivot, int(random.i64(1..4)))
        }
        2 => less(pivot, apply(var(K), "*", var(K))),
        3 => less(
            pivot,
            pick(random, &[apply(int(2), "**", var(K)), apply(int(2), "*", var(K)), apply(var(K), "+", int(1))]),
        ),
        4 => {
            (least[0], takes_k) = (Some(0), false);
            clauses += &format!(" for k in 0..{}-1", heap.0);
            also(apply(var(K), "<", heap.clone()));
            var(K)
        }
        5 => {
            let list = [random.i64(1..3), random.i64(1..6), random.i64(3..9)];
            clauses += &format!(" for k in {{{}, {}, {}}}", list[0], list[1], list[2]);
            also(Term(String::new(), Rc::new(move |values| Some(list.contains(&values[K]).into()))));
            less(pivot, var(K))
        }
        6 => {
            let (low, high) =
                (random.i64(1..4), if plain { int(random.i64(2..9)) } else { number(random, &[0, size - 1], 1) });
            clauses += &format!(" for k in {low}..{}", high.0);
            least[0] = Some(low);
            also(apply(var(K), "<=", high));
            less(pivot, var(K))
        }
        _ => less(pivot, var(K)),
    };
    let mut choices = Vec::from_iter(least[0].map(|_| K));
    if with_j {
        let high = pick(random, &[int(2), var((pivot + 1) % size)]);
        clauses += &format!(" for j in 0..{}", high.0);
        least[1] = Some(0);
        also(apply(var(J), "<=", high));
        choices.push(J);
    }
    let result = |axis: usize| {
        let amount = if choices.is_empty() || !takes_k || random.u32(..4) == 0 {
            int(random.i64(1..3))
        } else {
            var(pick(random, &choices))
        };
        match random.u32(..9) {
            _ if axis == pivot => fallen.clone(),
            0..3 => less(axis, amount),
            3 if may_rise && axis > pivot && amount.0 != "j" => {
                pick(random, &[apply(var(axis), "+", amount.clone()), apply(int(2), "*", amount)])
            }
            4 if !plain => pick(random, &[apply(var(axis), "/", amount.clone()), apply(var(axis), "min", amount)]),
            _ => var(axis),
        }
    };
    let mut parts = vec![(0..size).map(result).collect::<Vec<Term>>()];
    if may_split && least[0].is_some() && random.bool() {
        let rest = apply(apply(heap.clone(), "-", fallen), "-", int(1));
        parts.push(
            (0..size).map(|axis| if axis == pivot { rest.clone() } else { apply(var(axis), "/", int(2)) }).collect(),
        );
    }
    let vars = if plain { choices } else { [choices, (0..size).collect()].concat() };
    if !vars.is_empty() && random.u32(..5) < 2 {
        let cond = condition(random, &vars, 1);
        clauses += &format!(" if {}", cond.0);
        also(cond);
    }
    let tuple = |part: &Vec<Term>| format!("({})", Vec::from_iter(part.iter().map(|term| term.0.clone())).join(", "));
    let to = Vec::from_iter(parts.iter().map(tuple)).join(", ");
    let to = if parts.len() > 1 { format!("split({to})") } else { to };
    Move { text: format!("({}) -> {to}{clauses}", NAMES[..size].join(", ")), parts, guard, least }
}

pub struct RandomGame {
    pub text: String,
    pub size: usize,
    pub splits: bool,
    moves: Vec<Move>,
    orders: Vec<Vec<usize>>,
    legal: Term,
    end: Term,
}

impl RandomGame {
    pub fn new(seed: u64) -> Rc<Self> {
        let random = &mut Rng::with_seed(seed);
        let (size, plain) = (pick(random, &[1, 1, 2, 2, 2, 3]), random.u32(..3) == 0);
        let (symmetric, may_split) = (size > 1 && random.u32(..3) == 0, !plain && size < 3 && random.u32(..5) == 0);
        let may_rise = !symmetric && !plain && !may_split;
        let moves: Vec<Move> =
            (0..random.usize(1..4)).map(|_| random_move(random, size, may_rise, plain, may_split)).collect();
        let mut optional = || (!plain && random.u32(..6) == 0).then(|| condition(random, &Vec::from_iter(0..size), 1));
        let (legal, end) = (optional(), optional());
        Self::written(moves, legal, end, symmetric, |lines| random.shuffle(lines))
    }

    #[allow(dead_code, reason = "only the solvers' own tests make games of a given shape")]
    pub fn of(moves: Vec<Move>, legal: Option<Term>, end: Option<Term>, symmetric: bool) -> Rc<Self> {
        Self::written(moves, legal, end, symmetric, |_| {})
    }

    fn written(
        moves: Vec<Move>,
        legal: Option<Term>,
        end: Option<Term>,
        symmetric: bool,
        arrange: impl FnOnce(&mut [String]),
    ) -> Rc<Self> {
        let size = moves[0].parts[0].len();
        let mut lines: Vec<String> = moves.iter().map(|rule| rule.text.clone()).collect();
        lines.extend(legal.iter().map(|cond| format!("legal {}", cond.0)));
        lines.extend(end.iter().map(|cond| format!("end {}", cond.0)));
        lines.extend(symmetric.then(|| "symmetric".to_owned()));
        arrange(&mut lines);
        let (legal, end) = (legal.unwrap_or(int(1)), end.unwrap_or(int(0)));
        let all = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];
        let orders =
            all[..if symmetric { [1, 1, 2, 6][size] } else { 1 }].iter().map(|order| order[..size].to_vec()).collect();
        let splits = moves.iter().any(|rule| rule.parts.len() > 1);
        Rc::new(Self { text: lines.join("\n"), size, splits, moves, orders, legal, end })
    }

    fn reordered(position: &[u64], order: &[usize]) -> [i64; 5] {
        std::array::from_fn(|index| order.get(index).map_or(0, |&axis| position[axis] as i64))
    }

    pub fn is_legal(&self, position: &[u64]) -> bool {
        self.orders.iter().all(|order| self.legal.1(&Self::reordered(position, order)) == Some(1))
    }

    fn options(&self, position: &[u64]) -> Vec<Vec<Part>> {
        let mut options = Vec::new();
        if self.orders.iter().any(|order| self.end.1(&Self::reordered(position, order)) == Some(1)) {
            return options;
        }
        let most = *position.iter().max().unwrap().max(&2) as i64;
        for (order, rule) in self.orders.iter().flat_map(|order| self.moves.iter().map(move |rule| (order, rule))) {
            let mut values = Self::reordered(position, order);
            let [ks, js] = rule.least.map(|least| least.map_or(0..=0, |least| least..=most));
            for (k, j) in ks.flat_map(|k| js.clone().map(move |j| (k, j))) {
                (values[K], values[J]) = (k, j);
                let part = |results: &Vec<Term>| {
                    let mut part = vec![0; self.size];
                    for (result, &axis) in results.iter().zip(order) {
                        part[axis] = result.1(&values)?.try_into().ok()?;
                    }
                    self.is_legal(&part).then_some(part)
                };
                if rule.guard.1(&values) == Some(1) {
                    options.extend(rule.parts.iter().map(part).collect::<Option<Vec<Part>>>());
                }
            }
        }
        options
    }

    pub fn rules(self: &Rc<Self>) -> Rules {
        let game = Rc::clone(self);
        Box::new(move |position| game.options(position))
    }
}
