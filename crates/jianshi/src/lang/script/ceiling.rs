//! Finds how large an open choice can be, where no term of a sum says so plainly.
//!
//! The choices that are yet to be made stand for intervals. If the move cannot exist with one of them from some
//! number up, then that number bounds it. The least such number is found by doubling and halving.

use super::machine::{Halt, Machine, Worked};
use super::rule::{Check, Move, Piece, Stage, Target};
use super::tree::{Condition, Item, Number, Operator, Relation, Set, Slot};
use crate::lang::operation::Op;

/// An end that is this far out stands for no end at all.
const ENDLESS: i128 = 1 << 100;

#[derive(Clone, Copy)]
struct Interval(i128, i128);

impl Interval {
    const ALL: Self = Self(-ENDLESS, ENDLESS);

    /// An end beyond a word is moved outwards if that widens the interval, and otherwise in to the word's limit.
    fn new(low: i128, high: i128) -> Self {
        let word = i128::from(i64::MAX);
        Self(if low < -word { -ENDLESS } else { low.min(word) }, if high > word { ENDLESS } else { high.max(-word) })
    }

    /// For an operation that rises or falls with each operand, whatever the other is.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let values = [
            operation(self.0, other.0),
            operation(self.0, other.1),
            operation(self.1, other.0),
            operation(self.1, other.1),
        ];
        Self::new(values.into_iter().fold(i128::MAX, i128::min), values.into_iter().fold(i128::MIN, i128::max))
    }

    fn apply(self, operator: Operator, other: Self) -> Self {
        let power = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 127) as u32);
        let unless_endless = |value: i128| if self.1 == ENDLESS { ENDLESS } else { value };
        match operator {
            Operator::Add => Self::new(self.0 + other.0, self.1 + other.1),
            Operator::Subtract => Self::new(self.0 - other.1, self.1 - other.0),
            Operator::Plain(Op::Multiply) => self.corners(other, i128::saturating_mul),
            Operator::Plain(Op::Divide) if other.0 > 0 => {
                self.corners(other, |x, y| if x.abs() == ENDLESS { x } else { x.div_euclid(y) })
            }
            Operator::Plain(Op::Modulo) if other.0 >= 0 => Self::new(0, other.1),
            Operator::Plain(Op::Power) if self.0 >= 1 => self.corners(other, power),
            Operator::Plain(Op::Min) => self.corners(other, i128::min),
            Operator::Plain(Op::Max) => self.corners(other, i128::max),
            Operator::Plain(Op::Abs) => Self::new(self.0.max(-self.1).max(0), self.1.max(-self.0)),
            Operator::Plain(Op::Isqrt) => Self::new(self.0.max(0).isqrt(), unless_endless(self.1.max(0).isqrt())),
            Operator::Plain(Op::FloorPhi) if self.0 >= 0 => Self::new(self.0, 2 * self.1),
            Operator::Plain(Op::FloorSqrt) if self.0 >= 0 && other.0 >= 1 => Self::new(self.0, ENDLESS),
            // Each of these is void on a negative number.
            Operator::ShiftLeft => Self::new(self.0.max(0).saturating_mul(power(2, other.0)), ENDLESS),
            Operator::ShiftRight => Self::new(self.0.max(0) >> other.1.clamp(0, 127), self.1.max(0)),
            Operator::And => Self::new(0, self.1.min(other.1).max(0)),
            Operator::Or => Self::new(self.0.max(other.0).max(0), ENDLESS),
            Operator::Plain(Op::Xor) => Self::new((self.0 - other.1).max(other.0 - self.1).max(0), ENDLESS),
            _ => Self::ALL,
        }
    }

    fn may_relate(self, relation: Relation, other: Self) -> bool {
        match relation {
            Relation::Equal => self.0 <= other.1 && other.0 <= self.1,
            Relation::Unequal => true,
            Relation::Less => self.0 < other.1,
            Relation::AtMost => self.0 <= other.1,
            Relation::Greater => self.1 > other.0,
            Relation::AtLeast => self.1 >= other.0,
        }
    }
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Equal => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
        Relation::Less => Relation::AtLeast,
        Relation::AtMost => Relation::Greater,
        Relation::Greater => Relation::AtMost,
        Relation::AtLeast => Relation::Less,
    }
}

struct Estimate<'m, 'a> {
    machine: &'m mut Machine<'a>,
    rule: &'m Move,
    legal: &'m [Check],
    /// The slots that have no one value yet.
    unknown: Vec<(Slot, Interval)>,
}

impl Estimate<'_, '_> {
    fn is_unknown(&self, slot: Slot) -> bool {
        self.unknown.iter().any(|(unknown, _)| *unknown == slot)
    }

    fn interval(&mut self, number: &Number) -> Worked<Interval> {
        if !number.uses(&|slot| self.is_unknown(slot)) {
            return match self.machine.number(number) {
                Ok(value) => Ok(Interval::new(value.into(), value.into())),
                Err(Halt::Failed) => Err(Halt::Failed),
                Err(_) => Ok(Interval::ALL),
            };
        }
        match number {
            Number::Variable(slot) => {
                Ok(self.unknown.iter().find(|(unknown, _)| unknown == slot).map_or(Interval::ALL, |found| found.1))
            }
            Number::Chain(first, rest) => rest.iter().try_fold(self.interval(first)?, |total, (operator, operand)| {
                Ok(total.apply(*operator, self.interval(operand)?))
            }),
            _ => Ok(Interval::ALL),
        }
    }

    fn members(&mut self, set: &Set) -> Worked<Interval> {
        let hull = |one: Interval, other: Interval| Interval(one.0.min(other.0), one.1.max(other.1));
        let none = Interval(ENDLESS, -ENDLESS);
        match set {
            Set::Range(low, high) => Ok(Interval(self.interval(low)?.0, self.interval(high)?.1)),
            Set::Plain(members) => members.iter().try_fold(none, |all, member| Ok(hull(all, self.interval(member)?))),
            Set::List(list) if list.is_nested || list.uses(&|slot| self.is_unknown(slot)) => Ok(Interval::ALL),
            Set::List(list) => self.machine.scoped(|machine| match machine.list(list) {
                Ok(place) => Ok(machine
                    .words(place)
                    .iter()
                    .map(|&word| Interval::new(word.into(), word.into()))
                    .fold(none, hull)),
                Err(Halt::Void) => Ok(none),
                Err(halt) => Err(halt),
            }),
        }
    }

    /// False only if the test cannot come out as `wanted`.
    fn may_be(&mut self, test: &Condition, wanted: bool) -> Worked<bool> {
        if !test.uses(&|slot| self.is_unknown(slot)) {
            return match self.machine.test(test) {
                Err(Halt::Overflow) => Ok(true),
                Err(Halt::Void) => Ok(false),
                holds => Ok(holds? == wanted),
            };
        }
        let mut parts = Vec::new();
        match test {
            Condition::Compare(first, rest) => {
                let mut left = self.interval(first)?;
                for &(relation, ref right) in rest {
                    let right = self.interval(right)?;
                    parts.push(left.may_relate(if wanted { relation } else { opposite(relation) }, right));
                    left = right;
                }
            }
            Condition::In(member, set) if wanted => {
                parts.push(self.interval(member)?.may_relate(Relation::Equal, self.members(set)?))
            }
            Condition::Not(test) => return self.may_be(test, !wanted),
            Condition::All(tests) | Condition::Any(tests) => {
                parts = tests.iter().map(|test| self.may_be(test, wanted)).collect::<Worked<_>>()?;
            }
            _ => return Ok(true),
        }
        let needs_all = wanted != matches!(test, Condition::Any(_));
        Ok(if needs_all { !parts.contains(&false) } else { parts.contains(&true) })
    }

    /// Whether a position that the move leaves may pass the `legal` lines that have no FROM.
    fn may_be_legal(&mut self, position: &[Item]) -> Worked<bool> {
        for check in self.legal.iter().filter(|check| check.is_bare) {
            let before = self.unknown.len();
            for (pieces, item) in check.from.iter().zip(position) {
                let (Piece::Name(slot) | Piece::Stretch(slot)) = pieces[0] else { continue };
                let interval = if let Item::Number(number) = item { self.interval(number)? } else { Interval::ALL };
                self.unknown.push((slot, interval));
            }
            let may_hold = self.may_be(&check.test, true)?;
            self.unknown.truncate(before);
            if !may_hold {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn may_exist(&mut self) -> Worked<bool> {
        let rule = self.rule;
        self.machine.spend(64)?;
        let before = self.unknown.clone();
        let mut may_exist = true;
        for (slot, set) in &rule.sets {
            let Some(index) = self.unknown.iter().position(|(unknown, _)| unknown == slot) else { continue };
            let members = self.members(set)?;
            may_exist &= members.0 <= members.1;
            self.unknown[index].1 = members;
        }
        for number in rule.to.written_out() {
            may_exist = may_exist && self.interval(number)?.1 >= 0;
        }
        for test in &rule.guard {
            may_exist = may_exist && self.may_be(test, true)?;
        }
        if let Target::Each(positions) = &rule.to {
            for position in positions {
                may_exist = may_exist && self.may_be_legal(position)?;
            }
        }
        self.unknown = before;
        Ok(may_exist)
    }

    /// The largest value that is not ruled out for one of the unknowns.
    fn ceiling(&mut self, index: usize) -> Worked<Option<i64>> {
        let known = self.unknown[index].1;
        let mut may_reach = |low: i64| {
            self.unknown[index].1 = Interval(low.into(), ENDLESS);
            let may_exist = self.may_exist();
            self.unknown[index].1 = known;
            may_exist
        };
        let mut reached = 0;
        let mut beyond = 1;
        while may_reach(beyond)? {
            reached = beyond;
            let Some(next) = beyond.checked_mul(2) else { return Ok(None) };
            beyond = next;
        }
        while beyond - reached > 1 {
            let middle = reached + (beyond - reached) / 2;
            if may_reach(middle)? { reached = middle } else { beyond = middle }
        }
        Ok(Some(reached))
    }
}

/// A bound for the open choice that the `stages` begin with, if one is found.
pub(super) fn ceiling(machine: &mut Machine, rule: &Move, legal: &[Check], stages: &[Stage]) -> Worked<Option<i64>> {
    let choices = stages.iter().filter_map(|stage| match stage {
        Stage::Choose { slot, set, .. } => Some((*slot, set.is_none())),
        Stage::Test(_) => None,
    });
    let (slots, are_open): (Vec<Slot>, Vec<bool>) = choices.unzip();
    let whole = |(&slot, &is_open): (&Slot, &bool)| (slot, if is_open { Interval(1, ENDLESS) } else { Interval::ALL });
    let mut estimate = Estimate { machine, rule, legal, unknown: slots.iter().zip(&are_open).map(whole).collect() };
    // A choice may be bounded only through later ones, so those are bounded in turn for as long as that helps.
    loop {
        if let Some(ceiling) = estimate.ceiling(0)? {
            return Ok(Some(ceiling));
        }
        let mut has_narrowed = false;
        for index in (1..slots.len()).filter(|&index| are_open[index]) {
            if estimate.unknown[index].1.1 == ENDLESS
                && let Some(ceiling) = estimate.ceiling(index)?
            {
                estimate.unknown[index].1.1 = ceiling.into();
                has_narrowed = true;
            }
        }
        if !has_narrowed {
            return Ok(None);
        }
    }
}
