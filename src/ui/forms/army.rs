//! Form fields that apply to a whole army.

use bevy_egui::egui::CollapsingHeader;

use super::{named, optional_number, switch};
use crate::rules::variants::day_of_battle::Rank;
use crate::scenario::ArmyFile;
use crate::scenario::ranges;
use crate::ui::prelude::*;

/// The nation field. Returns whether it changed.
pub fn nation(ui: &mut Ui, army: &mut ArmyFile) -> bool {
    let book = Rulebook::stock();
    let changed =
        named(ui, "Nation", &mut army.nation, "None", book.nations.iter().map(|nation| nation.name.as_str()));
    if let Some(nation) = army.nation.as_ref().and_then(|name| book.nation(name).ok()) {
        ui.note(&nation.rule);
    }
    changed
}

pub fn other_systems(ui: &mut Ui, army: &mut ArmyFile) {
    CollapsingHeader::new("For other rule systems").show(ui, |ui| {
        optional_number(ui, "Loyalty", &mut army.loyalty, 0, ranges::LOYALTY);
        named(ui, "Rank", &mut army.rank, "The usual", Rank::NAMES.map(|named| named.0));
        let usual_skill = Rulebook::stock().variants.war_round.skill;
        optional_number(ui, "Skill", &mut army.skill, usual_skill, ranges::COMMANDERS_SKILL);
        optional_number(ui, "Luck charms", &mut army.charms, 0, ranges::CHARMS);
        ui.horizontal_wrapped(|ui| {
            switch(ui, "Noisy", &mut army.noisy);
            switch(ui, "Signals", &mut army.signals);
            switch(ui, "Surprised", &mut army.surprised);
        });
    });
}
