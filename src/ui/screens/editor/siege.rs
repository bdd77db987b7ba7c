//! The editor's tab for a siege: its castle, its gear, and the work before the first turn.

use super::Editor;
use crate::rules::siege::{PieceKind, StructureKind};
use crate::scenario::siege::StructureFile;
use crate::ui::editing::castle::{self, CastleTool};
use crate::ui::editing::handles::Draggable;
use crate::ui::prelude::*;

impl Editor {
    pub(super) fn siege_tab(&mut self, ui: &mut Ui) {
        let Some(siege) = &mut self.file.value.siege else {
            ui.note("A siege is a skirmish with a castle, one flag inside it, and the gear to take it.");
            let has_units = self.scale == Scale::Mass
                && !(self.file.value.red.is_empty() && self.file.value.blue.is_empty());
            if Button::new("Make this a siege")
                .disabled_if(has_units, "A siege has single figures, and this battle has units")
                .show(ui)
            {
                if self.scale == Scale::Mass && self.file.value.terrain.is_empty() {
                    (self.file.value.table.width, self.file.value.table.depth) =
                        Scale::Skirmish.window().blank_table.0.into();
                }
                castle::begin(&mut self.file.value);
                self.scale = Scale::Skirmish;
            }
            return;
        };
        forms::section(ui, "The castle");
        let structures =
            StructureKind::ALL.into_iter().map(|kind| (kind.name(), CastleTool::Structure(kind)));
        tools(ui, structures.collect(), &mut self.castle_tool);
        ui.small_note("Drag to draw a wall, or click to add one structure. Ends snap together, and outer faces look away from the flag.");
        forms::section(ui, "Gear");
        tools(
            ui,
            PieceKind::ALL.into_iter().map(|kind| (kind.name(), CastleTool::Gear(kind))).collect(),
            &mut self.castle_tool,
        );
        ui.small_note("Click to add a piece. An engine comes with its four crewmen.");
        let removed = match self.selected {
            Some(Draggable::Structure(at)) if at < siege.castle.len() => {
                structure_form(ui, &mut siege.castle[at]);
                Button::new("Remove")
                    .key(Key::Delete)
                    .height(28.0)
                    .show(ui)
                    .then(|| _ = siege.castle.remove(at))
            }
            Some(Draggable::Gear(at)) if at < siege.gear.len() => {
                forms::section(ui, &forms::title(&siege.gear[at].kind));
                forms::named(
                    ui,
                    "Owner",
                    &mut siege.gear[at].side,
                    "The attacker",
                    Side::BOTH.map(Side::name),
                );
                Button::new("Remove")
                    .key(Key::Delete)
                    .height(28.0)
                    .show(ui)
                    .then(|| _ = siege.gear.remove(at))
            }
            _ => None,
        };
        self.selected = self.selected.filter(|_| removed.is_none());
        forms::section(ui, "Before the first turn");
        let mut attacker = Side::BOTH
            .into_iter()
            .find(|side| crate::rules::names::same(side.name(), &siege.attacker))
            .unwrap_or_default();
        if forms::segments(
            ui,
            "Attacker",
            &mut attacker,
            &[("Red attacks", Side::Red), ("Blue attacks", Side::Blue)],
        ) {
            attacker.name().clone_into(&mut siege.attacker);
        }
        forms::number(ui, "Bombardment", &mut siege.bombardment, 0..=60, 1.0);
        let numbers = [
            ("Causeways", &mut siege.causeways),
            ("Shafts", &mut siege.shafts),
            ("Mines", &mut siege.mines),
            ("Counter-mines", &mut siege.counter_mines),
            ("Cauldrons", &mut siege.cauldrons),
        ];
        numbers.into_iter().for_each(|(label, number)| _ = forms::number(ui, label, number, 0..=20, 1.0));
        if Button::new("Remove the castle and the gear").height(28.0).show(ui) {
            (self.file.value.siege, self.castle_tool, self.selected) = (None, None, None);
        }
    }
}

fn tools(ui: &mut Ui, tools: Vec<(&str, CastleTool)>, chosen: &mut Option<CastleTool>) {
    let width = (ui.available_width() - 6.0) / 3.0;
    for row in tools.chunks(3) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &(name, tool) in row {
                if Button::new(forms::capital(name))
                    .tight()
                    .size(width, 28.0)
                    .selected(*chosen == Some(tool))
                    .show(ui)
                {
                    *chosen = (*chosen != Some(tool)).then_some(tool);
                }
            }
        });
    }
}

fn structure_form(ui: &mut Ui, structure: &mut StructureFile) {
    let Ok(kind) = structure.structure_kind() else { return };
    forms::section(ui, &forms::capital(kind.name()));
    forms::optional_number(ui, "Defense", &mut structure.defense, kind.usual_defense(), 1..=200);
    if !kind.is_gate() {
        forms::optional_number(ui, "Length", &mut structure.length, kind.usual_length(), kind.lengths());
        forms::optional_number(ui, "Rocks", &mut structure.rocks, 1, 0..=20);
    }
    ui.horizontal(|ui| {
        structure.stair ^=
            kind.is_section() && Button::new("Stair").selected(structure.stair).height(28.0).show(ui);
        if Button::new("Face the other way").height(28.0).show(ui) {
            structure.facing = (structure.facing + 180.0) % 360.0;
        }
    });
}
