//! The options of one heap, and what they do to a set of sums.

use std::ops::Range;

use hashbrown::HashMap;

use crate::bits::leave_distinct;
use crate::layer::{Layer, Node};

/// A heap of a [`Tower`](crate::Tower), as its layer. Those without a move are all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heap(pub(crate) u32);

/// The options of a heap, each a sum of earlier heaps.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The layers of each option's heaps, and then 0.
    layers: Vec<u32>,
}

impl Options {
    /// Adds one.
    #[inline]
    pub fn push(&mut self, sum: impl IntoIterator<Item = Heap>) {
        self.layers.extend(sum.into_iter().map(|heap| heap.0).filter(|&layer| layer != 0));
        self.layers.push(0);
    }

    /// The memory that they take.
    #[must_use]
    pub fn bytes(&self) -> usize {
        4 * self.layers.capacity()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }
}

/// A sum of kinds of heaps: an earlier such sum, and one more.
#[derive(Clone, Copy)]
struct Branch {
    before: u32,
    kind: u32,
    is_option: bool,
}

#[derive(Default)]
pub(crate) struct Moves {
    options: Options,
    /// The options, with each heap as its kind. The first branch is the empty sum.
    tree: Vec<Branch>,
    /// How many kinds there were when the tree was made.
    kinds: usize,
    /// For each node of the layer below, where its shifts are, if they are known.
    known: Vec<Range<usize>>,
    shifts: Vec<Node>,
    of_branches: Vec<Node>,
    seen: Vec<bool>,
}

impl Moves {
    pub(crate) fn new(mut options: Options) -> Self {
        options.layers.shrink_to_fit();
        Self { options, ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.options.bytes() + 20 * (self.tree.capacity() + self.known.capacity()) + 6 * self.shifts.capacity()
    }

    /// The steps that [`Self::shifts`] would take.
    pub(crate) fn cost(&self, node: Node, below: &Layer) -> usize {
        match self.known.get(node as usize) {
            Some(range) if !range.is_empty() => range.len(),
            _ if self.is_stale(below) => 4 * self.options.layers.len(),
            _ => 4 * self.tree.len(),
        }
    }

    fn is_stale(&self, below: &Layer) -> bool {
        self.tree.is_empty() || self.kinds < below.kinds()
    }

    fn make_tree(&mut self, below: &Layer) {
        let mut children: HashMap<u64, u32> = HashMap::new();
        self.kinds = below.kinds();
        self.tree = vec![Branch { before: 0, kind: 0, is_option: false }];
        let mut kinds = Vec::new();
        for option in self.options.layers.split_inclusive(|&layer| layer == 0) {
            kinds.clear();
            kinds.extend(option[..option.len() - 1].iter().map(|&layer| below.kind_of(layer)));
            kinds.sort_unstable();
            let mut before = 0;
            for &kind in &kinds {
                before = *children.entry(u64::from(before) << 32 | u64::from(kind)).or_insert_with(|| {
                    self.tree.push(Branch { before, kind, is_option: false });
                    self.tree.len() as u32 - 1
                });
            }
            self.tree[before as usize].is_option = true;
        }
    }

    /// The shifts of a node of the layer `below` by each option. Beside a sum in one of them, the heap has a move into the node.
    pub(crate) fn shifts(&mut self, node: Node, below: &Layer) -> &[Node] {
        if self.known.len() <= node as usize {
            self.known.resize(below.len(), 0..0);
        }
        if self.known[node as usize].is_empty() {
            if self.is_stale(below) {
                self.make_tree(below);
            }
            let nodes = &mut self.of_branches;
            nodes.clear();
            nodes.push(node);
            for branch in &self.tree[1..] {
                nodes.push(below.shifts(branch.kind)[nodes[branch.before as usize] as usize]);
            }
            let mut branches = self.tree.iter();
            nodes.retain(|_| branches.next().is_some_and(|branch| branch.is_option));
            leave_distinct(nodes, below.len(), &mut self.seen);
            self.known[node as usize] = self.shifts.len()..self.shifts.len() + nodes.len();
            self.shifts.extend_from_slice(nodes);
        }
        &self.shifts[self.known[node as usize].clone()]
    }
}
