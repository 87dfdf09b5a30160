//! What gives the value of every heap, once it is proved.

use crate::lang::{HeapRules, Program, Split};
use crate::model::Cycle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Periodicity {
    /// Proved from the first values, which are kept.
    Cycle(Cycle),
    /// Any amount from `low` to `high`, or with no end: G(n) = ⌊(n mod (low + high)) / low⌋.
    Range { low: u64, high: Option<u64> },
    /// Any amount, or a split: Lasker's theorem.
    TakeOrSplit,
}

impl Periodicity {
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
        rules.takes_all_from() == Some(1)
            && rules.partitions.is_empty()
            && rules.splits == [Split { taken: 0, least: 1, unequal: false }]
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
