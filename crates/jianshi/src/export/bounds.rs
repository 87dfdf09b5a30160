//! Where a loop over a choice may stop: once some number that must not be negative has fallen below 0 for good.

use super::lows::Lows;
use crate::lang::Op;
use crate::lang::script::rule::Move;
use crate::lang::script::tree::{Condition, Number, Operator, Relation, Slot, Slots};

/// What a number does while the choices rise.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trend {
    Stays,
    Rises,
    Falls,
}

impl Trend {
    fn reversed(self) -> Self {
        match self {
            Self::Stays => Self::Stays,
            Self::Rises => Self::Falls,
            Self::Falls => Self::Rises,
        }
    }

    fn with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Stays, trend) | (trend, Self::Stays) => Some(trend),
            _ => (self == other).then_some(self),
        }
    }
}

fn trend(lows: &Lows, number: &Number, choices: Slots) -> Option<Trend> {
    let (first, rest) = match number {
        _ if !number.uses(choices) => return Some(Trend::Stays),
        Number::Variable(_) => return Some(Trend::Rises),
        Number::Chain(first, rest) => (first, rest),
        _ => return None,
    };
    let mut total = trend(lows, first, choices)?;
    let mut low = lows.of(first);
    for (operator, operand) in rest {
        let other = trend(lows, operand, choices)?;
        let are_natural = low >= Some(0) && lows.of(operand) >= Some(0);
        total = match operator {
            _ if (total, other) == (Trend::Stays, Trend::Stays) => total,
            Operator::Add | Operator::Plain(Op::Min | Op::Max) => total.with(other)?,
            Operator::Subtract => total.with(other.reversed())?,
            Operator::Plain(Op::Divide) if other == Trend::Stays && lows.of(operand) >= Some(0) => total,
            Operator::Plain(Op::Divide) if are_natural && lows.of(operand) >= Some(1) => {
                total.with(other.reversed())?
            }
            Operator::Plain(Op::Multiply | Op::Isqrt | Op::FloorPhi) | Operator::ShiftLeft if are_natural => {
                total.with(other)?
            }
            Operator::Plain(Op::Power)
                if are_natural && (low >= Some(1) || lows.of(operand) >= Some(1) || other == Trend::Stays) =>
            {
                total.with(other)?
            }
            _ => return None,
        };
        low = lows.after(low, *operator, operand);
    }
    Some(total)
}

pub(super) fn compared(left: Number, relation: Relation, right: Number) -> Condition {
    Condition::Compare(left, vec![(relation, right)])
}

/// That a choice is small enough to divide a number, if this test says that it must.
fn as_divisor(test: &Condition, choice: Slot, pending: Slots) -> Option<Condition> {
    let Condition::Compare(Number::Chain(first, rest), relations) = test else { return None };
    let [earlier @ .., (Operator::Plain(Op::Modulo), Number::Variable(divisor))] = &rest[..] else { return None };
    let dividend = Number::Chain(first.clone(), earlier.to_vec());
    if *divisor != choice
        || dividend.uses(pending)
        || !matches!(relations[..], [(Relation::Equal, Number::Constant(0))])
    {
        return None;
    }
    let size = dividend.clone().apply(Operator::Plain(Op::Abs), Number::Constant(0));
    Some(Condition::Any(vec![
        compared(dividend, Relation::Equal, Number::Constant(0)),
        compared(Number::Variable(choice), Relation::AtMost, size),
    ]))
}

/// Tests that every move passes with this `choice`, and that stay failed as it rises. They are to be worked out
/// with the `later` choices at their least values.
pub(super) fn of(lows: &Lows, rule: &Move, choice: Slot, later: &[Slot]) -> Vec<Condition> {
    let is_pending = |slot: Slot| slot == choice || later.contains(&slot);
    let has_no_least = |slot: Slot| later.contains(&slot) && !lows.0.contains_key(&slot);
    let is_bound = |slack: &Number| {
        trend(lows, slack, &is_pending) == Some(Trend::Falls)
            && slack.uses(&|slot| slot == choice)
            && !slack.uses(&has_no_least)
            && lows.of(slack) < Some(0)
    };
    let slacks =
        rule.slacks().into_iter().filter(is_bound).map(|slack| compared(slack, Relation::AtLeast, Number::Constant(0)));
    slacks.chain(rule.guard.iter().filter_map(|test| as_divisor(test, choice, &is_pending))).collect()
}
