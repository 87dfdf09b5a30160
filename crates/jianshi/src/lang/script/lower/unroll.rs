//! Writes a list of a known length out as its members, each of which is an expression.
//!
//! A bag becomes `symmetric` rules. Those try every order of its numbers, so nothing may depend on that order.

use hashbrown::HashMap;

use super::{Writer, literal};
use crate::lang::script::layout::{Coordinate, Layout};
use crate::lang::script::rule::{Pattern, Piece};
use crate::lang::script::tree::{Clause, Condition, Fold, Form, Item, List, Number, Set, Slot};

#[derive(Clone)]
pub(super) struct Members {
    pub(super) texts: Vec<String>,
    /// Otherwise they are the list's members in some order.
    pub(super) is_ordered: bool,
}

/// What slots are written as.
#[derive(Clone, Default)]
pub(super) struct Bound {
    pub(super) numbers: HashMap<Slot, String>,
    pub(super) lists: HashMap<Slot, Members>,
    /// The conditions that the literals of a pattern make.
    pub(super) tests: Vec<String>,
}

/// The value of an expression that is a plain number.
pub(super) fn value_of(text: &str) -> Option<i64> {
    text.trim_start_matches('(').trim_end_matches(')').parse().ok()
}

/// Adds each way in which the pieces use up these names.
fn add_ways(pieces: &[Piece], names: &[String], is_ordered: bool, mut bound: Bound, ways: &mut Vec<Bound>) {
    match (pieces, names) {
        ([], []) => ways.push(bound),
        ([Piece::Stretch(slot), later @ ..], _) => {
            for length in 0..=names.len() {
                bound
                    .lists
                    .insert(*slot, Members { texts: names[..length].to_vec(), is_ordered: is_ordered || length <= 1 });
                add_ways(later, &names[length..], is_ordered, bound.clone(), ways);
            }
        }
        ([piece, later @ ..], [name, rest @ ..]) => {
            match *piece {
                Piece::Literal(value) => bound.tests.push(format!("{name} == {value}")),
                Piece::Name(slot) | Piece::Stretch(slot) => drop(bound.numbers.insert(slot, name.clone())),
            }
            add_ways(later, rest, is_ordered, bound, ways);
        }
        _ => {}
    }
}

/// The ways in which a pattern with at most one list matches a position whose numbers have these names.
pub(super) fn ways(pattern: &Pattern, layout: &Layout, mut names: &[String]) -> Vec<Bound> {
    let length = names.len() - layout.numbers();
    let mut ways = vec![Bound::default()];
    for (pieces, &kind) in pattern.iter().zip(&layout.coordinates) {
        let own = names.split_off(..if kind == Coordinate::Number { 1 } else { length }).unwrap_or_default();
        for bound in std::mem::take(&mut ways) {
            add_ways(pieces, own, kind != Coordinate::Bag, bound, &mut ways);
        }
    }
    ways
}

impl Writer<'_> {
    pub(super) fn item(&mut self, item: &Item) -> Option<Members> {
        match item {
            Item::Number(number) => Some(Members { texts: vec![self.number(number)?], is_ordered: true }),
            Item::List(list) | Item::Spread(list) => self.members(list),
        }
    }

    /// The truth of a test that is the same at every position.
    fn truth(&mut self, test: &Condition) -> Option<bool> {
        let known = |slot: Slot| self.bound.numbers.get(&slot).and_then(|text| value_of(text));
        if test.uses(&|slot| self.is_named(slot) && known(slot).is_none()) {
            return None;
        }
        let values: Vec<(Slot, i64)> =
            self.bound.numbers.keys().filter_map(|&slot| Some((slot, known(slot)?))).collect();
        values.into_iter().for_each(|(slot, value)| self.machine.numbers[slot] = value);
        self.machine.test(test).ok()
    }

    /// Visits each turn of a comprehension, if those are the same at every position. False if their order is not known.
    fn each_turn(
        &mut self,
        clauses: &[Clause],
        turns: &mut usize,
        visit: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<bool> {
        *turns = turns.checked_sub(1)?;
        let (slot, set, rest) = match clauses {
            [] => return visit(self).map(|()| true),
            [Clause::If(test), rest @ ..] => {
                return if self.truth(test)? { self.each_turn(rest, turns, visit) } else { Some(true) };
            }
            [Clause::For(slot, set), rest @ ..] => (*slot, set, rest),
        };
        let members = match set {
            Set::List(list) => self.members(list)?,
            Set::Range(low, high) => {
                let range = value_of(&self.number(low)?)?..=value_of(&self.number(high)?)?;
                Members { texts: range.take(*turns + 1).map(literal).collect(), is_ordered: true }
            }
            Set::Plain(_) => return None,
        };
        let mut is_ordered = members.is_ordered;
        for member in members.texts {
            self.bound.numbers.insert(slot, member);
            is_ordered &= self.each_turn(rest, turns, visit)?;
        }
        Some(is_ordered)
    }

    /// What each turn gives, and whether that is in order.
    fn turns(&mut self, clauses: &[Clause], mut text: impl FnMut(&mut Self) -> Option<String>) -> Option<Members> {
        /// Longer rules would be slow to compile.
        const MOST_TURNS: usize = 64;
        let mut texts = Vec::new();
        let is_ordered =
            self.each_turn(clauses, &mut { MOST_TURNS }, &mut |writer| text(writer).map(|text| texts.push(text)))?;
        Some(Members { texts, is_ordered })
    }

    pub(super) fn members(&mut self, list: &List) -> Option<Members> {
        if let Some(constants) = self.constants(list) {
            return Some(Members { texts: constants.into_iter().map(literal).collect(), is_ordered: true });
        }
        match &list.form {
            _ if list.is_nested => None,
            Form::Variable(slot) => self.bound.lists.get(slot).cloned(),
            Form::Items(items) => {
                let parts = items.iter().map(|item| self.item(item)).collect::<Option<Vec<Members>>>()?;
                Some(Members {
                    is_ordered: parts.iter().all(|part| part.is_ordered),
                    texts: parts.into_iter().flat_map(|part| part.texts).collect(),
                })
            }
            Form::Comprehension(clauses, item) => self.turns(clauses, |writer| writer.item(item)?.texts.pop()),
            Form::Sorted(inner) => {
                self.members(inner).map(|members| Members { is_ordered: members.texts.len() <= 1, ..members })
            }
            Form::Reversed(inner) => self
                .members(inner)
                .map(|members| Members { texts: members.texts.into_iter().rev().collect(), ..members }),
            _ => None,
        }
    }

    /// The members of a list that is never void, so that leaving some out loses nothing.
    pub(super) fn plain_members(&mut self, list: &List) -> Option<Members> {
        self.members(list)
            .filter(|members| members.texts.iter().all(|text| !text.contains('(') || value_of(text).is_some()))
    }

    pub(super) fn member(&mut self, list: &List, index: &Number) -> Option<String> {
        let Members { texts, is_ordered: true } = self.plain_members(list)? else { return None };
        let index = value_of(&self.number(index)?)?;
        texts.get(usize::try_from(if index < 0 { index + texts.len() as i64 } else { index }).ok()?).cloned()
    }

    pub(super) fn fold(&mut self, fold: Fold, list: &List) -> Option<String> {
        let (empty, before, between) = match fold {
            Fold::Len => return Some(self.plain_members(list)?.texts.len().to_string()),
            Fold::Sum => ("0", "", " + "),
            Fold::Product => ("1", "", " * "),
            Fold::Xor => ("0", "", " xor "),
            Fold::Gcd => ("0", "gcd", ", "),
            Fold::Min => ("", "min", ", "),
            Fold::Max => ("", "max", ", "),
        };
        let mut texts = self.members(list)?.texts.into_iter();
        let first = if empty.is_empty() { texts.next()? } else { empty.to_owned() };
        Some(texts.fold(first, |total, text| format!("{before}({total}{between}{text})")))
    }

    pub(super) fn always(&mut self, clauses: &[Clause], test: &Condition) -> Option<String> {
        let tests = self.turns(clauses, |writer| writer.condition(test))?;
        // Which of a void test and a false one comes first would depend on the order.
        let may_be_void =
            |text: &String| ["/", "%", "**", "xor", "sqrt", "popcount"].iter().any(|sign| text.contains(sign));
        (tests.is_ordered || !tests.texts.iter().any(may_be_void))
            .then(|| tests.texts.iter().fold("(0 == 0".to_owned(), |all, test| format!("{all} and {test}")) + ")")
    }
}
