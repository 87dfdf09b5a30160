//! Where the bit of a line is kept.
//!
//! Slide a position back along a ray until one coordinate, the *pivot*, is less than its step.
//! The result names the line. All its coordinates but one pick a row of bits, and that one, the
//! *runner*, picks the bit.
//!
//! In a symmetric game, coordinates that the ray lowers equally keep their order along the line.
//! Listing the coordinates by their step, then by size, therefore names a line up to reordering,
//! and all reorderings of a ray can share a table. There is one table for each step that the runner
//! may have.

use std::collections::BTreeMap;

use super::ranking::{Ranking, Slot, Term};
use crate::model::Vector;

/// One coordinate's share in the address of a row.
#[derive(Clone, Debug)]
struct Key {
    coordinate: usize,
    step: i64,
    term: Term,
}

/// Finds the line in one direction through a position.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    keys: Vec<Key>,
    pivot: usize,
    pivot_step: i64,
    runner: usize,
    runner_step: i64,
    runner_range: Slot,
    /// The address of a runner of 0 in the first row.
    origin: i64,
    /// Threads may write to one word of this table at once.
    pub(super) contended: bool,
}

impl Probe {
    #[inline]
    fn slide(&self, position: &[i64]) -> i64 {
        let pivot = position[self.pivot];
        if self.pivot_step == 1 { pivot } else { pivot / self.pivot_step }
    }

    /// The address of the line through `position`, were its last coordinate 0.
    #[inline]
    pub(super) fn row(&self, position: &[i64]) -> i64 {
        let slide = self.slide(position);
        let keys = self.keys.iter().map(|key| key.term.of(position[key.coordinate] - slide * key.step));
        self.origin + keys.sum::<i64>() - slide * self.runner_step
    }

    /// The address of the line through `position`, unless no row of the box can meet that line.
    #[inline]
    pub(super) fn line(&self, position: &[i64]) -> Option<i64> {
        let slide = self.slide(position);
        let inside = |slot: &Slot, value: i64| (slot.low..=slot.high).contains(&value).then_some(value);
        let mut address = self.origin + inside(&self.runner_range, position[self.runner] - slide * self.runner_step)?;
        for key in &self.keys {
            address += key.term.of(inside(&key.term.slot, position[key.coordinate] - slide * key.step)?);
        }
        Some(address)
    }

    /// Do rows always start on a word?
    pub(super) fn is_aligned(&self) -> bool {
        self.runner_step == 0
    }

    /// How far [`Self::row`] moves when `coordinate` grows by 1, if that is constant.
    pub(super) fn stride(&self, coordinate: usize) -> Option<i64> {
        if coordinate != self.pivot {
            let key = self.keys.iter().find(|key| key.coordinate == coordinate)?;
            return key.term.slope();
        }
        let slid = self.keys.iter().filter(|key| key.step != 0).map(|key| key.term.slope()?.checked_mul(key.step));
        let keys: i64 = slid.sum::<Option<i64>>()?;
        (self.pivot_step == 1).then_some(-keys - self.runner_step)
    }
}

/// The probes of one ray direction.
#[derive(Clone, Debug)]
pub(super) struct Direction {
    pub(super) step: Vector,
    /// Its runner is the last coordinate: rows are tested and marked through it.
    pub(super) probe: Probe,
    /// In a symmetric game, the same line after a faster coordinate has overtaken the last.
    pub(super) overtaken: Vec<Probe>,
}

/// The coordinates other than `runner`, in the order that names a line: the pivot first.
fn slots(step: &[i64], runner: usize, sorted: bool) -> Vec<usize> {
    let mut coordinates: Vec<usize> = (0..step.len()).filter(|&coordinate| coordinate != runner).collect();
    if sorted {
        coordinates.sort_by_key(|&coordinate| -step[coordinate]);
    } else if let Some(pivot) = coordinates.iter().position(|&coordinate| step[coordinate] > 0) {
        coordinates[..=pivot].rotate_right(1);
    }
    coordinates
}

/// Directions with the same name share a table.
fn table_name(step: &[i64], runner: usize, sorted: bool) -> Vector {
    if !sorted {
        return step.to_vec();
    }
    slots(step, runner, sorted).into_iter().chain([runner]).map(|coordinate| step[coordinate]).collect()
}

/// The values that each slot, then the runner, takes for the rows of the box.
fn ranges(step: &[i64], extents: &[i64], sorted: bool) -> Vec<Slot> {
    let last = step.len() - 1;
    let mut coordinates = slots(step, last, sorted);
    let pivot = coordinates[0];
    coordinates.push(last);
    let longest_slide = extents[pivot] / step[pivot];
    let range = |(index, &coordinate): (usize, &usize)| Slot {
        low: if index == 0 || sorted && step[coordinate] == step[pivot] {
            0
        } else {
            -longest_slide * step[coordinate]
        },
        high: if index == 0 { extents[pivot].min(step[pivot] - 1) } else { extents[coordinate] },
        chained: sorted && index > 0 && step[coordinates[index - 1]] == step[coordinate],
    };
    coordinates.iter().enumerate().map(range).collect()
}

struct Table {
    ranking: Ranking,
    runner_range: Slot,
    origin: i64,
}

/// Lays out tables for `steps`, each of which lowers some coordinate before the last.
/// Returns their directions and the bits that they take, unless that is hopelessly many.
pub(super) fn lay_out(steps: &[Vector], extents: &[i64], sorted: bool) -> Option<(Vec<Direction>, i64)> {
    let last = extents.len() - 1;
    let mut spans: BTreeMap<Vector, Vec<Slot>> = BTreeMap::new();
    for step in steps {
        let own = ranges(step, extents, sorted);
        let shared = spans.entry(table_name(step, last, sorted)).or_insert_with(|| own.clone());
        for (shared, own) in shared.iter_mut().zip(own) {
            (shared.low, shared.high) = (shared.low.min(own.low), shared.high.max(own.high));
        }
    }
    let (mut tables, mut bits) = (BTreeMap::new(), 0);
    for (name, mut span) in spans {
        let runner_range = span.pop()?;
        // A sliding window may start up to 63 bits early, and any window may end as many late.
        let lead = if name[last] == 0 { 0 } else { (63 - runner_range.low + 63) / 64 * 64 };
        let row = lead + (runner_range.high / 64 + 1 + i64::from(lead > 0)) * 64;
        let ranking = Ranking::new(&span, row).filter(|ranking| bits + ranking.size < Ranking::LIMIT)?;
        let origin = bits + lead;
        bits += ranking.size;
        tables.insert(name, Table { ranking, runner_range, origin });
    }
    let overtakers = |step: &Vector| -> Vec<usize> {
        let leads_its_kind = |coordinate: usize| !step[coordinate + 1..].contains(&step[coordinate]);
        let faster =
            (0..last).filter(|&coordinate| sorted && step[coordinate] > step[last] && leads_its_kind(coordinate));
        // A lone moving coordinate has no table: once it is last, its line is a row.
        faster.filter(|&runner| tables.contains_key(&table_name(step, runner, sorted))).collect()
    };
    let contended: Vec<Vector> = steps
        .iter()
        .flat_map(|step| overtakers(step).into_iter().map(|runner| table_name(step, runner, sorted)))
        .collect();
    let probe = |step: &Vector, runner: usize| {
        let name = table_name(step, runner, sorted);
        let (table, coordinates) = (&tables[&name], slots(step, runner, sorted));
        let pivot = coordinates[0];
        let keys = coordinates.iter().zip(&table.ranking.terms);
        let keys = keys.map(|(&coordinate, term)| Key { coordinate, step: step[coordinate], term: term.clone() });
        Probe {
            // A pivot that slides by ones always ends at 0, which adds nothing.
            keys: keys.skip(usize::from(step[pivot] == 1)).collect(),
            pivot,
            pivot_step: step[pivot],
            runner,
            runner_step: step[runner],
            runner_range: table.runner_range,
            origin: table.origin,
            contended: contended.contains(&name),
        }
    };
    let directions = steps.iter().map(|step| Direction {
        step: step.clone(),
        probe: probe(step, last),
        overtaken: overtakers(step).into_iter().map(|runner| probe(step, runner)).collect(),
    });
    Some((directions.collect(), bits))
}
