//! The result of a ride: what each lance did, and its cell in the table.

use super::play::Play;
use crate::joust::{Aim, Cell, Position, Ride};
use crate::scene::joust as words;
use crate::ui::prelude::*;
use crate::ui::spoken;

const HEAD: f32 = 34.0;
const ROW: f32 = 25.0;
/// The width of the column of aims.
const AIMS: f32 = 92.0;

pub fn account(ui: &mut Ui, play: &Play, ride: Ride) {
    let (joust, names) = (&play.joust, play.names());
    spoken::announce_changes(&ui.label(theme::heading(words::standing(joust, names), 20.0)));
    if let Some(verdict) =
        words::verdict(&play.contest).filter(|_| joust.is_over() && play.champion.is_none())
    {
        spoken::announce_changes(&ui.label(theme::heading(verdict, 20.0).color(theme::GOLD)));
    }
    for side in Side::BOTH {
        widgets::card(ui, theme::side(side), |ui| {
            ui.label(theme::strong(words::cell(ride, side), 14.0));
            ui.label(words::stroke(ride, side, names));
        });
    }
    words::held(joust, names)
        .into_iter()
        .for_each(|held| _ = ui.label(RichText::new(held).color(theme::WARNING)));
}

/// The whole table, with Red's cell and Blue's in their colors.
pub fn table(ui: &mut Ui, ride: Ride) {
    let (whole, response) = ui.allocate_row(HEAD + ROW * Aim::ALL.len() as f32);
    widgets::describe(&response, WidgetType::Image, "The jousting table");
    let (painter, width) = (ui.painter(), (whole.width() - AIMS) / Position::ALL.len() as f32);
    let ink = |is_used| if is_used { theme::GOLD } else { theme::FAINT };
    let left = |position: Position| whole.left() + AIMS + width * position as usize as f32;
    for position in Position::ALL {
        let ink = ink(ride.0.iter().any(|choice| choice.position() == position));
        for (line, word) in position.title().split(' ').enumerate() {
            let at = pos2(left(position) + width / 2.0, whole.top() + 14.0 * line as f32);
            painter.text(at, Align2::CENTER_TOP, word, theme::plain(11.5), ink);
        }
    }
    for aim in Aim::ALL {
        let top = whole.top() + HEAD + ROW * aim as usize as f32;
        let ink = ink(ride.0.iter().any(|choice| choice.aim() == aim));
        painter.text(
            pos2(whole.left(), top + ROW / 2.0),
            Align2::LEFT_CENTER,
            aim.title(),
            theme::plain(12.5),
            ink,
        );
        for position in Position::ALL {
            let rect = Rect::from_min_size(pos2(left(position), top), vec2(width, ROW)).shrink(1.0);
            let is_his =
                |side: Side| ride.0[side].aim() == aim && ride.0[side.other()].position() == position;
            let strikers: Vec<_> = Side::BOTH.into_iter().filter(|&side| is_his(side)).collect();
            painter.rect_filled(rect, 3.0, theme::CARD);
            // A cell that both knights hit is half in each color.
            for (half, &side) in strikers.iter().enumerate() {
                painter.rect_filled(
                    rect.with_min_x(rect.left() + rect.width() * half as f32 / 2.0),
                    3.0,
                    theme::side(side),
                );
            }
            let (font, ink) = match strikers.is_empty() {
                true => (theme::plain(12.5), theme::FAINT),
                false => (theme::bold(14.0), Color32::WHITE),
            };
            painter.text(rect.center(), Align2::CENTER_CENTER, Cell::at(aim, position).letters(), font, ink);
        }
    }
    ui.small_note(words::LEGEND);
}
