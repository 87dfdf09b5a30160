//! Points of two or more numbers, in one panel for each pair. Memory does not grow with their count.

use super::drawing::Drawing;
use super::{Axis, BELOW, LEFT, Panel, RIGHT, TOP};

const BINS: usize = 1024;
/// Only so many numbers of a position are projected: they make six pairs.
const MAX_NUMBERS: usize = 4;

pub(crate) struct Scatter {
    names: Vec<String>,
    largest: Vec<f64>,
    /// The width of a bin along each axis: a power of two, which doubles when a point needs it.
    units: Vec<f64>,
    /// Two axes, and the count of points in each bin.
    panels: Vec<([usize; 2], Vec<u32>)>,
}

impl Scatter {
    pub(crate) fn new(mut names: Vec<String>) -> Self {
        names.truncate(MAX_NUMBERS);
        let pairs = (0..names.len()).flat_map(|across| (across + 1..names.len()).map(move |up| [across, up]));
        let panels = pairs.map(|pair| (pair, vec![0; BINS * BINS])).collect();
        Self { largest: vec![1.0; names.len()], units: vec![1.0; names.len()], names, panels }
    }

    pub(crate) fn add(&mut self, point: &[f64]) {
        let point: smallvec::SmallVec<[f64; MAX_NUMBERS]> =
            point.iter().take(MAX_NUMBERS).map(|value| value.min(1e300)).collect();
        for (axis, &value) in point.iter().enumerate() {
            self.largest[axis] = self.largest[axis].max(value);
            let excess = (value / self.units[axis] / BINS as f64).log2();
            if excess >= 0.0 {
                self.widen(axis, excess as i32 + 1);
            }
        }
        for (pair, bins) in &mut self.panels {
            let [x, y] = pair.map(|axis| ((point[axis] / self.units[axis]) as usize).min(BINS - 1));
            bins[x * BINS + y] = bins[x * BINS + y].saturating_add(1);
        }
    }

    fn widen(&mut self, axis: usize, doublings: i32) {
        self.units[axis] *= 2f64.powi(doublings);
        for (pair, bins) in self.panels.iter_mut().filter(|(pair, _)| pair.contains(&axis)) {
            let [x_shift, y_shift] = pair.map(|other| if other == axis { doublings.min(16) } else { 0 });
            for bin in 0..bins.len() {
                let (count, merged) =
                    (std::mem::take(&mut bins[bin]), ((bin / BINS) >> x_shift) * BINS + ((bin % BINS) >> y_shift));
                bins[merged] = bins[merged].saturating_add(count);
            }
        }
    }

    pub(crate) fn draw(&self, title: &str) -> Drawing {
        let (side, columns) = if self.panels.len() == 1 { (680, 1) } else { (380, 3) };
        let (width, height) = (LEFT + side + RIGHT, TOP + side + BELOW);
        let mut drawing = Drawing::new(width * columns, height * (self.panels.len() as i32 / columns), title);
        for (index, (pair, bins)) in (0..).zip(&self.panels) {
            let panel = Panel { x: index % columns * width + LEFT, y: index / columns * height + TOP, side };
            let [across, up] = pair.map(|axis| {
                let margin = (self.largest[axis] / 50.0).max(0.5);
                Axis { name: &self.names[axis], low: -margin, high: self.largest[axis] + margin }
            });
            panel.draw_axes(&mut drawing, &across, &up);
            let mut points = std::collections::BTreeMap::<(i32, i32), u64>::new();
            for (bin, &count) in bins.iter().enumerate().filter(|(_, count)| **count > 0) {
                let x = across.place((bin / BINS) as f64 * self.units[pair[0]], side);
                let y = up.place((bin % BINS) as f64 * self.units[pair[1]], side);
                let total = points.entry((panel.x + x, panel.y + side - y)).or_default();
                *total = (*total).max(count.into());
            }
            // In a projection many points coincide, and the more of them the darker.
            let most = points.values().copied().max().unwrap_or(1).ilog2().max(1);
            let spacing = (f64::from(side) / across.high.max(up.high)) as i32;
            let dot = spacing.clamp(if points.len() < 20_000 { 3 } else { 1 }, 9);
            let mut points: Vec<((i32, i32), u64)> = points.into_iter().collect();
            points.sort_by_key(|(_, count)| count.ilog2());
            for ((x, y), count) in points {
                let depth = if columns == 1 { 1.0 } else { f64::from(count.ilog2()) / f64::from(most) };
                let colour = [(120.0, 16.0), (165.0, 72.0), (225.0, 160.0)]
                    .map(|(light, dark)| (light + (dark - light) * depth) as u8);
                drawing.rectangle(x - dot / 2, y - dot / 2, dot, dot, colour);
            }
        }
        drawing
    }
}
