//! Sets of words of one length, as trees whose equal branches are shared. Equal sets are one node.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// The set without words, of any length.
pub(crate) const EMPTY: u32 = 0;
/// The set of just the empty word.
pub(crate) const LEAF: u32 = 1;

#[derive(Debug)]
pub(crate) struct Forest {
    letters: usize,
    /// By node, then by letter.
    children: Vec<u32>,
    nodes: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Forest {
    pub(crate) fn new(letters: usize) -> Self {
        Self { letters, children: vec![EMPTY; 2 * letters], nodes: HashTable::new(), hasher: Default::default() }
    }

    /// What follows each first letter.
    #[inline]
    pub(crate) fn children(&self, node: u32) -> &[u32] {
        &self.children[node as usize * self.letters..][..self.letters]
    }

    /// The node with these children.
    pub(crate) fn node(&mut self, own: &[u32]) -> u32 {
        if own.iter().all(|&child| child == EMPTY) {
            return EMPTY;
        }
        let Self { letters, children, nodes, hasher } = self;
        let (fresh, of) = (nodes.len() as u32 + 2, |node: &u32| &children[*node as usize * *letters..][..*letters]);
        let entry = nodes.entry(hasher.hash_one(own), |node| of(node) == own, |node| hasher.hash_one(of(node)));
        let node = *entry.or_insert(fresh).get();
        if node == fresh {
            children.extend_from_slice(own);
        }
        node
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * self.children.len() + 16 * self.nodes.len()
    }
}
