//! A position: a sum of parts, validated once against their games.

use dashu_int::UBig;

use super::game::Game;
use super::report::Report;
use super::solver::Solver;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::{Arity, Ruleset};
use crate::model::{Coords, Step, Want};
use crate::number::{Number, list};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, games, input};

/// One summand of a position.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its game, among the position's.
    pub(crate) term: usize,
    pub(crate) coords: Coords,
}

/// A position of one game, or a sum of several.
///
/// ```
/// use jianshi::{Budget, Outcome, Position};
///
/// let nim = Position::new(&"nim".parse()?, [3u32, 3])?;
/// let sum = nim.plus(Position::parse("wythoff 3 5")?)?;
/// assert_eq!(sum.solve(&Budget::default())?.outcome(), Outcome::Loss);
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// One for each `GAME NUMBERS` that was joined with `+`.
    pub(crate) terms: Vec<Ruleset>,
    pub(crate) parts: Vec<Part>,
    pub(crate) misere: bool,
}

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
}

impl Default for Question {
    fn default() -> Self {
        Self { moves: Want::First, grundy: false, explain: false }
    }
}

impl Question {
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

    /// Asks for the reasons, which [`Report::text`] then includes.
    #[must_use]
    pub fn explain(mut self) -> Self {
        self.explain = true;
        self
    }
}

impl Position {
    /// The position of `game` with these numbers. In a one-heap game each number is a heap.
    ///
    /// # Errors
    /// Fails if the game takes another count of numbers.
    pub fn new(game: &Game, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self> {
        let numbers: Vec<UBig> = numbers.into_iter().map(|number| number.into().0).collect();
        let mut position = Self { terms: vec![game.rules.clone()], parts: Vec::new(), misere: game.misere };
        position.push_parts(&numbers)?;
        Ok(position)
    }

    /// Reads a position as the command line does, such as `nim 3 4 + 'n -> n - k*k' 30`.
    ///
    /// # Errors
    /// Fails on an unknown game or a bad number, and names the place.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&words(text), str::parse, &mut Vec::new())
    }

    /// Reads `GAME NUMBERS [+ GAME NUMBERS]...`, and adds to `notes` what the user should be told.
    pub(crate) fn read(words: &[&str], game: impl Fn(&str) -> Result<Game>, notes: &mut Vec<Message>) -> Result<Self> {
        let mut sum: Option<Self> = None;
        for term in words.split(|word| plain(word) == "+") {
            let (name, numbers) = term.split_first().ok_or_else(input::missing_game)?;
            let game = game(name).map_err(|error| match list::read_one(name) {
                Ok(_) if !name.contains('.') => Error::from(input::number_for_game(quoted(name))),
                _ => error,
            })?;
            let text: Vec<String> = numbers.iter().map(|word| list::close_up(&plain(word))).collect();
            let mut numbers = Vec::new();
            let in_term = |error: Error| error.within(|fault| input::in_text(quoted(name), fault));
            notes.extend(list::read_list(&text.join(" "), &mut numbers).map_err(in_term)?);
            if numbers.is_empty() {
                return Err(input::missing_numbers(quoted(name)).into());
            }
            let term = Self::new(&game, numbers.into_iter().map(Number))?;
            sum = Some(match sum {
                Some(sum) => sum.plus(term)?,
                None => term,
            });
        }
        Ok(sum.ok_or_else(input::missing_game)?)
    }

    /// The sum of two positions: a move is a move in either.
    ///
    /// # Errors
    /// Fails if one is played under the misère convention and the other is not.
    pub fn plus(mut self, other: Self) -> Result<Self> {
        if self.misere != other.misere {
            return Err(games::mixed_conventions().into());
        }
        let first = self.terms.len();
        self.terms.extend(other.terms);
        self.parts.extend(other.parts.into_iter().map(|part| Part { term: first + part.term, ..part }));
        Ok(self)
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
        for typed in numbers.chunks(size) {
            self.parts.push(Part { term, coords: game.start(typed)? });
        }
        Ok(())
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

    /// Finds who wins, and one winning move.
    ///
    /// # Errors
    /// Undecided if the budget runs out.
    pub fn solve(&self, budget: &Budget) -> Result<Report> {
        self.ask(Question::default(), budget)
    }

    /// As [`Self::solve`], and finds out what `question` asks too.
    ///
    /// # Errors
    /// Undecided if the budget runs out.
    pub fn ask(&self, question: Question, budget: &Budget) -> Result<Report> {
        Solver::default().report(self, question, budget)
    }
}

/// Splits at spaces, except within single quotes.
pub(crate) fn words(text: &str) -> Vec<&str> {
    let pieces = text.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}
