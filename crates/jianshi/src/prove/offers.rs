//! The numeral systems that are worth trying before any table is seen.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::subject::Subject;
use super::system::System;
use crate::lang::{Atom, Expr, Op};
use crate::number::saturated;

/// Where most laws show, the likeliest first.
const USUAL: [System; 5] =
    [System::BINARY, System::FIBONACCI, System::Base(3), System::Ostrowski(2), System::Ostrowski(3)];
/// These have too many letters for more numbers than two.
const FOR_PAIRS: [System; 2] = [System::Ostrowski(4), System::Ostrowski(5)];
/// A larger constant in the rules is seldom the base of their law, and its digits are costly.
const LARGEST_SUGGESTED_BASE: u8 = 16;

/// The least base of which `number` is a power. It has the same laws as that number would.
fn base_of(number: &IBig) -> Option<System> {
    let number = saturated(&number.unsigned_abs());
    let is_root = |&root: &u8| number > 1 && u64::from(root).pow(number.ilog(root.into())) == number;
    (2..=LARGEST_SUGGESTED_BASE).find(is_root).map(System::Base)
}

/// The factors and the divisors of an expression, and the bases of its tests for powers.
fn constants(expr: &Expr) -> Vec<&IBig> {
    let mut constants: Vec<&IBig> = expr.terms.iter().map(|(_, factor)| factor).collect();
    expr.each_atom(&mut |atom| {
        if let Atom::Call(Op::IsPower | Op::Divide, arguments) = atom {
            constants.extend(arguments[1].as_constant());
        }
    });
    constants
}

/// The systems worth trying, in order: the usual ones, and those that the rules or a claim suggest.
pub(super) fn systems_to_try(subject: &Subject, claim: &[&Expr]) -> Vec<System> {
    let mut systems = USUAL.to_vec();
    subject.each_expr(&mut |expr| {
        for base in constants(expr).into_iter().filter_map(base_of) {
            if !systems.contains(&base) {
                systems.push(base);
            }
        }
    });
    if subject.tracks() == 2 {
        systems.extend(FOR_PAIRS);
    }
    // A square root or a test for powers may need one particular system.
    let mut provide_for = |expr: &Expr| {
        if systems.iter().all(|system| system.obstacle(expr).is_some()) {
            systems.extend(System::all().find(|system| system.obstacle(expr).is_none()));
        }
    };
    subject.each_expr(&mut provide_for);
    for expr in claim {
        provide_for(expr);
    }
    systems
}

impl System {
    /// The likeliest that can follow all these expressions.
    pub(crate) fn following(exprs: &[&Expr]) -> Option<Self> {
        USUAL.into_iter().chain(Self::all()).find(|system| exprs.iter().all(|expr| system.obstacle(expr).is_none()))
    }
}
