//! Whether a hero goes about with a unit, adding to its dice, or by himself.

use super::appraisal::Appraisal;
use super::places::Place;
use crate::ai::captain::prelude::*;

/// The value of a hero's +1, as a share of the unit's value: in melee, and out of it.
const INSPIRING: [f64; 2] = [0.4, 0.2];

/// Chooses between accompanying a unit and `alone`, the hero's best position by himself.
pub fn choose(appraisal: &Appraisal, alone: Scored) -> Scored {
    let Briefing { view, unit, .. } = appraisal.briefing;
    if unit.troop().inspires().is_none() || unit.troop().caster().is_some() || unit.wings().is_some() {
        return alone;
    }
    let is_taken = |host: &Unit| {
        view.army(unit.side()).any(|other| other.id != unit.id && other.allegiance.company == Some(host.id))
    };
    let hosts = view.army(unit.side()).filter(|host| {
        host.troop().has_ranks() && !host.is_fleeing() && !host.is_hidden() && !is_taken(host)
    });
    let ways = hosts.filter(|host| host.body.is_within(&unit.body, unit.march().get())).filter_map(|host| {
        let gain = worth::of(host) * INSPIRING[usize::from(!host.in_melee())];
        if unit.allegiance.company == Some(host.id) {
            let stays = appraisal.scores(&Place::current(view, unit)).total().max(0.0);
            return Some((gain + stays, Choice::new(None, Why::Company(host.id))));
        }
        let route = Route::to(host.body.center);
        let (order, plan) = moves::march(view, unit, route, unit.move_left(view.options()))?;
        let there =
            (plan.joins == Some(host.id)).then(|| appraisal.scores(&Place::after(view, unit, &plan)))?;
        Some((gain + there.total(), Choice::new(order, Why::Company(host.id))))
    });
    highest(ways).filter(|way| way.0 > alone.0).unwrap_or(alone)
}
