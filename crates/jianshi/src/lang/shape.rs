//! Recognises the moves that do not depend on the position, however they are spelt.

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::facts::Facts;
use super::rule::Rule;
use crate::model::{Ray, Vector};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Every amount along one line, from some first one on.
    Ray(Ray),
    /// Some other set of amounts, the same at every position that is large enough.
    Offsets,
    /// What may be taken depends on the position, or the move splits.
    Other,
}

fn falls(rule: &Rule) -> Vec<Expr> {
    rule.parts[0].iter().enumerate().map(|(axis, result)| Expr::var(axis) - result.clone()).collect()
}

/// `a -> k` chooses what is left. Shifting k by the position makes it choose what is taken.
pub(super) fn by_amount(rule: &Rule) -> Rule {
    let (is_coordinate, mut shifted) = (|var: usize| var < rule.coordinates, rule.clone());
    for axis in 0..rule.coordinates {
        let fall = Expr::var(axis) - shifted.parts[0][axis].clone();
        if let Some((var, mut shift)) =
            shifted.solve_for_choice(&fall).filter(|_| fall.uses(&is_coordinate) && fall.is_linear())
        {
            shift.terms.retain(|(atom, _)| atom.uses(&is_coordinate));
            shifted = shifted.replace(var, &(Expr::var(var) + shift));
        }
    }
    shifted
}

pub(super) fn recognise(rule: &Rule) -> Shape {
    if rule.parts.len() != 1 {
        return Shape::Other;
    }
    let rule = by_amount(rule);
    let is_coordinate = |var: usize| var < rule.coordinates;
    let falls = falls(&rule);
    if falls.iter().any(|fall| fall.uses(&is_coordinate)) {
        return Shape::Other;
    }
    // A condition on the position must say no more than that the results are not negative.
    let (positional, free): (Vec<&Cond>, Vec<&Cond>) = rule.guard.iter().partition(|cond| cond.uses(&is_coordinate));
    let fits: Vec<Cond> = rule.parts[0].iter().cloned().map(Cond::not_negative).collect();
    let facts = Facts::new(free.iter().copied().chain(&fits), rule.coordinates, rule.variables());
    let is_redundant = |cond: &&Cond| {
        fits.contains(cond) || matches!(cond, Cond::NotNegative(expr) if expr.is_total() && facts.imply(expr))
    };
    if !positional.iter().all(is_redundant) {
        return Shape::Other;
    }
    ray(&rule, &falls, &free).map_or(Shape::Offsets, Shape::Ray)
}

/// One choice, with falls that are linear in it, and bounds on one side only.
fn ray(rule: &Rule, falls: &[Expr], bounds: &[&Cond]) -> Option<Ray> {
    let choice = Atom::Var(rule.coordinates);
    if rule.choices.len() != 1 || !falls.iter().all(Expr::is_linear) {
        return None;
    }
    let direction = falls.iter().map(|fall| fall.coefficient(&choice)).find(|slope| !slope.is_zero())?.signum();
    let least = bounds.iter().map(|cond| match cond {
        Cond::NotNegative(expr) if expr.is_linear() => {
            let factor = expr.coefficient(&choice) * &direction;
            (factor > IBig::ZERO).then(|| -(&expr.constant).div_euclid(&factor))
        }
        _ => None,
    });
    let least = least.collect::<Option<Vec<IBig>>>()?.into_iter().max()?;
    let vector = |component: &dyn Fn(&Expr) -> IBig| -> Option<Vector> {
        falls
            .iter()
            .map(|fall| i64::try_from(component(fall)).ok().filter(|component| (0..1 << 60).contains(component)))
            .collect()
    };
    let step = vector(&|fall| fall.coefficient(&choice) * &direction)?;
    let first = vector(&|fall| fall.coefficient(&choice) * &direction * &least + &fall.constant)?;
    Some(Ray { first, step })
}

#[cfg(test)]
mod tests {
    use crate::budget::Budget;
    use crate::lang::Program;
    use crate::model::Convention;

    /// Rays, offsets and symmetry, as the sweep would get them.
    fn lattice(rules: &str) -> Option<String> {
        let program = Some(Program::compile(rules, &[], 16).unwrap()).filter(Program::is_lattice)?;
        let mut lattice = program.lattice(20, Convention::Normal, &Budget::default()).unwrap();
        lattice.rays.sort();
        lattice.offsets.sort();
        Some(format!("{lattice:?}"))
    }

    #[test]
    fn a_game_has_one_shape_however_it_is_spelt() {
        let wythoff = lattice("symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k)");
        assert!(wythoff.as_ref().unwrap().contains("offsets: [], symmetric: true"));
        for rules in [
            "(x, y) -> (x - t, y - t); (x, y) -> (x, y - t); (p, q) -> (p - r, q)",
            "symmetric; (a, b) -> (k, b) for k in 0..a-1; (a, b) -> (k, b - a + k) for k in 0..a-1",
            "symmetric; (a, b) -> (a, k - 1) if k <= b; (a, b) -> (a - k, b - k) for k in 1..min(a, b)",
            "symmetric; (a, b) -> (a - k, b - j) for j in {0, k}",
            "(a, b) -> (a - i, b - j) for i in 0..a for j in 0..b if i + j > 0 and (i == 0 or j == 0 or i == j)",
            "(a, b) -> (x, y) for x in 0..a for y in 0..b if (x == a or y == b or a - x == b - y) and x + y < a + b",
        ] {
            assert_eq!(lattice(rules), wythoff, "{rules}");
        }
    }

    #[test]
    fn residues_and_narrow_bands_are_rays() {
        for rules in ["(a, b) -> (a - k, b) if k % 3 != 0", "(a, b) -> (a - k, b - j) if abs(k - j) < 3"] {
            assert!(lattice(rules).unwrap().contains("offsets: []"), "{rules}");
        }
    }

    #[test]
    fn moves_that_depend_on_the_position_are_no_lattice() {
        for rules in [
            "(a, b) -> (a - k, b) if k <= b",
            "(a, b) -> (a - k, b) if k < a",
            "(a, b) -> (a - k, b + k)",
            "(a, b) -> (a - k, b); end a == b",
        ] {
            assert_eq!(lattice(rules), None, "{rules}");
        }
    }
}
