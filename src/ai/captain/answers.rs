//! The captain's answers to everything but a move.

use super::prelude::*;
use super::troops::is_commander_exposed;
use super::{Weights, raid};
use crate::ai::{melee_choices, plain_answer, spells, war_round};
use crate::battle::core::fire::missile;
use crate::battle::core::melee::fighters;
use crate::battle::odds::forecast::Forecast;
use crate::battle::scale::mass::join;
use crate::battle::{Decision, Magic, Offer};
use crate::rules::fantasy::Stroke;

pub fn answer(view: &View, decision: &Decision, weights: Weights, seed: u64) -> (Order, Option<Why>) {
    match &decision.question {
        Question::FirstOrLast => first_or_last(view, decision.side, weights),
        &Question::Offer(offer) => {
            let taken = takes(view, offer);
            (Order::Answer(taken), Some(Why::Offer { offer, taken }))
        }
        &Question::PassThrough { mover, ref shooters } => {
            let firing: Vec<_> =
                shooters.iter().copied().filter(|&unit| shoots_now(view, &view[unit], mover)).collect();
            let why = Why::PassThrough { mover, taken: !firing.is_empty() };
            (Order::PassThrough(firing), Some(why))
        }
        Question::Assign { unit, enemies } => {
            let gain = |&enemy: &UnitId| value_of_blows(view, &view[*unit], &view[enemy]);
            let enemy = best(enemies.iter().copied(), gain).unwrap_or(enemies[0]);
            (Order::Pick(enemy), Some(Why::BestBlow(enemy)))
        }
        Question::Target { unit, choices } => {
            let (foe, mark) = melee_choices::best_target(view, &view[*unit], choices);
            (Order::Strike(foe, mark), Some(Why::BestBlow(foe)))
        }
        Question::Fire { .. } => (plain_answer(view, decision), Some(Why::BestShots)),
        Question::NextMelee { .. } => (plain_answer(view, decision), Some(Why::AnyOrder)),
        &Question::Magic { unit } => {
            let magic = spells::by_lot(view, spells::choose(view, &view[unit]).1, seed);
            (Order::Magic(magic), (magic != Magic::Rest).then_some(Why::Magic(magic)))
        }
        Question::Baggage { places } => {
            (Order::Choose(raid::hide(view, decision.side, places, seed)), Some(Why::Baggage))
        }
        Question::Move => (Order::EndMove, None),
        Question::Harass | Question::Module(_) => (Order::Done, None),
        Question::Heal { unit, patients } => {
            let order = melee_choices::heal(view, &view[*unit], patients);
            let why = Why::Heal(if let Order::Heal(patient, _) = order { Some(patient) } else { None });
            (order, Some(why))
        }
        Question::Command => match war_round::advice(view, decision.side) {
            Order::Done => (Order::Done, None),
            order @ Order::Targets(unit, _) => (order, Some(Why::Targets(unit))),
            order @ Order::Luck(_) => (order, Some(Why::Luck)),
            order => (order, Some(Why::Dispatch)),
        },
    }
}

fn value_of_blows(view: &View, unit: &Unit, enemy: &Unit) -> f64 {
    let attack = fighters::Attack::new(view, unit, enemy, unit.strength().min(4), false);
    let by_dice = attack.dice().map_or(0.0, |pool| worth::hits_as_figures(enemy, pool.mean_kills()));
    let by_strikes = attack.strikes().map(|(strike, count)| strike.chance(Stroke::Kills) * f64::from(count));
    UnitValue::of(enemy).cost(by_strikes.unwrap_or(by_dice))
}

/// Moving last shows what the enemy does, but moving first is better when either side has a good attack in reach.
fn first_or_last(view: &View, side: Side, weights: Weights) -> (Order, Option<Why>) {
    if is_commander_exposed(view, side) {
        return (Order::MoveFirst(true), Some(Why::MoveFirstToEscape));
    } else if is_commander_exposed(view, side.other()) {
        return (Order::MoveFirst(true), Some(Why::MoveFirst { attack: true }));
    }
    let in_reach = |side| {
        let weight =
            |unit: &Unit| if unit.troop().fantastic().is_some() { weights.monsters_first } else { 1.0 };
        let gain = |unit: &Unit| weight(unit) * (unit.tactics().best_gain)(view, unit);
        view.army(side).filter(|unit| unit.is_unengaged()).map(gain).sum::<f64>()
    };
    let (ours, theirs) = (in_reach(side), weights.forestall * in_reach(side.other()));
    // On the last turn, whoever moves last decides who holds the objectives.
    let has_last_word = turns_left(view) == 0.0 && !view.scenario.objectives.is_empty();
    let first =
        !has_last_word && ours + theirs > weights.last_word * view.army(side).map(worth::of).sum::<f64>();
    let why = if first { Why::MoveFirst { attack: ours >= theirs } } else { Why::MoveLast };
    (Order::MoveFirst(first), Some(why))
}

fn takes(view: &View, offer: Offer) -> bool {
    let (unit, other) = offer.units();
    let (unit, enemy) = (&view[unit], &view[other]);
    match offer {
        Offer::Parry { .. } => melee_choices::should_parry(view, unit, other),
        Offer::Counter { .. } => spells::should_counter(view, unit, enemy),
        Offer::Withdraw { .. } => melee_choices::should_withdraw(view, unit, enemy),
        Offer::Join { .. } => {
            let forecast = join::plan(view, unit, enemy).and_then(|plan| Forecast::new(view, &plan));
            let frail = unit.is_shooter() || unit.troop().is_lone();
            let risk = if frail { 0.0 } else { 0.2 * worth::of(unit) };
            forecast.is_some_and(|forecast| matchup::of_forecast(view, &forecast).gain > -risk)
        }
        Offer::CounterCharge { .. } if unit.tactics().uses_matchups => {
            let standing = Forecast::between(view, enemy.clone(), unit.clone());
            let his_gain = |forecast| matchup::of_forecast(view, forecast).gain;
            his_gain(&standing.counter_charged(view)) <= his_gain(&standing)
        }
        _ => true,
    }
}

/// Whether to take pass-through fire, which uses up a shot that might have a better target in the missile phase.
fn shoots_now(view: &View, unit: &Unit, mover: UnitId) -> bool {
    let (mut now, mut later) = (0.0, 0.0_f64);
    for (target, aim) in missile::targets(view, unit) {
        let gain = worth::of_volley(target, &aim.roll, 0.0);
        if target.id == mover { now = gain } else { later = later.max(gain) }
    }
    now >= 0.55 * later || unit.body.is_within(&view[mover].body, 6.0)
}
