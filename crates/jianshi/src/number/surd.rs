//! Exact multiples of quadratic irrationals such as the golden ratio.

use dashu_base::{SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// The positive number (`offset` + √`radicand`) / `divisor`.
#[derive(Clone, Debug)]
pub(crate) struct Surd {
    offset: IBig,
    radicand: UBig,
    divisor: UBig,
}

impl Surd {
    pub(crate) fn new(offset: IBig, radicand: UBig, divisor: UBig) -> Self {
        Self { offset, radicand, divisor }
    }

    /// The root of x² = `a`·x + 1 that exceeds 1: the golden ratio for 1, 1 + √2 for 2.
    pub(crate) fn metallic(a: &UBig) -> Self {
        Self::new(a.clone().into(), a.sqr() + 4u8, 2u8.into())
    }

    /// floor(n · self). Rounding the root down first changes nothing, because
    /// floor((m + x) / q) = floor((m + floor(x)) / q) for integers m and q > 0.
    pub(crate) fn floor_times(&self, n: &UBig) -> UBig {
        let root = self.root_times(n);
        (&self.offset * n + root).unsigned_abs() / &self.divisor
    }

    /// floor(n·√radicand), with no allocation when the result has under 67 bits.
    fn root_times(&self, n: &UBig) -> UBig {
        if let (Ok(n), Ok(radicand @ ..=63)) = (u64::try_from(n), u128::try_from(&self.radicand)) {
            // radicand·n² = 64·high + low may need 134 bits. Take the root of `high`, then bring
            // down the last three pairs of bits, as in long-hand root extraction.
            let square = u128::from(n) * u128::from(n);
            let spill = (square & 63) * radicand;
            let high = (square >> 6) * radicand + (spill >> 6);
            let mut root = high.isqrt();
            let mut rest = high - root * root;
            for pair in [4, 2, 0] {
                rest = rest << 2 | (spill >> pair) & 3;
                root <<= 1;
                if rest > 2 * root {
                    rest -= 2 * root + 1;
                    root += 1;
                }
            }
            return root.into();
        }
        (&self.radicand * n.sqr()).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_sized_roots_agree_with_big_ones() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..20_000 {
            let n = if round < 64 { u64::MAX } else { random.u64(..) >> random.u32(..64) };
            let (n, radicand) = (UBig::from(n), UBig::from(round % 64u32));
            let surd = Surd::new(IBig::ZERO, radicand.clone(), UBig::ONE);
            assert_eq!(surd.floor_times(&n), (radicand * n.sqr()).sqrt());
        }
    }
}
