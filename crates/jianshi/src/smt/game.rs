//! A game of a few numbers as a list of moves, each with some numbers to choose.

use dashu_int::IBig;

use crate::budget::Budget;
use crate::error::Result;
use crate::lang::script::rule::{Check, Move, Pattern, Piece, Target};
use crate::lang::script::tree::{Condition, Item, Number, Relation, Slot};
use crate::lang::script::{Exact, Formula, Kind, Script, Signature};
use crate::model::{Convention, next_arrangement};

/// That a formula is the law of a game, wherever a filter holds.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    /// Its free parameters are those of the signature.
    pub(crate) script: &'a Script,
    pub(crate) convention: Convention,
    pub(crate) signature: &'a Signature,
    pub(crate) formula: &'a Formula,
    pub(crate) filter: Option<&'a Formula>,
}

/// For each coordinate of the rules, the number of the position that it stands for.
pub(super) type View = Vec<usize>;

/// One rule, applied to some numbers of the position.
pub(super) struct Step<'a> {
    pub(super) rule: &'a Move,
    pub(super) view: View,
    pub(super) choices: Vec<Slot>,
    pub(super) results: Vec<&'a Number>,
}

pub(super) struct Game<'a> {
    pub(super) claim: Claim<'a>,
    /// How many numbers a position has. A *point* is those, and then the parameters.
    pub(super) width: usize,
    /// Each reordering under `symmetric`, or each heap of a sum.
    pub(super) views: Vec<View>,
    pub(super) steps: Vec<Step<'a>>,
}

impl<'a> Claim<'a> {
    /// `None` unless the typed numbers are a position, and each move leads to another, for either player.
    pub(super) fn game(&self) -> Option<Game<'a>> {
        /// There are 24 reorderings of so many.
        const MOST_SYMMETRIC: usize = 4;
        let script = self.script;
        let width = self.signature.numbers();
        let coordinates = script.layout.coordinates.len();
        let is_sum = coordinates == 1 && script.typed_layout().coordinates.len() == 1;
        let is_started = script.start.as_ref().is_some_and(|start| is_sum || start.slots.len() == width);
        let is_plain = script.layout.lists == 0 && !script.has_draws && !script.has_win() && !script.has_sides();
        if !is_plain || is_started || !script.may_skip_start() || script.is_symmetric && coordinates > MOST_SYMMETRIC {
            return None;
        }
        let mut views: Vec<View> = Vec::new();
        if is_sum {
            views.extend((0..width).map(|heap| vec![heap]));
        } else {
            let mut view: View = (0..width).collect();
            views.push(view.clone());
            while script.is_symmetric && next_arrangement(&mut view) {
                views.push(view.clone());
            }
        }
        let mut steps = Vec::new();
        for rule in &script.moves {
            let Target::Each(positions) = &rule.to else { return None };
            let [position] = &positions[..] else { return None };
            let number = |item: &'a Item| if let Item::Number(number) = item { Some(number) } else { None };
            let results: Vec<&Number> = position.iter().map(number).collect::<Option<_>>()?;
            let choices: Vec<Slot> =
                rule.sets.iter().map(|set| set.0).chain(rule.open.iter().map(|open| open.slot)).collect();
            let step =
                |view: &View| Step { rule, view: view.clone(), choices: choices.clone(), results: results.clone() };
            steps.extend(views.iter().map(step));
        }
        Some(Game { claim: *self, width, views, steps })
    }
}

impl Game<'_> {
    /// The views of the part that a step moves in.
    pub(super) fn views_beside(&self, step: &Step) -> impl Iterator<Item = &View> {
        self.views.iter().filter(|view| view.contains(&step.view[0]))
    }
}

/// Plays a game on given numbers.
pub(super) struct Player<'a> {
    pub(super) game: &'a Game<'a>,
    rules: Exact<'a>,
    formulas: Exact<'a>,
    /// For each step, all that its choices must pass.
    tests: Vec<Vec<Condition>>,
}

impl<'a> Player<'a> {
    pub(super) fn new(game: &'a Game<'a>, budget: &'a Budget) -> Self {
        let tests_of = |step: &Step| {
            let sets =
                step.rule.sets.iter().map(|(slot, set)| Condition::In(Number::Variable(*slot), Box::new(set.clone())));
            let is_positive =
                |slot: Slot| Condition::Compare(Number::Variable(slot), vec![(Relation::Greater, Number::Constant(0))]);
            step.rule
                .open
                .iter()
                .map(|open| is_positive(open.slot))
                .chain(sets)
                .chain(step.rule.guard.clone())
                .collect()
        };
        let tests = game.steps.iter().map(tests_of).collect();
        Self { game, rules: Exact::of_script(game.claim.script, budget), formulas: Exact::new(budget), tests }
    }

    /// Gives a pattern's names their numbers. False if it does not match.
    fn bind(&mut self, pattern: &Pattern, view: &View, point: &[IBig]) -> bool {
        for (&(slot, _), value) in self.game.claim.script.free.iter().zip(&point[self.game.width..]) {
            self.rules.set(slot, value.clone());
        }
        for (pieces, &axis) in pattern.iter().zip(view) {
            match pieces[0] {
                Piece::Literal(literal) if point[axis] != literal.into() => return false,
                Piece::Literal(_) => {}
                Piece::Name(slot) | Piece::Stretch(slot) => self.rules.set(slot, point[axis].clone()),
            }
        }
        true
    }

    /// Whether the test of some match comes out as `wanted`.
    fn some_match<'v>(
        &mut self,
        checks: &[Check],
        views: impl Iterator<Item = &'v View>,
        point: &[IBig],
        wanted: bool,
    ) -> Result<bool> {
        for view in views {
            for check in checks {
                if self.bind(&check.from, view, point) && self.rules.passes(&check.test)? == wanted {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn is_legal(&mut self, point: &[IBig]) -> Result<bool> {
        let game = self.game;
        let is_natural = point.iter().all(|number| *number >= IBig::ZERO);
        Ok(is_natural && !self.some_match(&game.claim.script.legal, game.views.iter(), point, false)?)
    }

    /// Where a step leads with these choices, if they make a move.
    pub(super) fn option(&mut self, index: usize, point: &[IBig], choices: &[IBig]) -> Result<Option<Vec<IBig>>> {
        let game = self.game;
        let step = &game.steps[index];
        let has_ended = self.some_match(&game.claim.script.ends, game.views_beside(step), point, true)?;
        if has_ended || !self.bind(&step.rule.from, &step.view, point) {
            return Ok(None);
        }
        step.choices.iter().zip(choices).for_each(|(&slot, choice)| self.rules.set(slot, choice.clone()));
        for test in &self.tests[index] {
            if !self.rules.passes(test)? {
                return Ok(None);
            }
        }
        let mut option = point.to_vec();
        for (result, &axis) in step.results.iter().zip(&step.view) {
            let Some(number) = self.rules.value(result)? else { return Ok(None) };
            option[axis] = number;
        }
        Ok(self.is_legal(&option)?.then_some(option))
    }

    /// The value that the formula claims. For an outcome that is 0 for a loss, and 1 for a win.
    pub(super) fn claimed(&mut self, point: &[IBig]) -> Result<Option<IBig>> {
        let formula = self.game.claim.formula;
        let value = self.formulas.formula(formula, point, &[])?;
        Ok(match formula.kind() {
            Kind::Condition => value.map(|loses| 1 - loses),
            Kind::Number => value,
        })
    }

    /// The evaluator of formulas, with its first slots at these numbers.
    pub(super) fn at(&mut self, numbers: &[IBig]) -> &mut Exact<'a> {
        numbers.iter().enumerate().for_each(|(slot, number)| self.formulas.set(slot, number.clone()));
        &mut self.formulas
    }
}
