//! A game's positions and moves as automata, and what makes a set its losing positions.
//!
//! Let play always end. A set L of legal positions is the losing set if no move stays within L
//! (*stability*), and every other legal position has a move into L (*absorption*): by induction on
//! the length of play. In misère play, positions without a move lie outside L and need none.

use jianshi_automata::{Dfa, Relation};

use super::allowance::{Allowance, Built};
use super::descent::descends;
use super::formula::Compiler;
use super::steps::{CHOICE, OPTION, ties};
use super::subject::Subject;
use super::system::System;
use crate::lang::{Cond, Expr};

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
