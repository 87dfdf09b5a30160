//! A game in progress: its moves so far, what the computer replies, and the advice that it gives.

mod opponent;
mod referee;
mod rules;
mod spoken;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dashu_int::UBig;

pub(crate) use opponent::Level;

use crate::budget::Budget;
use crate::error::Result;
use crate::explain::phrase::{LONGEST_POSITION, action};
use crate::games::Ruleset;
use crate::lang::Program;
use crate::model::{Coords, Step};
use crate::number::brief;
use crate::query::position::Position;
use crate::query::question::Question;
use crate::query::report::Report;
use crate::solve::{Analyst, Answer, PLAN, Part, Sum};
use crate::text::{Message, answers, joined, play};

pub(crate) struct Contest {
    position: Sum,
    /// The rules of each term.
    programs: Vec<Arc<Program>>,
    /// Each move with the part that it replaced.
    history: Vec<(Step, Coords)>,
    analyst: Analyst,
}

/// One number of a position that counts stones. Players number these from 1, across a whole sum.
#[derive(Clone, Copy)]
pub(crate) struct Heap<'a> {
    pub(crate) part: usize,
    pub(crate) axis: usize,
    pub(crate) size: &'a UBig,
}

impl Contest {
    pub(crate) fn new(Position(position): Position) -> Result<Self> {
        let firsts = position.parts.chunk_by(|one, other| one.term == other.term).map(|parts| &parts[0]);
        let programs = firsts.map(|part| position.game_of(part).program(part.coords.len()));
        let programs = programs.collect::<Result<_>>().map_err(|error| error.within(|_| play::too_many_heaps()))?;
        Ok(Self { position, programs, history: Vec::new(), analyst: Analyst::new(&PLAN) })
    }

    pub(crate) fn position(&self) -> &Sum {
        &self.position
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.history.len()
    }

    /// Who is to move: 0 for the player who began, or 1.
    pub(crate) fn turn(&self) -> usize {
        self.history.len() % 2
    }

    pub(crate) fn heaps(&self) -> Vec<Heap<'_>> {
        let parts = self.position.parts.iter().enumerate();
        let numbers = parts.flat_map(|(part, Part { coords, .. })| {
            coords.iter().enumerate().map(move |(axis, size)| Heap { part, axis, size })
        });
        numbers.filter(|heap| self.game(heap.part).counts_stones(heap.axis)).collect()
    }

    fn game(&self, part: usize) -> &Ruleset {
        self.position.game_of(&self.position.parts[part])
    }

    pub(crate) fn program(&self, part: usize) -> &Program {
        &self.programs[self.position.parts[part].term]
    }

    /// The move that replaces a part by these numbers.
    fn step(&self, part: usize, option: &[UBig]) -> Step {
        let from = &self.position.parts[part].coords;
        let to = option.chunks(from.len()).map(|piece| piece.iter().cloned().collect());
        Step::written(part, self.program(part), from, to.collect())
    }

    /// Legal moves in the usual order, about `most` at most, and whether there may be others.
    pub(crate) fn options(&self, most: usize, budget: &Budget) -> Result<(Vec<Step>, bool)> {
        let (mut steps, mut is_partial) = (Vec::new(), false);
        for (index, part) in self.position.parts.iter().enumerate() {
            if steps.len() > most {
                is_partial = true;
                break;
            }
            let reached = self.program(index).some_options(&part.coords, most, budget)?;
            steps.extend(reached.options.iter().map(|option| self.step(index, option)));
            is_partial |= reached.is_partial;
        }
        steps.sort_unstable();
        steps.dedup();
        Ok((steps, is_partial))
    }

    /// The winner, as [`Self::turn`] counts, if no move is left.
    pub(crate) fn winner(&self, budget: &Budget) -> Result<Option<usize>> {
        Ok(self
            .options(0, budget)?
            .0
            .is_empty()
            .then(|| self.turn() ^ usize::from(!self.position.convention.is_misere())))
    }

    /// Makes a move, which must have come from this contest at this position.
    pub(crate) fn play(&mut self, step: Step) {
        let Part { term, coords } = self.position.parts[step.part].clone();
        let pieces = step.to.iter().map(|coords| Part { term, coords: coords.clone() });
        self.position.parts.splice(step.part..=step.part, pieces);
        self.history.push((step, coords));
    }

    /// Takes the last move back, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Step> {
        let (step, coords) = self.history.pop()?;
        let term = self.position.parts[step.part].term;
        self.position.parts.splice(step.part..step.part + step.to.len(), [Part { term, coords }]);
        Some(step)
    }

    /// The heaps after a move.
    pub(crate) fn heaps_after<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a UBig> {
        self.position.after(step).flat_map(|(term, coords)| self.position.terms[term].heaps(coords))
    }

    /// A move as text that [`Self::read`] reads back: every number of the position after it.
    pub(crate) fn notation(&self, step: &Step) -> String {
        joined(self.position.after(step).flat_map(|(_, coords)| coords), " ")
    }

    /// A move in words that [`Self::read`] reads back.
    pub(crate) fn say(&self, step: &Step) -> Message {
        let heaps = self.heaps();
        let first = 1 + heaps.partition_point(|heap| heap.part < step.part);
        let (game, from) = (self.game(step.part), &self.position.parts[step.part].coords);
        let action = action(game, from, step, (self.position.parts.len() > 1).then_some(first), first);
        // What is remembered must be said too, if the player chooses it.
        let is_choice = matches!(game, Ruleset::Written(_)) && self.memory(step.part).is_some();
        match heaps.len() {
            _ if is_choice => answers::leaving(action, self.notation(step)),
            ..=LONGEST_POSITION => answers::leaving(action, joined(self.heaps_after(step), " ")),
            _ => action,
        }
    }

    pub(crate) fn ask(&mut self, question: Question, budget: &Budget) -> Result<Report> {
        Report::new(&mut self.analyst, &self.position, question, budget)
    }

    /// The advice for the player whose position this reports on.
    #[cfg(feature = "cli")]
    pub(crate) fn hint(&self, report: &Report) -> Message {
        report.answer.moves.first().map_or_else(play::no_hint, |step| play::hint(self.say(step)))
    }

    fn winning_move(&mut self, budget: &Budget) -> Result<Option<Step>> {
        let mut answer = Answer::default();
        self.analyst.solve(&self.position, Question::default().ask(), budget, &mut answer)?;
        Ok(answer.moves.pop())
    }

    /// Says where the loser of a finished game threw the win away. That is the last position in which
    /// they had a winning move: had they made one there, they would have had one on their next turn too.
    pub(crate) fn review(&mut self, winner: usize, budget: &Budget) -> Result<Message> {
        let (mut undone, mut review) = (Vec::new(), Ok(play::never_winning()));
        while let Some(step) = self.undo() {
            let better = if self.turn() == winner { Ok(None) } else { self.winning_move(budget) };
            let found = better.transpose().map(|better| {
                let before = joined(self.heaps().iter().take(LONGEST_POSITION).map(|heap| brief(heap.size)), " ");
                Ok(play::thrown_away(self.moves_made() + 1, before, self.say(&step), self.say(&better?)))
            });
            undone.push(step);
            if let Some(found) = found {
                review = found;
                break;
            }
        }
        undone.into_iter().rev().for_each(|step| self.play(step));
        review
    }
}
