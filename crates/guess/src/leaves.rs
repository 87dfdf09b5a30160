//! The terms that others are built from: names, constants, and folds of lists.
//!
//! A list passes through *views*, which rearrange it, then through steps on each member, and then one fold.

use hashbrown::HashSet;

use crate::GoOn;
use crate::grammar::{Grammar, constants};
use crate::lanes::{LANES, Lanes, fingerprint, narrowed};
use crate::operation::Op;
use crate::sample::Sample;
use crate::term::{Fold, List, Source, Stage, Term};

pub(crate) struct Leaf {
    pub(crate) term: Term,
    pub(crate) lanes: Lanes,
    pub(crate) cost: usize,
}

#[derive(Default)]
pub(crate) struct Leaves {
    pub(crate) numbers: Vec<Leaf>,
    pub(crate) tests: Vec<Leaf>,
}

/// A list, with its members on each row of the sample.
struct Listed {
    list: List,
    cost: usize,
    members: Vec<i64>,
    /// Where the members of each row lie, unless the list is void there.
    places: Vec<Option<(u32, u32)>>,
}

impl Listed {
    fn new(list: List, cost: usize, mut append: impl FnMut(usize, &mut Vec<i64>) -> Option<()>) -> Self {
        let mut members = Vec::new();
        let place = |lane: usize| {
            let start = members.len() as u32;
            append(lane, &mut members).map(|()| (start, members.len() as u32))
        };
        let places = (0..LANES).map(place).collect();
        Self { list, cost, members, places }
    }

    fn at(&self, lane: usize) -> Option<&[i64]> {
        self.places[lane].map(|(start, end)| &self.members[start as usize..end as usize])
    }

    fn then(&self, stage: &Stage, cost: usize, sample: &Sample) -> Self {
        let mut list = self.list.clone();
        list.stages.push(stage.clone());
        Self::new(list, cost, |lane, next| stage.append(self.at(lane)?, sample.scope(lane), next))
    }

    /// Views come before steps, of which there are two at most.
    fn may_take(&self, stage: &Stage) -> bool {
        let is_step = |stage: &Stage| matches!(stage, Stage::Map(_) | Stage::Filter(_));
        let steps = self.list.stages.iter().filter(|stage| is_step(stage)).count();
        if is_step(stage) { steps < 2 } else { steps == 0 }
    }

    fn fingerprint(&self) -> u64 {
        let ends = self.places.iter().map(|place| place.map_or(-1, |(_, end)| end as i16));
        fingerprint(&self.members.iter().map(|&member| member as i16).chain(ends).collect::<Vec<i16>>())
    }

    fn folded(&self, fold: &Fold, cost: usize, sample: &Sample) -> Leaf {
        let value = |lane: usize| fold.value(self.at(lane)?, sample.scope(lane));
        let lanes = std::array::from_fn(|lane| narrowed(value(lane)));
        Leaf { term: Term::fold(fold.clone(), self.list.clone()), lanes, cost: self.cost + cost }
    }
}

/// What a member may be set against, each with its cost.
fn companions(sample: &Sample) -> Vec<(Term, usize)> {
    let mut companions: Vec<(Term, usize)> = (1..=3).map(|constant| (Term::Constant(constant), 0)).collect();
    companions.extend(
        sample.table.constants.iter().take(2).flat_map(|&own| [own, own + 1]).map(|own| (Term::Constant(own), 1)),
    );
    companions.extend((0..sample.table.names.len()).map(|name| (Term::Name(name), 0)));
    if sample.table.list.is_some() {
        companions.extend([Op::Min, Op::Max].map(|op| (Term::fold(Fold::By(op), List::TYPED), 1)));
        companions.push((Term::Place, 1));
    }
    companions
}

fn tests_of_a_member(sample: &Sample) -> Vec<(Term, usize)> {
    let is_multiple = |modulus: Term| Term::Member.apply(Op::Modulo, modulus).with(Op::Equal, 0);
    let mut tests = vec![(Term::Member.with(Op::Equal, 0), 0)];
    for (other, cost) in companions(sample) {
        tests.push((Term::Member.apply(Op::Equal, other.clone()), cost));
        tests.push((other.clone().apply(Op::Less, Term::Member), cost));
        match other {
            Term::Constant(2..) => tests.push((is_multiple(other), cost)),
            Term::Name(_) => tests.extend([(is_multiple(other.clone().with(Op::Add, 1)), 1), (is_multiple(other), 0)]),
            _ => {}
        }
    }
    tests.into_iter().flat_map(|(test, cost)| [(test.clone(), cost), (test.negated(), cost)]).collect()
}

fn stages(sample: &Sample) -> Vec<(Stage, usize)> {
    use Stage::*;
    let mut stages =
        Vec::from([Sorted, Reversed, Gaps, EverySecond(0), EverySecond(1), Tail, Counts].map(|view| (view, 1)));
    stages.push((Columns, 2));
    for (other, cost) in companions(sample) {
        for (op, surcharge) in [(Op::Modulo, 0), (Op::Subtract, 0), (Op::Divide, 1), (Op::Add, 1), (Op::Multiply, 1)] {
            stages.push((Map(Term::Member.apply(op, other.clone())), 2 + cost + surcharge));
        }
        if let Term::Name(_) = other {
            stages.push((Map(Term::Member.apply(Op::Modulo, other.with(Op::Add, 1))), 2));
        }
    }
    stages.push((Map(Term::Member.with(Op::Modulo, 4)), 3));
    stages.extend(tests_of_a_member(sample).into_iter().map(|(test, cost)| (Filter(test), 2 + cost)));
    stages
}

/// So many of the cheapest lists that differ on the sample.
fn each_list(sources: &[(Source, usize)], most: usize, sample: &Sample, go_on: GoOn, mut visit: impl FnMut(&Listed)) {
    /// Only so many are kept to build on, since each takes some kilobytes.
    const MOST_KEPT: usize = 2500;
    const DEAREST: usize = 8;
    let stages = stages(sample);
    let mut seen = HashSet::new();
    let mut kept: Vec<Listed> = Vec::new();
    for &(source, cost) in sources {
        let list = List { source, stages: Vec::new() };
        let listed = Listed::new(list.clone(), cost, |lane, members| {
            members.extend_from_slice(&list.members(sample.scope(lane))?);
            Some(())
        });
        seen.insert(listed.fingerprint());
        visit(&listed);
        kept.push(listed);
    }
    for cost in 1..=DEAREST {
        for parent in 0..kept.len() {
            for (stage, own_cost) in &stages {
                if kept[parent].cost + own_cost != cost || !kept[parent].may_take(stage) {
                    continue;
                } else if seen.len() >= most || !go_on() {
                    return;
                }
                let listed = kept[parent].then(stage, cost, sample);
                if seen.insert(listed.fingerprint()) {
                    visit(&listed);
                    kept.extend((kept.len() < MOST_KEPT).then_some(listed));
                }
            }
        }
    }
}

impl Leaves {
    /// `terms` is how many terms are to be built from them.
    pub(crate) fn new(grammar: Grammar, terms: usize, sample: &Sample, go_on: GoOn) -> Self {
        let table = sample.table;
        let mut plain: Vec<(Term, usize)> = (0..table.names.len()).map(|name| (Term::Name(name), 1)).collect();
        if grammar == Grammar::Symmetric {
            let of_both = |op: Op| Term::Name(0).apply(op, Term::Name(1));
            plain.splice(
                ..2,
                [(Op::Min, 1), (Op::Max, 1), (Op::Distance, 1), (Op::Add, 2), (Op::Xor, 2)]
                    .map(|(op, cost)| (of_both(op), cost)),
            );
        }
        plain.extend(table.constants.iter().map(|&constant| (Term::Constant(constant), 2)));
        plain.extend(constants().map(|(constant, cost)| (Term::Constant(constant), cost)));
        let numbers = plain.into_iter().map(|(term, cost)| Leaf { lanes: sample.lanes(&term), term, cost }).collect();
        let mut leaves = Self { numbers, tests: Vec::new() };
        if table.list.is_some() {
            leaves.add_folds(&[(Source::Typed, 0)], terms / 16, sample, go_on);
        } else if grammar == Grammar::Numbers && table.is_of_one_number() {
            let digits = |base: i64| (Source::Digits { name: 0, base }, 3);
            let sources = [(Source::Factors(0), 2), (Source::Exponents(0), 2), digits(10), digits(3), digits(4)];
            leaves.add_folds(&sources, terms / 256, sample, go_on);
        }
        leaves.numbers.sort_by_key(|leaf| leaf.cost);
        leaves
    }

    fn add_folds(&mut self, sources: &[(Source, usize)], lists: usize, sample: &Sample, go_on: GoOn) {
        let by = [Op::Xor, Op::Add, Op::Min, Op::Max].map(|op| (Fold::By(op), 1));
        let folds = [&[(Fold::Len, 1)], &by[..], &[(Fold::By(Op::Gcd), 2), (Fold::First, 2), (Fold::Last, 2)]].concat();
        let tests = tests_of_a_member(sample);
        let mut seen = HashSet::new();
        // A test of each member is slow, so only the first lists get those.
        let mut tested = 8 + lists / 32;
        each_list(sources, lists, sample, go_on, |listed| {
            let mut is_new = |leaf: &Leaf| seen.insert(fingerprint(&leaf.lanes));
            self.numbers
                .extend(folds.iter().map(|(fold, cost)| listed.folded(fold, *cost, sample)).filter(&mut is_new));
            let Some(fewer) = tested.checked_sub(1) else { return };
            tested = fewer;
            for (test, cost) in &tests {
                self.numbers.push(listed.folded(&Fold::Until(test.clone()), 3 + cost, sample));
                self.tests.push(listed.folded(&Fold::All(test.clone()), 2 + cost, sample));
            }
        });
    }
}
