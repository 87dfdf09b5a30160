//! A position: a sum of parts, validated once against their games.

use dashu_int::UBig;

use super::game::Game;
use super::question::Question;
use super::report::Report;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::number::{Number, list};
use crate::solve::{Analyst, PLAN, Sum};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, games, input, settings};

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
pub struct Position(pub(crate) Sum);

impl Position {
    /// The position of `game` with these numbers. In a one-heap game each number is a heap.
    ///
    /// # Errors
    /// Fails if the game takes another count of numbers.
    pub fn new(game: &Game, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self> {
        let numbers: Vec<UBig> = numbers.into_iter().map(|number| number.into().0).collect();
        let mut sum = Sum::of(game.rules.clone(), game.convention);
        sum.push_parts(&numbers)?;
        Ok(Self(sum))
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
        if self.0.convention != other.0.convention {
            return Err(games::mixed_conventions(settings::add_misere()).into());
        }
        self.0.append(other.0);
        Ok(self)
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
        Report::new(&mut Analyst::new(&PLAN), &self.0, question, budget)
    }
}

/// Splits at spaces, except within single quotes.
pub(crate) fn words(text: &str) -> Vec<&str> {
    let pieces = text.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}
