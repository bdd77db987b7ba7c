//! Exports a lesson as a GIF or a page. It is made in the background, and goes on if the lesson's screen is left.

use bevy::prelude::ResMut;
use serde::{Deserialize, Serialize};

use crate::lesson::Lesson;
use crate::lesson::draft::Draft;
use crate::picture::{self, Pace};
use crate::scenario::source::Source;
use crate::ui::client::{Page, ShowScreen};
use crate::ui::jobs::{Job, Message, Progress, Running};
use crate::ui::prelude::*;
use crate::ui::{files, notice};

/// In pixels, as `render` makes it.
const GIF_WIDTH: u32 = 800;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Gif,
    Page,
}

impl Kind {
    pub fn button(self) -> Button {
        match self {
            Self::Gif => {
                Button::new("Export a GIF…").key(Key::G).tip("A captioned picture that plays by itself")
            }
            Self::Page => crate::ui::export::page_button(),
        }
    }

    /// What it is called, and its extension.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Gif => ("GIF", "gif"),
            Self::Page => ("page", "html"),
        }
    }
}

/// The lesson is sent as its file. Progress is counted in beats.
#[derive(Serialize, Deserialize)]
pub struct ExportLesson {
    pub text: String,
    pub kind: Kind,
}

pub struct Bytes(Vec<u8>);

impl Message for Bytes {
    fn encode(self) -> Result<Vec<u8>, String> {
        Ok(self.0)
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        Ok(Self(bytes))
    }
}

impl Job for ExportLesson {
    type Output = Bytes;

    fn run(self, progress: Progress) -> Result<Bytes, String> {
        let lesson =
            Lesson::load(&Source::new("the lesson", &self.text), &[]).map_err(|it| it.to_string())?;
        Ok(Bytes(match self.kind {
            Kind::Gif => picture::film_with_progress(&lesson, GIF_WIDTH, Pace::Lesson, progress)
                .map_err(|error| error.to_string())?,
            Kind::Page => picture::page(&lesson, Pace::Lesson).into_bytes(),
        }))
    }
}

/// A GIF or a page, while it is being made.
pub struct Exporting {
    title: String,
    kind: Kind,
    beats: usize,
    job: Running<ExportLesson>,
}

#[derive(Default, Resource)]
pub struct Exports(pub Vec<Exporting>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Exports>().add_systems(ShowScreen, finish);
}

/// Starts the export, or says why it cannot be made.
pub fn start(ui: &Ui, draft: Result<&Draft, &String>, kind: Kind) -> Option<Go> {
    let started = draft.map_err(String::clone).and_then(|draft| {
        let text = draft.text().map_err(|error| error.to_string())?;
        let beats = draft.parts.iter().map(|part| part.shown().count()).sum();
        Ok(Exporting {
            title: draft.name.clone(),
            kind,
            beats,
            job: Running::start(ExportLesson { text, kind }),
        })
    });
    started
        .map(Go::ExportLesson)
        .map_err(|why| notice::post(ui.ctx(), format!("It is not exported: {why}")))
        .ok()
}

impl Exports {
    /// It replaces any export of the same kind and name, which is out of date.
    pub fn add(&mut self, new: Exporting) {
        self.0.retain(|old| (old.kind, &old.title) != (new.kind, &new.title));
        self.0.push(new);
    }
}

/// Gives the player each file that is ready, and shows the progress of the rest.
fn finish(mut exports: ResMut<Exports>, page: ResMut<Page>) {
    let ui = &page.ui;
    exports.0.retain_mut(|export| {
        let Some(made) = export.job.poll() else { return true };
        files::export(ui.ctx(), &export.title, export.kind.names().1, made.map(|bytes| bytes.0));
        false
    });
    if exports.0.is_empty() {
        return;
    }
    ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
    widgets::floating(
        ui,
        "exports",
        Align2::CENTER_TOP,
        ui.max_rect().center_top() + vec2(0.0, 64.0),
        |ui| {
            ui.set_width(340.0);
            exports.0.retain(|export| !show_progress(ui, export));
        },
    );
}

/// Returns whether the player has stopped it.
fn show_progress(ui: &mut Ui, export: &Exporting) -> bool {
    let (name, mut stop) = (export.kind.names().0, false);
    let card = widgets::card(ui, theme::GOLD, |ui| {
        ui.horizontal(|ui| {
            ui.label(match export.kind {
                Kind::Gif => {
                    let beat = (export.job.progress() as usize + 1).min(export.beats);
                    format!("Making the GIF: beat {beat} of {}", export.beats)
                }
                Kind::Page => "Making the page…".to_owned(),
            });
            stop = ui.right_to_left(|ui| Button::new("Stop").about(name).height(26.0).show(ui));
        });
    });
    ui.painter().rect_stroke(card.rect, 6.0, (1.0, theme::GOLD), StrokeKind::Inside);
    stop
}
