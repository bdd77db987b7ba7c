//! Pointer input and overlays on the editor's table.

use bevy_egui::egui::CursorIcon;

use super::{Editor, Tab};
use crate::rules::TerrainKind;
use crate::scene::signs::{Ink, Sign};
use crate::ui::editing::handles::{DragTarget, Draggable, EditorView};
use crate::ui::editing::terrain_tool::insert_door_in_wall;
use crate::ui::editing::{Drag, building, marks};
use crate::ui::prelude::*;
use crate::ui::table::Label as Tag;

impl Editor {
    fn target_at(&self, at: Vector) -> Option<DragTarget> {
        let editor = EditorView::new(&self.validator, &self.table);
        let zone = self.selected.filter(|&thing| match (thing, self.validator.scenario.zones) {
            (Draggable::Zone(side), Some(zones)) => zones[side].rect().distance_to(at) == 0.0,
            _ => false,
        });
        let whole = || zone.or_else(|| editor.thing_at(at)).map(|thing| DragTarget { thing, handle: None });
        self.selected.and_then(|thing| editor.handle_at(thing, at)).or_else(whole)
    }

    fn drag(&mut self, drag: Drag, wants_a_box: bool) {
        if self.tab == Tab::Map {
            return self.map_tool.drag(drag, &mut self.file.value);
        }
        if let Some(tool) = self.castle_tool.filter(|_| self.tab == Tab::Siege) {
            self.drawing = (!drag.ended).then_some([drag.from, drag.to]);
            if drag.ended {
                self.selected = tool.apply(&mut self.file.value, [drag.from, drag.to]);
                self.castle_tool = None;
            }
            return;
        }
        if let Some(tool) = &mut self.tool {
            tool.points.extend(drag.began.then_some(drag.from).into_iter().chain([drag.to]));
            tool.points.dedup();
            let feature = tool.feature(self.view.ground().size, self.scale);
            if let Some(mut feature) = feature.filter(|_| drag.ended) {
                let terrain = &mut self.file.value.terrain;
                match building::in_a_wall(&feature, terrain) {
                    Some(opening) => feature = opening,
                    None => insert_door_in_wall(&mut feature, terrain),
                }
                if self.scale == Scale::Skirmish {
                    terrain.extend(building::first_openings(&feature, self.view.ground().size / 2.0));
                }
                // A hamlet has several buildings, so that tool stays in hand.
                if tool.kind == TerrainKind::Building {
                    tool.points.clear();
                } else {
                    (self.tool, self.selected) = (None, Some(Draggable::Terrain(terrain.len())));
                }
                terrain.push(feature);
            }
            return;
        }
        let target = drag.began.then(|| self.target_at(drag.from)).flatten();
        if self.drag_selection(drag, target.map(|target| target.thing), wants_a_box) {
            return;
        }
        if drag.began {
            self.select(target.map(|target| target.thing));
            self.held = target.map(|target| (target, self.file.value.clone()));
        }
        if let Some((target, before)) = self.held.as_ref().filter(|_| drag.moved) {
            self.file.value.clone_from(before);
            target.apply(&mut self.file.value, &self.validator, drag);
        }
        self.held.take_if(|_| drag.ended);
    }

    pub(super) fn show_table(&mut self, ui: &mut Ui, rect: Rect) {
        let mut pointed = None;
        if let Some(response) = self.table.respond_to_editing(ui, rect, &self.view) {
            if let Some(drag) = self.pointer.follow(ui, &response, &self.table.camera) {
                self.drag(drag, ui.input(|input| input.modifiers.shift));
            }
            let target = response.hover_pos().and_then(|at| self.target_at(self.table.camera.place(at)));
            let target = target.filter(|_| self.tool.is_none() && self.tab != Tab::Map);
            if let Some(target) = target.filter(|_| response.secondary_clicked()) {
                target.remove_corner(&mut self.file.value);
            }
            pointed = target.map(|target| target.thing).filter(|_| self.held.is_none());
            response.on_hover_cursor(match target {
                _ if self.tab == Tab::Map => self.map_tool.cursor(self.file.value.map.is_some()),
                _ if self.tool.is_some() || self.castle_tool.is_some() || self.selection.is_lining_up => {
                    CursorIcon::Crosshair
                }
                Some(_) => CursorIcon::Grab,
                None => CursorIcon::Default,
            });
        }
        let (editor, scenario) = (EditorView::new(&self.validator, &self.table), &self.validator.scenario);
        self.table.draft(ui, rect, &self.view, |canvas| {
            for (zone, side) in scenario.zones.into_iter().flatten().zip(Side::BOTH) {
                marks::zone(canvas, zone, side, self.selected == Some(Draggable::Zone(side)));
            }
            if self.tab == Tab::Map {
                self.map_tool.draw(canvas, scenario);
            }
            scenario.objectives.iter().for_each(|(name, at)| canvas.label(Tag::at(*at, name, theme::TEXT)));
            for (unit, group) in scenario.starting_units().filter_map(|unit| Some((unit, unit.arrives?))) {
                let name = scenario.reinforcements[unit.side].get(group).map_or("", |it| &it.name);
                canvas.sign(&Sign::around(&unit.body(), 0.2, Ink::White, 0.35));
                let is_first = scenario
                    .army(unit.side)
                    .find(|it| it.arrives == Some(group))
                    .is_some_and(|it| std::ptr::eq(it, unit));
                if is_first {
                    canvas.label(Tag::at(unit.body().center, format!("Arrives with {name}"), theme::TEXT));
                }
            }
            pointed.into_iter().for_each(|thing| marks::outline(canvas, &editor.outline(thing), theme::TEXT));
            self.selected.into_iter().for_each(|thing| marks::selection(canvas, editor, thing));
            self.selection.draw(canvas, editor, self.side);
            let faulty = self.validator.problems.iter().filter_map(|problem| Draggable::of(&problem.place));
            faulty.for_each(|thing| marks::fault(canvas, editor, thing));
            let drawn = self.tool.iter().filter_map(|tool| tool.feature(scenario.ground.size, self.scale));
            drawn.for_each(|feature| marks::feature(canvas, &feature));
            let drag = self.drawing.or(canvas.pointer.map(|at| [at; 2]));
            let drawn = self
                .castle_tool
                .zip(drag)
                .map_or(Vec::new(), |(tool, drag)| tool.structures(&scenario.file, drag));
            for body in drawn.iter().filter_map(|structure| structure.body().ok()) {
                marks::outline(canvas, &crate::scene::reach::around(&body, 0.0), Color32::WHITE);
            }
        });
    }
}
