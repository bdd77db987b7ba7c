//! The leadership check, and the couriers who carry its orders.

use super::{Event, WarRoundStep, attack, luck};
use crate::battle::core::prelude::*;
use crate::rules::variants::war_round::{D20, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Courier {
    pub unit: UnitId,
    pub directive: Directive,
    pub from: Point,
    /// The round in which the courier was sent. He arrives at the start of round `due`.
    pub sent: u32,
    pub due: u32,
}

/// What a side may do in this round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandState {
    pub(super) has_led: bool,
    /// The units that may be given orders, the nearest to the commander first.
    pub in_reach: Vec<UnitId>,
    /// With fast signals, what is left of the leadership roll's margin, to spend on ordering any units.
    pub margin: Option<i32>,
    pub luck: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Difficulty {
    Shaken,
    Terrain,
    Complications,
    Fog,
    Flanked,
    Winning,
    Losing,
}

pub fn is_opening(view: &View) -> bool {
    view.progress.phase == Phase::Initiative
}

/// Where `side`'s commander is, or was when he was lost. For an army that never had one, the middle of the army.
pub fn headquarters(view: &View, side: Side) -> Vector {
    let middle = || {
        view.army(side).map(|unit| unit.body.center).sum::<Vector>() / view.army(side).count().max(1) as f64
    };
    view.starting_units(side)
        .find(|unit| unit.troop().is_commander())
        .map_or_else(middle, |commander| commander.pose.at())
}

pub fn delay(view: &View, unit: &Unit) -> u32 {
    if is_opening(view) {
        0
    } else {
        view.war_tables().delay(unit.body.distance_to(headquarters(view, unit.side())))
    }
}

/// What ordering `unit` adds to the leadership difficulty: 0 for the commander, or a unit ordered already this round.
pub fn cost(view: &View, unit: &Unit) -> i32 {
    let row = view.war_tables().leadership;
    let is_ordered = || courier(view, unit).is_some_and(|courier| courier.sent == view.turn());
    match unit.spec.ratings.skill {
        _ if unit.troop().is_commander() || is_ordered() => 0,
        skill if skill > 0 && 2 * skill >= view.scenario.army_ratings[unit.side()].skill => row.per_led_unit,
        _ => row.per_unit,
    }
}

/// The latest courier on his way to `unit`.
pub fn courier<'a>(view: &'a View, unit: &Unit) -> Option<&'a Courier> {
    view.progress.modules.war_round.couriers.iter().rfind(|courier| courier.unit == unit.id)
}

/// The latest order sent to `unit`, whether or not it has arrived.
pub fn latest(view: &View, unit: &Unit) -> Directive {
    courier(view, unit).map_or(view.orders_of(unit).directive, |courier| courier.directive)
}

pub fn difficulty(view: &View, side: Side) -> Vec<(Difficulty, i32)> {
    let (row, scene) = (view.war_tables().leadership, view.scenario.file.war.unwrap_or_default());
    let those = |test: &dyn Fn(&Unit) -> bool| view.army(side).filter(|unit| test(unit)).count() as i32;
    let shaken =
        those(&|unit| view.orders_of(unit).failed || 2 * view.hit_points(unit).0 <= view.hit_points(unit).1);
    let [ours, theirs] = [side, side.other()].map(|side| view.scenario.points(side) - view.points_lost(side));
    let parts = [
        (Difficulty::Shaken, row.per_shaken * shaken),
        (Difficulty::Terrain, scene.terrain),
        (Difficulty::Complications, scene.complications),
        (Difficulty::Fog, (view.turn() as i32).min(row.most_fog)),
        (Difficulty::Flanked, those(&attack::is_flanked)),
        (Difficulty::Winning, -row.winning * i32::from(ours >= row.clearly * theirs)),
        (Difficulty::Losing, row.winning * i32::from(theirs >= row.clearly * ours)),
    ];
    parts.into_iter().filter(|part| part.1 != 0).collect()
}

pub fn open(In(side): In<Side>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    progress.modules.war_round.commands[side].in_reach = view.army(side).map(|unit| unit.id).collect();
    referee.ask(side, Question::Command);
}

/// Rolls leadership and luck at a side's first action phase of the round. A lost commander adds no skill.
pub fn lead(In(side): In<Side>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    if progress.modules.war_round.commands[side].has_led {
        return;
    }
    let (ratings, parts, die) =
        (view.scenario.army_ratings[side], difficulty(&view, side), referee.dice.die(D20));
    let lost = view.is_leaderless(side);
    let test =
        Test { bonus: if lost { 0 } else { ratings.skill }, needs: parts.iter().map(|part| part.1).sum() };
    let (mut units, at): (Vec<_>, _) = (view.army(side).collect(), headquarters(&view, side));
    units.sort_by_key(|unit| Inches::new(unit.body.distance_to(at)));
    let mut left = test.margin(die);
    let affordable = units.iter().take_while(|unit| {
        left -= cost(&view, unit);
        left >= 0
    });
    let affordable: Vec<_> = affordable.collect();
    let ordered = affordable.iter().filter(|unit| !unit.troop().is_commander()).count() as u32;
    let margin = Some(test.margin(die)).filter(|&margin| ratings.signals && margin >= 0);
    let reached = if margin.is_some() { units.len() } else { affordable.len() };
    let in_reach = units[..reached].iter().map(|unit| unit.id).collect();
    referee.report(Event::Leadership { side, die, test, parts, units: ordered });

    let (die, bonus) = (referee.dice.die(D20), luck::bonus(&view, side));
    let points = (i32::from(die) + bonus).max(1) as u32;
    referee.report(Event::Luck { side, die, bonus, points });
    progress.modules.war_round.commands[side] =
        CommandState { has_led: true, in_reach, margin, luck: points };
    referee.ask(side, Question::Command);
}

pub fn may_order(view: &View, unit: &Unit) -> bool {
    let command = &view.progress.modules.war_round.commands[unit.side()];
    unit.is_on_table()
        && command.in_reach.contains(&unit.id)
        && command.margin.is_none_or(|margin| cost(view, unit) <= margin)
}

pub fn plan(view: &View, side: Side, orders: &[(UnitId, Directive)]) -> Legal<Step> {
    let mut spent = 0;
    for (at, &(id, directive)) in orders.iter().enumerate() {
        let unit = view.unit_on_table(id)?;
        Refusal::first([
            (unit.side() != side, Refusal::NotYours),
            (orders[..at].iter().any(|earlier| earlier.0 == id), Refusal::NotOffered),
            (!may_order(view, unit), Refusal::BeyondCommand),
        ])?;
        if let Directive::Attack(enemy) = directive {
            Refusal::first([
                (view.unit_on_table(enemy)?.side() == side, Refusal::NotAnEnemy),
                (unit.troop().is_commander(), Refusal::NeverCharges),
            ])?;
        }
        spent += cost(view, unit);
    }
    let too_many = view.progress.modules.war_round.commands[side].margin.is_some_and(|margin| spent > margin);
    Refusal::first([(orders.is_empty(), Refusal::NotOffered), (too_many, Refusal::BeyondCommand)])?;
    Ok(WarRoundStep::Dispatch((side, orders.to_vec())).into())
}

/// Sends couriers with `orders`. A second order to a unit in the same round replaces the first.
pub fn dispatch(
    In((side, orders)): In<(Side, Vec<(UnitId, Directive)>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let (war, sent, from) = (&mut progress.modules.war_round, view.turn(), headquarters(&view, side).into());
    let mut units = Vec::new();
    for (unit, directive) in orders {
        war.commands[side].margin.iter_mut().for_each(|margin| *margin -= cost(&view, &view[unit]));
        if is_opening(&view) || view[unit].troop().is_commander() {
            war.unit_orders[unit.index()].directive = directive;
        } else if let Some(courier) =
            war.couriers.iter_mut().find(|courier| (courier.unit, courier.sent) == (unit, sent))
        {
            courier.directive = directive;
        } else {
            let due = sent + delay(&view, &view[unit]);
            war.couriers.push(Courier { unit, directive, from, sent, due });
            units.push((unit, due));
        }
    }
    if !units.is_empty() {
        referee.report(Event::Dispatched { side, units });
    }
    referee.ask(side, Question::Command);
}

/// Delivers the orders that are due, and discards any earlier order that is still on its way to the same unit.
pub fn deliver(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let war = &mut progress.modules.war_round;
    war.couriers.retain(|courier| view[courier.unit].is_on_table());
    let arrived: Vec<_> = war.couriers.extract_if(.., |courier| courier.due <= view.turn()).collect();
    for courier in &arrived {
        war.unit_orders[courier.unit.index()].directive = courier.directive;
        war.targets.retain(|pick| pick.0 != courier.unit);
        war.couriers.retain(|other| other.unit != courier.unit || other.sent > courier.sent);
    }
    for side in Side::BOTH {
        let units: Vec<_> =
            arrived.iter().map(|courier| courier.unit).filter(|&unit| view[unit].side() == side).collect();
        if !units.is_empty() {
            referee.report(Event::Delivered { side, units });
        }
    }
}
