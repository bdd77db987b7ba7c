//! Moves figures off the very edge of a platform, where rounding would put them on or off it whenever they turned.

use super::prelude::*;
use super::validator::has_room;

/// How far his center must be from the edge, in inches.
const MARGIN: f64 = 0.01;

fn around(radius: f64) -> impl Iterator<Item = Vector> {
    (0..8).map(move |step| Angle::new(45.0 * f64::from(step)).forward() * radius)
}

fn is_all(ground: &Ground, at: Vector, raised: bool) -> bool {
    around(MARGIN).all(|by| (ground.height(at + by) >= 1.0) == raised)
}

/// Moves each figure at a platform's edge slightly further onto his own level, if there is room.
pub fn step_back(scenario: &mut Scenario) {
    for index in 0..scenario.units.len() {
        let body = scenario.units[index].body();
        let raised = scenario.ground.height(body.center) >= 1.0;
        if !body.round || is_all(&scenario.ground, body.center, raised) {
            continue;
        }
        let man = scenario.units.remove(index);
        let moved = around(2.0 * MARGIN)
            .filter(|&by| is_all(&scenario.ground, body.center + by, raised))
            .map(|by| UnitSpec { pose: man.pose.shifted(by), ..UnitSpec::clone(&man) })
            .find(|moved| has_room(moved, scenario).is_ok());
        scenario.units.insert(index, moved.map_or(man, Arc::new));
    }
}
