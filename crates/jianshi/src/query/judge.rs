//! Outcomes and values of many small positions of one game, given as the user would type them.

use super::engine::Engine;
use super::game::Game;
use super::position::{Position, Question};
use super::report::Answer;
use super::solver::Solver;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::{Arity, Ruleset};
use crate::lang::{LARGEST, Registers, too_large};
use crate::model::{Coords, Goal, Want};
use crate::number::saturated;
use crate::sequence::Sequence;
use crate::table::order::Lines;

pub(super) struct Judge<'a> {
    position: Position,
    solver: Solver,
    answer: Answer,
    /// Present when each position is one part, and no theorem answers it.
    engine: Option<Engine>,
    goal: Goal,
    words: Vec<i64>,
    registers: Registers,
    budget: &'a Budget,
    meter: Meter<'a>,
    /// The end of a lone heap's range, for the progress bar.
    max: Option<u64>,
}

impl<'a> Judge<'a> {
    /// For positions of `count` numbers up to `max`. See [`Engine::expect_box`] for `all_at_once`.
    pub(super) fn new(
        game: &Game,
        count: usize,
        goal: Goal,
        max: Option<u64>,
        all_at_once: bool,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (rules, form) = (&game.rules, game.rules.form());
        let coordinates = match form.arity {
            Arity::Heaps => 1,
            Arity::Any => count,
            Arity::Fixed { coordinates, .. } => coordinates,
        };
        let is_one_part = form.arity != Arity::Heaps || count == 1;
        let by_theorem = match goal {
            Goal::Value => rules.value(&vec![1u8.into(); coordinates]).is_some(),
            Goal::Outcome { misere: true } => rules.is_tame() && !matches!(rules, Ruleset::Written(_)),
            Goal::Outcome { misere: false } => game.has_outcome_theorem(coordinates),
        };
        let mut engine = None;
        if is_one_part && !by_theorem {
            let program = rules.program(coordinates)?;
            if !(game.misere && program.splits()) {
                let is_direct =
                    count == coordinates && program.start.as_ref().is_none_or(|start| start.names.len() != count);
                let corner =
                    max.filter(|_| !is_direct).and_then(|max| program.first_position(&vec![max.into(); count]).ok());
                let engine = engine.insert(Engine::new(program));
                engine.expect_box(max.filter(|_| is_direct), all_at_once, goal, budget)?;
                corner.filter(|_| all_at_once).inspect(|corner| engine.expect(corner));
            }
        }
        let position = Position { terms: vec![rules.clone()], parts: Vec::new(), misere: game.misere };
        let (solver, answer, registers) = (Solver::default(), Answer::default(), Registers::new());
        Ok(Self {
            position,
            solver,
            answer,
            engine,
            goal,
            words: Vec::new(),
            registers,
            budget,
            meter: Meter::new(budget),
            max: max.filter(|_| count == 1),
        })
    }

    /// The sequence of single heaps as they are typed, if it has a law that serves those up to `max`.
    pub(super) fn law(&mut self, max: u64) -> Result<Option<&Sequence>> {
        let Some(engine) = self.engine.as_mut().filter(|engine| engine.program.start.is_none()) else {
            return Ok(None);
        };
        Ok(engine.sequence(max, self.goal, self.budget)?.filter(|sequence| sequence.law().is_some()))
    }

    /// Whether the position exists, which is so unless a `legal` line says otherwise.
    pub(super) fn exists(&self, typed: &[u64]) -> Result<bool> {
        let Ruleset::Written(game) = &self.position.terms[0] else { return Ok(true) };
        let size = if self.position.terms[0].form().arity == Arity::Heaps { 1 } else { typed.len() };
        typed.chunks(size).filter(|_| game.program.has_illegal_positions()).try_fold(true, |exists, part| {
            let part: Coords = part.iter().map(|&number| number.into()).collect();
            Ok(exists && game.program.is_legal_exactly(&game.program.first_position(&part)?)?)
        })
    }

    /// The value, or else 0 for a loss and something else for a win. `None` if there is no such position.
    #[inline]
    pub(super) fn get(&mut self, typed: &[u64]) -> Result<Option<u64>> {
        let Some(engine) = &mut self.engine else { return self.solve(typed) };
        let words = &mut self.words;
        words.clear();
        if engine.program.start.is_some() || typed.iter().any(|&number| number > LARGEST as u64) {
            let first =
                engine.program.first_position(&typed.iter().map(|&number| number.into()).collect::<Coords>())?;
            words.extend(engine.words(&first, self.goal, self.budget)?);
        } else {
            words.extend(typed.iter().map(|&number| number as i64));
        }
        if !engine.program.is_legal(words, &mut self.registers)? {
            return Ok(None);
        }
        if let Some(sequence) = engine.sequence(words[0] as u64, self.goal, self.budget)? {
            let (value, misere) = (sequence.value(words[0] as u64), self.goal == Goal::Outcome { misere: true });
            return Ok(Some(value ^ u64::from(misere)));
        }
        Ok(Some(engine.get(words, self.goal, self.budget)?.into()))
    }

    fn solve(&mut self, typed: &[u64]) -> Result<Option<u64>> {
        let grundy = self.goal == Goal::Value;
        if let Some(loses) = self.position.terms[0].word_loses(typed, self.position.misere).filter(|_| !grundy) {
            return Ok(Some(u64::from(!loses)));
        } else if !self.exists(typed)? {
            return Ok(None);
        }
        self.position.parts.clear();
        self.position.push_parts(&typed.iter().map(|&number| number.into()).collect::<Coords>())?;
        self.solver.solve(
            &self.position,
            Question { moves: Want::Any, grundy, explain: false },
            self.budget,
            &mut self.answer,
        )?;
        match self.answer.grundy.as_ref().filter(|_| grundy).map(saturated) {
            Some(u64::MAX) => Err(too_large()),
            value => Ok(value.or(Some(u64::from(!self.answer.loses)))),
        }
    }
}

impl Lines for Judge<'_> {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, mut from: u64, to: u64) -> Result<Option<u64>> {
        loop {
            if let Some(engine) =
                self.engine.as_ref().filter(|engine| position.len() == 1 && engine.program.start.is_none())
            {
                let Some(next) = engine.skip_wins(from, self.position.misere) else { return Ok(None) };
                from = next;
            }
            if from > to {
                return Ok(None);
            }
            match self.max {
                Some(max) => self.meter.advance(4, from, max)?,
                None => self.meter.spend(4 * position.len() as u64)?,
            }
            position[axis] = from;
            if self.get(position)? == Some(0) {
                return Ok(Some(from));
            }
            from += 1;
        }
    }
}
