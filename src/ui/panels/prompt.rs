//! Each short question, in words: what is asked, why it matters, and the answers.

use crate::battle::{Decision, Offer, Order, Question, View};
use crate::ui::controls::Controls;

#[derive(Default)]
pub struct Prompt {
    pub title: &'static str,
    pub explanation: String,
    /// The usual answer first.
    pub answers: Vec<(String, Order)>,
}

pub fn of(view: &View, decision: &Decision, controls: &Controls) -> Prompt {
    let either = |title, explanation: String, yes: (&str, Order), no: (&str, Order)| Prompt {
        title,
        explanation,
        answers: [yes, no].map(|(label, order)| (label.to_owned(), order)).to_vec(),
    };
    match &decision.question {
        Question::FirstOrLast => either(
            "Move first or last?",
            format!(
                "{} has won the initiative. Moving first, you charge before you can be charged. Moving last, you see the enemy's move before making yours.",
                decision.side.title()
            ),
            ("Move first", Order::MoveFirst(true)),
            ("Move last", Order::MoveFirst(false)),
        ),
        Question::PassThrough { mover, .. } => {
            let unmoved = view.progress.first_mover != Some(decision.side);
            let price = if unmoved { ", and they may not move afterwards" } else { "" };
            either(
                "Pass-through fire?",
                format!("The enemy {} are half-way through their move. A shot now is one of this turn's shots{price}.", view[*mover].name()),
                ("Shoot", Order::PassThrough(controls.shooters.clone())),
                ("Hold fire", Order::PassThrough(Vec::new())),
            )
        }
        &Question::Offer(offer) => {
            let (unit, other) = offer.units();
            let (unit, other) = (view[unit].name(), view[other].name());
            let (title, yes, no, explanation) = match offer {
                Offer::CounterCharge { .. } => ("Counter-charge?", "Counter-charge", "Stand", format!(
                    "Your {unit} can meet the {other} with a charge of their own. They stay put, but gain a charger's impetus and steadiness. It tires them as a charge does, and they cannot charge next turn."
                )),
                Offer::Refuse { .. } => ("Refuse the melee?", "Step back", "Fight", format!(
                    "Your {unit} can step back 3″ and leave the {other} to the foot beside them. If those give way, a charge may still run on into them."
                )),
                Offer::Join { .. } => ("Join the melee?", "Join", "Stay out", format!(
                    "Your {unit} are near enough to be drawn in against the {other}. They add their blows and their morale, and share the result."
                )),
                Offer::LapRound { .. } => ("Lap round?", "Lap round", "Keep ranks", format!(
                    "Unopposed figures of your {unit} can go round the {other}, and strike with the flank bonus until the melee ends."
                )),
                Offer::RunOn { .. } => ("Run on into them?", "Curve into them", "Straight on", format!(
                    "Your {unit} must run out their charge, and can curve it to catch the {other}, who refused melee."
                )),
                Offer::Withdraw { .. } => ("Withdraw?", "Withdraw", "Fight on", format!(
                    "Neither roll did anything, so your {unit} may draw back a move from the {other}."
                )),
            };
            either(title, explanation, (yes, Order::Answer(true)), (no, Order::Answer(false)))
        }
        Question::NextMelee { melees } => Prompt {
            title: "Which melee first?",
            explanation: "The first mover picks the order, which matters when a rout or a run-on reaches another fight. Click a ringed unit to fight its melee next.".to_owned(),
            answers: vec![("Fight them all".to_owned(), Order::Pick(melees[0][0]))],
        },
        Question::Assign { unit, enemies } => Prompt {
            title: "Whom to fight?",
            explanation: format!("Some of your {} touch two enemies, and each can fight only one. Choose here, or click a ringed enemy.", view[*unit].name()),
            answers: enemies.iter().map(|&enemy| (view[enemy].name().to_owned(), Order::Pick(enemy))).collect(),
        },
        Question::Move | Question::Fire { .. } => Prompt::default(),
    }
}
