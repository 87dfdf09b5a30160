//! What a condition comes to once one of its variables is large.

use dashu_base::{DivEuclid, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::operation::Op;

/// `expr` ≥ 0 with a division by a constant multiplied out, where one term is just that.
pub(super) fn undivided(expr: &Expr) -> Expr {
    let rewritten = expr.terms.iter().find_map(|(atom, factor)| {
        let Atom::Call(Op::Divide, arguments) = atom else { return None };
        let divisor = arguments[1].as_constant().filter(|divisor| **divisor > IBig::ZERO)?;
        let rest = (expr.clone() - Expr::atom(atom.clone()).times(factor)).times(divisor);
        match i8::try_from(factor) {
            Ok(1) => Some(rest + arguments[0].clone()),
            Ok(-1) => Some(rest + Expr::from(divisor - IBig::ONE) - arguments[0].clone()),
            _ => None,
        }
    });
    rewritten.unwrap_or_else(|| expr.clone())
}

/// The condition as it stands when `var` exceeds the size of every expression added to `limits`.
/// `None` unless each comparison is linear in `var`.
pub(super) fn eventually(cond: &Cond, var: usize, limits: &mut Vec<Expr>) -> Option<Cond> {
    let mut grows = |expr: &Expr| {
        let (factor, rest) = expr.linear_in(var).filter(|(factor, _)| !factor.is_zero() && expr.is_total())?;
        limits.push(rest);
        Some(factor > IBig::ZERO)
    };
    let holds = match cond {
        _ if !cond.uses(&|other| other == var) => return Some(cond.clone()),
        Cond::NotNegative(expr) => grows(&undivided(expr))?,
        Cond::Zero(expr) => grows(expr).map(|_| false)?,
        Cond::NotZero(expr) => grows(expr).map(|_| true)?,
        Cond::All(parts) | Cond::Any(parts) => {
            let parts = parts.iter().map(|part| eventually(part, var, limits)).collect::<Option<Vec<Cond>>>()?;
            return Some(if matches!(cond, Cond::All(_)) { Cond::all(parts) } else { Cond::any(parts) });
        }
    };
    Some(if holds { Cond::TRUE } else { Cond::FALSE })
}

/// A condition on one number, cut into stretches on each of which it repeats.
pub(crate) struct Stretches {
    /// Where each begins, ascending from 0.
    pub(crate) starts: Vec<UBig>,
    pub(crate) period: UBig,
}

/// A period of an expression in one number, if that number occurs only under `%`.
fn period(expr: &Expr) -> Option<UBig> {
    expr.terms.iter().try_fold(UBig::ONE, |so_far, (atom, _)| {
        let Atom::Call(op, arguments) = atom else { return None };
        let own = match arguments[1].as_constant() {
            Some(modulus) if *op == Op::Modulo && !modulus.is_zero() && arguments[0].is_linear() => {
                modulus.unsigned_abs()
            }
            _ => common_multiple(period(&arguments[0])?, period(&arguments[1])?),
        };
        Some(common_multiple(so_far, own))
    })
}

fn common_multiple(left: UBig, right: UBig) -> UBig {
    &left / (&left).gcd(&right) * right
}

impl Stretches {
    /// `None` unless each comparison is linear, or else periodic.
    pub(super) fn of(cond: &Cond) -> Option<Self> {
        let (mut stretches, mut exprs) = (Self { starts: vec![UBig::ZERO], period: UBig::ONE }, Vec::new());
        cond.each_expr(&mut |expr| exprs.push(expr));
        for expr in exprs {
            if let ([(_, factor)], true) = (&expr.terms[..], expr.is_linear()) {
                let root = (-&expr.constant * factor.signum()).div_euclid(factor * factor.signum());
                stretches.starts.extend([&root + 1, root].into_iter().filter_map(|start| UBig::try_from(start).ok()));
            } else {
                stretches.period = common_multiple(stretches.period, period(expr)?);
            }
        }
        stretches.starts.sort();
        stretches.starts.dedup();
        Some(stretches)
    }
}
