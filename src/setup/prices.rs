//! The fair prices in `assets/rules/prices.ron`, which quick battles are raised with.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub mass: BTreeMap<String, f64>,
    pub skirmish: BTreeMap<String, f64>,
}

pub static FAIR_PRICES: LazyLock<Arc<Prices>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/rules/prices.ron")).expect("the fair prices parse")
});

/// The entries of the price list that apply to a unit of `scenario`.
pub fn entries(scenario: &Scenario, unit: &UnitSpec) -> Vec<String> {
    let Some(Single { man, missile, .. }) = unit.single.as_ref().filter(|_| unit.troop.is_mundane()) else {
        let nation = scenario.file.army(unit.side).nation_in_force(&scenario.rulebook, &scenario.options);
        return [unit.troop.name.clone()]
            .into_iter()
            .chain(nation.map(|it| format!("nation {}", it.name)))
            .collect();
    };
    let gear = [
        Some(man.weapon().name()),
        missile.map(|it| it.name()),
        man.mount.map(|_| "mount"),
        man.berserker.then_some("berserker"),
    ];
    gear.into_iter()
        .flatten()
        .map(str::to_owned)
        .chain([format!("armor {}", man.body_armor.name())])
        .collect()
}

impl Prices {
    pub fn at(&self, scale: Scale) -> &BTreeMap<String, f64> {
        if scale == Scale::Mass { &self.mass } else { &self.skirmish }
    }

    /// The price of so many of a unit's figures.
    pub fn of(&self, scenario: &Scenario, unit: &UnitSpec, figures: u32) -> f64 {
        let factors =
            entries(scenario, unit).into_iter().filter_map(|entry| self.at(unit.scale()).get(&entry));
        unit.worth(figures) * factors.product::<f64>()
    }

    pub fn of_army(&self, scenario: &Scenario, side: Side) -> f64 {
        scenario.army(side).map(|unit| self.of(scenario, unit, unit.figures)).sum()
    }
}
