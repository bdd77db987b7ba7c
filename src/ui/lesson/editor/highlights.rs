//! The markers that a beat puts on the table, such as a unit's zone of control.

use bevy_egui::egui::ComboBox;

use super::LessonEditor;
use crate::lesson::draft::name_in_file;
use crate::lesson::{Highlight, Part};
use crate::ui::prelude::*;

/// With more units than this on the table, only those that the beat is about are offered.
const MOST_UNITS: usize = 8;

fn title(highlight: &Highlight) -> String {
    match highlight {
        Highlight::Ring(unit) => format!("{unit}: a ring"),
        Highlight::Zone(unit) => format!("{unit}: zone of control"),
        Highlight::Range(unit) => format!("{unit}: missile range"),
        Highlight::Reach(unit) => format!("{unit}: charge reach"),
        Highlight::HalfMove(unit) => format!("{unit}: half-move point"),
        Highlight::Distance(unit, other) => format!("{unit}: distance to {other}"),
        Highlight::Landings(unit, _) => format!("{unit}: landing spots"),
    }
}

fn choices(part: &Part, beat: usize) -> Vec<Highlight> {
    let view = part.recording.view(part.beats[beat].frames.end);
    let about: Vec<_> = part.entries(&part.beats[beat]).flat_map(|entry| entry.units).collect();
    let has_few = view.on_table().count() <= MOST_UNITS;
    let units = view.on_table().filter(|unit| has_few || about.is_empty() || about.contains(&unit.id));
    let of_unit = |unit: &Unit| {
        let name = || name_in_file(&view.scenario, unit.id);
        let enemy = view.nearest_enemy(unit).map(|enemy| name_in_file(&view.scenario, enemy.id));
        let range = unit.troop().missile().map(|_| Highlight::Range(name()));
        let distance = enemy.map(|enemy| Highlight::Distance(name(), enemy));
        [Highlight::Ring(name()), Highlight::Zone(name()), Highlight::Reach(name())]
            .into_iter()
            .chain(range)
            .chain(distance)
    };
    // A summoned unit may share its name with another, so a file cannot always name it.
    units.filter(|unit| unit.spec.reserve.is_none()).flat_map(of_unit).collect()
}

impl LessonEditor {
    pub(super) fn highlights(&mut self, ui: &mut Ui) {
        let (part, played, beat) = self.selected();
        let show = &mut part.beat(beat).show;
        forms::section(ui, "Markers");
        show.retain(|highlight| {
            let row = ui.horizontal(|ui| {
                let remove = Button::new("Remove").about(&title(highlight)).height(24.0).show(ui);
                ui.truncated(RichText::new(title(highlight)).size(13.0));
                remove
            });
            !row.inner
        });
        let mut chosen = None;
        let list = ComboBox::from_id_salt("markers").selected_text("Add a marker");
        list.width(ui.available_width()).height(420.0).show_ui(ui, |ui| {
            for highlight in choices(played, beat).into_iter().filter(|it| !show.contains(it)) {
                if ui.selectable_label(false, title(&highlight)).clicked() {
                    chosen = Some(highlight);
                }
            }
        });
        show.extend(chosen);
        self.replay();
    }
}
