//! The armies on the table: figures, the fallen, objectives and name tags.

use bevy_egui::egui::Color32;

use super::canvas::Canvas;
use super::labels::Label;
use crate::battle::fire::catapult;
use crate::battle::{BattleEvent, FlightKind, Outcome, Phase, Unit, View};
use crate::geometry::{Pose, Rect, Vector};
use crate::scenario::UnitId;
use crate::scene::figures::{Layers, Sprite, commander_seat};
use crate::scene::reach;
use crate::ui::playback::Playing;
use crate::ui::theme;
use crate::ui::theme::Veil;

pub fn objectives(canvas: &mut Canvas, view: &View) {
    for (&(_, at), &held) in view.scenario.objectives.iter().zip(&view.progress.held) {
        let color = held.map_or(Color32::WHITE, theme::side);
        canvas.circle(at, Outcome::OBJECTIVE_RANGE, color.veil(0.04), (1.2, color.veil(0.55)));
        canvas.sprites([Sprite::upright("objective", held, at)]);
    }
}

pub fn fallen(canvas: &mut Canvas, view: &View, fallen: &[(UnitId, Pose)]) {
    canvas.sprites((0..).zip(fallen).map(|(seed, &(unit, pose))| {
        let muster = &view[unit].muster;
        let art = if muster.troop.is_horse() { "fallen-horse" } else { "fallen-foot" };
        Sprite {
            opacity: 0.42,
            scale: 0.85,
            ..Sprite::on(art, Some(muster.side), &muster.base(pose)).askew(seed, 170.0)
        }
    }));
}

/// Part-way along a path, turning about its center.
fn along(unit: &Unit, path: &[Pose], progress: f64) -> Pose {
    let center = |pose| unit.layout.body(pose).center;
    let effort = |pair: &[Pose]| {
        center(pair[0]).distance(center(pair[1])) + pair[0].facing.turn_to(pair[1].facing).abs() / 30.0
    };
    let eased = progress * progress * (3.0 - 2.0 * progress);
    let mut left = path.windows(2).map(effort).sum::<f64>() * eased;
    for pair in path.windows(2) {
        if left < effort(pair) {
            let part = left / effort(pair);
            let facing = pair[0].facing.turned(pair[0].facing.turn_to(pair[1].facing) * part);
            return Pose::centered(center(pair[0]).lerp(center(pair[1]), part), facing, unit.layout.depth());
        }
        left -= effort(pair);
    }
    path.last().copied().unwrap_or(unit.pose)
}

/// Where a unit is in this frame.
fn pose(unit: &Unit, playing: Option<Playing>) -> Pose {
    match playing {
        Some(Playing { event: BattleEvent::Moved { unit: mover, path, .. }, progress, .. })
            if *mover == unit.id =>
        {
            along(unit, path, progress)
        }
        _ => unit.pose,
    }
}

pub fn body(unit: &Unit, playing: Option<Playing>) -> Rect {
    unit.layout.body(pose(unit, playing))
}

pub fn units(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    let mut layers = Layers::default();
    let mut struck = Vec::new();
    for unit in view.standing() {
        let (opacity, dying) = match playing.map(|playing| (playing.event, playing.progress as f32)) {
            Some((BattleEvent::Removed { unit: gone, .. }, progress)) if *gone == unit.id => {
                (1.0 - progress, 0.0)
            }
            Some((BattleEvent::Fell { unit: hit, .. }, progress)) if *hit == unit.id => (1.0, progress),
            // One step fells the dead of several units, and those before this one have faded already.
            Some((BattleEvent::Fell { unit: hit, .. }, _))
                if view.in_order().take_while(|other| other.id != *hit).any(|other| other.id == unit.id) =>
            {
                (1.0, 1.0)
            }
            _ => (1.0, 0.0),
        };
        let body = body(unit, playing);
        if unit.in_close_order()
            && unit.strength() == unit.layout.files * unit.layout.ranks
            && !unit.engagement.laps
        {
            canvas.patch(
                &reach::around(&body.shifted(Vector::splat(0.1)), 0.04),
                Color32::BLACK.veil(0.25 * opacity),
                (0.0, Color32::TRANSPARENT),
            );
        }
        layers.add(unit, pose(unit, playing), opacity, dying);
        canvas.occupied.push(body);
        struck.extend(
            unit.figures
                .iter()
                .filter(|figure| figure.struck && dying == 0.0)
                .map(|figure| unit.muster.base(figure.pose).center),
        );
    }
    canvas.layers(layers);
    for commander in view.units.iter().filter(|unit| unit.is_alive()) {
        let Some(host) = commander.escort else { continue };
        let seat = commander_seat(&body(&view[host], playing));
        canvas.circle(seat.center, 0.7, theme::side(commander.side()), (2.0, theme::GOLD));
        canvas.sprites([Sprite {
            scale: 0.8,
            ..Sprite::on(&commander.troop().name, Some(commander.side()), &seat)
        }]);
    }
    for at in struck {
        canvas.cross(at, Color32::WHITE);
    }
}

/// What is worth knowing about a unit at a glance.
pub fn conditions(view: &View, unit: &Unit) -> Vec<&'static str> {
    let moving =
        view.progress.phase == Phase::Movement(unit.side()) && !unit.in_melee() && !unit.is_fleeing();
    let flight = unit.nerve.flight.map(|flight| match flight.kind {
        _ if flight.rallying => "rallying",
        FlightKind::Retreat => "retreating",
        FlightKind::Rout => "routing",
    });
    let others = [
        (unit.in_melee(), "in melee"),
        (moving && unit.activity.marched, "moved"),
        (moving && unit.activity.pass_through, "has shot"),
        (moving && unit.is_paused(), "may ride on"),
        (unit.ranks.changing.is_some(), "re-forming"),
        (unit.is_tired(), "tired"),
        (unit.history.unloaded || catapult::ready_on(unit) > view.turn(), "reloading"),
    ];
    flight.into_iter().chain(others.into_iter().filter(|other| other.0).map(|other| other.1)).collect()
}

pub fn name_tags(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    for unit in view.standing() {
        let name = if unit.troop().has_ranks() {
            format!("{} {}", unit.name(), unit.strength())
        } else {
            unit.name().to_owned()
        };
        let conditions = conditions(view, unit).into_iter().filter(|&condition| condition != "in melee");
        let text = conditions.fold(name, |text, condition| format!("{text} · {condition}"));
        canvas.label(Label::beside(body(unit, playing), text, theme::side(unit.side())).minor());
    }
}
