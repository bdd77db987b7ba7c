//! Chooses the order for a body of troops, an engine, a wizard or a commander.

mod appraisal;
mod attack;
mod commander;
mod company;
mod engine;
mod foe;
mod goal;
mod line_member;
mod marches;
mod places;
mod routes;
mod wagons;

use appraisal::Appraisal;
pub use commander::is_commander_exposed;
pub use line_member::LineMember;
pub use marches::marches;
use places::Place;

use super::prelude::*;
use super::scores::{Criterion, Scores, least_gain, pick};
use crate::battle::core::fire::{pass_through, split_move};
use crate::rules::Formation;

/// How many of a split move's best pause points are scored in full, with the second half of the move.
const RIDES: usize = 3;

pub fn choose(briefing: Briefing) -> Choice {
    let Briefing { view, unit, .. } = briefing;
    if unit.troop().engine().is_some() {
        return engine::choose(briefing);
    } else if movement::free_to_march(view, unit).is_err() {
        return Choice::default();
    } else if let Some(choice) = wagons::choose(briefing) {
        return choice;
    }
    let appraisal = Appraisal::new(briefing);
    if let Some(choice) = change_formation(&appraisal) {
        return choice;
    }
    let march = march(&appraisal);
    if unit.troop().is_commander() {
        return commander::choose(&appraisal, march);
    } else if briefing.plan.raid.goal_of(unit).is_some()
        || (march.1.order.is_some() && briefing.plan.avoids_battle(unit))
    {
        return march.1;
    }
    let march = company::choose(&appraisal, march);
    let ride = if unit.troop().splits_move() { ride_and_shoot(&appraisal, march) } else { march };
    pick(attack::ideas(&appraisal), ride, |order| attack::weigh(&appraisal, order)).1
}

pub fn attacks(briefing: Briefing) -> Vec<Scored> {
    let appraisal = Appraisal::new(briefing);
    let ideas = attack::ideas(&appraisal);
    let by_enemy = ideas.chunk_by(|a, b| a.1.enemy == b.1.enemy);
    let weigh = |idea: &(f64, attack::Attack)| attack::weigh(&appraisal, idea.1);
    let attacks = by_enemy.filter_map(|ideas| highest(ideas.iter().filter_map(weigh)));
    attacks.chain(commander::joins(&appraisal)).collect()
}

/// The expected gain of the best attack that `unit` could make from where it stands.
pub fn best_gain(view: &View, unit: &Unit) -> f64 {
    let attacks = view.enemies_of(unit).filter_map(|enemy| foe::attack_in(view, unit, enemy, view.turn()));
    attacks.map(|(gain, approach)| gain * approach.passable(view, unit)).fold(0.0, f64::max)
}

/// The place where a move ends, or `None` if it contacts an enemy or joins a unit.
fn end_of(view: &View, unit: &Unit, plan: &MovePlan) -> Option<Place> {
    (plan.contact.is_none() && plan.joins.is_none()).then(|| Place::after(view, unit, plan))
}

/// The best place to stand, and what it is worth.
fn march(appraisal: &Appraisal) -> Scored {
    let Briefing { view, unit, weights, .. } = appraisal.briefing;
    let allowance = unit.move_left(view.options());
    let mut staying = appraisal.scores(&Place::current(view, unit));
    if unit.joined_to.is_some() {
        // `commander::choose` scores staying with the unit, so rule it out here.
        staying.set(Criterion::Safety, -100.0 * appraisal.unit_value.whole, Why::Command);
    }
    let to_station = appraisal.briefing.station().and_then(|station| routes::to_station(view, unit, station));
    if appraisal.in_line {
        // The line has already weighed this move, for all of its units together.
        let why = appraisal.goal.why;
        match to_station {
            Some((route, plan)) => {
                let worth = appraisal.scores(&Place::after(view, unit, &plan)).total();
                return (worth, Choice::new(Order::Move { unit: unit.id, route }, why));
            }
            None if appraisal.is_at_station() => {
                return (staying.total(), Choice::new(None, why_the_line_stands(appraisal, &staying)));
            }
            None => {}
        }
    }
    let mut boldest = staying;
    let ideas = places::within(appraisal, allowance).into_iter().map(|place| {
        let scores = appraisal.scores(&place);
        if scores.of(Criterion::Progress) > boldest.of(Criterion::Progress) {
            boldest = scores;
        }
        (scores.total(), (place, scores))
    });
    let ideas = ideas.collect();
    let choice = |order, scores: &Scores| Choice::new(order, scores.why(&staying, &boldest));
    let weigh = |route: Route, idea: Option<(Place, Scores)>| {
        let (order, plan) = routes::short_of_friends(view, unit, route, allowance)?;
        let place = end_of(view, unit, &plan).filter(|_| plan.path.len() > 1)?;
        let scores = idea
            .filter(|idea| place.is_like(&idea.0))
            .map_or_else(|| appraisal.scores(&place), |idea| idea.1);
        // Subtract the fire expected at the destination, since an enemy who shoots in passing cannot also shoot there.
        let on_the_way = worth::of_fire_on_the_way(view, &plan) * weights.pass_through;
        let shot = (on_the_way + scores.of(Criterion::Shelter)).max(0.0);
        let score = scores.total() - shot - least_gain(&plan) * appraisal.unit_value.whole;
        Some((score, choice(Some(order), &scores)))
    };
    let detours = routes::round_friends(appraisal)
        .into_iter()
        .chain(to_station.map(|(route, _)| route))
        .filter_map(|route| weigh(route, None));
    let stay = (staying.total(), choice(None, &staying));
    let first = highest([stay].into_iter().chain(detours)).unwrap_or_default();
    pick(ideas, first, |idea| weigh(idea.0.route(), Some(idea)))
}

/// The main thing that a unit of a line avoids by not advancing, if its army is meant to advance.
fn why_the_line_stands(appraisal: &Appraisal, staying: &Scores) -> Why {
    let Briefing { view, unit, plan, .. } = appraisal.briefing;
    if plan.stance == Stance::Hold {
        return appraisal.goal.why;
    }
    let ahead = unit.body.shifted(unit.body.forward * unit.march().get());
    let ahead = appraisal.scores(&Place::reached(view, unit, ahead, unit.march()));
    staying.harm_avoided(&ahead).unwrap_or(appraisal.goal.why)
}

/// The best split move (advance, shoot, withdraw), or `otherwise` if that scores higher.
fn ride_and_shoot(appraisal: &Appraisal, otherwise: Scored) -> Scored {
    let Briefing { view, unit, weights, .. } = appraisal.briefing;
    let Ok(half) = split_move::first_half(view, unit) else { return otherwise };
    let pauses =
        places::within(appraisal, half).into_iter().chain([Place::current(view, unit)]).filter_map(|pause| {
            let (shot, _) = appraisal.best_volley(&pause, 1.0)?;
            Some((shot - appraisal.pass_through_loss(&pause) - 0.02 * pause.used.get(), pause))
        });
    let mut pauses: Vec<_> = pauses.collect();
    pauses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rides = pauses.into_iter().filter_map(|(_, pause)| {
        let route = pause.route();
        let ride = split_move::plan_ride(view, unit, &route).ok().filter(|ride| !routes::bumps(ride))?;
        let pause = end_of(view, unit, &ride)?;
        let there = unit.at(pause.pose());
        let (shot, target) = worth::best_volley(view, &there)?;
        let reply = worth::fallen(unit, &pass_through::shots_at(view, &there));
        let after = places::ways_out(view, unit, &pause).map(|place| appraisal.scores(&place).total());
        let gain = weights.fire * shot - weights.arrows * appraisal.unit_value.cost(reply)
            + after.fold(f64::MIN, f64::max);
        let order = Order::SplitMove { unit: unit.id, route, target };
        Some((gain, Choice::new(order, Why::SplitMove(target))))
    });
    rides.take(RIDES).fold(otherwise, |best, ride| if ride.0 > best.0 { ride } else { best })
}

/// An order to go loose at the edge of woods that are in the way, or to form line when there is time for it.
fn change_formation(appraisal: &Appraisal) -> Option<Choice> {
    let Briefing { view, unit, plan, .. } = appraisal.briefing;
    if !unit.troop().has_ranks() || unit.is_hidden() || unit.used(view.options()) > Inches::ZERO {
        return None;
    }
    let has_woods_within = |moves: f64| appraisal.goal.enters_woods(view, unit, moves * unit.march().get());
    let is_safe = || appraisal.danger(&unit.body, None).is_none();
    let gap = appraisal.foes.first().map_or(f64::MAX, |foe| foe.unit.body.distance(&unit.body));
    if !unit.is_formed() {
        let is_due = turns_left(view) > 1.0 && gap > 3.0 && !has_woods_within(1.5);
        return is_due.then(|| special_moves::reform(view, unit, Formation::Line))?;
    } else if appraisal.goal.way.needs_loose_order && !appraisal.in_line && has_woods_within(1.0) && is_safe()
    {
        let order = Order::Reform { unit: unit.id, formation: Formation::Loose, files: unit.layout.files };
        return Some(Choice::new(order, Why::GoLoose));
    }
    let is_deep = !Formation::Line.allows(unit.strength(), unit.layout.files);
    let is_due = is_deep && plan.stance != Stance::Storm && (12.0..30.0).contains(&gap);
    is_due.then(|| special_moves::reform(view, unit, Formation::Line))?
}
