//! The list of lessons.

use bevy_egui::egui::Id;

use super::own_lessons::OwnLessons;
use crate::lesson::{Lesson, stock};
use crate::ui::prelude::*;

const GAP: f32 = 14.0;
const HEADER: f32 = 76.0;
const COLUMNS: usize = 3;
/// A card's height on a phone, where the cards are one column that scrolls.
const PHONE_CARD: f32 = 124.0;

#[derive(Resource)]
pub struct Lessons {
    stock: Vec<(Lesson, Backdrop)>,
    own: OwnLessons,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Lessons>(Screen::Lessons);
    app.add_screen(Screen::Lessons, |screen: &mut Lessons, page, _| page.go = screen.show(&mut page.ui));
}

fn tab() -> Id {
    Id::new("shows own lessons")
}

/// Chooses the list that the screen shows. It is kept while the screen is closed.
pub fn open_on_own(ui: &Ui, own: bool) {
    ui.data_mut(|data| data.insert_temp(tab(), own));
}

impl Lessons {
    pub fn new(folder: &Folder) -> Self {
        let lessons = stock::all().filter_map(|(_, source)| Lesson::load(&source, &[]).ok());
        let pictured = |lesson: Lesson| {
            let table = Backdrop::new((*lesson.parts[lesson.parts.len() - 1].recording.opening).clone());
            (lesson, table)
        };
        Self { stock: lessons.map(pictured).collect(), own: OwnLessons::find(folder) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let is_on_a_phone = widgets::is_on_a_phone(ui);
        let page = ui.max_rect().shrink2(vec2(if is_on_a_phone { 10.0 } else { 27.0 }, 0.0));
        let (header, body) = page.split_top_bottom_at_y(page.top() + HEADER);
        let mut shows_own = ui.data(|data| data.get_temp(tab())).unwrap_or(false);
        let back = widgets::header(ui, header, |ui| {
            if !is_on_a_phone {
                ui.title("Lessons", 26.0);
                ui.add_space(10.0);
            }
            let own = format!("Your own ({})", self.own.count());
            for (label, key, is_own) in [("Stock", Key::S, false), (own.as_str(), Key::Y, true)] {
                if Button::new(label).key(key).selected(shows_own == is_own).show(ui) {
                    shows_own = is_own;
                }
            }
            if !is_on_a_phone {
                ui.add_space(10.0);
                let about =
                    "The real rules play each one. Stop it anywhere, change a die or a weapon, or take over.";
                ui.truncated(theme::note(about).size(15.0));
            }
        });
        open_on_own(ui, shows_own);
        let mut go = back.then_some(Go::Title);
        if shows_own {
            return widgets::vertical(ui, "own lessons", body, |ui| self.own.show(ui)).or(go);
        }
        if is_on_a_phone {
            widgets::column(ui, "lessons", body, |ui| {
                for (lesson, table) in &mut self.stock {
                    let (rect, _) = ui.allocate_row(PHONE_CARD);
                    go = card(ui, rect, lesson, table).or(go.take());
                }
            });
            return go;
        }
        let rows = self.stock.len().div_ceil(COLUMNS);
        let size = (body.size() + vec2(GAP, -GAP)) / vec2(COLUMNS as f32, rows as f32) - vec2(GAP, GAP);
        for (at, (lesson, table)) in self.stock.iter_mut().enumerate() {
            let cell = vec2((at / rows) as f32, (at % rows) as f32);
            let rect = Rect::from_min_size(body.min + cell * (size + vec2(GAP, GAP)), size);
            go = card(ui, rect, lesson, table).or(go);
        }
        go
    }
}

fn card(ui: &mut Ui, rect: Rect, lesson: &Lesson, table: &mut Backdrop) -> Option<Go> {
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    let inner = rect.shrink(9.0);
    let (map, words) =
        inner.split_left_right_at_x(inner.left() + (inner.height() * 1.4).min(inner.width() * 0.3));
    table.picture(ui, map);
    widgets::vertical(ui, &lesson.name, words.with_min_x(words.left() + 14.0), |ui| {
        let roomy = rect.height() > 110.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.truncated(theme::heading(&lesson.name, if roomy { 17.0 } else { 15.0 }));
        ui.label(RichText::new(&lesson.summary).size(if roomy { 13.5 } else { 12.0 }));
    });
    let response = ui.interact(rect, ui.id().with(("card", &lesson.name)), Sense::CLICK);
    widgets::describe(&response, WidgetType::Button, format!("Watch {}", lesson.name));
    if response.hovered() {
        ui.painter().rect_stroke(rect, 10.0, (2.0, theme::GOLD), StrokeKind::Inside);
    }
    response.clicked().then(|| Go::Lesson(Box::new(lesson.clone())))
}
