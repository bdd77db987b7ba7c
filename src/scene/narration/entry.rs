//! A log entry: a sentence that says what happened, and the working behind it.

use crate::battle::EventFilter;
use crate::scene::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The side that acted.
    pub side: Option<Side>,
    pub title: String,
    /// What happened, in plain words and with no dice.
    pub sentence: String,
    /// The calculation and its outcome. Empty if the title says everything.
    pub lines: Vec<Line>,
    pub units: Vec<UnitId>,
    pub melee: Option<MeleePart>,
}

/// An entry's part in a round of melee, which the log folds into one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeleePart {
    Opening,
    /// A blow that did no harm.
    Miss,
    Result,
}

impl Entry {
    /// An entry whose sentence is the outcomes among `lines`, or else its title.
    pub fn new(
        side: Option<Side>,
        title: impl Into<String>,
        units: &[UnitId],
        lines: impl IntoIterator<Item = Line>,
    ) -> Self {
        let (title, lines): (String, Vec<_>) = (title.into(), lines.into_iter().collect());
        let outcomes = list(lines.iter().filter(|line| line.is_outcome()).map(|line| &line.text), " ");
        let sentence = if outcomes.is_empty() { title.clone() } else { outcomes };
        Self { side, title, sentence, lines, units: units.to_vec(), melee: None }
    }

    pub fn saying(self, sentence: String) -> Self {
        Self { sentence, ..self }
    }

    /// Puts a sentence about the cause before the outcome. `cause` has no full stop.
    pub fn caused_by(self, cause: &str) -> Self {
        Self { sentence: format!("{cause}. {}", self.sentence), ..self }
    }

    pub fn in_melee(self, part: MeleePart) -> Self {
        Self { melee: Some(part), ..self }
    }

    /// Marks an entry about an illusion if the viewer knows it is one, since it has the same name as the real unit.
    pub fn for_viewer(mut self, scenario: &Scenario, filter: &EventFilter) -> Self {
        let is_known_double = |&unit: &UnitId| filter.knows_as_illusion(scenario, unit);
        if self.units.iter().any(is_known_double) && !self.title.contains("illusion") {
            self.title += " (The illusion.)";
        }
        self
    }

    /// Whether the sentence has `line` in it, as its cause or among its outcomes.
    fn tells(&self, line: &Line) -> bool {
        match line.is_outcome() {
            true => self.sentence.contains(&line.text),
            false => line.dice.is_empty() && self.sentence.starts_with(&format!("{}.", line.text)),
        }
    }

    /// The lines that tell more than the sentence does.
    pub fn working(&self) -> impl Iterator<Item = &Line> {
        let has_any = !self.lines.iter().all(Line::is_outcome);
        self.lines.iter().filter(move |line| has_any && !self.tells(line))
    }

    /// Whether this entry belongs to the round of melee that `opening` begins.
    pub fn continues(&self, opening: &Self) -> bool {
        opening.melee == Some(MeleePart::Opening)
            && matches!(self.melee, Some(MeleePart::Miss | MeleePart::Result))
            && self.units.iter().any(|unit| opening.units.contains(unit))
    }
}

/// What happened in an entry and in those that continue it. Misses are only counted.
pub fn folded(entries: &[&Entry]) -> String {
    let (misses, told): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entries.len() > 1 && entry.melee == Some(MeleePart::Miss));
    let harmless = (told.len() == 1 && !misses.is_empty())
        .then(|| format!("Nobody is hurt in {}.", count(misses.len() as u32, "blow", "blows")));
    list(told.iter().map(|entry| entry.sentence.clone()).chain(harmless), " ")
}

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.title)?;
        if !self.lines.is_empty() {
            write!(f, "\n  {}", self.sentence)?;
        }
        self.working().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
