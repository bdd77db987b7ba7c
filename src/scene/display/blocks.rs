//! When zoomed too far out to see figures, each unit is drawn as a block with an emblem.

use super::{Animation, Canvas, Color, troops};
use crate::rules::PoleArm;
use crate::rules::ability::Kin;
use crate::rules::fantasy::Kind;
use crate::rules::{Class, MissileKind};
use crate::scene::figures::Sprite;
use crate::scene::prelude::*;

/// The zoom, in points per inch, from which figures are drawn instead of blocks.
const FIGURES_FROM: f64 = 7.0;
/// The minimum and maximum width of an emblem, in points.
const EMBLEM: (f64, f64) = (8.0, 19.0);

pub fn is_far(canvas: &Canvas) -> bool {
    canvas.scale() < FIGURES_FROM
}

pub fn are_needed(canvas: &Canvas, view: &View) -> bool {
    is_far(canvas) && view.scenario.scale.style().has_blocks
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
        _ if troop.is_on_wheels() => "emblem-engine",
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
pub(super) fn show(canvas: &mut Canvas, view: &View, animation: Animation) {
    let scale = canvas.scale();
    let (mut emblems, mut fronts, mut discs) = (Vec::new(), Vec::new(), Vec::new());
    canvas.batch(|canvas| {
        for unit in view.on_table() {
            let (body, side) = (troops::body(unit, animation), unit.side());
            let moved = unit.activity.marched && view.progress.phase.mover() == Some(side);
            let fill = canvas.palette.side(side).mixed(Color::PANEL, if moved { 0.45 } else { 0.0 });
            let edge = [Color::PANEL, Color::hex(0xc4dcf8)][side];
            let opacity = match unit.is_hidden() || unit.presence.illusory {
                _ if unit.is_fleeing() => 0.3,
                true => 0.55,
                false => 1.0,
            };
            canvas.patch(&body.corners(), fill.with_opacity(opacity), (1.0, edge));
            canvas.occupied.push(body);
            fronts.extend((!unit.is_fleeing() && scale > 2.5).then(|| body.corners()));

            let depth = 2.0 * body.half.min_element();
            let room = depth.max(body.half.max_element() * 0.6).max(3.5) * scale;
            if room >= EMBLEM.0 {
                let width = room.min(EMBLEM.1);
                // If the unit is too thin for its emblem, a disc goes behind the emblem.
                discs.extend((depth * scale < width - 2.0).then_some((
                    body.center,
                    width * 0.6 / scale,
                    fill,
                    edge,
                )));
                let upright = Sprite::upright(emblem(unit.troop()), Some(side), body.center);
                emblems.push(Sprite { scale: width / scale, ..upright });
            }
        }
    });
    canvas.batch(|canvas| {
        fronts.iter().for_each(|corners| canvas.line(&corners[..2], (2.0, Color::GOLD)));
        discs.into_iter().for_each(|(at, radius, fill, edge)| canvas.circle(at, radius, fill, (1.0, edge)));
    });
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
