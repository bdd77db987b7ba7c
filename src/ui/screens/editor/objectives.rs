//! The editor's tab for objectives.

use super::Editor;
use crate::scenario::{ObjectiveFile, PROPS, written};
use crate::setup::names;
use crate::ui::editing::handles::Draggable;
use crate::ui::prelude::*;

impl Editor {
    pub(super) fn objectives_tab(&mut self, ui: &mut Ui) {
        let (all, table) = (&mut self.file.value.objectives, self.validator.scenario.ground.size);
        ui.note(
            "A flag marks an objective. It belongs to the last side to be alone within 3″ of it. If neither \
             army breaks, the side with more of them wins, and then the one that has lost less.",
        );
        if Button::new("Add an objective").show(ui) {
            let place = |aside: f64| written((table * Vector::new(0.5 + aside / 4.0, 0.5)).round());
            let mut places = [0.0, -1.0, 1.0, -0.5, 0.5].into_iter().map(place);
            let at =
                places.find(|&at| all.iter().all(|other| other.at != at)).unwrap_or(written(table / 4.0));
            let name = names::unused("the flag", |name| all.iter().any(|other| other.name == name));
            self.selected = Some(Draggable::Objective(all.len()));
            all.push(ObjectiveFile { name, at, ..ObjectiveFile::default() });
        }
        let (mut removed, mut renamed) = (None, None);
        for (at, objective) in all.iter_mut().enumerate() {
            let selected = self.selected == Some(Draggable::Objective(at));
            let fields = |ui: &mut Ui| {
                let was = objective.name.clone();
                forms::text(ui, "Name", &mut objective.name);
                if was != objective.name {
                    renamed = Some((was, objective.name.clone()));
                }
                forms::named(
                    ui,
                    "Held at first by",
                    &mut objective.held,
                    "Nobody",
                    Side::BOTH.map(Side::name),
                );
                forms::named(ui, "Beside it", &mut objective.look, "Nothing", PROPS);
                let remove = Button::new("Remove").about(&objective.name).height(28.0);
                removed = removed.or(remove.key(selected.then_some(Key::Delete)).show(ui).then_some(at));
            };
            let stripe = if selected { theme::GOLD } else { theme::NEUTRAL };
            ui.push_id(at, |ui| widgets::card(ui, stripe, fields));
        }
        if let Some(at) = removed {
            all.remove(at);
            self.selected = None;
        }
        renamed.into_iter().for_each(|(was, now)| self.file.value.rename_objective(&was, &now));
    }
}
