//! Solves a misère sum by the Grundy values of its parts, once it is known that those decide it.

use dashu_int::UBig;
use hashbrown::HashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::misere::{Catalog, NimValue, Place, Values};
use crate::model::{Convention, Coords, Evidence, Goal, Moves, Value, Want};
use crate::number::{brief, saturated, word};
use crate::solve::answer::Answer;
use crate::solve::engine::Engine;
use crate::solve::position::Part;
use crate::solve::solver::MisereTask;
use crate::text::methods;

/// The engines of normal play, by term and width, for the parts that are too large to have been given values one by one.
#[derive(Default)]
pub(super) struct Engines(HashMap<(usize, usize), Engine>);

impl Engines {
    pub(super) fn bytes(&self) -> u64 {
        self.0.values().map(Engine::bytes).sum()
    }

    fn of(&mut self, task: &MisereTask, part: &Part) -> &mut Engine {
        let width = part.coords.len();
        self.0
            .entry((part.term, width))
            .or_insert_with(|| Engine::new(task.plan, task.sum.game_of(part), width, Goal::Value))
    }
}

pub(super) struct AsNim<'a> {
    pub(super) task: &'a MisereTask<'a>,
    pub(super) catalog: &'a Catalog,
    pub(super) values: &'a [Values],
    /// `None` for a part that a theorem shows to be as a Nim heap.
    pub(super) places: &'a [Option<Place>],
    pub(super) engines: &'a mut Engines,
    /// Under the misère ending, a sum of fickle parts has its outcome reversed.
    pub(super) ending: Convention,
}

impl AsNim<'_> {
    fn known(&self, index: usize) -> Option<NimValue> {
        let place = self.places[index]?;
        self.values.get(place.game)?.get(place.number)
    }

    /// Returns whether each part is firm.
    pub(super) fn solve(&mut self, budget: &Budget, answer: &mut Answer) -> Result<Vec<bool>> {
        let parts = &self.task.sum.parts;
        answer.clear();
        answer.grounds.evidence = Evidence::Searched;
        answer.values.resize(parts.len(), UBig::ZERO);
        let mut moves = Moves::new(self.task.ask.moves, &mut answer.moves, budget);
        let mut are_firm = vec![true; parts.len()];
        // The largest comes first, so that one table serves all.
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(&parts[index].coords));
        for index in order {
            if let Some(value) = self.known(index) {
                answer.values[index] = value.grundy().into();
                are_firm[index] = value.is_firm();
                continue;
            }
            let part = &parts[index];
            let (value, basis) =
                self.engines.of(self.task, part).value(&part.coords, &mut moves, budget).map_err(|error| {
                    let name = format!("{} {}", self.task.sum.game_of(part).quoted_name(), brief(&part.coords[0]));
                    if error.is_undecided() {
                        error.within(|cause| methods::sum_needs_value(name, cause))
                    } else {
                        error
                    }
                })?;
            let Value::Nimber(value) = value else { unreachable!("a solver gives a nimber for the goal of a value") };
            are_firm[index] = self.places[index].is_some() || value > UBig::ONE;
            answer.values[index] = value;
            answer.grounds.add(part.term, basis);
            if self.places[index].is_some() {
                answer.grounds.evidence = Evidence::Proved;
            }
        }
        if !self.ending.is_misere() {
            are_firm.fill(true);
        }
        let firm = are_firm.iter().filter(|&&is_firm| is_firm).count();
        let total = answer.values.iter().fold(UBig::ZERO, |total, value| total ^ value);
        answer.loses = total == UBig::from(firm == 0);
        for (index, value) in answer.values.iter().enumerate() {
            if answer.loses || moves.want() == Want::Any || moves.has_enough() {
                break;
            }
            moves.enter(index);
            let others_are_fickle = self.ending.is_misere() && firm == usize::from(are_firm[index]);
            self.add_moves(index, &total ^ value, others_are_fickle, &mut moves)?;
        }
        moves.finish();
        Ok(are_firm)
    }

    /// Adds the winning moves in one part, when the values of the others xor to `rest`.
    fn add_moves(&mut self, index: usize, rest: UBig, others_are_fickle: bool, moves: &mut Moves) -> Result<()> {
        let part = &self.task.sum.parts[index];
        let budget = moves.budget;
        if let (Some(place), Some(_)) = (self.places[index], self.known(index)) {
            let values = &self.values[place.game];
            let wins = |pieces: &[u64]| {
                let left =
                    pieces.iter().filter_map(|&piece| values.get(piece)).fold(NimValue::default(), NimValue::plus);
                word(&rest) == Some(if others_are_fickle { left.misere() } else { left.grundy() }.into())
            };
            return self.catalog.games[place.game].add_moves(&part.coords, None, wins, moves);
        }
        let engine = self.engines.of(self.task, part);
        let Some(place) = self.places[index].filter(|_| others_are_fickle) else {
            let target = Value::Nimber(rest ^ UBig::from(others_are_fickle));
            return engine.moves_to(&part.coords, &target, moves, budget).map(drop);
        };
        // The option must be firm with the value of the rest, or fickle with the other of 0 and 1.
        let values = &self.values[place.game];
        let is_fickle = |piece: &Coords| values.get(saturated(&piece[0])).is_some_and(|value| !value.is_firm());
        for wants_fickle in [false, true] {
            let mut steps = Vec::new();
            let target = Value::Nimber(&rest ^ UBig::from(wants_fickle));
            engine.moves_to(&part.coords, &target, &mut Moves::new(Want::All, &mut steps, budget), budget)?;
            for step in steps.into_iter().filter(|step| step.to.iter().all(is_fickle) == wants_fickle) {
                moves.add_step(step.taken, step.to)?;
            }
        }
        Ok(())
    }
}
