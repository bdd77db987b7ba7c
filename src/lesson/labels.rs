//! The labels that put a beat's facts on the table: who acts first, each man's weapon class, and the score needed.

use std::ops::Range;

use super::prelude::*;
use crate::battle::Unit;
use crate::rules::options::Sequence;
use crate::scene::signs::{Ink, Sign};
use crate::scene::working::{self, Line};

/// With more men than this in view, only those whom the beat is about are labelled.
const MOST_MEN: usize = 4;
/// Within this many inches, labels above two enemies would run together.
const CLOSE: f64 = 3.0;
/// Longer working is left to the panel and the caption.
const MOST_LETTERS: usize = 64;

/// The labels for the beat that plays `frames`, is about the event `subject`, and shows the area `focus`.
pub fn of_beat(
    recording: &Recording,
    frames: Range<usize>,
    subject: Option<usize>,
    (low, high): (Vector, Vector),
) -> Vec<Sign> {
    let view = recording.view(frames.end);
    let subject = subject.map(|at| &recording.frames[at]);
    let entry = subject.and_then(|frame| narrate(&view.scenario, &frame.event));
    let about = entry.as_ref().map_or(&[][..], |entry| &entry.units);
    let in_view = |unit: &&Unit| unit.body.center.cmpge(low).all() && unit.body.center.cmple(high).all();
    let mut men: Vec<_> = view.on_table().filter(in_view).filter(|unit| unit.man().is_some()).collect();
    if men.len() > MOST_MEN {
        men.retain(|man| about.contains(&man.id));
        men.truncate(MOST_MEN);
    }
    let mut signs: Vec<_> = men.into_iter().filter_map(|man| of_man(recording, frames.end, man)).collect();
    signs.extend(of_movers(recording, frames));
    signs.extend(subject.zip(entry).into_iter().flat_map(|(frame, entry)| of_rolls(frame, &entry)));
    signs
}

/// A label on the side of `unit` that is away from an enemy close by, or else above it.
fn behind(view: &View, unit: &Unit, text: String) -> Sign {
    let enemy = view.nearest_enemy(unit).filter(|enemy| enemy.body.is_within(&unit.body, CLOSE));
    let away = enemy
        .map_or(Vector::NEG_Y, |enemy| (unit.body.center - enemy.body.center).normalize_or(Vector::NEG_Y));
    Sign::Label { at: unit.body.center + away * unit.body.extent(away), text, ink: Ink::Of(unit.side()) }
}

fn ordinal(place: usize) -> String {
    let words = ["first", "second", "third", "fourth", "fifth", "sixth"];
    words.get(place).map_or_else(|| format!("in place {}", place + 1), |&word| word.to_owned())
}

/// "Strikes first: pike, class 12", once `played` events have played.
fn of_man(recording: &Recording, played: usize, unit: &Unit) -> Option<Sign> {
    let view = recording.view(played);
    let weapon = unit.man().filter(|man| man.is_armed())?.weapon();
    let arms = format!("{}, class {}", weapon.title(), view.man_tables().class(weapon));
    let this_turn = recording.frames[..played].iter().rev().take_while(|it| it.before.turn() == view.turn());
    let mut exchanges = this_turn.filter_map(|frame| match &frame.event {
        BattleEvent::FirstBlow(exchange) if exchange.men.contains(&unit.id) => Some(exchange),
        _ => None,
    });
    let by_blows = exchanges.next().map(|exchange| {
        match exchange.strokes.iter().position(|stroke| exchange.men[stroke.by] == unit.id) {
            Some(place) => format!("Strikes {}", ordinal(place.min(1))),
            None => "Strikes no blow".to_owned(),
        }
    });
    let by_initiative = view.progress.modules.individual_initiative.place_of(unit.id);
    let when = by_initiative.map(|place| format!("Acts {}", ordinal(place))).or(by_blows);
    Some(behind(view, unit, list(when.into_iter().chain([arms]), ": ")))
}

/// Which side moves first and which second, if the beat settles that.
fn of_movers(recording: &Recording, frames: Range<usize>) -> Vec<Sign> {
    let view = recording.view(frames.end);
    let settles = |frame: &Frame| {
        matches!(frame.event, BattleEvent::Initiative { .. } | BattleEvent::FirstMover { .. })
    };
    let Some(last) = frames.last().filter(|&last| settles(&recording.frames[last])) else {
        return Vec::new();
    };
    let first = recording.frames[last..].iter().take(2).find_map(|frame| match frame.event {
        BattleEvent::FirstMover { side, .. } if view.options().sequence != Sequence::Simultaneous => {
            Some(side)
        }
        _ => None,
    });
    let label = |(place, side): (usize, Side)| {
        let unit = view.army(side).next()?;
        let at = unit.body.center + Vector::Y * unit.body.extent(Vector::Y);
        Some(Sign::Label {
            at,
            text: format!("{} moves {}", side.title(), ordinal(place)),
            ink: Ink::Of(side),
        })
    };
    first.into_iter().flat_map(|side| [side, side.other()]).enumerate().filter_map(label).collect()
}

/// The dice and the score that they needed, beside whoever rolled them.
fn of_rolls(frame: &Frame, entry: &Entry) -> Vec<Sign> {
    let label = |unit: UnitId, text: String| {
        let body = frame.before[unit].body;
        Sign::Label { at: body.center + Vector::Y * body.extent(Vector::Y), text, ink: Ink::Gold }
    };
    if let BattleEvent::Round { blows, .. } = &frame.event {
        let rolled = blows.iter().filter(|blow| !blow.roll.dice.is_empty());
        let labels = rolled.map(|blow| {
            let dice = working::count(blow.roll.dice.len() as u32, "die", "dice");
            let hits = working::count(blow.roll.kills(), "hit", "hits");
            behind(
                &frame.before,
                &frame.before[blow.unit],
                format!("{dice}, and {}: {hits}", working::kills_on(&blow.roll.pool)),
            )
        });
        return labels.collect();
    }
    let is_brief = |line: &&Line| line.dice.len() <= 2 && line.text.chars().count() <= MOST_LETTERS;
    let roll = entry.lines.iter().find(|line| !line.dice.is_empty()).filter(is_brief);
    let roller = entry.units.first().filter(|&&unit| frame.before[unit].is_on_table());
    Vec::from_iter(roller.zip(roll).map(|(&unit, line)| label(unit, line.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Beat;
    use crate::lesson::tests::lesson;

    fn labels(beat: &Beat) -> Vec<&str> {
        let texts = beat.signs.iter().filter_map(|sign| match sign {
            Sign::Label { text, .. } => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    #[test]
    fn the_table_shows_the_classes_who_is_first_and_the_score_needed() {
        let part = &lesson("sword-and-pike").parts[0];
        let at = |words: &str| part.beats.iter().position(|beat| beat.caption.contains(words)).unwrap();
        let shown = |words: &str| labels(&part.beats[at(words)]);
        assert_eq!(shown("Every weapon has a class"), ["sword, class 4", "pike, class 12"]);
        assert!(shown("and moves first").ends_with(&["Red moves first", "Blue moves second"]));
        assert_eq!(
            shown("The pike needs"),
            ["Strikes second: sword, class 4", "Strikes first: pike, class 12", "[3 4] needs 8, rolls 7"]
        );
        assert_eq!(
            shown("inside the point"),
            ["Strikes first: sword, class 4", "Strikes second: pike, class 12"]
        );
        let (low, high) = part.close_ups()[at("The pike needs")].expect("a duel is shown close up");
        assert!(high.x - low.x < part.stage().1.x - part.stage().0.x);
    }

    #[test]
    fn under_individual_initiative_each_man_has_his_own_place() {
        let lesson = lesson("initiative-ties");
        let beat =
            lesson.parts[0].beats.iter().find(|beat| beat.caption.contains("roll again. Now")).unwrap();
        assert_eq!(labels(beat), ["Acts first: sword, class 4", "Acts second: spear, class 8"]);
        let tied = &lesson.parts[1];
        let turns = tied.order_of_action(tied.beats.last().unwrap());
        assert!(
            ["Fighter: move", "Goblin: move"].iter().all(|who| turns.iter().any(|turn| turn.1.who == *who)),
            "{turns:?}"
        );
    }
}
