//! The game of Euclid: subtract a multiple of the smaller number from the larger. Making a zero wins.
//!
//! A position with a ≤ b loses when a = 0 or a < b < aφ.

use dashu_int::UBig;

use super::{Arity, Form, Stated, Theorem, Theory};
use crate::error::Result;
use crate::model::{Convention, Goal, Moves};

#[derive(Clone, Debug)]
pub(crate) struct Euclid;

/// b < aφ exactly when b² < a(a + b), since φ² = φ + 1.
pub(crate) fn loses(first: &UBig, second: &UBig) -> bool {
    let (a, b) = (first.min(second), first.max(second));
    a.is_zero() || a < b && b * (b - a) < a.sqr()
}

impl Theory for Euclid {
    fn name(&self) -> String {
        "euclid".to_owned()
    }

    fn covers(&self, _coordinates: usize, goal: Goal) -> bool {
        goal == Goal::NORMAL
    }

    fn form(&self) -> Form {
        Form { arity: Arity::exactly(2), heaps: 2, interchangeable: true }
    }

    fn theorem(&self, _heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        (goal == Goal::NORMAL).then_some(Theorem {
            law: Stated::Loses("min(a, b) == 0 or (a != b and max(a, b) * abs(a - b) < min(a, b)**2)"),
            moves: "symmetric; (a, b) -> (a, c) for c in {b % a, b % a + a} if c < b",
            has_few_moves: true,
            parameter: None,
        })
    }

    fn rules(&self, _coordinates: usize) -> String {
        "symmetric\n(a, b) -> (a, b - k*a) if a > 0".to_owned()
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        for kept in (0..2).filter(|&kept| value.is_zero() && !part[kept].is_zero()) {
            // A losing option has less than twice the kept number.
            let rest = &part[1 - kept] % &part[kept];
            for left in [&rest + &part[kept], rest] {
                if left < part[1 - kept] && loses(&part[kept], &left) {
                    moves.lower_one(part, 1 - kept, left)?;
                }
            }
        }
        Ok(value.is_zero())
    }

    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        if let ([first, second], Convention::Normal) = (typed, convention) {
            Some(loses(&(*first).into(), &(*second).into()))
        } else {
            None
        }
    }
}
