//! Formulas of two terms, found by meeting in the middle, and formulas that look a remainder up.

use hashbrown::HashMap;

use crate::GoOn;
use crate::bank::Bank;
use crate::grammar::{Operands, Step};
use crate::lanes::{self, LANES, Lanes, VOID, fingerprint};
use crate::mask::Mask;
use crate::operation::Op;
use crate::sample::Sample;
use crate::table::Answers;
use crate::term::{Scope, Term};
use crate::verify::Candidates;

const BETWEEN_CHECKS: usize = 1 << 11;

/// The indices of a bank, for as long as there is time.
fn indices<'a>(bank: &Bank, go_on: GoOn<'a>) -> impl Iterator<Item = usize> + use<'a> {
    (0..bank.len()).take_while(move |index| !index.is_multiple_of(BETWEEN_CHECKS) || go_on())
}

/// For values: undoes the last operation with each term, and looks what is left up.
pub(crate) fn pairs_of_values(bank: &Bank, sample: &Sample, candidates: &mut Candidates, go_on: GoOn) {
    let key = |lanes: &Lanes| fingerprint(&lanes[sample.doubtful..]);
    let mut known: HashMap<u64, usize> = HashMap::with_capacity(bank.len());
    for index in indices(bank, go_on) {
        known.entry(key(&bank.lanes[index])).or_insert(index);
    }
    let answers = &sample.answers;
    for index in indices(bank, go_on) {
        let own = &bank.lanes[index];
        if own[sample.doubtful..].contains(&VOID) {
            continue;
        }
        let undone = [
            (Op::Add, lanes::apply(Op::Subtract, answers, own)),
            (Op::Subtract, lanes::apply(Op::Subtract, own, answers)),
            (Op::Xor, lanes::apply(Op::Xor, answers, own)),
        ];
        for (op, rest) in undone {
            if let Some(&other) = known.get(&key(&rest)) {
                candidates
                    .offer(bank.cost(index) + bank.cost(other) + 1, || bank.term(index).apply(op, bank.term(other)));
            }
        }
    }
}

/// For values: one more operation that cannot be undone, alone or with one of the cheapest terms. It is not stored,
/// and nearly always fails on the first lanes.
pub(crate) fn last_steps(bank: &Bank, steps: &[Step], sample: &Sample, candidates: &mut Candidates, go_on: GoOn) {
    const CHEAPEST: usize = 10;
    for &step in steps.iter().filter(|step| !matches!(step.op, Op::Add | Op::Subtract | Op::Xor)) {
        let others: Vec<(Lanes, Term, usize)> = match step.operands {
            Operands::Two => (0..bank.len().min(CHEAPEST))
                .map(|other| (bank.lanes[other], bank.term(other), bank.cost(other)))
                .collect(),
            Operands::Right(constant) => vec![([constant; LANES], Term::Constant(constant.into()), 0)],
            Operands::Left(_) => continue,
        };
        for index in indices(bank, go_on).filter(|&index| bank.may_take(step.op, index)) {
            let own = &bank.lanes[index];
            for (lanes, other, cost) in &others {
                let is_right = |lane: usize| {
                    own[lane] != VOID
                        && step.op.apply(own[lane].into(), lanes[lane].into()) == Some(sample.answers[lane].into())
                };
                if (sample.doubtful..LANES).rev().all(is_right) {
                    candidates
                        .offer(bank.cost(index) + cost + step.cost, || bank.term(index).apply(step.op, other.clone()));
                }
            }
        }
    }
}

/// For losses: two terms that are equal on just the `equal` lanes have one fingerprint there.
fn equations(bank: &Bank, equal: Mask, sample: &Sample, go_on: GoOn, mut found: impl FnMut(usize, usize)) {
    /// A term is compared with so many of the cheapest that share its fingerprint.
    const MOST_ALIKE: usize = 8;
    let chosen: Vec<usize> = (equal & sample.sure()).members().collect();
    let mut alike: HashMap<u64, Vec<u32>> = HashMap::new();
    let mut values = Vec::new();
    for index in indices(bank, go_on) {
        let own = &bank.lanes[index];
        if own[sample.doubtful..].contains(&VOID) {
            continue;
        }
        values.clear();
        values.extend(chosen.iter().map(|&lane| own[lane]));
        let earlier = alike.entry(fingerprint(&values)).or_default();
        for &other in earlier.iter() {
            if ((Mask::of_pairs(own, &bank.lanes[other as usize], |x, y| x == y) ^ equal) & sample.sure()).is_empty() {
                found(index, other as usize);
            }
        }
        if earlier.len() < MOST_ALIKE {
            earlier.push(index as u32);
        }
    }
}

/// Pairs of which the first is less on just the `less` lanes. The dearer one term is, the cheaper the other must be.
fn inequalities(bank: &Bank, less: Mask, sample: &Sample, go_on: GoOn, mut found: impl FnMut(usize, usize)) {
    /// Nearly every pair fails on so few lanes, which are kept together for the cache.
    const GLANCE: usize = 16;
    const PAIRS_FOR_A_TERM: usize = 24;
    let glanced = sample.doubtful..sample.doubtful + GLANCE;
    let glances: Vec<[i16; GLANCE]> =
        bank.lanes.iter().map(|lanes| std::array::from_fn(|lane| lanes[glanced.start + lane])).collect();
    let mut wanted = [0; GLANCE];
    for lane in less.members().filter(|lane| glanced.contains(lane)) {
        wanted[lane - glanced.start] = 1;
    }
    for left in indices(bank, go_on) {
        let rights = &glances[..bank.len().min(PAIRS_FOR_A_TERM * bank.len() / (left + 1))];
        for (right, glance) in rights.iter().enumerate() {
            let misses =
                (0..GLANCE).fold(0, |all, lane| all | i16::from(glances[left][lane] < glance[lane]) ^ wanted[lane]);
            if misses != 0 {
                continue;
            }
            let truths = lanes::apply(Op::Less, &bank.lanes[left], &bank.lanes[right]);
            let is_defined = !truths[sample.doubtful..].contains(&VOID);
            if is_defined && ((Mask::of(&truths, |truth| truth == 1) ^ less) & sample.sure()).is_empty() {
                found(left, right);
            }
        }
    }
}

pub(crate) fn comparisons(bank: &Bank, sample: &Sample, candidates: &mut Candidates, go_on: GoOn) {
    for answer in [1, 0] {
        let lanes = Mask::of(&sample.answers, |other| other == answer);
        let mut offer = |op: Op, left: usize, right: usize| {
            candidates.offer(bank.cost(left) + bank.cost(right) + 1, || {
                let test = bank.term(left).apply(op, bank.term(right));
                if answer == 1 { test } else { test.negated() }
            });
        };
        equations(bank, lanes, sample, go_on, |left, right| offer(Op::Equal, left, right));
        inequalities(bank, lanes, sample, go_on, |left, right| offer(Op::Less, left, right));
    }
}

/// What `of_row` gives for each remainder of a term, if that is the same on all the later rows.
fn by_remainder(term: &Term, modulus: i64, sample: &Sample, of_row: impl Fn(i64, i64) -> i64) -> Option<Vec<i64>> {
    let mut entries = vec![None; modulus as usize];
    for row in &sample.table.inner()[sample.table.fitted / 8..] {
        let number = term.value(Scope::new(row, sample.recall))?;
        let entry = of_row(row.answer, number);
        if *entries[number.rem_euclid(modulus) as usize].get_or_insert(entry) != entry {
            return None;
        }
    }
    entries.into_iter().collect()
}

/// A period of a cheap term, and for values one that rises with the term.
pub(crate) fn periods(bank: &Bank, sample: &Sample, candidates: &mut Candidates) {
    const LONGEST: i64 = 64;
    const CHEAPEST: usize = 60;
    for index in 0..bank.len().min(CHEAPEST) {
        let term = bank.term(index);
        for modulus in 3..=LONGEST.min(sample.table.fitted as i64 / 16) {
            let place = Box::new(term.clone().with(Op::Modulo, modulus));
            let cost = bank.cost(index) + 3 + (modulus as usize).isqrt();
            if let Some(entries) = by_remainder(&term, modulus, sample, |answer, _| answer) {
                candidates.offer(cost, || match sample.table.answers {
                    Answers::Losses => {
                        Term::Among((0..modulus).filter(|&at| entries[at as usize] == 1).collect(), place)
                    }
                    Answers::Values => Term::Entry(entries, place),
                });
                break;
            } else if sample.table.answers == Answers::Values
                && let Some(entries) = by_remainder(&term, modulus, sample, |answer, number| answer - number)
            {
                candidates.offer(cost + 2, || term.clone().apply(Op::Add, Term::Entry(entries, place)));
                break;
            }
        }
    }
}
