//! Drops tracks from a machine, and keeps the sets of the subset construction small meanwhile.
//!
//! One state *follows* another if it accepts where the other does, and answers each of the other's edges by one with
//! the same letter, to a state that follows again. Then it accepts all that the other does, with any tracks dropped.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};

use super::machine::{Machine, Workshop};
use crate::error::Result;

/// A state, and one that may follow it.
type Pair = (usize, usize);

/// The pairs that the edges of the first state lead to, unless the second has no answer.
fn answers(machine: &Machine, (leader, follower): Pair) -> Option<Vec<Pair>> {
    let mut replies = machine.edges[follower].iter().peekable();
    let answer = |&(letter, after): &(u64, usize)| {
        while replies.next_if(|reply| reply.0 < letter).is_some() {}
        replies.peek().filter(|reply| reply.0 == letter).map(|reply| (after, reply.1))
    };
    let may_follow = machine.accepting[leader] <= machine.accepting[follower];
    may_follow.then(|| machine.edges[leader].iter().map(answer).collect())?
}

/// What is known of the pairs of a machine. A wrong `false` would only cost time.
struct Followers<'a> {
    machine: &'a Machine,
    known: HashMap<Pair, bool>,
    work: usize,
}

impl Followers<'_> {
    /// It does if every pair that the answers lead to has answers again.
    fn follows(&mut self, first: Pair) -> bool {
        self.work += 1;
        if let Some(&follows) = self.known.get(&first) {
            return follows;
        }
        let mut seen: HashSet<Pair> = HashSet::from([first]);
        let (mut reached, mut done) = (vec![(first, None)], 0);
        while let Some(&(pair, _)) = reached.get(done) {
            self.work += 32 + self.machine.edges[pair.0].len();
            let is_open = |pairs: &Vec<Pair>| pairs.iter().all(|pair| self.known.get(pair) != Some(&false));
            let Some(pairs) = answers(self.machine, pair).filter(is_open) else {
                let way = std::iter::successors(Some(done), |&place| reached[place].1);
                self.known.extend(way.map(|place| (reached[place].0, false)));
                return false;
            };
            let is_new = |pair: &Pair| pair.0 != pair.1 && !self.known.contains_key(pair) && seen.insert(*pair);
            reached.extend(pairs.into_iter().filter(is_new).map(|pair| (pair, Some(done))));
            done += 1;
        }
        self.known.extend(seen.into_iter().map(|pair| (pair, true)));
        true
    }

    /// Drops each state that one of those that stay follows. Returns the work.
    fn thin(&mut self, states: &mut Vec<usize>) -> usize {
        let mut kept: Vec<usize> = Vec::new();
        for &state in states.iter() {
            if !kept.iter().any(|&other| self.follows((state, other))) {
                kept.retain(|&other| !self.follows((other, state)));
                kept.push(state);
            }
        }
        *states = kept;
        std::mem::take(&mut self.work)
    }
}

impl Workshop<'_> {
    /// The minimal machine on the tracks that are `kept`.
    pub(super) fn projected(&mut self, machine: &Machine, kept: impl Fn(usize) -> bool) -> Result<Machine> {
        let guessing = self.renamed(machine, |track| kept(track).then_some(track))?;
        let followers = RefCell::new(Followers { machine, known: HashMap::new(), work: 0 });
        self.minimal_by(&guessing, |states| followers.borrow_mut().thin(states))
    }
}
