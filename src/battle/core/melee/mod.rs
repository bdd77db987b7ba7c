//! Melee: who fights, the round itself, and what comes before and after it.

pub mod clash;
pub mod fighters;
pub mod pikes;

use super::movement::march::Travel;
use super::prelude::*;
use crate::rules::fantasy::Kind;

pub fn away_from(view: &View, unit: &Unit, enemy: UnitId) -> Angle {
    view.scale().away_from(unit, &view[enemy])
}

/// `first`, their foes, the foes of those, and so on. It goes from a unit to its foe only if `follows` says so.
pub fn linked(
    view: &View,
    first: impl IntoIterator<Item = UnitId>,
    follows: impl Fn(UnitId, UnitId) -> bool,
) -> Vec<UnitId> {
    let (mut units, mut next) = (Vec::from_iter(first), 0);
    while let Some(&id) = units.get(next) {
        let new: Vec<_> = view[id].foes().filter(|&foe| follows(id, foe) && !units.contains(&foe)).collect();
        units.extend(new);
        next += 1;
    }
    units
}

pub fn face_attacker(
    In(id): In<UnitId>,
    view: Res<View>,
    mut ranks: Units<Ranks>,
    mut positions: Units<Position>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let unit = &view[id];
    match view.scale().turn_to_face(&view, unit) {
        Some((pose, None)) => referee.then(Travel::slide(unit, pose)),
        Some((pose, Some(new))) => {
            (*ranks.of(id), positions.of(id).0) = (new, pose);
            engagements.of(id).contacts.clear();
            let Ranks { formation, files, .. } = new;
            referee.report(BattleEvent::Reformed { unit: id, formation, files, pose });
        }
        None => {}
    }
}

pub struct Refusing {
    pub back_to: Pose,
    pub foot: UnitId,
    /// Where the attacker slides to, in contact with the foot.
    pub attacker_to: Pose,
}

pub fn may_withdraw(unit: &Unit) -> bool {
    matches!(unit.troop().column(), Some(Kind::Hero | Kind::SuperHero | Kind::Wizard | Kind::Wraith))
}

/// A hero, a caster or a wraith may withdraw from a fantastic foe after a round in which neither roll did anything.
pub fn offer_withdrawal(In((unit, other)): In<Pair>, view: Res<View>, mut referee: Referee) {
    if view[unit].foes().eq([other]) && view[unit].allegiance.impulse.is_none() {
        referee.ask(view[unit].side(), Question::Offer(Offer::Withdraw { unit, other }));
    }
}
