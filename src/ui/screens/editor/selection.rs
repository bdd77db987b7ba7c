//! Several units selected together in the editor: moving them, lining them up and removing them.

use super::{Editor, Tab};
use crate::geometry::{Angle, Rect};
use crate::scenario::Zone;
use crate::setup::line_up;
use crate::ui::editing::handles::{Draggable, EditorView};
use crate::ui::editing::{Drag, marks, snap};
use crate::ui::prelude::*;
use crate::ui::table::Canvas;

#[derive(Default)]
pub struct Selection {
    /// Places in the army that the Armies tab shows.
    pub units: Vec<usize>,
    /// The next drag draws their front.
    pub is_lining_up: bool,
    gesture: Option<Gesture>,
}

enum Gesture {
    Box([Vector; 2]),
    /// Each holds the file as it was before the drag.
    Move(Box<ScenarioFile>),
    LineUp(Box<ScenarioFile>),
}

impl Selection {
    pub fn of(units: impl IntoIterator<Item = usize>) -> Self {
        Self { units: units.into_iter().collect(), ..Self::default() }
    }

    pub fn draw(&self, canvas: &mut Canvas, editor: EditorView, side: Side) {
        for &at in &self.units {
            marks::outline(canvas, &editor.outline(Draggable::Unit(side, at)), theme::GOLD);
        }
        if let Some(Gesture::Box([from, to])) = self.gesture {
            canvas.dashed_loop(&Zone::between(from, to).rect().corners(), (1.8, Color32::WHITE));
        }
    }
}

impl Editor {
    /// Returns whether the drag is the selection's. `on` is what it began on, and `wants_a_box` overrides that.
    pub(super) fn drag_selection(&mut self, drag: Drag, on: Option<Draggable>, wants_a_box: bool) -> bool {
        if drag.began {
            let before = || Box::new(self.file.value.clone());
            let is_selected = |side, at| side == self.side && self.selection.units.contains(&at);
            self.selection.gesture = match on {
                _ if self.selection.is_lining_up => Some(Gesture::LineUp(before())),
                _ if wants_a_box => Some(Gesture::Box([drag.from; 2])),
                Some(Draggable::Unit(side, at)) if is_selected(side, at) => Some(Gesture::Move(before())),
                Some(_) => None,
                None => Some(Gesture::Box([drag.from; 2])),
            };
        }
        let Some(mut gesture) = self.selection.gesture.take() else { return false };
        match &mut gesture {
            Gesture::Box(_) if drag.ended => self.select_within(Zone::between(drag.from, drag.to).rect()),
            Gesture::Box(corners) => corners[1] = drag.to,
            Gesture::Move(before) if drag.moved => self.move_selection(before, drag.to - drag.from),
            Gesture::Move(_) if drag.ended => {
                let editor = EditorView::new(&self.validator, &self.table);
                self.select(editor.unit_at(drag.to, Some(self.side)));
            }
            Gesture::LineUp(before) if drag.moved => {
                self.file.value.clone_from(before);
                let (file, units) = (&mut self.file.value, &self.selection.units);
                line_up(file, &self.validator, self.side, units, [drag.from, drag.to]);
                self.selection.is_lining_up = !drag.ended;
            }
            Gesture::Move(_) | Gesture::LineUp(_) => {}
        }
        self.selection.gesture = (!drag.ended).then_some(gesture);
        true
    }

    /// Selects the units of the side that has more of them in the box.
    fn select_within(&mut self, area: Rect) {
        let within = Side::BOTH.map(|side| {
            let units = self
                .validator
                .units()
                .filter(|(place, unit)| place.0 == side && area.distance_to(unit.body().center) == 0.0);
            units.map(|((_, at), _)| at).collect::<Vec<_>>()
        });
        let side = if within[self.side.other()].len() > within[self.side].len() {
            self.side.other()
        } else {
            self.side
        };
        match within[side][..] {
            [] => self.select(None),
            [at] => self.select(Some(Draggable::Unit(side, at))),
            _ => {
                self.open_army(side);
                (self.tab, self.selected, self.selection) =
                    (Tab::Armies, None, Selection::of(within[side].clone()));
            }
        }
    }

    /// Moves them together, and stops when the first of them reaches the table's edge.
    fn move_selection(&mut self, before: &ScenarioFile, by: Vector) {
        let (side, units) = (self.side, &self.selection.units);
        let corners = units.iter().filter_map(|&at| {
            let (center, facing) = before.army(side).get(at)?.stand()?;
            let body = Rect {
                center,
                forward: Angle::new(facing).forward(),
                ..self.validator.spec(side, at)?.body()
            };
            Some(body.corners())
        });
        let by = corners.flatten().fold(snap(by, self.scale), |by, at| by.max(-at).min(before.size() - at));
        self.file.value.clone_from(before);
        self.file.value.army_mut(side).rewrite(|at, recruit| {
            let shift = if units.contains(&at) { by } else { Vector::ZERO };
            let stand = recruit.stand().map(|(center, facing)| (center + shift, facing));
            Some(recruit.placed_at(stand))
        });
    }

    pub(super) fn selection_card(&mut self, ui: &mut Ui) {
        if self.selection.units.is_empty() {
            return;
        }
        widgets::card(ui, theme::GOLD, |ui| {
            let how =
                if self.selection.is_lining_up { "Drag along their front." } else { "Drag one to move all." };
            ui.label(format!("{} selected. {how}", self.selection.units.len()));
            ui.horizontal(|ui| {
                let line = Button::new("Line them up").key(Key::L).tip("Then drag along their front");
                self.selection.is_lining_up ^=
                    line.selected(self.selection.is_lining_up).height(28.0).show(ui);
                if Button::new("Remove them").key(Key::Delete).height(28.0).show(ui) {
                    let units = std::mem::take(&mut self.selection).units;
                    self.file
                        .value
                        .army_mut(self.side)
                        .rewrite(|at, it| (!units.contains(&at)).then_some(it));
                }
            });
        });
    }
}
