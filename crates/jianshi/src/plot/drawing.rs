//! Rectangles and text, written out as SVG or as PNG.

use std::convert::Infallible;
use std::fmt::Write;
use std::io;

use embedded_graphics::mono_font::{MonoTextStyle, ascii};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Alignment, Text};

pub(super) type Colour = [u8; 3];

pub(super) const INK: Colour = [40, 44, 52];

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

struct Label {
    at: Point,
    anchor: Anchor,
    text: String,
    is_title: bool,
}

impl Label {
    /// On one line, and cut to fit a drawing of this width.
    fn title(title: &str, width: i32) -> Self {
        let mut text: String = title.split_whitespace().collect::<Vec<&str>>().join(" ");
        if let Some((end, _)) = text.char_indices().nth(width as usize / 9 - 5) {
            text.replace_range(end.., "...");
        }
        Self { at: Point::new(width / 2, 24), anchor: Anchor::Middle, text, is_title: true }
    }
}

pub(crate) struct Drawing {
    size: Size,
    rectangles: Vec<(Rectangle, Colour)>,
    labels: Vec<Label>,
}

impl Drawing {
    pub(super) fn new(width: i32, height: i32, title: &str) -> Self {
        let labels = vec![Label::title(title, width)];
        Self { size: Size::new(width as u32, height as u32), rectangles: Vec::new(), labels }
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        self.labels[0] = Label::title(title, self.size.width as i32);
    }

    pub(super) fn rectangle(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        self.rectangles.push((Rectangle::new(Point::new(x, y), Size::new(width as u32, height as u32)), colour));
    }

    /// `y` is the baseline.
    pub(super) fn text(&mut self, x: i32, y: i32, anchor: Anchor, text: &str) {
        self.labels.push(Label { at: Point::new(x, y), anchor, text: text.to_owned(), is_title: false });
    }

    pub(crate) fn svg(&self) -> String {
        let (Size { width, height }, hex) =
            (self.size, |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}"));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" shape-rendering=\"crispEdges\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
        );
        for alike in self.rectangles.chunk_by(|left, right| left.1 == right.1) {
            let _ = write!(svg, "<path fill=\"{}\" d=\"", hex(alike[0].1));
            for (Rectangle { top_left: Point { x, y }, size: Size { width, height } }, _) in alike {
                let _ = write!(svg, "M{x} {y}h{width}v{height}h-{width}z");
            }
            svg.push_str("\"/>\n");
        }
        for Label { at: Point { x, y }, anchor, text, is_title } in &self.labels {
            let (anchor, size) = (["start", "middle", "end"][*anchor as usize], if *is_title { 16 } else { 12 });
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let text = text
                .replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ");
            let _ = writeln!(
                svg,
                "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"{size}\" fill=\"{}\">{text}</text>",
                hex(INK)
            );
        }
        svg + "</svg>\n"
    }

    /// Its font has only ASCII, and shows anything else as `?`.
    pub(crate) fn png(&self) -> io::Result<Vec<u8>> {
        let mut raster =
            Raster { size: self.size, pixels: vec![[255; 3]; (self.size.width * self.size.height) as usize] };
        let rgb = |[red, green, blue]: Colour| Rgb888::new(red, green, blue);
        for (rectangle, colour) in &self.rectangles {
            let Ok(()) = raster.fill_solid(rectangle, rgb(*colour));
        }
        for label in &self.labels {
            let style =
                MonoTextStyle::new(if label.is_title { &ascii::FONT_9X18_BOLD } else { &ascii::FONT_7X13 }, rgb(INK));
            let alignment = [Alignment::Left, Alignment::Center, Alignment::Right][label.anchor as usize];
            let text = crate::text::typed::plain(&label.text).replace('→', "->").replace('≤', "<=").replace('≥', ">=");
            let Ok(_) = Text::with_alignment(&text, label.at, style, alignment).draw(&mut raster);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(raster.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

struct Raster {
    size: Size,
    pixels: Vec<Colour>,
}

impl OriginDimensions for Raster {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Raster {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, colour) in pixels {
            if (x as u32) < self.size.width && (y as u32) < self.size.height {
                self.pixels[(y as u32 * self.size.width + x as u32) as usize] = [colour.r(), colour.g(), colour.b()];
            }
        }
        Ok(())
    }
}
