//! The positions that have been met in a game that may not end, and the moves of those that have been looked at.

use super::Space;
use super::keys::{Id, Keys};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::text::limits;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its options among the edges.
    start: u32,
    end: u32,
    pub(super) is_expanded: bool,
    /// It has a move that wins at once, which is not among its options.
    pub(super) is_hot: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) keys: Keys,
    pub(super) nodes: Vec<Node>,
    edges: Vec<Id>,
    position: Vec<i64>,
}

impl Graph {
    /// What a search keeps for each node and each edge, in the graph and beside it.
    const NODE_BYTES: u64 = 48;
    const EDGE_BYTES: u64 = 12;

    fn bytes_beside_keys(&self) -> u64 {
        Self::NODE_BYTES * self.nodes.len() as u64 + Self::EDGE_BYTES * self.edges.len() as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        self.keys.bytes() + self.bytes_beside_keys()
    }

    pub(super) fn size(&self) -> usize {
        self.nodes.len() + self.edges.len()
    }

    pub(super) fn id(&mut self, position: &[i64], budget: &Budget) -> Result<Id> {
        let held = self.bytes_beside_keys();
        let id = self.keys.id(position, budget, || held)?;
        self.nodes.resize(self.keys.len(), Node::default());
        Ok(id)
    }

    /// Each once.
    #[inline]
    pub(super) fn options(&self, id: Id) -> &[Id] {
        let node = self.nodes[id as usize];
        &self.edges[node.start as usize..node.end as usize]
    }

    /// Lists the options of a node, each of which must be one piece. It is left as it was if that fails.
    pub(super) fn expand(&mut self, space: &mut impl Space, id: Id, budget: &Budget) -> Result<()> {
        self.keys.decode(id, &mut self.position);
        let held = self.bytes_beside_keys();
        let known = self.keys.len();
        let mut options = Vec::new();
        let mut is_hot = false;
        let keys = &mut self.keys;
        let listed = space.each_option(&self.position, &mut |option| {
            is_hot |= option.wins;
            if !option.wins {
                let more = Self::NODE_BYTES * (keys.len() - known) as u64 + Self::EDGE_BYTES * options.len() as u64;
                budget.reserve_so_far((2 * (keys.bytes() + held + more)).into(), limits::the_search)?;
                options.push(keys.id(option.words(), budget, || held + more)?);
            }
            Ok(true)
        });
        self.nodes.resize(self.keys.len(), Node::default());
        listed.map_err(|error| self.keys.noting_reach(error))?;
        options.sort_unstable();
        options.dedup();
        let end = u32::try_from(self.edges.len() + options.len())
            .map_err(|_| Error::undecided(limits::too_many_to_visit(), Remedy::SmallerNumbers))?;
        self.nodes[id as usize] = Node { start: self.edges.len() as u32, end, is_expanded: true, is_hot };
        self.edges.extend(options);
        Ok(())
    }
}
