//! What is wanted of a position.

use crate::model::Want;
use crate::solve::Ask;

/// What to find out beyond the winner and one winning move.
///
/// ```
/// use jianshi::{Budget, Position, Question};
///
/// let report = Position::parse("wythoff 5 8")?.ask(Question::default().all_moves(), &Budget::default())?;
/// let left: Vec<String> = report.moves().map(|step| format!("{:?}", step.to()[0])).collect();
/// assert_eq!(left, ["[4, 7]", "[5, 3]"]);
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub(crate) moves: Want,
    pub(crate) grundy: bool,
    pub(crate) explain: bool,
    pub(crate) conjecture: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self { moves: Want::First, grundy: false, explain: false, conjecture: false }
    }
}

impl Question {
    pub(crate) fn ask(self) -> Ask {
        Ask { moves: self.moves, grundy: self.grundy }
    }

    /// Asks for every winning move.
    #[must_use]
    pub fn all_moves(mut self) -> Self {
        self.moves = Want::All;
        self
    }

    /// Asks for the Grundy value, even where the outcome could be found without it.
    #[must_use]
    pub fn grundy(mut self) -> Self {
        self.grundy = true;
        self
    }

    /// Allows a guessed formula where nothing certain answers within a few seconds. The answer's
    /// [`Evidence`](crate::Evidence) then says so, and a win may come without its move.
    #[must_use]
    pub fn conjecture(mut self) -> Self {
        self.conjecture = true;
        self
    }

    /// Asks for the reasons, which [`Report::text`](crate::Report::text) then includes.
    #[must_use]
    pub fn explain(mut self) -> Self {
        self.explain = true;
        self
    }
}
