//! The top rail: whose turn, which phase, and why.

use bevy_egui::egui::{Align, Color32, Key, Layout, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::battle::Phase;
use crate::scenario::Side;
use crate::ui::session::{SPEEDS, Session};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

fn title(phase: Phase) -> String {
    match phase {
        Phase::Orders(side) => format!("{} writes", side.title()),
        Phase::HalfMove => "Half move".to_owned(),
        Phase::RestOfMove => "Full move".to_owned(),
        Phase::Initiative => "Initiative".to_owned(),
        Phase::Movement(side) => format!("{} moves", side.title()),
        Phase::Artillery => "Artillery".to_owned(),
        Phase::Missiles => "Missiles".to_owned(),
        Phase::Melee => "Melee".to_owned(),
    }
}

/// The present phase is in a pill of its color.
fn step(ui: &mut Ui, text: String, fill: Option<Color32>) {
    let Some(fill) = fill else {
        ui.label(RichText::new(text).color(theme::FAINT));
        return;
    };
    let ink = if fill == theme::GOLD { theme::PANEL } else { theme::TEXT };
    let words = ui.painter().layout_no_wrap(text.clone(), theme::bold(14.5), ink);
    let (pill, response) = ui.allocate_exact_size(vec2(words.size().x + 28.0, 32.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("Now: {text}")));
    ui.painter().rect_filled(pill, 16.0, fill);
    ui.painter().galley(pill.center() - words.size() / 2.0, words, ink);
}

/// Gives whether the menu was asked for.
pub fn show(ui: &mut Ui, session: &mut Session) -> bool {
    let view = session.shown();
    let progress = &view.progress;
    ui.scope(|ui| {
        ui.set_max_width(230.0);
        ui.add(bevy_egui::egui::Label::new(theme::heading(&view.scenario.file.name, 21.0)).truncate());
    });
    ui.label(
        RichText::new(format!("Turn {} of {}", progress.turn.max(1), view.scenario.file.turns))
            .color(theme::FAINT),
    );
    ui.add_space(18.0);
    step(ui, title(Phase::Initiative), (progress.phase == Phase::Initiative).then_some(theme::GOLD));
    for (side, face) in Side::BOTH.into_iter().zip(progress.initiative.into_iter().flatten()) {
        widgets::die(ui, face, 23.0, theme::side(side), Color32::WHITE);
    }
    let mut phases = Phase::sequence(&view.scenario, progress.first_mover.unwrap_or_default());
    // Orders are written at the same time, so they take one place on the rail.
    phases.dedup_by(|later, earlier| {
        let both = matches!((*later, *earlier), (Phase::Orders(_), Phase::Orders(_)));
        if both && *later == progress.phase {
            *earlier = *later;
        }
        both
    });
    for (at, phase) in phases.into_iter().enumerate() {
        ui.label(RichText::new("›").color(theme::NEUTRAL));
        let text = match phase {
            Phase::Movement(_) if progress.first_mover.is_none() => {
                ["First move", "Last move"][at].to_owned()
            }
            Phase::Orders(_) if phase != progress.phase => "Orders".to_owned(),
            _ => title(phase),
        };
        step(ui, text, (phase == progress.phase).then(|| phase.mover().map_or(theme::GOLD, theme::side)));
    }
    let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let menu = Button::new("Menu").size(0.0, 30.0).show(ui);
        if Button::new("Save").command(Key::S).size(0.0, 30.0).show(ui) {
            session.save();
        }
        let speed = Button::new(format!("Speed {}", SPEEDS[session.speed].0)).key(Key::V).size(0.0, 30.0);
        if speed.tip("How fast moves and dice are shown. A click on the table skips.").show(ui) {
            session.speed = (session.speed + 1) % SPEEDS.len();
        }
        menu
    });
    buttons.inner
}
