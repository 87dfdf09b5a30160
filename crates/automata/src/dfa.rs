//! Deterministic automata, always minimal.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::minimise::minimal;
use crate::{Alphabet, Effort, Nfa, Result};

/// A minimal automaton with its states in a fixed order, so that equal languages compare equal.
/// State 0 is dead. State 1 starts, unless the language is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    pub(crate) alphabet: Alphabet,
    /// By state, then by letter.
    pub(crate) next: Vec<u32>,
    pub(crate) accepting: Vec<bool>,
}

impl Dfa {
    /// The automaton whose states are whatever `step` reaches from `start`. `None` is the dead state.
    ///
    /// # Errors
    /// If the effort runs out, as in every construction here.
    pub fn explore<S: Clone + Eq + Hash>(
        alphabet: Alphabet,
        start: S,
        mut step: impl FnMut(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        effort: &mut dyn Effort,
    ) -> Result<Self> {
        let letters = alphabet.letters();
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::new());
        let (mut next, mut accepting) = (vec![0; letters], vec![false]);
        numbers.insert(start, 1);
        while let Some(state) = states.get(accepting.len() - 1).cloned() {
            effort.spend(8 + 2 * letters, 16 * next.len() + 4 * size_of::<(S, u64)>() * states.len())?;
            accepting.push(accepts(&state));
            next.extend((0..letters).map(|letter| {
                let Some(after) = step(&state, letter) else { return 0 };
                *numbers.entry(after).or_insert_with_key(|after| {
                    states.push(after.clone());
                    states.len() as u32
                })
            }));
        }
        minimal(Self { alphabet, next, accepting }, effort)
    }

    /// The automaton that accepts every word, or none.
    #[must_use]
    pub fn constant(alphabet: Alphabet, accepts: bool) -> Self {
        let states = 0..=u32::from(accepts);
        let next = states.clone().flat_map(|state| std::iter::repeat_n(state, alphabet.letters())).collect();
        Self { alphabet, next, accepting: states.map(|state| state == 1).collect() }
    }

    /// What it reads.
    #[must_use]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How many states there are besides the dead one. They are numbered from 1.
    #[must_use]
    pub fn states(&self) -> u32 {
        self.accepting.len() as u32 - 1
    }

    /// About how much memory it takes.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.next[..]) + self.accepting.len()
    }

    /// Whether it accepts nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.states() == 0
    }

    /// The state before any letter.
    #[must_use]
    pub fn start(&self) -> u32 {
        self.states().min(1)
    }

    /// The state after each letter.
    #[inline]
    #[must_use]
    pub fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.alphabet.letters()..][..self.alphabet.letters()]
    }

    /// Whether a word may end in this state.
    #[inline]
    #[must_use]
    pub fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    /// Whether the word is in the language.
    pub fn accepts(&self, word: impl IntoIterator<Item = usize>) -> bool {
        self.is_accepting(word.into_iter().fold(self.start(), |state, letter| self.row(state)[letter]))
    }

    /// The product, on the tracks of both. `keeps` must be false when neither accepts.
    fn combine(&self, other: &Self, keeps: fn(bool, bool) -> bool, effort: &mut dyn Effort) -> Result<Self> {
        let tracks = self.alphabet.tracks().iter().chain(other.alphabet.tracks()).copied();
        let alphabet = Alphabet::new(self.alphabet.radix(), tracks)?;
        let [own, others] = [self, other].map(|dfa| alphabet.read_as(dfa.alphabet.tracks()));
        let survives = [false, keeps(true, false), keeps(false, true), true];
        let step = |&(left, right): &(u32, u32), letter: usize| {
            let after = (self.row(left)[own[letter] as usize], other.row(right)[others[letter] as usize]);
            survives[usize::from(after.0 != 0) + 2 * usize::from(after.1 != 0)].then_some(after)
        };
        let accepts = |&(left, right): &(u32, u32)| keeps(self.is_accepting(left), other.is_accepting(right));
        Self::explore(alphabet, (self.start(), other.start()), step, accepts, effort)
    }

    /// The words that both accept. A track that only one of them has is free in the other.
    pub fn and(&self, other: &Self, effort: &mut dyn Effort) -> Result<Self> {
        self.combine(other, |left, right| left && right, effort)
    }

    /// The words that either accepts.
    pub fn or(&self, other: &Self, effort: &mut dyn Effort) -> Result<Self> {
        self.combine(other, |left, right| left || right, effort)
    }

    /// The words that this accepts and the other does not.
    pub fn without(&self, other: &Self, effort: &mut dyn Effort) -> Result<Self> {
        self.combine(other, |left, right| left && !right, effort)
    }

    /// The words that just one of them accepts.
    pub fn differs(&self, other: &Self, effort: &mut dyn Effort) -> Result<Self> {
        self.combine(other, |left, right| left != right, effort)
    }

    /// The same condition on other tracks. Two tracks that get one name are made equal.
    pub fn renamed(&self, name: impl Fn(usize) -> usize, effort: &mut dyn Effort) -> Result<Self> {
        let names: Vec<usize> = self.alphabet.tracks().iter().map(|&track| name(track)).collect();
        let alphabet = Alphabet::new(self.alphabet.radix(), names.iter().copied())?;
        let own = alphabet.read_as(&names);
        let step =
            |&state: &u32, letter: usize| Some(self.row(state)[own[letter] as usize]).filter(|&after| after != 0);
        Self::explore(alphabet, self.start(), step, |&state| self.is_accepting(state), effort)
    }

    /// The words that some number on `track` completes to an accepted one. That number may be
    /// longer than the word.
    pub fn exists(&self, track: usize, effort: &mut dyn Effort) -> Result<Self> {
        let alphabet = Alphabet::new(
            self.alphabet.radix(),
            self.alphabet.tracks().iter().copied().filter(|&other| other != track),
        )?;
        let kept = self.alphabet.read_as(alphabet.tracks());
        effort.spend(2 * self.next.len(), 3 * self.bytes())?;
        Nfa::projecting(self, alphabet, &kept).subsets(Some(self), effort)
    }

    /// The first of the shortest words that it accepts.
    #[must_use]
    pub fn least_word(&self) -> Option<Vec<usize>> {
        // States are numbered in the order of their least words, so each is first reached by that word.
        let mut state = self.accepting.iter().position(|&accepts| accepts)? as u32;
        let mut reached_by = vec![usize::MAX; self.accepting.len()];
        for (edge, &after) in self.next.iter().enumerate().rev() {
            reached_by[after as usize] = edge;
        }
        let mut word = Vec::new();
        while state != self.start() {
            let edge = reached_by[state as usize];
            word.push(edge % self.alphabet.letters());
            state = (edge / self.alphabet.letters()) as u32;
        }
        word.reverse();
        Some(word)
    }
}
