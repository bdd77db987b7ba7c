//! Invisibility: who is hidden, and what reveals him. `battle/secrets` keeps him from the enemy's eyes.

use crate::battle::prelude::*;
use crate::battle::skirmish::engagement;
use crate::rules::TerrainKind;
use crate::rules::ability::{Detection, Invisibility};
use crate::rules::fantasy::Spell;
use crate::rules::options::UnseenFirstRound;
use crate::scenario::{Ground, Scenario, UnitSpec};

/// Those who must not fight stop just outside a zone, which is near enough to find its owner.
const BLUNDER: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Exposure {
    /// It has come within reach of an enemy, or he of it.
    Met,
    Attacked,
    Struck,
    Detected(UnitId),
    InTheOpen,
    /// What the enemy is told of a phantasm: he sees both it and this other, and one of them is real.
    Double(UnitId),
}

fn is_in_cover(ground: &Ground, body: &Rect) -> bool {
    ground.has(body.center, TerrainKind::is_soft_cover)
}

pub fn starts_hidden(scenario: &Scenario, spec: &UnitSpec) -> bool {
    let in_cover = || is_in_cover(&scenario.ground, &spec.layout().body(spec.pose));
    spec.reserve.is_none()
        && spec.troop.invisibility().is_some_and(|how| how != Invisibility::InCover || in_cover())
}

fn is_concealed(view: &View, unit: &Unit) -> bool {
    view.progress.sorcery.of(Spell::Concealment).any(|spell| spell.affects.contains(&unit.id))
}

/// Whether a Detection spell of this caster's reaches a place, and the magic of one of this rank.
pub fn is_detected_by_spell(view: &View, seer: &Unit, body: &Rect, rank: Option<u8>) -> bool {
    let Some(own) = seer.troop().caster() else { return false };
    view.progress.sorcery.of(Spell::Detection).any(|spell| spell.caster == seer.id)
        && own.spell_range.is_none_or(|range| seer.body.is_within(body, range.get()))
        && rank.is_none_or(|rank| own.rank <= rank)
}

/// An enemy who can see it, hidden or not.
pub fn detector(view: &View, unit: &Unit) -> Option<UnitId> {
    let concealer =
        view.progress.sorcery.of(Spell::Concealment).find(|spell| spell.affects.contains(&unit.id));
    let rank = concealer.map_or(unit, |spell| &view[spell.caster]).troop().caster().map(|caster| caster.rank);
    let merely_hiding = unit.troop().invisibility() == Some(Invisibility::InCover) && concealer.is_none();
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
    let (reach, place) = (unit.zone.0.get() + BLUNDER, view.bearer(unit));
    let meets = |enemy: &Unit| match unit.body.round {
        true => {
            engagement::in_reach(view, place, &Rect { half: place.body.half + BLUNDER, ..place.body }, enemy)
        }
        false => enemy.body.is_within(&place.body, reach),
    };
    let invisible = match unit.troop().invisibility() {
        _ if is_concealed(view, unit) => true,
        Some(Invisibility::InCover) => is_in_cover(view.ground(), &unit.body),
        how => how.is_some(),
    };
    let is_followed = || {
        view.units
            .iter()
            .any(|friend| friend.escort == Some(unit.id) && !friend.is_hidden() && friend.is_alive())
    };
    if unit.figures.iter().any(|figure| figure.struck) || unit.activity.disturbed {
        Some(Exposure::Struck)
    } else if let Some(detector) = detector(view, place).filter(|_| unit.escort.is_none()) {
        Some(Exposure::Detected(detector))
    } else if unit.in_melee() || view.opponents_near(place, place.body, reach).any(meets) {
        Some(Exposure::Met)
    } else {
        (!invisible || unit.is_fleeing() || is_followed()).then_some(Exposure::InTheOpen)
    }
}

/// Whether nothing can strike it in the coming round, which is the first of its melee if `first`.
pub fn is_safe(view: &View, unit: &Unit, first: bool) -> bool {
    let sprite = unit.troop().invisibility() == Some(Invisibility::EvenFighting);
    let ambush = (unit.presence.ambush || unit.is_hidden())
        && view.options().unseen_first_round == UnseenFirstRound::All;
    first && (sprite || ambush) && detector(view, unit).is_none()
}

pub fn reveal(
    In((id, why)): In<(UnitId, Exposure)>,
    view: Res<View>,
    mut presences: Units<Presence>,
    mut referee: Referee,
) {
    if view[id].is_hidden() {
        let presence = presences.of(id);
        (presence.hidden, presence.ambush, presence.revealed) = (false, why == Exposure::Met, view.turn());
        referee.report(BattleEvent::Revealed { unit: id, why });
    }
}

/// A caster is seen before his magic is, in the same step.
pub fn show(view: &View, id: UnitId, presences: &mut Units<Presence>, referee: &mut Referee) {
    if view[id].is_hidden() {
        (presences.of(id).hidden, presences.of(id).revealed) = (false, view.turn());
        referee.report(BattleEvent::Revealed { unit: id, why: Exposure::Attacked });
    }
}

/// At the end of a turn, those who have done nothing to show themselves in it.
pub fn vanish(_: In<()>, view: Res<View>, mut presences: Units<Presence>, mut referee: Referee) {
    for unit in view.in_order().filter(|unit| unit.presence.ambush) {
        presences.of(unit.id).ambush = false;
    }
    let may_hide =
        |unit: &&Unit| unit.troop().invisibility().is_some() && !unit.is_secret() && !unit.presence.illusory;
    for unit in view.in_order().filter(may_hide) {
        let Activity { shots, fought, magic, .. } = unit.activity;
        if shots == 0
            && !fought
            && !magic
            && unit.presence.revealed < view.turn()
            && exposure(&view, unit).is_none()
        {
            presences.of(unit.id).hidden = true;
            referee.report(BattleEvent::Vanished { unit: unit.id });
        }
    }
}

/// An order cannot be carried out at all, because of something that its giver could not see.
pub fn stumble(In(id): In<UnitId>, view: Res<View>, mut activities: Units<Activity>, mut referee: Referee) {
    let unit = &view[id];
    if unit.tempo.confused {
        activities.of(id).marched = true;
        return;
    }
    referee.report(BattleEvent::Thwarted { unit: id, confused: false });
    let hidden = view
        .enemies_of(unit)
        .filter(|enemy| enemy.is_hidden() && enemy.body.is_within(&unit.body, unit.body.half.length() + 3.0));
    referee.then_all(hidden.map(|enemy| Step::Reveal((enemy.id, Exposure::Met))));
}
