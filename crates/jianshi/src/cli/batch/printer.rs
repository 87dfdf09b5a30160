//! Answers one position, in the form that was asked for.

use std::io::Write;
use std::ops::Range;

use dashu_int::UBig;

use super::numbers::Numbers;
use crate::budget::Budget;
use crate::cli::{Done, Session};
use crate::error::Result;
use crate::export::{Format, Print};
use crate::model::Want;
use crate::number::push_decimal;
use crate::query::batch::{Batch, Cut};
use crate::query::question::Question;
use crate::text::limits;

/// A longer sum of heaps is valued so many at a time, where no move is wanted.
const STRETCH: usize = 1 << 12;
/// What the solver holds for each heap of a position: its part, its value, and its text after a move.
const HEAP_BYTES: u64 = 320;
/// A large number is copied into the part, the value and the move, and printing it takes more still.
const LARGE_GROWTH: u64 = 16;
/// A position that takes less memory than this is not worth counting.
const NEGLIGIBLE: u64 = 1 << 16;

pub(super) struct Printer<'a> {
    pub(super) batch: Batch,
    budget: &'a Budget,
    /// The memory that the text of the input holds meanwhile.
    pub(super) input_bytes: u64,
    print: Print,
    question: Question,
    /// The lines for a win, for a loss and for a draw.
    words: [String; 3],
    numbers: Vec<UBig>,
    line: String,
}

#[inline]
fn bytes_to_solve(numbers: &Numbers, range: &Range<usize>) -> u64 {
    HEAP_BYTES * range.len() as u64 + LARGE_GROWTH * numbers.large_bytes_in(range)
}

impl<'a> Printer<'a> {
    pub(super) fn new(batch: Batch, format: &Format, budget: &'a Budget, json: bool) -> Self {
        let print = format.print;
        let moves = match print {
            Print::MoveCount => Want::All,
            Print::Winner | Print::Grundy if !json => Want::Any,
            _ => Want::First,
        };
        let question = Question { moves, grundy: print == Print::Grundy, ..Question::default() };
        let words = format.words().map(|word| format!("{word}\n"));
        Self { batch, budget, input_bytes: 0, print, question, words, numbers: Vec::new(), line: String::new() }
    }

    #[inline(always)]
    pub(super) fn answer(&mut self, numbers: &Numbers, range: Range<usize>, session: &mut Session) -> Done {
        if self.print == Print::Winner
            && !session.json
            && numbers.are_words()
            && let Some(loses) = self.batch.word_loses(&numbers.words[range.clone()])?
        {
            return Ok(session.out.write_all(self.words[usize::from(loses)].as_bytes())?);
        }
        self.answer_by_solver(numbers, range, session)
    }

    #[inline(never)]
    fn answer_by_solver(&mut self, numbers: &Numbers, range: Range<usize>, session: &mut Session) -> Done {
        let needed = bytes_to_solve(numbers, &range);
        if needed < NEGLIGIBLE {
            return self.solve(numbers, range, self.budget, session);
        }
        self.answer_large(numbers, range, needed, session)
    }

    /// Answers a position that takes `needed` bytes to solve whole.
    #[cold]
    fn answer_large(&mut self, numbers: &Numbers, range: Range<usize>, needed: u64, session: &mut Session) -> Done {
        // The answers so far must not be lost if this one outlasts the time.
        session.out.flush()?;
        let held = self.input_bytes + numbers.bytes();
        if range.len() > STRETCH + self.batch.holes()
            && matches!(self.print, Print::Winner | Print::Grundy)
            && !session.json
            && let Some(value) = self.fold(numbers, range.clone(), held)?
        {
            self.batch.take_notes().into_iter().for_each(|note| session.note(note));
            return Ok(match self.print {
                Print::Grundy => writeln!(session.out, "{value}"),
                _ => session.out.write_all(self.words[usize::from(value.is_zero())].as_bytes()),
            }?);
        }
        let budget = self.budget_beside(held + needed)?;
        self.solve(numbers, range, &budget, session)?;
        self.batch.shrink();
        self.numbers = Vec::new();
        self.line = String::new();
        Ok(())
    }

    /// What is left for tables while the position takes `bytes`.
    fn budget_beside(&self, bytes: u64) -> Result<Budget> {
        self.budget.check()?;
        self.budget.reserve(bytes.into(), limits::the_line)?;
        Ok(self.budget.less(bytes))
    }

    /// The value of a long position, from those of its stretches. `None` if it is no such sum.
    fn fold(&mut self, numbers: &Numbers, range: Range<usize>, held: u64) -> Result<Option<UBig>> {
        let parameters = range.end - self.batch.holes()..range.end;
        self.numbers.clear();
        numbers.append_to(parameters.start - 1..range.end, &mut self.numbers);
        self.batch.prepare(&self.numbers)?;
        if !self.batch.values_add_up() {
            return Ok(None);
        }
        let mut total = UBig::ZERO;
        for first in (range.start..parameters.start).step_by(STRETCH) {
            let heaps = first..parameters.start.min(first + STRETCH);
            let budget = self.budget_beside(held + bytes_to_solve(numbers, &heaps))?;
            self.numbers.clear();
            numbers.append_to(heaps, &mut self.numbers);
            numbers.append_to(parameters.clone(), &mut self.numbers);
            total ^= self.batch.value(&self.numbers, &budget)?;
        }
        Ok(Some(total))
    }

    fn solve(&mut self, numbers: &Numbers, range: Range<usize>, budget: &Budget, session: &mut Session) -> Done {
        self.numbers.clear();
        numbers.append_to(range, &mut self.numbers);
        self.batch.solve(&self.numbers, self.question, budget)?;
        self.print_answer(session)
    }

    /// Answers a position that was cut from the numbers at `start`.
    pub(super) fn answer_cut(&mut self, numbers: &Numbers, start: usize, cut: &Cut, session: &mut Session) -> Done {
        let range = start..start + cut.length;
        let needed = bytes_to_solve(numbers, &range);
        if needed >= NEGLIGIBLE {
            session.out.flush()?;
        }
        let budget = self.budget_beside(self.input_bytes + numbers.bytes() + needed)?;
        self.numbers.clear();
        numbers.append_to(range, &mut self.numbers);
        self.batch.solve_cut(&self.numbers, cut, self.question, &budget)?;
        self.print_answer(session)
    }

    fn print_answer(&mut self, session: &mut Session) -> Done {
        self.batch.take_notes().into_iter().for_each(|note| session.note(note));
        let json = self.batch.json();
        if session.json {
            return session.print_json(&json);
        }
        let answer = json.answer;
        self.line.clear();
        match (self.print, &answer.grundy) {
            (Print::Winner, _) if answer.draws => self.line.push_str(self.words[2].trim_end()),
            (Print::Winner, _) => self.line.push_str(self.words[usize::from(answer.loses)].trim_end()),
            (Print::Grundy, Some(value)) => push_decimal(&mut self.line, value),
            (Print::MoveCount, _) => push_decimal(&mut self.line, &answer.moves.len().into()),
            (Print::Move, _) if self.batch.write_after_move(&mut self.line) => {}
            (Print::Grundy | Print::Move, _) => self.line.push('-'),
        }
        self.line.push('\n');
        Ok(session.out.write_all(self.line.as_bytes())?)
    }
}
