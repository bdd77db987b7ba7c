//! The selected group, and the groups that are stored under keys.

use crate::ui::group::Group;
use crate::ui::prelude::*;

/// Ctrl and a digit stores the selection, and the digit alone selects it again.
pub fn keys(ui: &Ui, view: &View, side: Side, controls: &mut Controls) {
    for (number, key) in widgets::DIGITS.into_iter().enumerate() {
        if Button::new("").command(key).key_pressed(ui) {
            store(side, number, controls);
        } else if widgets::key_pressed(ui, key) {
            recall(view, side, number, controls);
        }
    }
}

fn store(side: Side, number: usize, controls: &mut Controls) {
    let units: Vec<_> = controls.group.units.iter().copied().chain(controls.selected).collect();
    if !units.is_empty() {
        controls.group_keys.store(side, number, units);
    }
}

fn recall(view: &View, side: Side, number: usize, controls: &mut Controls) {
    let units = controls.group_keys.recall(view, side, number);
    if !units.is_empty() && units != controls.group.units {
        controls.select_group(view, Group::holding(units));
    }
}

/// Shows who is in the selected group, its pace, and every warning about the maneuver in hand.
pub fn selected(ui: &mut Ui, view: &View, side: Side, controls: &mut Controls) {
    let group = &controls.group;
    let number = |units: &[UnitId]| (0..9).find(|&key| controls.group_keys.recall(view, side, key) == units);
    let (stored, free) = (number(&group.units), number(&[]));
    let title = stored.map_or("the group".to_owned(), |key| format!("group {}", key + 1));
    ui.title(format!("{} in {title}", group.units.len()), 19.0);
    let start = group.start(view);
    let paces = group.movers(view).into_iter().map(|unit| (start[unit.id].move_left(view.options()), unit));
    if let Some((pace, slowest)) = paces.min_by_key(|pace| pace.0) {
        widgets::row(ui, format!("At the pace of {}", slowest.name()), pace.to_string());
    }
    match &group.preview {
        Some((_, Ok(plan))) => {
            ui.label(&plan.notes.heading);
            plan.odds.iter().for_each(|(words, chance)| widgets::row(ui, words, percent(*chance)));
            for warning in &plan.notes.warnings {
                ui.label(RichText::new(warning).size(13.0).color(theme::WARNING));
            }
        }
        _ if group.can_amend() => {
            ui.note(
                "Until a die is rolled or another order given, a further drag changes the move just made.",
            );
        }
        _ => {}
    }
    if let Some(key) = free.filter(|_| stored.is_none() && group.preview.is_none()) {
        let button = Button::new(format!("Keep as group {}", key + 1)).command(widgets::DIGITS[key]);
        if button.size(ui.available_width() - 6.0, 26.0).show(ui) {
            store(side, key, controls);
        }
    }
}

/// A button for each stored group.
pub fn stored(ui: &mut Ui, view: &View, side: Side, controls: &mut Controls) {
    let numbers = (0..9).filter(|&key| !controls.group_keys.recall(view, side, key).is_empty());
    let numbers: Vec<_> = numbers.collect();
    if numbers.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for key in numbers {
            if Button::new(format!("Group {}", key + 1)).key(widgets::DIGITS[key]).height(24.0).show(ui) {
                recall(view, side, key, controls);
            }
        }
    });
}
