//! The period of a game's values, as an answer.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::game::Game;
use super::run::{LongRun, Snapshot};
use crate::budget::Budget;
use crate::error::Result;
use crate::explain::period_statement;
use crate::model::Evidence;
use crate::number::Number;
use crate::sequence::Sequence;
use crate::solve::{ProvedPeriod, find_period};
use crate::text::{Language, answers, periods};

/// How the Grundy values of single heaps repeat: G(n + period) = G(n) + saltus for every n from the
/// preperiod on. It serialises as `period --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period(pub(super) ProvedPeriod);

impl Period {
    /// The least heap from which the values repeat.
    #[must_use]
    pub fn preperiod(&self) -> Number {
        Number(self.0.preperiod.clone())
    }

    /// The least period.
    #[must_use]
    pub fn period(&self) -> Number {
        Number(self.0.period.clone())
    }

    /// By how much the values rise in a period. It is 0 unless they rise without end, as in Nim.
    #[must_use]
    pub fn saltus(&self) -> Number {
        Number(self.0.saltus.clone())
    }

    /// What the answer rests on.
    #[must_use]
    pub fn evidence(&self) -> Evidence {
        if self.0.proved_from.is_some() { Evidence::Proved } else { Evidence::Theorem }
    }

    /// The period in words, and how it is known.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        let reason = self.0.proved_from.map_or_else(answers::by_theorem, periods::proved_from);
        format!(
            "{}\n{}",
            period_statement(&self.0.preperiod, &self.0.period, &self.0.saltus).text(language),
            reason.text(language)
        )
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, number) in [("preperiod", &self.0.preperiod), ("period", &self.0.period), ("saltus", &self.0.saltus)]
        {
            map.serialize_entry(key, &number.to_string())?;
        }
        map.serialize_entry("evidence", &self.evidence())?;
        map.end()
    }
}

impl Game {
    /// The least period of the values of single heaps, proved from the heaps up to `max`, or from
    /// as many as the budget allows.
    ///
    /// ```
    /// let period = "0.77".parse::<jianshi::Game>()?.period(None, &jianshi::Budget::default())?;
    /// assert_eq!((period.preperiod().to_u64(), period.period().to_u64()), (Some(71), Some(12)));
    /// # Ok::<(), jianshi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Bad input under the misère convention, or if a position has several numbers. Undecided if no
    /// periodicity theorem covers the rules, or if those heaps prove no period.
    pub fn period(&self, max: Option<u64>, budget: &Budget) -> Result<Period> {
        self.period_in(&mut LongRun::for_period(self), max.unwrap_or(u64::MAX), budget, &mut |_| Ok(()))
    }

    /// The same in a `run` that may have been resumed, and that calls `pause` now and then.
    pub(crate) fn period_in(
        &self,
        run: &mut LongRun,
        max: u64,
        budget: &Budget,
        pause: &mut dyn FnMut(Snapshot) -> Result<()>,
    ) -> Result<Period> {
        self.require_normal_play()?;
        let mut pause = |sequence: &Sequence| pause(Snapshot(sequence));
        find_period(&self.rules, run.0.as_mut(), max, budget, &mut pause).map(Period)
    }
}
