//! Each unit's name tag, and the badges for its conditions.

use super::troops::body;
use super::{Animation, Canvas, Color, Label, LabelKind, blocks};
use crate::battle::FleeingKind;
use crate::battle::core::fire::catapult;
use crate::battle::core::melee::pikes;
use crate::battle::modules::fantasy::monster;
use crate::rules::melee::SwissOrder;
use crate::scene::prelude::*;
use crate::scene::{modules, variant_signs};

/// With more than `MOST_TAGS` units, name tags are shown only from a zoom of `TAGS_FROM` points per inch, and common
/// men have none.
const MOST_TAGS: usize = 60;
const TAGS_FROM: f64 = 16.0;
/// With more units than this, a man who has only a number, such as "Orc 7", has no tag.
const MOST_NUMBERED: usize = 20;
/// A first word that does not fit is cut to this many letters.
const FEWEST_LETTERS: usize = 5;
/// These are the first thing to go from a name that does not fit.
const TITLES: [&str; 6] = ["The ", "Sir ", "Brother ", "King ", "Duke ", "Earl "];

/// Short words for a unit's conditions, such as "routing" or "stunned".
pub fn conditions(view: &View, unit: &Unit) -> Vec<&'static str> {
    let moving = view.progress.phase.mover() == Some(unit.side()) && !unit.in_melee() && !unit.is_fleeing();
    let fleeing = unit.morale.fleeing.map(|fleeing| match fleeing.kind {
        _ if fleeing.rallying => "rallying",
        FleeingKind::Retreat => "retreating",
        FleeingKind::Rout => "routing",
    });
    let is_at_work = modules::is_at_work(view, unit);
    let others = [
        (unit.is_stunned(), "stunned"),
        (unit.is_hidden(), "unseen"),
        (unit.presence.illusory, "illusion"),
        (unit.is_aloft(), "aloft"),
        (unit.paralyzed() > 0, "paralyzed"),
        (unit.injuries.wounds > 0, "wounded"),
        (unit.pace_effects.hasted, "hasted"),
        (unit.pace_effects.slowed, "slowed"),
        (unit.pace_effects.confused, "confused"),
        (unit.allegiance.turned, "changed sides"),
        (unit.activity.idle && !is_at_work, "idle"),
        (unit.allegiance.impulse.is_some() && !unit.activity.idle, "out of hand"),
        (pikes::order(view, unit) == Some(SwissOrder::Hedgehog), "hedgehog"),
        (unit.is_schiltron(), "schiltron"),
        (monster::breaths_left(unit) == Some(0), "out of breath"),
        (unit.in_melee() && view.writer().is_none(), "in melee"),
        (
            moving && unit.activity.marched && !is_at_work,
            if view.writer().is_some() { "ordered" } else { "moved" },
        ),
        (moving && unit.activity.pass_through, "has shot"),
        (moving && unit.is_paused(), "may ride on"),
        (unit.ranks.changing.is_some(), "re-forming"),
        (unit.is_tired(), "tired"),
        (unit.history.unloaded || catapult::ready_on(unit) > view.turn(), "reloading"),
    ];
    fleeing
        .into_iter()
        .chain(modules::conditions(view, unit))
        .chain(others.into_iter().filter(|other| other.0).map(|other| other.1))
        .collect()
}

/// A small mark for each condition, which shows even where there is no room for a name tag.
fn badges(canvas: &mut Canvas, unit: &Unit, conditions: &[&str], body: &Rect) {
    let is_named = unit.style().named_figures;
    let mut at = body.world(Vector::new(body.half.x, -body.half.y) * unit.style().badge_offset);
    // A badge would cover most of a small base.
    if !is_named && unit.troop().is_lone() {
        at += (at - body.center).normalize_or_zero() * 5.0 / canvas.scale();
    }
    for &condition in conditions {
        let (mark, color) = match condition {
            "disordered" => ("≈", Color::WARNING),
            "retreating" | "routing" | "rallying" | "shaken" => ("!", Color::WARNING),
            "in melee" if !is_named => ("⚔", Color::GOLD),
            "moved" | "ordered" => ("✓", Color::TEXT),
            "tired" => ("z", Color::FAINT),
            "aloft" => ("↑", Color::TEXT),
            "hasted" | "slowed" | "confused" | "casting" => ("✦", Color::MAGIC),
            "reloading" => ("↻", Color::FAINT),
            _ => continue,
        };
        canvas.label(Label { kind: LabelKind::Badge, ..Label::at(at, mark, color) });
        at -= body.right() * 14.0 / canvas.scale();
    }
}

/// A unit's tag, from the longest text to the shortest.
fn texts(view: &View, unit: &Unit, conditions: &[&str]) -> Vec<String> {
    let strength = match variant_signs::hit_points(view, unit) {
        Some((left, most)) if unit.style().named_figures => format!(" {left}/{most}"),
        _ if unit.troop().has_ranks() => format!(" {}", unit.strength()),
        _ => String::new(),
    };
    let carried = |man: &&Unit| man.is_alive() && man.joined_to == Some(unit.id);
    let rider = unit.troop().carries().and_then(|_| view.units.iter().find(carried));
    let plain = format!("{}{strength}", unit.name());
    let full = rider.map_or(plain.clone(), |rider| format!("{plain} with {}", rider.name()));
    let conditions = conditions.iter().filter(|&&condition| condition != "in melee");
    let full = conditions.fold(full, |text, condition| format!("{text} · {condition}"));
    let name = TITLES.iter().find_map(|title| unit.name().strip_prefix(title)).unwrap_or(unit.name());
    let word_ends = name.rmatch_indices(' ').map(|space| space.0).filter(|&end| end > 2);
    let first_word = name.find(' ').unwrap_or(name.len());
    let fewest =
        name.char_indices().nth(FEWEST_LETTERS).map(|letter| letter.0).filter(|&end| end + 2 < first_word);
    let cut = word_ends.chain(fewest).map(|end| format!("{}…{strength}", &name[..end]));
    let mut texts: Vec<_> = [full, plain, format!("{name}{strength}")].into_iter().chain(cut).collect();
    texts.dedup();
    texts
}

/// The tags of the units in `always` are shown in full, however crowded the table is.
pub fn show(canvas: &mut Canvas, view: &View, animation: Animation, always: &[UnitId]) {
    let emblems_will_do =
        blocks::are_needed(canvas, view) || (view.units.len() > MOST_TAGS && canvas.scale() < TAGS_FROM);
    for unit in view.on_table() {
        let (conditions, body) = (conditions(view, unit), body(unit, animation));
        badges(canvas, unit, &conditions, &body);
        let is_wanted = always.contains(&unit.id);

        let is_numbered =
            unit.style().named_figures && unit.name().ends_with(|letter: char| letter.is_ascii_digit());
        let is_common = unit.man().is_some_and(|man| !man.leader)
            && unit.troop().fantastic().is_none()
            && !unit.spec.is_named_in_a_goal;
        let is_nameless = (is_numbered && view.units.len() > MOST_NUMBERED)
            || (is_common && view.units.len() > MOST_TAGS)
            || modules::hides_name(view, unit);
        if is_wanted || !(emblems_will_do || is_nameless) || unit.is_fleeing() {
            let mut shorter = texts(view, unit, &conditions);
            let text = shorter.remove(0);
            let kind = if is_wanted { LabelKind::Note } else { LabelKind::Name };
            canvas.label(Label {
                kind,
                shorter,
                ..Label::beside(body, text, canvas.palette.side(unit.side()))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::battle::tests::{Field, NORTH, SOUTH};

    #[test]
    fn a_knight_whose_tag_is_cut_keeps_his_name_and_not_his_title() {
        let field = Field::new().red_man("sword/chain", (50.0, 60.0), NORTH);
        let mut field = field.blue_man("sword/chain", (50.0, 20.0), SOUTH);
        field.0.red.figures[0].name = "Sir Hugh".to_owned();
        let play = field.start();
        assert_eq!(super::texts(play.view(), play.unit(0), &[]), ["Sir Hugh", "Hugh"]);
    }
}
