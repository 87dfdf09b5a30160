//! Sets of sums of the first few heaps, each kept once.
//!
//! A *node* of a layer is such a set. Its entry m is the node, in the layer below, of the sums that m copies of this
//! layer's heap complete to a member. The entries repeat in the end, so a node is a short list with a cycle.
//!
//! The *shift* of a node by a heap is the set of sums which that heap completes to a member. A layer holds every shift
//! of its nodes. Heaps that shift them all alike are of one *kind*, and hundreds of heaps have only a few kinds.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Effort, Stopped};

pub(crate) type Node = u32;

/// When a list repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rhythm {
    pub(crate) start: usize,
    pub(crate) cycle: usize,
}

impl Rhythm {
    pub(crate) const CONSTANT: Self = Self { start: 0, cycle: 1 };

    /// The shortest that suits the lists of both.
    pub(crate) fn with(self, other: Self) -> Self {
        let (mut divisor, mut rest) = (self.cycle, other.cycle);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { start: self.start.max(other.start), cycle: (self.cycle / divisor).saturating_mul(other.cycle) }
    }

    pub(crate) fn length(self) -> usize {
        self.start.saturating_add(self.cycle)
    }

    /// The first place that has the same entry as this one.
    #[inline]
    pub(crate) fn reduce(self, place: usize) -> usize {
        if place < self.length() { place } else { self.start + (place - self.start) % self.cycle }
    }
}

/// Heaps that shift every node alike.
#[derive(Clone, Copy)]
struct Kind {
    /// One of its columns of shifts.
    column: usize,
    /// The kind from which it parted. They shift alike all the nodes that there were before.
    parent: usize,
}

pub(crate) struct Layer {
    /// The nodes in a row, each as its entries and then the place where its cycle starts.
    lists: Vec<u32>,
    /// Where each begins, and where the last ends.
    bounds: Vec<usize>,
    by_list: HashTable<Node>,
    hasher: DefaultHashBuilder,
    /// It suits every node.
    pub(crate) rhythm: Rhythm,
    pub(crate) has_the_empty_sum: Vec<bool>,
    /// The shift of each node: by this layer's heap, and then by each kind of the layer below.
    columns: Vec<Vec<Node>>,
    kind_of_column: Vec<usize>,
    kinds: Vec<Kind>,
    /// For the heap of each layer from 1 to this one.
    kind_of_heap: Vec<u32>,
    /// The count of kinds when that list was made.
    listed_kinds: usize,
}

fn shorten(list: &mut Vec<Node>, mut start: usize) -> Rhythm {
    let repeated = &list[start..];
    let is_cycle = |&cycle: &usize| {
        repeated.len().is_multiple_of(cycle) && repeated.iter().zip(&repeated[cycle..]).all(|(a, b)| a == b)
    };
    let cycle = (1..=repeated.len() / 2).find(is_cycle).unwrap_or(repeated.len());
    while start > 0 && list[start - 1] == list[start - 1 + cycle] {
        start -= 1;
    }
    list.truncate(start + cycle);
    Rhythm { start, cycle }
}

impl Layer {
    /// In the lowest layer, which has no heap.
    pub(crate) const NO_SUM: Node = 0;
    pub(crate) const EMPTY_SUM: Node = 1;

    pub(crate) fn new() -> Self {
        Self {
            lists: Vec::new(),
            bounds: vec![0],
            by_list: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            rhythm: Rhythm::CONSTANT,
            has_the_empty_sum: Vec::new(),
            columns: vec![Vec::new()],
            kind_of_column: vec![0],
            kinds: vec![Kind { column: 0, parent: 0 }],
            kind_of_heap: Vec::new(),
            listed_kinds: 0,
        }
    }

    pub(crate) fn lowest() -> Self {
        Self { has_the_empty_sum: vec![false, true], kinds: Vec::new(), ..Self::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.has_the_empty_sum.len()
    }

    /// Lists grow by doubling, and are held twice while they do.
    pub(crate) fn bytes(&self) -> usize {
        let columns = self.columns.len() * (64 + 4 * self.columns[0].capacity());
        size_of::<Self>() + 6 * self.lists.capacity() + 32 * self.len() + columns + 4 * self.kind_of_heap.len()
    }

    pub(crate) fn kinds(&self) -> usize {
        self.kinds.len()
    }

    /// Of the heap of this layer or a lower one, but not the lowest.
    #[inline]
    pub(crate) fn kind_of(&self, layer: u32) -> u32 {
        self.kind_of_heap[layer as usize - 1]
    }

    #[inline]
    pub(crate) fn shifts(&self, kind: u32) -> &[Node] {
        &self.columns[self.kinds[kind as usize].column]
    }

    #[inline]
    pub(crate) fn list(&self, node: Node) -> (&[Node], Rhythm) {
        let end = self.bounds[node as usize + 1] - 1;
        let entries = &self.lists[self.bounds[node as usize]..end];
        let start = self.lists[end] as usize;
        (entries, Rhythm { start, cycle: entries.len() - start })
    }

    #[inline]
    pub(crate) fn entry(&self, node: Node, copies: usize) -> Node {
        let (entries, rhythm) = self.list(node);
        entries[rhythm.reduce(copies)]
    }

    /// The node whose entries are the `list`, which repeats from `start`. If it is new, the layer must be closed again.
    pub(crate) fn node(&mut self, list: &mut Vec<Node>, start: usize, below: &Self) -> Node {
        let rhythm = shorten(list, start);
        list.push(rhythm.start as u32);
        let Self { lists, bounds, by_list, hasher, .. } = self;
        let stored = |node: &Node| &lists[bounds[*node as usize]..bounds[*node as usize + 1]];
        let fresh = by_list.len() as Node;
        let entry = by_list.entry(
            hasher.hash_one(&list[..]),
            |node| stored(node) == list,
            |node| hasher.hash_one(stored(node)),
        );
        let node = *entry.or_insert(fresh).get();
        if node == fresh {
            lists.extend_from_slice(list);
            bounds.push(lists.len());
            self.rhythm = self.rhythm.with(rhythm);
            self.has_the_empty_sum.push(below.has_the_empty_sum[list[0] as usize]);
        }
        node
    }

    /// Works out the shifts of the new nodes, and of those in turn.
    pub(crate) fn close(&mut self, below: &Self, effort: &mut dyn Effort) -> Result<(), Stopped> {
        for kind in self.columns.len() - 1..below.kinds() {
            // The first kind comes before any node.
            let twin = if kind == 0 { 0 } else { 1 + below.kinds[kind].parent };
            self.columns.push(self.columns[twin].clone());
            self.kind_of_column.push(self.kind_of_column[twin]);
        }
        let mut list = Vec::new();
        while self.columns[0].len() < self.len() {
            let node = self.columns[0].len() as Node;
            let (entries, rhythm) = self.list(node);
            effort.spend(self.columns.len() * (8 + entries.len()), self.bytes())?;
            for column in 0..self.columns.len() {
                let (entries, _) = self.list(node);
                list.clear();
                if column == 0 {
                    list.extend_from_slice(&entries[1..]);
                    list.push(entries[rhythm.start]);
                } else {
                    let shifts = below.shifts(column as u32 - 1);
                    list.extend(entries.iter().map(|&entry| shifts[entry as usize]));
                }
                let shift = self.node(&mut list, rhythm.start, below);
                self.columns[column].push(shift);
            }
            self.part_kinds(node as usize);
        }
        if self.listed_kinds < self.kinds() {
            self.listed_kinds = self.kinds();
            let columns = below.kind_of_heap.iter().map(|&kind| 1 + kind as usize).chain([0]);
            self.kind_of_heap = columns.map(|column| self.kind_of_column[column] as u32).collect();
        }
        Ok(())
    }

    /// Gives a new kind to the columns that first differ from their own at this node.
    fn part_kinds(&mut self, node: usize) {
        let known = self.kinds.len();
        for (column, kind) in self.kind_of_column.iter_mut().enumerate() {
            let agrees = |other: &Kind| self.columns[other.column][node] == self.columns[column][node];
            if agrees(&self.kinds[*kind]) {
                continue;
            }
            let parent = *kind;
            let twin =
                (known..self.kinds.len()).find(|&new| self.kinds[new].parent == parent && agrees(&self.kinds[new]));
            *kind = twin.unwrap_or(self.kinds.len());
            if twin.is_none() {
                self.kinds.push(Kind { column, parent });
            }
        }
    }
}
