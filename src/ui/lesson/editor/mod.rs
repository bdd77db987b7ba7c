//! The lesson editor: the beats on the left, the table and the caption in the middle, and the dice on the right.

mod beat_list;
mod caption;
mod cutting;
mod dice;
mod highlights;
mod parts;
mod what_if;

use super::export::{self, Kind};
use super::viewer::Place;
use super::{LessonScreen, playback_buttons, tables};
use crate::lesson::Part;
use crate::lesson::draft::{Draft, DraftPart};
use crate::scenario::source::Source;
use crate::ui::document::{Document, Editable};
use crate::ui::notice;
use crate::ui::prelude::*;
use crate::ui::screens::battle::BattleScreen;
use crate::ui::screens::lessons;

const HEADER: f32 = 58.0;
const BAR: f32 = 54.0;
const LIST: f32 = 290.0;
const PANEL: f32 = 300.0;
const TOOLS: f32 = 44.0;
const CAPTION: f32 = 136.0;
/// The width of the buttons that preview and export.
const EXPORTS: f32 = 460.0;

impl Editable for Draft {
    fn title(&self) -> &str {
        &self.name
    }

    fn folder(folder: &Folder) -> PathBuf {
        folder.lessons()
    }

    fn parse(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn written(&self) -> Result<String, ron::Error> {
        self.text()
    }
}

pub enum Opening {
    New(Box<Draft>),
    File(PathBuf),
    RecoveryCopy(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Beat,
    Lesson,
}

#[derive(Resource)]
pub struct LessonEditor {
    /// Set for the real window. See `platform::exit`.
    pub keeps_work_when_dropped: bool,
    pub file: Document<Draft>,
    /// The battle that was recorded. It waits here, and leaving the editor returns to it.
    pub battle: Option<BattleScreen>,
    /// The screen that leaving that battle returns to, such as the table editor.
    pub battle_returns_to: Option<Screen>,
    /// The draft that the viewer's lesson was played from.
    played: Draft,
    /// The viewer's place is the selected beat.
    pub screen: LessonScreen,
    /// While the preview is open, the beat to return to.
    previewing_from: Option<Place>,
    is_leaving: bool,
    tab: Tab,
    /// The beat that the list was last scrolled to.
    scrolled_to: Option<Place>,
    /// Whether the caption's field is to take the keyboard, with its text selected.
    wants_caption: bool,
    /// The die whose face is being chosen: its beat, its index and its number of sides.
    held_die: Option<(Place, usize, u8)>,
    /// What the last change did or why it was refused, and whether it is a refusal.
    outcome: Option<(Vec<String>, bool)>,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<LessonEditor>(Screen::LessonEditor);
    app.add_screen(Screen::LessonEditor, |editor: &mut LessonEditor, page, _| {
        page.go = editor.show(&mut page.ui);
        page.is_busy = editor.screen.viewer.is_busy();
    });
}

fn cut_short(cause: String) -> (Vec<String>, bool) {
    let rest = "The rest is left out here, and its captions are kept as spares.".to_owned();
    (vec![format!("It cannot be played to its end: {}", forms::sentence(&cause)), rest], true)
}

impl LessonEditor {
    pub fn open(opening: Opening, folder: Folder) -> Result<Self, FileError> {
        let mut file = match opening {
            Opening::New(draft) => Document::new(*draft, folder),
            Opening::File(path) => Document::open(&path, folder)?,
            Opening::RecoveryCopy(copy) => Document::recover(&copy, folder)?,
        };
        let name = file.path.clone().unwrap_or_else(|| file.value.name.clone().into());
        let (lesson, cut) = file.value.play().map_err(|cause| FileError::new(&name, cause))?;
        let mut screen = LessonScreen::new(lesson);
        screen.viewer.jump_to((0, 0));
        Ok(Self {
            keeps_work_when_dropped: false,
            played: file.value.clone(),
            file,
            battle: None,
            battle_returns_to: None,
            screen,
            previewing_from: None,
            is_leaving: false,
            tab: Tab::Beat,
            scrolled_to: None,
            wants_caption: false,
            held_die: None,
            outcome: cut.map(cut_short),
        })
    }

    fn place(&self) -> Place {
        self.screen.viewer.at
    }

    fn select(&mut self, place: Place) {
        self.screen.viewer.running = false;
        self.screen.viewer.jump_to(place);
    }

    /// The selected beat's part, as it is written and as it plays, and the beat's index.
    fn selected(&mut self) -> (&mut DraftPart, &Part, usize) {
        let (part, beat) = self.place();
        (&mut self.file.value.parts[part], &self.screen.viewer.lesson.parts[part], beat)
    }

    /// Brings the viewer's lesson up to date. Call after any change to the draft, before the lesson is read again.
    fn replay(&mut self) {
        if self.file.value == self.played {
            return;
        }
        match self.file.value.update(&self.played, &mut self.screen.viewer.lesson) {
            Ok(None) => {}
            Ok(Some(cause)) | Err(cause) => self.outcome = Some(cut_short(cause)),
        }
        self.played.clone_from(&self.file.value);
        self.screen.fit_to_lesson();
    }

    /// Changes the selected part. `change` returns the beat to select, or why it cannot be done.
    fn change_beats(&mut self, change: impl FnOnce(&mut DraftPart, &Part, usize) -> Result<usize, String>) {
        let (part, played, beat) = self.selected();
        let changed = change(part, played, beat);
        self.outcome = changed.as_ref().err().map(|why| (vec![forms::sentence(why)], true));
        self.replay();
        let last = self.screen.viewer.part().beats.len() - 1;
        self.select((self.place().0, changed.unwrap_or(beat).min(last)));
        (self.held_die, self.scrolled_to) = (None, None);
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        if let Some(place) = self.previewing_from {
            if self.screen.show_preview(ui) {
                self.previewing_from = None;
                self.select(place);
            }
            return None;
        }
        let was_leaving = self.is_leaving;
        let mut go = self.lay_out(&mut widgets::under(ui, was_leaving));
        if was_leaving && let Some(leaves) = self.file.may_be_left(ui) {
            (self.is_leaving, go) = (false, leaves.then_some(Go::LeaveLessonEditor));
            if leaves && self.file.path.is_some() {
                lessons::open_on_own(ui, true);
            }
        }
        self.file.settle(ui);
        go
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Option<Go> {
        self.screen.tick(ui);
        let window = ui.max_rect();
        let (header, rest) = window.split_top_bottom_at_y(window.top() + HEADER);
        let (rest, bar) = rest.split_top_bottom_at_y(rest.bottom() - BAR);
        let (list, rest) = rest.split_left_right_at_x(rest.left() + LIST);
        let (middle, panel) = rest.split_left_right_at_x(rest.right() - PANEL);
        let (rest, caption) = middle.split_top_bottom_at_y(middle.bottom() - CAPTION);
        let (table, tools) = rest.split_top_bottom_at_y(rest.bottom() - TOOLS);
        let (playback, exports) = bar.shrink2(vec2(14.0, 0.0)).split_left_right_at_x(bar.right() - EXPORTS);

        widgets::horizontal(ui, "header", header.shrink2(vec2(14.0, 0.0)), |ui| self.header(ui));
        widgets::vertical(ui, "beats", list.shrink2(vec2(12.0, 0.0)), |ui| self.beat_list(ui));
        widgets::horizontal(ui, "cutting", tools, |ui| self.cutting_buttons(ui));
        widgets::vertical(ui, "caption", caption, |ui| self.caption(ui));
        let go = self.side_panel(ui, panel.shrink2(vec2(12.0, 0.0)));
        widgets::horizontal(ui, "controls", playback, |ui| {
            playback_buttons::show(ui, &mut self.screen.viewer)
        });
        let LessonScreen { viewer, tables, .. } = &mut self.screen;
        tables::show_current(ui, table, tables, viewer);
        widgets::horizontal(ui, "exports", exports, |ui| ui.right_to_left(|ui| self.export_buttons(ui)))
            .or(go)
    }

    fn header(&mut self, ui: &mut Ui) {
        let back = if self.battle.is_some() { "Back to the battle" } else { "Lessons" };
        self.is_leaving |= Button::new(back).key(Key::Escape).show(ui);
        ui.add_space(10.0);
        ui.title("Lesson editor", 22.0);
        ui.add_space(10.0);
        ui.right_to_left(|ui| {
            if self.file.buttons(ui) {
                (self.outcome, self.held_die) = (None, None);
            }
            let is_saved = self.file.path.is_some() && !self.file.is_changed();
            ui.note(if is_saved { "Saved" } else { "Not saved" });
            self.wants_caption |= ui.left_to_right(|ui| parts::name_field(ui, &mut self.file.value.name));
        });
        self.replay();
    }

    fn side_panel(&mut self, ui: &mut Ui, panel: Rect) -> Option<Go> {
        let (tabs, page) = panel.split_top_bottom_at_y(panel.top() + 38.0);
        widgets::vertical(ui, "tabs", tabs, |ui| {
            forms::segments(
                ui,
                "Tab",
                &mut self.tab,
                &[("This beat", Tab::Beat), ("The lesson", Tab::Lesson)],
            )
        });
        widgets::column(ui, "panel", page, |ui| {
            self.file.show_notice(ui);
            match self.tab {
                Tab::Beat => {
                    self.dice(ui);
                    self.show_outcome(ui);
                    self.spare_captions(ui);
                    self.highlights(ui);
                    self.what_if_buttons(ui)
                }
                Tab::Lesson => {
                    self.show_outcome(ui);
                    self.lesson_tab(ui);
                    None
                }
            }
        })
    }

    fn show_outcome(&self, ui: &mut Ui) {
        if let Some((sentences, is_refusal)) = &self.outcome {
            widgets::card(ui, if *is_refusal { theme::WARNING } else { theme::GOLD }, |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                sentences.iter().for_each(|words| _ = ui.label(RichText::new(words).size(13.0)));
            });
        }
    }

    fn export_buttons(&mut self, ui: &mut Ui) -> Option<Go> {
        // F12 exports the lesson's own file.
        let buttons = [(Kind::Page, Kind::Page.button().key(Key::W)), (Kind::Gif, Kind::Gif.button())];
        let asked = buttons
            .into_iter()
            .filter_map(|(kind, button)| button.size(150.0, 36.0).show(ui).then_some(kind));
        let asked = asked.last();
        if Button::new("Preview").key(Key::P).tip("As a reader will see it").size(96.0, 36.0).show(ui) {
            self.previewing_from = Some(self.place());
            self.screen.viewer.go_to((0, 0));
            self.screen.viewer.running = true;
        }
        let (kind, draft) = (asked?, &self.file.value);
        let marked = draft.parts.iter().flat_map(DraftPart::shown).filter(|beat| beat.written_for.is_some());
        if let marked @ 1.. = marked.count() {
            let words = count(marked as u32, "caption is marked ⚠, and", "captions are marked ⚠, and");
            notice::post(ui.ctx(), format!("{words} may no longer be right."));
        }
        export::start(ui, Ok(draft), kind)
    }
}
