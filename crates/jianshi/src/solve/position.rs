//! A position as the solvers see it: a sum of parts, each of some game.

use dashu_int::UBig;

use crate::error::{Error, Result};
use crate::games::{Arity, Ruleset};
use crate::model::{Convention, Coords, Side, Step, Want};
use crate::text::typed::quoted;
use crate::text::{games, guesses, settings};

/// One summand of a position.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its game, among the position's.
    pub(crate) term: usize,
    pub(crate) coords: Coords,
}

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    /// One for each `GAME NUMBERS` that was joined with `+`.
    pub(crate) terms: Vec<Ruleset>,
    pub(crate) parts: Vec<Part>,
    pub(crate) convention: Convention,
    /// Who is to move, which matters only to rules that give the players different moves.
    pub(crate) side: Side,
    /// What was last typed, if that went through a `start` rule.
    pub(crate) started_from: Coords,
}

impl Sum {
    /// A position of this game that has no parts yet.
    pub(crate) fn of(game: Ruleset, convention: Convention) -> Self {
        Self { terms: vec![game], parts: Vec::new(), convention, side: Side::First, started_from: Coords::new() }
    }

    /// Adds the terms and the parts of another position.
    pub(crate) fn append(&mut self, other: Self) {
        let first = self.terms.len();
        self.terms.extend(other.terms);
        self.started_from.extend(other.started_from);
        self.parts.extend(other.parts.into_iter().map(|part| Part { term: first + part.term, ..part }));
    }

    /// Adds the parts that `numbers` stand for in the last game.
    pub(crate) fn push_parts(&mut self, numbers: &[UBig]) -> Result<()> {
        let term = self.terms.len() - 1;
        let game = &self.terms[term];
        let size = match game.form().arity {
            Arity::Heaps => 1,
            Arity::Any => numbers.len().max(1),
            Arity::Fixed { coordinates, typed } if numbers.len() == coordinates || numbers.len() == typed => {
                numbers.len()
            }
            Arity::Fixed { coordinates, typed } => {
                return Err(
                    games::wrong_count(quoted(&game.name()), games::counts(typed, coordinates), numbers.len()).into()
                );
            }
        };
        self.started_from.clear();
        if game.starts_from(size) {
            self.started_from.extend(numbers.iter().cloned());
        }
        if let Ruleset::Script(game) = game {
            // An empty list is a position too.
            for typed in numbers.chunks(size).chain(numbers.is_empty().then_some(numbers)) {
                self.parts.extend(game.parts(typed)??.into_iter().map(|coords| Part { term, coords }));
            }
            return Ok(());
        }
        for typed in numbers.chunks(size) {
            self.parts.push(Part { term, coords: game.start(typed)? });
        }
        Ok(())
    }

    #[inline]
    pub(super) fn has_a_script(&self) -> bool {
        self.terms.iter().any(|game| game.script().is_some())
    }

    pub(crate) fn game_of(&self, part: &Part) -> &Ruleset {
        &self.terms[part.term]
    }

    /// The parts after a move, each with its term.
    pub(crate) fn after<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = (usize, &'a Coords)> {
        self.parts.iter().enumerate().flat_map(move |(index, part)| {
            let pieces = if index == step.part { &step.to } else { std::slice::from_ref(&part.coords) };
            pieces.iter().map(move |coords| (part.term, coords))
        })
    }
}

/// Names `guess` in an error about a position, if a formula might answer it.
#[cold]
pub(crate) fn suggest_guessing(sum: &Sum, moves: Want, error: Error) -> Error {
    let has_values = !sum.convention.is_misere() || sum.parts.len() == 1;
    let may_have_a_formula = |game: &Ruleset| match game {
        Ruleset::Written(_) => !game.splits() || !sum.convention.is_misere(),
        Ruleset::Script(game) => !game.script.has_draws && game.script.typed_layout().lists <= 1,
        _ => false,
    };
    if has_values && moves != Want::All && sum.terms.iter().any(may_have_a_formula) {
        error.with_aside(guesses::try_guess_and_conjecture(settings::guess(), settings::conjecture()))
    } else {
        error
    }
}
