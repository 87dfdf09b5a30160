//! Memoised search from one position, with an explicit stack, so that depth costs only memory.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::{Budget, Meter, while_trying};
use crate::error::Result;
use crate::model::{Goal, Run};
use crate::text::{joined, limits, rules};

/// The positions and moves to be searched.
pub(crate) trait Graph {
    /// Pushes the options of a position.
    fn expand(&mut self, position: &[i64], pending: &mut Pending) -> Result<()>;
    /// How many numbers each part of an option has, unless options are searched whole.
    fn part_size(&self) -> Option<usize>;
    /// Whether play is known to end. If not, no option may be skipped, since it could hide a cycle.
    fn ends(&self) -> bool;
    fn describe(&self, position: &[i64]) -> String;
}

/// The options still to be tried, as a stack of runs: start, step, their length, and the count.
pub(crate) struct Pending {
    numbers: Vec<i64>,
    budget: Budget,
}

impl Pending {
    pub(crate) fn push(&mut self, run: Run) -> Result<()> {
        let step = if run.count > 1 { run.step } else { &[] };
        if self.numbers.capacity() - self.numbers.len() < 2 * run.start.len() + 2 {
            // Growing may hold the old stack and one twice as large at once.
            self.budget.reserve(24 * self.numbers.capacity() as u128, limits::the_search)?;
        }
        self.numbers.extend(run.start.iter().chain(step));
        self.numbers.extend([run.start.len() as i64, run.count]);
        Ok(())
    }

    /// The run that ends at `end`, and where it begins.
    fn run(&self, end: usize) -> (Run<'_>, usize) {
        let (length, count) = (self.numbers[end - 2] as usize, self.numbers[end - 1]);
        let begin = end - 2 - length * if count > 1 { 2 } else { 1 };
        (
            Run { start: &self.numbers[begin..begin + length], step: &self.numbers[end - 2 - length..end - 2], count },
            begin,
        )
    }

    /// Drops the last option of the top run. The far end of a ray is tried first: it is the smallest.
    fn pop(&mut self) {
        let end = self.numbers.len();
        let (Run { start, count, .. }, begin) = self.run(end);
        let length = start.len();
        self.numbers[end - 1] -= 1;
        match count {
            1 => self.numbers.truncate(begin),
            2 => drop(self.numbers.drain(begin + length..end - 2)),
            _ => {}
        }
    }
}

/// A position that is still being worked out.
const OPEN: u32 = u32::MAX;

struct Frame {
    node: u32,
    /// Where its options, and the values that they have shown, begin on their stacks.
    pending: usize,
    values: usize,
}

#[derive(Default)]
pub(crate) struct Search {
    /// The positions of the nodes, end to end.
    numbers: Vec<i64>,
    ends: Vec<usize>,
    results: Vec<u32>,
    nodes: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

fn position_of<'a>(numbers: &'a [i64], ends: &[usize], node: u32) -> &'a [i64] {
    &numbers[node.checked_sub(1).map_or(0, |before| ends[before as usize])..ends[node as usize]]
}

fn parts(option: &[i64], size: Option<usize>) -> impl Iterator<Item = &[i64]> {
    // A whole option may be empty, and is one position even then.
    option.chunks(size.unwrap_or(usize::MAX)).chain(option.is_empty().then_some(option))
}

impl Search {
    pub(crate) fn len(&self) -> usize {
        self.results.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (8 * (self.numbers.capacity() + self.ends.capacity())
            + 4 * self.results.capacity()
            + self.nodes.allocation_size()) as u64
    }

    fn node(&self, position: &[i64]) -> Option<u32> {
        self.nodes
            .find(self.hasher.hash_one(position), |&node| position_of(&self.numbers, &self.ends, node) == position)
            .copied()
    }

    #[inline]
    pub(crate) fn get(&self, position: &[i64]) -> Option<u32> {
        self.node(position).map(|node| self.results[node as usize])
    }

    fn insert(&mut self, position: &[i64]) -> u32 {
        let Self { numbers, ends, results, nodes, hasher } = self;
        let node = results.len() as u32;
        if nodes.len() == nodes.capacity() {
            // Growing in node order reads the positions in sequence, where the table would leap about.
            *nodes = HashTable::new();
            *nodes = HashTable::with_capacity(2 * results.len());
            for node in 0..node {
                nodes.insert_unique(hasher.hash_one(position_of(numbers, ends, node)), node, |_| {
                    unreachable!("room was made")
                });
            }
        }
        numbers.extend_from_slice(position);
        ends.push(numbers.len());
        results.push(OPEN);
        nodes.insert_unique(hasher.hash_one(position), node, |&node| hasher.hash_one(position_of(numbers, ends, node)));
        node
    }

    /// Every call must be for the same graph and goal.
    pub(crate) fn solve(&mut self, graph: &mut impl Graph, root: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        if let Some(result) = self.get(root) {
            return Ok(result);
        }
        self.explore(graph, root, goal, budget).map_err(|error| {
            // Open nodes must not outlive their stack.
            let reached = std::mem::take(self).len();
            while_trying(error, || limits::was_searching(reached))
        })
    }

    fn explore(&mut self, graph: &mut impl Graph, root: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        let mut pending = Pending { numbers: Vec::new(), budget: budget.clone().memory(budget.bytes() / 2) };
        let (mut frames, mut values, mut present) = (Vec::<Frame>::new(), Vec::<u32>::new(), Vec::<bool>::new());
        let (mut option, mut next, mut meter) = (Vec::new(), root.to_vec(), Meter::new(budget));
        let size = graph.part_size();
        // The node that was finished last is the one that its parent asks for next.
        let mut finished: Option<u32> = None;
        'enter: loop {
            // Whatever grows next may double.
            let stacks =
                8 * pending.numbers.capacity() + 4 * values.capacity() + size_of::<Frame>() * frames.capacity();
            let bytes =
                if self.len() < OPEN as usize { 2 * (u128::from(self.bytes()) + stacks as u128) } else { u128::MAX };
            budget.reserve(bytes, limits::the_search)?;
            let frame = Frame { node: self.insert(&next), pending: pending.numbers.len(), values: values.len() };
            graph.expand(&next, &mut pending)?;
            if goal == (Goal::Outcome { misere: true }) && pending.numbers.len() == frame.pending {
                // Having no move wins, just as having a move to a loss does.
                values.push(0);
            }
            let mut end = pending.numbers.len();
            frames.push(frame);
            // Looking at every option before following one finds a cycle before an endless path.
            while !graph.ends() && end > frames[frames.len() - 1].pending {
                let run;
                (run, end) = pending.run(end);
                for index in 0..run.count {
                    meter.spend(16)?;
                    run.write_option(index, &mut option);
                    if let Some(node) = parts(&option, size)
                        .filter_map(|part| self.node(part))
                        .find(|&node| self.results[node as usize] == OPEN)
                    {
                        return Err(rules::cycle(self.cycle(graph, &frames, node)).into());
                    }
                }
            }
            while let Some(frame) = frames.last() {
                while pending.numbers.len() > frame.pending {
                    meter.spend(16)?;
                    let (run, _) = pending.run(pending.numbers.len());
                    run.write_option(run.count - 1, &mut option);
                    let mut value = 0;
                    for part in parts(&option, size) {
                        let recent = finished.filter(|&node| position_of(&self.numbers, &self.ends, node) == part);
                        let Some(known) = recent.or_else(|| self.node(part)).map(|node| self.results[node as usize])
                        else {
                            part.clone_into(&mut next);
                            continue 'enter;
                        };
                        value ^= known;
                    }
                    pending.pop();
                    if goal == Goal::Value || value == 0 {
                        if values.len() == values.capacity() {
                            budget.reserve(12 * values.len() as u128 + u128::from(self.bytes()), limits::the_search)?;
                        }
                        values.push(value);
                    }
                    if goal != Goal::Value && value == 0 && graph.ends() {
                        pending.numbers.truncate(frame.pending);
                    }
                }
                present.clear();
                present.resize(values.len() - frame.values + 1, false);
                for value in values.drain(frame.values..) {
                    present.get_mut(value as usize).into_iter().for_each(|slot| *slot = true);
                }
                let result = present.iter().take_while(|&&present| present).count() as u32;
                self.results[frame.node as usize] = result;
                finished = frames.pop().map(|frame| frame.node);
                if frames.is_empty() {
                    return Ok(result);
                }
            }
        }
    }

    /// The path from an open node back to itself.
    fn cycle(&self, graph: &impl Graph, frames: &[Frame], node: u32) -> String {
        let path: Vec<u32> =
            frames.iter().map(|frame| frame.node).skip_while(|&other| other != node).chain([node]).collect();
        let shown = path.iter().enumerate().filter(|(index, _)| *index <= 6 || index + 5 > path.len());
        let describe = |(index, &node): (usize, &u32)| match index {
            6 if path.len() > 11 => "…".to_owned(),
            _ => graph.describe(position_of(&self.numbers, &self.ends, node)),
        };
        joined(shown.map(describe), " -> ")
    }
}
