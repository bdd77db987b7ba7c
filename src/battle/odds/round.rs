//! The chances of one round of melee. Every other file of odds calls these.

use super::morale;
use crate::battle::core::prelude::*;
use crate::rules::round_odds::{self, RoundEnd, RoundSide};
use crate::rules::{regrouped, sum_of};

/// The chance of each number of figures that `unit` loses, from none up. `outright` has the chance of each roll that
/// kills one figure by itself.
pub fn losses<'a>(
    unit: &Unit,
    pools: impl IntoIterator<Item = &'a Pool>,
    outright: impl IntoIterator<Item = f64>,
) -> Vec<f64> {
    let by_dice = round_odds::losses(unit.troop(), (unit.strength(), unit.injuries.wounds), pools);
    let all = outright.into_iter().fold(by_dice, |sum, dies| sum_of(&sum, &[1.0 - dies, dies]));
    regrouped(&all, |lost| lost.min(unit.strength()))
}

/// How exactly to work out the ends of a round.
#[derive(Clone, Copy)]
pub struct Precision {
    /// Pairs of losses that are no likelier than this are left out.
    pub floor: f64,
    /// The two units are where they would fight, so their surroundings count.
    pub placed: bool,
}

impl Precision {
    pub const EXACT: Self = Self { floor: 0.0, placed: true };
}

/// Each way that the round can end, with its chance. `sides` gives the scores for Chainmail's post-melee morale.
pub fn ends(
    view: &View,
    units: [&Unit; 2],
    losses: &[Vec<f64>; 2],
    precision: Precision,
    sides: impl FnOnce() -> Option<[RoundSide; 2]>,
) -> Option<Vec<(RoundEnd, f64)>> {
    Some(match view.options().has_chainmail_morale() {
        true => round_odds::ends(view.tables(), view.options(), &sides()?, precision.floor),
        false => morale::ends(view, units, losses, precision.placed),
    })
}
