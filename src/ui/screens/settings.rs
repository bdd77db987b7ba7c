//! The settings dialog.

use crate::ui::auto_answers::Reaction;
use crate::ui::prelude::*;
use crate::ui::settings::{MUTE_KEY, SCALES, SPEEDS, VOLUMES};

/// A label, and a button for each value.
fn choose<T: Copy + PartialEq>(ui: &mut Ui, words: &str, value: &mut T, choices: &[(&str, T)]) {
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        ui.label(words);
        ui.right_to_left(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(label, choice) in choices.iter().rev() {
                if Button::new(label).about(words).selected(*value == choice).size(64.0, 28.0).show(ui) {
                    *value = choice;
                }
            }
        });
    });
}

fn switch(ui: &mut Ui, words: &str, value: &mut bool, note: &str) {
    choose(ui, words, value, &[("Off", false), ("On", true)]);
    ui.note(note);
    ui.add_space(4.0);
}

/// `fits` is the largest zoom that the window has room for. Returns whether to close the dialog.
pub fn show(ui: &Ui, settings: &mut Settings, fits: f32) -> bool {
    widgets::titled_dialog(ui, "settings", "Settings", 980.0, |ui| {
        ui.columns_const(|[left, right]| {
            widgets::card(left, theme::NEUTRAL, |ui| ui.vertical(|ui| table(ui, settings, fits)).inner);
            widgets::card(left, theme::NEUTRAL, |ui| ui.vertical(|ui| sound(ui, settings)).inner);
            widgets::card(right, theme::NEUTRAL, |ui| ui.vertical(|ui| answers(ui, settings)).inner);
        });
    })
}

fn table(ui: &mut Ui, settings: &mut Settings, fits: f32) {
    ui.title("The table", 17.0);
    let titles = SCALES.map(|scale| format!("{scale}%"));
    let scales: Vec<_> = titles.iter().map(String::as_str).zip(SCALES).collect();
    choose(ui, "Size of lettering", &mut settings.scale, &scales);
    ui.note(format!("This window has room for up to {:.0}%.", fits * 100.0));
    ui.add_space(4.0);
    choose(ui, "Animation speed", &mut settings.speed, &SPEEDS);
    ui.add_space(4.0);
    let note = "Red becomes a light orange, and Blue a deep blue.";
    switch(ui, "Color-blind palette", &mut settings.color_blind, note);
    switch(ui, "The computer's reasons", &mut settings.reasons, "The log says why it does what it does.");
    switch(
        ui,
        "Tips",
        &mut settings.hints,
        "First Battle explains each rule the first time that it matters.",
    );
    let note = "You are asked for every roll, so the game can referee a real table.";
    switch(ui, "Real dice", &mut settings.real_dice, note);
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        ui.title("Sound", 17.0);
        let mute = Button::new("Mute").key(MUTE_KEY).selected(settings.muted).size(132.0, 28.0);
        settings.muted ^= ui.right_to_left(|ui| mute.tip("The key works on every screen").show(ui));
    });
    let titles = VOLUMES.map(|volume| format!("{volume}%"));
    let volumes: Vec<_> = titles.iter().map(String::as_str).zip(VOLUMES.map(Some)).collect();
    let mut volume = (!settings.muted).then_some(settings.volume);
    choose(ui, "Volume", &mut volume, &volumes);
    (settings.volume, settings.muted) = (volume.unwrap_or(settings.volume), volume.is_none());
}

fn answers(ui: &mut Ui, settings: &mut Settings) {
    ui.title("Standing answers", 17.0);
    for (reaction, title, _) in Reaction::ALL {
        let mut answer = settings.answers.remove(&reaction);
        choose(ui, title, &mut answer, &[("Ask", None), ("Always", Some(true)), ("Never", Some(false))]);
        settings.answers.extend(answer.map(|yes| (reaction, yes)));
    }
    let choices = [("Ask", false), ("By the odds", true)];
    choose(ui, "Single figures' targets", &mut settings.leave_it_to_the_men, &choices);
}
