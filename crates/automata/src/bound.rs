//! A lower bound on the states of every automaton that agrees with a sample.

use hashbrown::HashMap;

use crate::forest::EMPTY;
use crate::{Effort, Result, Sample};

impl Sample {
    /// How many prefixes are found that some suffix of the sample tells apart, each from every other, and that all
    /// lead on to a word. A deterministic automaton that ignores leading zeros needs a live state for each.
    ///
    /// A prefix is known by its nodes, one for each length of suffix that the sample still has. The shortest prefixes
    /// come first, so a new one differs from all that are kept unless its list of nodes begins one of theirs.
    pub fn states_at_least(&self, effort: &mut dyn Effort) -> Result<u64> {
        let mut beginnings: HashMap<(u32, u32), u32> = HashMap::new();
        let is_new = |nodes: &[u32], beginnings: &mut HashMap<(u32, u32), u32>| {
            let known = beginnings.len();
            if nodes.iter().any(|&node| node != EMPTY) {
                nodes.iter().fold(0, |before, &node| {
                    let fresh = beginnings.len() as u32 + 1;
                    *beginnings.entry((before, node)).or_insert(fresh)
                });
            }
            beginnings.len() > known
        };
        // The lists of the prefixes of one length, one after the other.
        let mut kept = self.nodes_of_the_empty_prefix();
        let mut count = u64::from(is_new(&kept, &mut beginnings));
        for known in (1..=self.length).rev() {
            let mut longer = Vec::new();
            for nodes in kept.chunks_exact(known + 1) {
                effort.spend(4 * self.alphabet.letters() * known, 32 * beginnings.len() + 8 * longer.len())?;
                for letter in 0..self.alphabet.letters() {
                    let first = longer.len();
                    longer.extend(nodes[1..].iter().map(|&node| self.forest.children(node)[letter]));
                    if is_new(&longer[first..], &mut beginnings) {
                        count += 1;
                    } else {
                        longer.truncate(first);
                    }
                }
            }
            kept = longer;
        }
        Ok(count)
    }
}
