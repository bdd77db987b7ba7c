//! A file for each screen.

pub mod battle;
pub mod builder;
pub mod campaign;
pub mod editor;
pub mod failure;
mod handover;
pub mod house_rules;
pub mod joust;
pub mod keys;
pub mod lab;
pub mod lessons;
pub mod load;
mod menu;
mod muster;
mod open_dialog;
mod own_lessons;
pub mod picker;
pub mod quick;
mod recovered;
mod result;
pub mod review;
pub mod rules;
pub mod seats;
pub mod setting_up;
pub mod settings;
pub mod state;
mod timeline;
pub mod title;

use bevy::state::app::AppExtStates;

use super::prelude::*;
use crate::lesson::Lesson;
use crate::record::Save;
use crate::scenario::Army;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_plugins((
        title::plugin,
        picker::plugin,
        quick::plugin,
        setting_up::plugin,
        builder::plugin,
        editor::plugin,
        lab::plugin,
        joust::plugin,
        campaign::plugin,
        load::plugin,
        battle::plugin,
        lessons::plugin,
        super::lesson::plugin,
        failure::plugin,
    ));
}

/// A request to go to another screen.
pub enum Go {
    Title,
    Picker,
    Load,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lab,
    Jousts,
    /// The list of campaigns, headed by this one if there is one.
    Campaigns(Option<Box<crate::campaign::CampaignFile>>),
    /// A campaign, or the battle that it is in.
    Campaign(Box<campaign::opening::Opening>),
    /// The quick battle screen, optionally with an army for Red.
    Quick(Option<Box<Army>>),
    SetUp(Box<setting_up::SettingUp>),
    Builder,
    /// The editor, on a copy of this scenario or on an empty table.
    Editor(Option<Box<ScenarioFile>>),
    EditFile(PathBuf),
    /// These two open a recovery copy.
    RecoverTable(PathBuf),
    RecoverArmy(PathBuf),
    /// A battle started from the editor. Leaving it returns to the editor.
    PlayTest(Box<Game>, [PlayerKind; 2]),
    /// A finished battle, to be watched from its beginning.
    Replay(Box<Game>, [PlayerKind; 2]),
    Lessons,
    Lesson(Box<Lesson>),
    /// The lesson editor. Leaving it returns to the battle that opened it, or else to the lessons.
    EditLesson(super::lesson::editor::Opening),
    LeaveLessonEditor,
    /// A battle for the open lesson editor, which `UseNewOrders` puts into the lesson.
    NewOrders(Box<Game>),
    UseNewOrders,
    /// Stays on the current screen, and saves this GIF or page once it is made.
    ExportLesson(super::lesson::export::Exporting),
    /// A loaded save, to resume or, if `watch` is set, to replay from the start.
    Saved {
        save: Box<Save>,
        path: PathBuf,
        watch: bool,
    },
    /// These four open over the current screen. `Rules` may give an article to open.
    Rules(Option<usize>),
    Settings,
    Keys,
    /// The house rules dialog for this scenario.
    HouseRules(Arc<Scenario>),
    /// Stays on the current screen, and saves this battle's page once it is made.
    Export(super::export::Exporting),
    Quit,
}

impl Go {
    pub fn battle(game: Game, players: [PlayerKind; 2]) -> Self {
        Self::Battle(Box::new(game), players)
    }

    /// A battle from its beginning, with a random seed.
    pub fn new_battle(scenario: impl Into<Arc<Scenario>>, players: [PlayerKind; 2]) -> Self {
        Self::battle(Game::new(scenario.into(), new_seed()), players)
    }

    pub fn edit(file: ScenarioFile) -> Self {
        Self::Editor(Some(Box::new(file)))
    }
}
