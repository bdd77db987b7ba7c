//! Rough chances for two single figures who do not fight man to man.

use super::duel_odds::Chances;
use super::prelude::*;
use crate::battle::core::melee::fighters::Attack;
use crate::battle::modules::fantasy::touch;
use crate::rules::fantasy::Stroke;

/// The number of rounds to look ahead.
const ROUNDS: i32 = 3;

/// The share of `foe` that `unit` kills in a round.
fn harm(view: &View, unit: &Unit, foe: &Unit) -> f64 {
    let attack = Attack::new(view, unit, foe, 1, false);
    let by_blows = match (attack.strikes(), attack.dice()) {
        (Some((strike, _)), _) => strike.chance(Stroke::Kills),
        (_, Some(pool)) if foe.troop().fantastic().is_none() => 1.0 - pool.chances()[0],
        // One man alone may get no die, so use his share of what twelve men would roll.
        (_, Some(_)) => {
            worth::hits_as_figures(foe, Attack::new(view, unit, foe, 12, false).pool.mean_kills() / 4.0) / 3.0
        }
        _ => 0.0,
    };
    let by_touch = touch::harm(unit, foe).map_or(0.0, |harm| harm.chance_of_death());
    1.0 - (1.0 - by_blows.min(1.0)) * (1.0 - by_touch)
}

pub fn chances(view: &View, [unit, foe]: [&Unit; 2]) -> Chances {
    let now = [harm(view, unit, foe), harm(view, foe, unit)];
    let rounds: f64 = (0..ROUNDS).map(|round| ((1.0 - now[0]) * (1.0 - now[1])).powi(round)).sum();
    Chances { now, harm: now, in_the_end: now.map(|chance| chance * rounds) }
}
