//! The fields for how a unit enters a scenario, and whom it is under.

use super::recruit::RecruitContext;
use super::{optional_list, switch};
use crate::scenario::Recruit;
use crate::ui::prelude::*;

/// A drop-down list of names that the player chose, which are shown as they are written.
pub fn own_name<'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<String>,
    none: &str,
    names: impl Iterator<Item = &'a str>,
) {
    let choices = names.map(|name| (name.to_owned(), name.to_owned()));
    if let Some(chosen) = optional_list(ui, label, value.as_deref().unwrap_or(none), none, choices) {
        *value = chosen;
    }
}

pub fn show(ui: &mut Ui, recruit: &mut Recruit, context: &RecruitContext) {
    let (scenario, side) = (&context.validator.scenario, context.side);
    let chiefs: Vec<_> =
        scenario.army(side).filter(|unit| unit.troop.is_commander()).map(|unit| unit.name.as_str()).collect();
    if let Recruit::Unit(raw) = recruit
        && (chiefs.len() > 1 || raw.under.is_some())
        && context.validator.troop(&raw.troops).is_some_and(|troop| !troop.is_commander())
    {
        own_name(ui, "Under", &mut raw.under, "Only the army's commander", chiefs.into_iter());
    }
    let in_cover =
        recruit.stand().is_some_and(|(at, _)| scenario.ground.has(at, |kind| kind.is_soft_cover()));
    let ((hidden, arrives), groups) = (recruit.entrance_mut(), &scenario.file.army(side).reinforcements);
    if !groups.is_empty() || arrives.is_some() {
        own_name(
            ui,
            "Arrives with",
            arrives,
            "On the table at the start",
            groups.iter().map(|it| it.name.as_str()),
        );
    }
    if context.in_a_scenario && (in_cover || *hidden) {
        switch(ui, "Hidden in ambush", hidden);
    }
}
