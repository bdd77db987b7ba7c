//! Pointer input and overlays on the editor's table.

use bevy_egui::egui::{CursorIcon, Rect, Ui};

use super::Editor;
use crate::geometry::Vector;
use crate::scenario::Side;
use crate::ui::drafting::brush::insert_door_in_wall;
use crate::ui::drafting::grip::{Draggable, EditorView, Grip};
use crate::ui::drafting::{Drag, marks};
use crate::ui::table::{Atlas, Label as Tag};
use crate::ui::theme;

impl Editor {
    fn grip_at(&self, at: Vector) -> Option<Grip> {
        let sight = EditorView { validator: &self.validator, zoom: self.table.camera.scale().into() };
        let zone = self.selected.filter(|&thing| match (thing, self.validator.scenario.zones) {
            (Draggable::Zone(side), Some(zones)) => zones[side].rect().distance_to(at) == 0.0,
            _ => false,
        });
        let whole = || zone.or_else(|| sight.thing_at(at)).map(|thing| Grip { thing, handle: None });
        self.selected.and_then(|thing| sight.handle_at(thing, at)).or_else(whole)
    }

    fn drag(&mut self, drag: Drag) {
        if let Some(brush) = &mut self.brush {
            brush.trail.extend(drag.began.then_some(drag.from).into_iter().chain([drag.to]));
            brush.trail.dedup();
            if let Some(mut feature) =
                brush.feature(self.view.ground().size, self.scale).filter(|_| drag.ended)
            {
                insert_door_in_wall(&mut feature, &mut self.file.value.terrain);
                (self.brush, self.selected) = (None, Some(Draggable::Terrain(self.file.value.terrain.len())));
                self.file.value.terrain.push(feature);
            }
            return;
        }
        if drag.began {
            let grip = self.grip_at(drag.from);
            self.select(grip.map(|grip| grip.thing));
            self.held = grip.map(|grip| (grip, self.file.value.clone()));
        }
        if let Some((grip, before)) = self.held.as_ref().filter(|_| drag.moved) {
            self.file.value.clone_from(before);
            grip.pull(&mut self.file.value, &self.validator, drag);
        }
        self.held.take_if(|_| drag.ended);
    }

    pub(super) fn show_table(&mut self, ui: &mut Ui, rect: Rect, atlas: &mut Atlas) {
        let mut pointed = None;
        if let Some(response) = self.table.respond_to_drafting(ui, rect, &self.view) {
            self.pointer
                .follow(ui, &response, &self.table.camera)
                .into_iter()
                .for_each(|drag| self.drag(drag));
            let grip = response
                .hover_pos()
                .and_then(|at| self.grip_at(self.table.camera.place(at)))
                .filter(|_| self.brush.is_none());
            grip.filter(|_| response.secondary_clicked())
                .into_iter()
                .for_each(|grip| grip.remove_corner(&mut self.file.value));
            pointed = grip.map(|grip| grip.thing).filter(|_| self.held.is_none());
            response.on_hover_cursor(if self.brush.is_some() {
                CursorIcon::Crosshair
            } else if grip.is_some() {
                CursorIcon::Grab
            } else {
                CursorIcon::Default
            });
        }
        let (sight, scenario) = (
            EditorView { validator: &self.validator, zoom: self.table.camera.scale().into() },
            &self.validator.scenario,
        );
        self.table.draft(ui, rect, atlas, &self.view, |canvas| {
            for side in Side::BOTH {
                scenario.zones.into_iter().for_each(|zones| {
                    marks::zone(canvas, zones[side], side, self.selected == Some(Draggable::Zone(side)))
                });
            }
            scenario.objectives.iter().for_each(|(name, at)| canvas.label(Tag::at(*at, name, theme::TEXT)));
            pointed.into_iter().for_each(|thing| marks::outline(canvas, &sight.outline(thing), theme::TEXT));
            self.selected.into_iter().for_each(|thing| marks::selection(canvas, sight, thing));
            self.validator
                .problems
                .iter()
                .filter_map(|problem| Draggable::of(&problem.place))
                .for_each(|thing| marks::fault(canvas, sight, thing));
            self.brush
                .iter()
                .filter_map(|brush| brush.feature(scenario.ground.size, self.scale))
                .for_each(|feature| marks::feature(canvas, &feature));
        });
    }
}
