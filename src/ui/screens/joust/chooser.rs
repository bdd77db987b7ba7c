//! The enemy's helm and shield, on which to choose an aim, and the list of positions.

use bevy_egui::egui::{CursorIcon, Pos2, Shape, Stroke};

use super::play::Draft;
use crate::joust::{Aim, Cell, Joust, Position};
use crate::ui::prelude::*;

/// The keys lie as the aims do on the shield.
const KEYS: [Key; 8] = [Key::H, Key::Q, Key::W, Key::E, Key::A, Key::S, Key::D, Key::X];
const HEADING: f32 = 40.0;
const HEIGHT: f32 = 246.0;
const HELM: f32 = 50.0;
const ROW: f32 = 62.0;
const GAP: f32 = 3.0;

pub struct Chooser<'a> {
    pub joust: &'a Joust,
    pub side: Side,
    pub draft: &'a mut Draft,
    pub shows_hint: bool,
}

/// The rectangle that takes the clicks for this aim. The bearer faces the viewer, so dexter is on the left.
fn place(aim: Aim, whole: Rect) -> Rect {
    let (width, top) = (whole.width() / 3.0, whole.top() + HELM + GAP);
    match aim {
        Aim::Helm => Rect::from_min_size(whole.min + vec2(width, 0.0), vec2(width, HELM)),
        Aim::Base => whole.with_min_y(top + 2.0 * ROW),
        _ => {
            let (column, row) = ((aim as usize - 1) % 3, (aim as usize - 1) / 3);
            Rect::from_min_size(
                pos2(whole.left() + column as f32 * width, top + row as f32 * ROW),
                vec2(width, ROW),
            )
        }
    }
    .shrink(GAP / 2.0)
}

fn outline(aim: Aim, rect: Rect) -> Vec<Pos2> {
    let across = (0..=24).map(|step| step as f32 / 12.0 - 1.0);
    let point = |x: f32, y: f32| rect.lerp_inside(vec2((x + 1.0) / 2.0, y));
    match aim {
        Aim::Helm => {
            let dome = across.map(|x| point(x, 0.45 * (1.0 - (1.0 - x * x).sqrt())));
            dome.chain([rect.right_bottom(), rect.left_bottom()]).collect()
        }
        Aim::Base => across.map(|x| point(-x, 1.0 - 0.35 * x.abs() - 0.65 * x.abs().powi(3))).collect(),
        _ => vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()],
    }
}

/// How many of these cells unhorse, as "2 of 6".
fn falls(cells: impl Iterator<Item = Cell>) -> String {
    let cells: Vec<_> = cells.collect();
    format!("{} of {}", cells.iter().filter(|cell| cell.unhorses()).count(), cells.len())
}

impl Chooser<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        let (whole, _) = ui.allocate_row(HEADING + HEIGHT);
        let (aims, positions) = whole.split_left_right_at_fraction(0.52);
        let (aims, positions) =
            (aims.with_max_x(aims.right() - 6.0), positions.with_min_x(positions.left() + 6.0));
        let headings = [
            (aims, "Your aim", "Positions that it unhorses"),
            (positions, "Your position", "Aims that unhorse you"),
        ];
        for (rect, title, counted) in headings {
            widgets::vertical(ui, title, rect, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.title(title, 16.0);
                if self.shows_hint {
                    ui.small_note(counted);
                }
            });
        }
        for aim in Aim::ALL {
            self.aim(ui, aim, place(aim, aims.with_min_y(aims.top() + HEADING)));
        }
        widgets::vertical(ui, "positions", positions.with_min_y(positions.top() + HEADING), |ui| {
            Position::ALL.into_iter().for_each(|position| self.position(ui, position));
        });
    }

    fn aim(&mut self, ui: &mut Ui, aim: Aim, rect: Rect) {
        let (key, is_chosen) = (KEYS[aim as usize], self.draft.aim == Some(aim));
        let open = Position::open_to(self.joust.is_held(self.side.other()));
        let falls = falls(open.map(|position| Cell::at(aim, position)));
        let response = ui.interact(rect, ui.id().with(aim.name()), Sense::CLICK);
        widgets::describe(&response, WidgetType::Button, format!("Aim: {}", aim.title()));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_keyboard_shortcut(key.name());
            node.set_toggled(is_chosen.into());
        });
        let (fill, ink) = match aim {
            _ if is_chosen => (theme::GOLD, theme::PANEL),
            Aim::Helm => (Color32::from_rgb(0x58, 0x60, 0x6a), theme::TEXT),
            _ => (theme::side(self.side.other()).lerp_to_gamma(theme::PANEL, 0.3), theme::TEXT),
        };
        let edge = if response.hovered() { Stroke::new(2.0, theme::TEXT) } else { Stroke::NONE };
        let painter = ui.painter();
        painter.add(Shape::convex_polygon(outline(aim, rect), fill, edge));
        let title = aim.title();
        let mut lines: Vec<_> = title.split(' ').map(|word| (word, theme::bold(12.5))).collect();
        lines.extend(self.shows_hint.then(|| (falls.as_str(), theme::plain(11.5))));
        let shows_key = !widgets::is_on_a_phone(ui);
        let raised = match aim {
            Aim::Helm => -1.0,
            Aim::Base => 8.0,
            _ if shows_key && self.shows_hint => 4.0,
            _ => 0.0,
        };
        let middle = rect.center() - vec2(0.0, raised);
        let first = middle - vec2(0.0, 7.5 * (lines.len() - 1) as f32);
        for (line, (words, font)) in lines.into_iter().enumerate() {
            painter.text(first + vec2(0.0, 15.0 * line as f32), Align2::CENTER_CENTER, words, font, ink);
        }
        if shows_key {
            let corner = match aim {
                Aim::Base => middle + vec2(36.0, 14.0),
                _ => rect.right_bottom() - vec2(3.0, 0.0),
            };
            painter.text(
                corner,
                Align2::RIGHT_BOTTOM,
                key.name(),
                theme::plain(11.5),
                ink.with_opacity(if is_chosen { 0.92 } else { 0.65 }),
            );
        }
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() || widgets::key_pressed(ui, key) {
            self.draft.aim_at(aim);
        }
    }

    fn position(&mut self, ui: &mut Ui, position: Position) {
        let refusal = if self.joust.is_held(self.side) && position != Position::SteadySeat {
            Some("You broke your lance or lost your helm, so you must take the steady seat".to_owned())
        } else {
            let forbidding = self.draft.aim.filter(|aim| !aim.allows(position));
            forbidding.map(|aim| format!("Aiming at the {} does not allow it", aim.words()))
        };
        let width = ui.available_width() - if self.shows_hint { 46.0 } else { 0.0 };
        ui.horizontal(|ui| {
            let button =
                Button::new(position.title()).about("Position").key(widgets::DIGITS[position as usize]);
            let button = button.selected(self.draft.position == Some(position)).disabled(refusal);
            if button.tight().size(width, 36.0).show(ui) {
                self.draft.position = Some(position);
            }
            if self.shows_hint {
                ui.small_note(falls(Aim::ALL.into_iter().map(|aim| Cell::at(aim, position))));
            }
        });
    }
}
