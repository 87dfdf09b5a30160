//! The machine of a formula. It has a track for each free variable, and accepts only valid numerals.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;
use hashbrown::HashMap;

use super::digits::System;
use super::logic::{Formula, Sign, terms};
use super::machine::{Machine, Workshop};
use crate::budget::Budget;
use crate::certificate::law::Automaton;
use crate::error::{Error, Remedy, Result};
use crate::lang::Expr;
use crate::text::certificates;

pub(in crate::certificate) struct Evaluator<'a> {
    system: System,
    /// The numerals, on track 0.
    valid: Machine,
    comparisons: BTreeMap<(Expr, Sign), Machine>,
    pub(in crate::certificate) shop: Workshop<'a>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(system: System, budget: &'a Budget) -> Result<Self> {
        let mut shop = Workshop::new(system.radix(), budget);
        let valid = match &system {
            System::Classic(places) => Self::read_in(&mut shop, &places.valid(), &[0])?,
            System::Recurrence(recurrence) => recurrence.valid(&mut shop)?,
        };
        Ok(Self { system, valid, comparisons: BTreeMap::new(), shop })
    }

    /// Whether the system is a base, where carries are few and every word is a numeral.
    pub(super) fn is_base(&self) -> bool {
        self.system.classic().is_some_and(|places| places.b == 0)
    }

    /// The automaton as it stands, on these variables. It has a digit for each, and none too large.
    pub(super) fn read(&mut self, automaton: &Automaton, vars: &[usize]) -> Result<Machine> {
        Self::read_in(&mut self.shop, automaton, vars)
    }

    fn read_in(shop: &mut Workshop, automaton: &Automaton, vars: &[usize]) -> Result<Machine> {
        let tracks = Vec::from_iter(vars.iter().copied().collect::<BTreeSet<usize>>());
        let (respell, mut edges) = (shop.respell(vars, &tracks)?, HashMap::<u64, Vec<(u64, u64)>>::new());
        for (state, digits, next) in &automaton.transitions {
            let letter = digits.iter().rfold(0, |letter, digit| letter * shop.radix + digit);
            edges.entry(*state).or_default().push((respell(letter), *next));
        }
        let accepting: BTreeSet<u64> = automaton.accepting.iter().copied().collect();
        let step = |state: &u64| (edges.get(state).cloned().unwrap_or_default(), 0);
        shop.build(tracks, [automaton.start], step, |state| accepting.contains(state))
    }

    /// The minimal automaton of the machine's words, with its states numbered breadth first from 0.
    pub(in crate::certificate) fn write(&mut self, machine: &Machine) -> Result<Automaton> {
        let (machine, radix) = (self.shop.minimal(machine)?, self.shop.radix);
        let (mut order, mut automaton) =
            (machine.starts.clone(), Automaton { start: 0, accepting: Vec::new(), transitions: Vec::new() });
        let mut numbers: HashMap<usize, u64> = order.iter().copied().zip(0..).collect();
        for number in 0..machine.edges.len() {
            let state = order[number];
            automaton.accepting.extend(machine.accepting[state].then_some(number as u64));
            for &(letter, after) in &machine.edges[state] {
                let digits = (0..machine.tracks.len() as u32).map(|place| letter / radix.pow(place) % radix).collect();
                let next = *numbers.entry(after).or_insert_with(|| {
                    order.push(after);
                    order.len() as u64 - 1
                });
                automaton.transitions.push((number as u64, digits, next));
            }
        }
        Ok(automaton)
    }

    /// Keeps the words that are numerals on these tracks, and adds the tracks that are new.
    pub(in crate::certificate) fn on_numerals(
        &mut self,
        machine: Machine,
        tracks: impl IntoIterator<Item = usize>,
    ) -> Result<Machine> {
        tracks.into_iter().try_fold(machine, |machine, track| {
            if self.is_base() && machine.tracks.contains(&track) {
                return Ok(machine);
            }
            let numerals = Machine { tracks: vec![track], ..self.valid.clone() };
            self.shop.both(&machine, &numerals)
        })
    }

    fn constant(&mut self, holds: bool) -> Result<Machine> {
        self.shop.build(Vec::new(), [()], |()| (vec![(0, ())], 0), |()| holds)
    }

    /// With r letters to come, the sum so far is s·U(r) + t·U(r − 1). Once s and t exceed both the
    /// constant and what a letter adds, they only grow, and the sign is known. Likewise below zero.
    fn compare(&mut self, expr: &Expr, sign: Sign) -> Result<Machine> {
        let holds = |value: i64| match sign {
            Sign::NotNegative => value >= 0,
            Sign::Zero => value == 0,
            Sign::NotZero => value != 0,
        };
        if let Some(value) = expr.as_constant() {
            return self.constant(holds(value.cmp(&IBig::ZERO) as i64));
        }
        let small = |number: &IBig| {
            i32::try_from(number)
                .map(i64::from)
                .map_err(|_| Error::undecided(certificates::too_wide(), Remedy::Nothing))
        };
        let (constant, tracks) = (small(&expr.constant)?, Vec::from_iter(terms(expr).map(|(var, _)| var)));
        let places = match self.system.clone() {
            System::Classic(places) => places,
            System::Recurrence(recurrence) => {
                let factors = terms(expr).map(|(_, factor)| small(factor)).collect::<Result<Vec<i64>>>()?;
                let numerals = self.on(&Formula::All(Vec::new()), tracks)?;
                return recurrence.compare(&numerals, &factors, constant, holds, &mut self.shop);
            }
        };
        let (letters, mut adds) = (self.shop.letters(tracks.len())?, vec![0]);
        self.shop.spend(0, usize::try_from(letters).unwrap_or(usize::MAX))?;
        for (_, factor) in terms(expr) {
            let factor = small(factor)?;
            adds = (0..self.shop.radix as i64)
                .flat_map(|digit| adds.iter().map(move |lower| lower + digit * factor))
                .collect();
        }
        let bound = adds.iter().fold(constant.abs(), |bound, add| bound.max(add.abs()));
        let (a, b, before) = (places.a as i64, places.b as i64, places.before() as i64);
        let step = |&(s, t): &(i64, i64)| {
            let after = |(letter, add): (u64, &i64)| {
                let (s, t) = (a * s + t + add, b * s);
                let side = [1, -1].into_iter().find(|side| side * s > bound && (b == 0 || side * t > bound));
                match side {
                    Some(side) => holds(side).then_some((letter, (side * (bound + 1), side * (bound + 1) * b))),
                    None => Some((letter, (s, t))),
                }
            };
            ((0..).zip(&adds).filter_map(after).collect(), adds.len())
        };
        let machine = self.shop.build(tracks.clone(), [(0, 0)], step, |&(s, t)| holds(s + t * before + constant))?;
        let machine = self.shop.minimal(&machine)?;
        self.on_numerals(machine, tracks)
    }

    /// Comparisons that differ only in their variables are worked out once.
    fn comparison(&mut self, expr: &Expr, sign: Sign) -> Result<Machine> {
        let mut vars = Vec::from_iter(terms(expr));
        vars.sort_by_key(|&(_, factor)| factor);
        let placed = vars.iter().enumerate().map(|(place, (_, factor))| Expr::var(place).times(factor));
        let key = (Expr::sum(placed) + expr.constant.clone().into(), sign);
        if !self.comparisons.contains_key(&key) {
            let machine = self.compare(&key.0, sign)?;
            let machine = self.shop.minimal(&machine)?;
            self.shop.held += machine.size();
            self.comparisons.insert(key.clone(), machine);
        }
        self.shop.renamed(&self.comparisons[&key], |place| Some(vars[place].0))
    }

    /// All the parts hold for some values of the `bound` variables. Each of those is dropped as soon
    /// as no other part needs it.
    fn all(&mut self, parts: &[Formula], bound: &[usize]) -> Result<Machine> {
        let mut parts: Vec<(&Formula, BTreeSet<usize>)> = parts.iter().map(|part| (part, part.free())).collect();
        let mut product = self.constant(true)?;
        loop {
            // The part that adds the fewest tracks goes next, and those with bound variables go first.
            let cost = |free: &BTreeSet<usize>| {
                let new = free.iter().filter(|var| !product.tracks.contains(var)).count();
                (new > 0 && !free.iter().any(|var| bound.contains(var)), new)
            };
            self.shop.spend(parts.len(), 0)?;
            let Some(next) = (0..parts.len()).min_by_key(|&index| cost(&parts[index].1)) else { return Ok(product) };
            let factor = self.while_holding(&product, parts.swap_remove(next).0)?;
            let joint = self.shop.both(&product, &factor)?;
            let is_needed = |var: &usize| !bound.contains(var) || parts.iter().any(|(_, free)| free.contains(var));
            let kept = self.shop.renamed(&joint, |var| Some(var).filter(is_needed))?;
            product = self.shop.minimal(&kept)?;
        }
    }

    fn while_holding(&mut self, held: &Machine, formula: &Formula) -> Result<Machine> {
        self.shop.held += held.size();
        let machine = self.evaluate(formula)?;
        self.shop.held -= held.size();
        Ok(machine)
    }

    /// The formula's machine, with at least these tracks.
    pub(in crate::certificate) fn on(
        &mut self,
        formula: &Formula,
        tracks: impl IntoIterator<Item = usize>,
    ) -> Result<Machine> {
        let machine = self.evaluate(formula)?;
        self.widened(machine, tracks)
    }

    pub(super) fn widened(&mut self, machine: Machine, tracks: impl IntoIterator<Item = usize>) -> Result<Machine> {
        let new: Vec<usize> = tracks.into_iter().filter(|track| !machine.tracks.contains(track)).collect();
        self.on_numerals(machine, new)
    }

    pub(super) fn evaluate(&mut self, formula: &Formula) -> Result<Machine> {
        let machine = match formula {
            Formula::All(parts) | Formula::Any(parts) if parts.len() == 1 => return self.evaluate(&parts[0]),
            Formula::All(parts) => return self.all(parts, &[]),
            Formula::Exists(bound, inner) => match &**inner {
                Formula::All(parts) => return self.all(parts, bound),
                other => return self.all(std::slice::from_ref(other), bound),
            },
            Formula::Compare(expr, sign) => return self.comparison(expr, *sign),
            Formula::Digits(automaton, vars) => {
                let machine = self.read(automaton, vars)?;
                self.on_numerals(machine, vars.iter().copied())?
            }
            Formula::Not(inner) => {
                let inside = self.evaluate(inner)?;
                let everything = self.on(&Formula::All(Vec::new()), inside.tracks.clone())?;
                self.shop.without(&everything, &inside)?
            }
            Formula::Any(parts) => {
                let (tracks, none) = (Vec::from_iter(formula.free()), self.constant(false)?);
                let mut union = self.widened(none, tracks.clone())?;
                for part in parts {
                    let side = self.while_holding(&union, part)?;
                    let side = self.widened(side, tracks.clone())?;
                    let either = self.shop.either(tracks.clone(), &[union, side])?;
                    union = self.shop.minimal(&either)?;
                }
                return Ok(union);
            }
        };
        self.shop.minimal(&machine)
    }
}
