//! Builds the rules' `Duel` from two figures on the table.

use super::engagement::side_attacked;
use super::walls;
use crate::battle::core::melee::fighters;
use crate::battle::core::prelude::*;
use crate::rules::ability::DiesTo;
use crate::rules::fantasy::{self, Way};
use crate::rules::man_to_man::{Duel, Man};

/// `unit` as a `Man`, with the modifiers that apply against `foe`.
pub fn man_against(view: &View, unit: &Unit, foe: &Unit) -> Option<Man> {
    let mut man = unit.man()?.clone();
    man.place = Modules::place_in_order(view, unit.id).or(man.place);
    if view.scenario.is_fantasy {
        let (by, at) = (fighters::fighter(view, unit, foe), fighters::fighter(view, foe, unit));
        man.modifiers.extend(fantasy::on_the_dice(&by, &at).chain(by.sword_bonus(view.options())));
        man.barred = by.cannot_find(&at).is_some() || unit.is_helpless() || unit.presence.illusory;
        if view.options().has_hit_points() {
            let is_magical = unit.troop().fantastic().is_some() || unit.troop().magic_sword().is_some();
            man.barred |=
                !is_magical && foe.troop().fantastic().is_some_and(|row| row.dies_to == DiesTo::Nothing);
            man.prowess.blows = unit.troop().fantastic().map(|row| row.counts_as.max(1));
        }
        if man.prowess.blows.is_none() {
            man.prowess.extra_blows +=
                by.own_dice(foe.troop(), view.options()).map(|dice| dice.0 as u32).sum::<u32>();
        }
    }
    Some(man)
}

/// Whether two use the man-to-man tables, and not the melee table or the Fantasy Combat Table. With hit points, all do.
pub fn are_men(view: &View, [unit, foe]: [&Unit; 2]) -> bool {
    let by_dice = |unit, foe| fighters::way(view, unit, foe) == Way::Dice;
    !view.scenario.is_fantasy
        || view.options().has_hit_points()
        || (unit.troop().fights_as_a_man()
            && foe.troop().fights_as_a_man()
            && by_dice(unit, foe)
            && by_dice(foe, unit))
}

/// A duel between the two, face to face on level ground. `None` unless both use the man-to-man tables.
pub fn between<'a>(view: &'a View, [attacker, defender]: [&Unit; 2]) -> Option<Duel<'a>> {
    are_men(view, [attacker, defender]).then_some(())?;
    let men = [man_against(view, attacker, defender)?, man_against(view, defender, attacker)?];
    Some(Duel::new(view.man_tables(), view.options(), men))
}

/// The fight that would begin if `attacker`, where he stands, engaged `defender`. There is none unless both are men.
pub fn meeting<'a>(view: &'a View, attacker: &Unit, defender: &Unit, charged: bool) -> Option<Duel<'a>> {
    let men = [attacker, defender];
    let above = Role::BOTH.into_iter().find(|&role| walls::is_above(view, men[role], men[role.other()]));
    let duel = between(view, men)?;
    Some(Duel { from: side_attacked(defender, attacker.body.center), charged, above, ..duel })
}

/// The next round of the duel between `unit` and `foe`, who are locked in melee, and `unit`'s role in it.
pub fn duel<'a>(view: &'a View, unit: &Unit, foe: UnitId) -> Option<(Duel<'a>, Role)> {
    let lock = unit.lock_with(foe)?;
    let (attacker, defender) =
        if lock.role == Role::Attacker { (unit, &view[foe]) } else { (&view[foe], unit) };
    let met = meeting(view, attacker, defender, lock.charged)?;
    let on_foot = |lock: &Lock| lock.rounds > 0 && !view[lock.foe].is_mounted();
    let kicks = [attacker, defender].map(|rider| rider.engagement.locks.iter().any(on_foot));
    let duel = Duel { kicks, round: lock.rounds + 1, from: lock.from, had_first: lock.had_first, ..met };
    Some((duel, lock.role))
}
