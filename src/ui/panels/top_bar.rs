//! The top bar: whose turn, which phase, and why.

use bevy_egui::egui::text::LayoutJob;

use crate::battle::Phase;
use crate::battle::modules::individual_initiative::Stage;
use crate::ui::prelude::*;
use crate::ui::spoken;

pub fn title(phase: Phase) -> String {
    match phase {
        Phase::Orders(side) => format!("{} writes", side.title()),
        Phase::HalfMove => "Half move".to_owned(),
        Phase::RestOfMove => "Full move".to_owned(),
        Phase::Initiative => "Initiative".to_owned(),
        Phase::Movement(side) => format!("{} moves", side.title()),
        Phase::Artillery => "Artillery".to_owned(),
        Phase::Missiles => "Missiles".to_owned(),
        Phase::Melee => "Melee".to_owned(),
        Phase::Countdown(number) => format!("Countdown {number}"),
    }
}

pub fn turn_title(view: &View) -> String {
    format!("{} {} of {}", view.options().turn_title(), view.turn().max(1), view.scenario.file.turns)
}

/// A name that is too long for one line takes two, in smaller letters.
fn battle_name(ui: &mut Ui, name: &str, width: f32) {
    let lay_out = |size: f32, max_rows: usize| {
        let mut job = LayoutJob::simple(name.to_owned(), theme::serif(size), theme::TEXT, width);
        job.wrap.max_rows = max_rows;
        ui.painter().layout_job(job)
    };
    let words = Some(lay_out(21.0, 1)).filter(|words| !words.elided).unwrap_or_else(|| lay_out(15.0, 2));
    ui.label(words);
}

/// Draws one phase name. The current phase has a rounded background in the `fill` color.
fn step(ui: &mut Ui, text: String, fill: Option<Color32>) {
    let Some(fill) = fill else {
        ui.colored_label(theme::FAINT, text);
        return;
    };
    let ink = if fill == theme::GOLD { theme::PANEL } else { theme::TEXT };
    let words = ui.painter().layout_no_wrap(text.clone(), theme::bold(14.5), ink);
    let (pill, response) = ui.allocate_exact_size(vec2(words.size().x + 28.0, 32.0), Sense::hover());
    widgets::describe(&response, WidgetType::Label, format!("Now: {text}"));
    spoken::announce_changes(&response);
    ui.painter().rect_filled(pill, 16.0, fill);
    ui.painter().galley(pill.center() - words.size() / 2.0, words, ink);
}

/// Shows the stages of a round of individual initiative, or the War Round's countdown.
fn other_sequences(ui: &mut Ui, view: &View) {
    let progress = &view.progress;
    for stage in Stage::ALL.into_iter().filter(|_| view.options().is_individual()) {
        ui.colored_label(theme::NEUTRAL, "›");
        let now =
            progress.phase != Phase::Initiative && progress.modules.individual_initiative.stage == stage;
        let fill = now.then(|| progress.phase.mover().map_or(theme::GOLD, theme::side));
        step(ui, stage.title().to_owned(), fill);
    }
    if let Phase::Countdown(now) = progress.phase {
        ui.colored_label(theme::NEUTRAL, "›");
        step(ui, title(progress.phase), Some(theme::GOLD));
        let later = progress.modules.war_round.numbers.iter().filter(|&&number| number < now);
        later.take(7).for_each(|number| step(ui, number.to_string(), None));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Menu,
    Save,
    Timeline,
    Rules,
    Speed,
}

pub fn show(ui: &mut Ui, view: &View, settings: &Settings, in_timeline: bool) -> Option<Asked> {
    let cramped = ui.available_width() < 1400.0;
    let progress = &view.progress;
    battle_name(ui, &view.scenario.file.name, if cramped { 185.0 } else { 250.0 });
    ui.colored_label(theme::FAINT, turn_title(view));
    ui.add_space(if cramped { 4.0 } else { 18.0 });
    ui.spacing_mut().item_spacing.x = if cramped { 5.0 } else { 8.0 };
    step(ui, title(Phase::Initiative), (progress.phase == Phase::Initiative).then_some(theme::GOLD));
    for (side, face) in Side::BOTH.into_iter().zip(progress.initiative.into_iter().flatten()) {
        widgets::die(ui, (face, 6), 23.0, theme::side(side), Color32::WHITE);
    }
    let mut phases = Phase::sequence(&view.scenario, progress.first_mover.unwrap_or_default());
    // Both sides write orders at once, so the bar shows a single Orders phase.
    phases.dedup_by(|later, earlier| {
        let both = matches!((*later, *earlier), (Phase::Orders(_), Phase::Orders(_)));
        if both && *later == progress.phase {
            *earlier = *later;
        }
        both
    });
    for (at, phase) in phases.into_iter().enumerate() {
        ui.colored_label(theme::NEUTRAL, "›");
        let text = match phase {
            Phase::Movement(_) if progress.first_mover.is_none() => {
                ["First move", "Last move"][at].to_owned()
            }
            Phase::Orders(_) if phase != progress.phase => "Orders".to_owned(),
            _ => title(phase),
        };
        step(ui, text, (phase == progress.phase).then(|| phase.mover().map_or(theme::GOLD, theme::side)));
    }
    other_sequences(ui, view);
    let button = |label: &str| Button::new(label).height(30.0);
    let timeline = button("Timeline").key(Key::F2).selected(in_timeline);
    let speed = button(&format!("Speed {}", settings.speed_title())).key(Key::V);
    // The number is the room that a button needs. One that does not fit is hidden, but its shortcut still works.
    let buttons = [
        (Asked::Menu, 0.0, button("Menu").tip("Key: Esc")),
        (Asked::Save, if cramped { f32::MAX } else { 0.0 }, button("Save").command(Key::S)),
        (
            Asked::Timeline,
            0.0,
            timeline.tip("Watch any of the battle again, or play on from an earlier moment"),
        ),
        (Asked::Rules, 75.0, button("Rules").key(Key::F1)),
        (Asked::Speed, 130.0, speed.tip("How fast moves and dice are shown. A click on the table skips.")),
    ];
    ui.right_to_left(|ui| {
        buttons.into_iter().fold(None, |asked, (asks, needs, button)| {
            let chosen = if ui.available_width() >= needs { button.show(ui) } else { button.key_pressed(ui) };
            chosen.then_some(asks).or(asked)
        })
    })
}
