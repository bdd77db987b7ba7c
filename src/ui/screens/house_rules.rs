//! The sheet on which rule options are chosen before a battle.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::rules::Options;
use crate::rules::options::PRESETS;
use crate::scenario::Scenario;
use crate::scene::house_rules::CHAPTERS;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// Values by their options' names. They come before a battle's own, and any other option is left to the battle.
pub type HouseRules = BTreeMap<String, String>;

pub fn applied(rules: &HouseRules, scenario: &Scenario) -> Options {
    let mut options = scenario.options.clone();
    // Settings are checked as they are read, and the sheet offers only what there is.
    rules.iter().for_each(|(name, value)| _ = options.set(name, value));
    options
}

/// `own` are the player's, which the settings keep. Gives whether to close the sheet.
pub fn show(ui: &Ui, scenario: &Scenario, rules: &mut HouseRules, own: &mut HouseRules) -> bool {
    let height = (ui.ctx().viewport_rect().height() - 230.0).min(760.0);
    let sheet = widgets::sheet(ui, "house rules", 1160.0, |ui| {
        let close = widgets::sheet_title(ui, "House rules");
        ui.horizontal(|ui| presets(ui, rules, own));
        ui.label(theme::note(format!(
            "As they would stand in {}. Those in gold are your changes, and go with you to any battle.",
            scenario.file.name
        )));
        if let Some(why) = scenario.refuses(&applied(rules, scenario)) {
            ui.label(RichText::new(format!("This battle cannot be played so: {why}.")).color(theme::WARNING));
        }
        ui.add_space(4.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            ui.vertical(|ui| list(ui, scenario, rules));
        });
        close
    });
    sheet.should_close() || sheet.inner
}

fn presets(ui: &mut Ui, rules: &mut HouseRules, own: &mut HouseRules) {
    let about = [
        ("Default", "Our reading of the rules, with each battle's own options"),
        ("Book", "The book's side of every disputed rule"),
        ("Articles", "The game as two well-known articles on its initiative and combat describe it"),
    ];
    for ((_, changes), (label, tip)) in PRESETS.into_iter().zip(about) {
        let preset: HouseRules =
            changes.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        if Button::new(label).about("Preset").tip(tip).lit(*rules == preset).size(110.0, 30.0).show(ui) {
            *rules = preset;
        }
    }
    let mine = Button::new("My own").about("Preset").lit(!own.is_empty() && rules == own).size(110.0, 30.0);
    if mine.barred(own.is_empty().then_some("Choose some rules, and keep them first")).show(ui) {
        rules.clone_from(own);
    }
    ui.add_space(20.0);
    let keep = Button::new("Keep these as my own")
        .tip("They are remembered, and in force whenever Sand Table starts");
    if keep.barred((rules == own).then_some("These are your own already")).size(0.0, 30.0).show(ui) {
        own.clone_from(rules);
    }
}

fn list(ui: &mut Ui, scenario: &Scenario, rules: &mut HouseRules) {
    let (all, its_own, now) = (Options::all(), scenario.options.named(), applied(rules, scenario).named());
    for (chapter, entries) in CHAPTERS {
        ui.add_space(8.0);
        ui.label(theme::heading(chapter, 17.0).color(theme::GOLD));
        for &(name, title, explanation) in entries {
            let (changed, values) = (
                rules.contains_key(name),
                all.iter().filter(|option| option.0 == name).flat_map(|option| &option.1),
            );
            widgets::card(ui, if changed { theme::GOLD } else { theme::CARD }, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    let mut values: Vec<_> = values.collect();
                    // "On" is always on the same side, whichever is the default.
                    values.sort_by_key(|&&value| value == "off");
                    for &value in values.into_iter().rev() {
                        let label = if value.starts_with("move-") {
                            "move, counter-move".to_owned()
                        } else {
                            value.replace('-', " ")
                        };
                        let fill = (now[name] == value).then_some(if changed {
                            theme::GOLD
                        } else {
                            theme::NEUTRAL
                        });
                        if Button::new(label).about(title).fill(fill).size(70.0, 30.0).show(ui) {
                            rules.remove(name);
                            rules.extend(
                                (its_own[name] != value).then(|| (name.to_owned(), value.to_owned())),
                            );
                        }
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.label(RichText::new(title).font(theme::bold(14.0)));
                        ui.label(theme::note(explanation));
                    });
                });
            });
        }
    }
}
