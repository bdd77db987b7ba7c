//! What an attack would roll, built from the battle's own dice pools without rolling them.

use super::large_melee;
use super::round::{self, Precision};
use crate::battle::core::melee::fighters;
use crate::battle::core::morale::charge_check;
use crate::battle::core::prelude::*;
use crate::battle::modules::fantasy::touch;
use crate::battle::scale::mass::{contact, post_melee};
use crate::rules::fantasy::{Strike, Stroke};
use crate::rules::round_odds::{RoundEnd, RoundSide};

/// The first round between two units, as if they were alone and nobody fell on the way.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The attacker and the defender, in contact.
    pub units: [Unit; 2],
    /// What the defender must roll to stand.
    pub stand: Option<Check>,
    /// None for a unit that is fleeing, or does not use the melee table.
    pub pools: [Option<Pool>; 2],
    /// The further pools when either unit is mixed.
    pub other_pools: [Vec<Pool>; 2],
    /// The rolls of 2d6 that each makes in place of a pool, and how many.
    pub strikes: [Option<(Strike, u32)>; 2],
}

impl Forecast {
    /// For a move that ends in contact.
    pub fn new(view: &View, plan: &MovePlan) -> Option<Self> {
        Self::thinned(view, plan, 0)
    }

    /// The forecast if fire on the way kills `lost` of the attackers, but not all.
    pub fn thinned(view: &View, plan: &MovePlan, lost: u32) -> Option<Self> {
        let (mut contact, mut attacker) = (plan.contact?, view[plan.unit].less(lost));
        if lost > 0 {
            contact = contact::as_it_now_is(view, &attacker.at(plan.last()), contact).unwrap_or(contact);
        }
        attacker.place(contact.pose);
        attacker.state.presence.aloft = view[contact.enemy].is_aloft();
        attacker.state.history.moved = Some(view.turn());
        let mut effort = plan.effort();
        let mut enemy = contact.enemy;
        if let Purpose::Charge { target } = plan.purpose {
            (enemy, effort) = (target, Some(Effort::Charge));
            attacker.state.activity.charge = Some(Charge::new(target, plan.run_on()));
        }
        attacker.state.fatigue = effort.map_or(attacker.fatigue, |effort| effort.applied(view, &attacker));
        let mut defender = view[enemy].clone();
        let edge =
            if enemy == contact.enemy { contact.edge } else { defender.body.edge_toward(&attacker.body) };
        attacker.state.engagement.contacts.clear();
        attacker.state.engagement.note_attack(&attacker.body, &defender);
        defender.state.engagement.contacts.clear();
        defender.state.engagement.note(attacker.id, edge, contact.as_front);
        Some(Self::between(view, attacker, defender))
    }

    /// For two units that are in contact.
    pub fn between(view: &View, attacker: Unit, defender: Unit) -> Self {
        let all = [[&attacker, &defender], [&defender, &attacker]]
            .map(|[unit, enemy]| fighters::attacks(view, unit, &[enemy]));
        let attacks = all.each_ref().map(|attacks| attacks.first());
        let others = |attacks: &Vec<fighters::Attack>| {
            attacks.iter().skip(1).filter(|it| !it.lapping).filter_map(|it| it.dice().cloned()).collect()
        };
        Self {
            stand: charge_check::against(view, &defender, &attacker),
            pools: attacks.each_ref().map(|attack| attack.as_ref()?.dice().cloned()),
            other_pools: all.each_ref().map(others),
            strikes: attacks
                .each_ref()
                .map(|attack| attack.as_ref()?.strikes().map(|(strike, count)| (strike.clone(), count))),
            units: [attacker, defender],
        }
    }

    /// The chance of each number of figures that one of the two loses, from none up.
    pub fn losses(&self, side: usize) -> Vec<f64> {
        let (unit, enemy) = (&self.units[side], &self.units[1 - side]);
        let strikes = self.strikes[1 - side]
            .iter()
            .flat_map(|(strike, count)| std::iter::repeat_n(strike.chance(Stroke::Kills), *count as usize));
        let touches = touch::victims(enemy, unit).into_iter().map(|victim| victim.2.chance_of_death());
        round::losses(
            unit,
            self.pools[1 - side].iter().chain(&self.other_pools[1 - side]),
            strikes.chain(touches),
        )
    }

    /// The chance that one of the two is driven back, if he lives.
    fn driven_back(&self, side: usize) -> f64 {
        let Some((strike, count)) = &self.strikes[1 - side] else { return 0.0 };
        let lives = 1.0 - strike.chance(Stroke::Kills);
        if lives > 0.0 { 1.0 - (strike.chance(Stroke::Nothing) / lives).powi(*count as i32) } else { 0.0 }
    }

    /// Each way that the round can end with its chance, given that it is fought.
    pub fn ends(&self, view: &View) -> Vec<(RoundEnd, f64)> {
        self.ends_after(view, &[0, 1].map(|side| self.losses(side)))
    }

    /// Like `ends`, given each side's `losses`.
    pub(super) fn ends_after(&self, view: &View, losses: &[Vec<f64>; 2]) -> Vec<(RoundEnd, f64)> {
        let side = |side: usize| {
            let unit = &self.units[side];
            let counted = fighters::morale_figures(view, unit);
            let score = |lost| post_melee::score(view, &[(unit, counted, lost)]);
            RoundSide::new(unit.troop(), unit.strength(), &losses[side], score)
        };
        // Only other morale systems look at the rest of the table, and copying it is slow.
        let joined = (!view.options().has_chainmail_morale()).then(|| large_melee::joined(view, &self.units));
        let (table, units) = (joined.as_ref().unwrap_or(view), self.units.each_ref());
        let sides = || Some([0, 1].map(side));
        let mut ends = round::ends(table, units, losses, Precision::EXACT, sides).unwrap_or_default();
        let [ours, theirs] = [0, 1].map(|side| self.driven_back(side));
        if let Some(at) =
            ends.iter().position(|end| end.0 == RoundEnd::FightsOn).filter(|_| ours + theirs > 0.0)
        {
            let chance = ends[at].1;
            ends[at].1 *= (1.0 - ours) * (1.0 - theirs);
            ends.push((RoundEnd::GivesWay(0, MoraleResult::Back), chance * ours));
            ends.push((RoundEnd::GivesWay(1, MoraleResult::Back), chance * (1.0 - ours) * theirs));
        }
        for (end, _) in ends.iter_mut().filter(|_| self.units[1].is_fleeing()) {
            if matches!(end, RoundEnd::FightsOn | RoundEnd::GivesWay(..)) {
                *end = RoundEnd::GivesWay(1, MoraleResult::Retreats);
            }
        }
        ends
    }

    /// The forecast if a fleeing defender turns and fights.
    pub fn rallied(&self, view: &View) -> Self {
        let [attacker, mut defender] = self.units.clone();
        defender.state.morale.fleeing = None;
        let table = large_melee::joined(view, &[attacker.clone(), defender.clone()]);
        if let Some((pose, ranks)) = contact::turn_to_face(&table, &table[defender.id]) {
            let mut state = defender.state;
            (state.pose, state.ranks) = (pose, ranks.unwrap_or(state.ranks));
            state.engagement.contacts = vec![(attacker.id, Aspect::Front)];
            defender = Unit::new(defender.id, defender.spec, state);
        }
        Self::between(view, attacker, defender)
    }

    /// The forecast if the defender counter-charges.
    pub fn counter_charged(&self, view: &View) -> Self {
        let [attacker, mut defender] = self.units.clone();
        defender.state.fatigue = Effort::Charge.applied(view, &defender);
        defender.state.activity.charge = Some(Charge::new(attacker.id, Inches::ZERO));
        Self::between(view, attacker, defender)
    }
}
