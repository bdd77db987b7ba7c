//! Where archers, horse archers, engines and wizards go.

use super::line;
use super::navigator::Navigator;
use super::prospects::{self, Prospect, danger};
use crate::ai::{best, worth};
use crate::battle::fire::{self, blast, catapult, missile, pass_through, split_move};
use crate::battle::{Order, Route, Unit, View};
use crate::geometry::Angle;
use crate::rules::Inches;

fn nearest_mark<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    let marks = view.enemies_of(unit).filter(|enemy| !enemy.troop().is_lone());
    let nearness =
        |enemy: &&Unit| -enemy.body.distance(&unit.body) - if enemy.in_melee() { 12.0 } else { 0.0 };
    best(marks, nearness).map(|(enemy, _)| enemy)
}

fn toward(unit: &Unit, enemy: &Unit) -> Angle {
    Angle::of(enemy.body.center - unit.body.center)
}

fn just_under_half(unit: &Unit) -> Inches {
    unit.march().half() - Inches::new(0.05)
}

fn clear(prospects: Vec<Prospect>) -> impl Iterator<Item = Prospect> {
    prospects.into_iter().filter(|prospect| prospect.plan.contact.is_none())
}

/// Stands for two shots if it has a mark, or finds one within half a move, or else closes the range.
pub fn foot(view: &View, unit: &Unit, navigator: &mut Navigator) -> Option<Order> {
    if unit.activity.turned > 0.0 {
        return None;
    }
    let mark = nearest_mark(view, unit)?;
    let standing_shots = f64::from(missile::shots_left(view, unit).unwrap_or(1));
    let volleys = |prospect: &Prospect| {
        worth::of_best_volley(view, &prospect.after)
            * if prospect.plan.cost() == Inches::ZERO { standing_shots } else { 1.0 }
    };
    let spots = clear(prospects::fan(view, unit, toward(unit, mark), just_under_half(unit)));
    let spot = best(spots.filter(|spot| volleys(spot) > 0.0), |spot| {
        volleys(spot) - 0.4 * danger(view, &spot.after)
    });
    if let Some((spot, _)) = spot {
        return spot.order();
    }
    if let Some((attack, _)) =
        line::best_attack(view, unit).filter(|attack| attack.1 > 0.15 * worth::of(unit))
    {
        return Some(attack);
    }
    line::form_line(view, unit).or_else(|| {
        line::advance(view, unit, line::errand(view, unit).unwrap_or(mark.body.center), navigator)
    })
}

/// Rides in, shoots, and rides out again.
pub fn horse_archers(view: &View, unit: &Unit, navigator: &mut Navigator) -> Option<Order> {
    let mark = nearest_mark(view, unit)?;
    let heading = toward(unit, mark);
    if unit.is_paused() {
        let reach = unit.troop().missile()?.range.get() + unit.march().get() / 4.0;
        let escapes = clear(prospects::fan(view, unit, heading, unit.move_left(view.options())));
        let safety = |spot: &Prospect| {
            let astray = (spot.after.body.distance(&mark.body) - reach).max(0.0);
            let turned_away = spot.after.pose.facing.turn_to(heading).abs() / 180.0;
            -danger(view, &spot.after) - 0.3 * astray - turned_away
        };
        return best(escapes, safety)?.0.order();
    }
    if unit.activity.turned > 0.0 {
        return None;
    }
    let rides = prospects::fan(view, unit, heading, split_move::first_half(view, unit).ok()?);
    let shots = clear(rides).filter_map(|ride| {
        let (target, gain) = best(missile::targets(view, &ride.after), |(target, aim)| {
            worth::of_volley(target, &aim.roll, 0.0)
        })?;
        let reply =
            pass_through::shots_at(view, &ride.after).iter().map(|(_, aim)| aim.roll.mean_kills()).sum();
        let worth = gain - 0.7 * worth::of_losses(unit, reply) - 0.15 * danger(view, &ride.after);
        Some((Order::SplitMove { unit: unit.id, route: ride.route.clone(), target: target.0.id }, worth))
    });
    let skirmish = best(shots, |shot| shot.1).map(|(shot, _)| shot);
    let attack = line::best_attack(view, unit).map(|(order, worth)| (order, worth - 0.25 * worth::of(unit)));
    match best(skirmish.into_iter().chain(attack), |choice| choice.1) {
        Some(((order, _), worth)) if worth > -0.1 * worth::of(unit) => Some(order),
        _ => line::advance(view, unit, line::errand(view, unit).unwrap_or(mark.body.center), navigator),
    }
}

/// Moving costs an engine turns of fire, so it turns only when nothing at all is before it.
pub fn engine(view: &View, unit: &Unit) -> Option<Order> {
    let idle = catapult::ready(view, unit).is_ok()
        && !view.enemies_of(unit).any(|enemy| blast::might_reach(view, unit, enemy));
    let (nearest, furthest) = blast::ranges(unit);
    let in_range =
        |enemy: &&Unit| (nearest..furthest).contains(&enemy.body.center.distance(unit.body.center));
    let mark = best(view.enemies_of(unit).filter(in_range), |enemy| worth::of(enemy)).filter(|_| idle)?.0;
    Some(Order::Move { unit: unit.id, route: Route::facing(toward(unit, mark)) })
}

/// Keeps the enemy in range and himself out of reach, and gives up his throw only to save his life.
pub fn wizard(view: &View, unit: &Unit) -> Option<Order> {
    let mark = nearest_mark(view, unit).or_else(|| view.nearest_enemy(unit))?;
    let range = blast::ranges(unit).1 - 4.0;
    let spots = [just_under_half(unit), unit.march()]
        .into_iter()
        .flat_map(|allowance| clear(prospects::fan(view, unit, toward(unit, mark), allowance)));
    let score = |spot: &Prospect| {
        let gap = mark.body.distance_to(spot.after.body.center);
        let throws = spot.plan.cost() <= unit.march().half()
            && fire::shots_left(view, unit, false).is_ok()
            && gap <= range + 3.0;
        f64::from(u8::from(throws)) * 15.0 - 0.6 * (gap - range).abs() - danger(view, &spot.after)
    };
    best(spots, score)?.0.order()
}
