//! The Road tab: the map, and a card for each job on offer.

use bevy_egui::egui::{Image, TextureHandle};

use super::CampaignScreen;
use super::background::EstimateRisk;
use crate::campaign::computer::{Risk, TRIALS};
use crate::campaign::{Band, Campaign, Condition, Job, JobKind, LAST_DEFEAT, Man, crowns, map};
use crate::rules::man_to_man::BodyArmor;
use crate::ui::jobs::Running;
use crate::ui::prelude::*;
use crate::ui::table::texture_of;

const PANEL: f32 = 384.0;

/// What a map is drawn for: the chooser, the jobs done, the bands' names and the pixels across.
type MapKey = (Option<Side>, [usize; 2], String, u32);

#[derive(Default)]
pub struct Road {
    map: Option<(MapKey, TextureHandle)>,
    /// The band that `offers` were made for.
    band: Option<Band>,
    offers: Vec<Offer>,
}

struct Offer {
    /// Who will be met there, or why the battle cannot be made.
    enemy: Result<String, String>,
    estimating: Option<Running<EstimateRisk>>,
    risk: Option<Result<Risk, String>>,
}

/// Such as "There are 9 of them (2 with missiles, 1 in plate)."
fn describe(scenario: &Scenario, side: Side) -> String {
    let men: Vec<_> = scenario.army(side).filter_map(|unit| Some((unit, unit.single.as_ref()?))).collect();
    if men.is_empty() {
        return format!("{} figures in all.", scenario.army(side).map(|unit| unit.figures).sum::<u32>());
    }
    let kinds = [
        (men.iter().filter(|man| man.1.missile.is_some()).count(), "with missiles"),
        (men.iter().filter(|man| man.1.man.body_armor >= BodyArmor::Plate).count(), "in plate"),
        (men.iter().filter(|man| man.1.man.mount.is_some()).count(), "mounted"),
        (men.iter().filter(|man| man.0.troop.fantastic().is_some()).count(), "worth several men"),
    ];
    let kinds = kinds.into_iter().filter(|kind| kind.0 > 0).map(|(number, what)| format!("{number} {what}"));
    match list(kinds, ", ") {
        none if none.is_empty() => format!("There are {} of them.", men.len()),
        kinds => format!("There are {} of them ({kinds}).", men.len()),
    }
}

impl Offer {
    fn of(campaign: &Campaign, side: Side, (at, job): (usize, &Job)) -> Self {
        let band = &campaign.bands[side];
        let enemy = match (band.why_not_march(), job.kind) {
            (Some(why), _) => Err(why),
            (_, JobKind::Tourney) => {
                Ok(band.champion().map_or(String::new(), |man| format!("{} would ride.", man.name)))
            }
            _ => campaign.scenario(side, job).map(|scenario| describe(&scenario, side.other())),
        };
        let is_a_battle = enemy.is_ok() && job.kind != JobKind::Tourney;
        Self {
            estimating: is_a_battle.then(|| Running::start(EstimateRisk(campaign.clone(), side, at))),
            enemy,
            risk: None,
        }
    }

    fn show_risk(&mut self, ui: &mut Ui, job: &Job) {
        if let Some(risk) = self.estimating.as_mut().and_then(Running::poll) {
            (self.risk, self.estimating) = (Some(risk), None);
        }
        match &self.risk {
            _ if job.kind == JobKind::Tourney => widgets::bar(ui, "An even chance", 0.5, theme::GOLD, "50%"),
            Some(Ok(Risk { wins, fallen })) => {
                let share = f64::from(*wins) / f64::from(TRIALS);
                let color = if share < 0.5 { theme::WARNING } else { theme::GOLD };
                let fallen = f64::from(*fallen) / f64::from(TRIALS);
                let words = format!("Won {wins} of {TRIALS}; {fallen:.1} men fell");
                widgets::bar(ui, &words, share, color, &percent(share));
            }
            Some(Err(cause)) => forms::warning(ui, cause),
            None if self.estimating.is_some() => {
                widgets::bar(ui, "Weighing the risk…", 0.0, theme::GOLD, "");
                ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
            }
            None => {}
        }
    }

    /// Returns whether the job is taken, and whether the pointer is on its card.
    fn card(&mut self, ui: &mut Ui, job: &Job, key: Key) -> (bool, bool) {
        let mut is_taken = false;
        let card = widgets::card(ui, theme::GOLD, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.truncated(theme::heading(job.title(), 17.0));
            ui.label(
                RichText::new(format!("{} {}", job.task(), self.enemy.as_deref().unwrap_or_default()))
                    .size(13.5),
            );
            self.show_risk(ui, job);
            ui.horizontal(|ui| {
                let reward = (job.kind != JobKind::LastBattle).then(|| crowns(job.reward));
                ui.label(theme::strong(reward.unwrap_or_default(), 15.0).color(theme::GOLD));
                let march =
                    Button::new("March").about(&job.title()).key(key).fill(theme::GOLD).size(120.0, 28.0);
                let why_not = self.enemy.as_ref().err().map(|cause| forms::sentence(cause));
                is_taken = ui.right_to_left(|ui| march.disabled(why_not).show(ui));
            });
        });
        (is_taken, card.contains_pointer())
    }
}

/// What the player should know before he marches.
fn reminders(campaign: &Campaign, side: Side) -> Vec<String> {
    let band = &campaign.bands[side];
    let held = band.men.iter().filter(|man| matches!(man.condition, Condition::Held(_))).map(|man| &man.name);
    let held = Some(list(held, ", ")).filter(|names| !names.is_empty());
    let is_short = band.purse < band.wages() && !campaign.is_at_the_end(side);
    let is_ill_armed = |man: &&Man| man.gear.armor < BodyArmor::Chain && man.gear.missile.is_none();
    let lacks_gear = 3 * band.fit().filter(is_ill_armed).count() > 2 * band.fit().count()
        && band.why_not_march().is_none();
    let reminders = [
        band.why_not_march(),
        held.map(|names| format!("held to ransom: {names}")),
        lacks_gear.then(|| {
            "most of the men have neither chain nor a missile weapon, and numbers alone seldom win".to_owned()
        }),
        is_short.then(|| "without a reward, the purse cannot meet the next pay".to_owned()),
        (band.defeats() + 1 == LAST_DEFEAT).then(|| "one more defeat will break the band up".to_owned()),
    ];
    reminders.into_iter().flatten().collect()
}

impl Road {
    /// Returns where the map is on the screen.
    fn draw_map(&mut self, ui: &Ui, room: Rect, campaign: &Campaign, chooser: Option<Side>) -> Rect {
        let size = vec2(map::SIZE.x as f32, map::SIZE.y as f32);
        let scale = (room.size() / size).min_elem();
        let rect = Rect::from_center_size(room.center(), size * scale);
        let names = list(campaign.bands.iter().map(|band| &band.name), "\n");
        let wanted = (
            chooser,
            campaign.bands.each_ref().map(|band| band.chapters.len()),
            names,
            (rect.width() * ui.pixels_per_point()) as u32,
        );
        self.map.take_if(|drawn| drawn.0 != wanted);
        let (_, texture) = self.map.get_or_insert_with(|| {
            (
                wanted,
                texture_of(ui.ctx(), map::draw(campaign, chooser).pixels(scale * ui.pixels_per_point()).ok()),
            )
        });
        Image::new(&*texture).corner_radius(8).paint_at(ui, rect);
        rect
    }
}

impl CampaignScreen {
    pub(super) fn road_tab(&mut self, ui: &mut Ui, body: Rect, side: Side) {
        let (room, panel) = body.split_left_right_at_x(body.right() - PANEL);
        let chooser = self.why_wait().is_none().then_some(side);
        let map = self.road.draw_map(ui, room.with_max_x(room.right() - 16.0), &self.campaign, chooser);
        let pointed = widgets::column(ui, "jobs", panel, |ui| match chooser {
            Some(side) => self.offers(ui, side),
            None => {
                let other = self.campaign.bands[side.other()].name_in_a_sentence();
                ui.title(
                    self.campaign
                        .winner
                        .map_or(format!("Waiting for {other}…"), |_| self.campaign.standing()),
                    19.0,
                );
                None
            }
        });
        if let Some(job) = pointed.and_then(|at| self.campaign.bands[side].offers.get(at)) {
            let (at, scale) = (map::place(&self.campaign, side, job), map.width() / map::SIZE.x as f32);
            ui.painter().circle_stroke(
                map.min + vec2(at.x as f32, at.y as f32) * scale,
                18.0 * scale,
                (3.0, theme::side(side)),
            );
        }
    }

    /// Returns the offer that the pointer is on.
    fn offers(&mut self, ui: &mut Ui, side: Side) -> Option<usize> {
        let (campaign, road) = (&self.campaign, &mut self.road);
        let band = &campaign.bands[side];
        if road
            .band
            .as_ref()
            .is_none_or(|made_for| (&made_for.men, &made_for.offers) != (&band.men, &band.offers))
        {
            road.offers =
                band.offers.iter().enumerate().map(|offer| Offer::of(campaign, side, offer)).collect();
            road.band = Some(band.clone());
        }
        ui.label(format!("{} of {} men are fit to march.", band.fit().count(), band.men.len()));
        reminders(campaign, side).iter().for_each(|reminder| forms::warning(ui, reminder));
        let (mut taken, mut pointed) = (None, None);
        for (at, (offer, job)) in road.offers.iter_mut().zip(&band.offers).enumerate() {
            let (is_taken, is_pointed_at) = offer.card(ui, job, widgets::DIGITS[at]);
            (taken, pointed) = (taken.or(is_taken.then_some(at)), pointed.or(is_pointed_at.then_some(at)));
        }
        ui.small_note(
            "Each risk is from trial battles with these men, a captain on each side, and other dice.",
        );
        self.spend_button(ui, side);
        if let Some(at) = taken {
            let taken = self.campaign.take_job(side, at);
            self.refuse(taken);
        }
        pointed
    }
}
