//! Rallying a fleeing unit.

use crate::battle::core::melee::fighters;
use crate::battle::core::prelude::*;

/// The highest die roll on which fleeing men turn and fight an attacker.
pub const TURN_AND_FIGHT: u8 = 2;

/// At the start of its side's move, a fleeing unit stops to rally, keeps fleeing, or is removed.
pub fn roll_rally(
    In(id): In<UnitId>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut referee: Referee,
) {
    let Some(fleeing) = morales.of(id).fleeing.as_mut().filter(|fleeing| fleeing.turn < view.turn()) else {
        return;
    };
    if let Some(step) = Modules::instead_of_rally(&view, &view[id]) {
        return referee.then(step);
    }
    let Some(&needs) = view.tables().rally.get(fleeing.count as usize - 1) else {
        return referee.then(Step::Remove((id, Fate::NeverRallied)));
    };
    if view[id].in_melee() {
        // It was attacked before it could move, so the roll to rally under attack decides instead.
        return;
    }
    let die = (needs > 1).then(|| referee.dice.d6());
    fleeing.rallying = die.is_none_or(|die| die >= needs);
    referee.report(BattleEvent::RallyRoll { unit: id, count: fleeing.count, needs, die });
    if !fleeing.rallying {
        referee.then(Step::FleeOn(id));
    }
}

pub fn rally_under_attack(
    In(id): In<UnitId>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut referee: Referee,
) {
    if !view[id].is_on_table() || Modules::instead_of_rally(&view, &view[id]).is_some() {
        return;
    }
    let die = referee.dice.d6();
    let rallied = die <= TURN_AND_FIGHT;
    referee.report(BattleEvent::RallyUnderAttack { unit: id, die, rallied });
    let morale = morales.of(id);
    if rallied {
        morale.fleeing = None;
        referee.then(Step::FaceAttacker(id));
    } else if let Some(fleeing) = &mut morale.fleeing {
        fleeing.rallying = false;
        fleeing.heading = fighters::line_of_retreat(&view, &view[id]);
    }
}

pub fn set_rally_facing(In((id, facing)): In<(UnitId, Angle)>, mut morales: Units<MoraleState>) {
    if let Some(fleeing) = &mut morales.of(id).fleeing {
        fleeing.rally_facing = Some(facing);
    }
}

/// Returns the unit to good order, facing the way its owner chose or else the nearest enemy.
pub fn rally(
    In((id, by_commander)): In<(UnitId, bool)>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut activities: Units<Activity>,
    mut histories: Units<History>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some(fleeing) = unit.morale.fleeing.filter(|fleeing| fleeing.rallying || by_commander) else {
        return;
    };
    morales.of(id).fleeing = None;
    // Rallying is all that it does this turn.
    let activity = activities.of(id);
    (activity.marched, activity.spent) = (true, unit.march());
    if let Some(commander) = view.commanders_of(unit).find(|it| by_commander && it.joined_to == Some(id)) {
        histories.of(commander.id).rallied = Some(view.turn());
    }
    referee.report(BattleEvent::Rallied { unit: id, by_commander });
    if unit.in_melee() {
        return referee.then(Step::FaceAttacker(id));
    }
    let threat = view.nearest_enemy(unit).map(|enemy| Angle::of(enemy.body.center - unit.body.center));
    let mover = Mover::of(&view, unit);
    let facings = [fleeing.rally_facing, threat, Some(fleeing.heading.turned(180.0))].into_iter().flatten();
    let mut poses = facings.filter_map(|facing| mover.pivot(unit.pose, facing).ok());
    let pose = poses.find(|&pose| mover.zone_entered(&unit.body, &unit.layout.body(pose)).is_none());
    referee.then_all(pose.map(|pose| Travel::slide(unit, pose)));
}
