//! A game's positions and moves as automata, and what makes a set its losing positions.
//!
//! Let play always end. A set L of legal positions is the losing set if no move stays within L
//! (*stability*), and every other legal position has a move into L (*absorption*): by induction on
//! the length of play. In misère play, positions without a move lie outside L and need none.

use jianshi_automata::{Dfa, Relation};

use super::allowance::{Allowance, Built};
use super::descent::descends;
use super::formula::Compiler;
use super::staging::Stages;
use super::steps::{CHOICE, OPTION, Step};
use super::subject::Subject;
use super::system::System;
use crate::lang::{Cond, Expr};

pub(super) struct Model {
    pub(super) system: System,
    pub(super) legal: Dfa,
    /// With a Nim heap, its move is the last.
    pub(super) steps: Vec<Step>,
    /// The same as automata, once they have been needed.
    pub(super) relations: Option<Vec<Relation>>,
    /// And in stages.
    stages: Option<Vec<Stages>>,
    /// A guess whose decision was cut short, how many stages it passed, and the positions that those left unexplained.
    halfway: Option<(Dfa, usize, Dfa)>,
    /// With a Nim heap: the change of that heap to any size.
    pub(super) resize: Option<Relation>,
    /// The legal positions, but in misère play only those that have a move.
    pub(super) may_lose: Dfa,
    /// Reordering so many of the first numbers changes nothing.
    symmetric: usize,
    /// Whether play has been shown to end.
    pub(super) ends: bool,
}

/// The automaton of each step, with the option's tracks.
fn automata<'a>(steps: &'a [Step], compiler: &mut Compiler) -> Built<Vec<(Dfa, &'a [usize])>> {
    let (mut moves, mut bytes) = (Vec::new(), 0);
    for step in steps {
        let dfa = step.automaton(compiler)?;
        // Each construction counts only what it builds itself. A transition is held again in its relation.
        bytes += 2 * dfa.bytes();
        compiler.effort.spend(1, bytes)?;
        moves.push((dfa, &step.to[..]));
    }
    Ok(moves)
}

impl Model {
    pub(super) fn new(subject: &Subject, system: System, effort: &mut Allowance) -> Built<Self> {
        let (program, mut compiler) = (&*subject.program, Compiler::new(system, effort));
        let mut facts = program.legal().map(|cond| compiler.cond(cond)).collect::<Built<Vec<Dfa>>>()?;
        let valid = compiler.valid(0..program.coordinates())?;
        facts.push(valid.clone());
        let mut legal = compiler.all(facts, CHOICE)?.and(&valid, compiler.effort)?;
        let mut steps = Step::of_rules(program, &mut compiler)?;
        let ends = program.progress.ends || descends(&automata(&steps, &mut compiler)?, &legal, &mut compiler)?;
        if subject.is_sum() {
            let (single, own) = (std::mem::take(&mut steps), legal.clone());
            for heap in 0..subject.heaps {
                legal = legal.and(&own.renamed(|_| heap, compiler.effort)?, compiler.effort)?;
                for step in &single {
                    steps.push(step.on_heap(heap, subject.heaps, compiler.effort)?);
                }
            }
        }
        let mut resize = None;
        if subject.with_heap {
            let heap = subject.heaps;
            legal = legal.and(&compiler.valid([heap])?, compiler.effort)?;
            if let Some(last) = subject.last_value {
                legal = legal.and(&compiler.cond(&Cond::at_most(Expr::var(heap), last.into()))?, compiler.effort)?;
            }
            steps.iter_mut().for_each(|step| step.to.push(heap));
            let lower = Step::of_nim_heap(heap, &mut compiler)?;
            let any = compiler.valid((0..=heap).chain([OPTION]))?;
            resize = Some(Relation::new(&any, &Vec::from_iter(0..=heap), &lower.to));
            steps.push(lower);
        }
        let symmetric = if program.symmetric || subject.is_sum() { subject.heaps } else { 0 };
        let may_lose = legal.clone();
        let mut model = Self {
            system,
            legal,
            steps,
            relations: None,
            stages: None,
            halfway: None,
            resize,
            may_lose,
            symmetric,
            ends,
        };
        if subject.convention.is_misere() {
            let mut stuck = model.legal.clone();
            model.stage(effort)?;
            for stages in model.stages.iter().flatten() {
                stuck = stuck.without(&stages.leading_into(&model.legal, &stuck, effort)?, effort)?;
            }
            model.may_lose = model.legal.without(&stuck, effort)?;
        }
        Ok(model)
    }

    /// Builds the automata of the moves, unless they are there.
    pub(super) fn relate(&mut self, effort: &mut Allowance) -> Built<()> {
        if self.relations.is_none() {
            let from = self.legal.alphabet().tracks();
            let moves = automata(&self.steps, &mut Compiler::new(self.system, effort))?;
            self.relations = Some(moves.iter().map(|(dfa, to)| Relation::new(dfa, from, to)).collect());
        }
        Ok(())
    }

    fn stage(&mut self, effort: &mut Allowance) -> Built<()> {
        if self.stages.is_none() {
            self.stages = Some(Stages::of(&self.steps, &mut Compiler::new(self.system, effort))?);
        }
        Ok(())
    }

    /// Whether `losing`, a set of legal positions, is stable and absorbs the rest.
    pub(super) fn is_kernel(&mut self, losing: &Dfa, effort: &mut Allowance) -> Built<bool> {
        if !losing.without(&self.may_lose, effort)?.is_empty() {
            return Ok(false);
        } else if !self.system.has_few_carries() {
            return self.is_kernel_in_stages(losing, effort);
        }
        let winning = self.may_lose.without(losing, effort)?;
        self.relate(effort)?;
        let reaching = Relation::preimage(self.relations.as_deref().unwrap_or_default(), losing, effort)?;
        if reaching.meets(losing, effort)? {
            return Ok(false);
        }
        // Each way can be far the quickest, so they take turns.
        let mut steps = 1 << 18;
        loop {
            if let Some(is_included) = effort.within(steps, |effort| Ok(reaching.includes(&winning, effort)?))? {
                return Ok(is_included);
            } else if let Some(reaching) = effort.within(steps, |effort| Ok(reaching.determinise(effort)?))? {
                return Ok(winning.without(&reaching, effort)?.is_empty());
            } else if let Some(is_kernel) = effort.within(steps, |effort| self.is_kernel_in_stages(losing, effort))? {
                return Ok(is_kernel);
            }
            steps = steps.saturating_mul(4);
        }
    }

    /// Takes from the positions that are still unexplained those that each move explains.
    pub(super) fn is_kernel_in_stages(&mut self, losing: &Dfa, effort: &mut Allowance) -> Built<bool> {
        // The losing set of symmetric rules is symmetric, and then the sorted positions stand for all.
        let mut open = self.may_lose.clone();
        for axis in 1..self.symmetric {
            let swap = |track: usize| if track + 1 == axis || track == axis { 2 * axis - 1 - track } else { track };
            if losing.renamed(swap, effort)? != *losing {
                return Ok(false);
            }
            let ascends = Cond::at_most(Expr::var(axis - 1), Expr::var(axis));
            open = open.and(&Compiler::new(self.system, effort).cond(&ascends)?, effort)?;
        }
        self.stage(effort)?;
        let (passed, mut open) = match &self.halfway {
            Some((guess, passed, open)) if guess == losing => (*passed, open.clone()),
            _ => (0, open),
        };
        for (index, stages) in self.stages.iter().flatten().enumerate().skip(passed) {
            let winning = stages.leading_into(losing, &open, effort)?;
            if !winning.and(losing, effort)?.is_empty() {
                return Ok(false);
            }
            open = open.without(&winning, effort)?;
            self.halfway = Some((losing.clone(), index + 1, open.clone()));
        }
        Ok(open.without(losing, effort)?.is_empty())
    }
}
