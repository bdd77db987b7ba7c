//! Going back in good order: still facing the enemy, and halting at whatever is in the way.

use crate::battle::core::movement::flying;
use crate::battle::core::prelude::*;

pub fn fall_back(
    In((id, heading, moves)): In<(UnitId, Angle, f64)>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let unit = &view[id];
    if !unit.is_on_table() || unit.is_fleeing() || unit.is_helpless() {
        return;
    }
    if unit.troop().engine().is_some() {
        return referee.then(Step::Remove((id, Fate::Abandoned)));
    }
    // A flier that cannot walk takes off instead.
    if unit.march() == Inches::ZERO && flying::may_take_off(&view, unit).is_ok() {
        return referee.then_all([Step::TakeOff(id), Step::FallBack((id, heading, moves / 4.0))]);
    }
    activities.of(id).marched |= unit.scale_facts().forced_move_ends_move;
    activities.of(id).end_charge();
    engagements.of(id).quiet = 0;
    let distance = unit.march().get() * moves;
    let mover = Mover { rate: 1.0, whole_move: moves >= 1.0, ..Mover::of(&view, unit) };
    let stride = mover.stride(&unit.body, heading.forward(), distance, distance);
    let end = unit.pose.shifted(heading.forward() * stride.distance);
    referee.then(Travel::direct(unit, Gait::GoodOrder, end, stride.stop));
    referee.then_all(view.scale().after_forced_move(id));
}
