//! Counting during a sweep, which needs no table of positions at all.

use std::collections::HashMap;

use dashu_int::UBig;

use super::{Lattices, plan, sweeping};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Scope, Tally};
use crate::table::sweep::{Plan, Sink, each_in_word};
use crate::table::tally::WordTally;

#[derive(Default)]
pub(super) struct Counter {
    /// The sweep visits every order, but only sorted positions count.
    skip_unsorted: bool,
    /// The sweep visits sorted positions, and each counts once for each of its orders.
    weigh_orders: bool,
    plain: WordTally,
    /// Positions with equal neighbours have fewer orders. Bit i: numbers i and i + 1 are equal.
    tied: HashMap<u128, WordTally>,
}

impl Sink for Counter {
    #[inline]
    fn losing(&mut self, position: &[i64]) {
        if self.weigh_orders && position.windows(2).any(|pair| pair[0] == pair[1]) {
            let ties = position.windows(2).rev().fold(0, |ties, pair| ties << 1 | u128::from(pair[0] == pair[1]));
            self.tied.entry(ties).or_default().add(position.iter().sum::<i64>() as u128);
        } else if !self.skip_unsorted || position.is_sorted() {
            self.plain.add(position.iter().sum::<i64>() as u128);
        }
    }

    #[inline]
    fn losing_word(&mut self, position: &mut [i64], mut bits: u64) {
        if self.weigh_orders {
            return each_in_word(position, bits, |position| self.losing(position));
        }
        if let (true, [row @ .., start]) = (self.skip_unsorted, &*position) {
            let below = (row[row.len() - 1] - start).max(0);
            bits &= if row.is_sorted() && below < 64 { !0 << below } else { 0 };
        }
        self.plain.add_word(position.iter().sum::<i64>() as u64, bits);
    }
}

/// The count of distinct orders of a sorted position with these ties.
fn orders(heaps: usize, ties: u128) -> UBig {
    let (mut orders, mut run) = (UBig::ONE, 1usize);
    for heap in 1..heaps {
        run = if ties >> (heap - 1) & 1 == 1 { run + 1 } else { 1 };
        orders = orders * (heap + 1) / run;
    }
    orders
}

pub(crate) fn count(lattices: &Lattices, scope: &Scope, budget: &Budget) -> Result<Tally> {
    let extents = vec![scope.word_max(); scope.heaps];
    sweeping(lattices, &extents, budget, || tally(&plan(lattices, &extents, budget, |_| 0)?, scope, budget))
}

fn tally(plan: &Plan, scope: &Scope, budget: &Budget) -> Result<Tally> {
    let (skip_unsorted, weigh_orders) = (scope.sorted && !plan.sorted, plan.sorted && !scope.sorted);
    let counters = plan.run(budget, || Counter { skip_unsorted, weigh_orders, ..Counter::default() });
    let mut total = Tally::default();
    for counter in counters? {
        for (ties, tally) in counter.tied.into_iter().chain([(0, counter.plain)]) {
            total = total + Tally::from(tally) * &if weigh_orders { orders(scope.heaps, ties) } else { UBig::ONE };
        }
    }
    Ok(total)
}
