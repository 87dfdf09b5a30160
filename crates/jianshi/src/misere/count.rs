//! Tables and counts of sums of heaps, from the class of each heap.

use dashu_int::UBig;

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::lang::Test;
use crate::model::{Cycle, Scope, Tally};
use crate::number::{saturated, work};
use crate::sequence::Progression;
use crate::table::order::Lines;
use crate::text::limits;

/// The heaps of a region, as elements of a commutative monoid whose identity is 0.
pub(crate) struct HeapClasses<'a> {
    /// `None` for an illegal heap. They reach the region's maximum, or else through the first period.
    pub(crate) classes: Vec<Option<u32>>,
    pub(crate) cycle: Option<Cycle>,
    /// Whether each element loses.
    pub(crate) losing: Vec<bool>,
    /// The first factor is the class of a heap.
    pub(crate) times: &'a dyn Fn(u32, u32) -> u32,
    pub(crate) budget: &'a Budget,
}

/// Adds to `total` the positions that are one of `left` beside one of `right`.
fn add_pairs(total: &mut Tally, left: &Tally, right: &Tally, meter: &mut Meter) -> Result<()> {
    if left.count.is_zero() {
        return Ok(());
    }
    total.count += &left.count * &right.count;
    total.sum += &left.sum * &right.count + &left.count * &right.sum;
    meter.spend(32 + 4 * work(&left.sum) * work(&right.sum))
}

impl HeapClasses<'_> {
    #[inline]
    fn class(&self, heap: u64) -> Option<u32> {
        self.classes[self.cycle.map_or(heap, |cycle| cycle.reduce(heap).0) as usize]
    }

    /// Each heap up to `max` that is listed, with its repeats and their class.
    fn progressions(&self, max: &UBig) -> impl Iterator<Item = (u32, Progression)> {
        (0..=saturated(max)).zip(&self.classes).filter_map(|(heap, class)| {
            let period = self.cycle.filter(|cycle| heap >= cycle.preperiod).map(|cycle| cycle.period);
            Some(((*class)?, Progression::of_one(heap, period)))
        })
    }

    /// Counts the losing sums without a walk, unless the filter needs one.
    pub(crate) fn tally(&self, scope: &Scope, max: &UBig, filter: Option<&Test>) -> Result<Option<Tally>> {
        match filter {
            None => {}
            Some(filter) if scope.heaps == 1 && self.cycle.is_some() => {
                let losing = self.progressions(max).filter(|(class, _)| self.losing[*class as usize]);
                return Progression::tally_where(losing.map(|(_, heaps)| heaps), filter, max, self.budget);
            }
            Some(_) => return Ok(None),
        }
        let rows = if scope.sorted { scope.heaps + 2 } else { 3 } as u128;
        let tally_bytes = 128 + 32 * scope.heaps as u128 * u128::from(work(max));
        self.budget.reserve(rows * self.losing.len() as u128 * tally_bytes, limits::the_count)?;
        let mut meter = Meter::new(self.budget);
        let mut by_class = vec![Tally::default(); self.losing.len()];
        let end = max + 1u8;
        for (class, heaps) in self.progressions(max) {
            meter.spend(64)?;
            by_class[class as usize] = std::mem::take(&mut by_class[class as usize]) + heaps.tally(&end);
        }
        let singles: Vec<(u32, Tally)> = (0..).zip(by_class).filter(|(_, heaps)| !heaps.count.is_zero()).collect();
        let sums = if scope.sorted {
            self.multisets(&singles, scope.heaps, &mut meter)
        } else {
            self.tuples(&singles, scope.heaps, &mut meter)
        }?;
        let losing = sums.into_iter().zip(&self.losing).filter(|(_, loses)| **loses);
        Ok(Some(losing.fold(Tally::default(), |total, (sums, _)| total + sums)))
    }

    /// The empty sum alone, by class.
    fn empty_sum(&self) -> Vec<Tally> {
        let mut sums = vec![Tally::default(); self.losing.len()];
        sums[0].count = UBig::ONE;
        sums
    }

    fn tuples(&self, singles: &[(u32, Tally)], length: usize, meter: &mut Meter) -> Result<Vec<Tally>> {
        let mut sums = self.empty_sum();
        for _ in 0..length {
            let mut longer = vec![Tally::default(); sums.len()];
            for (class, heaps) in singles {
                meter.spend(sums.len() as u64)?;
                for (other, sums) in (0..).zip(&sums) {
                    add_pairs(&mut longer[(self.times)(*class, other) as usize], sums, heaps, meter)?;
                }
            }
            sums = longer;
        }
        Ok(sums)
    }

    /// Takes in one class of heaps after another. From c heaps that total s, there are C(c + j − 1, j) multisets of j,
    /// and they total s·C(c + j − 1, j − 1).
    fn multisets(&self, singles: &[(u32, Tally)], size: usize, meter: &mut Meter) -> Result<Vec<Tally>> {
        let mut by_size = vec![vec![Tally::default(); self.losing.len()]; size + 1];
        by_size[0] = self.empty_sum();
        for (class, heaps) in singles {
            let mut multisets = vec![heaps.clone()];
            for copies in 2..=size {
                let count = &multisets[copies - 2].count * (&heaps.count + copies - 1u8) / copies;
                multisets.push(Tally { sum: &count * copies * &heaps.sum / &heaps.count, count });
            }
            for before in (0..size).rev() {
                let (smaller, larger) = by_size.split_at_mut(before + 1);
                meter.spend(self.losing.len() as u64)?;
                for (mut product, sums) in (0..).zip(&smaller[before]).filter(|(_, sums)| !sums.count.is_zero()) {
                    for (larger, multisets) in larger.iter_mut().zip(&multisets) {
                        product = (self.times)(*class, product);
                        add_pairs(&mut larger[product as usize], sums, multisets, meter)?;
                    }
                }
            }
        }
        Ok(by_size.swap_remove(size))
    }

    /// What finds the losing sums for a walk.
    pub(crate) fn lines(&self) -> impl Lines {
        Walker { heaps: self, meter: Meter::new(self.budget) }
    }
}

struct Walker<'a> {
    heaps: &'a HeapClasses<'a>,
    meter: Meter<'a>,
}

impl Lines for Walker<'_> {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        let heaps = self.heaps;
        let mut others = (0..position.len()).filter(|&other| other != axis).map(|other| heaps.class(position[other]));
        let Some(beside) = others.try_fold(0, |product, class| Some((heaps.times)(class?, product))) else {
            return Ok(None);
        };
        // If a whole period has no loser, nothing after it has.
        let last = heaps.cycle.map_or(to, |cycle| to.min(from.max(cycle.preperiod).saturating_add(cycle.period)));
        for heap in from..=last {
            self.meter.spend(2)?;
            if heaps.class(heap).is_some_and(|class| heaps.losing[(heaps.times)(class, beside) as usize]) {
                return Ok(Some(heap));
            }
        }
        Ok(None)
    }
}
