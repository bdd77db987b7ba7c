//! Who won, why, what became of each unit, and how much of it was luck.

use bevy_egui::egui::Grid;

use super::battle::Choice;
use super::review::Review;
use super::{campaign, muster};
use crate::analysis::report::{Luck, Report, SideLuck};
use crate::battle::Fate;
use crate::scenario::stock;
use crate::scene::narration;
use crate::ui::export::{self, Exporting};
use crate::ui::lesson::from_battle;
use crate::ui::panels::chart;
use crate::ui::prelude::*;
use crate::ui::sheets;

const BODY: f32 = 350.0;
/// The stock battle that follows a tutorial.
const NEXT_BATTLE: &str = "the-ford";
const WHAT_NEXT: &str =
    "Next, watch the lessons, which show one rule each, or play The Ford, a larger battle.";

pub fn show(ui: &Ui, session: &mut Session, report: &Report, review: Option<&mut Review>) -> Option<Choice> {
    let Some(outcome) = session.shown().progress.outcome else { return Some(Choice::Close) };
    if muster::show(ui, &session.game, &session.folder) {
        return None;
    }
    let dialog = widgets::dialog(ui, "result", 1120.0, |ui| {
        let view = session.shown();
        ui.vertical_centered(|ui| {
            ui.label(theme::heading(narration::result(outcome), 34.0).color(theme::GOLD));
            ui.label(RichText::new(narration::ending(outcome)).size(16.0));
            let rewinds = match session.game.rewinds().len() {
                0 => String::new(),
                times => format!(" · taken back past a roll {}", count(times as u32, "time", "times")),
            };
            let (file, noun) = (&view.scenario.file, view.options().turn_title().to_lowercase());
            let facts = format!("{}, {noun} {} of {}{rewinds}", file.name, view.turn(), file.turns);
            if file.hints {
                ui.colored_label(theme::GOLD, format!("{facts}. {WHAT_NEXT}"));
            } else {
                ui.note(facts);
            }
        });
        ui.add_space(10.0);
        ui.columns_const(|[red, middle, blue]| {
            for (ui, side) in [(red, Side::Red), (blue, Side::Blue)] {
                let list = ScrollArea::vertical().id_salt(side).max_height(BODY).min_scrolled_height(BODY);
                list.show(ui, |ui| ui.vertical(|ui| army(ui, session, side, report)));
            }
            middle.vertical(|ui| {
                ui.title("Strength by turn", 16.0);
                chart::strength(ui, &report.strength, 100.0, None);
                ui.add_space(8.0);
                luck(ui, &report.luck);
            });
        });
        let scenario = view.scenario.clone();
        let looked_at = review.and_then(|review| ui.vertical(|ui| review.show(ui)).inner);
        ui.add_space(6.0);
        let buttons = ui.horizontal_wrapped(|ui| {
            let is_tutorial = scenario.file.hints;
            let onward = is_tutorial.then(|| what_next(ui, session.players)).flatten();
            let another = if session.campaign().is_some() {
                campaign::opening::result_buttons(ui, session)
            } else {
                let another = Button::new("Another battle").key(Key::N).selected(!is_tutorial);
                let another = onward.or(another.show(ui).then_some(Go::Picker));
                let again = Button::new("Fight it again").key(Key::A).show(ui);
                another.or(again.then(|| Go::new_battle(scenario, session.players)))
            };
            let watch = Button::new("Watch the replay").key(Key::W).show(ui).then_some(Choice::Watch);
            if Button::new("Save").command(Key::S).show(ui) {
                session.save();
            }
            let export =
                export::page_button().show(ui).then(|| Choice::Go(Go::Export(Exporting::of(session))));
            let export = export.or(sheets::button().show(ui).then(|| Choice::Go(sheets::of_battle(session))));
            if session.campaign().is_none() {
                muster::button(ui, &session.game);
            }
            let lesson = !is_tutorial && from_battle::button(from_battle::why_not(session)).show(ui);
            let lesson = lesson.then(|| from_battle::record(session, None).map_or(Choice::Close, Choice::Go));
            let close = Button::new("Look at the table").key(Key::Escape).show(ui).then_some(Choice::Close);
            another.map(Choice::Go).or(watch).or(export).or(lesson).or(close)
        });
        buttons.inner.or(looked_at)
    });
    let dismissed = dialog.should_close();
    dialog.inner.or(dismissed.then_some(Choice::Close))
}

/// The buttons that follow a tutorial.
fn what_next(ui: &mut Ui, players: [PlayerKind; 2]) -> Option<Go> {
    let lessons = Button::new("Watch the lessons").key(Key::L).fill(theme::GOLD).show(ui);
    if Button::new("Play The Ford").key(Key::F).fill(theme::GOLD).show(ui) {
        let scenario = Scenario::load(&stock::find(NEXT_BATTLE).ok()?).ok()?;
        return Some(Go::new_battle(scenario, players));
    }
    lessons.then_some(Go::Lessons)
}

fn luck(ui: &mut Ui, luck: &[SideLuck; 2]) {
    ui.title("Luck", 16.0);
    ui.note("What each side rolled, and (what such rolls average)");
    let of = |kind: fn(&SideLuck) -> Luck| luck.each_ref().map(kind);
    let rows = [
        ("Hits in melee", of(|luck| luck.melee)),
        ("Hits by missiles", of(|luck| luck.missiles)),
        ("By stones and spells", of(|luck| luck.templates)),
        ("Checks passed", of(|luck| luck.checks)),
        ("Pips on morale dice", of(|luck| luck.morale_dice)),
        ("Initiative won", of(|luck| luck.initiative)),
    ];
    Grid::new("luck").min_col_width(76.0).spacing([16.0, 5.0]).show(ui, |ui| {
        ui.label("");
        for side in Side::BOTH {
            let color = theme::side(side).lerp_to_gamma(theme::TEXT, 0.35);
            ui.label(theme::strong(side.title(), 14.0).color(color));
        }
        ui.end_row();
        for (words, both) in rows.into_iter().filter(|row| row.1.iter().any(|luck| luck.expected > 0.0)) {
            ui.label(words);
            for luck in both {
                let rolled = format!("{} ({:.1})", luck.actual, luck.expected);
                ui.label(if luck == Luck::default() { "none rolled" } else { &rolled });
            }
            ui.end_row();
        }
    });
    let kinds = [
        ("hits", of(SideLuck::kills)),
        ("checks", of(|luck| luck.checks)),
        ("pips of morale", of(|luck| luck.morale_dice)),
    ];
    let favors = |side: Side| {
        let edges = kinds.iter().map(|(what, both)| (what, both[side].gain() - both[side.other()].gain()));
        let edges =
            list(edges.filter(|edge| edge.1 >= 0.5).map(|(what, edge)| format!("{edge:.1} {what}")), ", ");
        (!edges.is_empty()).then(|| format!("{} by {edges}", side.title()))
    };
    let verdict = match list(Side::BOTH.into_iter().filter_map(favors), "; ") {
        none if none.is_empty() => "The dice favored neither side.".to_owned(),
        favors => format!("The dice favored {favors}."),
    };
    ui.colored_label(theme::GOLD, verdict);
}

/// In a campaign a man who fell may yet live.
fn what_is_left(view: &View, unit: &Unit, is_in_a_campaign: bool) -> String {
    match unit.morale.fate {
        _ if unit.is_to_come() => "never came".to_owned(),
        Some(Fate::Left | Fate::Withdrew) => "got away".to_owned(),
        Some(Fate::Taken) if unit.spec.is_wagon => "taken".to_owned(),
        _ if let Some(left) = view.scenario.men(unit.id, unit.strength()) => {
            format!("{left} of {} men", view.scenario.men(unit.id, unit.spec.figures).unwrap_or(0))
        }
        _ if !unit.window().one_figure => format!("{} of {}", unit.strength(), unit.spec.figures),
        None if unit.is_fleeing() => "in flight".to_owned(),
        None => "stands".to_owned(),
        Some(Fate::Destroyed) => if is_in_a_campaign { "fell" } else { "killed" }.to_owned(),
        Some(Fate::Surrendered | Fate::CutOff | Fate::Disarmed) => "surrendered".to_owned(),
        Some(_) => "fled".to_owned(),
    }
}

fn army(ui: &mut Ui, session: &Session, side: Side, report: &Report) {
    let view = session.shown();
    widgets::card(ui, theme::side(side), |ui| {
        ui.title(view.scenario.army_name(side), 16.0);
        let held = view.progress.held.iter().filter(|&&held| held == Some(side)).count();
        let [lost, total] = [view.points_lost(side), view.scenario.points(side)].map(points);
        let all = view.progress.held.len();
        let objectives = if all > 0 { format!(" · objectives {held} of {all}") } else { String::new() };
        ui.note(format!("Lost {lost} of {total} points{objectives}"));
        for unit in view.starting_units(side) {
            let kills = report.kills[view.scenario.original(unit.id).index()];
            let name = match kills {
                0 => unit.name().to_owned(),
                _ => format!("{} · {}", unit.name(), count(kills, "kill", "kills")),
            };
            widgets::row(ui, name, what_is_left(view, unit, session.campaign().is_some()));
            if let Some(fate) = unit.morale.fate.filter(|_| !unit.window().one_figure) {
                ui.small_note(narration::fate(fate));
            }
        }
    });
}
