//! The selected group: its front and handles, and where the maneuver in hand would take it.

use super::{ghost, ghost_of_change};
use crate::battle::Plan;
use crate::geometry::Rect;
use crate::ui::group::{self, End, Front, Grip, Group, GroupPlan, Maneuver};
use crate::ui::table::prelude::*;

/// The length of the arrows on a handle, in points.
const ARROW: f32 = 24.0;

pub fn show(canvas: &mut Canvas, view: &View, group: &Group, pointer: Option<Vector>) {
    group.units.iter().for_each(|&unit| canvas.ring(&view[unit].body, theme::GOLD));
    if let Some(corners) = group.boxing {
        canvas.patch(
            &group::boxed(corners).corners(),
            Color32::WHITE.with_opacity(0.03),
            (1.5, Color32::WHITE),
        );
    } else if let Some(front) = group.front(view) {
        handles(canvas, &front, group, pointer);
    }
    let Some((maneuver, plan)) = &group.preview else { return };
    if let Maneuver::Form(drawn) = maneuver {
        canvas.line(&drawn.ends, (2.5, Color32::WHITE));
        let tip = drawn.middle() + drawn.facing.forward() * f64::from(ARROW) / canvas.scale();
        canvas.arrow(drawn.middle(), tip, (2.5, Color32::WHITE));
    }
    match plan {
        Ok(plan) => planned(canvas, view, plan, pointer),
        Err(why) => {
            let at = pointer.or(group.units.first().map(|&unit| view[unit].body.center));
            canvas.labels.extend(at.map(|at| Label::at(at, why, theme::WARNING)));
        }
    }
}

fn handles(canvas: &mut Canvas, front: &Front, group: &Group, pointer: Option<Vector>) {
    let scale = canvas.scale() as f32;
    let pivot = match group.preview {
        Some((Maneuver::Wheel { about, .. }, _)) => Some(about),
        _ => None,
    };
    if let Some(pivot) = pivot {
        return canvas.spot(front.end(pivot), theme::GOLD);
    } else if group.is_busy() && !matches!(group.held, Some((Grip::Handle(_), _))) {
        return;
    }
    canvas.dashes(&End::BOTH.map(|end| front.handle(end, scale)), (1.5, theme::GOLD));
    let length = f64::from(ARROW / scale);
    for end in End::BOTH {
        let at = front.handle(end, scale);
        for way in [1.0, -1.0] {
            canvas.arrow(at, at + front.facing.forward() * length * way, (2.0, theme::GOLD));
        }
        canvas.spot(at, theme::GOLD);
        canvas.occupied.push(Rect::facing(at, front.facing.forward(), Vector::new(0.4, 1.0) * length));
        if pointer.and_then(|pointer| front.handle_at(pointer, scale)) == Some(end) {
            canvas.label(Label::at(at, "Drag to wheel about the other end", theme::GOLD));
        }
    }
}

/// Draws each unit where it would end, and one label beside the ghost that is nearest to the pointer.
fn planned(canvas: &mut Canvas, view: &View, plan: &GroupPlan, pointer: Option<Vector>) {
    let mut ghosts = Vec::new();
    for (_, plan) in &plan.orders {
        match plan {
            Plan::Move(plan) => {
                let unit = &view[plan.unit];
                let poses = plan.path.iter().copied().chain([plan.end()]);
                let way: Vec<_> = poses.map(|pose| unit.layout.body(pose).center).collect();
                canvas.dashes(&way, (1.3, Color32::WHITE));
                ghosts.push(ghost(canvas, unit, plan.end()));
            }
            Plan::Change(plan) => ghosts.push(ghost_of_change(canvas, &view[plan.unit], plan)),
            _ => {}
        }
    }
    let distance = |body: &Rect| pointer.map_or(0.0, |pointer| body.distance_to(pointer));
    let nearest = ghosts.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    canvas.labels.extend(nearest.map(|body| Label::beside(body, plan.notes.text(), plan.notes.color())));
}
