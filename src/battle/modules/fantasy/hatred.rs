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
    in_reach.min_by_key(|enemy| enemy.gap_to(unit))
}

pub fn allows(view: &View, plan: &MovePlan) -> Legal<()> {
    let met = plan.contact.map(|contact| contact.enemy).filter(|&enemy| !view[enemy].is_hidden());
    let Some(met) = met else { return Ok(()) };
    let passed_over = mark(view, &view[plan.unit]).filter(|hated| hated.id != met && !plan.charges(hated.id));
    passed_over.map_or(Ok(()), |hated| Err(Refusal::MustAttack(hated.name().to_owned())))
}
