//! The bottom bar: what the player can do now.

mod answering;
mod casting;
mod commanding;
mod firing;
mod grouping;
mod moving;

use crate::scene::modules::{self, Harassing};
use crate::ui::hint::Hint;
use crate::ui::prelude::*;

const MAIN_WIDTH: f32 = 170.0;

/// Lays out `right`, the main button, at the right, then `left`, followed by the hint text that `left` returns.
pub fn split<R, H: Into<String>>(
    ui: &mut Ui,
    right: impl FnOnce(&mut Ui) -> R,
    left: impl FnOnce(&mut Ui) -> H,
) -> R {
    ui.right_to_left(|ui| {
        let main = right(ui);
        ui.left_to_right(|ui| {
            let hint: String = left(ui).into();
            if ui.available_width() > (hint.len() as f32 * 3.6).max(110.0) {
                ui.add(Label::new(theme::note(hint)).wrap());
            } else if !hint.is_empty()
                && ui.is_enabled()
                && !ui.input(|input| input.pointer.is_decidedly_dragging())
            {
                let above = ui.max_rect().left_top() + vec2(10.0, -4.0);
                widgets::banner(ui, hint, Align2::LEFT_BOTTOM, above, 600.0, theme::NEUTRAL);
            }
        });
        main
    })
}

/// Like `split`, with one button at the right. Returns whether that was pressed.
pub fn with_button<H: Into<String>>(ui: &mut Ui, main: Button, left: impl FnOnce(&mut Ui) -> H) -> bool {
    split(ui, |ui| main.width(MAIN_WIDTH).show(ui), left)
}

pub fn main_button(decision: &Decision, label: impl Into<String>) -> Button {
    Button::new(label).key(Key::Enter).fill(theme::side(decision.side)).width(MAIN_WIDTH)
}

pub fn show(ui: &mut Ui, session: &mut Session, controls: &mut Controls, settings: &mut Settings) {
    let Some(decision) = session.decision().cloned() else { return waiting(ui, session) };
    if !matches!(decision.question, Question::Command | Question::Module(_)) && Hint::button().show(ui) {
        controls.hint = Hint::ask(session.deciding_game(), controls.selected);
    }

    harass(ui, session.shown(), controls, &decision);
    // In a move the button stands among the tools.
    if !matches!(decision.question, Question::Move | Question::Module(_))
        && session.choosing_ahead().is_none()
    {
        let has_room = decision.question == Question::FirstOrLast;
        if let Some(delegated) = crate::ui::siege::panel::play_on(ui, &session.game, decision.side, has_room)
        {
            return session.delegate(delegated);
        }
    }
    let order = match &decision.question {
        Question::Move => moving::show(ui, session, controls, &decision),
        Question::Fire { artillery, .. } => {
            firing::show(ui, session.shown(), controls, &decision, *artillery)
        }
        &Question::Magic { unit } => {
            casting::show(ui, session.shown(), &controls.spell_selection, &decision, &session.shown()[unit])
        }
        Question::Command => commanding::show(ui, session, controls, &decision),
        Question::Module(_) => crate::ui::siege::bar::show(ui, session, controls, &decision),
        _ => answering::show(ui, session, controls, settings, &decision),
    };
    if let Some(order) = order {
        session.order(order);
    }
}

/// The Harass button. A leader may call a harassing check during any of his decisions.
fn harass(ui: &mut Ui, view: &View, controls: &mut Controls, decision: &Decision) {
    let offered = modules::harassing(view, decision.side).filter(|_| decision.question != Question::Harass);
    let Some(Harassing { barred, .. }) = offered else { return };
    let button = Button::new("Harass").key(Key::U).tip("Make a unit check its morale");
    if button.selected(controls.harassing).disabled(barred).show(ui) {
        controls.select(view, None);
        controls.harassing ^= true;
    }
}

fn waiting(ui: &mut Ui, session: &mut Session) {
    if session.pause().is_some() {
        let on = Button::new("On to the orders").primary();
        if with_button(ui, on, |_| "Both players may look. The next orders are written in secret.") {
            session.end_pause();
        }
        return;
    }
    if session.is_delegated() && Button::new("Take command").key(Key::F7).show(ui) {
        session.take_command();
    }
    if session.is_searching() {
        let now = Button::new("Move now")
            .key(Key::Enter)
            .tip("It gives the rest of this turn's orders without searching");
        if with_button(ui, now, |_| "The computer is thinking…") {
            session.move_now();
        }
        return;
    }
    let view = session.shown();
    let computer = view.decision.as_ref().map(|decision| decision.side).or(view.progress.phase.mover());
    let hint = match computer.filter(|&side| session.players[side] != PlayerKind::Human) {
        Some(side) => {
            let level = session.players[side].name().replace('-', " ");
            format!("{}'s {level} is playing. Click the table to skip ahead.", side.title())
        }
        None => "Click the table to skip ahead.".to_owned(),
    };
    if with_button(ui, Button::new("Skip").key(Key::Space), |_| hint) {
        session.skip();
    }
}
