//! A game's positions and moves as automata, and what makes a set its losing positions.
//!
//! Let play always end. A set L of legal positions is the losing set if no move stays within L
//! (*stability*), and every other legal position has a move into L (*absorption*): by induction on
//! the length of play. In misère play, positions without a move lie outside L and need none.

use std::sync::Arc;

use dashu_int::IBig;
use jianshi_automata::{Dfa, Relation};

use super::allowance::{Allowance, Built, Stop};
use super::formula::Compiler;
use super::system::System;
use crate::lang::{Cond, Expr, Op, Program, Rule};
use crate::model::Convention;

/// A position is on the tracks from 0, its option on those from here, and choices after that.
const OPTION: usize = 1 << 10;
const CHOICE: usize = 1 << 11;

/// What a proof is about.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub(crate) program: Arc<Program>,
    /// The numbers of a position. If the rules have fewer, it is a sum of heaps.
    pub(crate) heaps: usize,
    pub(crate) convention: Convention,
    /// A Nim heap stands beside the position, on the last track. The two lose exactly when the heap
    /// is the position's Grundy value.
    pub(crate) with_heap: bool,
}

impl Subject {
    /// How many numbers the automaton reads.
    pub(crate) fn tracks(&self) -> usize {
        self.heaps + usize::from(self.with_heap)
    }

    /// Whether the numbers are separate heaps of a one-heap game.
    pub(crate) fn is_sum(&self) -> bool {
        self.heaps > self.program.coordinates()
    }

    pub(super) fn each_expr(&self, visit: &mut impl FnMut(&Expr)) {
        for rule in self.program.moves.iter().map(|options| &options.rule) {
            rule.parts.iter().flatten().for_each(&mut *visit);
            rule.guard.iter().for_each(|cond| cond.each_expr(&mut |expr| visit(expr)));
        }
        self.program.legal().chain(self.program.ends()).for_each(|cond| cond.each_expr(&mut |expr| visit(expr)));
    }

    /// The first operation of the rules that this system cannot express.
    pub(super) fn obstacle(&self, system: System) -> Option<Op> {
        let mut obstacle = None;
        self.each_expr(&mut |expr| obstacle = obstacle.or_else(|| system.obstacle(expr)));
        obstacle
    }
}

pub(super) struct Model {
    pub(super) system: System,
    pub(super) legal: Dfa,
    pub(super) moves: Vec<Relation>,
    /// With a Nim heap, whose move is the last of those: the change of that heap to any size.
    pub(super) resize: Option<Relation>,
    /// The legal positions, but in misère play only those that have a move.
    pub(super) may_lose: Dfa,
    /// Whether play has been shown to end.
    pub(super) ends: bool,
}

/// The conditions that tie a position to its option under one rule, and the option's tracks. There
/// is a list of conditions for each way to sign the choices that remain.
fn ties(rule: &Rule) -> Built<(Vec<Vec<Cond>>, Vec<usize>)> {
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
        // A choice that the option decides needs no track.
        match rule.solve_for_choice(&equation).filter(|_| equation.is_total()) {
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

/// Whether every move lowers the sum of the numbers, or else the numbers in some lexicographic order.
fn descends(moves: &[(Dfa, Vec<usize>)], legal: &Dfa, compiler: &mut Compiler) -> Built<bool> {
    let coordinates = legal.alphabet().tracks().len();
    let mut left =
        moves.iter().map(|(dfa, to)| Ok((dfa.and(legal, compiler.effort)?, to))).collect::<Built<Vec<_>>>()?;
    let mut measures: Vec<Vec<usize>> =
        [(0..coordinates).collect()].into_iter().chain((0..coordinates).map(|axis| vec![axis])).collect();
    while left.iter().any(|(dfa, _)| !dfa.is_empty()) {
        // Any measure that no remaining move raises may come next. The moves that keep it remain.
        let mut restricted = |axes: &[usize], test: fn(Expr) -> Cond| {
            let fall = |to: &[usize]| Expr::sum(axes.iter().map(|&axis| Expr::var(axis) - Expr::var(to[axis])));
            left.iter()
                .map(|(dfa, to)| Ok((dfa.and(&compiler.cond(&test(fall(to)))?, compiler.effort)?, *to)))
                .collect::<Built<Vec<_>>>()
        };
        let mut kept = None;
        for (index, axes) in measures.iter().enumerate() {
            if restricted(axes, |fall| Cond::not_negative(fall).negated())?.iter().all(|(rises, _)| rises.is_empty()) {
                kept = Some((index, restricted(axes, Cond::zero)?));
                break;
            }
        }
        let Some((index, kept)) = kept else { return Ok(false) };
        measures.remove(index);
        left = kept;
    }
    Ok(true)
}

/// Fails if the moves so far would not fit the memory. Each construction counts only what it builds itself.
fn count_held(moves: &[(Dfa, Vec<usize>)], compiler: &mut Compiler) -> Built<()> {
    /// A transition is held in the automaton, and a live one again in its relation.
    const TRANSITION_BYTES: usize = 8;
    let transitions = moves.iter().map(|(dfa, _)| (dfa.states() as usize + 1) * dfa.alphabet().letters());
    Ok(compiler.effort.spend(moves.len(), TRANSITION_BYTES * transitions.sum::<usize>())?)
}

impl Model {
    pub(super) fn new(subject: &Subject, system: System, effort: &mut Allowance) -> Built<Self> {
        let (program, mut compiler) = (&*subject.program, Compiler::new(system, effort));
        let (coordinates, from) = (program.coordinates(), Vec::from_iter(0..subject.tracks()));
        let mut facts = program.legal().map(|cond| compiler.cond(cond)).collect::<Built<Vec<Dfa>>>()?;
        facts.push(compiler.valid(0..coordinates)?);
        let (mut legal, mut going) = (
            compiler.all(facts, CHOICE)?.and(&compiler.valid(0..coordinates)?, compiler.effort)?,
            compiler.valid(0..coordinates)?,
        );
        for end in program.ends() {
            going = going.without(&compiler.cond(end)?, compiler.effort)?;
        }
        let mut moves = Vec::new();
        for options in &program.moves {
            let (variants, to) = ties(&options.rule)?;
            for conds in variants {
                let mut facts = conds.iter().map(|cond| compiler.cond(cond)).collect::<Built<Vec<Dfa>>>()?;
                facts.push(going.clone());
                to.iter()
                    .filter(|&&track| track >= OPTION)
                    .try_for_each(|&track| compiler.valid([track]).map(|valid| facts.push(valid)))?;
                moves.extend(Some((compiler.all(facts, CHOICE)?, to.clone())).filter(|(dfa, _)| !dfa.is_empty()));
                count_held(&moves, &mut compiler)?;
            }
        }
        let ends = program.progress.ends || descends(&moves, &legal, &mut compiler)?;
        if subject.heaps > coordinates {
            let (single, all) = (std::mem::take(&mut moves), compiler.valid(0..subject.heaps)?);
            let own = legal.clone();
            for heap in 0..subject.heaps {
                let name = |track: usize| if track == 0 { heap } else { track };
                legal = legal.and(&own.renamed(name, compiler.effort)?, compiler.effort)?;
                for (dfa, to) in &single {
                    let to = (0..subject.heaps).map(|other| if other == heap { name(to[0]) } else { other }).collect();
                    moves.push((dfa.renamed(name, compiler.effort)?.and(&all, compiler.effort)?, to));
                    count_held(&moves, &mut compiler)?;
                }
            }
        }
        let mut resize = None;
        if subject.with_heap {
            let (heap, size) = (subject.heaps, compiler.valid([subject.heaps])?);
            legal = legal.and(&size, compiler.effort)?;
            for (dfa, to) in &mut moves {
                *dfa = dfa.and(&size, compiler.effort)?;
                to.push(heap);
            }
            let (to, any) = (Vec::from_iter((0..heap).chain([OPTION])), compiler.valid((0..=heap).chain([OPTION]))?);
            resize = Some(Relation::new(&any, &from, &to));
            let lower = compiler.cond(&Cond::at_most(Expr::var(OPTION) + 1.into(), Expr::var(heap)))?;
            moves.push((lower.and(&any, compiler.effort)?, to));
        }
        let moves: Vec<Relation> = moves.iter().map(|(dfa, to)| Relation::new(dfa, &from, to)).collect();
        let mut may_lose = legal.clone();
        if subject.convention.is_misere() {
            may_lose = legal.and(&Relation::preimage(&moves, &legal, effort)?.determinise(effort)?, effort)?;
        }
        Ok(Self { system, legal, moves, resize, may_lose, ends })
    }

    /// Whether `losing`, a set of legal positions, is stable and absorbs the rest.
    pub(super) fn is_kernel(&self, losing: &Dfa, effort: &mut Allowance) -> Built<bool> {
        if !losing.without(&self.may_lose, effort)?.is_empty() {
            return Ok(false);
        }
        let winning = self.may_lose.without(losing, effort)?;
        let reaching = Relation::preimage(&self.moves, losing, effort)?;
        if reaching.meets(losing, effort)? {
            return Ok(false);
        }
        // Either way can be far the quicker, so they take turns.
        let mut steps = 1 << 18;
        loop {
            if let Some(is_included) = effort.within(steps, |effort| reaching.includes(&winning, effort))? {
                return Ok(is_included);
            } else if let Some(reaching) = effort.within(steps, |effort| reaching.determinise(effort))? {
                return Ok(winning.without(&reaching, effort)?.is_empty());
            }
            steps = steps.saturating_mul(4);
        }
    }
}
