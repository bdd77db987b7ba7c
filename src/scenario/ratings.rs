//! Unit and army ratings for the variant systems, and checks for options that conflict.

use super::file::{ArmyFile, FigureFile, UnitFile, WarFile};
use super::validate::{ArmyContext, bounded, named, require};
use super::{Scale, UnitSpec, ranges};
use crate::rules::options::{CasualtyCheck, MoraleSystem, Sequence};
use crate::rules::variants::day_of_battle::{Rank, Training};
use crate::rules::variants::{basic_morale, war_round};
use crate::rules::{Options, Rulebook, Troop};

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
        Ok(Self {
            noisy: raw.noisy,
            loyalty: bounded("`loyalty`", raw.loyalty.unwrap_or(0), ranges::LOYALTY)?,
            rank: named("rank", raw.rank.as_ref(), &Rank::NAMES)?.unwrap_or_default(),
            skill: bounded(
                "a commander's `skill`",
                raw.skill.unwrap_or(rulebook.variants.war_round.skill),
                ranges::COMMANDERS_SKILL,
            )?,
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
    let bar = |option: &'static str, barred: bool, why: &str| {
        require(!barred, || format!("{option}={} {why}", options.named()[option]))
            .map_err(|why| (option, why))
    };
    bar(
        "sequence",
        options.is_individual() && !skirmish,
        "rolls for each man, so is only for man-to-man skirmishes",
    )?;
    bar("sequence", war && skirmish, "moves units of a hundred men, so is only for mass battles")?;
    bar(
        "armor",
        options.has_hit_points() && !skirmish,
        "gives each man hit points, so is only for man-to-man skirmishes",
    )?;
    bar(
        "morale",
        options.is_day_of_battle() && skirmish,
        "is about units and their line of battle, so is only for mass battles",
    )?;
    bar(
        "morale",
        war && options.morale != MoraleSystem::Chainmail,
        "cannot go with the War Round, which has a morale check of its own",
    )?;
    let unnerving = options.is_on("unnerving-checks") && !options.has_chainmail_morale();
    bar(
        "unnerving-checks",
        unnerving,
        "adds to Chainmail's morale, so cannot go with any other, nor with the War Round",
    )?;
    for option in ["weather", "prisoners", "baggage", "knights", "mercenaries", "stakes"] {
        bar(
            option,
            war && options.is_on(option),
            "belongs to Chainmail's turn, so cannot go with the War Round",
        )?;
    }
    let Some(odd) = units.find(|unit| !unit.troop.is_mundane() || unit.troop.engine().is_some()) else {
        return Ok(());
    };
    bar(
        "sequence",
        war,
        &format!("has average damage only for ordinary troops, and this battle has {}", odd.name),
    )
}
