//! Numbers the flats of one move.
//!
//! A point is slid along its flat until each pivot coordinate is as near 0 as it can be. What is left is the
//! flat's *key*, and the keys that the positions of the box can ask for are numbered like the cells of a table.

use super::layout::Layout;
use crate::lang::Flat;
use crate::lang::affine::{ALONG, AXES, Affine, CHOICES, Point, Stretch, dot};

/// How far a point was slid in each direction.
pub(super) type Place = [i64; CHOICES];

struct Pivot {
    axis: usize,
    direction: Point,
    /// That coordinate of the base of a position's options, unless it is always 0.
    base: Option<Affine>,
}

pub(super) struct Index {
    pivots: Vec<Pivot>,
    keys: [Stretch; AXES],
    weights: Point,
    /// The weighted sum of the least key.
    origin: i64,
    /// The number of a position's flat, before its base is slid.
    of_base: Affine,
    /// Some base must be slid.
    is_slid: bool,
    /// The slowest coordinate, if the move never changes it.
    kept_axis: Option<usize>,
    /// How many flats there are.
    pub(super) len: u128,
}

impl Index {
    pub(super) fn new(flat: &Flat, layout: &Layout) -> Self {
        let mut keys = flat.results.map(|result| layout.range(&result));
        let mut pivots = Vec::new();
        for (choice, &axis) in flat.pivots.iter().enumerate() {
            let direction = flat.direction(choice);
            let stays = keys[axis] == Stretch { low: 0, high: 0 };
            if !stays {
                let slides = [keys[axis].low, keys[axis].high].map(|end| end.div_euclid(direction[axis]));
                for (key, step) in keys.iter_mut().zip(direction) {
                    key.low -= (slides[0] * step).max(slides[1] * step);
                    key.high -= (slides[0] * step).min(slides[1] * step);
                }
                keys[axis] = Stretch { low: 0, high: direction[axis].abs() - 1 };
            }
            pivots.push(Pivot { axis, direction, base: (!stays).then_some(flat.results[axis]) });
        }

        // The coordinate that drifts along a row comes first, and runs the same way, so that neighbours stay so.
        let drift = flat.drift();
        let mut axes: [usize; AXES] = std::array::from_fn(|axis| ALONG - axis);
        axes.sort_by_key(|&axis| drift[axis] == 0);
        let mut weights = [0; AXES];
        let mut least = [0; AXES];
        let mut len: u128 = 1;
        for axis in axes {
            let is_reversed = drift[axis] < 0;
            weights[axis] = if is_reversed { (len as i64).wrapping_neg() } else { len as i64 };
            least[axis] = if is_reversed { keys[axis].high } else { keys[axis].low };
            len = len.saturating_mul((keys[axis].high - keys[axis].low + 1) as u128);
        }
        let origin = dot(&weights, &least);
        let mut of_base = Affine::weighted(&flat.results, &weights);
        of_base.constant = of_base.constant.wrapping_sub(origin);
        let is_slid = pivots.iter().any(|pivot| pivot.base.is_some());
        let slowest = layout.first_axis();
        let unchanged = Affine { factors: std::array::from_fn(|axis| (axis == slowest).into()), ..Affine::default() };
        let kept_axis = (flat.results[slowest] == unchanged).then_some(slowest);
        Self { pivots, keys, weights, origin, of_base, is_slid, kept_axis, len }
    }

    /// Stops numbering the flats that no position from this one on has options on.
    #[inline]
    pub(super) fn forget_before(&mut self, point: &Point) {
        if let Some(axis) = self.kept_axis {
            self.keys[axis].low = point[axis];
        }
    }

    /// How the number of the flat changes with each step along a row.
    #[inline]
    pub(super) fn stride(&self) -> i64 {
        self.of_base.factors[ALONG]
    }

    /// The flat of a position's options, and the place on it where the choices are 0.
    #[inline(always)]
    pub(super) fn of_options(&self, position: &Point) -> (i64, Place) {
        let number = self.of_base.at(position);
        if self.is_slid { self.with_base_slid(position, number) } else { (number, [0; CHOICES]) }
    }

    fn with_base_slid(&self, position: &Point, mut number: i64) -> (i64, Place) {
        let mut place = [0; CHOICES];
        for (pivot, slide) in self.pivots.iter().zip(&mut place) {
            if let Some(base) = &pivot.base {
                *slide = base.at(position).div_euclid(pivot.direction[pivot.axis]);
                number = number.wrapping_sub(slide.wrapping_mul(dot(&self.weights, &pivot.direction)));
            }
        }
        (number, place)
    }

    #[inline(always)]
    fn slid(&self, mut point: Point) -> (Point, Place) {
        let mut place = [0; CHOICES];
        for (pivot, slide) in self.pivots.iter().zip(&mut place) {
            *slide = match pivot.direction[pivot.axis] {
                unit @ (1 | -1) => point[pivot.axis] * unit,
                step => point[pivot.axis].div_euclid(step),
            };
            point = std::array::from_fn(|axis| point[axis] - *slide * pivot.direction[axis]);
        }
        (point, place)
    }

    /// The flat that a point lies on and its place there, unless no position of the box has options on it.
    #[inline(always)]
    pub(super) fn through(&self, point: &Point) -> Option<(usize, Place)> {
        if self.kept_axis.is_some_and(|axis| point[axis] < self.keys[axis].low) {
            return None;
        }
        let (key, place) = self.slid(*point);
        let is_wanted = self.keys.iter().zip(key).all(|(range, number)| range.contains(number));
        is_wanted.then(|| (dot(&self.weights, &key).wrapping_sub(self.origin) as usize, place))
    }

    /// As [`Self::through`], for the points `start` + t·`step`: the t that have a flat, the number for t = 0, and
    /// its stride. Every direction must be 1 or −1 at its pivot, so that keys are linear.
    pub(super) fn through_each(&self, start: &Point, step: &Point, mut stretch: Stretch) -> (Stretch, i64, i64) {
        let (key, _) = self.slid(*start);
        let (drift, _) = self.slid(*step);
        for axis in 0..AXES {
            stretch.narrow(drift[axis], key[axis] - self.keys[axis].low);
            stretch.narrow(-drift[axis], self.keys[axis].high - key[axis]);
        }
        (stretch, dot(&self.weights, &key).wrapping_sub(self.origin), dot(&self.weights, &drift))
    }
}
