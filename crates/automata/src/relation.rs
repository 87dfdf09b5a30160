//! Automata that relate one tuple of numbers to another.

use crate::{Alphabet, Dfa, Effort, Nfa, Result};

/// One step of a [`Relation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The letter of the first tuple.
    pub from: u32,
    /// The letter of the second.
    pub to: u32,
    /// The state after them.
    pub next: u32,
}

/// A deterministic automaton on pairs of letters. State 0 is dead, and state 1 starts if it exists.
#[derive(Clone, Debug)]
pub struct Relation {
    edges: Vec<Vec<Edge>>,
    accepting: Vec<bool>,
}

impl Relation {
    /// Reads the tracks `from` as the first tuple and `to` as the second. Every track of `dfa` must
    /// be in one of them, and they must name no others. A track may occur several times.
    #[must_use]
    pub fn new(dfa: &Dfa, from: &[usize], to: &[usize]) -> Self {
        let [from, to] = [from, to].map(|tracks| dfa.alphabet.read_as(tracks));
        let edges = |state: u32| {
            let live = dfa.row(state).iter().enumerate().filter(|(_, next)| **next != 0);
            let mut edges: Vec<Edge> =
                live.map(|(letter, &next)| Edge { from: from[letter], to: to[letter], next }).collect();
            edges.sort_unstable();
            edges
        };
        Self { edges: (0..=dfa.states()).map(edges).collect(), accepting: dfa.accepting.clone() }
    }

    /// The state before any letter.
    #[must_use]
    pub fn start(&self) -> u32 {
        u32::from(self.edges.len() > 1)
    }

    /// Whether a pair of words may end in this state.
    #[must_use]
    pub fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    /// The steps from a state on one letter of the first tuple.
    #[must_use]
    pub fn edges(&self, state: u32, from: u32) -> &[Edge] {
        let edges = &self.edges[state as usize];
        &edges[edges.partition_point(|edge| edge.from < from)..edges.partition_point(|edge| edge.from <= from)]
    }

    /// The tuples that one of the `relations` takes into `target`. Both tuples have its letters.
    pub fn preimage(relations: &[Self], target: &Dfa, effort: &mut dyn Effort) -> Result<Nfa> {
        type State = (u32, u32, u32);
        let starts = (0..).zip(relations).map(|(index, relation)| (index, relation.start(), target.start()));
        let edges = |&(index, own, other): &State, found: &mut Vec<(u32, State)>| {
            let (edges, row) = (relations[index as usize].edges[own as usize].iter(), target.row(other));
            found.extend(
                edges
                    .map(|edge| (edge.from, (index, edge.next, row[edge.to as usize])))
                    .filter(|(_, after)| after.2 != 0),
            );
        };
        let accepts =
            |&(index, own, other): &State| relations[index as usize].is_accepting(own) && target.is_accepting(other);
        let alphabet: Alphabet = target.alphabet.clone();
        Nfa::explore(alphabet, starts, edges, accepts, effort)
    }
}
