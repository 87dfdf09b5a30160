//! The values of a two-number game as colours. Losing positions are black.

use super::drawing::{Anchor, Colour, Drawing};
use super::{Axis, BELOW, LEFT, Panel, RIGHT, TOP};
use crate::error::Result;

const SIDE: i32 = 680;
/// A larger table shows evenly spaced positions.
const MAX_CELLS: u64 = 340;
const SHADES: u64 = 48;

pub(crate) struct HeatMap {
    max: u64,
    cells: i32,
    values: Vec<Option<u64>>,
}

fn shade(level: u64) -> Colour {
    const STOPS: [[f64; 3]; 4] =
        [[250.0, 244.0, 200.0], [130.0, 205.0, 175.0], [50.0, 140.0, 195.0], [70.0, 60.0, 160.0]];
    let Some(level) = level.checked_sub(1) else { return [0; 3] };
    let along = level as f64 / SHADES as f64 * 3.0;
    let (from, to) = (STOPS[along as usize], STOPS[along as usize + 1]);
    std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * along.fract()) as u8)
}

impl HeatMap {
    pub(crate) fn sample(max: u64, mut value: impl FnMut(&[u64]) -> Result<Option<u64>>) -> Result<Self> {
        let cells = (max + 1).min(MAX_CELLS);
        let number = |cell: u64| (u128::from(cell) * u128::from(max + 1) / u128::from(cells)) as u64;
        let values = (0..cells * cells)
            .map(|cell| value(&[number(cell / cells), number(cell % cells)]))
            .collect::<Result<_>>()?;
        Ok(Self { max, cells: cells as i32, values })
    }

    pub(crate) fn draw(&self, title: &str, across: &str, up: &str) -> Drawing {
        let mut drawing = Drawing::new(LEFT + SIDE + RIGHT + 90, TOP + SIDE + BELOW, title);
        let [across, up] = [across, up].map(|name| Axis { name, low: -0.5, high: self.max as f64 + 0.5 });
        Panel { x: LEFT, y: TOP, side: SIDE }.draw_axes(&mut drawing, &across, &up);
        let largest = self.values.iter().flatten().copied().max().unwrap_or(0).max(1);
        let level = |value: u64| (u128::from(value) * u128::from(SHADES)).div_ceil(largest.into()) as u64;
        let mut cells: Vec<(u64, i32)> =
            self.values.iter().zip(0..).filter_map(|(value, cell)| Some((level((*value)?), cell))).collect();
        cells.sort_unstable();
        let edge = |cell: i32| cell * SIDE / self.cells;
        for (level, cell) in cells {
            let (x, y) = (cell / self.cells, cell % self.cells);
            drawing.rectangle(
                LEFT + edge(x),
                TOP + SIDE - edge(y + 1),
                edge(x + 1) - edge(x),
                edge(y + 1) - edge(y),
                shade(level),
            );
        }
        let (key, step) = (LEFT + SIDE + 24, SIDE / (SHADES as i32 + 1));
        for level in 0..=SHADES {
            drawing.rectangle(key, TOP + SIDE - step * (level as i32 + 1), 18, step, shade(level));
        }
        drawing.text(key + 24, TOP + SIDE - 2, Anchor::Start, "0");
        drawing.text(key + 24, TOP + SIDE - step * SHADES as i32 - 2, Anchor::Start, &largest.to_string());
        drawing
    }
}
