//! A siege's roster: boxes for the defense of each structure and each piece of gear.

use super::map;
use super::prelude::*;
use crate::battle::modules::siege::State;
use crate::scenario::Siege;

const BOXES_LEFT: f64 = 196.0;

/// The state of the castle and the gear. A siege that has not begun is as it is written.
pub fn state(view: &View, siege: &Siege) -> State {
    let state = &view.progress.modules.siege;
    if state.structures.is_empty() { State::new(siege) } else { state.clone() }
}

fn row(name: &str, facts: impl IntoIterator<Item = Option<String>>, defense: u32, left: u32) -> Drawing {
    let (mut row, width) = (Drawing::default(), BOXES_LEFT - 6.0);
    let below = row.paragraph(point(0.0, 2.0), width, &capital(name), Style::NAME);
    let facts = capital(&list(facts.into_iter().flatten(), ", "));
    row.height = row.paragraph(point(0.0, below), width, &facts, Style::NOTE);
    let boxes = Boxes::new("", defense, defense.saturating_sub(left));
    row.add(point(BOXES_LEFT, 4.5), boxes.draw(WIDTH - BOXES_LEFT));
    row.height += 2.0;
    row.rule(row.height, WIDTH, Ink::line(0.4, 0.45));
    row
}

/// What each side has to prepare with, as far as the reader may know.
fn preparations(siege: &Siege, viewer: Viewer) -> String {
    let (attacker, garrison) = (viewer.is_privy_to(siege.attacker), viewer.is_privy_to(siege.garrison()));
    let all = [
        (true, siege.bombardment as usize, "turn of bombardment", "turns of bombardment"),
        (true, siege.causeways, "causeway", "causeways"),
        (true, siege.shafts, "shaft", "shafts"),
        (attacker, siege.mines, "real mine", "real mines"),
        (garrison, siege.counter_mines, "counter-mine", "counter-mines"),
        (garrison, siege.cauldrons, "cauldron of oil", "cauldrons of oil"),
    ];
    let known = all.into_iter().filter(|it| it.0 && it.1 > 0).map(|it| count(it.1 as u32, it.2, it.3));
    list([format!("{} attacks", siege.attacker.title())].into_iter().chain(known), " · ")
}

pub fn add(pages: &mut Pages, view: &View, viewer: Viewer) {
    let Some(siege) = &view.scenario.siege else { return };
    let state = state(view, siege);
    let when = |applies: bool, words: &str| applies.then(|| words.to_owned());
    let structures = siege.castle.iter().zip(&state.structures).enumerate().map(|(at, (structure, now))| {
        let shaft = state.shafts.iter().find(|shaft| shaft.section.0 == at && !shaft.sprung);
        let facts = [
            Some(structure.kind.name().to_owned()),
            Some(format!("defense {}", structure.defense)),
            (now.rocks > 0).then(|| count(now.rocks, "rock", "rocks")),
            (now.cauldrons > 0).then(|| count(now.cauldrons, "cauldron", "cauldrons")),
            shaft.map(|shaft| if shaft.is_mine { "mined" } else { "a shaft leads to it" }.to_owned()),
            when(now.soundness.lit.is_some() && !now.fallen, "burning"),
            when(now.fallen, "fallen"),
            when(now.barricade.is_some(), "barricaded"),
        ];
        row(&structure.name, facts, structure.defense, if now.fallen { 0 } else { now.soundness.defense })
    });
    let gear = siege.gear.iter().zip(&state.pieces).map(|(gear, now)| {
        let (defense, place) = (gear.kind.defense(), map::place(gear.body_at(now.pose).center));
        let facts = [
            Some(format!("{}'s", gear.side.title())),
            defense.map(|defense| format!("defense {defense}")),
            Some(if now.destroyed { "destroyed".to_owned() } else { format!("at {place}") }),
            when(now.raised.is_some(), "raised"),
            when(now.disabled, "disabled"),
            when(now.soundness.lit.is_some() && !now.destroyed, "burning"),
        ];
        row(&gear.name, facts, defense.unwrap_or(0), if now.destroyed { 0 } else { now.soundness.defense })
    });
    let heads = [true, false].map(|is_first| {
        let mut head = Drawing::default();
        if is_first {
            head.stack_text(WIDTH, "The castle and the gear", Style::HEADING, 0.0);
            head.stack_text(WIDTH, &preparations(siege, viewer), Style::CELL, 1.0);
            head.stack_text(
                WIDTH,
                "Tick a box for each point of damage. It falls at the last.",
                Style::NOTE,
                3.0,
            );
        } else {
            head.stack_text(WIDTH, "The castle and the gear, continued", Style::SUBHEADING, 2.0);
        }
        head.rule(head.height, WIDTH, Ink::line(0.9, 0.0));
        head
    });
    pages.gap(12.0);
    pages.rows(heads, structures.chain(gear).collect());
}
