//! The wraith's touch and the wight's. A paralyzed figure does nothing, but can be killed, and is not a casualty.

use crate::battle::Detachment;
use crate::battle::prelude::*;
use crate::rules::ability::Touch;

/// This near is a touch.
const TOUCH: f64 = 1.0;

/// A wraith's, on all the men whom it is touching.
pub fn paralyze(In(id): In<UnitId>, view: Res<View>, mut hurts: Units<Hurts>, mut referee: Referee) {
    let wraith = &view[id];
    // Two single figures who are locked are seldom base to base.
    let reach = |enemy: &Unit| if wraith.bout(enemy.id).is_some() { wraith.zone.0.get() } else { TOUCH };
    let men = view
        .opponents_near(wraith, wraith.body, wraith.zone.0.get().max(TOUCH))
        .filter(|enemy| enemy.troop().is_human() && !enemy.troop().is_commander());
    for enemy in men.filter(|_| wraith.is_standing() && !wraith.is_aloft()) {
        let touched = enemy
            .figures
            .iter()
            .filter(|figure| enemy.figure_base(figure.pose).is_within(&wraith.body, reach(enemy)));
        let figures = (touched.count() as u32).saturating_sub(enemy.hurts.paralyzed);
        if figures > 0 {
            hurts.of(enemy.id).paralyzed += figures;
            referee.report(BattleEvent::Paralyzed { unit: enemy.id, by: id, figures, until_freed: true });
        }
    }
}

/// After a round's blows, one ordinary figure for each wight that has fought and lives.
pub fn numb(In(units): In<Vec<UnitId>>, view: Res<View>, mut hurts: Units<Hurts>, mut referee: Referee) {
    for wights in units.iter().map(|&id| &view[id]).filter(|unit| unit.troop().touch() == Some(Touch::Numbs))
    {
        let mut left = wights.strength();
        for enemy in wights.foes().map(|foe| &view[foe]).filter(|foe| foe.troop().fantastic().is_none()) {
            let hurt = hurts.of(enemy.id);
            // Those who were numb already are touched again.
            let fresh = if hurt.numbed.1 > view.turn() { hurt.numbed.0 } else { 0 };
            let figures = left.min(enemy.strength().saturating_sub(hurt.paralyzed + fresh));
            if figures > 0 {
                (hurt.numbed, left) = ((fresh + figures, view.turn() + 1), left - figures);
                referee.report(BattleEvent::Paralyzed {
                    unit: enemy.id,
                    by: wights.id,
                    figures,
                    until_freed: false,
                });
            }
        }
    }
}

/// At the end of a turn.
pub fn free(_: In<()>, view: Res<View>, mut hurts: Units<Hurts>, mut referee: Referee) {
    for unit in view.in_order().filter(|unit| unit.paralyzed() > 0) {
        let frees = |friend: &&Unit| {
            friend.troop().has(Ability::Frees)
                && !friend.is_hidden()
                && !friend.presence.illusory
                && friend.body.is_within(&unit.body, TOUCH)
        };
        let hurt = hurts.of(unit.id);
        if let Some(friend) = view.army(unit.side()).find(frees).filter(|_| hurt.paralyzed > 0) {
            hurt.paralyzed = 0;
            referee.report(BattleEvent::Freed { unit: unit.id, by: Some(friend.id) });
        }
        if hurt.numbed.0 > 0 && hurt.numbed.1 <= view.turn() {
            hurt.numbed = (0, 0);
            referee.report(BattleEvent::Freed { unit: unit.id, by: None });
        }
    }
}

/// When a unit moves.
pub fn left_behind(unit: &Unit) -> Option<Step> {
    (unit.paralyzed() > 0 && !unit.is_helpless())
        .then(|| Step::Detach((unit.id, unit.paralyzed(), Detachment::Paralyzed)))
}
