//! The coming round of a melee that has more than two units in it.

use super::round::{self, Precision};
use crate::battle::core::melee::fighters;
use crate::battle::core::morale::charge_check;
use crate::battle::core::prelude::*;
use crate::battle::scale::mass::round::Round;
use crate::battle::scale::mass::{contact, post_melee};
use crate::rules::round_odds::{RoundEnd, RoundSide};

/// The most combinations of one side's losses to enumerate. More would make a preview lag.
const MOST_WAYS: usize = 20_000;

/// Each pair is the attacker's and then the defender's.
#[derive(Clone, Debug)]
pub struct LargeMelee {
    pub others: Vec<UnitId>,
    /// What the two roll against each other.
    pub pools: [Option<Pool>; 2],
    /// The hardest check that each must pass to stand.
    pub stand: [Option<Check>; 2],
    /// The chance of each number of figures that each loses, to all its enemies.
    pub losses: [Vec<f64>; 2],
    /// How the round can end for the two sides, with the chances.
    pub ends: Vec<(RoundEnd, f64)>,
}

/// A copy of `view` with these two units substituted, and the attacker in contact with every enemy that it touches.
pub fn joined(view: &View, [attacker, defender]: &[Unit; 2]) -> View {
    let mut table = view.clone();
    table.units.set(attacker.clone());
    table.units.set(defender.clone());
    for &(enemy, edge) in
        view[defender.id].engagement.contacts.iter().filter(|it| defender.edge_on(it.0).is_none())
    {
        let as_front = view[defender.id].side_on(enemy) == Some(Aspect::Front);
        table.units.change(defender.id, |it| it.state.engagement.note(enemy, edge, as_front));
    }
    let began = view[attacker.id].pose.front;
    let met =
        Contact { enemy: defender.id, edge: Aspect::Front, pose: attacker.pose, began, as_front: false };
    let others = contact::all_touched(view, attacker, met).split_off(1);
    for touch in others.into_iter().filter(|touch| attacker.edge_on(touch.enemy).is_none()) {
        table
            .units
            .change(attacker.id, |it| it.state.engagement.note_attack(&attacker.body, &view[touch.enemy]));
        table
            .units
            .change(touch.enemy, |it| it.state.engagement.note(attacker.id, touch.edge, touch.as_front));
    }
    table
}

impl LargeMelee {
    /// Assumes the others stand and nobody laps round. `None` if the two are alone, or with fleeing units or a duel.
    pub fn round(view: &View, pair: &[Unit; 2]) -> Option<Self> {
        let ids = pair.each_ref().map(|unit| unit.id);
        let company = |enemy: &Unit| enemy.id != ids[1] && enemy.body.touches(&pair[0].body);
        if view[ids[1]].foes().all(|foe| foe == ids[0])
            && !view.enemies_near(&pair[0], pair[0].body, 0.0).any(company)
        {
            return None;
        }
        let table = &joined(view, pair);
        let units: Vec<_> =
            Round::around(table, &table[ids[0]]).units.into_iter().map(|id| &table[id]).collect();
        let is_unusual = |unit: &&Unit| {
            unit.is_fleeing() || unit.troop().touch().is_some() || table.melee_side(unit) != unit.side()
        };
        if units.iter().any(is_unusual) || units.iter().filter(|unit| unit.troop().is_lone()).count() > 1 {
            return None;
        }
        let enemies = |unit: &Unit| {
            units.iter().copied().filter(|other| unit.edge_on(other.id).is_some()).collect::<Vec<_>>()
        };
        let attacks = units.iter().flat_map(|unit| fighters::attacks(table, unit, &enemies(unit)));
        let attacks = fighters::pooled(table, attacks);
        attacks.iter().all(|attack| attack.dice().is_some()).then_some(())?;
        let losses = |unit: &Unit| {
            let pools = attacks.iter().filter(|attack| attack.enemy == unit.id).map(|attack| &attack.pool);
            round::losses(unit, pools, [])
        };
        let [ours, theirs] = ids.map(|id| {
            let side: Vec<_> = units.iter().filter(|unit| unit.side() == table[id].side()).collect();
            let (unit_losses, counted): (Vec<_>, Vec<_>) =
                side.iter().map(|unit| (losses(unit), fighters::morale_figures(table, unit))).unzip();
            let member = |at: usize| (side[at].troop(), side[at].strength(), &unit_losses[at][..]);
            let members: Vec<_> = (0..side.len()).map(member).collect();
            RoundSide::of_several(&members, MOST_WAYS, |lost| {
                let parts: Vec<_> = (0..side.len()).map(|at| (*side[at], counted[at], lost[at])).collect();
                post_melee::score(table, &parts)
            })
        });
        let pool = |by, at| {
            let mut against = attacks.iter().filter(|attack| attack.enemy == at && !attack.lapping);
            Some(against.find(|attack| attack.unit == by || attack.with.contains(&by))?.pool.clone())
        };
        let stand = |id: UnitId| {
            let checks =
                table[id].foes().filter_map(|foe| charge_check::against(table, &table[id], &table[foe]));
            checks.max_by_key(Check::natural)
        };
        let fighting = ids.map(|id| &table[id]);
        let losses = fighting.map(losses);
        Some(Self {
            others: units.iter().map(|unit| unit.id).filter(|id| !ids.contains(id)).collect(),
            pools: [pool(ids[0], ids[1]), pool(ids[1], ids[0])],
            stand: ids.map(stand),
            ends: round::ends(table, fighting, &losses, Precision::EXACT, || Some([ours?, theirs?]))?,
            losses,
        })
    }
}
