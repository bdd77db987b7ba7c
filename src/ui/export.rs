//! Exports a finished battle as a web page.

use serde::{Deserialize, Serialize};

use super::jobs::{Job, Progress, Running};
use super::prelude::*;
use super::{files, notice};
use crate::lesson::Lesson;
use crate::picture::{self, Pace};
use crate::record::Contents;

pub fn page_button() -> Button {
    Button::new("Export a page…")
        .key(Key::F12)
        .tip("One small web page that steps through it, and needs no game")
}

#[derive(Serialize, Deserialize)]
pub struct BattlePage(pub Contents);

impl Job for BattlePage {
    type Output = String;

    fn run(self, _: Progress) -> Result<String, String> {
        let replay = Lesson::of_battle(&self.0.into_game()?).map_err(|divergence| divergence.to_string())?;
        Ok(picture::page(&replay, Pace::Battle))
    }
}

/// A battle's page, while it is being made.
pub struct Exporting {
    title: String,
    job: Running<BattlePage>,
}

impl Exporting {
    pub fn of(session: &Session) -> Self {
        Self {
            title: session.shown().scenario.file.name.clone(),
            job: Running::start(BattlePage(session.contents())),
        }
    }

    /// Call it in each frame. Returns whether the page has been given to the player.
    pub fn finish(&mut self, ui: &Ui) -> bool {
        let Some(page) = self.job.poll() else {
            notice::paint(ui, "Making the page…".to_owned());
            ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
            return false;
        };
        files::export(ui.ctx(), &self.title, "html", page);
        true
    }
}
