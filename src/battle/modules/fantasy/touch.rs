//! What kills by a touch or a look: the fire demon, the basilisk and the cockatrice.

use super::FantasyStep;
use crate::battle::core::fire::blast::{Bombardment, Victim};
use crate::battle::core::prelude::*;
use crate::rules::ability::Touch;
use crate::rules::fantasy::harm::Harm;

/// What `unit`'s touch does to each figure of `enemy`'s that it touches.
pub fn harm(unit: &Unit, enemy: &Unit) -> Option<Harm> {
    match unit.troop().touch().filter(|_| !unit.presence.illusory)? {
        Touch::Immolates => Harm::to_the_ordinary(enemy.troop()).filter(|_| !enemy.is_aloft()),
        Touch::Petrifies => Some(Harm::of_petrifying_touch(enemy.troop())),
        Touch::Paralyzes | Touch::Numbs => None,
    }
}

/// The figures of `enemy` that `unit` harms before the dice of a round, as the two stand.
pub fn victims(unit: &Unit, enemy: &Unit) -> Vec<Victim> {
    let Some(harm) = harm(unit, enemy) else { return Vec::new() };
    let reach = unit.scale_facts().melee_range;
    let figures = (0..).zip(&enemy.figures).filter(|(at, _)| {
        enemy.layout.cell(&enemy.body, enemy.layout.place(*at)).is_within(&unit.body, reach)
    });
    figures.map(|(_, figure)| (enemy.id, figure.id, harm.clone())).collect()
}

/// Before a round of melee, applies the touch attack of each of these units that has one.
pub fn touch(In(units): In<Vec<UnitId>>, mut bombardment: Bombardment) {
    let view = &bombardment.view;
    let touching = units.iter().map(|&id| &view[id]).filter_map(|unit| {
        let victims = unit.foes().flat_map(|foe| victims(unit, &view[foe])).collect::<Vec<_>>();
        Some((unit.id, unit.troop().touch()?, victims))
    });
    for (unit, touch, victims) in touching.collect::<Vec<_>>() {
        match touch {
            Touch::Paralyzes => bombardment.referee.then(FantasyStep::Paralyze(unit)),
            Touch::Immolates => bombardment.kill_outright(unit, DeathCause::Immolation, victims),
            Touch::Petrifies => bombardment.kill_outright(unit, DeathCause::Petrifaction, victims),
            Touch::Numbs => {}
        }
    }
    bombardment.referee.then(Step::TakeLosses(()));
}

/// In the missile phase, applies a creature's gaze to the nearest enemy figure in range that faces it.
pub fn gaze(In(id): In<UnitId>, mut bombardment: Bombardment) {
    let (view, unit) = (&bombardment.view, &bombardment.view[id]);
    let Some(range) = unit.troop().gaze().filter(|_| unit.is_on_table() && !unit.presence.illusory) else {
        return;
    };
    let figures = view
        .enemies_near(unit, unit.body, range.get())
        .flat_map(|enemy| enemy.figures.iter().map(move |figure| (enemy, figure)));
    let looking =
        figures.filter(|(_, figure)| !figure.struck && figure.pose.has_in_arc(unit.body.center, 90.0, 90.0));
    let gaps = looking.map(|(enemy, figure)| {
        (Inches::new(enemy.figure_base(figure.pose).distance(&unit.body)), enemy, figure.id)
    });
    let nearest = gaps.filter(|gap| gap.0 <= range).min_by_key(|gap| gap.0);
    let victim = nearest.map(|(_, enemy, figure)| (enemy.id, figure, Harm::of_gaze(enemy.troop())));
    bombardment.kill_outright(id, DeathCause::Gaze, victim.into_iter().collect());
}
