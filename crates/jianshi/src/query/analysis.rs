//! The answer about a position of a game that may be drawn.

use serde::{Serialize, Serializer};

use super::report::{Move, Report, moves};
use crate::model::{Evidence, OutcomeClass};
use crate::number::Number;
use crate::text::Language;

/// As a [`Report`], but the outcome may be a draw. It serialises as `solve --json` prints it.
#[derive(Clone, Debug)]
pub struct Analysis(pub(crate) Report);

impl Analysis {
    /// Whether the player to move wins, loses or draws.
    #[must_use]
    pub fn class(&self) -> OutcomeClass {
        self.0.answer.class()
    }

    /// The Grundy value of the whole position, if it has one, and it was needed or came free.
    #[must_use]
    pub fn grundy(&self) -> Option<Number> {
        self.0.grundy()
    }

    /// What the answer rests on.
    #[must_use]
    pub fn evidence(&self) -> Evidence {
        self.0.evidence()
    }

    /// The winning moves that were asked for.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move<'_>> {
        self.0.moves()
    }

    /// From a drawn position, the moves that keep the draw: one, or all if all were asked for.
    pub fn drawing(&self) -> impl ExactSizeIterator<Item = Move<'_>> {
        moves(&self.0.position, &self.0.answer.drawing)
    }

    /// The answer in words, followed by the reasons if they were asked for.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        self.0.text(language)
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}
