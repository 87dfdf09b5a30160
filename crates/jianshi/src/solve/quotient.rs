//! The misère quotient of one game's heaps, and their genera, for whoever asks for those themselves.

use std::sync::Arc;

use super::heaps::{Classification, TypedHeaps};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::games::nim::Nim;
use crate::games::{Arity, Ruleset};
use crate::misere::{Catalog, Class, Genus, GenusSearch, Monoid, Place, Quotient, Values, can_be_numbered};
use crate::model::{Cycle, Words};
use crate::text::typed::quoted;
use crate::text::{Message, methods, misere};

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

fn require_heaps(game: &Ruleset) -> Result<()> {
    let name = quoted(&game.name());
    if !can_be_numbered(game) || game.takes_a_list() {
        Err(misere::needs_plain_play(name).into())
    } else if matches!(game.form().arity, Arity::Heaps | Arity::Fixed { typed: 1, .. }) {
        Ok(())
    } else {
        Err(misere::needs_one_heap(name).into())
    }
}

/// Of the heaps up to `max`. The largest word asks for all.
pub(crate) fn find_quotient(game: &Ruleset, max: u64, budget: &Budget) -> Result<HeapQuotient> {
    require_heaps(game)?;
    let mut quotient = Quotient::default();
    let Classification { classes, cycle } =
        budget.trial(methods::quotient, || Classification::new(&mut quotient, game, max, budget))?;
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

type Genera = Vec<Option<Genus>>;

/// Adds to the genera of the first heaps, up to `max`.
type GenusMethod = fn(&Ruleset, u64, &mut Genera, &Budget) -> Result<()>;

fn genera_if_tame(game: &Ruleset, max: u64, genera: &mut Genera, budget: &Budget) -> Result<()> {
    if let Some(values) = TypedHeaps::new(game, max).tame_values(&mut Catalog::default(), &mut Vec::new(), budget)? {
        *genera = values.into_iter().map(|value| value.map(Genus::of_tame)).collect();
        return Ok(());
    }
    Err(Error::undecided(misere::not_tame(), Remedy::Nothing))
}

fn genera_by_search(game: &Ruleset, max: u64, genera: &mut Genera, budget: &Budget) -> Result<()> {
    let mut heaps = TypedHeaps::new(game, max);
    let mut catalog = Catalog::of_reached_parts();
    let mut search = GenusSearch::default();
    for heap in genera.len() as u64..=max {
        budget.advance(heap, max)?;
        let Some(places) = heaps.places(heap, &mut catalog, budget)? else {
            genera.push(None);
            continue;
        };
        let numbers: Vec<u64> = places.iter().map(|place| place.number).collect();
        genera.push(Some(search.genus(&catalog.games[0], &numbers, &budget.less(catalog.bytes()))?));
    }
    Ok(())
}

/// In a joint quotient with as many Nim heaps as the misère values need.
fn genera_by_quotient(game: &Ruleset, max: u64, genera: &mut Genera, budget: &Budget) -> Result<()> {
    let mut heaps = TypedHeaps::new(game, max);
    let mut quotient = Quotient::default();
    let mut values: Vec<Values> = Vec::new();
    let mut nim = quotient.catalog.place(1, &Ruleset::Nim(Nim::UNLIMITED), &[2u8.into()], budget)?;
    for heap in genera.len() as u64..=max {
        budget.advance(heap, max)?;
        let Some(mut places) = heaps.places(heap, &mut quotient.catalog, budget)? else {
            genera.push(None);
            continue;
        };
        values.resize_with(quotient.catalog.games.len(), Values::default);
        let mut grundy = 0;
        for &Place { game, number } in &places {
            values[game].reach(&quotient.catalog.games[game], number, budget)?;
            grundy ^= values[game].get(number).unwrap_or_default().grundy();
        }
        let parts = places.len();
        let genus = loop {
            places.truncate(parts);
            places.push(nim);
            quotient.cover(&places, budget)?;
            let class =
                places[..parts].iter().fold(0, |product, &place| quotient.times(quotient.class(place), product));
            match Genus::of_class(grundy, class, quotient.classes(nim.game), &quotient) {
                Some(genus) => break genus,
                None => nim.number += 1,
            }
        };
        genera.push(Some(genus));
    }
    Ok(())
}

/// The genus of each heap up to `max`, or `None` for an illegal one.
pub(crate) fn find_genera(game: &Ruleset, max: u64, budget: &Budget) -> Result<Genera> {
    /// The steps of each method: a hundredth of a second, a few seconds, and all that it takes.
    const QUICK: u64 = 1 << 22;
    const LONG: u64 = 1 << 29;
    const ALL: u64 = u64::MAX;
    let tame: (fn() -> Message, GenusMethod) = (methods::tameness, genera_if_tame);
    let search: (fn() -> Message, GenusMethod) = (methods::search_of_sums, genera_by_search);
    let quotient: (fn() -> Message, GenusMethod) = (methods::quotient, genera_by_quotient);
    require_heaps(game)?;
    TypedHeaps::new(game, max).check_size(budget)?;
    let mut genera = Vec::new();
    let mut ending = Ok(());
    for ((name, method), steps) in
        [(tame, ALL), (search, QUICK), (quotient, LONG), (search, LONG), (quotient, 16 * LONG), (search, ALL)]
    {
        let limited = if steps == ALL { budget.clone() } else { budget.clone().steps(steps) };
        ending = budget.trial(name, || method(game, max, &mut genera, &limited));
        if !ending.as_ref().is_err_and(|error| error.is_undecided() && budget.check().is_ok()) {
            break;
        }
    }
    match (ending, genera.len().checked_sub(1)) {
        (Ok(()), _) => Ok(genera),
        (Err(error), Some(last)) => Err(error.with_reach(|| misere::genus_known_up_to(last))),
        (Err(error), None) => Err(error),
    }
}
