//! Axes, spears and javelins, thrown at a frontal charge as it makes contact.

use super::archery::Archery;
use super::pass_through;
use crate::battle::core::prelude::*;

/// What `unit` would throw at `charger`.
pub fn against(view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting> {
    unit.troop().missile().filter(|missile| missile.kind == MissileKind::Thrown)?;
    if unit.foes().any(|foe| foe != charger.id)
        || unit.is_fleeing()
        || Modules::forbids_reactions(view)
        || unit.activity.shots > 0
        || unit.paralyzed() > 0
        || unit.presence.illusory
        || Modules::special_shot(view, unit, charger, false).is_some()
    {
        return None;
    }
    view.scale().thrown(view, unit, charger)
}

/// What the enemy would throw at the end of a planned move. `None` if he has a pass-through shot instead.
pub fn at_the_end_of(
    view: &View,
    plan: &MovePlan,
    [charger, enemy]: [&Unit; 2],
    aspect: Aspect,
) -> Option<Shooting> {
    let thrown_already = || pass_through::each_against(view, plan).iter().any(|shot| shot.0 == enemy.id);
    let frontal_charge = matches!(plan.purpose, Purpose::Charge { .. }) && aspect == Aspect::Front;
    against(view, &view[enemy.id], charger).filter(|_| frontal_charge && !thrown_already())
}

pub fn throw_weapons(In((unit, charger)): In<Pair>, mut archery: Archery) {
    let view = &archery.view;
    if let Some(volley) = against(view, &view[unit], &view[charger]).filter(|_| view[charger].is_alive()) {
        archery.fire((unit, charger), FireTiming::ThrownAtCharge, volley);
        archery.referee.then(Step::TakeLosses(()));
    }
}
