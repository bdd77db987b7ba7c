//! Makes sheets to print, in the background.

use serde::{Deserialize, Serialize};

use super::export::Exporting;
use super::jobs::{FileBytes, Job, Progress, SentScenario};
use super::prelude::*;
use crate::record::Contents;
use crate::rules::Options;
use crate::scenario::Army;
use crate::scenario::source::Source;
use crate::sheets::{Paper, Sheets};

pub fn button() -> Button {
    Button::new("Sheets…")
        .command(Key::P)
        .tip("A PDF to print and take to a real table: rosters, map and rule tables")
}

#[derive(Serialize, Deserialize)]
pub enum MakeSheets {
    Scenario(SentScenario),
    Battle(Box<Contents>),
    /// The text of an army's file.
    Army(String),
}

impl Job for MakeSheets {
    type Output = FileBytes;

    fn run(self, _: Progress) -> Result<FileBytes, String> {
        let sheets = match self {
            Self::Scenario(scenario) => Sheets::of_scenario(scenario.0, None),
            Self::Battle(battle) => Sheets::of_battle(battle.into_game()?.table(), None),
            Self::Army(text) => {
                let army = Army::load(&Source::new("the army", &text)).map_err(|error| error.to_string())?;
                Sheets::of_army(&army, &Options::default())?
            }
        };
        sheets.pdf(Paper::default()).map(FileBytes)
    }
}

pub fn of_scenario(scenario: Scenario) -> Go {
    let title = scenario.file.name.clone();
    Go::Export(Exporting::sheets(title, MakeSheets::Scenario(SentScenario(Arc::new(scenario)))))
}

pub fn of_battle(session: &Session) -> Go {
    let title = session.shown().scenario.file.name.clone();
    Go::Export(Exporting::sheets(title, MakeSheets::Battle(Box::new(session.contents()))))
}

pub fn of_army(army: &Army) -> Option<Go> {
    Some(Go::Export(Exporting::sheets(army.troops.name.clone(), MakeSheets::Army(army.text().ok()?))))
}
