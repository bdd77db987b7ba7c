//! Animations of the current event, with captions: arrows, stones, fire, lightning and blows.

use std::f64::consts::PI;

use super::prelude::*;
use super::{fantasy_effects, troops};
use crate::battle::modules::war_round;
use crate::battle::{BattleEvent, Blast, BlastKind, FireTiming, Gait, ModuleEvent, WoundEvent};
use crate::geometry::{Angle, Rect, Template};
use crate::rules::fantasy::Line;
use crate::rules::{MissileKind, scatter};
use crate::scene::display::noise;
use crate::scene::event_signs::{self, FLIGHT};

pub(super) const FLAME: Color32 = Color32::from_rgb(255, 120, 30);
pub(super) const SPARK: Color32 = Color32::from_rgb(255, 235, 160);
pub(super) const BOLT: Color32 = Color32::from_rgb(150, 205, 255);
const DUST: Color32 = Color32::from_rgb(205, 185, 145);

pub fn show(canvas: &mut Canvas, view: &View, playing: Playing) {
    let progress = playing.progress;
    let mut focus = playing
        .entry
        .and_then(|entry| entry.units.first())
        .map(|&unit| troops::body(&view[unit], super::animation(Some(playing))));
    match *playing.event {
        BattleEvent::Volley { unit, target, occasion, ref struck, ref with, .. } => {
            let (unit, target) = (&view[unit], &view[target]);
            with.iter().for_each(|&other| arrows(canvas, &view[other], target, progress));
            match occasion {
                FireTiming::PassThrough => canvas.spot(target.pose.at(), theme::side(unit.side())),
                FireTiming::SplitMove => canvas.ring(&unit.body, theme::GOLD),
                FireTiming::MissilePhase | FireTiming::ThrownAtCharge => {}
            }
            match unit.troop().missile().map(|missile| missile.kind) {
                Some(MissileKind::Arquebus) => gunfire(canvas, unit, target, progress),
                _ => arrows(canvas, unit, target, progress),
            }
            for figure in
                target.figures.iter().filter(|figure| progress > FLIGHT && struck.contains(&figure.id))
            {
                canvas.cross(target.spec.base(figure.pose).center, Color32::WHITE);
            }
            focus = Some(target.body);
        }
        BattleEvent::Blast(ref blast) => focus = Some(self::blast(canvas, view, blast, progress)),
        BattleEvent::Round { ref blows, .. } => {
            blows.iter().for_each(|blow| sparks(canvas, &view[blow.unit], &view[blow.enemy], progress));
        }
        BattleEvent::Duel { unit, enemy, line: Line::EnchantedArrow | Line::DragonShot, .. } => {
            fantasy_effects::arrow(canvas, &view[unit], view[enemy].body.center, progress);
            focus = Some(view[enemy].body);
        }
        BattleEvent::Duel { unit, enemy, .. } => sparks(canvas, &view[unit], &view[enemy], progress),
        BattleEvent::Module(ModuleEvent::WarRound(war_round::Event::Attack(ref attack))) => {
            for enemy in attack.shares.iter().map(|share| &view[share.enemy]) {
                if attack.shoots {
                    arrows(canvas, &view[attack.unit], enemy, progress)
                } else {
                    sparks(canvas, &view[attack.unit], enemy, progress)
                }
            }
        }
        BattleEvent::Shot { target, .. }
        | BattleEvent::Blow { enemy: target, .. }
        | BattleEvent::Wounds(WoundEvent::Attacked { enemy: target, .. }) => {
            event_signs::of_event(view, playing.event, progress).iter().for_each(|sign| canvas.sign(sign));
            focus = Some(view[target].body);
        }
        BattleEvent::MovedTogether { .. } => return,
        BattleEvent::Moved { unit, gait, ref path, .. } => {
            if let (Gait::Charge | Gait::RunOn, Some(start)) = (gait, path.first()) {
                let (from, now) = (
                    view[unit].layout.body(*start),
                    troops::body(&view[unit], super::animation(Some(playing))),
                );
                let trail = Rect::along(
                    from.center,
                    now.center - now.forward * now.half.y.min(from.center.distance(now.center)),
                    now.width(),
                );
                canvas.patch(&trail.corners(), theme::GOLD.with_opacity(0.25), Stroke::NONE);
            }
            return;
        }
        BattleEvent::ObjectiveTaken { objective, .. } => {
            focus = Some(Rect::upright(view.scenario.objectives[objective as usize].1, Vector::ONE));
        }
        _ => {
            fantasy_effects::show(canvas, view, playing.event, progress);
            event_signs::of_event(view, playing.event, progress).iter().for_each(|sign| canvas.sign(sign));
        }
    }
    let (Some(entry), Some(focus)) = (playing.entry, focus) else { return };
    let stripe = entry.side.map_or(theme::GOLD, theme::side);
    let landed = progress > FLIGHT
        || !matches!(
            playing.event,
            BattleEvent::Volley { .. } | BattleEvent::Blast(_) | BattleEvent::Shot { .. }
        );
    // A single figure's roll is short enough to show in the label beside him.
    let single_roll = matches!(
        playing.event,
        BattleEvent::Blow { .. }
            | BattleEvent::Shot { .. }
            | BattleEvent::Wounds(_)
            | BattleEvent::Module(ModuleEvent::WarRound(war_round::Event::Morale { .. }))
    );
    let results = entry
        .lines
        .iter()
        .filter(|line| (line.result && line.text.ends_with('.')) || (single_roll && !line.dice.is_empty()));
    let label = match (entry.lines.is_empty(), landed) {
        (true, _) => Label::beside(focus, &entry.title, stripe),
        (false, false) => Label::beside(focus, "…", stripe).titled(&entry.title, Vec::new()),
        (false, true) => {
            let dice = entry.lines.iter().flat_map(|line| line.dice.iter().copied()).collect();
            Label::beside(focus, list(results.map(|line| &line.text), "\n"), stripe)
                .titled(&entry.title, dice)
        }
    };
    canvas.label(label);
}

fn arrows(canvas: &mut Canvas, unit: &Unit, target: &Unit, progress: f64) {
    canvas.dots(unit.pose.at(), target.body.nearest(unit.pose.at()), Color32::WHITE.with_opacity(0.7));
    for (seed, figure) in (0..).zip(unit.figures.iter().take(24)) {
        let (from, to) = (
            figure.pose.at(),
            target.body.world(target.body.half * Vector::new(noise(seed), noise(seed + 99))),
        );
        let flown = (progress / FLIGHT * 1.2 - 0.1 * (1.0 + noise(seed + 7))).clamp(0.0, 1.0);
        let at = |part: f64| from.lerp(to, part) - Vector::Y * (part * PI).sin() * from.distance(to) * 0.09;
        if flown > 0.0 && flown < 1.0 {
            let (tip, back) = (at(flown), (at(flown - 0.01) - at(flown)).normalize_or_zero());
            canvas.line(&[tip, tip + back * 0.8], (1.6, Color32::from_rgb(50, 35, 20)));
            canvas.line(&[tip + back * 0.6, tip + back * 0.85], (2.4, Color32::WHITE));
        }
    }
}

/// A flash, and then smoke that drifts the way of the shot.
fn smoke(canvas: &mut Canvas, muzzle: Vector, way: Vector, size: f64, seed: u32, progress: f64) {
    if progress < 0.15 {
        canvas.line(&[muzzle, muzzle + way * size * 1.5], (3.5, SPARK));
    }
    for puff in 0..3 {
        let at = muzzle
            + (way * (0.5 + f64::from(puff) * progress.sqrt()) + way.perp() * 0.4 * noise(seed + puff))
                * size;
        canvas.circle(
            at,
            size * (0.3 + 0.6 * progress),
            Color32::from_gray(235).with_opacity(0.55 * (1.0 - progress as f32)),
            Stroke::NONE,
        );
    }
}

fn gunfire(canvas: &mut Canvas, unit: &Unit, target: &Unit, progress: f64) {
    canvas.dots(unit.pose.at(), target.body.nearest(unit.pose.at()), Color32::WHITE.with_opacity(0.7));
    for figure in unit.figures.iter().take(unit.layout.files as usize) {
        let muzzle = figure.pose.at();
        smoke(
            canvas,
            muzzle,
            (target.body.center - muzzle).normalize_or_zero(),
            0.7,
            3 * figure.id.0,
            progress,
        );
    }
}

fn sparks(canvas: &mut Canvas, unit: &Unit, enemy: &Unit, progress: f64) {
    let bases = unit.figures.iter().map(|figure| (figure.id.0, unit.spec.base(figure.pose)));
    for (seed, base) in bases.filter(|(_, base)| base.touches(&enemy.body)) {
        let flash = ((progress * 3.0 + noise(seed)) * PI).sin().max(0.0) * (1.0 - progress);
        let at = enemy.body.nearest(base.center);
        for ray in [0.0, 60.0, 120.0] {
            let reach = Angle::new(ray + noise(seed) * 40.0).forward() * 0.6 * flash;
            canvas.line(&[at - reach, at + reach], (2.0, SPARK));
        }
    }
}

/// Animates an area attack. Returns the area hit.
fn blast(canvas: &mut Canvas, view: &View, blast: &Blast, progress: f64) -> Rect {
    let (from, aim) = (blast.from.vector(), blast.aim.vector());
    let after = ((progress - FLIGHT) / (1.0 - FLIGHT)).clamp(0.0, 1.0);
    let glow = (1.0 - after) as f32;
    let area = match blast.template {
        Template::Circle { center, across } => {
            let (center, radius, flown) = (center.vector(), across.get() / 2.0, (progress / FLIGHT).min(1.0));
            let (outer, core) = if blast.kind == BlastKind::Fireball {
                (FLAME, SPARK)
            } else {
                (DUST, Color32::from_gray(95))
            };
            canvas.dots(from, aim, Color32::WHITE.with_opacity(0.7));
            canvas.circle(aim, radius, Color32::TRANSPARENT, (1.5, Color32::WHITE));
            canvas.cross(aim, Color32::WHITE.with_opacity(0.6));
            if flown < 1.0 {
                let (ground, height) = (from.lerp(center, flown), (flown * PI).sin());
                let at = ground - Vector::Y * height * 2.5;
                canvas.circle(ground, 0.3, Color32::from_black_alpha(80), Stroke::NONE);
                canvas.circle(at, 0.3 + 0.25 * height, core, (2.5, outer));
            } else {
                canvas.template(&blast.template, outer.with_opacity(0.3 + 0.45 * glow), (2.0, outer));
                for puff in 0..12 {
                    let out = Angle::new(f64::from(puff) * 30.0).forward()
                        * radius
                        * (0.3 + after.sqrt() * (0.7 + 0.3 * noise(puff)));
                    canvas.circle(
                        center + out,
                        radius * 0.3,
                        if puff % 3 == 0 { core } else { outer }.with_opacity(0.8 * glow),
                        Stroke::NONE,
                    );
                }
                if blast.scatter.is_some_and(|dice| scatter::miss(dice) != 0) {
                    canvas.arrow(aim, center, (2.5, theme::GOLD));
                }
            }
            Rect::along(aim, center, 2.0 * radius)
        }
        Template::Rod { to, width, .. } => {
            let (to, flown) = (to.vector(), (progress / FLIGHT).min(1.0));
            canvas.line(&[from, to], (1.0, Color32::WHITE.with_opacity(0.6)));
            smoke(canvas, from, (to - from).normalize_or_zero(), 1.4, 0, progress);
            if flown < 1.0 {
                canvas.circle(from.lerp(to, flown), 0.3, Color32::from_gray(30), (1.0, Color32::WHITE));
            } else {
                canvas.template(&blast.template, DUST.with_opacity(0.3 + 0.5 * glow), (2.0, DUST));
            }
            Rect::along(aim - (to - from).normalize_or_zero(), aim, width.get().max(3.0))
        }
        Template::Cone { from: mouth, to, widths } => {
            let cone = Rect::along(mouth.vector(), to.vector(), widths.1.get());
            fantasy_effects::breath(canvas, &view[blast.unit], &blast.template, &cone, progress);
            cone
        }
        Template::Strip { from: near, to: far, width } if blast.kind == BlastKind::Cloud => {
            canvas.template(
                &blast.template,
                fantasy_effects::POISON.with_opacity(0.4 * progress as f32),
                (1.5, fantasy_effects::POISON),
            );
            Rect::along(near.vector(), far.vector(), width.get())
        }
        Template::Strip { from: near, to: far, width } => {
            let strip = Rect::along(near.vector(), far.vector(), width.get());
            canvas.dots(from, near.vector(), BOLT);
            canvas.template(&blast.template, BOLT.with_opacity(0.35), (1.5, BOLT));
            let flicker = (progress * 14.0) as u32 * 31;
            let kink = |step: u32| {
                strip.world(Vector::new(
                    noise(step + flicker) * 0.45,
                    strip.half.y * (f64::from(step) / 6.0 - 1.0),
                ))
            };
            let bolt: Vec<_> = (0..=12).map(kink).collect();
            canvas.line(&bolt, (8.0, BOLT.with_opacity(0.55 * glow)));
            canvas.line(&bolt, (2.5, Color32::WHITE.with_opacity(glow)));
            strip
        }
    };
    for &(unit, id) in blast.struck.iter().filter(|_| progress > FLIGHT) {
        for figure in view[unit].figures.iter().filter(|figure| figure.id == id) {
            canvas.cross(view[unit].spec.base(figure.pose).center, Color32::WHITE);
        }
    }
    Rect { half: area.half + Vector::Y * area.half.x, ..area }
}
