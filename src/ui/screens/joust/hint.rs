//! The hint: what the aim and the position that are selected risk, and the chances with both.

use super::play::Draft;
use crate::joust::{Choice, Joust, Level, odds};
use crate::scene::joust as words;
use crate::ui::prelude::*;

pub fn show(ui: &mut Ui, joust: &Joust, side: Side, draft: Draft) {
    widgets::card(ui, theme::GOLD, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if draft.aim.is_none() {
            ui.note("Choose an aim and a position, to see what each risks.");
        }
        let aim = draft.aim.map(|aim| (aim.title(), words::aim_risks(aim, joust.is_held(side.other()))));
        let position = draft.position.map(|position| (position.title(), words::position_risks(position)));
        for (title, risks) in aim.into_iter().chain(position) {
            ui.label(theme::strong(title, 13.5).color(theme::GOLD));
            risks.into_iter().for_each(|risk| _ = ui.label(RichText::new(risk).size(13.0)));
            ui.add_space(4.0);
        }
        if let Some(choice) = draft.choice() {
            chances(ui, joust, side, choice);
        }
    });
}

fn chances(ui: &mut Ui, joust: &Joust, side: Side, choice: Choice) {
    let chances = odds::of_choice(joust, side, choice, [Level::Captain; 2]);
    let [win, draw, lose] = [chances.wins[side], chances.draw, chances.wins[side.other()]].map(percent);
    ui.label(theme::strong(format!("Win {win}, draw {draw}, lose {lose}"), 13.5).color(theme::GOLD));
    let picked = Level::Captain.mix(joust, side).into_iter().find(|pair| pair.0 == choice);
    let habit = picked.map_or("In your place he would not pick this pair.".to_owned(), |(_, chance)| {
        format!("In your place he picks this pair {} of the time.", percent(chance))
    });
    ui.small_note(format!("Against the captain, if you ride as he does after this. {habit}"));
}
