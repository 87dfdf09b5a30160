//! What gives the value of every heap, once it is proved.

use dashu_base::DivRem;
use dashu_int::UBig;

use crate::lang::{HeapRules, Program, Split};

/// G(n + period) = G(n) + saltus from the preperiod on. Both are the least for which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    pub(crate) saltus: u64,
}

impl Cycle {
    /// The values that stand for all the others.
    pub(super) fn span(self) -> u64 {
        self.preperiod + self.period
    }

    /// A heap within the span, and by how many periods this one exceeds it.
    #[inline]
    pub(super) fn reduce(self, heap: u64) -> (u64, u64) {
        match heap.checked_sub(self.preperiod) {
            Some(beyond) => (self.preperiod + beyond % self.period, beyond / self.period),
            None => (heap, 0),
        }
    }

    pub(super) fn reduce_big(self, heap: &UBig) -> (u64, UBig) {
        if let Some(heap) = crate::number::word(heap) {
            let (heap, periods) = self.reduce(heap);
            return (heap, periods.into());
        }
        let (periods, rest) = (heap - self.preperiod).div_rem(self.period);
        (self.preperiod + rest, periods)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Law {
    /// Proved from the first values, which are kept.
    Cycle(Cycle),
    /// Any amount from `low` to `high`, or with no end: G(n) = ⌊(n mod (low + high)) / low⌋.
    Range { low: u64, high: Option<u64> },
    /// Any amount, or a split: Lasker's theorem.
    TakeOrSplit,
}

impl Law {
    /// The law that the shape of the rules gives, with no values worked out.
    pub(super) fn of_range(program: &Program, rules: &HeapRules) -> Option<Self> {
        match (&rules.takes[..], rules.takes_all_from()) {
            _ if !program.is_subtraction() => None,
            (_, Some(low)) => Some(Self::Range { low, high: None }),
            (&[(low, high)], _) if rules.endless.is_empty() => Some(Self::Range { low, high: Some(high) }),
            _ => None,
        }
    }

    /// Whether large heaps have the moves of Lasker's Nim.
    pub(super) fn may_take_or_split(rules: &HeapRules) -> bool {
        rules.takes_all_from() == Some(1) && rules.splits == [Split { taken: 0, least: 1, unequal: false }]
    }

    pub(crate) fn cycle(self) -> Cycle {
        match self {
            Self::Cycle(cycle) => cycle,
            Self::Range { low, high: Some(high) } => Cycle { preperiod: 0, period: low + high, saltus: 0 },
            Self::Range { low, high: None } => Cycle { preperiod: 0, period: low, saltus: 1 },
            Self::TakeOrSplit => Cycle { preperiod: 1, period: 4, saltus: 4 },
        }
    }
}
