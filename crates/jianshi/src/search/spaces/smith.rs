//! Smith's values of the positions of a finite game that may not end.
//!
//! They are found one value at a time. A position has the value m if it has options of every smaller value, and
//! each of its other options has in turn an option of value m that was found before. How long that takes is the
//! position's *rank*. Positions that never get a value are loopy. Moves to hot positions count for nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::graph::Graph;
use super::keys::Id;
use super::{Space, Worth};
use crate::budget::{Budget, Meter};
use crate::error::Result;

/// A game that reaches more positions, or more moves, is taken to reach infinitely many.
const MOST_POSITIONS: usize = 1 << 21;
const MOST_MOVES: usize = 1 << 25;

#[derive(Clone, Copy)]
struct Label {
    value: u32,
    rank: u32,
}

#[derive(Default)]
pub(crate) struct Smith {
    graph: Graph,
    /// For the positions that are done with, which lead only to each other.
    labels: Vec<Option<Label>>,
}

impl Smith {
    pub(crate) fn bytes(&self) -> u64 {
        self.graph.bytes()
    }

    /// `None` if the position reaches too many others.
    pub(crate) fn worth(&mut self, space: &mut impl Space, position: &[i64], budget: &Budget) -> Result<Option<Worth>> {
        let id = self.graph.id(position, budget)?;
        if id as usize >= self.labels.len() {
            let labelled = self.explore(space, budget);
            if !matches!(labelled, Ok(true)) {
                *self = Self::default();
                // Where only the memory or the size of the numbers has run out, fewer positions may still decide.
                return match labelled {
                    Err(error) if !error.is_undecided() || budget.check().is_err() => Err(error),
                    _ => Ok(None),
                };
            }
        }
        Ok(Some(match self.labels[id as usize] {
            _ if self.graph.nodes[id as usize].is_hot => Worth::Hot,
            Some(Label { value, rank }) => Worth::Heap { value, rank },
            None => Worth::Loopy { option_values: self.options(id).filter_map(|option| self.value(option)).collect() },
        }))
    }

    fn explore(&mut self, space: &mut impl Space, budget: &Budget) -> Result<bool> {
        let first = self.labels.len();
        let mut next = first;
        while next < self.graph.nodes.len() {
            if self.graph.nodes.len() > MOST_POSITIONS || self.graph.size() > MOST_MOVES {
                return Ok(false);
            }
            self.graph.expand(space, next as Id, budget)?;
            next += 1;
        }
        self.labels.resize(next, None);
        self.label(first as Id, &mut Meter::new(budget)).map(|()| true)
    }

    fn options(&self, id: Id) -> impl Iterator<Item = Id> {
        self.graph.options(id).iter().copied().filter(|&option| !self.graph.nodes[option as usize].is_hot)
    }

    fn value(&self, id: Id) -> Option<u32> {
        self.labels[id as usize].map(|label| label.value)
    }

    /// Labels the positions from `first` on.
    fn label(&mut self, first: Id, meter: &mut Meter) -> Result<()> {
        let is_cool = |id: &Id| !self.graph.nodes[*id as usize].is_hot;
        // Those that have no value yet, and options of all the values so far.
        let mut eligible: Vec<Id> = (first..self.labels.len() as Id).filter(is_cool).collect();
        let mut sources: HashMap<Id, Vec<Id>> = HashMap::new();
        for &id in &eligible {
            meter.spend(8 * self.graph.options(id).len() as u64)?;
            self.options(id).for_each(|option| sources.entry(option).or_default().push(id));
        }
        let older: Vec<Id> = sources.keys().copied().filter(|&id| id < first).collect();
        for value in 0.. {
            if eligible.is_empty() {
                break;
            }
            let reverting = self.find_value(value, &eligible, &older, &sources, meter)?;
            eligible.retain(|id| self.labels[*id as usize].is_none() && reverting.contains(id));
        }
        Ok(())
    }

    /// Labels the positions of one value. Returns those that have an option of it.
    fn find_value(
        &mut self,
        value: u32,
        eligible: &[Id],
        older: &[Id],
        sources: &HashMap<Id, Vec<Id>>,
        meter: &mut Meter,
    ) -> Result<HashSet<Id>> {
        let is_beyond = |smith: &Self, id: Id| smith.value(id).is_none_or(|own| own >= value);
        // Each position that has an option of the value, by that option's rank.
        let mut reverting: BinaryHeap<Reverse<(u32, Id)>> = BinaryHeap::new();
        let announce = |reverting: &mut BinaryHeap<Reverse<(u32, Id)>>, id: Id, rank: u32| {
            reverting.extend(sources.get(&id).into_iter().flatten().map(|&source| Reverse((rank, source))));
        };
        for &id in older {
            meter.spend(8 + self.graph.options(id).len() as u64)?;
            let rank_if_equal =
                |id: Id| self.labels[id as usize].filter(|label| label.value == value).map(|label| label.rank);
            reverting.extend(self.options(id).filter_map(rank_if_equal).min().map(|rank| Reverse((rank, id))));
            if let Some(rank) = rank_if_equal(id) {
                announce(&mut reverting, id, rank);
            }
        }
        // For each eligible position, how many of its options have yet to be answered.
        let mut unanswered: HashMap<Id, usize> = HashMap::new();
        for &id in eligible {
            meter.spend(8 + self.graph.options(id).len() as u64)?;
            unanswered.insert(id, self.options(id).filter(|&option| is_beyond(self, option)).count());
        }
        for &id in eligible.iter().filter(|id| unanswered[*id] == 0) {
            self.labels[id as usize] = Some(Label { value, rank: 0 });
            announce(&mut reverting, id, 0);
        }
        let mut reverted = HashSet::new();
        while let Some(Reverse((rank, id))) = reverting.pop() {
            meter.spend(16)?;
            if !reverted.insert(id) || !is_beyond(self, id) {
                continue;
            }
            for &source in sources.get(&id).into_iter().flatten() {
                meter.spend(4)?;
                let Some(left) = unanswered.get_mut(&source) else { continue };
                *left -= 1;
                if *left == 0 {
                    self.labels[source as usize] = Some(Label { value, rank: rank + 1 });
                    announce(&mut reverting, source, rank + 1);
                }
            }
        }
        Ok(reverted)
    }
}
