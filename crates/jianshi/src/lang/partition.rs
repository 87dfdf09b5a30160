//! Recognises a move that takes a fixed amount from one heap, and splits the rest into three or more in any way.

use super::cond::Cond;
use super::expr::Expr;
use super::facts::Facts;
use super::rule::Rule;

/// The options are all the ways to write the heap less `taken` as so many `parts`, each at least `least`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Partition {
    pub(crate) taken: usize,
    pub(crate) parts: usize,
    pub(crate) least: usize,
}

/// Every order of the parts is tried, so they must be few.
const MOST_PARTS: usize = 5;
/// The largest lower limit on the parts that is looked for.
const LARGEST_LEAST: usize = 16;

/// The same rule, with all its parts but the last as its choices.
fn with_parts_as_choices(rule: &Rule) -> Option<Rule> {
    let mut rule = rule.clone();
    let mut settled = Vec::new();
    for index in 0..rule.choices.len() {
        let part = rule.parts[index][0].clone();
        let (var, slope, rest) = (1..rule.variables()).filter(|var| !settled.contains(var)).find_map(|var| {
            let (slope, rest) = part.linear_in(var).filter(|(slope, _)| slope.sqr().is_one())?;
            Some((var, slope, rest))
        })?;
        rule = rule.replace(var, &(Expr::var(var) - rest).times(&slope));
        settled.push(var);
    }
    Some(rule)
}

/// Whether the guard allows every partition that meets the `known` conditions, with the `parts` still to be placed
/// in some ascending order after `previous`.
fn allows_some_order(rule: &Rule, known: &[Cond], previous: &Expr, parts: &[Expr]) -> bool {
    if parts.is_empty() {
        let facts = Facts::new(known, 1, rule.variables());
        return rule.guard.iter().all(|cond| matches!(cond, Cond::NotNegative(bound) if facts.imply(bound)));
    }
    (0..parts.len()).any(|next| {
        let known = [known, &[Cond::at_most(previous.clone(), parts[next].clone())]].concat();
        allows_some_order(rule, &known, &parts[next], &[&parts[..next], &parts[next + 1..]].concat())
    })
}

impl Partition {
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let count = rule.parts.len();
        let is_linear = rule.parts.iter().flatten().all(Expr::is_linear)
            && rule.guard.iter().all(|cond| matches!(cond, Cond::NotNegative(bound) if bound.is_linear()));
        if rule.coordinates != 1 || !(3..=MOST_PARTS).contains(&count) || rule.choices.len() != count - 1 || !is_linear
        {
            return None;
        }
        let rule = with_parts_as_choices(rule)?;
        let parts = rule.parts.concat();
        let taken = usize::try_from((Expr::var(0) - Expr::sum(parts.clone())).as_constant()?).ok()?;
        let facts = Facts::new(&rule.guard, 1, rule.variables());
        let holds_for_all = |least: &usize| parts.iter().all(|part| facts.imply(&(part.clone() - (*least).into())));
        let least = (0..=LARGEST_LEAST).take_while(holds_for_all).last()?;
        let shrinks = taken > 0 || least > 0;
        (shrinks && allows_some_order(&rule, &[], &least.into(), &parts)).then_some(Self { taken, parts: count, least })
    }
}
