//! Unit and army ratings for the variant systems, and checks for options that conflict.

use super::prelude::*;
use crate::rules::options::{CasualtyCheck, MoraleSystem, Sequence};
use crate::rules::variants::day_of_battle::{Rank, Training};
use crate::rules::variants::{basic_morale, war_round};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratings {
    /// When the unit checks for excess casualties under Chainmail's morale.
    pub casualty_check: Option<CasualtyCheck>,
    /// For Basic D&D's morale.
    pub score: u32,
    pub player_character: bool,
    /// For Day of Battle's morale.
    pub grade: u32,
    pub training: Training,
    /// For the War Round, as are the next two. `skill` is the skill of the unit's own leader.
    pub quality: u32,
    pub initiative: i32,
    pub skill: i32,
}

impl Ratings {
    pub fn usual(troop: &Troop, rulebook: &Rulebook, options: &Options) -> Self {
        Self {
            casualty_check: options.has_chainmail_morale().then_some(options.casualty_check),
            score: basic_morale::usual_score(&rulebook.variants, troop),
            grade: rulebook.variants.day_of_battle.usual_grade(troop, options),
            quality: war_round::usual_quality(troop, options),
            ..Self::default()
        }
    }

    fn scored(self, score: Option<u32>) -> Result<Self, String> {
        Ok(Self { score: bounded("a morale `score`", score.unwrap_or(self.score), ranges::SCORE)?, ..self })
    }

    pub(super) fn of_unit(raw: &UnitFile, troop: &Troop, context: &ArmyContext) -> Result<Self, String> {
        let usual = Self::usual(troop, context.rulebook, context.options).scored(raw.score)?;
        let grades = context.rulebook.variants.day_of_battle.grades;
        Ok(Self {
            grade: bounded("a morale `grade`", raw.grade.unwrap_or(usual.grade), grades.0..=grades.1)?,
            training: named("training", raw.training.as_ref(), &Training::NAMES)?.unwrap_or_default(),
            quality: bounded("`quality`", raw.quality.unwrap_or(usual.quality), ranges::QUALITY)?,
            initiative: bounded("an `initiative` modifier", raw.initiative.unwrap_or(0), ranges::INITIATIVE)?,
            skill: bounded("a leader's `skill`", raw.skill.unwrap_or(0), ranges::LEADERS_SKILL)?,
            ..usual
        })
    }

    pub(super) fn of_figure(raw: &FigureFile, troop: &Troop, context: &ArmyContext) -> Result<Self, String> {
        let usual = Self::usual(troop, context.rulebook, context.options).scored(raw.score)?;
        Ok(Self { player_character: raw.player_character, ..usual })
    }
}

/// An army's ratings for the variant systems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ArmyRatings {
    /// The army shows a light or makes noise, so it cannot surprise the enemy.
    pub noisy: bool,
    pub loyalty: i32,
    pub rank: Rank,
    /// For the War Round.
    pub skill: i32,
    pub signals: bool,
    pub charms: i32,
    pub surprised: bool,
}

impl ArmyRatings {
    pub(super) fn of(raw: &ArmyFile, rulebook: &Rulebook) -> Result<Self, String> {
        let skill = raw.skill.unwrap_or(rulebook.variants.war_round.skill);
        Ok(Self {
            noisy: raw.noisy,
            loyalty: bounded("`loyalty`", raw.loyalty.unwrap_or(0), ranges::LOYALTY)?,
            rank: named("rank", raw.rank.as_ref(), &Rank::NAMES)?.unwrap_or_default(),
            skill: bounded("a commander's `skill`", skill, ranges::COMMANDERS_SKILL)?,
            signals: raw.signals,
            charms: bounded("luck `charms`", raw.charms.unwrap_or(0), ranges::CHARMS)?,
            surprised: raw.surprised,
        })
    }
}

pub(super) fn check_war(raw: &WarFile) -> Result<(), String> {
    bounded("the difficulty of the `terrain`", raw.terrain, ranges::DIFFICULTY)?;
    bounded("`complications`", raw.complications, ranges::COMPLICATIONS).map(drop)
}

/// Fails with the name of an option that conflicts with the others or with these units, and the reason.
pub fn conflict<'a>(
    options: &Options,
    scale: Scale,
    mut units: impl Iterator<Item = &'a UnitSpec>,
) -> Result<(), (&'static str, String)> {
    let (skirmish, war) = (scale == Scale::Skirmish, options.sequence == Sequence::WarRound);
    let refuse = |option: &'static str, why: &str| {
        Err((option, format!("{option}={} {why}", options.named()[option])))
    };
    let of_chainmails_turn = ["weather", "prisoners", "baggage", "knights", "mercenaries", "stakes"];
    let is_odd = |unit: &&UnitSpec| !unit.troop.is_mundane() || unit.troop.engine().is_some();
    if options.is_individual() && !skirmish {
        refuse("sequence", "rolls for each man, so is only for man-to-man skirmishes")
    } else if war && skirmish {
        refuse("sequence", "moves units of a hundred men, so is only for mass battles")
    } else if options.has_hit_points() && !skirmish {
        refuse("armor", "gives each man hit points, so is only for man-to-man skirmishes")
    } else if options.is_day_of_battle() && skirmish {
        refuse("morale", "is about units and their line of battle, so is only for mass battles")
    } else if war && options.morale != MoraleSystem::Chainmail {
        refuse("morale", "cannot go with the War Round, which has a morale check of its own")
    } else if options.is_on("unnerving-checks") && !options.has_chainmail_morale() {
        let why = "adds to Chainmail's morale, so cannot go with any other, nor with the War Round";
        refuse("unnerving-checks", why)
    } else if war && let Some(option) = of_chainmails_turn.into_iter().find(|option| options.is_on(option)) {
        refuse(option, "belongs to Chainmail's turn, so cannot go with the War Round")
    } else if war && let Some(UnitSpec { name, .. }) = units.find(is_odd) {
        let why = format!("has average damage only for ordinary troops, and this battle has {name}");
        refuse("sequence", &why)
    } else {
        Ok(())
    }
}
