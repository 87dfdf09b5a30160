//! A position: a sum of parts, validated once against their games.

use dashu_int::UBig;

use super::analysis::Analysis;
use super::game::Game;
use super::question::Question;
use super::report::Report;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Arity;
use crate::number::{Number, list};
use crate::solve::{Analyst, PLAN, Sum};
use crate::text::typed::{plain, quoted};
use crate::text::{Message, games, input, joined, scripts, settings};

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
    /// Fails if the game takes another count of numbers, or several lists, which only [`Self::parse`] can read.
    pub fn new(game: &Game, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self> {
        let numbers: Vec<UBig> = numbers.into_iter().map(|number| number.into().0).collect();
        if let Some(layout) = game.rules.several_lists() {
            return Err(scripts::needs_brackets(layout.sketch()).into());
        }
        Self::of_typed(game, &numbers)
    }

    fn of_typed(game: &Game, numbers: &[UBig]) -> Result<Self> {
        let mut sum = Sum::of(game.rules.clone(), game.convention);
        sum.push_parts(numbers)?;
        Ok(Self(sum))
    }

    /// Reads a position as the command line does, such as `nim 3 4 + 'n -> n - k*k' 30`.
    ///
    /// # Errors
    /// Fails on an unknown game or a bad number, and names the place.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&words(text), str::parse, &mut Vec::new())
    }

    /// Reads `GAME NUMBERS [+ [GAME] NUMBERS]...`, and adds to `notes` what the user should be told.
    pub(crate) fn read(words: &[&str], game: impl Fn(&str) -> Result<Game>, notes: &mut Vec<Message>) -> Result<Self> {
        let mut sum: Option<Self> = None;
        let mut last: Option<(&str, Game)> = None;
        for term in words.split(|word| plain(word) == "+") {
            let (&first, rest) = term.split_first().ok_or_else(input::missing_game)?;
            // Where several numbers are a sum already, `10^18 + 7` is more likely one number.
            let repeated = last.take().filter(|(_, game)| game.rules.form().arity != Arity::Heaps);
            let (name, game, numbers) = match (game(first), repeated) {
                (Ok(game), _) => (first, game, rest),
                (Err(_), Some((name, game))) if begins_a_position(first) => (name, game, term),
                (Err(_), _) if list::read_one(first).is_ok() && !first.contains('.') => {
                    return Err(input::number_for_game(quoted(first)).into());
                }
                (Err(error), _) => return Err(error),
            };
            let text = joined(numbers.iter().map(|word| list::close_up(&plain(word))), " ");
            let mut numbers = Vec::new();
            let in_term = |error: Error| error.within(|fault| input::in_text(quoted(name), fault));
            match game.rules.several_lists() {
                Some(layout) => numbers = layout.read(&text).map_err(in_term)?,
                None => notes.extend(list::read_list(&text, &mut numbers).map_err(in_term)?),
            }
            if numbers.is_empty() && !(game.rules.takes_a_list() && text.contains(['[', '{'])) {
                return Err(input::missing_numbers(quoted(name)).into());
            }
            let term = Self::of_typed(&game, &numbers)?;
            last = Some((name, game));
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
    /// Undecided if the budget runs out. Bad input if the position is a draw, which only [`Self::analyse`] can say.
    pub fn solve(&self, budget: &Budget) -> Result<Report> {
        self.ask(Question::default(), budget)
    }

    /// As [`Self::solve`], and finds out what `question` asks too.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn ask(&self, question: Question, budget: &Budget) -> Result<Report> {
        let Analysis(report) = self.analyse(question, budget)?;
        if report.answer.draws { Err(scripts::drawn_position().into()) } else { Ok(report) }
    }

    /// As [`Self::ask`], for rules that may say `draws`.
    ///
    /// ```
    /// use jianshi::{Budget, OutcomeClass, Position, Question};
    ///
    /// let position = Position::parse("'draws; n -> n - 1; n -> n if n == 2' 2")?;
    /// assert_eq!(position.analyse(Question::default(), &Budget::default())?.class(), OutcomeClass::Draw);
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Undecided if the budget runs out.
    pub fn analyse(&self, question: Question, budget: &Budget) -> Result<Analysis> {
        Report::new(&mut Analyst::new(&PLAN), &self.0, question, budget).map(Analysis)
    }
}

fn begins_a_position(word: &str) -> bool {
    let word = plain(word);
    word.starts_with(|first: char| first.is_ascii_digit() || "([{".contains(first)) && !word.contains(['.', '>', '→'])
}

/// Splits at spaces, except within single quotes.
pub(crate) fn words(text: &str) -> Vec<&str> {
    let pieces = text.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}
