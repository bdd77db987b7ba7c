//! The rules lab: one battle under each value of a rule, and the odds calculator.

mod compare;
mod odds;

use bevy_egui::egui::ComboBox;

use crate::ui::prelude::*;

const HEADER: f32 = 76.0;
/// The width of the form column.
const FORM: f32 = 300.0;

/// The lab's state, which is kept while one of its games is being watched.
#[derive(Default, Resource)]
pub struct Lab {
    on_odds: bool,
    compare: compare::Compare,
    odds: odds::Calculator,
}

/// A labelled list to choose from. Returns whether the choice has changed.
fn choose(ui: &mut Ui, label: &str, chosen: &mut usize, choices: &[String]) -> bool {
    let (was, named) = (*chosen, ui.label(theme::note(label)));
    let list = ComboBox::from_id_salt(label).selected_text(choices.get(was).map_or("", String::as_str));
    let shown = list.width(ui.available_width() - 8.0).height(520.0).show_ui(ui, |ui| {
        for (at, choice) in choices.iter().enumerate() {
            if ui.selectable_label(false, choice).clicked() {
                *chosen = at;
            }
        }
    });
    shown.response.labelled_by(named.id);
    ui.add_space(4.0);
    *chosen != was
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>();
    app.add_screen(Screen::Lab, |screen: &mut Lab, page, client| {
        page.go = screen.show(&mut page.ui, &client.stock);
        if screen.is_busy() {
            page.ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
        }
    });
}

impl Lab {
    pub fn is_busy(&self) -> bool {
        self.compare.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui, stock: &[Backdrop]) -> Option<Go> {
        let page = ui.max_rect().shrink2(vec2(27.0, 0.0));
        let (header, body) = page.split_top_bottom_at_y(page.top() + HEADER);
        let back = widgets::header(ui, header, |ui| {
            ui.title("The rules lab", 26.0);
            ui.add_space(20.0);
            for (label, key, on_odds) in [("Compare rules", Key::C, false), ("Odds", Key::O, true)] {
                if Button::new(label).key(key).selected(self.on_odds == on_odds).width(170.0).show(ui) {
                    self.on_odds = on_odds;
                }
            }
        });
        let (form, results) = body.with_max_y(body.bottom() - 18.0).split_left_right_at_x(body.left() + FORM);
        let results = results.with_min_x(results.left() + 24.0);
        let go = if self.on_odds {
            widgets::vertical(ui, "form", form, |ui| self.odds.form(ui));
            widgets::vertical(ui, "results", results, |ui| self.odds.results(ui));
            None
        } else {
            widgets::vertical(ui, "form", form, |ui| self.compare.form(ui, stock));
            widgets::vertical(ui, "results", results, |ui| self.compare.results(ui))
        };
        go.or(back.then_some(Go::Title))
    }
}
