//! The bar's tools for a selected group.

use crate::battle::core::movement::{self, charge};
use crate::rules::Formation;
use crate::ui::group::{Grip, Group, GroupTool, Maneuver};
use crate::ui::prelude::*;

/// Returns whether the group is to make its previewed maneuver now.
pub fn tools(ui: &mut Ui, view: &View, group: &mut Group) -> bool {
    let (start, scale) = (group.start(view), view.scenario.scale);
    let members = || group.units.iter().map(|&unit| &view[unit]);
    let moved =
        group.movers(view).is_empty().then(|| "None of the group can move again this turn".to_owned());
    let why_none = |mut each: Vec<Result<(), crate::battle::Refusal>>| {
        each.sort_by_key(Result::is_err);
        each.into_iter().next()?.err().map(|why| why.words(scale))
    };
    let no_charge = why_none(members().map(|unit| charge::may_charge(start, &start[unit.id])).collect());
    let held = why_none(members().map(movement::free_to_move).collect());
    let mut tools = vec![
        (
            "Charge",
            Key::C,
            GroupTool::Charge,
            no_charge,
            "Each charges the enemy ahead of it, or the one that you click",
        ),
        ("Wheel", Key::W, GroupTool::Wheel, moved.clone(), "Or drag a handle at either end of the front"),
        ("Front", Key::D, GroupTool::DrawFront, moved, "Draw the front on which the group is to form"),
    ];
    if members().any(|unit| unit.troop().has_ranks()) {
        tools.push((
            "Formation",
            Key::G,
            GroupTool::Formation(None),
            held.clone(),
            "Change every unit's formation",
        ));
    }
    for (label, key, tool, why_not, tip) in tools {
        if Button::new(label).key(key).tip(tip).selected(group.tool == tool).disabled(why_not).show(ui) {
            group.choose_tool(if group.tool == tool { GroupTool::Move } else { tool });
        }
    }
    let about = Button::new("Face about").key(Key::F).tip("Every unit faces about where it stands");
    let faces_about = about.disabled(held).show(ui);
    if faces_about {
        group.aim(view, Some(Maneuver::FaceAbout));
    }
    faces_about
}

pub fn formations(ui: &mut Ui, view: &View, group: &mut Group, chosen: Option<Formation>) {
    for ((label, key), (_, formation)) in super::moving::FORMATIONS.into_iter().zip(Formation::NAMES) {
        if Button::new(label).key(key).selected(chosen == Some(formation)).show(ui) {
            group.choose_tool(GroupTool::Formation(Some(formation)));
            group.aim(view, Some(Maneuver::Reform(formation)));
        }
    }
    if Button::new("Cancel").show(ui) {
        group.choose_tool(GroupTool::Move);
    }
}

/// Why the chosen change of formation cannot be made, if it cannot.
pub fn why_no_change(group: &Group) -> Option<String> {
    match &group.preview {
        Some((_, plan)) => plan.as_ref().err().cloned(),
        None => Some("Choose a formation first".to_owned()),
    }
}

pub fn guidance(view: &View, group: &Group) -> &'static str {
    match (group.held, group.tool) {
        (Some((Grip::Handle(_), _)), _) => "Release to wheel. Esc cancels.",
        (Some(_), _) => "Release to give the orders. Esc cancels.",
        (None, GroupTool::Charge) => "Click an enemy to charge.",
        (None, GroupTool::Wheel) => "Click the way to face.",
        (None, GroupTool::DrawFront) => "Drag along the new front.",
        _ if group.can_amend() => "Drag a handle to wheel as part of this move.",
        _ if group.movers(view).is_empty() => "The group has moved.",
        _ => "Drag a unit to move all, or a handle to wheel.",
    }
}
