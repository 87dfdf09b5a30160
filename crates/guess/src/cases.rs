//! Formulas by cases: "if this test, that outcome; or else if…".
//!
//! Each case takes some rows off those that are left. A beam keeps the lists that do best by their cost and by the
//! information that is left to explain. What a case gives is a term for values, and a condition for losses.

use hashbrown::HashSet;

use crate::GoOn;
use crate::bank::Bank;
use crate::conditions::Conditions;
use crate::lanes::LANES;
use crate::mask::Mask;
use crate::sample::Sample;
use crate::table::Answers;
use crate::term::Term;
use crate::verify::Candidates;

/// About how many bits it takes to write one unit of cost. A case must explain more than it costs.
const BITS_FOR_A_COST: f32 = 3.0;
const MOST_CASES: usize = 4;

/// How wide the search is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breadth {
    /// So many of the cheapest conditions, and of the cheapest outcomes, are tried for every case.
    /// The last two cases may use any.
    pub(crate) tests: usize,
    pub(crate) outcomes: usize,
    pub(crate) beam: usize,
}

#[derive(Clone, Copy)]
enum Given {
    Truth(bool),
    /// By its index, and whether it is to hold.
    Condition(usize, bool),
    Value(usize),
}

/// What a case may give, and the lanes on which that is the answer.
struct Outcome {
    given: Given,
    cost: usize,
    right: Mask,
}

#[derive(Clone)]
struct Partial {
    /// Each test, and the index of its outcome.
    cases: Vec<(Given, usize)>,
    cost: usize,
    left: Mask,
}

pub(crate) struct Cases<'a> {
    bank: &'a Bank<'a>,
    conditions: &'a Conditions<'a>,
    breadth: Breadth,
    /// In order of cost.
    outcomes: Vec<Outcome>,
    /// For each 256 of the cheapest outcomes and each lane, those that are right there.
    blocks: Vec<[Mask; LANES]>,
    losses: Option<Mask>,
}

impl<'a> Cases<'a> {
    pub(crate) fn new(bank: &'a Bank, conditions: &'a Conditions, breadth: Breadth, sample: &Sample) -> Self {
        let losses = (sample.table.answers == Answers::Losses).then(|| Mask::of(&sample.answers, |answer| answer == 1));
        let mut outcomes = Vec::new();
        if let Some(losses) = losses {
            outcomes.push(Outcome { given: Given::Truth(true), cost: 0, right: losses });
            outcomes.push(Outcome { given: Given::Truth(false), cost: 0, right: !losses });
            for (index, condition) in conditions.all.iter().enumerate() {
                for (holds, yes, no) in
                    [(true, condition.holds, condition.fails), (false, condition.fails, condition.holds)]
                {
                    let right = (yes & losses) ^ (no & !losses);
                    outcomes.push(Outcome { given: Given::Condition(index, holds), cost: condition.cost, right });
                }
            }
        } else {
            /// A term that is right on fewer lanes is so by chance.
            const FEWEST: u32 = 4;
            let mut seen = HashSet::new();
            for (index, lanes) in bank.lanes.iter().enumerate() {
                let right = Mask::of_pairs(lanes, &sample.answers, |value, answer| value == answer);
                if (right.len() >= FEWEST || bank.cost(index) == 1) && seen.insert(right) {
                    outcomes.push(Outcome { given: Given::Value(index), cost: bank.cost(index), right });
                }
            }
        }
        let block = |outcomes: &[Outcome]| {
            let mut block = [Mask::NONE; LANES];
            for (index, outcome) in outcomes.iter().enumerate() {
                outcome.right.members().for_each(|lane| block[lane].insert(index));
            }
            block
        };
        let blocks = outcomes[..outcomes.len().min(breadth.outcomes)].chunks(LANES).map(block).collect();
        Self { bank, conditions, breadth, outcomes, blocks, losses }
    }

    fn term(&self, given: Given) -> Term {
        match given {
            Given::Truth(truth) => Term::Constant(truth.into()),
            Given::Condition(index, true) => self.conditions.term(index),
            Given::Condition(index, false) => self.conditions.term(index).negated(),
            Given::Value(index) => self.bank.term(index),
        }
    }

    /// The first of the cheapest outcomes that is right on all these lanes, and costs about `most` or less.
    fn outcome_for(&self, lanes: Mask, most: usize) -> Option<usize> {
        let mut listed = [0u8; LANES];
        let mut count = 0;
        for lane in lanes.members() {
            listed[count] = lane as u8;
            count += 1;
        }
        for (index, block) in self.blocks.iter().enumerate() {
            if self.outcomes[LANES * index].cost > most {
                break;
            }
            let right = listed[..count].chunks(4).try_fold(Mask::ALL, |right, lanes| {
                let right = lanes.iter().fold(right, |right, &lane| right & block[usize::from(lane)]);
                (!right.is_empty()).then_some(right)
            });
            if let Some(right) = right {
                return right.members().next().map(|member| LANES * index + member);
            }
        }
        None
    }

    /// The bits that it would take to list the answers on these lanes.
    fn information(&self, lanes: Mask) -> f32 {
        const BITS_FOR_A_VALUE: f32 = 2.0;
        let all = lanes.len() as f32;
        let Some(losses) = self.losses else { return BITS_FOR_A_VALUE * all };
        let losing = (lanes & losses).len() as f32;
        [losing, all - losing].into_iter().filter(|&count| count > 0.0).map(|count| count * (all / count).log2()).sum()
    }

    /// Each way in which one of the first `count` conditions cuts the lanes in two, with its cost and the lanes that pass.
    fn cuts(&self, lanes: Mask, count: usize) -> impl Iterator<Item = (Given, usize, Mask)> {
        let conditions = self.conditions.all.iter().take(count).enumerate();
        let cuts = conditions.map(move |(index, test)| (index, test.cost, lanes & test.holds, lanes & test.fails));
        cuts.filter(move |&(.., holds, fails)| holds ^ fails == lanes && !holds.is_empty() && !fails.is_empty())
            .flat_map(|(index, cost, holds, fails)| {
                [(Given::Condition(index, true), cost, holds), (Given::Condition(index, false), cost, fails)]
            })
    }

    fn with_case(&self, partial: &Partial, test: Given, cost: usize, lanes: Mask, outcome: usize) -> Partial {
        let mut cases = partial.cases.clone();
        cases.push((test, outcome));
        Partial { cases, cost: partial.cost + cost + self.outcomes[outcome].cost + 1, left: partial.left & !lanes }
    }

    fn offer(&self, partial: &Partial, last: usize, candidates: &mut Candidates) {
        let outcome = |index: usize| self.term(self.outcomes[index].given);
        candidates.offer(partial.cost + self.outcomes[last].cost, || {
            let cases = partial.cases.iter().rev();
            cases.fold(outcome(last), |otherwise, &(test, then)| Term::case(self.term(test), outcome(then), otherwise))
        });
    }

    /// Ends a list with any outcome that is right on what is left, or nearly so but for one more case.
    fn finish(&self, partial: &Partial, candidates: &mut Candidates) {
        const NEAREST: usize = 6;
        const MOST_LOOKED_UP: usize = 48;
        let mut nearest: Vec<(usize, usize)> = Vec::new();
        for (index, outcome) in self.outcomes.iter().enumerate() {
            let misses = (partial.left & !outcome.right).len() as usize;
            if misses == 0 {
                self.offer(partial, index, candidates);
                break;
            }
            let score = misses + outcome.cost;
            if nearest.get(NEAREST - 1).is_none_or(|&(worst, _)| score < worst) {
                nearest.truncate(NEAREST - 1);
                nearest.insert(nearest.partition_point(|&(other, _)| other <= score), (score, index));
            }
        }
        for (_, last) in nearest {
            let missed = partial.left & !self.outcomes[last].right;
            let cuts = self.cuts(partial.left, 16 * self.breadth.tests);
            let covering = cuts.filter(|&(.., lanes)| missed.is_within(lanes));
            for (test, cost, lanes) in covering.take(MOST_LOOKED_UP) {
                if let Some(outcome) = self.outcome_for(lanes, usize::MAX) {
                    self.offer(&self.with_case(partial, test, cost, lanes, outcome), last, candidates);
                }
            }
        }
    }

    /// Adds each list with one more case to `longer`, with its score.
    fn extend(&self, partial: &Partial, longer: &mut Vec<(f32, Partial)>, candidates: &mut Candidates) {
        /// A case may fall short of its cost by so many bits, for it may clear the way for the next.
        const CREDIT: f32 = 9.0;
        let before = self.information(partial.left);
        let mut seen = HashSet::new();
        for (test, cost, lanes) in self.cuts(partial.left, self.breadth.tests) {
            let after = self.information(partial.left & !lanes);
            let affordable = ((before - after + CREDIT) / BITS_FOR_A_COST) as usize;
            if affordable < cost || !seen.insert(lanes) {
                continue;
            }
            let Some(outcome) = self.outcome_for(lanes, affordable - cost) else { continue };
            let next = self.with_case(partial, test, cost, lanes, outcome);
            match self.outcome_for(next.left, usize::MAX) {
                Some(last) => self.offer(&next, last, candidates),
                None => longer.push((BITS_FOR_A_COST * next.cost as f32 + after, next)),
            }
        }
    }

    /// Offers formulas that are right on these lanes.
    pub(crate) fn search(&self, lanes: Mask, candidates: &mut Candidates, go_on: GoOn) {
        let mut beam = vec![Partial { cases: Vec::new(), cost: 0, left: lanes }];
        for _ in 0..MOST_CASES {
            let mut longer = Vec::new();
            for partial in beam.iter().take_while(|_| go_on()) {
                if candidates.may_take(partial.cost) {
                    self.finish(partial, candidates);
                    self.extend(partial, &mut longer, candidates);
                }
            }
            longer.sort_by(|one, other| one.0.total_cmp(&other.0));
            let mut seen = HashSet::new();
            let distinct = longer.into_iter().map(|(_, partial)| partial).filter(|partial| seen.insert(partial.left));
            beam = distinct.take(self.breadth.beam).collect();
        }
    }
}
