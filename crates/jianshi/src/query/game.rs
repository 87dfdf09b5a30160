//! A game with its play convention.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::games::Ruleset;
pub(crate) use crate::games::template::Template;
#[cfg(feature = "cli")]
pub(crate) use crate::games::template::is_rules;
#[cfg(feature = "cli")]
pub(crate) use crate::lang::MAX_SOURCE_BYTES;
use crate::model::Convention;
use crate::text::{games, scripts};

/// A game, parsed from the text that the command line takes: a name such as `bash:3`, an octal
/// code such as `0.77`, or rules such as `n -> n - k*k`. The library reads no files: pass their text.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) rules: Ruleset,
    pub(crate) convention: Convention,
    /// What it was read from.
    pub(crate) template: Arc<Template>,
}

impl Game {
    pub(crate) fn from_template(mut template: Template) -> Result<Self> {
        if template.holes() > 0 {
            return Err(games::hole_outside_batch().into());
        }
        let rules = template.fill(&[])?;
        Ok(Self { convention: rules.convention(), rules, template: Arc::new(template) })
    }

    /// The same game under the misère convention: whoever cannot move wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { convention: Convention::Misere, ..self }
    }

    /// Refuses a question about Grundy values in misère play, or where the players have different moves.
    pub(super) fn require_normal_play(&self) -> Result<()> {
        Self::require_values(&self.rules, self.convention)
    }

    pub(super) fn require_values(rules: &Ruleset, convention: Convention) -> Result<()> {
        if convention.is_misere() {
            Err(games::no_misere_values().into())
        } else if rules.script().is_some_and(|script| script.has_sides()) {
            Err(scripts::no_values_with_sides().into())
        } else {
            Ok(())
        }
    }

    /// Its rules on so many heaps, or on its usual count, as text that compiles.
    #[cfg(feature = "service")]
    pub(crate) fn source(&self, heaps: Option<usize>) -> String {
        let form = self.rules.form();
        let heaps = if form.arity == crate::games::Arity::Any { heaps.unwrap_or(form.heaps) } else { form.heaps };
        self.rules.rules(heaps.clamp(1, crate::lang::MAX_COORDINATES))
    }
}

/// The parameters of written rules that are numbers, in order, each with its default in decimal.
#[cfg(feature = "cli")]
pub(crate) fn default_parameters(source: &str) -> Result<Vec<(String, String)>> {
    let parameters = match crate::lang::read(source, &[], crate::lang::MAX_COORDINATES) {
        Ok(statements) => statements.parameters,
        Err(error) => crate::lang::script::Script::read(source, &Default::default()).ok_or(error)??.parameters,
    };
    Ok(parameters.into_iter().map(|(name, value)| (name, value.to_string())).collect())
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_template(Template::parse(text)?)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rules.name())
    }
}
