//! Random games of the shapes that have engines of their own, which wholly random rules seldom have.

use std::rc::Rc;

use fastrand::Rng;

use super::random_rules::{J, K, Move, NAMES, RandomGame, Term, apply, int, pick, var};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Linear moves with `min`, `max`, quotients, two choices, `legal` and `end`.
    Linear,
    /// One number limits the next move.
    Licence,
    Divisors,
    /// A heap splits in three.
    Partitions,
    /// A list of amounts.
    Amounts,
}

pub const SHAPES: [Shape; 5] = [Shape::Linear, Shape::Licence, Shape::Divisors, Shape::Partitions, Shape::Amounts];

fn minus(left: Term, right: Term) -> Term {
    apply(left, "-", right)
}

fn times(factor: i64, term: Term) -> Term {
    apply(int(factor), "*", term)
}

/// Each choice runs over its range, which must lie between 0 and the largest number.
fn rule(parts: Vec<Vec<Term>>, ranges: &[(usize, i64, Term)], conds: Vec<Term>) -> Move {
    let size = parts[0].len();
    let tuple = |part: &Vec<Term>| format!("({})", Vec::from_iter(part.iter().map(|term| term.0.clone())).join(", "));
    let to = Vec::from_iter(parts.iter().map(tuple)).join(", ");
    let to = if parts.len() > 1 { format!("split({to})") } else { to };
    let mut text = format!("({}) -> {to}", NAMES[..size].join(", "));
    let mut guard = int(1);
    let mut least = [None; 2];
    for (choice, low, high) in ranges {
        text += &format!(" for {} in {low}..{}", NAMES[*choice], high.0);
        guard = apply(guard, "and", apply(var(*choice), "<=", high.clone()));
        least[choice - K] = Some(*low);
    }
    if let Some(cond) = conds.into_iter().reduce(|left, right| apply(left, "and", right)) {
        text += &format!(" if {}", cond.0);
        guard = apply(guard, "and", cond);
    }
    Move { text, parts, guard, least }
}

fn linear_move(random: &mut Rng, size: usize) -> Move {
    let pivot = random.usize(..size);
    let other = var((pivot + random.usize(1..size)) % size);
    let heap = var(pivot);
    let (left, mut ranges) = match random.u32(..8) {
        0 => (minus(heap.clone(), int(random.i64(1..3))), Vec::new()),
        1 => (minus(heap.clone(), times(2, var(K))), vec![(K, 1, heap.clone())]),
        2..5 => (var(K), vec![(K, 0, minus(heap.clone(), int(1)))]),
        _ => (minus(heap.clone(), var(K)), vec![(K, 1, heap.clone())]),
    };
    let taken = minus(heap.clone(), left.clone());
    let mut conds = Vec::new();
    let mut results: Vec<Term> = (0..size).map(var).collect();
    for axis in (0..size).filter(|&axis| axis != pivot) {
        results[axis] = match random.u32(..14) {
            0 | 1 => minus(var(axis), taken.clone()),
            2 | 3 => apply(var(axis), "min", left.clone()),
            4 => apply(minus(var(axis), taken.clone()), "max", int(0)),
            5 => pick(random, &[apply(var(axis), "/", int(2)), minus(var(axis), int(1)), int(0)]),
            6 if ranges.len() == 1 => {
                ranges.push((J, 0, var(axis)));
                conds.extend(random.bool().then(|| apply(taken.clone(), "<=", var(J))));
                conds.extend(random.bool().then(|| apply(var(J), "<", apply(times(2, taken.clone()), "+", int(2)))));
                minus(var(axis), var(J))
            }
            _ => var(axis),
        };
    }
    results[pivot] = left.clone();
    let optional = [
        apply(taken.clone(), "<=", other.clone()),
        apply(taken.clone(), "<=", apply(heap.clone(), "/", int(2))),
        apply(taken.clone(), "<=", int(3)),
        apply(taken, ">", int(2)),
        apply(heap.clone(), pick(random, &[">=", "!=", "<"]), other.clone()),
        apply(left, pick(random, &[">=", "!=", "<"]), other),
    ];
    conds.extend((random.u32(..3) == 0).then(|| pick(random, &optional)));
    rule(vec![results], &ranges, conds)
}

fn licensed_move(random: &mut Rng, size: usize) -> Move {
    let heap = random.usize(..size - 1);
    let licence = var(size - 1);
    let (left, range) = if random.bool() {
        (minus(var(heap), var(K)), (K, 1, var(heap)))
    } else {
        (var(K), (K, 0, minus(var(heap), int(1))))
    };
    let taken = minus(var(heap), left.clone());
    let mut results: Vec<Term> = (0..size).map(var).collect();
    let twice = times(2, taken.clone());
    let next = [twice.clone(), taken.clone(), int(2), apply(twice.clone(), "min", left.clone()), minus(twice, int(3))];
    results[size - 1] = pick(random, &next);
    results[heap] = left;
    let allowed = [
        apply(taken.clone(), "<=", licence.clone()),
        apply(taken.clone(), "<", times(3, licence.clone())),
        apply(times(2, taken.clone()), "<=", apply(licence.clone(), "+", int(1))),
        apply(taken, "<=", apply(licence.clone(), "min", int(4))),
        apply(licence, ">", int(3)),
    ];
    rule(vec![results], &[range], vec![pick(random, &allowed)])
}

fn divisor_move(random: &mut Rng, size: usize) -> Move {
    let dividends = [var(0), var(0), var(size - 1), apply(var(0), "+", int(1)), minus(var(0), int(70))];
    let dividend = pick(random, &dividends);
    let divisor = pick(random, &[var(K), var(K), apply(var(K), "+", int(1)), times(2, var(K)), minus(var(K), int(5))]);
    let mut ranges = vec![(K, random.i64(1..3), var(0))];
    let divides = match random.u32(..6) {
        0 => apply(apply(dividend, "gcd", divisor.clone()), "==", divisor),
        1 => apply(apply(apply(dividend.clone(), "/", divisor.clone()), "*", divisor), "==", dividend),
        2 if size == 1 => {
            ranges.push((J, 1, var(0)));
            apply(apply(divisor, "*", var(J)), "==", dividend)
        }
        _ => apply(apply(dividend, "%", divisor), "==", int(0)),
    };
    let mut results: Vec<Term> = (0..size).map(var).collect();
    results[0] = pick(random, &[minus(var(0), var(K)), minus(var(K), int(1))]);
    rule(vec![results], &ranges, vec![divides])
}

fn partition_move(random: &mut Rng) -> Move {
    let least = random.i64(0..3);
    let total = minus(var(0), int(random.i64(i64::from(least == 0)..4)));
    let (first, second) = (var(K), if random.bool() { var(J) } else { minus(var(J), var(K)) });
    let third = minus(minus(total, first.clone()), second.clone());
    let mut conds = vec![apply(second.clone(), ">=", int(least)), apply(third.clone(), ">=", int(least))];
    // The last two leave some partitions out, and must not be taken for this shape.
    let optional = [
        apply(first.clone(), "<=", second.clone()),
        apply(third.clone(), "<=", first.clone()),
        apply(first.clone(), "<", second.clone()),
        apply(first.clone(), "<=", int(3)),
    ];
    conds.extend(optional.into_iter().filter(|_| random.u32(..4) == 0));
    rule(vec![vec![first], vec![second], vec![third]], &[(K, least, var(0)), (J, 0, var(0))], conds)
}

fn amounts_move(random: &mut Rng) -> Move {
    let is_allowed =
        apply(apply(var(K), "+", int(random.i64(0..3))), pick(random, &["square", "prime", "fibonacci"]), int(0));
    rule(vec![vec![minus(var(0), var(K))]], &[(K, 1, var(0))], vec![is_allowed])
}

pub fn shaped_game(shape: Shape, seed: u64) -> Rc<RandomGame> {
    let random = &mut Rng::with_seed(seed);
    let size = match shape {
        Shape::Linear | Shape::Licence => pick(random, &[2, 2, 3]),
        Shape::Divisors => pick(random, &[1, 1, 2]),
        Shape::Partitions | Shape::Amounts => 1,
    };
    let count = if shape == Shape::Linear { random.usize(2..5) } else { random.usize(1..3) };
    let one_move = |_| match shape {
        Shape::Linear => linear_move(random, size),
        Shape::Licence => licensed_move(random, size),
        Shape::Divisors => divisor_move(random, size),
        Shape::Partitions => partition_move(random),
        Shape::Amounts => amounts_move(random),
    };
    let moves = (0..count).map(one_move).collect();
    if shape != Shape::Linear {
        return RandomGame::of(moves, None, None, false);
    }
    let [a, b, last] = [var(0), var(1), var(size - 1)];
    let conds = [
        apply(a.clone(), "!=", b.clone()),
        apply(apply(a.clone(), ">=", b.clone()), "and", apply(b.clone(), ">=", last.clone())),
        apply(apply(a.clone(), "+", last.clone()), ">", int(2)),
        apply(a.clone(), "<=", apply(times(2, last.clone()), "+", int(5))),
        apply(apply(a.clone(), "%", int(3)), "!=", int(1)),
    ];
    let legal = random.bool().then(|| pick(random, &conds));
    let conds = [apply(a.clone(), "==", last.clone()), apply(b, "==", int(0)), apply(apply(a, "+", last), "<", int(4))];
    let end = (random.u32(..4) == 0).then(|| pick(random, &conds));
    RandomGame::of(moves, legal, end, random.u32(..3) == 0)
}
