//! Text for the computer's reasons. Each is in the imperative, so that it suits both the log and a hint.

use super::magic;
use crate::ai::{Cause, Reason, Strategy, Why, Wing};
use crate::battle::{Magic, Offer, SpecialMove};
use crate::record::{Explanation, Game};
use crate::rules::melee::Aspect;
use crate::scene::prelude::*;

/// A side, the unit concerned, and a sentence.
pub type Remark = (Side, Option<UnitId>, String);

/// The reasons that are worth recording: all but the routine ones.
pub fn remarks(scenario: &Scenario, reasons: &[Reason]) -> Vec<Remark> {
    let is_routine = |why| matches!(why, Why::BestShots | Why::BestBlow(_) | Why::AnyOrder);
    let reasons = reasons.iter().filter(|reason| !is_routine(reason.why));
    reasons.map(|reason| (reason.side, reason.unit, sentence(scenario, reason))).collect()
}

/// Adds the reasons to the game record.
pub fn record(game: &mut Game, reasons: &[Reason]) {
    for (side, unit, text) in remarks(&game.table().scenario, reasons) {
        game.remark(side, unit, text);
    }
}

pub fn entry(remark: &Explanation) -> Entry {
    Entry::new(Some(remark.side), &remark.text, remark.unit.as_slice(), [])
}

pub fn sentence(scenario: &Scenario, reason: &Reason) -> String {
    let who = reason.unit.map_or(reason.side.title().to_owned(), |unit| name(scenario, unit));
    format!("{who}: {}.", clause(scenario, reason.why))
}

pub(super) fn clause(scenario: &Scenario, why: Why) -> String {
    let name = |unit| name(scenario, unit);
    let words = match why {
        Why::Plan(strategy, cause) => return plan(scenario, strategy, cause),
        Why::MoveFirst { attack: true } => "move first, to strike before the enemy can",
        Why::MoveFirst { attack: false } => "move first, to choose the ground before the enemy does",
        Why::MoveFirstToEscape => "move first, before the enemy can take the commander",
        Why::MoveLast => "move last, to see where the enemy goes before deciding",
        Why::Attack { enemy, .. } if scenario.unit(enemy).troop.is_commander() => {
            &format!("capture {}, who is alone", name(enemy))
        }
        Why::Attack { enemy, aspect, charge, wins, helps } => {
            let verb = if charge { "charge" } else { "attack" };
            let side =
                if aspect == Aspect::Front { String::new() } else { format!("the {} of ", aspect.title()) };
            let beside = helps.map_or(String::new(), |friend| format!(" beside {}", name(friend)));
            let chance = percent((wins * 20.0).round().clamp(1.0, 19.0) / 20.0);
            let odds = (scenario.scale.style().attack_words)(wins, helps.is_some()).replace("{}", &chance);
            return format!("{verb} {side}{}{beside}, {}", name(enemy), odds.replace("a 8", "an 8"));
        }
        Why::Shoot { enemy, standing: true } => &format!("stand, and shoot at {}", name(enemy)),
        Why::Shoot { enemy, .. } => &format!("get into position to shoot at {}", name(enemy)),
        Why::SplitMove(enemy) => &format!("ride up, shoot at {}, and ride on", name(enemy)),
        Why::Avoid(enemy) => &format!("guard against an attack by {}", name(enemy)),
        Why::Shelter(enemy) => &format!("take the place where {} can do least harm by shooting", name(enemy)),
        Why::Threaten(enemy) => &format!("get into position to attack {} next turn", name(enemy)),
        Why::Screen(friend) => &format!("stand between the enemy and {}", name(friend)),
        Why::Unmask(friend) => &format!("keep out of the line of fire of {}", name(friend)),
        Why::MakeWay(friend) => &format!("make room for {} to advance", name(friend)),
        Why::Objective { objective, there: true } => &format!("hold {}", scenario.objectives[objective].0),
        Why::Objective { objective, .. } => &format!("head for {}", scenario.objectives[objective].0),
        Why::Hill => "take the high ground, where the enemy cannot charge",
        Why::KeepLine => scenario.scale.style().keep_line_words,
        Why::Wing(wing) => &format!("keep level with the foot, on their {}", wing_name(wing)),
        Why::Reserve => "follow the line, in reserve",
        Why::Rejoin => "go back to the line",
        Why::FallBack => "fall back, out of range",
        Why::DriveOff(enemy) => {
            &format!("go out to drive off {}, who shoot with no foot near them", name(enemy))
        }
        Why::Envelop(enemy) => &format!("ride round the flank of {}", name(enemy)),
        Why::Support(friend) => &format!("keep beside {}, so that neither fights alone", name(friend)),
        Why::Wall => "hold the wall or the door, and make the enemy come through it",
        Why::Free(friend) => &format!("free {} from paralysis, by coming within 1″", name(friend)),
        Why::NoShot(enemy) => &format!("go to help fight {}, having nobody to shoot at", name(enemy)),
        Why::GoLoose => "go loose, to get through the woods",
        Why::Rest => "go no further, to be fresh for the fight",
        Why::Advance(enemy) => &format!("advance on {}", name(enemy)),
        Why::Wait => "stand still, because moving would gain nothing",
        Why::Simulated => "take the position that did best when each was played out",
        Why::FormLine => "form line before the enemy comes",
        Why::Command => "keep behind the troops, and near enough to lead them",
        Why::Lead(friend) => &format!("ride with {}, to steady them and add to every die", name(friend)),
        Why::Train(enemy) => &format!("turn toward {}, having no other target", name(enemy)),
        Why::SpecialMove(SpecialMove::TakeOff) => "take wing, to go further and keep out of reach",
        Why::SpecialMove(SpecialMove::Land) => "land, to rest or to hold the ground",
        Why::SpecialMove(SpecialMove::PlantStakes) => "plant stakes before the horse come",
        Why::SpecialMove(SpecialMove::ChargeIfCharged(_)) => "stand ready to meet a charge with a charge",
        Why::SpecialMove(SpecialMove::FeignFlight) => "feign flight, to draw heavier horse out of their line",
        Why::SpecialMove(SpecialMove::RouseTree) => "rouse a tree while the wood is at hand",
        Why::FormSquare => "form square, for horse are getting round the flank",
        Why::Company(friend) => &format!("go with {}, to add to their dice", name(friend)),
        Why::Concentrate(spell) => &format!("stand still, to cast or keep up {}", spell.title()),
        Why::Magic(Magic::Cast(casting)) => {
            &format!("cast {}, which will do more good than a missile", magic::casting(scenario, casting))
        }
        Why::Magic(Magic::Maintain(_)) => "keep the spell going, which will do more good than a new one",
        Why::Magic(Magic::Dispel(_)) => "try to end the spell that is doing most harm",
        Why::Magic(Magic::Rest) => "cast nothing, and stay free to throw a missile or counter a spell",
        Why::Baggage => "hide the baggage at random, favoring the places where a raid would do least harm",
        Why::Raid => "head for the enemy's table edge to find his baggage, which would draw his troops away",
        Why::Board(roc) => &format!("ride on {}, because the fighting is too far away to walk", name(roc)),
        Why::Carry(man) => &format!("carry {} to where he is needed", name(man)),
        Why::Module(words) => words,
        Why::Alight => "get down, and join the battle",
        Why::Search => "go and look for an enemy to fight",
        Why::Peril => "keep clear of a hazard, such as a poison cloud or rival orcs",
        Why::Door => "get through the door that is in the way",
        Why::Mount => "get back in the saddle",
        Why::StepOut => "step out of a losing fight",
        Why::Offer { offer, taken } => answer(offer)[usize::from(taken)],
        Why::PassThrough { mover, taken: true } => {
            &format!("shoot at {} now, while there is a shot", name(mover))
        }
        Why::PassThrough { .. } => "save the shot for a better target",
        Why::Harass(enemy) => &format!("force a morale check on {}, who are likely to give way", name(enemy)),
        Why::SendIn(friend) => {
            &format!("call a morale check on {}, who should Advance into a good fight", name(friend))
        }
        Why::Targets(friend) => {
            &format!("pick the targets of {}, so that little of the attack is wasted", name(friend))
        }
        Why::Heal(Some(patient)) => &format!("heal {}, which will do more good than a blow", name(patient)),
        Why::Heal(None) => "save the healing for later, and strike",
        Why::Dispatch => {
            "send each unit in reach against the nearest enemy that it can beat, or to an open objective"
        }
        Why::Luck => "spend luck on the hardest blows and the shakiest units",
        Why::BestShots => "take the shots that will cost the enemy most",
        Why::BestBlow(enemy) => &format!("strike at {}, where a blow counts most", name(enemy)),
        Why::AnyOrder => "fight the melees as they come, since the order seldom matters",
        Why::Done => "go on to the next step, because nothing more here would help",
    };
    words.to_owned()
}

fn wing_name(wing: Wing) -> &'static str {
    ["left", "right"][wing as usize]
}

fn plan(scenario: &Scenario, strategy: Strategy, cause: Cause) -> String {
    let what = match strategy {
        Strategy::Hold { ridge: true } => "hold the ridge",
        Strategy::Hold { ridge: false } => "hold this ground",
        Strategy::Guard(objective) => &format!("stand on {}", scenario.objectives[objective].0),
        Strategy::FallBack => "keep out of range",
        Strategy::ShootThenClose => "shoot, and then close",
        Strategy::AdvanceInLine => "advance in line",
        Strategy::RefuseFlank(wing) => &format!("advance with the {} flank refused", wing_name(wing)),
        Strategy::Envelop(wing) => {
            &format!("pin the enemy, and envelop him with the {} wing", wing_name(wing))
        }
        Strategy::StormObjective(objective) => &format!("storm {}", scenario.objectives[objective].0),
        Strategy::AllOutAttack => "attack all along the line",
    };
    let because = match cause {
        Cause::Unchanged => return format!("keep to the plan, and {what}"),
        Cause::Habit => return what.to_owned(),
        Cause::Ahead => "that wins if time runs out",
        Cause::ObjectivesOpen => "the enemy waits, and a unit or two can take the objectives",
        Cause::ObjectivesThreatened => "the enemy would take the objectives before time runs out",
        Cause::Outshooting => "the enemy is losing the exchange of missiles",
        Cause::Outshot => "waiting under the enemy's fire would cost more",
        Cause::TimeIsShort => "time is short, and waiting will not win",
        Cause::EnemyWaits => "the enemy will not come",
        Cause::StrongerWing => "the enemy has less horse on that side",
        Cause::WeakerWing => "the enemy has more horse on that side",
        Cause::Even => "nothing better offers yet",
        Cause::Simulated => "that did best when each plan was played out",
    };
    format!("{what}, because {because}")
}

/// The text for declining an offer, and for accepting it.
fn answer(offer: Offer) -> [&'static str; 2] {
    match offer {
        Offer::CounterCharge { .. } => {
            ["stand, because a counter-charge would only tire them", "counter-charge, for the better odds"]
        }
        Offer::Refuse { .. } => ["stay, and fight", "step back, and leave it to the foot"],
        Offer::Join { .. } => [
            "stay out of a melee that would cost more than it gains",
            "join the melee, to add dice and morale",
        ],
        Offer::LapRound { .. } => {
            ["keep ranks, and do not lap round", "lap round, so that more figures can strike"]
        }
        Offer::RunOn { .. } => {
            ["run straight on, which ends in the better place", "curve into those who stepped back"]
        }
        Offer::Withdraw { .. } => {
            ["fight on, with the better of the odds", "withdraw from a fight that is unlikely to be won"]
        }
        Offer::Counter { .. } => [
            "let the spell pass, and save the magic for something better",
            "counter the spell, which would do too much harm if it worked",
        ],
        Offer::Parry { .. } => {
            ["strike, which has better odds than a parry", "parry, which has better odds than striking"]
        }
    }
}
