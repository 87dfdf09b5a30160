//! Conditions that hold a choice to the divisors of some number, so that the others need not be tried.

use dashu_int::IBig;

use super::code::{Formula, Registers};
use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::line::{Form, Line};
use super::operation::Op;
use super::rule::Rule;
use crate::number::primes::Divisors;

/// `divisor` divides `dividend`.
struct Divides<'a> {
    divisor: &'a Expr,
    dividend: Expr,
    /// What it is multiplied by, where the condition names that.
    cofactor: Option<&'a Expr>,
}

/// What a condition says about divisors: `x % k == 0`, `gcd(x, k) == k`, or `k*j == x`, where j may be `x / k`.
fn divisibilities(cond: &Cond) -> Vec<Divides<'_>> {
    let Cond::Zero(expr) = cond else { return Vec::new() };
    let mut found = Vec::new();
    for (atom, factor) in &expr.terms {
        let Atom::Call(op, arguments) = atom else { continue };
        let [left, right] = &**arguments;
        let mut rest = expr.clone();
        rest.terms.retain(|(other, _)| other != atom);
        if factor.is_zero() {
            continue;
        } else if *op == Op::Modulo && rest == Expr::default() {
            found.push(Divides { divisor: right, dividend: left.clone(), cofactor: None });
        }
        for (one, other) in [(left, right), (right, left)] {
            if *op == Op::Gcd && rest == -one.clone().times(factor) {
                found.push(Divides { divisor: one, dividend: other.clone(), cofactor: None });
            } else if *op == Op::Multiply {
                let is_unit = factor.sqr().is_one();
                let dividend = if *factor > IBig::ZERO { -rest.clone() } else { rest.clone() };
                found.push(Divides { divisor: one, dividend, cofactor: is_unit.then_some(other) });
            }
        }
    }
    found
}

/// The values of one choice that a condition leaves. They are only candidates, and must still be tested.
#[derive(Debug)]
pub(super) struct Candidates {
    /// The divisor is `slope`·choice + `rest`.
    slope: i64,
    rest: Formula,
    dividend: Formula,
    /// If this is known before the choice is made, only one divisor is possible.
    cofactor: Option<Formula>,
}

impl Candidates {
    /// For the choice `var`, given the variables before it.
    pub(super) fn of(rule: &Rule, var: usize) -> Option<Self> {
        let is_known = |expr: &Expr| !expr.uses(&|other| other >= var);
        rule.guard.iter().flat_map(divisibilities).find_map(|Divides { divisor, dividend, cofactor }| {
            let (slope, rest) = divisor.linear_in(var)?;
            let slope = i32::try_from(slope).ok().filter(|&slope| slope != 0)?.into();
            let cofactor = cofactor.filter(|cofactor| is_known(cofactor)).cloned().map(Formula::new);
            (is_known(&rest) && is_known(&dividend)).then(|| Self {
                slope,
                rest: Formula::new(rest),
                dividend: Formula::new(dividend),
                cofactor,
            })
        })
    }

    /// Lists them in ascending order. `None` if the condition is no help here, as every number divides 0.
    pub(super) fn list(&self, variables: &[i64], registers: &mut Registers, lists: &mut Divisors) -> Option<Vec<i64>> {
        let rest = self.rest.word(variables, registers).ok()?;
        let dividend = self.dividend.word(variables, registers).ok().filter(|&dividend| dividend != 0)?;
        let divisors: Vec<i128> = match &self.cofactor {
            Some(cofactor) => {
                let cofactor = cofactor.word(variables, registers).ok()?;
                i128::from(dividend).checked_div(cofactor.into()).into_iter().collect()
            }
            None => {
                let positive = lists.of(dividend.unsigned_abs()).iter().map(|&divisor| i128::from(divisor));
                positive.flat_map(|divisor| [divisor, -divisor]).collect()
            }
        };
        let slope = i128::from(self.slope);
        let multiples = divisors.into_iter().map(|divisor| divisor - i128::from(rest));
        let choices = multiples.filter(|multiple| multiple % slope == 0).map(|multiple| multiple / slope);
        let mut choices: Vec<i64> = choices.map(i64::try_from).collect::<Result<_, _>>().ok()?;
        choices.sort_unstable();
        Some(choices)
    }
}

/// A rule that would be a [`Line`], but that its choice must divide a linear function of the position.
#[derive(Debug)]
pub(crate) struct DivisorLine {
    pub(crate) line: Line,
    pub(crate) dividend: Form,
}

impl DivisorLine {
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let choice = rule.coordinates;
        let index = rule.guard.iter().position(|cond| matches!(cond, Cond::Zero(_)))?;
        let Cond::Zero(expr) = &rule.guard[index] else { return None };
        let [(Atom::Call(Op::Modulo, arguments), factor)] = &expr.terms[..] else { return None };
        let [dividend, divisor] = &**arguments;
        let (slope, rest) = divisor.linear_in(choice).filter(|(slope, _)| slope.sqr().is_one())?;
        let is_plain = expr.constant.is_zero() && !factor.is_zero() && rest.is_linear();
        if !is_plain || rule.choices.len() != 1 || dividend.uses(&|var| var == choice) {
            return None;
        }
        let mut others = rule.clone();
        others.guard.remove(index);
        let choosing_the_divisor = others.replace(choice, &(Expr::var(choice) - rest).times(&slope));
        Some(Self { line: Line::new(&choosing_the_divisor)?, dividend: Form::new(dividend, rule.coordinates)? })
    }
}
