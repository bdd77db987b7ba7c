//! Who acts when in a turn, and the reason for each place.

use super::blow_working;
use super::prelude::*;
use crate::battle::Phase;
use crate::battle::modules::individual_initiative;
use crate::rules::options::Initiative;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// `None` where both sides act at once.
    pub side: Option<Side>,
    pub who: String,
    pub why: String,
}

impl Turn {
    pub fn of(view: &View, unit: UnitId, what: &str, why: &str) -> Self {
        let who = format!("{}: {what}", name(&view.scenario, unit));
        Self { side: Some(view[unit].side()), who, why: why.to_owned() }
    }
}

/// Why something happens when it does, in the War Round.
pub fn countdown(view: &View, what: &str) -> String {
    let Phase::Countdown(now) = view.progress.phase else { return String::new() };
    format!("{what} comes on {now}")
}

/// Why a side moves when it does.
fn by_initiative(view: &View, side: Side) -> String {
    let dice = view.progress.initiative.unwrap_or_default();
    let (own, other) = (dice[side], dice[side.other()]);
    let when = if view.progress.first_mover == Some(side) { "first" } else { "last" };
    match (own > other, view.options().initiative) {
        (true, Initiative::WinnerChooses) => {
            format!("won the initiative {own} to {other}, and chose to move {when}")
        }
        (true, Initiative::WinnerFirst) => format!("won the initiative {own} to {other}, so moves {when}"),
        (false, _) => format!("lost the initiative {own} to {other}, and must move {when}"),
    }
}

fn shot(occasion: FireTiming) -> &'static str {
    match occasion {
        FireTiming::MissilePhase => "missiles follow all movement, and take effect together",
        FireTiming::SplitMove => "a horse archer shoots in the middle of his own move",
        FireTiming::PassThrough => "stood still, so may shoot at the half-way point of an enemy's move",
        FireTiming::ThrownAtCharge => "weapons are thrown as a charge makes contact",
    }
}

/// Why a figure acts at this point in the round, under individual initiative.
pub fn by_his_die(view: &View, unit: UnitId) -> String {
    let round = &view.progress.modules.individual_initiative;
    match round.place_of(unit).map(|at| (at, &round.order[at])) {
        Some((at, individual_initiative::Place { units, score: Some(score) }))
            if individual_initiative::is_tie(view, units) =>
        {
            format!("tied on {score} for place {}, so all act at once", at + 1)
        }
        Some((at, individual_initiative::Place { score: Some(score), .. })) => {
            format!("scored {score}, which is place {} of {}", at + 1, round.order.len())
        }
        _ => "the enemy is surprised, so this round is free".to_owned(),
    }
}

/// An event's entries in the order of action. `view` is the table before the event.
pub fn places(view: &View, event: &BattleEvent) -> Vec<Turn> {
    match event {
        BattleEvent::Module(event) => super::modules::words(event).turns(view),
        event => Vec::from_iter(place(view, event)),
    }
}

fn place(view: &View, event: &BattleEvent) -> Option<Turn> {
    use BattleEvent as E;
    let by = |unit, what: &str, why: &str| Turn::of(view, unit, what, why);
    let both = |who: &str, why: &str| Turn { side: None, who: who.to_owned(), why: why.to_owned() };
    let individual = view.options().is_individual();
    Some(match *event {
        E::PhaseBegan(_) if individual => return None,
        E::Blow { unit, .. } | E::Wounds(WoundEvent::Attacked { unit, occasion: None, .. }) if individual => {
            by(unit, "blow", &by_his_die(view, unit))
        }
        E::Shot { unit, .. } | E::Wounds(WoundEvent::Attacked { unit, .. }) if individual => {
            by(unit, "shot", &by_his_die(view, unit))
        }
        E::Wounds(WoundEvent::Attacked { unit, occasion: Some(occasion), .. }) => {
            by(unit, "shot", shot(occasion))
        }
        E::Wounds(WoundEvent::Attacked { unit, .. }) => {
            by(unit, "blow", "hit points leave the order of the blows as it was")
        }
        E::Wounds(WoundEvent::Healed { unit, .. }) => by(unit, "healing", "it takes the place of his attack"),
        E::Moved { unit, gait: Gait::March, .. } if matches!(view.progress.phase, Phase::Countdown(_)) => {
            by(unit, "move", &countdown(view, "its phase"))
        }
        E::PhaseBegan(Phase::Movement(side)) => {
            Turn { side: Some(side), who: format!("{} moves", side.title()), why: by_initiative(view, side) }
        }
        E::PhaseBegan(Phase::HalfMove) => {
            both("Both move half", "orders were written in secret, so neither is first")
        }
        E::PhaseBegan(Phase::RestOfMove) => {
            both("Both move on", "those not yet in contact finish their moves")
        }
        E::Charged { unit, .. } => by(unit, "charge", "a charge is made as a move"),
        E::Shot { unit, occasion, .. } | E::Volley { unit, occasion, .. } => by(unit, "shot", shot(occasion)),
        E::Blast(ref blast) => match blast.kind {
            BlastKind::Stone => by(blast.unit, "stone", "artillery fires when all movement ends"),
            BlastKind::Ball => by(blast.unit, "ball", "artillery fires when all movement ends"),
            BlastKind::Rock | BlastKind::Breath => {
                by(blast.unit, "missile", "creatures shoot with the missile troops")
            }
            _ => by(blast.unit, "spell", "a wizard throws with the missile troops"),
        },
        E::Refused { unit, .. } => by(unit, "step back", "missile troops may refuse once movement ends"),
        E::ChargeCheck { unit, .. } => {
            by(unit, "stand or run", "those charged by horse check before any blow")
        }
        E::Blow { unit, stroke, opening, .. } => {
            by(unit, &blow_working::striker(stroke, opening), &blow_working::place(stroke, opening))
        }
        E::Round { .. } => both("Both strike", "in a mass melee both sides roll before losses come off"),
        E::PostMelee { .. } => both("Morale", "each round of mass melee ends in a comparison"),
        E::RanOn { unit, .. } => {
            by(unit, "run on", "a charger with nobody left to fight finishes the charge")
        }
        E::CasualtyCheck { unit, .. } => by(unit, "morale", "heavy losses call for a check"),
        E::BandCheck { ref men, .. } => {
            by(*men.first()?, "morale", "a third of the band, or two thirds, are dead")
        }
        _ => return None,
    })
}
