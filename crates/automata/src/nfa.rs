//! Automata that guess: what is left when tracks are dropped.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

use crate::cover::Covers;
use crate::minimise::minimal;
use crate::{Alphabet, Dfa, Effort, Result};

/// Fewer sets of states are listed sooner than their members are compared.
const MANY_SETS: usize = 256;

/// A nondeterministic automaton in which every state can still reach an accepting one.
#[derive(Clone, Debug)]
pub struct Nfa {
    alphabet: Alphabet,
    initial: Vec<u32>,
    /// For each state, letters and the states after them.
    edges: Vec<Vec<(u32, u32)>>,
    accepting: Vec<bool>,
}

/// The sets of states that follow one set, for every letter.
struct Successors(Vec<Vec<u32>>);

impl Successors {
    /// Returns the work that it took.
    fn fill(&mut self, nfa: &Nfa, set: &[u32]) -> usize {
        self.0.iter_mut().for_each(Vec::clear);
        for &(letter, after) in set.iter().flat_map(|&state| &nfa.edges[state as usize]) {
            self.0[letter as usize].push(after);
        }
        let tidy = |set: &mut Vec<u32>| {
            let work = 4 + 3 * set.len();
            set.sort_unstable();
            set.dedup();
            work
        };
        self.0.iter_mut().map(tidy).sum()
    }
}

/// A set of states, with a word that has a bit for each, so that most non-subsets fail at once.
struct Set {
    summary: u128,
    states: Vec<u32>,
}

impl Set {
    fn new(states: &[u32]) -> Self {
        Self { summary: states.iter().fold(0, |summary, state| summary | 1 << (state % 127)), states: states.to_vec() }
    }

    fn is_within(&self, other: &Self, work: &mut usize) -> bool {
        if self.summary & !other.summary != 0 || self.states.len() > other.states.len() {
            return false;
        }
        let mut rest = other.states.iter();
        let is_within = self.states.iter().all(|state| rest.find(|other| *other >= state) == Some(state));
        *work += 2 + (other.states.len() - rest.len()) / 2;
        is_within
    }
}

/// The live states that zero letters lead to from the `initial` ones, ascending. They are struck from `is_live`.
fn padded(mut initial: Vec<u32>, edges: &[Vec<(u32, u32)>], is_live: &mut [bool]) -> Vec<u32> {
    initial.retain(|&state| std::mem::take(&mut is_live[state as usize]));
    let mut done = 0;
    while let Some(&state) = initial.get(done) {
        let padded = edges[state as usize].iter().filter(|&&(letter, _)| letter == 0).map(|&(_, after)| after);
        initial.extend(padded.filter(|&after| std::mem::take(&mut is_live[after as usize])));
        done += 1;
    }
    initial.sort_unstable();
    initial
}

impl Nfa {
    /// The states that `edges` reaches from the `starts`. The dropped tracks may be longer than the
    /// others, so whatever zero letters reach is a start too.
    pub(crate) fn explore<S: Copy + Eq + Hash>(
        alphabet: Alphabet,
        starts: impl IntoIterator<Item = S>,
        edges_from: impl Fn(&S, &mut Vec<(u32, S)>),
        accepts: impl Fn(&S) -> bool,
        effort: &mut dyn Effort,
    ) -> Result<Self> {
        let mut states: Vec<S> = starts.into_iter().collect();
        let mut numbers: HashMap<S, u32> = states.iter().copied().zip(0..).collect();
        let (initial, mut edges, mut found, mut total): (Vec<u32>, _, _, _) =
            ((0..states.len() as u32).collect(), Vec::new(), Vec::new(), 0);
        while let Some(state) = states.get(edges.len()) {
            found.clear();
            edges_from(state, &mut found);
            total += 8 + found.len();
            effort.spend(16 + 4 * found.len(), 24 * total)?;
            let mut number = |after: S| {
                *numbers.entry(after).or_insert_with(|| {
                    states.push(after);
                    states.len() as u32 - 1
                })
            };
            edges.push(found.iter().map(|&(letter, after)| (letter, number(after))).collect::<Vec<(u32, u32)>>());
        }
        let accepting: Vec<bool> = states.iter().map(accepts).collect();
        let mut before = vec![Vec::new(); states.len()];
        for (state, edges) in (0u32..).zip(&edges) {
            edges.iter().for_each(|&(_, after)| before[after as usize].push(state));
        }
        let (mut is_live, mut pending) =
            (accepting.clone(), Vec::from_iter((0..states.len()).filter(|&state| accepting[state])));
        while let Some(state) = pending.pop() {
            let earlier = before[state].iter().map(|&earlier| earlier as usize);
            pending.extend(earlier.filter(|&earlier| !std::mem::replace(&mut is_live[earlier], true)));
        }
        edges.iter_mut().for_each(|edges| edges.retain(|&(_, after)| is_live[after as usize]));
        let initial = padded(initial, &edges, &mut is_live);
        Ok(Self { alphabet, initial, edges, accepting })
    }

    /// The automaton that reads each letter of `dfa` as the one that is `kept` of it. The states keep their numbers.
    pub(crate) fn projecting(dfa: &Dfa, alphabet: Alphabet, kept: &[u32]) -> Self {
        let edges = |state: u32| {
            Vec::from_iter(kept.iter().copied().zip(dfa.row(state).iter().copied()).filter(|&(_, after)| after != 0))
        };
        let edges = Vec::from_iter((0..=dfa.states()).map(edges));
        let accepting = Vec::from_iter((0..=dfa.states()).map(|state| dfa.is_accepting(state)));
        let mut is_live = Vec::from_iter((0..=dfa.states()).map(|state| state != 0));
        let initial = padded(vec![dfa.start()], &edges, &mut is_live);
        Self { alphabet, initial, edges, accepting }
    }

    fn accepts_some(&self, set: &[u32]) -> bool {
        set.iter().any(|&state| self.accepting[state as usize])
    }

    /// The same language, by the subset construction.
    pub fn determinise(&self, effort: &mut dyn Effort) -> Result<Dfa> {
        self.subsets(None, effort)
    }

    /// The subset construction. If this is a projection of `whole`, sets are pruned once they are many.
    pub(crate) fn subsets(&self, whole: Option<&Dfa>, effort: &mut dyn Effort) -> Result<Dfa> {
        let letters = self.alphabet.letters();
        let (mut sets, mut numbers) = (VecDeque::from([self.initial.clone()]), HashMap::new());
        let (mut next, mut accepting, mut held) = (vec![0; letters], vec![false], 0);
        let (mut successors, mut covers) = (Successors(vec![Vec::new(); letters]), None);
        numbers.insert(self.initial.clone(), 1);
        while let Some(set) = sets.pop_front() {
            if accepting.len() == MANY_SETS {
                covers = whole.map(Covers::new);
            }
            let mut work = successors.fill(self, &set);
            accepting.push(self.accepts_some(&set));
            for after in &mut successors.0 {
                if let Some(covers) = covers.as_mut().filter(|_| after.len() > 1 && !numbers.contains_key(after)) {
                    work += covers.prune(after);
                }
                let known = if after.is_empty() { Some(0) } else { numbers.get(after).copied() };
                next.push(known.unwrap_or_else(|| {
                    held += 16 + after.len();
                    sets.push_back(after.clone());
                    numbers.insert(after.clone(), numbers.len() as u32 + 1);
                    numbers.len() as u32
                }));
            }
            effort.spend(work, 16 * next.len() + 8 * held + covers.as_ref().map_or(0, Covers::bytes))?;
        }
        minimal(Dfa { alphabet: self.alphabet.clone(), next, accepting }, effort)
    }

    /// Whether it shares a word with `dfa`, which has the same letters.
    pub fn meets(&self, dfa: &Dfa, effort: &mut dyn Effort) -> Result<bool> {
        let mut pending: VecDeque<(u32, u32)> = self.initial.iter().map(|&state| (state, dfa.start())).collect();
        let mut seen: HashSet<(u32, u32)> = pending.iter().copied().collect();
        while let Some((own, other)) = pending.pop_front() {
            if self.accepting[own as usize] && dfa.is_accepting(other) {
                return Ok(true);
            }
            let (edges, row) = (&self.edges[own as usize], dfa.row(other));
            effort.spend(8 + 2 * edges.len(), 32 * seen.len())?;
            let pairs = edges.iter().map(|&(letter, after)| (after, row[letter as usize]));
            pending.extend(pairs.filter(|&pair| pair.1 != 0 && seen.insert(pair)));
        }
        Ok(false)
    }

    /// Whether it accepts every word of `dfa`, which has the same letters.
    ///
    /// The search is for a word that it misses. A smaller set of states misses whatever a larger one
    /// does, so only the least sets are followed. That is often far fewer than [`Self::determinise`] makes.
    pub fn includes(&self, dfa: &Dfa, effort: &mut dyn Effort) -> Result<bool> {
        let mut least: Vec<Vec<usize>> = vec![Vec::new(); dfa.states() as usize + 1];
        let mut sets: Vec<(u32, Option<Set>)> = vec![(dfa.start(), Some(Set::new(&self.initial)))];
        let (mut successors, mut done, mut held) = (Successors(vec![Vec::new(); self.alphabet.letters()]), 0, 0);
        least[dfa.start() as usize].push(0);
        while let Some((state, set)) = sets.get(done) {
            done += 1;
            let (row, Some(set)) = (dfa.row(*state), set) else { continue };
            if dfa.is_accepting(*state) && !self.accepts_some(&set.states) {
                return Ok(false);
            }
            effort.spend(successors.fill(self, &set.states), 4 * held)?;
            for (&after, states) in row.iter().zip(&successors.0).filter(|(after, _)| **after != 0) {
                let (new, rivals) = (Set::new(states), &mut least[after as usize]);
                let mut work = 16 + rivals.len() + states.len();
                if !rivals
                    .iter()
                    .any(|&rival| sets[rival].1.as_ref().is_some_and(|rival| rival.is_within(&new, &mut work)))
                {
                    rivals.retain(|&rival| sets[rival].1.take_if(|rival| new.is_within(rival, &mut work)).is_none());
                    rivals.push(sets.len());
                    held += 32 + states.len();
                    sets.push((after, Some(new)));
                }
                effort.spend(work, 4 * held)?;
            }
        }
        Ok(true)
    }
}
