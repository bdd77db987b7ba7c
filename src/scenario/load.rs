//! Loads a playable scenario from a file, or reports the line that is wrong.

use super::prelude::*;
use super::source::Partial;

impl ScenarioFile {
    /// Parses a scenario file, without checking that it can be played.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        Self::read_past_faults(source)?.whole()
    }

    fn read_past_faults(source: &Source) -> Result<Partial<Self>, FileError> {
        // A newer file may have fields that this version does not know, so its number is read first.
        let version = source.parse().map_or(Ok(()), |Version { format }| check_format(format));
        version.map_err(|problem| problem.in_source(source, source.text()))?;
        let mut file = source.parse_past_faults::<Self>()?;
        file.value.count_figures();
        Ok(file)
    }
}

impl Scenario {
    pub fn load(source: &Source) -> Result<Self, FileError> {
        let Partial { value: file, faults, text, has_gaps } = ScenarioFile::read_past_faults(source)?;
        let scale = file.scale();
        let Validator { scenario, problems, .. } = Validator::of(file, Rulebook::stock(), scale);
        // What is said of a whole army or castle may be true only because an entry was left out.
        let is_sure = |problem: &&Problem| {
            !has_gaps
                || matches!(
                    problem.place,
                    Place::Unit(..) | Place::Terrain(_) | Place::Rule(_) | Place::Turns | Place::Table
                )
        };
        let problems = problems.iter().filter(is_sure).map(|problem| problem.in_copy(source, &text));
        FileError::of_all(faults.into_iter().chain(problems)).map_or(Ok(scenario), Err)
    }

    pub fn new(file: ScenarioFile, rulebook: Arc<Rulebook>) -> Result<Self, Problem> {
        let scale = file.scale();
        let Validator { scenario, problems, .. } = Validator::of(file, rulebook, scale);
        problems.into_iter().next().map_or(Ok(scenario), Err)
    }

    /// Overrides some of the scenario's options. They are validated together, so may come in any order.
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
        let conflict = ratings::conflict(options, self.scale, self.starting_units()).err();
        conflict.or_else(|| self.siege.as_ref()?.conflict(options)).map(|conflict| conflict.1)
    }

    /// The same battle under other options. The units are rebuilt, since options affect points and national traits.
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
    let cause = || format!("this is scenario format {format}; this Sand Table reads up to {FORMAT}");
    if format <= FORMAT { Ok(()) } else { Err(Problem { place: Place::Format, cause: cause() }) }
}
