//! Prisoners, who are taken before a beaten unit falls back.

use crate::battle::Detachment;
use crate::battle::agenda::Pair;
use crate::battle::prelude::*;
use crate::rules::morale::Verdict;
use crate::rules::prisoners;

pub fn take(
    In(((id, enemy), verdict)): In<(Pair, Verdict)>,
    view: Res<View>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let (winner, loser) = (&view[id], &view[enemy]);
    if !winner.is_on_table() || !loser.is_on_table() {
        return;
    }
    let dice = (verdict != Verdict::Surrenders).then(|| roller.pair());
    let rides = [winner, loser].map(|unit| unit.troop().is_horse());
    let taken = dice.map_or(u32::MAX, |dice| prisoners::taken(dice, rides, verdict)).min(loser.strength());
    let killed = winner.troop().has(Ability::TakesNoPrisoners);
    let guards = if killed { 0 } else { prisoners::guards(taken).min(winner.strength() - 1) };
    referee.report(BattleEvent::Prisoners { unit: id, enemy, dice, taken, guards, killed });
    referee.then_all((taken > 0 && dice.is_some()).then_some(Step::Detach((
        enemy,
        taken,
        Detachment::Captured,
    ))));
    referee.then_all((guards > 0).then_some(Step::Detach((id, guards, Detachment::Guards))));
}
