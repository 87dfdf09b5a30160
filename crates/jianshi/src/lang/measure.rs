//! Shows that a game ends, by finding measures that its moves lower in lexicographic order.
//!
//! Each part of a split must be lower than the position that it came from. A sum then gets lower
//! in the multiset order, which has no endless descent either.

use std::rc::Rc;

use super::cond::Cond;
use super::expr::Expr;
use super::facts::Facts;
use super::rule::Rule;

/// One part of one rule: what is known, and how far each coordinate falls.
#[derive(Clone)]
struct Descent {
    facts: Rc<Facts>,
    falls: Vec<Expr>,
}

impl Descent {
    fn fall(&self, weights: &[i64]) -> Expr {
        Expr::sum(self.falls.iter().zip(weights).map(|(fall, &weight)| fall.clone().times(&weight.into())))
    }
}

/// What could be proved about the direction of play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// Play always ends.
    pub(crate) ends: bool,
    /// Play ends, and no coordinate ever rises.
    pub(crate) shrinks: bool,
    /// Every move is downward in the lexicographic order of these coordinates.
    pub(crate) order: Option<Vec<usize>>,
}

/// The measures of an order that all moves descend, chosen greedily: any measure that no remaining
/// move raises may come next, and the moves that it surely lowers are then settled.
fn descend(mut moves: Vec<Descent>, measures: &[Vec<i64>]) -> Option<Vec<usize>> {
    let mut chosen = Vec::new();
    while !moves.is_empty() {
        let never_rises = |index: &usize| {
            !chosen.contains(index) && moves.iter().all(|step| step.facts.imply(&step.fall(&measures[*index])))
        };
        let next = (0..measures.len()).find(never_rises).filter(|_| chosen.len() <= measures[0].len() + 2)?;
        moves.retain_mut(|step| {
            let fall = step.fall(&measures[next]);
            let settled = step.facts.imply(&(fall.clone() - 1.into()));
            if !settled {
                Rc::make_mut(&mut step.facts).assume_zero(fall);
            }
            !settled
        });
        chosen.push(next);
    }
    Some(chosen)
}

/// Weighted sums worth trying, the plain sum first.
fn weightings(coordinates: usize) -> Vec<Vec<i64>> {
    let mut weightings = vec![vec![1; coordinates]];
    if coordinates <= 16 {
        for base in [2i64, 3, 10] {
            let rising: Vec<i64> = (0..coordinates as u32).map(|axis| base.pow(axis)).collect();
            weightings.extend([rising.iter().rev().copied().collect(), rising]);
        }
    }
    let limit: i64 = match coordinates {
        2 => 12,
        3 => 4,
        _ => return weightings,
    };
    let digits = |index: i64| (0..coordinates as u32).map(|axis| 1 + index / limit.pow(axis) % limit).collect();
    weightings.extend((1..limit.pow(coordinates as u32)).map(digits));
    weightings
}

/// `given` holds at every position that is moved from.
pub(super) fn progress(rules: &[Rule], given: &[Cond], coordinates: usize) -> Progress {
    let mut moves = Vec::new();
    for rule in rules {
        let facts = Rc::new(Facts::new(rule.guard.iter().chain(given), coordinates, rule.variables()));
        moves.extend(rule.parts.iter().map(|part| {
            let falls = part.iter().enumerate().map(|(axis, result)| Expr::var(axis) - result.clone());
            Descent { facts: Rc::clone(&facts), falls: falls.collect() }
        }));
    }
    let mut measures = weightings(coordinates);
    let never_rises = moves.iter().all(|step| step.falls.iter().all(|fall| step.facts.imply(fall)));
    if never_rises && descend(moves.clone(), &measures[..1]).is_some() {
        return Progress { ends: true, shrinks: true, order: Some((0..coordinates).collect()) };
    }
    let axes: Vec<Vec<i64>> =
        (0..coordinates).map(|axis| (0..coordinates).map(|other| i64::from(axis == other)).collect()).collect();
    let order = descend(moves.clone(), &axes).map(|mut order| {
        let rest: Vec<usize> = (0..coordinates).filter(|axis| !order.contains(axis)).collect();
        order.extend(rest);
        order
    });
    measures.splice(1..1, axes);
    let ends = order.is_some() || descend(moves, &measures).is_some();
    Progress { ends, shrinks: ends && never_rises, order }
}
