//! Text for the computer's reasons. Each is in the imperative, so that it suits both the log and a hint.

use super::magic;
use crate::ai::{Reason, Stance, Why};
use crate::analysis::review::Mistake;
use crate::battle::{Action, Magic, Offer, Order, SpecialMove};
use crate::record::{Explanation, Game};
use crate::rules::melee::Aspect;
use crate::scene::prelude::*;

/// Adds the reasons to the game record, skipping routine ones.
pub fn record(game: &mut Game, reasons: &[Reason]) {
    let is_routine = |why| matches!(why, Why::BestShots | Why::BestBlow(_) | Why::AnyOrder);
    for reason in reasons.iter().filter(|reason| !is_routine(reason.why)) {
        game.remark(reason.side, reason.unit, sentence(&game.table().scenario, reason));
    }
}

pub fn entry(remark: &Explanation) -> Entry {
    Entry::new(Some(remark.side), &remark.text, remark.unit.as_slice(), [])
}

pub fn sentence(scenario: &Scenario, reason: &Reason) -> String {
    let who = reason.unit.map_or(reason.side.title().to_owned(), |unit| name(scenario, unit));
    format!("{who}: {}.", clause(scenario, reason.why))
}

/// What was done, and what would have been better.
pub fn mistake(scenario: &Scenario, mistake: &Mistake) -> String {
    let Reason { side, unit, why } = mistake.better;
    let name = |unit| name(scenario, unit);
    let did = match mistake.order {
        None => "stood",
        Some(Order::MoveFirst(true)) => "moved first",
        Some(Order::MoveFirst(false)) => "moved last",
        Some(Order::Charge { target, .. }) => &format!("charged {}", name(target)),
        Some(Order::SplitMove { target, .. }) => &format!("went in to shoot {}", name(target)),
        Some(Order::Flee { .. }) => "fled on",
        Some(Order::Act { action: Action::OpenDoor, .. }) => "opened a door",
        Some(Order::Act { action: Action::BatterDoor, .. }) => "battered a door",
        Some(Order::Act { action: Action::Mount, .. }) => "mounted",
        Some(Order::Act { action: Action::Dismount, .. }) => "dismounted",
        Some(Order::Move { ref route, .. }) if route.waypoints.is_empty() => "turned",
        Some(Order::Do { special_move, .. }) => {
            ["took wing", "landed", "planted stakes", "feigned flight", "roused a tree"]
                [special_move as usize]
        }
        Some(Order::Reform { .. }) => "changed formation",
        Some(_) if let Some(enemy) = mistake.met => &format!("closed with {}", name(enemy)),
        Some(_) => "moved",
    };
    format!("{} {did}. Better: {}.", unit.map_or(side.title().to_owned(), name), clause(scenario, why))
}

fn clause(scenario: &Scenario, why: Why) -> String {
    let name = |unit| name(scenario, unit);
    let words = match why {
        Why::Plan(Stance::Hold) => "hold this ground, and let the enemy come",
        Why::Plan(Stance::Shoot) => "hang back, and keep shooting",
        Why::Plan(Stance::Advance) => "advance together, and fight where the odds are good",
        Why::Plan(Stance::Storm) => "close quickly, for waiting would lose more",
        Why::MoveFirst { attack: true } => "move first, to strike before the enemy can",
        Why::MoveFirst { attack: false } => "move first, to choose the ground before the enemy does",
        Why::MoveLast => "move last, to see the enemy's hand",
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
        Why::Shoot { enemy, .. } => &format!("move to get a shot at {}", name(enemy)),
        Why::SplitMove(enemy) => &format!("go in, shoot at {}, and go on", name(enemy)),
        Why::Avoid(enemy) => &format!("give {} no good attack", name(enemy)),
        Why::Shelter(enemy) => &format!("keep out of the worst of the fire from {}", name(enemy)),
        Why::Threaten(enemy) => &format!("take post to strike at {} next turn", name(enemy)),
        Why::Screen(friend) => &format!("stand between the enemy and {}", name(friend)),
        Why::Unmask(friend) => &format!("leave {} a clear shot", name(friend)),
        Why::MakeWay(friend) => &format!("leave {} room to advance", name(friend)),
        Why::Objective { objective, there: true } => &format!("hold {}", scenario.objectives[objective].0),
        Why::Objective { objective, .. } => &format!("make for {}", scenario.objectives[objective].0),
        Why::Hill => "take the high ground, where no charge can come",
        Why::KeepLine => scenario.scale.style().keep_line_words,
        Why::Rest => "stand still, to be fresh for the fight",
        Why::Advance(enemy) => &format!("advance on {}", name(enemy)),
        Why::Wait => "stand fast, as moving gains nothing",
        Why::FormLine => "form line before the enemy comes",
        Why::Command => "keep behind the troops, and near enough to lead them",
        Why::Lead(friend) => &format!("ride with {}, to steady them and add to every die", name(friend)),
        Why::Train(enemy) => &format!("turn toward {}, having no other mark", name(enemy)),
        Why::SpecialMove(SpecialMove::TakeOff) => "take wing, to go further and keep out of reach",
        Why::SpecialMove(SpecialMove::Land) => "land, to rest or to hold the ground",
        Why::SpecialMove(SpecialMove::PlantStakes) => "plant stakes before the horse come",
        Why::SpecialMove(SpecialMove::FeignFlight) => "feign flight, to draw heavier horse out of their line",
        Why::SpecialMove(SpecialMove::RouseTree) => "rouse a tree while the wood is at hand",
        Why::FormSquare => "form square, for horse are getting round the flank",
        Why::Company(friend) => &format!("go with {}, to add to their dice", name(friend)),
        Why::Concentrate(spell) => &format!("stand still, for the sake of {}", spell.title()),
        Why::Magic(Magic::Cast(casting)) => {
            &format!("cast {}, which gains more than a missile would", magic::casting(scenario, casting))
        }
        Why::Magic(Magic::Maintain(_)) => "keep the spell up, which gains more than anything new",
        Why::Magic(Magic::Dispel(_)) => "try to end the spell that is doing most harm",
        Why::Magic(Magic::Rest) => "cast nothing, and be free to throw or to counter",
        Why::Baggage => "hide the baggage by lot, favoring the places where a raid would do least harm",
        Why::Raid => {
            "make for the enemy's edge, where finding the baggage would draw off more than this unit is worth"
        }
        Why::Board(roc) => &format!("ride on {}, for the work is too far to walk to", name(roc)),
        Why::Carry(man) => &format!("carry {} to where he is needed", name(man)),
        Why::Alight => "get down, and set to work",
        Why::Search => "go and look for an enemy to fight",
        Why::Peril => "keep clear of a danger that is not the enemy's troops",
        Why::Door => "get through the door that is in the way",
        Why::Mount => "get back in the saddle",
        Why::StepOut => "step out of a losing fight",
        Why::Offer { offer, taken } => answer(offer)[usize::from(taken)],
        Why::PassThrough { mover, taken: true } => {
            &format!("shoot at {} now, while there is a shot", name(mover))
        }
        Why::PassThrough { .. } => "hold fire for a better mark",
        Why::Harass(enemy) => &format!("make {} check, for they are likely to give way", name(enemy)),
        Why::SendIn(friend) => {
            &format!("make {} check, for they will Advance into a good fight", name(friend))
        }
        Why::Targets(friend) => {
            &format!("pick the targets of {}, to waste the least of their attack", name(friend))
        }
        Why::Heal(Some(patient)) => &format!("heal {}, which gains more than a blow would", name(patient)),
        Why::Heal(None) => "keep the gift, and strike",
        Why::Dispatch => {
            "send each unit in reach against the nearest enemy that it can beat, or to an open objective"
        }
        Why::Luck => "spend luck on the hardest blows and the shakiest units",
        Why::BestShots => "take the best shots, which cost the enemy most and waste none on the beaten",
        Why::BestBlow(enemy) => &format!("strike at {}, where a blow counts most", name(enemy)),
        Why::AnyOrder => "fight the melees as they come, since the order seldom matters",
        Why::Done => "go on, for nothing more would help",
    };
    words.to_owned()
}

/// The text for declining an offer, and for accepting it.
fn answer(offer: Offer) -> [&'static str; 2] {
    match offer {
        Offer::CounterCharge { .. } => {
            ["stand, for a charge would only tire them", "counter-charge, for the better odds"]
        }
        Offer::Refuse { .. } => ["stay, and fight", "step back, and leave it to the foot"],
        Offer::Join { .. } => [
            "stay out of a melee that would cost more than it gains",
            "join the melee, to add blows and weight",
        ],
        Offer::LapRound { .. } => ["keep ranks", "lap round, to bring idle figures to bear"],
        Offer::RunOn { .. } => {
            ["run straight on, which ends in the better place", "curve into those who stepped back"]
        }
        Offer::Withdraw { .. } => {
            ["fight on, with the better of the odds", "withdraw from a fight that promises nothing"]
        }
        Offer::Counter { .. } => [
            "let the spell pass, having better use for the magic",
            "counter the spell, which would cost more than the try",
        ],
        Offer::Parry { .. } => {
            ["strike, which has better odds than a parry", "parry, which has better odds than striking"]
        }
    }
}
