//! The misère quotient of one game's heaps, for whoever asks for the quotient itself.

use std::sync::Arc;

use super::heaps::{Classification, HEAP_BYTES, require_heaps};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::Ruleset;
use crate::misere::{Class, Monoid, Quotient};
use crate::model::{Cycle, Words};
use crate::text::{limits, methods};

/// A quotient with all that its certificate needs.
#[derive(Clone, Debug)]
pub(crate) struct HeapQuotient {
    pub(crate) monoid: Arc<Monoid>,
    /// Of the heaps as they are typed. `None` for an illegal one. With a cycle, they end with its first period.
    pub(crate) classes: Vec<Option<Class>>,
    pub(crate) cycle: Option<Cycle>,
    /// Every part that was worked out, each after its options.
    pub(crate) parts: Vec<(Words, Class)>,
}

/// Of the heaps up to `max`. The largest word asks for all.
pub(crate) fn find_quotient(game: &Ruleset, max: u64, budget: &Budget) -> Result<HeapQuotient> {
    require_heaps(game)?;
    let mut quotient = Quotient::default();
    let Classification { classes, cycle } =
        budget.trial(methods::quotient, || Classification::new(&mut quotient, game, max, budget))?;
    let count: usize = (0..quotient.catalog.games.len()).map(|game| quotient.classes(game).len()).sum();
    budget.reserve(HEAP_BYTES * count as u128, limits::the_rows)?;
    let mut parts = Vec::new();
    let mut seen = hashbrown::HashSet::new();
    for (game, numbered) in quotient.catalog.games.iter().enumerate() {
        for (number, &class) in (0..).zip(quotient.classes(game)) {
            // Small and large heaps of one game may have been numbered apart.
            let is_new = quotient.catalog.games.len() == 1 || seen.insert(numbered.part(number));
            if is_new && numbered.exists(number)? {
                parts.push((numbered.part(number), class));
            }
        }
    }
    Ok(HeapQuotient { monoid: Arc::clone(quotient.monoid()), classes, cycle, parts })
}
