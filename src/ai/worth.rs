//! What units, losses and shots are worth, in army points.

use super::prelude::*;
use crate::battle::core::fire::{Aim, Shooting, blast, missile, pass_through};
use crate::rules::ability::DiesTo;
use crate::rules::checks::{self, Check, Losses};

/// A commander's worth. He costs no points, but his loss makes the whole army check morale.
const COMMANDER: f64 = 90.0;
/// The multiple of its worth that a unit has if a victory condition names it.
const NAMED_IN_A_GOAL: f64 = 3.0;
/// The share of its worth that a unit is discounted by when it has taken all the losses that it can survive.
const WEAR: f64 = 0.35;

/// The value of a unit's remaining figures.
pub fn of(unit: &Unit) -> f64 {
    let worth = match unit.man() {
        _ if unit.presence.illusory => 1.0,
        // In a skirmish every death counts toward a morale check, whoever it is.
        Some(man) => 2.0 + unit.troop().points / 2.0 + f64::from(man.leader),
        None if unit.spec.is_sub_commander => COMMANDER / 2.0,
        None if unit.troop().is_commander() => COMMANDER,
        None => unit.spec.worth(unit.strength()),
    };
    if unit.spec.is_named_in_a_goal { NAMED_IN_A_GOAL * worth } else { worth }
}

/// Converts hits to an equivalent number of figures, with partial credit for wounds that do not kill.
pub fn hits_as_figures(unit: &Unit, hits: f64) -> f64 {
    match unit.troop().fantastic().map(|row| row.dies_to) {
        None => hits,
        Some(DiesTo::Nothing) => 0.0,
        Some(DiesTo::InAll(each)) => {
            hits / f64::from(each.saturating_sub(unit.injuries.wounds).max(1)).midpoint(f64::from(each))
        }
        Some(DiesTo::AtOnce(each)) => (hits / f64::from(each)).powi(3).min(1.0),
    }
}

/// The chance that a template kills the figure it is aimed at. A scattering shot seldom hits a lone figure.
pub fn of_a_blast_at(view: &View, thrower: &Unit, target: &Unit) -> f64 {
    let harm = blast::Called::new(view, thrower, target.body.center).harm(target, &target.body);
    let dies = harm.filter(|_| !target.troop().is_commander()).map_or(0.0, |harm| harm.chance_of_death());
    if target.troop().is_lone() && blast::scatters(view, blast::kind(thrower)) { 0.3 * dies } else { dies }
}

/// The remaining value of a side's units that are hidden from the viewer.
pub fn of_the_unseen(view: &View, side: Side) -> f64 {
    let unseen = view.starting_units(side).filter(|unit| unit.presence.unknown.is_some());
    unseen.map(|unit| (unit.tactics().worth)(unit, unit.spec.figures - unit.lost())).sum()
}

/// A unit's value, and what losses would cost it.
#[derive(Clone, Copy)]
pub struct UnitValue<'a> {
    unit: &'a Unit,
    per_figure: f64,
    lone: bool,
    /// Its current value, allowing for its losses so far.
    pub whole: f64,
}

impl<'a> UnitValue<'a> {
    pub fn of(unit: &'a Unit) -> Self {
        let per_figure = of(unit) / f64::from(unit.strength().max(1));
        let unit_value = Self { unit, per_figure, lone: unit.troop().is_lone(), whole: 0.0 };
        Self { whole: unit_value.left_after(0), ..unit_value }
    }

    /// Its value after losing `figures` more, allowing for the risk of removal for excess casualties.
    pub fn left_after(&self, figures: u32) -> f64 {
        let unit = self.unit;
        let left = self.per_figure * f64::from(unit.strength().saturating_sub(figures));
        if self.lone {
            return left;
        }
        let (troop, lost, began) = (unit.troop(), unit.lost() + figures, unit.spec.figures);
        let Some(check) = unit.spec.ratings.casualty_check else {
            return left * (1.0 - WEAR * f64::from(lost) / f64::from(began));
        };
        let stays = match checks::weigh_losses(troop, lost, began, check) {
            Losses::Ruinous => return 0.0,
            Losses::Excess if !unit.morale.checked => Check::chance_of(troop.morale.needs),
            _ => 1.0,
        };
        left * stays * (1.0 - WEAR * f64::from(lost * troop.morale.one_in) / f64::from(2 * began))
    }

    /// The value lost with `figures` casualties, interpolating for a fraction.
    pub fn cost(&self, figures: f64) -> f64 {
        if figures <= 0.0 {
            return 0.0;
        }
        let (fewer, part) = (figures as u32, figures - f64::from(figures as u32));
        self.whole - self.left_after(fewer) * (1.0 - part) - self.left_after(fewer + 1) * part
    }
}

/// The value of a volley at a unit that is `already` expected to lose that many figures to other shots.
pub fn of_volley(target: &Unit, volley: &Shooting, already: f64) -> f64 {
    if let Shooting::Wounding(..) = volley {
        return of(target) * volley.harm().min(1.0) * (1.0 - already).max(0.0);
    } else if volley.takes_the_turn() {
        return UnitValue::of(target).cost(volley.mean_kills());
    } else if target.troop().fantastic().is_some() {
        let [before, after] = [already, already + volley.mean_kills()]
            .map(|hits| UnitValue::of(target).cost(hits_as_figures(target, hits)));
        return after - before;
    } else if let Shooting::Single(_) = volley {
        let share = if volley.is_at_horse() { 0.5 } else { 1.0 };
        return of(target) * volley.mean_kills() * (1.0 - already) * share;
    }
    let unit_value = UnitValue::of(target);
    let after = volley.chances().into_iter().zip(0..);
    after.map(|(chance, kills)| chance * unit_value.cost(already + f64::from(kills))).sum::<f64>()
        - unit_value.cost(already)
}

/// The value and target of `unit`'s best volley from where it stands.
pub fn best_volley(view: &View, unit: &Unit) -> Option<(f64, UnitId)> {
    highest(missile::targets(view, unit).map(|(target, aim)| (of_volley(target, &aim.roll, 0.0), target.id)))
}

/// What pass-through fire is expected to cost a move.
pub fn of_fire_on_the_way(view: &View, plan: &MovePlan) -> f64 {
    let shots = pass_through::against(view, plan);
    UnitValue::of(&view[plan.unit]).cost(fallen(&view[plan.unit], &shots))
}

/// The figures that these shots kill, on average.
pub fn fallen(target: &Unit, shots: &[(UnitId, Aim)]) -> f64 {
    let mean = |outright: bool| {
        let rolls = shots.iter().map(|shot| &shot.1.roll);
        rolls.filter(|roll| roll.takes_the_turn() == outright).map(Shooting::mean_kills).sum::<f64>()
    };
    mean(true) + hits_as_figures(target, mean(false))
}
