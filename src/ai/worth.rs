//! What units, losses and shots are worth, in army points.

use crate::battle::core::fire::{Aim, Shooting, blast, pass_through};
use crate::battle::{MovePlan, Unit, View};
use crate::rules::ability::DiesTo;
use crate::rules::checks::{self, Check, Losses};
use crate::scenario::{Side, UnitId};

/// A commander costs nothing, but his loss shakes the whole army.
const COMMANDER: f64 = 90.0;
/// The share of its worth that a unit loses by having lost all that it can bear.
const WEAR: f64 = 0.35;

/// What is left of a unit.
pub fn of(unit: &Unit) -> f64 {
    match unit.man() {
        _ if unit.presence.illusory => 1.0,
        // In a skirmish every death counts toward a morale check, whoever it is.
        Some(man) => 2.0 + unit.troop().points / 2.0 + f64::from(u8::from(man.leader)),
        None if unit.troop().is_commander() => COMMANDER,
        None => unit.spec.worth(unit.strength()),
    }
}

/// The figures that so many hits are as good as, with something for wounds that will tell later.
pub fn felled(unit: &Unit, hits: f64) -> f64 {
    match unit.troop().fantastic().map(|row| row.dies_to) {
        None => hits,
        Some(DiesTo::Nothing) => 0.0,
        Some(DiesTo::InAll(each)) => {
            hits / f64::from(each.saturating_sub(unit.injuries.wounds).max(1)).midpoint(f64::from(each))
        }
        Some(DiesTo::AtOnce(each)) => (hits / f64::from(each)).powi(3).min(1.0),
    }
}

/// The chance that a template kills the figure at which it is called. What scatters seldom hits one by himself.
pub fn of_a_blast_at(view: &View, thrower: &Unit, target: &Unit) -> f64 {
    let harm = blast::Called::new(view, thrower, target.body.center).harm(target, &target.body);
    let dies = harm.filter(|_| !target.troop().is_commander()).map_or(0.0, |harm| harm.chance_of_death());
    if target.troop().is_lone() && blast::scatters(view, blast::kind(thrower)) { 0.3 * dies } else { dies }
}

/// What is left of a side's units that are hidden from whoever is looking.
pub fn of_the_unseen(view: &View, side: Side) -> f64 {
    let unseen = view.starting_units(side).filter(|unit| unit.presence.unknown.is_some());
    unseen.map(|unit| (unit.tactics().worth)(unit, unit.spec.figures - unit.lost())).sum()
}

/// What a unit stands to lose.
#[derive(Clone, Copy)]
pub struct UnitValue<'a> {
    unit: &'a Unit,
    per_figure: f64,
    lone: bool,
    /// What it can still be counted on for.
    pub whole: f64,
}

impl<'a> UnitValue<'a> {
    pub fn of(unit: &'a Unit) -> Self {
        let per_figure = of(unit) / f64::from(unit.strength().max(1));
        let unit_value = Self { unit, per_figure, lone: unit.troop().is_lone(), whole: 0.0 };
        Self { whole: unit_value.left_after(0), ..unit_value }
    }

    /// With the risk of losing the rest to excess casualties.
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

    /// Of losing so many figures on average.
    pub fn cost(&self, figures: f64) -> f64 {
        if figures <= 0.0 {
            return 0.0;
        }
        let (fewer, part) = (figures as u32, figures - f64::from(figures as u32));
        self.whole - self.left_after(fewer) * (1.0 - part) - self.left_after(fewer + 1) * part
    }
}

/// A volley at a unit that is expected to lose `already` to others.
pub fn of_volley(target: &Unit, volley: &Shooting, already: f64) -> f64 {
    if let Shooting::Wounding(..) = volley {
        return of(target) * volley.harm().min(1.0) * (1.0 - already).max(0.0);
    } else if volley.takes_the_turn() {
        return UnitValue::of(target).cost(volley.mean_kills());
    } else if target.troop().fantastic().is_some() {
        let [before, after] = [already, already + volley.mean_kills()]
            .map(|hits| UnitValue::of(target).cost(felled(target, hits)));
        return after - before;
    } else if let Shooting::Single(_) = volley {
        return of(target)
            * volley.mean_kills()
            * (1.0 - already)
            * if volley.is_at_horse() { 0.5 } else { 1.0 };
    }
    let unit_value = UnitValue::of(target);
    let after = volley.chances().into_iter().zip(0..);
    after.map(|(chance, kills)| chance * unit_value.cost(already + f64::from(kills))).sum::<f64>()
        - unit_value.cost(already)
}

/// What pass-through fire is expected to cost a move.
pub fn of_fire_on_the_way(view: &View, plan: &MovePlan) -> f64 {
    let shots = pass_through::against(view, plan);
    UnitValue::of(&view[plan.unit]).cost(fallen(&view[plan.unit], &shots))
}

/// The figures that these shots kill, on average.
pub fn fallen(target: &Unit, shots: &[(UnitId, Aim)]) -> f64 {
    let mean = |outright: bool| {
        shots
            .iter()
            .map(|shot| &shot.1.roll)
            .filter(|roll| roll.takes_the_turn() == outright)
            .map(Shooting::mean_kills)
            .sum::<f64>()
    };
    mean(true) + felled(target, mean(false))
}
