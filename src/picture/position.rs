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
        let mut canvas = Canvas::new(Viewport::fitting((Vector::ZERO, table), table, size), Palette::Usual);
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

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        self.pixels(1.0)?.encode_png().map_err(|error| PictureError::Drawing(error.to_string()))
    }
}
