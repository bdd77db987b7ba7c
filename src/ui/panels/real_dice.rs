//! The panel for real dice: what to roll, and entering the results.

use bevy_egui::egui::Event;

use super::bar;
use crate::rules::Dice;
use crate::scene::calls::Call;
use crate::scene::working::Die;
use crate::ui::prelude::*;

pub fn preview(ui: &mut Ui, call: &Call, faces: &[u8]) {
    let dice =
        if call.sides == 6 { count(call.dice as u32, "die", "dice") } else { format!("a d{}", call.sides) };
    ui.title(format!("Throw {dice}"), 19.0);
    widgets::card(ui, call.side.map_or(theme::GOLD, theme::side), |ui| {
        ui.label(theme::strong(&call.title, 14.5));
        ui.label(format!("{}.", call.what));
    });
    let size = if call.dice > 12 { 24.0 } else { 38.0 };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        faces.iter().for_each(|&face| widgets::die(ui, (face, call.sides), size, theme::TEXT, theme::PANEL));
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
    let done = Button::new("Use these dice").primary().disabled(unfinished);
    let used = bar::with_button(ui, done, |ui| {
        let size = if call.sides > 10 { 22.0 } else { 34.0 };
        ui.spacing_mut().item_spacing.x = if call.sides > 10 { 3.0 } else { 8.0 };
        for face in 1..=call.sides {
            let die = Die { face, hit: true, sides: call.sides };
            faces.extend(widgets::die_button(ui, format!("A {face}"), die, size, false).then_some(face));
        }
        // Several digits may be typed in one frame, and their order can matter.
        while let Some(face) = typed(ui, call.sides).filter(|_| ui.is_enabled()) {
            faces.push(face);
        }
        faces.truncate(call.dice);
        let back = Button::new("Take one back").key(Key::Backspace);
        if back.disabled_if(faces.is_empty(), "No die has been entered").show(ui) {
            faces.pop();
        }
        roll =
            Button::new("Roll for me").key(Key::R).tip("The program rolls the rest of this throw").show(ui);
        if call.sides > 9 {
            "Click its face.".to_owned()
        } else {
            format!("Click or type each face, 1 to {}.", call.sides)
        }
    });
    if roll {
        let mut dice = Dice::seeded(new_seed());
        faces.resize_with(call.dice, || dice.die(call.sides));
    }
    if (used || roll) && faces.len() == call.dice {
        session.throw();
    }
}

/// Takes the next typed die face. Dice with two-digit faces can only be entered by clicking.
fn typed(ui: &Ui, sides: u8) -> Option<u8> {
    ui.input_mut(|input| {
        let face = |event: &Event| match event {
            Event::Key { key, pressed: true, repeat: false, .. } => {
                widgets::DIGITS.get(..usize::from(sides))?.iter().position(|digit| digit == key)
            }
            _ => None,
        };
        let at = input.events.iter().position(|event| face(event).is_some())?;
        face(&input.events.remove(at)).map(|index| index as u8 + 1)
    })
}
