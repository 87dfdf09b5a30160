//! Finds among the nodes of a layer the losing sums of a game in which some sums are won outright.
//!
//! Sums that lie in the same nodes form a *group*. A node *needs* a group if some sum of the group is outside the node
//! and has no move into it. The node is the set of losers just when no member is won outright, and all that it needs
//! is. That is the misère form of the mex rule.

use hashbrown::HashMap;

use crate::bits::{Matrix, each, insert, join, without};
use crate::layer::{Layer, Node};
use crate::moves::Moves;
use crate::{Effort, Stopped};

/// Sums, each as some copies of one layer's heap beside an earlier sum. Sum 0 is empty.
pub(crate) struct Sums(Vec<Summand>);

#[derive(Clone, Copy)]
pub(crate) struct Summand {
    pub(crate) layer: u32,
    pub(crate) copies: u32,
    rest: u32,
}

impl Sums {
    pub(crate) fn new() -> Self {
        Self(vec![Summand { layer: 0, copies: 0, rest: 0 }])
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Summand>() * self.0.capacity()
    }

    fn add(&mut self, layer: u32, copies: usize, rest: u32) -> u32 {
        if copies == 0 {
            return rest;
        }
        self.0.push(Summand { layer, copies: copies as u32, rest });
        self.0.len() as u32 - 1
    }

    pub(crate) fn summands(&self, sum: u32) -> impl Iterator<Item = Summand> {
        let chain = std::iter::successors(Some(self.0[sum as usize]), |summand| Some(self.0[summand.rest as usize]));
        chain.take_while(|summand| summand.copies > 0)
    }
}

/// The groups that the first nodes of a layer hold and need.
#[derive(Clone, Default)]
pub(crate) struct Index {
    pub(crate) holds: Matrix,
    pub(crate) needs: Matrix,
    /// One sum of each group.
    pub(crate) examples: Vec<u32>,
    /// The first word of both rows of each node. These lie together, and rule out nearly every node.
    heads: Vec<[u64; 2]>,
}

/// The group of so many copies of a layer's heap beside each group of the layer below.
struct Grouping {
    by_copies: Vec<Vec<u32>>,
    /// How many such pairs each group has.
    sizes: Vec<usize>,
    /// The first pair of each.
    firsts: Vec<(usize, usize)>,
}

fn scrambled(seed: u64, node: Node) -> u64 {
    let mixed = (seed << 32 | u64::from(node)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

/// What an index is made from. The index below has every node of its layer.
pub(crate) struct Floor<'a> {
    pub(crate) height: u32,
    pub(crate) layer: &'a Layer,
    pub(crate) moves: &'a mut Moves,
    pub(crate) layer_below: &'a Layer,
    pub(crate) below: &'a Index,
}

impl Floor<'_> {
    fn nodes(&self) -> std::ops::Range<Node> {
        0..self.layer.len() as Node
    }

    /// A group takes a place in a list for each count of copies, and may be an entry of a map.
    fn grouping_bytes(&self) -> usize {
        self.layer.rhythm.length().saturating_mul(8 * self.below.groups())
    }

    /// Puts together the pairs whose sets of nodes have the same hash.
    fn grouping(&self, seed: u64, effort: &mut dyn Effort) -> Result<Grouping, Stopped> {
        let mut grouping = Grouping { by_copies: Vec::new(), sizes: Vec::new(), firsts: Vec::new() };
        let mut by_hash: HashMap<u64, u32> = HashMap::with_capacity(self.below.groups());
        for copies in 0..self.layer.rhythm.length() {
            let bytes = self.grouping_bytes().saturating_add(80 * by_hash.len());
            effort.spend(self.layer.len() + 4 * self.below.groups(), bytes)?;
            let mut weights = vec![0u64; self.below.len()];
            for node in self.nodes() {
                let weight = &mut weights[self.layer.entry(node, copies) as usize];
                *weight = weight.wrapping_add(scrambled(seed, node));
            }
            let mut hashes = vec![0u64; self.below.groups()];
            for (entry, weight) in (0..).zip(weights).filter(|&(_, weight)| weight != 0) {
                let row = self.below.holds.row(entry);
                effort.spend(2 * row.len(), bytes)?;
                each(row.iter().copied(), |group| hashes[group] = hashes[group].wrapping_add(weight));
            }
            let group_of = |(below, hash): (usize, u64)| {
                let group = *by_hash.entry(hash).or_insert(grouping.sizes.len() as u32);
                if group as usize == grouping.sizes.len() {
                    grouping.sizes.push(0);
                    grouping.firsts.push((copies, below));
                }
                grouping.sizes[group as usize] += 1;
                group
            };
            let groups = hashes.into_iter().enumerate().map(group_of).collect();
            grouping.by_copies.push(groups);
        }
        Ok(grouping)
    }

    /// `None` if some node holds only part of a group, because two hashes were equal by chance.
    fn holds(&self, grouping: &Grouping, bytes: usize, effort: &mut dyn Effort) -> Result<Option<Matrix>, Stopped> {
        let mut holds = Matrix::new(self.layer.len(), grouping.sizes.len());
        for node in self.nodes() {
            effort.spend(2 * grouping.by_copies.len() * self.below.holds.words(), bytes)?;
            let row = holds.row_mut(node);
            let mut pairs = 0;
            for (copies, groups) in grouping.by_copies.iter().enumerate() {
                each(self.below.holds.row(self.layer.entry(node, copies)).iter().copied(), |below| {
                    pairs += 1;
                    insert(row, groups[below]);
                });
            }
            let mut pairs_of_groups = 0;
            each(row.iter().copied(), |group| pairs_of_groups += grouping.sizes[group]);
            if pairs != pairs_of_groups {
                return Ok(None);
            }
        }
        Ok(Some(holds))
    }

    /// With m copies a node needs what its entry m needs, unless a move in one of the copies leads into entry m − 1.
    fn needs(&mut self, grouping: &Grouping, bytes: usize, effort: &mut dyn Effort) -> Result<Matrix, Stopped> {
        let below = self.below;
        let mut wins = Matrix::new(below.len(), below.groups());
        for entry in 0..below.len() as Node {
            effort.spend(self.moves.cost(entry, self.layer_below) * (1 + wins.words() / 8), bytes)?;
            for &shift in self.moves.shifts(entry, self.layer_below) {
                join(wins.row_mut(entry), below.holds.row(shift));
            }
        }
        let rhythm = self.layer.rhythm;
        let mut needs = Matrix::new(self.layer.len(), grouping.sizes.len());
        for node in self.nodes() {
            effort.spend(2 * rhythm.length() * wins.words(), bytes)?;
            let row = needs.row_mut(node);
            let mut before = self.layer.entry(node, 0);
            each(below.needs.row(before).iter().copied(), |below| insert(row, grouping.by_copies[0][below]));
            for copies in 1..=rhythm.length() {
                let entry = self.layer.entry(node, copies);
                let groups = &grouping.by_copies[rhythm.reduce(copies)];
                each(without(below.needs.row(entry), wins.row(before)), |below| insert(row, groups[below]));
                before = entry;
            }
        }
        Ok(needs)
    }

    pub(crate) fn index(&mut self, sums: &mut Sums, effort: &mut dyn Effort) -> Result<Index, Stopped> {
        let mut seed = 0;
        loop {
            let grouping = self.grouping(seed, effort)?;
            let rows = Matrix::bytes_for(2 * self.layer.len(), grouping.sizes.len());
            let bytes = rows.saturating_add(self.grouping_bytes() + self.below.holds.bytes());
            effort.spend(0, bytes)?;
            if let Some(holds) = self.holds(&grouping, bytes, effort)? {
                let needs = self.needs(&grouping, bytes, effort)?;
                let example =
                    |&(copies, below): &(usize, usize)| sums.add(self.height, copies, self.below.examples[below]);
                return Ok(Index::new(holds, needs, grouping.firsts.iter().map(example).collect(), self.layer.len()));
            }
            seed += 1;
        }
    }
}

impl Index {
    fn new(holds: Matrix, needs: Matrix, examples: Vec<u32>, nodes: usize) -> Self {
        let heads = (0..nodes as Node).map(|node| [holds.row(node)[0], needs.row(node)[0]]).collect();
        Self { holds, needs, examples, heads }
    }

    pub(crate) fn lowest() -> Self {
        let (mut holds, mut needs) = (Matrix::new(2, 1), Matrix::new(2, 1));
        insert(holds.row_mut(Layer::EMPTY_SUM), 0);
        insert(needs.row_mut(Layer::NO_SUM), 0);
        Self::new(holds, needs, vec![0], 2)
    }

    /// How many nodes it has.
    pub(crate) fn len(&self) -> usize {
        self.heads.len()
    }

    pub(crate) fn groups(&self) -> usize {
        self.examples.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.holds.bytes() + self.needs.bytes() + 4 * self.groups() + 16 * self.len()
    }

    /// The node of the losers when the groups `won` are won outright. There is at most one.
    pub(crate) fn losers(&self, won: &[u64]) -> Option<Node> {
        let clash = |holds: u64, needs: u64, won: u64| holds & won | needs & !won;
        let heads = (0..).zip(&self.heads).filter(|(_, head)| clash(head[0], head[1], won[0]) == 0);
        heads.map(|(node, _)| node).find(|&node| {
            let rows = self.holds.row(node).iter().zip(self.needs.row(node));
            rows.zip(won).all(|((&holds, &needs), &won)| clash(holds, needs, won) == 0)
        })
    }
}
