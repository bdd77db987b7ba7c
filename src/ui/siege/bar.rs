//! The bottom bar during a siege's own questions.

use super::Tool;
use crate::battle::modules::siege::{SiegeQuestion, Site};
use crate::ui::panels::bar::{main_button, split};
use crate::ui::prelude::*;

/// A tool's label, with how many of its things are left, and what a click with it does.
fn describe(site: Site, tool: Tool) -> (String, &'static str) {
    let (siege, shafts) = (site.siege, &site.state.shafts);
    let left = |label: &str, left: usize| format!("{label} ({left})");
    let shafts_left = siege.shafts.saturating_sub(shafts.len());
    let mines_left =
        siege.mines.saturating_sub(shafts.iter().filter(|shaft| shaft.is_mine).count()).min(shafts_left);
    match tool {
        Tool::Aim => ("Aim".to_owned(), "Click a structure to aim every engine at it."),
        Tool::Causeway => {
            (left("Causeway", siege.causeways - site.state.causeways.len()), "Click the ditch.")
        }
        Tool::Mine => (left("Mine", mines_left), "Click a section of wall."),
        Tool::Decoy => (left("Decoy", shafts_left - mines_left), "Click a section of wall."),
        Tool::Cauldron => (left("Cauldron", site.cauldrons_left()), "Click a wall or a tower."),
        Tool::CounterMine => (
            left("Counter-mine", siege.counter_mines - site.state.counter_mines.len()),
            "Click where to dig.",
        ),
        Tool::Rock => ("Rock".to_owned(), "Click a ladder or a piece that has a gold ring."),
        Tool::Oil => ("Oil".to_owned(), "Click the ground at the wall's foot."),
    }
}

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    decision: &Decision,
) -> Option<Order> {
    let (site, question) = Site::of(session.shown()).zip(SiegeQuestion::asked(session.shown()))?;
    let done = match question {
        SiegeQuestion::Siting if site.siege.bombardment > 0 => "Bombard",
        SiegeQuestion::Siting | SiegeQuestion::Manning => "Ready",
        SiegeQuestion::Deploying => "Begin the assault",
        SiegeQuestion::Dropping => "On to the shooting",
    };
    let (tools, mut delegates) = (Tool::offered(site, question), false);
    let is_done = split(
        ui,
        |ui| main_button(decision, done).show(ui),
        |ui| {
            for (&tool, key) in tools.iter().zip(widgets::DIGITS) {
                if Button::new(describe(site, tool).0)
                    .key(key)
                    .selected(controls.siege.tool == Some(tool))
                    .show(ui)
                {
                    controls.siege.tool = Some(tool);
                }
            }
            let button =
                Button::new("Choose for me").key(Key::C).tip("The captain makes the choices that are left");
            delegates = !tools.is_empty() && button.show(ui);
            controls
                .siege
                .tool
                .map_or("Drag men and pieces to where they begin.", |tool| describe(site, tool).1)
        },
    );
    if delegates {
        session.delegate(super::play_on::Delegated::Question(decision.clone()));
    }
    is_done.then_some(Order::Done)
}
