//! The Band and Rival tabs: the roll of men, one man's page, and the men who can be hired.

use super::{CampaignScreen, man_page};
use crate::campaign::gear::Gear;
use crate::campaign::{Band, Campaign, MOST_MEN, Man, crowns};
use crate::ui::prelude::*;
use crate::ui::table::portrait;

const LIST: f32 = 392.0;
const MARKET: f32 = 330.0;
const ROW: f32 = 46.0;

#[derive(Default)]
pub struct Roll {
    /// A place among the men, and then the former men.
    pub selected: usize,
    /// The selected man's name and the band's, as they are being typed.
    pub name: String,
    band_name: String,
    /// The band whose men are drawn up in the view, for their pictures.
    parade: Option<(Band, View)>,
    pub is_confirming: bool,
}

fn everyone(band: &Band) -> impl Iterator<Item = &Man> {
    band.men.iter().chain(&band.former)
}

fn parade(band: &Band) -> View {
    let mut file = ScenarioFile::blank("", Vector::splat(200.0), 1);
    file.army_mut(band.side).figures = (0..)
        .zip(everyone(band))
        .map(|(at, man)| crate::scenario::FigureFile {
            at: Some((f64::from(4 + at % 40 * 4), f64::from(4 + at / 40 * 4))),
            facing: Some(0.0),
            ..man.figure(at == 0)
        })
        .collect();
    opening(Validator::of(file, Rulebook::stock(), Scale::Skirmish).scenario)
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, man: &Man, figure: Option<&Unit>, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    widgets::describe(&response, WidgetType::Button, &man.name);
    let fill = if is_selected || response.hovered() { theme::BUTTON } else { theme::CARD };
    ui.painter().rect(rect, 7.0, fill, (f32::from(is_selected), theme::GOLD), StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + vec2(3.0, 3.0), vec2(ROW - 6.0, ROW - 6.0));
    figure.into_iter().for_each(|figure| portrait(ui, picture, figure));
    let painter = ui.painter().with_clip_rect(rect.shrink(3.0).intersect(ui.clip_rect()));
    let (left, ink) = (picture.right() + 8.0, if man.is_fit() { theme::TEXT } else { theme::FAINT });
    painter.text(pos2(left, rect.top() + 5.0), Align2::LEFT_TOP, &man.name, theme::bold(14.5), ink);
    painter.text(
        rect.right_top() + vec2(-9.0, 6.0),
        Align2::RIGHT_TOP,
        man.rank.title(),
        theme::plain(13.0),
        theme::GOLD,
    );
    let trouble = man.condition.in_words().or(man.is_unpaid.then(|| "Unpaid".to_owned()));
    let ink = if trouble.is_some() && !man.condition.is_final() { theme::WARNING } else { theme::FAINT };
    let words = trouble.unwrap_or_else(|| forms::capital(&man.gear.in_words()));
    painter.text(pos2(left, rect.bottom() - 5.0), Align2::LEFT_BOTTOM, words, theme::plain(12.5), ink);
    response.clicked()
}

impl Roll {
    fn follow(&mut self, ui: &Ui, band: &Band) {
        if self.parade.as_ref().is_none_or(|parade| parade.0 != *band) {
            let is_another = self.parade.as_ref().is_some_and(|parade| parade.0.side != band.side);
            self.selected =
                if is_another { 0 } else { self.selected.min(everyone(band).count().saturating_sub(1)) };
            self.parade = Some((band.clone(), parade(band)));
        }
        if !ui.ctx().text_edit_focused() {
            self.name = everyone(band).nth(self.selected).map_or(String::new(), |man| man.name.clone());
            self.band_name.clone_from(&band.name);
        }
    }

    pub fn figure(&self, name: &str) -> Option<&Unit> {
        self.parade.as_ref()?.1.units.iter().find(|unit| unit.name() == name)
    }

    fn list(&mut self, ui: &mut Ui, band: &Band) {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (at, man) in everyone(band).enumerate() {
            if at == band.men.len() {
                forms::section(ui, "The dead and departed");
            }
            if row(ui, man, self.figure(&man.name), at == self.selected) {
                (self.selected, self.name) = (at, man.name.clone());
            }
        }
    }
}

/// What is known of the other band.
fn about_the_rival(ui: &mut Ui, campaign: &Campaign, band: &Band) {
    ui.title(&band.name, 20.0);
    widgets::row(ui, "Men", band.men.len().to_string());
    widgets::row(ui, "Purse", band.purse.to_string());
    forms::section(ui, "Its road");
    ui.note(format!("It is making for {}.", campaign.file.last_place));
    band.chapters.iter().for_each(|chapter| widgets::row(ui, chapter.job.title(), chapter.outcome.title()));
}

impl CampaignScreen {
    pub(super) fn roll_tab(&mut self, ui: &mut Ui, body: Rect, side: Side) {
        let (list, rest) = body.split_left_right_at_x(body.left() + LIST);
        let (page, market) = rest.split_left_right_at_x(rest.right() - MARKET);
        let band = &self.campaign.bands[side];
        self.roll.follow(ui, band);
        widgets::column(ui, "roll", list, |ui| self.roll.list(ui, band));
        let may_change = side == self.side() && self.why_wait().is_none();
        let changed = widgets::column(ui, "man", page.shrink2(vec2(14.0, 0.0)), |ui| {
            ui.push_id(self.roll.selected, |ui| {
                man_page::show(ui, &mut self.campaign, side, &mut self.roll, may_change)
            })
            .inner
        });
        changed.into_iter().for_each(|result| self.refuse(result));
        widgets::column(ui, "market", market, |ui| match side == self.side() {
            true => self.market(ui, side),
            false => about_the_rival(ui, &self.campaign, &self.campaign.bands[side]),
        });
    }

    fn market(&mut self, ui: &mut Ui, side: Side) {
        let is_being_raised = self.campaign.bands[side].is_being_raised() && self.why_wait().is_none();
        if is_being_raised {
            self.raise(ui, side);
        }
        let (campaign, why_wait) = (&self.campaign, self.why_wait());
        let band = &campaign.bands[side];
        forms::section(ui, &format!("Recruits ({} of {MOST_MEN} men)", band.men.len()));
        let mut hired = None;
        for (index, trade) in campaign.file.trades.iter().enumerate() {
            let Ok((gear, price)) =
                Gear::of(trade).and_then(|gear| campaign.file.price_of(&gear).map(|price| (gear, price)))
            else {
                continue;
            };
            let why_not =
                band.price_to_hire(&campaign.file, &gear).err().map(|cause| forms::sentence(&cause));
            let button =
                Button::new(format!("{}, {}", forms::capital(&trade.name), crowns(price))).about("Hire");
            let button = button.key(widgets::DIGITS.get(index).copied()).size(ui.available_width(), 28.0);
            let words = gear.in_words();
            hired =
                hired.or(button.disabled(why_wait.map(str::to_owned).or(why_not)).show(ui).then_some(gear));
            ui.vertical_centered(|ui| ui.small_note(words));
        }
        self.spend_button(ui, side);
        if let Some(gear) = hired {
            let hired = self.campaign.hire(side, gear);
            self.roll.selected = self.campaign.bands[side].men.len() - 1;
            self.refuse(hired);
        }
    }

    fn raise(&mut self, ui: &mut Ui, side: Side) {
        let before = self.roll.band_name.clone();
        forms::text(ui, "Band's name", &mut self.roll.band_name);
        if self.roll.band_name != before {
            let renamed = self.campaign.bands[side].set_name(&self.roll.band_name);
            self.refuse(renamed);
        }
        if Button::new("Raise the usual band").key(Key::U).width(ui.available_width()).show(ui) {
            let raised = self.campaign.raise_usual_band(side);
            self.refuse(raised);
        }
        // The folder is read only when the drop-down list is open.
        let armies = std::iter::once(self.folder.clone()).flat_map(|folder| {
            let armies = folder.own_armies().into_iter().filter_map(|(_, army)| army.ok());
            let armies: Vec<_> = armies
                .filter(|army| army.scale() == Scale::Skirmish)
                .map(|army| (army.troops.name.clone(), Some(army)))
                .collect();
            if armies.is_empty() {
                vec![("Build one at 1:1 in the army builder".to_owned(), None)]
            } else {
                armies
            }
        });
        if let Some(army) = forms::list(ui, "Or hire", "One of your armies", armies).flatten() {
            let raised = self.campaign.raise_army(side, &army);
            self.refuse(raised);
        }
    }
}
