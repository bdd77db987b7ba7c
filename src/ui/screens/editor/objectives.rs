//! The editor's tab for objectives.

use bevy_egui::egui::{Key, Ui};

use super::Editor;
use crate::geometry::Vector;
use crate::scenario::{ObjectiveFile, PROPS, Side, written};
use crate::setup::names;
use crate::ui::drafting::grip::Draggable;
use crate::ui::widgets::{self, Button};
use crate::ui::{forms, theme};

impl Editor {
    pub(super) fn objectives_tab(&mut self, ui: &mut Ui) {
        let (all, table) = (&mut self.file.value.objectives, self.validator.scenario.ground.size);
        ui.label(theme::note(
            "A flag marks an objective. It belongs to the last side to be alone within 3″ of it. If neither army breaks, \
             the side with more of them wins, and then the one that has lost less.",
        ));
        if Button::new("Add an objective").show(ui) {
            let mut places = [0.0, -1.0, 1.0, -0.5, 0.5]
                .into_iter()
                .map(|aside| written((table * Vector::new(0.5 + aside / 4.0, 0.5)).round()));
            let at =
                places.find(|&at| all.iter().all(|other| other.at != at)).unwrap_or(written(table / 4.0));
            let name = names::unused("the flag", |name| all.iter().any(|other| other.name == name));
            self.selected = Some(Draggable::Objective(all.len()));
            all.push(ObjectiveFile { name, at, ..ObjectiveFile::default() });
        }
        let mut removed = None;
        for (at, objective) in all.iter_mut().enumerate() {
            ui.push_id(at, |ui| {
                widgets::card(
                    ui,
                    if self.selected == Some(Draggable::Objective(at)) {
                        theme::GOLD
                    } else {
                        theme::NEUTRAL
                    },
                    |ui| {
                        forms::text(ui, "Name", &mut objective.name);
                        forms::named(
                            ui,
                            "Held at first by",
                            &mut objective.held,
                            "Nobody",
                            Side::BOTH.map(Side::name),
                        );
                        forms::named(ui, "Beside it", &mut objective.look, "Nothing", PROPS);
                        let remove = Button::new("Remove").about(&objective.name).size(0.0, 28.0);
                        let key = (self.selected == Some(Draggable::Objective(at))).then_some(Key::Delete);
                        removed =
                            removed.or(key.into_iter().fold(remove, Button::key).show(ui).then_some(at));
                    },
                )
            });
        }
        if let Some(at) = removed {
            all.remove(at);
            self.selected = None;
        }
    }
}
