//! Which states of an automaton accept all that others do. A set of states needs only those.

use hashbrown::HashMap;

use crate::Dfa;

/// Inclusions between the languages of states, found as they are asked for.
pub(crate) struct Covers<'a> {
    dfa: &'a Dfa,
    /// For each state, a bit for each letter that it can read. Letters may share a bit.
    readable: Vec<u128>,
    known: HashMap<(u32, u32), bool>,
}

impl<'a> Covers<'a> {
    pub(crate) fn new(dfa: &'a Dfa) -> Self {
        let readable = |state: u32| {
            let letters = dfa.row(state).iter().enumerate().filter(|(_, after)| **after != 0);
            letters.fold(u128::from(dfa.is_accepting(state)) << 127, |bits, (letter, _)| bits | 1 << (letter % 127))
        };
        Self { dfa, readable: (0..=dfa.states()).map(readable).collect(), known: HashMap::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        24 * self.known.len()
    }

    fn at_a_glance(&self, (small, large): (u32, u32)) -> Option<bool> {
        if small == 0 || small == large {
            Some(true)
        } else if self.readable[small as usize] & !self.readable[large as usize] != 0 {
            Some(false)
        } else {
            self.known.get(&(small, large)).copied()
        }
    }

    /// Whether the second state accepts every word that the first does.
    ///
    /// Each pair that words lead to is assumed to be such a pair. If one is not, neither are those on the way to it.
    fn is_within(&mut self, pair: (u32, u32), work: &mut usize) -> bool {
        if let Some(is_within) = self.at_a_glance(pair) {
            return is_within;
        }
        // Each has the place of the pair before it.
        let (mut assumed, mut done) = (vec![(pair, None)], 0);
        self.known.insert(pair, true);
        while let Some(&((small, large), _)) = assumed.get(done) {
            *work += 8 + self.dfa.row(small).len();
            for after in self.dfa.row(small).iter().copied().zip(self.dfa.row(large).iter().copied()) {
                match self.at_a_glance(after) {
                    Some(true) => {}
                    Some(false) => {
                        assumed.iter().for_each(|(pair, _)| _ = self.known.remove(pair));
                        let way = std::iter::successors(Some(done), |&place| assumed[place].1);
                        self.known.extend(way.map(|place| (assumed[place].0, false)));
                        return false;
                    }
                    None => {
                        self.known.insert(after, true);
                        assumed.push((after, Some(done)));
                    }
                }
            }
            done += 1;
        }
        true
    }

    /// Drops each state whose words another accepts. Returns the work that it took.
    pub(crate) fn prune(&mut self, states: &mut Vec<u32>) -> usize {
        let (mut kept, mut work): (Vec<u32>, _) = (Vec::new(), 0);
        for &state in states.iter() {
            work += 2 * kept.len();
            if !kept.iter().any(|&other| self.is_within((state, other), &mut work)) {
                kept.retain(|&other| !self.is_within((other, state), &mut work));
                kept.push(state);
            }
        }
        *states = kept;
        work
    }
}
