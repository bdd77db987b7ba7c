//! The army commander: joining, leaving and being taken. His bonus is `View::command`.

use super::agenda::Pair;
use super::movement::Going;
use super::prelude::*;

/// A lone commander whom an enemy unit touches.
pub fn caught(view: &View) -> Option<UnitId> {
    let troops = |enemy: UnitId| !view[enemy].troop().is_commander();
    view.standing()
        .find(|unit| unit.in_melee() && unit.troop().is_commander() && unit.foes().any(troops))
        .map(|unit| unit.id)
}

/// Where he stands on leaving `host`: against the free edge that is nearest to where he is going.
pub fn leaving_pose(view: &View, commander: &Unit, host: &Unit, bound_for: Vector) -> Option<Pose> {
    let poses = Aspect::ALL.map(|edge| {
        let out = host.body.normal(edge);
        Pose::new(host.body.center + out * (host.body.extent(out) + commander.layout.depth()), Angle::of(out))
    });
    let is_free = |pose: &Pose| {
        let body = commander.layout.body(*pose);
        Going::of(view, commander).room_for(&body).is_ok()
            && !view.enemies_of(commander).any(|enemy| enemy.body.is_within(&body, enemy.zone.0.get()))
    };
    poses
        .into_iter()
        .filter(is_free)
        .min_by(|a, b| a.at().distance(bound_for).total_cmp(&b.at().distance(bound_for)))
}

pub fn join_unit(
    In((commander, unit)): In<Pair>,
    view: Res<View>,
    mut escorts: Units<Escort>,
    mut referee: Referee,
) {
    escorts.of(commander).0 = Some(unit);
    referee.report(BattleEvent::CommanderJoined { commander, unit });
    if view[unit].is_fleeing() {
        referee.then(Step::Rally((unit, true)));
    }
}

pub fn leave_unit(
    In((commander, pose)): In<(UnitId, Pose)>,
    mut escorts: Units<Escort>,
    mut positions: Units<Position>,
    mut referee: Referee,
) {
    positions.of(commander).0 = pose;
    if let Some(unit) = escorts.of(commander).0.take() {
        referee.report(BattleEvent::CommanderLeft { commander, unit });
    }
}
