//! A game in progress: its moves so far, what the computer replies, and the advice that it gives.

mod opponent;
mod referee;
mod rules;
mod scripted;
mod spoken;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::UBig;

pub(crate) use opponent::Level;

use crate::budget::Budget;
use crate::error::Result;
use crate::explain::phrase::{LONGEST_POSITION, action, replacement};
use crate::games::Ruleset;
use crate::lang::Program;
use crate::model::Step;
use crate::number::brief;
use crate::query::position::Position;
use crate::query::question::Question;
use crate::query::report::Report;
use crate::solve::{Analyst, Answer, PLAN, Part, Sum};
use crate::text::{Message, answers, joined, play, scripts};

pub(crate) struct Contest {
    position: Sum,
    /// The rules of each term, unless it is a script.
    programs: Vec<Option<Arc<Program>>>,
    /// Each move with the part that it replaced.
    history: Vec<(Step, Part)>,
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
        let programs = firsts.map(|part| {
            let game = position.game_of(part);
            game.script().is_none().then(|| game.program(part.coords.len())).transpose()
        });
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

    fn program(&self, part: usize) -> Option<&Program> {
        self.programs[self.position.parts[part].term].as_deref()
    }

    /// Whether some move may leave several pieces of a part.
    pub(crate) fn splits(&self, part: usize) -> bool {
        self.program(part).map_or_else(|| self.game(part).splits(), Program::splits)
    }

    /// The moves that replace a part by these options of its program.
    fn steps(&self, part: usize, program: &Program, options: &BTreeSet<Vec<UBig>>) -> Vec<Step> {
        let from = &self.position.parts[part].coords;
        let pieces = |option: &[UBig]| option.chunks(from.len()).map(|piece| piece.iter().cloned().collect()).collect();
        options.iter().map(|option| Step::written(part, program, from, pieces(option))).collect()
    }

    /// Legal moves in one part, about `most` at most, and whether there may be others.
    fn options_in(&self, part: usize, most: usize, budget: &Budget) -> Result<(Vec<Step>, bool)> {
        let Some(program) = self.program(part) else {
            let steps = self.scripted_steps(part, most.saturating_add(1), budget, |_| true)?;
            let is_partial = steps.len() > most;
            return Ok((steps, is_partial));
        };
        let reached = program.some_options(&self.position.parts[part].coords, most, budget)?;
        Ok((self.steps(part, program, &reached.options), reached.is_partial))
    }

    /// Legal moves in the usual order, about `most` at most, and whether there may be others.
    pub(crate) fn options(&self, most: usize, budget: &Budget) -> Result<(Vec<Step>, bool)> {
        let (mut steps, mut is_partial) = (Vec::new(), false);
        if self.is_won(budget)? {
            return Ok((steps, false));
        }
        for part in 0..self.position.parts.len() {
            if steps.len() > most {
                is_partial = true;
                break;
            }
            let (more, has_others) = self.options_in(part, most, budget)?;
            steps.extend(more);
            is_partial |= has_others;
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
        self.position.side = self.position.side.other();
        self.history.push((step, Part { term, coords }));
    }

    /// Takes the last move back, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Step> {
        let (step, part) = self.history.pop()?;
        self.position.side = self.position.side.other();
        self.position.parts.splice(step.part..step.part + step.to.len(), [part]);
        Some(step)
    }

    /// The heaps after a move.
    pub(crate) fn heaps_after<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a UBig> {
        self.position.after(step).flat_map(|(term, coords)| self.position.terms[term].heaps(coords))
    }

    /// A move as text that [`Self::read`] reads back: every number of the position after it.
    pub(crate) fn notation(&self, step: &Step) -> String {
        if self.has_scripts() {
            return self.spelling(step);
        }
        joined(self.position.after(step).flat_map(|(_, coords)| coords), " ")
    }

    /// A move in words that [`Self::read`] reads back.
    pub(crate) fn say(&self, step: &Step) -> Message {
        if self.has_scripts() {
            return replacement(&self.position, step);
        }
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
        match (report.answer.moves.first(), report.answer.drawing.first()) {
            (Some(step), _) => play::hint(self.say(step)),
            (None, Some(step)) => scripts::hint_to_draw(self.say(step)),
            (None, None) => play::no_hint(),
        }
    }

    /// A move that wins or else one that draws, with whether it wins.
    fn good_move(&mut self, budget: &Budget) -> Result<Option<(Step, bool)>> {
        let mut answer = Answer::default();
        self.analyst.solve(&self.position, Question::default().ask(), budget, &mut answer)?;
        Ok(answer.moves.pop().or(answer.drawing.pop()).map(|step| (step, !answer.draws)))
    }

    /// Says where the loser of a finished game threw a win or a draw away. That is the last position in which
    /// they had a good move: had they made one there, they would have had one on their next turn too.
    pub(crate) fn review(&mut self, winner: usize, budget: &Budget) -> Result<Message> {
        let (mut undone, mut review) = (Vec::new(), Ok(play::never_winning()));
        while let Some(step) = self.undo() {
            let better = if self.turn() == winner { Ok(None) } else { self.good_move(budget) };
            let found = better.transpose().map(|better| {
                let before = joined(self.heaps().iter().take(LONGEST_POSITION).map(|heap| brief(heap.size)), " ");
                let (better, wins) = better?;
                let thrown_away = if wins { play::thrown_away } else { scripts::draw_thrown_away };
                Ok(thrown_away(self.moves_made() + 1, before, self.say(&step), self.say(&better)))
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
