//! Bows, crossbows and thrown weapons: rates of fire, ranks, arcs and indirect fire.

use bevy::ecs::system::SystemParam;

use super::sight;
use crate::battle::agenda::Pair;
use crate::battle::morale::casualties::Reaper;
use crate::battle::prelude::*;
use crate::battle::skirmish::shooting;
use crate::battle::{Occasion, Phase, Shot};
use crate::rules::man_to_man::{Mark, SingleShot};
use crate::rules::missile::Volley;
use crate::rules::{Missile, MissileKind, TerrainKind};

/// Troops no further than this from the firer cannot be shot over.
pub const OVERHEAD_CLEARANCE: f64 = 3.0;

/// The chance of beating the enemy's die, to shoot after more than half a move.
pub const HASTY_SHOT: f64 = 15.0 / 36.0;

/// A legal shot: the one line that decides it, and what it will roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub from: Vector,
    pub to: Vector,
    pub roll: Shooting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shooting {
    Volley(Volley),
    Single(SingleShot),
}

impl Shooting {
    /// The chance of each number of kills, from none up.
    pub fn chances(&self) -> Vec<f64> {
        match self {
            Self::Volley(volley) => volley.chances(),
            Self::Single(shot) => vec![1.0 - shot.check.chance(), shot.check.chance()],
        }
    }

    pub fn mean_kills(&self) -> f64 {
        match self {
            Self::Volley(volley) => volley.mean_kills(),
            Self::Single(shot) => shot.check.chance(),
        }
    }

    /// The fewest and the most that it can kill.
    pub fn spread(&self) -> (u32, u32) {
        if let Self::Volley(volley) = self { volley.spread() } else { (0, 1) }
    }

    pub fn is_at_horse(&self) -> bool {
        matches!(self, Self::Single(shot) if shot.is_at_horse())
    }

    /// The order that makes this shot.
    pub fn order(&self, unit: UnitId, target: UnitId) -> Shot {
        if self.is_at_horse() { Shot::AtHorse { unit, target } } else { Shot::Volley { unit, target } }
    }
}

/// Degrees to the left and to the right.
pub fn arc(unit: &Unit) -> (f64, f64) {
    if unit.body.round {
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
    let shots = if missile.kind == MissileKind::Bow && second { 2 } else { 1 };
    let pause_gone = unit.activity.split_move && view.progress.phase == Phase::Missiles;
    Refusal::first([
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_fleeing(), Refusal::Fleeing),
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
    let direct = aim_at(view, unit, target, Mark::Man);
    let horse = target.is_mounted().then(|| aim_at(view, unit, target, Mark::Horse).ok()).flatten();
    let better = |horse: &Aim| {
        direct.as_ref().ok().is_none_or(|man| horse.roll.mean_kills() > 2.0 * man.roll.mean_kills())
    };
    horse.filter(better).map_or(direct, Ok)
}

/// A shot that has been named.
pub fn aim_shot(view: &View, shot: Shot) -> Result<Aim, Refusal> {
    let mark = if matches!(shot, Shot::AtHorse { .. }) { Mark::Horse } else { Mark::Man };
    aim_at(view, &view[shot.unit()], &view[shot.target().ok_or(Refusal::NoMissile)?], mark)
}

fn aim_at(view: &View, unit: &Unit, target: &Unit, mark: Mark) -> Result<Aim, Refusal> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    let moving = target.activity.marched || target.activity.split_move;
    if view.progress.phase == Phase::HalfMove && !unit.activity.split_move && !moving {
        return Err(Refusal::NotMoving);
    } else if unit.body.round {
        return shooting::aim(view, unit, target, mark);
    }
    Refusal::first([
        (mark == Mark::Horse, Refusal::NoHorse),
        (target.troop().is_commander(), Refusal::LoneCommander),
        (target.troop().fantastic().is_some(), Refusal::Immune),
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
    let (ground, mut armor) = (view.ground(), target.muster.armor);
    let others = view.standing().filter(|other| ![unit.id, target.id].contains(&other.id));
    let indirect = must_loft(view, missile, (from, to), others)?;
    if indirect {
        Refusal::first([(
            sight::is_covered(ground, target, |kind| kind == TerrainKind::Woods),
            Refusal::OverheadCover,
        )])?;
        armor = armor.step_up().ok_or(Refusal::ImmuneToIndirect)?;
    }
    let above = ground.is(TerrainKind::Hill, from) && !ground.is(TerrainKind::Hill, to);
    let all_ranks = above && unit.ranks.formation != Formation::Square;
    let firing = if all_ranks { unit.strength() } else { unit.strength().min(2 * rank) };

    let volley = Volley {
        indirect,
        soft_cover: !indirect && sight::is_covered(ground, target, TerrainKind::is_soft_cover),
        ..Volley::new(view.tables(), firing, missile.kind, armor).led(view.command(unit), view.options())
    };
    Ok(Aim { from, to, roll: Shooting::Volley(volley) })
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
    let (distance, range) = (Inches::new(from.distance(to)), missile.range.times(2.0 / 3.0));
    Refusal::first([
        (missile.kind != MissileKind::Bow, Refusal::Masked),
        (within(clearance, OVERHEAD_CLEARANCE), Refusal::MaskedNearby),
        (!within(distance.get(), range.get()), Refusal::OutOfIndirectRange { distance, range }),
    ])?;
    Ok(true)
}

/// The enemies that `unit` can shoot with some chance of a kill.
pub fn targets<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Unit, Aim)> {
    let range = unit.troop().missile().map_or(0.0, |missile| missile.range.get());
    let aims = view
        .enemies_near(unit, unit.body, range)
        .filter_map(move |enemy| Some((enemy, aim(view, unit, enemy).ok()?)));
    aims.filter(|(_, aim)| aim.roll.spread().1 > 0)
}

/// What it takes to shoot a volley, whenever it is shot.
#[derive(SystemParam)]
pub struct Archery<'w, 's> {
    pub view: Res<'w, View>,
    pub activities: Units<'w, 's, Activity>,
    pub referee: Referee<'w>,
    histories: Units<'w, 's, History>,
    kits: Units<'w, 's, Kit>,
    cup: ResMut<'w, Cup>,
    reaper: Reaper<'w, 's>,
}

impl Archery<'_, '_> {
    pub fn shoot(&mut self, (unit, target): Pair, occasion: Occasion) {
        if let Ok(aim) = aim(&self.view, &self.view[unit], &self.view[target]) {
            self.loose((unit, target), occasion, aim.roll);
        }
    }

    pub fn shoot_as_named(&mut self, shot: Shot, occasion: Occasion) {
        if let (Ok(aim), Some(target)) = (aim_shot(&self.view, shot), shot.target()) {
            self.loose((shot.unit(), target), occasion, aim.roll);
        }
    }

    pub fn loose(&mut self, (unit, target): Pair, occasion: Occasion, shooting: Shooting) {
        self.activities.of(unit).shots += 1;
        let history = self.histories.of(unit);
        history.fired = Some(self.view.turn());
        history.unloaded = self.view[unit]
            .troop()
            .missile()
            .is_some_and(|missile| missile.kind == MissileKind::HeavyCrossbow);
        match shooting {
            Shooting::Volley(volley) => {
                let roll = volley.roll(&mut self.cup.0);
                let struck = self.reaper.strike_rearmost(target, roll.kills());
                self.referee.report(BattleEvent::Volley { unit, target, occasion, roll, struck });
            }
            Shooting::Single(shot) => {
                let roll = shot.roll(&mut self.cup.0);
                match self.kits.of(target).0.as_mut().filter(|_| roll.shot.is_at_horse()) {
                    Some(rider) => rider.horse_struck |= roll.kills(),
                    None => drop(self.reaper.strike_rearmost(target, u32::from(roll.kills()))),
                }
                self.referee.report(BattleEvent::Shot { unit, target, occasion, roll });
            }
        }
    }

    fn shoot_in_phase(&mut self, shot: Shot) {
        if must_win_roll(&self.view, &self.view[shot.unit()]) {
            let dice = self.cup.0.pair();
            self.referee.report(BattleEvent::OpposedRoll { unit: shot.unit(), dice });
            if dice[0] <= dice[1] {
                return;
            }
        }
        self.shoot_as_named(shot, Occasion::MissilePhase);
    }
}

pub fn missile_fire(In((unit, target)): In<Pair>, mut archery: Archery) {
    archery.shoot_in_phase(Shot::Volley { unit, target });
}

pub fn shoot_horse(In((unit, target)): In<Pair>, mut archery: Archery) {
    archery.shoot_in_phase(Shot::AtHorse { unit, target });
}

/// Heavy crossbows reload in a turn with no shot, no melee and no more than half a move.
pub fn reload(_: In<()>, view: Res<View>, mut histories: Units<History>) {
    for unit in view.standing().filter(|unit| unit.history.unloaded) {
        let busy = unit.activity.shots > 0 || unit.activity.fought || unit.used_over_half(view.options());
        histories.of(unit.id).unloaded = busy;
    }
}
