//! The computer's part in Day of Battle: whom to harass.

use crate::ai::modules::ModuleTactics;
use crate::ai::prelude::*;
use crate::battle::modules::day_of_battle::{self, advance, harassing};
use crate::battle::odds::forecast::Forecast;
use crate::rules::morale::MoraleResult;
use crate::rules::variants::day_of_battle::Reading;

/// A call is kept if the unit gives way, so it is worth making at any fair chance of that.
const FAIR_CHANCE: f64 = 0.35;

pub struct Tactics;

impl ModuleTactics for Tactics {
    fn extra_order(view: &View, side: Side) -> Option<(Order, Why)> {
        drive_back(view, side).or_else(|| send_in(view, side))
    }

    fn possible_extra_orders(view: &View, side: Side) -> Option<Vec<Order>> {
        Some(harassing::marks(view, side).into_iter().map(|mark| Order::Harass(mark.0.id)).collect())
    }

    fn share_kept(unit: &Unit) -> Option<f64> {
        let condition = unit.modules.day_of_battle;
        if condition.broken && unit.is_fleeing() { Some(0.1) } else { condition.disordered.then_some(0.85) }
    }

    /// A Fail costs a figure and disorders the unit. A Break costs nearly the whole unit.
    fn share_lost(view: &View, result: MoraleResult) -> Option<f64> {
        let share = match result {
            MoraleResult::Back => 0.2,
            MoraleResult::Routs => 0.95,
            _ => return None,
        };
        day_of_battle::is_played(view).then_some(share)
    }
}

/// After movement, harasses a fresh friendly unit that is certain to Advance into a favorable melee. That spends no
/// call, so it is repeated while the unit is fresh and has such a melee.
fn send_in(view: &View, side: Side) -> Option<(Order, Why)> {
    view.decision.as_ref().filter(|decision| decision.question == Question::Harass)?;
    let cause = harassing::cause(view, side);
    let charges = harassing::marks(view, side).into_iter().filter_map(|(unit, _)| {
        let is_fit = unit.side() == side && !unit.is_tired() && !unit.is_shooter();
        (is_fit && day_of_battle::test(view, unit, cause).chance(Reading::Advance) == 1.0).then_some(())?;
        let forecast = Forecast::new(view, &advance::plan(view, unit, cause).ok()?)?;
        Some((matchup::of_forecast(view, &forecast).gain, unit.id))
    });
    let (_, unit) = highest(charges.filter(|&(gain, _)| gain > 0.0))?;
    Some((Order::Harass(unit), Why::SendIn(unit)))
}

/// Harasses an enemy that is likely to give way.
fn drive_back(view: &View, side: Side) -> Option<(Order, Why)> {
    let enemies =
        harassing::marks(view, side).into_iter().map(|mark| mark.0).filter(|unit| unit.side() != side);
    let chances = enemies.map(|unit| {
        (unit, day_of_battle::test(view, unit, harassing::cause(view, side)).chance_to_give_way())
    });
    // Take the likeliest first, since each unit that falls back lowers its neighbors' morale.
    let (unit, _) =
        best(chances.filter(|it| it.1 >= FAIR_CHANCE), |&(unit, chance)| 1000.0 * chance + worth::of(unit))?;
    Some((Order::Harass(unit.id), Why::Harass(unit.id)))
}
