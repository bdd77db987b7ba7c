//! Refusing: missile troops mixed into a line of other foot step back and leave the fight to them.

use super::slide::{self, Approach};
use crate::battle::core::melee::Refusing;
use crate::battle::core::prelude::*;

const STEP_BACK: f64 = 3.0;
/// Missile troops this near other foot are mixed in with them.
const MIXED_IN: f64 = 1.0;

pub fn plan(view: &View, unit: &Unit) -> Option<Refusing> {
    let &[(attacker, edge)] = &unit.engagement.contacts[..] else { return None };
    let attacker = &view[attacker];
    let is_foot = |unit: &Unit| {
        unit.troop().has_ranks()
            && !unit.troop().is_horse()
            && !unit.is_fleeing()
            && !unit.is_aloft()
            && !unit.is_hidden()
            && unit.paralyzed() == 0
    };
    let attacked = unit.engagement.rounds == 0 && !unit.activity.attacked && unit.activity.charge.is_none();
    if attacker.side() == unit.side()
        || !is_foot(unit)
        || !unit.troop().is_missile_troop()
        || !unit.spec.types.is_empty()
        || !attacked
    {
        return None;
    }
    let away = -unit.body.normal(edge);
    let stride = Mover { rate: 1.0, ..Mover::of(view, unit) }.stride(&unit.body, away, STEP_BACK, f64::MAX);
    if within(stride.distance, attacker.zone.0.get()) {
        return None;
    }
    let back_to = unit.pose.shifted(away * stride.distance);
    let mut after = view.clone();
    after.units.set(unit.at(back_to));
    let beside =
        view.army(unit.side()).filter(|foot| is_foot(foot) && foot.body.is_within(&unit.body, MIXED_IN));
    beside.filter(|foot| !foot.troop().is_missile_troop()).find_map(|foot| {
        // The attacker meets the foot on the same face of the line as he met the archers.
        let facing_him = |edge: &Aspect| foot.body.normal(*edge).dot(away);
        let edge = Aspect::ALL.into_iter().min_by(|a, b| facing_him(a).total_cmp(&facing_him(b)))?;
        let is_free = attacker.foes().all(|foe| foe == unit.id || foe == foot.id);
        let slid =
            slide::flush(&Mover::of(&after, attacker), attacker.pose, foot, edge, Approach::free(attacker));
        let stays = attacker.edge_on(foot.id).map(|_| attacker.pose);
        let attacker_to = slid.ok().filter(|_| is_free).map(|slide| slide.contact.pose).or(stays)?;
        let stays_out = !attacker.layout.body(attacker_to).touches(&after[unit.id].body);
        stays_out.then_some(Refusing { back_to, foot: foot.id, attacker_to })
    })
}

pub fn offer_refusal(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    if let (Some(_), Some(other)) = (plan(&view, unit), unit.foes().next()) {
        referee.ask(unit.side(), Question::Offer(Offer::Refuse { unit: id, other }));
    }
}

pub fn refuse_melee(
    In((unit, attacker)): In<Pair>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let Some(Refusing { back_to, foot, attacker_to }) = plan(&view, &view[unit]) else { return };
    activities.of(unit).refused = Some(attacker);
    if let Some(charge) = &mut activities.of(attacker).charge {
        charge.target = foot;
    }
    referee.report(BattleEvent::Refused { unit, attacker, foot });
    referee.then(Travel::direct(&view[unit], Gait::Refuse, back_to, None));
    referee.then(Travel::slide(&view[attacker], attacker_to));
    if view[attacker].charging().is_some() {
        referee.then(Step::MeetCharge(attacker));
    }
}
