//! Moves whose options lie on a line or a plane: a *flat*.
//!
//! A linear move goes from x to base(x) + k·d, for the choices k within some bounds. Positions whose bases lie on
//! one flat share their options, so a table can keep one summary for each flat. The summary is all that it needs if
//! the move is *whole*: every position of the flat that was visited before x is an option of x. That is so for a
//! ray, and for other moves it depends on the order of the visit, which is chosen here.

use dashu_base::DivRem;
use dashu_int::IBig;

use super::affine::{ALONG, AXES, Affine, CHOICES, Point};
use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::facts::Facts;
use super::linear::{Case, alternatives, cases};
use super::rule::Rule;

/// One linear move. Its coordinates are in the order of the visit.
#[derive(Debug)]
pub(crate) struct Flat {
    /// The option, as a function of the position and the choices.
    pub(crate) results: [Affine; AXES],
    /// For each choice, a coordinate of the option that depends on no other choice, nor on the place in the row.
    pub(crate) pivots: Vec<usize>,
    /// The bounds on the position alone.
    pub(crate) applies: Vec<Affine>,
    /// The bounds on the choices that a legal position, visited earlier, may fail. A whole move has none.
    pub(crate) open: Vec<Affine>,
    /// The move has one option. It is given a line, and bounds that hold it to one point of that.
    pub(crate) is_point: bool,
}

impl Flat {
    pub(crate) fn is_whole(&self) -> bool {
        self.open.is_empty()
    }

    /// What one more of a choice adds to the option.
    pub(crate) fn direction(&self, choice: usize) -> Point {
        self.results.map(|result| result.slopes[choice])
    }

    /// What a step along the row adds to it.
    pub(crate) fn drift(&self) -> Point {
        self.results.map(|result| result.factors[ALONG])
    }

    /// A rough cost for each position of a row. A whole move is tested on a word of positions at once, if
    /// neighbours have neighbouring flats, and on the whole row at once if they have the same.
    fn cost(&self) -> u32 {
        let drift: i64 = self.drift().iter().map(|component| component.abs()).sum();
        match (drift, self.is_whole() || self.is_point, self.pivots.len()) {
            (0, true, _) => 0,
            (1, true, _) => 1,
            (0, false, _) => 8,
            (_, _, 1) => 16,
            _ => 1000,
        }
    }
}

/// All the moves of a game in which no coordinate rises.
#[derive(Debug)]
pub(crate) struct Flats {
    /// The coordinates, the slowest first. A symmetric game is visited only where they descend in this order.
    pub(crate) order: Vec<usize>,
    pub(crate) moves: Vec<Flat>,
    /// Bounds that every legal position meets.
    pub(crate) legal: Vec<Affine>,
    /// Expressions that are 0 at no legal position, if they and the bounds are all that `legal` says.
    pub(crate) nonzero: Option<Vec<Affine>>,
    /// A position is an end if it meets all the bounds of one list.
    pub(crate) ends: Vec<Vec<Affine>>,
}

/// A case, with what is known of its bounds before an order is chosen.
struct Examined {
    case: Case,
    /// For each bound that may fail on an earlier position: its index, and what holds when it does.
    doubts: Vec<(usize, Facts)>,
    /// The bounds on the position alone that `legal` does not imply, by index.
    applies: Vec<usize>,
}

impl Examined {
    fn new(case: Case, legal: &[Cond]) -> Self {
        let coordinates = case.results.len();
        let has_choice = |expr: &Expr| expr.uses(&|var| var >= coordinates);
        let mut known: Vec<Cond> = legal.to_vec();
        known.extend(case.results.iter().cloned().map(Cond::not_negative));
        for cond in legal {
            cond.substitute(&|var| case.results[var].clone()).push_conjuncts(&mut known);
        }
        let of_any_option = Facts::new(&known, coordinates, case.variables);
        let needed = (0..case.bounds.len()).filter(|&index| !of_any_option.imply(&case.bounds[index]));
        let (on_choices, applies): (Vec<usize>, Vec<usize>) =
            needed.partition(|&index| has_choice(&case.bounds[index]));
        known.extend(applies.iter().map(|&index| Cond::NotNegative(case.bounds[index].clone())));

        let mut doubts = Vec::new();
        for index in on_choices {
            let fails = Cond::NotNegative(-case.bounds[index].clone() - 1.into());
            let facts = Facts::new(known.iter().chain([&fails]), coordinates, case.variables);
            // A position that is nowhere smaller comes no earlier in any order, sorted or not.
            if !(0..coordinates).all(|axis| facts.imply(&rise(&case, axis))) {
                doubts.push((index, facts));
            }
        }
        Self { case, doubts, applies }
    }

    fn in_order(&self, order: &[usize], is_symmetric: bool) -> Option<Flat> {
        let may_be_earlier = |facts: &Facts| is_symmetric || !is_never_earlier(&self.case, facts.clone(), order);
        let open = self.doubts.iter().filter(|(_, facts)| may_be_earlier(facts)).map(|(index, _)| *index);
        let mut case =
            Case { bounds: open.map(|index| self.case.bounds[index].clone()).collect(), ..self.case.clone() };
        let coordinates = order.len();
        let is_point = case.variables == coordinates;
        if is_point {
            let slack = Expr::var(coordinates);
            case.variables += 1;
            case.results[order[0]] = case.results[order[0]].clone() + slack.clone();
            case.bounds = vec![slack.clone(), -slack];
        }
        let mut pivots = Vec::new();
        for choice in coordinates..case.variables {
            let (place, shifted) = pivot(&case, choice, order, &pivots)?;
            pivots.push(place);
            case = shifted;
        }
        let mut results = [Affine::default(); AXES];
        for (result, &axis) in results[AXES - coordinates..].iter_mut().zip(order) {
            *result = Affine::new(&case.results[axis], order)?;
        }
        Some(Flat {
            results,
            pivots: pivots.into_iter().map(|place| AXES - coordinates + place).collect(),
            applies: affines(self.applies.iter().map(|&index| &self.case.bounds[index]), order)?,
            open: affines(&case.bounds, order)?,
            is_point,
        })
    }
}

fn rise(case: &Case, axis: usize) -> Expr {
    case.results[axis].clone() - Expr::var(axis)
}

/// Whether the `facts` show that the option comes no earlier than the position in this lexicographic order.
fn is_never_earlier(case: &Case, mut facts: Facts, order: &[usize]) -> bool {
    order.iter().all(|&axis| {
        let never_falls = facts.imply(&rise(case, axis));
        facts.assume_zero(rise(case, axis));
        never_falls
    })
}

/// Shifts a choice so that one coordinate of the option depends on as little else as it can, and returns
/// the place of that coordinate in the order. Only the slower coordinates may leave a remainder there.
fn pivot(case: &Case, choice: usize, order: &[usize], taken: &[usize]) -> Option<(usize, Case)> {
    let along = order[order.len() - 1];
    let shifted = |place: usize| {
        let (slope, rest) = case.results[order[place]].linear_in(choice).filter(|(slope, _)| !slope.is_zero())?;
        let mut shift = Expr::from(&rest.constant / &slope);
        for (atom, factor) in &rest.terms {
            let (quotient, remainder) = factor.div_rem(&slope);
            let must_vanish = matches!(atom, Atom::Var(var) if *var == along || *var >= order.len());
            if must_vanish && !remainder.is_zero() {
                return None;
            }
            shift = shift + Expr::atom(atom.clone()).times(&quotient);
        }
        let value = |var: usize| if var == choice { Expr::var(var) - shift.clone() } else { Expr::var(var) };
        Some((slope, place, case.map(|expr| expr.substitute(&value))))
    };
    let candidates = (0..order.len()).filter(|place| !taken.contains(place)).filter_map(shifted);
    let (_, place, case) = candidates.min_by_key(|(slope, ..): &(IBig, usize, Case)| slope.sqr())?;
    Some((place, case))
}

fn affines<'a>(exprs: impl IntoIterator<Item = &'a Expr>, order: &[usize]) -> Option<Vec<Affine>> {
    exprs.into_iter().map(|expr| Affine::new(expr, order)).collect()
}

/// Every order of so many coordinates, the last one slowest first.
fn orders(coordinates: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for axis in 0..coordinates {
        let inserted = |order: &Vec<usize>, place: usize| [&order[..place], &[axis], &order[place..]].concat();
        orders = orders.iter().flat_map(|order| (0..=axis).map(move |place| inserted(order, place))).collect();
    }
    orders
}

impl Flats {
    /// The `rules` must never raise a coordinate. They need not keep to `legal` results.
    pub(super) fn new(rules: &[&Rule], legal: &[Cond], ends: &[Cond], is_symmetric: bool) -> Option<Self> {
        let coordinates = rules.first()?.coordinates;
        if !(2..=AXES).contains(&coordinates) {
            return None;
        }
        let (legal, other_legal): (Vec<Cond>, Vec<Cond>) = legal.iter().cloned().partition(is_one_linear_bound);
        let cases = cases(rules.iter().copied(), &legal)?;
        if cases.iter().any(|case| case.variables > coordinates + CHOICES) {
            return None;
        }
        let examined: Vec<Examined> = cases.into_iter().map(|case| Examined::new(case, &legal)).collect();

        let mut best: Option<(u32, Vec<usize>, Vec<Flat>)> = None;
        for order in orders(coordinates).into_iter().take(if is_symmetric { 1 } else { usize::MAX }) {
            let moves: Option<Vec<Flat>> = examined.iter().map(|case| case.in_order(&order, is_symmetric)).collect();
            let Some(moves) = moves else { continue };
            let cost = moves.iter().map(Flat::cost).sum();
            let is_good_enough = moves.iter().all(|flat| flat.cost() <= 1);
            if best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, order, moves));
            }
            if is_good_enough {
                break;
            }
        }
        let (_, order, moves) = best?;
        let legal = affines(alternatives(&Cond::All(legal))?.first()?, &order)?;
        let ends = alternatives(&Cond::Any(ends.to_vec()))?;
        let ends = ends.iter().map(|bounds| affines(bounds, &order)).collect::<Option<_>>()?;
        let as_nonzero = |cond: &Cond| if let Cond::NotZero(expr) = cond { Affine::new(expr, &order) } else { None };
        let nonzero = other_legal.iter().map(as_nonzero).collect();
        Some(Self { order, moves, legal, nonzero, ends })
    }
}

fn is_one_linear_bound(cond: &Cond) -> bool {
    matches!(cond, Cond::NotNegative(expr) | Cond::Zero(expr) if expr.is_linear())
}
