//! What a melee between two units is worth, by the battle's own odds for the round and its morale.

use super::memo::{Memo, recall};
use super::modules::{AllModules, ModuleTactics};
use super::prelude::*;
use crate::battle::modules::fantasy::fear;
use crate::battle::odds::estimate::{self, Part, face_to_face, meeting};
use crate::battle::odds::forecast::Forecast;
use crate::battle::when_charged;
use crate::rules::ability::DiesTo;
use crate::rules::checks::Check;
use crate::rules::mean;
use crate::rules::morale::MoraleResult;
use crate::rules::round_odds::{self, RoundEnd};

/// The assumed number of further rounds in a melee that continues.
const ROUNDS_TO_COME: f64 = 1.2;

/// The odds from the attacker's point of view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    /// The value that the enemy loses, minus the value that the attacker loses.
    pub gain: f64,
    /// The chance that the enemy gives way, or is destroyed.
    pub wins: f64,
    pub fights_on: f64,
}

thread_local! {
    static ROUNDS: Memo<[u64; 2], Odds> = Memo::new(100_000);
}

fn share_lost(verdict: MoraleResult) -> f64 {
    match verdict {
        MoraleResult::BackHalf | MoraleResult::Back => 0.05,
        MoraleResult::Retreats => 0.35,
        MoraleResult::Routs => 0.55,
        MoraleResult::Surrenders => 1.0,
    }
}

fn round(view: &View, parts: [Part; 2]) -> Odds {
    let key = parts.each_ref().map(|part| part.key(view));
    recall(&ROUNDS, view, key, || enumerate(view, &parts))
}

fn enumerate(view: &View, parts: &[Part; 2]) -> Odds {
    let losses = estimate::losses(parts);
    let unit_losses = [0, 1].map(|side| {
        let (unit, value) = (parts[side].unit, UnitValue::of(parts[side].unit));
        let dead: f64 =
            losses[side].iter().zip(0..).map(|(chance, lost)| chance * value.cost(f64::from(lost))).sum();
        let takes_wounds =
            unit.troop().fantastic().is_some_and(|row| matches!(row.dies_to, DiesTo::InAll(_)));
        let wounded = || worth::hits_as_figures(unit, mean(&round_odds::hits(&parts[1 - side].pool)));
        if takes_wounds { dead.max(value.cost(wounded())) } else { dead }
    });
    let mut odds = Odds { gain: unit_losses[1] - unit_losses[0], ..Odds::default() };
    for (end, chance) in estimate::ends(view, parts, &losses) {
        if let RoundEnd::GivesWay(side, verdict) = end {
            let Part { unit, help, .. } = parts[side];
            // A rating is about twice a figure's points.
            let left = UnitValue::of(unit).whole - unit_losses[side] + f64::from(help.0 * help.1) / 2.0;
            let share = AllModules::share_lost(view, verdict).unwrap_or(share_lost(verdict));
            odds.gain += chance * share * [-left, left][side];
        }
        match end {
            RoundEnd::GivesWay(1, _) | RoundEnd::Destroyed(1) => odds.wins += chance,
            RoundEnd::FightsOn => odds.fights_on += chance,
            _ => {}
        }
    }
    odds
}

/// The odds of a whole melee: the checks before it, the first round and later rounds.
fn whole(view: &View, parts: [Part; 2], stand: Option<Check>, charging: bool) -> Odds {
    let [unit, enemy] = parts.each_ref().map(|part| part.unit);
    if enemy.troop().is_commander() {
        return Odds { gain: worth::of(enemy), wins: 1.0, fights_on: 0.0 };
    }
    let helps = parts.each_ref().map(|part| part.help);
    let first = round(view, parts);
    let later =
        if first.fights_on > 0.1 { round(view, face_to_face(view, [unit, enemy], helps)).gain } else { 0.0 };
    let stands = stand.map_or(1.0, |check| check.chance());
    let fled = share_lost(MoraleResult::Routs) * UnitValue::of(enemy).whole;
    let dares = fear::check(view, enemy, unit).filter(|_| charging).map_or(1.0, |check| check.chance());
    let gain = stands * (first.gain + first.fights_on * ROUNDS_TO_COME * later) + (1.0 - stands) * fled;
    Odds {
        gain: dares * gain + (1.0 - dares) * UnitValue::of(enemy).whole,
        wins: 1.0 - dares * stands * (1.0 - first.wins),
        fights_on: dares * stands * first.fights_on,
    }
}

/// The odds of a hypothetical attack, ignoring where the units are. Each of `backing` is how many more units like that
/// one fight on its side.
pub fn supposing(view: &View, units: [&Unit; 2], edge: Aspect, charging: bool, backing: [f64; 2]) -> Odds {
    let stand = charging.then(|| when_charged(view, units[1], units[0], edge)).flatten();
    let mut parts = meeting(view, units, edge, (charging, true));
    for (part, share) in parts.iter_mut().zip(backing).filter(|backed| backed.1 > 0.0) {
        part.add_help(view, [part.unit], share);
    }
    whole(view, parts, stand, charging)
}

/// The value to `unit` of each further round of its melee with `enemy`.
pub fn of_next_round(view: &View, unit: &Unit, enemy: &Unit) -> f64 {
    whole(view, face_to_face(view, [unit, enemy], [(0, 0); 2]), None, false).gain
}

/// Friends of `unit` who are fighting `enemy`, or have been ordered to.
pub fn helpers<'a>(view: &'a View, unit: &Unit, enemy: UnitId) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let near = view.friends_near(unit, &view[enemy].body, 2.0 * unit.zone.0.get());
    near.filter(move |friend| friend.edge_on(enemy).is_some())
}

/// The odds of a planned attack, discounted for what friends already in the melee would gain without it.
pub fn of_forecast(view: &View, forecast: &Forecast) -> Odds {
    of_forecast_with(view, forecast, Default::default())
}

/// The same, if on each side this share of these units joins the melee.
pub fn of_forecast_with(view: &View, forecast: &Forecast, coming: [(Vec<&Unit>, f64); 2]) -> Odds {
    let ([unit, enemy], mut parts) = (&forecast.units, estimate::of_forecast(view, forecast));
    parts.iter_mut().zip(coming).for_each(|(part, (units, share))| part.add_help(view, units, share));
    let odds = whole(view, parts, forecast.stand.clone(), unit.charging().is_some());
    let without: f64 = helpers(view, unit, enemy.id).map(|friend| of_next_round(view, friend, enemy)).sum();
    Odds { gain: odds.gain - 0.5 * without, ..odds }
}
