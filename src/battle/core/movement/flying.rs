//! Flight. A figure is in the air or on the ground, and makes contact only with others at the same level.

use crate::battle::core::placing;
use crate::battle::core::prelude::*;

/// On success, returns a copy of the unit in the air.
pub fn may_take_off(view: &View, unit: &Unit) -> Legal<Unit> {
    Refusal::first([
        (unit.wings().is_none(), Refusal::CannotFly),
        (unit.is_aloft(), Refusal::Aloft),
        (unit.presence.grounded >= view.turn(), Refusal::Grounded),
    ])?;
    let flier = unit.aloft(true);
    Mover::of(view, &flier).room_for(&unit.body).map_err(|_| Refusal::NoRoomAloft)?;
    Ok(flier)
}

pub fn may_land(view: &View, unit: &Unit) -> Legal<()> {
    refuse_if(!unit.is_aloft() || unit.pace_effects.levitated, Refusal::NotNow)?;
    Mover::of(view, &unit.aloft(false)).room_for(&unit.body).map_err(|_| Refusal::NoRoomToLand)
}

/// A charge through the air: at another flier, or over everything and down against a target on the ground.
pub fn swoop(view: &View, unit: &Unit, target: &Unit) -> Legal<MovePlan> {
    refuse_if(unit.wings().is_none(), Refusal::OutOfTheAir)?;
    let takes_off = !unit.is_aloft();
    let flier = if takes_off { may_take_off(view, unit)? } else { unit.clone() };
    if target.is_aloft() {
        return Ok(MovePlan { takes_off, ..view.scale().charge(view, &flier, target, None)? });
    }
    let (reach, lander, gap) = (flier.march(), unit.aloft(false), unit.body.distance(&target.body));
    Refusal::check_reach(gap, reach)?;
    let line = |pose: &Pose| unit.layout.body(*pose).center - unit.body.center;
    let mut landing_places = view.scale().landing_places(unit, target);
    // The middle of an edge is better than its end, if it is not much further.
    landing_places.sort_by_cached_key(|pose| {
        Inches::new(line(pose).length() + 0.8 * pose.at().distance(target.body.center))
    });
    let is_clear = |pose: &Pose| {
        let (body, (way, length)) = (unit.layout.body(*pose), line(pose).normalize_and_length());
        let heading = Rect { forward: pose.facing.forward(), ..unit.body };
        let air = Mover::of(view, &flier);
        within(length - unit.layout.depth(), reach.get())
            && Mover::of(view, &lander).room_for(&body).is_ok()
            && air.room_for(&heading).and(air.room_for(&body)).is_ok()
            && air.clear_run(&heading, way, length).1.is_none_or(|stop| stop == Stop::Edge)
            && Modules::barriers(view, unit).iter().all(|ward| !ward.overlaps(&body))
    };
    let pose = landing_places.into_iter().find(is_clear).ok_or(Refusal::NoRoomToLand)?;
    let mut plan = MovePlan::stationary(unit.id, Purpose::Charge { target: target.id }, unit.pose, reach);
    plan.go(Pose::centered(unit.body.center, pose.facing, unit.layout.depth()));
    plan.go(pose);
    (plan.distance, plan.spent) =
        (Inches::new(line(&pose).length()), Inches::new(line(&pose).length()).min(reach));
    let contact = view.scale().landing_contact(view, unit, pose, target);
    Ok(MovePlan { takes_off, lands: true, contact: Some(contact), ..plan })
}

pub fn take_off(In(id): In<UnitId>, view: Res<View>, mut presences: Units<Presence>, mut referee: Referee) {
    if may_take_off(&view, &view[id]).is_ok() {
        presences.of(id).aloft = true;
        referee.report(BattleEvent::Did { unit: id, special_move: SpecialMove::TakeOff });
    }
}

/// Lands a flier. If `engages`, landing within reach of an enemy attacks him at once.
pub fn land(
    In((id, engages)): In<(UnitId, bool)>,
    view: Res<View>,
    (mut presences, mut activities): (Units<Presence>, Units<Activity>),
    mut referee: Referee,
) {
    let unit = &view[id];
    if !unit.is_on_table() || unit.in_melee() || may_land(&view, unit).is_err() {
        return;
    }
    presences.of(id).aloft = false;
    referee.report(BattleEvent::Did { unit: id, special_move: SpecialMove::Land });
    let met = view.scale().meet(&view, &unit.aloft(false)).filter(|_| engages);
    activities.of(id).attacked |= met.is_some() && unit.scale_facts().slides_into_contact;
    activities.of(id).marched |=
        unit.scale_facts().forced_move_ends_move && unit.activity.spent > Inches::ZERO;
    referee.then_all(met);
}

/// Forces a flier to land on the nearest clear ground.
pub fn come_down(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    let room = (unit.is_on_table() && unit.is_aloft())
        .then(|| placing::room_near(&view, &unit.aloft(false), unit.body.center, |_| true));
    referee.then_all(room.flatten().map(|pose| Step::Place((id, pose, Placing::Landing))));
    referee.then_all(view.scale().after_forced_move(id));
}

/// At the end of a turn, a flier that has reached its limit of turns aloft lands, and stays down for the next turn.
pub fn limit_turns_aloft(_: In<()>, view: Res<View>, mut presences: Units<Presence>, mut referee: Referee) {
    for unit in view.on_table().filter(|unit| unit.is_aloft() || unit.presence.flown > 0) {
        let presence = presences.of(unit.id);
        presence.flown = if unit.is_aloft() && !unit.pace_effects.levitated { presence.flown + 1 } else { 0 };
        if unit.wings().and_then(|wings| wings.turns).is_some_and(|most| presence.flown >= most) {
            (presence.flown, presence.grounded) = (0, view.turn() + 1);
            referee.then(Step::ComeDown(unit.id));
        }
    }
}
