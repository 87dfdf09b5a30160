//! Pictures of tables: points, or a heat map, with axes and a title.

mod drawing;
mod heat;
mod scatter;
mod tables;

pub(crate) use drawing::Drawing;
pub(crate) use tables::{Points, draw_values};

use drawing::{Anchor, Colour, INK};

/// Room around a panel, for its labels and the title.
const LEFT: i32 = 90;
const TOP: i32 = 56;
const BELOW: i32 = 56;
const RIGHT: i32 = 36;

const RULE: Colour = [226, 229, 234];

struct Axis<'a> {
    name: &'a str,
    /// The values at its two ends.
    low: f64,
    high: f64,
}

impl Axis<'_> {
    /// How far along the axis a value is, of `length` pixels.
    fn place(&self, value: f64, length: i32) -> i32 {
        ((value - self.low) / (self.high - self.low) * f64::from(length)).round() as i32
    }

    /// Round whole numbers along it, with their labels.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let rough = (self.high / 6.0).max(1.0);
        let decade = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= rough).unwrap_or(10.0) * decade;
        let label =
            |value: f64| if self.high < 1e6 || value == 0.0 { format!("{value}") } else { format!("{value:.1e}") };
        (0..12)
            .map(move |index| f64::from(index) * step)
            .take_while(|&value| value <= self.high)
            .map(move |value| (value, label(value)))
    }
}

/// A square panel, by its top left corner.
#[derive(Clone, Copy)]
struct Panel {
    x: i32,
    y: i32,
    side: i32,
}

impl Panel {
    fn draw_axes(self, drawing: &mut Drawing, across: &Axis, up: &Axis) {
        let Self { x, y, side } = self;
        for (value, label) in across.ticks() {
            let at = x + across.place(value, side);
            drawing.rectangle(at, y, 1, side, RULE);
            drawing.rectangle(at, y + side, 1, 5, INK);
            drawing.text(at, y + side + 20, Anchor::Middle, &label);
        }
        for (value, label) in up.ticks() {
            let at = y + side - up.place(value, side);
            drawing.rectangle(x, at, side, 1, RULE);
            drawing.rectangle(x - 5, at, 5, 1, INK);
            drawing.text(x - 9, at + 4, Anchor::End, &label);
        }
        drawing.rectangle(x - 1, y, 1, side + 1, INK);
        drawing.rectangle(x, y + side, side, 1, INK);
        drawing.text(x + side / 2, y + side + 40, Anchor::Middle, across.name);
        drawing.text(x, y - 9, Anchor::Middle, up.name);
    }
}
