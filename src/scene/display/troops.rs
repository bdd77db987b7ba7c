//! The armies on the table: figures, the fallen and objectives.

use super::{Animation, Canvas, Color, Stroke, atmosphere, blocks, castle, terrain};
use crate::battle::Outcome;
use crate::scene::figures::{self, Fallen, Layers, Sprite};
use crate::scene::prelude::*;
use crate::scene::{motion, reach, signs, variant_signs};

/// In a picture narrower than this many points, hit point bars would hide the figures.
const BARS_FROM: f64 = 400.0;

/// Draws everything that goes under the armies.
pub fn under(canvas: &mut Canvas, view: &View, fallen: &[Fallen]) {
    terrain::edges(canvas, view.ground());
    terrain::outlines_on_a_map(canvas, &view.scenario);
    atmosphere::under(canvas, view);
    for (&(_, at), &held) in view.scenario.objectives.iter().zip(&view.progress.held) {
        let color = held.map_or(Color::WHITE, |side| canvas.palette.side(side));
        canvas.circle(
            at,
            Outcome::OBJECTIVE_RANGE,
            color.with_opacity(0.04),
            (1.2, color.with_opacity(0.55)),
        );
        canvas.occupied.push(Rect::disc(at, 1.2));
    }
    canvas.sprites(figures::ground_sprites(view, fallen));
    signs::fixed_signs(view).iter().for_each(|sign| canvas.sign(sign));
}

/// Where a unit is in this frame.
fn pose(unit: &Unit, animation: Animation) -> Pose {
    animation.map_or(unit.pose, |(event, progress)| motion::pose(unit, event, progress))
}

pub fn body(unit: &Unit, animation: Animation) -> Rect {
    unit.layout.body(pose(unit, animation))
}

/// Draws the units, then the clouds, rain and darkness over them.
pub fn units(canvas: &mut Canvas, view: &View, animation: Animation) {
    let show = if blocks::are_needed(canvas, view) { blocks::show } else { miniatures };
    castle::under(canvas, view, animation);
    show(canvas, view, animation);
    castle::over(canvas, view, animation);
    canvas.sprites(figures::cloud_sprites(view));
    canvas.batch(|canvas| locks(canvas, view, animation));
    canvas.batch(|canvas| {
        view.on_table().for_each(|unit| hit_points(canvas, view, unit, &body(unit, animation)))
    });
    couriers(canvas, view);
    atmosphere::over(canvas, view);
}

/// Joins each two men who are fighting with a gold bar, which reaches a little way onto both bases.
fn locks(canvas: &mut Canvas, view: &View, animation: Animation) {
    let (scale, width) = (canvas.scale(), (canvas.scale() * 0.13).clamp(3.5, 9.0));
    for man in view.on_table() {
        let foes = man.engagement.locks.iter().map(|lock| &view[lock.foe]);
        for foe in foes.filter(|foe| foe.id > man.id && foe.is_on_table()) {
            let (own, other) = (body(man, animation), body(foe, animation));
            let end = |of: &Rect, toward: &Rect| of.nearest(toward.center).move_towards(of.center, 0.22);
            let bar = Rect::along(end(&own, &other), end(&other, &own), 0.0);
            canvas.patch(&reach::around(&bar, width / scale / 2.0), Color::GOLD, (1.2, Color::PANEL));
            canvas.occupied.push(bar);
        }
    }
}

/// Draws a hit point bar: always for a single figure, and for a unit once it is damaged.
fn hit_points(canvas: &mut Canvas, view: &View, unit: &Unit, body: &Rect) {
    let is_one = unit.style().named_figures;
    let shown = |&(left, most): &(u32, u32)| (is_one || left < most) && canvas.viewport.size.x >= BARS_FROM;
    let Some((left, most)) = variant_signs::hit_points(view, unit).filter(shown) else { return };
    let (share, scale) = (f64::from(left) / f64::from(most.max(1)), canvas.scale());
    let (below, inches) = if is_one { (body.half.y + 0.12, 1.0) } else { (0.0, 2.2) };
    let center = body.center + Vector::Y * below;
    let half = Vector::new((scale * inches).clamp(16.0, 60.0), (scale * 0.16).clamp(3.5, 7.0)) / scale / 2.0;
    let color = match share {
        _ if share > 0.5 => Color::hex(0xb8f090),
        _ if share > 0.25 => Color::GOLD,
        _ => Color::WARNING,
    };
    let full = Rect::upright(center - Vector::X * half.x * (1.0 - share), half.with_x(half.x * share));
    canvas.patch(&Rect::upright(center, half + 1.2 / scale).corners(), Color::PANEL, Stroke::NONE);
    canvas.patch(&full.corners(), color, Stroke::NONE);
}

/// Draws the War Round's couriers, who have no bases and cannot be intercepted.
fn couriers(canvas: &mut Canvas, view: &View) {
    for courier in view.progress.modules.war_round.couriers.iter().filter(|it| view[it.unit].is_on_table()) {
        let ((center, forward), unit) = (variant_signs::courier_at(view, courier), &view[courier.unit]);
        let (scale, color) = ((11.0 / canvas.scale()).max(0.7), canvas.palette.side(unit.side()));
        canvas.dots(center, unit.body.center, Color::WHITE);
        canvas.circle(center, 0.85 * scale, Color::TEXT.with_opacity(0.85), (1.5, color));
        canvas.sprites([Sprite {
            forward,
            scale,
            ..Sprite::upright("light-horse", Some(unit.side()), center)
        }]);
    }
}

/// A unit's opacity, and how far its struck figures have faded.
fn fading(view: &View, unit: &Unit, animation: Animation) -> (f32, f32) {
    match animation.map(|(event, progress)| (event, progress as f32)) {
        Some((BattleEvent::Removed { unit: gone, .. }, progress)) if *gone == unit.id => {
            (1.0 - progress, 0.0)
        }
        Some((BattleEvent::Vanished { unit: gone }, progress)) if *gone == unit.id => {
            (1.0 - 0.2 * progress, 0.0)
        }
        Some((BattleEvent::Fell { unit: hit, .. }, progress)) if *hit == unit.id => (1.0, progress),
        // One step removes the dead of several units in order, so those of earlier units have already faded.
        Some((BattleEvent::Fell { unit: hit, .. }, _))
            if view.in_order().take_while(|other| other.id != *hit).any(|other| other.id == unit.id) =>
        {
            (1.0, 1.0)
        }
        _ => (1.0, 0.0),
    }
}

/// Whether a unit's bases make one whole rectangle on the ground.
fn casts_one_shadow(unit: &Unit) -> bool {
    let is_solid = !unit.is_hidden() && !unit.is_aloft() && !unit.presence.illusory;
    let is_whole = unit.strength() == unit.layout.files * unit.layout.ranks && !unit.engagement.laps;
    unit.in_close_order() && is_solid && is_whole
}

fn miniatures(canvas: &mut Canvas, view: &View, animation: Animation) {
    let (mut layers, mut struck, area) = (Layers::default(), Vec::new(), canvas.viewport.area());
    // The margin is wide, since pikes extend well beyond a unit's base.
    let in_view = |unit: &&Unit| body(unit, animation).is_within(&area, 8.0) || unit.engagement.laps;
    canvas.batch(|canvas| {
        for unit in view.on_table().filter(in_view) {
            let ((opacity, dying), body) = (fading(view, unit, animation), body(unit, animation));
            if casts_one_shadow(unit) {
                let shadow = Rect { half: body.half + 0.04, ..body.shifted(Vector::splat(0.1)) };
                canvas.patch(&shadow.corners(), Color::BLACK.with_opacity(0.25 * opacity), Stroke::NONE);
            }
            layers.add(unit, pose(unit, animation), opacity, dying);
            canvas.occupied.push(body);
            let lapping = unit.figures.iter().filter(|figure| figure.lapping.is_some());
            canvas.occupied.extend(lapping.map(|figure| unit.figure_base(figure.pose)));
            let dead = unit.figures.iter().filter(|figure| figure.struck && dying == 0.0);
            struck.extend(dead.map(|figure| unit.figure_base(figure.pose).center));
        }
    });
    canvas.layers(layers);
    for commander in view.units.iter().filter(|unit| unit.is_alive()) {
        let Some(host) = commander.joined_to else { continue };
        let seated = figures::seated(commander, &body(&view[host], animation));
        canvas.circle(seated.center, 0.7, canvas.palette.side(commander.side()), (2.0, Color::GOLD));
        canvas.sprites([seated]);
        canvas.occupied.push(Rect::disc(seated.center, 0.7));
    }
    canvas.batch(|canvas| {
        for unit in view.on_table().filter(|unit| unit.is_hidden() || unit.presence.illusory) {
            canvas.dashed_loop(&reach::around(&body(unit, animation), 0.15), (1.5, Color::MAGIC));
        }
        struck.into_iter().for_each(|at| canvas.cross(at, Color::WHITE));
    });
}
