//! Cuts a rule into cases in which everything is linear.
//!
//! `min`, `max`, `abs`, `or` and `!=` each make two cases, which may overlap. A quotient by a constant becomes
//! one more choice, which its bounds hold to a single value.

use dashu_int::IBig;

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::facts::Facts;
use super::operation::Op;
use super::rule::Rule;

/// Each case costs a table some work at every row, so rules with more are left to the grid.
const MOST_CASES: usize = 96;
/// Cutting stops after so many steps, most of which end in an impossible case.
const MOST_STEPS: usize = 1000;
/// Reasoning about a longer rule takes more time than a quicker table is likely to save.
const LONGEST_RULE: usize = 400;

/// A move to one part. It exists for each value of the choices at which no bound is negative.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    /// The coordinates and then the choices.
    pub(super) variables: usize,
    pub(super) results: Vec<Expr>,
    pub(super) bounds: Vec<Expr>,
}

/// Lists of bounds, one of which holds exactly when the condition does.
pub(super) fn alternatives(cond: &Cond) -> Option<Vec<Vec<Expr>>> {
    let found = match cond {
        Cond::NotNegative(expr) => vec![vec![expr.clone()]],
        Cond::Zero(expr) => vec![vec![expr.clone(), -expr.clone()]],
        Cond::NotZero(expr) => vec![vec![expr.clone() - 1.into()], vec![-expr.clone() - 1.into()]],
        Cond::Any(sides) => sides.iter().map(alternatives).collect::<Option<Vec<_>>>()?.concat(),
        Cond::All(parts) => {
            let mut found = vec![Vec::new()];
            for part in parts {
                let more = alternatives(part).filter(|more| more.len() * found.len() <= MOST_CASES)?;
                found = found.iter().flat_map(|old| more.iter().map(|new| [&old[..], new].concat())).collect();
            }
            found
        }
    };
    (found.len() <= MOST_CASES).then_some(found)
}

fn replaced(expr: &Expr, atom: &Atom, value: &Expr) -> Expr {
    expr.replace_atoms(&|other| (other == atom).then(|| value.clone()))
}

/// The two expressions of which an operation is the larger or the smaller, and whether it is the larger.
fn extremum(atom: &Atom) -> Option<(Expr, Expr, bool)> {
    let Atom::Call(op, arguments) = atom else { return None };
    let [left, right] = (**arguments).clone();
    match op {
        Op::Min => Some((left, right, false)),
        Op::Max => Some((left, right, true)),
        Op::Abs => Some((left.clone(), -left, true)),
        _ => None,
    }
}

/// The dividend and the divisor of a quotient or a remainder by a positive constant.
fn division(atom: &Atom, wanted: Op) -> Option<(&Expr, &IBig)> {
    let Atom::Call(op, arguments) = atom else { return None };
    let divisor = arguments[1].as_constant().filter(|divisor| **divisor > IBig::ZERO && *op == wanted)?;
    Some((&arguments[0], divisor))
}

/// Bounds that together say the same with one operation less, where that needs no cases:
/// k ≤ min(x, y) is k ≤ x and k ≤ y, and k ≤ x/m is m·k ≤ x.
fn without_an_operation(bound: &Expr) -> Option<Vec<Expr>> {
    bound.terms.iter().find_map(|(atom, factor)| {
        let mut rest = bound.clone();
        rest.terms.retain(|(other, _)| other != atom);
        if let Some((left, right, is_larger)) = extremum(atom) {
            let holds_for_both = is_larger == (*factor < IBig::ZERO);
            return holds_for_both.then(|| vec![rest.clone() + left.times(factor), rest + right.times(factor)]);
        }
        let (dividend, divisor) = division(atom, Op::Divide)?;
        let scaled = rest.times(divisor);
        match i8::try_from(factor) {
            Ok(1) => Some(vec![scaled + dividend.clone()]),
            Ok(-1) => Some(vec![scaled + (divisor - 1u8).into() - dividend.clone()]),
            _ => None,
        }
    })
}

impl Case {
    pub(super) fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        Self {
            variables: self.variables,
            results: self.results.iter().map(&change).collect(),
            bounds: self.bounds.iter().map(&change).collect(),
        }
    }

    fn with(mut self, bound: Expr) -> Self {
        self.bounds.push(bound);
        self
    }

    /// What holds when this move is made from a position at which all of `given` hold.
    pub(super) fn facts(&self, given: &[Cond]) -> Facts {
        let bounds: Vec<Cond> = self.bounds.iter().cloned().map(Cond::NotNegative).collect();
        Facts::new(bounds.iter().chain(given), self.results.len(), self.variables)
    }

    /// The cases that replace this one when an operation is taken out, unless no linear case can stand for it.
    fn cut_at(&self, atom: &Atom) -> Option<Vec<Self>> {
        if let Some((left, right, is_larger)) = extremum(atom) {
            let where_it_is = |chosen: &Expr, other: &Expr| {
                let lead = chosen.clone() - other.clone();
                self.map(|expr| replaced(expr, atom, chosen)).with(if is_larger { lead } else { -lead })
            };
            return Some(vec![where_it_is(&left, &right), where_it_is(&right, &left)]);
        }
        let as_quotient = division(atom, Op::Divide);
        let (dividend, divisor) = as_quotient.or(division(atom, Op::Modulo))?;
        let quotient = Expr::var(self.variables);
        let remainder = dividend.clone() - quotient.clone().times(divisor);
        let value = if as_quotient.is_some() { &quotient } else { &remainder };
        let case = Self { variables: self.variables + 1, ..self.map(|expr| replaced(expr, atom, value)) };
        Some(vec![case.with(Expr::from(divisor - 1u8) - remainder.clone()).with(remainder)])
    }

    /// The cases after one step of cutting, or none of them if this one is linear already.
    fn step(&self) -> Option<Vec<Self>> {
        for (index, bound) in self.bounds.iter().enumerate() {
            if let Some(simpler) = without_an_operation(bound) {
                let mut case = self.clone();
                case.bounds.splice(index..=index, simpler);
                return Some(vec![case]);
            }
        }
        let mut atoms = self.results.iter().chain(&self.bounds).flat_map(|expr| &expr.terms).map(|(atom, _)| atom);
        match atoms.find(|atom| matches!(atom, Atom::Call(..))) {
            Some(operation) => self.cut_at(operation),
            None => Some(Vec::new()),
        }
    }
}

/// The linear cases that together make these rules, from positions at which all of `given` hold.
pub(super) fn cases<'a>(rules: impl Iterator<Item = &'a Rule>, given: &[Cond]) -> Option<Vec<Case>> {
    let mut pending = Vec::new();
    for rule in rules {
        let [results] = &rule.parts[..] else { return None };
        let is_total = results.iter().all(Expr::is_total) && rule.guard.iter().all(Cond::is_total);
        if !is_total || rule.size() > LONGEST_RULE || pending.len() > MOST_CASES {
            return None;
        }
        for bounds in alternatives(&Cond::All(rule.guard.clone()))? {
            pending.push(Case { variables: rule.variables(), results: results.clone(), bounds });
        }
    }
    let mut cases = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(mut case) = pending.pop() else { return Some(cases) };
        let simpler = case.step()?;
        if !simpler.is_empty() {
            pending.extend(simpler);
            continue;
        }
        case.bounds.sort();
        case.bounds.dedup();
        let is_impossible = case.facts(given).imply(&(-1).into());
        if !is_impossible && !cases.contains(&case) {
            cases.push(case);
        }
        if cases.len() > MOST_CASES {
            return None;
        }
    }
    None
}
