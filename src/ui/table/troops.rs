//! The armies on the table: figures, the fallen, objectives and name tags.

use bevy_egui::egui::{self, Align2, vec2};

use super::prelude::*;
use super::{atmosphere, blocks};
use crate::battle::core::fire::catapult;
use crate::battle::core::melee::pikes;
use crate::battle::modules::fantasy::monster;
use crate::battle::{BattleEvent, FleeingKind, Outcome};
use crate::geometry::{Pose, Rect};
use crate::rules::melee::SwissOrder;
use crate::scene::figures::{self, Fallen, Layers};
use crate::scene::{motion, signs, variant_signs};

/// With more than `MOST_TAGS` units, name tags are shown only from a zoom of `TAGS_FROM` points per inch.
const MOST_TAGS: usize = 60;
const TAGS_FROM: f32 = 16.0;

/// Draws everything that goes under the armies.
pub fn ground_sprites(canvas: &mut Canvas, view: &View, fallen: &[Fallen]) {
    atmosphere::under(canvas, view);
    for (&(_, at), &held) in view.scenario.objectives.iter().zip(&view.progress.held) {
        let color = held.map_or(Color32::WHITE, theme::side);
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
fn pose(unit: &Unit, playing: Option<Playing>) -> Pose {
    playing.map_or(unit.pose, |playing| motion::pose(unit, playing.event, playing.progress))
}

pub fn body(unit: &Unit, playing: Option<Playing>) -> Rect {
    unit.layout.body(pose(unit, playing))
}

/// Draws the units, then the clouds, rain and darkness over them.
pub fn units(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    let show = if blocks::are_needed(canvas, view) { blocks::show } else { miniatures };
    show(canvas, view, playing);
    canvas.sprites(figures::cloud_sprites(view));
    view.on_table().for_each(|unit| hit_points(canvas, view, unit, &body(unit, playing)));
    super::war_overlay::couriers(canvas, view);
    atmosphere::over(canvas, view);
}

/// Draws a hit point bar: always for a single figure, and for a unit once it is damaged.
fn hit_points(canvas: &Canvas, view: &View, unit: &Unit, body: &Rect) {
    let Some((left, most)) =
        variant_signs::hit_points(view, unit).filter(|it| unit.window().one_figure || it.0 < it.1)
    else {
        return;
    };
    let (share, scale) = (left as f32 / most.max(1) as f32, canvas.camera.scale());
    // In a thumbnail the bar would hide the figures.
    if canvas.painter.clip_rect().width() < 400.0 {
        return;
    }
    let at = canvas
        .camera
        .point(body.center + Vector::Y * if unit.window().one_figure { body.half.y + 0.12 } else { 0.0 });
    let bar = egui::Rect::from_center_size(
        at,
        vec2(
            (scale * if unit.window().one_figure { 1.0 } else { 2.2 }).clamp(16.0, 60.0),
            (scale * 0.16).clamp(3.5, 7.0),
        ),
    );
    let color = if share > 0.5 {
        Color32::from_rgb(0xb8, 0xf0, 0x90)
    } else if share > 0.25 {
        theme::GOLD
    } else {
        theme::WARNING
    };
    canvas.painter.rect_filled(bar.expand(1.2), 2.0, theme::PANEL);
    canvas.painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 1.0, color);
}

pub fn tag(view: &View, unit: &Unit) -> String {
    let points = variant_signs::hit_points(view, unit).filter(|_| unit.window().one_figure);
    figures::tag(unit) + &points.map_or(String::new(), |(left, most)| format!(" {left}/{most}"))
}

fn miniatures(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    let mut layers = Layers::default();
    let mut struck = Vec::new();
    let in_sight = canvas.camera.footprint(canvas.painter.clip_rect());
    // The off-screen test has a wide margin, since pikes extend well beyond a unit's base.
    for unit in
        view.on_table().filter(|unit| body(unit, playing).is_within(&in_sight, 8.0) || unit.engagement.laps)
    {
        let (opacity, dying) = match playing.map(|playing| (playing.event, playing.progress as f32)) {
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
        };
        let body = body(unit, playing);
        if unit.in_close_order()
            && !unit.is_hidden()
            && !unit.is_aloft()
            && !unit.presence.illusory
            && unit.strength() == unit.layout.files * unit.layout.ranks
            && !unit.engagement.laps
        {
            canvas.patch(
                &reach::around(&body.shifted(Vector::splat(0.1)), 0.04),
                Color32::BLACK.with_opacity(0.25 * opacity),
                (0.0, Color32::TRANSPARENT),
            );
        }
        layers.add(unit, pose(unit, playing), opacity, dying);
        canvas.occupied.push(body);
        struck.extend(
            unit.figures
                .iter()
                .filter(|figure| figure.struck && dying == 0.0)
                .map(|figure| unit.figure_base(figure.pose).center),
        );
    }
    canvas.layers(layers);
    for commander in view.units.iter().filter(|unit| unit.is_alive()) {
        let Some(host) = commander.joined_to else { continue };
        let seated = figures::seated(commander, &body(&view[host], playing));
        canvas.circle(seated.center, 0.7, theme::side(commander.side()), (2.0, theme::GOLD));
        canvas.sprites([seated]);
    }
    for unit in view.on_table().filter(|unit| unit.is_hidden() || unit.presence.illusory) {
        canvas.dashed_loop(&reach::around(&body(unit, playing), 0.15), (1.5, theme::MAGIC));
    }
    for at in struck {
        canvas.cross(at, Color32::WHITE);
    }
}

/// Short words for a unit's conditions, such as "routing" or "stunned".
pub fn conditions(view: &View, unit: &Unit) -> Vec<&'static str> {
    let moving = view.progress.phase.mover() == Some(unit.side()) && !unit.in_melee() && !unit.is_fleeing();
    let fleeing = unit.morale.fleeing.map(|fleeing| match fleeing.kind {
        _ if fleeing.rallying => "rallying",
        FleeingKind::Retreat => "retreating",
        FleeingKind::Rout => "routing",
    });
    let others = [
        (unit.is_stunned(), "stunned"),
        (unit.is_hidden(), "unseen"),
        (unit.presence.illusory, "illusion"),
        (unit.is_aloft(), "aloft"),
        (unit.paralyzed() > 0, "paralyzed"),
        (unit.injuries.wounds > 0, "wounded"),
        (unit.pace_effects.hasted, "hasted"),
        (unit.pace_effects.slowed, "slowed"),
        (unit.pace_effects.confused, "confused"),
        (unit.allegiance.turned, "changed sides"),
        (unit.modules.stakes.planting.is_some(), "planting"),
        (
            unit.activity.idle && !unit.modules.stakes.planted && unit.modules.stakes.planting.is_none(),
            "idle",
        ),
        (unit.allegiance.impulse.is_some() && !unit.activity.idle, "out of hand"),
        (pikes::order(view, unit) == Some(SwissOrder::Hedgehog), "hedgehog"),
        (unit.is_schiltron(), "schiltron"),
        (monster::breaths_left(unit) == Some(0), "out of breath"),
        (unit.in_melee() && view.writer().is_none(), "in melee"),
        (moving && unit.activity.marched, if view.writer().is_some() { "ordered" } else { "moved" }),
        (moving && unit.activity.pass_through, "has shot"),
        (moving && unit.is_paused(), "may ride on"),
        (unit.ranks.changing.is_some(), "re-forming"),
        (unit.is_tired(), "tired"),
        (unit.history.unloaded || catapult::ready_on(unit) > view.turn(), "reloading"),
    ];
    fleeing
        .into_iter()
        .chain(crate::scene::modules::conditions(view, unit))
        .chain(others.into_iter().filter(|other| other.0).map(|other| other.1))
        .collect()
}

/// A small mark for each condition, which shows even where there is no room for a name tag.
fn badges(canvas: &Canvas, view: &View, unit: &Unit, body: &Rect) {
    let mut at =
        canvas.camera.point(body.world(Vector::new(body.half.x, -body.half.y) * unit.window().badge_offset));
    // A badge would cover most of a small base.
    if !unit.window().one_figure && unit.troop().is_lone() {
        at += (at - canvas.camera.point(body.center)).normalized() * 5.0;
    }
    for condition in conditions(view, unit) {
        let (mark, fill) = match condition {
            "disordered" => ("≈", theme::WARNING),
            "retreating" | "routing" | "rallying" | "shaken" => ("!", theme::WARNING),
            "in melee" if !unit.window().one_figure => ("⚔", theme::GOLD),
            "moved" | "ordered" => ("✓", theme::TEXT),
            "tired" => ("z", theme::FAINT),
            "aloft" => ("↑", theme::TEXT),

            "hasted" | "slowed" | "confused" | "casting" => ("✦", theme::MAGIC),
            "reloading" => ("↻", theme::FAINT),
            _ => continue,
        };
        canvas.painter.circle(at, 7.0, fill, (1.0, theme::PANEL));
        canvas.painter.text(at, Align2::CENTER_CENTER, mark, theme::bold(10.5), theme::PANEL);
        at.x += 14.0;
    }
}

pub fn name_tags(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    view.on_table().for_each(|unit| badges(canvas, view, unit, &body(unit, playing)));
    let emblems_will_do = blocks::are_needed(canvas, view)
        || (view.units.len() > MOST_TAGS && canvas.camera.scale() < TAGS_FROM);
    for unit in view.on_table().filter(|unit| !emblems_will_do || unit.is_fleeing()) {
        let rider = unit
            .troop()
            .carries()
            .and_then(|_| view.units.iter().find(|man| man.is_alive() && man.joined_to == Some(unit.id)));
        let name = tag(view, unit) + &rider.map_or(String::new(), |rider| format!(" with {}", rider.name()));
        let conditions = conditions(view, unit).into_iter().filter(|&condition| condition != "in melee");
        let text = conditions.fold(name, |text, condition| format!("{text} · {condition}"));
        canvas.label(Label::beside(body(unit, playing), text, theme::side(unit.side())).minor());
    }
}
