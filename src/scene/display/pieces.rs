//! Ladders, mantlets, rams, siege towers and engines.

use super::{Canvas, Color, Stroke};
use crate::battle::modules::siege::Piece;
use crate::rules::siege::PieceKind;
use crate::scene::figures::Sprite;
use crate::scene::prelude::*;

pub const TIMBER: Color = Color::hex(0xa9804f);
pub const DARK_TIMBER: Color = Color::hex(0x5e3f22);
const PALE_TIMBER: Color = Color::hex(0xd9b782);
const HIDE: Color = Color::hex(0x7a5a3c);
const IRON: Color = Color::hex(0x4a4d52);
pub const OUTLINE: (f32, Color) = (1.0, Color::hex(0x2a1c10));

/// The rectangle between two corners, which are given from `body`'s center: to the right, and forward.
pub fn part(body: &Rect, from: (f64, f64), to: (f64, f64)) -> [Vector; 4] {
    [from, (to.0, from.1), to, (from.0, to.1)].map(|corner| body.world(corner.into()))
}

fn shadow(canvas: &mut Canvas, outline: [Vector; 4], length: f64) {
    canvas.patch(
        &outline.map(|at| at + Vector::new(0.6, 0.8) * length),
        Color::BLACK.with_opacity(0.28),
        Stroke::NONE,
    );
}

/// Boards that run forward, side by side, between two corners.
pub fn boards(canvas: &mut Canvas, body: &Rect, from: (f64, f64), to: (f64, f64), color: Color) {
    let count = ((to.0 - from.0) / 0.38).ceil();
    canvas.batch(|canvas| {
        for at in 0..count as u32 {
            let [left, right] = [at, at + 1].map(|edge| from.0 + (to.0 - from.0) * f64::from(edge) / count);
            canvas.patch(
                &part(body, (left, from.1), (right, to.1)),
                color.mixed(Color::BLACK, 0.08 * (at % 2) as f32),
                (0.6, DARK_TIMBER),
            );
        }
    });
    canvas.patch(&part(body, from, to), Color::NONE, OUTLINE);
}

/// `rise` is 1 for a raised ladder, whose head is wider because it is higher, and 0 for one that is lying flat.
fn ladder(canvas: &mut Canvas, body: &Rect, rise: f64) {
    let rail = |side: f64, share: f64| {
        body.world(Vector::new(side * (0.42 + 0.22 * rise * share), -1.6 + share * (3.2 + 0.3 * rise)))
    };
    let fall = |share: f64| Vector::new(0.6, 0.8) * (0.08 + 1.2 * rise * share);
    for (color, shaded) in [(Color::BLACK.with_opacity(0.25), 1.0), (PALE_TIMBER, 0.0)] {
        let at = |side, share| rail(side, share) + fall(share) * shaded;
        let rungs = (1..9)
            .map(|rung| f64::from(rung) / 9.0)
            .map(|share| Rect::along(at(-1.0, share), at(1.0, share), 0.09));
        let rails = [-1.0, 1.0].map(|side| Rect::along(at(side, 0.0), at(side, 1.0), 0.14));
        let stroke = if shaded == 0.0 { (0.8, DARK_TIMBER).into() } else { Stroke::NONE };
        canvas.batch(|canvas| rungs.chain(rails).for_each(|bar| canvas.patch(&bar.corners(), color, stroke)));
    }
}

fn wheels(canvas: &mut Canvas, body: &Rect) {
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let (x, y) = (x * (body.half.x + 0.1), y * (body.half.y - 0.7));
        canvas.patch(&part(body, (x - 0.13, y - 0.45), (x + 0.13, y + 0.45)), DARK_TIMBER, OUTLINE);
    }
}

/// Draws what lies beneath a piece's men.
pub fn under(canvas: &mut Canvas, piece: Piece, body: &Rect, rise: f64) {
    let (x, y, side) = (body.half.x, body.half.y, canvas.palette.side(piece.side));
    match piece.kind {
        PieceKind::Ladder => ladder(canvas, body, rise),
        PieceKind::Mantlet => {
            shadow(canvas, body.corners(), 0.3);
            boards(canvas, body, (-x, -y), (x, y + 0.2), TIMBER);
            canvas.patch(&part(body, (-x, -y), (x, -y + 0.1)), side, Stroke::NONE);
            canvas.patch(&part(body, (-0.09, -y), (0.09, y + 0.2)), Color::PANEL, Stroke::NONE);
        }
        PieceKind::Ram => {
            shadow(canvas, body.corners(), 0.35);
            wheels(canvas, body);
        }
        PieceKind::SiegeTower => {
            shadow(canvas, body.corners(), 0.4);
            shadow(canvas, part(body, (-x, -0.6), (x, y)), 1.6);
            wheels(canvas, body);
            boards(canvas, body, (-x, -y), (x, 0.0), DARK_TIMBER);
            boards(
                canvas,
                body,
                (-x, 1.0),
                (x, y + if piece.state.against.is_some() { 0.45 } else { 0.0 }),
                TIMBER,
            );
            shadow(canvas, part(body, (-x, 0.0), (x - 0.3, 1.0)), 0.35);
            boards(canvas, body, (-x, 0.0), (x, 1.0), PALE_TIMBER);
            for edge in [-x, x] {
                canvas.patch(&part(body, (edge - 0.12, -y), (edge + 0.12, y)), DARK_TIMBER, OUTLINE);
                canvas.patch(&part(body, (edge - 0.22, 0.2), (edge + 0.22, 0.8)), side, OUTLINE);
            }
        }
        kind => {
            let art = match kind {
                PieceKind::LightCatapult => "light-catapult",
                PieceKind::HeavyCatapult => "heavy-catapult",
                PieceKind::LightGun => "light-gun",
                PieceKind::HeavyGun => "heavy-gun",
                _ => "bombard",
            };
            canvas.sprites([Sprite {
                forward: body.forward,
                scale: 1.3,
                ..Sprite::upright(art, Some(piece.side), body.center)
            }]);
        }
    }
}

/// Draws a piece's roof, through which the men beneath still show. `swing` is how far a ram's beam is thrust forward.
pub fn over(canvas: &mut Canvas, piece: Piece, body: &Rect, swing: f64) {
    let (x, y) = (body.half.x, body.half.y);
    let roof = |canvas: &mut Canvas, front: f64| {
        canvas.patch(
            &part(body, (-x - 0.1, -y), (x + 0.1, front)),
            HIDE.with_opacity(0.4),
            (1.6, DARK_TIMBER),
        );
        let rafters = (0..=(front + y) as i32).map(|at| f64::from(at) - y);
        canvas.batch(|canvas| {
            rafters.for_each(|at| {
                canvas.patch(
                    &part(body, (-x - 0.1, at - 0.05), (x + 0.1, at + 0.05)),
                    TIMBER,
                    (0.6, DARK_TIMBER),
                )
            })
        });
    };
    match piece.kind {
        PieceKind::Ram => {
            roof(canvas, y);
            let head = y - if piece.state.disabled { 1.2 } else { 0.2 } + swing;
            canvas.patch(&part(body, (-0.15, head - 3.9), (0.15, head)), PALE_TIMBER, OUTLINE);
            canvas.patch(&part(body, (-0.24, head - 0.3), (0.24, head + 0.25)), IRON, OUTLINE);
        }
        PieceKind::SiegeTower => roof(canvas, 0.0),
        _ => {}
    }
}
