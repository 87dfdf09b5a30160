//! Proposes numeral systems from a table alone.
//!
//! In the right system the losing positions repeat themselves, so their numerals pack into a small layered automaton.
//! This only orders what is tried, and so it may use floating point.

use hashbrown::HashMap;

use super::tables::{Losers, spell};
use crate::number::saturated;
use crate::numeral::Linear;

/// More positions would take longer, and seldom change the order.
pub(super) const MOST_POSITIONS: usize = 1500;

/// The root β > 1 of the recurrence, if all the others lie inside the unit circle.
fn pisot_root(coefficients: &[i8]) -> Option<f64> {
    let divided_at = |x: f64| {
        let mut value = 1.0;
        let lower = coefficients.iter().map(|&coefficient| {
            value = value * x - f64::from(coefficient);
            value
        });
        Vec::from_iter(std::iter::once(1.0).chain(lower))
    };
    let (mut low, mut high) = (1.0, 64.0);
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        *if divided_at(middle)[coefficients.len()] < 0.0 { &mut low } else { &mut high } = middle;
    }
    // The test of Schur and Cohn, on the quotient by x − β.
    let mut rest = divided_at(high)[..coefficients.len()].to_vec();
    while let [first, .., last] = rest[..] {
        let ratio = last / first;
        if ratio.abs() > 1.0 - 1e-6 {
            return None;
        }
        rest = (0..rest.len() - 1).map(|at| rest[at] - ratio * rest[rest.len() - 1 - at]).collect();
    }
    (high > 1.01).then_some(high)
}

/// Short recurrences with small digits, each with its root.
fn recurrences() -> Vec<(Vec<i8>, f64)> {
    let mut all = Vec::new();
    for (order, least, most) in [(2, -5i8, 8), (3, -1, 3), (4, 0, 2)] {
        let span = i32::from(most - least + 1);
        for index in 0..span.pow(order) {
            let coefficients = Vec::from_iter((0..order).map(|at| least + (index / span.pow(at) % span) as i8));
            if coefficients.last() != Some(&0) {
                all.extend(pisot_root(&coefficients).map(|root| (coefficients, root)));
            }
        }
    }
    all
}

/// The systems of a recurrence whose first places are each near β times the one before. The plainest come first.
fn variants(coefficients: &[i8], root: f64) -> Vec<Linear> {
    let (mut beginnings, mut systems): (Vec<Vec<u32>>, Vec<Linear>) = (vec![vec![1]], Vec::new());
    for _ in 0..coefficients.len() {
        let longer = |first: &Vec<u32>| {
            let last = first[first.len() - 1];
            let above = (root * f64::from(last)).ceil() as u32;
            let places = [above, above - 1, above + 1].into_iter().filter(|&place| place > last);
            Vec::from_iter(places.map(|place| [&first[..], &[place]].concat()))
        };
        beginnings = beginnings.iter().flat_map(longer).collect();
        for system in beginnings.iter().filter_map(|first| Linear::new(coefficients, first).ok()) {
            let places = |system: Linear| system.places().take(coefficients.len() + 1);
            if systems.iter().all(|&known| places(known).ne(places(system))) {
                systems.push(system);
            }
        }
    }
    systems
}

/// The number of the node that these sorted words lead on from, after `depth` letters.
fn pack(words: &[Vec<usize>], depth: usize, nodes: &mut HashMap<Vec<(usize, usize)>, usize>) -> usize {
    if words.first().is_none_or(|word| word.len() == depth) {
        return 0;
    }
    let branches = words.chunk_by(|left, right| left[depth] == right[depth]);
    let edges = branches.map(|branch| (branch[0][depth], pack(branch, depth + 1, nodes))).collect();
    let next = nodes.len() + 1;
    *nodes.entry(edges).or_insert(next)
}

impl Losers {
    /// The edges of the table's automaton. Large digits make few layers whatever the table, which is allowed for.
    fn score(&self, system: Linear) -> f64 {
        /// Anything from 0.6 to 1 ranks the known laws alike.
        const HANDICAP: f64 = 0.7;
        let places = Vec::from_iter(system.places().map(|place| saturated(&place)).take_while(|&at| at < self.side));
        let mut words = Vec::from_iter(self.positions().map(|position| spell(position, &places, system.radix())));
        let mut nodes = HashMap::new();
        words.sort_unstable();
        pack(&words, 0, &mut nodes);
        let far = Vec::from_iter(system.places().skip(16).take(2).map(|place| place.to_f64().value()));
        nodes.keys().map(Vec::len).sum::<usize>() as f64 * (far[1] / far[0]).ln().powf(HANDICAP)
    }

    fn ranked<T>(&self, entries: impl Iterator<Item = (Linear, T)>) -> Vec<(Linear, T)> {
        let mut scored = Vec::from_iter(entries.map(|entry| (self.score(entry.0), entry)));
        scored.sort_by(|left, right| left.0.total_cmp(&right.0));
        scored.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The likeliest systems, the best first.
    pub(super) fn systems(&self) -> Vec<Linear> {
        const RECURRENCES_VARIED: usize = 6;
        let families = recurrences().into_iter().map(|(coefficients, root)| variants(&coefficients, root));
        let families = self.ranked(families.filter_map(|family| Some((*family.first()?, family))));
        let varied = families.into_iter().take(RECURRENCES_VARIED).flat_map(|(_, family)| family);
        self.ranked(varied.map(|system| (system, ()))).into_iter().map(|(system, ())| system).collect()
    }
}

/// The system whose places are these ascending `numbers`, if they start at 1 and end in a short recurrence.
///
/// In a game where a move limits the next one, the heaps that lose at the start are such places.
pub(super) fn with_places(numbers: &[u64]) -> Option<Linear> {
    /// A recurrence must give so many more terms than it has coefficients, or it fits by chance.
    const SPARE_TERMS: usize = 2;
    let places: Vec<u32> = numbers.iter().map_while(|&number| number.try_into().ok()).collect();
    let lagged = (5..=8).map(|order| Vec::from_iter((1..=order).map(|lag| i8::from(lag == 1 || lag == order))));
    let fitted = recurrences().into_iter().map(|(coefficients, _)| coefficients).chain(lagged).filter_map(|rule| {
        let obeys = |window: &&[u32]| {
            let terms = window.iter().rev().skip(1).zip(&rule);
            terms.map(|(&place, &factor)| i64::from(place) * i64::from(factor)).sum::<i64>()
                == i64::from(window[rule.len()])
        };
        let given = places.windows(rule.len() + 1).rev().take_while(obeys).count();
        Linear::new(&rule, &places[..places.len() - given]).ok().filter(|_| given >= rule.len() + SPARE_TERMS)
    });
    fitted.min_by_key(|system| (system.first().len(), system.coefficients().len()))
}
