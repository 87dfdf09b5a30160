//! The positions that a search has met, each with its result. They are numbered in the order of meeting.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

pub(super) type Node = u32;

/// The result of a position that is still being worked out.
const OPEN: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Memo {
    /// The positions of the nodes, end to end, and where each one ends.
    numbers: Vec<i64>,
    ends: Vec<usize>,
    results: Vec<u32>,
    nodes: HashTable<Node>,
    hasher: DefaultHashBuilder,
}

#[inline]
fn position_of<'a>(numbers: &'a [i64], ends: &[usize], node: Node) -> &'a [i64] {
    let start = if node == 0 { 0 } else { ends[node as usize - 1] };
    &numbers[start..ends[node as usize]]
}

impl Memo {
    pub(super) fn len(&self) -> usize {
        self.results.len()
    }

    /// Whether every number that a node can have is taken.
    pub(super) fn is_full(&self) -> bool {
        self.len() >= Node::MAX as usize
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<i64>() * self.numbers.capacity()
            + size_of::<usize>() * self.ends.capacity()
            + size_of::<u32>() * self.results.capacity()
            + self.nodes.allocation_size()
    }

    #[inline]
    pub(super) fn position(&self, node: Node) -> &[i64] {
        position_of(&self.numbers, &self.ends, node)
    }

    #[inline]
    pub(super) fn find(&self, position: &[i64]) -> Option<Node> {
        self.nodes.find(self.hasher.hash_one(position), |&node| self.position(node) == position).copied()
    }

    /// `None` while the node is open.
    #[inline]
    pub(super) fn result(&self, node: Node) -> Option<u32> {
        Some(self.results[node as usize]).filter(|&result| result != OPEN)
    }

    pub(super) fn close(&mut self, node: Node, result: u32) {
        self.results[node as usize] = result;
    }

    /// Adds a position that has not been met.
    pub(super) fn open(&mut self, position: &[i64]) -> Node {
        let Self { numbers, ends, results, nodes, hasher } = self;
        let node = results.len() as Node;
        numbers.extend_from_slice(position);
        ends.push(numbers.len());
        results.push(OPEN);
        let hash = |node: &Node| hasher.hash_one(position_of(numbers, ends, *node));
        if nodes.len() == nodes.capacity() {
            // Refilling in the order of the nodes reads the positions in sequence, where the table's own
            // growth would leap about. The old table goes first, so that both are never held.
            *nodes = HashTable::new();
            *nodes = HashTable::with_capacity(2 * node as usize);
            for earlier in 0..node {
                nodes.insert_unique(hash(&earlier), earlier, hash);
            }
        }
        nodes.insert_unique(hash(&node), node, hash);
        node
    }
}
