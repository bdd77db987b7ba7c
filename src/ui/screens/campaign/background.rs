//! A campaign's long work.

use serde::{Deserialize, Serialize};

use crate::campaign::computer::{Risk, Spending};
use crate::campaign::{Campaign, chronicle};
use crate::ui::jobs::{Job, Progress};
use crate::ui::prelude::*;

/// Plays a computer's band until it is a player's turn.
#[derive(Serialize, Deserialize)]
pub struct PlayComputer(pub Campaign);

impl Job for PlayComputer {
    type Output = Campaign;
    const BLOCKS: bool = true;

    fn run(mut self, _: Progress) -> Result<Campaign, String> {
        while let Some(side) = self.0.to_move().filter(|&side| !self.0.is_human(side))
            && super::opening::players_in_battle(&self.0).is_none()
        {
            self.0.play_turn(side, Spending::Mixed, false)?;
        }
        Ok(self.0)
    }
}

/// Estimates the risk of one of a band's offers.
#[derive(Serialize, Deserialize)]
pub struct EstimateRisk(pub Campaign, pub Side, pub usize);

impl Job for EstimateRisk {
    type Output = Risk;

    fn run(self, progress: Progress) -> Result<Risk, String> {
        let Self(campaign, side, offer) = self;
        campaign.risk(side, &campaign.bands[side].offers[offer], || progress(0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeChronicle(pub Campaign, pub Side);

impl Job for MakeChronicle {
    type Output = String;

    fn run(self, _: Progress) -> Result<String, String> {
        chronicle::page(&self.0, self.1).map_err(|error| error.to_string())
    }
}
