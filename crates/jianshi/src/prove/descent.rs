//! Shows with automata that play ends, where the rules alone do not.

use jianshi_automata::Dfa;

use super::allowance::Built;
use super::formula::Compiler;
use super::steps::CHOICE;
use crate::lang::{Cond, Expr};

/// With more numbers, there are too many ways to be among the largest.
const MOST_RANKED: usize = 6;

/// A natural number that a position has.
enum Measure {
    Sum(Vec<usize>),
    /// The largest number, the second largest, and so on from 1.
    Rank(u32),
}

impl Measure {
    /// Where it is larger on the tracks `left` than on `right`.
    fn exceeds(&self, left: &[usize], right: &[usize], compiler: &mut Compiler) -> Built<Dfa> {
        match self {
            Self::Sum(axes) => {
                let excess = Expr::sum(axes.iter().map(|&axis| Expr::var(left[axis]) - Expr::var(right[axis])));
                compiler.cond(&Cond::at_most(1.into(), excess))
            }
            // So many numbers reach some bound on the left, and fewer do on the right.
            Self::Rank(count) => {
                let reach = |tracks: &[usize]| {
                    let reaches = |axis: usize| Cond::at_most(Expr::var(CHOICE), Expr::var(tracks[axis]));
                    let all = |set: u32| Cond::all((0..tracks.len()).filter(|axis| set >> axis & 1 == 1).map(reaches));
                    Cond::any((0..1 << tracks.len()).filter(|set: &u32| set.count_ones() == *count).map(all))
                };
                let facts = vec![compiler.cond(&reach(left))?, compiler.cond(&reach(right).negated())?];
                compiler.all(facts, CHOICE)
            }
        }
    }
}

/// Whether every move from a legal position lowers some measures, in lexicographic order.
pub(super) fn descends(moves: &[(Dfa, &[usize])], legal: &Dfa, compiler: &mut Compiler) -> Built<bool> {
    let from = legal.alphabet().tracks();
    let mut left = Vec::new();
    for (dfa, to) in moves {
        let option = legal.renamed(|axis| to[axis], compiler.effort)?;
        left.push((dfa.and(legal, compiler.effort)?.and(&option, compiler.effort)?, *to));
    }
    let sums = [from.to_vec()].into_iter().chain(from.iter().map(|&axis| vec![axis])).map(Measure::Sum);
    let ranks = (1..=from.len() as u32).filter(|_| (2..=MOST_RANKED).contains(&from.len())).map(Measure::Rank);
    let mut measures: Vec<Measure> = sums.chain(ranks).collect();
    while left.iter().any(|(dfa, _)| !dfa.is_empty()) {
        // Any measure that no remaining move raises may come next. The moves that do not lower it remain.
        let mut next = None;
        'measures: for (index, measure) in measures.iter().enumerate() {
            for (dfa, to) in &left {
                if !dfa.and(&measure.exceeds(to, from, compiler)?, compiler.effort)?.is_empty() {
                    continue 'measures;
                }
            }
            next = Some(index);
            break;
        }
        let Some(measure) = next.map(|index| measures.remove(index)) else { return Ok(false) };
        for (dfa, to) in &mut left {
            *dfa = dfa.without(&measure.exceeds(from, to, compiler)?, compiler.effort)?;
        }
    }
    Ok(true)
}
