//! A term's values on the sample, and the operations on all of them at once. The loops are plain enough for the
//! compiler to use vector instructions.

use std::sync::OnceLock;

use crate::operation::Op;

pub(crate) const LANES: usize = 256;
pub(crate) type Lanes = [i16; LANES];

/// Stands for a value that is void, or too large for a lane.
pub(crate) const VOID: i16 = i16::MIN;

#[inline]
pub(crate) fn narrowed(value: Option<i64>) -> i16 {
    value.and_then(|value| value.try_into().ok()).unwrap_or(VOID)
}

#[inline(always)]
fn each(x: &Lanes, y: &Lanes, operation: impl Fn(i16, i16) -> i16) -> Lanes {
    let mut results = [0; LANES];
    for ((result, &x), &y) in results.iter_mut().zip(x).zip(y) {
        let value = operation(x, y);
        *result = if (x == VOID) | (y == VOID) { VOID } else { value };
    }
    results
}

#[inline(always)]
fn unless_saturated(value: i16) -> i16 {
    if value == i16::MAX { VOID } else { value }
}

#[inline(always)]
fn of_naturals(x: i16, y: i16, value: i16) -> i16 {
    if x | y < 0 { VOID } else { value }
}

/// The quotient, rounded down. No processor divides vectors of integers, so it is rounded from a float and corrected.
#[inline(always)]
fn quotient(x: i16, y: i16) -> i16 {
    /// Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let exact = f32::from(x) / f32::from(y);
    let shifted = exact + ROUNDER;
    (shifted.to_bits() as i16).wrapping_sub(i16::from(shifted - ROUNDER > exact))
}

/// The values of an operation on one number, for each lane that is not negative.
fn tabulated(op: Op) -> &'static [i16] {
    static TABLES: [OnceLock<Vec<i16>>; Op::Not as usize + 1] = [const { OnceLock::new() }; Op::Not as usize + 1];
    TABLES[op as usize].get_or_init(|| (0..=i16::MAX).map(|x| narrowed(op.apply(x.into(), 0))).collect())
}

/// Agrees with [`Op::apply`], except that a value at the very end of a lane's range may be void.
pub(crate) fn apply(op: Op, x: &Lanes, y: &Lanes) -> Lanes {
    match op {
        Op::Add => each(x, y, |x, y| unless_saturated(x.saturating_add(y))),
        Op::Subtract => each(x, y, |x, y| unless_saturated(x.saturating_sub(y))),
        Op::Multiply => each(x, y, |x, y| {
            let product = i32::from(x) * i32::from(y);
            if i32::from(product as i16) == product { product as i16 } else { VOID }
        }),
        Op::Divide => each(x, y, |x, y| {
            let quotient = quotient(x, y);
            if y == 0 { VOID } else { quotient }
        }),
        Op::Modulo => each(x, y, |x, y| {
            let remainder = x.wrapping_sub(quotient(x, y).wrapping_mul(y));
            if y == 0 { VOID } else { remainder }
        }),
        Op::Xor => each(x, y, |x, y| of_naturals(x, y, x ^ y)),
        Op::And => each(x, y, |x, y| of_naturals(x, y, x & y)),
        Op::Or => each(x, y, |x, y| of_naturals(x, y, x | y)),
        Op::ShiftRight => each(x, y, |x, y| of_naturals(x, y, x >> y.clamp(0, 15))),
        Op::Min => each(x, y, i16::min),
        Op::Max => each(x, y, i16::max),
        Op::Distance => each(x, y, |x, y| unless_saturated(x.max(y).saturating_sub(x.min(y)))),
        Op::Equal => each(x, y, |x, y| (x == y).into()),
        Op::Less => each(x, y, |x, y| (x < y).into()),
        _ if op.takes_one_number() => {
            let table = tabulated(op);
            let below_zero = narrowed(op.apply(-1, 0));
            each(x, y, |x, _| table.get(x as usize).copied().unwrap_or(below_zero))
        }
        _ => each(x, y, |x, y| narrowed(op.apply(x.into(), y.into()))),
    }
}

/// Equal lanes have equal fingerprints. Those of others are equal so seldom that the search may lose them.
#[inline]
pub(crate) fn fingerprint(lanes: &[i16]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let (blocks, rest) = lanes.as_chunks::<16>();
    let mut sums = [1u64, 2, 3, 4];
    for block in blocks {
        for (sum, word) in sums.iter_mut().zip(bytemuck::cast::<[i16; 16], [u64; 4]>(*block)) {
            *sum = (*sum ^ word).wrapping_mul(ODD).rotate_left(29);
        }
    }
    let words = sums.into_iter().chain(rest.iter().map(|&lane| lane as u64));
    words.fold(0, |total, word| (total ^ word).wrapping_mul(ODD).rotate_left(29))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operation::Op::*;

    #[test]
    fn lanes_agree_with_single_numbers() {
        let mut random = fastrand::Rng::with_seed(16);
        let arithmetic = [Add, Subtract, Multiply, Divide, Modulo, Power, Min, Max, Gcd, Distance, Equal, Less];
        let others = [Xor, And, Or, ShiftRight, Valuation, Ilog, Popcount, Omega, BigOmega, Isqrt, FloorPhi];
        for op in arithmetic.into_iter().chain(others).chain([IsPower, IsPrime, IsSquare, IsFibonacci, Not]) {
            for _ in 0..200 {
                let [x, y] = [(); 2].map(|()| [(); LANES].map(|()| random.i16(VOID + 1..) >> random.u32(..16)));
                for ((x, y), found) in x.into_iter().zip(y).zip(apply(op, &x, &y)) {
                    let wanted = narrowed(op.apply(x.into(), y.into()));
                    assert!(found == wanted || (found, wanted) == (VOID, i16::MAX), "{op:?} {x} {y}");
                }
            }
        }
    }
}
