//! Invisibility: who is hidden, and what reveals him. `battle/secrets` keeps him from the enemy's eyes.

use super::UnseenFirstRound;
use crate::battle::core::prelude::*;
use crate::rules::ability::{Detection, Invisibility};

/// Inches added to a zone of control, so that a unit that stops just outside it still reveals its hidden owner.
const REVEAL_MARGIN: f64 = 0.05;

/// Troops in ambush hide as halflings do, but only until they are first revealed.
fn way_of_hiding(unit: &Unit) -> Option<Invisibility> {
    unit.troop().invisibility().or(is_in_first_ambush(unit).then_some(Invisibility::InCover))
}

fn is_in_first_ambush(unit: &Unit) -> bool {
    unit.spec.in_ambush && unit.presence.revealed == 0
}

fn is_concealed(view: &View, unit: &Unit) -> bool {
    view.magic().of(Spell::Concealment).any(|spell| spell.affects.contains(&unit.id))
}

/// Whether `seer` has a Detection spell that reaches `body` and works against a caster of `rank`.
pub fn is_detected_by_spell(view: &View, seer: &Unit, body: &Rect, rank: Option<u8>) -> bool {
    let Some(own) = seer.troop().caster() else { return false };
    view.magic().of(Spell::Detection).any(|spell| spell.caster == seer.id)
        && own.spell_range.is_none_or(|range| seer.body.is_within(body, range.get()))
        && rank.is_none_or(|rank| own.rank <= rank)
}

/// An enemy who can see `unit` even if it is hidden.
pub fn detector(view: &View, unit: &Unit) -> Option<UnitId> {
    let concealer = view.magic().of(Spell::Concealment).find(|spell| spell.affects.contains(&unit.id));
    let rank = concealer.map_or(unit, |spell| &view[spell.caster]).troop().caster().map(|caster| caster.rank);
    let merely_hiding = way_of_hiding(unit) == Some(Invisibility::InCover) && concealer.is_none();
    let detects = |enemy: &&Unit| {
        let range = match enemy.troop().detects() {
            Some(Detection::All(range)) => Some(range),
            Some(Detection::InCover(range)) => merely_hiding.then_some(range),
            None => None,
        };
        range.is_some_and(|range| enemy.body.is_within(&unit.body, range.get()))
            || is_detected_by_spell(view, enemy, &unit.body, rank)
    };
    view.enemies_of(unit).filter(|enemy| !enemy.presence.illusory).find(detects).map(|enemy| enemy.id)
}

/// Why a unit cannot be hidden as things stand.
pub fn exposure(view: &View, unit: &Unit) -> Option<Exposure> {
    let (reach, place) = (unit.zone.0.get() + REVEAL_MARGIN, view.bearer(unit));
    let meets = |enemy: &Unit| view.scale().is_in_reach(view, place, REVEAL_MARGIN, enemy);
    let invisible = match way_of_hiding(unit) {
        _ if is_concealed(view, unit) => true,
        Some(Invisibility::InCover) => is_in_cover(view.ground(), &unit.body),
        how => how.is_some(),
    };
    let is_in_sight = |friend: &Unit| !friend.is_hidden() && friend.is_alive();
    let is_followed = || view.units.iter().any(|it| it.joined_to == Some(unit.id) && is_in_sight(it));
    if unit.figures.iter().any(|figure| figure.struck) || unit.activity.disturbed {
        Some(Exposure::Struck)
    } else if let Some(detector) = detector(view, place).filter(|_| unit.joined_to.is_none()) {
        Some(Exposure::Detected(detector))
    } else if unit.in_melee() || view.opponents_near(place, place.body, reach).any(meets) {
        Some(Exposure::Met)
    } else {
        (!invisible || unit.is_fleeing() || is_followed()).then_some(Exposure::InTheOpen)
    }
}

/// Whether `unit` is too well hidden to be struck in the coming round. `first` is true for a melee's first round.
pub fn is_safe(view: &View, unit: &Unit, first: bool) -> bool {
    let sprite = unit.troop().invisibility() == Some(Invisibility::EvenFighting);
    let is_only_posted = unit.spec.in_ambush && unit.troop().invisibility().is_none();
    let ambush = (unit.presence.ambush || unit.is_hidden())
        && !is_only_posted
        && view.options().modules.fantasy.unseen_first_round == UnseenFirstRound::All;
    first && (sprite || ambush) && detector(view, unit).is_none()
}

/// At the end of a turn, hides each unit with invisibility that has done nothing in the turn to reveal itself.
pub fn vanish(_: In<()>, view: Res<View>, mut presences: Units<Presence>, mut referee: Referee) {
    for unit in view.in_order().filter(|unit| unit.presence.ambush) {
        presences.of(unit.id).ambush = false;
    }
    let may_hide =
        |unit: &&Unit| unit.troop().invisibility().is_some() && !unit.is_secret() && !unit.presence.illusory;
    for unit in view.in_order().filter(may_hide) {
        let is_quiet = unit.activity.shots == 0 && !unit.activity.fought && !unit.has_used_magic();
        if is_quiet && unit.presence.revealed < view.turn() && exposure(&view, unit).is_none() {
            presences.of(unit.id).hidden = true;
            referee.report(BattleEvent::Vanished { unit: unit.id });
        }
    }
}
