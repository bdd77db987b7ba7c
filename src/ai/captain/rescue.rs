//! A hero, a wizard or an elf goes to free friends whom a wraith has paralyzed.

use super::prelude::*;
use crate::battle::modules::fantasy::paralysis::TOUCH;
use crate::rules::Ability;

/// The most moves that he goes out of his way. A body of elves goes half as far.
const FURTHEST: f64 = 2.0;

/// A move toward `friend`, or a halt if the unit already touches him.
fn go_to(view: &View, unit: &Unit, friend: &Unit) -> Option<Choice> {
    let why = Why::Free(friend.id);
    if unit.body.is_within(&friend.body, TOUCH) {
        return Some(Choice::new(None, why));
    }
    let (way, far) = (friend.body.center - unit.body.center).normalize_and_length();
    let far = Rect { forward: way, ..unit.body }.sweep_to_within(way, far, &friend.body, TOUCH / 2.0)?;
    let (order, plan) = moves::checked_march(view, unit, Route::to(unit.body.center + way * far))?;
    let is_clear = plan.distance.get() > 0.9 * far.min(unit.march().half().get());
    (is_clear && plan.contact.is_none() && plan.joins.is_none()).then(|| Choice::new(order, why))
}

/// An order to free the nearest paralyzed friend, unless `choice` is more urgent.
pub fn instead(Briefing { view, unit, plan, .. }: Briefing, choice: &Choice) -> Option<Choice> {
    let is_busy = || {
        matches!(choice.why, Some(Why::Shoot { .. } | Why::SplitMove(_) | Why::Objective { there: true, .. }))
            || plan.is_detached(unit)
    };
    if !unit.troop().has(Ability::Frees) || unit.is_hidden() || unit.is_aloft() || is_busy() {
        return None;
    }
    let moves = if unit.troop().has_ranks() { FURTHEST / 2.0 } else { FURTHEST };
    // Those who are freed need a turn in which to act.
    let reach = moves.min(turns_left(view)) * unit.march().get() + TOUCH;
    let is_safe = |friend: &Unit| {
        let threatens =
            |enemy: &Unit| enemy.is_unengaged() && enemy.body.is_within(&friend.body, enemy.charge_reach());
        unit.troop().caster().is_none() || !view.enemies_of(unit).any(threatens)
    };
    let friends = view.friends_near(unit, &unit.body, reach).filter(|friend| {
        friend.injuries.paralyzed > 0
            && !friend.in_melee()
            && friend.body.is_within(&unit.body, reach)
            && is_safe(friend)
    });
    highest(friends.filter_map(|it| Some((-it.body.distance(&unit.body), go_to(view, unit, it)?))))
        .map(|it| it.1)
}
