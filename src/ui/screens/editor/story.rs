//! The editor's Story tab: a side's victory conditions and reinforcements.

use super::Editor;
use crate::scenario::goal::MOST_GOALS;
use crate::scenario::{Edge, Place, ReinforcementFile};
use crate::setup::names;
use crate::ui::forms::story;
use crate::ui::prelude::*;

impl Editor {
    pub(super) fn story_tab(&mut self, ui: &mut Ui) {
        self.choose_side(ui);
        ui.push_id(self.side, |ui| {
            self.goals(ui);
            let edges = Edge::ALL.into_iter().map(|edge| edge.name());
            forms::named(
                ui,
                "Withdraws by",
                &mut self.file.value.army_mut(self.side).withdraws,
                "No edge",
                edges,
            );
            self.reinforcements(ui);
        });
    }

    fn goals(&mut self, ui: &mut Ui) {
        let (side, validator) = (self.side, &self.validator);
        let goals = &mut self.file.value.army_mut(side).goals;
        forms::section(ui, "Victory conditions");
        ui.note("A side wins by meeting any one. A side with none has only to stop the other. To hold a place, first add a flag.");
        let mut at = 0;
        goals.retain_mut(|goal| {
            at += 1;
            !card(ui, validator, Place::Goal(side, at - 1), "condition", |ui| {
                story::goal(ui, goal, &validator.scenario, side)
            })
        });
        if goals.len() < MOST_GOALS {
            goals.extend(forms::list(
                ui,
                "Add a condition",
                "Choose one",
                story::new_goals(&validator.scenario, side),
            ));
        }
    }

    fn reinforcements(&mut self, ui: &mut Ui) {
        forms::section(ui, "Reinforcements");
        if !self.file.value.army(self.side).reinforcements.is_empty() {
            self.typed_troops(ui);
        }
        let (side, validator) = (self.side, &self.validator);
        let army = self.file.value.army_mut(side);
        for at in 0..army.reinforcements.len() {
            let Some(mut group) = army.reinforcements.get(at).cloned() else { break };
            let is_removed = card(ui, validator, Place::Reinforcement(side, at), "group", |ui| {
                story::reinforcement(ui, &mut group, &validator.scenario);
                let members = validator.scenario.army(side).filter(|unit| unit.arrives == Some(at));
                ui.small_note(list(members.map(|unit| &unit.name), ", "));
            });
            if is_removed || group.name != army.reinforcements[at].name {
                let before = army.clone();
                army.rewrite(|_, mut recruit| {
                    if before.reinforcement_of(&recruit) == Ok(Some(at)) {
                        *recruit.entrance_mut().1 = (!is_removed).then(|| group.name.clone());
                    }
                    Some(recruit)
                });
                self.arriving = None;
            }
            army.reinforcements.splice(at..=at, (!is_removed).then_some(group));
        }
        if Button::new("Add reinforcements").height(28.0).show(ui) {
            let name =
                names::unused("the relief", |name| army.reinforcements.iter().any(|it| it.name == name));
            let (turn, edge) =
                (validator.scenario.file.turns.min(3), [Edge::South, Edge::North][side].name().to_owned());
            self.arriving = Some(name.clone());
            army.reinforcements.push(ReinforcementFile {
                name,
                turn: Some(turn),
                edge: Some(edge),
                ..ReinforcementFile::default()
            });
        }
    }
}

/// Shows some fields on a card, with any problem that they have. Returns whether its Remove button was pressed.
fn card(ui: &mut Ui, validator: &Validator, place: Place, about: &str, fields: impl FnOnce(&mut Ui)) -> bool {
    let mut is_removed = false;
    ui.push_id(format!("{place:?}"), |ui| {
        widgets::card(ui, theme::NEUTRAL, |ui| {
            fields(ui);
            validator.problem_at(&place).into_iter().for_each(|problem| forms::warning(ui, &problem.cause));
            is_removed = Button::new("Remove").about(about).height(26.0).show(ui);
        })
    });
    is_removed
}
