//! Drawing doors, and the text for battering one.

use super::signs::{Ink, Sign};
use super::working::on_die;
use crate::battle::scale::man_to_man::doors;
use crate::battle::{Tool, View};
use crate::geometry::{Rect, Vector};
use crate::rules::TerrainKind;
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

fn plank(from: Vector, to: Vector, width: f64, ink: Ink) -> Sign {
    Sign::Solid { outline: Rect::along(from, to, width).corners().to_vec(), ink }
}

fn of_door(door: &Feature, open: bool, defense: Option<u32>) -> Vec<Sign> {
    let (low, high) = door.region.bounds();
    let [first, last] =
        door.region.spine().map_or([low, high], |(spine, _)| [spine[0], spine[spine.len() - 1]]);
    let leaves = [(first, last), (last, first)].into_iter();
    match door.bar.zip(defense) {
        // A broken door: one splinter at each hinge, and another on the floor inside.
        Some((bar, 0)) => leaves
            .flat_map(|(hinge, other)| {
                let (across, inward) = (other - hinge, bar.inward);
                [
                    plank(hinge, hinge + across * 0.12 + inward * 0.5, 0.24, Ink::Wood),
                    plank(
                        hinge + across * 0.2 + inward * 0.9,
                        hinge + across * 0.42 + inward * 0.5,
                        0.14,
                        Ink::Wood,
                    ),
                ]
            })
            .collect(),
        bar => {
            let leaves = leaves.map(|(hinge, other)| {
                let swing = if open { (first - last).perp() } else { other - hinge };
                plank(hinge, hinge + swing * 0.49, 0.28, Ink::Wood)
            });
            let bar = bar.filter(|_| !open).map(|(bar, left)| {
                let beside = bar.inward * 0.27;
                [
                    plank(first + beside, last + beside, 0.16, Ink::Gold),
                    Sign::Label { at: bar.at, text: format!("Barred: {left} to break"), ink: Ink::White },
                ]
            });
            leaves.chain(bar.into_iter().flatten()).collect()
        }
    }
}
