//! Solves a position: by theorem where there is one, and otherwise through each game's engine.

use std::sync::Arc;

use dashu_int::UBig;

use super::engine::{Engine, Words};
use super::misere;
use super::period::Period;
use super::position::{Part, Position, Question};
use super::report::{Answer, Evidence, Report};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::games::nim::word_heaps_lose;
use crate::lang::Program;
use crate::model::{Goal, Moves, Want};
use crate::number::saturated;
use crate::prove::System;
use crate::search::Search;
use crate::sequence::Sequence;
use crate::text::games;

/// Keeps its tables from one position to the next, so the games and the convention must not change.
#[derive(Default)]
pub(crate) struct Solver {
    engines: Vec<Engine>,
    /// A term, a count of coordinates, and the engine that serves them.
    served: Vec<(usize, usize, usize)>,
    sums: Search,
    evidence: Evidence,
    law: Option<(System, u32)>,
    /// The Grundy value of each part, if the last position needed them.
    pub(crate) values: Vec<UBig>,
}

impl Solver {
    /// Forgets the tables, because the games have changed.
    pub(crate) fn reset(&mut self) {
        if !self.engines.is_empty() {
            *self = Self::default();
        }
    }

    fn engine_index(&mut self, position: &Position, term: usize, coordinates: usize) -> Result<usize> {
        self.evidence = self.evidence.max(Evidence::Searched);
        if let Some(&(.., index)) = self.served.iter().find(|served| (served.0, served.1) == (term, coordinates)) {
            return Ok(index);
        }
        let identity = |term: usize| (position.terms[term].name(), position.terms[term].parameters());
        let own = identity(term);
        let twin = self.served.iter().find(|served| served.1 == coordinates && identity(served.0) == own);
        let index = twin.map_or(self.engines.len(), |served| served.2);
        if index == self.engines.len() {
            self.engines.push(Engine::new(position.terms[term].program(coordinates)?));
        }
        self.served.push((term, coordinates, index));
        Ok(index)
    }

    /// The engine for a game of the position, and the budget that the other engines leave it.
    pub(super) fn engine(
        &mut self,
        position: &Position,
        term: usize,
        coordinates: usize,
        budget: &Budget,
    ) -> Result<(&mut Engine, Budget)> {
        let index = self.engine_index(position, term, coordinates)?;
        let budget = self.left_for(index, budget);
        Ok((&mut self.engines[index], budget))
    }

    fn left_for(&self, engine: usize, budget: &Budget) -> Budget {
        budget.less(self.engines.iter().map(Engine::bytes).sum::<u64>() - self.engines[engine].bytes())
    }

    /// The sequence of a part's game, if that is what answers for it.
    fn sequence(&mut self, position: &Position, part: &Part, goal: Goal, budget: &Budget) -> Result<Option<&Sequence>> {
        let [heap] = &part.coords[..] else { return Ok(None) };
        let (heap, index) = (saturated(heap), self.engine_index(position, part.term, 1)?);
        let budget = self.left_for(index, budget);
        let sequence = self.engines[index].sequence(heap, goal, &budget)?;
        if sequence.is_some_and(|sequence| heap >= sequence.len()) {
            self.evidence = Evidence::Proved;
        }
        Ok(sequence)
    }

    /// The periods that have been proved, each with a term whose game it belongs to.
    pub(crate) fn periods(&self) -> Vec<(usize, Period)> {
        let term = |engine: usize| Some(self.served.iter().find(|served| served.2 == engine)?.0);
        let engines = self.engines.iter().enumerate();
        engines.filter_map(|(index, engine)| Some((term(index)?, Period::of(engine.periodic.get()?)?))).collect()
    }

    /// Whether a sum of heaps of the only game loses, if their values are at hand.
    #[inline]
    pub(crate) fn word_loses(&self, heaps: &[u64], misere: bool) -> Option<bool> {
        let engine =
            self.engines.first().filter(|engine| engine.program.start.is_none() && (engine.is_lattice || !misere))?;
        let sequence = engine.periodic.get()?;
        let largest = heaps.iter().copied().max().filter(|&largest| largest < u64::MAX)?;
        sequence.covers(largest).then(|| word_heaps_lose(heaps.iter().map(|&heap| sequence.value(heap)), misere))
    }

    pub(crate) fn report(&mut self, position: &Position, question: Question, budget: &Budget) -> Result<Report> {
        let mut answer = Answer::default();
        self.solve(position, question, budget, &mut answer)?;
        let explanation =
            question.explain.then(|| crate::explain::explain(position, &answer, &self.values, &self.periods(), budget));
        Ok(Report { position: position.clone(), question, explanation: explanation.transpose()?, answer })
    }

    pub(crate) fn solve(
        &mut self,
        position: &Position,
        question: Question,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<()> {
        if position.misere && question.grundy {
            return Err(games::no_misere_values().into());
        }
        let mut moves = Moves::new(question.moves, &mut answer.moves, budget);
        (self.evidence, self.law, answer.grundy) = (Evidence::Theorem, None, None);
        self.values.clear();
        self.values.extend(position.parts.iter().map_while(|part| position.game_of(part).value(&part.coords)));
        let by_theorem = self.values.len() == position.parts.len();
        answer.loses = match position.parts.as_slice() {
            parts
                if position.misere
                    && (by_theorem || parts.len() > 1)
                    && parts.iter().all(|part| position.game_of(part).is_tame()) =>
            {
                self.find_values(position, budget)?;
                self.misere_nim(position, &mut moves)?
            }
            _ if position.misere => {
                self.values.clear();
                self.misere(position, &mut moves)?
            }
            [part] if !by_theorem && !question.grundy => {
                let loses = self.lone_part(position, part, &mut moves)?;
                answer.grundy = self.values.first().cloned().or(loses.then_some(UBig::ZERO));
                loses
            }
            _ => {
                self.find_values(position, budget)?;
                answer.grundy.insert(self.cancel_values(position, &mut moves)?).is_zero()
            }
        };
        (answer.evidence, answer.law) = (self.evidence, self.law);
        moves.finish();
        Ok(())
    }

    /// One part needs only its outcome, which is often far cheaper than its value.
    fn lone_part(&mut self, position: &Position, part: &Part, moves: &mut Moves) -> Result<bool> {
        let (game, goal) = (position.game_of(part), Goal::Outcome { misere: position.misere });
        if !position.misere && game.moves_to(&part.coords, &UBig::ZERO, moves)? {
            return Ok(moves.is_empty());
        }
        if let Some(sequence) = self.sequence(position, part, goal, moves.budget)? {
            let (value, losing) = (sequence.big_value(&part.coords[0]), UBig::from(position.misere));
            if value != losing && moves.want() != Want::Any {
                sequence.moves_to(&part.coords[0], &losing, moves)?;
            }
            self.values.push(value);
            return Ok(self.values[0] == losing);
        }
        let (engine, budget) = self.engine(position, part.term, part.coords.len(), moves.budget)?;
        if let Some(law) = engine.law(game, &part.coords, goal, &budget)? {
            let loses = law.loses(&part.coords, &budget)?;
            if !loses && moves.want() != Want::Any {
                law.moves_to(&part.coords, None, moves)?;
            }
            (self.law, self.evidence) = (Some((law.system(), law.automaton().states())), Evidence::Proved);
            return Ok(loses);
        }
        let words = engine.words(game.stand_in(&part.coords).as_deref().unwrap_or(&part.coords), goal, &budget)?;
        let result = engine.get(&words, goal, &budget)?;
        if result != 0 && moves.want() != Want::Any {
            engine.moves_to(&part.coords, &words, goal, 0, moves)?;
        }
        if engine.program.splits() {
            self.values.push(result.into());
        }
        Ok(result == 0)
    }

    /// Completes `values`.
    fn find_values(&mut self, position: &Position, budget: &Budget) -> Result<()> {
        let mut unknown = Vec::new();
        for part in &position.parts[self.values.len()..] {
            let (game, mut winning) = (position.game_of(part), Vec::new());
            // A theorem on outcomes gives the value too, when that is 0.
            let mut loses = || -> Result<bool> {
                let mut moves = Moves::new(Want::Any, &mut winning, budget);
                Ok(game.moves_to(&part.coords, &UBig::ZERO, &mut moves)? && moves.is_empty())
            };
            let value = match game.value(&part.coords) {
                Some(value) => value,
                None if loses()? => UBig::ZERO,
                None => {
                    unknown.push(self.values.len());
                    self.engine(position, part.term, part.coords.len(), budget)?.0.expect(&part.coords);
                    UBig::ZERO
                }
            };
            self.values.push(value);
        }
        for index in unknown {
            let part = &position.parts[index];
            if let Some(sequence) = self.sequence(position, part, Goal::Value, budget)? {
                self.values[index] = sequence.big_value(&part.coords[0]);
                continue;
            }
            let (engine, budget) = self.engine(position, part.term, part.coords.len(), budget)?;
            if let Some(law) = engine.law(position.game_of(part), &part.coords, Goal::Value, &budget)?
                && let Some(value) = law.value(&part.coords, &budget)?
            {
                (self.law, self.evidence) = (Some((law.system(), law.automaton().states())), Evidence::Proved);
                self.values[index] = value;
                continue;
            }
            let words = engine.words(&part.coords, Goal::Value, &budget)?;
            self.values[index] = engine.get(&words, Goal::Value, &budget)?.into();
        }
        Ok(())
    }

    /// Adds the moves that bring the xor of the values to 0, and returns that xor.
    fn cancel_values(&mut self, position: &Position, moves: &mut Moves) -> Result<UBig> {
        let total = self.values.iter().fold(UBig::ZERO, |total, value| total ^ value);
        let mut out_of_reach: Option<Error> = None;
        for (index, part) in position.parts.iter().enumerate() {
            if total.is_zero() || moves.want() == Want::Any || moves.has_enough() {
                break;
            }
            moves.enter(index);
            let target = &self.values[index] ^ &total;
            match self.moves_to(position, part, &target, moves) {
                // One move is enough, and another part may have one.
                Err(error) if error.kind() == ErrorKind::Undecided && moves.want() == Want::First => {
                    out_of_reach = Some(error)
                }
                done => done?,
            }
        }
        out_of_reach.filter(|_| moves.is_empty()).map_or(Ok(total), Err)
    }

    fn moves_to(&mut self, position: &Position, part: &Part, value: &UBig, moves: &mut Moves) -> Result<()> {
        if position.game_of(part).moves_to(&part.coords, value, moves)? {
            return Ok(());
        } else if let Some(sequence) = self.sequence(position, part, Goal::Value, moves.budget)? {
            return sequence.moves_to(&part.coords[0], value, moves);
        }
        let (engine, budget) = self.engine(position, part.term, part.coords.len(), moves.budget)?;
        if let Some(law) = engine.law(position.game_of(part), &part.coords, Goal::Value, &budget)? {
            law.moves_to(&part.coords, Some(value), moves)?;
            (self.law, self.evidence) = (Some((law.system(), law.automaton().states())), Evidence::Proved);
            return Ok(());
        }
        let words = engine.words(&part.coords, Goal::Value, &budget)?;
        engine.get(&words, Goal::Value, &budget)?;
        // No table holds a value beyond 32 bits, so no option has one.
        u32::try_from(value).map_or(Ok(()), |value| engine.moves_to(&part.coords, &words, Goal::Value, value, moves))
    }

    /// Misère Nim on the values: a position loses when they xor to 0 and one exceeds 1, or when
    /// they xor to 1 and none does.
    fn misere_nim(&mut self, position: &Position, moves: &mut Moves) -> Result<bool> {
        let total = self.values.iter().fold(UBig::ZERO, |total, value| total ^ value);
        let large = self.values.iter().filter(|value| **value > UBig::ONE).count();
        let loses = total == UBig::from(large == 0);
        for (index, part) in position.parts.iter().enumerate() {
            if loses || moves.want() == Want::Any || moves.has_enough() {
                break;
            }
            moves.enter(index);
            let value = &self.values[index];
            let others_are_small = large == usize::from(*value > UBig::ONE);
            self.moves_to(position, part, &(value ^ &total ^ UBig::from(others_are_small)), moves)?;
        }
        Ok(loses)
    }

    fn misere(&mut self, position: &Position, moves: &mut Moves) -> Result<bool> {
        let mut parts = Vec::new();
        for part in &position.parts {
            let index = self.engine_index(position, part.term, part.coords.len())?;
            let engine = &self.engines[index];
            if position.parts.len() == 1 && !engine.program.splits() {
                return self.lone_part(position, part, moves);
            }
            let words = engine.words(&part.coords, Goal::Value, moves.budget).map_err(|_| crate::lang::too_large())?;
            parts.push((&part.coords[..], [index as i64].into_iter().chain(words).collect::<Words>()));
        }
        let programs: Vec<Arc<Program>> = self.engines.iter().map(|engine| Arc::clone(&engine.program)).collect();
        let budget = moves.budget.less(self.engines.iter().map(Engine::bytes).sum());
        misere::solve(&mut self.sums, &programs, &parts, &budget, moves)
    }
}
