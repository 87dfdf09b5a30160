//! Turns a condition into an automaton. Variable i is track i, and is never negative.
//!
//! An expression is split into *cases*, in each of which it is linear in its variables and some
//! fresh ones. Where it is void there is no case.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use dashu_base::{SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use jianshi_automata::{Dfa, Effort};

use super::allowance::{Built, Stop};
use super::arithmetic::terms;
use super::system::System;
use crate::lang::{Atom, Claim, Cond, Expr, Op};

/// The first track for fresh variables.
const FRESH: usize = 1 << 16;
const MAX_CASES: usize = 512;

/// One way in which an operation is linear: its `value`, where the `facts` hold.
#[derive(Clone)]
pub(super) struct Branch {
    pub(super) facts: Vec<Dfa>,
    pub(super) value: Expr,
}

/// One way in which a whole expression is linear.
#[derive(Clone)]
struct Case {
    /// For each operation in it, by number, the branch that it takes.
    branches: BTreeMap<usize, usize>,
    value: Expr,
}

impl Case {
    fn plain(value: Expr) -> Self {
        Self { branches: BTreeMap::new(), value }
    }

    /// The branches of both cases, unless they disagree on an operation that they share.
    fn branches_with(&self, other: &Self) -> Option<BTreeMap<usize, usize>> {
        let mut branches = self.branches.clone();
        for (&operation, &branch) in &other.branches {
            if *branches.entry(operation).or_insert(branch) != branch {
                return None;
            }
        }
        Some(branches)
    }
}

/// The operations of one expression. One that occurs twice is worked out once, on the same tracks.
#[derive(Default)]
struct Operations {
    cases: BTreeMap<Atom, Vec<Case>>,
    /// The facts of each branch.
    facts: Vec<Vec<Dfa>>,
    /// The transitions of all those facts.
    size: usize,
}

/// Whether the first argument of an operation can be below 0, which doubles its branches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Natural,
    Any,
}

pub(super) struct Compiler<'a> {
    pub(super) system: System,
    pub(super) effort: &'a mut dyn Effort,
    fresh: usize,
    /// Linear comparisons, on the tracks from 0 in the order of their factors.
    comparisons: BTreeMap<Cond, Dfa>,
    /// The branches of each variable that a claim has defined.
    pub(super) defined: Vec<Vec<Branch>>,
}

/// x and m, if `expr` is 0 exactly when x is a multiple of m: that is, if it is `y % m - r` for a linear y.
fn as_congruence(expr: &Expr) -> Option<(Expr, &IBig)> {
    let [(Atom::Call(Op::Modulo, arguments), factor)] = &expr.terms[..] else { return None };
    let modulus = arguments[1].as_constant()?;
    let remainder = -&expr.constant;
    let is_possible = IBig::ZERO <= remainder && remainder < *modulus;
    if factor.is_one() && is_possible && arguments[0].is_linear() {
        Some((arguments[0].clone() - remainder.into(), modulus))
    } else {
        None
    }
}

impl System {
    /// c and d with √`square` = c·β − d, if there are such integers. Here β² = aβ + 1.
    fn root_in_terms(self, square: &IBig) -> Option<(IBig, IBig)> {
        let (Self::Ostrowski(a), square) = (self, UBig::try_from(square.clone()).ok()?) else { return None };
        let c = (&square * 4u8 / (u32::from(a).pow(2) + 4)).sqrt();
        (c.sqr() * (u32::from(a).pow(2) + 4) == square * 4u8).then(|| (c.clone().into(), (c * a / 2u8).into()))
    }

    /// Whether an automaton in this system can follow the operation, given that it can follow the arguments.
    pub(super) fn follows(self, op: Op, arguments: &[Expr; 2]) -> bool {
        match (op, arguments[1].as_constant()) {
            (Op::Min | Op::Max | Op::Abs, _) | (Op::Divide | Op::Modulo, Some(_)) => true,
            (Op::Xor, _) => matches!(self, Self::Base(base) if base.is_power_of_two()),
            (Op::IsPower, Some(base)) => matches!(self.power(base, &mut jianshi_automata::Unlimited), Ok(Some(_))),
            (Op::IsFibonacci | Op::FloorPhi, _) => self == Self::FIBONACCI,
            (Op::FloorSqrt, Some(square)) => self.root_in_terms(square).is_some(),
            _ => false,
        }
    }

    /// The first operation of the expression that no automaton in this system can follow.
    pub(super) fn obstacle(self, expr: &Expr) -> Option<Op> {
        let mut obstacle = None;
        expr.each_atom(&mut |atom| {
            if let Atom::Call(op, arguments) = atom
                && obstacle.is_none()
                && !self.follows(*op, arguments)
            {
                obstacle = Some(*op);
            }
        });
        obstacle
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn new(system: System, effort: &'a mut dyn Effort) -> Self {
        Self { system, effort, fresh: FRESH, comparisons: BTreeMap::new(), defined: Vec::new() }
    }

    fn definition(&self, var: usize) -> Option<&Vec<Branch>> {
        self.defined.get(var.checked_sub(Claim::DEFINED)?)
    }

    pub(super) fn fresh(&mut self) -> usize {
        self.fresh += 1;
        self.fresh
    }

    pub(super) fn valid(&mut self, tracks: impl IntoIterator<Item = usize>) -> Built<Dfa> {
        self.system.valid(tracks, self.effort)
    }

    pub(super) fn constant(&mut self, track: usize, number: &UBig) -> Built<Dfa> {
        self.system.constant(track, number, self.effort)
    }

    /// A comparison of the linear `expr`. Many differ only in their tracks, and carries are slow to find.
    fn comparison(&mut self, cond: &Cond, expr: &Expr, holds: fn(Ordering) -> bool) -> Built<Dfa> {
        /// Larger ones are not kept.
        const LARGEST_KEPT: usize = 1 << 22;
        let mut tracks: Vec<(usize, &IBig)> = terms(expr).collect();
        tracks.sort_by_key(|&(_, factor)| factor);
        let placed = tracks.iter().enumerate().map(|(place, (_, factor))| Expr::var(place).times(factor));
        let standard = Expr::sum(placed) + expr.constant.clone().into();
        let key = match cond {
            Cond::Zero(_) => Cond::Zero(standard.clone()),
            Cond::NotZero(_) => Cond::NotZero(standard.clone()),
            _ => Cond::NotNegative(standard.clone()),
        };
        if let Some(known) = self.comparisons.get(&key) {
            return Ok(known.renamed(|place| tracks[place].0, self.effort)?);
        }
        let built = self.system.compare(&standard, holds, self.effort)?;
        let renamed = built.renamed(|place| tracks[place].0, self.effort)?;
        if built.bytes() + self.comparisons.values().map(Dfa::bytes).sum::<usize>() <= LARGEST_KEPT {
            self.comparisons.insert(key, built);
        }
        Ok(renamed)
    }

    fn at_least_zero(&mut self, expr: Expr) -> Built<Dfa> {
        self.system.compare(&expr, Ordering::is_ge, self.effort)
    }

    /// A track that equals the linear `expr`, which the facts then keep from being negative.
    fn track_for(&mut self, expr: Expr, facts: &mut Vec<Dfa>) -> Built<usize> {
        if let [(Atom::Var(track), _)] = expr.terms[..]
            && expr == Expr::var(track)
        {
            return Ok(track);
        }
        let track = self.fresh();
        facts.push(self.system.compare(&(expr - Expr::var(track)), Ordering::is_eq, self.effort)?);
        Ok(track)
    }

    /// ⌊x / m⌋ for m > 0, as a natural number and, if x may be negative, as the opposite of one.
    fn quotients(&mut self, x: &Expr, sign: Sign, m: &IBig) -> Built<Vec<Branch>> {
        let mut branches = Vec::new();
        for factor in [IBig::ONE, IBig::NEG_ONE].into_iter().take(if sign == Sign::Natural { 1 } else { 2 }) {
            let value = Expr::var(self.fresh()).times(&factor);
            let remainder = x.clone() - value.clone().times(m);
            let fact = self.system.between(&remainder, &(m - IBig::ONE), self.effort)?;
            branches.push(Branch { facts: vec![fact], value });
        }
        Ok(branches)
    }

    /// ⌊β·x⌋. Since β is irrational, a negative x gives −⌊β·|x|⌋ − 1.
    fn root_multiples(&mut self, x: Expr, sign: Sign) -> Built<Vec<Branch>> {
        let (product, mut branches) = (self.system.times_root(self.effort)?, Vec::new());
        for is_negative in [false, true].into_iter().take(if sign == Sign::Natural { 1 } else { 2 }) {
            let mut facts = if is_negative { vec![self.at_least_zero(-x.clone() - 1.into())?] } else { Vec::new() };
            let tracks = [self.track_for(if is_negative { -x.clone() } else { x.clone() }, &mut facts)?, self.fresh()];
            facts.push(product.renamed(|track| tracks[track], self.effort)?);
            branches.push(Branch {
                facts,
                value: if is_negative { -Expr::var(tracks[1]) - 1.into() } else { Expr::var(tracks[1]) },
            });
        }
        Ok(branches)
    }

    /// 1 where `x` is in the `set`, which reads track 0, and 0 elsewhere.
    fn membership(&mut self, x: Expr, set: &Dfa) -> Built<Vec<Branch>> {
        let mut facts = Vec::new();
        let track = self.track_for(x.clone(), &mut facts)?;
        let inside = set.renamed(|_| track, self.effort)?;
        let outside = self.valid([track])?.without(&inside, self.effort)?;
        let with =
            |fact: Dfa, value: u8| Branch { facts: facts.iter().cloned().chain([fact]).collect(), value: value.into() };
        Ok(vec![
            with(inside, 1),
            with(outside, 0),
            Branch { facts: vec![self.at_least_zero(-x - 1.into())?], value: 0.into() },
        ])
    }

    /// The branches of an operation on linear arguments.
    fn call(&mut self, op: Op, x: Expr, sign: Sign, y: Expr) -> Built<Vec<Branch>> {
        let (system, beyond) = (self.system, Stop::Beyond(op));
        let mut either = |first: Expr, second: Expr, margin: Expr| {
            let facts = [self.at_least_zero(margin.clone())?, self.at_least_zero(-margin)?];
            Ok(facts
                .into_iter()
                .zip([first, second])
                .map(|(fact, value)| Branch { facts: vec![fact], value })
                .collect())
        };
        match (op, y.as_constant()) {
            (Op::Min, _) => either(x.clone(), y.clone(), y - x),
            (Op::Max, _) => either(x.clone(), y.clone(), x - y),
            (Op::Abs, _) => either(x.clone(), -x.clone(), x),
            (Op::Divide | Op::Modulo, Some(m)) if m.is_zero() => Ok(Vec::new()),
            (Op::Divide, Some(m)) if *m < IBig::ZERO => self.quotients(&-x, Sign::Any, &-m),
            (Op::Divide, Some(m)) => self.quotients(&x, sign, m),
            (Op::Modulo, Some(m)) => {
                let (size, rest) = (IBig::from(m.unsigned_abs()), Expr::var(self.fresh()));
                let value = rest.clone().times(&m.signum());
                let is_small = self.at_least_zero(Expr::from(&size - IBig::ONE) - rest)?;
                Ok(vec![Branch {
                    facts: vec![is_small, system.multiple(&(x - value.clone()), &size, self.effort)?],
                    value,
                }])
            }
            (Op::Xor, _) => {
                let (xor, mut facts) = (system.xor(self.effort)?.ok_or(beyond)?, Vec::new());
                let tracks = [self.track_for(x, &mut facts)?, self.track_for(y, &mut facts)?, self.fresh()];
                facts.push(xor.renamed(|track| tracks[track], self.effort)?);
                Ok(vec![Branch { facts, value: Expr::var(tracks[2]) }])
            }
            (Op::IsPower, Some(base)) => {
                let powers = system.power(base, self.effort)?.ok_or(beyond)?;
                self.membership(x, &powers)
            }
            (Op::IsFibonacci, _) if system == System::FIBONACCI => {
                let places = system.place_value(self.effort)?;
                self.membership(x, &places)
            }
            (Op::FloorPhi, _) if system == System::FIBONACCI => self.root_multiples(x, sign),
            (Op::FloorSqrt, Some(square)) => {
                let (c, d) = system.root_in_terms(square).ok_or(beyond)?;
                let branches = self.root_multiples(x.clone().times(&c), sign)?.into_iter();
                Ok(branches.map(|branch| Branch { value: branch.value - x.clone().times(&d), ..branch }).collect())
            }
            _ => Err(beyond),
        }
    }

    fn cases_of_variable(&self, var: usize, operations: &mut Operations) -> Vec<Case> {
        let Some(branches) = self.definition(var) else { return vec![Case::plain(Expr::var(var))] };
        let mut cases = Vec::new();
        for Branch { facts, value } in branches.iter().cloned() {
            cases.push(Case { branches: [(operations.cases.len(), operations.facts.len())].into(), value });
            operations.facts.push(facts);
        }
        operations.cases.insert(Atom::Var(var), cases.clone());
        cases
    }

    fn cases_of_atom(&mut self, atom: &Atom, operations: &mut Operations) -> Built<Vec<Case>> {
        if let Some(known) = operations.cases.get(atom) {
            return Ok(known.clone());
        }
        let (op, arguments) = match atom {
            Atom::Call(op, arguments) => (op, arguments),
            Atom::Var(var) => return Ok(self.cases_of_variable(*var, operations)),
        };
        let firsts = self.cases(&arguments[0], operations)?;
        let seconds = self.cases(&arguments[1], operations)?;
        let sign = if arguments[0].is_natural() { Sign::Natural } else { Sign::Any };
        let number = operations.cases.len();
        let mut cases = Vec::new();
        for (x, y) in firsts.iter().flat_map(|x| seconds.iter().map(move |y| (x, y))) {
            let Some(shared) = x.branches_with(y) else { continue };
            for Branch { facts, value } in self.call(*op, x.value.clone(), sign, y.value.clone())? {
                let mut branches = shared.clone();
                branches.insert(number, operations.facts.len());
                cases.push(Case { branches, value });
                operations.size +=
                    facts.iter().map(|fact| fact.states() as usize * fact.alphabet().letters()).sum::<usize>();
                operations.facts.push(facts);
            }
            self.effort.spend(1, 8 * operations.size)?;
            if cases.len() > MAX_CASES {
                return Err(Stop::Exhausted);
            }
        }
        operations.cases.insert(atom.clone(), cases.clone());
        Ok(cases)
    }

    fn cases(&mut self, expr: &Expr, operations: &mut Operations) -> Built<Vec<Case>> {
        let mut cases = vec![Case::plain(expr.constant.clone().into())];
        for (atom, factor) in &expr.terms {
            let own = self.cases_of_atom(atom, operations)?;
            let mut sums = Vec::new();
            for (earlier, case) in cases.iter().flat_map(|earlier| own.iter().map(move |case| (earlier, case))) {
                if let Some(branches) = earlier.branches_with(case) {
                    sums.push(Case { branches, value: earlier.value.clone() + case.value.clone().times(factor) });
                }
                if sums.len() > MAX_CASES {
                    return Err(Stop::Exhausted);
                }
            }
            cases = sums;
        }
        Ok(cases)
    }

    /// All the `facts` hold, for some numbers on the tracks from `hidden` on.
    pub(super) fn all(&mut self, mut facts: Vec<Dfa>, hidden: usize) -> Built<Dfa> {
        if let Some(empty) = facts.iter().find(|fact| fact.is_empty()) {
            return Ok(Dfa::constant(
                self.system.alphabet(empty.alphabet().tracks().iter().copied().filter(|&track| track < hidden))?,
                false,
            ));
        }
        loop {
            let tracks = || facts.iter().map(|fact| fact.alphabet().tracks());
            // The track that is tied to the fewest others goes first, which keeps the products small.
            let ties = |track: &usize| {
                tracks()
                    .filter(|tracks| tracks.contains(track))
                    .flatten()
                    .collect::<std::collections::BTreeSet<_>>()
                    .len()
            };
            let next = tracks().flatten().copied().filter(|&track| track >= hidden).min_by_key(ties);
            let mut chosen: Vec<Dfa> = facts
                .extract_if(.., |fact| next.is_none_or(|track| fact.alphabet().tracks().contains(&track)))
                .collect();
            chosen.sort_by_key(|fact| (fact.alphabet().tracks().len(), fact.states()));
            let mut chosen = chosen.into_iter();
            let first = chosen.next().map_or_else(|| self.valid([]), Ok)?;
            let product = chosen.try_fold(first, |product, fact| product.and(&fact, self.effort))?;
            let Some(track) = next else { return Ok(product) };
            facts.push(product.exists(track, self.effort)?);
        }
    }

    fn any(&mut self, options: Vec<Dfa>) -> Built<Dfa> {
        let valid = self.valid(options.iter().flat_map(|option| option.alphabet().tracks()).copied())?;
        let union = options
            .iter()
            .try_fold(Dfa::constant(self.system.alphabet([])?, false), |union, option| union.or(option, self.effort))?;
        Ok(union.and(&valid, self.effort)?)
    }

    /// The numbers for which the condition is true. It may lack the tracks that do not matter.
    pub(super) fn cond(&mut self, cond: &Cond) -> Built<Dfa> {
        let (expr, holds): (_, fn(Ordering) -> bool) = match cond {
            Cond::NotNegative(expr) => (expr, Ordering::is_ge),
            Cond::Zero(expr) => (expr, Ordering::is_eq),
            Cond::NotZero(expr) => (expr, Ordering::is_ne),
            Cond::All(parts) => {
                let facts = parts.iter().map(|part| self.cond(part)).collect::<Built<_>>()?;
                return self.all(facts, FRESH);
            }
            Cond::Any(parts) => {
                // A side is read only if those before it are false, which a void one is not.
                let (mut options, mut earlier) = (Vec::new(), Vec::new());
                for part in parts {
                    let facts = earlier.iter().cloned().chain([self.cond(part)?]).collect();
                    options.push(self.all(facts, FRESH)?);
                    if !part.is_total() {
                        earlier.push(self.cond(&part.clone().negated())?);
                    }
                }
                return self.any(options);
            }
        };
        let is_plain = !expr.uses(&|var| self.definition(var).is_some());
        if is_plain && expr.is_linear() && !self.system.has_few_carries() {
            return self.comparison(cond, expr, holds);
        } else if let (Cond::Zero(_), true) = (cond, is_plain)
            && let Some((multiple, modulus)) = as_congruence(expr)
        {
            return self.system.multiple(&multiple, modulus, self.effort);
        }
        let mut operations = Operations::default();
        let mut options = Vec::new();
        for case in self.cases(expr, &mut operations)? {
            let mut facts: Vec<Dfa> =
                case.branches.values().flat_map(|&branch| &operations.facts[branch]).cloned().collect();
            facts.push(self.system.compare(&case.value, holds, self.effort)?);
            options.push(self.all(facts, FRESH)?);
        }
        if options.len() == 1 { Ok(options.remove(0)) } else { self.any(options) }
    }
}
