//! Shows with automata that play ends, where the rules alone do not.

use jianshi_automata::Dfa;

use super::allowance::Built;
use super::formula::Compiler;
use crate::lang::{Cond, Expr};

/// Whether every move lowers the sum of the numbers, or else the numbers in some lexicographic order.
pub(super) fn descends(moves: &[(Dfa, Vec<usize>)], legal: &Dfa, compiler: &mut Compiler) -> Built<bool> {
    let coordinates = legal.alphabet().tracks().len();
    let mut left =
        moves.iter().map(|(dfa, to)| Ok((dfa.and(legal, compiler.effort)?, to))).collect::<Built<Vec<_>>>()?;
    let mut measures: Vec<Vec<usize>> =
        [(0..coordinates).collect()].into_iter().chain((0..coordinates).map(|axis| vec![axis])).collect();
    while left.iter().any(|(dfa, _)| !dfa.is_empty()) {
        // Any measure that no remaining move raises may come next. The moves that keep it remain.
        let mut restricted = |axes: &[usize], test: fn(Expr) -> Cond| {
            let fall = |to: &[usize]| Expr::sum(axes.iter().map(|&axis| Expr::var(axis) - Expr::var(to[axis])));
            left.iter()
                .map(|(dfa, to)| Ok((dfa.and(&compiler.cond(&test(fall(to)))?, compiler.effort)?, *to)))
                .collect::<Built<Vec<_>>>()
        };
        let mut kept = None;
        for (index, axes) in measures.iter().enumerate() {
            if restricted(axes, |fall| Cond::not_negative(fall).negated())?.iter().all(|(rises, _)| rises.is_empty()) {
                kept = Some((index, restricted(axes, Cond::zero)?));
                break;
            }
        }
        let Some((index, kept)) = kept else { return Ok(false) };
        measures.remove(index);
        left = kept;
    }
    Ok(true)
}
