//! A game in which some parameters are variables.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::{Ruleset, written};
use crate::error::Result;
use crate::lang;
use crate::lang::script::{Arguments, Script};
use crate::text::rules;
use crate::text::typed::quoted;

#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// One of its games, which shows the form of them all.
    pub(crate) game: Ruleset,
    pub(crate) source: String,
    pub(super) numbers: Vec<(String, UBig)>,
    pub(super) lists: Vec<(String, String)>,
    pub(crate) free: Vec<String>,
}

impl Family {
    /// Just this game, on so many coordinates.
    pub(crate) fn of(game: &Ruleset, coordinates: usize) -> Self {
        let given = |(name, value): (String, IBig)| Some((name, UBig::try_from(value).ok()?));
        Self {
            game: game.clone(),
            source: game.rules(coordinates),
            numbers: game.parameters().into_iter().filter_map(given).collect(),
            lists: Vec::new(),
            free: Vec::new(),
        }
    }

    /// Makes a parameter a variable too.
    pub(crate) fn set_free(&mut self, name: &str) -> Result<()> {
        let known = lang::parameter_names(&self.source)?;
        if known.is_empty() {
            return Err(rules::no_parameters(quoted(name)).into());
        } else if !known.iter().any(|known| known == name) {
            return Err(rules::unknown_parameter(quoted(name), quoted(&known.join(", "))).into());
        }
        if !self.free.iter().any(|free| free == name) {
            self.free.push(name.to_owned());
        }
        Ok(())
    }

    /// The parameters that are numbers and have a value.
    pub(crate) fn fixed(&self) -> Vec<(String, IBig)> {
        let mut fixed = self.game.parameters();
        fixed.retain(|(name, _)| !self.free.contains(name));
        fixed
    }

    /// The numbers in its rules, each once, ascending.
    pub(crate) fn constants(&self) -> Result<Vec<IBig>> {
        let mut constants = lang::literals(&self.source)?;
        constants.extend(self.fixed().into_iter().map(|(_, value)| value));
        for (_, list) in &self.lists {
            constants.extend(lang::literals(list)?);
        }
        constants.sort_unstable();
        constants.dedup();
        Ok(constants)
    }

    /// The game with these values for the variables.
    pub(crate) fn member(&self, values: &[i64]) -> Result<Ruleset> {
        if self.free.is_empty() {
            return Ok(self.game.clone());
        }
        let mut numbers = self.numbers.clone();
        numbers.retain(|(name, _)| !self.free.contains(name));
        numbers.extend(self.free.iter().cloned().zip(values.iter().map(|value| value.unsigned_abs().into())));
        written::compile(
            self.game.name(),
            &self.source,
            &Arguments { numbers: &numbers, lists: &self.lists, free: &[] },
        )
    }

    /// Its rules as they were written.
    pub(crate) fn script(&self) -> Result<Arc<Script>> {
        match &self.game {
            Ruleset::Script(game) if self.free.is_empty() => Ok(Arc::clone(&game.script)),
            _ => {
                Script::open(&self.source, &Arguments { numbers: &self.numbers, lists: &self.lists, free: &self.free })
                    .map(Arc::new)
            }
        }
    }
}
