//! Chooses by trial where a proof should work, and what should fall in every move.

use dashu_int::IBig;

use super::game::Player;
use crate::error::Result;
use crate::lang::script::Body;
use crate::lang::script::tree::Condition;

/// Conditions on a point, which all hold.
pub(super) type Domain = Vec<Condition>;

/// Sums of a position's numbers, by their weights. They are compared in order, as the letters of words are.
pub(super) type Measure = Vec<Vec<i64>>;

type Point = Vec<IBig>;

/// Special cases lie among small numbers, and a term may pass for another there. So sizes are mixed.
fn random_number(random: &mut fastrand::Rng) -> i64 {
    const SIZES: [i64; 5] = [3, 8, 25, 90, 400];
    let size = SIZES[random.usize(..SIZES.len())];
    random.i64(0..=size)
}

impl Player<'_> {
    fn is_within(&mut self, domain: &Domain, point: &[IBig]) -> Result<bool> {
        for test in domain {
            if !self.at(point).passes(test)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The legal points of the domain among so many random ones.
    pub(super) fn points(&mut self, domain: &Domain, tries: usize, random: &mut fastrand::Rng) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        for _ in 0..tries {
            let point: Point = self.game.claim.signature.names.iter().map(|_| random_number(random).into()).collect();
            if self.is_within(domain, &point)? && self.is_legal(&point)? {
                points.push(point);
            }
        }
        Ok(points)
    }

    fn random_moves(&mut self, domain: &Domain) -> Result<Vec<[Point; 2]>> {
        const TRIES: usize = 3000;
        let mut random = fastrand::Rng::with_seed(1);
        let mut moves = Vec::new();
        for point in self.points(domain, TRIES, &mut random)? {
            let step = random.usize(..self.game.steps.len());
            let choices: Point =
                self.game.steps[step].choices.iter().map(|_| random_number(&mut random).into()).collect();
            if let Some(option) = self.option(step, &point, &choices)? {
                moves.push([point, option]);
            }
        }
        Ok(moves)
    }

    /// The claim's own filter. If play leaves that, only what it says of the parameters.
    pub(super) fn domain(&mut self) -> Result<Domain> {
        let mut domain = Vec::new();
        if let Some(Body::Condition(filter)) = self.game.claim.filter.map(|filter| &filter.body) {
            filter.clone().push_conjuncts(&mut domain);
        }
        for [_, option] in self.random_moves(&domain)? {
            if !self.is_within(&domain, &option)? {
                domain.retain(|test| !test.uses(&|slot| slot < self.game.width));
                break;
            }
        }
        Ok(domain)
    }

    /// The first measure that falls in every move that is tried, or else the total.
    pub(super) fn measure(&mut self, domain: &Domain) -> Result<Measure> {
        let width = self.game.width;
        let weights = |of: &dyn Fn(usize) -> i64| (0..width).map(of).collect::<Vec<i64>>();
        let total = weights(&|_| 1);
        let alone = |axis: usize| weights(&|other| (other == axis).into());
        let mut measures =
            vec![vec![total.clone()], (0..width).map(alone).collect(), (0..width).rev().map(alone).collect()];
        for axis in 0..width {
            measures.push(vec![alone(axis), total.clone()]);
            measures.push(vec![total.clone(), alone(axis)]);
            measures.push(vec![weights(&|other| (other != axis).into()), alone(axis)]);
            measures.extend([2, 3].map(|factor| vec![weights(&|other| if other == axis { factor } else { 1 })]));
        }
        measures.extend([vec![weights(&|axis| axis as i64 + 1)], vec![weights(&|axis| (width - axis) as i64)]]);
        let moves = self.random_moves(domain)?;
        let size = |measure: &Measure, point: &Point| -> Point {
            measure
                .iter()
                .map(|weights| weights.iter().zip(point).map(|(&weight, number)| number * weight).sum())
                .collect()
        };
        let falls = |measure: &Measure| moves.iter().all(|[from, to]| size(measure, to) < size(measure, from));
        Ok(measures.into_iter().find(falls).unwrap_or_else(|| vec![total]))
    }
}
