//! One position, as SVG, PNG or pixels.

use resvg::tiny_skia::Pixmap;

use super::svg::Svg;
use super::{PictureError, blank, draw, text};
use crate::battle::View;
use crate::geometry::Vector;
use crate::scenario::Scenario;
use crate::scene::display::{self, Canvas, DisplayList, Palette, Viewport, atmosphere, tags};
use crate::scene::figures::Fallen;

/// An SVG document, and its size in pixels.
pub struct Picture {
    pub svg: String,
    size: Vector,
}

impl Picture {
    /// A display list on the ground of its scenario, or on plain grass.
    pub fn of(list: &DisplayList, scenario: Option<&Scenario>) -> Self {
        let mut svg = Svg::new(list.viewport);
        match scenario {
            Some(scenario) => svg.ground(scenario),
            None => svg.grass(),
        }
        Self::finished(svg, list)
    }

    /// A display list on a clear background.
    pub fn of_figures(list: &DisplayList) -> Self {
        Self::finished(Svg::new(list.viewport), list)
    }

    fn finished(mut svg: Svg, list: &DisplayList) -> Self {
        svg.items(&list.items, list.palette);
        svg.labels(&list.labels);
        Self { svg: svg.finish(list.viewport.size), size: list.viewport.size }
    }

    /// The whole table. `width` is the length of the longer side.
    pub fn of_table(view: &View, fallen: &[Fallen], width: u32) -> Self {
        let table = view.ground().size;
        let size = (table * f64::from(width) / table.max_element()).round();
        Self::of_area(view, fallen, Viewport::fitting((Vector::ZERO, table), table, size))
    }

    /// A drawing that this program has made.
    pub fn of_svg(svg: String, size: Vector) -> Self {
        Self { svg, size }
    }

    pub fn of_area(view: &View, fallen: &[Fallen], viewport: Viewport) -> Self {
        let mut canvas = Canvas::new(viewport, Palette::Usual);
        display::position(&mut canvas, view, fallen, None, &[]);
        tags::show(&mut canvas, view, None, &[]);
        atmosphere::caption(&mut canvas, view);
        Self::of(&canvas.finish(text::measure), Some(&view.scenario))
    }

    /// Renders it at `scale` times its size.
    pub fn pixels(&self, scale: f32) -> Result<Pixmap, PictureError> {
        let mut pixmap = blank(self.size.x * f64::from(scale), self.size.y * f64::from(scale))?;
        draw(&self.svg, scale, &mut pixmap)?;
        Ok(pixmap)
    }

    /// For an opaque picture.
    pub fn jpeg(&self) -> Result<Vec<u8>, PictureError> {
        const QUALITY: u8 = 82;
        let (pixels, mut file) = (self.pixels(1.0)?, Vec::new());
        let (width, height) = (pixels.width() as u16, pixels.height() as u16);
        let written = jpeg_encoder::Encoder::new(&mut file, QUALITY).encode(
            pixels.data(),
            width,
            height,
            jpeg_encoder::ColorType::Rgba,
        );
        written.map(|()| file).map_err(|error| PictureError::Drawing(error.to_string()))
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        self.pixels(1.0)?.encode_png().map_err(|error| PictureError::Drawing(error.to_string()))
    }
}
