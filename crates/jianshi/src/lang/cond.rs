//! Conditions, with every `not` pushed down into a comparison.

use dashu_int::IBig;

use super::expr::{Atom, Expr};
use super::operation::{Fault, Op};

/// `and` and `or` read from left to right and stop when the result is known, so a void expression
/// after that point does no harm. A number test is an operation worth 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cond {
    NotNegative(Expr),
    Zero(Expr),
    NotZero(Expr),
    All(Vec<Cond>),
    Any(Vec<Cond>),
}

impl Cond {
    pub(crate) const TRUE: Self = Self::All(Vec::new());
    pub(crate) const FALSE: Self = Self::Any(Vec::new());

    fn constant(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }

    /// `low <= high`.
    pub(crate) fn at_most(low: Expr, high: Expr) -> Self {
        Self::not_negative(high - low)
    }

    pub(crate) fn not_negative(expr: Expr) -> Self {
        expr.as_constant().map(|value| *value >= IBig::ZERO).map_or(Self::NotNegative(expr), Self::constant)
    }

    pub(crate) fn zero(expr: Expr) -> Self {
        match expr.terms.first() {
            None => Self::constant(expr.constant.is_zero()),
            Some((_, first)) if *first < IBig::ZERO => Self::Zero(-expr),
            Some(_) => Self::Zero(expr),
        }
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, all: bool) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match (part, all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => flat.extend(inner),
                (part, _) => flat.push(part),
            }
        }
        if flat.iter().all(Self::is_total) {
            if flat.contains(&Self::constant(!all)) {
                return Self::constant(!all);
            }
            flat.sort();
            flat.dedup();
        }
        match flat.len() {
            1 => flat.remove(0),
            _ if all => Self::All(flat),
            _ => Self::Any(flat),
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::NotNegative(expr) => Self::NotNegative(-expr - 1.into()),
            Self::Zero(expr) => Self::NotZero(expr),
            Self::NotZero(expr) => Self::Zero(expr),
            Self::All(parts) => Self::any(parts.into_iter().map(Self::negated)),
            Self::Any(parts) => Self::all(parts.into_iter().map(Self::negated)),
        }
    }

    pub(crate) fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match self {
            Self::NotNegative(expr) | Self::Zero(expr) | Self::NotZero(expr) => visit(expr),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_expr(visit)),
        }
    }

    pub(crate) fn is_total(&self) -> bool {
        let mut total = true;
        self.each_expr(&mut |expr| total &= expr.is_total());
        total
    }

    pub(crate) fn uses(&self, wanted: &impl Fn(usize) -> bool) -> bool {
        let mut found = false;
        self.each_expr(&mut |expr| found |= expr.uses(wanted));
        found
    }

    pub(crate) fn size(&self) -> usize {
        let mut size = 0;
        self.each_expr(&mut |expr| size += expr.size());
        size
    }

    pub(crate) fn substitute(&self, value: &impl Fn(usize) -> Expr) -> Self {
        self.map(&|expr| expr.substitute(value))
    }

    /// Changes the expression of every comparison.
    pub(crate) fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Self {
        match self {
            Self::NotNegative(expr) => Self::not_negative(change(expr)),
            Self::Zero(expr) => Self::zero(change(expr)),
            Self::NotZero(expr) => Self::zero(change(expr)).negated(),
            Self::All(parts) => Self::all(parts.iter().map(|part| part.map(change))),
            Self::Any(parts) => Self::any(parts.iter().map(|part| part.map(change))),
        }
    }

    /// Appends conditions that all hold exactly when this one does, as plain as they can be made:
    /// `abs(x) <= y` becomes `x <= y` and `-x <= y`, and likewise for `max` and `min`.
    pub(crate) fn push_conjuncts(self, conjuncts: &mut Vec<Self>) {
        match self {
            Self::All(parts) => parts.into_iter().for_each(|part| part.push_conjuncts(conjuncts)),
            Self::NotNegative(expr) => match cases(&expr) {
                Some(cases) => cases.into_iter().for_each(|case| Self::not_negative(case).push_conjuncts(conjuncts)),
                None => conjuncts.push(Self::NotNegative(expr)),
            },
            other => conjuncts.push(other),
        }
    }

    /// The truth by the plain definition, in big integers.
    pub(crate) fn exact(&self, value: &impl Fn(usize) -> IBig) -> Result<bool, Fault> {
        match self {
            Self::NotNegative(expr) => Ok(expr.exact(value)? >= IBig::ZERO),
            Self::Zero(expr) => Ok(expr.exact(value)?.is_zero()),
            Self::NotZero(expr) => Ok(!expr.exact(value)?.is_zero()),
            Self::All(parts) => parts.iter().try_fold(true, |holds, part| Ok(holds && part.exact(value)?)),
            Self::Any(parts) => parts.iter().try_fold(false, |holds, part| Ok(holds || part.exact(value)?)),
        }
    }
}

/// Two expressions whose minimum is `expr`, if it is short and has a term that takes the worse of two.
fn cases(expr: &Expr) -> Option<[Expr; 2]> {
    let mut calls = 0;
    expr.each_atom(&mut |atom| calls += usize::from(matches!(atom, Atom::Call(..))));
    expr.terms.iter().filter(|_| calls <= 4).find_map(|(atom, factor)| {
        let Atom::Call(op, arguments) = atom else { return None };
        let [left, right] = (**arguments).clone();
        let options = match op {
            Op::Abs if *factor < IBig::ZERO => [left.clone(), -left],
            Op::Max if *factor < IBig::ZERO => [left, right],
            Op::Min if *factor > IBig::ZERO => [left, right],
            _ => return None,
        };
        let mut rest = expr.clone();
        rest.terms.retain(|(other, _)| other != atom);
        Some(options.map(|option| rest.clone() + option.times(factor)))
    })
}
