//! Writes SVG.

use std::fmt::{Display, Write};

use super::prelude::*;
use crate::scenario::map::MapFile;

/// The mean brightness, from 0 to 1, above which a scenario's own picture is dimmed.
const BRIGHTEST_MAP: f64 = 0.7;

/// SVG path data. One path holds many shapes, because rendering time grows with the number of elements.
#[derive(Default)]
pub struct Path(String);

impl Path {
    pub fn of_polygon(points: impl IntoIterator<Item = Vector>) -> Self {
        let mut path = Self::default();
        path.polygon(points);
        path
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vector>) -> &mut Self {
        for (i, point) in points.into_iter().enumerate() {
            self.push(if i == 0 { 'M' } else { 'L' }, point);
        }
        self
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vector>) {
        let before = self.0.len();
        if self.line(points).0.len() > before {
            self.0.push('Z');
        }
    }

    pub fn curve(&mut self, from: Vector, control: Vector, to: Vector) {
        self.push('M', from).push('Q', control).push(' ', to);
    }

    /// A closed curve that rounds off every corner of a polygon.
    pub fn blob(&mut self, corners: &[Vector]) {
        let [first, _, .., last] = corners else { return };
        self.push('M', last.lerp(*first, 0.5));
        for (corner, next) in sides(corners) {
            self.push('Q', corner).push(' ', corner.lerp(next, 0.5));
        }
        self.0.push('Z');
    }

    pub fn disc(&mut self, center: Vector, radius: f64) {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        self.blob(&corners.map(|(x, y)| center + Vector::new(x, y) * (radius * 0.97)));
    }

    /// Writes a point to a hundredth of an inch, several times faster than formatting floats would.
    fn push(&mut self, command: char, point: Vector) -> &mut Self {
        for (prefix, value) in [(command, point.x), (' ', point.y)] {
            self.0.push(prefix);
            if value < 0.0 {
                self.0.push('-');
            }
            let hundredths = (value.abs() * 100.0 + 0.5) as u32;
            for place in (0..=hundredths.max(100).ilog10()).rev() {
                if place == 1 {
                    self.0.push('.');
                }
                self.0.push(char::from(b'0' + (hundredths / 10u32.pow(place) % 10) as u8));
            }
        }
        self
    }
}

/// An SVG document being written. Colors are `#rrggbb`, or `#rrggbbaa` if translucent.
pub struct Canvas {
    svg: String,
    clips: usize,
}

impl Canvas {
    pub fn new(table: Vector) -> Self {
        let (width, depth) = (table.x, table.y);
        let mut canvas = Self { svg: String::new(), clips: 0 };
        canvas.raw(format_args!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {depth}">"#));
        canvas.raw(r#"<g fill="none" stroke-linejoin="round">"#);
        canvas
    }

    pub fn finish(self) -> String {
        self.svg + "</g></svg>\n"
    }

    pub fn raw(&mut self, markup: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.svg, "{markup}");
    }

    /// Lays a scenario's own picture on the table, cut off at its edges. A pale one is dimmed, since the marks that
    /// go over the ground are light.
    pub fn map(&mut self, map: &MapFile, table: Vector) {
        let (Some(url), (x, y), size) = (map.picture.data_url(), map.at, map.size()) else { return };
        let place = format!(r#"x="{x}" y="{y}" width="{}" height="{}""#, size.x, size.y);
        let image = format!(r#"<image {place} preserveAspectRatio="none" href="{url}"/>"#);
        let dimming = (1.0 - BRIGHTEST_MAP / map.picture.brightness().unwrap_or(0.0)).max(0.0);
        let shade = format!(r##"<rect {place} fill="#000" fill-opacity="{dimming:.2}"/>"##);
        self.raw(format_args!(r#"<svg width="{}" height="{}">{image}{shade}</svg>"#, table.x, table.y));
    }

    fn path(&mut self, path: &Path, attributes: impl Display) {
        if !path.0.is_empty() {
            self.raw(format_args!(r#"<path d="{}" {attributes}/>"#, path.0));
        }
    }

    pub fn fill(&mut self, path: &Path, color: &str) {
        self.path(path, format_args!(r#"fill="{color}""#));
    }

    /// Fills without antialiasing. This is much faster, and the jagged edges do not show in a faint color.
    pub fn fill_aliased(&mut self, path: &Path, color: &str) {
        self.path(path, format_args!(r#"fill="{color}" shape-rendering="crispEdges""#));
    }

    /// Fills the area where `field` is above each of `levels`, without antialiasing.
    pub fn fill_levels(&mut self, field: &ScalarField, levels: &[f64], color: &str) {
        levels.iter().for_each(|&level| self.fill_aliased(&field.above(level), color));
    }

    /// Fills a copy of the path at each of `distances` away from the light.
    pub fn fill_shifted(&mut self, path: &Path, distances: &[f64], color: &str) {
        for Vector { x, y } in distances.iter().map(|distance| LIGHT * -distance) {
            self.path(path, format_args!(r#"fill="{color}" transform="translate({x:.2} {y:.2})""#));
        }
    }

    pub fn stroke(&mut self, path: &Path, width: f64, color: &str) {
        if width > 0.0 {
            self.path(path, format_args!(r#"stroke="{color}" stroke-width="{width:.3}""#));
        }
    }

    pub fn dashed(&mut self, path: &Path, width: f64, color: &str, dashes: &str) {
        let paint = format!(r#"stroke="{color}" stroke-width="{width:.3}" stroke-dasharray="{dashes}""#);
        self.path(path, paint);
    }

    /// Clips what `draw` paints to a shape. The renderer needs an extra layer for each clip, so use it only for small
    /// things.
    pub fn clipped(&mut self, shape: &Path, draw: impl FnOnce(&mut Self)) {
        self.clips += 1;
        let id = self.clips;
        self.raw(format_args!(r#"<clipPath id="clip{id}"><path d="{}"/></clipPath>"#, shape.0));
        self.raw(format_args!(r#"<g clip-path="url(#clip{id})">"#));
        draw(self);
        self.raw("</g>");
    }
}

/// The color a fraction `t` of the way between two `0xrrggbb` colors.
pub fn blend(from: u32, to: u32, t: f64) -> String {
    let [r, g, b] = [16, 8, 0].map(|shift| {
        let (from, to) = (f64::from((from >> shift) & 255), f64::from((to >> shift) & 255));
        (from + (to - from) * t) as u8
    });
    format!("#{r:02x}{g:02x}{b:02x}")
}
