//! Solves a position of built-in and compiled games from its parts.
//!
//! In normal play a sum is Nim on the Grundy values of its parts (Sprague and Grundy). In misère play that is so
//! only for *tame* games, with misère Nim's ending. Any other misère sum that comes here is searched whole.

use std::cmp::Reverse;
use std::sync::Arc;

use dashu_int::UBig;
use hashbrown::HashMap;

use super::answer::{Answer, Ask, Grounds};
use super::engine::Engine;
use super::position::{Part, Sum};
use super::solver::Plan;
use super::whole_sum;
use crate::budget::Budget;
use crate::error::{Error, Result};
#[cfg(feature = "cli")]
use crate::lang::LARGEST;
#[cfg(feature = "cli")]
use crate::model::word_heaps_lose;
use crate::model::{Basis, Convention, Goal, Moves, Value, Want};
use crate::number::brief;
use crate::search::Search;
use crate::text::typed::quoted;
use crate::text::{joined, methods};

/// The engines of the games of a sum, with their tables.
pub(super) struct Adder {
    pub(super) plan: &'static Plan,
    /// Each with the first term that it served.
    engines: Vec<(usize, Engine)>,
    /// The engine for a term, a width and a goal.
    served: HashMap<(usize, usize, Goal), usize>,
    whole_sums: Search,
}

/// One position in the course of being solved.
struct Solving<'a, 'b> {
    adder: &'a mut Adder,
    sum: &'a Sum,
    moves: Moves<'b>,
    grounds: &'a mut Grounds,
    values: &'a mut Vec<UBig>,
}

impl Adder {
    pub(crate) fn new(plan: &'static Plan) -> Self {
        Self { plan, engines: Vec::new(), served: HashMap::new(), whole_sums: Search::default() }
    }

    /// Forgets the tables, because the games have changed.
    #[cfg(feature = "cli")]
    pub(crate) fn reset(&mut self) {
        self.engines.clear();
        self.served.clear();
        if self.whole_sums.len() > 0 {
            self.whole_sums = Search::default();
        }
    }

    /// The index of the engine for a part. Terms with the same rules share one.
    #[inline]
    fn engine_for(&mut self, sum: &Sum, part: &Part, goal: Goal) -> usize {
        let game = sum.game_of(part);
        let width = part.coords.len();
        let goal = Engine::goal_for(game, goal);
        *self.served.entry((part.term, width, goal)).or_insert_with(|| {
            let is_twin = |(term, engine): &(usize, Engine)| {
                (engine.problem.width, engine.problem.goal) == (width, goal)
                    && (*term == part.term || engine.problem.game.has_the_rules_of(game))
            };
            self.engines.iter().position(is_twin).unwrap_or_else(|| {
                self.engines.push((part.term, Engine::new(self.plan, game, width, goal)));
                self.engines.len() - 1
            })
        })
    }

    /// The memory that the engines keep.
    pub(super) fn bytes(&self) -> u64 {
        self.engines.iter().map(|(_, engine)| engine.bytes()).sum()
    }

    /// The same with that of the search of whole sums.
    pub(super) fn bytes_with_sums(&self) -> u64 {
        self.bytes() + self.whole_sums.bytes()
    }

    /// The memory that all the engines but this one keep.
    fn held_beside(&self, index: usize) -> u64 {
        let others = self.engines.iter().enumerate().filter(|(other, _)| *other != index);
        others.map(|(_, (_, engine))| engine.bytes()).sum()
    }

    /// Whether a sum of heaps of the only game loses, if their cells are at hand.
    #[inline]
    #[cfg(feature = "cli")]
    pub(crate) fn word_loses(&self, sum: &Sum, heaps: &[u64]) -> Option<bool> {
        let program = sum.terms[0].written()?;
        if program.coordinates() != 1 || program.start.is_some() {
            return None;
        }
        let cell = |engine: &Engine, heap: u64| {
            engine.known_cell(&[i64::try_from(heap).ok().filter(|&heap| heap <= LARGEST)?])
        };
        for (_, engine) in &self.engines {
            match (engine.problem.goal, heaps) {
                (Goal::Outcome(_), &[heap]) => {
                    if let Some(cell) = cell(engine, heap) {
                        return Some(cell == 0);
                    }
                }
                (Goal::Value, _) if !sum.convention.is_misere() || sum.terms[0].is_tame() => {
                    let mut are_known = true;
                    let values = heaps.iter().map_while(|&heap| {
                        let value = cell(engine, heap);
                        are_known &= value.is_some();
                        value
                    });
                    let loses = word_heaps_lose(values, sum.convention);
                    if are_known {
                        return Some(loses);
                    }
                }
                _ => {}
            }
        }
        None
    }

    pub(crate) fn solve(&mut self, sum: &Sum, ask: Ask, budget: &Budget, answer: &mut Answer) -> Result<()> {
        answer.clear();
        let moves = Moves::new(ask.moves, &mut answer.moves, budget);
        let mut solving = Solving { adder: self, sum, moves, grounds: &mut answer.grounds, values: &mut answer.values };
        answer.loses = match (sum.convention, &sum.parts[..]) {
            (Convention::Normal, [part]) if !ask.grundy => solving.lone_part(part)?,
            (Convention::Misere, [part]) if !sum.game_of(part).splits() => solving.lone_part(part)?,
            (Convention::Normal, _) => solving.as_nim(ask)?,
            (Convention::Misere, parts) if parts.iter().all(|part| sum.game_of(part).is_tame()) => {
                solving.as_nim(ask)?
            }
            (Convention::Misere, _) => solving.whole_sum()?,
        };
        solving.moves.finish();
        answer.grundy = match sum.convention {
            Convention::Normal if answer.loses => Some(UBig::ZERO),
            Convention::Normal if !answer.values.is_empty() => Some(xor(&answer.values)),
            _ => None,
        };
        Ok(())
    }
}

fn xor(values: &[UBig]) -> UBig {
    values.iter().fold(UBig::ZERO, |total, value| total ^ value)
}

impl Solving<'_, '_> {
    /// Runs `work` on the engine for a part, under the budget that the other engines leave it.
    #[inline]
    fn with_engine<T>(
        &mut self,
        part: &Part,
        goal: Goal,
        work: impl FnOnce(&mut Engine, &mut Moves, &Budget) -> Result<(T, Basis)>,
    ) -> Result<T> {
        let index = self.adder.engine_for(self.sum, part, goal);
        let budget = self.moves.budget;
        let held = self.adder.held_beside(index);
        let (term, engine) = &mut self.adder.engines[index];
        let (found, basis) = if held == 0 {
            work(engine, &mut self.moves, budget)
        } else {
            work(engine, &mut self.moves, &budget.less(held))
        }?;
        self.grounds.add(*term, basis);
        Ok(found)
    }

    fn add_moves(&mut self, part: &Part, goal: Goal, target: &Value) -> Result<()> {
        self.with_engine(part, goal, |engine, moves, budget| {
            Ok(((), engine.moves_to(&part.coords, target, moves, budget)?))
        })
    }

    /// One part needs only its outcome, which is often far cheaper than its value.
    fn lone_part(&mut self, part: &Part) -> Result<bool> {
        let convention = self.sum.convention;
        let goal = Goal::Outcome(convention);
        let value = self.with_engine(part, goal, |engine, moves, budget| engine.value(&part.coords, moves, budget))?;
        let loses = value.loses(convention);
        if !loses && self.moves.want() != Want::Any && self.moves.is_empty() {
            self.add_moves(part, goal, &Value::Nimber(convention.losing_heap().into()))?;
        }
        if let Value::Nimber(value) = value {
            self.values.push(value);
        }
        Ok(loses)
    }

    /// Finds the Grundy value of every part. Those that take work are announced first, so that one table serves all.
    fn find_values(&mut self, ask: Ask) -> Result<()> {
        let sum = self.sum;
        let mut unknown = Vec::new();
        let mut index = 0;
        for (place, part) in sum.parts.iter().enumerate() {
            let kind = |part: &Part| (part.term, part.coords.len());
            if place == 0 || kind(part) != kind(&sum.parts[place - 1]) {
                index = self.adder.engine_for(sum, part, Goal::Value);
            }
            let (term, engine) = &mut self.adder.engines[index];
            if let Some((Value::Nimber(value), basis)) = engine.value_at_once(&part.coords, &mut self.moves)? {
                self.grounds.add(*term, basis);
                self.values.push(value);
            } else {
                engine.expect(&part.coords)?;
                unknown.push(self.values.len());
                self.values.push(UBig::ZERO);
            }
        }
        // The largest part may be answered without a table, and then the others must not get one of its size.
        unknown.sort_by_key(|&index| Reverse(sum.parts[index].coords.iter().max()));
        for index in unknown {
            let part = &sum.parts[index];
            let value = |engine: &mut Engine, moves: &mut Moves, budget: &Budget| {
                let value = engine.value(&part.coords, moves, budget);
                engine.problem.expected.clear();
                value
            };
            match self.with_engine(part, Goal::Value, value) {
                Ok(Value::Nimber(value)) => self.values[index] = value,
                Ok(_) => unreachable!("a solver gives a nimber for the goal of a value"),
                Err(error) if error.is_undecided() && !ask.grundy => {
                    let numbers = quoted(&joined(part.coords.iter().map(brief), " "));
                    let name = format!("{} {numbers}", sum.game_of(part).quoted_name());
                    return Err(error.within(|cause| methods::sum_needs_value(name, cause)));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Nim on the values. A position loses when they xor to 0, except in misère play with no value above 1,
    /// when it loses if they xor to 1.
    fn as_nim(&mut self, ask: Ask) -> Result<bool> {
        self.find_values(ask)?;
        let is_misere = self.sum.convention.is_misere();
        let total = xor(self.values);
        let large = self.values.iter().filter(|value| **value > UBig::ONE).count();
        let loses = total == UBig::from(is_misere && large == 0);
        if loses || self.moves.want() == Want::Any {
            return Ok(loses);
        }
        let mut out_of_reach: Option<Error> = None;
        for (index, part) in self.sum.parts.iter().enumerate() {
            if self.moves.has_enough() {
                break;
            }
            self.moves.enter(index);
            let value = &self.values[index];
            let others_are_small = large == usize::from(*value > UBig::ONE);
            let target = Value::Nimber(value ^ &total ^ UBig::from(is_misere && others_are_small));
            match self.add_moves(part, Goal::Value, &target) {
                // One move is enough, and another part may have one.
                Err(error) if error.is_undecided() && self.moves.want() == Want::First => out_of_reach = Some(error),
                added => added?,
            }
        }
        match out_of_reach {
            Some(error) if self.moves.is_empty() => Err(error),
            _ => Ok(false),
        }
    }

    fn whole_sum(&mut self) -> Result<bool> {
        let tags: Vec<usize> =
            self.sum.parts.iter().map(|part| self.adder.engine_for(self.sum, part, Goal::MISERE)).collect();
        let engines = self.adder.engines.iter().map(|(_, engine)| engine);
        let programs = engines.clone().map(|engine| engine.program().map(Arc::clone)).collect::<Result<Vec<_>>>()?;
        let budget = self.moves.budget.less(engines.map(Engine::bytes).sum());
        self.grounds.add(0, Basis::Search);
        let parts: Vec<(usize, &[UBig])> =
            tags.into_iter().zip(self.sum.parts.iter().map(|part| &part.coords[..])).collect();
        budget.trial(methods::search_of_sums, || {
            whole_sum::solve(&mut self.adder.whole_sums, &programs, &parts, &budget, &mut self.moves)
        })
    }
}
