//! What a man does for half a move: open or batter a door, mount, or dismount.

use super::engagement::Locking;
use super::{ManToManStep, doors};
use crate::battle::core::check::ActionPlan;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;

/// A man whose base is this near his horse can mount it.
const MOUNT_RANGE: f64 = 1.0;

pub fn plan(view: &View, unit: &Unit, action: Action) -> Legal<ActionPlan> {
    movement::free_to_move(unit)?;
    let mut person = unit.person.clone().ok_or(Refusal::NotNow)?;
    let cost = unit.march().half();
    let mut door = None;
    match (action, person.man.mount) {
        (Action::OpenDoor | Action::BatterDoor, _) => {
            let at_hand = doors::at_hand(view, unit).ok_or(Refusal::NoDoor)?;
            match (action == Action::OpenDoor, doors::is_barred_against(view, at_hand, unit)) {
                (true, true) => return Err(Refusal::DoorBarred),
                (true, false) => door = Some(at_hand),
                (false, true) => refuse_if(unit.presence.illusory, Refusal::Illusory)?,
                (false, false) => return Err(Refusal::DoorNotBarred),
            }
        }
        (Action::Dismount, Some(mount)) => {
            person.man.dismount();
            person.loose_horse = Some((mount, horse_beside(unit)));
        }
        (Action::Mount, None) => {
            let near = |horse: &(_, Pose)| within(unit.spec.base(horse.1).distance(&unit.body), MOUNT_RANGE);
            person.man.mount = Some(person.loose_horse.take().filter(near).ok_or(Refusal::NoHorse)?.0);
        }
        (Action::Dismount, None) | (Action::Mount, Some(_)) => return Err(Refusal::NoHorse),
    }
    Refusal::first([
        (unit.in_melee(), Refusal::InMelee),
        (unit.is_aloft(), Refusal::Aloft),
        (unit.joined_to.is_some(), Refusal::Carried),
        (unit.activity.split_move || unit.activity.thrown, Refusal::AlreadyMoved),
        (!within(cost.get(), unit.move_left(view.options()).get()), Refusal::Stopped(Stop::Spent)),
    ])?;
    let depth = unit.spec.troop_when(person.man.mount.is_some()).base().1;
    let pose = Pose::centered(unit.body.center, unit.pose.facing, depth);
    if action == Action::Mount {
        Mover::of(view, unit).room_for(&unit.spec.base(pose)).map_err(|_| Refusal::NoRoomToMount)?;
    }
    Ok(ActionPlan { unit: unit.id, action, cost, pose, person, door })
}

pub fn act(
    In((id, action)): In<(UnitId, Action)>,
    view: Res<View>,
    (mut figures, mut activities, mut positions): (Units<SingleFigure>, Units<Activity>, Units<Position>),
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let Ok(plan) = plan(&view, &view[id], action) else { return };
    plan.pay(&view[id], activities.of(id));
    progress.open_doors.extend(plan.door);
    (figures.of(id).0, positions.of(id).0) = (Some(plan.person), plan.pose);
    let batters = action == Action::BatterDoor;
    let battering =
        batters.then(|| doors::batter(&view, &view[id], &mut progress, &mut referee.dice)).flatten();
    referee.report(battering.map_or(BattleEvent::Acted { unit: id, action }, BattleEvent::Battered));
    // Under written orders men are locked only when everyone has moved.
    if let Phase::Movement(_) = progress.phase {
        referee.then(ManToManStep::Lock(Locking::Move(id)));
    }
}
