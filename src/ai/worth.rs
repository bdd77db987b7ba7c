//! What losses, shots and fights are worth, in army points.

use crate::battle::fire::missile::{self, Shooting};
use crate::battle::fire::pass_through;
use crate::battle::melee::forecast::Forecast;
use crate::battle::movement::MovePlan;
use crate::battle::{Unit, View};
use crate::rules::checks::{self, Check, Losses};
use crate::rules::melee::{self, Fighter, Pool};
use crate::rules::morale::Verdict;
use crate::rules::round_odds::RoundEnd;

/// A commander costs nothing, but his loss shakes the whole army.
const COMMANDER: f64 = 60.0;
/// Outcomes rarer than this are not worth the time to weigh.
const NEGLIGIBLE: f64 = 0.003;

/// What is left of a unit.
pub fn of(unit: &Unit) -> f64 {
    match unit.man() {
        // In a skirmish every death counts toward a morale check, whoever it is.
        Some(man) => 2.0 + unit.troop().points / 2.0 + f64::from(u8::from(man.leader)),
        None if unit.troop().is_commander() => COMMANDER,
        None => unit.muster.worth(unit.strength()),
    }
}

/// Losing `figures` more, with the risk of losing the rest to excess casualties.
pub fn of_losses(unit: &Unit, figures: f64) -> f64 {
    let whole = |figures: u32| {
        let figures = figures.min(unit.strength());
        let fallen = of(unit) * f64::from(figures) / f64::from(unit.strength().max(1));
        let goes = match checks::weigh_losses(unit.troop(), unit.lost() + figures, unit.muster.figures) {
            _ if figures == 0 => 0.0,
            Losses::Ruinous => 1.0,
            Losses::Excess if !unit.nerve.checked => 1.0 - Check::plain(unit.troop().morale.needs).chance(),
            _ => 0.0,
        };
        fallen + goes * (of(unit) - fallen)
    };
    whole(figures as u32) * (1.0 - figures.fract()) + whole(figures as u32 + 1) * figures.fract()
}

/// A volley at a unit that is expected to lose `already` to others.
pub fn of_volley(target: &Unit, volley: &Shooting, already: f64) -> f64 {
    if target.body.round {
        return of(target)
            * volley.mean_kills()
            * (1.0 - already)
            * if volley.is_at_horse() { 0.5 } else { 1.0 };
    }
    let after = volley
        .chances()
        .into_iter()
        .zip(0..)
        .map(|(chance, kills)| chance * of_losses(target, already + f64::from(kills)));
    after.sum::<f64>() - of_losses(target, already)
}

/// The best volley that a unit has from where it stands.
pub fn of_best_volley(view: &View, unit: &Unit) -> f64 {
    missile::targets(view, unit).map(|(target, aim)| of_volley(target, &aim.roll, 0.0)).fold(0.0, f64::max)
}

/// What pass-through fire is expected to cost a move.
pub fn of_fire_on_the_way(view: &View, plan: &MovePlan) -> f64 {
    of_losses(
        &view[plan.unit],
        pass_through::against(view, plan).iter().map(|(_, aim)| aim.roll.mean_kills()).sum(),
    )
}

/// What the attacker gains by one round, less what he loses.
pub fn of_fight(view: &View, forecast: &Forecast) -> f64 {
    let [ours, theirs] = &forecast.units;
    if theirs.troop().is_commander() {
        return COMMANDER;
    }
    let toll = |side: usize| {
        let losses = forecast.losses(side).into_iter().zip(0..);
        losses.map(|(chance, lost)| chance * of_losses(&forecast.units[side], f64::from(lost))).sum::<f64>()
    };
    let left = [of(ours) - toll(0), of(theirs) - toll(1)];
    let share = |verdict| match verdict {
        Verdict::BackHalf | Verdict::Back => 0.05,
        Verdict::Retreats => 0.35,
        Verdict::Routs => 0.55,
        Verdict::Surrenders => 1.0,
    };
    let morale = forecast.ends(view, NEGLIGIBLE).into_iter().map(|(end, chance)| match end {
        RoundEnd::GivesWay(side, verdict) => chance * share(verdict) * [-left[0], left[1]][side],
        _ => 0.0,
    });
    let stands = forecast.stand.as_ref().map_or(1.0, Check::chance);
    stands * (toll(1) - toll(0) + morale.sum::<f64>())
        + (1.0 - stands) * share(Verdict::Retreats) * of(theirs)
}

/// A rough, quick `of_fight` for `unit` charging the front of `enemy` some day.
pub fn of_matchup(view: &View, unit: &Unit, enemy: &Unit) -> f64 {
    if enemy.troop().is_commander() {
        return COMMANDER;
    }
    let toll = |by: &Unit, at: &Unit, charging| {
        let figures = if at.troop().is_lone() {
            by.strength().min(14)
        } else {
            by.layout.files.min(at.layout.files + 1)
        };
        let fighter = Fighter { charging, tired: by.is_tired(), ..Fighter::fresh(by.troop()) };
        let pool = Pool::new(view.tables(), view.options(), figures, &fighter, &Fighter::fresh(at.troop()));
        let hits =
            if by.is_fleeing() { 0.0 } else { f64::from(pool.dice) * f64::from(7 - pool.kills_on()) / 6.0 };
        let figures_per_hit = f64::from(melee::losses(at.troop(), u32::MAX, 12)) / 12.0;
        of_losses(at, hits * figures_per_hit)
    };
    let weight = |unit: &Unit| {
        f64::from(unit.strength().min(3 * unit.layout.files) * unit.troop().rating(view.options()))
    };
    let edge = ((weight(unit) - weight(enemy)) / 150.0).clamp(-0.5, 0.5);
    let loser = if edge > 0.0 { enemy } else { unit };
    toll(unit, enemy, true) - toll(enemy, unit, false)
        + if loser.troop().is_lone() { 0.0 } else { edge * of(loser) }
}
