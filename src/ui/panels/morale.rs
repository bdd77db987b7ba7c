//! Morale in the side panel: a unit's status under the battle's morale system, and the available harassing checks.

use crate::rules::checks;
use crate::scene::modules::{self, MoraleNote};
use crate::ui::prelude::*;

/// The morale row of a unit's card.
pub fn of_unit(ui: &mut Ui, view: &View, unit: &Unit) {
    let own = || view.options().has_chainmail_morale().then(|| chainmail(view, unit));
    if let Some(MoraleNote { label, value, note }) = modules::morale(view, unit).or_else(own) {
        widgets::row(ui, label, value);
        ui.note(note);
    }
}

fn chainmail(view: &View, unit: &Unit) -> MoraleNote {
    let [excess, ruinous] =
        checks::loss_limits(unit.troop(), unit.spec.figures, view.options().casualty_check);
    let check = match unit.morale.checked {
        true => "Has passed its check".to_owned(),
        false => format!("On losing {excess}, it must roll {}+ to stay", unit.troop().morale.needs),
    };
    let note = format!("{check}. On losing {ruinous}, it is removed.");
    MoraleNote { label: "Morale rating", value: unit.troop().rating(view.options()).to_string(), note }
}

/// Lists the available harassing checks. Returns the order for the one chosen.
pub fn harassing(ui: &mut Ui, view: &View, side: Side) -> Option<Order> {
    let harassing = modules::harassing(view, side)?;
    ui.title("Harassing checks", 19.0);
    ui.colored_label(theme::GOLD, harassing.calls_left);
    ui.note("A call is spent only if the unit carries on. Choose here, or click a ringed unit.");
    harassing.choices.into_iter().fold(None, |chosen, choice| {
        let promising = view[choice.unit].side() != side && choice.shaky.is_some();
        let clicked =
            Button::new(choice.label).selected(promising).size(ui.available_width() - 6.0, 25.0).show(ui);
        ui.small_note(choice.note);
        clicked.then_some(Order::Harass(choice.unit)).or(chosen)
    })
}
