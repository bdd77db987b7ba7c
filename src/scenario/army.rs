//! Army files: an army saved apart from any scenario, to be used in many battles.

use ron::value::RawValue;

use super::prelude::*;
use super::source::{Partial, dialect, span_in};
use crate::saved::is_default;

const FORMAT: u32 = 1;
pub const BUDGETS: RangeInclusive<f64> = 1.0..=100_000.0;
/// The figures in a unit that is bought with points.
pub const UNIT_SIZES: RangeInclusive<u32> = 4..=30;

#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub budget: f64,
    pub troops: ArmyFile,
    /// Its own troop types and creatures.
    pub own_troops: Vec<TroopFile>,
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
    troops: Vec<TroopFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    units: Vec<UnitFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    figures: Vec<FigureFile>,
}

/// The fields of `Written` as slices of the file's text, for locating errors.
#[derive(Default, Deserialize)]
#[serde(default, rename = "Army", bound(deserialize = "'de: 'a"))]
pub(super) struct ArmySlices<'a> {
    format: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    budget: Option<&'a RawValue>,
    nation: Option<&'a RawValue>,
    troops: Vec<&'a RawValue>,
    units: Vec<&'a RawValue>,
    figures: Vec<&'a RawValue>,
    pub withdraws: Option<&'a RawValue>,
    pub goals: Vec<&'a RawValue>,
    pub reinforcements: Vec<&'a RawValue>,
}

impl<'a> ArmySlices<'a> {
    pub fn recruit(&self, at: usize) -> Option<&'a RawValue> {
        self.figures.iter().chain(&self.units).nth(at).copied()
    }
}

/// An error at one part of an army that was read from `text`.
fn error_in<'a>(
    source: &Source,
    text: &'a str,
    part: impl Fn(ArmySlices<'a>) -> Option<&'a RawValue>,
    cause: &str,
) -> FileError {
    let value = dialect().from_str(text).ok().and_then(part);
    source.error(value.map_or(0..0, |value| span_in(text, value)), cause)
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
        Self::read_past_faults(source)?.whole()
    }

    fn read_past_faults(source: &Source) -> Result<Partial<Self>, FileError> {
        let format = match dialect().from_str::<ArmySlices>(source.text()) {
            Err(error) if error.code == ron::Error::ExceededRecursionLimit => {
                source.parse::<ArmySlices>()?.format
            }
            slices => slices.ok().and_then(|slices| slices.format),
        };
        if let Some(number) =
            format.and_then(|it| it.into_rust::<u32>().ok()).filter(|&number| number > FORMAT)
        {
            let cause = format!("this is army format {number}; this Sand Table reads up to {FORMAT}");
            return Err(source.error_at(format, &cause));
        }
        let Partial { value, mut faults, text, has_gaps } = source.parse_past_faults()?;
        let Written { name, budget, nation, troops: own_troops, units, figures, .. } = value;
        let fault = bounded("the budget", budget, BUDGETS).err();
        faults.extend(fault.map(|cause| error_in(source, &text, |slices| slices.budget, &cause)));
        let mut troops = ArmyFile { name, nation, units, figures, ..ArmyFile::default() };
        troops.count_figures(super::file::USUAL_SCALE);
        Ok(Partial { value: Self { budget, troops, own_troops }, faults, text, has_gaps })
    }

    pub fn load(source: &Source) -> Result<Self, FileError> {
        let Partial { value: army, faults, text, .. } = Self::read_past_faults(source)?;
        let is_misnamed = plain_name(&army.troops.name).is_err();
        let problems = army.validate_alone(army.scale()).problems.into_iter().map(|problem| {
            error_in(
                source,
                &text,
                |slices| match problem.place {
                    Place::Unit(_, at) => slices.recruit(at),
                    Place::Troop(at) => slices.troops.get(at).copied(),
                    _ if is_misnamed => slices.name,
                    _ => slices.nation,
                },
                &problem.cause,
            )
        });
        FileError::of_all(faults.into_iter().chain(problems)).map_or(Ok(army), Err)
    }

    pub fn text(&self) -> Result<String, ron::Error> {
        let ArmyFile { name, nation, units, figures, .. } = self.troops.clone();
        let troops = self.own_troops.clone();
        let written = Written { format: FORMAT, name, budget: self.budget, nation, troops, units, figures };
        super::writing::readable("Army", &written)
    }

    /// Replaces `side`'s troops in `file` with this army, unplaced, and turns on the options that its cost assumes.
    /// Its own troop types are added, except where `file` has one of that name.
    pub fn enlist(&self, file: &mut ScenarioFile, side: Side) {
        let ArmyFile { name, nation, units, figures, .. } = self.troops.clone();
        let needed = [("nations", nation.is_some()), ("mercenaries", self.troops.has_mercenaries())];
        needed.into_iter().filter(|rule| rule.1).for_each(|(option, _)| file.set_rule(option, "on"));
        let is_new = |own: &&TroopFile| file.troops.iter().all(|other| !names::same(&other.name, &own.name));
        file.troops.extend(self.own_troops.iter().filter(is_new).cloned().collect::<Vec<_>>());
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
    pub fn warnings(&self, validator: &Validator) -> Vec<String> {
        let (scenario, (fewest, most)) = (&validator.scenario, UNIT_SIZES.into_inner());
        let over = scenario.points(Side::Red) - self.budget;
        let in_ranks = scenario.army(Side::Red).filter(|unit| unit.troop.has_ranks());
        let odd = in_ranks.filter(|unit| !UNIT_SIZES.contains(&unit.figures)).map(|unit| {
            format!("A unit has {fewest} to {most} figures, and {} has {}", unit.name, unit.figures)
        });
        let over = (over > 1e-9).then(|| format!("The army is over its budget by {}", super::points(over)));
        let placed = self.troops.recruits().any(|recruit| recruit != recruit.clone().placed_at(None));
        let placed = placed.then(|| {
            "Its `at` and `facing` are not used, since it is set up afresh for each battle".to_owned()
        });
        let general = scenario.army_warnings(Side::Red, "The army");
        over.into_iter().chain(general).chain(odd).chain(placed).collect()
    }
}
