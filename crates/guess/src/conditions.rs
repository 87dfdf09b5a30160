//! The cheapest conditions that differ on the sample, in order of cost. A condition and its negation count as one.

use hashbrown::HashSet;

use crate::GoOn;
use crate::bank::Bank;
use crate::grammar::{Grammar, Operands};
use crate::lanes::{self, LANES, Lanes, VOID};
use crate::leaves::Leaf;
use crate::mask::Mask;
use crate::operation::Op;
use crate::sample::Sample;
use crate::table::Answers;
use crate::term::Term;

/// What a condition asks of terms of the bank.
#[derive(Clone, Copy)]
enum Form {
    Leaf(usize),
    IsEven(usize),
    Test(Op, usize, i16),
    Compare(Op, usize, usize),
    LosesEarlier(usize),
}

pub(crate) struct Condition {
    form: Form,
    pub(crate) cost: usize,
    pub(crate) holds: Mask,
    /// The two leave out the lanes where it is void.
    pub(crate) fails: Mask,
}

pub(crate) struct Conditions<'a> {
    bank: &'a Bank<'a>,
    leaves: &'a [Leaf],
    pub(crate) all: Vec<Condition>,
    seen: HashSet<(Mask, Mask)>,
    capacity: usize,
    tries: usize,
}

impl<'a> Conditions<'a> {
    pub(crate) fn new(
        bank: &'a Bank,
        leaves: &'a [Leaf],
        grammar: Grammar,
        capacity: usize,
        sample: &Sample,
        go_on: GoOn,
    ) -> Self {
        const DEAREST: usize = 16;
        const TRIES_FOR_A_CONDITION: usize = 6;
        let tries = TRIES_FOR_A_CONDITION * capacity;
        let mut conditions = Self { bank, leaves, all: Vec::new(), seen: HashSet::new(), capacity, tries };
        for cost in 2..=DEAREST {
            if conditions.add_level(cost, grammar, sample, go_on).is_none() {
                break;
            }
        }
        conditions
    }

    pub(crate) fn term(&self, index: usize) -> Term {
        let term = |index: usize| self.bank.term(index);
        match self.all[index].form {
            Form::Leaf(leaf) => self.leaves[leaf].term.clone(),
            Form::IsEven(number) => term(number).with(Op::Modulo, 2).with(Op::Equal, 0),
            Form::Test(op, number, constant) => term(number).with(op, constant.into()),
            Form::Compare(op, left, right) => term(left).apply(op, term(right)),
            Form::LosesEarlier(number) => Term::Earlier(Box::new(term(number))),
        }
    }

    /// `None` once there is no room or no time for more.
    fn offer(&mut self, form: Form, cost: usize, truths: &Lanes, go_on: GoOn) -> Option<()> {
        const BETWEEN_CHECKS: usize = 1 << 12;
        self.tries = self.tries.checked_sub(1)?;
        if self.all.len() == self.capacity || self.tries.is_multiple_of(BETWEEN_CHECKS) && !go_on() {
            return None;
        }
        let holds = Mask::of(truths, |truth| truth == 1);
        let fails = Mask::of(truths, |truth| truth == 0);
        let key = if holds.members().next() < fails.members().next() { (holds, fails) } else { (fails, holds) };
        if !holds.is_empty() && !fails.is_empty() && self.seen.insert(key) {
            self.all.push(Condition { form, cost, holds, fails });
        }
        Some(())
    }

    fn add_level(&mut self, cost: usize, grammar: Grammar, sample: &Sample, go_on: GoOn) -> Option<()> {
        let bank = self.bank;
        for (index, leaf) in self.leaves.iter().enumerate().filter(|(_, leaf)| leaf.cost == cost) {
            self.offer(Form::Leaf(index), cost, &leaf.lanes, go_on)?;
        }
        let recurs = grammar == Grammar::Recurrence && sample.table.answers == Answers::Losses;
        for number in bank.level(cost - 1) {
            let lanes = &bank.lanes[number];
            self.offer(Form::Test(Op::Equal, number, 0), cost, &lanes::apply(Op::Equal, lanes, &[0; LANES]), go_on)?;
            self.offer(
                Form::IsEven(number),
                cost,
                &lanes.map(|lane| if lane == VOID { VOID } else { !lane & 1 }),
                go_on,
            )?;
            self.offer(Form::Test(Op::Less, number, 2), cost, &lanes::apply(Op::Less, lanes, &[2; LANES]), go_on)?;
            if recurs && let Some(truths) = sample.earlier(lanes) {
                self.offer(Form::LosesEarlier(number), cost, &truths, go_on)?;
            }
        }
        for test in grammar.tests().into_iter().filter(|test| test.cost < cost) {
            let Operands::Right(constant) = test.operands else { continue };
            for number in bank.level(cost - test.cost) {
                let truths = lanes::apply(test.op, &bank.lanes[number], &[constant; LANES]);
                self.offer(Form::Test(test.op, number, constant), cost, &truths, go_on)?;
            }
        }
        for smaller in 1..=(cost - 1) / 2 {
            for right in bank.level(smaller) {
                for left in bank.level(cost - 1 - smaller).filter(|&left| left > right) {
                    for (op, left, right) in
                        [(Op::Equal, left, right), (Op::Less, left, right), (Op::Less, right, left)]
                    {
                        let truths = lanes::apply(op, &bank.lanes[left], &bank.lanes[right]);
                        self.offer(Form::Compare(op, left, right), cost, &truths, go_on)?;
                    }
                }
            }
        }
        Some(())
    }
}
