//! Text labels on the table, placed to avoid each other and to cover as few figures as possible.

use bevy_egui::egui::{self, Vec2, vec2};

use super::prelude::*;
use crate::geometry::Rect;
use crate::scene::working::Die;
use crate::ui::widgets;

const PADDING: Vec2 = vec2(8.0, 3.0);
const DIE: f32 = 16.0;
const MOST_DICE: usize = 14;

pub struct Label {
    /// The area that the label is placed next to.
    beside: Rect,
    title: Option<String>,
    text: String,
    dice: Vec<Die>,
    stripe: Color32,
    /// A name tag, which gives way to other labels and is dropped if there is no room.
    minor: bool,
}

impl Label {
    pub fn beside(beside: Rect, text: impl Into<String>, stripe: Color32) -> Self {
        Self { beside, title: None, text: text.into(), dice: Vec::new(), stripe, minor: false }
    }

    pub fn at(place: Vector, text: impl Into<String>, stripe: Color32) -> Self {
        Self::beside(Rect::upright(place, Vector::splat(0.45)), text, stripe)
    }

    pub fn minor(self) -> Self {
        Self { minor: true, ..self }
    }

    /// Adds a title and dice. With more than `MOST_DICE`, the dice are shown only in the log.
    pub fn titled(self, title: &str, dice: Vec<Die>) -> Self {
        Self {
            title: Some(title.to_owned()),
            dice: if dice.len() > MOST_DICE { Vec::new() } else { dice },
            ..self
        }
    }
}

impl Canvas<'_> {
    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    fn find_room(&self, label: &Label, size: Vec2, taken: &[egui::Rect]) -> Option<egui::Rect> {
        let (room, center) = (self.painter.clip_rect().shrink(3.0), self.camera.point(label.beside.center));
        let half = vec2(label.beside.extent(Vector::X) as f32, label.beside.extent(Vector::Y) as f32)
            * self.camera.scale();
        if !room.expand2(half).contains(center) {
            return None;
        }
        // Behind a unit is best: that leaves its front clear.
        let (x, y) =
            (-label.beside.forward.x.signum() as f32, if label.beside.forward.y > 0.3 { -1.0 } else { 1.0 });
        let mut ways = [(0.0, y), (0.0, -y), (x, 0.0), (-x, 0.0), (x, y), (-x, y), (x, -y), (-x, -y)];
        if label.beside.forward.x.abs() > 0.7 {
            ways[..3].rotate_right(1);
        }
        let gaps: &[f32] = if label.minor { &[4.0] } else { &[7.0, 32.0, 60.0, 100.0] };
        let places = gaps
            .iter()
            .flat_map(|&gap| ways.map(|(x, y)| center + vec2(x, y) * (half + size / 2.0 + Vec2::splat(gap))));
        let inside = room.shrink2(size.min(room.size()) / 2.0);
        let rects =
            places.map(|place| egui::Rect::from_center_size(place.max(inside.min).min(inside.max), size));
        let free = rects.filter(|rect| !taken.iter().any(|other| other.expand(1.5).intersects(*rect)));
        let covers = |rect: &egui::Rect| {
            self.occupied.iter().filter(|body| body.overlaps(&self.camera.footprint(*rect))).count()
        };
        free.min_by_key(covers).filter(|rect| !label.minor || covers(rect) == 0)
    }

    pub fn place_labels(&mut self) {
        let mut labels = std::mem::take(&mut self.labels);
        labels.sort_by_key(|label| label.minor);
        let mut taken = std::mem::take(&mut self.figures);
        for label in labels {
            let font = theme::plain(if label.minor { 12.0 } else { 13.5 });
            let text = self.painter.layout(label.text.clone(), font, theme::TEXT, 340.0);
            let title = label
                .title
                .clone()
                .map(|title| self.painter.layout_no_wrap(title, theme::bold(14.5), theme::GOLD));
            let head = title.as_ref().map_or(Vec2::ZERO, |title| {
                title.size() + vec2(6.0 + label.dice.len() as f32 * (DIE + 3.0), 4.0)
            });
            let size = vec2(text.size().x.max(head.x) + 3.0, text.size().y + head.y) + PADDING * 2.0;
            let Some(rect) = self.find_room(&label, size, &taken) else { continue };
            taken.push(rect);
            self.painter.rect_filled(
                rect,
                4.0,
                theme::PANEL.with_opacity(if label.minor { 0.9 } else { 0.98 }),
            );
            self.painter.rect_filled(rect.with_max_x(rect.left() + 4.0), 2.0, label.stripe);
            let corner = rect.min + PADDING + vec2(3.0, 0.0);
            self.painter.galley(corner + vec2(0.0, head.y), text, theme::TEXT);
            let Some(title) = title else { continue };
            for (at, die) in (0_u8..).zip(&label.dice) {
                let corner = corner + vec2(title.size().x + 8.0 + f32::from(at) * (DIE + 3.0), 1.0);
                let (fill, pips) = theme::die(die.hit);
                widgets::paint_die(
                    &self.painter,
                    egui::Rect::from_min_size(corner, Vec2::splat(DIE)),
                    (die.face, die.sides),
                    fill,
                    pips,
                );
            }
            self.painter.galley(corner, title, theme::GOLD);
        }
    }
}
