//! When zoomed too far out to see figures, each unit is drawn as a block with an emblem.

use super::prelude::*;
use super::troops;
use crate::rules::Ability;
use crate::rules::ability::Kin;
use crate::rules::fantasy::Kind;
use crate::rules::{Class, MissileKind, PoleArm, Troop};
use crate::scene::figures::Sprite;

/// The zoom, in points per inch, from which figures are drawn instead of blocks.
const FIGURES_FROM: f32 = 7.0;
/// The minimum and maximum width of an emblem, in points.
const EMBLEM: (f64, f64) = (8.0, 19.0);

pub fn is_far(canvas: &Canvas) -> bool {
    canvas.camera.scale() < FIGURES_FROM
}

pub fn are_needed(canvas: &Canvas, view: &View) -> bool {
    is_far(canvas) && view.scenario.scale.window().has_blocks
}

fn fantasy_emblem(troop: &Troop) -> Option<&'static str> {
    Some(match (troop.kin(), troop.column()) {
        (Some(Kin::Elf), _) => "emblem-elves",
        (Some(Kin::Orc), _) => "emblem-orcs",
        (Some(Kin::Goblin | Kin::Kobold | Kin::Hobgoblin), _) => "emblem-goblins",
        (Some(_), _) => "emblem-small-folk",
        _ if troop.has(Ability::Beast) => "emblem-beast",
        (_, Some(Kind::Hero | Kind::SuperHero)) => "emblem-hero",
        (_, Some(Kind::Dragon)) => "emblem-dragon",
        (_, Some(Kind::Elemental | Kind::Demon)) => "emblem-elemental",
        (_, Some(Kind::Treant)) => "emblem-tree",
        (_, Some(Kind::Roc)) => "emblem-wings",
        (_, Some(Kind::Wight | Kind::Wraith)) => "emblem-undead",
        (_, Some(Kind::Lycanthrope)) => "emblem-beast",
        _ => troop.fantastic().map(|_| "emblem-giant")?,
    })
}

fn emblem(troop: &Troop) -> &'static str {
    match (troop.missile().map(|missile| missile.kind), troop.pole_arm(), troop.class) {
        _ if troop.is_commander() => "emblem-commander",
        _ if troop.caster().is_some() => "emblem-wizard",
        _ if troop.gun().is_some() => "emblem-cannon",
        _ if troop.engine().is_some() => "emblem-engine",
        _ if let Some(emblem) = fantasy_emblem(troop) => emblem,
        _ if troop.splits_move() => "emblem-horse-archers",
        (.., Class::LightHorse) => "emblem-light-horse",
        (.., Class::MediumHorse) => "emblem-medium-horse",
        (.., Class::HeavyHorse) => "emblem-heavy-horse",
        (Some(MissileKind::Bow), ..) => "emblem-bows",
        (Some(MissileKind::Thrown), ..) => "emblem-axes",
        (Some(MissileKind::Arquebus), ..) => "emblem-guns",
        (Some(_), ..) => "emblem-crossbows",
        (_, Some(PoleArm::Pike), _) => "emblem-pikes",
        (_, Some(PoleArm::Halberd), _) => "emblem-halberds",
        (.., Class::LightFoot) => "emblem-light-foot",
        (.., Class::HeavyFoot) => "emblem-heavy-foot",
        (.., Class::ArmoredFoot) => "emblem-armored-foot",
    }
}

/// Red has a dark outline and Blue a light one. Fronts are gold, fleeing units hollow, and moved units dimmed.
pub fn show(canvas: &mut Canvas, view: &View, playing: Option<Playing>) {
    let scale = f64::from(canvas.camera.scale());
    let mut emblems = Vec::new();
    for unit in view.on_table() {
        let (body, side) = (troops::body(unit, playing), unit.side());
        let moved = unit.activity.marched && view.progress.phase.mover() == Some(side);
        let fill = theme::side(side).lerp_to_gamma(theme::PANEL, if moved { 0.45 } else { 0.0 });
        let edge = if side == Side::Red { theme::PANEL } else { Color32::from_rgb(0xc4, 0xdc, 0xf8) };
        let corners = body.corners();
        canvas.patch(
            &corners,
            fill.with_opacity(if unit.is_fleeing() {
                0.3
            } else if unit.is_hidden() || unit.presence.illusory {
                0.55
            } else {
                1.0
            }),
            Stroke::new(1.0, edge),
        );
        if !unit.is_fleeing() && scale > 2.5 {
            canvas.line(&corners[..2], (2.0, theme::GOLD));
        }
        canvas.occupied.push(body);
        let room = (2.0 * body.half.min_element()).max(body.half.max_element() * 0.6).max(3.5) * scale;
        if room >= EMBLEM.0 {
            // If the unit is too thin for its emblem, draw a circle behind the emblem.
            if 2.0 * body.half.min_element() * scale < room.min(EMBLEM.1) - 2.0 {
                canvas.circle(body.center, room.min(EMBLEM.1) * 0.6 / scale, fill, (1.0, edge));
            }
            emblems.push(Sprite {
                scale: room.min(EMBLEM.1) / scale,
                ..Sprite::upright(emblem(unit.troop()), Some(side), body.center)
            });
        }
    }
    canvas.sprites(emblems);
}

#[cfg(test)]
mod tests {
    use crate::rules::Rulebook;
    use crate::scene::figures::{FANTASY_ART, MASS_ART};

    #[test]
    fn every_troop_type_has_an_emblem() {
        for troop in &Rulebook::stock().troops {
            assert!(
                MASS_ART.iter().chain(FANTASY_ART).any(|art| art.0 == super::emblem(troop)),
                "{}",
                troop.name
            );
        }
    }
}
