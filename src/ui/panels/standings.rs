//! How near each army is to breaking, and who holds what.

use crate::battle::modules::{basic_morale, reinforcements};
use crate::battle::scale::man_to_man;
use crate::scene::modules::reinforcements::terms;
use crate::ui::prelude::*;

pub fn show(ui: &mut Ui, view: &View) {
    ui.title("How it stands", 17.0);
    (view.scenario.scale.window().standings)(ui, view);
    for ((name, _), held) in view.scenario.objectives.iter().zip(&view.progress.held) {
        ui.horizontal(|ui| {
            ui.colored_label(held.map_or(theme::TEXT, theme::side), "⚑");
            ui.truncated(format!("{} holds {name}", held.map_or("Nobody", Side::title)));
        });
    }
    for ((side, _), group) in reinforcements::expected(view) {
        ui.note(format!("{} expects {}, {}.", side.title(), group.name, terms(&view.scenario, group)));
    }
}

pub fn of_armies(ui: &mut Ui, view: &View) {
    for side in Side::BOTH {
        let share = view.points_lost(side) / view.scenario.points(side);
        let words = format!("{} has lost", side.title());
        widgets::bar(ui, &words, share * 2.0, theme::side(side), &percent(share));
    }
    ui.note("An army that has lost over half is broken.");
}

pub fn of_bands(ui: &mut Ui, view: &View) {
    for side in Side::BOTH {
        let (dead, of) = man_to_man::morale::dead_and_total(view, side);
        let lost =
            view.starting_units(side).filter(|man| man.lost() > 0 || man.allegiance.turned).count() as u32;
        let words = format!("{} has lost, of {of}", side.title());
        widgets::bar(ui, &words, f64::from(lost) / f64::from(of), theme::side(side), &lost.to_string());
        if lost > 0 {
            let share = percent(view.points_lost(side) / view.scenario.points(side));
            let gone = lost.saturating_sub(dead);
            ui.note(format!("{dead} dead, {gone} fled or yielded: {share} of its points"));
        }
        let next = man_to_man::morale::next_check(view, side).filter(|&due| due < of).map(|due| {
            match basic_morale::score_of_band(view, side).filter(|_| basic_morale::is_played(view)) {
                Some(score) => format!(
                    "At {due} dead, holds on {score} or less ({})",
                    percent(basic_morale::test(view, score).chance())
                ),
                None => format!("Checks morale at {due} dead"),
            }
        });
        ui.note(next.unwrap_or("Will fight to the last".to_owned()));
    }
}
