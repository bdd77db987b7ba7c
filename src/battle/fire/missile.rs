//! Bows, crossbows and thrown weapons: rates of fire, ranks, arcs and indirect fire.

use super::{Aim, Shooting, pooling, sight, special};
use crate::battle::prelude::*;
use crate::battle::skirmish::shooting;
use crate::battle::{Phase, Shot};
use crate::rules::man_to_man::Mark;
use crate::rules::missile::Volley;
use crate::rules::{Missile, MissileKind, Modifier, Reason, TerrainKind};

/// Troops no further than this from the firer cannot be shot over.
const OVERHEAD_CLEARANCE: f64 = 3.0;

/// The chance of beating the enemy's die, to shoot after more than half a move.
pub const HASTY_SHOT: f64 = 15.0 / 36.0;

/// Degrees to the left and to the right.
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

pub fn shots_left(view: &View, unit: &Unit) -> Result<u32, Refusal> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    let stood = unit.used(view.options()) == Inches::ZERO && !unit.activity.split_move;
    // Stepping back from a melee is moving, but may leave him one shot more than any that he has taken.
    let second = match unit.activity.refused.filter(|_| unit.body.round) {
        Some(_) => view.options().shoot_after_refusing && unit.activity.pass_through,
        None => stood,
    };
    let shots =
        if missile.kind == MissileKind::Bow && second { 2 } else { 1 } * shooting::archers(view, unit);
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

/// Whether `unit` can shoot `target` from where each stands, whatever shots it has left. At a rider, a single
/// figure shoots the horse if that is more than twice as likely to tell.
pub fn aim(view: &View, unit: &Unit, target: &Unit) -> Result<Aim, Refusal> {
    // An enchanted arrow is kept for what ordinary ones will not soon kill.
    let worth_one = special::arrows_left(unit) > 0 && target.troop().fantastic().is_some();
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

/// A shot that has been named.
pub fn aim_shot(view: &View, shot: Shot) -> Result<Aim, Refusal> {
    let mark = if matches!(shot, Shot::AtHorse { .. }) { Mark::Horse } else { Mark::Man };
    aim_at(
        view,
        &view[shot.unit()],
        &view[shot.target().ok_or(Refusal::NoMissile)?],
        mark,
        matches!(shot, Shot::Enchanted { .. }),
    )
}

fn aim_at(view: &View, unit: &Unit, target: &Unit, mark: Mark, enchanted: bool) -> Result<Aim, Refusal> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    Refusal::first([(!target.is_on_table() || target.is_hidden(), Refusal::NoSuchUnit)])?;
    let special =
        view.scenario.is_fantasy.then(|| special::shot(view, unit, target, enchanted)).transpose()?.flatten();
    Refusal::first([
        (enchanted && special.is_none(), Refusal::NoArrow),
        (special.is_some() && mark == Mark::Horse, Refusal::NoHorse),
    ])?;
    let moving = target.activity.marched || target.activity.split_move;
    if view.progress.phase == Phase::HalfMove && !unit.activity.split_move && !moving {
        return Err(Refusal::NotMoving);
    } else if unit.body.round {
        return shooting::aim(view, unit, (target, mark), special);
    }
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
    if !within(distance.get(), missile.range.get()) {
        return Err(Refusal::OutOfRange { distance, range: missile.range });
    }
    let (ground, mut armor) = (view.ground(), target.spec.armor);
    // The hidden mask nobody, and nothing comes between a flier and the ground.
    let others = view
        .on_table()
        .filter(|other| ![unit.id, target.id].contains(&other.id) && !other.is_hidden() && !other.is_aloft());
    let level = !unit.is_aloft() && !target.is_aloft();
    let indirect = level && must_loft(view, missile, (from, to), others)?;
    if let Some(roll) = special {
        return Ok(Aim { from, to, roll });
    }
    if indirect {
        Refusal::first([(
            sight::is_covered(ground, target, |kind| kind == TerrainKind::Woods),
            Refusal::OverheadCover,
        )])?;
        armor = armor.step_up().ok_or(Refusal::ImmuneToIndirect)?;
    }
    let above = ground.is(TerrainKind::Hill, from) && !ground.is(TerrainKind::Hill, to);
    let all_ranks = above && unit.ranks.formation != Formation::Square;
    let firing = firing(unit, if all_ranks { unit.strength() } else { 2 * rank });
    let covered =
        |cover: fn(TerrainKind) -> bool| !target.is_aloft() && sight::is_covered(ground, target, cover);
    let mut volley = if missile.kind == MissileKind::Arquebus {
        let cover = match covered(|kind| kind == TerrainKind::Rampart) {
            true => Some(Modifier(-2, Reason::HardCover)),
            false => covered(|kind| matches!(kind, TerrainKind::Woods | TerrainKind::Ditch))
                .then_some(Modifier(-1, Reason::HardCover)),
        };
        let rest = unit.troop().has(Ability::Rest).then_some(Modifier(1, Reason::Rest));
        Volley::of_arquebuses(firing, distance, missile.range, cover.into_iter().chain(rest).collect())
    } else {
        let soft_cover = !indirect && covered(TerrainKind::is_soft_cover);
        Volley { indirect, soft_cover, ..Volley::new(view.tables(), firing, missile.kind, armor) }
    }
    .led(view.command(unit), view.options());
    volley.modifiers.extend(special::modifiers(view, unit));
    volley.double = special::counts_double(view, unit, target);
    if view.progress.phase == Phase::Movement(unit.side()) {
        volley = pooling::in_succession(view, [unit, target], volley, |other| other.activity.split_move);
    }
    Ok(Aim { from, to, roll: Shooting::Volley(volley) })
}

/// The archers that a unit counts as, if so many of its figures are placed to shoot.
pub fn firing(unit: &Unit, placed: u32) -> u32 {
    let figures = placed.min(unit.strength()).saturating_sub(unit.paralyzed());
    let figures = figures * unit.troop().fantastic().map_or(1, |row| row.counts_as);
    if unit.troop().has(Ability::Marksmen) { figures * 3 / 2 } else { figures }
}

/// Whether a volley along this line has to go over any of `others`, if it can be made at all.
pub fn must_loft<'a>(
    view: &View,
    missile: Missile,
    (from, to): (Vector, Vector),
    others: impl Iterator<Item = &'a Unit>,
) -> Result<bool, Refusal> {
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
pub fn may_loft(missile: Missile, distance: Inches, clearance: f64) -> Result<(), Refusal> {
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

/// It must win that roll for its next shot, which is not a split move's.
pub fn is_hasty(view: &View, unit: &Unit) -> bool {
    must_win_roll(view, unit) && !unit.activity.split_move
}
