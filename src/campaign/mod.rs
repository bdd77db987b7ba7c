//! A campaign: two rival bands of named men, each on its own road to a last battle with the other. Its rules are ours.
//! It makes scenarios and reads their results, and `battle` knows nothing of it.

mod aftermath;
mod band;
mod battles;
pub mod chronicle;
pub mod computer;
mod fates;
mod file;
pub mod gear;
mod job;
mod man;
pub mod map;
pub mod save;
pub mod stock;
#[cfg(test)]
pub mod tests;
mod tourney;

pub use aftermath::{Chapter, Outcome};
pub use band::{Band, MOST_MEN};
pub use file::CampaignFile;
pub use job::{Job, JobKind};
pub use man::{Condition, Man};
use prelude::*;

/// Imports shared by the files of this folder.
mod prelude {
    pub use serde::{Deserialize, Serialize};

    pub use super::gear::Gear;
    pub use super::{Band, Campaign, CampaignFile, Chapter, Condition, Job, JobKind, Man, Outcome, crowns};
    pub use crate::ai::PlayerKind;
    pub use crate::geometry::Vector;
    pub use crate::record::Game;
    pub use crate::rules::{Rulebook, names};
    pub use crate::scenario::source::{FileError, Source};
    pub use crate::scenario::{
        ArmyFile, FigureFile, Recruit, Scale, Scenario, ScenarioFile, Side, Validator,
    };
    pub use crate::scene::working::{count, list, list_with_and};
    pub use crate::setup::random::{Purpose, Random};
}

/// Such as "1 crown" or "20 crowns".
pub fn crowns(amount: u32) -> String {
    count(amount, "crown", "crowns")
}

/// A player's band breaks up at this defeat.
pub const LAST_DEFEAT: u32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub file: CampaignFile,
    pub seed: u64,
    /// The names of the band's player and the rival's.
    players: [String; 2],
    pub may_replay: bool,
    /// The band is Red, and the rival Blue.
    pub bands: [Band; 2],
    /// The job that has been taken, until its result is applied.
    pub engagement: Option<Engagement>,
    pub winner: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engagement {
    pub side: Side,
    pub job: Job,
    /// How many times the battle has been begun afresh.
    pub replays: u32,
    /// In a tourney, the champion's choice and his opponent's for each ride so far.
    rides: Vec<[String; 2]>,
}

impl Campaign {
    /// The bands have their leaders and their purses, and no other men. `file` must have been validated.
    pub fn begin(file: CampaignFile, seed: u64, players: [PlayerKind; 2], may_replay: bool) -> Self {
        let bands = Side::BOTH.map(|side| Band::new(&file, side));
        let players = players.map(|player| player.name().to_owned());
        let mut campaign = Self { file, seed, players, may_replay, bands, engagement: None, winner: None };
        for side in Side::BOTH {
            campaign.bands[side].offers = campaign.offers(side, false);
        }
        campaign
    }

    pub fn players(&self) -> [PlayerKind; 2] {
        PlayerKind::pair(&self.players)
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.players()[side] == PlayerKind::Human
    }

    /// Dice for one purpose, which are the same until the band has done another job.
    fn dice(&self, side: Side, purpose: impl std::hash::Hash) -> Random {
        let key = (self.seed, side, self.bands[side].chapters.len(), purpose);
        Random::new(crate::hash::portable_hash(key), Purpose::Campaign)
    }

    /// Whether the band's next job is the last battle.
    pub fn is_at_the_end(&self, side: Side) -> bool {
        self.bands[side].offers.iter().any(|job| job.kind == JobKind::LastBattle)
    }

    /// The side whose band must act. A computer gets ready for the last battle first, so that a player sees its band.
    pub fn to_move(&self) -> Option<Side> {
        let order = |&side: &Side| {
            let is_at_the_end = self.is_at_the_end(side);
            (is_at_the_end, is_at_the_end && self.is_human(side), self.bands[side].chapters.len())
        };
        let next = Side::BOTH.into_iter().filter(|&side| !self.bands[side].is_ready).min_by_key(order);
        self.engagement.as_ref().map(|it| it.side).or(next).filter(|_| self.winner.is_none())
    }

    /// Takes one of a band's offers. The last battle begins only when both have taken it.
    pub fn take_job(&mut self, side: Side, offer: usize) -> Result<(), String> {
        if self.engagement.is_some() || self.to_move() != Some(side) {
            return Err("it is not this band's turn".to_owned());
        }
        let band = &mut self.bands[side];
        band.why_not_march().map_or(Ok(()), Err)?;
        let job = band.offers.get(offer).ok_or("there is no such job")?.clone();
        (band.is_ready, band.has_news) = (job.kind == JobKind::LastBattle, false);
        if !band.is_ready || self.bands[side.other()].is_ready {
            self.engagement = Some(Engagement { side, job, replays: 0, rides: Vec::new() });
        }
        Ok(())
    }

    /// Gives back a job whose battle cannot be made.
    pub fn put_off_the_job(&mut self) {
        if let Some(engagement) = self.engagement.take() {
            self.bands[engagement.side].is_ready = false;
        }
    }

    /// The battles that a band has fought.
    pub fn battles(&self, side: Side) -> usize {
        self.bands[side].chapters.iter().filter(|it| it.job.kind != JobKind::Tourney).count()
    }

    /// How it ended, or how far it has got.
    pub fn standing(&self) -> String {
        match self.winner {
            Some(side) => format!("Won by {}", self.bands[side].name_in_a_sentence()),
            None => {
                let band = &self.bands[Side::Red];
                format!(
                    "{}, {}, at job {}",
                    band.name,
                    count(band.men.len() as u32, "man", "men"),
                    band.chapters.len() + 1
                )
            }
        }
    }
}
