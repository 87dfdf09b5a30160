//! Conway's genus: the Grundy value of a position, and its misère values beside 0, 1, 2, … Nim heaps of two.
//!
//! Those values end by alternating. Wild genera do not add up, so a sum's comes from a search through its own
//! options, or from the sets of all the sums of each misère value.

use hashbrown::HashMap;
use jianshi_misere::{Heap, MisereValues, Options, Tower};
use smallvec::SmallVec;

use super::allowance::within;
use super::parts::Parts;
use super::values::{NimValue, Values};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::text::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Genus {
    pub(crate) grundy: u32,
    /// Up to the two that alternate.
    pub(crate) misere: SmallVec<[u32; 4]>,
}

impl Genus {
    /// The last two of the `misere` values alternate.
    fn new(grundy: u32, mut misere: SmallVec<[u32; 4]>) -> Self {
        while misere.len() > 2 && misere[misere.len() - 1] == misere[misere.len() - 3] {
            misere.pop();
        }
        Self { grundy, misere }
    }

    /// Beside a heap of two, any tame position is firm.
    pub(crate) fn of_tame(value: NimValue) -> Self {
        let grundy = value.grundy();
        Self::new(grundy, [value.misere(), grundy ^ 2, grundy].into_iter().collect())
    }

    fn beside(&self, twos: usize) -> u32 {
        let tail = self.misere.len() - 2;
        self.misere[if twos < tail { twos } else { tail + (twos - tail) % 2 }]
    }

    /// A heap of two can be cut to one or to nothing, which changes the last bit of the misère value or not.
    fn of_options(options: &[&Self]) -> Self {
        let mex = |values: &mut dyn Iterator<Item = u32>| {
            let mut values: SmallVec<[u32; 32]> = values.collect();
            values.sort_unstable();
            values.into_iter().fold(0, |least, value| least + u32::from(value == least))
        };
        let first = if options.is_empty() { 1 } else { mex(&mut options.iter().map(|option| option.misere[0])) };
        let mut misere: SmallVec<[u32; 4]> = smallvec::smallvec![first];
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0).max(2);
        while misere.len() <= settled || misere[misere.len() - 1] != misere[misere.len() - 3] {
            let (twos, before) = (misere.len(), misere[misere.len() - 1]);
            misere.push(mex(&mut options.iter().map(|option| option.beside(twos)).chain([before, before ^ 1])));
        }
        Self::new(mex(&mut options.iter().map(|option| option.grundy)), misere)
    }
}

/// The genera of these sums of numbered parts, by way of all the sums of those parts and of Nim heaps of two.
pub(crate) fn genera_together(parts: &Parts, sums: &[Vec<u64>], budget: &Budget) -> Result<Vec<Genus>> {
    let mut meter = Meter::new(budget);
    let mut tower = Tower::default();
    let mut nim = vec![Heap::default()];
    for _ in 1..=2 {
        let mut options = Options::default();
        nim.iter().for_each(|&smaller| options.push([smaller]));
        nim.push(tower.push(options));
    }
    let last = sums.iter().flatten().copied().max().unwrap_or(0);
    let mut heaps = Vec::new();
    parts.add_to(&mut tower, &mut heaps, last as usize + 1, budget, &mut meter)?;
    let mut misere_values = MisereValues::new(tower);
    let mut values = Values::default();
    values.reach(parts, last, budget)?;
    let genus = |sum: &Vec<u64>| {
        let grundy = sum.iter().fold(0, |total, &number| total ^ values.get(number).unwrap_or_default().grundy());
        let sum: Vec<Heap> = sum.iter().map(|&number| heaps[number as usize]).collect();
        let misere = within(budget, &mut meter, values.bytes(), |effort| misere_values.beside(&sum, nim[2], effort))?;
        Ok(Genus::new(grundy, misere.into()))
    };
    sums.iter().map(genus).collect()
}

/// The numbers of some parts that have a move, ascending.
type Multiset = SmallVec<[u32; 6]>;

/// A search through the sums of one game's parts.
#[derive(Default)]
pub(crate) struct GenusSearch {
    options: Vec<Vec<Multiset>>,
    known: HashMap<Multiset, Genus>,
    bytes: u128,
}

impl GenusSearch {
    fn multiset(&self, numbers: impl Iterator<Item = u32>) -> Multiset {
        let mut sum: Multiset = numbers.filter(|&number| !self.options[number as usize].is_empty()).collect();
        sum.sort_unstable();
        sum
    }

    fn list_options(&mut self, parts: &Parts, budget: &Budget, meter: &mut Meter) -> Result<()> {
        let mut options = Vec::new();
        let mut pieces = Vec::new();
        parts.each_run(self.options.len() as u64, budget, meter, |run, meter| {
            for index in 0..run.count {
                meter.spend(16)?;
                budget.reserve_so_far(self.bytes + 96 * options.len() as u128, limits::the_search)?;
                run.write_option(index, &mut pieces);
                options.push(self.multiset(pieces.iter().map(|&piece| piece as u32)));
            }
            Ok(())
        })?;
        options.sort_unstable();
        options.dedup();
        options.shrink_to_fit();
        self.bytes += options.iter().map(|option| 48 + 4 * option.len() as u128).sum::<u128>() + 64;
        self.options.push(options);
        Ok(())
    }

    /// The sums that one move leads to.
    fn next<'a>(&'a self, sum: &'a Multiset) -> impl Iterator<Item = Multiset> {
        let places = (0..sum.len()).filter(|&place| place == 0 || sum[place] != sum[place - 1]);
        places.flat_map(move |place| {
            self.options[sum[place] as usize].iter().map(move |option| {
                let mut next: Multiset = sum[..place].iter().chain(&sum[place + 1..]).chain(option).copied().collect();
                next.sort_unstable();
                next
            })
        })
    }

    /// The genus of a sum of numbered parts.
    pub(crate) fn genus(&mut self, parts: &Parts, sum: &[u64], budget: &Budget) -> Result<Genus> {
        let mut meter = Meter::new(budget);
        while sum.iter().any(|&number| number >= self.options.len() as u64) {
            self.list_options(parts, budget, &mut meter)?;
        }
        let root = self.multiset(sum.iter().map(|&number| number as u32));
        let mut stack = vec![root.clone()];
        while let Some(sum) = stack.last().cloned() {
            if self.known.contains_key(&sum) {
                stack.pop();
                continue;
            }
            let depth = stack.len();
            let mut options = Vec::new();
            for next in self.next(&sum) {
                meter.spend(32 + next.len() as u64)?;
                match self.known.get(&next) {
                    Some(genus) => options.push(genus),
                    None => stack.push(next),
                }
                let stacked = stack.len() as u128 * (96 + 4 * sum.len() as u128);
                budget.reserve_so_far(self.bytes + stacked, limits::the_search)?;
            }
            if stack.len() == depth {
                let genus = Genus::of_options(&options);
                self.bytes += 4 * size_of::<(Multiset, Genus)>() as u128 + 4 * sum.len() as u128;
                self.known.insert(sum, genus);
            }
        }
        Ok(self.known[&root].clone())
    }
}
