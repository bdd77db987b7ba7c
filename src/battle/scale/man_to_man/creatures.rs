//! The part of a round at 1:1 that is not fought man to man: creatures use the melee table against men, each of whom
//! is one figure of his class, and the Fantasy Combat Table against each other.

use super::duels::are_men;
use crate::battle::core::melee::fighters::{self, Attack};
use crate::battle::core::melee::{self, away_from, clash};
use crate::battle::core::prelude::*;
use crate::rules::fantasy::Way;

/// The foes of `unit` among `men` whom it does not fight on the man-to-man tables.
pub fn foes<'a>(view: &'a View, unit: &Unit, men: &[UnitId]) -> Vec<&'a Unit> {
    let foes = unit.foes().filter(|foe| men.contains(foe)).map(|foe| &view[foe]);
    foes.filter(|foe| !are_men(view, [unit, foe])).collect()
}

/// The round's attacks. Men of one class who strike the same creature roll together, or most would have no die.
pub fn attacks(view: &View, units: &[&Unit], target: impl Fn(&Unit) -> Option<UnitId>) -> Vec<Attack> {
    let ids: Vec<_> = units.iter().map(|unit| unit.id).collect();
    let mut attacks: Vec<Attack> = Vec::new();
    for &unit in units.iter().filter(|unit| !unit.is_fleeing() && !unit.is_stunned() && !unit.is_helpless()) {
        let foes = foes(view, unit, &ids);
        let Some(foe) = foes.iter().find(|foe| Some(foe.id) == target(unit)) else { continue };
        let attack = Attack::new(view, unit, foe, 1, false);
        let is_alike = |other: &&mut Attack| {
            let (own, his) = (&attack.pool, &other.pool);
            other.enemy == foe.id
                && other.way == Way::Dice
                && view[other.unit].troop().fantastic().is_none()
                && (own.attack, own.weight, &own.on_each_die, own.barred)
                    == (his.attack, his.weight, &his.on_each_die, his.barred)
        };
        if unit.troop().fantastic().is_some() {
            attacks.extend(fighters::of_creature(view, unit, &foes, Some(foe.id)));
        } else if let Some(other) = attacks.iter_mut().find(is_alike).filter(|_| attack.way == Way::Dice) {
            *other = Attack::new(view, &view[other.unit], foe, other.figures + 1, false);
        } else {
            attacks.push(attack);
        }
    }
    attacks
}

pub fn round(In(men): In<Vec<UnitId>>, view: Res<View>, mut casualties: Casualties, mut referee: Referee) {
    let fights = |unit: &&Unit| men.contains(&unit.id) && !foes(&view, unit, &men).is_empty();
    let units: Vec<_> = view.in_order().filter(fights).collect();
    let attacks = attacks(&view, &units, |unit| unit.activity.guard.target.map(|target| target.0));
    let unit_losses = clash::roll(&view, &units, &attacks, &mut casualties, &mut referee);
    referee.then(Step::TakeLosses(()));
    referee.then_all(Modules::after_blows(&view, &men));
    for (unit, loss) in units.iter().zip(&unit_losses) {
        referee
            .then_all(loss.driven_back.map(|by| Step::FallBack((unit.id, away_from(&view, unit, by), 1.0))));
    }
    if unit_losses.iter().all(|loss| loss.lost == 0 && loss.driven_back.is_none()) {
        let mut duels: Vec<_> =
            attacks.iter().filter(|attack| melee::may_withdraw(&view[attack.unit])).collect();
        duels.retain(|attack| view[attack.enemy].troop().fantastic().is_some());
        duels.sort_by_key(|attack| view[attack.unit].lock_with(attack.enemy).map(|lock| lock.role as u8));
        referee.then_all(duels.into_iter().map(|attack| Step::OfferWithdrawal((attack.unit, attack.enemy))));
    }
}
