//! Luck points, and what they buy until the round ends.

use super::{Event, WarRoundStep, attack, command};
use crate::battle::core::prelude::*;

/// The points that have been spent on one unit, by boon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LuckSpent(pub(super) [u32; Boon::ALL.len()]);

impl LuckSpent {
    pub fn of(&self, boon: Boon) -> u32 {
        self.0[boon as usize]
    }

    pub fn use_up(&mut self, boon: Boon) {
        self.0[boon as usize] = 0;
    }
}

pub fn bonus(view: &View, side: Side) -> i32 {
    let units = view.army(side).map(|unit| view.orders_of(unit));
    view.scenario.army_ratings[side].charms
        + units
            .map(|state| i32::from(view.is_this_or_last_turn(state.rallied)) - i32::from(state.failed))
            .sum::<i32>()
}

/// The inches of movement that `points` of luck are worth.
fn inches(view: &View, points: u32) -> Inches {
    view.war_tables().luck.pace(view.options()).times(f64::from(points))
}

/// A full move for `unit`, adjusted for luck. The enemy's luck takes off no more than half.
pub fn march(view: &View, unit: &Unit) -> Inches {
    let luck_spent = view.orders_of(unit).luck_spent;
    unit.march() + inches(view, luck_spent.of(Boon::Speed))
        - inches(view, luck_spent.of(Boon::Sloth)).min(unit.march().half())
}

/// The points that would buy the next step of a boon. Cover comes only in whole steps, so costs several.
pub fn price(view: &View, unit: &Unit, boon: Boon) -> Legal<u32> {
    let (tables, luck_spent) = (view.war_tables(), view.orders_of(unit).luck_spent);

    let step = |way: i32| {
        let (natural, luck) = (attack::natural_cover(view, unit), attack::luck_in_cover(view, unit));
        (1..=100)
            .find(|&points| tables.cover(natural, luck + way * points as i32) != attack::cover(view, unit))
    };
    let price = match boon {
        Boon::Courage | Boon::Might => Some(1),
        Boon::Weakness => (tables.luck.damage * (luck_spent.of(boon) as i32) < 100).then_some(1),
        Boon::Speed => tables.luck.allows_speed(luck_spent.of(boon) + 1).then_some(1),
        Boon::Sloth => (inches(view, luck_spent.of(boon)) < unit.march().half()).then_some(1),
        Boon::Cover => step(1),
        Boon::Exposure => step(-1),
        Boon::Haste => {
            command::courier(view, unit).filter(|it| it.due > view.turn().max(it.sent) + 1).map(|_| 1)
        }
    };
    price.ok_or(Refusal::NothingToBuy)
}

/// Buys one step of `boon` for a unit on `table`, a copy of the view, and returns its price.
pub fn buy(table: &mut View, side: Side, id: UnitId, boon: Boon) -> Legal<u32> {
    let unit = table.unit_on_table(id)?;
    let wrong = if boon.is_for_enemies() { Refusal::NotAnEnemy } else { Refusal::NotYours };
    refuse_if((unit.side() != side) != boon.is_for_enemies(), wrong)?;
    let points = price(table, unit, boon)?;
    let war = &mut table.progress.modules.war_round;
    refuse_if(points > war.commands[side].luck, Refusal::TooLittleLuck(points))?;
    war.commands[side].luck -= points;
    war.unit_orders[id.index()].luck_spent.0[boon as usize] += points;
    if let Some(courier) = war.couriers.iter_mut().rfind(|courier| courier.unit == id && boon == Boon::Haste)
    {
        courier.due -= 1;
    }
    Ok(points)
}

pub fn plan(view: &View, side: Side, boons: &[(UnitId, Boon)]) -> Legal<Step> {
    refuse_if(boons.is_empty(), Refusal::NotOffered)?;
    let mut table = view.clone();
    boons.iter().try_for_each(|&(unit, boon)| buy(&mut table, side, unit, boon).map(drop))?;
    Ok(WarRoundStep::SpendLuck((side, boons.to_vec())).into())
}

pub fn spend(
    In((side, boons)): In<(Side, Vec<(UnitId, Boon)>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let (mut table, mut spent) = (view.clone(), Vec::<(UnitId, Boon, u32)>::new());
    for (unit, boon) in boons {
        let points = buy(&mut table, side, unit, boon).unwrap_or(0);
        match spent.iter_mut().find(|it| (it.0, it.1) == (unit, boon)) {
            Some(same) => same.2 += points,
            None => spent.push((unit, boon, points)),
        }
    }
    progress.modules.war_round = table.progress.modules.war_round;
    referee.report(Event::Favored { side, spent });
    referee.ask(side, Question::Command);
}
