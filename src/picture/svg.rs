//! Writing the table as SVG, in pixels.

use std::collections::BTreeSet;

use super::text::{self, FAMILY};
use crate::battle::View;
use crate::geometry::{Angle, Rect, Vector};
use crate::scenario::{Ground, Side};
use crate::scene::figures::{self, Sprite};
use crate::scene::ground;
use crate::scene::signs::{Ink, Sign};
use crate::scene::working::list;

pub const PANEL: &str = "#24211c";
pub const TEXT: &str = "#f2ead6";
const LABEL_SIZE: f64 = 13.0;

/// The part of the table that a picture shows. `size` is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    corner: Vector,
    /// Pixels to the inch.
    pub scale: f64,
    pub size: Vector,
}

impl Viewport {
    /// The closest view that shows the whole box from `low` to `high`. It stays within the table where it can.
    pub fn fitting((low, high): (Vector, Vector), table: Vector, size: Vector) -> Self {
        let (low, high) = (low.max(Vector::ZERO), high.min(table));
        let scale = (size / (high - low).max(Vector::ONE)).min_element();
        let seen = size / scale;
        let slack = table - seen;
        let corner =
            (low.midpoint(high) - seen / 2.0).min(slack.max(slack / 2.0)).max(Vector::ZERO.min(slack / 2.0));
        Self { corner, scale, size }
    }

    pub fn point(&self, at: Vector) -> Vector {
        (at - self.corner) * self.scale
    }
}

pub struct Svg {
    viewport: Viewport,
    body: String,
    /// The areas, in pixels, that labels must not cover.
    taken: Vec<Rect>,
}

pub fn color(ink: Ink) -> String {
    hex(ink.rgb())
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The contents of a document's outer tag, with `prefix` added to every id so that ids stay unique.
fn embeddable(svg: &str, prefix: &str) -> String {
    let inner = svg.find("<svg").and_then(|start| svg[start..].split_once('>')?.1.rsplit_once("</svg>"));
    let inner = inner.map_or("", |inner| inner.0);
    ["id=\"", "url(#", "href=\"#"]
        .iter()
        .fold(inner.to_owned(), |svg, key| svg.replace(key, &format!("{key}{prefix}-")))
}

impl Svg {
    pub fn new(viewport: Viewport) -> Self {
        Self { viewport, body: String::new(), taken: Vec::new() }
    }

    pub fn finish(self, size: Vector) -> String {
        let (Vector { x, y }, body) = (size, self.body);
        let dimensions = format!(r#"width="{x}" height="{y}" viewBox="0 0 {x} {y}""#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {dimensions} font-family="{FAMILY}">{body}</svg>"#)
    }

    pub fn rect(&mut self, corner: Vector, size: Vector, fill: &str, rounding: f64) {
        self.body += &format!(
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="{rounding}" fill="{fill}"/>"#,
            corner.x, corner.y, size.x, size.y
        );
    }

    /// `at` is the left end of the text's baseline.
    pub fn text(&mut self, at: Vector, text: &str, size: f64, fill: &str, bold: bool) {
        let (weight, text) = (if bold { "bold" } else { "normal" }, text::escape(text));
        self.body += &format!(
            r#"<text x="{:.1}" y="{:.1}" font-size="{size}" font-weight="{weight}" fill="{fill}">{text}</text>"#,
            at.x, at.y
        );
    }

    pub fn ground(&mut self, ground: &Ground) {
        self.rect(Vector::ZERO, self.viewport.size, "#4a321f", 0.0);
        let Vector { x, y } = self.viewport.point(Vector::ZERO);
        let (table, size) = (ground.size, ground.size * self.viewport.scale);
        let place = format!(r#"x="{x}" y="{y}" width="{}" height="{}""#, size.x, size.y);
        let picture = embeddable(&ground::paint(table.x, table.y, &ground.features), "ground");
        self.body += &format!(r#"<svg {place} viewBox="0 0 {} {}">{picture}</svg>"#, table.x, table.y);
    }

    /// Each piece of art is written once, however many figures use it.
    pub fn sprites(&mut self, art: &[(&str, &str)], sprites: &[Sprite]) {
        let id =
            |name: &str, side: Option<Side>| format!("{name}-{}", side.map_or("plain", |side| side.title()));
        let used: BTreeSet<_> = sprites.iter().map(|sprite| (sprite.art, sprite.side)).collect();
        self.body += "<defs>";
        for (name, side) in used {
            let svg = art.iter().find(|art| art.0 == name).map_or("", |art| art.1);
            let id = id(name, side);
            self.body += &format!(r#"<g id="{id}">{}</g>"#, embeddable(&figures::painted(svg, side), &id));
        }
        self.body += "</defs>";
        for sprite in sprites {
            let Vector { x, y } = self.viewport.point(sprite.center);
            let (turn, scale) =
                (Angle::of(sprite.forward).degrees(), self.viewport.scale * sprite.scale / 100.0);
            let transform = format!("translate({x:.2} {y:.2}) rotate({turn}) scale({scale:.4})");
            let (id, opacity) = (id(sprite.art, sprite.side), sprite.opacity);
            self.body += &format!(r##"<use href="#{id}" opacity="{opacity}" transform="{transform}"/>"##);
        }
    }

    fn path(&mut self, places: &[Vector], close: bool, paint: &str) {
        let points = places.iter().map(|&at| self.viewport.point(at));
        let points = list(points.map(|at| format!("{:.1},{:.1}", at.x, at.y)), " ");
        let shape = if close { "polygon" } else { "polyline" };
        self.body += &format!(r#"<{shape} points="{points}" stroke-linejoin="round" {paint}/>"#);
    }

    fn line(&mut self, places: &[Vector], color: &str, width: f32, dashed: bool) {
        let dashes = if dashed { r#" stroke-dasharray="7 5""# } else { "" };
        self.path(places, false, &format!(r#"fill="none" stroke="{color}" stroke-width="{width}"{dashes}"#));
    }

    pub fn sign(&mut self, sign: &Sign) {
        match *sign {
            Sign::Line { ref through, ink, width } => self.line(through, &color(ink), width, false),
            Sign::Dashes { ref through, ink } => self.line(through, &hex(ink.pale()), 1.8, true),
            Sign::Arrow { from, to, ink } => {
                let back = (from - to).normalize_or_zero() * 10.0 / self.viewport.scale;
                self.line(&[from, to], &color(ink), 2.5, true);
                let head = [to + back + back.perp() * 0.7, to, to + back - back.perp() * 0.7];
                self.line(&head, &color(ink), 2.5, false);
            }
            Sign::Area { ref outline, ink, fill } => {
                let edge =
                    format!(r#"stroke="{}" stroke-width="1.8" stroke-dasharray="6 4""#, hex(ink.pale()));
                self.path(outline, true, &format!(r#"fill="{}" fill-opacity="{fill}" {edge}"#, color(ink)));
            }
            Sign::Solid { ref outline, ink } => {
                self.path(outline, true, &format!(r##"fill="{}" stroke="#1b1512""##, color(ink)))
            }
            Sign::Spot { at, ink } => {
                let Vector { x, y } = self.viewport.point(at);
                let paint = format!(r#"fill="white" stroke="{}" stroke-width="3""#, color(ink));
                self.body += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="6" {paint}/>"#);
            }
            Sign::Cross { at } => {
                for (color, width) in [("black", 4.0), ("white", 2.0)] {
                    for slant in [Vector::new(0.28, 0.28), Vector::new(0.28, -0.28)] {
                        self.line(&[at - slant, at + slant], color, width, false);
                    }
                }
            }
            Sign::Figure { at, ref text } => {
                let half = Vector::new(text::width(text, 10.0) + 3.0, 13.0) / 2.0;
                self.rect(self.viewport.point(at) - half, half * 2.0, PANEL, 3.0);
                self.text(self.viewport.point(at) + Vector::new(1.5 - half.x, 3.6), text, 10.0, TEXT, false);
            }
            Sign::Label { at, ref text, ink } => {
                self.label(&Rect::upright(at, Vector::splat(0.2)), text, ink)
            }
        }
    }

    /// Stops later labels from covering any unit's base.
    pub fn reserve_bases(&mut self, view: &View) {
        for unit in view.on_table() {
            let (center, half) =
                (self.viewport.point(unit.body.center), unit.body.half * self.viewport.scale);
            self.taken.push(Rect { center, half, ..unit.body });
        }
    }

    /// Draws a label in the first free place beside `body`. Draws nothing if there is no room.
    fn label(&mut self, body: &Rect, text: &str, ink: Ink) {
        let half = Vector::new(text::width(text, LABEL_SIZE) + 14.0, LABEL_SIZE + 7.0) / 2.0;
        let reach =
            Vector::new(body.extent(Vector::X), body.extent(Vector::Y)) * self.viewport.scale + half + 4.0;
        let ways = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let center = self.viewport.point(body.center);
        let mut places = ways
            .into_iter()
            .map(|(x, y)| Rect::upright(center + Vector::new(x.into(), y.into()) * reach, half));
        let free = places.find(|rect| {
            rect.is_on(self.viewport.size) && !self.taken.iter().any(|taken| taken.overlaps(rect))
        });
        let Some(rect) = free else { return };
        self.taken.push(rect);
        self.rect(rect.center - half, half * 2.0, PANEL, 4.0);
        self.rect(rect.center - half, Vector::new(4.0, half.y * 2.0), &color(ink), 2.0);
        self.text(rect.center + Vector::new(9.0 - half.x, LABEL_SIZE * 0.36), text, LABEL_SIZE, TEXT, false);
    }

    pub fn name_tags(&mut self, view: &View) {
        view.on_table().for_each(|unit| self.label(&unit.body, &figures::tag(unit), Ink::Of(unit.side())));
    }
}
