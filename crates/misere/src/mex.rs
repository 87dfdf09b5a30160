//! The class of a heap that leaves the quotient as it is.
//!
//! The heap can only be of the class x that the mex rule of `index` gives for its options. Beside any class z,
//! a sum with one more such heap needs what the rest needs beside z·x, unless a move in the heap wins. If the sums
//! with any number of copies need nothing beside the empty sum, every outcome is still right.

use hashbrown::HashMap;

use crate::bits::{contains, each, insert, inverse, join, without};
use crate::index::Index;
use crate::layer::Node;
use crate::monoid::{Class, Monoid};
use crate::{Effort, Stopped};

/// What is known of all the sums of the heaps so far.
pub struct Mex {
    /// Its nodes and its groups are both the classes, in orders of their own.
    index: Index,
    node_of: Vec<Node>,
    class_of_node: Vec<Class>,
    class_of_group: Vec<Class>,
    group_of: Vec<u32>,
    /// For some classes, groups such that a heap which wins beside them all adds no need. Most heaps are settled so.
    harmless: HashMap<Class, Vec<u64>>,
}

enum Needs {
    Same,
    More,
    /// Some sum is not of a losing class, and has no winning move.
    Unmet,
}

impl Mex {
    pub(crate) fn new(index: Index, node_of: Vec<Node>, class_of_group: Vec<Class>) -> Self {
        let (class_of_node, group_of) = (inverse(&node_of), inverse(&class_of_group));
        Self { index, node_of, class_of_node, class_of_group, group_of, harmless: HashMap::new() }
    }

    /// The memory that it keeps.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.index.bytes() + 16 * self.node_of.len() + self.harmless.len() * (96 + 8 * self.index.holds.words())
    }

    /// Adds a heap whose options are of these classes, and gives its class. `None` if the quotient must grow, and then
    /// this is of no further use.
    ///
    /// # Errors
    /// If the effort runs out. What was added so far can only make later heaps be refused.
    pub fn add(
        &mut self,
        monoid: &Monoid,
        options: &[Class],
        effort: &mut dyn Effort,
    ) -> Result<Option<Class>, Stopped> {
        if options.is_empty() {
            return Ok(Some(0));
        }
        let mut won = Vec::new();
        effort.spend(16 + options.len() * self.index.holds.words(), self.bytes())?;
        self.index.holds.unite(options.iter().map(|&option| self.node_of[option as usize]), &mut won);
        let found = self.index.losers(&won).and_then(|node| self.class_of_node.get(node as usize));
        let Some(&class) = found else { return Ok(None) };
        if self.harmless.get(&class).is_some_and(|harmless| without(harmless, &won).all(|word| word == 0)) {
            return Ok(Some(class));
        }
        let harmless = std::mem::take(&mut self.harmless);
        match self.add_needs(monoid, class, &self.enough_of(options), effort)? {
            Needs::Unmet => return Ok(None),
            Needs::More => {}
            Needs::Same => {
                self.harmless = harmless;
                self.harmless.insert(class, self.harmless_wins(monoid, class, effort)?);
            }
        }
        Ok(Some(class))
    }

    /// The group of z·y wherever z·x needs y, but z does not yet need x·y.
    fn harmless_wins(&self, monoid: &Monoid, class: Class, effort: &mut dyn Effort) -> Result<Vec<u64>, Stopped> {
        let with_heap = monoid.multiples(class);
        let mut wins = vec![0; self.index.needs.words()];
        for (beside, &product) in (0..).zip(&with_heap) {
            effort.spend(16 * wins.len(), self.bytes())?;
            let needs = self.index.needs.row(self.node_of[beside as usize]);
            each(self.index.needs.row(self.node_of[product as usize]).iter().copied(), |group| {
                let needed = self.class_of_group[group];
                if beside == 0 || !contains(needs, self.group_of[with_heap[needed as usize] as usize]) {
                    insert(&mut wins, self.group_of[monoid.times(beside, needed) as usize]);
                }
            });
        }
        Ok(wins)
    }

    /// Leaves out the options that win only where earlier ones do.
    fn enough_of(&self, options: &[Class]) -> Vec<Class> {
        let mut won = vec![0; self.index.holds.words()];
        let adds_a_win = |option: &Class| {
            let row = self.index.holds.row(self.node_of[*option as usize]);
            let adds = without(row, &won).any(|word| word != 0);
            join(&mut won, row);
            adds
        };
        options.iter().copied().filter(adds_a_win).collect()
    }

    /// Adds what the sums with any number of copies of the heap need.
    fn add_needs(
        &mut self,
        monoid: &Monoid,
        class: Class,
        options: &[Class],
        effort: &mut dyn Effort,
    ) -> Result<Needs, Stopped> {
        let order = monoid.order();
        let bytes = self.bytes() + order * (48 + 4 * options.len());
        effort.spend(order * (4 + options.len()), bytes)?;
        let with_heap = monoid.multiples(class);
        let with_options: Vec<Vec<Class>> = options.iter().map(|&option| monoid.multiples(option)).collect();
        let group_with_heap: Vec<u32> =
            self.class_of_group.iter().map(|&class| self.group_of[with_heap[class as usize] as usize]).collect();
        // The classes z whose z·x needs more than when z was last looked at.
        let mut is_due = vec![true; order];
        let (mut won, mut unmet) = (Vec::new(), Vec::new());
        let mut needs = Needs::Same;
        while is_due.contains(&true) {
            let mut has_grown = vec![false; order];
            for beside in (0..order).rev().filter(|&beside| is_due[beside]) {
                effort.spend(8 + self.index.holds.words() * (2 + options.len() / 4), bytes)?;
                let nodes = with_options.iter().map(|products| self.node_of[products[beside] as usize]);
                self.index.holds.unite(nodes, &mut won);
                unmet.clear();
                unmet.extend(without(self.index.needs.row(self.node_of[with_heap[beside] as usize]), &won));
                if beside == 0 && unmet.iter().any(|&word| word != 0) {
                    return Ok(Needs::Unmet);
                }
                let row = self.index.needs.row_mut(self.node_of[beside]);
                each(unmet.iter().copied(), |group| {
                    has_grown[beside] |= !contains(row, group_with_heap[group]);
                    insert(row, group_with_heap[group]);
                });
            }
            if has_grown.contains(&true) {
                needs = Needs::More;
            }
            is_due = with_heap.iter().map(|&product| has_grown[product as usize]).collect();
        }
        Ok(needs)
    }
}
