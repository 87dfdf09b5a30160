//! The legal positions and the moves as formulas, straight from the statements of the rules.
//!
//! With h numbers, the variables from 0 are a position, those from h its option, and choices follow.

use std::collections::BTreeSet;

use dashu_int::{IBig, UBig};

use super::digits::System;
use super::logic::{Formula, Sign, Translator};
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::{Atom, Cond, Expr, Op, Rule, Statements};

/// No move has this many choices.
const CHOICES: usize = 64;

pub(in crate::certificate) struct Move {
    /// It does not ask whether the two positions are legal.
    pub(in crate::certificate) holds: Formula,
    /// The option's variables. A number that the move keeps has the position's own.
    pub(in crate::certificate) to: Vec<usize>,
}

pub(in crate::certificate) struct Game {
    pub(in crate::certificate) legal: Formula,
    pub(in crate::certificate) moves: Vec<Move>,
}

/// A rule on one part. Each clause is a list of conditions, one of which must be true.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Clauses {
    clauses: BTreeSet<Vec<Cond>>,
    results: Vec<Expr>,
}

/// The value of the variable where a linear `equation` is 0, if its factor there is ±1.
fn solved(equation: &Expr, var: usize) -> Option<Expr> {
    let (factor, rest) = equation.linear_in(var).filter(|(factor, _)| equation.is_linear() && factor.sqr().is_one())?;
    Some(rest.times(&-factor))
}

impl Clauses {
    fn of(rule: &Rule) -> Self {
        let is_item = |(var, items): &(usize, Vec<Expr>)| {
            items.iter().map(|item| Cond::zero(item.clone() - Expr::var(*var))).collect()
        };
        let clauses = rule.guard.iter().map(|cond| vec![cond.clone()]).chain(rule.lists.iter().map(is_item));
        Self { clauses: clauses.collect(), results: rule.parts[0].clone() }
    }

    fn condition(cond: &Cond) -> Self {
        Self { clauses: [vec![cond.clone()]].into(), results: Vec::new() }
    }

    fn size(&self) -> usize {
        self.clauses.iter().flatten().map(Cond::size).chain(self.results.iter().map(Expr::size)).sum()
    }

    fn substitute(&self, value: &impl Fn(usize) -> Expr) -> Self {
        Self {
            clauses: self
                .clauses
                .iter()
                .map(|clause| clause.iter().map(|cond| cond.substitute(value)).collect())
                .collect(),
            results: self.results.iter().map(|result| result.substitute(value)).collect(),
        }
    }

    fn replace(&self, var: usize, value: &Expr) -> Self {
        self.substitute(&|other| if other == var { value.clone() } else { Expr::var(other) })
    }

    fn uses(&self, var: usize) -> bool {
        self.clauses.iter().flatten().any(|cond| cond.uses(&|other| other == var))
    }

    /// Whether the variable is inside an operation that some numeral system cannot follow.
    fn is_entangled(&self, var: usize) -> bool {
        let mut is_entangled = false;
        let mut look = |expr: &Expr| {
            expr.each_atom(&mut |atom| {
                let is_plain = match atom {
                    Atom::Var(_) | Atom::Call(Op::Min | Op::Max | Op::Abs, _) => true,
                    Atom::Call(op, arguments) => matches!(op, Op::Divide | Op::Modulo) && arguments[1].terms.is_empty(),
                };
                is_entangled |= !is_plain && atom.uses(&|other| other == var);
            });
        };
        self.results.iter().for_each(&mut look);
        self.clauses.iter().flatten().for_each(|cond| cond.each_expr(&mut |expr| look(expr)));
        is_entangled
    }

    /// A list with every value that the variable can have, if a clause gives one or two give a short range.
    fn values(&self, var: usize) -> Option<Vec<Expr>> {
        let equal = |cond: &Cond| if let Cond::Zero(expr) = cond { solved(expr, var) } else { None };
        let listed = |clause: &Vec<Cond>| match &clause[..] {
            [Cond::Any(sides)] => sides.iter().map(equal).collect(),
            sides => sides.iter().map(equal).collect(),
        };
        let bounds = |sign: IBig| {
            self.clauses.iter().filter_map(move |clause| match &clause[..] {
                [Cond::NotNegative(expr)] if expr.terms == [(Atom::Var(var), sign.clone())] => {
                    i32::try_from(-&expr.constant * &sign).ok()
                }
                _ => None,
            })
        };
        let range =
            || Some(bounds(IBig::ONE).max()?..=bounds(IBig::NEG_ONE).min()?).filter(|range| range.size_hint().0 <= 256);
        self.clauses.iter().find_map(listed).or_else(|| Some(range()?.map(Expr::from).collect()))
    }

    /// The rules with a value in place of each choice that has few and is in the way, as k is in
    /// `k*k`. A rule with a clause that is plainly false is dropped.
    fn unrolled(rules: Vec<Self>, choices: std::ops::Range<usize>, translator: &mut Translator) -> Result<Vec<Self>> {
        let (mut pending, mut done) = (rules, Vec::new());
        while let Some(rule) = pending.pop() {
            if rule.clauses.iter().any(|clause| clause.iter().all(|cond| *cond == Cond::FALSE)) {
                continue;
            }
            let mut entangled = choices.clone().filter(|&choice| rule.is_entangled(choice));
            let Some((choice, values)) = entangled.find_map(|choice| Some((choice, rule.values(choice)?))) else {
                done.push(rule);
                continue;
            };
            for value in &values {
                translator.spend(rule.size() * value.size())?;
                pending.push(rule.replace(choice, value));
            }
        }
        Ok(done)
    }

    /// Ties each result that is a change to the option's variable, which then is the result. The
    /// variables are already those of `heaps` numbers, and the part starts at `offset`.
    fn tied(mut self, heaps: usize, offset: usize, system: &System) -> Self {
        // A variable is never negative, so nothing need say that of a result.
        for result in self.results.iter().filter(|result| result.is_linear() && system.classic().is_none()) {
            self.clauses.remove(&vec![Cond::NotNegative(result.clone())]);
        }
        // In a system of many carries, it is cheaper to multiply a choice than the difference that it equals.
        let is_scaled = |choice: &usize| {
            let is_plain =
                |result: &Expr| result.linear_in(*choice).is_some_and(|(factor, _)| factor.sqr() <= UBig::ONE);
            system.classic().is_none() && !self.results.iter().all(is_plain)
        };
        let plain = Vec::from_iter((2 * heaps..2 * heaps + CHOICES).filter(|choice| !is_scaled(choice)));
        for axis in 0..self.results.len() {
            if self.results[axis] == Expr::var(offset + axis) {
                continue;
            }
            let option = Expr::var(heaps + offset + axis);
            let equation = std::mem::replace(&mut self.results[axis], option.clone()) - option;
            // An equation that decides a choice takes its place, which spares the automata a track.
            match plain.iter().find_map(|&choice| Some((choice, solved(&equation, choice)?))) {
                Some((choice, value)) => self = self.replace(choice, &value),
                None => drop(self.clauses.insert(vec![Cond::zero(equation)])),
            }
        }
        self
    }

    /// A choice may be any integer, so unless a clause says that it is natural, it is some n or −1 − n.
    fn natural(self, choices: std::ops::Range<usize>, translator: &mut Translator) -> Result<Vec<Self>> {
        let mut variants = vec![self.clone()];
        for choice in choices.filter(|&choice| self.uses(choice)) {
            let is_floor = |clause: &Vec<Cond>| match &clause[..] {
                [Cond::NotNegative(expr)] => expr.constant <= IBig::ZERO && expr.terms == Expr::var(choice).terms,
                _ => false,
            };
            if !self.clauses.iter().any(is_floor) {
                translator.spend(self.size() * variants.len())?;
                let negative = -Expr::var(choice) - 1.into();
                variants =
                    variants.into_iter().flat_map(|variant| [variant.replace(choice, &negative), variant]).collect();
            }
        }
        Ok(variants)
    }

    fn facts(&self, translator: &mut Translator) -> Result<Vec<Formula>> {
        let mut clause =
            |conds: &Vec<Cond>| conds.iter().map(|cond| translator.cond(cond)).collect::<Result<_>>().map(Formula::Any);
        self.clauses.iter().map(&mut clause).collect()
    }
}

/// The items under every reordering that the rules ask for, with the variables of the part at `offset`.
fn placed(
    items: impl Iterator<Item = Clauses>,
    rules: &Statements,
    heaps: usize,
    offset: usize,
    translator: &mut Translator,
) -> Result<Vec<Clauses>> {
    let (size, mut pending, mut found) = (rules.names.len(), Vec::from_iter(items), BTreeSet::new());
    while let Some(item) = pending.pop() {
        if !found.insert(item.clone()) {
            continue;
        }
        translator.spend(item.size() * if rules.symmetric { size.div_ceil(4) } else { 1 })?;
        // Swaps with the first number generate every reordering.
        for axis in (1..size).filter(|_| rules.symmetric) {
            let mut image = item.substitute(&|var| Expr::var(if var == 0 || var == axis { axis - var } else { var }));
            if !image.results.is_empty() {
                image.results.swap(0, axis);
            }
            pending.push(image);
        }
    }
    let place = |var: usize| Expr::var(if var < size { offset + var } else { 2 * heaps + var - size });
    Ok(found.iter().map(|item| item.substitute(&place)).collect())
}

impl Game {
    /// The first variable that neither positions nor choices use.
    pub(in crate::certificate) fn first_unused(heaps: usize) -> usize {
        2 * heaps + CHOICES
    }

    /// Makes the last number, on this `track`, a Nim heap of at most `up_to`. A position loses beside the heap just when
    /// that is its Grundy value.
    pub(super) fn add_nim_heap(&mut self, track: usize, up_to: Option<u64>) {
        let (heap, after) = (Expr::var(track), 2 * track + 1);
        let lowers = Formula::Compare(heap.clone() - Expr::var(after) - 1.into(), Sign::NotNegative);
        self.moves.push(Move { holds: lowers, to: (0..track).chain([after]).collect() });
        let fits = up_to.map(|most| Formula::Compare(Expr::from(most) - heap, Sign::NotNegative));
        self.legal = Formula::All([self.legal.clone()].into_iter().chain(fits).collect());
    }

    /// The rules split nothing, and they have as many numbers as are `played` or else one. Of all the `heaps` numbers,
    /// those are the first.
    pub(super) fn new(
        rules: &Statements,
        played: usize,
        heaps: usize,
        system: &System,
        budget: &Budget,
    ) -> Result<Self> {
        let translator = &mut Translator::new(system.clone(), Self::first_unused(heaps), budget);
        let (mut legal, mut moves) = (Vec::new(), Vec::new());
        for offset in (0..played).step_by(rules.names.len()) {
            let mut conditions = |conds: &[Cond]| -> Result<Vec<Formula>> {
                let placed = placed(conds.iter().map(Clauses::condition), rules, heaps, offset, translator)?;
                placed.iter().map(|item| item.facts(translator).map(Formula::All)).collect()
            };
            legal.extend(conditions(&rules.legal)?);
            let going: Vec<Formula> = conditions(&rules.end)?.into_iter().map(Formula::not).collect();
            let own = placed(rules.moves.iter().map(Clauses::of), rules, heaps, offset, translator)?;
            let own = Clauses::unrolled(own, 2 * heaps..Self::first_unused(heaps), translator)?;
            for rule in own.into_iter().map(|rule| rule.tied(heaps, offset, system)).collect::<BTreeSet<Clauses>>() {
                let is_kept = |var: usize| {
                    var.checked_sub(offset)
                        .and_then(|axis| rule.results.get(axis))
                        .is_none_or(|result| *result == Expr::var(var))
                };
                let to: Vec<usize> = (0..heaps).map(|var| if is_kept(var) { var } else { heaps + var }).collect();
                for variant in rule.natural(2 * heaps..Self::first_unused(heaps), translator)? {
                    translator.spend(rules.end.iter().map(Cond::size).sum::<usize>() * going.len() + heaps)?;
                    let facts = [variant.facts(translator)?, going.clone()].concat();
                    moves.push(Move { holds: Formula::exists(2 * heaps, facts), to: to.clone() });
                }
            }
        }
        Ok(Self { legal: Formula::All(legal), moves })
    }
}
