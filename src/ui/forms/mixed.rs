//! The fields for the other troop types in a mixed unit.

use super::{number, optional_list};
use crate::rules::Troop;
use crate::scenario::mixed::may_mix;
use crate::scenario::{PartFile, UnitFile};
use crate::ui::prelude::*;

pub fn show(ui: &mut Ui, raw: &mut UnitFile, troop: &Troop, validator: &Validator) {
    let others = || {
        let others = validator
            .troop_types()
            .iter()
            .filter(|it| may_mix(it) && it.base() == troop.base() && it.name != troop.name);
        others.map(|it| (it.title.clone(), it.name.clone()))
    };
    let figures = raw.figures.unwrap_or(0);
    for at in 0..raw.including.len().max(usize::from(may_mix(troop) && figures > 1)) {
        ui.push_id(("part", at), |ui| {
            let part = raw.including.get(at);
            let shown = part.map_or("No others".to_owned(), |it| {
                validator.troop(&it.troops).map_or(it.troops.clone(), |it| it.title.clone())
            });
            let count = part.map_or(figures / 2, |part| part.figures);
            if let Some(troops) = optional_list(ui, "Including", &shown, "No others", others()) {
                let old = at.min(raw.including.len())..(at + 1).min(raw.including.len());
                raw.including.splice(old, troops.map(|troops| PartFile { troops, figures: count }));
            }
            if let Some(part) = raw.including.get_mut(at) {
                number(ui, "Of those", &mut part.figures, 1..=figures.max(2) - 1, 1.0);
            }
        });
    }
}
