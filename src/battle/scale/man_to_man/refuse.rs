//! Refusing melee: a missile man beside friendly foot steps back, and leaves the fight to his friend.

use crate::battle::core::melee::Refusing;
use crate::battle::core::prelude::*;
use crate::rules::options::RefuseDistance;

/// A friend this near is beside him.
const BESIDE: f64 = 3.0;

pub fn step_back(view: &View) -> Inches {
    Inches::new(match view.options().refuse_distance {
        RefuseDistance::One => 1.0,
        RefuseDistance::Three => 3.0,
    })
}

pub fn plan(view: &View, unit: &Unit) -> Option<Refusing> {
    let is_foot = |man: &Unit| {
        !man.is_mounted() && !man.is_fleeing() && !man.is_helpless() && !man.is_aloft() && !man.is_stunned()
    };
    // Each of his attackers must have a friend of his to fight instead.
    let friend_against = |foe: &Unit| {
        let mut friends = view.foes_of(foe);
        friends.find(|friend| {
            is_foot(friend) && !friend.troop().is_missile_troop() && friend.body.is_within(&unit.body, BESIDE)
        })
    };
    let covered = |lock: &Lock| {
        lock.rounds == 0 && lock.role == Role::Defender && friend_against(&view[lock.foe]).is_some()
    };
    let attacker = super::engagement::nearest_foe(view, unit)?;
    let may = is_foot(unit)
        && unit.troop().is_missile_troop()
        && unit.troop().fantastic().is_none()
        && unit.man().is_some_and(|man| !man.berserker);
    if !may || !unit.engagement.locks.iter().all(covered) {
        return None;
    }
    let away = (unit.body.center - attacker.body.center).normalize();
    let stride = Mover::of(view, unit).stride(&unit.body, away, step_back(view).get(), f64::MAX);
    let (back_to, foot) = (unit.pose.shifted(away * stride.distance), friend_against(attacker)?.id);
    (stride.distance > TOLERANCE).then_some(Refusing { back_to, foot, attacker_to: attacker.pose })
}

pub fn offer_step_back(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    if let (Some(_), Some(other)) = (plan(&view, unit), super::engagement::nearest_foe(&view, unit)) {
        referee.ask(unit.side(), Question::Offer(Offer::Refuse { unit: id, other: other.id }));
    }
}

pub fn refuse_melee(
    In((id, attacker)): In<Pair>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some(Refusing { back_to, foot, .. }) = plan(&view, unit) else { return };
    activities.of(id).refused = Some(attacker);
    engagements.of(id).locks.clear();
    for foe in unit.foes() {
        engagements.of(foe).locks.retain(|lock| lock.foe != id);
    }
    referee.report(BattleEvent::Refused { unit: id, attacker, foot });
    referee.then(Travel::direct(unit, Gait::Refuse, back_to, None));
}
