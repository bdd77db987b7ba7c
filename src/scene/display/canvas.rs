//! Building a display list, in inches.

use std::f64::consts::TAU;

use super::{Color, DisplayList, Item, Label, LabelKind, Palette, Shape, Stroke, Viewport, placement};
use crate::geometry::Template;
use crate::scene::figures::{self, Layers, Sprite};
use crate::scene::prelude::*;
use crate::scene::reach::{self, Band};

pub struct Canvas {
    pub viewport: Viewport,
    pub palette: Palette,
    /// The place under the pointer, if that is over the table.
    pub pointer: Option<Vector>,
    /// Labels are placed last, clear of each other and of everything in `occupied`.
    pub labels: Vec<Label>,
    pub occupied: Vec<Rect>,
    /// Areas that the window draws over. No label is ever placed on one.
    pub reserved: Vec<Rect>,
    items: Vec<Item>,
    /// The first item of the batch that is being drawn.
    batch: Option<usize>,
}

/// The outline of a circle.
pub(super) fn circle(center: Vector, radius: f64, sides: u32) -> Vec<Vector> {
    (0..sides)
        .map(|at| center + Vector::from_angle(TAU * f64::from(at) / f64::from(sides)) * radius)
        .collect()
}

fn dashed(stroke: impl Into<Stroke>) -> Stroke {
    Stroke { dashes: Some((6.0, 4.0)), ..stroke.into() }
}

impl Canvas {
    pub fn new(viewport: Viewport, palette: Palette) -> Self {
        let (labels, occupied, reserved, items) = Default::default();
        Self { viewport, palette, pointer: None, labels, occupied, reserved, items, batch: None }
    }

    /// Places the labels. `measure` gives a label's size in points.
    pub fn finish(self, measure: impl Fn(&Label) -> Vector) -> DisplayList {
        let labels = placement::place(&self.viewport, self.labels, &self.occupied, &self.reserved, &measure);
        DisplayList { viewport: self.viewport, palette: self.palette, items: self.items, labels }
    }

    /// Points to the inch.
    pub fn scale(&self) -> f64 {
        self.viewport.scale
    }

    /// Draws shapes whose order does not matter. Those of one style become one shape, which is much faster to render.
    pub fn batch(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = self.batch.replace(self.items.len());
        draw(self);
        self.batch = outer;
    }

    pub fn shape(&mut self, mut new: Shape) {
        new.paths.retain(|path| path.len() > 1 && path.iter().all(|at| at.is_finite()));
        if new.paths.is_empty() || !(new.fill.is_visible() || new.stroke.is_visible()) {
            return;
        }
        let batch = self.batch.unwrap_or(self.items.len());
        let alike = self.items[batch..].iter_mut().find_map(|item| match item {
            Item::Shape(old) if (old.closed, old.fill, old.stroke) == (new.closed, new.fill, new.stroke) => {
                Some(old)
            }
            _ => None,
        });
        match alike {
            Some(old) => old.paths.append(&mut new.paths),
            None => self.items.push(Item::Shape(new)),
        }
    }

    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn sprites<'s>(&mut self, sprites: impl IntoIterator<Item = Sprite<'s>>) {
        for Sprite { art, figure, side, center, forward, scale, opacity } in sprites {
            if let Some((art, _)) = figures::find_art(art) {
                self.items.push(Item::Sprite(Sprite { art, figure, side, center, forward, scale, opacity }));
            }
        }
    }

    pub fn layers(&mut self, layers: Layers) {
        self.sprites(layers.stacked());
    }

    pub fn patch(&mut self, outline: &[Vector], fill: impl Into<Color>, stroke: impl Into<Stroke>) {
        self.shape(Shape {
            paths: vec![outline.to_vec()],
            closed: true,
            fill: fill.into(),
            stroke: stroke.into(),
        });
    }

    pub fn line(&mut self, places: &[Vector], stroke: impl Into<Stroke>) {
        self.shape(Shape {
            paths: vec![places.to_vec()],
            closed: false,
            fill: Color::NONE,
            stroke: stroke.into(),
        });
    }

    pub fn dashes(&mut self, places: &[Vector], stroke: impl Into<Stroke>) {
        self.line(places, dashed(stroke));
    }

    pub fn dashed_loop(&mut self, outline: &[Vector], stroke: impl Into<Stroke>) {
        self.patch(outline, Color::NONE, dashed(stroke));
    }

    pub fn dots(&mut self, from: Vector, to: Vector, color: impl Into<Color>) {
        self.line(&[from, to], Stroke { width: 2.5, color: color.into(), dashes: Some((2.5, 4.5)) });
    }

    pub fn arrow(&mut self, from: Vector, to: Vector, stroke: impl Into<Stroke>) {
        let (stroke, back) = (stroke.into(), (from - to).normalize_or_zero() * 10.0 / self.scale());
        self.dashes(&[from, to], stroke);
        self.line(&[to + back + back.perp() * 0.7, to, to + back - back.perp() * 0.7], stroke);
    }

    pub fn circle(&mut self, center: Vector, radius: f64, fill: impl Into<Color>, stroke: impl Into<Stroke>) {
        // With this many sides, the outline is within a tenth of a point of the true circle.
        let sides = (7.0 * (radius * self.scale()).sqrt()).clamp(12.0, 400.0);
        self.patch(&circle(center, radius, sides as u32), fill, stroke);
    }

    /// A spot of the same size at any zoom.
    pub fn spot(&mut self, at: Vector, color: impl Into<Color>) {
        self.circle(at, 8.0 / self.scale(), Color::WHITE, (3.0, color));
    }

    pub fn band(&mut self, band: &Band, color: impl Into<Color>, opacity: f32) {
        self.bands(std::slice::from_ref(band), color, opacity);
    }

    /// Draws the bands as one area with a single outline.
    pub fn bands(&mut self, bands: &[Band], color: impl Into<Color>, opacity: f32) {
        let color = color.into();
        self.batch(|canvas| {
            for (own, band) in bands.iter().enumerate() {
                let area: Vec<_> = band.far.iter().chain(band.near.iter().rev()).copied().collect();
                canvas.patch(&area, color.with_opacity(opacity), Stroke::NONE);
                let mut outline = band.outline();
                outline.extend(outline.first().copied());
                let is_inner = |at: &Vector| {
                    let inward = at.move_towards(bands[0].near[0], 0.05);
                    bands.iter().enumerate().any(|(index, other)| index != own && other.surrounds(inward))
                };
                outline.split(is_inner).for_each(|edge| canvas.dashes(edge, (1.5, color.with_opacity(0.85))));
            }
        });
    }

    pub fn template(&mut self, template: &Template, fill: impl Into<Color>, stroke: impl Into<Stroke>) {
        let (fill, stroke) = (fill.into(), stroke.into());
        match *template {
            Template::Circle { center, across } => {
                self.circle(center.vector(), across.get() / 2.0, fill, stroke)
            }
            _ => template.outlines().iter().for_each(|outline| self.patch(outline, fill, stroke)),
        }
    }

    pub fn sign(&mut self, sign: &Sign) {
        let palette = self.palette;
        let edge = |ink: Ink| dashed((1.8, Color { rgb: ink.pale(), opacity: 1.0 }));
        match *sign {
            Sign::Line { ref through, ink, width } => self.line(through, (width, palette.ink(ink))),
            Sign::Dashes { ref through, ink } => self.line(through, edge(ink)),
            Sign::Arrow { from, to, ink } => self.arrow(from, to, (2.5, palette.ink(ink))),
            Sign::Area { ref outline, ink, fill } => {
                self.patch(outline, palette.ink(ink).with_opacity(fill), edge(ink));
                if let Some(&first) = outline.first().filter(|_| !sign.is_low()) {
                    let (low, high) =
                        outline.iter().fold((first, first), |(low, high), &at| (low.min(at), high.max(at)));
                    self.occupied.push(Rect::upright(low.midpoint(high), (high - low) / 2.0));
                }
            }
            Sign::Solid { ref outline, ink } => self.patch(outline, palette.ink(ink), (1.0, Color::PANEL)),
            Sign::Spot { at, ink } => self.spot(at, palette.ink(ink)),
            Sign::Cross { at } => self.cross(at, Color::WHITE),
            Sign::Label { at, ref text, ink } => {
                self.label(Label::beside(Rect::upright(at, Vector::splat(0.1)), text, palette.ink(ink)))
            }
            Sign::Figure { at, ref text } => {
                self.label(Label { kind: LabelKind::Number, ..Label::at(at, text, Color::PANEL) })
            }
        }
    }

    /// Highlights a unit with an outline.
    pub fn ring(&mut self, body: &Rect, color: impl Into<Color>) {
        let outline = reach::around(body, 3.0 / self.scale());
        self.patch(&outline, Color::NONE, (4.5, Color::BLACK.with_opacity(0.28)));
        self.patch(&outline, Color::NONE, (2.5, color));
    }

    /// Marks a figure that is dead, or would be.
    pub fn cross(&mut self, at: Vector, color: impl Into<Color>) {
        let color = color.into();
        let paths = [0.28, -0.28].map(|up| Vector::new(0.28, up)).map(|slant| vec![at - slant, at + slant]);
        for stroke in [(4.0, Color::BLACK.with_opacity(0.8 * color.opacity)), (2.0, color)] {
            self.shape(Shape {
                paths: paths.to_vec(),
                closed: false,
                fill: Color::NONE,
                stroke: stroke.into(),
            });
        }
    }
}
