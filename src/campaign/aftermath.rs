//! Applies the result of a job: wounds, experience, loot, pay and the road ahead.

use super::band::{FEWEST_FIT, MOST_MEN};
use super::fates::{self, Ending, Part};
use super::man::{Rank, Trait};
use super::prelude::*;
use super::{LAST_DEFEAT, chronicle};
use crate::battle::Fate;
use crate::battle::modules::withdrawal;
use crate::rules::man_to_man::Weapon;

/// The crowns that the winner strips from each enemy figure that fell.
const LOOT: u32 = 2;
/// The jobs for which a prisoner is kept.
const HELD_FOR: u32 = 2;
/// The defeats that lead to a side road, and so to one more job.
const DETOURS: u32 = 3;
/// Before the last battle, a band is made up to this share of the other's strength.
const LEAST_SHARE: f64 = 0.6;
/// A man who kills this many in one battle, dressed as a berserker, becomes one.
const BERSERK_KILLS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Drawn,
    Lost,
    Withdrew,
}

/// The record of one job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub job: Job,
    pub outcome: Outcome,
    /// What became of the men, a sentence for each, and then the accounts.
    pub lines: Vec<String>,
    /// The table at the height of the battle.
    pub position: Option<ScenarioFile>,
}

impl Outcome {
    pub fn title(self) -> &'static str {
        ["Victory", "A draw", "Defeat", "Withdrawal"][self as usize]
    }
}

impl Chapter {
    pub fn is_a_defeat(&self) -> bool {
        self.job.kind != JobKind::Tourney && matches!(self.outcome, Outcome::Lost | Outcome::Withdrew)
    }
}

/// What a die makes of a man who fell. A band that holds the field carries its wounded off.
pub fn wound(die: u32, holds_the_field: bool) -> Wound {
    match (die, holds_the_field) {
        (1, _) | (2, false) => Wound::Dead,
        (2, true) | (3, false) => Wound::Maimed,
        (4 | 5, false) => Wound::Taken,
        (3, true) | (_, false) => Wound::Out(2),
        (_, true) => Wound::Out(1),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wound {
    Dead,
    Maimed,
    Taken,
    /// For this many jobs.
    Out(u32),
}

fn d6(dice: &mut Random) -> u32 {
    dice.below(6) as u32 + 1
}

impl Man {
    /// Returns what became of him, to follow "and".
    fn suffer(&mut self, wound: Wound) -> String {
        let (condition, words) = match wound {
            Wound::Dead => (Condition::Dead, "died".to_owned()),
            Wound::Maimed if self.has(Trait::Lame) => {
                (Condition::Crippled, "will never fight again".to_owned())
            }
            Wound::Maimed => {
                self.traits.push(Trait::Lame);
                (Condition::Hurt(1), "was lamed for life".to_owned())
            }
            Wound::Taken => (Condition::Held(HELD_FOR), "was held to ransom".to_owned()),
            Wound::Out(jobs) => {
                (Condition::Hurt(jobs), format!("was out for {}", count(jobs, "job", "jobs")))
            }
        };
        self.condition = condition;
        words
    }

    /// Gives him experience. Returns his promotions and new traits, each to follow his name.
    pub(super) fn learn(&mut self, experience: u32, has_heroes: bool, dice: &mut Random) -> Vec<String> {
        let mut news = Vec::new();
        self.experience += experience;
        while let Some(next) = self.rank.next(has_heroes).filter(|next| next.experience() <= self.experience)
        {
            self.rank = next;
            news.push(format!("became a {}", next.title()));
            if next == Rank::Veteran && !self.has(Trait::Lame) && d6(dice) == 6 {
                self.traits.push(Trait::Fleet);
                news.push("proved fleet of foot".to_owned());
            }
        }
        news
    }

    /// Applies his part in a battle. Returns his deeds, each to follow his name.
    fn take_part(
        &mut self,
        part: &Part,
        holds_the_field: bool,
        has_heroes: bool,
        dice: &mut Random,
    ) -> Vec<String> {
        let mut deeds = Vec::new();
        (self.battles, self.kills) = (self.battles + 1, self.kills + part.kills);
        let mut victims: Vec<_> = part.victims.iter().map(|victim| victim.0.clone()).collect();
        let unnamed = part.kills.saturating_sub(victims.len() as u32);
        victims.extend((unnamed > 0).then(|| count(unnamed, "foe", "foes")));
        deeds.extend((!victims.is_empty()).then(|| format!("killed {}", list_with_and(&victims))));
        if part.kills >= BERSERK_KILLS && self.is_dressed_as_a_berserker() && !self.has(Trait::Berserker) {
            self.traits.push(Trait::Berserker);
            deeds.push("fought like a berserker".to_owned());
        }
        if part.horse_is_dead {
            self.gear.is_mounted = false;
            self.gear.weapon =
                if self.gear.weapon == Weapon::Lance { Weapon::Sword } else { self.gear.weapon };
            deeds.push("had his horse killed".to_owned());
        }
        let die = d6(dice);
        match part.ending {
            Ending::Stood => {}
            Ending::Fled if die == 1 && !holds_the_field => {
                deeds.push(format!(
                    "was caught in flight, and {} (a {die} on the die)",
                    self.suffer(Wound::Taken)
                ));
            }
            Ending::Fled => deeds.push("fled".to_owned()),
            Ending::Taken if holds_the_field => deeds.push("was taken, and freed by the victory".to_owned()),
            Ending::Taken => deeds.push(format!("was taken, and {}", self.suffer(Wound::Taken))),
            Ending::Fell => {
                let by = part.felled_by.as_ref().map_or(String::new(), |name| format!(" to {name}"));
                deeds.push(format!(
                    "fell{by}, and {} (a {die} on the die)",
                    self.suffer(wound(die, holds_the_field))
                ));
            }
        }
        let notable = part.victims.iter().filter(|victim| victim.1).count() as u32;
        if !self.condition.is_final() {
            let for_kills = (part.kills + notable) / if self.gear.shoots() { 2 } else { 1 };
            deeds.extend(self.learn(u32::from(part.ending != Ending::Fled) + for_kills, has_heroes, dice));
        }
        deeds
    }

    /// Adds deeds to his page. Returns them as one text, if there are any.
    pub(super) fn record(&mut self, place: &str, deeds: &[String]) -> Option<String> {
        let words = (!deeds.is_empty()).then(|| list(deeds, "; "))?;
        self.deeds.push(format!("At {place} he {words}."));
        Some(words)
    }

    /// One job passes for a man who was not at it. Returns any news of him.
    pub(super) fn wait(&mut self) -> Option<String> {
        self.condition = match self.condition {
            Condition::Hurt(1) => Condition::Fit,
            Condition::Hurt(jobs) => Condition::Hurt(jobs - 1),
            Condition::Held(1) => Condition::Gone,
            Condition::Held(jobs) => Condition::Held(jobs - 1),
            other => other,
        };
        (self.condition == Condition::Gone).then(|| {
            self.deeds.push("Never ransomed.".to_owned());
            format!("{} was never ransomed.", self.name)
        })
    }
}

impl Band {
    /// Moves the dead and departed off the roll. If the captain is among them, the most experienced man succeeds him.
    pub(super) fn strike_off(&mut self, lines: &mut Vec<String>) {
        let has_lost_its_captain = self.men.first().is_some_and(|man| man.condition.is_final());
        self.former.extend(self.men.extract_if(.., |man| man.condition.is_final()));
        let heir =
            (0..self.men.len()).rev().max_by_key(|&at| (self.men[at].is_fit(), self.men[at].experience));
        if let Some(heir) = heir.filter(|_| has_lost_its_captain) {
            self.men[..=heir].rotate_right(1);
            self.men[0].is_unpaid = false;
            self.men[0].deeds.push("Became captain.".to_owned());
            lines.push(format!("{} became captain.", self.men[0].name));
        }
    }

    /// Pays first those who are already owed, and then the rest in the order of the roll.
    fn pay_wages(&mut self, lines: &mut Vec<String>) {
        let mut men: Vec<_> =
            self.men.iter_mut().skip(1).filter(|man| !matches!(man.condition, Condition::Held(_))).collect();
        men.sort_by_key(|man| !man.is_unpaid);
        let (before, mut owed) = (self.purse, Vec::new());
        for man in men {
            match self.purse.checked_sub(man.wage()) {
                Some(left) => (self.purse, man.is_unpaid) = (left, false),
                None if man.is_unpaid => {
                    man.condition = Condition::Gone;
                    man.deeds.push("Left for want of pay.".to_owned());
                    lines.push(format!("{} left for want of pay.", man.name));
                }
                None => {
                    man.is_unpaid = true;
                    owed.push(man.name.clone());
                }
            }
        }
        lines.push(format!("Pay took {}, which left {}.", crowns(before - self.purse), self.purse));
        lines.extend(
            (!owed.is_empty())
                .then(|| format!("Unpaid, and leaving if it happens again: {}.", list_with_and(&owed))),
        );
    }
}

impl Campaign {
    /// Applies the result of the battle for the job that was taken, which ends that job.
    pub fn settle(&mut self, game: &Game, keeps_a_picture: bool) -> Result<(), String> {
        let table = game.table();
        let winner = table.progress.outcome.ok_or("the battle is not over")?.winner;
        let engagement = self.engagement.take().ok_or("no job has been taken")?;
        let position = keeps_a_picture.then(|| chronicle::height_of(game)).flatten();
        let is_last = engagement.job.kind == JobKind::LastBattle;
        // A drawn last battle goes to the band that has had fewer defeats, and then to the rival.
        let steadier = if self.bands[Side::Red].defeats() < self.bands[Side::Blue].defeats() {
            Side::Red
        } else {
            Side::Blue
        };
        let winner = winner.or(is_last.then_some(steadier));
        for side in Side::BOTH.into_iter().filter(|&side| is_last || side == engagement.side) {
            let outcome = match winner {
                Some(winner) if winner == side => Outcome::Won,
                _ if withdrawal::edge_sought(table, side).is_some() => Outcome::Withdrew,
                Some(_) => Outcome::Lost,
                None => Outcome::Drawn,
            };
            let job = if is_last { self.bands[side].offers[0].clone() } else { engagement.job.clone() };
            let mut lines =
                self.count_the_cost(side, game, &job.place, matches!(outcome, Outcome::Won | Outcome::Drawn));
            let fallen =
                table.starting_units(side.other()).filter(|unit| unit.morale.fate == Some(Fate::Destroyed));
            let loot = if outcome == Outcome::Won && !is_last { LOOT * fallen.count() as u32 } else { 0 };
            self.bands[side].strike_off(&mut lines);
            self.close(side, Chapter { job, outcome, lines, position: position.clone() }, loot);
        }
        self.winner = self.winner.or(winner.filter(|_| is_last));
        Ok(())
    }

    /// Applies each man's part in a battle. Returns what there is to tell. Men with the same story share a sentence.
    fn count_the_cost(&mut self, side: Side, game: &Game, place: &str, holds_the_field: bool) -> Vec<String> {
        let (mut dice, has_heroes) = (self.dice(side, ("wounds", game.seed())), self.file.heroes);
        let band = &mut self.bands[side];
        let mut parts = fates::of(game, side, band.fit().count(), &mut dice).into_iter();
        let (mut lines, mut alike): (_, Vec<(String, Vec<String>)>) = (Vec::new(), Vec::new());
        for man in &mut band.men {
            let Some(part) = man.is_fit().then(|| parts.next()).flatten() else {
                lines.extend(man.wait());
                continue;
            };
            let deeds = man.take_part(&part, holds_the_field, has_heroes, &mut dice);
            let Some(words) = man.record(place, &deeds) else { continue };
            match alike.iter_mut().find(|other| other.0 == words) {
                Some(other) => other.1.push(man.name.clone()),
                None => alike.push((words, vec![man.name.clone()])),
            }
        }
        let sentence = |(words, names): (String, Vec<String>)| {
            format!("{}{} {words}.", list_with_and(&names), if names.len() > 1 { " each" } else { "" })
        };
        alike.into_iter().map(sentence).chain(lines).collect()
    }

    /// Does a job's accounts, records it, and moves the band on.
    pub(super) fn close(&mut self, side: Side, mut chapter: Chapter, loot: u32) {
        let (band, lines) = (&mut self.bands[side], &mut chapter.lines);
        let is_last = chapter.job.kind == JobKind::LastBattle;
        if !is_last {
            let reward = match chapter.outcome {
                Outcome::Won => chapter.job.reward,
                Outcome::Drawn => chapter.job.reward / 2,
                Outcome::Lost | Outcome::Withdrew => 0,
            };
            band.purse += reward + loot;
            lines.push(match (reward, loot) {
                (0, 0) => "There was no reward.".to_owned(),
                (_, 0) => format!("The reward was {}.", crowns(reward)),
                _ => format!("The reward was {}, and the loot {loot}.", crowns(reward)),
            });
            band.pay_wages(lines);
            band.strike_off(lines);
        }
        let defeats = band.defeats() + u32::from(chapter.is_a_defeat());
        let (is_a_detour, may_break_up) =
            (chapter.is_a_defeat() && defeats <= DETOURS, side == Side::Red || self.is_human(side));
        let breaks_up = defeats >= LAST_DEFEAT && may_break_up && !is_last;
        if breaks_up {
            chapter
                .lines
                .push(format!("After {LAST_DEFEAT} defeats nobody would hire the band, and it broke up."));
            self.winner = Some(side.other());
        } else if !is_last {
            chapter.lines.extend(self.take_volunteers(side));
            chapter.lines.extend(is_a_detour.then(|| {
                "The band was driven off its road, and had to find other work before it could go on."
                    .to_owned()
            }));
        }
        let band = &mut self.bands[side];
        band.stage += usize::from(!chapter.job.is_a_detour);
        band.chapters.push(chapter);
        band.has_news = true;
        self.bands[side].offers =
            if is_last || breaks_up { Vec::new() } else { self.offers(side, is_a_detour) };
        if Side::BOTH.into_iter().all(|side| self.is_at_the_end(side)) {
            self.gather_for_the_last_battle();
        }
    }

    /// Wounds heal, and a band that is far the weaker is lent men, so that the last battle is a contest.
    fn gather_for_the_last_battle(&mut self) {
        let hurt = self
            .bands
            .iter_mut()
            .flat_map(|band| &mut band.men)
            .filter(|man| matches!(man.condition, Condition::Hurt(_)));
        hurt.for_each(|man| man.condition = Condition::Fit);
        for side in Side::BOTH {
            let (before, usual) = (self.bands[side].men.len(), self.file.usual_men(side).unwrap_or_default());
            for gear in usual.into_iter().cycle().take(MOST_MEN - before) {
                if self.strength(side) >= LEAST_SHARE * self.strength(side.other()) {
                    break;
                }
                self.bands[side].enroll(&self.file, gear, self.seed);
            }
            let band = &mut self.bands[side];
            let lent: Vec<_> = band.men[before..].iter().map(|man| man.name.clone()).collect();
            if let Some(chapter) = band.chapters.last_mut().filter(|_| !lent.is_empty()) {
                chapter.lines.push(format!(
                    "For the last battle, the other band's enemies sent {}.",
                    list_with_and(&lent)
                ));
            }
        }
    }

    /// Brings a band up to the fewest fit men that can march. In a full band, the lightly hurt turn out instead.
    fn take_volunteers(&mut self, side: Side) -> Option<String> {
        let (band, gear) = (&mut self.bands[side], Gear::of(self.file.trades.first()?).ok()?);
        let mut names = Vec::new();
        while band.fit().count() < FEWEST_FIT {
            let at = if band.men.len() < MOST_MEN {
                band.enroll(&self.file, gear.clone(), self.seed);
                band.men.len() - 1
            } else {
                let hurt = band.men.iter().position(|man| matches!(man.condition, Condition::Hurt(_)));
                hurt.or(band.men.iter().position(|man| !man.is_fit()))?
            };
            band.men[at].condition = Condition::Fit;
            names.push(band.men[at].name.clone());
        }
        (!names.is_empty())
            .then(|| format!("These came forward to fill the ranks: {}.", list_with_and(&names)))
    }
}
