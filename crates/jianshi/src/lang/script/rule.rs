//! Statements as they were written: what a position must look like, and what becomes of it.

use super::tree::{Clause, Condition, Form, Item, List, Number, Operator, Relation, Set, Slot, Slots};
use crate::lang::token::Span;
use crate::model::Side;

/// One thing in a FROM.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    Name(Slot),
    Literal(i64),
    Stretch(Slot),
}

/// For each coordinate, its pieces. A number has one, and those of a bag have their stretches last.
pub(crate) type Pattern = Vec<Vec<Piece>>;

/// For each coordinate, a number or a list.
pub(crate) type Position = Vec<Item>;

/// What a move leaves.
#[derive(Debug)]
pub(crate) enum Target {
    /// Each of these positions. Only a split has more or fewer than one.
    Each(Vec<Position>),
    Comprehension(Vec<Clause>, Position),
}

impl Target {
    pub(crate) fn uses(&self, slots: Slots) -> bool {
        let any = |position: &Position| position.iter().any(|item| item.uses(slots));
        match self {
            Self::Each(positions) => positions.iter().any(any),
            Self::Comprehension(clauses, position) => any(position) || clauses.iter().any(|clause| clause.uses(slots)),
        }
    }

    /// The numbers that are written out in it. Since none may be negative, they may bound a choice.
    pub(crate) fn written_out(&self) -> Vec<&Number> {
        fn add<'a>(items: &'a [Item], numbers: &mut Vec<&'a Number>) {
            for item in items {
                match item {
                    Item::Number(number) => numbers.push(number),
                    Item::List(list) => add(items_of(list), numbers),
                    Item::Spread(_) => {}
                }
            }
        }
        fn items_of(list: &List) -> &[Item] {
            match &list.form {
                Form::Items(items) => items,
                Form::Sorted(list) => items_of(list),
                _ => &[],
            }
        }
        let mut numbers = Vec::new();
        if let Self::Each(positions) = self {
            positions.iter().for_each(|position| add(position, &mut numbers));
        }
        numbers
    }
}

/// A choice that no `for` declares: a number from 1 up.
#[derive(Debug)]
pub(crate) struct Open {
    pub(crate) slot: Slot,
    pub(crate) span: Span,
}

/// One stage in the making of a move.
#[derive(Debug)]
pub(crate) enum Stage {
    /// By its index in the guard.
    Test(usize),
    /// A choice, from a declared set by its index, or else from 1 up. It is at most each of the `ceilings`, which are
    /// worked out with the choice at 0.
    Choose { slot: Slot, set: Option<usize>, ceilings: Vec<Number> },
}

#[derive(Debug)]
pub(crate) struct Move {
    /// `None` if it is for both.
    pub(crate) side: Option<Side>,
    pub(crate) from: Pattern,
    pub(crate) sets: Vec<(Slot, Set)>,
    pub(crate) open: Vec<Open>,
    pub(crate) guard: Vec<Condition>,
    pub(crate) to: Target,
    pub(crate) stages: Vec<Stage>,
}

/// A `legal`, `end` or `win` line.
#[derive(Debug)]
pub(crate) struct Check {
    pub(crate) from: Pattern,
    pub(crate) test: Condition,
    /// It was written with no FROM, and so may bound a choice.
    pub(crate) is_bare: bool,
}

/// The sign with which a number holds the choice, if it holds it once, as a term of a sum.
fn sign_of(choice: Slot, number: &Number) -> Option<i8> {
    let (first, rest) = match number {
        Number::Variable(slot) if *slot == choice => return Some(1),
        Number::Chain(first, rest) => (first, rest),
        _ => return None,
    };
    let mut signed = vec![(1, &**first)];
    for (operator, term) in rest {
        match operator {
            Operator::Add => signed.push((1, term)),
            Operator::Subtract => signed.push((-1, term)),
            _ => return None,
        }
    }
    signed.retain(|(_, term)| term.uses(&|slot| slot == choice));
    let [(sign, term)] = signed[..] else { return None };
    Some(sign * sign_of(choice, term)?)
}

impl Move {
    /// Numbers that are not negative in any move.
    pub(crate) fn slacks(&self) -> Vec<Number> {
        let mut slacks: Vec<Number> = self.to.written_out().into_iter().cloned().collect();
        for test in &self.guard {
            let Condition::Compare(left, rest) = test else { continue };
            let [(relation, right)] = &rest[..] else { continue };
            let excess = |larger: &Number, smaller: &Number, gap: i64| {
                let mut terms = vec![(Operator::Subtract, smaller.clone())];
                terms.extend((gap > 0).then_some((Operator::Subtract, Number::Constant(gap))));
                Number::Chain(Box::new(larger.clone()), terms)
            };
            match relation {
                Relation::Less => slacks.push(excess(right, left, 1)),
                Relation::AtMost => slacks.push(excess(right, left, 0)),
                Relation::Greater => slacks.push(excess(left, right, 1)),
                Relation::AtLeast => slacks.push(excess(left, right, 0)),
                Relation::Equal => slacks.extend([excess(left, right, 0), excess(right, left, 0)]),
                Relation::Unequal => {}
            }
        }
        slacks
    }

    /// The choices in the order in which they are made. An open one comes just before the first set that needs it.
    fn choices(&self) -> Vec<(Slot, Option<usize>)> {
        let mut open: Vec<Slot> = self.open.iter().map(|choice| choice.slot).collect();
        let mut choices = Vec::new();
        for (index, (slot, set)) in self.sets.iter().enumerate() {
            choices.extend(open.extract_if(.., |open| set.uses(&|slot| slot == *open)).map(|slot| (slot, None)));
            choices.push((*slot, Some(index)));
        }
        choices.extend(open.into_iter().map(|slot| (slot, None)));
        choices
    }

    /// Puts each test of the guard as early as its choices allow, so that it rules out as much as it can.
    pub(super) fn plan(&mut self) {
        let choices = self.choices();
        let slacks = self.slacks();
        let mut waiting: Vec<usize> = (0..self.guard.len()).collect();
        for made in 0..=choices.len() {
            let is_pending = |slot: Slot| choices[made..].iter().any(|(choice, _)| *choice == slot);
            self.stages.extend(waiting.extract_if(.., |test| !self.guard[*test].uses(&is_pending)).map(Stage::Test));
            let Some(&(slot, set)) = choices.get(made) else { break };
            let is_later = |other: Slot| other != slot && is_pending(other);
            let is_ceiling = |slack: &&Number| sign_of(slot, slack) == Some(-1) && !slack.uses(&is_later);
            self.stages.push(Stage::Choose {
                slot,
                set,
                ceilings: slacks.iter().filter(is_ceiling).cloned().collect(),
            });
        }
    }
}
