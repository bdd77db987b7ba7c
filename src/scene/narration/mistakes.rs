//! A mistake that the review has found, as a sentence and as signs on the table.

use super::reasons::clause;
use crate::ai::Why;
use crate::analysis::review::{Mistake, Play};
use crate::battle::SpecialMove;
use crate::battle::{Action, Order};
use crate::scene::prelude::*;
use crate::scene::signs::ghost;

/// Moves that end nearer to each other than this, in inches, differ only in facing.
const SAME_PLACE: f64 = 0.25;

/// What was done, and how the better play differs from it.
pub fn sentence(scenario: &Scenario, mistake: &Mistake) -> String {
    let who = mistake.reason.unit.map_or(mistake.reason.side.title().to_owned(), |unit| name(scenario, unit));
    format!("{who} {}. It was better to {}.", made(scenario, mistake), better(scenario, mistake))
}

/// The move that was made, in white, and the better one, in gold.
pub fn signs(mistake: &Mistake) -> Vec<Sign> {
    let Some(start) = mistake.start else { return Vec::new() };
    let drawn = |play: &Play, label: &str, ink| match play.path.is_empty() {
        true => ghost(&[start], &format!("{label}: stay here"), ink),
        false => ghost(&play.path, label, ink),
    };
    [drawn(&mistake.made, "As played", Ink::White), drawn(&mistake.better, "Better", Ink::Gold)].concat()
}

fn is_charge(play: &Play) -> bool {
    matches!(play.order, Some(Order::Charge { .. }))
}

/// "4″ forward": how far `to` is from `from`, and in which direction as seen from `facing`. `None` if they coincide.
fn offset(facing: &Rect, from: &Rect, to: &Rect) -> Option<String> {
    let way = to.center - from.center;
    let (ahead, right) = (way.dot(facing.forward), way.dot(facing.right()));
    let along = (ahead.abs() * 2.0 > right.abs()).then_some(if ahead > 0.0 { "forward" } else { "back" });
    let across =
        (right.abs() * 2.0 > ahead.abs()).then_some(if right > 0.0 { "to the right" } else { "to the left" });
    let direction = list(along.into_iter().chain(across), " and ");
    (way.length() >= SAME_PLACE).then(|| format!("{} {direction}", Inches::new(way.length())))
}

/// How far a play takes its unit.
fn went(play: &Play) -> Option<String> {
    offset(play.path.first()?, play.path.first()?, play.path.last()?)
}

fn made(scenario: &Scenario, mistake: &Mistake) -> String {
    let (play, name) = (&mistake.made, |unit| name(scenario, unit));
    let words = match play.order {
        None => "stood still",
        Some(Order::MoveFirst(true)) => "moved first",
        Some(Order::MoveFirst(false)) => "moved last",
        Some(Order::SplitMove { target, .. }) => &format!("went in to shoot {}", name(target)),
        Some(_) if let Some((enemy, aspect)) = play.met => {
            let verb = if is_charge(play) { "charged" } else { "closed with" };
            match mistake.better.met.is_some_and(|other| other.0 == enemy && other.1 != aspect) {
                true => &format!("{verb} the {} of {}", aspect.title(), name(enemy)),
                false => &format!("{verb} {}", name(enemy)),
            }
        }
        Some(Order::Charge { target, .. }) => &format!("charged {}", name(target)),
        Some(Order::Flee { .. }) => "fled on",
        Some(Order::Act { action: Action::OpenDoor, .. }) => "opened a door",
        Some(Order::Act { action: Action::BatterDoor, .. }) => "battered a door",
        Some(Order::Act { action: Action::Mount, .. }) => "mounted",
        Some(Order::Act { action: Action::Dismount, .. }) => "dismounted",
        Some(Order::Move { ref route, .. }) if route.waypoints.is_empty() => "turned",
        Some(Order::Do { special_move, .. }) => match special_move {
            SpecialMove::TakeOff => "took wing",
            SpecialMove::Land => "landed",
            SpecialMove::PlantStakes => "planted stakes",
            SpecialMove::FeignFlight => "feigned flight",
            SpecialMove::RouseTree => "roused a tree",
            SpecialMove::ChargeIfCharged(ward) => &format!("stood ready to charge for {}", name(ward)),
        },
        Some(Order::Reform { .. }) => "changed formation",
        Some(_) => &went(play).map_or("moved".to_owned(), |went| format!("moved {went}")),
    };
    words.to_owned()
}

fn better(scenario: &Scenario, mistake: &Mistake) -> String {
    let Mistake { made, better, reason, start, .. } = mistake;
    let aim = clause(scenario, reason.why);
    let ends = made.path.last().zip(better.path.last());
    let apart = start.zip(ends).map(|(start, (made, better))| offset(&start, made, better));
    if let Some(((enemy, was), (other, aspect))) = made.met.zip(better.met)
        && enemy == other
    {
        return match (is_charge(made), is_charge(better), apart.flatten()) {
            (_, true, _) if was != aspect => format!("charge the {} instead", aspect.title()),
            _ if was != aspect => format!("close with the {} instead", aspect.title()),
            (true, false, _) => "make contact with an ordinary move, and not a charge".to_owned(),
            (false, true, _) => "charge into contact, and not walk".to_owned(),
            (.., Some(apart)) => format!("make contact {apart} of that place"),
            _ => "make the same contact by another route".to_owned(),
        };
    }
    match (&better.order, reason.why) {
        (None, Why::Wait | Why::Rest | Why::Concentrate(_) | Why::Shoot { standing: true, .. }) => aim,
        (None, _) => format!("stand still, and {aim}"),
        (Some(Order::Move { .. }), _) if better.met.is_none() => match went(better) {
            _ if apart == Some(None) => format!("end facing another way, and {aim}"),
            Some(went) => format!("move {went}, and {aim}"),
            None => format!("turn on the spot, and {aim}"),
        },
        _ => aim,
    }
}
