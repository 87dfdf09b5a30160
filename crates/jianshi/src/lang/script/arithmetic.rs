//! The operations on numbers that compiled rules lack.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::tree::{Fold, Operator};
use crate::lang::operation::{Fault, Op};
use crate::number::primes::prime_factors;

pub(super) fn positive(number: i64) -> Result<u64, Fault> {
    if number < 1 { Err(Fault::Void) } else { Ok(number as u64) }
}

impl Operator {
    #[inline(always)]
    pub(crate) fn apply(self, x: i64, y: i64) -> Result<i64, Fault> {
        match self {
            Self::Add => x.checked_add(y).ok_or(Fault::Overflow),
            Self::Subtract => x.checked_sub(y).ok_or(Fault::Overflow),
            _ => self.apply_other(x, y),
        }
    }

    fn apply_other(self, x: i64, y: i64) -> Result<i64, Fault> {
        let value = match self {
            Self::Add | Self::Subtract => return self.apply(x, y),
            Self::Plain(op) => return op.word(x, y),
            Self::ShiftLeft | Self::ShiftRight | Self::And | Self::Or if x < 0 || y < 0 => return Err(Fault::Void),
            Self::ShiftLeft if x == 0 => 0,
            Self::ShiftLeft if y < x.leading_zeros().into() => x << y,
            Self::ShiftLeft => return Err(Fault::Overflow),
            Self::ShiftRight => x >> y.min(63),
            Self::And => x & y,
            Self::Or => x | y,
            Self::Valuation | Self::Ilog if x < 1 || y < 2 => return Err(Fault::Void),
            Self::Valuation => std::iter::successors(Some(x), |x| (x % y == 0).then(|| x / y)).count() as i64 - 1,
            Self::Ilog => x.ilog(y).into(),
            Self::Omega => prime_factors(positive(x)?).chunk_by(u64::eq).count() as i64,
            Self::BigOmega => prime_factors(positive(x)?).len() as i64,
        };
        Ok(value)
    }

    /// The same on numbers of any size.
    pub(super) fn exact(self, x: &IBig, y: &IBig) -> Result<IBig, Fault> {
        if let (Ok(x), Ok(y)) = (i64::try_from(x), i64::try_from(y)) {
            match self.apply(x, y) {
                Err(Fault::Overflow) => {}
                worked => return worked.map(IBig::from),
            }
        }
        let natural = |number: &IBig| UBig::try_from(number.clone()).or(Err(Fault::Void));
        let two_to = |exponent: &IBig| Op::Power.exact(&2.into(), exponent);
        Ok(match self {
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Plain(op) => op.exact(x, y)?,
            Self::And => (natural(x)? & natural(y)?).into(),
            Self::Or => (natural(x)? | natural(y)?).into(),
            Self::ShiftLeft => Op::Multiply.exact(&natural(x)?.into(), &two_to(y)?)?,
            Self::ShiftRight => {
                (natural(x)? >> usize::try_from(natural(y)?).unwrap_or(usize::MAX).min(x.bit_len())).into()
            }
            Self::Valuation | Self::Ilog if *x < IBig::ONE || *y < 2.into() => return Err(Fault::Void),
            Self::Valuation => natural(x)?.remove(&natural(y)?).unwrap_or(0).into(),
            Self::Ilog => natural(x)?.ilog(&natural(y)?).into(),
            Self::Omega | Self::BigOmega => return Err(if *x < IBig::ONE { Fault::Void } else { Fault::Overflow }),
        })
    }
}

impl Fold {
    #[inline]
    pub(super) fn apply(self, numbers: &[i64]) -> Result<i64, Fault> {
        let fold = |op: Op, empty: i64| numbers.iter().try_fold(empty, |total, &number| op.word(total, number));
        match self {
            Self::Len => Ok(numbers.len() as i64),
            Self::Sum => {
                numbers.iter().map(|&number| i128::from(number)).sum::<i128>().try_into().or(Err(Fault::Overflow))
            }
            Self::Product if numbers.contains(&0) => Ok(0),
            Self::Product => fold(Op::Multiply, 1),
            Self::Gcd => fold(Op::Gcd, 0),
            Self::Xor => fold(Op::Xor, 0),
            Self::Min => numbers.iter().copied().min().ok_or(Fault::Void),
            Self::Max => numbers.iter().copied().max().ok_or(Fault::Void),
        }
    }
}
