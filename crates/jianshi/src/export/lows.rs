//! What numbers are never below. That spares tests for voids, and shows where a loop may stop.

use hashbrown::HashMap;

use crate::lang::Op::{Divide, FloorPhi, FloorSqrt, Max, Min, Modulo, Multiply, Power};
use crate::lang::script::tree::Operator::{self, Add, Plain, Subtract};
use crate::lang::script::tree::{Fold, Form, Item, List, Number, Set, Slot};

/// By slot: the least value of a number, or of any member of a list, where that is known.
#[derive(Default)]
pub(super) struct Lows(pub(super) HashMap<Slot, i64>);

impl Lows {
    pub(super) fn of(&self, number: &Number) -> Option<i64> {
        match number {
            Number::Constant(value) => Some(*value),
            Number::Variable(slot) => self.0.get(slot).copied(),
            Number::Chain(first, rest) => {
                rest.iter().fold(self.of(first), |low, (operator, operand)| self.after(low, *operator, operand))
            }
            Number::Member(list, _) | Number::Fold(Fold::Min | Fold::Max, list) => self.of_members(list),
            Number::Fold(Fold::Len | Fold::Xor | Fold::Gcd, _) | Number::Earlier(_) => Some(0),
            Number::Fold(_, list) => self.of_members(list).filter(|&low| low >= 0).map(|_| 0),
            Number::Either(_, cases) => self.of(&cases[0]).min(self.of(&cases[1])),
            Number::TooLarge => None,
        }
    }

    /// That of an operation, from that of its `left` operand.
    pub(super) fn after(&self, left: Option<i64>, operator: Operator, operand: &Number) -> Option<i64> {
        match (operator, left, self.of(operand)) {
            (Add, left, right) => left?.checked_add(right?),
            (Subtract, left, right) => left?.checked_sub(right.filter(|_| matches!(operand, Number::Constant(_)))?),
            (Plain(Multiply), Some(left @ 0..), Some(right @ 0..)) => left.checked_mul(right),
            (Plain(Min), left, right) => left.min(right),
            (Plain(Max), left, right) => left.max(right),
            (Plain(Power), Some(left @ 0..), _) => Some(left.min(1)),
            (Plain(Modulo), _, Some(0..)) | (Plain(Divide | FloorPhi | FloorSqrt), Some(0..), Some(0..)) => Some(0),
            (Plain(Multiply | Power | Modulo | Divide | FloorPhi | FloorSqrt), ..) => None,
            _ => Some(0),
        }
    }

    fn of_members(&self, list: &List) -> Option<i64> {
        match &list.form {
            Form::Variable(slot) => self.0.get(slot).copied(),
            Form::Sorted(inner) | Form::Reversed(inner) => self.of_members(inner),
            Form::Divisors(_) | Form::Factors(_) => Some(1),
            Form::Digits(..) | Form::Upto(_) => Some(0),
            Form::Comprehension(_, item) => {
                if let Item::Number(number) = &**item {
                    self.of(number)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Notes what is known of a slot that runs over a set.
    pub(super) fn runs_over(&mut self, slot: Slot, set: &Set) {
        let low = match set {
            Set::Range(low, _) => self.of(low),
            Set::Plain(members) => members.iter().map(|member| self.of(member)).min().flatten(),
            Set::List(list) => self.of_members(list),
        };
        self.0.extend(low.map(|low| (slot, low)));
    }
}
