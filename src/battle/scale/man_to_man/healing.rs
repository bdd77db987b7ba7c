//! A cleric of the Griffon heals, in place of an attack.

use crate::battle::core::prelude::*;

/// The figures that `unit` could heal now, himself included, each with the most points that he could restore.
pub fn patients(view: &View, unit: &Unit) -> Vec<(UnitId, u32)> {
    let able = unit.is_on_table() && !unit.is_fleeing() && !unit.is_stunned() && !unit.is_helpless();
    let free = able && view.options().has_hit_points() && unit.activity.shots == 0 && !unit.presence.illusory;
    let Some(gift) = unit.man().map(|man| man.gifts.healing).filter(|&gift| free && gift > 0) else {
        return Vec::new();
    };
    let reach = view.man_tables().armor.griffon.reach.get();
    let near = view.army(unit.side()).filter(|friend| friend.body.is_within(&unit.body, reach));
    let wounds = near.filter_map(|friend| Some((friend.id, friend.man()?.health)));
    wounds.filter(|(_, it)| it.left < it.most).map(|(id, it)| (id, gift.min(it.most - it.left))).collect()
}

pub fn offer(In(unit): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let patients = patients(&view, &view[unit]);
    if !patients.is_empty() {
        referee.ask(view[unit].side(), Question::Heal { unit, patients });
    }
}

pub fn heal(
    In((unit, patient, points)): In<(UnitId, UnitId, u32)>,
    mut figures: Units<SingleFigure>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    activities.of(unit).healed = true;
    figures.of(unit).0.iter_mut().for_each(|cleric| cleric.man.gifts.healing -= points);
    let Some(Person { man, .. }) = &mut figures.of(patient).0 else { return };
    man.health.left += points;
    referee.report(BattleEvent::Wounds(WoundEvent::Healed { unit, patient, points, health: man.health }));
}
