//! The moves of a game as conditions that tie a position to its option.

use dashu_int::{IBig, UBig};
use jianshi_automata::{Dfa, Effort};

use super::allowance::{Built, Stop};
use super::formula::Compiler;
use super::system::System;
use crate::lang::{Cond, Expr, Program, Rule};

/// A position is on the tracks from 0, its option on those from here, and choices after that.
pub(super) const OPTION: usize = 1 << 10;
pub(super) const CHOICE: usize = 1 << 11;

/// The conditions that tie a position to its option under one rule, and the option's tracks. There
/// is a list of conditions for each way to sign the choices that remain.
fn ties(rule: &Rule, system: System) -> Built<(Vec<Vec<Cond>>, Vec<usize>)> {
    let coordinates = rule.coordinates;
    let mut results = rule.parts[0].clone();
    // Tracks are never negative, so the guards that say so of the results are not needed.
    let mut guard: Vec<Cond> = rule
        .guard
        .iter()
        .filter(|cond| !matches!(cond, Cond::NotNegative(expr) if results.contains(expr)))
        .cloned()
        .collect();
    let mut choices: Vec<usize> = (coordinates..rule.variables()).collect();
    let mut to = Vec::new();
    for axis in 0..coordinates {
        let kept = (0..coordinates).find(|&other| results[axis] == Expr::var(other));
        to.push(kept.unwrap_or(OPTION + axis));
        let equation = results[axis].clone() - Expr::var(to[axis]);
        // A choice that the option decides needs no track. But 3·(n − N) has far more carries than n − N and 3·k.
        let is_scaled = |choice: usize| {
            let scales = |result: &Expr| result.linear_in(choice).is_none_or(|(factor, _)| factor.sqr() > UBig::ONE);
            matches!(system, System::Linear(_)) && results.iter().any(scales)
        };
        match rule.solve_for_choice(&equation).filter(|(choice, _)| equation.is_total() && !is_scaled(*choice)) {
            Some((choice, value)) => {
                let solved = |var: usize| if var == choice { value.clone() } else { Expr::var(var) };
                guard.iter_mut().for_each(|cond| *cond = cond.substitute(&solved));
                results.iter_mut().for_each(|result| *result = result.substitute(&solved));
                choices.retain(|&other| other != choice);
            }
            None => guard.push(Cond::zero(equation)),
        }
    }
    let is_natural = |choice: usize| {
        let is_floor =
            |expr: &Expr| (Expr::var(choice) - expr.clone()).as_constant().is_some_and(|floor| *floor >= IBig::ZERO);
        guard.iter().any(|cond| matches!(cond, Cond::NotNegative(expr) if is_floor(expr)))
    };
    let signed: Vec<usize> = choices.iter().copied().filter(|&choice| !is_natural(choice)).collect();
    if signed.len() > 6 {
        return Err(Stop::Exhausted);
    }
    let with_signs = |signs: u32| {
        let placed = |var: usize| match signed.iter().position(|&choice| choice == var) {
            Some(index) if signs >> index & 1 == 1 => -Expr::var(CHOICE + var) - 1.into(),
            _ => Expr::var(if choices.contains(&var) { CHOICE + var } else { var }),
        };
        let mut conds = Vec::new();
        guard.iter().for_each(|cond| cond.substitute(&placed).push_conjuncts(&mut conds));
        conds
    };
    Ok(((0..1 << signed.len()).map(with_signs).collect(), to))
}

/// One way to move. Its conditions tie the position's tracks to those of the option, for some choices.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) conds: Vec<Cond>,
    /// The positions that it may start from.
    pub(super) from: Dfa,
    /// The option's tracks. A number that the move keeps has the position's own.
    pub(super) to: Vec<usize>,
}

impl Step {
    /// The steps of all the rules, on one part.
    pub(super) fn of_rules(program: &Program, compiler: &mut Compiler) -> Built<Vec<Self>> {
        let mut going = compiler.valid(0..program.coordinates())?;
        for end in program.ends() {
            going = going.without(&compiler.cond(end)?, compiler.effort)?;
        }
        let mut steps = Vec::new();
        for options in &program.moves {
            let (variants, to) = ties(&options.rule, compiler.system)?;
            steps.extend(variants.into_iter().map(|conds| Self { conds, from: going.clone(), to: to.clone() }));
            compiler.effort.spend(1, steps.len() * going.bytes())?;
        }
        Ok(steps)
    }

    /// The same step of a one-heap game, played on one `heap` of so many.
    pub(super) fn on_heap(&self, heap: usize, heaps: usize, effort: &mut dyn Effort) -> Built<Self> {
        let name = |track: usize| if track == 0 { heap } else { track };
        Ok(Self {
            conds: self.conds.iter().map(|cond| cond.substitute(&|var| Expr::var(name(var)))).collect(),
            from: self.from.renamed(name, effort)?,
            to: (0..heaps).map(|other| if other == heap { name(self.to[0]) } else { other }).collect(),
        })
    }

    /// The move in a Nim heap on this track, which is the last.
    pub(super) fn of_nim_heap(heap: usize, compiler: &mut Compiler) -> Built<Self> {
        Ok(Self {
            conds: vec![Cond::at_most(Expr::var(OPTION) + 1.into(), Expr::var(heap))],
            from: compiler.valid([])?,
            to: (0..heap).chain([OPTION]).collect(),
        })
    }

    /// The pairs of a position and an option.
    pub(super) fn automaton(&self, compiler: &mut Compiler) -> Built<Dfa> {
        let mut facts = self.conds.iter().map(|cond| compiler.cond(cond)).collect::<Built<Vec<Dfa>>>()?;
        facts.push(self.from.clone());
        let pairs = compiler.all(facts, CHOICE)?;
        let tracks = (0..self.to.len()).chain(self.to.iter().copied());
        if tracks.clone().all(|track| pairs.alphabet().tracks().contains(&track)) {
            return Ok(pairs);
        }
        Ok(pairs.and(&compiler.valid(tracks)?, compiler.effort)?)
    }

    /// The pairs of this one `position` and an option in `target`. They are few where all pairs are too many.
    pub(super) fn options_of_one(&self, position: &[UBig], target: &Dfa, compiler: &mut Compiler) -> Built<Dfa> {
        let value = |var: usize| position.get(var).map_or_else(|| Expr::var(var), |number| number.clone().into());
        let mut facts = vec![target.renamed(|axis| self.to[axis], compiler.effort)?];
        let mut pinned = self.from.clone();
        for (track, number) in position.iter().enumerate() {
            let constant = compiler.constant(track, number)?;
            pinned = pinned.and(&constant, compiler.effort)?;
            if self.to.contains(&track) {
                facts[0] = facts[0].and(&constant, compiler.effort)?;
            }
        }
        for cond in &self.conds {
            facts.push(compiler.cond(&cond.substitute(&value))?);
        }
        Ok(compiler.all(facts, CHOICE)?.and(&pinned, compiler.effort)?)
    }
}
