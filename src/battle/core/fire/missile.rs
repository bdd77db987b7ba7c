//! Bows, crossbows and thrown weapons: rates of fire, ranks, arcs and indirect fire.

use super::sight;
use crate::battle::core::fire;
use crate::battle::core::prelude::*;
use crate::rules::Missile;

/// Troops no further than this from the firer cannot be shot over.
const OVERHEAD_CLEARANCE: f64 = 3.0;

/// The chance of beating the enemy's die, to shoot after more than half a move.
pub const HASTY_SHOT: f64 = 15.0 / 36.0;

/// The arc of fire, in degrees to the left and to the right.
pub fn arc(unit: &Unit) -> (f64, f64) {
    if unit.troop().is_lone() {
        return (180.0, 180.0);
    }
    (if unit.troop().is_horse() { 180.0 } else { 45.0 }, 45.0)
}

/// The fronts that it can shoot from, each with the figures in one rank: four for a square.
pub fn fronts(unit: &Unit) -> impl Iterator<Item = (Pose, u32)> {
    let sides = if unit.ranks.formation == Formation::Square { &Aspect::ALL[1..] } else { &[] };
    [(unit.pose, unit.layout.files)].into_iter().chain(sides.iter().map(|&edge| {
        let out = unit.body.normal(edge);
        let rank = if edge == Aspect::Rear { unit.layout.files } else { unit.layout.ranks };
        (Pose::new(unit.body.middle_of(edge), Angle::of(out)), rank)
    }))
}

pub fn shots_left(view: &View, unit: &Unit) -> Legal<u32> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    let stood = unit.used(view.options()) == Inches::ZERO && !unit.activity.split_move;
    let shots = view.scale().shots_a_turn(view, unit, missile.kind, stood);
    let pause_gone = unit.activity.split_move && view.progress.phase == Phase::Missiles;
    Refusal::first([
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.is_helpless(), Refusal::Paralyzed),
        (unit.activity.idle, Refusal::Idle),
        (unit.presence.illusory, Refusal::Illusory),
        (unit.in_melee(), Refusal::InMelee),
        (unit.activity.charge.is_some(), Refusal::Charging),
        (unit.activity.shots >= shots || pause_gone, Refusal::NoShotLeft),
        (unit.history.unloaded, Refusal::Unloaded),
    ])?;
    Ok(shots - unit.activity.shots)
}

/// After more than half a move, a unit shoots only if it beats the enemy's die.
pub fn must_win_roll(view: &View, unit: &Unit) -> bool {
    unit.troop().is_missile_troop() && unit.used_over_half(view.options())
}

/// Whether `unit` can shoot `target` from where each stands, ignoring how many shots it has left. A single figure aims
/// at a rider's horse if that is more than twice as likely to kill.
pub fn aim(view: &View, unit: &Unit, target: &Unit) -> Legal<Aim> {
    // Enchanted arrows are saved for fantastic targets.
    let worth_one = fire::arrows_left(unit) > 0 && target.troop().fantastic().is_some();
    let enchanted = worth_one.then(|| aim_at(view, unit, target, Mark::Man, true).ok()).flatten();
    if let Some(aim) = enchanted.filter(|aim| aim.roll.mean_kills() > 0.0) {
        return Ok(aim);
    }
    let direct = aim_at(view, unit, target, Mark::Man, false);
    let horse = target.is_mounted().then(|| aim_at(view, unit, target, Mark::Horse, false).ok()).flatten();
    let better = |horse: &Aim| {
        direct.as_ref().ok().is_none_or(|man| horse.roll.mean_kills() > 2.0 * man.roll.mean_kills())
    };
    horse.filter(better).map_or(direct, Ok)
}

/// Aims a declared shot.
pub fn aim_shot(view: &View, shot: Shot) -> Legal<Aim> {
    let mark = if matches!(shot, Shot::AtHorse { .. }) { Mark::Horse } else { Mark::Man };
    let target = &view[shot.target().ok_or(Refusal::NoMissile)?];
    aim_at(view, &view[shot.unit()], target, mark, matches!(shot, Shot::Enchanted { .. }))
}

fn aim_at(view: &View, unit: &Unit, target: &Unit, mark: Mark, enchanted: bool) -> Legal<Aim> {
    unit.troop().missile().ok_or(Refusal::NoMissile)?;
    refuse_if(!target.is_on_table() || target.is_hidden() || target.spec.is_wagon, Refusal::NoSuchUnit)?;
    let special = Modules::special_shot(view, unit, target, enchanted).transpose()?;
    Refusal::first([
        (enchanted && special.is_none(), Refusal::NoArrow),
        (special.is_some() && mark == Mark::Horse, Refusal::NoHorse),
    ])?;
    let moving = target.activity.marched || target.activity.split_move;
    let passing_through = view.progress.phase == Phase::HalfMove && !unit.activity.split_move;
    refuse_if(passing_through && !moving, Refusal::NotMoving)?;
    view.scale().aim(view, unit, (target, mark), special)
}

/// The number of archers that a unit counts as, if `placed` of its figures are in position to shoot.
pub fn firing(unit: &Unit, placed: u32) -> u32 {
    let placed = &unit.figures[..placed.min(unit.strength()) as usize];
    let shooters = if unit.spec.types.is_empty() {
        placed.len()
    } else {
        placed.iter().filter(|it| unit.troop_of(it.id).missile().is_some()).count()
    };
    let figures = (shooters as u32).saturating_sub(unit.paralyzed());
    let figures = figures * unit.troop().fantastic().map_or(1, |row| row.counts_as);
    if unit.troop().has(Ability::Marksmen) { figures * 3 / 2 } else { figures }
}

/// Whether a volley along this line must be indirect fire over `others`. Fails if it cannot be made at all.
pub fn needs_indirect_fire<'a>(
    view: &View,
    missile: Missile,
    (from, to): (Vector, Vector),
    others: impl Iterator<Item = &'a Unit>,
) -> Legal<bool> {
    if let Some(kind) = sight::blocked_by(view.ground(), from, to) {
        return Err(Refusal::OutOfSight(kind));
    }
    let track = Rect::along(from, to, 0.0);
    let between = others.filter(|other| track.overlaps(&other.body));
    let Some(clearance) = between.map(|other| other.body.distance_to(from)).reduce(f64::min) else {
        return Ok(false);
    };
    may_loft(missile, Inches::new(from.distance(to)), clearance).map(|()| true)
}

/// Whether a shot may go over others, the nearest of whom is `clearance` inches from the shooter.
pub fn may_loft(missile: Missile, distance: Inches, clearance: f64) -> Legal<()> {
    let range = Missile::lofted(missile.range);
    Refusal::first([
        (missile.kind != MissileKind::Bow, Refusal::Masked),
        (within(clearance, OVERHEAD_CLEARANCE), Refusal::MaskedNearby),
        (!within(distance.get(), range.get()), Refusal::OutOfIndirectRange { distance, range }),
    ])
}

/// The enemies that `unit` can shoot with some chance of a kill.
pub fn targets<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Unit, Aim)> {
    let range = unit.troop().missile().map_or(0.0, |missile| missile.range.get());
    let aims = view
        .enemies_near(unit, unit.body, range)
        .filter_map(move |enemy| Some((enemy, aim(view, unit, enemy).ok()?)));
    aims.filter(|(_, aim)| aim.roll.spread().1 > 0)
}

/// Whether it must beat the enemy's die before its next shot. A split move's shot needs no such roll.
pub fn must_roll_to_shoot(view: &View, unit: &Unit) -> bool {
    must_win_roll(view, unit) && !unit.activity.split_move
}
