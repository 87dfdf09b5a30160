//! What terms are made of, and what each piece costs.
//!
//! A law seldom mixes bits with primes. So parts of the grammar are searched apart, each of which reaches deeper
//! than the whole would.

use crate::operation::Op::{self, *};

/// Where an operation gets its operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operands {
    Two,
    /// One term, and this constant after it or before it.
    Right(i16),
    Left(i16),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) op: Op,
    pub(crate) operands: Operands,
    pub(crate) cost: usize,
}

const fn two(op: Op, cost: usize) -> Step {
    Step { op, operands: Operands::Two, cost }
}

const fn with(op: Op, constant: i16, cost: usize) -> Step {
    Step { op, operands: Operands::Right(constant), cost }
}

const fn one(op: Op, cost: usize) -> Step {
    with(op, 0, cost)
}

/// Laws are full of these.
const NUDGES: &[Step] = &[with(Add, 1, 1), with(Subtract, 1, 1), with(Modulo, 2, 1), with(Divide, 2, 1)];
const DOUBLE: &[Step] = &[Step { op: Multiply, operands: Operands::Left(2), cost: 1 }];
const SUMS: &[Step] = &[two(Add, 1), two(Subtract, 1)];
const PRODUCTS: &[Step] = &[two(Multiply, 1), two(Divide, 1), two(Modulo, 1)];
const EXTREMES: &[Step] = &[two(Min, 1), two(Max, 1), two(Distance, 1)];
const BITS: &[Step] = &[
    two(Xor, 1),
    two(And, 1),
    two(Or, 1),
    two(ShiftRight, 2),
    one(Popcount, 1),
    with(Valuation, 2, 1),
    with(Ilog, 2, 1),
    Step { op: Power, operands: Operands::Left(2), cost: 1 },
];
const ROOTS_AND_PRIMES: &[Step] = &[two(Gcd, 2), one(Omega, 2), one(BigOmega, 2), one(Isqrt, 2), one(FloorPhi, 2)];
const OTHER_BASES: &[Step] = &[two(Valuation, 2), two(Ilog, 2), two(Power, 2)];

const TESTS_OF_BITS: &[Step] = &[with(IsPower, 2, 2)];
const TESTS_OF_KIND: &[Step] = &[one(IsPrime, 2), one(IsSquare, 2), one(IsFibonacci, 2), with(IsPower, 3, 3)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    Arithmetic,
    Bits,
    /// Roots, primes, and the factors and digits of a number.
    Numbers,
    /// In the smaller and the larger of two numbers that may change places.
    Symmetric,
    Everything,
    /// A formula that calls itself.
    Recurrence,
}

impl Grammar {
    pub(crate) fn steps(self) -> Vec<Step> {
        let own: &[&[Step]] = match self {
            Self::Arithmetic => &[DOUBLE, PRODUCTS, EXTREMES],
            Self::Bits => &[BITS, &[two(Modulo, 1), two(Divide, 2), two(Multiply, 2)]],
            Self::Numbers => &[PRODUCTS, ROOTS_AND_PRIMES, OTHER_BASES],
            Self::Symmetric | Self::Everything => &[PRODUCTS, EXTREMES, BITS, ROOTS_AND_PRIMES],
            Self::Recurrence => &[PRODUCTS],
        };
        [NUDGES, SUMS, &own.concat()].concat()
    }

    /// Its tests of one number, beside comparisons.
    pub(crate) fn tests(self) -> Vec<Step> {
        match self {
            Self::Arithmetic | Self::Recurrence => Vec::new(),
            Self::Bits => TESTS_OF_BITS.to_vec(),
            Self::Numbers | Self::Symmetric | Self::Everything => [TESTS_OF_BITS, TESTS_OF_KIND].concat(),
        }
    }
}

/// The constants, each with its cost.
pub(crate) fn constants() -> impl Iterator<Item = (i64, usize)> {
    (0..=16).map(|constant| match constant {
        0..=3 => (constant, 1),
        4 => (constant, 2),
        5..=10 => (constant, 3),
        _ => (constant, 4),
    })
}
