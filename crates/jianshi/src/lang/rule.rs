//! One move, rewritten into its plainest form.
//!
//! Lists, equations and `or` are split away, so that the engines see only choices that run over
//! ranges. The pieces may overlap, which does no harm: an option that is found twice is one option.

use std::collections::BTreeSet;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::allowance::{Allowance, RULE_BYTES, TERM_BYTES};
use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::operation::Op;
use super::token::Span;
use crate::error::Result;
use crate::text::rules;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) span: Span,
    pub(crate) coordinates: usize,
    /// The name and place of each variable after the coordinates.
    pub(crate) choices: Vec<(String, Span)>,
    /// Choices from a listed set. None remain in a plain rule.
    pub(crate) lists: Vec<(usize, Vec<Expr>)>,
    /// The positions that replace the one moved from.
    pub(crate) parts: Vec<Vec<Expr>>,
    /// All must hold. A plain rule's include its sets, and that its results are not negative.
    pub(crate) guard: Vec<Cond>,
}

/// A rule is split for speed only while it stays within so many pieces.
const MAX_PIECES: usize = 256;

/// The most rules that `symmetric` may add: enough for seven coordinates that all differ.
const MAX_REORDERINGS: usize = 6000;

impl Rule {
    pub(crate) fn variables(&self) -> usize {
        self.coordinates + self.choices.len()
    }

    pub(super) fn size(&self) -> usize {
        let exprs = self.parts.iter().flatten().chain(self.lists.iter().flat_map(|(_, items)| items));
        exprs.map(Expr::size).sum::<usize>() + self.guard.iter().map(Cond::size).sum::<usize>()
    }

    pub(super) fn substitute(&self, value: &impl Fn(usize) -> Expr) -> Self {
        let each = |exprs: &Vec<Expr>| exprs.iter().map(|expr| expr.substitute(value)).collect();
        let mut guard = Vec::new();
        self.guard.iter().for_each(|cond| cond.substitute(value).push_conjuncts(&mut guard));
        guard.sort();
        guard.dedup();
        Self {
            span: self.span.clone(),
            coordinates: self.coordinates,
            choices: self.choices.clone(),
            lists: self.lists.iter().map(|(var, items)| (*var, each(items))).collect(),
            parts: self.parts.iter().map(each).collect(),
            guard,
        }
    }

    pub(super) fn replace(&self, var: usize, value: &Expr) -> Self {
        let mut rule = self.substitute(&|other| if other == var { value.clone() } else { Expr::var(other) });
        // The move still does not exist where the value is void.
        Cond::not_negative(value.clone().times(&IBig::ZERO)).push_conjuncts(&mut rule.guard);
        rule
    }

    pub(super) fn with(&self, cond: Cond) -> Self {
        let mut rule = self.clone();
        cond.push_conjuncts(&mut rule.guard);
        rule
    }

    pub(super) fn uses(&self, var: usize) -> bool {
        let is_it = |other: usize| other == var;
        self.parts.iter().flatten().any(|expr| expr.uses(&is_it)) || self.guard.iter().any(|cond| cond.uses(&is_it))
    }

    /// A choice with coefficient ±1 in `expr`, and its value when `expr` is 0.
    pub(crate) fn solve_for_choice(&self, expr: &Expr) -> Option<(usize, Expr)> {
        (self.coordinates..self.variables()).find_map(|var| {
            let (factor, rest) = expr.linear_in(var).filter(|(factor, _)| factor.unsigned_abs().is_one())?;
            Some((var, rest.times(&-factor)))
        })
    }

    /// The plain rules that together make this move, when its results must be `legal`.
    pub(super) fn plain(&self, legal: &[Cond], allowance: &mut Allowance) -> Result<Vec<Self>> {
        let mut rule = self.clone();
        for part in &self.parts {
            part.iter().for_each(|result| Cond::not_negative(result.clone()).push_conjuncts(&mut rule.guard));
            let largest = part.iter().map(Expr::size).max().unwrap_or(1);
            for cond in legal {
                allowance.write(cond.size() * largest)?;
                cond.substitute(&|var| part[var].clone()).push_conjuncts(&mut rule.guard);
            }
        }
        let (mut pending, mut plain) = (vec![(rule, 1)], Vec::new());
        while let Some((rule, pieces)) = pending.pop() {
            if rule.guard.contains(&Cond::FALSE) {
                continue;
            }
            crate::caps::check()?;
            match rule.split(MAX_PIECES / pieces, allowance)? {
                Some(rules) => {
                    let pieces = pieces * rules.len().max(1);
                    pending.extend(rules.into_iter().rev().map(|rule| (rule, pieces)));
                }
                None => plain.push(rule.renumbered()),
            }
        }
        Ok(plain)
    }

    /// One step of rewriting, into at most `room` pieces unless they come from a list.
    fn split(&self, room: usize, allowance: &mut Allowance) -> Result<Option<Vec<Self>>> {
        let mut replace_each = |rule: &Self, var: usize, values: Vec<Expr>| {
            let size = rule.size();
            allowance.hold(RULE_BYTES * values.len())?;
            let each =
                values.iter().map(|value| allowance.write(size * value.size()).map(|()| rule.replace(var, value)));
            each.collect::<Result<Vec<Self>>>().map(Some)
        };
        if let Some(((var, items), later)) = self.lists.split_first() {
            return replace_each(&Self { lists: later.to_vec(), ..self.clone() }, *var, items.clone());
        }
        let equations =
            self.guard.iter().filter_map(|cond| if let Cond::Zero(expr) = cond { Some(expr) } else { None });
        if let Some((var, value)) =
            equations.filter(|expr| expr.size() <= 32).find_map(|expr| self.solve_for_choice(expr))
        {
            return replace_each(self, var, vec![value]);
        } else if let Some((var, values)) = self.residues(room).or_else(|| self.narrow_band(room)) {
            return replace_each(self, var, values);
        }
        for (index, cond) in self.guard.iter().enumerate() {
            let Cond::Any(sides) = cond else { continue };
            let is_list = room > 0 && sides.iter().all(|side| matches!(side, Cond::Zero(_)));
            if (sides.len() <= room || is_list) && cond.is_total() && cond.uses(&|var| var >= self.coordinates) {
                let mut rest = self.clone();
                rest.guard.remove(index);
                allowance.write(rest.size() * sides.len())?;
                allowance.hold(RULE_BYTES * sides.len())?;
                return Ok(Some(sides.iter().map(|side| rest.with(side.clone())).collect()));
            }
        }
        Ok(None)
    }

    /// For `k % m`: k is m·k + r, for each r.
    fn residues(&self, room: usize) -> Option<(usize, Vec<Expr>)> {
        let mut found = None;
        let mut look = |atom: &Atom| {
            if let Atom::Call(Op::Modulo, arguments) = atom
                && let [(Atom::Var(var), _)] = arguments[0].terms[..]
                && let Some(Ok(modulus)) = arguments[1].as_constant().map(usize::try_from)
                && var >= self.coordinates
                && (2..=room).contains(&modulus)
            {
                found = Some((var, modulus));
            }
        };
        self.guard.iter().for_each(|cond| cond.each_expr(&mut |expr| expr.each_atom(&mut look)));
        found.map(|(var, modulus)| {
            (var, (0..modulus).map(|rest| Expr::var(var).times(&modulus.into()) + rest.into()).collect())
        })
    }

    /// For `abs(k - j) < 2`, or a short range beside another choice: one choice less, for each value.
    fn narrow_band(&self, room: usize) -> Option<(usize, Vec<Expr>)> {
        if (self.coordinates..self.variables()).filter(|&var| self.uses(var)).count() < 2 {
            return None;
        }
        let bounds =
            self.guard.iter().filter_map(|cond| if let Cond::NotNegative(expr) = cond { Some(expr) } else { None });
        let bounds: Vec<&Expr> = bounds.filter(|expr| expr.is_linear()).take(64).collect();
        bounds.iter().flat_map(|low| bounds.iter().map(move |high| (*low, *high))).find_map(|(low, high)| {
            let width = usize::try_from((low.clone() + high.clone()).as_constant()?)
                .ok()
                .filter(|&width| width < room.min(64))?;
            let (var, _) = self.solve_for_choice(low)?;
            Some((
                var,
                (0..=width).filter_map(|value| Some(self.solve_for_choice(&(low.clone() - value.into()))?.1)).collect(),
            ))
        })
    }

    /// Drops the choices that are gone, and numbers the rest by their first use. A choice that is
    /// linear everywhere goes last, where the engines can take its whole range at once.
    pub(super) fn renumbered(&self) -> Self {
        let mut order: Vec<usize> = (self.coordinates..self.variables()).filter(|&var| self.uses(var)).collect();
        order.sort_by_cached_key(|&var| {
            let first_use = self.parts.iter().flatten().position(|expr| expr.uses(&|other| other == var));
            let solvable = |cond: &Cond| match cond {
                Cond::NotNegative(expr) => expr.linear_in(var).is_some(),
                _ => !cond.uses(&|other| other == var),
            };
            (self.guard.iter().all(solvable), first_use)
        });
        let place =
            |var: usize| order.iter().position(|&other| other == var).map_or(var, |place| self.coordinates + place);
        let choices = order.iter().map(|var| self.choices[var - self.coordinates].clone()).collect();
        Self { choices, ..self.substitute(&|var| Expr::var(place(var))) }
    }
}

fn swapping(axis: usize) -> impl Fn(usize) -> Expr {
    move |var| Expr::var(if var == axis || var == axis + 1 { 2 * axis + 1 - var } else { var })
}

/// Everything that swapping neighbouring coordinates leads to. That is every reordering, in time
/// that grows with the count of distinct results rather than with d!.
fn orbit<T, K: Ord>(
    items: Vec<T>,
    coordinates: usize,
    key: impl Fn(&T) -> K,
    mut swapped: impl FnMut(&T, usize) -> Result<T>,
) -> Result<Vec<T>> {
    let mut seen = BTreeSet::new();
    let mut found: Vec<T> = items.into_iter().filter(|item| seen.insert(key(item))).collect();
    let (mut next, most) = (0, found.len() + MAX_REORDERINGS);
    while next < found.len() {
        if found.len() > most {
            return Err(rules::too_complex().into());
        }
        for axis in 0..coordinates.saturating_sub(1) {
            let image = swapped(&found[next], axis)?;
            if seen.insert(key(&image)) {
                found.push(image);
            }
        }
        next += 1;
    }
    Ok(found)
}

/// The plain rules, each once, under every reordering of the first `coordinates`.
pub(super) fn reordered_rules(rules: Vec<Rule>, coordinates: usize, allowance: &mut Allowance) -> Result<Vec<Rule>> {
    let key = |rule: &Rule| (rule.parts.clone(), rule.guard.clone());
    orbit(rules, coordinates, key, |rule, axis| {
        allowance.write(rule.size() / 4 + 1)?;
        allowance.hold(rule.size() * TERM_BYTES / coordinates)?;
        let mut image = rule.substitute(&swapping(axis));
        image.parts.iter_mut().for_each(|part| part.swap(axis, axis + 1));
        Ok(image.renumbered())
    })
}

pub(super) fn reordered_conds(conds: Vec<Cond>, coordinates: usize, allowance: &mut Allowance) -> Result<Vec<Cond>> {
    orbit(conds, coordinates, Cond::clone, |cond, axis| {
        allowance.write(cond.size()).map(|()| cond.substitute(&swapping(axis)))
    })
}
