//! Games in which one coordinate is only a *licence*: the larger it is, the more moves are allowed, and it has no
//! other effect. Fibonacci Nim's limit on the next move is one.

use super::affine::{ALONG, AXES, Affine};
use super::expr::Expr;
use super::linear::{Case, cases};
use super::rule::Rule;

/// A move with at most one choice. A larger choice never needs a smaller licence.
#[derive(Debug)]
pub(crate) struct LicensedMove {
    /// The option, with its own licence last.
    pub(crate) results: [Affine; AXES],
    /// The bounds that do not depend on the licence. They hold the choice from both sides.
    pub(crate) bounds: Vec<Affine>,
    /// The bounds that rise with it.
    pub(crate) needs: Vec<Affine>,
}

/// All the moves of such a game. Each lowers some other coordinate, and raises none of those.
#[derive(Debug)]
pub(crate) struct Licensed {
    /// The coordinates, with the licence last.
    pub(crate) order: Vec<usize>,
    pub(crate) moves: Vec<LicensedMove>,
}

impl Licensed {
    pub(super) fn new(rules: &[&Rule]) -> Option<Self> {
        let coordinates = rules.first()?.coordinates;
        let results = || rules.iter().flat_map(|rule| rule.parts.iter().flatten());
        let licence = (0..coordinates).rfind(|&axis| !results().any(|result| result.uses(&|var| var == axis)))?;
        if !(2..=AXES).contains(&coordinates) {
            return None;
        }
        let order: Vec<usize> = (0..coordinates).filter(|&axis| axis != licence).chain([licence]).collect();
        let moves = cases(rules.iter().copied(), &[])?;
        let moves = moves.into_iter().map(|case| LicensedMove::new(case, &order)).collect::<Option<_>>()?;
        Some(Self { order, moves })
    }
}

impl LicensedMove {
    fn new(mut case: Case, order: &[usize]) -> Option<Self> {
        let coordinates = order.len();
        let heaps = &order[..coordinates - 1];
        let falls: Vec<Expr> = heaps.iter().map(|&axis| Expr::var(axis) - case.results[axis].clone()).collect();
        // The options are listed as if the licence were endless, so this must hold without its bounds.
        let mut unlicensed = case.clone();
        unlicensed.bounds.retain(|bound| !bound.uses(&|var| var == order[coordinates - 1]));
        let facts = unlicensed.facts(&[]);
        let shrinks = falls.iter().all(|fall| facts.imply(fall)) && facts.imply(&(Expr::sum(falls) - 1.into()));
        if !shrinks || case.variables > coordinates + 1 {
            return None;
        } else if case.variables == coordinates {
            case.bounds.extend([Expr::var(coordinates), -Expr::var(coordinates)]);
        }

        let mut results = [Affine::default(); AXES];
        for (result, &axis) in results[AXES - coordinates..].iter_mut().zip(order) {
            *result = Affine::new(&case.results[axis], order)?;
        }
        let all: Vec<Affine> = case.bounds.iter().map(|bound| Affine::new(bound, order)).collect::<Option<_>>()?;
        let (bounds, needs) = all.into_iter().partition(|bound| bound.factors[ALONG] == 0);
        let mut found = Self { results, bounds, needs };
        if found.needs.iter().any(|need| need.slopes[0] > 0) {
            found.reverse_choice();
        }
        let is_monotone = found.needs.iter().all(|need| need.factors[ALONG] > 0 && need.slopes[0] <= 0);
        let is_bounded = [-1, 1].iter().all(|&side| found.bounds.iter().any(|bound| bound.slopes[0].signum() == side));
        (is_monotone && is_bounded).then_some(found)
    }

    fn reverse_choice(&mut self) {
        for form in self.results.iter_mut().chain(&mut self.bounds).chain(&mut self.needs) {
            form.slopes[0] *= -1;
        }
    }
}
