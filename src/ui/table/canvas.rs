//! Drawing on the table, in inches.

use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{self, Mesh, Painter, Pos2, Shape, Ui, pos2};

use super::atlas::Sheet;
use super::prelude::*;
use super::{Atlas, Camera};
use crate::geometry::{Rect, Template};
use crate::scenario::Scenario;
use crate::scene::figures::{Layers, Sprite};
use crate::scene::reach::Band;
use crate::scene::signs::{Ink, Sign};

pub struct Canvas<'a> {
    pub painter: Painter,
    pub camera: &'a Camera,
    /// Labels are placed last, clear of each other and of everything in `occupied`.
    pub labels: Vec<Label>,
    pub occupied: Vec<Rect>,
    /// The screen areas of the small numbers drawn so far, which other text must not cover.
    pub(super) figures: Vec<egui::Rect>,
    sheet: &'a Sheet,
}

impl<'a> Canvas<'a> {
    pub fn new(
        ui: &Ui,
        rect: egui::Rect,
        camera: &'a Camera,
        atlas: &'a mut Atlas,
        scenario: &Scenario,
    ) -> Self {
        let sheet = atlas.sheet(ui.ctx(), scenario, camera.scale() * ui.ctx().pixels_per_point());
        Self {
            painter: ui.painter_at(rect),
            camera,
            labels: Vec::new(),
            occupied: Vec::new(),
            figures: Vec::new(),
            sheet,
        }
    }

    fn points(&self, places: &[Vector]) -> Vec<Pos2> {
        places.iter().map(|&place| self.camera.point(place)).collect()
    }

    /// Draws the sprites as one mesh with one texture.
    pub fn sprites<'s>(&self, sprites: impl IntoIterator<Item = Sprite<'s>>) {
        let mut mesh = Mesh::with_texture(self.sheet.texture.id());
        for sprite in sprites {
            let Some(tile) = self.sheet.tile(sprite.art, sprite.side) else { continue };
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend([pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)].map(
                |corner| {
                    let local = tile.extent.lerp_inside(corner.to_vec2());
                    let offset =
                        sprite.forward.perp() * f64::from(local.x) - sprite.forward * f64::from(local.y);
                    let pos = self.camera.point(sprite.center + offset * sprite.scale);
                    Vertex {
                        pos,
                        uv: tile.uv.lerp_inside(corner.to_vec2()),
                        color: Color32::WHITE.with_opacity(sprite.opacity),
                    }
                },
            ));
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        }
        self.painter.add(mesh);
    }

    pub fn layers(&self, layers: Layers) {
        self.sprites(layers.stacked());
    }

    /// `outline` must be convex.
    pub fn patch(&self, outline: &[Vector], fill: Color32, stroke: impl Into<Stroke>) {
        self.painter.add(Shape::convex_polygon(self.points(outline), fill, stroke.into()));
    }

    pub fn line(&self, places: &[Vector], stroke: impl Into<Stroke>) {
        self.painter.add(Shape::line(self.points(places), stroke.into()));
    }

    pub fn dashes(&self, places: &[Vector], stroke: impl Into<Stroke>) {
        self.painter.extend(Shape::dashed_line(&self.points(places), stroke, 6.0, 4.0));
    }

    pub fn dashed_loop(&self, outline: &[Vector], stroke: impl Into<Stroke>) {
        self.dashes(&[outline, &outline[..outline.len().min(1)]].concat(), stroke);
    }

    pub fn dots(&self, from: Vector, to: Vector, color: Color32) {
        self.painter.extend(Shape::dotted_line(&self.points(&[from, to]), color, 7.0, 1.5));
    }

    pub fn arrow(&self, from: Vector, to: Vector, stroke: impl Into<Stroke>) {
        let (stroke, back) =
            (stroke.into(), (from - to).normalize_or_zero() * f64::from(10.0 / self.camera.scale()));
        self.dashes(&[from, to], stroke);
        self.line(&[to + back + back.perp() * 0.7, to, to + back - back.perp() * 0.7], stroke);
    }

    pub fn circle(&self, center: Vector, radius: f64, fill: Color32, stroke: impl Into<Stroke>) {
        self.painter.circle(self.camera.point(center), radius as f32 * self.camera.scale(), fill, stroke);
    }

    /// A spot of the same size at any zoom.
    pub fn spot(&self, at: Vector, color: Color32) {
        self.painter.circle(self.camera.point(at), 7.0, Color32::WHITE, (3.0, color));
    }

    pub fn band(&self, band: &Band, color: Color32, opacity: f32) {
        self.bands(std::slice::from_ref(band), color, opacity);
    }

    /// Draws the bands as one area with a single outline.
    pub fn bands(&self, bands: &[Band], color: Color32, opacity: f32) {
        let on_table = self.painter.with_clip_rect(self.camera.table_rect());
        for (own, band) in bands.iter().enumerate() {
            let mut mesh = Mesh::default();
            for (at, (&near, &far)) in (0..).zip(band.near.iter().zip(&band.far)) {
                mesh.colored_vertex(self.camera.point(near), color.with_opacity(opacity));
                mesh.colored_vertex(self.camera.point(far), color.with_opacity(opacity));
                if at > 0 {
                    mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|index| 2 * (at - 1) + index));
                }
            }
            on_table.add(mesh);
            let mut outline = band.outline();
            outline.extend(outline.first().copied());
            let inner = |at: &Vector| {
                let toward_the_middle = at.move_towards(bands[0].near[0], 0.05);
                bands
                    .iter()
                    .enumerate()
                    .any(|(index, other)| index != own && other.surrounds(toward_the_middle))
            };
            for edge in outline.split(inner).filter(|edge| edge.len() > 1) {
                on_table.extend(Shape::dashed_line(
                    &self.points(edge),
                    (1.3, color.with_opacity(0.85)),
                    6.0,
                    4.0,
                ));
            }
        }
    }

    pub fn template(&self, template: &Template, fill: Color32, stroke: impl Into<Stroke>) {
        match *template {
            Template::Circle { center, across } => {
                self.circle(center.vector(), across.get() / 2.0, fill, stroke)
            }
            _ => {
                let stroke = stroke.into();
                template.outlines().iter().for_each(|outline| self.patch(outline, fill, stroke))
            }
        }
    }

    pub fn sign(&mut self, sign: &Sign) {
        let edge = |ink: Ink| Stroke::new(1.8, theme::rgb(ink.pale()));
        match *sign {
            Sign::Line { ref through, ink, width } => self.line(through, (width, theme::ink(ink))),
            Sign::Dashes { ref through, ink } => self.dashes(through, edge(ink)),
            Sign::Arrow { from, to, ink } => self.arrow(from, to, (2.5, theme::ink(ink))),
            Sign::Area { ref outline, ink, fill } => {
                self.patch(outline, theme::ink(ink).with_opacity(fill), Stroke::NONE);
                self.dashed_loop(outline, edge(ink));
                if !sign.is_low() {
                    self.occupied.push(self.camera.footprint(egui::Rect::from_points(&self.points(outline))));
                }
            }
            Sign::Solid { ref outline, ink } => self.patch(outline, theme::ink(ink), (1.0, theme::PANEL)),
            Sign::Spot { at, ink } => self.spot(at, theme::ink(ink)),
            Sign::Cross { at } => self.cross(at, Color32::WHITE),
            Sign::Label { at, ref text, ink } => {
                self.label(Label::beside(Rect::upright(at, Vector::splat(0.1)), text, theme::ink(ink)))
            }
            Sign::Figure { at, ref text } => {
                let text = self.painter.layout_no_wrap(text.clone(), theme::plain(11.5), theme::TEXT);
                let shifts = [(0.0, 0.0), (0.0, -17.0), (0.0, 17.0), (-32.0, 0.0), (32.0, 0.0)];
                let places = shifts.map(|shift| {
                    egui::Rect::from_center_size(self.camera.point(at) + shift.into(), text.size())
                });
                let free = |place: &egui::Rect| {
                    !self.figures.iter().any(|other| other.expand(2.0).intersects(*place))
                };
                let Some(rect) = places.into_iter().find(free) else { return };
                self.figures.push(rect);
                self.painter.rect_filled(rect.expand(1.5), 3.0, theme::PANEL.with_opacity(0.85));
                self.painter.galley(rect.min, text, theme::TEXT);
                self.occupied.push(self.camera.footprint(rect));
            }
        }
    }

    /// Highlights a unit with an outline.
    pub fn ring(&self, body: &Rect, color: Color32) {
        let outline = reach::around(body, f64::from(3.0 / self.camera.scale()));
        self.patch(&outline, Color32::TRANSPARENT, (4.5, Color32::from_black_alpha(70)));
        self.patch(&outline, Color32::TRANSPARENT, (2.5, color));
    }

    /// Marks a figure that is dead, or would be.
    pub fn cross(&self, at: Vector, color: Color32) {
        for stroke in [
            Stroke::new(4.0, Color32::BLACK.with_opacity(f32::from(color.a()) / 320.0)),
            Stroke::new(2.0, color),
        ] {
            for slant in [Vector::new(0.28, 0.28), Vector::new(0.28, -0.28)] {
                self.line(&[at - slant, at + slant], stroke);
            }
        }
    }
}
