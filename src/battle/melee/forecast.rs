//! What an attack would roll, worked out with the battle's own pools and none of its dice.

use super::fighters;
use crate::battle::fatigue::Effort;
use crate::battle::morale::{charge_check, post_melee};
use crate::battle::movement::{MovePlan, Purpose};
use crate::battle::prelude::*;
use crate::rules::checks::Check;
use crate::rules::melee::{self, Pool};
use crate::rules::morale::{PostMelee, Verdict};

/// How one round ends, for the attacker (0) and the defender (1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoundEnd {
    FightsOn,
    GivesWay(usize, Verdict),
    Destroyed(usize),
    BothDestroyed,
}

/// The first round between two units, as if they were alone and nobody fell on the way.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The attacker and the defender, in contact.
    pub units: [Unit; 2],
    /// What the defender must roll to stand.
    pub stand: Option<Check>,
    /// None for a unit that is fleeing.
    pub pools: [Option<Pool>; 2],
}

impl Forecast {
    /// For a move that ends in contact.
    pub fn new(view: &View, plan: &MovePlan) -> Option<Self> {
        let contact = plan.contact?;
        let mut attacker = view[plan.unit].at(contact.pose);
        attacker.state.history.moved = Some(view.turn());
        let mut effort =
            (plan.spent > attacker.march().half()).then_some(Effort::Move { uphill: plan.uphill });
        let mut enemy = contact.enemy;
        if let Purpose::Charge { target } = plan.purpose {
            (enemy, effort) = (target, Some(Effort::Charge));
            attacker.state.activity.charge = Some(Charge::new(target, plan.unspent()));
        }
        attacker.state.fatigue = effort.map_or(attacker.fatigue, |effort| effort.applied(view, &attacker));
        let mut defender = view[enemy].clone();
        let edge =
            if enemy == contact.enemy { contact.edge } else { defender.body.edge_toward(&attacker.body) };
        attacker.state.engagement.contacts = vec![(enemy, attacker.body.edge_toward(&defender.body))];
        defender.state.engagement.contacts = vec![(attacker.id, edge)];
        Some(Self::between(view, attacker, defender))
    }

    /// For two units that are in contact.
    pub fn between(view: &View, attacker: Unit, defender: Unit) -> Self {
        let pool = |unit, enemy| {
            fighters::attacks(view, unit, &[enemy]).into_iter().next().map(|attack| attack.pool)
        };
        Self {
            stand: charge_check::against(view, &defender, &attacker),
            pools: [pool(&attacker, &defender), pool(&defender, &attacker)],
            units: [attacker, defender],
        }
    }

    /// Two fantastic figures use their own table, and not these pools.
    pub fn is_duel(&self) -> bool {
        self.units.iter().all(|unit| unit.troop().fantastic().is_some())
    }

    /// The chance of each number of figures that one of the two loses, from none up.
    pub fn losses(&self, side: usize) -> Vec<f64> {
        let unit = &self.units[side];
        if let Some(row) = unit.troop().fantastic().filter(|_| self.is_duel()) {
            let dies = Check::plain(row.duel + 1).chance();
            return vec![1.0 - dies, dies];
        }
        let hits = self.pools[1 - side].as_ref().map_or(vec![1.0], Pool::chances);
        let lost = |hits: u32| melee::losses(unit.troop(), unit.strength(), hits) as usize;
        let mut losses = vec![0.0; lost(hits.len() as u32 - 1) + 1];
        for (hits, chance) in (0..).zip(hits) {
            losses[lost(hits)] += chance;
        }
        losses
    }

    /// Each way that the round can end with its chance, given that the defender stands. Pairs of losses
    /// less likely than `floor` are left out.
    pub fn ends(&self, view: &View, floor: f64) -> Vec<(RoundEnd, f64)> {
        let counted = self.units.each_ref().map(|unit| fighters::morale_figures(view, unit));
        let mut ends = std::collections::BTreeMap::new();
        let theirs = self.losses(1);
        for (our_loss, our_chance) in (0..).zip(self.losses(0)) {
            for (their_loss, their_chance) in
                (0..).zip(&theirs).filter(|(_, chance)| our_chance * **chance > floor)
            {
                let lost = [our_loss, their_loss];
                let sides = [0, 1].map(|side| {
                    post_melee::standing(view, &[(&self.units[side], counted[side], lost[side])])
                });
                for die in 1..=6 {
                    let end = match [0, 1].map(|side| lost[side] >= self.units[side].strength()) {
                        [true, true] => RoundEnd::BothDestroyed,
                        [true, false] => RoundEnd::Destroyed(0),
                        [false, true] => RoundEnd::Destroyed(1),
                        _ if self.units[1].is_fleeing() => RoundEnd::GivesWay(1, Verdict::Retreats),
                        _ => {
                            let result =
                                PostMelee::with_die(view.tables(), view.options(), sides.clone(), Some(die))
                                    .result;
                            let heeded = result.filter(|&(side, _)| !self.units[side].troop().is_lone());
                            heeded.map_or(RoundEnd::FightsOn, |(side, verdict)| {
                                RoundEnd::GivesWay(side, verdict)
                            })
                        }
                    };
                    *ends.entry(end).or_insert(0.0) += our_chance * their_chance / 6.0;
                }
            }
        }
        ends.into_iter().collect()
    }
}
