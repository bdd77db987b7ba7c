//! Dwarves and goblins never charge unordered, but when they attack it must be each other.

use crate::battle::core::movement::charge;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::hates;

/// The nearest hated enemy that `unit` could charge.
pub fn mark<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    unit.troop().kin()?;
    let hated = view
        .enemies_of(unit)
        .filter(|enemy| !enemy.is_hidden() && hates(unit.troop(), enemy.troop(), view.options()));
    let in_reach = hated.filter(|enemy| charge::plan(view, unit, enemy, None).is_ok());
    in_reach.min_by_key(|enemy| Inches::new(enemy.body.distance(&unit.body)))
}

pub fn allows(view: &View, plan: &MovePlan) -> Result<(), Refusal> {
    let met = plan.contact.map(|contact| contact.enemy).filter(|&enemy| !view[enemy].is_hidden());
    match met
        .and_then(|met| mark(view, &view[plan.unit]).filter(|mark| mark.id != met && !plan.charges(mark.id)))
    {
        Some(hated) => Err(Refusal::MustAttack(hated.name().to_owned())),
        None => Ok(()),
    }
}
