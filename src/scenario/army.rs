//! Army files: an army saved apart from any scenario, to be used in many battles.

use super::validate::plain_name;
use std::ops::RangeInclusive;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::file::{ArmyFile, FigureFile, UnitFile, first_format, is_default};
use super::source::{FileError, Source};
use super::validate::bounded;
use super::{Place, Scale, ScenarioFile, Side, Validator};
use crate::geometry::Vector;
use crate::rules::{Rulebook, names};

const FORMAT: u32 = 1;
pub const BUDGETS: RangeInclusive<f64> = 1.0..=100_000.0;
/// The figures in a unit that is bought with points.
pub const UNIT_SIZES: RangeInclusive<u32> = 4..=30;

#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub budget: f64,
    pub troops: ArmyFile,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
struct Written {
    #[serde(default = "first_format")]
    format: u32,
    name: String,
    budget: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    nation: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    units: Vec<UnitFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    figures: Vec<FigureFile>,
}

/// The fields of `Written` as slices of the file's text, for locating errors.
#[derive(Default, Deserialize)]
#[serde(default, rename = "Army", bound(deserialize = "'de: 'a"))]
struct Slices<'a> {
    format: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    budget: Option<&'a RawValue>,
    nation: Option<&'a RawValue>,
    units: Vec<&'a RawValue>,
    figures: Vec<&'a RawValue>,
}

impl Army {
    pub fn is_in(source: &Source) -> bool {
        source.is_a("Army", &["budget", "units", "figures"])
    }

    pub fn scale(&self) -> Scale {
        if self.troops.figures.is_empty() { Scale::Mass } else { Scale::Skirmish }
    }

    /// Parses an army file, without checking that its troops are valid.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let outline: Slices = source.parse()?;
        let blame = |value: Option<&RawValue>, cause: &str| {
            source.error(value.map_or(0..0, |value| source.span(value)), cause)
        };
        if let Some(format) =
            outline.format.and_then(|format| format.into_rust::<u32>().ok()).filter(|&format| format > FORMAT)
        {
            return Err(blame(
                outline.format,
                &format!("this is army format {format}; this Sand Table reads up to {FORMAT}"),
            ));
        }
        let Written { name, budget, nation, units, figures, .. } = source.parse()?;
        let budget = bounded("the budget", budget, BUDGETS).map_err(|cause| blame(outline.budget, &cause))?;
        Ok(Self { budget, troops: ArmyFile { name, nation, units, figures, ..ArmyFile::default() } })
    }

    pub fn load(source: &Source) -> Result<Self, FileError> {
        let army = Self::read(source)?;
        let validator = army.validate_alone(army.scale());
        let (outline, Some(problem)): (Slices, _) = (source.parse()?, validator.problems.first()) else {
            return Ok(army);
        };
        let value = match problem.place {
            Place::Unit(_, at) => outline.figures.iter().chain(&outline.units).nth(at).copied(),
            _ if plain_name(&army.troops.name).is_err() => outline.name,
            _ => outline.nation,
        };
        Err(source.error(value.map_or(0..0, |value| source.span(value)), &problem.cause))
    }

    pub fn text(&self) -> Result<String, ron::Error> {
        let ArmyFile { name, nation, units, figures, .. } = self.troops.clone();
        super::writing::readable(
            "Army",
            &Written { format: FORMAT, name, budget: self.budget, nation, units, figures },
        )
    }

    /// Replaces `side`'s troops in `file` with this army, unplaced, and turns on the options that its cost assumes.
    pub fn enlist(&self, file: &mut ScenarioFile, side: Side) {
        let ArmyFile { name, nation, units, figures, .. } = self.troops.clone();
        let mut gear =
            units.iter().flat_map(|unit| &unit.with).chain(figures.iter().flat_map(|man| &man.with));
        let hires = gear.any(|piece| names::same(piece, "mercenary"));
        for (option, _) in
            [("nations", nation.is_some()), ("mercenaries", hires)].into_iter().filter(|rule| rule.1)
        {
            file.set_rule(option, "on");
        }
        let army = file.army_mut(side);
        *army = ArmyFile { name, nation, units, figures, ..army.clone() };
        army.take_off_the_table();
    }

    /// Validates this army by itself, as Red in a blank scenario.
    pub fn validate_alone(&self, scale: Scale) -> Validator {
        let mut file = ScenarioFile::blank("", Vector::splat(96.0), 1);
        self.enlist(&mut file, Side::Red);
        Validator::off_the_table(file, Rulebook::stock(), scale)
    }

    /// Warnings about this army that do not stop it from being used.
    pub fn warnings(&self, parade: &Validator) -> Vec<String> {
        let (scenario, (fewest, most)) = (&parade.scenario, UNIT_SIZES.into_inner());
        let over = scenario.points(Side::Red) - self.budget;
        let odd = scenario
            .army(Side::Red)
            .filter(|unit| unit.troop.has_ranks() && !UNIT_SIZES.contains(&unit.figures));
        let odd = odd.map(|unit| {
            format!("A unit has {fewest} to {most} figures, and {} has {}", unit.name, unit.figures)
        });
        let over = (over > 1e-9).then(|| format!("The army is over its budget by {}", super::points(over)));
        let placed = self.troops.recruits().any(|recruit| recruit != recruit.clone().placed_at(None));
        let placed = placed.then(|| {
            "Its `at` and `facing` are not used, since it is set up afresh for each battle".to_owned()
        });
        over.into_iter()
            .chain(scenario.army_warnings(Side::Red, "The army"))
            .chain(odd)
            .chain(placed)
            .collect()
    }
}
