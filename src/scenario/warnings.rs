//! Warnings about a scenario that do not stop it from being played.

use super::prelude::*;
use crate::rules::ability::Alignment;
use crate::rules::fantasy::Spell;
use crate::rules::options::Light;

/// Formats points to two decimal places, which the cheapest troops' quarter points need.
pub fn points(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

impl Scenario {
    pub fn warnings(&self) -> Vec<String> {
        let doors = self.ground.of_kind(TerrainKind::Door).map(|door| door.middle());
        let blocked =
            doors.filter(|&at| self.ground.has(at, |kind| kind.is_low() || kind == TerrainKind::HighWall));
        let blocked = blocked.map(|at| {
            format!("The door at ({:.1}, {:.1}) has a wall across it, and needs a gap", at.x, at.y)
        });
        let shut = self
            .ground
            .of_kind(TerrainKind::Floor)
            .filter(|floor| !building::has_a_door(&self.ground, floor));
        let shut = shut
            .map(Region::middle)
            .map(|at| format!("The building at ({:.1}, {:.1}) has no door", at.x, at.y));
        let floors: Vec<_> = self.ground.of_kind(TerrainKind::Floor).collect();
        // A corner is moved a little inward, since houses may share a wall.
        let reaches_into = |a: &Region, b: &Region| {
            a.outline().iter().any(|corner| b.contains(corner.move_towards(a.middle(), 0.3)))
        };
        let overlapping = (0..floors.len()).filter(|&at| {
            floors[..at]
                .iter()
                .any(|other| reaches_into(floors[at], other) || reaches_into(other, floors[at]))
        });
        let overlapping = overlapping
            .map(|at| floors[at].middle())
            .map(|at| format!("The building at ({:.1}, {:.1}) overlaps another", at.x, at.y));
        let armies = Side::BOTH
            .into_iter()
            .flat_map(|side| self.army_warnings(side, &format!("{}'s army", side.title())));
        let size = self.ground.size;
        let unseen = self.ground.features.iter().filter(|feature| {
            let (low, high) = feature.region.bounds();
            low.cmpgt(size).any() || high.min_element() < 0.0
        });
        let unseen = unseen.map(|feature| {
            let at = feature.region.middle();
            format!("The {} at ({:.1}, {:.1}) is wholly off the table", feature.kind.name(), at.x, at.y)
        });
        self.header_warnings()
            .chain(self.darkness(&self.options))
            .chain(self.exposed_commanders())
            .chain(armies)
            .chain(blocked)
            .chain(shut)
            .chain(overlapping)
            .chain(unseen)
            .collect()
    }

    /// A warning, if under these options it is night, nobody has a light, and some cannot see in the dark.
    pub fn darkness(&self, options: &Options) -> Option<String> {
        let gives_light = |troop: &Troop| {
            troop.has(Ability::Torches)
                || troop.magic_sword().is_some()
                || troop.spells().any(|spell| spell == Spell::WizardLight)
        };
        let is_lit = self.ground.of_kind(TerrainKind::Campfire).next().is_some()
            || self.starting_units().any(|unit| gives_light(&unit.troop));
        let is_blind = |unit: &UnitSpec| !unit.troop.has(Ability::NightSight) && !unit.troop.is_commander();
        let who = match Side::BOTH.map(|side| self.army(side).any(is_blind)) {
            _ if is_lit || options.light != Light::Night => return None,
            [false, false] => return None,
            _ if self.starting_units().all(|unit| is_blind(unit) || unit.troop.is_commander()) => {
                "nobody can"
            }
            [true, true] => "those without night sight cannot",
            [true, false] => "Red's figures without night sight cannot",
            [false, true] => "Blue's figures without night sight cannot",
        };
        let fire = if self.is_skirmish() { ", or add a campfire" } else { "" };
        Some(format!(
            "It is night and there is no light, so {who} strike or shoot. Give some of them torches{fire}"
        ))
    }

    /// A warning for each commander in reach of an enemy flier's first move, since friends cannot shield him from it.
    fn exposed_commanders(&self) -> impl Iterator<Item = String> {
        Side::BOTH.into_iter().filter_map(|side| {
            let commander = self.army(side).find(|unit| unit.troop.is_commander())?.body();
            let flier = self.army(side.other()).find(|unit| {
                unit.troop.wings().is_some_and(|wings| unit.body().is_within(&commander, wings.pace.get()))
            })?;
            let (own, enemy, flier) = (side.title(), side.other().title(), &flier.name);
            Some(format!(
                "{own}'s commander is within the first flight of {enemy}'s {flier}, \
                 and can be taken before he moves"
            ))
        })
    }

    fn header_warnings(&self) -> impl Iterator<Item = String> {
        let [red, blue] = Side::BOTH.map(|side| self.file.army(side).name.trim());
        [
            (self.file.format == 0).then(|| "There is no format 0, so this is read as format 1".to_owned()),
            self.file.name.trim().is_empty().then(|| "The battle has no name".to_owned()),
            (!red.is_empty() && red == blue).then(|| format!("Both armies are called {red}")),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn army_warnings(&self, side: Side, army: &str) -> Vec<String> {
        let serving = |cause| self.army(side).find(|unit| unit.troop.alignment() == Some(cause));
        let enchanted =
            |unit: &&UnitSpec| unit.troop.has(Ability::MagicSword(0)) || unit.troop.arrows().is_some();
        let magic =
            || self.army(side).find(enchanted).map(|unit| format!("the magic weapons of {}", unit.name));
        let lawful = serving(Alignment::Law).map(|unit| unit.name.clone()).or_else(magic);
        let mixed = lawful
            .zip(serving(Alignment::Chaos))
            .map(|(lawful, chaotic)| format!("{army} mixes Law ({lawful}) and Chaos ({})", chaotic.name));
        let nation = self.file.army(side).nation_in_force(&self.rulebook, &self.options);
        let troops: Vec<_> = self.army(side).map(|unit| (&*unit.troop, unit.figures)).collect();
        let odd = nation.into_iter().flat_map(|nation| nation.warnings(&troops));
        let written = self.file.army(side);
        let idle = [
            ("a nation", "nations", written.nation.is_some() && nation.is_none()),
            ("mercenaries", "mercenaries", !self.options.mercenaries.is_on() && written.has_mercenaries()),
        ];
        let idle = idle
            .into_iter()
            .filter(|idle| idle.2)
            .map(|(what, option, _)| format!("{army} has {what}, which counts only under {option}=on"));
        mixed.into_iter().chain(odd.map(|odd| format!("{army}: {odd}"))).chain(idle).collect()
    }
}
