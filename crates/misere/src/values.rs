//! The misère value of a sum is the one Nim heap beside which it loses.
//!
//! So the sums of value v are the losers of a game in which those of every smaller value are won outright. That asks
//! for one Nim heap at a time, and is often finite where a joint quotient with Nim is not.

use crate::layer::Node;
use crate::moves::Heap;
use crate::tower::Tower;
use crate::{Effort, Stopped};

/// The misère values of the sums of a tower's heaps.
pub struct MisereValues {
    tower: Tower,
    /// The sums of value 0, 1, 2 and so on.
    by_value: Vec<Node>,
}

impl MisereValues {
    /// For all the heaps that the tower has.
    #[must_use]
    pub fn new(tower: Tower) -> Self {
        Self { tower, by_value: Vec::new() }
    }

    fn shifted(&self, nodes: &[Node], heap: Heap) -> Vec<Node> {
        let top = self.tower.top();
        let shift = |&node: &Node| if heap.0 == 0 { node } else { top.shifts(top.kind_of(heap.0))[node as usize] };
        nodes.iter().map(shift).collect()
    }

    /// `None` if some value is beyond those that are known.
    fn known_values(&self, sum: &[Heap], repeated: Heap) -> Option<Vec<u32>> {
        let value = |nodes: &[Node]| nodes.iter().position(|&node| self.tower.top().has_the_empty_sum[node as usize]);
        let mut nodes = sum.iter().fold(self.by_value.clone(), |nodes, &heap| self.shifted(&nodes, heap));
        let mut met = Vec::new();
        while !met.contains(&nodes) {
            let next = self.shifted(&nodes, repeated);
            met.push(std::mem::replace(&mut nodes, next));
        }
        met.push(nodes);
        met.iter().map(|nodes| Some(value(nodes)? as u32)).collect()
    }

    /// The values of a sum beside no copy of a heap, one copy, and so on, as far as a count from which they go on as
    /// from an earlier one.
    ///
    /// # Errors
    /// If the effort runs out.
    pub fn beside(&mut self, sum: &[Heap], repeated: Heap, effort: &mut dyn Effort) -> Result<Vec<u32>, Stopped> {
        loop {
            if !self.by_value.is_empty()
                && let Some(values) = self.known_values(sum, repeated)
            {
                return Ok(values);
            }
            let next = self.tower.losers(&self.by_value, effort)?;
            self.by_value.push(next);
        }
    }
}
