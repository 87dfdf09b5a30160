//! Expressions in a canonical form, so that different spellings of one rule compare equal.

use std::ops::{Add, Neg, Sub};

use dashu_base::BitTest;
use dashu_base::RemEuclid;
use dashu_int::IBig;

use super::operation::{Fault, MAX_BITS, Op};

/// A term that is not a sum.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    /// The coordinates come first, then the choices.
    Var(usize),
    /// An operation of one argument ignores the second.
    Call(Op, Box<[Expr; 2]>),
}

/// A constant plus multiples of atoms, which are sorted and distinct.
///
/// An expression may be *void*, as after a division by zero. An atom that can be void is kept even
/// when its coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Expr {
    pub(crate) terms: Vec<(Atom, IBig)>,
    pub(crate) constant: IBig,
}

impl Atom {
    pub(crate) fn is_total(&self) -> bool {
        let Self::Call(op, arguments) = self else { return true };
        let second = arguments[1].as_constant();
        let defined = match op {
            Op::Divide | Op::Modulo => second.is_some_and(|divisor| !divisor.is_zero()),
            Op::Power => second.is_some_and(|exponent| *exponent >= IBig::ZERO),
            Op::Xor | Op::Isqrt | Op::Popcount | Op::FloorSqrt => false,
            _ => true,
        };
        defined && arguments.iter().all(Expr::is_total)
    }

    /// True only if it is never negative while no variable is.
    pub(crate) fn is_natural(&self) -> bool {
        let Self::Call(op, arguments) = self else { return true };
        let [left, right] = &**arguments;
        match op {
            Op::Multiply if left == right => true,
            Op::Multiply | Op::Divide | Op::Min => left.is_natural() && right.is_natural(),
            Op::Max => left.is_natural() || right.is_natural(),
            Op::Modulo => right.is_natural(),
            Op::Power | Op::FloorPhi | Op::FloorSqrt => left.is_natural(),
            Op::Xor | Op::Gcd | Op::Abs | Op::Isqrt | Op::Popcount => true,
            Op::IsSquare | Op::IsPrime | Op::IsFibonacci | Op::IsPower => true,
        }
    }

    pub(crate) fn uses(&self, wanted: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Var(var) => wanted(*var),
            Self::Call(_, arguments) => arguments.iter().any(|argument| argument.uses(wanted)),
        }
    }
}

impl<T: Into<IBig>> From<T> for Expr {
    fn from(constant: T) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }
}

impl Expr {
    pub(crate) fn atom(atom: Atom) -> Self {
        Self { terms: vec![(atom, IBig::ONE)], constant: IBig::ZERO }
    }

    pub(crate) fn var(var: usize) -> Self {
        Self::atom(Atom::Var(var))
    }

    pub(crate) fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut terms, mut total) = (Vec::new(), Self::default());
        for part in parts {
            terms.extend(part.terms);
            total.constant += part.constant;
        }
        terms.sort_by(|left, right| left.0.cmp(&right.0));
        total.terms.reserve_exact(terms.len());
        for (atom, coefficient) in terms {
            match total.terms.last_mut() {
                Some((last, sum)) if *last == atom => *sum += coefficient,
                _ => total.terms.push((atom, coefficient)),
            }
        }
        total.terms.retain(|(atom, coefficient)| !coefficient.is_zero() || !atom.is_total());
        total
    }

    /// Can `factor` be multiplied in without a coefficient growing past the limit?
    fn can_take(&self, factor: &IBig) -> bool {
        let mut numbers = self.terms.iter().map(|(_, coefficient)| coefficient).chain([&self.constant]);
        numbers.all(|number| factor.bit_len() + number.bit_len() <= MAX_BITS)
    }

    pub(crate) fn times(mut self, factor: &IBig) -> Self {
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= factor);
        self.constant *= factor;
        if factor.is_zero() { Self::sum([self]) } else { self }
    }

    /// Applies an operation, working out at once whatever does not depend on a variable.
    pub(crate) fn call(op: Op, mut left: Self, mut right: Self) -> Self {
        match (op, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => {
                if let Ok(value) = op.exact(left, right) {
                    return value.into();
                }
            }
            (Op::Multiply, Some(factor), _) if right.can_take(factor) => return right.times(factor),
            (Op::Multiply, _, Some(factor)) if left.can_take(factor) => return left.times(factor),
            // 3*k*k is three times k*k, whichever way it is bracketed.
            (Op::Multiply, ..) if left.scale().or(right.scale()).is_some() => {
                let factor: IBig = [&mut left, &mut right]
                    .into_iter()
                    .filter(|side| side.scale().is_some())
                    .map(|side| std::mem::replace(&mut side.terms[0].1, IBig::ONE))
                    .product();
                return Self::call(op, left, right).times(&factor);
            }
            (Op::Power, _, Some(exponent)) if *exponent == IBig::from(2) => return Self::square(left),
            (Op::Power | Op::Divide, _, Some(one)) if one.is_one() => return left,
            (Op::Modulo, _, Some(modulus)) if *modulus > IBig::ZERO => {
                // Whole multiples of the modulus do not matter.
                left.terms.iter_mut().for_each(|(_, factor)| *factor = (&*factor).rem_euclid(modulus).into());
                left = Self::sum([left]);
                if left.terms.is_empty() {
                    return left.constant.rem_euclid(modulus).into();
                }
            }
            _ => {}
        }
        if op.commutes() && left > right {
            std::mem::swap(&mut left, &mut right);
        }
        Self::atom(Atom::Call(op, Box::new([left, right])))
    }

    /// k**2 is k*k. A larger base stays a power, since copying it could double a rule at every level.
    fn square(base: Self) -> Self {
        let (op, other) = if base.is_linear() { (Op::Multiply, base.clone()) } else { (Op::Power, 2.into()) };
        Self::atom(Atom::Call(op, Box::new([base, other])))
    }

    /// The coefficient, if this is one atom times a small number other than 1.
    fn scale(&self) -> Option<&IBig> {
        let [(_, factor)] = &self.terms[..] else { return None };
        (self.constant.is_zero() && !factor.is_one() && i32::try_from(factor).is_ok()).then_some(factor)
    }

    pub(crate) fn as_constant(&self) -> Option<&IBig> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(crate) fn is_linear(&self) -> bool {
        self.terms.iter().all(|(atom, _)| matches!(atom, Atom::Var(_)))
    }

    /// True only if it is never negative while no variable is.
    pub(crate) fn is_natural(&self) -> bool {
        self.constant >= IBig::ZERO
            && self.terms.iter().all(|(atom, factor)| *factor >= IBig::ZERO && atom.is_natural())
    }

    pub(crate) fn is_total(&self) -> bool {
        self.terms.iter().all(|(atom, _)| atom.is_total())
    }

    pub(crate) fn uses(&self, wanted: &impl Fn(usize) -> bool) -> bool {
        self.terms.iter().any(|(atom, _)| atom.uses(wanted))
    }

    pub(crate) fn coefficient(&self, atom: &Atom) -> IBig {
        self.terms.iter().find(|(other, _)| other == atom).map_or(IBig::ZERO, |(_, coefficient)| coefficient.clone())
    }

    /// The coefficient of `var` and the rest, unless `var` is inside an operation.
    pub(crate) fn linear_in(&self, var: usize) -> Option<(IBig, Self)> {
        let mut rest = self.clone();
        rest.terms.retain(|(atom, _)| *atom != Atom::Var(var));
        (!rest.uses(&|other| other == var)).then(|| (self.coefficient(&Atom::Var(var)), rest))
    }

    /// Visits every atom, outermost first.
    pub(crate) fn each_atom<'a>(&'a self, visit: &mut impl FnMut(&'a Atom)) {
        for (atom, _) in &self.terms {
            visit(atom);
            if let Atom::Call(_, arguments) = atom {
                arguments.iter().for_each(|argument| argument.each_atom(visit));
            }
        }
    }

    pub(crate) fn size(&self) -> usize {
        let mut size = 1;
        self.each_atom(&mut |_| size += 1);
        size
    }

    /// Replaces every variable.
    pub(crate) fn substitute(&self, value: &impl Fn(usize) -> Self) -> Self {
        self.replace_atoms(&|atom| if let Atom::Var(var) = atom { Some(value(*var)) } else { None })
    }

    /// Replaces the outermost atoms for which there is a `replacement`.
    pub(crate) fn replace_atoms(&self, replacement: &impl Fn(&Atom) -> Option<Self>) -> Self {
        let terms = self.terms.iter().map(|(atom, coefficient)| {
            let replaced = replacement(atom).unwrap_or_else(|| match atom {
                Atom::Var(var) => Self::var(*var),
                Atom::Call(op, arguments) => {
                    Self::call(*op, arguments[0].replace_atoms(replacement), arguments[1].replace_atoms(replacement))
                }
            });
            replaced.times(coefficient)
        });
        Self::sum(terms.chain([self.constant.clone().into()]))
    }

    /// The value by the plain definition, in big integers.
    pub(crate) fn exact(&self, value: &impl Fn(usize) -> IBig) -> Result<IBig, Fault> {
        self.terms.iter().try_fold(self.constant.clone(), |sum, (atom, coefficient)| {
            let term = match atom {
                Atom::Var(var) => value(*var),
                Atom::Call(op, arguments) => op.exact(&arguments[0].exact(value)?, &arguments[1].exact(value)?)?,
            };
            Ok(sum + term * coefficient)
        })
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum([self, other])
    }
}

impl Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        self.times(&IBig::NEG_ONE)
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::sum([self, -other])
    }
}
