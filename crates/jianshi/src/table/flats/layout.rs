//! The positions of a box, in the order of the visit.

use crate::error::Result;
use crate::lang::affine::{ALONG, AXES, Affine, Point, Stretch};
use crate::lang::{Flats, Program, Registers};
use crate::model::Words;
use crate::model::next_arrangement;

#[derive(Clone)]
pub(super) struct Layout {
    /// The game's coordinate for each of a point's, after the zeros that pad it.
    order: Vec<usize>,
    pub(super) corner: Point,
    /// Only points whose numbers descend are visited.
    pub(super) is_symmetric: bool,
}

impl Layout {
    /// In a symmetric game the extents must ascend.
    pub(super) fn new(program: &Program, flats: &Flats, extents: &[u64]) -> Self {
        let mut layout = Self { order: flats.order.clone(), corner: [0; AXES], is_symmetric: program.symmetric };
        layout.corner = layout.point(&extents.iter().map(|&extent| extent as i64).collect::<Words>());
        layout
    }

    /// The first coordinate of a point that is not padding.
    pub(super) fn first_axis(&self) -> usize {
        AXES - self.order.len()
    }

    #[inline]
    fn point(&self, position: &[i64]) -> Point {
        let mut point = [0; AXES];
        for (number, &axis) in point[self.first_axis()..].iter_mut().zip(&self.order) {
            *number = position[axis];
        }
        point
    }

    #[inline]
    pub(super) fn position(&self, point: &Point) -> Words {
        let mut position: Words = smallvec::smallvec![0; self.order.len()];
        for (&number, &axis) in point[self.first_axis()..].iter().zip(&self.order) {
            position[axis] = number;
        }
        position
    }

    /// The least and the greatest value of a form at the points that are visited.
    pub(super) fn range(&self, form: &Affine) -> Stretch {
        let (low, high) = form.range(&self.corner);
        if !self.is_symmetric {
            return Stretch { low, high };
        }
        // The descending points of a cube lie between those that are its side and then 0.
        let first = self.first_axis();
        let vertex =
            |end: usize| std::array::from_fn(|axis| if (first..end).contains(&axis) { self.corner[first] } else { 0 });
        let values = (first..=AXES).map(|end| form.at(&vertex(end)));
        Stretch { low: values.clone().fold(high, i64::min).max(low), high: values.fold(low, i64::max).min(high) }
    }

    /// The point that is visited in place of this one.
    #[inline]
    pub(super) fn representative(&self, mut point: Point) -> Point {
        if self.is_symmetric {
            point[self.first_axis()..].sort_unstable_by(|left, right| right.cmp(left));
        }
        point
    }

    /// The point that stands for a position, if it is in the box.
    #[inline]
    pub(super) fn find(&self, position: &[i64]) -> Option<Point> {
        let point = self.representative(self.point(position));
        point.iter().zip(&self.corner).all(|(number, extent)| number <= extent).then_some(point)
    }

    /// Visits each distinct point that a visited one stands for.
    #[inline]
    pub(super) fn each_image(&self, mut point: Point, mut visit: impl FnMut(&Point) -> Result<()>) -> Result<()> {
        if !self.is_symmetric {
            return visit(&point);
        }
        point[self.first_axis()..].reverse();
        loop {
            visit(&point)?;
            if !next_arrangement(&mut point[self.first_axis()..]) {
                return Ok(());
            }
        }
    }

    /// For a point in the stretch that [`Self::each_row`] gives.
    #[inline(always)]
    pub(super) fn is_legal(
        &self,
        program: &Program,
        flats: &Flats,
        point: &Point,
        registers: &mut Registers,
    ) -> Result<bool> {
        match &flats.nonzero {
            Some(nonzero) => Ok(nonzero.iter().all(|form| form.at(point) != 0)),
            None => program.is_legal(&self.position(point), registers),
        }
    }

    /// The largest that a coordinate can be after the slower ones of `point`.
    #[inline]
    fn limit(&self, point: &Point, axis: usize) -> i64 {
        let follows_another = self.is_symmetric && axis > self.first_axis();
        if follows_another { self.corner[axis].min(point[axis - 1]) } else { self.corner[axis] }
    }

    /// The first point of each row, and the stretch of it that holds its legal positions, which may be empty.
    pub(super) fn rows<'a>(&'a self, flats: &'a Flats) -> impl Iterator<Item = (Point, Stretch)> + 'a {
        let next = |row: &Point| {
            let axis = (self.first_axis()..ALONG).rfind(|&axis| row[axis] < self.limit(row, axis))?;
            Some(std::array::from_fn(|other| if other > axis { 0 } else { row[other] + i64::from(other == axis) }))
        };
        let rows = std::iter::successors(Some([0; AXES]), next);
        rows.map(|row| (row, Stretch { low: 0, high: self.limit(&row, ALONG) }.where_all(&flats.legal, &row)))
    }

    /// How far the visit has come at a row, and how far it goes.
    #[inline]
    pub(super) fn progress(&self, row: &Point) -> (u64, u64) {
        (row[self.first_axis()] as u64, self.corner[self.first_axis()] as u64 + 1)
    }
}

/// The first end of play in a stretch of a row.
#[inline]
pub(super) fn first_end(flats: &Flats, row: &Point, stretch: Stretch) -> Option<i64> {
    let ends = flats.ends.iter().map(|bounds| stretch.where_all(bounds, row));
    ends.filter(|ends| !ends.is_empty()).map(|ends| ends.low).min()
}
