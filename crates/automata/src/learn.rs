//! Guesses a small automaton from every word up to some length.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use crate::forest::{EMPTY, Forest, LEAF};
use crate::minimise::minimal;
use crate::{Alphabet, Dfa, Effort, Result};

/// The words of one length that are in a language. Leading zeros make it hold the shorter words too.
#[derive(Debug)]
pub struct Sample {
    pub(crate) alphabet: Alphabet,
    pub(crate) length: usize,
    pub(crate) forest: Forest,
    pub(crate) root: u32,
}

struct Builder<'a, Step, Accepts> {
    letters: usize,
    step: Step,
    accepts: Accepts,
    forest: Forest,
    /// The children of the nodes that are being built.
    stack: Vec<u32>,
    effort: &'a mut dyn Effort,
}

impl<Step, Accepts> Builder<'_, Step, Accepts> {
    fn node<S>(&mut self, state: &S, place: usize) -> Result<u32>
    where
        Step: Fn(&S, usize, usize) -> Option<S>,
        Accepts: Fn(&S) -> bool,
    {
        let first = self.stack.len();
        for letter in 0..self.letters {
            let child = match (self.step)(state, letter, place) {
                None => EMPTY,
                Some(after) if place == 0 => (self.accepts)(&after).into(),
                Some(after) => self.node(&after, place - 1)?,
            };
            self.stack.push(child);
        }
        if place > 0 {
            self.effort.spend(self.letters * self.letters, self.forest.bytes())?;
        }
        let node = self.forest.node(&self.stack[first..]);
        self.stack.truncate(first);
        Ok(node)
    }
}

/// The states of a guess, each as a list of nodes. They are numbered from 1.
#[derive(Default)]
struct States {
    nodes: Vec<u32>,
    lists: Vec<Range<usize>>,
    /// Every beginning of a list, with the newest state that has it.
    newest: HashTable<(Range<usize>, u32)>,
    hasher: DefaultHashBuilder,
}

impl States {
    fn beginning_with(&self, list: &[u32]) -> Option<u32> {
        let found = self.newest.find(self.hasher.hash_one(list), |(range, _)| self.nodes[range.clone()] == *list);
        found.map(|&(_, state)| state)
    }

    fn add(&mut self, list: &[u32]) -> u32 {
        let Self { nodes, lists, newest, hasher } = self;
        let first = nodes.len();
        nodes.extend_from_slice(list);
        lists.push(first..nodes.len());
        let state = lists.len() as u32;
        for known in 1..=list.len() {
            let is_same = |(range, _): &(Range<usize>, u32)| nodes[range.clone()] == list[..known];
            let hash = |(range, _): &(Range<usize>, u32)| hasher.hash_one(&nodes[range.clone()]);
            newest.entry(hasher.hash_one(&list[..known]), is_same, hash).insert((first..first + known, state));
        }
        state
    }
}

impl Sample {
    /// Reads every word of `length` letters, which is from 1 to 64. `step` is given a state, a
    /// letter and how many letters follow it, and says `None` if no accepted word goes on so.
    pub fn new<S>(
        alphabet: Alphabet,
        length: usize,
        start: &S,
        step: impl Fn(&S, usize, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        effort: &mut dyn Effort,
    ) -> Result<Self> {
        let (letters, length) = (alphabet.letters(), length.clamp(1, 64));
        let mut builder = Builder { letters, step, accepts, forest: Forest::new(letters), stack: Vec::new(), effort };
        let root = builder.node(start, length - 1)?;
        Ok(Self { alphabet, length, forest: builder.forest, root })
    }

    /// Has just these `words`. Each has `length` letters, which is from 1 to 64.
    pub fn of_words(
        alphabet: Alphabet,
        length: usize,
        words: impl Iterator<Item = Vec<usize>>,
        effort: &mut dyn Effort,
    ) -> Result<Self> {
        // There may be many millions. They lie in one list and are sorted a letter at a time, so that no step is long.
        let mut letters: Vec<u32> = Vec::new();
        for word in words {
            effort.spend(8 * length, 8 * letters.len())?;
            letters.extend(word.into_iter().map(|letter| letter as u32));
        }
        let mut members: Vec<(u32, u32)> = (0..letters.len() / length).map(|word| (0, word as u32)).collect();
        let mut sample = Self { forest: Forest::new(alphabet.letters()), alphabet, length, root: EMPTY };
        sample.root = sample.node_of(&mut members, &letters, 0, effort)?;
        Ok(sample)
    }

    /// What follows the first `depth` letters, which these words share. Each is a place for its next letter, and its index.
    fn node_of(
        &mut self,
        words: &mut [(u32, u32)],
        letters: &[u32],
        depth: usize,
        effort: &mut dyn Effort,
    ) -> Result<u32> {
        if depth == self.length {
            return Ok(LEAF);
        }
        let mut children = vec![EMPTY; self.alphabet.letters()];
        effort.spend(words.len() + children.len(), self.forest.bytes())?;
        for (next, word) in words.iter_mut() {
            *next = letters[*word as usize * self.length + depth];
        }
        words.sort_by_key(|&(next, _)| next);
        for branch in words.chunk_by_mut(|left, right| left.0 == right.0) {
            let letter = branch[0].0 as usize;
            children[letter] = self.node_of(branch, letters, depth + 1, effort)?;
        }
        Ok(self.forest.node(&children))
    }

    fn children(&self, node: u32) -> &[u32] {
        self.forest.children(node)
    }

    /// The words of each length from 0, which are what follows enough zeros.
    pub(crate) fn nodes_of_the_empty_prefix(&self) -> Vec<u32> {
        let padded = std::iter::successors(Some(self.root), |&node| Some(self.children(node)[0]));
        let mut nodes = Vec::from_iter(padded.take(self.length + 1));
        nodes.reverse();
        nodes
    }

    /// Whether it has this word, which must be of its length.
    pub fn contains(&self, word: impl IntoIterator<Item = usize>) -> bool {
        word.into_iter().fold(self.root, |node, letter| self.children(node)[letter]) == LEAF
    }

    /// Merges the prefixes that agree on every suffix that the sample has for both.
    ///
    /// Gives `None` if some state is told from the others only by suffixes shorter than `margin`, or
    /// if the result disagrees with the sample. Either is a sign that the sample is too short.
    pub fn learn(&self, margin: usize, effort: &mut dyn Effort) -> Result<Option<Dfa>> {
        let letters = self.alphabet.letters();
        // A state is what follows its prefix, for each length of suffix.
        let mut states = States::default();
        states.add(&self.nodes_of_the_empty_prefix());
        let (mut next, mut accepting) = (vec![0; letters], vec![false]);
        let (mut state, mut after) = (Vec::new(), Vec::new());
        while let Some(nodes) = states.lists.get(accepting.len() - 1) {
            state.clear();
            state.extend_from_slice(&states.nodes[nodes.clone()]);
            effort.spend((letters + 16) * (8 + state.len()), 4 * next.len() + 256 * states.newest.len())?;
            accepting.push(state[0] == LEAF);
            for letter in 0..letters {
                after.clear();
                after.extend(state[1..].iter().map(|&node| self.children(node)[letter]));
                next.push(match states.beginning_with(&after) {
                    _ if letter == 0 && accepting.len() == 2 => 1,
                    _ if after.iter().all(|&node| node == EMPTY) => 0,
                    Some(known) => known,
                    None if after.len() <= margin.max(1) => return Ok(None),
                    None => states.add(&after),
                });
            }
        }
        let dfa = minimal(Dfa { alphabet: self.alphabet.clone(), next, accepting }, effort)?;
        Ok(self.agrees(&dfa, effort)?.then_some(dfa))
    }

    fn agrees(&self, dfa: &Dfa, effort: &mut dyn Effort) -> Result<bool> {
        let mut pairs: HashSet<(u32, u32)> = HashSet::from([(self.root, dfa.start())]);
        for _ in 0..self.length {
            effort.spend(4 * pairs.len() * self.alphabet.letters(), 32 * pairs.len())?;
            let after =
                |&(node, state): &(u32, u32)| self.children(node).iter().copied().zip(dfa.row(state).iter().copied());
            pairs = pairs.iter().flat_map(after).collect();
        }
        Ok(pairs.into_iter().all(|(node, state)| (node == LEAF) == dfa.is_accepting(state)))
    }
}
