//! Formulas as trees, and their plain meaning. A condition is a term whose value is 1 or 0.

use std::borrow::Cow;

use crate::operation::{Op, factorise};
use crate::table::Row;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i64),
    Name(usize),
    /// Within a list's stage: the member in hand, and its place from 0.
    Member,
    Place,
    Apply(Op, Box<[Term; 2]>),
    /// A test, what holds if it passes, and what holds otherwise.
    Case(Box<[Term; 3]>),
    /// The answer at a smaller first number.
    Earlier(Box<Term>),
    /// The entry at this place.
    Entry(Vec<i64>, Box<Term>),
    Among(Vec<i64>, Box<Term>),
    Fold(Box<(Fold, List)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct List {
    pub(crate) source: Source,
    pub(crate) stages: Vec<Stage>,
}

/// The row's own list, or one that is made from a named number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Typed,
    Factors(usize),
    Exponents(usize),
    Digits { name: usize, base: i64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Sorted,
    Reversed,
    /// The first member, and then each less the one before it.
    Gaps,
    /// The places that leave this remainder by 2.
    EverySecond(i64),
    Tail,
    /// For each member, how often it occurs.
    Counts,
    /// The sums of the columns of binary digits.
    Columns,
    Map(Term),
    Filter(Term),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Len,
    /// By `Add`, `Xor`, `Min`, `Max` or `Gcd`.
    By(Op),
    First,
    Last,
    All(Term),
    /// The first place that passes, or else the length.
    Until(Term),
}

/// The answer for a row's parameters and another first number.
pub(crate) type Recall<'a> = &'a dyn Fn(&Row, i64) -> Option<i64>;

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    row: &'a Row,
    recall: Recall<'a>,
    member: i64,
    place: i64,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(row: &'a Row, recall: Recall<'a>) -> Self {
        Self { row, recall, member: 0, place: 0 }
    }

    fn at(self, place: usize, member: i64) -> Self {
        Self { member, place: place as i64, ..self }
    }
}

impl Term {
    pub(crate) const FALSE: Self = Self::Constant(0);
    pub(crate) const TRUE: Self = Self::Constant(1);

    pub(crate) fn apply(self, op: Op, other: Self) -> Self {
        Self::Apply(op, Box::new([self, other]))
    }

    pub(crate) fn with(self, op: Op, constant: i64) -> Self {
        self.apply(op, Self::Constant(constant))
    }

    pub(crate) fn case(test: Self, then: Self, otherwise: Self) -> Self {
        Self::Case(Box::new([test, then, otherwise]))
    }

    pub(crate) fn fold(fold: Fold, list: List) -> Self {
        Self::Fold(Box::new((fold, list)))
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(1 - truth),
            Self::Apply(Op::Not, operands) => operands[0].clone(),
            test => test.with(Op::Not, 0),
        }
    }

    /// Those outside lists.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Apply(op, operands) if op.takes_one_number() => &operands[..1],
            Self::Apply(_, operands) => &operands[..],
            Self::Case(parts) => &parts[..],
            Self::Earlier(part) | Self::Entry(_, part) | Self::Among(_, part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    pub(crate) fn part_mut(&mut self, index: usize) -> &mut Self {
        match self {
            Self::Apply(_, operands) => &mut operands[index],
            Self::Case(parts) => &mut parts[index],
            Self::Earlier(part) | Self::Entry(_, part) | Self::Among(_, part) => part,
            leaf => leaf,
        }
    }

    pub(crate) fn holds_a(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.holds_a(test))
    }

    /// `None` if it is void.
    pub(crate) fn value(&self, scope: Scope) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Name(name) => Some(scope.row.numbers[*name]),
            Self::Member => Some(scope.member),
            Self::Place => Some(scope.place),
            Self::Apply(op, operands) => op.apply(operands[0].value(scope)?, operands[1].value(scope)?),
            Self::Case(parts) => parts[if parts[0].value(scope)? == 0 { 2 } else { 1 }].value(scope),
            Self::Earlier(number) => (scope.recall)(scope.row, number.value(scope)?),
            Self::Entry(entries, place) => entries.get(usize::try_from(place.value(scope)?).ok()?).copied(),
            Self::Among(members, number) => Some(members.contains(&number.value(scope)?).into()),
            Self::Fold(folded) => folded.0.value(&folded.1.members(scope)?, scope),
        }
    }
}

impl List {
    pub(crate) const TYPED: Self = Self { source: Source::Typed, stages: Vec::new() };

    pub(crate) fn members<'a>(&self, scope: Scope<'a>) -> Option<Cow<'a, [i64]>> {
        let mut members = self.source.members(scope.row)?;
        for stage in &self.stages {
            let mut next = Vec::new();
            stage.append(&members, scope, &mut next)?;
            members = next.into();
        }
        Some(members)
    }
}

impl Source {
    fn members(self, row: &Row) -> Option<Cow<'_, [i64]>> {
        Some(match self {
            Self::Typed => Cow::Borrowed(&row.list[..]),
            Self::Factors(name) => {
                let powers = factorise(row.numbers[name])?.into_iter();
                powers.flat_map(|(prime, exponent)| std::iter::repeat_n(prime, exponent as usize)).collect()
            }
            Self::Exponents(name) => factorise(row.numbers[name])?.into_iter().map(|(_, exponent)| exponent).collect(),
            Self::Digits { name, base } => {
                let rests = std::iter::successors(Some(row.numbers[name]), |&rest| (rest >= base).then(|| rest / base));
                let mut digits: Vec<i64> = rests.map(|rest| rest % base).collect();
                digits.reverse();
                digits.into()
            }
        })
    }
}

impl Stage {
    /// Adds what becomes of these members to `next`.
    pub(crate) fn append(&self, members: &[i64], scope: Scope, next: &mut Vec<i64>) -> Option<()> {
        let start = next.len();
        match self {
            Self::Sorted => {
                next.extend_from_slice(members);
                next[start..].sort_unstable();
            }
            Self::Reversed => next.extend(members.iter().rev()),
            Self::Gaps => {
                next.extend(members.first());
                next.extend(members.windows(2).map(|pair| pair[1] - pair[0]));
            }
            Self::EverySecond(remainder) => next.extend(members.iter().skip(*remainder as usize).step_by(2)),
            Self::Tail => next.extend(members.iter().skip(1)),
            Self::Counts => {
                next.extend(members.iter().map(|x| members.iter().filter(|&y| y == x).count() as i64));
            }
            Self::Columns if members.iter().any(|&member| member < 0) => return None,
            Self::Columns => {
                let last = (members.iter().sum::<i64>() + 1).ilog2();
                next.extend((0..=last).map(|bit| members.iter().map(|member| member >> bit & 1).sum::<i64>()));
            }
            Self::Map(term) => {
                for (place, &member) in members.iter().enumerate() {
                    next.push(term.value(scope.at(place, member))?);
                }
            }
            Self::Filter(test) => {
                for (place, &member) in members.iter().enumerate() {
                    if test.value(scope.at(place, member))? != 0 {
                        next.push(member);
                    }
                }
            }
        }
        Some(())
    }
}

impl Fold {
    pub(crate) fn value(&self, members: &[i64], scope: Scope) -> Option<i64> {
        let first_that_gives = |test: &Term, truth: i64| {
            for (place, &member) in members.iter().enumerate() {
                if test.value(scope.at(place, member))? == truth {
                    return Some(place);
                }
            }
            Some(members.len())
        };
        match self {
            Self::Len => Some(members.len() as i64),
            Self::By(Op::Min) => members.iter().copied().min(),
            Self::By(Op::Max) => members.iter().copied().max(),
            Self::By(op) => members.iter().try_fold(0, |total, &member| op.apply(total, member)),
            Self::First => members.first().copied(),
            Self::Last => members.last().copied(),
            Self::All(test) => Some((first_that_gives(test, 0)? == members.len()).into()),
            Self::Until(test) => Some(first_that_gives(test, 1)? as i64),
        }
    }
}
