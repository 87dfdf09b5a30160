use std::collections::BTreeSet;

use super::*;
use crate::Budget;
use crate::model::next_arrangement;
use crate::model::{Convention, Lattice, Ray, Vector};

#[derive(Default)]
struct Collect(Vec<Vector>);

impl Sink for Collect {
    fn losing(&mut self, position: &[i64]) {
        self.0.push(position.to_vec());
    }
}

impl Ray {
    fn along(step: Vector) -> Self {
        Self { first: step.clone(), step }
    }
}

/// The losing positions of a cube, straight from the definition.
fn by_definition(lattice: &Lattice, dimensions: usize, extent: i64) -> BTreeSet<Vector> {
    let side = extent + 1;
    let index = |position: &[i64]| position.iter().fold(0, |index, value| index * side + value) as usize;
    let mut loses = vec![false; side.pow(dimensions as u32) as usize];
    let mut losing = BTreeSet::new();
    for here in 0..loses.len() {
        let position: Vector = (0..dimensions).rev().map(|axis| here as i64 / side.pow(axis as u32) % side).collect();
        let (mut has_move, mut wins) = (false, false);
        let rays = lattice.rays.iter().map(|ray| (&ray.first, Some(&ray.step)));
        for (first, step) in rays.chain(lattice.offsets.iter().map(|offset| (offset, None))) {
            let mut option: Vector = position.iter().zip(first).map(|(heap, take)| heap - take).collect();
            while !wins && option.iter().all(|&heap| heap >= 0) {
                (has_move, wins) = (true, loses[index(&option)]);
                let Some(step) = step else { break };
                option.iter_mut().zip(step).for_each(|(heap, take)| *heap -= take);
            }
        }
        loses[here] = !wins && (has_move || !lattice.convention.is_misere());
        if loses[here] {
            losing.insert(position);
        }
    }
    losing
}

fn random_lattice(random: &mut fastrand::Rng, dimensions: usize) -> Lattice {
    let vector = |random: &mut fastrand::Rng, choices: &[i64]| loop {
        let vector: Vector = (0..dimensions).map(|_| choices[random.usize(..choices.len())]).collect();
        if vector.iter().any(|&component| component > 0) {
            return vector;
        }
    };
    let mut rays = Vec::new();
    let plain_only = random.bool();
    if random.u32(..4) > 0 {
        rays.push(Ray::along((0..dimensions).map(|axis| i64::from(axis == dimensions - 1)).collect()));
    }
    for _ in 0..random.usize(..3) {
        let step = vector(random, if plain_only { &[0, 1, 1, 1] } else { &[0, 0, 1, 1, 1, 2, 3] });
        let late = !plain_only && random.u32(..3) == 0;
        rays.push(if late { Ray { first: vector(random, &[0, 1, 2, 5]), step } } else { Ray::along(step) });
    }
    let count = if plain_only { 0 } else { random.usize(..3) };
    let offsets: Vec<Vector> = (0..count).map(|_| vector(random, &[0, 0, 0, 1, 1, 2, 3, 7, 70])).collect();
    let mut lattice = Lattice {
        symmetric: random.bool(),
        convention: if random.u32(..4) == 0 { Convention::Misere } else { Convention::Normal },
        ..Lattice::default()
    };
    let mut order: Vec<usize> = (0..dimensions).collect();
    loop {
        let reorder = |vector: &Vector| order.iter().map(|&axis| vector[axis]).collect();
        lattice.rays.extend(rays.iter().map(|ray| Ray { first: reorder(&ray.first), step: reorder(&ray.step) }));
        lattice.offsets.extend(offsets.iter().map(reorder));
        if !lattice.symmetric || !next_arrangement(&mut order) {
            break;
        }
    }
    lattice.rays.sort();
    lattice.rays.dedup();
    lattice.offsets.sort();
    lattice.offsets.dedup();
    lattice
}

fn swept(plan: &Plan) -> Vec<Vector> {
    let sinks = plan.run(&Budget::default(), Collect::default).unwrap();
    let mut losing: Vec<Vector> = sinks.into_iter().flat_map(|sink| sink.0).collect();
    losing.sort();
    losing
}

#[test]
fn random_lattices_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(3);
    for (dimensions, extent, games) in
        [(2, 9, 300), (2, 140, 120), (2, 700, 4), (3, 10, 400), (3, 66, 5), (4, 6, 150), (5, 3, 40)]
    {
        for _ in 0..games {
            let lattice = random_lattice(&mut random, dimensions);
            let expected = by_definition(&lattice, dimensions, extent);
            let uneven: Vector = (0..dimensions).map(|_| random.i64(0..=extent)).collect();
            for extents in [vec![extent; dimensions], uneven] {
                let plan = Plan::new(&lattice, &extents, 2).unwrap();
                let inside = expected
                    .iter()
                    .filter(|position| plan.contains(position) && (!plan.sorted || position.is_sorted()));
                assert!(swept(&plan).iter().eq(inside), "{lattice:?} up to {extents:?}");
            }
        }
    }
}

/// A digest of a set of positions.
#[derive(Default)]
struct Digest(u64);

impl Sink for Digest {
    fn losing(&mut self, position: &[i64]) {
        let hash = position
            .iter()
            .fold(1u64, |hash, &number| (hash ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
        self.0 = self.0.wrapping_add(hash);
    }
}

#[test]
fn threads_find_what_one_thread_finds() {
    let mut random = fastrand::Rng::with_seed(4);
    for (dimensions, extent, games) in [(3, 150, 30), (4, 24, 30)] {
        for _ in 0..games {
            let lattice = random_lattice(&mut random, dimensions);
            let [alone, shared] = [1, 3].map(|workers| {
                let sinks = Plan::new(&lattice, &vec![extent; dimensions], workers)
                    .unwrap()
                    .run(&Budget::default(), Digest::default);
                sinks.unwrap().iter().fold(0u64, |sum, sink| sum.wrapping_add(sink.0))
            });
            assert_eq!(alone, shared, "{lattice:?}");
        }
    }
}
