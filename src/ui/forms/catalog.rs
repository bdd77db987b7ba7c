//! Every troop type and creature, with its picture, its numbers and its price.

use bevy_egui::egui::Response;

use super::{recruit, segments};
use crate::scenario::{Recruit, UnitFile};
use crate::scene::abilities;
use crate::setup::catalog::{self, Group};
use crate::ui::prelude::*;
use crate::ui::table::portrait;

pub const ROW: f32 = 62.0;

pub struct Catalog {
    /// A table with one unit for each of `entries`, in the same order.
    view: View,
    entries: Vec<Recruit>,
    group: Group,
}

/// A clickable row with a unit's picture, name, statistics and price.
pub fn row(ui: &mut Ui, unit: &Unit, picture: f32, [name, price, spoken]: [&str; 3], lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    widgets::describe(&response, WidgetType::Button, spoken);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    ui.painter().rect_filled(rect, 8.0, theme::CARD);
    if lit || response.hovered() {
        ui.painter().rect_stroke(rect, 8.0, (if lit { 2.0 } else { 1.0 }, theme::GOLD), StrokeKind::Inside);
    }
    let (left, words) = rect.shrink(4.0).split_left_right_at_x(rect.left() + 4.0 + picture);
    portrait(ui, left, unit);
    widgets::vertical(ui, spoken, words.shrink2(vec2(8.0, 1.0)), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.label(theme::strong(price, 13.5).color(theme::GOLD));
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.truncated(theme::strong(name, 14.5)));
        });
        ui.label(theme::note(recruit::numbers(&unit.spec)).size(12.5));
    });
    response
}

impl Catalog {
    /// Builds the catalog in `side`'s colors, including any troop types that `file` defines.
    pub fn new(file: &ScenarioFile, scale: Scale, side: Side) -> Self {
        let mut file =
            ScenarioFile { troops: file.troops.clone(), ..ScenarioFile::blank("", Vector::splat(96.0), 1) };
        let bare = Validator::off_the_table(file.clone(), Rulebook::stock(), scale);
        let mut entries = catalog::of(scale, bare.rulebook());
        entries.retain(|entry| bare.build_unit(side, entry).is_ok());
        for entry in &entries {
            file.army_mut(side).push(match entry.clone() {
                Recruit::Unit(unit) => Recruit::Unit(UnitFile { figures: unit.figures.map(|_| 1), ..unit }),
                figure => figure,
            });
        }
        let view = opening(Validator::off_the_table(file, Rulebook::stock(), scale).scenario);
        Self { view, entries, group: Group::default() }
    }

    /// Returns the chosen entry.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Recruit> {
        let group_of = |unit: &Unit| Group::of(unit.troop());
        let is_offered = |group| self.view.units.iter().any(|unit| group_of(unit) == group);
        let groups: Vec<_> = Group::TITLES.into_iter().filter(|group| is_offered(group.1)).collect();
        groups
            .chunks(groups.len().div_ceil(2).max(1))
            .for_each(|row| _ = segments(ui, "Kind", &mut self.group, row));
        let units =
            self.view.units.iter().zip(&self.entries).filter(|(unit, _)| group_of(unit) == self.group);
        let rows = |ui: &mut Ui| {
            ui.set_width(ui.available_width() - 8.0);
            units.fold(None, |chosen, (unit, entry)| {
                let (name, cost) = (super::capital(unit.name()), points(unit.spec.worth(unit.spec.figures)));
                let price = match unit.troop() {
                    troop if troop.points == 0.0 => "free".to_owned(),
                    troop if troop.has_ranks() => format!("{cost} each"),
                    _ => cost,
                };
                let texts = [name.as_str(), &price, &format!("Add {name}")];
                let response = row(ui, unit, ROW - 8.0, texts, false);
                let tip = abilities::in_words(unit.troop(), self.view.options()).join("\n");
                let clicked = if tip.is_empty() { response } else { response.on_hover_text(tip) }.clicked();
                clicked.then(|| entry.clone()).or(chosen)
            })
        };
        ScrollArea::vertical().id_salt(self.group as usize).auto_shrink(false).show(ui, rows).inner
    }
}
