//! What is asked about a position, and what is found.

use std::sync::Arc;

use dashu_int::UBig;

use crate::misere::{Class, Monoid};
use crate::model::{Basis, Cycle, Evidence, OutcomeClass, Step, Want};
use crate::numeral::Numeral;

/// What is wanted beyond who wins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ask {
    pub(crate) moves: Want,
    pub(crate) grundy: bool,
}

/// A misère sum in its quotient.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    pub(crate) monoid: Arc<Monoid>,
    pub(crate) of_parts: Vec<Class>,
    /// Of what the first winning move leaves of its part.
    pub(crate) left: Option<Class>,
    /// The periods that were used, each with a term of its game.
    pub(crate) cycles: Vec<(usize, Cycle)>,
}

/// Why the outcome of a misère sum follows from its parts.
#[derive(Clone, Debug)]
pub(crate) enum Reasons {
    Classes(Classes),
    Tame {
        are_firm: Vec<bool>,
    },
    /// A sum with a heap above this size plays normally.
    Large {
        above: u64,
    },
}

/// What an answer rests on, over all its parts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grounds {
    pub(crate) evidence: Evidence,
    /// The last law that was used: its numeral system, and the states of its automaton.
    pub(crate) law: Option<(Box<Numeral>, u32)>,
    /// The periods that were used, each with the first term of its game.
    pub(crate) periods: Vec<(usize, Cycle)>,
    pub(crate) misere: Option<Reasons>,
}

impl Grounds {
    #[inline]
    fn clear(&mut self) {
        self.evidence = Evidence::Theorem;
        self.law = None;
        self.periods.clear();
        self.misere = None;
    }

    #[inline]
    pub(super) fn add(&mut self, term: usize, basis: Basis) {
        self.evidence = self.evidence.max(basis.evidence());
        match basis {
            Basis::Law { numeral, states } => self.law = Some((numeral, states)),
            Basis::Period(cycle) if !self.periods.contains(&(term, cycle)) => self.periods.push((term, cycle)),
            _ => {}
        }
    }
}

/// What was found. `batch` reuses one from line to line, so that it need not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub(crate) loses: bool,
    /// Neither player can force a win.
    pub(crate) draws: bool,
    /// A `win` line says that the other player has won already.
    pub(crate) is_over: bool,
    pub(crate) grundy: Option<UBig>,
    pub(crate) grounds: Grounds,
    pub(crate) moves: Vec<Step>,
    /// The moves that keep a draw.
    pub(crate) drawing: Vec<Step>,
    /// The Nim heap that each part plays as, if those were needed or came free.
    pub(crate) values: Vec<UBig>,
}

impl Answer {
    /// Forgets all but the outcome and the winning moves, which every solver sets.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.draws = false;
        self.is_over = false;
        self.grundy = None;
        self.drawing.clear();
        self.grounds.clear();
        self.values.clear();
    }

    pub(crate) fn class(&self) -> OutcomeClass {
        match (self.draws, self.loses) {
            (true, _) => OutcomeClass::Draw,
            (false, true) => OutcomeClass::Loss,
            (false, false) => OutcomeClass::Win,
        }
    }

    pub(super) fn set_class(&mut self, class: OutcomeClass) {
        self.loses = class == OutcomeClass::Loss;
        self.draws = class == OutcomeClass::Draw;
    }
}
