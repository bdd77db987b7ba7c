//! Editing a table before the battle starts. Shared by the editor and deployment.

pub mod brush;
pub mod grip;
pub mod marks;

use bevy_egui::egui::{Event, PointerButton, Response, Ui};

use super::table::Camera;
use crate::geometry::Vector;
use crate::scenario::Scale;

/// How far the pointer must move, in points, before a press counts as a drag.
const SLACK: f32 = 4.0;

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
        let begun = pressed.filter(|_| on_it).map(|at| camera.place(at)).map(|from| Drag {
            from,
            to: from,
            began: true,
            moved: false,
            ended: false,
        });
        let drag = begun.or(self.0.take())?;
        let to = now.map_or(drag.to, |now| camera.place(now));
        let drag = Drag {
            to,
            moved: drag.moved || drag.from.distance(to) as f32 * camera.scale() > SLACK,
            ended: !down,
            ..drag
        };
        self.0 = down.then_some(Drag { began: false, ..drag });
        Some(drag)
    }
}

/// Rounds a position to the scale's grid.
pub fn snap(at: Vector, scale: Scale) -> Vector {
    let steps = scale.window().snaps_per_inch;
    (at * steps).round() / steps
}
