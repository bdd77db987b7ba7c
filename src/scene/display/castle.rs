//! What changes in a siege: gates, damage, barricades, oil and fire, and the pieces.

use std::f64::consts::PI;

use super::pieces::{self, DARK_TIMBER, OUTLINE, TIMBER, boards, part};
use super::siege_effects::{CRACK, FLAMES, OIL, STONE, effect, flames, lump, pool, spread, timbers};
use super::{Animation, Canvas, Color, Stroke};
use crate::battle::ModuleEvent;
use crate::battle::modules::siege::{Batterer, Event, Piece, Site, State, Structure, Target, barricade_in};
use crate::rules::siege::{COUNTER_MINE_RANGE, TOPPLES};
use crate::scene::motion;
use crate::scene::prelude::*;

/// The siege event that is being shown, and its progress from 0 to 1.
type Shown<'a> = Option<(&'a Event, f64)>;

/// Calls `draw` if the battle is a siege. One that has not begun is drawn as it is written.
fn with_site(view: &View, animation: Animation, draw: impl FnOnce(Site, Shown)) {
    let Some(siege) = &view.scenario.siege else { return };
    let shown = match animation {
        Some((BattleEvent::Module(ModuleEvent::Siege(event)), progress)) => Some((event, progress)),
        _ => None,
    };
    match Site::of(view) {
        Some(site) => draw(site, shown),
        None => draw(Site { view, siege, state: &State::new(siege) }, None),
    }
}

fn body_of(piece: Piece, shown: Shown) -> Rect {
    match shown {
        Some((Event::Pushed { piece: pushed, path, .. }, progress)) if *pushed == piece.id => piece
            .body_at(motion::along_path(path, piece.kind.size().1, f64::INFINITY, motion::eased(progress))),
        // A ladder that topples swings out from the wall and back to the ground.
        Some((&Event::ToppleTried { piece: id, die, .. }, progress)) if id == piece.id && die >= TOPPLES => {
            let forward = piece.state.pose.facing.turned(50.0 * (PI * progress).sin()).forward();
            Rect { center: piece.foot() + forward * piece.body().half.y, forward, ..piece.body() }
        }
        _ => piece.body(),
    }
}

pub fn under(canvas: &mut Canvas, view: &View, animation: Animation) {
    with_site(view, animation, |site, shown| {
        site.structures().for_each(|it| structure(canvas, site, it, shown));
        for shaft in &site.state.shafts {
            let section = site.structure(shaft.section).body;
            let mouth =
                Rect::facing(section.front() + section.forward * 8.0, -section.forward, Vector::splat(0.6));
            canvas.dots(
                mouth.center,
                section.front(),
                if shaft.is_mine { Color::GOLD } else { Color::WHITE.with_opacity(0.6) },
            );
            canvas.circle(mouth.center, 1.1, Color::hex(0x8a7350), Stroke::NONE);
            canvas.patch(&mouth.corners(), if shaft.sprung { DARK_TIMBER } else { CRACK }, (2.5, TIMBER));
        }
        for at in &site.state.counter_mines {
            canvas.spot(at.vector(), Color::GOLD);
            canvas.circle(at.vector(), COUNTER_MINE_RANGE, Color::NONE, (1.2, Color::GOLD.with_opacity(0.5)));
        }
        site.state.pools.iter().for_each(|it| pool(canvas, it, 1.0));
        for (gear, state) in site.siege.gear.iter().zip(&site.state.pieces).filter(|it| it.1.destroyed) {
            let wreck = gear.body_at(state.pose);
            timbers(canvas, &wreck, (wreck.half.element_product() * 3.0) as u32 + 3);
        }
        for piece in site.pieces() {
            let rise = match shown {
                Some((&Event::Raised { piece: id, .. }, progress)) if id == piece.id => progress,
                Some((&Event::ToppleTried { piece: id, die, .. }, progress))
                    if id == piece.id && die >= TOPPLES =>
                {
                    1.0 - progress
                }
                _ => f64::from(u8::from(piece.is_raised())),
            };
            pieces::under(canvas, piece, &body_of(piece, shown), rise);
            canvas.occupied.push(piece.body());
        }
    });
}

pub fn over(canvas: &mut Canvas, view: &View, animation: Animation) {
    with_site(view, animation, |site, shown| {
        for piece in site.pieces() {
            let swing = match shown {
                Some((&Event::Damaged { by, .. }, progress)) if by == Batterer::Piece(piece.id) => {
                    -0.9 * (PI * (2.0 * progress).min(1.0).powi(2)).sin()
                }
                _ => 0.0,
            };
            pieces::over(canvas, piece, &body_of(piece, shown), swing);
        }
        let flicker = animation.map_or(0.0, |(_, progress)| progress);
        for (target, body) in site.targets() {
            if site.soundness(target).lit.is_some() {
                flames(canvas, &body, 1.0, flicker);
            }
            defense(canvas, site, target, &body);
        }
        if let Some((event, progress)) = shown {
            effect(canvas, site, event, progress);
        }
    });
}

fn structure(canvas: &mut Canvas, site: Site, it: Structure, shown: Shown) {
    let body = it.body;
    if it.state.fallen {
        let built = if it.state.barricade.is_some() { 3 } else { it.state.work };
        let line = barricade_in(&body);
        if it.state.barricade.is_some() {
            boards(canvas, &line, (-line.half.x, -0.2), (line.half.x, 0.2), DARK_TIMBER);
        }
        if it.kind.is_wood() || it.kind.is_gate() {
            canvas.patch(&body.corners(), DARK_TIMBER.mixed(TIMBER, 0.3).with_opacity(0.8), Stroke::NONE);
            timbers(canvas, &body, 14);
        }
        return timbers(canvas, &line, built * line.width() as u32);
    }
    if it.kind.is_gate() {
        let open = match shown {
            Some((&Event::Gate { gate, open, .. }, progress)) if gate == it.id => {
                if open {
                    progress
                } else {
                    1.0 - progress
                }
            }
            _ => f64::from(u8::from(site.is_open(it))),
        };
        gate(canvas, &body, open);
    }
    // Damage shows in three stages: cracks, then holes, then fallen stones at its foot.
    let lost = 1.0 - f64::from(it.state.soundness.defense) / f64::from(it.defense);
    let stage = (lost * 3.0).ceil() as u32;
    for index in 0..stage * 3 {
        let (from, way) = (spread(&body, index), Angle::new(f64::from(index) * 137.5));
        let crack = [(0.0, 0.0), (25.0, 0.4), (-15.0, 0.7), (10.0, 1.1)]
            .map(|(turn, far)| body.nearest(from + way.turned(turn).forward() * far));
        canvas.line(&crack, (1.0 + 0.4 * stage as f32, CRACK.with_opacity(0.8)));
    }
    for index in 0..stage.saturating_sub(1) * 2 {
        canvas.patch(&lump(spread(&body, index), 0.3, index), CRACK.with_opacity(0.7), Stroke::NONE);
    }
    let foot = Rect::facing(body.front() + body.forward * 0.4, body.forward, Vector::new(body.half.x, 0.4));
    for index in 0..stage.saturating_sub(2) * 9 {
        canvas.patch(
            &lump(spread(&foot, index), 0.2, index),
            if it.kind.is_wood() { TIMBER } else { STONE },
            OUTLINE,
        );
    }
    for index in 0..it.state.rocks.min(3) {
        let at = body.world(Vector::new(
            body.half.x * 0.68 - 0.45 * f64::from(index),
            0.25 - body.half.y * if body.round { 0.7 } else { 1.0 },
        ));
        canvas.patch(&lump(at, 0.27, index), Color::hex(0x6f7275), OUTLINE);
    }
    for index in 0..it.state.cauldrons.min(3) {
        let at = body.world(Vector::new(
            0.7 * f64::from(index) - body.half.x * 0.68,
            0.25 - body.half.y * if body.round { 0.7 } else { 1.0 },
        ));
        canvas.circle(at, 0.42, FLAMES[1].with_opacity(0.6), Stroke::NONE);
        canvas.circle(at, 0.32, OIL, (2.0, Color::hex(0x6f7275)));
    }
}

/// Two leaves that swing inward. While they are shut, the passage behind them is roofed.
fn gate(canvas: &mut Canvas, body: &Rect, open: f64) {
    if open == 0.0 {
        boards(
            canvas,
            body,
            (-body.half.x, -body.half.y),
            (body.half.x, body.half.y),
            DARK_TIMBER.mixed(TIMBER, 0.4),
        );
        for along in [-0.9, 0.9] {
            canvas.patch(
                &part(body, (-body.half.x, along - 0.09), (body.half.x, along + 0.09)),
                Color::hex(0x3a3d42),
                Stroke::NONE,
            );
        }
        canvas.line(&[body.front(), body.center - body.forward * body.half.y], (2.0, CRACK));
    }
    for side in [-1.0, 1.0] {
        let hinge = body.world(Vector::new(side * (body.half.x - 0.1), body.half.y - 0.15));
        let way = body.right() * -side * (open * PI / 2.0).cos() - body.forward * (open * PI / 2.0).sin();
        canvas.patch(
            &Rect::along(hinge, hinge + way * (body.half.x - 0.1), 0.3).corners(),
            DARK_TIMBER,
            OUTLINE,
        );
    }
}

/// A bar for the defense that a damaged target has left.
fn defense(canvas: &mut Canvas, site: Site, target: Target, body: &Rect) {
    let (left, most) = (site.soundness(target).defense, site.full_defense(target));
    if left < most {
        let (share, half) =
            (f64::from(left) / f64::from(most), Vector::new(body.half.x.min(1.2), 2.5 / canvas.scale()));
        let center = body.center - Vector::Y * (body.extents().y - 0.15);
        canvas.patch(
            &Rect::upright(center, half + 1.2 / canvas.scale()).corners(),
            Color::PANEL,
            Stroke::NONE,
        );
        let full = Rect::upright(center - Vector::X * half.x * (1.0 - share), half.with_x(half.x * share));
        canvas.patch(&full.corners(), if share > 0.33 { Color::GOLD } else { Color::WARNING }, Stroke::NONE);
    }
}
