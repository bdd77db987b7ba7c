//! A fault in a scenario, and where it is written.

use ron::value::RawValue;
use serde::Deserialize;

use super::Side;
use super::source::{FileError, Source, dialect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Format,
    Name,
    Briefing,
    Table,
    Turns,
    War,
    Rule(String),
    Troop(usize),
    Terrain(usize),
    Objective(usize),
    Army(Side),
    /// A unit, by its index in its army: single figures first, then units.
    Unit(Side, usize),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    pub place: Place,
    pub cause: String,
}

impl Problem {
    /// The option at fault, if one is.
    pub fn rule(&self) -> Option<&str> {
        if let Place::Rule(name) = &self.place { Some(name) } else { None }
    }

    /// Shows the line at fault, in the part of `source` that is the scenario.
    pub fn in_source(&self, source: &Source, scenario: &str) -> FileError {
        let span = locate(scenario, &self.place).map_or(0..0, |value| source.span(value));
        source.error(span, &self.cause)
    }
}

impl Place {
    pub(super) fn blame<T>(self, result: Result<T, impl ToString>) -> Result<T, Problem> {
        result.map_err(|cause| Problem { place: self, cause: cause.to_string() })
    }
}

/// The text of the value at `place`. RON keeps no positions, so the file is parsed again into slices of its text.
fn locate<'a>(text: &'a str, place: &Place) -> Option<&'a RawValue> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename = "Army")]
    struct Army<'a> {
        #[serde(borrow)]
        units: Vec<&'a RawValue>,
        figures: Vec<&'a RawValue>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename = "Scenario", bound(deserialize = "'de: 'a"))]
    struct Slices<'a> {
        format: Option<&'a RawValue>,
        name: Option<&'a RawValue>,
        briefing: Option<&'a RawValue>,
        table: Option<&'a RawValue>,
        turns: Option<&'a RawValue>,
        war: Option<&'a RawValue>,
        rules: std::collections::BTreeMap<String, &'a RawValue>,
        troops: Vec<&'a RawValue>,
        terrain: Vec<&'a RawValue>,
        objectives: Vec<&'a RawValue>,
        red: Army<'a>,
        blue: Army<'a>,
    }
    #[derive(Deserialize)]
    #[serde(rename = "Scenario", bound(deserialize = "'de: 'a"))]
    struct Armies<'a> {
        red: &'a RawValue,
        blue: &'a RawValue,
    }
    let outline: Slices = dialect().from_str(text).ok()?;
    let value = match place {
        Place::Format => outline.format?,
        Place::Name => outline.name?,
        Place::Briefing => outline.briefing?,
        Place::Table => outline.table?,
        Place::Turns => outline.turns?,
        Place::War => outline.war?,
        Place::Rule(name) => outline.rules.get(name)?,
        Place::Troop(at) => outline.troops.get(*at)?,
        Place::Terrain(at) => outline.terrain.get(*at)?,
        Place::Objective(at) => outline.objectives.get(*at)?,
        Place::Unit(side, at) => {
            let army = [&outline.red, &outline.blue][*side];
            army.figures.iter().chain(&army.units).nth(*at)?
        }
        Place::Army(side) => {
            dialect().from_str(text).ok().map(|armies: Armies| [armies.red, armies.blue][*side])?
        }
    };
    Some(value)
}
