//! The moves of a game as conditions that tie a position to its option.

use dashu_int::IBig;

use super::allowance::{Built, Stop};
use crate::lang::{Cond, Expr, Rule};

/// A position is on the tracks from 0, its option on those from here, and choices after that.
pub(super) const OPTION: usize = 1 << 10;
pub(super) const CHOICE: usize = 1 << 11;

/// The conditions that tie a position to its option under one rule, and the option's tracks. There
/// is a list of conditions for each way to sign the choices that remain.
pub(super) fn ties(rule: &Rule) -> Built<(Vec<Vec<Cond>>, Vec<usize>)> {
    let coordinates = rule.coordinates;
    let mut results = rule.parts[0].clone();
    // Tracks are never negative, so the guards that say so of the results are not needed.
    let mut guard: Vec<Cond> = rule
        .guard
        .iter()
        .filter(|cond| !matches!(cond, Cond::NotNegative(expr) if results.contains(expr)))
        .cloned()
        .collect();
    let mut choices: Vec<usize> = (coordinates..rule.variables()).collect();
    let mut to = Vec::new();
    for axis in 0..coordinates {
        let kept = (0..coordinates).find(|&other| results[axis] == Expr::var(other));
        to.push(kept.unwrap_or(OPTION + axis));
        let equation = results[axis].clone() - Expr::var(to[axis]);
        // A choice that the option decides needs no track.
        match rule.solve_for_choice(&equation).filter(|_| equation.is_total()) {
            Some((choice, value)) => {
                let solved = |var: usize| if var == choice { value.clone() } else { Expr::var(var) };
                guard.iter_mut().for_each(|cond| *cond = cond.substitute(&solved));
                results.iter_mut().for_each(|result| *result = result.substitute(&solved));
                choices.retain(|&other| other != choice);
            }
            None => guard.push(Cond::zero(equation)),
        }
    }
    let is_natural = |choice: usize| {
        let is_floor =
            |expr: &Expr| (Expr::var(choice) - expr.clone()).as_constant().is_some_and(|floor| *floor >= IBig::ZERO);
        guard.iter().any(|cond| matches!(cond, Cond::NotNegative(expr) if is_floor(expr)))
    };
    let signed: Vec<usize> = choices.iter().copied().filter(|&choice| !is_natural(choice)).collect();
    if signed.len() > 6 {
        return Err(Stop::Exhausted);
    }
    let with_signs = |signs: u32| {
        let placed = |var: usize| match signed.iter().position(|&choice| choice == var) {
            Some(index) if signs >> index & 1 == 1 => -Expr::var(CHOICE + var) - 1.into(),
            _ => Expr::var(if choices.contains(&var) { CHOICE + var } else { var }),
        };
        let mut conds = Vec::new();
        guard.iter().for_each(|cond| cond.substitute(&placed).push_conjuncts(&mut conds));
        conds
    };
    Ok(((0..1 << signed.len()).map(with_signs).collect(), to))
}
