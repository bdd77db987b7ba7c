use bevy_egui::egui::{Align, Key, Label, Layout, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::Go;
use super::house_rules::{self, HouseRules};
use crate::ai::PlayerKind;
use crate::record::Game;
use crate::rules::options::Sequence;

use crate::scenario::Side;
use crate::ui::table::{Atlas, Diorama};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const GAP: f32 = 18.0;
const HEADER: f32 = 76.0;
const FOOTER: f32 = 62.0;
const ROW: f32 = 104.0;

/// What has been chosen on this screen, which is kept for the next visit.
pub struct Choices {
    players: [PlayerKind; 2],
    /// Who the computer is, for whichever sides it plays.
    level: PlayerKind,
    skirmishes: bool,
    pub rules: HouseRules,
    /// The battle whose map and briefing are up, by its place in the list.
    looking_at: usize,
}

impl Choices {
    pub fn under(rules: HouseRules) -> Self {
        Self {
            players: PlayerKind::SOLO,
            level: PlayerKind::Captain,
            skirmishes: false,
            rules,
            looking_at: 0,
        }
    }
}

/// Two buttons, of which one is lit. The key belongs to the other.
fn either(ui: &mut Ui, second: &mut bool, labels: [&str; 2], key: Key) {
    let lit = *second;
    for (label, value) in labels.into_iter().zip([false, true]) {
        let button = Button::new(label).lit(lit == value).size(230.0, 34.0);
        if (lit != value).then_some(key).into_iter().fold(button, Button::key).show(ui) {
            *second = value;
        }
    }
}

pub fn show(ui: &mut Ui, stock: &mut [Diorama], atlas: &mut Atlas, choices: &mut Choices) -> Option<Go> {
    let page = ui.max_rect().shrink2(vec2(GAP * 1.5, 0.0));
    let (header, rest) = page.split_top_bottom_at_y(page.top() + HEADER);
    let (body, footer) = rest.split_top_bottom_at_y(rest.bottom() - FOOTER);
    let mut go = widgets::region(ui, "header", header, Layout::left_to_right(Align::Center), |ui| {
        let back = Button::new("Back").key(Key::Escape).show(ui);
        ui.add_space(10.0);
        either(ui, &mut choices.skirmishes, ["Mass battles", "Man-to-man skirmishes"], Key::M);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (side, key) in [(Side::Blue, Key::B), (Side::Red, Key::R)] {
                let playing = choices.players[side];
                for (label, kind) in [("Computer", choices.level), ("Human", PlayerKind::Human)] {
                    let button = Button::new(label)
                        .fill((playing == kind).then(|| theme::side(side)))
                        .size(118.0, 34.0);
                    if (playing != kind).then_some(key).into_iter().fold(button, Button::key).show(ui) {
                        choices.players[side] = kind;
                    }
                }
                ui.label(theme::heading(side.title(), 17.0));
                ui.add_space(24.0);
            }
        });
        back.then_some(Go::Title)
    });
    let wants_rules = widgets::region(ui, "footer", footer, Layout::left_to_right(Align::Center), |ui| {
        // The battle that is up may have a sequence of its own, or be given one of another game's.
        let battle = stock
            .iter()
            .filter(|battle| battle.view.scenario.is_skirmish() == choices.skirmishes)
            .nth(choices.looking_at);
        let sequence = battle.map_or(Sequence::MoveCountermove, |battle| {
            house_rules::applied(&choices.rules, &battle.view.scenario).sequence
        });
        let was = sequence == Sequence::Simultaneous;
        let mut simultaneous = was;
        match sequence {
            Sequence::Individual => _ = ui.label(theme::heading("Individual initiative", 17.0)),
            Sequence::WarRound => _ = ui.label(theme::heading("The War Round", 17.0)),
            _ => either(ui, &mut simultaneous, ["Move and counter-move", "Simultaneous movement"], Key::S),
        }
        if simultaneous != was {
            choices.rules.remove("sequence");
            choices.rules.extend(simultaneous.then(|| ("sequence".to_owned(), "simultaneous".to_owned())));
        }
        ui.add_space(10.0);
        let label = if choices.rules.is_empty() {
            "House rules".to_owned()
        } else {
            format!("House rules ({})", choices.rules.len())
        };
        let wants_rules = Button::new(label).key(Key::H).size(170.0, 34.0).show(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if choices.players != [PlayerKind::Human; 2] {
                levels(ui, choices);
            }
            let note = match sequence {
                Sequence::MoveCountermove => "The initiative's winner moves first or last.",
                Sequence::Simultaneous => "Both sides write in secret, and all move at once.",
                Sequence::Individual => "Every figure rolls for his own place.",
                Sequence::WarRound => "Units follow orders, which take time to arrive.",
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::note(note)).truncate())
            });
        });
        wants_rules
    });

    let mut shown: Vec<_> =
        stock.iter_mut().filter(|battle| battle.view.scenario.is_skirmish() == choices.skirmishes).collect();
    let (list, page) = body.split_left_right_at_x(body.left() + 470.0);
    let chosen = widgets::region(ui, "list", list, Layout::top_down(Align::Min), |ui| {
        let rows = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            shown.iter_mut().enumerate().fold(None, |chosen, (at, battle)| {
                row(ui, at, battle, atlas, choices).then_some(at).or(chosen)
            })
        });
        rows.inner
    });
    choices.looking_at = choices.looking_at.min(shown.len().saturating_sub(1));
    if let Some(battle) = shown.get_mut(choices.looking_at) {
        briefing(ui, page.with_min_x(page.left() + GAP), battle, atlas, &choices.rules);
        go = go.or(wants_rules.then(|| Go::HouseRules(battle.view.scenario.clone())));
    }
    if let Some(battle) = chosen.map(|at| &shown[at]) {
        let scenario =
            battle.view.scenario.under(&house_rules::applied(&choices.rules, &battle.view.scenario));
        go = scenario.ok().map(|scenario| {
            Go::Battle(Box::new(Game::new(scenario.into(), rand::random())), choices.players)
        });
    }
    go
}

/// From the right. The key belongs to the next level up, or round to the first.
fn levels(ui: &mut Ui, choices: &mut Choices) {
    const LEVELS: [(&str, PlayerKind, &str); 3] = [
        ("Recruit", PlayerKind::Recruit, "Makes a beginner's mistakes"),
        ("Captain", PlayerKind::Captain, "Has a plan, and knows the odds"),
        ("General", PlayerKind::General, "Plays each choice out before making it"),
    ];
    let next =
        LEVELS.iter().position(|level| level.1 == choices.level).map_or(0, |at| (at + 1) % LEVELS.len());
    for (at, (label, level, tip)) in LEVELS.into_iter().enumerate().rev() {
        let button = Button::new(label).lit(level == choices.level).tip(tip).size(98.0, 34.0);
        if (at == next).then_some(Key::L).into_iter().fold(button, Button::key).show(ui) {
            choices.level = level;
            choices
                .players
                .iter_mut()
                .filter(|player| **player != PlayerKind::Human)
                .for_each(|player| *player = level);
        }
    }
    ui.label(theme::heading("Computer", 17.0));
}

fn refusal(battle: &Diorama, rules: &HouseRules) -> Option<String> {
    let scenario = &battle.view.scenario;
    scenario
        .refuses(&house_rules::applied(rules, scenario))
        .map(|why| format!("Not under your house rules: {why}."))
}

/// Pointing at it brings up its briefing. Gives whether it was chosen.
fn row(ui: &mut Ui, at: usize, battle: &mut Diorama, atlas: &mut Atlas, choices: &mut Choices) -> bool {
    let refusal = refusal(battle, &choices.rules);
    let looking_at = &mut choices.looking_at;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    if ui.rect_contains_pointer(rect) {
        *looking_at = at;
    }
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    if *looking_at == at {
        ui.painter().rect_stroke(rect, 10.0, (2.0, theme::GOLD), StrokeKind::Inside);
    }
    let inner = rect.shrink(9.0);
    let (map, words) = inner.split_left_right_at_x(inner.left() + inner.height() * 1.62);
    battle.thumbnail(ui, map, atlas);
    let file = &battle.view.scenario.file;
    widgets::region(
        ui,
        &file.name,
        words.with_min_x(words.left() + 14.0),
        Layout::top_down(Align::Min),
        |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.add(Label::new(theme::heading(&file.name, 20.0)).truncate());
            ui.label(theme::note(format!(
                "{} figures · {} turns",
                battle.view.scenario.figures(),
                file.turns
            )));
            let button = Button::new("Play")
                .about(&file.name)
                .lit(*looking_at == at)
                .barred(refusal)
                .size(130.0, 32.0);
            widgets::DIGITS.get(at).copied().into_iter().fold(button, Button::key).show(ui)
        },
    )
}

fn briefing(ui: &mut Ui, rect: Rect, battle: &mut Diorama, atlas: &mut Atlas, rules: &HouseRules) {
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    let (room, words) = rect.shrink(14.0).split_top_bottom_at_y(rect.bottom() - 176.0);
    let table = battle.view.ground().size;
    let shape = vec2(table.x as f32, table.y as f32);
    battle.picture(
        ui,
        Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem()),
        atlas,
    );
    let scenario = &battle.view.scenario;
    widgets::region(
        ui,
        "briefing",
        words.shrink2(vec2(8.0, 0.0)).with_min_y(words.top() + 12.0),
        Layout::top_down(Align::Min),
        |ui| {
            let armies = Side::BOTH.map(|side| scenario.army_name(side));
            ui.label(theme::heading(armies.join(" against "), 18.0).color(theme::GOLD));
            refusal(battle, rules)
                .into_iter()
                .for_each(|why| _ = ui.label(RichText::new(why).color(theme::WARNING)));
            ScrollArea::vertical().show(ui, |ui| ui.label(RichText::new(&scenario.file.briefing).size(15.0)));
        },
    );
}
