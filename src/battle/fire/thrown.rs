//! Axes, spears and javelins, thrown at a frontal charge as it makes contact.

use super::Shooting;
use super::archery::Archery;
use super::{pass_through, pooling};
use crate::battle::Occasion;
use crate::battle::agenda::Pair;
use crate::battle::movement::{MovePlan, Purpose};
use crate::battle::prelude::*;
use crate::battle::skirmish::shooting;
use crate::rules::MissileKind;
use crate::rules::man_to_man::Mark;
use crate::rules::missile::Volley;

/// What `unit` would throw at `charger`.
pub fn against(view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting> {
    let kind = unit.troop().missile().filter(|missile| missile.kind == MissileKind::Thrown)?.kind;
    if unit.foes().any(|foe| foe != charger.id)
        || unit.is_fleeing()
        || view.options().is_individual()
        || unit.activity.shots > 0
        || unit.paralyzed() > 0
        || unit.presence.illusory
        || !matches!(super::special::shot(view, unit, charger, false), Ok(None))
    {
        return None;
    } else if unit.body.round {
        return shooting::roll(view, unit, (charger, Mark::Man), false, None).ok();
    }
    let volley =
        Volley::new(view.tables(), unit.strength().min(2 * unit.layout.files), kind, charger.spec.armor);
    let volley = volley.led(view.command(unit), view.options());
    (!charger.troop().is_commander())
        .then(|| Shooting::Volley(pooling::in_succession(view, [unit, charger], volley, Unit::in_melee)))
}

/// What the enemy whom a planned move meets would throw, if he takes any pass-through shot that he has instead.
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
        archery.loose((unit, charger), Occasion::ThrownAtCharge, volley);
        archery.referee.then(Step::TakeLosses(()));
    }
}
