//! The lower part of the side panel: what has happened, with every die.

use bevy_egui::egui::CursorIcon;

use crate::scene::narration::Entry;
use crate::scene::reference;
use crate::scene::working::{Die, Line};
use crate::ui::playback::Logged;
use crate::ui::prelude::*;

/// Room at the end of a card's title for the link to its rule.
const LINK: f32 = 42.0;

/// What is hovered or clicked in the log.
#[derive(Default)]
pub struct Pointed {
    pub units: Vec<UnitId>,
    /// The reference article whose link was clicked.
    pub article: Option<usize>,
}

/// Shows the log. `to_the_end` scrolls to the latest entry.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    log: &mut [Logged],
    reasons: &mut bool,
    to_the_end: bool,
) -> Pointed {
    ui.horizontal(|ui| {
        ui.title("Battle log", 17.0);
        if log.iter().any(|logged| logged.is_reason) {
            let button = Button::new("Reasons").key(Key::Y).tip("Show why the computer does what it does");
            *reasons ^= ui.right_to_left(|ui| button.selected(*reasons).height(20.0).show(ui));
        }
    });
    let mut pointed = Pointed::default();
    let scroll =
        ScrollArea::vertical().id_salt("log").stick_to_bottom(true).auto_shrink(false).animated(false);
    scroll.show(ui, |ui| {
        ui.set_width(ui.available_width() - 6.0);
        for (at, logged) in log.iter_mut().enumerate().filter(|(_, logged)| *reasons || !logged.is_reason) {
            let unseen =
                |&height: &f32| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
            if let Some(height) = logged.height.filter(unseen) {
                ui.allocate_exact_size(vec2(1.0, height), Sense::hover());
                continue;
            }
            let draw = |ui: &mut Ui| {
                if logged.is_reason {
                    reason(ui, &logged.entry)
                } else {
                    entry(ui, &logged.entry, &mut plain_die)
                }
            };
            let rect = ui.push_id(at, draw).response.rect;
            logged.height = Some(rect.height());
            if ui.rect_contains_pointer(rect) {
                pointed.units.clone_from(&logged.entry.units);
            }
            let article = logged.event.and_then(|(_, rule)| reference::explaining(rule, scenario));
            let clicked = article.filter(|&article| link(ui, (at, rect), &logged.entry, article));
            pointed.article = clicked.or(pointed.article);
        }
        if to_the_end {
            ui.scroll_to_cursor(Some(Align::Max));
        }
    });
    pointed
}

/// Makes the whole entry a link to its rule, labelled if the entry is a card. Returns whether it was clicked.
fn link(ui: &Ui, (at, rect): (usize, Rect), entry: &Entry, article: usize) -> bool {
    let response =
        ui.interact(rect, ui.id().with(("rule", at)), Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
    let words = format!("Read the rule: {}", reference::ARTICLES[article].title);
    widgets::describe(&response, WidgetType::Link, &words);
    if !entry.lines.is_empty() {
        let corner = rect.right_top() + vec2(-8.0, 8.0);
        ui.painter().text(corner, Align2::RIGHT_TOP, "rule ›", theme::plain(12.5), theme::GOLD);
    }
    response.on_hover_text(words).clicked()
}

fn reason(ui: &mut Ui, entry: &Entry) {
    let ink = entry.side.map_or(theme::GOLD, theme::side).lerp_to_gamma(theme::TEXT, 0.55);
    ui.add(Label::new(RichText::new(&entry.title).size(13.0).italics().color(ink)).wrap());
}

fn plain_die(ui: &mut Ui, die: Die) {
    let (fill, pips) = theme::die(die.hit);
    widgets::die(ui, (die.face, die.sides), 17.0, fill, pips);
}

/// Draws one log entry, calling `die` to draw each die.
pub fn entry(ui: &mut Ui, entry: &Entry, die: &mut dyn FnMut(&mut Ui, Die)) {
    let stripe = entry.side.map_or(theme::GOLD, theme::side);
    match (entry.lines.is_empty(), entry.side) {
        (true, None) => {
            ui.add_space(6.0);
            ui.label(theme::heading(&entry.title, 15.0).color(theme::GOLD));
        }
        (true, Some(_)) => {
            ui.horizontal_top(|ui| {
                let (dot, _) = ui.allocate_exact_size(vec2(5.0, 15.0), Sense::hover());
                ui.painter().circle_filled(dot.center(), 2.5, stripe);
                ui.add(Label::new(theme::note(&entry.title)).wrap());
            });
        }
        (false, _) => {
            widgets::card(ui, stripe, |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                ui.scope(|ui| {
                    ui.set_max_width(ui.available_width() - LINK);
                    ui.label(theme::strong(&entry.title, 14.0));
                });
                entry.lines.iter().for_each(|text| line(ui, text, die));
            });
        }
    }
}

fn line(ui: &mut Ui, line: &Line, die: &mut dyn FnMut(&mut Ui, Die)) {
    let text =
        if line.result { RichText::new(&line.text).size(13.5) } else { theme::note(&line.text).size(12.5) };
    if line.dice.is_empty() {
        ui.label(text);
        return;
    }
    ui.horizontal_wrapped(|ui| {
        line.dice.iter().for_each(|&face| die(ui, face));
        ui.add_space(3.0);
        ui.label(text);
    });
}
