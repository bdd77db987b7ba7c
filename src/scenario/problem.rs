//! A fault in a scenario, and where it is written.

use ron::value::RawValue;

use super::army::ArmySlices;
use super::prelude::*;
use super::source::{dialect, span_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Format,
    Name,
    Briefing,
    Table,
    Map,
    Turns,
    Scale,
    War,
    Rule(String),
    Troop(usize),
    Terrain(usize),
    Objective(usize),
    Siege,
    Structure(usize),
    Gear(usize),
    Army(Side),
    Withdraws(Side),
    /// One of a side's victory conditions, or one of its groups of reinforcements.
    Goal(Side, usize),
    Reinforcement(Side, usize),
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
        source.error_at(locate(scenario, &self.place), &self.cause)
    }

    /// Like `in_source`, for a scenario that was read from a mended copy of the whole text.
    pub(super) fn in_copy(&self, source: &Source, copy: &str) -> FileError {
        source.error(locate(copy, &self.place).map_or(0..0, |value| span_in(copy, value)), &self.cause)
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
    #[serde(default, rename = "Scenario", bound(deserialize = "'de: 'a"))]
    struct Slices<'a> {
        format: Option<&'a RawValue>,
        name: Option<&'a RawValue>,
        briefing: Option<&'a RawValue>,
        table: Option<&'a RawValue>,
        map: Option<&'a RawValue>,
        turns: Option<&'a RawValue>,
        scale: Option<&'a RawValue>,
        war: Option<&'a RawValue>,
        rules: std::collections::BTreeMap<String, &'a RawValue>,
        troops: Vec<&'a RawValue>,
        terrain: Vec<&'a RawValue>,
        objectives: Vec<&'a RawValue>,
        siege: Option<SiegeSlices<'a>>,
        red: ArmySlices<'a>,
        blue: ArmySlices<'a>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename = "Siege", bound(deserialize = "'de: 'a"))]
    struct SiegeSlices<'a> {
        attacker: Option<&'a RawValue>,
        castle: Vec<&'a RawValue>,
        gear: Vec<&'a RawValue>,
    }
    #[derive(Deserialize)]
    #[serde(rename = "Scenario", bound(deserialize = "'de: 'a"))]
    struct Armies<'a> {
        red: &'a RawValue,
        blue: &'a RawValue,
    }
    let slices: Slices = dialect().from_str(text).ok()?;
    match *place {
        Place::Format => slices.format,
        Place::Name => slices.name,
        Place::Briefing => slices.briefing,
        Place::Table => slices.table,
        Place::Map => slices.map,
        Place::Turns => slices.turns,
        Place::Scale => slices.scale,
        Place::War => slices.war,
        Place::Rule(ref name) => slices.rules.get(name).copied(),
        Place::Troop(at) => slices.troops.get(at).copied(),
        Place::Terrain(at) => slices.terrain.get(at).copied(),
        Place::Objective(at) => slices.objectives.get(at).copied(),
        Place::Siege => slices.siege?.attacker,
        Place::Structure(at) => slices.siege?.castle.get(at).copied(),
        Place::Gear(at) => slices.siege?.gear.get(at).copied(),
        Place::Unit(side, at) => [&slices.red, &slices.blue][side].recruit(at),
        Place::Withdraws(side) => [&slices.red, &slices.blue][side].withdraws,
        Place::Goal(side, at) => [&slices.red, &slices.blue][side].goals.get(at).copied(),
        Place::Reinforcement(side, at) => [&slices.red, &slices.blue][side].reinforcements.get(at).copied(),
        Place::Army(side) => dialect().from_str(text).ok().map(|Armies { red, blue }| [red, blue][side]),
    }
}
