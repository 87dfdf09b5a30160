//! Holds formulas that fit the sample to the whole table.

use crate::operation::Op;
use crate::table::{Answers, Row, Table};
use crate::term::{Recall, Scope, Term};

/// The cheapest formulas that fit the sample.
#[derive(Default)]
pub(crate) struct Candidates(pub(crate) Vec<(usize, Term)>);

impl Candidates {
    const MOST: usize = 48;
    /// A dearer formula is no law that a person would care to read.
    const DEAREST: usize = 36;

    pub(crate) fn may_take(&self, cost: usize) -> bool {
        self.0.get(Self::MOST - 1).map_or(cost <= Self::DEAREST, |(worst, _)| cost < *worst)
    }

    pub(crate) fn offer(&mut self, cost: usize, term: impl FnOnce() -> Term) {
        if self.may_take(cost) {
            self.0.truncate(Self::MOST - 1);
            self.0.insert(self.0.partition_point(|(other, _)| *other <= cost), (cost, term()));
        }
    }
}

pub(crate) fn is_right(term: &Term, row: &Row, recall: Recall) -> bool {
    term.value(Scope::new(row, recall)) == Some(row.answer)
}

/// The rows that the term must set apart, if they are few and early. Otherwise some row on which it is wrong.
pub(crate) fn exceptions<'a>(term: &Term, table: &'a Table, recall: Recall) -> Result<Vec<&'a Row>, usize> {
    let mut exceptions = Vec::new();
    for (index, row) in table.inner().iter().enumerate() {
        if is_right(term, row, recall) {
            continue;
        } else if exceptions.len() == table.most_exceptions() || index >= table.fitted / 8 {
            return Err(index);
        }
        exceptions.push(row);
    }
    Ok(exceptions)
}

/// The term, after a case for the rows of each answer that is an exception.
pub(crate) fn with_exceptions(term: Term, mut exceptions: Vec<&Row>, table: &Table) -> Term {
    let is_row = |row: &Row| {
        let tests = row.numbers.iter().enumerate().map(|(name, &number)| Term::Name(name).with(Op::Equal, number));
        tests.rev().reduce(|rest, test| Term::case(test, rest, Term::FALSE)).unwrap_or(Term::TRUE)
    };
    if table.answers == Answers::Losses {
        exceptions.sort_by_key(|row| -row.answer);
    }
    let groups = exceptions.chunk_by(|one, other| one.answer == other.answer && table.names.len() == 1);
    groups.rev().fold(term, |otherwise, rows| {
        let test = match rows {
            [row] => is_row(row),
            _ => Term::Among(rows.iter().map(|row| row.numbers[0]).collect(), Box::new(Term::Name(0))),
        };
        Term::case(test, Term::Constant(rows[0].answer), otherwise)
    })
}
