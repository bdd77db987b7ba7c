//! A campaign between its battles: the road, the band, the rival and the chronicle.

pub mod background;
mod man_page;
pub mod opening;
mod road;
mod roll;
pub mod start;
mod story;

use background::{MakeChronicle, PlayComputer};
use opening::Opening;

use super::joust::{Jousts, Tourney};
use crate::campaign::computer::Spending;
use crate::campaign::{Campaign, JobKind, crowns};
use crate::ui::autosave::KeptAt;
use crate::ui::export::Exporting;
use crate::ui::jobs::Running;
use crate::ui::prelude::*;

const HEADER: f32 = 62.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Road,
    Band,
    Rival,
    Chronicle,
}

#[derive(Resource)]
pub struct CampaignScreen {
    pub campaign: Campaign,
    /// The campaign as it was last saved.
    saved: Option<Campaign>,
    kept_at: Option<KeptAt>,
    /// The last attempt to save it failed.
    is_unsaved: bool,
    /// The player has been told that leaving would lose something.
    is_warned: bool,
    folder: Folder,
    tab: Tab,
    road: road::Road,
    roll: roll::Roll,
    /// A computer's band is taking its turn.
    computer: Option<Running<PlayComputer>>,
    tourney: Option<Tourney>,
    /// Why the last thing asked for was refused, or why the campaign is not saved.
    warning: Option<String>,
    /// Why the computer's turn failed. It is tried again when the campaign is next opened.
    fault: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<CampaignScreen>(Screen::Campaign).add_plugins(start::plugin);
    app.add_screen(Screen::Campaign, |screen: &mut CampaignScreen, page, client| {
        let seconds = page.ui.input(|input| input.unstable_dt.min(0.2)) * client.settings.speed;
        page.go = screen.show(&mut page.ui, seconds);
        page.is_busy = screen.tourney.as_ref().is_some_and(|tourney| tourney.jousts.is_riding());
    });
    let pass_on_sounds = |screen: Option<bevy::prelude::ResMut<CampaignScreen>>,
                          mut jousts: bevy::prelude::ResMut<Jousts>| {
        if let Some(tourney) = screen.and_then(|screen| screen.into_inner().tourney.as_mut()) {
            jousts.sounds.append(&mut tourney.jousts.sounds);
        }
    };
    app.add_systems(bevy::prelude::Update, pass_on_sounds);
}

impl CampaignScreen {
    pub fn new(Opening { campaign, kept_at, .. }: Opening, folder: Folder) -> Self {
        let is_short = campaign
            .to_move()
            .is_some_and(|side| campaign.bands[side].why_not_march().is_some() && campaign.is_human(side));
        Self {
            tab: if is_short { Tab::Band } else { Tab::Road },
            campaign,
            saved: None,
            is_unsaved: false,
            is_warned: false,
            kept_at,
            folder,
            road: road::Road::default(),
            roll: roll::Roll::default(),
            computer: None,
            tourney: None,
            warning: None,
            fault: None,
        }
    }

    /// The player whose band is shown: one who has news to read, or else the one whose turn it is.
    fn side(&self) -> Side {
        let campaign = &self.campaign;
        let has_news =
            Side::BOTH.into_iter().find(|&side| campaign.is_human(side) && campaign.bands[side].has_news);
        has_news.or(campaign.to_move().filter(|&side| campaign.is_human(side))).unwrap_or(Side::Red)
    }

    /// Why the band that is shown cannot spend or march now, if it cannot.
    fn why_wait(&self) -> Option<&'static str> {
        match self.campaign.to_move() {
            None => Some("The campaign is over"),
            Some(side) if side != self.side() || !self.campaign.is_human(side) => {
                Some("It is the other band's turn")
            }
            Some(_) => None,
        }
    }

    fn refuse(&mut self, result: Result<(), String>) {
        self.warning = result.err().map(|cause| forms::sentence(&cause));
    }

    /// Saves the campaign if it has changed.
    fn keep(&mut self) {
        if self.saved.as_ref() == Some(&self.campaign) {
            return;
        }
        self.saved = Some(self.campaign.clone());
        match opening::write(&self.campaign, &self.folder, self.kept_at.clone()) {
            Ok(kept_at) => (self.kept_at, self.is_unsaved) = (Some(kept_at), false),
            Err(error) => {
                (self.warning, self.is_unsaved) = (Some(format!("The campaign is not saved. {error}")), true)
            }
        }
    }

    fn let_the_computer_play(&mut self, ui: &Ui) {
        match self.computer.as_mut().and_then(Running::poll) {
            Some(Ok(mut played)) => {
                // The player may have read his news meanwhile.
                played.bands[Side::Red].has_news = self.campaign.bands[Side::Red].has_news;
                (self.campaign, self.computer) = (played, None);
            }
            Some(Err(cause)) => (self.fault, self.computer) = (Some(cause), None),
            None => {}
        }
        if self.fault.is_none() && self.campaign.to_move().is_some_and(|side| !self.campaign.is_human(side)) {
            self.computer.get_or_insert_with(|| Running::start(PlayComputer(self.campaign.clone())));
            ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL / 4);
        }
    }

    fn show_tourney(&mut self, ui: &mut Ui, seconds: f32) -> Option<Go> {
        let campaign = &mut self.campaign;
        let (side, title) = campaign.engagement.as_ref().map(|it| (it.side, it.job.title()))?;
        let tourney = self.tourney.get_or_insert_with(|| {
            let champion = campaign.bands[side].champion().map_or(String::new(), |man| man.name.clone());
            Tourney::resume(campaign.tourney(), champion, campaign.joust_seed())
        });
        let shown = tourney.show(ui, &title, seconds);
        shown.ride.into_iter().for_each(|ride| campaign.note_ride(ride));
        if shown.is_finished {
            self.tourney = None;
            let settled = self.campaign.settle_tourney();
            self.refuse(settled);
        }
        shown.is_left.then_some(Go::Title)
    }

    fn show(&mut self, ui: &mut Ui, seconds: f32) -> Option<Go> {
        self.let_the_computer_play(ui);
        let engagement = self.campaign.engagement.as_ref().filter(|it| self.campaign.is_human(it.side));
        let go = match engagement.map(|it| it.job.kind) {
            Some(JobKind::Tourney) => self.show_tourney(ui, seconds),
            _ => self.lay_out(ui),
        };
        let is_leaving = matches!(go, Some(Go::Title));
        self.saved.take_if(|_| is_leaving && self.is_unsaved);
        self.keep();
        if is_leaving && self.is_unsaved && !std::mem::replace(&mut self.is_warned, true) {
            self.warning.iter_mut().for_each(|it| {
                it.push_str("\nExport it from the Chronicle tab, or press Back again to leave anyway.")
            });
            return None;
        }
        if let Some(warning) = self
            .fault
            .as_ref()
            .map(|cause| format!("The rival cannot go on: {cause}"))
            .or(self.warning.clone())
        {
            widgets::banner(
                ui,
                warning,
                Align2::CENTER_BOTTOM,
                ui.max_rect().center_bottom() - vec2(0.0, 20.0),
                900.0,
                theme::WARNING,
            );
        }
        let opening =
            || Opening { campaign: self.campaign.clone(), battle: None, kept_at: self.kept_at.clone() };
        go.or_else(|| opening::players_in_battle(&self.campaign).map(|_| Go::Campaign(Box::new(opening()))))
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Option<Go> {
        let (side, page) = (self.side(), ui.max_rect().shrink2(vec2(18.0, 0.0)));
        let (header, body) = page.split_top_bottom_at_y(page.top() + HEADER);
        let body = body.with_max_y(body.bottom() - 14.0);
        let has_news = self.campaign.bands[side].has_news;
        if ui.input(|input| input.pointer.any_pressed()) {
            self.warning = None;
        }
        let under = &mut widgets::under(ui, has_news);
        let back = widgets::header(under, header, |ui| self.header(ui, side));
        let go = match self.tab {
            Tab::Road => {
                self.road_tab(under, body, side);
                None
            }
            Tab::Band | Tab::Rival => {
                self.roll_tab(under, body, if self.tab == Tab::Band { side } else { side.other() });
                None
            }
            Tab::Chronicle => story::chronicle(under, body, &self.campaign, side).then(|| self.export(side)),
        };
        if has_news && story::news(ui, &self.campaign, side) {
            self.campaign.bands[side].has_news = false;
            self.tab = if self.campaign.winner.is_some() { Tab::Chronicle } else { Tab::Road };
        }
        go.or(back.then_some(Go::Title))
    }

    fn export(&self, side: Side) -> Go {
        let title = self.campaign.bands[side].name.clone();
        Go::Export(Exporting::chronicle(title, MakeChronicle(self.campaign.clone(), side)))
    }

    fn header(&mut self, ui: &mut Ui, side: Side) {
        ui.right_to_left(|ui| {
            let tabs = [
                ("Chronicle", Key::C, Tab::Chronicle),
                ("The rival", Key::V, Tab::Rival),
                ("The band", Key::B, Tab::Band),
                ("The road", Key::R, Tab::Road),
            ];
            for (label, key, tab) in tabs {
                if Button::new(label).key(key).selected(self.tab == tab).width(118.0).show(ui) {
                    self.tab = tab;
                }
            }
            let band = &self.campaign.bands[side];
            ui.add_space(14.0);
            ui.note(format!("pay {} a job", band.wages()));
            ui.label(theme::strong(crowns(band.purse), 17.0).color(theme::GOLD));
            let name =
                theme::heading(&band.name, 24.0).color(theme::side(side).lerp_to_gamma(theme::TEXT, 0.45));
            ui.left_to_right(|ui| ui.truncated(name));
        });
    }

    fn spend_button(&mut self, ui: &mut Ui, side: Side) {
        let tip = "Ransoms prisoners, and buys men and armor. It keeps back the next pay.";
        let button = Button::new("Spend for me").key(Key::S).tip(tip).width(ui.available_width());
        if button.disabled(self.why_wait()).show(ui) {
            let before = self.campaign.bands[side].clone();
            self.campaign.spend(side, Spending::Mixed);
            crate::ui::notice::post(ui.ctx(), story::purchases(&before, &self.campaign.bands[side]));
        }
    }
}
