//! The parts of the window that cards and messages cover, which the table's labels keep clear of.

use bevy_egui::egui::{Context, Id, Rect};

/// The rectangles of one of egui's passes.
#[derive(Clone, Default)]
struct Covered {
    pass: u64,
    rects: Vec<Rect>,
}

/// Passes take turns with two places, so that the last one's rectangles can be read while this one's are added.
fn place(pass: u64) -> Id {
    Id::new(("covered", pass % 2))
}

pub fn add(context: &Context, rect: Rect) {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let covered = data.get_temp_mut_or_default::<Covered>(place(pass));
        if std::mem::replace(&mut covered.pass, pass) != pass {
            covered.rects.clear();
        }
        covered.rects.push(rect);
    });
}

/// What was covered in the last pass. The table is drawn before the cards of this one.
pub fn rects(context: &Context) -> Vec<Rect> {
    let last = context.cumulative_pass_nr().wrapping_sub(1);
    let covered = context.data(|data| data.get_temp::<Covered>(place(last)));
    covered.filter(|covered| covered.pass == last).unwrap_or_default().rects
}
