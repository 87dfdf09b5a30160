//! The statements that together prove a claim, each written as its denial.

use super::encoder::{Encoder, Encoding, Names, Term, all, any, literal, not};
use super::game::{Claim, Game, Player, Step, View};
use super::sample::{Domain, Measure};
use super::witness::{Purpose, Witnesses};
use crate::budget::Budget;
use crate::error::Result;
use crate::lang;
use crate::lang::script::rule::{Check, Pattern, Piece};
use crate::lang::script::{Body, Kind};
use crate::text::{Language, Message, guesses, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obligation {
    /// The formula has a value everywhere in the domain, and none is negative.
    Defined,
    /// Every move stays in the domain, and lowers the measure.
    Ends,
    /// No move joins two losses, or keeps a value.
    Stable,
    /// Every smaller value is reached. In misère play a position with no move is excused.
    Absorbing,
    /// In misère play, every loss has a move.
    Movable,
}

impl Obligation {
    pub(super) fn statement(self, claim: &Claim) -> Message {
        match (self, claim.formula.kind()) {
            (Self::Defined, _) => guesses::is_defined(),
            (Self::Ends, _) => guesses::play_ends(),
            (Self::Stable, Kind::Condition) => guesses::no_move_joins_losses(),
            (Self::Stable, Kind::Number) => guesses::no_move_keeps_the_value(),
            (Self::Absorbing, Kind::Condition) => guesses::wins_have_a_move(),
            (Self::Absorbing, Kind::Number) => guesses::smaller_values_are_reached(),
            (Self::Movable, _) => guesses::losses_have_a_move(),
        }
    }
}

pub(super) struct Writer<'a> {
    game: &'a Game<'a>,
    domain: Domain,
    measure: Measure,
    reaching: Witnesses,
    existing: Witnesses,
}

/// One obligation as it is being written. A point is the text of each of its numbers.
struct Draft<'a> {
    game: &'a Game<'a>,
    encoder: Encoder<'a>,
}

const TARGET: &str = "target";

fn by_slot(point: &[String]) -> Names {
    point.iter().cloned().enumerate().collect()
}

impl Draft<'_> {
    /// The names that a pattern and the parameters give, and that the pattern matches.
    fn bind(&self, pattern: &Pattern, view: &View, point: &[String]) -> (Names, String) {
        let parameters = self.game.claim.script.free.iter().map(|&(slot, _)| slot);
        let mut names: Names = parameters.zip(point[self.game.width..].iter().cloned()).collect();
        let mut tests = Vec::new();
        for (pieces, &axis) in pattern.iter().zip(view) {
            match pieces[0] {
                Piece::Literal(value) => tests.push(format!("(= {} {})", point[axis], literal(value))),
                Piece::Name(slot) | Piece::Stretch(slot) => drop(names.insert(slot, point[axis].clone())),
            }
        }
        (names, all(tests))
    }

    /// That the test of some match comes out as `wanted`.
    fn some_match<'v>(
        &mut self,
        checks: &[Check],
        views: impl Iterator<Item = &'v View>,
        point: &[String],
        wanted: bool,
    ) -> Option<String> {
        let mut cases = Vec::new();
        for view in views {
            for check in checks {
                let (names, matches) = self.bind(&check.from, view, point);
                let passes = self.encoder.condition(&check.test, &names)?.passes();
                cases.push(all([matches, if wanted { passes } else { not(&passes) }]));
            }
        }
        Some(any(cases))
    }

    fn is_legal(&mut self, point: &[String]) -> Option<String> {
        let game = self.game;
        let breaks_a_rule = self.some_match(&game.claim.script.legal, game.views.iter(), point, false)?;
        Some(all(point.iter().map(|number| format!("(>= {number} 0)")).chain([not(&breaks_a_rule)])))
    }

    fn is_within(&mut self, domain: &Domain, point: &[String]) -> Option<String> {
        let passes = |test| Some(self.encoder.condition(test, &by_slot(point))?.passes());
        domain.iter().map(passes).collect::<Option<Vec<String>>>().map(all)
    }

    /// That these choices make a move, and the point that it leads to.
    fn play(&mut self, step: &Step, point: &[String], choices: &[String]) -> Option<(String, Vec<String>)> {
        let game = self.game;
        let (mut names, matches) = self.bind(&step.rule.from, &step.view, point);
        names.extend(step.choices.iter().copied().zip(choices.iter().cloned()));
        let has_ended = self.some_match(&game.claim.script.ends, game.views_beside(step), point, true)?;
        let mut tests = vec![matches, not(&has_ended)];
        tests.extend(step.rule.open.iter().map(|open| format!("(>= {} 1)", names[&open.slot])));
        for (slot, set) in &step.rule.sets {
            tests.push(self.encoder.may_choose(&names[slot], set, &names)?);
        }
        for test in &step.rule.guard {
            tests.push(self.encoder.condition(test, &names)?.passes());
        }
        let mut option = point.to_vec();
        for (result, &axis) in step.results.iter().zip(&step.view) {
            let result = self.encoder.number(result, &names)?;
            tests.push(result.defined);
            option[axis] = result.value;
        }
        tests.push(self.is_legal(&option)?);
        Some((all(tests), option))
    }

    /// States that there is a move, and gives the point that it leads to.
    fn some_move(&mut self, point: &[String]) -> Option<Vec<String>> {
        let game = self.game;
        let choices = choice_names(game.steps.iter().map(|step| step.choices.len()).max()?, "choice");
        let mut option = point.to_vec();
        for number in &mut option[..game.width] {
            number.push_str(".after");
        }
        choices.iter().chain(&option[..game.width]).for_each(|name| self.encoder.declare(name));
        let mut cases = Vec::new();
        for step in &game.steps {
            let (is_move, results) = self.play(step, point, &choices)?;
            let ties = option.iter().zip(results).take(game.width).map(|(name, result)| format!("(= {name} {result})"));
            cases.push(all([is_move].into_iter().chain(ties)));
        }
        self.encoder.assert(&any(cases));
        Some(option)
    }

    /// The value that the formula claims. For an outcome that is 0 for a loss, and 1 for a win.
    fn claimed(&mut self, point: &[String]) -> Option<Term> {
        match &self.game.claim.formula.body {
            Body::Number(number) => self.encoder.number(number, &by_slot(point)),
            Body::Condition(test) => {
                let loses = self.encoder.condition(test, &by_slot(point))?;
                Some(Term { value: format!("(ite {} 0 1)", loses.value), ..loses })
            }
        }
    }

    /// That these choices make a move that serves the purpose.
    fn serves(&mut self, step: &Step, point: &[String], choices: &[String], purpose: Purpose) -> Option<String> {
        let (is_move, option) = self.play(step, point, choices)?;
        Some(match purpose {
            Purpose::Exist => is_move,
            Purpose::Reach => all([is_move, format!("(= {} {TARGET})", self.claimed(&option)?.value)]),
        })
    }

    /// States that no move serves the purpose, or just that none of the witnesses does, which follows from that.
    fn deny(&mut self, witnesses: &Witnesses, point: &[String], purpose: Purpose) -> Option<()> {
        let game = self.game;
        if self.encoder.encoding == Encoding::Quantified {
            for step in &game.steps {
                let choices = choice_names(step.choices.len(), "any");
                let fails = not(&self.serves(step, point, &choices, purpose)?);
                let bound = joined(choices.iter().map(|name| format!("({name} Int)")), " ");
                self.encoder.assert(&if choices.is_empty() { fails } else { format!("(forall ({bound}) {fails})") });
            }
            return Some(());
        }
        let names = by_slot(&[point, &[TARGET.to_owned()]].concat());
        for witness in &witnesses.0 {
            let choices = witness.choices.iter().map(|choice| Some(self.encoder.number(choice, &names)?.value));
            let choices = choices.collect::<Option<Vec<String>>>()?;
            let serves = self.serves(&game.steps[witness.step], point, &choices, purpose)?;
            self.encoder.assert(&not(&serves));
        }
        Some(())
    }
}

fn choice_names(count: usize, stem: &str) -> Vec<String> {
    (1..=count).map(|index| format!("{stem}{index}")).collect()
}

/// The weights are not negative, so a measure cannot fall for ever.
fn falls(measure: &Measure, from: &[String], to: &[String]) -> String {
    let size = |weights: &[i64], point: &[String]| {
        format!(
            "(+ 0 {})",
            joined(weights.iter().zip(point).map(|(weight, number)| format!("(* {weight} {number})")), " ")
        )
    };
    measure.iter().rfold("false".to_owned(), |later, weights| {
        let (before, after) = (size(weights, from), size(weights, to));
        let is_lower = format!("(< {after} {before})");
        if later == "false" { is_lower } else { any([is_lower, all([format!("(= {after} {before})"), later])]) }
    })
}

impl<'a> Writer<'a> {
    pub(super) fn new(game: &'a Game<'a>) -> Self {
        Self {
            game,
            domain: Vec::new(),
            measure: Vec::new(),
            reaching: Witnesses::default(),
            existing: Witnesses::default(),
        }
    }

    /// Finds what the obligations need beside the claim.
    pub(super) fn prepare(&mut self, budget: &Budget) -> Result<()> {
        let player = &mut Player::new(self.game, budget);
        self.domain = player.domain()?;
        self.measure = player.measure(&self.domain)?;
        self.reaching = Witnesses::search(player, &self.domain, Purpose::Reach, budget)?;
        if self.game.claim.convention.is_misere() {
            self.existing = Witnesses::search(player, &self.domain, Purpose::Exist, budget)?;
        }
        Ok(())
    }

    pub(super) fn obligations(&self) -> Vec<Obligation> {
        use Obligation::*;
        [Defined, Ends, Stable, Absorbing]
            .into_iter()
            .chain(self.game.claim.convention.is_misere().then_some(Movable))
            .collect()
    }

    /// Comments that say what is claimed.
    pub(super) fn heading(&self) -> Result<String> {
        let claim = &self.game.claim;
        let play = if claim.convention.is_misere() { "misere" } else { "normal" };
        let mut lines = vec![format!("These rules are played under the {play} convention:")];
        lines.extend(
            lang::closed(&claim.script.source, &claim.script.parameters)?.lines().map(|line| format!("  {line}")),
        );
        lines.push(match claim.formula.kind() {
            Kind::Condition => format!("Claim: a position loses exactly when {}", claim.formula.text),
            Kind::Number => format!("Claim: the Grundy value is {}", claim.formula.text),
        });
        lines.extend(claim.filter.map(|filter| format!("It is made where {}", filter.text)));
        lines.push("The claim is proved if every (check-sat) below gives unsat.".to_owned());
        Ok(joined(lines.iter().map(|line| format!("; {line}\n")), ""))
    }

    pub(super) fn write(&self, obligation: Obligation, encoding: Encoding) -> Option<String> {
        let claim = &self.game.claim;
        // The prefix keeps the user's names apart from those of the solver.
        let name = |(index, name): (usize, &String)| {
            if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                format!("the.{name}")
            } else {
                format!("the.{index}")
            }
        };
        let point: Vec<String> = claim.signature.names.iter().enumerate().map(name).collect();
        let mut draft = Draft { game: self.game, encoder: Encoder::new(claim.script, encoding) };
        point.iter().for_each(|name| draft.encoder.declare(name));
        let premises = [draft.is_legal(&point)?, draft.is_within(&self.domain, &point)?];
        draft.encoder.assert(&all(premises));
        let claimed = if obligation == Obligation::Ends { None } else { Some(draft.claimed(&point)?) };
        let value = claimed.as_ref().map_or("", |claimed| &claimed.value);
        let denial = match obligation {
            Obligation::Defined => not(&all([claimed.as_ref()?.defined.clone(), format!("(>= {value} 0)")])),
            Obligation::Ends => {
                let option = draft.some_move(&point)?;
                not(&all([draft.is_within(&self.domain, &option)?, falls(&self.measure, &point, &option)]))
            }
            Obligation::Stable => {
                let option = draft.some_move(&point)?;
                let zero = if claim.formula.kind() == Kind::Condition { " 0" } else { "" };
                format!("(= {value} {}{zero})", draft.claimed(&option)?.value)
            }
            Obligation::Absorbing => {
                draft.encoder.declare(TARGET);
                if claim.convention.is_misere() {
                    draft.some_move(&point)?;
                }
                draft.deny(&self.reaching, &point, Purpose::Reach)?;
                format!("(and (<= 0 {TARGET}) (< {TARGET} {value}))")
            }
            Obligation::Movable => {
                draft.deny(&self.existing, &point, Purpose::Exist)?;
                format!("(= {value} 0)")
            }
        };
        draft.encoder.assert(&denial);
        let statement = obligation.statement(claim);
        let lines = draft.encoder.lines.join("\n");
        Some(format!("; To show: {}.\n(set-logic ALL)\n{lines}\n(check-sat)\n", statement.text(Language::English)))
    }
}
