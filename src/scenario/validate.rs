//! From a scenario as written to one that can be played, or to the line that is wrong.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ron::value::RawValue;
use serde::Deserialize;

use super::file::{FORMAT, FeatureFile, ScenarioFile, ShapeFile, UnitFile};
use super::source::{FileError, Source, dialect};
use super::{
    Feature, Ground, Host, Layout, Mettle, Muster, Scenario, Side, custom, gear, mettle, reserves, single,
};
use crate::geometry::{Angle, Pose, Region, Vector};
use crate::rules::ability::Kin;
use crate::rules::names::{self, UnknownName};
use crate::rules::nation::Nation;
use crate::rules::options::{Light, PRESET};
use crate::rules::{Armor, Formation, Options, Rulebook, TerrainKind, Troop};

const TABLE_SIDE: RangeInclusive<f64> = 12.0..=400.0;
const TERRAIN_REACH: RangeInclusive<f64> = -1000.0..=1000.0;
const TERRAIN_SIZE: RangeInclusive<f64> = 0.1..=1000.0;
const TURNS: RangeInclusive<u32> = 1..=1000;
const UNIT_FIGURES: RangeInclusive<u32> = 1..=1000;

#[derive(Clone, Debug)]
enum Place {
    Format,
    Table,
    Turns,
    War,
    Rule(String),
    Troop(usize),
    Terrain(usize),
    Objective(usize),
    Army(Side),
    Unit(Side, usize),
    Figure(Side, usize),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    place: Place,
    cause: String,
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
    fn blame<T>(self, result: Result<T, impl ToString>) -> Result<T, Problem> {
        result.map_err(|cause| Problem { place: self, cause: cause.to_string() })
    }
}

impl Scenario {
    pub fn load(source: &Source) -> Result<Self, FileError> {
        let explain = |problem: Problem| problem.in_source(source, source.text());
        // A newer file may have fields that this version does not know, so its number is read first.
        source.parse().map_or(Ok(()), |Version { format }| check_format(format)).map_err(explain)?;
        Self::new(source.parse()?, Rulebook::stock()).map_err(explain)
    }

    pub fn new(file: ScenarioFile, rulebook: Arc<Rulebook>) -> Result<Self, Problem> {
        check_format(file.format)?;
        Place::Turns.blame(bounded("turns", file.turns, TURNS))?;
        let size = Vector::new(
            Place::Table.blame(bounded("the table's width", file.table.width, TABLE_SIDE))?,
            Place::Table.blame(bounded("the table's depth", file.table.depth, TABLE_SIDE))?,
        );
        let mut options = Options::default();
        // A preset comes first, so that any option beside it has the last word.
        let is_preset = |name: &str| names::find("", name, [(PRESET, ())]).is_ok();
        let (presets, others): (Vec<_>, Vec<_>) = file.rules.iter().partition(|rule| is_preset(rule.0));
        for (name, value) in presets.into_iter().chain(others) {
            Place::Rule(name.clone()).blame(options.set(name, value))?;
        }
        let mut book = Cow::Borrowed(&*rulebook);
        for (at, raw) in file.troops.iter().enumerate() {
            let troop = Place::Troop(at).blame(custom::troop(raw, &book))?;
            book.to_mut().troops.push(Arc::new(troop));
        }
        let skirmish = !file.red.figures.is_empty() || !file.blue.figures.is_empty();
        let features =
            file.terrain.iter().enumerate().map(|(at, raw)| Place::Terrain(at).blame(feature(raw, skirmish)));
        let ground = Ground::new(size, features.collect::<Result<_, _>>()?);
        let objectives = file
            .objectives
            .iter()
            .enumerate()
            .map(|(at, raw)| Ok((raw.name.clone(), Place::Objective(at).blame(on_table(raw.at, size))?)));
        let objectives = objectives.collect::<Result<_, Problem>>()?;

        let mut units: Vec<Arc<Muster>> = Vec::new();
        for (side, army) in Side::BOTH.into_iter().zip([&file.red, &file.blue]) {
            let nation = Place::Army(side)
                .blame(army.nation.as_ref().map(|name| rulebook.nation(name)).transpose())?;
            let levy = Levy {
                side,
                rulebook: &book,
                options: &options,
                nation: nation.filter(|_| options.nations.is_on()),
                table: size,
            };
            for (at, raw) in army.figures.iter().enumerate() {
                let man = Place::Figure(side, at).blame(single::muster(raw, &levy))?;
                let unique = units.iter().all(|other| other.name != man.name);
                let twice =
                    || format!("two figures are called \"{}\", and the log must tell them apart", man.name);
                Place::Figure(side, at).blame(require(unique, twice).and(deploy(&man, &units, &ground)))?;
                units.push(Arc::new(man));
            }
            for (at, raw) in army.units.iter().enumerate() {
                let mixed = || "a battle has either `units` or single `figures`, not both".to_owned();
                Place::Unit(side, at).blame(require(!skirmish, mixed))?;
                let mut unit = Place::Unit(side, at).blame(muster(raw, &levy))?;
                // Namesakes are numbered, so that the log can tell them apart.
                let namesake = |other: &&UnitFile| written_name(other, &book).as_ref() == Some(&unit.name);
                if army.units.iter().filter(namesake).count() > 1 {
                    unit.name = format!(
                        "{} {}",
                        ordinal(army.units[..=at].iter().filter(namesake).count()),
                        unit.name
                    );
                }
                Place::Unit(side, at).blame(deploy(&unit, &units, &ground))?;
                units.push(Arc::new(unit));
            }
            let fights = units.iter().any(|unit| unit.side == side && !unit.troop.is_commander());
            Place::Army(side).blame(require(fights, || format!("{} has no troops", side.title())))?;
        }
        Place::War.blame(file.war.as_ref().map_or(Ok(()), mettle::check_war))?;
        let [red, blue] = Side::BOTH
            .map(|side| Place::Army(side).blame(Host::of([&file.red, &file.blue][side], &rulebook)));
        let hosts = [red?, blue?];
        mettle::conflict(&options, units.iter().map(Arc::as_ref))
            .map_err(|(option, cause)| Problem { place: Place::Rule(option.to_owned()), cause })?;
        let ranges = units.iter().filter_map(|unit| unit.troop.missile()).map(|missile| missile.range.get());
        let longest_range = ranges.fold(0.0, f64::max);
        let is_fantasy = options.light != Light::Day || units.iter().any(|unit| !unit.troop.is_mundane());
        let is_secretive =
            |unit: &Arc<Muster>| unit.troop.invisibility().is_some() || unit.troop.spells().next().is_some();
        let has_secrets = units.iter().any(is_secretive) || (options.baggage.is_on() && !skirmish);
        units.extend(reserves::of(&units, &rulebook));
        Ok(Self {
            file,
            rulebook,
            options,
            ground,
            objectives,
            units,
            hosts,
            longest_range,
            is_fantasy,
            has_secrets,
            landscaped: None,
        })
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
        mettle::conflict(options, units).err().map(|conflict| conflict.1)
    }

    /// The same battle under other options. It is mustered again, since they bear on points and national traits.
    pub fn under(&self, options: &Options) -> Result<Self, Problem> {
        let usual = Options::default().named();
        let rules = options.named().into_iter().filter(|(name, value)| usual[name] != *value).collect();
        Self::new(ScenarioFile { rules, ..self.file.clone() }, self.rulebook.clone())
    }
}

#[derive(Deserialize)]
#[serde(rename = "Scenario")]
struct Version {
    format: u32,
}

fn check_format(format: u32) -> Result<(), Problem> {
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

fn feature(raw: &FeatureFile, skirmish: bool) -> Result<Feature, String> {
    let kind =
        names::find("terrain", &raw.kind, TerrainKind::NAMES).map_err(|unknown| unknown.to_string())?;
    require(skirmish || !kind.is_for_skirmishes(), || {
        format!("a {} is for man-to-man skirmishes, which have `figures` and no `units`", kind.name())
    })?;
    require(kind != TerrainKind::Stair || matches!(raw.shape, ShapeFile::Strip { .. }), || {
        "a stair is a Strip, from its foot to its head".to_owned()
    })?;
    let point = |&(x, y): &(f64, f64)| -> Result<Vector, String> {
        Ok(Vector::new(bounded("x", x, TERRAIN_REACH)?, bounded("y", y, TERRAIN_REACH)?))
    };
    let points = |raw: &[(f64, f64)], fewest: usize| {
        let mut points = raw.iter().map(point).collect::<Result<Vec<_>, _>>()?;
        points.dedup();
        bounded("the number of different points", points.len(), fewest..=500).map(|_| points)
    };
    let region = match &raw.shape {
        ShapeFile::Oval { at, size, angle: degrees } => {
            let size = (bounded("size", size.0, TERRAIN_SIZE)?, bounded("size", size.1, TERRAIN_SIZE)?);
            Region::oval(point(at)?, size.into(), angle("angle", *degrees)?)
        }
        ShapeFile::Strip { through, width } => {
            Region::strip(&points(through, 2)?, bounded("width", *width, TERRAIN_SIZE)?)
        }
        ShapeFile::Polygon(corners) => Region::polygon(points(corners, 3)?),
    };
    Ok(Feature { kind, region })
}

fn written_name(raw: &UnitFile, rulebook: &Rulebook) -> Option<String> {
    raw.name.clone().or_else(|| rulebook.troop(&raw.troops).ok().map(|troop| troop.title.clone()))
}

/// What all the units of one army are raised under.
#[derive(Clone, Copy)]
pub(super) struct Levy<'a> {
    pub side: Side,
    pub rulebook: &'a Rulebook,
    pub options: &'a Options,
    pub nation: Option<&'a Nation>,
    pub table: Vector,
}

pub(super) fn tribe(troop: &Troop, tribe: Option<&String>) -> Result<Option<String>, String> {
    require(tribe.is_none() || troop.kin() == Some(Kin::Orc), || "only orcs have a `tribe`".to_owned())?;
    Ok(tribe.cloned())
}

fn muster(raw: &UnitFile, levy: &Levy) -> Result<Muster, String> {
    let &Levy { side, rulebook, options, nation, table } = levy;
    let unknown = |unknown: UnknownName| unknown.to_string();
    let mut troop = Troop::clone(rulebook.troop(&raw.troops).map_err(unknown)?);
    let figures = match (troop.engine(), troop.is_lone()) {
        (Some(engine), _) => {
            bounded("an engine's crew", raw.figures.unwrap_or(engine.crew), 1..=engine.crew)?
        }
        (None, true) => {
            require(raw.figures.is_none_or(|figures| figures == 1), || {
                format!("a {} is one figure", troop.title)
            })?;
            1
        }
        (None, false) => {
            bounded("figures", raw.figures.ok_or("say how many `figures` it has")?, UNIT_FIGURES)?
        }
    };
    nation.into_iter().for_each(|nation| nation.raise(&mut troop));
    gear::outfit(&mut troop, (&raw.with, &raw.spells), figures, options)?;
    if let Some(name) = &raw.class {
        let class = gear::class(name)?;
        require(troop.shoots_dragons().is_some(), || "only a hero takes the `class` of his arms".to_owned())?;
        require(class.is_horse() == troop.is_horse(), || {
            "a hero is horse if he is `with` a mount, and otherwise foot".to_owned()
        })?;
        (troop.class, troop.armor) = (class, class.armor());
    }
    let drawn_up = raw.files.is_some() || raw.formation.is_some();
    require(troop.has_ranks() || !drawn_up, || format!("a {} has no files or formation", troop.title))?;
    let named = raw.formation.as_ref().map(|name| names::find("formation", name, Formation::NAMES));
    let named = named.transpose().map_err(unknown)?;
    let files = raw.files.unwrap_or(named.unwrap_or(Formation::Line).usual_files(figures));
    bounded("files", files, 1..=figures)?;
    let formation = named.unwrap_or(match (troop.is_lone(), Formation::Line.allows(figures, files)) {
        (true, _) => Formation::Loose,
        (false, true) => Formation::Line,
        (false, false) => Formation::Column,
    });
    require(formation.allows(figures, files), || {
        format!("{figures} figures standing {files} wide are not a {}", formation.name())
    })?;
    require(formation != Formation::Square || !troop.is_horse(), || "only foot form square".to_owned())?;
    let armor = raw.armor.as_ref().map_or(Ok(troop.armor), |name| names::find("armor", name, Armor::NAMES));
    let depth = Layout::new(&troop, figures, files).depth();
    Ok(Muster {
        side,
        name: written_name(raw, rulebook).unwrap_or_default(),
        armor: armor.map_err(unknown)?,
        pose: Pose::centered(on_table(raw.at, table)?, angle("facing", raw.facing)?, depth),
        tribe: tribe(&troop, raw.tribe.as_ref())?,
        mettle: Mettle::of_unit(raw, &troop, levy)?,
        troop: Arc::new(troop),
        figures,
        files,
        formation,
        single: None,
        reserve: None,
    })
}

fn deploy(unit: &Muster, earlier: &[Arc<Muster>], ground: &Ground) -> Result<(), String> {
    let (name, body) = (&unit.name, unit.layout().body(unit.pose));
    require(body.is_on(ground.size), || format!("part of \"{name}\" is off the table"))?;
    if let Some(kind) =
        ground.closed_under(&body, unit.formation != Formation::Loose, unit.troop.engine().is_some())
    {
        let help = if kind == TerrainKind::Woods { "; only loose troops may" } else { "" };
        return Err(format!("\"{name}\" cannot stand in the {}{help}", kind.name()));
    }
    for other in earlier {
        let overlap = || format!("\"{name}\" overlaps {}'s \"{}\"", other.side.title(), other.name);
        require(!body.overlaps(&other.layout().body(other.pose)), overlap)?;
        let second = other.side == unit.side && other.troop.is_commander() && unit.troop.is_commander();
        require(!second, || "an army has only one commander".to_owned())?;
    }
    Ok(())
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// RON keeps no positions, so the file is read once more into slices of its own text.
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
    struct Outline<'a> {
        format: Option<&'a RawValue>,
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
    let outline: Outline = dialect().from_str(text).ok()?;
    let value = match place {
        Place::Format => outline.format?,
        Place::Table => outline.table?,
        Place::Turns => outline.turns?,
        Place::War => outline.war?,
        Place::Rule(name) => outline.rules.get(name)?,
        Place::Troop(at) => outline.troops.get(*at)?,
        Place::Terrain(at) => outline.terrain.get(*at)?,
        Place::Objective(at) => outline.objectives.get(*at)?,
        Place::Unit(side, at) => [&outline.red, &outline.blue][*side].units.get(*at)?,
        Place::Figure(side, at) => [&outline.red, &outline.blue][*side].figures.get(*at)?,
        Place::Army(side) => {
            dialect().from_str(text).ok().map(|armies: Armies| [armies.red, armies.blue][*side])?
        }
    };
    Some(value)
}
