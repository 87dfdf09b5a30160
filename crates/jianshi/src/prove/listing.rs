//! Lists the positions that an automaton accepts, in table order.
//!
//! The words of one length are the paths of a layered graph. Greedy numerals of one length are in
//! the order of their values, so the last number is chosen digit by digit, then the one before it
//! on the paths that are left, and so on. Every edge lies on some path, so no choice is wasted.

use dashu_int::UBig;
use jianshi_automata::Dfa;

use super::system::System;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::Emit;
use crate::number::work;
use crate::text::limits;

/// A state, a letter and the next state.
type Edge = (u32, u32, u32);

/// Keeps the edges that lead on to the last layer. Each layer is sorted.
fn prune(layers: &mut [Vec<Edge>]) {
    for depth in (1..layers.len()).rev() {
        let (earlier, later) = layers.split_at_mut(depth);
        earlier[depth - 1].retain(|edge| later[0].binary_search_by_key(&edge.2, |next| next.0).is_ok());
    }
}

fn targets(layer: &[Edge]) -> Vec<u32> {
    let mut states: Vec<u32> = layer.iter().map(|edge| edge.2).collect();
    states.sort_unstable();
    states.dedup();
    states
}

struct Lister<'a, 'b> {
    radix: u32,
    /// The place values, from 1 up.
    places: Vec<UBig>,
    row: Vec<UBig>,
    meter: Meter<'a>,
    emit: &'a mut Emit<'b>,
}

impl Lister<'_, '_> {
    /// Lists the paths by the number on `track`, then by the earlier ones. False once enough are listed.
    fn walk(&mut self, layers: &[Vec<Edge>], track: usize) -> Result<bool> {
        let (radix, weight) = (self.radix, self.radix.pow(track as u32));
        let digit = |edge: &Edge| edge.1 / weight % radix;
        let (mut chosen, mut depth, mut least) = (vec![Vec::new(); layers.len()], 0, 0);
        self.row[track] = UBig::ZERO;
        loop {
            if let Some(layer) = layers.get(depth) {
                let states = if depth == 0 { vec![layer[0].0] } else { targets(&chosen[depth - 1]) };
                let from = |&state: &u32| {
                    layer[layer.partition_point(|edge| edge.0 < state)..].iter().take_while(move |edge| edge.0 == state)
                };
                let (edges, place) = (states.iter().flat_map(from), &self.places[layers.len() - 1 - depth]);
                self.meter.spend(8 * states.len() as u64 + 4 * work(place))?;
                if let Some(next) = edges.clone().map(digit).filter(|&next| next >= least).min() {
                    chosen[depth].clear();
                    chosen[depth].extend(edges.filter(|edge| digit(edge) == next));
                    self.row[track] += place * next;
                    (depth, least) = (depth + 1, 0);
                    continue;
                }
            } else if !self.complete(&chosen, track)? {
                return Ok(false);
            }
            let Some(back) = depth.checked_sub(1) else { return Ok(true) };
            let last = digit(&chosen[back][0]);
            self.row[track] -= &self.places[layers.len() - depth] * last;
            (depth, least) = (back, last + 1);
        }
    }

    /// Goes on from the edges that spell the number on `track`.
    fn complete(&mut self, chosen: &[Vec<Edge>], track: usize) -> Result<bool> {
        let Some(earlier) = track.checked_sub(1) else { return (self.emit)(&self.row) };
        let mut layers = chosen.to_vec();
        prune(&mut layers);
        self.walk(&layers, earlier)
    }
}

/// Emits what `selected` accepts, by the number on its last track, which must be the largest.
pub(super) fn list(selected: &Dfa, system: System, budget: &Budget, emit: &mut Emit) -> Result<()> {
    let (alphabet, mut places) = (selected.alphabet(), system.places());
    let row = vec![UBig::ZERO; alphabet.tracks().len()];
    if selected.accepts([]) && !emit(&row)? {
        return Ok(());
    }
    let mut lister =
        Lister { radix: alphabet.radix() as u32, places: Vec::new(), row, meter: Meter::new(budget), emit };
    let (mut layers, mut size): (Vec<Vec<Edge>>, _) = (Vec::new(), 0);
    loop {
        let states = layers.last().map_or_else(|| vec![selected.start()], |layer| targets(layer));
        let edges = states
            .iter()
            .flat_map(|&state| (0..).zip(selected.row(state)).map(move |(letter, &after)| (state, letter, after)));
        let layer: Vec<Edge> = edges.filter(|edge| edge.2 != 0 && (edge.1 != 0 || !layers.is_empty())).collect();
        if layer.is_empty() {
            return Ok(());
        }
        lister.places.extend(places.next());
        size += (layer.len() as u64 + 4) * (1 + lister.row.len() as u64) + work(&lister.places[layers.len()]) / 4;
        budget.reserve(32 * u128::from(size), limits::the_table)?;
        lister.meter.spend(size + (states.len() * alphabet.letters()) as u64)?;
        let ends: Vec<Edge> = layer.iter().copied().filter(|edge| selected.is_accepting(edge.2)).collect();
        if !ends.is_empty() {
            let mut paths = [&layers[..], &[ends]].concat();
            prune(&mut paths);
            if !lister.walk(&paths, lister.row.len() - 1)? {
                return Ok(());
            }
        }
        layers.push(layer);
    }
}
