//! The editor's first tab: the battle's name, briefing, size, length, options and zones.

use bevy_egui::egui::CollapsingHeader;

use super::{Dialog, Editor};
use crate::scenario::ranges;
use crate::scenario::{TABLE_SIDE, TURNS, USUAL_SCALE, Zone};
use crate::ui::editing::handles::Draggable;
use crate::ui::prelude::*;

/// After a resize, keeps deployment zones against the table edges and moves their armies with them.
pub(super) fn follow_the_edges(file: &mut ScenarioFile, was: Vector) {
    let now = file.size();
    for side in Side::BOTH {
        let Some(zone) = file.army(side).zone.map(Zone::from) else { continue };
        let grown = Vector::select(zone.high.cmpge(was), now - was, Vector::ZERO);
        let moved = Vector::select(zone.low.cmpgt(Vector::ZERO), grown, Vector::ZERO);
        let army = file.army_mut(side);
        army.zone = Some(Zone { low: (zone.low + moved).max(Vector::ZERO), high: zone.high + grown }.file());
        army.rewrite(|_, recruit| {
            let stand = recruit.stand().map(|(at, facing)| {
                (if zone.rect().distance_to(at) == 0.0 { at + moved } else { at }, facing)
            });
            Some(recruit.placed_at(stand))
        });
    }
}

impl Editor {
    pub(super) fn table_tab(&mut self, ui: &mut Ui) {
        let file = &mut self.file.value;
        forms::text(ui, "Name", &mut file.name);
        forms::paragraph(ui, "Briefing", &mut file.briefing);
        let was = file.size();
        if forms::number(ui, "Width, inches", &mut file.table.width, TABLE_SIDE, 4.0)
            | forms::number(ui, "Depth, inches", &mut file.table.depth, TABLE_SIDE, 4.0)
        {
            follow_the_edges(file, was);
        }
        forms::number(ui, "Turns", &mut file.turns, TURNS, 1.0);
        if !file.red.is_empty() || !file.blue.is_empty() {
            let words =
                format!("{}, as long as anyone is on the table.", forms::SCALES[self.scale as usize].0);
            ui.add_sized([ui.available_width(), 30.0], Label::new(theme::note(words)));
        } else if forms::segments(ui, "Scale", &mut self.scale, &forms::SCALES)
            && file.terrain.is_empty()
            && file.objectives.is_empty()
        {
            let bare = super::blank(self.scale);
            (file.table, file.red.zone, file.blue.zone) = (bare.table, bare.red.zone, bare.blue.zone);
        }
        if self.scale == Scale::Mass {
            let scales = [
                ("1:5", Some(5)),
                ("1:10", Some(10)),
                ("1:20", file.scale.filter(|&men| men == USUAL_SCALE)),
            ];
            forms::segments(ui, "Men to a figure", &mut file.scale, &scales);
        } else {
            file.scale = None;
        }

        forms::section(ui, "Rules");
        let changes = self.validator.scenario.options.changes();
        let options =
            list(changes.iter().map(|(name, value)| format!("{name}: {value}").replace('-', " ")), "; ");
        ui.note(if options.is_empty() { "The usual rules.".to_owned() } else { forms::sentence(&options) });
        ui.horizontal(|ui| {
            if Button::new("Choose options").height(28.0).show(ui) {
                self.dialog = Some(Dialog::Options);
            }
            forms::switch(ui, "Tips for a beginner", &mut file.hints);
        });
        forms::section(ui, "Zones");
        ui.note("With zones, the players may set up their armies afresh.");
        let mut zoned = file.red.zone.is_some() || file.blue.zone.is_some();
        ui.horizontal(|ui| {
            if forms::switch(ui, "Zones", &mut zoned) {
                let table = self.validator.scenario.ground.size;
                [file.red.zone, file.blue.zone] = Zone::along_the_edges(table, (table.y / 5.0).round())
                    .map(|zone| zoned.then_some(zone.file()));
            }
            for side in Side::BOTH.into_iter().filter(|_| zoned) {
                let held = self.selected == Some(Draggable::Zone(side));
                let button = Button::new(format!("Reshape {}'s", side.title())).selected(held);
                if button.size(124.0, 28.0).tight().show(ui) {
                    self.selected = (!held).then_some(Draggable::Zone(side));
                }
            }
        });
        ui.add_space(6.0);
        CollapsingHeader::new("For the War Round").show(ui, |ui| {
            let mut war = file.war.unwrap_or_default();
            if forms::number(ui, "Difficulty", &mut war.terrain, ranges::DIFFICULTY, 1.0)
                | forms::number(ui, "Complications", &mut war.complications, ranges::COMPLICATIONS, 1.0)
            {
                file.war = Some(war);
            }
        });
    }
}
