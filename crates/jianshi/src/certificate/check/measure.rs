//! Shows that play ends: every move lowers some natural numbers, in lexicographic order.

use dashu_int::IBig;

use super::cases::{Case, split};
use super::evaluate::Evaluator;
use super::game::Move;
use super::logic::{Formula, Sign};
use super::machine::Machine;
use crate::error::{Error, Result};
use crate::lang::Expr;
use crate::text::certificates;

/// With more numbers, there are too many ways to be among the largest.
const MOST_RANKED: usize = 6;

/// A natural number that a position has.
pub(in crate::certificate) enum Measure {
    /// The numbers times these weights.
    Sum(Vec<i64>),
    /// The largest number, the second largest, and so on from 1.
    Rank(u32),
}

/// The weighted sums that a measure may be made of: single numbers first, since they are cheapest.
fn weightings(heaps: usize) -> Vec<Vec<i64>> {
    let mut all: Vec<Vec<i64>> =
        (0..heaps).map(|axis| (0..heaps).map(|other| (axis == other).into()).collect()).collect();
    let most: i64 = [1, 1, 12, 4].get(heaps).copied().unwrap_or(1);
    all.extend(
        (0..most.pow(heaps as u32))
            .map(|index| (0..heaps as u32).map(|axis| 1 + index / most.pow(axis) % most).collect()),
    );
    all[heaps..].sort_by_key(|weights| weights.iter().sum::<i64>());
    for base in
        [2i64, 3, 10].into_iter().filter(|base| base.checked_pow(heaps as u32 - 1).is_some_and(|top| top <= 1 << 20))
    {
        let rising: Vec<i64> = (0..heaps as u32).map(|axis| base.pow(axis)).collect();
        all.extend([rising.iter().rev().copied().collect(), rising]);
    }
    all
}

impl Measure {
    fn excess(weights: &[i64], left: &[usize], right: &[usize]) -> Expr {
        let term =
            |(axis, &weight): (usize, &i64)| (Expr::var(left[axis]) - Expr::var(right[axis])).times(&weight.into());
        Expr::sum(weights.iter().enumerate().map(term))
    }

    /// That it is larger on the variables `left` than on `right`.
    fn exceeds(&self, left: &[usize], right: &[usize]) -> Formula {
        let bound = 2 * left.len();
        let reach = |vars: &[usize], count: u32| {
            let reaches = |axis: usize| Formula::Compare(Expr::var(vars[axis]) - Expr::var(bound), Sign::NotNegative);
            let all = |subset: u32| (0..vars.len()).filter(|axis| subset >> axis & 1 == 1).map(reaches).collect();
            let subsets = (0..1 << vars.len()).filter(|subset: &u32| subset.count_ones() == count);
            Formula::Any(subsets.map(all).map(Formula::All).collect())
        };
        match self {
            Self::Sum(weights) => Formula::Compare(Self::excess(weights, left, right) - 1.into(), Sign::NotNegative),
            // So many numbers reach some bound on the left, and fewer do on the right.
            Self::Rank(count) => Formula::exists(bound, vec![reach(left, *count), reach(right, *count).not()]),
        }
    }

    fn is_equal(&self, left: &[usize], right: &[usize]) -> Formula {
        match self {
            Self::Sum(weights) => Formula::Compare(Self::excess(weights, left, right), Sign::Zero),
            Self::Rank(_) => Formula::All(vec![self.exceeds(left, right).not(), self.exceeds(right, left).not()]),
        }
    }
}

/// That a move to the variables `to` lowers the measures.
pub(in crate::certificate) fn lowers(measures: &[Measure], to: &[usize]) -> Formula {
    let from = Vec::from_iter(0..to.len());
    let may_change = measures.iter().filter(|measure| !measure.exceeds(&from, to).free().is_empty());
    may_change.rfold(Formula::Any(Vec::new()), |later, measure| match later {
        Formula::Any(sides) if sides.is_empty() => measure.exceeds(&from, to),
        later => Formula::Any(vec![measure.exceeds(&from, to), Formula::All(vec![measure.is_equal(&from, to), later])]),
    })
}

/// Whether `expr` is never negative: less at most `depth` of the `bounds`, it has no negative term.
fn follows(expr: &Expr, bounds: &[Expr], depth: usize) -> bool {
    let is_plain = expr.constant >= IBig::ZERO && expr.terms.iter().all(|(_, factor)| *factor >= IBig::ZERO);
    is_plain
        || depth > 0
            && (0..bounds.len()).any(|at| follows(&(expr.clone() - bounds[at].clone()), &bounds[at..], depth - 1))
}

/// Whether the comparisons of each move add up to show that it lowers the total. That needs no automaton.
pub(super) fn total_plainly_falls(moves: &[Move]) -> bool {
    const MOST_BOUNDS: usize = 16;
    moves.iter().all(|step| {
        let (heaps, from) = (step.to.len(), Vec::from_iter(0..step.to.len()));
        let fall = Measure::excess(&vec![1; heaps], &from, &step.to) - 1.into();
        split(&step.holds).iter().all(|facts| {
            let bounds = facts.iter().flat_map(|fact| match fact {
                Formula::Compare(expr, Sign::NotNegative) => vec![expr.clone()],
                Formula::Compare(expr, Sign::Zero) => vec![expr.clone(), -expr.clone()],
                _ => Vec::new(),
            });
            follows(&fall, &Vec::from_iter(bounds.take(MOST_BOUNDS)), 3)
        })
    })
}

/// Any measure that no remaining move raises may come next. The moves that keep it remain.
pub(super) fn find(mut cases: Vec<Case>, legal: &Machine, evaluator: &mut Evaluator) -> Result<Vec<Measure>> {
    let from = Vec::from_iter(0..cases.first().map_or(1, |case| case.to.len()));
    let ranks = (1..=from.len() as u32).filter(|_| (2..=MOST_RANKED).contains(&from.len())).map(Measure::Rank);
    let mut untried: Vec<Measure> = weightings(from.len()).into_iter().map(Measure::Sum).collect();
    // The ranks come after the single numbers and the plain sum.
    untried.splice(from.len() + 1..from.len() + 1, ranks);
    for case in &mut cases {
        case.facts.extend([legal.clone(), evaluator.shop.renamed(legal, |axis| Some(case.to[axis]))?]);
    }
    let mut measures = Vec::new();
    while !cases.is_empty() {
        let mut next = None;
        'measures: for (index, measure) in untried.iter().enumerate() {
            for case in &cases {
                let rises = evaluator.evaluate(&measure.exceeds(case.to, &from))?;
                if !case.joined(rises, &[], 0, evaluator)?.is_empty() {
                    continue 'measures;
                }
            }
            next = Some(index);
            break;
        }
        let measure = untried.remove(next.ok_or_else(|| Error::rejected(certificates::may_not_end()))?);
        for mut case in std::mem::take(&mut cases) {
            let keeps = evaluator.evaluate(&measure.is_equal(&from, case.to))?;
            if !case.joined(keeps.clone(), &[], 0, evaluator)?.is_empty() {
                case.facts.push(keeps);
                cases.push(case);
            }
        }
        measures.push(measure);
    }
    Ok(measures)
}
