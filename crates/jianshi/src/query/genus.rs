//! The genus of each heap, as an answer.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::game::Game;
use crate::budget::Budget;
use crate::error::Result;
use crate::solve::find_genera;
use crate::text::joined;

/// The Grundy value of a position, and its misère values beside 0, 1, 2, … Nim heaps of two.
/// `Display` writes it as `4^146`, with commas if a value has two digits. It serialises as `values --genus --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus(crate::misere::Genus);

impl Genus {
    /// The value in normal play.
    #[must_use]
    pub fn grundy(&self) -> u64 {
        self.0.grundy.into()
    }

    /// The misère values, up to the two that then alternate for ever.
    #[must_use]
    pub fn misere(&self) -> Vec<u64> {
        self.0.misere.iter().map(|&value| value.into()).collect()
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.0.misere.iter().all(|&value| value < 10) { "" } else { "," };
        write!(formatter, "{}^{}", self.0.grundy, joined(&self.0.misere, separator))
    }
}

impl Serialize for Genus {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("grundy", &self.0.grundy.to_string())?;
        map.serialize_entry("misere", &self.0.misere.iter().map(u32::to_string).collect::<Vec<_>>())?;
        map.end()
    }
}

impl Game {
    /// The genus of each heap from 0 to `max`, or `None` for one that is illegal.
    ///
    /// ```
    /// let genera = "kayles".parse::<jianshi::Game>()?.genus(5, &jianshi::Budget::default())?;
    /// assert_eq!(genera[5].as_ref().map(ToString::to_string).as_deref(), Some("4^146"));
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input unless a position is typed as single heaps. Undecided if the budget runs out.
    pub fn genus(&self, max: u64, budget: &Budget) -> Result<Vec<Option<Genus>>> {
        Ok(find_genera(&self.rules, max, budget)?.into_iter().map(|genus| genus.map(Genus)).collect())
    }
}
