//! Retrograde analysis of a game that may not end, and may reach infinitely many positions.
//!
//! Positions are met breadth first. Each win or loss that they force is passed back along the moves at once. When all
//! that can be reached through unsettled positions has been seen, those are draws.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::Space;
use super::graph::Graph;
use super::keys::Id;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::Convention;
use crate::model::OutcomeClass::{self, Draw, Loss, Win};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct State {
    class: Option<OutcomeClass>,
    /// How many of its options are not known to win.
    hopes: u32,
    /// The first of the moves that lead to it.
    arrival: u32,
}

/// A move, in the list of those that lead to one position.
#[derive(Clone, Copy)]
struct Arrival {
    from: Id,
    next: u32,
}

/// One serves one convention.
#[derive(Default)]
pub(crate) struct Retrograde {
    graph: Graph,
    states: Vec<State>,
    arrivals: Vec<Arrival>,
    /// For each position, the moves that a win takes when it is hurried and a loss when it is put off, as far as the
    /// positions that had been seen showed when this was worked out.
    remoteness: Vec<u32>,
}

impl Retrograde {
    pub(crate) fn bytes(&self) -> u64 {
        self.graph.bytes()
    }

    fn make_states(&mut self) {
        self.states.resize(self.graph.nodes.len(), State { class: None, hopes: 0, arrival: NONE });
    }

    fn id(&mut self, position: &[i64], budget: &Budget) -> Result<Id> {
        let id = self.graph.id(position, budget)?;
        self.make_states();
        Ok(id)
    }

    fn class_of(&self, id: Id) -> Option<OutcomeClass> {
        self.states[id as usize].class
    }

    fn sources(&self, id: Id) -> impl Iterator<Item = Id> {
        let arrival = |index: u32| self.arrivals.get(index as usize);
        std::iter::successors(arrival(self.states[id as usize].arrival), move |last| arrival(last.next))
            .map(|arrival| arrival.from)
    }

    /// The class of a position that has been looked at, if no option decides it.
    fn class_by_rule(&self, id: Id, convention: Convention) -> Option<OutcomeClass> {
        let node = self.graph.nodes[id as usize];
        if node.is_hot {
            Some(Win)
        } else if node.is_expanded && self.graph.options(id).is_empty() {
            Some(if convention.is_misere() { Win } else { Loss })
        } else {
            None
        }
    }

    fn expand(&mut self, space: &mut impl Space, id: Id, convention: Convention, budget: &Budget) -> Result<()> {
        let expanded = self.graph.expand(space, id, budget);
        self.make_states();
        expanded?;
        let mut class = self.class_by_rule(id, convention);
        for &option in self.graph.options(id) {
            let state = &mut self.states[option as usize];
            self.arrivals.push(Arrival { from: id, next: state.arrival });
            state.arrival = self.arrivals.len() as u32 - 1;
            match state.class {
                Some(Loss) => class = Some(Win),
                Some(Win) => {}
                _ => self.states[id as usize].hopes += 1,
            }
        }
        if let Some(class) = class.or((self.states[id as usize].hopes == 0).then_some(Loss)) {
            self.settle(id, class);
        }
        Ok(())
    }

    fn settle(&mut self, id: Id, class: OutcomeClass) {
        self.states[id as usize].class = Some(class);
        let mut settled = vec![id];
        while let Some(id) = settled.pop() {
            let is_lost = self.class_of(id) == Some(Loss);
            let mut arrival = self.states[id as usize].arrival;
            while let Some(&Arrival { from, next }) = self.arrivals.get(arrival as usize) {
                let state = &mut self.states[from as usize];
                state.hopes -= u32::from(!is_lost);
                if state.class.is_none() && (is_lost || state.hopes == 0) {
                    state.class = Some(if is_lost { Win } else { Loss });
                    settled.push(from);
                }
                arrival = next;
            }
        }
    }

    /// It goes on until the budget ends if the class needs infinitely many positions.
    pub(crate) fn class(
        &mut self,
        space: &mut impl Space,
        position: &[i64],
        convention: Convention,
        budget: &Budget,
    ) -> Result<OutcomeClass> {
        let root = self.id(position, budget)?;
        let mut meter = Meter::new(budget);
        // A position that is settled meanwhile may cut others off, so the walk starts again whenever it has doubled.
        let mut allowed = 16;
        loop {
            if let Some(class) = self.class_of(root) {
                return Ok(class);
            }
            allowed *= 2;
            let mut met = vec![root];
            let mut is_met: HashSet<Id> = HashSet::from([root]);
            let mut next = 0;
            while next < met.len().min(allowed) && self.class_of(root).is_none() {
                let id = met[next];
                next += 1;
                if !self.graph.nodes[id as usize].is_expanded {
                    self.expand(space, id, convention, budget)?;
                }
                meter.spend(8 + self.graph.options(id).len() as u64)?;
                if self.class_of(id).is_none() {
                    met.extend(
                        self.graph
                            .options(id)
                            .iter()
                            .filter(|&&option| self.class_of(option).is_none() && is_met.insert(option)),
                    );
                }
            }
            if next == met.len() && self.class_of(root).is_none() {
                for id in met {
                    self.states[id as usize].class.get_or_insert(Draw);
                }
            }
        }
    }

    fn measure(&mut self, convention: Convention, meter: &mut Meter) -> Result<()> {
        let ids = 0..self.states.len() as Id;
        let mut remoteness = vec![NONE; self.states.len()];
        let mut hopes: Vec<usize> = ids.clone().map(|id| self.graph.options(id).len()).collect();
        let mut queue = VecDeque::new();
        for id in ids.filter(|&id| self.class_by_rule(id, convention).is_some()) {
            let is_hot = self.graph.nodes[id as usize].is_hot;
            remoteness[id as usize] = is_hot.into();
            if is_hot { queue.push_back(id) } else { queue.push_front(id) }
        }
        while let Some(id) = queue.pop_front() {
            for from in self.sources(id).map(|from| from as usize) {
                meter.spend(2)?;
                hopes[from] -= usize::from(self.class_of(id) == Some(Win));
                if remoteness[from] == NONE && (self.class_of(id) == Some(Loss) || hopes[from] == 0) {
                    remoteness[from] = remoteness[id as usize] + 1;
                    queue.push_back(from as Id);
                }
            }
        }
        self.remoteness = remoteness;
        Ok(())
    }

    /// Looks at every position that could make a known win quicker. A winner who always takes a quickest win comes to
    /// the end, which some other winning move might put off for ever.
    pub(crate) fn hurry(
        &mut self,
        space: &mut impl Space,
        position: &[i64],
        convention: Convention,
        budget: &Budget,
    ) -> Result<()> {
        let root = self.id(position, budget)?;
        let mut meter = Meter::new(budget);
        loop {
            self.measure(convention, &mut meter)?;
            let size = self.graph.size();
            let mut has_expanded = false;
            let mut layer = vec![root];
            // With whether the winner is to move.
            let mut is_met: HashSet<(Id, bool)> = HashSet::from([(root, true)]);
            for depth in 0..self.remoteness[root as usize].saturating_sub(1) {
                let is_winners = depth % 2 == 0;
                let of_use = [None, Some(if is_winners { Loss } else { Win })];
                for id in std::mem::take(&mut layer) {
                    if !self.graph.nodes[id as usize].is_expanded && self.graph.size() <= 2 * size {
                        self.expand(space, id, convention, budget)?;
                        has_expanded = true;
                    }
                    meter.spend(8 + self.graph.options(id).len() as u64)?;
                    let options =
                        self.graph.options(id).iter().filter(|&&option| of_use.contains(&self.class_of(option)));
                    layer.extend(options.filter(|&&option| is_met.insert((option, !is_winners))));
                }
            }
            if !has_expanded {
                return Ok(());
            }
        }
    }

    /// After [`Self::hurry`], how many moves are left in an option that is known to lose.
    pub(crate) fn moves_to_lose(&mut self, option: &[i64], budget: &Budget) -> Result<Option<u32>> {
        let id = self.id(option, budget)?;
        Ok(self.remoteness.get(id as usize).copied().filter(|_| self.class_of(id) == Some(Loss)))
    }
}
