//! What differs in a battle that belongs to a campaign.

use super::Session;
use crate::campaign::Campaign;
use crate::ui::autosave::KeptAt;
use crate::ui::prelude::*;

impl Session {
    pub const NO_REPLAYS: &str = "In this campaign every result stands";

    /// From now on the battle is saved in the campaign's file.
    pub fn belong_to(&mut self, campaign: Campaign) {
        self.autosave.campaign = Some(Arc::new(campaign));
        self.autosave.outdate();
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        self.autosave.campaign.as_deref()
    }

    /// Whether the player may go back past a roll.
    pub fn may_replay(&self) -> bool {
        self.campaign().is_none_or(|campaign| campaign.may_replay)
    }

    /// Hands the file back, for the campaign to write to.
    pub fn stop_saving(&mut self) -> Option<KeptAt> {
        self.autosave.stop()
    }
}
