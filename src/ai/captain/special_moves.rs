//! Choices other than marching and attacking: fly, plant stakes, feign flight, rouse trees, form a hedgehog, or stand
//! still for a spell. These use rules of thumb, not the odds.

use super::plan::is_at;
use super::prelude::*;
use super::{raid, rescue};
use crate::ai::spells;
use crate::battle::core::fire::missile;
use crate::battle::core::melee::pikes::BRISTLING;
use crate::battle::core::special_move;
use crate::battle::modules::fantasy::{monster, trees, tribes};
use crate::battle::modules::feigned_flight;
use crate::battle::modules::magic::cloud;
use crate::battle::{Magic, SpecialMove};
use crate::rules::{Ability, Formation, PoleArm};

/// Inches within which an enemy is worth getting ready for.
const NEAR: f64 = 20.0;

fn special_move(Briefing { view, unit, .. }: Briefing, special_move: SpecialMove) -> Option<Choice> {
    special_move::plan(view, unit, special_move).ok()?;
    Some(Choice::new(Order::Do { unit: unit.id, special_move }, Why::SpecialMove(special_move)))
}

/// The enemy horse within `charges` charge moves of the unit.
fn horse_within<'a>(view: &'a View, unit: &'a Unit, charges: f64) -> impl Iterator<Item = &'a Unit> {
    view.enemies_of(unit).filter(move |enemy| {
        let is_horse = enemy.troop().is_horse() && enemy.troop().has_ranks() && !enemy.is_shooter();
        is_horse && enemy.is_unengaged() && enemy.body.is_within(&unit.body, charges * enemy.charge_reach())
    })
}

/// Pikes that have a hedgehog or schiltron form it when horse outflank them, and leave it when the horse have gone.
fn square(Briefing { view, unit, .. }: Briefing) -> Option<Choice> {
    let troop = unit.troop();
    let has_one = (troop.has(Ability::Swiss) && view.options().hedgehog) || troop.has(Ability::Schiltron);
    (has_one && troop.pole_arm() == Some(PoleArm::Pike) && unit.used(view.options()) == Inches::ZERO)
        .then_some(())?;
    let formation = if unit.ranks.formation == Formation::Square {
        horse_within(view, unit, 1.6).next().is_none().then_some(Formation::Line)?
    } else {
        let outflanked = horse_within(view, unit, 1.0)
            .any(|enemy| unit.body.side_struck_from(enemy.pose.at()) != Aspect::Front);
        let is_foot =
            |enemy: &Unit| enemy.troop().is_foot_in_ranks() && enemy.body.is_within(&unit.body, 15.0);
        (outflanked && unit.strength() >= BRISTLING && !view.enemies_of(unit).any(is_foot))
            .then_some(Formation::Square)?
    };
    reform(view, unit, formation)
}

/// An order to form a square or a line, if it is legal.
pub fn reform(view: &View, unit: &Unit, formation: Formation) -> Option<Choice> {
    let order = Order::Reform { unit: unit.id, formation, files: formation.usual_files(unit.strength()) };
    let why = if formation == Formation::Square { Why::FormSquare } else { Why::FormLine };
    check(view, &order).ok().map(|_| Choice::new(order, why))
}

/// The choices that take priority over ordinary movement.
pub fn first(briefing: Briefing) -> Option<Choice> {
    let Briefing { view, unit, .. } = briefing;
    let is_near = || view.nearest_enemy(unit).is_some_and(|enemy| enemy.body.is_within(&unit.body, NEAR));
    if unit.troop().rouses().is_some() && is_near() {
        return special_move(briefing, SpecialMove::RouseTree);
    } else if unit.troop().caster().is_some() && !unit.in_melee() {
        let spell = match spells::worth_standing_for(view, unit)? {
            Magic::Cast(casting) => casting.spell,
            _ => view.progress.modules.magic.held_by(unit.id)?.casting.spell,
        };
        return Some(Choice::new(None, Why::Concentrate(spell)));
    }
    raid::search(briefing).or_else(|| square(briefing))
}

fn take_off_or_land(briefing: Briefing, choice: &Choice) -> Option<Choice> {
    let Briefing { view, unit, .. } = briefing;
    let at_objective = view.scenario.objectives.iter().any(|objective| is_at(unit, objective.1));
    let out_of_breath = monster::breaths_left(unit) == Some(0);
    let clear = view
        .opponents_near(&unit.aloft(false), unit.body, 4.0)
        .all(|enemy| !enemy.body.is_within(&unit.body, 4.0));
    if unit.is_aloft() {
        let wanted = out_of_breath || (at_objective && choice.order.is_none() && turns_left(view) < 2.0);
        return special_move(briefing, SpecialMove::Land).filter(|_| wanted && clear);
    } else if out_of_breath {
        return Some(Choice::new(None, Why::Rest));
    }
    // A hero's arrow can kill a dragon only in the air.
    let is_bane =
        |enemy: &Unit| enemy.troop().shoots_dragons().is_some() && enemy.troop().missile().is_some();
    let hunted = unit.troop().breath().is_some() && view.enemies_of(unit).any(is_bane);
    let stays = at_objective && matches!(choice.why, Some(Why::Objective { .. }));
    let fresh = unit.used(view.options()) == Inches::ZERO && !unit.activity.marched;
    // A flier with limited turns aloft saves them for long distances.
    let far = view.nearest_enemy(unit).is_none_or(|enemy| !enemy.body.is_within(&unit.body, unit.stride()));
    let worth_it = unit.wings().is_some_and(|wings| wings.turns.is_none() || far);
    special_move(briefing, SpecialMove::TakeOff)
        .filter(|_| fresh && worth_it && !hunted && !stays && turns_left(view) > 0.0)
}

/// Troops in ambush keep still for the first third of the battle, until an enemy is within their move.
fn lies_in_wait(view: &View, unit: &Unit) -> bool {
    unit.spec.in_ambush
        && unit.is_hidden()
        && 3 * view.turn() <= view.scenario.file.turns + 2
        && view.nearest_enemy(unit).is_none_or(|enemy| !enemy.body.is_within(&unit.body, unit.stride()))
}

/// A special move that is better than the move or halt already chosen.
pub fn instead(briefing: Briefing, choice: &Choice) -> Option<Choice> {
    let Briefing { view, unit, .. } = briefing;
    if matches!(choice.why, Some(Why::Attack { .. })) || unit.in_melee() {
        return None;
    } else if lies_in_wait(view, unit) {
        return Some(Choice::new(None, Why::Module("wait in ambush")));
    } else if let Some(rescue) = rescue::instead(briefing, choice) {
        return Some(rescue);
    }
    SpecialMove::open_to(view, unit).find_map(|open| match open {
        SpecialMove::TakeOff | SpecialMove::Land => take_off_or_land(briefing, choice),
        SpecialMove::PlantStakes => {
            let coming = horse_within(view, unit, 2.2)
                .any(|enemy| unit.body.side_struck_from(enemy.pose.at()) == Aspect::Front);
            let idle = missile::targets(view, unit)
                .all(|(target, aim)| worth::of_volley(target, &aim.roll, 0.0) < 0.1 * worth::of(unit));
            special_move(briefing, open).filter(|_| coming && idle)
        }
        SpecialMove::FeignFlight => {
            let outmatched = feigned_flight::tempted(view, unit)
                .any(|(enemy, _)| enemy.troop().class > unit.troop().class);
            let shoots = matches!(choice.why, Some(Why::SplitMove(_)));
            special_move(briefing, open).filter(|_| outmatched && (!shoots || view.turn().is_multiple_of(2)))
        }
        SpecialMove::ChargeIfCharged(ward) => {
            let threatens = |enemy: &Unit| {
                enemy.is_unengaged()
                    && !enemy.is_shooter()
                    && enemy.body.is_within(&view[ward].body, enemy.charge_reach())
                    && enemy.troop().pole_arm().is_none()
                    && enemy.troop().class <= unit.troop().class
            };
            let is_needed =
                choice.order.is_none() && !unit.is_shooter() && view.enemies_of(unit).any(threatens);
            is_needed.then(|| special_move(briefing, open))?
        }
        SpecialMove::RouseTree => None,
    })
}

/// The share of its worth that a unit risks at `body` from poison clouds, rival orcs or straying from its treant.
pub fn peril(view: &View, unit: &Unit, body: &Rect) -> f64 {
    if !view.scenario.is_fantasy {
        return 0.0;
    }
    let mut clouds = view.progress.modules.magic.running.iter().filter_map(|running| running.cloud);
    let poisoned = unit.troop().fantastic().is_none()
        && !unit.is_aloft()
        && clouds.any(|pose| cloud::track(view, pose).1.touches(body));
    let is_rival = |friend: &Unit| {
        tribes::are_rivals(view, unit, friend) && friend.body.is_within(body, friend.charge_reach())
    };
    let quarrels = unit.troop().kin().is_some() && view.army(unit.side()).any(is_rival);
    let perils = [(poisoned, 0.8), (quarrels, 0.25), (trees::strays(view, unit, body), 1.0)];
    perils.into_iter().filter(|peril| peril.0).map(|peril| peril.1).sum()
}
