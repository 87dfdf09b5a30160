//! The operations of a formula. Each means what it does in the rule language, and is void where that is.

/// One that takes a single number ignores the second. A test gives 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Xor,
    And,
    Or,
    ShiftRight,
    Min,
    Max,
    Gcd,
    /// `abs(x - y)`.
    Distance,
    Valuation,
    Ilog,
    Popcount,
    Omega,
    BigOmega,
    Isqrt,
    FloorPhi,
    Equal,
    Less,
    IsPower,
    IsPrime,
    IsSquare,
    IsFibonacci,
    Not,
}

/// The prime factors of a number that a table can hold, each with its exponent.
pub(crate) fn factorise(mut number: i64) -> Option<Vec<(i64, i64)>> {
    /// Trial division is too slow beyond this, and no short formula factorises so far beyond its table.
    const LARGEST: i64 = 1 << 36;
    if !(1..LARGEST).contains(&number) {
        return None;
    }
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= number {
        let exponent = valuation(number, prime);
        if exponent > 0 {
            factors.push((prime, exponent));
            number /= prime.pow(exponent as u32);
        }
        prime += if prime == 2 { 1 } else { 2 };
    }
    if number > 1 {
        factors.push((number, 1));
    }
    Some(factors)
}

fn valuation(mut number: i64, base: i64) -> i64 {
    if base == 2 {
        return number.trailing_zeros().into();
    }
    let mut count = 0;
    while number % base == 0 {
        number /= base;
        count += 1;
    }
    count
}

fn gcd(mut x: u64, mut y: u64) -> u64 {
    while y > 0 {
        (x, y) = (y, x % y);
    }
    x
}

fn is_square(number: i64) -> bool {
    number >= 0 && number.isqrt().pow(2) == number
}

impl Op {
    pub(crate) fn commutes(self) -> bool {
        use Op::*;
        matches!(self, Add | Multiply | Xor | And | Or | Min | Max | Gcd | Distance | Equal)
    }

    pub(crate) fn takes_one_number(self) -> bool {
        use Op::*;
        matches!(self, Popcount | Omega | BigOmega | Isqrt | FloorPhi | IsPrime | IsSquare | IsFibonacci | Not)
    }

    /// It takes few values on any table. Two such, one within the other, can pass for almost anything there.
    pub(crate) fn is_slow(self) -> bool {
        matches!(self, Self::Valuation | Self::Ilog | Self::Popcount | Self::Omega | Self::BigOmega)
    }

    /// `None` if it is void, or too large for a word.
    #[inline]
    pub(crate) fn apply(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Self::Add => x.checked_add(y),
            Self::Subtract => x.checked_sub(y),
            Self::Multiply => x.checked_mul(y),
            Self::Divide => Some(x.checked_div(y)? - i64::from(x % y != 0 && (x < 0) != (y < 0))),
            Self::Modulo => x.checked_sub(Self::Divide.apply(x, y)?.checked_mul(y)?),
            Self::Power => x.checked_pow(y.try_into().ok()?),
            Self::Xor | Self::And | Self::Or | Self::ShiftRight if x < 0 || y < 0 => None,
            Self::Xor => Some(x ^ y),
            Self::And => Some(x & y),
            Self::Or => Some(x | y),
            Self::ShiftRight => Some(x >> y.min(63)),
            Self::Min => Some(x.min(y)),
            Self::Max => Some(x.max(y)),
            Self::Gcd => gcd(x.unsigned_abs(), y.unsigned_abs()).try_into().ok(),
            Self::Distance => x.abs_diff(y).try_into().ok(),
            Self::Valuation | Self::Ilog if x < 1 || y < 2 => None,
            Self::Valuation => Some(valuation(x, y)),
            Self::Ilog => Some(if y == 2 { x.ilog2() } else { x.ilog(y) }.into()),
            Self::Popcount | Self::Isqrt | Self::FloorPhi if x < 0 => None,
            Self::Popcount => Some(x.count_ones().into()),
            Self::Omega => Some(factorise(x)?.len() as i64),
            Self::BigOmega => Some(factorise(x)?.iter().map(|(_, exponent)| exponent).sum()),
            Self::Isqrt => Some(x.isqrt()),
            Self::FloorPhi => Some((x + x.checked_mul(x)?.checked_mul(5)?.isqrt()) / 2),
            Self::Equal => Some((x == y).into()),
            Self::Less => Some((x < y).into()),
            Self::IsPower if y < 2 => None,
            Self::IsPower => Some((x >= 1 && y.pow(x.ilog(y)) == x).into()),
            Self::IsPrime => Some((x > 1 && factorise(x)? == [(x, 1)]).into()),
            Self::IsSquare => Some(is_square(x).into()),
            Self::IsFibonacci => {
                let five_squares = x.checked_mul(x)?.checked_mul(5)?;
                Some((x >= 0 && (is_square(five_squares.checked_add(4)?) || is_square(five_squares - 4))).into())
            }
            Self::Not => Some((x == 0).into()),
        }
    }
}
