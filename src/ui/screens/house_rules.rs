//! The dialog for choosing rule options before a battle.

use crate::rules::Options;
use crate::rules::options::{BOOK, OURS, PRESETS};
use crate::scene::house_rules::chapters;
use crate::ui::house_rules::{HouseRules, over};
use crate::ui::prelude::*;

/// `own` is the player's saved set of house rules. Returns whether to close the dialog.
pub fn show(ui: &Ui, scenario: &Scenario, rules: &mut HouseRules, own: &mut HouseRules) -> bool {
    show_options(ui, "House rules", scenario, &scenario.options, rules, |ui, rules| {
        ui.horizontal(|ui| presets(ui, rules, own));
        let name = &scenario.file.name;
        ui.note(format!(
            "As they would stand in {name}. Those in gold are your changes, and go with you to any battle."
        ));
    })
}

/// Edits the options stored in a scenario file, `written`. Returns whether to close the dialog.
pub fn of_a_scenario(ui: &Ui, scenario: &Scenario, written: &mut HouseRules) -> bool {
    let mut rules = scenario.options.changes();
    let mut cleared = false;
    let usual = Options::default();
    let close = show_options(ui, "This battle's options", scenario, &usual, &mut rules, |ui, rules| {
        cleared = Button::new("Back to the usual rules").height(30.0).show(ui);
        rules.retain(|_, _| !cleared);
        ui.note("Those in gold are saved with the battle.");
    });
    if cleared || rules != scenario.options.changes() {
        *written = rules;
    }
    close
}

/// Shows the dialog. `rules` holds the overrides of the `usual` options.
fn show_options(
    ui: &Ui,
    title: &str,
    scenario: &Scenario,
    usual: &Options,
    rules: &mut HouseRules,
    head: impl FnOnce(&mut Ui, &mut HouseRules),
) -> bool {
    let height = (ui.ctx().viewport_rect().height() - 230.0).min(760.0);
    widgets::titled_dialog(ui, "house rules", title, 1160.0, |ui| {
        head(ui, rules);
        if let Some(why) = scenario.refuses(&over(rules, usual.clone())) {
            ui.colored_label(theme::WARNING, format!("This battle cannot be played so: {why}."));
        }
        ui.add_space(4.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            ui.vertical(|ui| option_cards(ui, usual, rules));
        });
    })
}

/// The button that opens the dialog.
pub fn button(rules: &HouseRules) -> Button {
    let count = if rules.is_empty() { String::new() } else { format!(" ({})", rules.len()) };
    Button::new(format!("House rules{count}")).key(Key::H).width(170.0)
}

fn presets(ui: &mut Ui, rules: &mut HouseRules, own: &mut HouseRules) {
    let about = [
        ("Default", "The book but for a few marked exceptions, with each battle's own options"),
        ("Book", "The book with no exceptions, and no impetus or scatter"),
        ("Articles", "The game as two well-known articles on its initiative and combat describe it"),
    ];
    for ((_, changes), (label, tip)) in PRESETS.into_iter().zip(about) {
        let preset: HouseRules =
            changes.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        if Button::new(label).about("Preset").tip(tip).selected(*rules == preset).size(110.0, 30.0).show(ui) {
            *rules = preset;
        }
    }
    let mine =
        Button::new("My own").about("Preset").selected(!own.is_empty() && rules == own).size(110.0, 30.0);
    if mine.disabled_if(own.is_empty(), "Choose some rules, and keep them first").show(ui) {
        rules.clone_from(own);
    }
    ui.add_space(20.0);
    let keep = Button::new("Keep these as my own")
        .tip("They are remembered, and in force whenever Sand Table starts");
    if keep.disabled_if(rules == own, "These are your own already").height(30.0).show(ui) {
        own.clone_from(rules);
    }
}

fn value_title(option: &str, value: &str) -> String {
    let title =
        if value.starts_with("move-") { "move, counter-move".to_owned() } else { value.replace('-', " ") };
    let source = [(BOOK, " (book)"), (OURS, " (ours)")]
        .into_iter()
        .find(|(values, _)| values.contains(&(option, value)) && value != "book");
    title + source.map_or("", |source| source.1)
}

fn option_cards(ui: &mut Ui, usual: &Options, rules: &mut HouseRules) {
    let (all, its_own, now) = (Options::all(), usual.named(), over(rules, usual.clone()).named());
    for (chapter, entries) in chapters() {
        ui.add_space(8.0);
        ui.label(theme::heading(chapter, 17.0).color(theme::GOLD));
        for (name, title, explanation) in entries {
            let changed = rules.contains_key(name);
            let values = all.iter().filter(|option| option.0 == name).flat_map(|option| &option.1);
            let highlight = if changed { theme::GOLD } else { theme::NEUTRAL };
            widgets::card(ui, if changed { theme::GOLD } else { theme::CARD }, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    let mut values: Vec<_> = values.collect();
                    // "On" is always on the same side, whichever is the default.
                    values.sort_by_key(|&&value| value == "off");
                    for &value in values.into_iter().rev() {
                        let fill = (now[name] == value).then_some(highlight);
                        if Button::new(value_title(name, value))
                            .about(title)
                            .fill(fill)
                            .size(70.0, 30.0)
                            .show(ui)
                        {
                            rules.remove(name);
                            if its_own[name] != value {
                                rules.insert(name.to_owned(), value.to_owned());
                            }
                        }
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.label(theme::strong(title, 14.0));
                        ui.note(explanation);
                    });
                });
            });
        }
    }
}
