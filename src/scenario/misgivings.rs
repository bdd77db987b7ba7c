//! What is odd about a scenario, though it can still be played.

use super::{Muster, Scenario, Side};
use crate::rules::ability::Alignment;
use crate::rules::{Ability, TerrainKind, names};

/// To the quarter point that the cheapest troops need.
pub fn points(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

impl Scenario {
    pub fn misgivings(&self) -> Vec<String> {
        let doors = self.ground.of_kind(TerrainKind::Door).map(|door| door.middle());
        let blocked =
            doors.filter(|&at| self.ground.has(at, |kind| kind.is_low() || kind == TerrainKind::HighWall));
        let blocked = blocked.map(|at| {
            format!("The door at ({:.1}, {:.1}) has a wall across it, and needs a gap", at.x, at.y)
        });
        let armies = Side::BOTH
            .into_iter()
            .flat_map(|side| self.misgivings_about(side, &format!("{}'s army", side.title())));
        let size = self.ground.size;
        let unseen = self.ground.features.iter().filter(|feature| {
            let (low, high) = feature.region.bounds();
            low.cmpgt(size).any() || high.min_element() < 0.0
        });
        let unseen = unseen.map(|feature| {
            let at = feature.region.middle();
            format!("The {} at ({:.1}, {:.1}) is wholly off the table", feature.kind.name(), at.x, at.y)
        });
        self.slips().chain(armies).chain(blocked).chain(unseen).collect()
    }

    fn slips(&self) -> impl Iterator<Item = String> {
        let [red, blue] = Side::BOTH.map(|side| self.file.army(side).name.trim());
        [
            (self.file.format == 0).then(|| "There is no format 0, so this is read as format 1".to_owned()),
            self.file.name.trim().is_empty().then(|| "The battle has no name".to_owned()),
            (!red.is_empty() && red == blue).then(|| format!("Both armies are called {red}")),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn misgivings_about(&self, side: Side, army: &str) -> Vec<String> {
        let serving = |cause| self.army(side).find(|unit| unit.troop.alignment() == Some(cause));
        let enchanted =
            |unit: &&Muster| unit.troop.has(Ability::MagicSword(0)) || unit.troop.arrows().is_some();
        let magic =
            || self.army(side).find(enchanted).map(|unit| format!("the magic weapons of {}", unit.name));
        let lawful = serving(Alignment::Law).map(|unit| unit.name.clone()).or_else(magic);
        let mixed = lawful
            .zip(serving(Alignment::Chaos))
            .map(|(lawful, chaotic)| format!("{army} mixes Law ({lawful}) and Chaos ({})", chaotic.name));
        let nation = self.file.army(side).nation_in_force(&self.rulebook, &self.options);
        let troops: Vec<_> = self.army(side).map(|unit| (&*unit.troop, unit.figures)).collect();
        let odd = nation.into_iter().flat_map(|nation| nation.misgivings(&troops));
        let written = self.file.army(side);
        let gear = || {
            written
                .units
                .iter()
                .flat_map(|unit| &unit.with)
                .chain(written.figures.iter().flat_map(|man| &man.with))
        };
        let idle = [
            ("a nation", "nations", written.nation.is_some() && nation.is_none()),
            (
                "mercenaries",
                "mercenaries",
                !self.options.mercenaries.is_on() && gear().any(|piece| names::same(piece, "mercenary")),
            ),
        ];
        let idle = idle
            .into_iter()
            .filter(|idle| idle.2)
            .map(|(what, option, _)| format!("{army} has {what}, which counts only under {option}=on"));
        mixed.into_iter().chain(odd.map(|odd| format!("{army}: {odd}"))).chain(idle).collect()
    }
}
