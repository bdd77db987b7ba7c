//! On the title screen: the work that was not saved when the program last stopped.

use super::load::ago;
use crate::lesson::draft::Draft;
use crate::scenario::Army;
use crate::ui::lesson::editor::Opening;
use crate::ui::prelude::*;
use crate::ui::recovery::{self, Found, Recovery};

const WIDTH: f32 = 340.0;
const HEADING: f32 = 88.0;
const ROW: f32 = 92.0;
/// The most recovery copies listed at once. The rest appear as these are recovered or discarded.
const MOST_SHOWN: usize = 4;

struct Work {
    copy: Found,
    kind: &'static str,
    open: fn(PathBuf) -> Go,
    /// Whether Discard has been clicked once and awaits confirmation.
    confirming: bool,
}

pub struct Recovered(Vec<Work>);

impl Recovered {
    pub fn find(folder: &Folder) -> Self {
        let work = |kind, open: fn(PathBuf) -> Go| move |copy| Work { copy, kind, open, confirming: false };
        let tables = recovery::found::<ScenarioFile>(folder).map(work("Table editor", Go::RecoverTable));
        let armies = recovery::found::<Army>(folder).map(work("Army builder", Go::RecoverArmy));
        let lesson = work("Lesson editor", |copy| Go::EditLesson(Opening::RecoveryCopy(copy)));
        let lessons = recovery::found::<Draft>(folder).map(lesson);
        let mut all: Vec<_> = tables.chain(armies).chain(lessons).collect();
        all.sort_by_key(|work| std::cmp::Reverse(work.copy.time));
        Self(all)
    }

    /// Shows the list to the right of the title screen's `panel`.
    pub fn show(&mut self, ui: &mut Ui, panel: Rect) -> Option<Go> {
        let shown = Some(self.0.len().min(MOST_SHOWN)).filter(|&shown| shown > 0)?;
        let size = vec2(WIDTH, HEADING + ROW * shown as f32);
        let card = Rect::from_min_size(panel.right_top() + vec2(24.0, 0.0), size);
        ui.painter().rect_filled(card, 14.0, theme::PANEL);
        let (mut go, mut discarded) = (None, None);
        widgets::vertical(ui, "recovered", card.shrink(20.0), |ui| {
            ui.label(theme::heading("Unsaved work", 22.0).color(theme::GOLD));
            ui.note("Sand Table stopped before this was saved.");
            for (at, work) in self.0[..shown].iter_mut().enumerate() {
                ui.add_space(8.0);
                ui.truncated(theme::heading(&work.copy.title, 17.0));
                ui.note(format!("{} · {}", work.kind, ago(work.copy.time)));
                ui.horizontal(|ui| {
                    let recover = Button::new("Recover").fill(theme::GOLD).size(146.0, 32.0);
                    if recover.key((at == 0).then_some(Key::R)).show(ui) {
                        go = Some((work.open)(work.copy.path.clone()));
                    }
                    let confirmed =
                        widgets::confirm(ui, "Discard", (146.0, 32.0), card, &mut work.confirming);
                    discarded = discarded.or(confirmed.then_some(at));
                });
            }
        });
        if let Some(at) = discarded {
            // Do not delete a copy that another window has since opened.
            Recovery::claim(&self.0.remove(at).copy.path).into_iter().for_each(Recovery::delete);
        }
        go
    }
}
