//! The operations of the rule language, on machine words and on big integers.

use dashu_base::{BitTest, DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::number::primes::is_prime;
use crate::number::surd::Surd;
use crate::text::{Message, proofs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Op {
    Multiply,
    /// Rounds down.
    Divide,
    /// Takes the divisor's sign.
    Modulo,
    Power,
    Xor,
    Min,
    Max,
    Gcd,
    Abs,
    Isqrt,
    Popcount,
    /// floor(x·φ).
    FloorPhi,
    /// floor(x·√y).
    FloorSqrt,
    IsSquare,
    IsPrime,
    IsFibonacci,
    /// Is x a power of y?
    IsPower,
}

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It is undefined, so the move does not exist.
    Void,
    /// It is too large for the arithmetic in use.
    Overflow,
}

/// Rules may compute with numbers of this many bits.
pub(super) const MAX_BITS: usize = 1 << 16;

fn bits(number: &IBig) -> usize {
    number.unsigned_abs().bit_len()
}

fn within_limit(number: IBig) -> Result<IBig, Fault> {
    if bits(&number) <= MAX_BITS { Ok(number) } else { Err(Fault::Overflow) }
}

/// The remainders that squares have modulo 64, as bits. Most numbers are ruled out by them.
const SQUARES_MOD_64: u64 = {
    let (mut bits, mut root) = (0, 0);
    while root < 64 {
        (bits, root) = (bits | 1 << (root * root % 64), root + 1);
    }
    bits
};

fn is_square(n: &UBig) -> bool {
    n.sqrt().sqr() == *n
}

/// floor(x·surd) for any sign of x, given whether the surd is an integer.
fn floor_times(x: &IBig, surd: &Surd, whole: bool) -> IBig {
    let magnitude = IBig::from(surd.floor_times(&x.unsigned_abs()));
    if *x < IBig::ZERO { -magnitude - u8::from(!whole) } else { magnitude }
}

impl Op {
    /// What a message calls it.
    pub(crate) fn described(self) -> Message {
        Message::verbatim(match self {
            Self::Multiply | Self::Power => return proofs::product(),
            Self::Divide | Self::Modulo => return proofs::variable_divisor(),
            Self::FloorPhi => "floor(x*phi)".to_owned(),
            Self::FloorSqrt => "floor(x*sqrt(D))".to_owned(),
            function => function.name(),
        })
    }

    /// Its name in the language, if it is a function.
    pub(crate) fn name(self) -> String {
        let name = format!("{self:?}").to_lowercase();
        if self >= Self::IsSquare { name["is".len()..].to_owned() } else { name }
    }

    pub(super) fn commutes(self) -> bool {
        matches!(self, Self::Multiply | Self::Xor | Self::Min | Self::Max | Self::Gcd)
    }

    #[inline(always)]
    pub(super) fn word(self, x: i64, y: i64) -> Result<i64, Fault> {
        let natural = |n: i64| u64::try_from(n).map_err(|_| Fault::Void);
        let value = match self {
            Self::Multiply => x.checked_mul(y),
            Self::Divide | Self::Modulo if y == 0 => return Err(Fault::Void),
            // Narrow division is several times faster on many processors.
            Self::Divide if (x | y) >> 32 == 0 => Some((x as u32 / y as u32).into()),
            Self::Modulo if (x | y) >> 32 == 0 => Some((x as u32 % y as u32).into()),
            Self::Divide => x.checked_div(y).map(|quotient| quotient - i64::from(x % y != 0 && (x < 0) != (y < 0))),
            Self::Modulo => {
                x.checked_rem(y).map(|rest| if rest != 0 && (rest < 0) != (y < 0) { rest + y } else { rest })
            }
            Self::Power => u32::try_from(natural(y)?).ok().and_then(|exponent| x.checked_pow(exponent)),
            Self::Xor => Some((natural(x)? ^ natural(y)?) as i64),
            Self::Min => Some(x.min(y)),
            Self::Max => Some(x.max(y)),
            Self::Gcd if x == 0 && y == 0 => Some(0),
            Self::Gcd => x.unsigned_abs().gcd(y.unsigned_abs()).try_into().ok(),
            Self::Abs => x.checked_abs(),
            Self::Isqrt => Some(natural(x)?.isqrt() as i64),
            Self::Popcount => Some(natural(x)?.count_ones().into()),
            Self::IsSquare => Some((x >= 0 && SQUARES_MOD_64 >> (x & 63) & 1 == 1 && x.isqrt().pow(2) == x).into()),
            Self::IsPrime => Some((x >= 0 && is_prime(x as u64)).into()),
            Self::IsFibonacci => {
                let mut terms = std::iter::successors(Some((1i64, 0i64)), |&(before, term)| {
                    Some((term, before.checked_add(term)?))
                });
                Some(terms.find(|&(_, term)| term >= x).is_some_and(|(_, term)| term == x).into())
            }
            Self::IsPower if y >= 2 => {
                let mut powers = std::iter::successors(Some(1i64), |power| power.checked_mul(y));
                Some((powers.find(|&power| power >= x) == Some(x)).into())
            }
            Self::FloorPhi | Self::FloorSqrt | Self::IsPower => self.exact(&x.into(), &y.into())?.try_into().ok(),
        };
        value.ok_or(Fault::Overflow)
    }

    pub(crate) fn exact(self, x: &IBig, y: &IBig) -> Result<IBig, Fault> {
        let natural = |n: &IBig| UBig::try_from(n.clone()).map_err(|_| Fault::Void);
        let negative = |n: &IBig| *n < IBig::ZERO;
        Ok(match self {
            Self::Multiply if x.is_zero() || y.is_zero() => IBig::ZERO,
            Self::Multiply if bits(x) + bits(y) - 1 > MAX_BITS => return Err(Fault::Overflow),
            Self::Multiply => within_limit(x * y)?,
            Self::Divide | Self::Modulo if y.is_zero() => return Err(Fault::Void),
            Self::Divide | Self::Modulo => {
                let (quotient, rest) = x.div_rem(y);
                let back = u8::from(!rest.is_zero() && negative(&rest) != negative(y));
                if self == Self::Divide { quotient - back } else { rest + y * back }
            }
            Self::Power if x.unsigned_abs() <= UBig::ONE && *y > IBig::ZERO => x.pow(if y.bit(0) { 1 } else { 2 }),
            Self::Power => {
                let exponent = usize::try_from(natural(y)?).map_err(|_| Fault::Overflow)?;
                // The power is at least 2 to this, and at most the square of that.
                if exponent.saturating_mul(bits(x).saturating_sub(1)) >= MAX_BITS {
                    return Err(Fault::Overflow);
                }
                within_limit(x.pow(exponent))?
            }
            Self::Xor => (natural(x)? ^ natural(y)?).into(),
            Self::Min => x.min(y).clone(),
            Self::Max => x.max(y).clone(),
            Self::Gcd if x.is_zero() && y.is_zero() => IBig::ZERO,
            Self::Gcd => x.unsigned_abs().gcd(y.unsigned_abs()).into(),
            Self::Abs => x.unsigned_abs().into(),
            Self::Isqrt => natural(x)?.sqrt().into(),
            Self::Popcount => natural(x)?.count_ones().into(),
            Self::FloorPhi => floor_times(x, &Surd::metallic(&UBig::ONE), false),
            Self::FloorSqrt => floor_times(x, &Surd::new(IBig::ZERO, natural(y)?, UBig::ONE), is_square(&natural(y)?)),
            _ if negative(x) => IBig::ZERO,
            Self::IsSquare => is_square(&x.unsigned_abs()).into(),
            Self::IsPrime => is_prime(u64::try_from(x).map_err(|_| Fault::Overflow)?).into(),
            // n is a Fibonacci number exactly when 5n² + 4 or 5n² − 4 is a square.
            Self::IsFibonacci => (is_square(&(x.sqr() * 5u8 + 4u8)) || is_square(&(x.sqr() * 5u8 - 4u8))).into(),
            Self::IsPower => {
                let mut rest = x.clone();
                while y.unsigned_abs() > UBig::ONE && !rest.is_zero() && (&rest % y).is_zero() {
                    rest /= y;
                }
                (rest.is_one() || x == y).into()
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Op::*;
    use super::*;

    #[test]
    fn words_agree_with_big_integers() {
        let mut random = fastrand::Rng::with_seed(9);
        for op in [
            Multiply,
            Divide,
            Modulo,
            Power,
            Xor,
            Min,
            Max,
            Gcd,
            Abs,
            Isqrt,
            Popcount,
            IsSquare,
            IsPrime,
            IsFibonacci,
            IsPower,
        ] {
            for _ in 0..5000 {
                let [x, y] = [(); 2].map(|()| random.i64(..) >> random.u32(..64));
                let word = op.word(x, y).map(IBig::from);
                assert!(word == Err(Fault::Overflow) || word == op.exact(&x.into(), &y.into()), "{op:?} {x} {y}");
            }
        }
    }

    #[test]
    fn tests_and_floors_follow_their_definitions() {
        let passing = |op: Op, y: i64| Vec::from_iter((-9..30).filter(|&x| op.word(x, y) == Ok(1)));
        assert_eq!(passing(IsFibonacci, 0), [0, 1, 2, 3, 5, 8, 13, 21]);
        assert_eq!(passing(IsPower, 3), [1, 3, 9, 27]);
        assert_eq!(passing(IsPower, 1), [1]);
        assert!((0..20_000).all(|n| is_prime(n) == (n > 1 && (2..=n.isqrt()).all(|d| n % d > 0))));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051) && is_prime((1 << 61) - 1));
        assert_eq!(
            [Divide.word(-7, 2), Modulo.word(7, -2), FloorPhi.word(-1, 0), FloorSqrt.word(-3, 4)],
            [-4, -1, -2, -6].map(Ok)
        );
    }
}
