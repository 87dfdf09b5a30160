//! Answers positions by guessed formulas, where the user allows that and nothing certain answers.

use std::sync::Arc;
use std::time::Duration;

use dashu_int::{IBig, UBig};
use smallvec::SmallVec;

use super::{Patience, Study};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::{Arity, Family, Ruleset};
use crate::lang::script::{Exact, Formula, Kind, Mover, Script};
use crate::lang::words;
use crate::model::{Coords, Evidence, Goal, Moves, Want, letters};
use crate::smt::Witnesses;
use crate::solve::{Analyst, Answer, Ask, Sum};
use crate::text::{Message, guesses};

/// How long certain methods get at first. After a failure they get only so much work, since a batch has many lines.
const FIRST_TRY: Duration = Duration::from_secs(3);
const LATER_STEPS: u64 = 1 << 24;
/// So much work may go into listing the options of a part.
const LISTING_STEPS: u64 = 1 << 24;

/// What a formula was guessed for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Topic {
    term: usize,
    goal: Goal,
    /// How many numbers it takes, unless it takes a list.
    count: Option<usize>,
    /// No member of that list is 0. Many laws hold only so.
    is_positive: bool,
}

struct Guessed {
    study: Study,
    formula: Formula,
    /// Found when they are first needed.
    witnesses: Option<(Arc<Script>, Witnesses)>,
}

#[derive(Default)]
pub(crate) struct Conjecturer {
    /// The family of the only game, if its parameters change from one position to the next, and their values.
    pub(crate) family: Option<Family>,
    pub(crate) parameters: Coords,
    guessed: Vec<(Topic, Result<Guessed>)>,
    /// The total of the numbers of the smallest position that nothing certain answered.
    smallest_failure: Option<UBig>,
    /// What the user has yet to be told.
    pub(crate) notes: Vec<Message>,
}

fn inapplicable() -> Error {
    Error::undecided(guesses::conjecture_does_not_apply(), Remedy::Nothing)
}

impl Guessed {
    /// The Grundy value, or else 0 for a loss and 1 for a win. `None` where the formula does not speak.
    fn value(&self, typed: &[UBig], parameters: &[UBig], budget: &Budget) -> Result<Option<UBig>> {
        let study = &self.study;
        let (before, rest) = typed.split_at(study.before_list);
        let (list, after) = rest.split_at(typed.len() - study.signature.numbers());
        let numbers = [before, after, parameters].concat();
        let mut exact = Exact::new(budget);
        if let Some(filter) = &study.filter
            && !exact.holds(filter, &numbers, list)?
        {
            return Ok(None);
        }
        let value = exact.formula(&self.formula, &numbers, list)?;
        let value = if self.formula.kind() == Kind::Condition { value.map(|loses| 1 - loses) } else { value };
        Ok(value.and_then(|value| value.try_into().ok()))
    }

    /// Adds the moves to the `target` among the options that can be listed soon. False if those are not all.
    fn list_moves(
        &self,
        game: &Ruleset,
        part: &[UBig],
        parameters: &[UBig],
        target: &UBig,
        moves: &mut Moves,
    ) -> Result<bool> {
        let brief = moves.budget.clone().steps(LISTING_STEPS);
        let script = Family::of(game, part.len()).script()?;
        let mut is_complete = true;
        let listed = words(part).and_then(|words| {
            Mover::new(&script, &brief).each_option(&words, None, &mut |option| {
                let mut pieces: SmallVec<[Coords; 1]> = SmallVec::new();
                let mut total = Some(UBig::ZERO);
                for (piece, copies) in option.iter() {
                    let piece: Coords = piece.iter().map(|number| number.unsigned_abs().into()).collect();
                    let value =
                        if copies % 2 == 0 { Some(UBig::ZERO) } else { self.value(&piece, parameters, &brief)? };
                    total = total.zip(value).map(|(total, value)| total ^ value);
                    pieces.extend(std::iter::repeat_n(piece, copies));
                }
                is_complete &= total.is_some();
                moves.meter.spend(64)?;
                if total.as_ref() == Some(target) {
                    add_move(game, part, pieces, moves)?;
                }
                Ok(true)
            })
        });
        match listed {
            Err(error) if error.is_undecided() => moves.budget.check().map(|()| false),
            listed => listed.map(|_| is_complete),
        }
    }

    /// Adds the moves to the `target` that the formula's own terms suggest.
    fn suggest_moves(
        &mut self,
        game: &Ruleset,
        part: &[UBig],
        parameters: &[UBig],
        target: &UBig,
        moves: &mut Moves,
    ) -> Result<()> {
        let budget = moves.budget;
        if self.witnesses.is_none() {
            let script = self.study.family.script()?;
            let witnesses =
                Witnesses::find(&self.study.claim(&script, &self.formula), &budget.aside()).unwrap_or_default();
            self.witnesses = Some((script, witnesses));
        }
        let Some((script, witnesses)) = &self.witnesses else { return Ok(()) };
        let point: Vec<IBig> = part.iter().chain(parameters).cloned().map(IBig::from).collect();
        for option in
            witnesses.suggest(&self.study.claim(script, &self.formula), &point, target.clone().into(), budget)?
        {
            let option: Coords =
                option.into_iter().take(part.len()).filter_map(|number| number.try_into().ok()).collect();
            if self.value(&option, parameters, budget)?.as_ref() == Some(target) {
                add_move(game, part, SmallVec::from_buf([option]), moves)?;
            }
        }
        Ok(())
    }
}

fn add_move(game: &Ruleset, from: &[UBig], mut to: SmallVec<[Coords; 1]>, moves: &mut Moves) -> Result<()> {
    let stones = |part: &[UBig]| IBig::from(game.heaps(part).sum::<UBig>());
    to.sort_unstable();
    moves.add_step(stones(from) - to.iter().map(|piece| stones(piece)).sum::<IBig>(), to)
}

impl Conjecturer {
    fn guess(&mut self, game: &Ruleset, topic: Topic, budget: &Budget) -> Result<Guessed> {
        let family = self.family.clone().unwrap_or_else(|| Family::of(game, topic.count.unwrap_or(1)));
        let names = topic.count.map(|count| match game.typed_names(count) {
            names if names.iter().any(|name| family.free.contains(name)) => {
                letters().filter(|name| !family.free.contains(name)).take(count).collect()
            }
            names => names,
        });
        let mut study = Study::new(family, topic.goal, names)?;
        if topic.is_positive {
            study.narrow("len(heaps) >= 1 and min(heaps) >= 1")?;
        }
        let fit = study.guess(Patience::Full, budget)?;
        fit.require_reach()?;
        self.notes.push(guesses::uses_conjecture(fit.formula.statement(), fit.table.rows.len()));
        Ok(Guessed { study, formula: fit.formula, witnesses: None })
    }

    /// The index of the formula for these numbers of a term.
    fn formula_for(&mut self, sum: &Sum, term: usize, typed: &[UBig], goal: Goal, budget: &Budget) -> Result<usize> {
        let game = &sum.terms[term];
        let layout = game.script().map(Script::typed_layout).filter(|layout| layout.lists > 0);
        let is_positive =
            layout.is_some_and(|layout| layout.numbers() == 0 && !typed.is_empty() && !typed.iter().any(UBig::is_zero));
        let term = sum.terms.iter().position(|other| other.has_the_rules_of(game)).unwrap_or(term);
        let topic = Topic { term, goal, count: layout.is_none().then_some(typed.len()), is_positive };
        let known = self.guessed.iter().position(|(known, _)| *known == topic);
        let index = known.unwrap_or(self.guessed.len());
        if known.is_none() {
            let guessed = self.guess(game, topic, budget);
            self.guessed.push((topic, guessed));
        }
        self.guessed[index].1.as_ref().map(|_| index).map_err(Error::clone)
    }

    /// The value of some typed numbers, and the index of the formula that gave it, unless a theorem did.
    fn value(
        &mut self,
        sum: &Sum,
        term: usize,
        typed: &[UBig],
        goal: Goal,
        budget: &Budget,
    ) -> Result<(UBig, Option<usize>)> {
        if let Some(value) = sum.terms[term].value(typed).filter(|_| goal == Goal::Value) {
            return Ok((value, None));
        }
        let index = self.formula_for(sum, term, typed, goal, budget)?;
        let guessed = self.guessed[index].1.as_ref().map_err(Error::clone)?;
        Ok((guessed.value(typed, &self.parameters, budget)?.ok_or_else(inapplicable)?, Some(index)))
    }

    /// Adds the moves that make the xor of the parts' values 0. False if some may have been missed.
    fn add_moves(
        &mut self,
        sum: &Sum,
        values: &[(UBig, Option<usize>)],
        total: &UBig,
        moves: &mut Moves,
    ) -> Result<bool> {
        let mut is_complete = true;
        for (place, (part, (value, formula))) in sum.parts.iter().zip(values).enumerate() {
            let game = sum.game_of(part);
            let target = value ^ total;
            moves.enter(place);
            match formula.map(|index| &mut self.guessed[index].1) {
                _ if moves.has_enough() => break,
                Some(Ok(guessed)) if !guessed.list_moves(game, &part.coords, &self.parameters, &target, moves)? => {
                    is_complete = false;
                    guessed.suggest_moves(game, &part.coords, &self.parameters, &target, moves)?;
                }
                Some(_) => {}
                None => is_complete &= game.moves_to(&part.coords, &target, moves)?,
            }
        }
        Ok(is_complete)
    }

    fn by_formulas(&mut self, sum: &Sum, ask: Ask, budget: &Budget, answer: &mut Answer) -> Result<()> {
        // A formula speaks of what is typed, and says nothing of the positions that a start rule leads to.
        let is_started = !sum.started_from.is_empty();
        let is_lone =
            sum.terms.len() == 1 && (sum.parts.len() == 1 || is_started && sum.terms[0].form().arity != Arity::Heaps);
        let has_splits = sum.terms[0].splits() && !is_started;
        let goal = if is_lone && !ask.grundy && (!has_splits || sum.convention.is_misere()) {
            Goal::Outcome(sum.convention)
        } else {
            Goal::Value
        };
        let any = |test: fn(&Script) -> bool| sum.terms.iter().filter_map(Ruleset::script).any(test);
        let has_values = !sum.convention.is_misere() && !any(Script::has_win) && !any(Script::has_sides);
        if any(|script| script.has_draws) || goal == Goal::Value && !has_values || is_started && !is_lone {
            return Err(inapplicable());
        }
        let values = if is_started {
            vec![self.value(sum, 0, &sum.started_from, goal, budget)?]
        } else {
            sum.parts
                .iter()
                .map(|part| self.value(sum, part.term, &part.coords, goal, budget))
                .collect::<Result<_>>()?
        };
        let total = values.iter().fold(UBig::ZERO, |total, (value, _)| total ^ value);
        *answer = Answer {
            loses: total.is_zero(),
            grundy: (goal == Goal::Value).then(|| total.clone()),
            ..Answer::default()
        };
        answer.grounds.evidence = Evidence::Conjecture;
        if answer.loses || ask.moves == Want::Any {
            return Ok(());
        }
        let mut moves = Moves::new(ask.moves, &mut answer.moves, budget);
        let options_have_values = !is_started && !any(Script::has_sides) && (goal == Goal::Value || !has_splits);
        let is_complete = options_have_values && self.add_moves(sum, &values, &total, &mut moves)?;
        moves.finish();
        if ask.moves == Want::All && !is_complete {
            return Err(Error::undecided(guesses::too_many_options(), Remedy::SmallerNumbers));
        } else if is_complete && answer.moves.is_empty() && !sum.convention.is_misere() {
            return Err(Error::undecided(guesses::conjecture_fails(), Remedy::SmallerNumbers));
        }
        Ok(())
    }

    /// As [`Analyst::solve`]. Certain methods come first, briefly, and again at length if no formula serves.
    pub(crate) fn solve(
        &mut self,
        analyst: &mut Analyst,
        sum: &Sum,
        ask: Ask,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<()> {
        let size: UBig = sum.parts.iter().flat_map(|part| &part.coords).sum();
        let brief = match &self.smallest_failure {
            None => Some(budget.share(3).at_most(FIRST_TRY)),
            Some(failure) => (size < *failure).then(|| budget.clone().steps(LATER_STEPS)),
        };
        if let Some(brief) = brief {
            match analyst.solve(sum, ask, &brief, answer) {
                Err(error) if error.is_undecided() => self.smallest_failure = Some(size),
                solved => return solved,
            }
        }
        let Err(failure) = self.by_formulas(sum, ask, budget, answer) else { return Ok(()) };
        budget.check()?;
        analyst
            .solve(sum, ask, budget, answer)
            .map_err(|error| error.with_aside(guesses::no_conjecture(failure.reason())))
    }
}
