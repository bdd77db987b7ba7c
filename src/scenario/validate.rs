//! From a scenario as written to one that can be played, or to the line that is wrong.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

use super::file::{FORMAT, ScenarioFile};
use super::source::{FileError, Source};
use super::{Place, Problem, Scenario, Side, Survey, mettle};
use crate::geometry::{Angle, Vector};
use crate::rules::ability::Kin;
use crate::rules::nation::Nation;
use crate::rules::{Options, Rulebook, Troop};

const LONGEST_NAME: usize = 100;

impl ScenarioFile {
    /// As it is written, whether or not it can be played.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        // A newer file may have fields that this version does not know, so its number is read first.
        let version = source.parse().map_or(Ok(()), |Version { format }| check_format(format));
        version.map_err(|problem| problem.in_source(source, source.text()))?;
        source.parse()
    }
}

impl Scenario {
    pub fn load(source: &Source) -> Result<Self, FileError> {
        Self::new(ScenarioFile::read(source)?, Rulebook::stock())
            .map_err(|problem| problem.in_source(source, source.text()))
    }

    pub fn new(file: ScenarioFile, rulebook: Arc<Rulebook>) -> Result<Self, Problem> {
        let scale = file.scale();
        let Survey { scenario, problems, .. } = Survey::of(file, rulebook, scale);
        problems.into_iter().next().map_or(Ok(scenario), Err)
    }

    /// Overrides some of the scenario's options. They are judged together, so may come in any order.
    pub fn with_rules(
        &self,
        rules: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Problem> {
        let mut options = self.options.clone();
        for (name, value) in rules {
            Place::Rule(name.as_ref().to_owned()).blame(options.set(name.as_ref(), value.as_ref()))?;
        }
        self.under(&options)
    }

    /// Why it cannot be played under these options, if it cannot.
    pub fn refuses(&self, options: &Options) -> Option<String> {
        let units = self.units.iter().map(Arc::as_ref).filter(|unit| unit.reserve.is_none());
        mettle::conflict(options, self.scale, units).err().map(|conflict| conflict.1)
    }

    /// The same battle under other options. It is mustered again, since they bear on points and national traits.
    pub fn under(&self, options: &Options) -> Result<Self, Problem> {
        let rules = options.changes();
        Self::new(ScenarioFile { rules, ..self.file.clone() }, self.rulebook.clone())
    }
}

#[derive(Deserialize)]
#[serde(rename = "Scenario")]
struct Version {
    format: u32,
}

pub(super) fn check_format(format: u32) -> Result<(), Problem> {
    let newer = || format!("this is scenario format {format}; this Sand Table reads up to {FORMAT}");
    Place::Format.blame(require(format <= FORMAT, newer))
}

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

pub(super) fn bounded<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let outside = || format!("{what} must be from {} to {}, not {value}", range.start(), range.end());
    require(range.contains(&value), outside).map(|()| value)
}

pub(super) fn on_table((x, y): (f64, f64), size: Vector) -> Result<Vector, String> {
    Ok(Vector::new(
        bounded("x on this table", x, 0.0..=size.x)?,
        bounded("y on this table", y, 0.0..=size.y)?,
    ))
}

pub(super) fn angle(what: &str, degrees: f64) -> Result<Angle, String> {
    bounded(what, degrees, -360.0..=360.0).map(Angle::new)
}

/// What all the units of one army are raised under.
#[derive(Clone, Copy)]
pub(super) struct Levy<'a> {
    pub side: Side,
    pub rulebook: &'a Rulebook,
    pub options: &'a Options,
    pub nation: Option<&'a Nation>,
}

pub(super) fn tribe(troop: &Troop, tribe: Option<&String>) -> Result<Option<String>, String> {
    require(tribe.is_none() || troop.kin() == Some(Kin::Orc), || "only orcs have a `tribe`".to_owned())?;
    Ok(tribe.cloned())
}

/// A name is shown on one line, in the window, a picture or a terminal, to which a control character would be an order.
pub(super) fn plain_name(name: &str) -> Result<(), String> {
    bounded("the number of letters in a name", name.chars().count(), 0..=LONGEST_NAME)?;
    plain_text(name, &[])
}

pub(super) fn plain_text(text: &str, allowed: &[char]) -> Result<(), String> {
    let odd = text.chars().find(|letter| letter.is_control() && !allowed.contains(letter));
    odd.map_or(Ok(()), |odd| Err(format!("this has the control character {} in it", odd.escape_debug())))
}
