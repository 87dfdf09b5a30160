//! Tables and counts for sums of heaps whose Grundy values are their remainders: Nim and Bash.

use dashu_base::{BitTest, DivRem};
use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Convention, Emit, Scope, Tally, word_heaps_lose};
use crate::table::order::{Lines, walk};
use crate::table::tally::{arrange, reversed_if_misere, triangle};

struct Partners {
    period: u64,
    convention: Convention,
}

impl Lines for Partners {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        position[axis] = 0;
        let values = position.iter().map(|heap| heap % self.period);
        let xor = values.clone().fold(0, |xor, value| xor ^ value);
        // In misère play the last heap may have to be the other of 0 and 1.
        let value = xor ^ u64::from(!word_heaps_lose(values.chain([xor]), self.convention));
        if value >= self.period {
            return Ok(None);
        }
        let heap = from
            .saturating_sub(value)
            .div_ceil(self.period)
            .checked_mul(self.period)
            .and_then(|base| base.checked_add(value));
        Ok(heap.filter(|&heap| heap <= to))
    }
}

pub(super) fn list(period: u64, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<()> {
    walk(&mut Partners { period, convention: scope.convention }, scope, budget, emit)
}

/// The heaps from 0 to a maximum: so many `rounds` of every remainder, then the first `rest`.
pub(super) struct Remainders {
    period: UBig,
    rounds: UBig,
    rest: UBig,
}

impl Remainders {
    pub(super) fn up_to(max: &UBig, period: Option<&UBig>) -> Self {
        let period = period.cloned().unwrap_or_else(|| max + 2u8);
        let (rounds, rest) = (max + 1u8).div_rem(&period);
        Self { period, rounds, rest }
    }

    pub(super) fn tally(&self, scope: &Scope, budget: &Budget) -> Result<Tally> {
        let heaps = &self.rounds * &self.period + &self.rest;
        let all = Tally { sum: triangle(&heaps), count: heaps };
        let normal = arrange(scope, &all, budget, |length| self.tuples(length, budget))?;
        reversed_if_misere(normal, || vec![self.with_value(0), self.with_value(1)], scope, budget)
    }

    fn with_value(&self, value: u8) -> Tally {
        let count = &self.rounds + u8::from(self.rest > value.into());
        Tally { sum: triangle(&count) * &self.period + &count * value, count }
    }

    /// The tuples of `length` heaps whose values xor to 0, and the sum of their first heaps.
    fn tuples(&self, length: usize, budget: &Budget) -> Result<Tally> {
        let (mut total, mut choices) = (Tally::default(), UBig::ONE);
        // `whole` of the heaps after the first lie in complete rounds.
        for whole in 0..if self.rounds.is_zero() { 1 } else { length } {
            let others = [(&self.period, whole), (&self.rest, length - 1 - whole)];
            let last = xor_zero(&self.rest, &others, budget)?;
            let mut found = Tally { sum: &last.count * &self.rounds * &self.period + last.sum, count: last.count };
            if !self.rounds.is_zero() {
                let early = xor_zero(&self.period, &others, budget)?;
                found.sum += &early.count * triangle(&self.rounds) * &self.period + early.sum * &self.rounds;
                found.count += early.count * &self.rounds;
            }
            total = total + found * &choices;
            choices = choices * &self.rounds * (length - 1 - whole) / (whole + 1);
        }
        Ok(total)
    }
}

fn low_bits(number: &UBig, bits: usize) -> UBig {
    let mut low = number.clone();
    low.clear_high_bits(bits);
    low
}

/// Counts the tuples that xor to 0, and sums their first numbers. The first number is below
/// `first`, and `others` gives each further exclusive bound with how many numbers have it.
///
/// Tuples are grouped by the highest bit at which some number *drops* below its bound. That
/// number's lower bits are then free, so exactly one choice of them in 2^bit makes the xor 0.
pub(super) fn xor_zero(first: &UBig, others: &[(&UBig, usize)], budget: &Budget) -> Result<Tally> {
    let mut total = Tally::default();
    let length = others.iter().map(|(bound, _)| bound.bit_len()).fold(first.bit_len(), usize::max);
    for bit in (0..length).rev() {
        budget.advance((length - bit) as u64, length as u64)?;
        let size = UBig::ONE << bit;
        // The ways for the others, plain and signed by their parity at this bit, and with no drop.
        let (mut plain, mut signed, mut tight, mut parity) = (UBig::ONE, UBig::ONE, UBig::ONE, false);
        for &(bound, count) in others {
            let low = low_bits(bound, bit);
            plain *= if bound.bit(bit) { &size + &low } else { low.clone() }.pow(count);
            signed *= if bound.bit(bit) { &size - &low } else { low.clone() }.pow(count);
            tight *= low.pow(count);
            parity ^= bound.bit(bit) && count % 2 == 1;
        }
        let even: UBig = (&plain + signed) >> 1;
        let mut dropped = [even.clone(), plain - even];
        dropped[usize::from(parity)] -= &tight;
        let [with_even, with_odd] = dropped.map(|ways| ways >> bit);

        let (low, high) = (low_bits(first, bit), first >> (bit + 1) << (bit + 1));
        let stays = Tally { sum: (first - &low) * &low + triangle(&low), count: low };
        total = total + stays * if first.bit(bit) { &with_odd } else { &with_even };
        if first.bit(bit) {
            total = total + Tally { sum: &high * &size + triangle(&size), count: size } * &with_even;
            if !parity {
                // Only the first drops, so its low bits are the xor of the others'.
                total = total + Tally { sum: &tight * high + sum_of_xors(others, bit, &tight, budget)?, count: tight };
            }
        }
        if first.bit(bit) != parity {
            break;
        }
    }
    Ok(total)
}

/// The xor, summed over all `ways` of taking numbers below the last `bits` bits of their bounds.
fn sum_of_xors(bounds: &[(&UBig, usize)], bits: usize, ways: &UBig, budget: &Budget) -> Result<UBig> {
    let mut sum = UBig::ZERO;
    for bit in 0..bits {
        budget.advance(bit as u64, bits as u64)?;
        // How many more numbers below a bound have a 0 at this bit than a 1.
        let excess = |bound: &UBig| {
            let low = low_bits(bound, bit + 1);
            ((UBig::ONE << (bit + 1)) - &low).min(low)
        };
        let signed: UBig = bounds.iter().map(|&(bound, count)| excess(bound).pow(count)).product();
        sum += (ways - signed) >> 1 << bit;
    }
    Ok(sum)
}
