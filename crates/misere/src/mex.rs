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
    /// The class of a heap that wins beside these groups. A second such heap tells nothing new.
    known: HashMap<Vec<u64>, Class>,
}

impl Mex {
    pub(crate) fn new(index: Index, node_of: Vec<Node>, class_of_group: Vec<Class>) -> Self {
        let (class_of_node, group_of) = (inverse(&node_of), inverse(&class_of_group));
        Self { index, node_of, class_of_node, class_of_group, group_of, known: HashMap::new() }
    }

    /// The memory that it keeps.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.index.bytes() + 16 * self.node_of.len() + self.known.len() * (96 + 8 * self.index.holds.words())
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
        if let Some(&class) = self.known.get(&won) {
            return Ok(Some(class));
        }
        let found = self.index.losers(&won).and_then(|node| self.class_of_node.get(node as usize));
        let Some(&class) = found else { return Ok(None) };
        if !self.suits_any_copies(monoid, class, &self.enough_of(options), effort)? {
            return Ok(None);
        }
        self.known.insert(won, class);
        Ok(Some(class))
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

    fn suits_any_copies(
        &mut self,
        monoid: &Monoid,
        class: Class,
        options: &[Class],
        effort: &mut dyn Effort,
    ) -> Result<bool, Stopped> {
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
        while is_due.contains(&true) {
            let mut has_grown = vec![false; order];
            for beside in (0..order).rev().filter(|&beside| is_due[beside]) {
                effort.spend(8 + self.index.holds.words() * (2 + options.len() / 4), bytes)?;
                let nodes = with_options.iter().map(|products| self.node_of[products[beside] as usize]);
                self.index.holds.unite(nodes, &mut won);
                unmet.clear();
                unmet.extend(without(self.index.needs.row(self.node_of[with_heap[beside] as usize]), &won));
                if beside == 0 && unmet.iter().any(|&word| word != 0) {
                    return Ok(false);
                }
                let needs = self.index.needs.row_mut(self.node_of[beside]);
                each(unmet.iter().copied(), |group| {
                    has_grown[beside] |= !contains(needs, group_with_heap[group]);
                    insert(needs, group_with_heap[group]);
                });
            }
            is_due = with_heap.iter().map(|&product| has_grown[product as usize]).collect();
        }
        Ok(true)
    }
}
