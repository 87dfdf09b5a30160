//! What is asked about one part of a position, what is found, and what that rests on.

use dashu_base::DivRem;
use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use crate::number::word;
use crate::numeral::Numeral;

/// Who wins when no move is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    #[serde(alias = "misère")]
    Misere,
}

impl Convention {
    #[inline]
    pub(crate) fn is_misere(self) -> bool {
        self == Self::Misere
    }

    /// The size of the Nim heap that loses when it stands alone.
    #[inline]
    pub(crate) fn losing_heap(self) -> u64 {
        self.is_misere().into()
    }
}

/// Misère Nim is played as Nim until no heap exceeds 1. From then on the outcome is reversed.
#[inline]
pub(crate) fn word_heaps_lose(values: impl Iterator<Item = u64>, convention: Convention) -> bool {
    let (xor, or) = values.fold((0, 0), |(xor, or), value| (xor ^ value, or | value));
    xor == u64::from(convention.is_misere() && or <= 1)
}

/// What is to be found for a part. In a table or a search both are numbers, and 0 is a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// Who wins when the part stands alone.
    Outcome(Convention),
    /// The Grundy value.
    Value,
}

impl Goal {
    pub(crate) const NORMAL: Self = Self::Outcome(Convention::Normal);
    pub(crate) const MISERE: Self = Self::Outcome(Convention::Misere);

    pub(crate) fn convention(self) -> Convention {
        if self == Self::MISERE { Convention::Misere } else { Convention::Normal }
    }
}

/// What is known of a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Loss,
    Win,
    /// It plays as a Nim heap of this size.
    Nimber(UBig),
}

impl Value {
    /// What a cell of a table or a search stands for.
    pub(crate) fn of_cell(cell: u64, goal: Goal) -> Self {
        match goal {
            Goal::Value => Self::Nimber(cell.into()),
            Goal::Outcome(_) if cell == 0 => Self::Loss,
            Goal::Outcome(_) => Self::Win,
        }
    }

    /// Whether the part loses when it stands alone.
    pub(crate) fn loses(&self, convention: Convention) -> bool {
        match self {
            Self::Loss => true,
            Self::Win => false,
            Self::Nimber(size) => word(size) == Some(convention.losing_heap()),
        }
    }
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// A classical theorem.
    #[default]
    Theorem,
    /// An exhaustive search.
    Searched,
    /// A period or a law that jianshi proved.
    Proved,
    /// A formula that was only observed to hold, so the answer may be wrong. No answer rests on one unless its
    /// [`Question`](crate::Question::conjecture) allows that.
    Conjecture,
}

/// The [`Evidence`] for one part, with what an explanation needs.
#[derive(Clone, Debug)]
pub(crate) enum Basis {
    Theorem,
    Search,
    Period(Cycle),
    /// An automaton of so many states, which reads this numeral system.
    Law {
        numeral: Box<Numeral>,
        states: u32,
    },
}

impl Basis {
    pub(crate) fn evidence(&self) -> Evidence {
        match self {
            Self::Theorem => Evidence::Theorem,
            Self::Search => Evidence::Searched,
            Self::Period(_) | Self::Law { .. } => Evidence::Proved,
        }
    }
}

/// G(n + period) = G(n) + saltus from the preperiod on. Both are the least for which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    pub(crate) saltus: u64,
}

impl Cycle {
    /// The values that stand for all the others.
    pub(crate) fn span(self) -> u64 {
        self.preperiod + self.period
    }

    /// A heap within the span, and by how many periods this one exceeds it.
    #[inline]
    pub(crate) fn reduce(self, heap: u64) -> (u64, u64) {
        match heap.checked_sub(self.preperiod) {
            Some(beyond) => (self.preperiod + beyond % self.period, beyond / self.period),
            None => (heap, 0),
        }
    }

    pub(crate) fn reduce_big(self, heap: &UBig) -> (u64, UBig) {
        if let Some(heap) = word(heap) {
            let (heap, periods) = self.reduce(heap);
            return (heap, periods.into());
        }
        let (periods, rest) = (heap - self.preperiod).div_rem(self.period);
        (self.preperiod + rest, periods)
    }
}
