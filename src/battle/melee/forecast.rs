//! What an attack would roll, worked out with the battle's own pools and none of its dice.

use super::{crowd, fighters};
use crate::battle::fatigue::Effort;
use crate::battle::morale::{charge_check, post_melee};
use crate::battle::movement::{Going, MovePlan, Purpose, contact};
use crate::battle::prelude::*;
use crate::rules::checks::Check;
use crate::rules::melee::Pool;
use crate::rules::morale::Verdict;
use crate::rules::round_odds::{self, Party, RoundEnd};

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
        Self::thinned(view, plan, 0)
    }

    /// When fire on the way has killed `lost` of the attackers, but not all.
    pub(super) fn thinned(view: &View, plan: &MovePlan, lost: u32) -> Option<Self> {
        let (mut contact, mut attacker) = (plan.contact?, view[plan.unit].less(lost));
        if lost > 0 {
            let slid = contact::slide(&Going::of(view, &attacker), plan.last(), &view[contact.enemy]);
            contact = slid.unwrap_or(contact);
        }
        attacker.place(contact.pose);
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
        round_odds::losses(unit.troop(), unit.strength(), self.pools[1 - side].as_ref())
    }

    /// Each way that the round can end with its chance, given that it is fought. Pairs of losses no likelier
    /// than `floor` are left out.
    pub fn ends(&self, view: &View, floor: f64) -> Vec<(RoundEnd, f64)> {
        if self.is_duel() {
            return self.duel_ends();
        }
        let parties = [0, 1].map(|side| {
            let unit = &self.units[side];
            let counted = fighters::morale_figures(view, unit);
            let standing = |lost| post_melee::standing(view, &[(unit, counted, lost)]);
            Party::new(unit.troop(), unit.strength(), &self.losses(side), standing)
        });
        let mut ends = round_odds::ends(view.tables(), view.options(), &parties, floor);
        for (end, _) in ends.iter_mut().filter(|_| self.units[1].is_fleeing()) {
            if matches!(end, RoundEnd::FightsOn | RoundEnd::GivesWay(..)) {
                *end = RoundEnd::GivesWay(1, Verdict::Retreats);
            }
        }
        ends
    }

    /// A roll over the number kills, and one equal to it drives back.
    fn duel_ends(&self) -> Vec<(RoundEnd, f64)> {
        let [ours, theirs] = self.units.each_ref().map(|unit| {
            let number = unit.troop().fantastic().map_or(0, |row| row.duel);
            let [touched, dies] = [number, number + 1].map(|least| Check::plain(least).chance());
            (1.0 - touched, touched - dies, dies)
        });
        vec![
            (RoundEnd::FightsOn, ours.0 * theirs.0),
            (RoundEnd::GivesWay(0, Verdict::Back), ours.1 * (1.0 - theirs.2)),
            (RoundEnd::GivesWay(1, Verdict::Back), ours.0 * theirs.1),
            (RoundEnd::Destroyed(0), ours.2 * (1.0 - theirs.2)),
            (RoundEnd::Destroyed(1), theirs.2 * (1.0 - ours.2)),
            (RoundEnd::BothDestroyed, ours.2 * theirs.2),
        ]
    }

    /// As it would be if a fleeing defender turned and fought.
    pub(super) fn rallied(&self, view: &View) -> Self {
        let [attacker, mut defender] = self.units.clone();
        defender.state.nerve.flight = None;
        let table = crowd::joined(view, &[attacker.clone(), defender.clone()]);
        if let Some((pose, ranks)) = contact::turn_to_face(&table, &table[defender.id]) {
            let mut state = defender.state;
            (state.pose, state.ranks) = (pose, ranks.unwrap_or(state.ranks));
            state.engagement.contacts = vec![(attacker.id, Aspect::Front)];
            defender = Unit::new(defender.id, defender.muster, state);
        }
        Self::between(view, attacker, defender)
    }

    /// As it would be if the defender met the charge with one of his own.
    pub fn counter_charged(&self, view: &View) -> Self {
        let [attacker, mut defender] = self.units.clone();
        defender.state.fatigue = Effort::Charge.applied(view, &defender);
        defender.state.activity.charge = Some(Charge::new(attacker.id, Inches::ZERO));
        Self::between(view, attacker, defender)
    }
}
