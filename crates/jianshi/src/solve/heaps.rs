//! The heaps 0, 1, 2, … as a user types them, with what misère play needs of each: its class, or its value.

use dashu_int::UBig;

use super::position::Sum;
use super::scan::exists;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::games::{Arity, Ruleset};
use crate::misere::{Catalog, Class, NimValue, Place, Quotient, Values, can_be_numbered};
use crate::model::{Convention, Cycle};
use crate::text::typed::quoted;
use crate::text::{limits, misere, settings};

/// A heap is kept with its parts, its class, and then as text.
pub(super) const HEAP_BYTES: u128 = 512;

/// Refuses a game whose positions are not typed as single heaps.
pub(super) fn require_heaps(game: &Ruleset) -> Result<()> {
    let name = quoted(&game.name());
    if !can_be_numbered(game) || game.takes_a_list() {
        Err(misere::needs_plain_play(name).into())
    } else if matches!(game.form().arity, Arity::Heaps | Arity::Fixed { typed: 1, .. }) {
        Ok(())
    } else {
        Err(misere::needs_one_heap(name).into())
    }
}

pub(super) struct TypedHeaps {
    sum: Sum,
    max: u64,
}

impl TypedHeaps {
    pub(super) fn new(game: &Ruleset, max: u64) -> Self {
        Self { sum: Sum::of(game.clone(), Convention::Misere), max }
    }

    /// Refuses more heaps than can be listed.
    pub(super) fn check_size(&self, budget: &Budget) -> Result<()> {
        budget.reserve(HEAP_BYTES * u128::from(self.max), limits::the_rows)
    }

    /// The parts that a heap stands for, unless it is illegal. Only a `start` rule makes them other than the heap.
    pub(super) fn places(&mut self, heap: u64, catalog: &mut Catalog, budget: &Budget) -> Result<Option<Vec<Place>>> {
        if !exists(&self.sum.terms[0], &[heap])? {
            return Ok(None);
        }
        self.sum.parts.clear();
        self.sum.push_parts(&[heap.into()])?;
        let places = self.sum.parts.iter().map(|part| catalog.place(0, &self.sum.terms[0], &part.coords, budget));
        places.collect::<Result<_>>().map(Some)
    }

    /// The value of every heap, unless some heap is not tame.
    pub(super) fn tame_values(
        &mut self,
        catalog: &mut Catalog,
        values: &mut Vec<Values>,
        budget: &Budget,
    ) -> Result<Option<Vec<Option<NimValue>>>> {
        self.check_size(budget)?;
        let mut meter = Meter::new(budget);
        let mut found = Vec::new();
        for heap in 0..=self.max {
            meter.advance(256 + heap / 4, heap, self.max)?;
            let places = self.places(heap, catalog, budget)?;
            values.resize_with(catalog.games.len(), Values::default);
            let mut total = NimValue::default();
            for &Place { game, number } in places.iter().flatten() {
                values[game].reach(&catalog.games[game], number, budget)?;
                match values[game].get(number) {
                    Some(value) if values[game].is_tame(number) => total = total.plus(value),
                    _ => return Ok(None),
                }
            }
            found.push(places.map(|_| total));
        }
        Ok(Some(found))
    }
}

/// The classes of the heaps up to some maximum.
pub(super) struct Classification {
    /// `None` for an illegal heap. With a cycle, they end with its first period.
    pub(super) classes: Vec<Option<Class>>,
    pub(super) cycle: Option<Cycle>,
}

/// The last heap that is solved, as a sentence and as a key of the JSON.
fn with_progress(error: Error, heaps: usize, quotient: &Quotient) -> Error {
    let Some(last) = heaps.checked_sub(1) else { return error };
    let order = quotient.monoid().order();
    error.with_reach(|| misere::solved_up_to(last, order)).with_lead("solved_up_to", last.to_string().into())
}

impl Classification {
    /// The largest word as `max` asks for all heaps, which needs a period.
    pub(super) fn new(quotient: &mut Quotient, game: &Ruleset, max: u64, budget: &Budget) -> Result<Self> {
        let may_have_a_period = game.form().arity == Arity::Heaps
            && !game.starts_from(1)
            && game.program(1).is_ok_and(|program| program.heap_rules().is_some());
        if may_have_a_period {
            Self::of_a_row(quotient, game, max, budget)
        } else if max == u64::MAX {
            Err(Error::undecided(
                misere::no_theorem(quoted(&game.name())),
                Remedy::Instead(misere::give_max(settings::max())),
            ))
        } else {
            Self::one_by_one(quotient, TypedHeaps::new(game, max), budget)
        }
    }

    fn of_a_row(quotient: &mut Quotient, game: &Ruleset, max: u64, budget: &Budget) -> Result<Self> {
        let place = quotient.catalog.place(0, game, &[UBig::from(max)], budget)?;
        quotient
            .cover(&[place], budget)
            .map_err(|error| with_progress(error, quotient.classes(place.game).len(), quotient))?;
        quotient.test(place.game);
        let cycle = quotient.cycle(place.game);
        let classes = quotient.classes(place.game);
        let classes = &classes[..cycle.map_or(classes.len(), |cycle| cycle.span() as usize)];
        Ok(Self { classes: classes.iter().copied().map(Some).collect(), cycle })
    }

    fn one_by_one(quotient: &mut Quotient, mut heaps: TypedHeaps, budget: &Budget) -> Result<Self> {
        heaps.check_size(budget)?;
        let mut meter = Meter::new(budget);
        let mut all = Vec::new();
        for heap in 0..=heaps.max {
            let mut cover = || {
                meter.advance(256 + heap / 4, heap, heaps.max)?;
                let places = heaps.places(heap, &mut quotient.catalog, budget)?;
                quotient.cover(places.as_deref().unwrap_or_default(), budget).map(|()| places)
            };
            let places = cover().map_err(|error| with_progress(error, all.len(), quotient))?;
            all.push(places);
        }
        // Classes change as the quotient grows, so they are read last.
        let product = |places: Vec<Place>| {
            places.into_iter().fold(0, |product, place| quotient.times(quotient.class(place), product))
        };
        Ok(Self { classes: all.into_iter().map(|places| places.map(product)).collect(), cycle: None })
    }
}
