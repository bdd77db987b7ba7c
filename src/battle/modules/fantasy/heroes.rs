//! Heroes, casters and wraiths who are with a unit: what they do for it, and how they keep up with it.

use super::{FantasyStep, WizardAids};
use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::rules::ability::Inspiration;
use crate::scenario::Scale;

/// A hero this near a unit is with it.
const TOUCHING: f64 = 0.25;

fn is_with(hero: &Unit, unit: &Unit) -> bool {
    let (range, men) = match unit.spec.scale() {
        Scale::Mass => (TOUCHING, unit.troop().has_ranks()),
        Scale::Skirmish => (unit.zone.0.get(), unit.troop().fantastic().is_none()),
    };
    let present = !hero.presence.illusory && hero.is_aloft() == unit.is_aloft();
    men && present && hero.troop().inspires().is_some() && hero.body.is_within(&unit.body, range)
}

/// The figures who are with `unit` and add 1 to its morale.
pub fn inspirers<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    view.army(unit.side()).filter(|hero| hero.id != unit.id && is_with(hero, unit))
}

/// The reason for `unit`'s +1 to morale, and for its +1 to blows and shots, if it has them. Both sides see the
/// modifiers, so the reason is `Undisclosed` if the hero is hidden.
pub fn inspiration(view: &View, unit: &Unit) -> (Option<Reason>, Option<Reason>) {
    if !view.scenario.is_fantasy {
        return (None, None);
    }
    let aids_dice = |hero: &Unit| match hero.troop().inspires() {
        Some(Inspiration::AsAWizard) => view.options().modules.fantasy.wizard_aids == WizardAids::AllDice,
        how => how == Some(Inspiration::AllDice),
    };
    inspirers(view, unit).fold((None, None), |(morale, dice), hero| {
        let with_him = |so_far: Option<Reason>| match hero.is_hidden() {
            true => so_far.or(Some(Reason::Undisclosed)),
            false => Some(Reason::Inspired),
        };
        (with_him(morale), if aids_dice(hero) { with_him(dice) } else { dice })
    })
}

/// The units that shelter `hero`. He is the last of them to die, so ordinary troops cannot single him out.
pub fn hosts<'a>(view: &'a View, hero: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    let shelters = hero.troop().inspires().is_some_and(|how| how != Inspiration::Morale);
    let troops = shelters.then(|| view.army(hero.side())).into_iter().flatten();
    troops.filter(|unit| unit.troop().has_ranks() && unit.id != hero.id && is_with(hero, unit))
}

/// A pose for `hero` beside `host`'s front rank if there is room, or else behind the unit.
fn place_beside(view: &View, hero: &Unit, host: &Unit) -> Option<Pose> {
    let (half, own) = (host.body.half, hero.body.half);
    let beside = [1.0, -1.0].map(|side| Vector::new(side * (half.x + own.x), half.y - own.y));
    let behind = [0.0, 1.0, -1.0].map(|side| Vector::new(side * half.x / 2.0, -half.y - own.y));
    let (mut first, mut second) = (beside.to_vec(), behind.to_vec());
    first.sort_by_key(|&at| Inches::new(host.body.world(at).distance(hero.body.center)));
    // A caster keeps out of the front rank.
    if hero.troop().caster().is_some() {
        std::mem::swap(&mut first, &mut second);
    }
    let pose = |at| Pose::centered(host.body.world(at), host.pose.facing, 2.0 * own.y);
    first.into_iter().chain(second).map(pose).find(|&pose| {
        let body = hero.layout.body(pose);
        let reach = hero.pace().charge.max(host.pace().charge.min(hero.march().times(1.5)));
        within(body.center.distance(hero.body.center), (reach - hero.activity.spent).get() + host.body.half.x)
            && Mover::of(view, hero).room_for(&body).is_ok()
    })
}

/// After `host` moves, moves each hero who has joined it along with it, if he has enough of his own move left.
pub fn keep_company(In(host): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[host];
    let left =
        |hero: &&Unit| hero.allegiance.company == Some(host) && !hero.body.is_within(&unit.body, TOUCHING);
    let Some(hero) = view.on_table().find(left) else { return };
    let free =
        unit.is_on_table() && !unit.is_aloft() && movement::free_to_move(hero).is_ok() && !hero.in_melee();
    referee.then(match place_beside(&view, hero, unit).filter(|_| free) {
        Some(pose) => Step::Place((hero.id, pose, Placing::Company(host))),
        None => FantasyStep::PartCompany(hero.id).into(),
    });
    referee.then(FantasyStep::KeepCompany(host));
}

pub fn part_company(In(hero): In<UnitId>, mut allegiances: Units<Allegiance>, mut referee: Referee) {
    if let Some(unit) = allegiances.of(hero).company.take() {
        referee.report(BattleEvent::Company { hero, unit, joined: false });
    }
}
