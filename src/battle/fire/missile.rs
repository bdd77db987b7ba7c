//! Bows, crossbows and thrown weapons: rates of fire, ranks, arcs and indirect fire.

use bevy::ecs::system::SystemParam;

use super::sight;
use crate::battle::Occasion;
use crate::battle::agenda::Pair;
use crate::battle::morale::casualties::Reaper;
use crate::battle::prelude::*;
use crate::rules::missile::Volley;
use crate::rules::{MissileKind, TerrainKind};

/// Troops no further than this from the firer cannot be shot over.
const OVERHEAD_CLEARANCE: f64 = 3.0;

/// A legal shot: the one line that decides it, and what it will roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub from: Vector,
    pub to: Vector,
    pub volley: Volley,
}

/// Degrees to the left and to the right.
pub fn arc(unit: &Unit) -> (f64, f64) {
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
    let shots = if missile.kind == MissileKind::Bow && stood { 2 } else { 1 };
    Refusal::first([
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.in_melee(), Refusal::InMelee),
        (unit.activity.charge.is_some(), Refusal::Charging),
        (unit.activity.shots >= shots, Refusal::NoShotLeft),
        (unit.history.unloaded, Refusal::Unloaded),
    ])?;
    Ok(shots - unit.activity.shots)
}

/// After more than half a move, a unit shoots only if it beats the enemy's die.
pub fn must_win_roll(view: &View, unit: &Unit) -> bool {
    unit.troop().is_missile_troop() && unit.used_over_half(view.options())
}

/// Whether `unit` can shoot `target` from where each stands, whatever shots it has left.
pub fn aim(view: &View, unit: &Unit, target: &Unit) -> Result<Aim, Refusal> {
    let missile = unit.troop().missile().ok_or(Refusal::NoMissile)?;
    Refusal::first([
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
    let ground = view.ground();
    if let Some(kind) = sight::blocked_by(ground, from, to) {
        return Err(Refusal::OutOfSight(kind));
    }

    let track = Rect::along(from, to, 0.0);
    let between = view
        .standing()
        .filter(|other| ![unit.id, target.id].contains(&other.id) && track.overlaps(&other.body));
    let nearest_between = between.map(|other| other.body.distance_to(from)).reduce(f64::min);
    let mut armor = target.muster.armor;
    if let Some(clearance) = nearest_between {
        let range = missile.range.times(2.0 / 3.0);
        Refusal::first([
            (missile.kind != MissileKind::Bow, Refusal::Masked),
            (within(clearance, OVERHEAD_CLEARANCE), Refusal::MaskedNearby),
            (!within(distance.get(), range.get()), Refusal::OutOfIndirectRange { distance, range }),
            (sight::is_covered(ground, target, |kind| kind == TerrainKind::Woods), Refusal::OverheadCover),
        ])?;
        armor = armor.step_up().ok_or(Refusal::ImmuneToIndirect)?;
    }

    let above = ground.is(TerrainKind::Hill, from) && !ground.is(TerrainKind::Hill, to);
    let all_ranks = above && unit.ranks.formation != Formation::Square;
    let firing = if all_ranks { unit.strength() } else { unit.strength().min(2 * rank) };
    let indirect = nearest_between.is_some();
    let volley = Volley {
        indirect,
        soft_cover: !indirect && sight::is_covered(ground, target, TerrainKind::is_soft_cover),
        ..Volley::new(view.tables(), firing, missile.kind, armor).led(view.command(unit), view.options())
    };
    Ok(Aim { from, to, volley })
}

/// The enemies that `unit` can shoot with some chance of a kill.
pub fn targets<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Unit, Aim)> {
    let aims = view.enemies_of(unit).filter_map(move |enemy| Some((enemy, aim(view, unit, enemy).ok()?)));
    aims.filter(|(_, aim)| aim.volley.spread().1 > 0)
}

/// What it takes to shoot a volley, whenever it is shot.
#[derive(SystemParam)]
pub struct Archery<'w, 's> {
    pub view: Res<'w, View>,
    pub activities: Units<'w, 's, Activity>,
    pub referee: Referee<'w>,
    histories: Units<'w, 's, History>,
    cup: ResMut<'w, Cup>,
    reaper: Reaper<'w, 's>,
}

impl Archery<'_, '_> {
    pub fn shoot(&mut self, (unit, target): Pair, occasion: Occasion) {
        if let Ok(aim) = aim(&self.view, &self.view[unit], &self.view[target]) {
            self.loose((unit, target), occasion, aim.volley);
        }
    }

    pub fn loose(&mut self, (unit, target): Pair, occasion: Occasion, volley: Volley) {
        self.activities.of(unit).shots += 1;
        let history = self.histories.of(unit);
        history.fired = Some(self.view.turn());
        history.unloaded = self.view[unit]
            .troop()
            .missile()
            .is_some_and(|missile| missile.kind == MissileKind::HeavyCrossbow);
        let roll = volley.roll(&mut self.cup.0);
        let struck = self.reaper.strike_rearmost(target, roll.kills());
        self.referee.report(BattleEvent::Volley { unit, target, occasion, roll, struck });
    }
}

pub fn missile_fire(In((unit, target)): In<Pair>, mut archery: Archery) {
    if must_win_roll(&archery.view, &archery.view[unit]) {
        let dice = archery.cup.0.pair();
        archery.referee.report(BattleEvent::OpposedRoll { unit, dice });
        if dice[0] <= dice[1] {
            return;
        }
    }
    archery.shoot((unit, target), Occasion::MissilePhase);
}

/// Heavy crossbows reload in a turn with no shot, no melee and no more than half a move.
pub fn reload(_: In<()>, view: Res<View>, mut histories: Units<History>) {
    for unit in view.standing().filter(|unit| unit.history.unloaded) {
        let busy = unit.activity.shots > 0 || unit.activity.fought || unit.used_over_half(view.options());
        histories.of(unit.id).unloaded = busy;
    }
}
