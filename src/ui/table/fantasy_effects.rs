//! Animations for the Fantasy Supplement: spells, breath, and touch and gaze attacks.

use super::effects::{BOLT, FLAME, SPARK};
use super::prelude::*;
use crate::battle::modules::fantasy;
use crate::battle::modules::magic::{self, Stage};
use crate::battle::{BattleEvent, DeathCause, ModuleEvent, SpellAim};
use crate::geometry::{Angle, Rect, Template};
use crate::rules::ability::BreathKind;
use crate::scene::display::noise;
use crate::scene::event_signs::FLIGHT;

pub const POISON: Color32 = Color32::from_rgb(170, 215, 70);
const STONE: Color32 = Color32::from_gray(190);

/// Draws stars that spiral out from a base, or inward if `progress` decreases.
fn sparkle(canvas: &mut Canvas, body: &Rect, color: Color32, progress: f64) {
    let (radius, ink) =
        (body.half.length() * 0.7 + 0.3 + 1.5 * progress, color.with_opacity(1.0 - 0.8 * progress as f32));
    canvas.circle(body.center, radius, color.with_opacity(0.12), (2.0, ink));
    for star in 0..12 {
        let out = Angle::new(30.0 * f64::from(star) + 90.0 * progress).forward();
        let at = body.center + out * radius * (1.0 + 0.2 * noise(star));
        for ray in [Vector::X * 0.25, Vector::Y * 0.25] {
            canvas.line(&[at - ray, at + ray], (1.8, ink));
        }
    }
}

pub fn arrow(canvas: &mut Canvas, unit: &Unit, to: Vector, progress: f64) {
    let (from, flown) = (unit.body.center, (progress / FLIGHT).min(1.0));
    let trail = [from.lerp(to, (flown - 0.35).max(0.0)), from.lerp(to, flown)];
    canvas.dots(from, to, Color32::WHITE.with_opacity(0.7));
    canvas.line(&trail, (6.0, theme::MAGIC.with_opacity(0.5 * (1.0 - progress as f32))));
    canvas.line(&trail, (2.0, Color32::WHITE.with_opacity(1.0 - progress as f32)));
}

/// Draws a dragon's breath. `cone` is the template's bounding rectangle.
pub fn breath(canvas: &mut Canvas, dragon: &Unit, template: &Template, cone: &Rect, progress: f64) {
    let (outer, core) = match dragon.troop().breath().map(|breath| breath.of) {
        Some(BreathKind::Lightning) => (BOLT, Color32::WHITE),
        Some(BreathKind::Cold) => (Color32::WHITE, BOLT),
        Some(BreathKind::Acid | BreathKind::Gas) => (POISON, SPARK),
        Some(BreathKind::Fire) | None => (FLAME, SPARK),
    };
    let (reach, glow) = ((progress / FLIGHT).min(1.0), ((1.0 - progress) * 2.5).min(1.0) as f32);
    canvas.template(template, outer.with_opacity(0.25), (1.5, outer));
    for puff in 0..48 {
        let along = (f64::from(puff) / 48.0 + progress * 2.0).fract() * reach;
        let at = cone.world(cone.half * Vector::new(0.7 * along * noise(puff), 2.0 * along - 1.0));
        let color = if puff % 3 == 0 { core } else { outer };
        canvas.circle(at, 0.2 + 0.55 * along, color.with_opacity(0.7 * glow), Stroke::NONE);
    }
}

pub fn show(canvas: &mut Canvas, view: &View, event: &BattleEvent, progress: f64) {
    match *event {
        BattleEvent::Module(ModuleEvent::Magic(magic::Event::Spell { unit, casting, stage })) => {
            let caster = &view[unit].body;
            let mark = match casting.map(|casting| casting.aim) {
                Some(SpellAim::Unit(unit)) => view[unit].body,
                Some(SpellAim::Place(at)) => Rect::disc(at.vector(), 1.5),
                Some(SpellAim::Nothing) | None => *caster,
            };
            match stage {
                Stage::Begun | Stage::Maintained => sparkle(canvas, caster, theme::MAGIC, 1.0 - progress),
                Stage::Works if mark.is_on(view.ground().size) => {
                    canvas.dots(caster.center, mark.center, theme::MAGIC);
                    sparkle(canvas, &mark, theme::MAGIC, progress);
                }
                _ => {}
            }
        }
        BattleEvent::Module(ModuleEvent::Magic(magic::Event::Counter { unit, caster, .. })) => {
            canvas.arrow(view[unit].body.center, view[caster].body.center, (2.5, BOLT));
            sparkle(canvas, &view[caster].body, BOLT, 1.0 - progress);
        }
        BattleEvent::Summoned { pose, .. } => {
            sparkle(canvas, &Rect::disc(pose.at(), 1.5), theme::MAGIC, progress)
        }
        BattleEvent::Vanished { unit } => sparkle(canvas, &view[unit].body, Color32::WHITE, 1.0 - progress),
        BattleEvent::Module(ModuleEvent::Fantasy(fantasy::Event::Paralyzed { unit, .. })) => {
            sparkle(canvas, &view[unit].body, BOLT, 1.0 - progress)
        }
        BattleEvent::Module(ModuleEvent::Fantasy(fantasy::Event::Freed { unit, .. })) => {
            sparkle(canvas, &view[unit].body, SPARK, progress)
        }
        BattleEvent::Bane { unit, bane, ref struck, .. } => {
            for &(victim, id) in struck {
                for figure in view[victim].figures.iter().filter(|figure| figure.id == id) {
                    let base = view[victim].figure_base(figure.pose);
                    match bane {
                        DeathCause::Arrow => arrow(canvas, &view[unit], base.center, progress),
                        DeathCause::Immolation | DeathCause::Scalding => {
                            sparkle(canvas, &base, FLAME, progress / 2.0)
                        }
                        DeathCause::Gaze | DeathCause::Petrifaction => {
                            canvas.dots(view[unit].body.center, base.center, POISON);
                            canvas.circle(
                                base.center,
                                0.5,
                                STONE.with_opacity(progress as f32),
                                Stroke::NONE,
                            );
                        }
                    }
                    if progress > FLIGHT {
                        canvas.cross(base.center, Color32::WHITE);
                    }
                }
            }
        }
        _ => {}
    }
}
