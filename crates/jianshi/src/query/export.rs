//! A program for a game, to hand to an online judge.

use super::game::{Game, Template};
use crate::budget::Budget;
use crate::certificate::Target;
use crate::error::Result;
use crate::export::{Dialect, Format, Grouping, Print};
use crate::games::Arity;
use crate::lang::MAX_COORDINATES;
use crate::model::Convention;
use crate::solve::program::Order;
use crate::text::{games, programs, scripts, settings};

/// What a program reads and prints, and what it may rest on. The default reads one position a line, and prints
/// `first` or `second`.
///
/// ```
/// use jianshi::{Budget, Export, Game, Target};
///
/// let export = Export::default().cases().counted().words("Yes", "No");
/// let program = "nim".parse::<Game>()?.export(Target::Cpp, &export, &Budget::default())?;
/// assert!(program.starts_with("// Written by jianshi. It answers by a theorem"));
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Export {
    pub(crate) format: Format,
    pub(crate) heaps: Option<usize>,
    pub(crate) max: Option<u64>,
    pub(crate) condition: Option<String>,
    pub(crate) free: Vec<String>,
    pub(crate) conjecture: bool,
}

impl Export {
    /// The input starts with the count of positions.
    #[must_use]
    pub fn cases(mut self) -> Self {
        self.format.has_cases = true;
        self
    }

    /// Each position is a count and then that many heaps, wherever the lines break.
    #[must_use]
    pub fn counted(mut self) -> Self {
        self.format.grouping = Grouping::Counted;
        self
    }

    /// Each position is a count and then that many parts, wherever the lines break.
    #[must_use]
    pub fn parts(mut self) -> Self {
        self.format.grouping = Grouping::Parts;
        self
    }

    /// A position of zeros, or a count of 0, ends the input.
    #[must_use]
    pub fn until_zero(mut self) -> Self {
        self.format.until_zero = true;
        self
    }

    /// What is printed for a win of the `first` player, and of the `second`.
    #[must_use]
    pub fn words(mut self, first: &str, second: &str) -> Self {
        self.format.words = Some([first, second, "draw"].map(str::to_owned));
        self
    }

    /// Prints this for each position.
    #[must_use]
    pub fn print(mut self, print: Print) -> Self {
        self.format.print = print;
        self
    }

    /// Promises that no number exceeds `max`, which allows a table.
    #[must_use]
    pub fn max(mut self, max: u64) -> Self {
        self.max = Some(max);
        self
    }

    /// Allows a formula that is only guessed, where nothing certain serves but a search.
    #[must_use]
    pub fn conjecture(mut self) -> Self {
        self.conjecture = true;
        self
    }

    /// The program for a game whose open parameters follow each position.
    pub(crate) fn write(
        &self,
        template: &Template,
        convention: Convention,
        target: Target,
        budget: &Budget,
    ) -> Result<String> {
        let dialect = match target {
            Target::Cpp => Dialect::Cpp,
            Target::Python => Dialect::Python,
            _ => return Err(programs::only_code().into()),
        };
        if let Some(heaps) = self.heaps.filter(|heaps| !(1..=MAX_COORDINATES).contains(heaps)) {
            return Err(games::heaps_out_of_range(settings::heaps(), MAX_COORDINATES, heaps).into());
        }
        let mut family = template.family(self.heaps)?;
        self.free.iter().try_for_each(|name| family.set_free(name))?;
        let rules = &family.game;
        let convention = if convention.is_misere() { convention } else { rules.convention() };
        if self.format.print == Print::Grundy {
            Game::require_values(rules, convention)?;
        } else if convention.is_misere() && rules.script().is_some_and(|script| script.has_win()) {
            return Err(scripts::win_in_misere().into());
        }
        let takes_any_count = rules.form().arity == Arity::Any && rules.script().is_none();
        let order = Order {
            heaps: self.heaps.filter(|_| takes_any_count),
            family,
            convention,
            format: &self.format,
            max: self.max,
            condition: self.condition.as_deref(),
            allows_conjecture: self.conjecture,
        };
        order.write(dialect, budget)
    }
}

impl Game {
    /// Writes one program in C++ or Python, with no dependencies, that answers positions of this game. It uses the
    /// best that is known, and its first comment says what that is.
    ///
    /// # Errors
    /// Bad input for any other target. Undecided if the rules cannot be written as code.
    pub fn export(&self, target: Target, export: &Export, budget: &Budget) -> Result<String> {
        export.write(&self.template, self.convention, target, budget)
    }
}
