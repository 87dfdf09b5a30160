//! Answers one position, in the form that was asked for.

use std::io::Write;
use std::ops::Range;

use clap::ArgMatches;
use dashu_int::UBig;

use super::line::Numbers;
use crate::budget::Budget;
use crate::cli::{Done, Session, arguments};
use crate::error::Result;
use crate::games::moves::Want;
use crate::number::push_decimal;
use crate::query::batch::Batch;
use crate::query::position::Question;
use crate::text::command;
use crate::text::typed::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Print {
    Winner,
    Grundy,
    Move,
    MoveCount,
}

pub(super) struct Printer<'a> {
    pub(super) batch: Batch,
    budget: &'a Budget,
    print: Print,
    question: Question,
    /// The lines for a win and for a loss.
    words: [String; 2],
    numbers: Vec<UBig>,
    line: String,
}

fn two_words(text: &str) -> Result<[String; 2]> {
    // A full-width comma separates only if there is no plain one; the words stay as typed.
    match text.split(if text.contains(',') { ',' } else { '，' }).collect::<Vec<&str>>()[..] {
        [first, second] if !first.trim().is_empty() && !second.trim().is_empty() => {
            Ok([first, second].map(|word| format!("{}\n", word.trim())))
        }
        _ => Err(command::two_words(quoted(text)).into()),
    }
}

impl<'a> Printer<'a> {
    pub(super) fn new(batch: Batch, matches: &ArgMatches, budget: &'a Budget, json: bool) -> Result<Self> {
        let (print, moves) = match arguments::text(matches, "print") {
            Some("grundy") => (Print::Grundy, Want::Any),
            Some("move") => (Print::Move, Want::First),
            Some("move-count") => (Print::MoveCount, Want::All),
            _ => (Print::Winner, Want::Any),
        };
        let moves = if json && moves == Want::Any { Want::First } else { moves };
        let question = Question { moves, grundy: print == Print::Grundy, explain: false };
        let words =
            arguments::parsed(matches, "words", two_words)?.unwrap_or(["first\n", "second\n"].map(str::to_owned));
        Ok(Self { batch, budget, print, question, words, numbers: Vec::new(), line: String::new() })
    }

    #[inline]
    pub(super) fn answer(&mut self, numbers: &Numbers, range: Range<usize>, session: &mut Session) -> Done {
        if self.print == Print::Winner
            && !session.json
            && numbers.large.is_empty()
            && let Some(loses) = self.batch.word_loses(&numbers.words[range.clone()])?
        {
            return Ok(session.out.write_all(self.words[usize::from(loses)].as_bytes())?);
        }
        self.solve(numbers, range, session)
    }

    fn solve(&mut self, numbers: &Numbers, range: Range<usize>, session: &mut Session) -> Done {
        numbers.copy_to(range, &mut self.numbers);
        let answer = self.batch.solve(&self.numbers, self.question, self.budget)?;
        if session.json {
            return session.print_json(&self.batch.json());
        }
        self.line.clear();
        match self.print {
            Print::Winner => self.line.push_str(self.words[usize::from(answer.loses)].trim_end()),
            Print::Grundy => answer.grundy.iter().for_each(|value| push_decimal(&mut self.line, value)),
            Print::MoveCount => push_decimal(&mut self.line, &answer.moves.len().into()),
            Print::Move => match self.batch.after_move() {
                None => self.line.push('-'),
                Some(numbers) => numbers.enumerate().for_each(|(index, number)| {
                    self.line.push_str(if index == 0 { "" } else { " " });
                    push_decimal(&mut self.line, number);
                }),
            },
        }
        self.line.push('\n');
        Ok(session.out.write_all(self.line.as_bytes())?)
    }
}
