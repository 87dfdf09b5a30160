//! Rewrites a formula as a person would write it. The cheapest term is often a trick with bits, where a remainder
//! is meant. A rewriting need not be valid in general, since it is kept only if the whole table still agrees.

use crate::operation::Op::{self, *};
use crate::term::Term::{self, Apply, Constant};
use crate::term::{Fold, Source, Stage};

/// How hard a formula is to read.
pub(crate) fn weight(term: &Term) -> usize {
    let own = match term {
        // These only stand in for exceptions or cases.
        Apply(Divide | Modulo, operands) if matches!(operands[0], Constant(_)) => 24,
        Apply(Power, operands) if matches!(operands[0], Constant(..2)) => 32,
        Apply(Min | Max | Gcd, operands) if operands.iter().any(|operand| matches!(operand, Constant(_))) => 14,
        Apply(Valuation, operands) if matches!(operands[0], Apply(Multiply, _)) => 6,
        Constant(0) | Apply(Not, _) => 1,
        Constant(_) | Term::Name(_) | Term::Member | Term::Place => 2,
        Apply(Xor | And | Or | ShiftRight | Popcount | Gcd | Power | Distance, _) => 5,
        Apply(Min | Max | Valuation | Ilog | Omega | BigOmega | Isqrt, _) => 4,
        Apply(Add | Subtract | Multiply | Divide | Modulo, _) => 3,
        Apply(..) | Term::Case(_) => 2,
        Term::Earlier(_) => 16,
        Term::Entry(numbers, _) | Term::Among(numbers, _) => 2 + 2 * numbers.len(),
        Term::Fold(folded) => {
            let of_stage =
                |stage: &Stage| if let Stage::Map(term) | Stage::Filter(term) = stage { weight(term) } else { 6 };
            let of_fold = if let Fold::All(test) | Fold::Until(test) = &folded.0 { weight(test) } else { 4 };
            let of_source = if folded.1.source == Source::Typed { 0 } else { 6 };
            of_source + of_fold + folded.1.stages.iter().map(of_stage).sum::<usize>()
        }
    };
    own + term.parts().iter().map(weight).sum::<usize>()
}

fn operation(term: &Term) -> Option<(Op, &Term, &Term)> {
    if let Apply(op, operands) = term { Some((*op, &operands[0], &operands[1])) } else { None }
}

/// A term as a rest and a constant that is added to it.
fn split_constant(term: &Term) -> (&Term, i64) {
    match operation(term) {
        Some((Add, rest, Constant(constant)) | (Add, Constant(constant), rest)) => (rest, *constant),
        Some((Subtract, rest, Constant(constant))) => (rest, -constant),
        _ => (term, 0),
    }
}

fn plus(term: &Term, constant: i64) -> Term {
    let (rest, own) = split_constant(term);
    match (rest, own + constant) {
        (Constant(value), total) => Constant(value + total),
        (_, 0) => rest.clone(),
        (_, total @ 1..) => rest.clone().with(Add, total),
        (_, total) => rest.clone().with(Subtract, -total),
    }
}

fn rewritten_comparisons(op: Op, left: &Term, right: &Term) -> Vec<Term> {
    let (rest, constant) = split_constant(left);
    let mut others = vec![rest.clone().apply(op, plus(right, -constant)), left.clone().with(Equal, 0)];
    if op == Less {
        others.push(plus(right, -1).apply(Less, left.clone()).negated());
        others.push(right.clone().apply(Less, plus(left, 1)).negated());
    }
    let Some((inner, x, y)) = operation(left) else { return others };
    let pair = |op: Op| x.clone().apply(op, y.clone());
    match (inner, y) {
        (And, Constant(bit @ 1..)) => others.push(x.clone().with(Modulo, 2 * bit).with(Less, *bit)),
        (Valuation, Constant(2)) => others
            .extend([(2, 1), (4, 2), (8, 4)].map(|(modulus, rest)| x.clone().with(Modulo, modulus).with(Equal, rest))),
        (Modulo, _) => {
            let (dividend, offset) = split_constant(x);
            let remainder = dividend.clone().apply(Modulo, y.clone());
            others.push(remainder.clone().apply(op, plus(right, -offset)));
            others.push(remainder.clone().apply(op, plus(y, -offset)));
            if let (Constant(modulus @ 1..), Constant(wanted)) = (y, right) {
                others.push(remainder.with(op, (wanted - offset).rem_euclid(*modulus)));
            }
        }
        _ => others.extend([pair(Equal), pair(Less), y.clone().apply(Less, x.clone()).negated()]),
    }
    others
}

/// What the digits or the factors of the first number may be a long way round to.
fn plain_terms(is_condition: bool) -> Vec<Term> {
    let remainder = |modulus: i64| Term::Name(0).with(Modulo, modulus);
    if is_condition {
        (2..=10).flat_map(|modulus| [0, 1].map(|wanted| remainder(modulus).with(Equal, wanted))).collect()
    } else {
        (2..=10).map(remainder).chain([Omega, BigOmega].map(|op| Term::Name(0).with(op, 0))).collect()
    }
}

/// The term with each of its parts changed.
fn with_parts(term: &Term, change: &dyn Fn(&Term) -> Term) -> Term {
    let mut changed = term.clone();
    for (index, part) in term.parts().iter().enumerate() {
        *changed.part_mut(index) = change(part);
    }
    changed
}

fn with_first_number(term: &Term, number: &Term) -> Term {
    if *term == Term::Name(0) { number.clone() } else { with_parts(term, &|part| with_first_number(part, number)) }
}

fn without_recursion(term: &Term) -> Term {
    match term.parts() {
        [_, Term::Earlier(_), other] | [_, other, Term::Earlier(_)] => other.clone(),
        _ => with_parts(term, &without_recursion),
    }
}

fn earlier_number(term: &Term) -> Option<&Term> {
    if let Term::Earlier(number) = term { Some(number) } else { term.parts().iter().find_map(earlier_number) }
}

/// What might stand in place of a term that is a condition, or else a number.
fn rewritings(term: &Term, is_condition: bool) -> Vec<Term> {
    let mut others = vec![Constant(0), Constant(1)];
    match (term, operation(term)) {
        (Term::Case(parts), _) => {
            others.extend_from_slice(&parts[1..]);
            // A recurrence may reach its first cases in one step, as it does by a remainder.
            others.extend(earlier_number(term).map(|number| with_first_number(&without_recursion(term), number)));
            // The test may be needless for one of its cases.
            let [test, then, otherwise] = (**parts).clone();
            if is_condition {
                others.push(Term::case(then.clone(), Term::TRUE, otherwise.clone()));
                others.push(Term::case(
                    Term::case(test.clone(), then.clone(), Term::FALSE),
                    Term::TRUE,
                    otherwise.clone(),
                ));
                others.push(Term::case(otherwise.clone(), Term::TRUE, Term::case(test, then, Term::FALSE)));
            }
        }
        (Term::Fold(folded), _) if folded.1.source != Source::Typed => others.extend(plain_terms(is_condition)),
        (Term::Among(members, number), _) if members.len() == 1 => others.push(number.clone().with(Equal, members[0])),
        (_, Some((op @ (Equal | Less), left, right))) => others.extend(rewritten_comparisons(op, left, right)),
        (_, Some((op, x, y))) if !is_condition => {
            others.extend_from_slice(term.parts());
            let (rest, constant) = split_constant(term);
            others.push(plus(rest, constant));
            match (op, y) {
                (And, Constant(mask)) => others.push(x.clone().with(Modulo, mask + 1)),
                (ShiftRight, Constant(places @ 0..16)) => others.push(x.clone().with(Divide, 1 << places)),
                (Divide, Constant(outer)) => {
                    if let Some((Divide, number, Constant(inner))) = operation(x) {
                        others.push(number.clone().with(Divide, inner * outer));
                    }
                }
                (Valuation | Ilog, _) => {
                    others.extend(x.parts().iter().map(|part| part.clone().apply(op, y.clone()).with(Add, 1)))
                }
                (Add, _) if x == y => others.push(Constant(2).apply(Multiply, x.clone())),
                (Distance, _) => others.extend([(x, y), (y, x)].map(|(x, y)| x.clone().apply(Subtract, y.clone()))),
                (Xor | Or, _) => others.push(x.clone().apply(Add, y.clone())),
                _ => {}
            }
        }
        _ => {}
    }
    others
}

/// Every formula that differs from this one by one rewriting that makes it lighter.
fn lighter(term: &Term, is_condition: bool) -> Vec<Term> {
    let mut others = rewritings(term, is_condition);
    others.retain(|other| weight(other) < weight(term));
    for (index, part) in term.parts().iter().enumerate() {
        let is_part_a_condition = match term {
            Term::Case(_) => index == 0 || is_condition,
            _ => matches!(term, Apply(Not, _)),
        };
        for other in lighter(part, is_part_a_condition) {
            let mut whole = term.clone();
            *whole.part_mut(index) = other;
            others.push(whole);
        }
    }
    others
}

pub(crate) fn simplified(mut term: Term, is_condition: bool, fits: impl Fn(&Term) -> bool) -> Term {
    loop {
        let mut others = lighter(&term, is_condition);
        others.sort_by_key(weight);
        match others.into_iter().find(&fits) {
            Some(other) => term = other,
            None => return term,
        }
    }
}
