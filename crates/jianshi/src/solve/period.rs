//! The period of a game's values: by a built-in game's theorem, or proved from the first values.

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::{Arity, Ruleset};
use crate::model::Cycle;
use crate::sequence::{Pause, Periodicity, Sequence};
use crate::text::typed::quoted;
use crate::text::{limits, methods, periods, settings};

/// G(n + period) = G(n) + saltus for every n from the preperiod on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProvedPeriod {
    pub(crate) preperiod: UBig,
    pub(crate) period: UBig,
    pub(crate) saltus: UBig,
    /// The largest heap whose value the proof rests on, unless a theorem needs none.
    pub(crate) proved_from: Option<u64>,
}

impl ProvedPeriod {
    fn of(sequence: &Sequence) -> Option<Self> {
        let periodicity = sequence.law()?;
        let Cycle { preperiod, period, saltus } = periodicity.cycle();
        let proved_from = matches!(periodicity, Periodicity::Cycle(_)).then(|| sequence.len() - 1);
        Some(Self { preperiod: preperiod.into(), period: period.into(), saltus: saltus.into(), proved_from })
    }
}

/// The values of single heaps as the user types them, if a periodicity theorem covers the game.
pub(crate) fn heap_sequence(game: &Ruleset) -> Option<Sequence> {
    Sequence::new(game.written().filter(|program| program.start.is_none())?)
}

/// Proves the period from the heaps up to `max`. The `sequence` is the game's, and may have values already.
pub(crate) fn find_period(
    game: &Ruleset,
    sequence: Option<&mut Sequence>,
    max: u64,
    budget: &Budget,
    pause: &mut Pause,
) -> Result<ProvedPeriod> {
    if let Some([preperiod, period, saltus]) = game.period_of_values() {
        return budget.trial(methods::theorem, || Ok(ProvedPeriod { preperiod, period, saltus, proved_from: None }));
    }
    let name = quoted(&game.name());
    let Some(sequence) = sequence else {
        return Err(match game.form().arity {
            Arity::Heaps | Arity::Fixed { typed: 1, .. } => {
                Error::undecided(periods::no_theorem(name), Remedy::Instead(limits::try_values(settings::values())))
            }
            _ => periods::needs_one_heap(name).into(),
        });
    };
    budget.trial(methods::period, || {
        sequence.prove(max.saturating_add(1), budget, pause)?;
        ProvedPeriod::of(sequence).ok_or_else(|| Error::undecided(periods::none_up_to(max), Remedy::LargerMax))
    })
}
