//! The plain definition: every sum that can be reached is listed, and outcomes are passed back until none changes.

use std::collections::{BTreeSet, HashMap};

use jianshi::OutcomeClass::{self, Draw, Loss, Win};

use super::rules::{List, Rules};

/// Some parts beside a Nim heap, with the side to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub parts: Vec<List>,
    pub heap: u64,
    pub side: usize,
}

impl Rules {
    pub fn has_sides(&self) -> bool {
        self.moves.iter().any(|(side, _)| side.is_some())
    }

    pub fn tidy(&self, mut list: List) -> List {
        if self.is_bag {
            list.sort_unstable();
        }
        list
    }

    pub fn is_legal(&self, list: &[u64]) -> bool {
        self.legal.as_ref().is_none_or(|test| test(list))
    }

    pub fn is_won(&self, state: &State) -> bool {
        self.win.as_ref().is_some_and(|test| state.parts.iter().any(|part| test(part)))
    }

    /// Each move among the parts: its part, and the pieces that it leaves.
    pub fn options(&self, state: &State) -> BTreeSet<(usize, Vec<List>)> {
        let mut options = BTreeSet::new();
        for (index, part) in state.parts.iter().enumerate() {
            if self.is_won(state) || self.end.as_ref().is_some_and(|test| test(part)) {
                continue;
            }
            for (_, results) in self.moves.iter().filter(|(side, _)| side.is_none_or(|side| side == state.side)) {
                for pieces in results(part) {
                    let mut pieces: Vec<List> = pieces.into_iter().map(|piece| self.tidy(piece)).collect();
                    pieces.sort();
                    if pieces.iter().all(|piece| self.is_legal(piece)) {
                        options.insert((index, pieces));
                    }
                }
            }
        }
        options
    }

    pub fn after(&self, state: &State, (index, pieces): &(usize, Vec<List>)) -> State {
        let mut parts = state.parts.clone();
        parts.splice(index..=index, pieces.iter().cloned());
        parts.sort();
        State { parts, heap: state.heap, side: if self.has_sides() { 1 - state.side } else { 0 } }
    }

    /// The outcome of all that `root` reaches.
    pub fn outcomes(&self, root: &State) -> HashMap<State, OutcomeClass> {
        let mut states = vec![root.clone()];
        let mut places = HashMap::from([(root.clone(), 0)]);
        let mut successors: Vec<Vec<usize>> = Vec::new();
        while let Some(state) = states.get(successors.len()).cloned() {
            let lowered = (0..state.heap).filter(|_| !self.is_won(&state)).map(|heap| State { heap, ..state.clone() });
            let options = self.options(&state);
            let place = |next: State| {
                *places.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            };
            successors
                .push(options.iter().map(|option| self.after(&state, option)).chain(lowered).map(place).collect());
        }
        let mut classes = vec![Draw; states.len()];
        loop {
            let before = classes.clone();
            for (place, next) in successors.iter().enumerate().rev() {
                if next.iter().any(|&next| classes[next] == Loss) || next.is_empty() && self.is_misere {
                    classes[place] = Win;
                } else if next.iter().all(|&next| classes[next] == Win) {
                    classes[place] = Loss;
                }
            }
            if classes == before {
                return states.into_iter().zip(classes).collect();
            }
        }
    }

    /// The Nim heap beside which the parts lose, which is no more than the count of their moves.
    pub fn value(&self, state: &State) -> Option<u64> {
        let beside = |heap: u64| State { heap, ..state.clone() };
        let most = self.options(state).len() as u64;
        let outcomes = self.outcomes(&beside(most));
        (0..=most).filter(|_| !self.is_won(state)).find(|&heap| outcomes[&beside(heap)] == Loss)
    }
}
