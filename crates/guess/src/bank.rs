//! The cheapest terms that differ on the sample, in order of cost.

use std::ops::Range;

use hashbrown::HashSet;

use crate::GoOn;
use crate::grammar::{Grammar, Operands, Step};
use crate::lanes::{self, LANES, Lanes, VOID, fingerprint};
use crate::leaves::Leaf;
use crate::operation::Op;
use crate::sample::Sample;
use crate::table::Answers;
use crate::term::Term;

/// How a term was made from earlier ones.
#[derive(Clone, Copy)]
enum Origin {
    Leaf(usize),
    Step(Step, u32, u32),
    Earlier(u32),
}

#[derive(Clone, Copy)]
struct Entry {
    origin: Origin,
    cost: usize,
    /// It holds a [slow](Op::is_slow) operation or a recurrence, and so may not stand within another.
    is_slow: bool,
}

pub(crate) struct Bank<'a> {
    leaves: &'a [Leaf],
    entries: Vec<Entry>,
    pub(crate) lanes: Vec<Lanes>,
    /// The terms of each cost.
    levels: Vec<Range<usize>>,
    seen: HashSet<u64>,
    capacity: usize,
    /// How many more terms may be tried. Most turn out to be known.
    tries: usize,
}

impl<'a> Bank<'a> {
    /// All that is held for a term, here and as conditions and cases.
    pub(crate) const TERM_BYTES: usize = 1200;

    pub(crate) fn grow(leaves: &'a [Leaf], grammar: Grammar, capacity: usize, sample: &Sample, go_on: GoOn) -> Self {
        const DEAREST: usize = 14;
        const TRIES_FOR_A_TERM: usize = 6;
        let mut bank = Self {
            leaves,
            entries: Vec::with_capacity(capacity),
            lanes: Vec::with_capacity(capacity),
            levels: Vec::from_iter(Some(0..0)),
            seen: HashSet::with_capacity(capacity),
            capacity,
            tries: TRIES_FOR_A_TERM * capacity,
        };
        let steps = grammar.steps();
        let recurs = grammar == Grammar::Recurrence && sample.table.answers == Answers::Values;
        for cost in 1..=DEAREST {
            let start = bank.len();
            for (index, leaf) in leaves.iter().enumerate().filter(|(_, leaf)| leaf.cost == cost) {
                bank.offer(Entry { origin: Origin::Leaf(index), cost, is_slow: false }, leaf.lanes);
            }
            if recurs {
                bank.add_recurrences(cost, sample);
            }
            let has_room = bank.add_level(&steps, cost, go_on).is_some();
            bank.levels.push(start..bank.len());
            if !has_room {
                break;
            }
        }
        bank
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn cost(&self, index: usize) -> usize {
        self.entries[index].cost
    }

    /// Whether an operation may be applied to a term.
    pub(crate) fn may_take(&self, op: Op, index: usize) -> bool {
        !(self.entries[index].is_slow && (op.is_slow() || op == Op::Isqrt))
    }

    pub(crate) fn level(&self, cost: usize) -> Range<usize> {
        self.levels.get(cost).cloned().unwrap_or(0..0)
    }

    pub(crate) fn term(&self, index: usize) -> Term {
        match self.entries[index].origin {
            Origin::Leaf(leaf) => self.leaves[leaf].term.clone(),
            Origin::Earlier(number) => Term::Earlier(Box::new(self.term(number as usize))),
            Origin::Step(Step { op, operands, .. }, left, right) => match operands {
                Operands::Two => self.term(left as usize).apply(op, self.term(right as usize)),
                Operands::Right(constant) => self.term(left as usize).with(op, constant.into()),
                Operands::Left(constant) => Term::Constant(constant.into()).apply(op, self.term(left as usize)),
            },
        }
    }

    fn offer(&mut self, entry: Entry, lanes: Lanes) {
        // A term that is void on many rows can serve only in a case, and seldom does.
        let voids: u16 = lanes.iter().map(|&lane| u16::from(lane == VOID)).sum();
        if usize::from(voids) <= LANES / 4 && self.len() < self.capacity && self.seen.insert(fingerprint(&lanes)) {
            self.entries.push(entry);
            self.lanes.push(lanes);
        }
    }

    fn add_recurrences(&mut self, cost: usize, sample: &Sample) {
        for index in self.level(cost - 1) {
            if !self.entries[index].is_slow
                && let Some(lanes) = sample.earlier(&self.lanes[index])
            {
                self.offer(Entry { origin: Origin::Earlier(index as u32), cost, is_slow: true }, lanes);
            }
        }
    }

    /// `None` once there is no room or no time for more.
    fn add_step(&mut self, step: Step, left: usize, right: usize, cost: usize, go_on: GoOn) -> Option<()> {
        const BETWEEN_CHECKS: usize = 1 << 11;
        let holds_a_slow_one = self.entries[left].is_slow || self.entries[right].is_slow;
        if !self.may_take(step.op, left) || !self.may_take(step.op, right) {
            return Some(());
        }
        self.tries = self.tries.checked_sub(1)?;
        if self.len() == self.capacity || self.tries.is_multiple_of(BETWEEN_CHECKS) && !go_on() {
            return None;
        }
        let lanes = match step.operands {
            Operands::Two => lanes::apply(step.op, &self.lanes[left], &self.lanes[right]),
            Operands::Right(constant) => lanes::apply(step.op, &self.lanes[left], &[constant; LANES]),
            Operands::Left(constant) => lanes::apply(step.op, &[constant; LANES], &self.lanes[left]),
        };
        let origin = Origin::Step(step, left as u32, right as u32);
        self.offer(Entry { origin, cost, is_slow: holds_a_slow_one || step.op.is_slow() }, lanes);
        Some(())
    }

    /// The bank may fill up midway, so the likelier terms come first: those with one operand, then with a small one.
    fn add_level(&mut self, steps: &[Step], cost: usize, go_on: GoOn) -> Option<()> {
        let (of_two, of_one): (Vec<Step>, Vec<Step>) =
            steps.iter().filter(|step| step.cost < cost).partition(|step| matches!(step.operands, Operands::Two));
        for step in of_one {
            for operand in self.level(cost - step.cost) {
                self.add_step(step, operand, operand, cost, go_on)?;
            }
        }
        for smaller in 1..cost {
            for &step in of_two.iter().filter(|step| step.cost + 2 * smaller <= cost) {
                let is_even = step.cost + 2 * smaller == cost;
                for right in self.level(smaller) {
                    let lefts = self.level(cost - step.cost - smaller);
                    for left in if is_even { right..lefts.end } else { lefts } {
                        self.add_step(step, left, right, cost, go_on)?;
                        if !step.op.commutes() {
                            self.add_step(step, right, left, cost, go_on)?;
                        }
                    }
                }
            }
        }
        Some(())
    }
}
