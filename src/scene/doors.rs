//! Drawing doors, and the text for battering one.

use super::prelude::*;
use crate::battle::Tool;
use crate::battle::scale::man_to_man::doors;
use crate::scenario::Feature;

/// "needs 5+ on one die, with an axe".
pub fn needs(tool: Tool) -> String {
    let how = match tool {
        Tool::Shoulder => "with no axe",
        Tool::Axe => "with an axe",
        Tool::Strength => "with the strength of four men",
    };
    format!("needs {} on one die, {how}", on_die(tool.needs().into()))
}

/// Every door: shut, barred, swung open or broken.
pub fn signs(view: &View) -> impl Iterator<Item = Sign> {
    let doors = (0..).zip(&view.ground().features).filter(|(_, feature)| feature.kind == TerrainKind::Door);
    doors.flat_map(|(at, door)| {
        of_door(door, view.progress.open_doors.contains(&at), doors::defense_left(view, at))
    })
}

fn of_door(door: &Feature, open: bool, defense: Option<u32>) -> Vec<Sign> {
    let (low, high) = door.region.bounds();
    let [first, last] =
        door.region.spine().map_or([low, high], |(spine, _)| [spine[0], spine[spine.len() - 1]]);
    let bar = door.bar.zip(defense);
    let mut signs = Vec::new();
    for (hinge, across) in [(first, last - first), (last, first - last)] {
        if let Some((bar, 0)) = bar {
            // A broken door: one splinter at each hinge, and another on the floor inside.
            let at = |share: f64, depth: f64| hinge + across * share + bar.inward * depth;
            signs.push(Sign::bar(hinge, at(0.12, 0.5), 0.24, Ink::Wood));
            signs.push(Sign::bar(at(0.2, 0.9), at(0.42, 0.5), 0.14, Ink::Wood));
        } else {
            let swing = if open { (first - last).perp() } else { across };
            signs.push(Sign::bar(hinge, hinge + swing * 0.49, 0.28, Ink::Wood));
        }
    }
    if let Some((bar, left @ 1..)) = bar.filter(|_| !open) {
        let beside = bar.inward * 0.27;
        signs.push(Sign::bar(first + beside, last + beside, 0.16, Ink::Gold));
        signs.push(Sign::Label { at: bar.at, text: format!("Barred: {left} to break"), ink: Ink::White });
    }
    signs
}
