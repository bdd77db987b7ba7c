//! Lights for a generated battle that is fought at night.

use super::prelude::*;
use crate::rules::options::Light;

/// If it is night, gives torches to all who cannot see in the dark. They cost nothing.
pub fn give_torches(file: &mut ScenarioFile) {
    let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), file.scale());
    if validator.scenario.options.light != Light::Night {
        return;
    }
    for side in Side::BOTH {
        file.army_mut(side).rewrite(|at, mut recruit| {
            let needs_light = validator.spec(side, at).is_some_and(|unit| {
                !unit.troop.has(Ability::NightSight) && !unit.troop.has(Ability::Torches)
            });
            recruit.gear_mut().0.extend(needs_light.then(|| "torches".to_owned()));
            Some(recruit)
        });
    }
}
