//! Joining: a unit near a melee may be drawn into it.

use super::{MassStep, approach};
use crate::battle::core::melee::pikes;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::rules::melee::SwissOrder;

/// A unit within so many inches of a melee may join it.
pub const NEARBY: f64 = 3.0;
const REACH: f64 = 6.0;

/// Plans the move to join a melee. The unit may turn freely, but it is not charging.
pub fn plan(view: &View, unit: &Unit, enemy: &Unit) -> Option<MovePlan> {
    approach::approach(Mover::of(view, unit), enemy, Inches::new(REACH), 180.0, None).ok()
}

fn enemy_to_join<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    // Two shots are only for those who neither move nor end the turn in melee.
    let free = unit.is_on_table()
        && movement::free_to_move(unit).is_ok()
        && !unit.used_over_half(view.options())
        && unit.activity.shots < 2
        && unit.activity.refused.is_none()
        && unit.pace().charge > Inches::ZERO
        && !unit.is_schiltron()
        && (pikes::order(view, unit) != Some(SwissOrder::Hedgehog) || view.options().hedgehog_joins.is_on())
        && !Modules::is_unwilling(view, unit)
        && !unit.presence.illusory
        && !Modules::is_occupied(unit)
        && !unit.is_secret();
    let is_near = |other: &Unit| other.body.is_within(&unit.body, NEARBY);
    let in_melee =
        free.then(|| view.opponents_near(unit, unit.body, REACH))?.filter(|enemy| enemy.in_melee());
    let nearby = in_melee.filter(|enemy| is_near(enemy) || enemy.foes().any(|friend| is_near(&view[friend])));
    nearby
        .filter_map(|enemy| Some((plan(view, unit, enemy)?.spent, enemy)))
        .min_by_key(|way| way.0)
        .map(|way| way.1)
}

pub fn offer_join(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    if let Some(enemy) = enemy_to_join(&view, &view[id]) {
        referee.ask(view[id].side(), Question::Offer(Offer::Join { unit: id, other: enemy.id }));
    }
}

pub fn join_melee(In((unit, enemy)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let Some(MovePlan { path, contact: Some(contact), .. }) = plan(&view, &view[unit], &view[enemy]) else {
        return;
    };
    referee.report(BattleEvent::Joined { unit, enemy });
    referee.then_all([Travel::step(unit, Gait::Join, path, None), MassStep::Close((unit, contact)).into()]);
}
