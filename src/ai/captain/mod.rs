//! The default opponent. It weighs each unit's choices with the battle's own odds, one move ahead.

mod answers;
mod commander;
mod hazards;
mod line;
mod navigator;
mod posture;
mod prospects;
mod shooters;
mod single;

use super::Tactics;
use crate::battle::{Decision, Order, Unit, View, movement};
use navigator::Navigator;

#[derive(Default)]
pub struct Captain {
    navigator: Navigator,
}

impl Tactics for Captain {
    fn order_for(&mut self, view: &View, unit: &Unit) -> Option<Order> {
        movement::free_to_move(unit).ok()?;
        let troop = unit.troop();
        if troop.is_single() {
            single::order(view, unit)
        } else if troop.is_commander() {
            commander::order(view, unit)
        } else if troop.engine().is_some() {
            shooters::engine(view, unit)
        } else if movement::free_to_march(view, unit).is_err() {
            prospects::face_threat(view, unit)
        } else if troop.caster().is_some() {
            shooters::wizard(view, unit)
        } else if troop.splits_move() {
            shooters::horse_archers(view, unit, &mut self.navigator)
        } else if troop.is_missile_troop() {
            shooters::foot(view, unit, &mut self.navigator)
        } else {
            line::order(view, unit, &mut self.navigator)
        }
    }

    fn answer(&mut self, view: &View, decision: &Decision) -> Order {
        answers::answer(view, decision)
    }
}
