//! A lesson as its editor holds it: recorded play, and the beats and captions that its author has made of it.
//!
//! A `Draft` is written as an ordinary lesson file, which needs no other file.

mod cutting;
mod new_orders;
mod realign;
mod record;
mod reroll;
#[cfg(test)]
pub mod tests;
mod transcript;

pub use record::Stretch;
use ron::ser::PrettyConfig;
use serde::Serialize;

pub use super::file::{BeatFile, SpareCaption};
use super::file::{FORMAT, PartFile, Play};
pub use super::highlights::name_in_file;
pub use super::load::{MOST_PARTS, MOST_SIDE_BY_SIDE};
use super::prelude::*;
use super::recorded::{self, Item};
use super::{Lesson, Part, load, scenarios};
use crate::rules::Rulebook;
use crate::saved::is_default;
use crate::scenario::ScenarioFile;
use crate::scenario::source::{FileError, LARGEST, dialect};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Draft {
    format: u32,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub summary: String,
    #[serde(skip_serializing_if = "is_default")]
    pub side_by_side: bool,
    /// There is at least one.
    pub parts: Vec<DraftPart>,
    scenario: ScenarioFile,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct DraftPart {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    pub beats: Vec<BeatFile>,
    #[serde(skip_serializing_if = "is_default")]
    pub spare: Vec<SpareCaption>,
    dice: Vec<Vec<u8>>,
    orders: Vec<Order>,
    /// The play as it was recorded, once a changed die has changed its course. Changing the die back restores it.
    #[serde(skip_serializing_if = "is_default")]
    as_played: Option<Play>,
    /// `None` if it is the lesson's.
    #[serde(skip_serializing_if = "is_default")]
    scenario: Option<ScenarioFile>,
}

/// Every option is written out, so that a change of default cannot change the battle.
fn file_of(scenario: &Arc<Scenario>) -> ScenarioFile {
    let scenario = scenario.with_terrain_changes(&Default::default());
    ScenarioFile { rules: scenario.options.named(), ..scenario.file.clone() }
}

fn build(file: &ScenarioFile) -> Result<Arc<Scenario>, String> {
    Scenario::new(file.clone(), Rulebook::stock()).map(Arc::new).map_err(|problem| problem.to_string())
}

impl Draft {
    /// Each of `parts` has its own scenario. The first one's becomes the lesson's.
    fn new(name: String, mut parts: Vec<DraftPart>) -> Self {
        let scenario = parts.first().and_then(|part| part.scenario.clone()).unwrap_or_default();
        parts.iter_mut().for_each(|part| _ = part.scenario.take_if(|own| *own == scenario));
        Self { format: FORMAT, name, summary: String::new(), side_by_side: false, parts, scenario }
    }

    /// Reads a lesson whose parts are all recorded. A stock battle or a file that it names is copied into it.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let (mut file, text) = load::parse(source)?;
        if !file.parts.iter().all(PartFile::is_recorded) {
            return Err(load::at_word(source, "steps", "only a copy of a scripted lesson can be edited"));
        }
        let mut parts = Vec::new();
        for at in 0..file.parts.len() {
            let scenario = Some(file_of(&Arc::new(scenarios::of_part(source, &file, &text, at, &[])?)));
            let PartFile { title, beats, spare, dice, orders, as_played, .. } =
                std::mem::take(&mut file.parts[at]);
            parts.push(DraftPart { title, beats, spare, dice, orders, as_played, scenario });
        }
        Ok(Self { summary: file.summary, side_by_side: file.side_by_side, ..Self::new(file.name, parts) })
    }

    /// The lesson's file, with a line for each beat, roll and order. It fails if it would be too large to open.
    pub fn text(&self) -> Result<String, ron::Error> {
        let layout = PrettyConfig::new().depth_limit(4).new_line("\n");
        let text = format!("Lesson{}\n", dialect().to_string_pretty(self, layout)?);
        if text.len() as u64 > LARGEST << 20 {
            return Err(ron::Error::Message(format!("a lesson's file may have up to {LARGEST} MB")));
        }
        Ok(text)
    }

    /// Plays the lesson. A part that cannot be played to its end is cut short, and its later captions become spare.
    /// Also returns why, for the first such part.
    pub fn play(&mut self) -> Result<(Lesson, Option<String>), String> {
        let mut lesson =
            Lesson { name: String::new(), summary: String::new(), side_by_side: false, parts: Vec::new() };
        let unplayed = Self { parts: Vec::new(), ..self.clone() };
        let cut = self.update(&unplayed, &mut lesson)?;
        Ok((lesson, cut))
    }

    /// Like `play`, but does only the work needed to update `lesson`, which was played from `before`.
    pub fn update(&mut self, before: &Self, lesson: &mut Lesson) -> Result<Option<String>, String> {
        let mut cut = None;
        for (at, part) in self.parts.iter_mut().enumerate() {
            let is_same_battle = |old: &&DraftPart| {
                (&old.dice, &old.orders, &old.scenario) == (&part.dice, &part.orders, &part.scenario)
            };
            let recording = match before.parts.get(at).filter(is_same_battle).zip(lesson.parts.get_mut(at)) {
                Some((old, played)) if part.has_the_beats_of(old) => {
                    part.update_captions(old, played);
                    continue;
                }
                Some((_, played)) => played.recording.clone(),
                None => {
                    let (recording, fault) =
                        part.replay(build(part.scenario.as_ref().unwrap_or(&self.scenario))?);
                    cut = cut.or(fault);
                    recording
                }
            };
            let (played, fault) = part.compose(recording);
            cut = cut.or(fault);
            match lesson.parts.get_mut(at) {
                Some(old) => *old = played,
                None => lesson.parts.push(played),
            }
        }
        lesson.parts.truncate(self.parts.len());
        (lesson.name, lesson.summary) = (self.name.clone(), self.summary.clone());
        lesson.side_by_side = self.side_by_side;
        Ok(cut)
    }

    /// Why there can be no more parts, if there cannot.
    pub fn why_full(&self) -> Option<String> {
        let (most, how) =
            if self.side_by_side { (MOST_SIDE_BY_SIDE, " side by side") } else { (MOST_PARTS, "") };
        (self.parts.len() >= most).then(|| format!("A lesson has up to {most} parts{how}"))
    }

    /// Adds a last part, which is a copy of part `at` from one of its shown beats on.
    pub fn branch(&mut self, at: usize, beat: usize) {
        let mut copy = DraftPart { title: "What if".to_owned(), spare: Vec::new(), ..self.parts[at].clone() };
        let start = copy.index_of(beat);
        for earlier in &mut copy.beats[..start] {
            *earlier = BeatFile { on: earlier.on.take(), dropped: true, ..BeatFile::default() };
        }
        copy.tidy();
        if self.parts[at].title.is_empty() {
            "As played".clone_into(&mut self.parts[at].title);
        }
        self.parts.push(copy);
    }
}

impl DraftPart {
    /// The beats that are not dropped. They are those of the played `Part`, and the editor counts only these.
    pub fn shown(&self) -> impl Iterator<Item = &BeatFile> {
        self.beats.iter().filter(|beat| !beat.dropped)
    }

    /// The index in `beats` of a shown beat.
    pub fn index_of(&self, beat: usize) -> usize {
        let mut shown = self.beats.iter().enumerate().filter(|(_, beat)| !beat.dropped);
        shown.nth(beat).map_or(self.beats.len().saturating_sub(1), |(at, _)| at)
    }

    pub fn beat(&mut self, beat: usize) -> &mut BeatFile {
        let at = self.index_of(beat);
        &mut self.beats[at]
    }

    /// Gives a beat a spare caption. Its own caption, if it has one, becomes spare.
    pub fn use_spare(&mut self, played: &Part, beat: usize, spare: usize) {
        let (say, own) = (self.spare.remove(spare).say, self.beat(beat));
        let written_for = own.written_for.take().unwrap_or_else(|| played.log_caption(beat));
        let replaced = own.say.replace(say);
        self.spare.extend(replaced.map(|say| SpareCaption { say, written_for }));
    }

    fn keep_as_spares(&mut self, beats: Vec<BeatFile>) {
        let spare = |beat: BeatFile| {
            Some(SpareCaption { say: beat.say?, written_for: beat.written_for.unwrap_or_default() })
        };
        self.spare.extend(beats.into_iter().filter_map(spare));
    }

    /// Whether only the captions may differ.
    fn has_the_beats_of(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&BeatFile, &BeatFile)| (&a.on, a.dropped, &a.show) == (&b.on, b.dropped, &b.show);
        self.beats.len() == other.beats.len() && self.beats.iter().zip(&other.beats).all(is_same)
    }

    fn update_captions(&self, before: &Self, played: &mut Part) {
        played.title.clone_from(&self.title);
        let pairs = self.shown().zip(before.shown()).enumerate();
        for (at, (beat, _)) in pairs.filter(|(_, (now, before))| now.say != before.say) {
            played.set_caption(at, beat.say.as_deref());
        }
    }

    /// Replays the orders, and removes any that cannot be given. Also returns why they cannot.
    fn replay(&mut self, scenario: Arc<Scenario>) -> (Recording, Option<String>) {
        let (recording, fault) = recorded::replay(scenario.clone(), &self.dice, &self.orders);
        match fault {
            Some((Item::Roll(at), cause)) => {
                self.dice.truncate(at);
                (self.replay(scenario).0, Some(cause))
            }
            Some((_, cause)) => {
                let played = Play { dice: self.dice.clone(), orders: self.orders.clone() };
                self.as_played.get_or_insert(played);
                self.orders.truncate(recording.orders.len());
                (recording, Some(cause))
            }
            None => (recording, None),
        }
    }

    /// Builds the part, and removes any beats that cannot be played. Also returns why they cannot.
    fn compose(&mut self, recording: Recording) -> (Part, Option<String>) {
        let (part, fault) = recorded::compose(&self.title, recording, &self.beats);
        let Some((Item::Beat(at), cause)) = fault else { return (part, None) };
        let unplayed = self.beats.split_off(at);
        self.keep_as_spares(unplayed);
        if self.shown().next().is_none() {
            self.beats.push(BeatFile::default());
        }
        (recorded::compose(&self.title, part.recording, &self.beats).0, Some(cause))
    }
}
