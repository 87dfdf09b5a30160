//! The period of a game's values, as an answer.

use dashu_int::UBig;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::game::Game;
use super::report::Evidence;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::{Arity, Ruleset};
use crate::number::Number;
use crate::sequence::{Cycle, Law, Pause, Sequence};
use crate::text::typed::quoted;
use crate::text::{Language, Message, answers, games, periods};

/// How the Grundy values of single heaps repeat: G(n + period) = G(n) + saltus for every n from the
/// preperiod on. It serialises as `period --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    preperiod: UBig,
    period: UBig,
    saltus: UBig,
    /// The largest heap whose value the proof rests on, unless a theorem needs none.
    proved_from: Option<u64>,
}

impl Period {
    /// What a built-in game's theorem says.
    pub(super) fn known(game: &Game) -> Option<Self> {
        let [preperiod, period, saltus] = game.rules.period_of_values()?;
        Some(Self { preperiod, period, saltus, proved_from: None })
    }

    pub(crate) fn of(sequence: &Sequence) -> Option<Self> {
        let law = sequence.law()?;
        let Cycle { preperiod, period, saltus } = law.cycle();
        let proved_from = matches!(law, Law::Cycle(_)).then(|| sequence.len() - 1);
        Some(Self { preperiod: preperiod.into(), period: period.into(), saltus: saltus.into(), proved_from })
    }

    /// The least heap from which the values repeat.
    #[must_use]
    pub fn preperiod(&self) -> Number {
        Number(self.preperiod.clone())
    }

    /// The least period.
    #[must_use]
    pub fn period(&self) -> Number {
        Number(self.period.clone())
    }

    /// By how much the values rise in a period. It is 0 unless they rise without end, as in Nim.
    #[must_use]
    pub fn saltus(&self) -> Number {
        Number(self.saltus.clone())
    }

    /// What the answer rests on.
    #[must_use]
    pub fn evidence(&self) -> Evidence {
        if self.proved_from.is_some() { Evidence::Proved } else { Evidence::Theorem }
    }

    pub(crate) fn statement(&self) -> Message {
        if self.saltus.is_zero() {
            periods::periodic(&self.period, &self.preperiod)
        } else {
            periods::rising(&self.period, &self.preperiod, &self.saltus)
        }
    }

    /// The period in words, and how it is known.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        let reason = self.proved_from.map_or_else(answers::by_theorem, periods::proved_from);
        format!("{}\n{}", self.statement().text(language), reason.text(language))
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, number) in [("preperiod", &self.preperiod), ("period", &self.period), ("saltus", &self.saltus)] {
            map.serialize_entry(key, &number.to_string())?;
        }
        map.serialize_entry("evidence", &self.evidence())?;
        map.end()
    }
}

/// The values of single heaps as the user types them, if a periodicity theorem covers the game.
pub(crate) fn sequence(game: &Game) -> Option<Sequence> {
    let Ruleset::Written(written) = &game.rules else { return None };
    written.program.start.is_none().then(|| Sequence::new(&written.program))?
}

/// Proves the period from the heaps up to `max`. The `sequence` is the game's, and may have values already.
pub(crate) fn find(
    game: &Game,
    sequence: Option<&mut Sequence>,
    max: u64,
    budget: &Budget,
    pause: &mut Pause,
) -> Result<Period> {
    if game.misere {
        return Err(games::no_misere_values().into());
    } else if let Some(period) = Period::known(game) {
        return Ok(period);
    }
    let name = quoted(&game.to_string());
    match (sequence, game.rules.form().arity) {
        (Some(sequence), _) => {
            sequence.prove(max.saturating_add(1), budget, pause)?;
            Period::of(sequence).ok_or_else(|| Error::undecided(periods::none_up_to(max)))
        }
        (None, Arity::Heaps | Arity::Fixed { typed: 1, .. }) => Err(Error::undecided(periods::no_theorem(name))),
        (None, _) => Err(periods::needs_one_heap(name).into()),
    }
}
