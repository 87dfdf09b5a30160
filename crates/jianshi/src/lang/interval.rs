//! Bounds on expressions, given bounds on their variables.
//!
//! This is how a choice such as k in `n - k*k` or `n - 2**k` gets its limit: from some k on,
//! the bounds alone show that the move cannot exist.

use dashu_int::IBig;

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::operation::Op;

/// As an upper end, or negated as a lower end, this means no bound.
pub(super) const ENDLESS: i128 = 1 << 100;

/// Holds every value that is not void.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Interval {
    pub(super) const ALL: Self = Self { low: -ENDLESS, high: ENDLESS };

    pub(super) fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-ENDLESS, ENDLESS), high: high.clamp(-ENDLESS, ENDLESS) }
    }

    pub(super) fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    fn around(value: &IBig) -> Self {
        Self::point(value.try_into().unwrap_or(if *value < IBig::ZERO { -ENDLESS } else { ENDLESS }))
    }

    fn plus(self, other: Self) -> Self {
        Self::new(
            if self.low.min(other.low) == -ENDLESS { -ENDLESS } else { self.low + other.low },
            if self.high.max(other.high) == ENDLESS { ENDLESS } else { self.high + other.high },
        )
    }

    fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    fn times(self, other: Self) -> Self {
        let [a, b] = [self.low, self.high].map(|end| [end.saturating_mul(other.low), end.saturating_mul(other.high)]);
        Self::new(a[0].min(a[1]).min(b[0]).min(b[1]), a[0].max(a[1]).max(b[0]).max(b[1]))
    }

    fn at_least(self, low: i128) -> Self {
        Self::new(self.low.max(low), self.high.max(low))
    }

    fn call(op: Op, x: Self, y: Self) -> Self {
        let upper = |end: i128, finite: i128| if end == ENDLESS { ENDLESS } else { finite };
        match op {
            Op::Multiply => x.times(y),
            Op::Divide if y.low >= 0 => {
                let y = y.at_least(1);
                let by_largest =
                    |end: i128| if y.high == ENDLESS { -i128::from(end < 0) } else { end.div_euclid(y.high) };
                let low = if x.low == -ENDLESS { x.low } else { x.low.div_euclid(y.low).min(by_largest(x.low)) };
                Self::new(low, upper(x.high, x.high.div_euclid(y.low).max(by_largest(x.high))))
            }
            Op::Modulo if x.low >= 0 && x.high < y.low => x,
            Op::Modulo if y.low >= 0 => {
                Self::new(0, upper(y.high, y.high - 1).min(if x.low >= 0 { x.high } else { ENDLESS }).max(0))
            }
            Op::Power if x.low >= 0 => {
                let power = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 128) as u32);
                Self::new(if x.low == 0 { 0 } else { power(x.low, y.low) }, power(x.high.max(1), y.high))
            }
            Op::Xor => {
                let (x, y) = (x.at_least(0), y.at_least(0));
                Self::new(Self::call(Op::Abs, x.plus(y.negated()), y).low, x.plus(y).high)
            }
            Op::Min => Self::new(x.low.min(y.low), x.high.min(y.high)),
            Op::Max => Self::new(x.low.max(y.low), x.high.max(y.high)),
            Op::Gcd => {
                let limit = |side: Self| if side.low > 0 { side.high } else { ENDLESS };
                Self::new((x.low > 0 || y.low > 0).into(), limit(x).min(limit(y)))
            }
            Op::Abs => Self::new(x.low.max(-x.high).max(0), x.high.max(-x.low)),
            Op::Isqrt => Self::new(x.low.max(0).isqrt(), upper(x.high, x.high.max(0).isqrt())),
            Op::Popcount => Self::new((x.low > 0).into(), upper(x.high, x.high.clamp(0, 100))),
            Op::FloorPhi if x.low >= 0 => x.times(Self::new(1, 2)),
            Op::FloorSqrt if x.low >= 0 => x.times(Self::new(y.low.clamp(0, 1), y.high.max(1))),
            Op::IsSquare | Op::IsPrime | Op::IsFibonacci | Op::IsPower => Self::new(0, 1),
            _ => Self::ALL,
        }
    }

    pub(super) fn of_atom(atom: &Atom, variables: &[Self]) -> Self {
        match atom {
            Atom::Var(var) => variables[*var],
            Atom::Call(op, arguments) => {
                Self::call(*op, Self::of(&arguments[0], variables), Self::of(&arguments[1], variables))
            }
        }
    }

    pub(super) fn of(expr: &Expr, variables: &[Self]) -> Self {
        // Bounding k·k and −k apart would lose everything, so they are taken together as k·(k − 1).
        let squared = expr.terms.iter().rev().take(8).find_map(|(atom, factor)| match atom {
            Atom::Call(Op::Multiply, sides) if sides[0] == sides[1] && sides[0].constant.is_zero() => {
                match &sides[0].terms[..] {
                    [(base @ Atom::Var(_), one)] if one.is_one() => Some((atom, factor, base)),
                    _ => None,
                }
            }
            _ => None,
        });
        let mut sum = Self::around(&expr.constant);
        if let Some((_, factor, base)) = squared {
            let range = Self::of_atom(base, variables);
            sum = sum.plus(range.times(range.times(Self::around(factor)).plus(Self::around(&expr.coefficient(base)))));
        }
        let apart = expr
            .terms
            .iter()
            .filter(|(atom, _)| squared.is_none_or(|(square, _, base)| atom != square && atom != base));
        apart.fold(sum, |sum, (atom, factor)| sum.plus(Self::of_atom(atom, variables).times(Self::around(factor))))
    }

    /// Narrows the range of `var` to where `factor`·`var` + `rest` can be at least 0.
    pub(super) fn narrow(variables: &mut [Self], var: usize, factor: &IBig, rest: &Expr) {
        let (Ok(factor), most @ ..ENDLESS) = (i128::try_from(factor), Self::of(rest, variables).high) else { return };
        let range = &mut variables[var];
        if factor > 0 {
            range.low = range.low.max(-most.div_euclid(factor));
        } else if factor < 0 {
            range.high = range.high.min(most.div_euclid(factor.saturating_neg()));
        }
    }
}

/// False only if the condition holds nowhere within the bounds.
pub(super) fn may_hold(cond: &Cond, variables: &[Interval]) -> bool {
    match cond {
        Cond::NotNegative(expr) => Interval::of(expr, variables).high >= 0,
        Cond::Zero(expr) => matches!(Interval::of(expr, variables), Interval { low: ..=0, high: 0.. }),
        Cond::NotZero(expr) => Interval::of(expr, variables) != Interval::point(0),
        Cond::All(parts) => parts.iter().all(|part| may_hold(part, variables)),
        Cond::Any(parts) => parts.iter().any(|part| may_hold(part, variables)),
    }
}
