//! A file for each screen.

pub mod battle;
pub mod builder;
pub mod editor;
pub mod failure;
mod handover;
pub mod house_rules;
pub mod keys;
pub mod lab;
pub mod lessons;
pub mod load;
mod menu;
mod opener;
pub mod picker;
pub mod quick;
mod recovered;
mod result;
mod review;
pub mod rules;
pub mod seats;
pub mod setting_up;
pub mod settings;
mod timeline;
pub mod title;

use std::path::PathBuf;
use std::sync::Arc;

use crate::ai::PlayerKind;
use crate::lesson::Lesson;
use crate::record::{Game, Save};
use crate::scenario::{Army, Scenario, ScenarioFile};

/// Where a screen sends the player.
pub enum Go {
    Title,
    Picker,
    Load,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lab,
    /// Perhaps with an army for Red.
    Quick(Option<Box<Army>>),
    SetUp(Box<setting_up::SettingUp>),
    Builder,
    /// On a copy of this, or on a bare table.
    Editor(Option<Box<ScenarioFile>>),
    EditFile(PathBuf),
    /// These two open a recovery copy.
    RecoverTable(PathBuf),
    RecoverArmy(PathBuf),
    /// The editor waits until the battle is left.
    PlayTest(Box<Game>, [PlayerKind; 2]),
    /// A finished battle, to be watched from its beginning.
    Replay(Box<Game>, [PlayerKind; 2]),
    Lessons,
    Lesson(Box<Lesson>),
    /// To be played on, or to `watch` from its beginning.
    Saved {
        save: Box<Save>,
        path: PathBuf,
        watch: bool,
    },
    /// These four open over the screen that is up. The rules may open at an article.
    Rules(Option<usize>),
    Settings,
    Keys,
    /// For this battle.
    HouseRules(Arc<Scenario>),
    Quit,
}
