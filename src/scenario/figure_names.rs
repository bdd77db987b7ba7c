//! Singular names for single figures: an Orc, not Orcs.

use super::prelude::*;

/// The title of one figure of a troop type.
pub fn title_of_one(troop: &Troop) -> String {
    let title = &troop.title;
    if troop.fantastic().is_some_and(|row| !row.in_units) {
        title.clone()
    } else if title == "Levies" {
        "Levy".to_owned()
    } else {
        names::singular(title, &[("lves", "lf"), ("rves", "rf"), ("men", "man"), ("s", "")])
    }
}

/// Renames each single figure called by his type's title, such as "Orcs 2", to the singular, unless that name is taken.
pub(super) fn make_singular(units: &mut [Arc<UnitSpec>]) {
    for at in 0..units.len() {
        let unit = &units[at];
        let is_a_number = |rest: &&str| rest.chars().all(|letter| letter == ' ' || letter.is_ascii_digit());
        let number = unit.single.as_ref().and(unit.name.strip_prefix(&unit.troop.title)).filter(is_a_number);
        let name = number.map(|number| title_of_one(&unit.troop) + number);
        if let Some(name) = name.filter(|name| units.iter().all(|other| other.name != *name)) {
            Arc::make_mut(&mut units[at]).name = name;
        }
    }
}
