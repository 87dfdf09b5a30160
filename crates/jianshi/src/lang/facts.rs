//! Linear reasoning about a rule: what follows from its guard, for every position.
//!
//! The method is Fourier–Motzkin elimination, with each operation as one more unknown. It may fail
//! to see a truth, but never claims a falsehood.

use dashu_base::{BitTest, DivEuclid, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::interval::{ENDLESS, Interval};
use super::operation::{MAX_BITS, Op};
use crate::caps;

/// Elimination can square the count of inequalities, so it gives up beyond this many.
pub(super) const MAX_INEQUALITIES: usize = 300;

/// Over the integers, 2x − 1 ≥ 0 is x − 1 ≥ 0.
fn tightened(mut expr: Expr) -> Expr {
    expr.terms.retain(|(_, factor)| !factor.is_zero());
    let common = expr.terms.iter().fold(UBig::ZERO, |common, (_, factor)| common.gcd(factor.unsigned_abs()));
    if common > UBig::ONE {
        let common = IBig::from(common);
        expr.terms.iter_mut().for_each(|(_, factor)| *factor /= &common);
        expr.constant = expr.constant.div_euclid(common);
    }
    expr
}

/// Some consequences of the `inequalities`, each "≥ 0", in which `unknown` is no longer a term.
pub(super) fn eliminate(inequalities: Vec<Expr>, unknown: &Atom) -> Vec<Expr> {
    let (mut kept, mut lower, mut upper) = (Vec::new(), Vec::new(), Vec::new());
    for expr in inequalities.into_iter().map(tightened) {
        match expr.coefficient(unknown) {
            factor if factor.is_zero() => kept.push(expr),
            factor if factor > IBig::ZERO => lower.push((factor, expr)),
            factor => upper.push((-factor, expr)),
        }
    }
    let pairs = lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high)));
    let combined = pairs.map(|(low, high)| tightened(low.1.clone().times(&high.0) + high.1.clone().times(&low.0)));
    let room = MAX_INEQUALITIES.saturating_sub(kept.len());
    kept.extend(combined.take(room).filter(|expr| expr.terms.iter().all(|(_, factor)| factor.bit_len() <= MAX_BITS)));
    kept.sort();
    kept.dedup();
    kept
}

fn is_impossible(mut inequalities: Vec<Expr>) -> bool {
    loop {
        if inequalities.iter().any(|expr| expr.as_constant().is_some_and(|value| *value < IBig::ZERO)) {
            return true;
        }
        let unknowns = inequalities.iter().filter_map(|expr| expr.terms.last()).map(|(atom, _)| atom);
        let Some(unknown) = unknowns.max().cloned() else { return false };
        inequalities = eliminate(inequalities, &unknown);
    }
}

/// The bounds that follow if the `sides` of an `or` each set one expression to a constant, as in `n in {2, 3}`.
fn hull(sides: &[Cond]) -> Option<[Expr; 2]> {
    let Cond::Zero(first) = sides.first()? else { return None };
    let offset = |side: &Cond| match side {
        Cond::Zero(expr) if expr.terms == first.terms => Some(expr.constant.clone()),
        _ => None,
    };
    let offsets = sides.iter().map(offset).collect::<Option<Vec<IBig>>>()?;
    let plus = |offset: &IBig| Expr { terms: first.terms.clone(), constant: offset.clone() };
    Some([plus(offsets.iter().max()?), -plus(offsets.iter().min()?)])
}

#[derive(Clone)]
pub(super) struct Facts {
    ranges: Vec<Interval>,
    inequalities: Vec<Expr>,
    /// Expressions that are not 0.
    nonzero: Vec<Expr>,
}

impl Facts {
    /// What is known where all the `conds` hold and no coordinate is negative.
    pub(super) fn new<'a>(conds: impl IntoIterator<Item = &'a Cond>, coordinates: usize, variables: usize) -> Self {
        let mut ranges = vec![Interval::ALL; variables];
        ranges[..coordinates].fill(Interval::new(0, ENDLESS));
        let mut facts = Self { ranges, inequalities: (0..coordinates).map(Expr::var).collect(), nonzero: Vec::new() };
        for cond in conds.into_iter().take(MAX_INEQUALITIES) {
            match cond {
                Cond::NotNegative(expr) => facts.inequalities.push(expr.clone()),
                Cond::Zero(expr) => facts.inequalities.extend([expr.clone(), -expr.clone()]),
                Cond::NotZero(expr) => facts.nonzero.push(expr.clone()),
                Cond::Any(sides) => facts.inequalities.extend(hull(sides).into_iter().flatten()),
                Cond::All(_) => {}
            }
        }
        facts.narrow();
        for expr in facts.nonzero.clone() {
            let range = Interval::of(&expr, &facts.ranges);
            facts.inequalities.extend((range.low >= 0).then(|| expr.clone() - 1.into()));
            facts.inequalities.extend((range.high <= 0).then(|| -expr - 1.into()));
        }
        facts.narrow();
        facts
    }

    fn narrow(&mut self) {
        for expr in self.inequalities.iter().filter(|expr| expr.terms.len() <= 8) {
            for (atom, _) in &expr.terms {
                if let Atom::Var(var) = *atom
                    && let Some((factor, rest)) = expr.linear_in(var)
                {
                    Interval::narrow(&mut self.ranges, var, &factor, &rest);
                }
            }
        }
    }

    pub(super) fn assume_zero(&mut self, expr: Expr) {
        self.inequalities.extend([expr.clone(), -expr]);
    }

    /// Is `expr` at least 0 wherever the facts hold?
    pub(super) fn imply(&self, expr: &Expr) -> bool {
        if Interval::of(expr, &self.ranges).low >= 0 {
            return true;
        } else if caps::check().is_err() {
            return false;
        }
        let mut inequalities = self.inequalities.clone();
        inequalities.push(-expr.clone() - 1.into());
        let mut calls = Vec::new();
        inequalities
            .iter()
            .for_each(|expr| expr.each_atom(&mut |atom| calls.extend(matches!(atom, Atom::Call(..)).then_some(atom))));
        calls.sort();
        calls.dedup();
        if calls.len() > 40 {
            return false;
        }
        let about_calls: Vec<Expr> = calls.into_iter().flat_map(|call| self.about(call)).collect();
        inequalities.extend(about_calls);
        is_impossible(inequalities)
    }

    /// Linear inequalities that an operation's value obeys.
    fn about(&self, call: &Atom) -> Vec<Expr> {
        let Atom::Call(op, arguments) = call else { return Vec::new() };
        let (value, range, [x, y]) =
            (|| Expr::atom(call.clone()), Interval::of_atom(call, &self.ranges), (**arguments).clone());
        let [x_low, y_low] = [&x, &y].map(|argument| Interval::of(argument, &self.ranges).low);
        let mut known = match (op, y.as_constant()) {
            (Op::Divide, Some(divisor)) if y_low > 0 => {
                let rest = x - value().times(divisor);
                vec![y.clone() - 1.into() - rest.clone(), rest]
            }
            (Op::Divide, _) if x_low >= 0 && y_low > 0 => vec![x - value().times(&y_low.into())],
            (Op::Modulo, _) if x_low >= 0 && y_low >= 0 => vec![x - value(), y - 1.into() - value()],
            (Op::Multiply, _) if x_low >= 0 && y_low >= 0 => {
                vec![value() - x.times(&y_low.into()), value() - y.times(&x_low.into())]
            }
            (Op::Min, _) => vec![x - value(), y - value()],
            (Op::Max, _) => vec![value() - x, value() - y],
            (Op::Abs, _) => vec![value() - x.clone(), value() + x],
            (Op::Isqrt | Op::Popcount, _) => vec![x - value()],
            _ => Vec::new(),
        };
        known.extend((range.low > -ENDLESS).then(|| value() - range.low.into()));
        known.extend((range.high < ENDLESS).then(|| Expr::from(range.high) - value()));
        known
    }
}
