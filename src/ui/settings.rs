//! The player's saved settings.

use std::collections::BTreeMap;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::auto_answers::Reaction;
use super::house_rules::HouseRules;
use super::prelude::*;
use super::saves;
use crate::record::replace_file;
use crate::rules::Options;
use crate::scenario::source::Source;
use crate::storage::{self, is_read_only};

const FORMAT: u32 = 1;
/// The interface scales, in percent.
pub const SCALES: [u32; 4] = [100, 125, 150, 200];
/// The volumes offered, in percent.
pub const VOLUMES: [u32; 4] = [25, 50, 75, 100];
pub const MUTE_KEY: Key = Key::F8;
pub const SPEEDS: [(&str, f32); 4] = [("½×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub scale: u32,
    pub speed: f32,
    /// In percent.
    pub volume: u32,
    pub muted: bool,
    pub color_blind: bool,
    pub real_dice: bool,
    pub hints: bool,
    /// The log shows why the computer does what it does.
    pub reasons: bool,
    /// Automatic yes or no answers. Questions not listed here are asked each time.
    pub answers: BTreeMap<Reaction, bool>,
    /// Single figures choose their own targets and parries.
    pub leave_it_to_the_men: bool,
    pub house_rules: HouseRules,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            scale: SCALES[0],
            speed: 1.0,
            volume: 75,
            muted: false,
            color_blind: false,
            real_dice: false,
            hints: true,
            reasons: false,
            answers: BTreeMap::new(),
            leave_it_to_the_men: false,
            house_rules: HouseRules::new(),
        }
    }
}

impl Settings {
    /// Reads the settings, or returns the defaults if there is no file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if !storage::exists(path) {
            return Ok(Self::default());
        }
        let settings: Self = Source::read(path)?.parse()?;
        for (name, value) in &settings.house_rules {
            Options::default().set(name, value).map_err(|unknown| {
                FileError::new(path, format!("has a fault in `house_rules`: {unknown}"))
            })?;
        }
        let faults = [
            (settings.format > FORMAT, "was written by a newer Sand Table"),
            (!(50..=400).contains(&settings.scale), "needs a `scale` from 50 to 400"),
            (!(0.1..=100.0).contains(&settings.speed), "needs a `speed` from 0.1 to 100"),
            (settings.volume > 100, "needs a `volume` from 0 to 100"),
        ];
        let fault = faults.into_iter().find(|fault| fault.0);
        fault.map_or(Ok(settings), |fault| Err(FileError::new(path, fault.1.to_owned())))
    }

    /// Writes the settings. An existing file that cannot be read is backed up first.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        if Self::read(path).is_err() && !is_read_only(path) {
            let extension = |copy| if copy == 1 { "old.ron".to_owned() } else { format!("old-{copy}.ron") };
            saves::back_up(path, extension)?;
        }
        let text = ron::ser::to_string_pretty(self, PrettyConfig::new())
            .map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        replace_file(path, (text + "\n").as_bytes())
    }

    pub fn speed_title(&self) -> String {
        let named = SPEEDS.iter().find(|speed| speed.1 == self.speed);
        named.map_or(format!("{}×", self.speed), |speed| speed.0.to_owned())
    }

    pub fn next_speed(&mut self) {
        self.speed = SPEEDS.iter().find(|speed| speed.1 > self.speed).unwrap_or(&SPEEDS[0]).1;
    }
}
