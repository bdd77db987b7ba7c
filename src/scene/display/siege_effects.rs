//! Stones, timbers, oil, flames and dust, and the effect that is shown for each siege event.

use std::f64::consts::PI;

use super::pieces::{DARK_TIMBER, OUTLINE, TIMBER};
use super::{Canvas, Color, Stroke};
use crate::battle::modules::siege::{Event, Pool, Site};
use crate::geometry::Template;
use crate::scene::prelude::*;
use crate::scene::reach;

pub const STONE: Color = Color::hex(0x9c9d99);
pub const CRACK: Color = Color::hex(0x26221c);
pub const OIL: Color = Color::hex(0x2b2013);
const DUST: Color = Color::hex(0xd8cfb8);
pub const FLAMES: [Color; 3] = [Color::hex(0xd8401a), Color::hex(0xff9a1f), Color::hex(0xffe680)];

/// The point of `body` that is numbered `index`. The points are spread evenly, and are the same in every frame.
pub fn spread(body: &Rect, index: u32) -> Vector {
    let share =
        (Vector::new(0.7549, 0.5698) * f64::from(index + 1) + body.center * 0.37).fract_gl() * 2.0 - 1.0;
    body.world(share * body.half * if body.round { 0.65 } else { 0.85 })
}

/// An uneven stone or hole.
pub fn lump(at: Vector, radius: f64, index: u32) -> Vec<Vector> {
    let corner = |corner: u32| {
        Angle::new(f64::from(corner * 60 + index * 23)).forward()
            * (0.8 + 0.1 * f64::from((corner * 2 + index) % 5))
    };
    (0..6).map(|it| at + corner(it) * radius).collect()
}

pub fn timbers(canvas: &mut Canvas, body: &Rect, count: u32) {
    for index in 0..count {
        let (at, way) = (
            spread(body, index),
            Angle::of(body.right()).turned(f64::from(index * 47 % 100) - 50.0).forward() * 0.55,
        );
        canvas.patch(
            &Rect::along(at - way, at + way, 0.17).corners(),
            TIMBER.mixed(DARK_TIMBER, (index % 3) as f32 / 3.0),
            OUTLINE,
        );
    }
}

/// `poured` is the share of the pool that has spread from the wall.
pub fn pool(canvas: &mut Canvas, pool: &Pool, poured: f64) {
    let whole = pool.body();
    let body = Rect::new(pool.pose, whole.width() * (0.5 + poured / 2.0), 2.0 * whole.half.y * poured);
    let inner = Rect { half: (body.half - 0.4).max(Vector::ZERO), ..body };
    canvas.patch(&reach::around(&inner, 0.4), OIL.with_opacity(0.88), (1.5, FLAMES[0].with_opacity(0.7)));
    (0..9).for_each(|index| {
        canvas.circle(spread(&inner, index), 0.13, Color::NONE, (1.0, FLAMES[1].with_opacity(0.7)))
    });
}

pub fn flames(canvas: &mut Canvas, body: &Rect, size: f64, flicker: f64) {
    let count = (body.half.element_product() * 2.0) as u32 + 3;
    (0..count).for_each(|index| {
        canvas.circle(
            spread(body, index) + Vector::new(0.3, -0.8),
            0.6 * size,
            CRACK.with_opacity(0.18),
            Stroke::NONE,
        )
    });
    for (layer, color) in FLAMES.into_iter().enumerate() {
        for index in 0..count {
            let sway = (f64::from(index) * 2.4 + flicker * 4.0 * PI).sin();
            let (at, scale) = (spread(body, index), size * (1.0 - 0.3 * layer as f64) * (0.85 + 0.15 * sway));
            let tongue =
                [(0.0, 0.15), (-0.3, 0.0), (-0.3, -0.35), (0.15 * sway, -1.05), (0.3, -0.35), (0.3, 0.0)];
            canvas.patch(
                &tongue.map(|point| at + Vector::from(point) * scale),
                color.with_opacity(0.9),
                Stroke::NONE,
            );
        }
    }
}

fn dust(canvas: &mut Canvas, body: &Rect, color: Color, progress: f64) {
    let count = (body.half.element_product() * 3.0) as u32 + 4;
    for index in 0..count {
        let (at, out) = (spread(body, index), Angle::new(f64::from(index) * 137.5).forward() * progress);
        canvas.circle(
            at + out * 0.7,
            0.4 + 0.9 * progress,
            DUST.with_opacity(0.6 * (PI * progress.sqrt()).sin().max(0.0) as f32),
            Stroke::NONE,
        );
        canvas.patch(&lump(at + out * 1.8, 0.2 * (1.0 - progress * progress), index), color, Stroke::NONE);
    }
}

/// A stone that flies between two points, rising by `arc`, and lands in dust.
fn stone(canvas: &mut Canvas, [from, to]: [Vector; 2], arc: f64, progress: f64) {
    let share = (progress / 0.6).min(1.0);
    let (at, height) = (from.lerp(to, share), (PI * share).sin() * arc);
    canvas.circle(at + Vector::new(0.6, 0.8) * height, 0.3, Color::BLACK.with_opacity(0.3), Stroke::NONE);
    canvas.patch(&lump(at, 0.3 * (1.0 + height / 2.0), 0), STONE, OUTLINE);
    if share == 1.0 {
        dust(canvas, &Rect::disc(to, 0.5), STONE, (progress - 0.6) / 0.4);
    }
}

pub fn effect(canvas: &mut Canvas, site: Site, event: &Event, progress: f64) {
    let debris = |target| if site.is_wood(target) { TIMBER } else { STONE };
    match *event {
        Event::Shot { piece, template, .. } => {
            let from = site.piece(piece).state.pose.at();
            match template {
                Template::Circle { center, .. } => stone(canvas, [from, center.vector()], 2.5, progress),
                Template::Rod { to, .. } => stone(canvas, [from, to.vector()], 0.0, progress),
                _ => {}
            }
            canvas.template(
                &template,
                Color::WARNING.with_opacity(0.25 * progress as f32),
                (1.5, Color::WARNING),
            );
        }
        Event::Bombarded { piece, structure, .. } => stone(
            canvas,
            [site.piece(piece).state.pose.at(), site.structure(structure).body.center],
            2.5,
            progress,
        ),
        Event::Rock { unit, piece, .. } => {
            stone(canvas, [site.view[unit].body.center, site.piece(piece).foot()], 0.3, progress)
        }
        Event::Poured { unit, pose, .. } => {
            let stream = Rect::along(site.view[unit].body.center, pose.at(), 0.5 * (PI * progress).sin());
            canvas.patch(&stream.corners(), OIL, (1.0, FLAMES[1]));
            pool(canvas, &Pool { pose, poured: 0 }, (1.5 * progress).min(1.0));
        }
        Event::Damaged { target, .. } if progress > 0.5 => {
            let struck = site.body_of(target).map(|body| Rect::disc(body.center.midpoint(body.front()), 0.6));
            struck.into_iter().for_each(|struck| dust(canvas, &struck, debris(target), 2.0 * progress - 1.0));
        }
        Event::Fell { target, .. } => site
            .body_of(target)
            .into_iter()
            .for_each(|body| dust(canvas, &body, debris(target), 0.7 * progress)),
        Event::Lit { target } => {
            site.body_of(target).into_iter().for_each(|body| flames(canvas, &body, progress, progress))
        }
        _ => {}
    }
}
