//! The odds of breaking the barred door that a man is touching.

use bevy_egui::egui::Ui;

use crate::battle::scale::man_to_man::doors;
use crate::battle::{Tool, Unit, View};
use crate::scene;
use crate::scene::working::{count, percent};
use crate::ui::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View, unit: &Unit) {
    let Some(left) = doors::barred_at_hand(view, unit).and_then(|door| doors::defense_left(view, door))
    else {
        return;
    };
    let tool = Tool::of(unit);
    ui.label(theme::heading("The barred door", 14.5));
    widgets::bar(ui, "A try hits", tool.chance(), theme::side(unit.side()), &percent(tool.chance()));
    ui.label(
        theme::note(format!(
            "A try takes half a move, and {}. It breaks after {}: {:.1} tries on average.",
            scene::doors::needs(tool),
            count(left, "more hit", "more hits"),
            f64::from(left) / tool.chance()
        ))
        .size(12.0),
    );
    ui.separator();
}
