//! Axes, spears and javelins, thrown at a frontal charge as it makes contact.

use super::missile::Archery;
use crate::battle::Occasion;
use crate::battle::agenda::Pair;
use crate::battle::prelude::*;
use crate::rules::MissileKind;
use crate::rules::missile::Volley;

/// What `unit` would throw at `charger`.
pub fn against(view: &View, unit: &Unit, charger: &Unit) -> Option<Volley> {
    let kind = unit.troop().missile()?.kind;
    let free = unit.foes().all(|foe| foe == charger.id) && !unit.is_fleeing() && unit.activity.shots == 0;
    let firing = unit.strength().min(2 * unit.layout.files);
    (kind == MissileKind::Thrown && free && !charger.troop().is_lone()).then(|| {
        Volley::new(view.tables(), firing, kind, charger.muster.armor).led(view.command(unit), view.options())
    })
}

pub fn throw_weapons(In((unit, charger)): In<Pair>, mut archery: Archery) {
    let view = &archery.view;
    if let Some(volley) = against(view, &view[unit], &view[charger]).filter(|_| view[charger].is_alive()) {
        archery.loose((unit, charger), Occasion::ThrownAtCharge, volley);
        archery.referee.then(Step::TakeLosses(()));
    }
}
