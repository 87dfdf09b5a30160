//! Numbers the tuples in a box consecutively, leaving out those that break a required order.
//!
//! The rank is lexicographic and is a sum of one term for each slot. A table of sorted d-tuples
//! thus takes about 1/d! of the box.

use std::sync::Arc;

/// One entry of a tuple.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// Never less than the slot before it, which has the same `low` and no greater `high`.
    pub(crate) chained: bool,
}

/// What one slot adds to the rank.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) slot: Slot,
    stride: i64,
    /// Absent in the last slot of a chain, whose term is linear.
    lookup: Option<Arc<[i64]>>,
}

impl Term {
    #[inline]
    pub(crate) fn of(&self, value: i64) -> i64 {
        let index = value - self.slot.low;
        self.stride * self.lookup.as_ref().map_or(index, |lookup| lookup[index as usize])
    }

    /// How much the term grows with the value, if that is constant.
    pub(crate) fn slope(&self) -> Option<i64> {
        self.lookup.is_none().then_some(self.stride)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ranking {
    pub(crate) terms: Vec<Term>,
    /// The count of tuples, times `unit`.
    pub(crate) size: i64,
}

impl Ranking {
    /// No table this large can be stored, and sums of a few such sizes cannot overflow.
    pub(crate) const LIMIT: i64 = 1 << 56;

    /// Ranks in multiples of `unit`, or `None` if they would pass [`Self::LIMIT`].
    pub(crate) fn new(slots: &[Slot], unit: i64) -> Option<Self> {
        let mut terms = Vec::new();
        let mut stride = unit;
        for chain in slots.chunk_by(|_, next| next.chained).rev() {
            // `before[y]` counts the ways to fill the chain from the slot in hand on, with that slot below y.
            let mut before: Option<Vec<i64>> = None;
            let mut ways = 0;
            for (depth, &slot) in chain.iter().rev().enumerate() {
                let length = slot.high - slot.low + 1;
                if depth == 0 {
                    ways = length;
                    terms.push(Term { slot, stride, lookup: None });
                    continue;
                }
                if length > 1 << 20 {
                    return None;
                }
                let skipped = |value: i64| before.as_ref().map_or(value, |before| before[value as usize]);
                let (mut own, mut total) = (Vec::new(), 0i64);
                for value in 0..length {
                    own.push(total);
                    total = total.checked_add(ways - skipped(value))?;
                }
                let lookup = (0..length).map(|value| own[value as usize] - skipped(value)).collect();
                terms.push(Term { slot, stride, lookup: Some(lookup) });
                (before, ways) = (Some(own), total);
            }
            stride = stride.checked_mul(ways).filter(|&size| size < Self::LIMIT)?;
        }
        terms.reverse();
        Some(Self { terms, size: stride })
    }

    /// Ranks the tuples from 0 up to `extents`: all of them, or the sorted ones.
    pub(crate) fn of_box(extents: &[i64], sorted: bool, unit: i64) -> Option<Self> {
        let slots: Vec<Slot> = extents.iter().map(|&high| Slot { low: 0, high, chained: sorted }).collect();
        Self::new(&slots, unit)
    }

    /// Values past the last slot are ignored.
    #[inline]
    pub(crate) fn rank(&self, values: &[i64]) -> i64 {
        self.terms.iter().zip(values).map(|(term, &value)| term.of(value)).sum()
    }
}
