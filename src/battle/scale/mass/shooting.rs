//! One unit's volley at another: arc, range, ranks and cover.

use super::cover;
use crate::battle::core::fire::missile::{arc, firing, fronts, needs_indirect_fire};
use crate::battle::core::fire::{self, pooling, sight};
use crate::battle::core::prelude::*;

/// `special` takes the place of the missile table.
pub fn aim(view: &View, unit: &Unit, (target, mark): (&Unit, Mark), special: Option<Shooting>) -> Legal<Aim> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    Refusal::first([
        (mark == Mark::Horse, Refusal::NoHorse),
        (target.troop().is_commander(), Refusal::LoneCommander),
        (target.in_melee(), Refusal::IntoMelee),
    ])?;

    let (left, right) = arc(unit);
    let lines = fronts(unit).map(|(pose, rank)| (pose, rank, target.body.nearest(pose.at())));
    let in_arc = lines.filter(|&(pose, _, to)| pose.has_in_arc(to, left, right));
    let length = |line: &(Pose, u32, Vector)| line.0.at().distance(line.2);
    let line = in_arc.min_by(|a, b| length(a).total_cmp(&length(b))).ok_or(Refusal::OutOfArc)?;
    let (from, rank, to, distance) = (line.0.at(), line.1, line.2, Inches::new(length(&line)));
    let range = missile.range;
    refuse_if(!within(distance.get(), range.get()), Refusal::OutOfRange { distance, range })?;
    let (ground, mut armor) = (view.ground(), target.spec.armor);
    // Hidden units do not block fire, and no unit blocks a shot to or from the air.
    let others = view.units_near(&Rect::along(from, to, 0.0), 0.0).filter(|other| {
        ![unit.id, target.id].contains(&other.id)
            && !other.is_hidden()
            && !other.is_aloft()
            && !other.spec.is_wagon
    });
    let level = !unit.is_aloft() && !target.is_aloft();
    let indirect = level && needs_indirect_fire(view, missile, (from, to), others)?;
    if let Some(roll) = special {
        return Ok(Aim { from, to, roll });
    }
    if indirect {
        refuse_if(sight::is_covered(ground, target, TerrainKind::is_overhead_cover), Refusal::OverheadCover)?;
        armor = armor.step_up().ok_or(Refusal::ImmuneToIndirect)?;
    }
    let above = ground.is(TerrainKind::Hill, from) && !ground.is(TerrainKind::Hill, to);
    let all_ranks = above && unit.ranks.formation != Formation::Square;
    let firing = firing(unit, if all_ranks { unit.strength() } else { 2 * rank });
    let covered =
        |cover: fn(TerrainKind) -> bool| !target.is_aloft() && sight::is_covered(ground, target, cover);
    let behind = cover::of(view, from, target).filter(|_| !indirect && !unit.is_aloft());
    let mut volley = if missile.kind == MissileKind::Arquebus {
        let is_light =
            behind.is_some() || covered(|kind| matches!(kind, TerrainKind::Woods | TerrainKind::Ditch));
        let cover = match behind {
            Some(TerrainKind::Rampart | TerrainKind::LowWall) => Some(Modifier(-2, Reason::HardCover)),
            _ => is_light.then_some(Modifier(-1, Reason::HardCover)),
        };
        let rest = unit.troop().has(Ability::Rest).then_some(Modifier(1, Reason::Rest));
        Volley::of_arquebuses(firing, distance, missile.range, cover.into_iter().chain(rest).collect())
    } else {
        let soft_cover = behind.is_some() || (!indirect && covered(TerrainKind::is_soft_cover));
        Volley { indirect, soft_cover, ..Volley::new(view.tables(), firing, missile.kind, armor) }
    }
    .led(view.command(unit), view.options());
    volley.modifiers.extend(Modules::shot_modifiers(view, unit));
    (volley.double, volley.behind) = (fire::counts_double(view, unit, target), behind);
    if view.progress.phase == Phase::Movement(unit.side()) {
        volley = pooling::in_succession(view, [unit, target], volley, |other| other.activity.split_move);
    }
    Ok(Aim { from, to, roll: Shooting::Volley(volley) })
}
