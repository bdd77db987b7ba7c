//! The lower part of the side panel: what has happened, in sentences that open to their dice.

use std::collections::BTreeSet;

use bevy_egui::egui::{CursorIcon, Id};

use crate::scene::narration::{self, Entry};
use crate::scene::reference;
use crate::scene::working::{Die, Line};
use crate::ui::playback::Logged;
use crate::ui::prelude::*;

/// Room at the end of a card's title for the link to its rule.
const LINK: f32 = 44.0;

/// What is hovered or clicked in the log.
#[derive(Default)]
pub struct Pointed {
    pub units: Vec<UnitId>,
    /// The reference article whose link was clicked.
    pub article: Option<usize>,
}

/// Which entries show their working. It is kept in egui's memory.
#[derive(Clone, Default)]
struct Opened {
    all: bool,
    /// The events whose entries have been clicked since `all` last changed.
    toggled: BTreeSet<usize>,
}

/// Shows the log. `to_the_end` scrolls to the latest entry.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    log: &mut [Logged],
    reasons: &mut bool,
    to_the_end: bool,
) -> Pointed {
    let id = Id::new("opened log entries");
    let mut opened: Opened = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    // Forget entries that have been undone, or that were another battle's.
    let latest = log.iter().rev().find_map(|logged| logged.event).map(|event| event.0);
    opened.toggled.retain(|&event| Some(event) <= latest);
    ui.horizontal(|ui| {
        ui.title("Battle log", 17.0);
        ui.right_to_left(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let button = Button::new("Dice").key(Key::F9).tip("Show the dice and the working of every entry");
            if button.selected(opened.all).height(20.0).show(ui) {
                opened = Opened { all: !opened.all, ..Opened::default() };
                log.iter_mut().for_each(|logged| logged.height = None);
            }
            if log.iter().any(|logged| logged.is_reason) {
                let button =
                    Button::new("Reasons").key(Key::Y).tip("Show why the computer does what it does");
                *reasons ^= button.selected(*reasons).height(20.0).show(ui);
            }
        });
    });
    let mut pointed = Pointed::default();
    let scroll =
        ScrollArea::vertical().id_salt("log").stick_to_bottom(true).auto_shrink(false).animated(false);
    scroll.show(ui, |ui| {
        ui.set_width(ui.available_width() - 6.0);
        let mut shown = log.iter_mut().enumerate().filter(|(_, it)| *reasons || !it.is_reason).peekable();
        while let Some((at, first)) = shown.next() {
            let mut rest = Vec::new();
            while let Some((_, next)) = shown.next_if(|(_, next)| next.entry.continues(&first.entry)) {
                rest.push(&*next);
            }
            let unseen =
                |&height: &f32| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
            if let Some(height) = first.height.filter(unseen) {
                ui.allocate_exact_size(vec2(1.0, height), Sense::hover());
                continue;
            }
            rest.insert(0, &*first);
            let rect =
                ui.push_id(at, |ui| item(ui, scenario, &rest, &mut opened, &mut pointed)).response.rect;
            first.height = Some(rect.height());
            if ui.rect_contains_pointer(rect) {
                pointed.units.clone_from(&first.entry.units);
            }
        }
        if to_the_end {
            ui.scroll_to_cursor(Some(Align::Max));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, opened));
    pointed
}

/// Draws one entry, or the entries of one round of melee, as a sentence that opens to its working.
fn item(ui: &mut Ui, scenario: &Scenario, items: &[&Logged], opened: &mut Opened, pointed: &mut Pointed) {
    let (first, mut links) = (items[0], Vec::new());
    if first.is_reason {
        return reason(ui, &first.entry);
    }
    let entries: Vec<_> = items.iter().map(|logged| &logged.entry).collect();
    let has_working = entries.iter().any(|entry| entry.working().next().is_some());
    let event = first.event.map(|event| event.0).filter(|_| has_working);
    let is_open = event.is_some_and(|event| opened.all != opened.toggled.contains(&event));
    if first.entry.lines.is_empty() {
        links.push((first, ui.scope(|ui| entry(ui, &first.entry, &mut plain_die)).response.rect));
    } else {
        let card = widgets::card(ui, first.entry.side.map_or(theme::GOLD, theme::side), |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            links.push((first, heading(ui, &first.entry.title, if has_working { 2.0 } else { 1.0 })));
            ui.label(RichText::new(narration::folded(&entries)).size(13.5));
            for (at, &logged) in items.iter().enumerate().filter(|_| is_open) {
                if at > 0 {
                    links.push((logged, heading(ui, &logged.entry.title, 1.0)));
                }
                // In a folded round each entry shows its own outcome too.
                let lines: Vec<_> = if at > 0 {
                    logged.entry.lines.iter().collect()
                } else {
                    logged.entry.working().collect()
                };
                lines.into_iter().for_each(|text| line(ui, text, &mut plain_die));
            }
        });
        if let Some(event) = event
            && opener(ui, card.rect, links[0].1, &first.entry.title, is_open)
            && !opened.toggled.remove(&event)
        {
            opened.toggled.insert(event);
        }
    }
    for (at, (logged, rect)) in links.into_iter().enumerate() {
        let article = logged.event.and_then(|(_, rule)| reference::explaining(rule, scenario));
        let clicked = article.filter(|&article| link(ui, (at, rect), &logged.entry, article));
        pointed.article = clicked.or(pointed.article);
    }
}

/// Draws a title with room for this many links after it. Returns the place of the last link.
fn heading(ui: &mut Ui, title: &str, links: f32) -> Rect {
    let corner = pos2(ui.max_rect().right() - LINK, ui.cursor().top());
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - LINK * links);
        ui.label(theme::strong(title, 12.5));
    });
    Rect::from_min_size(corner, vec2(LINK, 16.0))
}

/// Makes a card open and close its working, and says so left of `link`. Returns whether it was clicked.
fn opener(ui: &Ui, card: Rect, link: Rect, title: &str, is_open: bool) -> bool {
    let (mark, words) =
        if is_open { ("dice −", "Hide the working") } else { ("dice +", "Show the working") };
    ui.painter().text(link.left_top(), Align2::RIGHT_TOP, mark, theme::plain(12.5), theme::GOLD);
    let response = ui.interact(card, ui.id().with("open"), Sense::CLICK);
    widgets::describe(&response, WidgetType::Button, format!("{words}: {title}"));
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// Makes `rect` a link to an entry's rule, labelled if the entry is a card. Returns whether it was clicked.
fn link(ui: &Ui, (at, rect): (usize, Rect), entry: &Entry, article: usize) -> bool {
    let response =
        ui.interact(rect, ui.id().with(("rule", at)), Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
    let words = format!("Read the rule: {}", reference::ARTICLES[article].title);
    widgets::describe(&response, WidgetType::Link, &words);
    if !entry.lines.is_empty() {
        ui.painter().text(rect.right_top(), Align2::RIGHT_TOP, "rule ›", theme::plain(12.5), theme::GOLD);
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

/// Draws one log entry in full, calling `die` to draw each die.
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
