//! Expressions as they were written, each with its type. Names are replaced by *slots*, which no two share.

use crate::lang::operation::Op;

pub(crate) type Slot = usize;

/// An operation on two numbers. One that takes a single number ignores the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Valuation,
    Ilog,
    Omega,
    BigOmega,
    /// One that compiled rules have too.
    Plain(Op),
}

/// What makes one number of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Len,
    Sum,
    Product,
    Gcd,
    Xor,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Constant(i64),
    /// A constant beyond a machine word.
    TooLarge,
    Variable(Slot),
    /// Each operator in turn, from the left. A long sum is flat, so that nothing recurses along it.
    Chain(Box<Number>, Vec<(Operator, Number)>),
    Member(Box<List>, Box<Number>),
    Fold(Fold, Box<List>),
    Either(Box<Condition>, Box<[Number; 2]>),
    /// In a formula that calls itself: its value at another number. A condition's is 1 or 0.
    Earlier(Box<Number>),
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) form: Form,
    /// Its members are lists of numbers.
    pub(crate) is_nested: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Variable(Slot),
    Items(Vec<Item>),
    Comprehension(Vec<Clause>, Box<Item>),
    Member(Box<List>, Number),
    Sorted(Box<List>),
    Reversed(Box<List>),
    Upto(Box<List>),
    Divisors(Number),
    Factors(Number),
    Digits(Number, Number),
    Either(Box<Condition>, Box<[List; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Number(Number),
    List(List),
    Spread(List),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Compare(Number, Vec<(Relation, Number)>),
    /// Each list is equal to the one before it, or where the flag is false, is not.
    CompareLists(List, Vec<(bool, List)>),
    In(Number, Box<Set>),
    ListIn(List, List),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// It holds for every member. `any` is written with two negations.
    Always(Vec<Clause>, Box<Condition>),
}

#[derive(Clone, Debug)]
pub(crate) enum Set {
    Range(Number, Number),
    /// `{a, b}` straight after `in`, whose void members void no others.
    Plain(Vec<Number>),
    List(List),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Slot, Set),
    If(Condition),
}

pub(crate) type Slots<'a> = &'a dyn Fn(Slot) -> bool;

impl Number {
    pub(crate) fn apply(self, operator: Operator, other: Self) -> Self {
        Self::Chain(Box::new(self), vec![(operator, other)])
    }

    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match self {
            Self::Constant(_) | Self::TooLarge => false,
            Self::Variable(slot) => slots(*slot),
            Self::Chain(first, rest) => first.uses(slots) || rest.iter().any(|(_, number)| number.uses(slots)),
            Self::Member(list, index) => list.uses(slots) || index.uses(slots),
            Self::Fold(_, list) => list.uses(slots),
            Self::Earlier(number) => number.uses(slots),
            Self::Either(test, numbers) => test.uses(slots) || numbers.iter().any(|number| number.uses(slots)),
        }
    }
}

impl List {
    pub(crate) fn flat(form: Form) -> Self {
        Self { form, is_nested: false }
    }

    pub(crate) fn sorted(self) -> Self {
        if matches!(self.form, Form::Sorted(_)) { self } else { Self::flat(Form::Sorted(Box::new(self))) }
    }

    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match &self.form {
            Form::Variable(slot) => slots(*slot),
            Form::Items(items) => items.iter().any(|item| item.uses(slots)),
            Form::Comprehension(clauses, item) => item.uses(slots) || clauses.iter().any(|clause| clause.uses(slots)),
            Form::Member(list, index) => list.uses(slots) || index.uses(slots),
            Form::Sorted(list) | Form::Reversed(list) | Form::Upto(list) => list.uses(slots),
            Form::Divisors(number) | Form::Factors(number) => number.uses(slots),
            Form::Digits(number, base) => number.uses(slots) || base.uses(slots),
            Form::Either(test, lists) => test.uses(slots) || lists.iter().any(|list| list.uses(slots)),
        }
    }
}

impl Item {
    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match self {
            Self::Number(number) => number.uses(slots),
            Self::List(list) | Self::Spread(list) => list.uses(slots),
        }
    }
}

impl Relation {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    #[inline]
    pub(crate) fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

impl Condition {
    /// The number, if this is a test such as `prime`, which was read as a number that is not 0.
    pub(crate) fn as_call(&self) -> Option<&Number> {
        let Self::Compare(number, _) = self else { return None };
        let is_test = match number {
            Number::Chain(_, rest) => matches!(rest[..], [(Operator::Plain(op), _)] if op >= Op::IsSquare),
            _ => false,
        };
        is_test.then_some(number)
    }

    pub(crate) fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match self {
            Self::Compare(first, rest) => first.uses(slots) || rest.iter().any(|(_, number)| number.uses(slots)),
            Self::CompareLists(first, rest) => first.uses(slots) || rest.iter().any(|(_, list)| list.uses(slots)),
            Self::In(number, set) => number.uses(slots) || set.uses(slots),
            Self::ListIn(list, lists) => list.uses(slots) || lists.uses(slots),
            Self::Not(test) => test.uses(slots),
            Self::All(tests) | Self::Any(tests) => tests.iter().any(|test| test.uses(slots)),
            Self::Always(clauses, test) => test.uses(slots) || clauses.iter().any(|clause| clause.uses(slots)),
        }
    }

    /// Adds the simplest conditions that hold together just when this one does.
    pub(crate) fn push_conjuncts(self, conjuncts: &mut Vec<Self>) {
        match self {
            Self::All(tests) => tests.into_iter().for_each(|test| test.push_conjuncts(conjuncts)),
            Self::Compare(mut left, rest) => {
                for (relation, right) in rest {
                    conjuncts.push(Self::Compare(left, vec![(relation, right.clone())]));
                    left = right;
                }
            }
            test => conjuncts.push(test),
        }
    }
}

impl Set {
    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match self {
            Self::Range(low, high) => low.uses(slots) || high.uses(slots),
            Self::Plain(numbers) => numbers.iter().any(|number| number.uses(slots)),
            Self::List(list) => list.uses(slots),
        }
    }
}

impl Clause {
    pub(crate) fn uses(&self, slots: Slots) -> bool {
        match self {
            Self::For(_, set) => set.uses(slots),
            Self::If(test) => test.uses(slots),
        }
    }
}
