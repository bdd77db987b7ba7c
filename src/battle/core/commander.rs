//! The army commander: joining a unit, leaving it and being captured. His bonus is in `View::command`.

use super::prelude::*;

/// The turns that he must stay with a unit he has rallied, including the turn of the rally.
pub const STAY: u32 = 3;

/// The first turn in which he may leave the unit that he has rallied, if that is still to come.
pub fn free_from(view: &View, commander: &Unit) -> Option<u32> {
    let turn = commander.history.rallied? + STAY;
    (view.options().commander_stays && commander.joined_to.is_some() && view.turn() < turn).then_some(turn)
}

/// Finds a lone commander who is in contact with an enemy unit.
pub fn caught(view: &View) -> Option<UnitId> {
    let troops = |enemy: UnitId| !view[enemy].troop().is_commander() && !view[enemy].presence.illusory;
    view.units
        .commanders()
        .find(|unit| unit.is_on_table() && unit.in_melee() && unit.foes().any(troops))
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
        Mover::of(view, commander).room_for(&body).is_ok()
            && !view
                .opponents_near(commander, body, commander.zone.0.get())
                .any(|enemy| enemy.body.is_within(&body, enemy.zone.0.get()))
    };
    poses
        .into_iter()
        .filter(is_free)
        .min_by(|a, b| a.at().distance(bound_for).total_cmp(&b.at().distance(bound_for)))
}

/// Whether `unit` would join `friend` by moving up to it. A commander or a hero may join troops, and a roc may carry
/// any one man.
pub fn may_join(unit: &Unit, friend: &Unit) -> bool {
    let troop = unit.troop();
    let is_a_man = troop.is_lone()
        && troop.fights_as_a_man()
        && !unit.spec.is_wagon
        && (!troop.is_horse() || troop.is_commander());
    let carried =
        is_a_man && friend.troop().carries().is_some() && !friend.presence.laden && !friend.in_melee();
    let leads = ((troop.is_commander() && unit.commands(friend))
        || (troop.inspires().is_some() && troop.is_lone()))
        && friend.troop().has_ranks();
    (carried || leads) && !unit.is_aloft() && !unit.presence.illusory && !friend.presence.illusory
}

/// Whether `unit` has no base of its own once it has joined `host`.
pub fn rides(unit: &Unit, host: &Unit) -> bool {
    unit.troop().is_commander() || host.troop().carries().is_some()
}

pub fn join_unit(
    In((commander, unit)): In<Pair>,
    view: Res<View>,
    (mut joined_units, mut allegiances, mut presences): (
        Units<JoinedUnit>,
        Units<Allegiance>,
        Units<Presence>,
    ),
    mut referee: Referee,
) {
    if !view[commander].is_on_table() || !view[unit].is_on_table() || !may_join(&view[commander], &view[unit])
    {
        return;
    } else if !rides(&view[commander], &view[unit]) {
        allegiances.of(commander).company = Some(unit);
        return referee.report(BattleEvent::Company { hero: commander, unit, joined: true });
    }
    joined_units.of(commander).0 = Some(unit);
    presences.of(unit).laden = view[unit].troop().carries().is_some();
    referee.report(BattleEvent::CommanderJoined { commander, unit });
    if view[unit].is_fleeing() && view[commander].troop().is_commander() && view.heeds_commander(&view[unit])
    {
        referee.then(Step::Rally((unit, true)));
    }
}

pub fn leave_unit(
    In((commander, pose)): In<(UnitId, Pose)>,
    mut joined_units: Units<JoinedUnit>,
    (mut positions, mut presences): (Units<Position>, Units<Presence>),
    mut referee: Referee,
) {
    positions.of(commander).0 = pose;
    if let Some(unit) = joined_units.of(commander).0.take() {
        presences.of(unit).laden = false;
        referee.report(BattleEvent::CommanderLeft { commander, unit });
    }
}
