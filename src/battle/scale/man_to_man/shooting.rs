//! One man's shot at another: sight, figures in the way, and cover.

use super::{engagement, walls};
use crate::battle::core::fire::missile::may_loft;
use crate::battle::core::fire::sight;
use crate::battle::core::prelude::*;
use crate::rules::Missile;
use crate::rules::man_to_man::{Cover, Man, MissileWeapon, SingleShot};
use crate::rules::options::FireAtEngaged;
use crate::rules::variants::armor::Arm;

/// The terrain that hides one man from another.
pub fn screen(view: &View, unit: &Unit, target: &Unit) -> Option<TerrainKind> {
    screen_between(view, unit.body.center, target.body.center)
}

fn screen_between(view: &View, from: Vector, to: Vector) -> Option<TerrainKind> {
    walls::between(view, from, to).or_else(|| sight::blocked_by(view.ground(), from, to))
}

/// How many archers one figure counts as when shooting. A hero is four, and every second halfling is two.
pub fn archers(view: &View, unit: &Unit) -> u32 {
    let is_marksman = |man: &Unit| man.troop().has(Ability::Marksmen);
    match unit.troop().fantastic() {
        _ if !unit.body.round => 1,
        Some(row) => row.counts_as.max(1),
        None if is_marksman(unit) => {
            let earlier =
                view.starting_units(unit.spec.side).filter(|man| man.id < unit.id && is_marksman(man));
            1 + earlier.count() as u32 % 2
        }
        None => 1,
    }
}

/// Checks `unit`'s shot at `target` and returns its line and roll. `special`, if given, replaces the missile table.
pub fn aim(view: &View, unit: &Unit, (target, mark): (&Unit, Mark), special: Option<Shooting>) -> Legal<Aim> {
    let (weapon, _) = weapon(unit)?;
    let (tables, ground) = (view.man_tables(), view.ground());
    // One who is stepping out of a melee is clear of it once he is out of reach.
    let holds = |lock: &&Lock| {
        !target.activity.marched || view[lock.foe].body.is_within(&target.body, target.zone.0.get())
    };
    let mut locks = target.engagement.locks.iter().filter(holds);
    let shielded = match view.options().fire_at_engaged {
        FireAtEngaged::BeforeFirstRound => locks.any(|lock| lock.rounds > 0),
        FireAtEngaged::Never => locks.next().is_some(),
    };
    // Men are locked only when all movement ends, but a shooter who is in an enemy's reach at the half move counts as
    // engaged. If he did not move, he may still shoot at that enemy.
    let met = if view.progress.phase == Phase::HalfMove {
        engagement::met_at(view, unit, &unit.body)
    } else {
        Vec::new()
    };
    let engaged =
        !met.is_empty() && (unit.activity.split_move || met.iter().all(|enemy| enemy.id != target.id));
    let (distance, range) = (unit.gap_to(target), tables.range(weapon));
    Refusal::first([
        (engaged, Refusal::InMelee),
        (shielded, Refusal::IntoMelee),
        (mark == Mark::Horse && (!target.is_mounted() || view.options().has_hit_points()), Refusal::NoHorse),
        (!within(distance.get(), range.get()), Refusal::OutOfRange { distance, range }),
    ])?;
    let level = !unit.is_aloft() && !target.is_aloft();
    if let Some(kind) = screen(view, unit, target).filter(|_| level) {
        return Err(Refusal::OutOfSight(kind));
    }

    let (from, to) = (unit.body.center, target.body.center);
    let line = level.then(|| Modules::line_of_fire(view, &unit.body, &target.body)).flatten().transpose()?;
    let raised = [from, to].map(|at| walls::is_on_platform(ground, at));
    // From a platform a man sees, and is seen, over those below it.
    let masks = engagement::in_the_way(view, from, to, [unit.id, target.id])
        .filter(|other| level && !other.is_hidden() && !other.is_aloft())
        .filter(|other| match line {
            Some(line) => line
                .blocked_at
                .is_some_and(|at| (walls::height(view, other.body.center) - at).abs() < walls::STEP),
            None => raised == [false; 2] || walls::is_on_platform(ground, other.body.center),
        });
    let clearance = masks.map(|other| other.body.distance(&unit.body)).reduce(f64::min);
    if let Some(clearance) = clearance {
        refuse_if(line.is_some_and(|line| !line.may_loft), Refusal::Masked)?;
        may_loft(Missile { kind: tables.kind(weapon), range: tables.range(weapon) }, distance, clearance)?;
        refuse_if(
            ground.has(to, TerrainKind::is_overhead_cover) || ground.is(TerrainKind::Floor, from),
            Refusal::OverheadCover,
        )?;
    }

    let ends = (unit.body.nearest(to), target.body.nearest(from));
    if let Some(roll) = special {
        return Ok(Aim { from: ends.0, to: ends.1, roll });
    }
    // Soft cover is no help against arrows that fall from above.
    let cover = cover(view, from, &target.body, line)
        .filter(|&cover| level && (cover == Cover::Hard || clearance.is_none()));
    Ok(Aim { from: ends.0, to: ends.1, roll: roll(view, unit, (target, mark), clearance.is_some(), cover)? })
}

/// The shot's roll in a hit-point skirmish, where range and indirect fire make no difference.
fn wounding(view: &View, unit: &Unit, target: &Unit, cover: Option<Cover>) -> Option<Shooting> {
    let ((weapon, man), victim) = (weapon(unit).ok()?, target.man()?);
    let armor = (victim.body_armor, victim.health.dents);
    let attack = view.man_tables().armor.attack(view.options().armor, Arm::Missile(weapon), armor)?;
    let modifiers = [man.leadership(), victim.ward(), cover.map(Cover::modifier)].into_iter().flatten();
    Some(Shooting::Wounding(attack.with(modifiers).with(Modules::shot_modifiers(view, unit)), victim.health))
}

/// The roll for `unit`'s shot at `target`. It does not check what is between them.
pub fn roll(
    view: &View,
    unit: &Unit,
    (target, mark): (&Unit, Mark),
    indirect: bool,
    cover: Option<Cover>,
) -> Legal<Shooting> {
    let by_the_table = || Ok(Shooting::Single(shot(view, unit, (target, mark), indirect)?.covered(cover)));
    let roll = wounding(view, unit, target, cover).map_or_else(by_the_table, Ok)?;
    if roll.harm() > 0.0 { Ok(roll) } else { Err(Refusal::CannotKill) }
}

/// The harm that a shot does on average if the two stood on these bases, with nobody between them.
pub fn chance_between(
    view: &View,
    (unit, from): (&Unit, &Rect),
    (target, to): (&Unit, &Rect),
) -> Option<f64> {
    let ((weapon, man), victim) = (weapon(unit).ok()?, target.man()?);
    let distance = Inches::new(from.center.distance(to.center) - from.half.x - to.half.x);
    let in_range = distance <= view.man_tables().range(weapon);
    let shot = SingleShot::new(view.man_tables(), weapon, distance, (victim, Mark::Man), false);
    (shot.is_some() || (in_range && view.options().has_hit_points())).then_some(())?;
    let immune = target.troop().fantastic().is_some_and(|row| !row.missiles);
    (!immune && screen_between(view, from.center, to.center).is_none()).then_some(())?;
    let cover = cover(view, from.center, to, Modules::line_of_fire(view, from, to).transpose().ok()?);
    wounding(view, unit, target, cover)
        .map(|shot| shot.harm())
        .or_else(|| Some(shot?.by(man).covered(cover).check.chance()))
}

fn cover(view: &View, from: Vector, target: &Rect, line: Option<LineOfFire>) -> Option<Cover> {
    let brush = view.ground().has(target.center, TerrainKind::is_soft_cover).then_some(Cover::Soft);
    let by_walls = match line {
        Some(line) => {
            line.cover.max(line.blocked_at.and_then(|_| walls::low_cover(view.ground(), from, target)))
        }
        None => walls::cover(view, from, target),
    };
    by_walls.max(brush)
}

fn weapon(unit: &Unit) -> Legal<(MissileWeapon, &Man)> {
    unit.spec.single.as_ref().and_then(|single| single.missile).zip(unit.man()).ok_or(Refusal::NoMissile)
}

/// The shot from the missile table, with the shooter's modifiers but no cover.
fn shot(view: &View, unit: &Unit, (target, mark): (&Unit, Mark), indirect: bool) -> Legal<SingleShot> {
    let ((weapon, man), victim) = (weapon(unit)?, target.man().ok_or(Refusal::NoSuchUnit)?);
    let distance = unit.gap_to(target);
    let shot = SingleShot::new(view.man_tables(), weapon, distance, (victim, mark), indirect);
    let mut shot = shot.ok_or(Refusal::CannotKill)?.by(man);
    shot.check.modifiers.extend(Modules::shot_modifiers(view, unit));
    Ok(shot)
}
