//! The genus of each heap. A search and the sets of values take turns, since either may be the only one that ends.

use super::heaps::{TypedHeaps, require_heaps};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::misere::{Catalog, Genus, GenusSearch, genera_together};
use crate::text::{Message, methods, misere};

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

fn genera_by_sets(game: &Ruleset, max: u64, genera: &mut Genera, budget: &Budget) -> Result<()> {
    let mut heaps = TypedHeaps::new(game, max);
    let mut catalog = Catalog::of_reached_parts();
    let mut meter = Meter::new(budget);
    let mut sums: Vec<Option<Vec<u64>>> = Vec::new();
    for heap in 0..=max {
        meter.advance(heap.saturating_mul(16), heap, max)?;
        let places = heaps.places(heap, &mut catalog, budget)?;
        sums.push(places.map(|places| places.iter().map(|place| place.number).collect()));
    }
    let legal: Vec<Vec<u64>> = sums.iter().flatten().cloned().collect();
    let Some(parts) = catalog.games.first() else { return genera_by_search(game, max, genera, budget) };
    let mut found = genera_together(parts, &legal, &budget.less(catalog.bytes()))?.into_iter();
    *genera = sums.iter().map(|sum| sum.as_ref().and_then(|_| found.next())).collect();
    Ok(())
}

/// The genus of each heap up to `max`, or `None` for an illegal one.
pub(crate) fn find_genera(game: &Ruleset, max: u64, budget: &Budget) -> Result<Genera> {
    /// The steps of the turns: a hundredth of a second, a third, some seconds, and all that it takes.
    const QUICK: u64 = 1 << 22;
    const SHORT: u64 = 1 << 26;
    const LONG: u64 = 1 << 30;
    const ALL: u64 = u64::MAX;
    let tame: (fn() -> Message, GenusMethod) = (methods::tameness, genera_if_tame);
    let search: (fn() -> Message, GenusMethod) = (methods::search_of_sums, genera_by_search);
    let sets: (fn() -> Message, GenusMethod) = (methods::sets_of_values, genera_by_sets);
    let turns = [
        (tame, ALL),
        (search, QUICK),
        (sets, QUICK),
        (search, SHORT),
        (sets, SHORT),
        (search, LONG),
        (sets, 4 * LONG),
        (search, ALL),
    ];
    require_heaps(game)?;
    TypedHeaps::new(game, max).check_size(budget)?;
    let mut genera = Vec::new();
    let mut ending = Ok(());
    for ((name, method), steps) in turns {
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
