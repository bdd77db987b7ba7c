//! Troops who fight hand to hand: when to attack, and where to march until then.

use super::navigator::Navigator;
use super::prospects::{self, Prospect};
use crate::ai::{best, worth};
use crate::battle::melee::forecast::Forecast;
use crate::battle::movement::{MovePlan, charge};
use crate::battle::{Order, Outcome, Route, Unit, View};
use crate::geometry::Vector;
use crate::rules::{Formation, Inches};

/// What an inch of progress is worth in points, as a share of the unit's own worth.
const HASTE: f64 = 0.035;

fn worth_of_attack(view: &View, plan: &MovePlan) -> f64 {
    let Some(forecast) = Forecast::new(view, plan) else { return f64::MIN };
    let [ours, theirs] = &forecast.units;
    // Joining a friend's melee adds our weight to his, and a unit in melee is out of the arrows' way.
    let helps = if view[theirs.id].in_melee() { 0.2 * worth::of(ours) } else { 0.0 };
    let silences = if theirs.troop().is_missile_troop() { 0.1 * worth::of(theirs) } else { 0.0 };
    worth::of_fight(view, &forecast) + helps + silences - worth::of_fire_on_the_way(view, plan)
}

/// The best charge, or march into contact, that it has now.
pub fn best_attack(view: &View, unit: &Unit) -> Option<(Order, f64)> {
    let reach = unit.troop().pace.charge.max(unit.march()).get() + 1.0;
    let attacks =
        view.enemies_of(unit).filter(|enemy| enemy.body.is_within(&unit.body, reach)).flat_map(|enemy| {
            let order = Order::Charge { unit: unit.id, target: enemy.id, aim: None };
            let charge = charge::plan(view, unit, enemy, None).ok().map(|plan| (order, plan));
            let march =
                Prospect::new(view, unit, Route::to(enemy.body.center), unit.move_left(view.options()));
            let march = march.filter(|march| march.plan.contact.is_some());
            [charge, march.map(|march| (Order::Move { unit: unit.id, route: march.route }, march.plan))]
        });
    best(attacks.flatten(), |(_, plan)| worth_of_attack(view, plan)).map(|((order, _), worth)| (order, worth))
}

/// An objective that is not ours, and that this unit is best placed to take.
pub fn errand(view: &View, unit: &Unit) -> Option<Vector> {
    let turns_left = f64::from(view.scenario.file.turns.saturating_sub(view.turn()) + 1);
    let open = view
        .scenario
        .objectives
        .iter()
        .zip(&view.progress.held)
        .filter(|(_, held)| **held != Some(unit.side()));
    let ours = open.map(|(objective, _)| objective.1).filter(|&at| {
        let moves = |unit: &Unit| {
            (unit.body.distance_to(at) - Outcome::OBJECTIVE_RANGE).max(0.0) / unit.march().get()
        };
        let free = view
            .army(unit.side())
            .filter(|other| other.troop().has_ranks() && !other.in_melee() && !other.is_fleeing());
        let first =
            best(free, |other| -moves(other) - if other.troop().is_missile_troop() { 1.5 } else { 0.0 });
        // Early on, only an objective that lies on its way is worth leaving the line for.
        let on_the_way = moves(unit) < 1.5 && unit.pose.has_in_arc(at, 45.0, 45.0);
        first.is_some_and(|(first, _)| first.id == unit.id) && (on_the_way || turns_left < moves(unit) + 4.0)
    });
    best(ours, |&at| -unit.body.distance_to(at)).map(|(at, _)| at)
}

fn quarry<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    let appeal = |enemy: &&Unit| {
        let moves = enemy.body.distance(&unit.body) / unit.march().get();
        let elusive = enemy.march() > unit.march().times(1.3) && !enemy.in_melee();
        (worth::of_matchup(view, unit, enemy) / worth::of(unit)).clamp(-1.0, 0.5)
            - 0.3 * moves
            - if elusive { 0.4 } else { 0.0 }
    };
    best(view.enemies_of(unit), appeal).map(|(enemy, _)| enemy)
}

/// Gets into line while there is time, unless it is in woods.
pub fn form_line(view: &View, unit: &Unit) -> Option<Order> {
    let gap = view.nearest_enemy(unit)?.body.distance(&unit.body);
    let formation = Formation::Line;
    let order = Order::Reform { unit: unit.id, formation, files: formation.usual_files(unit.strength()) };
    let shallow = unit.is_formed() && formation.allows(unit.strength(), unit.layout.files);
    let due = !shallow && (12.0..30.0).contains(&gap) && unit.used(view.options()) == Inches::ZERO;
    (due && crate::battle::check(view, &order).is_ok()).then_some(order)
}

pub fn order(view: &View, unit: &Unit, navigator: &mut Navigator) -> Option<Order> {
    // Standing to be charged is worse than an even fight of our own choosing.
    let waiting = prospects::danger(view, unit);
    if let Some((attack, _)) =
        best_attack(view, unit).filter(|attack| attack.1 > -0.04 * worth::of(unit) - 0.5 * waiting)
    {
        return Some(attack);
    }
    form_line(view, unit).or_else(|| {
        let goal = errand(view, unit).or_else(|| Some(quarry(view, unit)?.body.center))?;
        advance(view, unit, goal, navigator)
    })
}

/// Toward `goal` without blundering into contact, resting on the way if it is tired or soon will be.
pub fn advance(view: &View, unit: &Unit, goal: Vector, navigator: &mut Navigator) -> Option<Order> {
    let way = navigator.way(view, unit, goal);
    let left = unit.move_left(view.options());
    let weary = unit.is_tired() || unit.fatigue.moves() >= 3;
    let allowance = if weary { left.min(unit.march().half() - Inches::new(0.05)) } else { left };
    let moves = prospects::fan(view, unit, way.heading(unit.body.center), allowance);
    // Caution wears off as the battle goes on, so that two careful armies still come to blows.
    let caution = 0.6 * (1.0 - f64::from(view.turn()) / f64::from(view.scenario.file.turns));
    let score = |prospect: &Prospect| {
        -HASTE * worth::of(unit) * prospects::still_to_go(view, &way, &prospect.after)
            - caution * prospects::danger(view, &prospect.after)
    };
    best(moves.into_iter().filter(|prospect| prospect.plan.contact.is_none()), score)?.0.order()
}
