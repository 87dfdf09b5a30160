//! The commonest rule, in a form that a table can evaluate in a few instructions: at most one
//! choice, and everything linear with small coefficients.

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::rule::Rule;

/// `constant` + `slope`·choice + the position's numbers times their `factors`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub(crate) slope: i64,
    constant: i64,
    factors: Vec<i64>,
}

impl Form {
    /// Within these limits, no value overflows at any position of a table that fits in memory.
    pub(super) fn new(expr: &Expr, coordinates: usize) -> Option<Self> {
        let factor = |var: usize| i16::try_from(expr.coefficient(&Atom::Var(var))).ok().map(i64::from);
        let constant = i64::try_from(&expr.constant)
            .ok()
            .filter(|constant| constant.unsigned_abs() < 1 << 40 && expr.is_linear())?;
        Some(Self {
            slope: factor(coordinates)?,
            constant,
            factors: (0..coordinates).map(factor).collect::<Option<_>>()?,
        })
    }

    /// The value where the choice is 0. Only a form made by [`Line::weighted`] can wrap, and adding
    /// the choice's share then wraps it back.
    #[inline]
    pub(crate) fn at(&self, position: &[i64]) -> i64 {
        self.factors
            .iter()
            .zip(position)
            .fold(self.constant, |sum, (factor, number)| sum.wrapping_add(factor.wrapping_mul(*number)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// None of these may be negative.
    bounds: Vec<Form>,
    results: Vec<Form>,
    has_choice: bool,
}

impl Line {
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        let ([part], 0 | 1) = (&rule.parts[..], rule.choices.len()) else { return None };
        let form = |expr: &Expr| Form::new(expr, rule.coordinates);
        let bounds = rule.guard.iter().map(|cond| if let Cond::NotNegative(expr) = cond { form(expr) } else { None });
        let mut bounds: Vec<Form> = bounds.collect::<Option<_>>()?;
        bounds.retain(|bound| bound.slope != 0 || bound.constant < 0 || bound.factors.iter().any(|&factor| factor < 0));
        let has_choice = !rule.choices.is_empty();
        let is_bounded = [-1, 1].iter().all(|&side| bounds.iter().any(|bound| bound.slope.signum() == side));
        let results = part.iter().map(form).collect::<Option<_>>()?;
        (is_bounded || !has_choice).then_some(Self { bounds, results, has_choice })
    }

    /// The least and the greatest choice, if there is a move.
    #[inline]
    pub(crate) fn choices(&self, position: &[i64]) -> Option<(i64, i64)> {
        let (mut low, mut high) = if self.has_choice { (i64::MIN, i64::MAX) } else { (0, 0) };
        for bound in &self.bounds {
            let rest = bound.at(position);
            match bound.slope {
                0 if rest < 0 => return None,
                0 => {}
                1 => low = low.max(-rest),
                -1 => high = high.min(rest),
                -2 => high = high.min(rest >> 1),
                slope @ 2.. => low = low.max(-rest.div_euclid(slope)),
                slope => high = high.min(rest.div_euclid(-slope)),
            }
        }
        (low <= high).then_some((low, high))
    }

    /// One form for each coordinate of the option.
    pub(crate) fn results(&self) -> &[Form] {
        &self.results
    }

    /// The sum of the option's numbers times these `weights`.
    pub(crate) fn weighted(&self, weights: &[i64]) -> Form {
        let sum = |part: &dyn Fn(&Form) -> i64| {
            self.results
                .iter()
                .zip(weights)
                .fold(0i64, |sum, (result, weight)| sum.wrapping_add(part(result).wrapping_mul(*weight)))
        };
        let factors = (0..weights.len()).map(|axis| sum(&|result| result.factors[axis])).collect();
        Form { slope: sum(&|result| result.slope), constant: sum(&|result| result.constant), factors }
    }
}
