//! Carries a law through the `start` rule, from the positions of play to the numbers that a user types.

use jianshi_automata::Dfa;

use super::allowance::{Allowance, Built};
use super::formula::Compiler;
use super::law::Law;
use super::subject::Subject;
use super::system::System;
use crate::lang::{Atom, Cond, Expr, Op};

/// The first of the tracks that are dropped again.
const HIDDEN: usize = 1 << 10;

/// Which lists of numbers stand for a position, and which of those lose.
#[derive(Clone)]
pub(crate) struct LosingSet {
    pub(super) system: System,
    pub(super) legal: Dfa,
    pub(crate) losing: Dfa,
}

impl LosingSet {
    /// How many numbers a list has.
    pub(super) fn numbers(&self) -> usize {
        self.legal.alphabet().tracks().len()
    }

    /// Whether every list stands for a position.
    pub(crate) fn is_all_legal(&self, effort: &mut Allowance) -> Built<bool> {
        Ok(self.legal == self.system.valid(0..self.numbers(), effort)?)
    }
}

/// The operations of a `start` rule that a system cannot follow, such as `n*n`. Each is read as one
/// more unknown: what holds for every value of those holds for the values that they really have.
pub(super) struct Unknowns {
    operations: Vec<Atom>,
    /// The track of the first. Each has two tracks, and is their difference unless it is never negative.
    first_track: usize,
}

impl Unknowns {
    pub(super) fn of(subject: &Subject, system: System) -> Self {
        let typed = subject.program.start.as_ref().map_or(0, |start| start.names.len());
        let mut unknowns = Self { operations: Vec::new(), first_track: typed.max(subject.heaps) };
        for result in subject.start_results().unwrap_or_default() {
            unknowns.collect(&result, system);
        }
        unknowns
    }

    fn collect(&mut self, expr: &Expr, system: System) {
        for (atom, _) in &expr.terms {
            let Atom::Call(op, arguments) = atom else { continue };
            if system.follows(*op, arguments) {
                arguments.iter().for_each(|argument| self.collect(argument, system));
            } else if !self.operations.contains(atom) {
                self.operations.push(atom.clone());
            }
        }
    }

    pub(super) fn put_in(&self, expr: &Expr) -> Expr {
        expr.replace_atoms(&|atom| {
            let track = self.first_track + 2 * self.operations.iter().position(|known| known == atom)?;
            Some(if atom.is_natural() { Expr::var(track) } else { Expr::var(track) - Expr::var(track + 1) })
        })
    }
}

/// The values of the variables for which the `results` are one of the `positions`.
fn preimage(positions: &Dfa, results: &[Expr], compiler: &mut Compiler) -> Built<Dfa> {
    let mut facts = vec![positions.renamed(|track| HIDDEN + track, compiler.effort)?];
    for (axis, result) in results.iter().enumerate() {
        facts.push(compiler.cond(&Cond::zero(result.clone() - Expr::var(HIDDEN + axis)))?);
    }
    compiler.all(facts, HIDDEN)
}

impl Subject {
    /// The numbers of the first position in terms of the typed ones, if there is a `start` rule.
    pub(super) fn start_results(&self) -> Option<Vec<Expr>> {
        let start = self.program.start.as_ref()?;
        let results = if self.is_sum() {
            (0..self.heaps).map(|heap| start.results[0].substitute(&|_| Expr::var(heap))).collect()
        } else {
            start.results.clone()
        };
        // A negative result counts as 0.
        let clamped = |result: Expr| if result.is_natural() { result } else { Expr::call(Op::Max, result, 0.into()) };
        Some(results.into_iter().map(clamped).collect())
    }

    /// As [`Self::start_results`], if so many typed `numbers` go through the rule.
    pub(super) fn start_for(&self, numbers: usize) -> Option<Vec<Expr>> {
        if self.has_start_for(numbers) { self.start_results() } else { None }
    }

    /// Whether so many typed `numbers` go through a `start` rule.
    pub(crate) fn has_start_for(&self, numbers: usize) -> bool {
        let in_one_part = if self.is_sum() { 1 } else { numbers };
        self.program.start.as_ref().is_some_and(|start| start.names.len() == in_one_part)
    }

    /// The lists of so many `numbers`, as users type them, that stand for one of these positions. A Nim heap
    /// stays on the last track.
    pub(super) fn typed(&self, positions: &Dfa, numbers: usize, compiler: &mut Compiler) -> Built<Dfa> {
        let Some(mut results) = self.start_for(numbers) else { return Ok(positions.clone()) };
        results.extend(self.with_heap.then(|| Expr::var(numbers)));
        let valid = compiler.valid(0..numbers + usize::from(self.with_heap))?;
        Ok(preimage(positions, &results, compiler)?.and(&valid, compiler.effort)?)
    }
}

impl Law {
    /// The two sets, but if the law is about one value, only their positions beside a Nim heap of that value.
    fn set_of(&self, legal: Dfa, losing: Dfa, effort: &mut Allowance) -> Built<LosingSet> {
        let system = self.system();
        let Some(value) = self.subject.last_value else { return Ok(LosingSet { system, legal, losing }) };
        let heap = legal.alphabet().tracks().len() - 1;
        let pinned = system.constant(heap, &value.into(), effort)?;
        let mut beside = |set: Dfa| set.and(&pinned, effort)?.exists(heap, effort);
        Ok(LosingSet { system, legal: beside(legal)?, losing: beside(losing)? })
    }

    /// The law of the positions of play.
    pub(crate) fn as_played(&self, effort: &mut Allowance) -> Built<LosingSet> {
        self.set_of(self.model.legal.clone(), self.losing.clone(), effort)
    }

    /// The law of so many typed `numbers`.
    pub(crate) fn as_typed(&self, numbers: usize, effort: &mut Allowance) -> Built<LosingSet> {
        let mut compiler = Compiler::new(self.system(), effort);
        let legal = self.subject.typed(&self.model.legal, numbers, &mut compiler)?;
        let losing = self.subject.typed(&self.losing, numbers, &mut compiler)?;
        self.set_of(legal, losing, effort)
    }

    /// Whether a claim about so many typed `numbers` is proved right.
    pub(super) fn confirms(&self, claim: &Cond, numbers: usize, effort: &mut Allowance) -> Built<bool> {
        if self.follows_from_start(claim, numbers, effort)? {
            return Ok(true);
        }
        let LosingSet { system, legal, losing } = self.as_typed(numbers, effort)?;
        Ok(Compiler::new(system, effort).cond(claim)?.and(&legal, effort)? == losing)
    }

    /// Whether the claim is right whatever the [`Unknowns`] of the `start` rule are worth. False if there are none.
    pub(super) fn follows_from_start(&self, claim: &Cond, numbers: usize, effort: &mut Allowance) -> Built<bool> {
        let unknowns = Unknowns::of(&self.subject, self.system());
        let Some(results) = self.subject.start_for(numbers) else { return Ok(false) };
        if unknowns.operations.is_empty() || self.subject.with_heap {
            return Ok(false);
        }
        let results: Vec<Expr> = results.iter().map(|result| unknowns.put_in(result)).collect();
        let mut compiler = Compiler::new(self.system(), effort);
        let claimed = compiler.cond(&claim.map(&|expr| unknowns.put_in(expr)))?;
        let winning = self.model.legal.without(&self.losing, compiler.effort)?;
        let winning = preimage(&winning, &results, &mut compiler)?;
        let losing = preimage(&self.losing, &results, &mut compiler)?;
        let valid = compiler.valid(claimed.alphabet().tracks().iter().copied())?;
        let missed = losing.and(&valid, effort)?.without(&claimed, effort)?;
        Ok(missed.is_empty() && winning.and(&claimed, effort)?.is_empty())
    }
}
