use bevy_egui::egui::{Align, Key, Layout, Rect, ScrollArea, Ui, vec2};

use super::Go;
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
const KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];

/// What has been chosen on this screen, which is kept for the next visit.
pub struct Choices {
    players: [PlayerKind; 2],
    skirmishes: bool,
    simultaneous: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self { players: PlayerKind::SOLO, skirmishes: false, simultaneous: false }
    }
}

/// Two buttons, of which one is lit.
fn either(ui: &mut Ui, second: &mut bool, labels: [&str; 2]) {
    for (label, value) in labels.into_iter().zip([false, true]) {
        if Button::new(label).lit(*second == value).show(ui) {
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
        either(ui, &mut choices.skirmishes, ["Mass battles", "Man-to-man skirmishes"]);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for side in [Side::Blue, Side::Red] {
                for (label, kind) in [("Computer", PlayerKind::Captain), ("Human", PlayerKind::Human)] {
                    let fill = (choices.players[side] == kind).then(|| theme::side(side));
                    if Button::new(label).fill(fill).size(104.0, 34.0).show(ui) {
                        choices.players[side] = kind;
                    }
                }
                ui.label(theme::heading(side.title(), 17.0));
                ui.add_space(24.0);
            }
        });
        back.then_some(Go::Title)
    });
    widgets::region(ui, "footer", footer, Layout::left_to_right(Align::Center), |ui| {
        either(ui, &mut choices.simultaneous, ["Move and counter-move", "Simultaneous movement"]);
        ui.label(theme::note(if choices.simultaneous {
            "Both sides write orders in secret, and all move at once."
        } else {
            "The winner of the initiative chooses to move first or last."
        }));
    });

    let shown: Vec<_> =
        stock.iter_mut().filter(|battle| battle.view.scenario.is_skirmish() == choices.skirmishes).collect();
    let size = (body.size() - vec2(GAP, GAP)) / vec2(2.0, shown.len().div_ceil(2) as f32);
    for (at, battle) in shown.into_iter().enumerate() {
        let rect = Rect::from_min_size(
            body.min + vec2((at % 2) as f32, (at / 2) as f32) * (size + vec2(GAP, GAP)),
            size,
        );
        if card(ui, rect, battle, atlas, KEYS.get(at).copied()) {
            let mut scenario = (*battle.view.scenario).clone();
            if choices.simultaneous {
                scenario.options.sequence = Sequence::Simultaneous;
            }
            go = Some(Go::Battle(Box::new(Game::new(scenario.into(), rand::random())), choices.players));
        }
    }
    go
}

/// Gives whether its battle was chosen.
fn card(ui: &mut Ui, rect: Rect, battle: &mut Diorama, atlas: &mut Atlas, key: Option<Key>) -> bool {
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    let inner = rect.shrink(12.0);
    let (left, words) = inner.split_left_right_at_fraction(0.54);
    let (map, foot) = left.split_top_bottom_at_y(left.bottom() - 50.0);
    let table = battle.view.ground().size;
    let shape = vec2(table.x as f32, table.y as f32);
    let map = Rect::from_center_size(map.center(), shape * (map.size() / shape).min_elem());
    battle.picture(ui, map, atlas);
    let scenario = &battle.view.scenario;
    let name = &scenario.file.name;
    widgets::region(ui, name, words.with_min_x(words.left() + 16.0), Layout::top_down(Align::Min), |ui| {
        ui.label(theme::heading(name, 22.0));
        ui.label(
            theme::note(format!("{} figures · {} turns", scenario.figures(), scenario.file.turns))
                .color(theme::GOLD),
        );
        ui.add_space(4.0);
        ScrollArea::vertical().show(ui, |ui| ui.label(&scenario.file.briefing));
    });
    widgets::region(ui, &format!("play {name}"), foot, Layout::bottom_up(Align::Min), |ui| {
        let button = Button::new(format!("Play {name}")).fill(theme::GOLD).size(foot.width(), 38.0);
        key.into_iter().fold(button, Button::key).show(ui)
    })
}
