//! Pointer input that selects a group, or maneuvers one.

use super::Gesture;
use crate::ui::controls::{is_unmoved, unit_at};
use crate::ui::group::{self, Grip, Group, GroupTool, Maneuver};
use crate::ui::prelude::*;

pub enum Handled {
    /// No group is involved.
    No,
    Yes,
    /// The previewed maneuver is to be made.
    Give,
}

pub fn handle(view: &View, side: Side, gesture: &Gesture, controls: &mut Controls) -> Handled {
    if let Some(pressed) = gesture.began.filter(|_| !controls.is_aiming()) {
        begin_drag(view, pressed, gesture, &mut controls.group);
    }
    if let Some([from, to]) = controls.group.boxing {
        let corners = [from, gesture.at.unwrap_or(to)];
        controls.group.boxing = Some(corners);
        if gesture.released {
            controls.select_group(view, Group::of(view, side, Some(group::boxed(corners))));
        }
        return Handled::Yes;
    }
    if controls.group.is_busy() {
        let enemy = controls.hovered.map(|unit| view.bearer(&view[unit])).filter(|unit| unit.side() != side);
        let maneuver = asked_for(view, &controls.group, gesture.at, enemy.map(|enemy| enemy.id));
        controls.group.aim(view, maneuver);
        let is_given = match controls.group.tool {
            GroupTool::Formation(_) => false,
            _ => gesture.released || gesture.clicked,
        };
        return if is_given { Handled::Give } else { Handled::Yes };
    }
    let added = controls.hovered.filter(|&unit| {
        let is_free = view[unit].side() == side && is_unmoved(view, &view[unit]);
        gesture.clicked && gesture.shift && !controls.is_aiming() && is_free
    });
    let Some(added) = added else { return Handled::No };
    let mut group = std::mem::take(&mut controls.group);
    group.units.extend(controls.selected.filter(|&unit| is_unmoved(view, &view[unit])));
    group.toggle(added);
    controls.select_group(view, group);
    Handled::Yes
}

fn begin_drag(view: &View, pressed: Vector, gesture: &Gesture, group: &mut Group) {
    let handle = group.front(view).and_then(|front| front.handle_at(pressed, gesture.scale));
    let grip = match (group.tool, handle, unit_at(view, pressed, gesture.grace)) {
        (GroupTool::DrawFront, ..) => Grip::NewFront,
        (_, Some(end), _) => Grip::Handle(end),
        (_, _, Some(unit)) if group.units.contains(&unit.id) => Grip::Units,
        (GroupTool::Move, _, None) => return group.boxing = Some([pressed; 2]),
        _ => return,
    };
    if grip != Grip::NewFront {
        group.choose_tool(GroupTool::Move);
    }
    group.held = Some((grip, pressed));
}

/// The maneuver for the drag or the tool in use, with the pointer `at` this place and over this `enemy`.
fn asked_for(view: &View, group: &Group, at: Option<Vector>, enemy: Option<UnitId>) -> Option<Maneuver> {
    match (group.held, group.tool) {
        (Some((Grip::Units, from)), _) => match (enemy, at? - from) {
            (Some(target), drag) => Some(Maneuver::Charge { target, drag: Some(drag) }),
            (None, drag) => Maneuver::advance(group.start(view), &group.movers(view), drag),
        },
        (Some((Grip::Handle(end), from)), _) => {
            Maneuver::wheel_by_handle(&group.front(view)?, end, [from, at?])
        }
        (Some((Grip::NewFront, from)), _) => Maneuver::form(&group.front(view)?, [from, at?]),
        (None, GroupTool::Charge) => Some(Maneuver::Charge { target: enemy?, drag: None }),
        (None, GroupTool::Wheel) => Maneuver::wheel_toward(&group.front(view)?, at?),
        (None, GroupTool::Formation(formation)) => formation.map(Maneuver::Reform),
        (None, GroupTool::Move | GroupTool::DrawFront) => None,
    }
}
