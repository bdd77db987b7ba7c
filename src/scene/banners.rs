//! The announcement of an important event: what has happened, where, and what follows from it.

use super::prelude::*;
use super::{motion, narration};
use crate::battle::core::morale::casualties;
use crate::battle::{Fate, FleeingKind};
use crate::rules::options::RoutContact;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Commander,
    Rout,
    Surrender,
    /// A unit leaves the table in any other way, or becomes invisible.
    Departure,
    Objective,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    pub kind: Kind,
    /// The side of the unit, or the objective's new holder.
    pub side: Side,
    pub title: String,
    /// What follows from the event.
    pub text: String,
    pub place: Vector,
    /// The radius of what stands at `place`, in inches.
    pub radius: f64,
    /// The direction in which the unit goes, or zero.
    pub way: Vector,
}

/// The banner for an event, if it is important. `view` is the viewer's table before the event.
pub fn of_event(view: &View, event: &BattleEvent) -> Option<Banner> {
    let about = |id: UnitId, kind, title, text, way| {
        let (side, bearer) = (view[id].side(), view.bearer(&view[id]));
        let (place, radius) = (bearer.body.center, bearer.body.half.length());
        // The place of a hidden unit is not known.
        bearer.presence.unknown.is_none().then_some(Banner { kind, side, title, text, place, radius, way })
    };
    let does = |unit, verb| Narrator(&view.scenario).does(unit, verb);
    match *event {
        BattleEvent::Removed { unit, fate }
            if view[unit].troop().is_commander()
                && !view[unit].spec.is_sub_commander
                && !fate.has_got_away() =>
        {
            let side = view[unit].side();
            let title = format!("{}'s commander {}", side.title(), commanders_fate(fate));
            about(unit, Kind::Commander, title, without_commander(view, side), Vector::ZERO)
        }
        BattleEvent::Removed { unit, fate } => {
            let (kind, verb, why) = removal(&view[unit], fate)?;
            let text = format!("{why} {}", cost(view, &view[unit], fate)).trim().to_owned();
            about(unit, kind, does(unit, verb), text, motion::departure(&view[unit], fate))
        }
        BattleEvent::Broke { unit, kind: FleeingKind::Rout, caught_by } => {
            let cause = caught_by.map(|friend| format!("Swept away by {}.", name(&view.scenario, friend)));
            let spreads = view.options().rout_contact == RoutContact::Spreads;
            let sentences = [
                cause.as_deref(),
                Some(
                    "Routed troops cannot charge or shoot until they rally, and are lost if they leave the table.",
                ),
                spreads.then_some("Friends in their way rout too."),
            ];
            let text = list(sentences.into_iter().flatten(), " ");
            about(unit, Kind::Rout, does(unit, "rout"), text, -view[unit].body.forward)
        }
        BattleEvent::BandCheck { ref men, ref roll, .. } if !roll.passed() && men.len() > 1 => {
            let title = format!("{} of {}'s men leave the field", men.len(), view[men[0]].side().title());
            let text = "Their morale check has failed.".to_owned();
            men.iter().find_map(|&man| about(man, Kind::Departure, title.clone(), text.clone(), Vector::ZERO))
        }
        BattleEvent::Vanished { unit } => {
            let text = "Still on the table, but hidden from the enemy.".to_owned();
            about(unit, Kind::Departure, does(unit, "pass out of sight"), text, Vector::ZERO)
        }
        BattleEvent::ObjectiveTaken { objective, side } => objective_taken(view, objective as usize, side),
        _ => None,
    }
}

fn commanders_fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Destroyed => "is killed",
        Fate::Taken | Fate::Surrendered | Fate::CutOff | Fate::Disarmed => "is captured",
        Fate::LostWithUnit => "is lost with his unit",
        _ => "has left the field",
    }
}

fn without_commander(view: &View, side: Side) -> String {
    let title = side.title();
    // Hidden units check too, so the sentence must not depend on which units are in sight.
    let checks = view.starting_units(side).any(casualties::is_subject_to_checks);
    match checks {
        true => format!(
            "Every {title} unit must now check morale at −2, and any that fails leaves the field. \
             His +1 to their dice is gone."
        ),
        false => format!("{title} must fight the rest of the battle without his leadership."),
    }
}

/// The kind of a removal, its verb and its cause. `None` if it is too common to announce.
fn removal(unit: &Unit, fate: Fate) -> Option<(Kind, &'static str, &'static str)> {
    let leaves = |verb, why| Some((Kind::Departure, verb, why));
    match fate {
        Fate::Dismissed => None,
        Fate::Destroyed | Fate::LostWithUnit if unit.style().named_figures => None,
        Fate::Destroyed if unit.troop().is_lone() => leaves("are killed", ""),
        Fate::Destroyed => leaves("are destroyed", ""),
        Fate::LostWithUnit => leaves("are lost", "He shares the fate of the unit that he had joined."),
        Fate::Surrendered | Fate::Taken => Some((Kind::Surrender, "surrender", "")),
        Fate::CutOff => Some((Kind::Surrender, "surrender", "Cut off in flight.")),
        Fate::Disarmed => Some((Kind::Surrender, "surrender", "No weapon is left to fight with.")),
        Fate::FledTable => leaves("flee off the table", "Nobody comes back from there."),
        Fate::NeverRallied => leaves("scatter", "Too long in flight to rally."),
        Fate::FailedCheck => leaves("leave the field", "The morale check has failed."),
        Fate::RuinousLosses => leaves("break up", "The losses are too heavy for any morale check."),
        Fate::Abandoned => leaves("are abandoned", "The crew has given way."),
        Fate::Broken => leaves("break", "No leader is near enough to rally them."),
        Fate::Left | Fate::Withdrew if unit.style().named_figures => None,
        Fate::Left | Fate::Withdrew => leaves("get away", ""),
        Fate::Deserted | Fate::Digging | Fate::Looting | Fate::SavingBaggage => {
            leaves("leave the battle", "")
        }
    }
}

/// What a removal costs the unit's army.
fn cost(view: &View, unit: &Unit, fate: Fate) -> String {
    if !fate.is_a_loss() {
        return format!("They are {}.", narration::fate(fate));
    }
    let side = unit.spec.side;
    let counts = !unit.allegiance.turned && view.starting_units(side).any(|other| other.id == unit.id);
    let lost = view.points_lost(side) + if counts { unit.spec.worth(unit.strength()) } else { 0.0 };
    let share = (lost / view.scenario.points(side)).min(1.0);
    let follows = match view.scale().facts().breaks_at_half {
        true if share > 0.5 => ": over half, so the army breaks when the turn ends",
        true => "; an army breaks at over half",
        false => "",
    };
    format!("{} has now lost {} of its points{follows}.", side.title(), percent(share))
}

fn objective_taken(view: &View, objective: usize, side: Side) -> Option<Banner> {
    let (name, place) = view.scenario.objectives.get(objective)?;
    let mut held = view.progress.held.clone();
    let from = held.get_mut(objective)?.replace(side).map(|loser| format!(" from {}", loser.title()));
    let holds = |side| held.iter().filter(|&&holder| holder == Some(side)).count() as u32;
    let text = format!(
        "{} now holds {}, and {} {}. Whoever holds more after {} {} wins.",
        side.title(),
        count(holds(side), "objective", "objectives"),
        side.other().title(),
        holds(side.other()),
        view.options().turn_title().to_lowercase(),
        view.scenario.file.turns,
    );
    let text = super::modules::objective_taken(view, side).unwrap_or(text);
    let title = format!("{} takes {name}{}", side.title(), from.unwrap_or_default());
    let radius = crate::battle::Outcome::OBJECTIVE_RANGE;
    Some(Banner { kind: Kind::Objective, side, title, text, place: *place, radius, way: Vector::ZERO })
}
