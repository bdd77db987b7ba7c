//! A campaign on its way between the screens, and its file.

use crate::campaign::save::Save;
use crate::campaign::{Campaign, JobKind};

use crate::ui::autosave::{KeptAt, own_file};
use crate::ui::prelude::*;

pub struct Opening {
    pub campaign: Campaign,
    /// The battle in progress, if it has begun.
    pub battle: Option<Game>,
    pub kept_at: Option<KeptAt>,
}

impl Go {
    pub fn saved_campaign(Save { campaign, battle, stamp }: Save, path: Option<PathBuf>) -> Self {
        Self::Campaign(Box::new(Opening { campaign, battle, kept_at: path.map(|path| (path, stamp)) }))
    }
}

/// The players of the battle that the campaign is in, if it is one for the window.
pub fn players_in_battle(campaign: &Campaign) -> Option<[PlayerKind; 2]> {
    let engagement = campaign.engagement.as_ref().filter(|it| it.job.kind != JobKind::Tourney)?;
    Some(campaign.players_of(engagement.side, &engagement.job))
        .filter(|players| players.contains(&PlayerKind::Human))
}

/// Saves a campaign that has no battle in progress.
pub fn write(campaign: &Campaign, folder: &Folder, kept_at: Option<KeptAt>) -> Result<KeptAt, FileError> {
    let path = own_file(kept_at).unwrap_or_else(|| folder.new_campaign_save(campaign));
    campaign.write(None, &path).map(|stamp| (path, stamp))
}

/// The campaign that a battle belongs to, after `change`. The battle is no longer saved with it.
fn leave_battle(
    session: &mut Session,
    change: impl FnOnce(&mut Campaign, &Game) -> Result<(), String>,
) -> Option<Go> {
    let mut campaign = session.campaign()?.clone();
    if let Err(cause) = change(&mut campaign, &session.game) {
        session.tell(forms::sentence(&cause));
        return None;
    }
    Some(Go::Campaign(Box::new(Opening { campaign, battle: None, kept_at: session.stop_saving() })))
}

/// The buttons that end a campaign's battle.
pub fn result_buttons(ui: &mut Ui, session: &mut Session) -> Option<Go> {
    let may_replay = session.may_replay();
    if Button::new("On with the campaign").primary().show(ui) {
        return leave_battle(session, |campaign, game| campaign.settle(game, true));
    }
    let again =
        Button::new("Fight it again").key(Key::A).disabled_if(!may_replay, Session::NO_REPLAYS).show(ui);
    let count_a_replay = |campaign: &mut Campaign, _: &Game| {
        campaign.engagement.iter_mut().for_each(|engagement| engagement.replays += 1);
        Ok(())
    };
    again.then(|| leave_battle(session, count_a_replay)).flatten()
}
