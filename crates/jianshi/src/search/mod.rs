//! Works out a position from its options, and those from theirs, remembering each position that it meets.
//!
//! A position's Grundy value is the mex of its options' values: the least number that none of them has. Its
//! outcome is the same mex if only the options of value 0 are counted. The path from the root is kept on a
//! stack of its own, so that depth costs only memory.

mod graph;
mod memo;
pub(crate) mod spaces;
mod sums;

pub(crate) use graph::{Graph, Parts};
pub(crate) use sums::Sums;

use graph::Pending;
use memo::{Memo, Node};

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::Goal;
use crate::text::{joined, limits, rules};

/// The work of looking one option up, which is mostly a miss of the cache.
const LOOK_UP: u64 = 16;

#[derive(Default)]
pub(crate) struct Search {
    memo: Memo,
}

impl Search {
    /// How many positions it knows.
    pub(crate) fn len(&self) -> usize {
        self.memo.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.memo.bytes() as u64
    }

    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u32> {
        self.memo.result(self.memo.find(position)?)
    }

    /// Every call must be for the same graph and goal.
    pub(crate) fn solve(&mut self, graph: &mut impl Graph, root: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        if let Some(result) = self.get(root) {
            return Ok(result);
        }
        let result = Descent::new(&mut self.memo, graph, goal, budget).run(root);
        result.map_err(|error| {
            // Open nodes must not outlive their path.
            let met = std::mem::take(&mut self.memo).len();
            error.with_reach(|| limits::was_searching(met))
        })
    }
}

/// A position on the path from the root.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// Where its options begin on their stack.
    first_option: usize,
    /// Where the values that they have shown begin on theirs.
    first_value: usize,
}

/// One search, from its root until that has a result.
struct Descent<'a, G> {
    memo: &'a mut Memo,
    graph: &'a mut G,
    goal: Goal,
    budget: &'a Budget,
    meter: Meter<'a>,
    path: Vec<Frame>,
    pending: Pending,
    values: Vec<u32>,
    /// The node that was closed last, which is the one that its parent asks for next.
    just_closed: Option<Node>,
    /// Scratch space: the option in hand, and the values that a position's options have.
    option: Vec<i64>,
    is_present: Vec<bool>,
}

fn parts(option: &[i64], width: Option<usize>) -> impl Iterator<Item = &[i64]> {
    // A whole option may be empty, and is one position even then.
    option.chunks(width.unwrap_or(usize::MAX)).chain(option.is_empty().then_some(option))
}

impl<'a, G: Graph> Descent<'a, G> {
    fn new(memo: &'a mut Memo, graph: &'a mut G, goal: Goal, budget: &'a Budget) -> Self {
        Self {
            memo,
            graph,
            goal,
            budget,
            meter: Meter::new(budget),
            path: Vec::new(),
            pending: Pending::new(budget.clone().memory(budget.bytes() / 2)),
            values: Vec::new(),
            just_closed: None,
            option: Vec::new(),
            is_present: Vec::new(),
        }
    }

    fn run(mut self, root: &[i64]) -> Result<u32> {
        let mut unmet = root.to_vec();
        self.enter(&unmet)?;
        let mut result = 0;
        while let Some(&frame) = self.path.last() {
            if self.read_options(frame, &mut unmet)? {
                result = self.leave(frame);
            } else {
                self.enter(&unmet)?;
            }
        }
        Ok(result)
    }

    /// Fails unless everything that is held could double, as whatever grows next may.
    fn make_room(&self) -> Result<()> {
        let stacks = self.pending.bytes()
            + size_of::<u32>() * self.values.capacity()
            + size_of::<Frame>() * self.path.capacity();
        let bytes = if self.memo.is_full() { u128::MAX } else { 2 * (self.memo.bytes() as u128 + stacks as u128) };
        self.budget.reserve(bytes, limits::the_search)
    }

    fn enter(&mut self, position: &[i64]) -> Result<()> {
        self.make_room()?;
        let frame = Frame {
            node: self.memo.open(position),
            first_option: self.pending.height(),
            first_value: self.values.len(),
        };
        self.path.push(frame);
        self.graph.expand(position, &mut self.pending)?;
        if self.goal == Goal::MISERE && self.pending.height() == frame.first_option {
            // Having no move wins, just as having a move to a loss does.
            self.values.push(0);
        }
        if self.graph.ends() { Ok(()) } else { self.refuse_cycles(frame) }
    }

    /// Looking at every option before following one finds a cycle before an endless path.
    fn refuse_cycles(&mut self, frame: Frame) -> Result<()> {
        let mut end = self.pending.height();
        while end > frame.first_option {
            let (run, begin) = self.pending.run(end);
            for index in 0..run.count {
                self.meter.spend(LOOK_UP)?;
                run.write_option(index, &mut self.option);
                let mut known = parts(&self.option, self.graph.part_width()).filter_map(|part| self.memo.find(part));
                if let Some(open) = known.find(|&node| self.memo.result(node).is_none()) {
                    return Err(rules::cycle(self.describe_cycle(open)).into());
                }
            }
            end = begin;
        }
        Ok(())
    }

    /// Notes the values of the frame's options. False if it stops at a part that has not been met, which it
    /// leaves in `unmet`.
    #[inline]
    fn read_options(&mut self, frame: Frame, unmet: &mut Vec<i64>) -> Result<bool> {
        while self.pending.height() > frame.first_option {
            self.meter.spend(LOOK_UP)?;
            // The far end of a ray is tried first: it is the smallest.
            let (run, _) = self.pending.run(self.pending.height());
            run.write_option(run.count - 1, &mut self.option);
            let mut value = 0;
            for part in parts(&self.option, self.graph.part_width()) {
                let Some(known) = self.result_of(part) else {
                    part.clone_into(unmet);
                    return Ok(false);
                };
                value ^= known;
            }
            self.pending.pop();
            let is_winning_move = self.goal != Goal::Value && value == 0;
            if self.goal == Goal::Value || is_winning_move {
                if self.values.len() == self.values.capacity() {
                    self.make_room()?;
                }
                self.values.push(value);
            }
            if is_winning_move && self.graph.ends() {
                self.pending.truncate(frame.first_option);
            }
        }
        Ok(true)
    }

    #[inline]
    fn result_of(&self, part: &[i64]) -> Option<u32> {
        match self.just_closed {
            Some(node) if self.memo.position(node) == part => self.memo.result(node),
            _ => self.memo.result(self.memo.find(part)?),
        }
    }

    /// Closes the frame with the mex of its values.
    fn leave(&mut self, frame: Frame) -> u32 {
        // The mex is at most the count of values, so larger ones do not matter.
        self.is_present.clear();
        self.is_present.resize(self.values.len() - frame.first_value, false);
        for value in self.values.drain(frame.first_value..) {
            if let Some(slot) = self.is_present.get_mut(value as usize) {
                *slot = true;
            }
        }
        let mex = self.is_present.iter().take_while(|&&is_present| is_present).count() as u32;
        self.memo.close(frame.node, mex);
        self.just_closed = Some(frame.node);
        self.path.pop();
        mex
    }

    /// The path from an open node back to itself, with the middle of a long one left out.
    fn describe_cycle(&self, open: Node) -> String {
        const FIRST_SHOWN: usize = 6;
        const LAST_SHOWN: usize = 4;
        let on_the_cycle = self.path.iter().map(|frame| frame.node).skip_while(|&node| node != open);
        let cycle: Vec<Node> = on_the_cycle.chain([open]).collect();
        let described =
            |nodes: &[Node]| joined(nodes.iter().map(|&node| self.graph.describe(self.memo.position(node))), " -> ");
        if cycle.len() <= FIRST_SHOWN + 1 + LAST_SHOWN {
            return described(&cycle);
        }
        format!("{} -> … -> {}", described(&cycle[..FIRST_SHOWN]), described(&cycle[cycle.len() - LAST_SHOWN..]))
    }
}
