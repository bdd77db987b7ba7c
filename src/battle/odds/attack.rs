//! The exact chances of an attack from start to finish: the fire on the way, the checks, the round and its morale.

use std::collections::BTreeMap;

use super::forecast::Forecast;
use super::large_melee::{self, LargeMelee};
use crate::battle::core::fire::{self, pass_through, thrown};
use crate::battle::core::melee::fighters;
use crate::battle::core::morale::{casualties, charge_check, fleeing, rally};
use crate::battle::core::prelude::*;
use crate::battle::modules::fantasy::fear;
use crate::battle::modules::{stakes, unnerving};
use crate::rules::morale::MoraleResult::{Retreats, Routs};
use crate::rules::round_odds::RoundEnd;

/// How an attack ends. 0 is the attacker and 1 the defender. If both fail at once, the attacker's failure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// Shot down, or removed for its losses, before any blow.
    Lost(usize),
    /// It fails the cavalry-charge check.
    Breaks(usize),
    Round(RoundEnd),
    /// The defender fails his check for fear.
    Fear,
}

#[derive(Clone, Debug, Default)]
pub struct AttackOdds {
    pub ends: BTreeMap<End, f64>,
    /// Each side's expected total losses, in figures.
    pub mean_losses: [f64; 2],
    /// The chance that the round leaves each side with losses that call for a check, or worse.
    pub shaken: [f64; 2],
}

impl AttackOdds {
    /// The odds for a move that ends in contact, if every unit that can shoot at it does and no other unit joins.
    pub fn of_attack(view: &View, plan: &MovePlan) -> Option<Self> {
        let (mut odds, strength) = (Self::default(), view[plan.unit].strength());
        let volleys = pass_through::against(view, plan);
        let shot = fire::losses(&view[plan.unit], volleys.iter().map(|(_, aim)| &aim.roll));
        for (lost, chance) in (0..).zip(shot).filter(|shot| shot.1 > 0.0) {
            if lost >= strength {
                odds.shot_down(strength, chance);
                continue;
            }
            let [attacker, defender] = Forecast::thinned(view, plan, lost)?.units;
            let aspect = defender.aspect_to(attacker.id);
            let throw = thrown::at_the_end_of(view, plan, [&attacker, &defender], aspect);
            let thrown = (0..).zip(fire::losses(&attacker, throw.as_ref()));
            let with_stakes = thrown.flat_map(|(dead, share)| {
                let impaled = stakes::chances(stakes::on_the_way(view, &attacker.less(dead), plan));
                (dead..).zip(impaled).map(move |(more, chance)| (more, share * chance))
            });
            for (more, share) in with_stakes {
                if lost + more >= strength {
                    odds.shot_down(strength, chance * share);
                } else if share > 0.0 {
                    odds.mean_losses[0] += f64::from(lost + more) * chance * share;
                    let forecast = Forecast::between(view, attacker.less(more), defender.clone());
                    odds.add(view, &forecast, chance * share);
                }
            }
        }
        Some(odds)
    }

    /// For two units that are in contact.
    pub fn of_contact(view: &View, forecast: &Forecast) -> Self {
        let mut odds = Self::default();
        odds.add(view, forecast, 1.0);
        odds
    }

    /// Like `of_contact`, but after the checks before the round have been passed.
    pub fn of_round(view: &View, forecast: &Forecast) -> Self {
        let mut odds = Self::default();
        odds.add_round(view, forecast, LargeMelee::round(view, &forecast.units), 1.0);
        odds
    }

    /// The chance that each of the two flees and is cut off, given where the other units are now.
    pub fn cut_off(&self, view: &View, forecast: &Forecast) -> [f64; 2] {
        let table = large_melee::joined(view, &forecast.units);
        let mut chances = [0.0; 2];
        for (&end, chance) in &self.ends {
            let (side, moves) = match end {
                End::Breaks(side) => (side, charge_check::RETREAT_MOVES),
                End::Round(RoundEnd::GivesWay(side, result @ (Retreats | Routs))) => {
                    (side, result.moves(view.options()))
                }
                _ => continue,
            };
            let unit = &table[forecast.units[side].id];
            if fleeing::would_be_cut_off(&table, unit, fighters::line_of_retreat(&table, unit), moves) {
                chances[side] += chance;
            }
        }
        chances
    }

    fn note(&mut self, end: End, chance: f64) {
        if chance > 0.0 {
            *self.ends.entry(end).or_default() += chance;
        }
    }

    fn shot_down(&mut self, strength: u32, chance: f64) {
        self.note(End::Lost(0), chance);
        self.mean_losses[0] += f64::from(strength) * chance;
    }

    fn add(&mut self, view: &View, forecast: &Forecast, mut chance: f64) {
        let (units, melee) = (&forecast.units, LargeMelee::round(view, &forecast.units));
        let stays = |side: usize| casualties::chance_to_stay(view, &units[side]);
        let chance_of = |check: Option<Check>| check.map_or(1.0, |check| check.chance());
        let dares = |side: usize| chance_of(fear::on_contact(view, &units[side], &units[1 - side]));
        let keeps_nerve =
            |side: usize| chance_of(unnerving::on_meeting(view, &units[side], &units[1 - side]));
        let stands = |side: usize| match &melee {
            Some(melee) => chance_of(melee.stand[side].clone()),
            None => chance_of(charge_check::against(view, &units[side], &units[1 - side])),
        };
        for (end, passes) in [
            (End::Lost(0), dares(0)),
            (End::Fear, dares(1)),
            (End::Lost(0), stays(0) * keeps_nerve(0)),
            (End::Lost(1), stays(1) * keeps_nerve(1)),
            (End::Breaks(0), stands(0)),
            (End::Breaks(1), stands(1)),
        ] {
            self.note(end, chance * (1.0 - passes));
            chance *= passes;
        }
        self.add_round(view, forecast, melee, chance);
    }

    fn add_round(&mut self, view: &View, forecast: &Forecast, melee: Option<LargeMelee>, mut chance: f64) {
        if forecast.units[1].is_fleeing() {
            let turns = f64::from(rally::TURN_AND_FIGHT) / 6.0;
            self.add_round(view, &forecast.rallied(view), None, chance * turns);
            chance *= 1.0 - turns;
        }
        let alone = || {
            let losses = [0, 1].map(|side| forecast.losses(side));
            (forecast.ends_after(view, &losses), losses)
        };
        let (ends, losses) = melee.map_or_else(alone, |melee| (melee.ends, melee.losses));
        ends.into_iter().for_each(|(end, share)| self.note(End::Round(end), chance * share));
        for (side, unit) in forecast.units.iter().enumerate() {
            let mut checked = unit.clone();
            checked.state.morale.checked |= casualties::chance_to_stay(view, unit) < 1.0;
            for (lost, share) in (0..).zip(&losses[side]) {
                self.mean_losses[side] += f64::from(lost) * chance * share;
                if casualties::chance_to_stay(view, &checked.less(lost)) < 1.0 {
                    self.shaken[side] += chance * share;
                }
            }
        }
    }
}
