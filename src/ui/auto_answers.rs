//! Automatic answers to recurring questions.

use super::prelude::*;
use crate::ai::{melee_choices, war_round};
use crate::battle::core::fire;
use crate::battle::modules::magic::{casting, counter};
use crate::battle::modules::war_round::targets;
use crate::rules::Rule;
use crate::scene::modules;
use serde::{Deserialize, Serialize};

/// A kind of question that can be set to always yes or always no. The settings file stores these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reaction {
    PassThrough,
    CounterCharge,
    Refuse,
    Join,
    LapRound,
    RunOn,
    Withdraw,
    Parry,
    Counter,
}

impl Reaction {
    pub const ALL: [(Self, &str, Rule); 9] = [
        (Self::PassThrough, "Take pass-through fire", Rule::PassThroughFire),
        (Self::CounterCharge, "Counter-charge", Rule::CounterCharge),
        (Self::Refuse, "Refuse a melee", Rule::RefuseMelee),
        (Self::Join, "Join a melee", Rule::JoinMelee),
        (Self::LapRound, "Lap round", Rule::LappingRound),
        (Self::RunOn, "Curve a run-on", Rule::ChargeContinuation),
        (Self::Withdraw, "Withdraw a wizard", Rule::FantasyCombat),
        (Self::Parry, "Parry", Rule::Parry),
        (Self::Counter, "Counter a spell", Rule::CounterSpell),
    ];

    pub fn to(question: &Question) -> Option<Self> {
        Some(match question {
            Question::PassThrough { .. } => Self::PassThrough,
            Question::Offer(Offer::CounterCharge { .. }) => Self::CounterCharge,
            Question::Offer(Offer::Refuse { .. }) => Self::Refuse,
            Question::Offer(Offer::Join { .. }) => Self::Join,
            Question::Offer(Offer::LapRound { .. }) => Self::LapRound,
            Question::Offer(Offer::RunOn { .. }) => Self::RunOn,
            Question::Offer(Offer::Withdraw { .. }) => Self::Withdraw,
            Question::Offer(Offer::Parry { .. }) => Self::Parry,
            Question::Offer(Offer::Counter { .. }) => Self::Counter,
            _ => return None,
        })
    }

    pub fn rule(self) -> Rule {
        Self::ALL[self as usize].2
    }
}

/// Whether a question has only one useful answer. Some are asked only to hide that fact from the enemy.
pub fn has_one_useful_answer(view: &View, decision: &Decision) -> bool {
    match decision.question {
        Question::Magic { unit } => !casting::has_a_choice(view, &view[unit]),
        Question::Offer(Offer::Counter { unit, other }) => {
            counter::check(view, &view[unit], &view[other]).is_none()
        }
        Question::Harass => modules::harassing(view, decision.side)
            .is_none_or(|it| it.choices.iter().all(|choice| !choice.could_have_effect)),
        Question::Command => {
            let staff = &view.progress.modules.war_round.commands[decision.side];
            let has_targets = view.army(decision.side).any(|unit| targets::has_a_choice(view, unit));
            staff.luck == 0 && staff.in_reach.is_empty() && !has_targets
        }
        Question::Fire { artillery, .. } => fire::shooters(view, decision.side, artillery).next().is_none(),
        _ => false,
    }
}

/// Automatic answers for one battle, by side. They override the settings, which hotseat players share.
#[derive(Default)]
pub struct AutoAnswers {
    pub answers: Vec<(Side, Reaction, bool)>,
    /// For each side, whether figures pick their own targets and parries, and War Round orders are automatic.
    pub left_to_the_men: [bool; 2],
    /// The turn in which the first mover asked for melees to be fought in the default order.
    pub melees_in_order: Option<u32>,
}

impl AutoAnswers {
    pub fn any(&self) -> bool {
        !self.answers.is_empty() || self.left_to_the_men.contains(&true)
    }

    pub fn answer(&self, settings: &Settings, view: &View, decision: &Decision) -> Option<Order> {
        let given = Reaction::to(&decision.question).and_then(|reaction| {
            let own = self.answers.iter().find(|answer| (answer.0, answer.1) == (decision.side, reaction));
            own.map(|answer| answer.2).or(settings.answers.get(&reaction).copied())
        });
        match (&decision.question, given) {
            (Question::NextMelee { melees }, _) if self.melees_in_order == Some(view.turn()) => {
                Some(Order::Pick(melees[0][0]))
            }
            (Question::PassThrough { shooters, .. }, Some(yes)) => {
                Some(Order::PassThrough(if yes { shooters.clone() } else { Vec::new() }))
            }
            (_, Some(yes)) => Some(Order::Answer(yes)),
            (Question::Command, _) => {
                self.left_to_the_men[decision.side].then(|| war_round::advice(view, decision.side))
            }
            (question, None) if self.left_to_the_men[decision.side] || settings.leave_it_to_the_men => {
                melee_choices::advice(view, question)
            }
            (_, None) => None,
        }
    }
}
