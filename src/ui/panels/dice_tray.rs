//! With real dice: what to throw, and entering how they fell.

use bevy_egui::egui::{Event, Key, RichText, Sense, StrokeKind, Ui, vec2};

use super::bar;
use crate::rules::Dice;
use crate::scene::calls::Call;
use crate::scene::working::{Die, count};
use crate::ui::session::Session;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

pub fn preview(ui: &mut Ui, call: &Call, faces: &[u8]) {
    ui.label(theme::heading(format!("Throw {}", count(call.dice as u32, "die", "dice")), 19.0));
    widgets::card(ui, call.side.map_or(theme::GOLD, theme::side), |ui| {
        ui.label(RichText::new(&call.title).font(theme::bold(14.5)));
        ui.label(format!("{}.", call.what));
    });
    let size = if call.dice > 12 { 24.0 } else { 38.0 };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        faces.iter().for_each(|&face| widgets::die(ui, face, size, theme::TEXT, theme::PANEL));
        for slot in faces.len()..call.dice {
            let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
            let edge = if slot == faces.len() { theme::GOLD } else { theme::NEUTRAL };
            ui.painter().rect_stroke(rect, size / 5.0, (1.5, edge), StrokeKind::Inside);
        }
    });
}

pub fn bar(ui: &mut Ui, call: &Call, session: &mut Session) {
    let (faces, mut roll) = (&mut session.faces, false);
    faces.truncate(call.dice);
    let missing = (call.dice - faces.len()) as u32;
    let unfinished =
        (missing > 0).then(|| format!("{} still to enter", count(missing, "die is", "dice are")));
    let done =
        Button::new("Use these dice").key(Key::Enter).fill(theme::GOLD).size(170.0, 34.0).barred(unfinished);
    let used = bar::split(
        ui,
        |ui| done.show(ui),
        |ui| {
            for face in 1..=6 {
                faces.extend(
                    widgets::die_button(ui, format!("A {face}"), Die { face, hit: true }, 34.0, false)
                        .then_some(face),
                );
            }
            // Several may be typed in one frame, and their order can matter.
            while let Some(face) = typed(ui).filter(|_| ui.is_enabled()) {
                faces.push(face);
            }
            faces.truncate(call.dice);
            if Button::new("Take one back")
                .key(Key::Backspace)
                .barred(faces.is_empty().then_some("No die has been entered"))
                .show(ui)
            {
                faces.pop();
            }
            roll = Button::new("Roll for me")
                .key(Key::R)
                .tip("The program rolls the rest of this throw")
                .show(ui);
            "Click or type each face, 1 to 6.".to_owned()
        },
    );
    if roll {
        faces.extend(Dice::seeded(rand::random()).handful((call.dice - faces.len()) as u32));
    }
    if (used || roll) && faces.len() == call.dice {
        session.throw();
    }
}

fn typed(ui: &Ui) -> Option<u8> {
    ui.input_mut(|input| {
        let face = |event: &Event| match event {
            Event::Key { key, pressed: true, repeat: false, .. } => {
                widgets::DIGITS[..6].iter().position(|digit| digit == key)
            }
            _ => None,
        };
        let at = input.events.iter().position(|event| face(event).is_some())?;
        face(&input.events.remove(at)).map(|index| index as u8 + 1)
    })
}
