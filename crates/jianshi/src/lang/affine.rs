//! Linear expressions of a few variables in fixed arrays, which a table can evaluate without a loop.

use super::expr::{Atom, Expr};

/// The most coordinates. A game with fewer has zeros first, so that the last is always the one along a row.
pub(crate) const AXES: usize = 4;
/// The coordinate that changes along a row of a table.
pub(crate) const ALONG: usize = AXES - 1;
/// The most choices.
pub(crate) const CHOICES: usize = 2;
/// With coordinates up to this, and the limits in [`Affine::new`], no bound of a move overflows.
pub(crate) const LARGEST_EXTENT: u64 = 1 << 24;

pub(crate) type Point = [i64; AXES];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Affine {
    pub(crate) constant: i64,
    pub(crate) factors: Point,
    /// The factors of the choices.
    pub(crate) slopes: [i64; CHOICES],
}

impl Affine {
    /// `order` lists the coordinates as a point has them, and the variables after those are choices.
    pub(super) fn new(expr: &Expr, order: &[usize]) -> Option<Self> {
        const LARGEST_FACTOR: u64 = 1 << 10;
        let mut affine = Self { constant: i32::try_from(&expr.constant).ok()?.into(), ..Self::default() };
        for (atom, factor) in &expr.terms {
            let Atom::Var(var) = *atom else { return None };
            let slot = match order.iter().position(|&axis| axis == var) {
                Some(place) => &mut affine.factors[AXES - order.len() + place],
                None => affine.slopes.get_mut(var - order.len())?,
            };
            *slot = i64::try_from(factor).ok().filter(|factor| factor.unsigned_abs() <= LARGEST_FACTOR)?;
        }
        Some(affine)
    }

    /// The sum of the `forms` times their `weights`. Its terms may wrap where the whole does not.
    pub(crate) fn weighted(forms: &[Self; AXES], weights: &Point) -> Self {
        let sum = |part: &dyn Fn(&Self) -> i64| dot(&forms.each_ref().map(part), weights);
        Self {
            constant: sum(&|form| form.constant),
            factors: std::array::from_fn(|axis| sum(&|form| form.factors[axis])),
            slopes: std::array::from_fn(|choice| sum(&|form| form.slopes[choice])),
        }
    }

    /// The value where the choices are 0.
    #[inline]
    pub(crate) fn at(&self, point: &Point) -> i64 {
        self.constant.wrapping_add(dot(&self.factors, point))
    }

    /// The least and the greatest such value in the box from 0 to `corner`.
    pub(crate) fn range(&self, corner: &Point) -> (i64, i64) {
        let [low, high] = [i64::min, i64::max].map(|side| dot(&self.factors.map(|factor| side(factor, 0)), corner));
        (self.constant + low, self.constant + high)
    }
}

#[inline]
pub(crate) fn dot(left: &Point, right: &Point) -> i64 {
    left.iter().zip(right).fold(0, |sum, (left, right)| sum.wrapping_add(left.wrapping_mul(*right)))
}

/// The whole numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Stretch {
    /// Wider than any bound, yet safe to add to.
    pub(crate) const ALL: Self = Self { low: -(1 << 60), high: 1 << 60 };

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub(crate) fn contains(self, number: i64) -> bool {
        self.low <= number && number <= self.high
    }

    /// Keeps the x for which `slope`·x + `rest` is not negative.
    #[inline]
    pub(crate) fn narrow(&mut self, slope: i64, rest: i64) {
        match slope {
            0 if rest < 0 => self.high = self.low.min(self.high) - 1,
            0 => {}
            // Division is slow, and these slopes are nearly all that occur.
            1 => self.low = self.low.max(-rest),
            -1 => self.high = self.high.min(rest),
            2 => self.low = self.low.max(-(rest >> 1)),
            -2 => self.high = self.high.min(rest >> 1),
            3.. => self.low = self.low.max(-rest.div_euclid(slope)),
            _ => self.high = self.high.min(rest.div_euclid(-slope)),
        }
    }

    /// The part of a row where no bound is negative. `row` is its first point.
    #[inline]
    pub(crate) fn where_all(mut self, bounds: &[Affine], row: &Point) -> Self {
        for bound in bounds {
            self.narrow(bound.factors[ALONG], bound.at(row));
        }
        self
    }
}
