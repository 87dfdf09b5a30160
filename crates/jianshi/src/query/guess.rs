//! Guessing a formula, and judging a user's own.

use jianshi_guess::Table;

use super::game::Game;
use super::proof::Thesis;
use super::region::Region;
use super::setting::Setting;
use super::statement::{Statement, Support};
use super::tabulate::Tabulation;
use super::verdict::{Counterexample, Verdict};
use crate::budget::Budget;
use crate::certificate::Certificate;
use crate::error::{Error, Remedy, Result};
use crate::games::Family;
use crate::lang::script::Formula;
use crate::model::Goal;
use crate::prove::Refutation;
use crate::solve::formulas::{Extent, Ground, Patience, Study, first_fault};
use crate::text::{guesses, input};

impl Game {
    /// What a thesis is about, among the games of this `family`.
    pub(super) fn study(&self, mut family: Family, thesis: &Thesis) -> Result<Study> {
        if thesis.grundy {
            self.require_normal_play()?;
        }
        thesis.free.iter().try_for_each(|name| family.set_free(name))?;
        let names = match thesis.heaps {
            None if self.rules.takes_a_list() => None,
            heaps => Some(Tabulation::new(self, &Region { heaps, ..Region::unbounded() })?.names),
        };
        let mut study =
            Study::new(family, if thesis.grundy { Goal::Value } else { Goal::Outcome(self.convention) }, names)?;
        if let Some(condition) = &thesis.condition {
            study.narrow(condition).map_err(|error| error.within(input::in_condition))?;
        }
        Ok(study)
    }

    /// Looks for a short formula for the losing positions, or for the Grundy values, and then tries to prove it.
    /// The thesis says which positions and parameters it is to speak of. Its claim and numeral system are ignored.
    ///
    /// ```
    /// use jianshi::{Budget, Game, Thesis};
    ///
    /// let game: Game = "param m = 3; n -> n - k if k <= m".parse()?;
    /// let statement = game.guess(&Thesis::default().free("m"), &Budget::default())?;
    /// assert_eq!(statement.formula(), "n % (m + 1) == 0");
    /// assert!(!statement.is_proved() && statement.obligations().is_some());
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input if the thesis does not suit the game. Undecided if no formula is found.
    pub fn guess(&self, thesis: &Thesis, budget: &Budget) -> Result<Statement> {
        let mut study = self.study(self.template.family(thesis.heaps)?, thesis)?;
        let fit = study.guess(Patience::Full, budget)?;
        let mut statement = statement(&study, &fit.formula, &fit.table, Patience::Brief, budget)?;
        if !statement.is_proved() {
            fit.require_reach()?;
        } else if statement.obligations.is_none() {
            // Automata gave the proof, but another solver may check it too.
            statement.obligations = study.obligations(&fit.formula, budget);
        }
        Ok(statement)
    }

    /// Tests a claim on a table, and then tries to prove it as a formula.
    pub(super) fn judge_formula(&self, claim: &str, thesis: &Thesis, budget: &Budget) -> Result<Verdict> {
        let mut study = self.study(self.template.family(thesis.heaps)?, thesis)?;
        let formula = study.read(claim).map_err(|error| error.within(input::in_claim))?;
        let table = study.tabulate(budget)?;
        if let Some(row) = first_fault(&formula, &table, budget)? {
            let mut setting = setting(&study);
            let values = row.numbers[study.signature.numbers()..].iter().map(|&value| value.into());
            setting.parameters.extend(study.family.free.iter().cloned().zip(values));
            let position = study.typed(row).into_iter().map(Into::into).collect();
            let value = thesis.grundy.then(|| (row.answer as u64).into());
            let fault = Refutation { position, loses: row.answer == i64::from(!thesis.grundy), value };
            return Ok(Verdict::Refuted(Counterexample { fault, topic: thesis.topic(), setting }));
        }
        let statement = statement(&study, &formula, &table, Patience::Full, budget)?;
        let Support::Tables(reason) = &statement.support else { return Ok(Verdict::Established(Box::new(statement))) };
        let whole = Extent::of(&table.rows, &table);
        let remedy = if budget.check().is_ok() { Remedy::Nothing } else { Remedy::MoreTime };
        Err(Error::undecided(reason.clone(), remedy)
            .with_reach(|| guesses::claim_holds_on(whole.positions, whole.bounds())))
    }
}

fn setting(study: &Study) -> Setting {
    let signature = &study.signature;
    let names = signature.names[..signature.numbers()].iter().chain(&signature.list).cloned().collect();
    Setting { names, parameters: signature.fixed.clone() }
}

fn statement(
    study: &Study,
    formula: &Formula,
    table: &Table,
    patience: Patience,
    budget: &Budget,
) -> Result<Statement> {
    let standing = study.establish(formula, patience, budget)?;
    let support = match standing.proof {
        Ok(Ground::Automata(law)) if study.goal != Goal::Value => Support::Automata(Certificate::of(&law, budget).ok()),
        Ok(Ground::Automata(_)) => Support::Automata(None),
        Ok(Ground::Z3) => Support::Z3,
        Err(reason) => Support::Tables(reason),
    };
    let (fitted, further) = table.rows.split_at(table.fitted);
    Ok(Statement {
        formula: formula.clone(),
        filter: study.filter.as_ref().map(|filter| filter.text.clone()),
        free: study.family.free.clone(),
        setting: setting(study),
        tested: [Extent::of(fitted, table), Extent::of(further, table)],
        support,
        obligations: standing.obligations,
    })
}
