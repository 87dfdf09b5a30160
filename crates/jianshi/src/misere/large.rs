//! In many games a sum with a large heap has the same outcome in misère play as in normal play.
//!
//! Let that be so of every sum of heaps up to M that has a heap above r, which the pairs of a class and a Grundy value
//! show. Let moves take at most t and leave at most k parts, and let M ≥ k·r + t. Then a heap above M has a move, and
//! each leaves a part above r. By induction, every sum with a heap above M plays normally.

use hashbrown::HashSet;
use jianshi_misere::Class;

use super::parts::Place;
use super::quotient::{Quotient, last_of_each_game};
use super::values::Values;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::lang::HeapRules;
use crate::text::misere;

/// What has been shown of one game.
#[derive(Clone, Copy)]
struct Extent {
    /// It speaks of the parts before this one.
    parts: u64,
    /// And of all, if sums with a heap above this play normally.
    normal_above: Option<u64>,
}

#[derive(Default)]
pub(crate) struct LargeHeaps {
    pub(crate) quotient: Quotient,
    pub(crate) values: Vec<Values>,
    shown: Vec<Extent>,
}

fn has_bounded_moves(rules: &HeapRules) -> bool {
    rules.endless.is_empty() && (!rules.takes.is_empty() || rules.most_parts() > 1)
}

impl LargeHeaps {
    pub(crate) fn bytes(&self) -> u64 {
        self.quotient.bytes() + self.values.iter().map(Values::bytes).sum::<u64>()
    }

    /// If this sum has been shown to play normally, a size that one of its heaps exceeds, and that suffices.
    pub(crate) fn normal_above(&self, places: &[Place]) -> Option<u64> {
        let mut found = None;
        for place in places {
            let Extent { parts, normal_above } = *self.shown.get(place.game)?;
            if place.number >= parts {
                found = found.max(Some(normal_above?));
            }
        }
        found
    }

    /// The class and the Grundy value of every sum of the parts so far.
    fn pairs(&self, budget: &Budget, meter: &mut Meter) -> Result<Vec<(Class, u32)>> {
        let mut pairs = vec![(0, 0)];
        let mut known: HashSet<(Class, u32)> = pairs.iter().copied().collect();
        for game in 0..self.values.len() {
            for number in 0..self.values[game].len() {
                let (class, grundy) = self.pair(Place { game, number });
                let mut done = if known.contains(&(class, grundy)) { pairs.len() } else { 0 };
                while let Some(&(other, value)) = pairs.get(done) {
                    meter.spend(4)?;
                    budget.reserve_so_far(64 * pairs.len() as u128, misere::the_quotient)?;
                    let sum = (self.quotient.times(class, other), grundy ^ value);
                    pairs.extend(known.insert(sum).then_some(sum));
                    done += 1;
                }
            }
        }
        Ok(pairs)
    }

    fn pair(&self, place: Place) -> (Class, u32) {
        (self.quotient.class(place), self.values[place.game].get(place.number).unwrap_or_default().grundy())
    }

    fn extent(&self, game: usize, pairs: &[(Class, u32)], meter: &mut Meter) -> Result<Extent> {
        let parts = self.values[game].len();
        let rules = self.quotient.catalog.games[game].heap_rules();
        let Some(rules) = rules.filter(|rules| has_bounded_moves(rules) && parts >= rules.threshold) else {
            return Ok(Extent { parts, normal_above: None });
        };
        let mut tried = HashSet::new();
        let mut last_abnormal = 0;
        for number in (1..parts).rev() {
            let (class, grundy) = self.pair(Place { game, number });
            if !tried.insert((class, grundy)) {
                continue;
            }
            meter.spend(pairs.len() as u64)?;
            let loses = |other: Class| self.quotient.monoid().loses(self.quotient.times(class, other));
            if pairs.iter().any(|&(other, value)| loses(other) != (value == grundy)) {
                last_abnormal = number;
                break;
            }
        }
        let is_enough = parts > rules.most_parts() as u64 * last_abnormal + rules.reach();
        Ok(Extent { parts, normal_above: is_enough.then_some(last_abnormal) })
    }

    fn examine(&mut self, budget: &Budget, meter: &mut Meter) -> Result<()> {
        self.values.resize_with(self.quotient.catalog.games.len(), Values::default);
        for (game, values) in self.values.iter_mut().enumerate() {
            if let Some(last) = self.quotient.classes(game).len().checked_sub(1) {
                values.reach(&self.quotient.catalog.games[game], last as u64, budget)?;
            }
        }
        let pairs = self.pairs(&budget.less(self.bytes()), meter)?;
        self.shown = (0..self.values.len()).map(|game| self.extent(game, &pairs, meter)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Takes in parts until the sum is shown to play normally. False if none of its heaps is large enough for that.
    pub(crate) fn show(&mut self, places: &[Place], budget: &Budget) -> Result<bool> {
        let mut meter = Meter::new(budget);
        let places = last_of_each_game(places);
        let games = &self.quotient.catalog.games;
        if !places.iter().any(|place| games[place.game].heap_rules().is_some_and(has_bounded_moves)) {
            return Ok(false);
        }
        let mut examined = 0;
        while self.normal_above(&places).is_none() {
            let Some(Place { game, .. }) = self.quotient.most_behind(places.iter().copied()) else { return Ok(false) };
            self.quotient.advance(game, budget, &mut meter)?;
            // Growing is the slow step, so this looks before each.
            let parts = self.quotient.classes(game).len();
            if parts > examined + examined / 8 || self.quotient.is_growing() {
                examined = parts;
                self.examine(budget, &mut meter)?;
            }
        }
        Ok(true)
    }
}
