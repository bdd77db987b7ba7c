//! A campaign in the window.

use super::*;
use crate::campaign::gear::Gear;
use crate::campaign::tests::{fought, raised, take};
use crate::campaign::{Campaign, JobKind, Outcome};
use crate::ui::screens::campaign::CampaignScreen;
use crate::ui::screens::campaign::opening::Opening;

impl Window {
    fn in_campaign(campaign: Campaign, battle: Option<Game>) -> Self {
        Self::at(Go::Campaign(Box::new(Opening { campaign, battle, kept_at: None })))
    }

    fn campaign(&self) -> &Campaign {
        &self.get::<CampaignScreen>().campaign
    }

    /// Closed with no chance to save, and opened again.
    fn after_a_kill(self) -> Self {
        let Self { harness, saves } = self;
        drop(harness);
        Self::in_folder(saves, Go::Title)
    }

    fn reach_reds_move(&mut self) -> &mut Self {
        while self.session().decision().is_some_and(|it| it.question != Question::Move) {
            self.key(Key::Enter);
        }
        self
    }
}

fn at_the_end_of_a_battle(players: [PlayerKind; 2], may_replay: bool) -> Window {
    let mut campaign = raised("free-company", 1, players);
    campaign.may_replay = may_replay;
    take(&mut campaign, JobKind::Hunt);
    let game = fought(&campaign);
    Window::in_campaign(campaign, Some(game))
}

#[test]
fn the_first_fight_is_two_clicks_from_the_title_and_can_be_left_and_given_up() {
    let mut window = Window::open();
    window.press("Campaign").press("The Free Company: March to the first fight").reach_reds_move();
    assert_eq!(window.unit(0).name(), "Sir Hugh");
    let events = window.session().game.events().to_vec();
    let mut window = window.reopened();
    assert_eq!(window.press("Continue").session().game.events(), events);
    window.press("Withdraw").press("Give up the field?").press("On with the campaign");
    assert_eq!(window.campaign().bands[Side::Red].chapters[0].outcome, Outcome::Withdrew);
    assert!(window.shows("driven off its road"));
    assert_eq!(
        (window.folder().list().len(), crate::ui::saves::files_in(&[window.folder().campaign_saves()]).len()),
        (0, 1)
    );
}

#[test]
fn a_result_is_applied_once_whenever_the_program_is_after_a_kill() {
    let mut window = at_the_end_of_a_battle(PlayerKind::SOLO, false).after_a_kill();
    let events = window.press("Continue").session().game.events().len();
    assert_eq!(window.press("Fight it again").session().game.events().len(), events);
    let band = window.press("On with the campaign").campaign().bands[Side::Red].clone();
    let mut window = window.after_a_kill();
    assert_eq!((&window.press("Continue").campaign().bands[Side::Red], band.chapters.len()), (&band, 1));
    window.until(|window| window.campaign().bands[Side::Blue].chapters.len() == 1);
}

#[test]
fn a_battle_is_fought_again_with_new_dice_if_the_campaign_allows_it() {
    let mut window = at_the_end_of_a_battle(PlayerKind::SOLO, true);
    let seed = window.session().game.seed();
    let session = window.press("Fight it again").session();
    assert!(session.game.seed() != seed && !session.is_over());
    assert_eq!(session.campaign().unwrap().bands[Side::Red].chapters, []);
}

#[test]
fn two_players_take_turns_with_their_bands() {
    let mut window = at_the_end_of_a_battle(HOTSEAT, true);
    assert!(window.press("On with the campaign").press("Go on").shows("The Black Lances"));
    assert_eq!(window.key(Key::Num1).session().players, [PlayerKind::Captain, PlayerKind::Human]);
}

#[test]
fn two_players_meet_in_the_last_battle_and_its_result_ends_the_campaign() {
    let mut campaign = raised("free-company", 1, HOTSEAT);
    for side in Side::BOTH {
        campaign.bands[side].stage = campaign.file.road.len() - 1;
        campaign.take_job(side, 0).unwrap();
        campaign.settle(&fought(&campaign), false).unwrap();
    }
    while let Some(side) = campaign.to_move().filter(|&side| !campaign.is_at_the_end(side)) {
        campaign.take_job(side, 0).unwrap();
        campaign.settle(&fought(&campaign), false).unwrap();
    }
    let mut window = Window::in_campaign(campaign, None);
    window.press("Go on").press("Go on").key(Key::Num1);
    assert_eq!(window.screen(), Screen::Campaign, "the other band has yet to march");
    assert_eq!(window.key(Key::Num1).session().players, HOTSEAT);

    let campaign = window.session().campaign().unwrap().clone();
    let game = fought(&campaign);
    let winner = game.table().progress.outcome.unwrap().winner;
    let mut window = Window::in_campaign(campaign, Some(game));
    assert_eq!(window.press("On with the campaign").campaign().winner, winner);
    assert!(winner.is_some() && window.campaign().to_move().is_none());
}

#[test]
fn a_band_of_cheap_men_is_told_that_numbers_seldom_win() {
    let mut campaign = raised("free-company", 1, PlayerKind::SOLO);
    assert!(!Window::in_campaign(campaign.clone(), None).shows("numbers alone"));
    let cheapest = Gear::of(&campaign.file.trades[0]).unwrap();
    campaign.bands[Side::Red].men.iter_mut().skip(1).for_each(|man| man.gear = cheapest.clone());
    assert!(Window::in_campaign(campaign, None).shows("numbers alone"));
}

#[test]
fn a_band_is_raised_man_by_man_and_each_purchase_is_saved() {
    let mut window = Window::open();
    window
        .press("Campaign")
        .press("The Borderland: Raise my own band")
        .press("Hire: Dwarf, 26 crowns")
        .press("Hire: Spearman, 15 crowns");
    let mut window = window.after_a_kill();
    let band = &window.press("Continue").campaign().bands[Side::Red];
    assert_eq!((band.men.len(), band.purse), (3, 270 - 26 - 15));
    assert!(window.press("The road").shows("needs 8 fit men, and has 3"));
    assert!(
        window
            .press("The band")
            .press("Raise the usual band")
            .press("The road")
            .shows("10 of 10 men are fit")
    );
}

#[test]
fn a_tourney_keeps_each_ride_and_pays_only_a_winner() {
    let mut campaign = raised("free-company", 1, PlayerKind::SOLO);
    take(&mut campaign, JobKind::Tourney);
    let (purse, wages, reward) =
        (campaign.bands[0].purse, campaign.bands[0].wages(), campaign.bands[0].offers[0].reward);
    let mut window = Window::in_campaign(campaign, None);
    assert!(window.shows("Sir Hugh chooses"));
    while !window.campaign().tourney().0.is_over() {
        let after = window.press("Suggest").press("Ride").campaign().tourney();
        window = window.after_a_kill();
        assert_eq!(window.press("Continue").campaign().tourney(), after);
    }
    let has_won = window.campaign().tourney().0.winner() == Some(Side::Red);
    let band = &window.press("Back to the road").campaign().bands[Side::Red];
    assert_eq!(band.purse, purse + reward * u32::from(has_won) - wages);
}

#[test]
fn a_battle_can_be_left_to_the_captain() {
    let mut campaign = raised("free-company", 1, PlayerKind::SOLO);
    take(&mut campaign, JobKind::Hunt);
    let mut window = Window::in_campaign(campaign, None);
    assert!(window.reach_reds_move().press("Leave it to the captain").session().is_over());
    assert!(window.session().game.remarks().iter().any(|remark| remark.side == Side::Red));
}
