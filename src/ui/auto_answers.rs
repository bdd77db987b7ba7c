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

    pub fn title(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether it is asked in the middle of the enemy's secret choices, when a hotseat player is looking away.
    pub fn comes_while_away(self) -> bool {
        matches!(self, Self::PassThrough | Self::CounterCharge | Self::Counter)
    }

    /// When [`usual`] says yes. `None` if it always does.
    pub fn usual_condition(self) -> Option<&'static str> {
        match self {
            Self::PassThrough => Some("if it costs no move"),
            Self::Counter => Some("if in sight and not busy"),
            _ => None,
        }
    }
}

/// How a reaction is answered for a hotseat player who is looking away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Usual,
    Always,
    Never,
    Ask,
}

/// The answer for a player who is looking away and has left none. `is_busy` says whether he has chosen a spell or a
/// shot for a caster; if he has yet to choose, he must be asked.
pub fn usual(view: &View, decision: &Decision, is_busy: impl Fn(UnitId) -> Option<bool>) -> Option<Order> {
    match decision.question {
        Question::PassThrough { ref shooters, .. } => {
            let has_moved = view.progress.first_mover == Some(decision.side);
            Some(Order::PassThrough(if has_moved { shooters.clone() } else { Vec::new() }))
        }
        Question::Offer(Offer::CounterCharge { .. }) => Some(Order::Answer(true)),
        Question::Offer(Offer::Counter { unit, .. }) => {
            Some(Order::Answer(!is_busy(unit)? && !view[unit].is_secret()))
        }
        _ => None,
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
    /// The reactions for which a hotseat player wants to be called back to the screen.
    pub asked_back: Vec<(Side, Reaction)>,
    /// For each side, whether figures pick their own targets and parries, and War Round orders are automatic.
    pub left_to_the_men: [bool; 2],
    /// The turn in which the first mover asked for melees to be fought in the default order.
    pub melees_in_order: Option<u32>,
}

impl AutoAnswers {
    pub fn any(&self) -> bool {
        !self.answers.is_empty() || !self.asked_back.is_empty() || self.left_to_the_men.contains(&true)
    }

    pub fn standing(&self, settings: &Settings, side: Side, reaction: Reaction) -> Standing {
        let own = self.answers.iter().find(|answer| (answer.0, answer.1) == (side, reaction));
        let is_asked = own.is_none() && self.asked_back.contains(&(side, reaction));
        match own.map(|answer| answer.2).or(settings.answers.get(&reaction).copied()) {
            _ if is_asked => Standing::Ask,
            Some(true) => Standing::Always,
            Some(false) => Standing::Never,
            None => Standing::Usual,
        }
    }

    pub fn set(&mut self, side: Side, reaction: Reaction, standing: Standing) {
        self.answers.retain(|answer| (answer.0, answer.1) != (side, reaction));
        self.asked_back.retain(|&asked| asked != (side, reaction));
        match standing {
            Standing::Usual => {}
            Standing::Ask => self.asked_back.push((side, reaction)),
            Standing::Always | Standing::Never => {
                self.answers.push((side, reaction, standing == Standing::Always))
            }
        }
    }

    pub fn answer(&self, settings: &Settings, view: &View, decision: &Decision) -> Option<Order> {
        let given =
            match Reaction::to(&decision.question).map(|it| self.standing(settings, decision.side, it)) {
                Some(Standing::Always) => Some(true),
                Some(Standing::Never) => Some(false),
                _ => None,
            };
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
