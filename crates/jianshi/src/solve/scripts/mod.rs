//! Solves a position that has a part of a [script](crate::lang::script), which only a search can serve.

mod by_values;
mod chosen;
mod players;
mod whole;
mod written_out;

use hashbrown::HashMap;

use super::answer::{Answer, Ask};
use super::follow::{Question, follow};
use super::position::Sum;
use super::solver::{Attempt, Effort, Method, ScriptedSum, SumCondition, SumTask};
use super::sum::Adder;
use crate::budget::Budget;
use crate::error::Result;
use crate::lang::script::Script;
use crate::model::{Coords, Evidence, OutcomeClass, Pieces, Side, Want};
use crate::number::saturated;
use crate::search::spaces::{Ending, Retrograde, Smith};
use crate::text::{limits, methods, scripts};
use by_values::Appraisal;
use players::{Player, Players, Tagged};
use written_out::WrittenOut;

#[derive(Default)]
struct Searches {
    ending: Ending,
    smith: Smith,
}

/// What is kept from one position to the next.
#[derive(Default)]
pub(super) struct Kept {
    /// By the tag of a game.
    of_parts: HashMap<usize, Searches>,
    ending_sums: Ending,
    drawn_sums: Retrograde,
    written_out: Option<WrittenOut>,
}

impl Kept {
    pub(super) fn bytes(&self) -> u64 {
        self.bytes_beside(None)
    }

    fn bytes_of_parts(&self) -> u64 {
        self.of_parts.values().map(|searches| searches.ending.bytes() + searches.smith.bytes()).sum()
    }

    /// All but that of one game's parts.
    fn bytes_beside(&self, tag: Option<usize>) -> u64 {
        let own = tag
            .and_then(|tag| self.of_parts.get(&tag))
            .map_or(0, |searches| searches.ending.bytes() + searches.smith.bytes());
        self.bytes_of_parts() - own
            + self.ending_sums.bytes()
            + self.drawn_sums.bytes()
            + self.written_out.as_ref().map_or(0, WrittenOut::bytes)
    }
}

struct Solving<'a> {
    /// For the parts of compiled games.
    adder: &'a mut Adder,
    kept: &'a mut Kept,
    sum: &'a Sum,
    players: Players<'a>,
    has_draws: bool,
    has_sides: bool,
    want: Want,
    budget: &'a Budget,
}

impl Solving<'_> {
    /// Visits the options of a part, from a list, so that `visit` may search.
    fn each_listed(
        &mut self,
        part: &Tagged,
        side: Option<Side>,
        visit: &mut dyn FnMut(&mut Self, &Pieces) -> Result<bool>,
    ) -> Result<()> {
        let mut options = Vec::new();
        let mut bytes = 0;
        self.players.get(part.tag).each_move(&part.words, side, &mut |option| {
            bytes += 3 * size_of::<Pieces>() as u128 + 24 * option.words().len() as u128;
            options.push(option.clone());
            self.budget.reserve_so_far(bytes, limits::the_search).map(|()| true)
        })?;
        for option in &options {
            if !visit(self, option)? {
                break;
            }
        }
        Ok(())
    }

    fn is_over(&mut self) -> Result<bool> {
        for (index, part) in self.sum.parts.iter().enumerate() {
            if self.sum.game_of(part).script().is_some_and(|script| script.has_win()) {
                let part = self.players.part(index)?;
                if let Player::Script(_, mover) = self.players.get(part.tag)
                    && mover.is_won(&part.words)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The question as the plan sees it.
struct Inquiry<'a, 'b> {
    solving: Solving<'a>,
    task: SumTask,
    ask: Ask,
    answer: &'b mut Answer,
    /// Of the parts, if those were valued and that did not settle it.
    appraisal: Option<Appraisal>,
    /// A search has failed, and any other would meet the same positions.
    has_failed: bool,
}

impl ScriptedSum for Inquiry<'_, '_> {
    fn by_writing_out(&mut self) -> Result<Attempt<()>> {
        let Solving { adder, kept, sum, budget, .. } = &mut self.solving;
        let written_out = kept.written_out.get_or_insert_with(|| WrittenOut::new(adder.plan));
        written_out.solve(sum, self.ask, budget, self.answer)
    }

    fn by_parts(&mut self) -> Result<Attempt<()>> {
        self.has_failed = true;
        self.appraisal = self.solving.appraise(self.answer)?;
        let attempt = match &self.appraisal {
            Some(appraisal) if !self.task.is_lone_and_loopy() => {
                Attempt::Done(self.solving.by_values(appraisal, self.answer)?)
            }
            _ => Attempt::Declined(methods::gave_only_values),
        };
        self.has_failed = false;
        Ok(attempt)
    }

    fn as_a_whole(&mut self) -> Result<Attempt<()>> {
        self.has_failed = true;
        self.solving.whole(self.answer)?;
        self.answer.grundy = match &self.appraisal {
            Some(appraisal) => appraisal.total.value(),
            None if !self.task.values_add_up() => None,
            None if self.answer.loses => Some(0u8.into()),
            None if self.ask.grundy && !self.answer.draws => self.solving.value_by_trial()?,
            None => None,
        };
        Ok(Attempt::Done(()))
    }
}

impl Question for Inquiry<'_, '_> {
    type Condition = SumCondition;
    type Answer = ();

    fn meets(&self, condition: &SumCondition) -> bool {
        condition(&self.task)
    }

    fn cells(&self) -> u64 {
        self.task.cells
    }

    fn attempt(&mut self, method: &Method, _effort: Effort) -> Result<Attempt<()>> {
        (method.build)().sum(self)
    }

    fn is_spoilt(&self) -> bool {
        self.has_failed
    }
}

pub(super) fn solve(
    adder: &mut Adder,
    kept: &mut Kept,
    sum: &Sum,
    ask: Ask,
    budget: &Budget,
    answer: &mut Answer,
) -> Result<()> {
    let any = |test: fn(&Script) -> bool| sum.terms.iter().filter_map(|game| game.script()).any(test);
    let has_sides = any(Script::has_sides);
    if has_sides && ask.grundy {
        return Err(scripts::no_values_with_sides().into());
    } else if sum.convention.is_misere() && any(Script::has_win) {
        return Err(scripts::win_in_misere().into());
    }
    *answer = Answer::default();
    answer.grounds.evidence = Evidence::Searched;
    let players = Players::new(sum, budget);
    let has_draws = any(|script| script.has_draws);
    let scripted = || sum.parts.iter().filter(|part| sum.game_of(part).script().is_some()).map(|part| &part.coords);
    let cells = |numbers: &Coords| {
        numbers.iter().fold(1, |cells: u64, number| cells.saturating_mul(saturated(number).saturating_add(1)))
    };
    let task = SumTask {
        has_draws,
        has_sides,
        is_misere: sum.convention.is_misere(),
        wants_value: ask.grundy,
        parts: sum.parts.len(),
        width: scripted().map(|numbers| numbers.len()).max().unwrap_or(0),
        cells: scripted().map(cells).max().unwrap_or(0),
    };
    let steps = adder.plan.sums;
    let mut solving = Solving { adder, kept, sum, players, has_draws, has_sides, want: ask.moves, budget };
    if solving.is_over()? {
        answer.set_class(OutcomeClass::Loss);
        answer.is_over = true;
        return Ok(());
    }
    follow(steps, &mut Inquiry { solving, task, ask, answer, appraisal: None, has_failed: false }, budget)
}
