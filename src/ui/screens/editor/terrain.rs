//! The editor's Terrain tab: a tool for each kind, and the piece that is selected.

use super::Editor;
use crate::rules::TerrainKind;
use crate::scenario::{Bar, FeatureFile, ShapeFile};
use crate::ui::editing::building;
use crate::ui::editing::handles::Draggable;
use crate::ui::editing::terrain_tool::{ShapeKind, TerrainTool};
use crate::ui::prelude::*;

fn kinds(scale: Scale) -> impl Iterator<Item = (String, TerrainKind)> {
    let kinds = TerrainKind::NAMES.into_iter().filter(|&(name, kind)| name == kind.name());
    kinds.filter(move |(_, kind)| scale.allows(*kind)).map(|(name, kind)| (forms::capital(name), kind))
}

fn effect(kind: TerrainKind) -> &'static str {
    use TerrainKind::*;
    match kind {
        Hill => "Half speed and no charge uphill. It blocks sight, and every rank shoots down from it.",
        Woods => "Only loose troops enter, at half speed. It blocks sight, and gives cover.",
        Brush => "Soft cover, and no charge.",
        Marsh => "Half speed, no charge, and closed to engines.",
        Rough => "No charge.",
        Ditch | Rampart => "Half speed, and no charge.",
        Stream => "It costs 6″ to cross.",
        River => "It takes a whole move to cross, with a halt on each bank.",
        Pond => "Nobody can enter it.",
        Ford | Bridge => "Open ground over water. A wider unit files across at half speed.",
        Road => "Horse in column, and engines, go further along it.",
        Stakes => "Charging horse are impaled on 4 to 6, and others pay 6″ to cross.",
        LowWall | Hedge => "Half a move to climb. It gives cover, and is fought across.",
        Building => {
            "At 1:1 it has walls, with the doors and windows that you draw on them. In a mass battle it admits only loose foot, and covers them."
        }
        Window => "Men see, shoot and fight through it, with hard cover, and climb it for half a move.",
        Floor => "Part of a building.",
        HighWall | Tent => "Nobody moves, sees or fights through it.",
        Door => "A high wall until it is opened, for half a move. If barred, it opens from one side only.",
        Stair => "The way up to a platform. Draw it from its foot to its head.",
        Platform => "Reached only by a stair. It sees over men and low walls.",
        Campfire => "It lights 6″ at night.",
        Moat => "Nobody can enter it, except by a bridge or a causeway.",
        Wall | Palisade | Tower | Gate | Rubble | Barricade => "Part of a castle. See the Siege tab.",
    }
}

impl Editor {
    pub(super) fn terrain_tab(&mut self, ui: &mut Ui) {
        let mut chosen = self.tool.as_ref().map(|tool| tool.kind);
        let (was, kinds): (_, Vec<_>) = (chosen, kinds(self.scale).collect());
        for row in kinds.chunks(4) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (title, kind) in row {
                    let button = Button::new(title).about("Draw").selected(was == Some(*kind));
                    if button.tip(effect(*kind)).size(82.0, 30.0).tight().show(ui) {
                        chosen = Some(*kind).filter(|_| was != Some(*kind));
                    }
                }
            });
        }
        if chosen != was {
            (self.tool, self.selected) = (chosen.map(TerrainTool::new), None);
        }
        match (&mut self.tool, self.selected) {
            (Some(tool), _) => {
                forms::section(ui, &forms::capital(tool.kind.name()));
                ui.note(effect(tool.kind));
                let shapes = [
                    ("Oval", ShapeKind::Oval),
                    ("Box", ShapeKind::Box),
                    ("Line", ShapeKind::Strip),
                    ("Outline", ShapeKind::Polygon),
                ];
                forms::segments(ui, "Shape", &mut tool.shape, &shapes);
                ui.label(tool.how());
            }
            (None, Some(Draggable::Terrain(at))) if at < self.file.value.terrain.len() => {
                _ = ui.push_id(at, |ui| self.piece(ui, at))
            }
            _ => ui.note("Choose a kind to draw it, or click a piece on the table to move or reshape it."),
        }
    }

    fn piece(&mut self, ui: &mut Ui, at: usize) {
        let terrain = &mut self.file.value.terrain;
        let feature = &mut terrain[at];
        forms::section(ui, &forms::title(&feature.kind));
        feature.terrain().into_iter().for_each(|kind| ui.note(effect(kind)));
        if let Some(kind) = forms::list(ui, "Kind", &forms::title(&feature.kind), kinds(self.scale)) {
            *feature = FeatureFile::new(kind, feature.shape.clone());
        }
        if feature.terrain() == Ok(TerrainKind::Door) {
            let sides = feature.sides();
            forms::named(ui, "Barred from", &mut feature.barred, "Neither side", sides);
            if feature.barred.is_some() {
                let hits = &mut feature.defense;
                forms::optional_number(ui, "Hits to break", hits, Bar::USUAL_DEFENSE, Bar::DEFENSE);
            } else {
                feature.defense = None;
            }
        }
        let corners = "Drag a large handle to move a corner, or a small one to make another. \
                       A right click takes one out.";
        let how = match &mut feature.shape {
            ShapeFile::Oval { size, angle, .. } => {
                forms::number(ui, "Length", &mut size.0, 0.5..=400.0, 1.0);
                forms::number(ui, "Breadth", &mut size.1, 0.5..=400.0, 1.0);
                forms::number(ui, "Angle", angle, -360.0..=360.0, 15.0);
                "Drag it to move it, or a handle to stretch and turn it."
            }
            ShapeFile::Strip { width, .. } => {
                forms::number(ui, "Width", width, 0.25..=100.0, 0.5);
                corners
            }
            ShapeFile::Polygon(_) => corners,
        };
        ui.note(how);
        let (remove, copy) = forms::remove_or_copy(ui);
        if copy {
            let mut copies: Vec<_> =
                building::with_its_parts(terrain, at).into_iter().map(|part| terrain[part].clone()).collect();
            copies.iter_mut().for_each(|copy| copy.shape.shift(Vector::splat(2.0)));
            self.selected = Some(Draggable::Terrain(terrain.len()));
            terrain.append(&mut copies);
        }
        if remove {
            let mut parts = building::with_its_parts(terrain, at);
            parts.sort();
            parts.into_iter().rev().for_each(|part| _ = terrain.remove(part));
            self.selected = None;
        }
    }
}
