//! Exports a finished battle as a web page, and waits for the exports that are made in the background.

use serde::{Deserialize, Serialize};

use super::jobs::{Job, Progress, Running};
use super::prelude::*;
use super::screens::campaign::background::MakeChronicle;
use super::sheets::MakeSheets;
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

enum Making {
    Page(Running<BattlePage>),
    Sheets(Running<MakeSheets>),
    Chronicle(Running<MakeChronicle>),
}

/// A battle's page or its sheets, while they are being made.
pub struct Exporting {
    title: String,
    job: Making,
}

impl Exporting {
    pub fn of(session: &Session) -> Self {
        Self {
            title: session.shown().scenario.file.name.clone(),
            job: Making::Page(Running::start(BattlePage(session.contents()))),
        }
    }

    pub fn sheets(title: String, job: MakeSheets) -> Self {
        Self { title, job: Making::Sheets(Running::start(job)) }
    }

    pub fn chronicle(title: String, job: MakeChronicle) -> Self {
        Self { title, job: Making::Chronicle(Running::start(job)) }
    }

    /// Call it in each frame. Returns whether the file has been given to the player.
    pub fn finish(&mut self, ui: &Ui) -> bool {
        let (noun, extension, made) = match &mut self.job {
            Making::Page(job) => ("page", "html", job.poll().map(|page| page.map(String::into_bytes))),
            Making::Chronicle(job) => {
                ("chronicle", "html", job.poll().map(|page| page.map(String::into_bytes)))
            }
            Making::Sheets(job) => ("sheets", "pdf", job.poll().map(|file| file.map(|file| file.0))),
        };
        let Some(file) = made else {
            notice::paint(ui, format!("Making the {noun}…"));
            ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
            return false;
        };
        files::export(ui.ctx(), &self.title, extension, file);
        true
    }
}
