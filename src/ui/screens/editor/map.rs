//! The editor's tab for a picture of the referee's own map: choosing it, scaling it and moving it.

use bevy_egui::egui::CursorIcon;

use super::Editor;
use crate::geometry::Rect as Area;
use crate::scenario::map::{MAP_CORNER, MAP_SIDE, MapFile, MapPicture};
use crate::scenario::{TABLE_SIDE, written};
use crate::ui::editing::{Drag, marks};
use crate::ui::files;
use crate::ui::jobs::Running;
use crate::ui::jobs::map::ImportMap;
use crate::ui::platform::IS_BROWSER;
use crate::ui::platform::file_dialog;
use crate::ui::prelude::*;
use crate::ui::table::{Canvas, Label as Tag};

#[derive(Default)]
pub struct MapTool {
    dialog: Option<Task<Option<PathBuf>>>,
    typed: String,
    /// The file that is being made into a map.
    importing: Option<(PathBuf, Running<ImportMap>)>,
    /// Why the last file or the last scale was refused.
    refusal: Option<String>,
    /// While the scale is being set, the points that have been clicked.
    pub points: Option<Vec<Vector>>,
    /// The distance between them, as it is typed.
    inches: String,
    /// Where the map was when the drag began.
    dragged_from: Option<Vector>,
}

impl MapTool {
    pub fn is_busy(&self) -> bool {
        self.importing.is_some()
    }

    pub fn cursor(&self, has_map: bool) -> CursorIcon {
        match self.points {
            Some(_) => CursorIcon::Crosshair,
            None if has_map => CursorIcon::Move,
            None => CursorIcon::Default,
        }
    }

    fn import(&mut self, path: PathBuf) {
        match MapPicture::read(&path) {
            Ok(file) => {
                (self.importing, self.refusal) = (Some((path, Running::start(ImportMap::of(&file)))), None)
            }
            Err(error) => self.refusal = Some(error.to_string()),
        }
    }

    /// A click marks a point for the scale. Otherwise a drag moves the map.
    pub fn drag(&mut self, drag: Drag, file: &mut ScenarioFile) {
        let Some(map) = &mut file.map else { return };
        if let Some(points) = &mut self.points {
            if drag.ended {
                if points.len() == 2 || drag.moved {
                    points.clear();
                }
                points.extend(drag.moved.then_some(drag.from).into_iter().chain([drag.to]));
                self.refusal = None;
            }
            return;
        }
        if drag.began {
            self.dragged_from = Some(map.at.into());
        }
        if let Some(from) = self.dragged_from.filter(|_| drag.moved) {
            let to = ((from + drag.to - drag.from) * 20.0).round() / 20.0;
            map.at = written(to.clamp(Vector::splat(*MAP_CORNER.start()), Vector::splat(*MAP_CORNER.end())));
        }
    }

    /// The map's edge, and the line that is being measured.
    pub fn draw(&self, canvas: &mut Canvas, scenario: &Scenario) {
        let Some(map) = scenario.map() else { return };
        let area = Area::upright(Vector::from(map.at) + map.size() / 2.0, map.size() / 2.0);
        marks::outline(canvas, &area.corners(), theme::GOLD);
        let clicked = self.points.as_deref().unwrap_or_default();
        let ends: Vec<_> =
            clicked.iter().copied().chain(canvas.pointer.filter(|_| clicked.len() == 1)).collect();
        if let [from, to] = ends[..] {
            marks::outline(canvas, &ends, theme::GOLD);
            canvas.label(Tag::at(from.midpoint(to), format!("Now {:.1}″", from.distance(to)), theme::GOLD));
        }
        clicked
            .iter()
            .for_each(|&at| canvas.circle(at, 5.0 / canvas.scale(), theme::GOLD, (1.5, theme::PANEL)));
    }

    /// Asks for a picture: by the system's dialog, by a typed path, or by dropping it on the window.
    fn choose(&mut self, ui: &mut Ui, has_map: bool) {
        let busy = (self.dialog.is_some().then_some("The file dialog is open"))
            .or(self.is_busy().then_some("A picture is being read"));
        let label = if has_map { "Choose another picture…" } else { "Choose a picture…" };
        if Button::new(label).key(Key::C).disabled(busy).size(ui.available_width(), 30.0).show(ui) {
            self.dialog = file_dialog::open_picture(ui.ctx());
        }
        // While the Open dialog covers this tab, a dropped file is for that.
        let mut chosen = ui.is_enabled().then(|| files::take_dropped(ui)).flatten();
        if IS_BROWSER {
            ui.note("Or drop a PNG or JPEG file on the page.");
        } else {
            ui.note("Or drop a PNG or JPEG file on the window, or type its path and press Enter.");
            let is_entered =
                forms::entered(ui, "Path", &mut self.typed, false) && !self.typed.trim().is_empty();
            chosen = chosen.or(is_entered.then(|| files::resolve(&self.typed, Path::new(""))));
        }
        if let Some(answer) = self.dialog.as_mut().and_then(check_ready) {
            (self.dialog, chosen) = (None, answer);
        }
        chosen.into_iter().for_each(|path| self.import(path));
        if self.is_busy() {
            ui.colored_label(theme::GOLD, "Reading the picture…");
        }
    }

    fn scale(&mut self, ui: &mut Ui, map: &mut MapFile) {
        let measure = Button::new("Scale by two points").key(Key::T).selected(self.points.is_some());
        if measure.size(ui.available_width(), 30.0).show(ui) {
            self.points = self.points.is_none().then(Vec::new);
            (self.inches, self.refusal) = Default::default();
        }
        let ends = match self.points.as_deref() {
            None => return,
            Some(&[from, to]) => [from, to],
            Some([]) => return ui.note("Click a point on the picture, such as one end of its scale bar."),
            Some(_) => return ui.note("Click a second point, as far from the first as you can."),
        };
        ui.note("How far apart should they be on the table? In a mass battle 1″ is 10 yards, and a man's base is 1″.");
        let is_entered = forms::entered(ui, "Inches apart", &mut self.inches, true);
        let inches = self.inches.trim().trim_end_matches(['"', '″']).replace(',', ".").parse::<f64>().ok();
        let inches = inches.filter(|inches| inches.is_finite() && *inches > 0.0);
        let set = Button::new("Set the scale")
            .fill(theme::GOLD)
            .disabled_if(inches.is_none(), "Type the inches first");
        if set.size(ui.available_width(), 30.0).show(ui) || is_entered {
            match inches
                .ok_or("type a number of inches, such as 12".to_owned())
                .and_then(|it| map.scaled(ends, it))
            {
                Ok(scaled) => (*map, self.points, self.refusal) = (scaled, None, None),
                Err(cause) => self.refusal = Some(forms::sentence(&cause)),
            }
        }
    }
}

impl Editor {
    /// Call it in each frame. A new picture takes the place of any old one, and otherwise is fitted to the table.
    pub(super) fn collect_map(&mut self) {
        let tool = &mut self.map_tool;
        let Some((path, job)) = &mut tool.importing else { return };
        match job.poll() {
            None => return,
            Some(Err(cause)) => tool.refusal = Some(FileError::new(path, cause).to_string()),
            Some(Ok(picture)) => {
                let fitted = MapFile::fitted(picture, self.validator.scenario.ground.size);
                let has_its_shape =
                    |old: &&MapFile| old.picture.shape().distance(fitted.picture.shape()) < 0.01;
                let old = self.validator.scenario.map().filter(has_its_shape);
                let in_its_place = old.map(|old| MapFile { picture: fitted.picture.clone(), ..old.clone() });
                self.file.value.map = Some(in_its_place.unwrap_or(fitted));
                (tool.points, tool.typed) = Default::default();
            }
        }
        tool.importing = None;
    }

    pub(super) fn map_tab(&mut self, ui: &mut Ui) {
        let (file, tool, table) =
            (&mut self.file.value, &mut self.map_tool, self.validator.scenario.ground.size);
        if file.map.is_none() {
            tool.points = None;
            ui.note("A picture of your own map can be the ground. It is kept inside the battle's file.");
        }
        tool.choose(ui, file.map.is_some());
        let show_refusal = |ui: &mut Ui, tool: &MapTool| {
            tool.refusal
                .iter()
                .for_each(|why| _ = ui.label(RichText::new(why).size(13.5).color(theme::WARNING)));
        };
        if tool.points.is_none() {
            show_refusal(ui, tool);
        }
        let Some(map) = &mut file.map else { return };
        forms::section(ui, "Scale and place");
        tool.scale(ui, map);
        if tool.points.is_some() {
            return show_refusal(ui, tool);
        }
        forms::number(ui, "Picture's width", &mut map.width, MAP_SIDE, 1.0);
        ui.note("Drag on the table to move the picture.");
        let (half, size) = ((ui.available_width() - 8.0) / 2.0, map.size().round());
        let fits = size.to_array().iter().all(|side| TABLE_SIDE.contains(side));
        let (least, most) = TABLE_SIDE.into_inner();
        let row = ui.horizontal(|ui| {
            if Button::new("Fit it to the table").size(half, 28.0).tight().show(ui) {
                map.fit(table);
            }
            let resize = Button::new("Fit the table to it").size(half, 28.0).tight();
            resize.disabled_if(!fits, format!("A table is from {least}″ to {most}″ each way")).show(ui)
        });
        let corner = Vector::from(map.at);
        forms::section(ui, "Terrain over it");
        forms::segments(ui, "Terrain over it", &mut map.painted, &[("Outlined", false), ("Painted", true)]);
        ui.note("The picture changes no rule. Trace its woods, water and walls in the Terrain tab.");
        if Button::new("Remove the picture").height(28.0).show(ui) {
            file.map = None;
        } else if row.inner {
            shift_everything(file, -corner);
            (file.table.width, file.table.depth) = size.into();
            super::table::follow_the_edges(file, table);
        }
    }
}

/// Moves the map with all that stands on it. Troops in a zone stay, since zones keep to the table's edges.
fn shift_everything(file: &mut ScenarioFile, by: Vector) {
    let shift = |at: &mut (f64, f64)| *at = written(Vector::from(*at) + by);
    file.map.iter_mut().for_each(|map| shift(&mut map.at));
    file.terrain.iter_mut().for_each(|feature| feature.shape.shift(by));
    file.objectives.iter_mut().for_each(|objective| shift(&mut objective.at));
    if let Some(siege) = &mut file.siege {
        siege.castle.iter_mut().for_each(|structure| shift(&mut structure.at));
        siege.gear.iter_mut().for_each(|gear| shift(&mut gear.at));
    }
    for side in Side::BOTH {
        let zone = file.army(side).zone.map(crate::scenario::Zone::from);
        file.army_mut(side).rewrite(|_, recruit| {
            let stays = |at| zone.is_some_and(|zone| zone.rect().distance_to(at) == 0.0);
            let stand = recruit.stand().map(|(at, facing)| (if stays(at) { at } else { at + by }, facing));
            Some(recruit.placed_at(stand))
        });
    }
}
