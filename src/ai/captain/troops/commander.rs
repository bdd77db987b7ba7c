//! Whether the commander rides alone or with a unit. Alone, any enemy who touches him takes him; with a unit, he
//! shares its fate.

use super::appraisal::Appraisal;
use super::foe;
use crate::ai::captain::prelude::*;
use crate::battle::modules::fantasy::fear;
use crate::rules::checks::{self, Losses};

/// The base risk of losing the commander with a unit that looks safe, since he cannot leave it once it is in melee.
/// It is doubled for a unit that is in melee already.
const UNFORESEEN: f64 = 0.15;
/// The chance that his unit is lost, as a multiple of the share of its worth that it expects to lose. The enemy makes
/// for it, and one failed check removes it.
const SINGLED_OUT: f64 = 2.5;

/// What riding with `host` is worth: his +1 on every die, less the risk of being lost with it.
fn with(appraisal: &Appraisal, host: &Unit) -> Option<f64> {
    let Briefing { view, weights, .. } = appraisal.briefing;
    let is_sound = |more| {
        let check = view.options().casualty_check;
        checks::weigh_losses(host.troop(), host.lost() + more, host.spec.figures, check) == Losses::Bearable
    };
    (host.troop().has_ranks()
        && is_sound(0)
        && view.heeds_commander(host)
        && appraisal.briefing.unit.commands(host))
    .then_some(())?;
    let his = Appraisal::new(Briefing { unit: host, ..appraisal.briefing });
    let harms = [his.danger(&host.body, None), his.arrows(&host.body), his.bombardment(&host.body)];
    let harms = harms.into_iter().flatten().map(|harm| harm.0);
    let fights = host.foes().map(|foe| match host.edge_on(foe) {
        Some(Aspect::Front) => (-matchup::of_next_round(view, host, &view[foe])).max(0.0),
        _ => 0.5 * his.unit_value.whole,
    });
    let frail = if is_sound(3) && !host.is_shooter() && !host.troop().is_horse() { 0.0 } else { 0.25 };
    let frightens = |enemy: &&Unit| {
        fear::range(view, enemy).is_some_and(|range| enemy.body.is_within(&host.body, range + enemy.stride()))
    };
    let fears = view.enemies_of(host).filter(frightens).filter_map(|enemy| fear::check(view, host, enemy));
    let stays: f64 = fears.map(|check| check.chance()).product();
    let unforeseen = UNFORESEEN * if host.in_melee() { 2.0 } else { 1.0 };
    let risk = unforeseen
        + frail
        + (1.0 - stays)
        + SINGLED_OUT * harms.chain(fights).sum::<f64>() / his.unit_value.whole.max(1.0);
    let led = if host.in_melee() || host.is_fleeing() { 0.3 } else { 0.05 };
    let near = appraisal.command(&host.body).max(0.0);
    let loss = weights.caution * 2.0 * appraisal.unit_value.whole * risk.min(1.0);
    Some(led * his.unit_value.whole + near - loss)
}

/// The scored moves by which the commander could join each other unit in reach.
pub fn joins(appraisal: &Appraisal) -> Vec<Scored> {
    let Briefing { view, unit, .. } = appraisal.briefing;
    let hosts = view.army(unit.side()).filter(|host| {
        unit.troop().is_commander()
            && unit.joined_to != Some(host.id)
            && host.body.distance_to(unit.body.center) < 2.0 * unit.march().get()
    });
    let rides = hosts.filter_map(|host| {
        let (order, plan) = moves::march(view, unit, Route::to(host.body.center), unit.march())?;
        (plan.joins == Some(host.id)).then_some(())?;
        Some((with(appraisal, host)?, Choice::new(order, Why::Lead(host.id))))
    });
    rides.collect()
}

/// Chooses between staying with his unit, joining another, and `alone`, his best position by himself.
pub fn choose(appraisal: &Appraisal, alone: Scored) -> Choice {
    let Briefing { view, unit, .. } = appraisal.briefing;
    let stay = |host: UnitId| Some((with(appraisal, &view[host])?, Choice::new(None, Why::Lead(host))));
    let ways = unit.joined_to.and_then(stay).into_iter().chain([alone]).chain(joins(appraisal));
    highest(ways).unwrap_or_default().1
}

/// Whether `enemy` has a clear way to `commander`, and could take him in this turn's move.
fn can_take(view: &View, enemy: &Unit, commander: &Unit) -> bool {
    let may_charge = foe::may_charge(enemy, view.turn());
    foe::approach(view, (enemy, &enemy.body), (&commander.body, commander), may_charge).is_some_and(|way| {
        let lane = way.lane();
        let blocks = |it: &Unit| ![enemy.id, commander.id].contains(&it.id) && it.body.overlaps(&lane);
        (enemy.wings().is_some() || !view.on_table().any(blocks)) && way.passable(view, enemy) > 0.0
    })
}

/// Whether a commander of this side is alone, and would be taken if the enemy moved now.
pub fn is_commander_exposed(view: &View, side: Side) -> bool {
    view.army(side).filter(|unit| unit.troop().is_commander()).any(|commander| {
        view.enemies_of(commander).any(|enemy| enemy.is_unengaged() && can_take(view, enemy, commander))
    })
}
