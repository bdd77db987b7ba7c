//! Editing a table before the battle starts. Shared by the editor and deployment.

pub mod building;
pub mod castle;
pub mod handles;
pub mod marks;
pub mod terrain_tool;

use bevy_egui::egui::{Event, PointerButton, Response};

use super::table::Camera;
use crate::ui::prelude::*;

/// How far the pointer must move, in points, before a press counts as a drag.
const DRAG_THRESHOLD: f32 = 4.0;

/// A drag with the left button, from press to release.
#[derive(Clone, Copy)]
pub struct Drag {
    pub from: Vector,
    pub to: Vector,
    pub began: bool,
    pub moved: bool,
    pub ended: bool,
}

#[derive(Default)]
pub struct Pointer(Option<Drag>);

impl Pointer {
    pub fn follow(&mut self, ui: &Ui, response: &Response, camera: &Camera) -> Option<Drag> {
        let (pressed, down, now) = ui.input(|input| {
            let pressed = input.events.iter().find_map(|event| match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(pos),
                _ => None,
            });
            (pressed, input.pointer.primary_down(), input.pointer.interact_pos())
        });
        let on_it = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let begin = |from| Drag { from, to: from, began: true, moved: false, ended: false };
        let drag = pressed.filter(|_| on_it).map(|at| begin(camera.place(at))).or(self.0.take())?;
        let to = now.map_or(drag.to, |now| camera.place(now));
        let moved = drag.moved || drag.from.distance(to) as f32 * camera.scale() > DRAG_THRESHOLD;
        let drag = Drag { to, moved, ended: !down, ..drag };
        self.0 = down.then_some(Drag { began: false, ..drag });
        Some(drag)
    }
}

/// Rounds a position to the scale's grid.
pub fn snap(at: Vector, scale: Scale) -> Vector {
    let steps = scale.window().snaps_per_inch;
    (at * steps).round() / steps
}
