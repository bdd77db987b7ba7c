//! The table editor: the table, a panel of tabs beside it, and its problems underneath.

mod armies;
mod balance;
mod handling;
mod map;
mod objectives;
mod selection;
mod siege;
mod story;
mod table;
mod terrain;

use std::ops::ControlFlow;

use bevy_egui::egui::CursorIcon;

use super::house_rules;
use super::open_dialog::{Entry, Leaving, Next};
use crate::scenario::{FeatureFile, Place, Zone, stock};
use crate::ui::document::Document;
use crate::ui::editing::Pointer;
use crate::ui::editing::castle::CastleTool;
use crate::ui::editing::handles::{DragTarget, Draggable};
use crate::ui::editing::terrain_tool::TerrainTool;
use crate::ui::forms::catalog::Catalog;
use crate::ui::prelude::*;
use crate::ui::sheets;

const HEADER: f32 = 58.0;
const PANEL: f32 = 392.0;
const STATUS: f32 = 78.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Table,
    Map,
    Terrain,
    Armies,
    Objectives,
    Story,
    Siege,
    Test,
}

enum Dialog {
    Options,
    Leaving(Leaving<()>),
}

#[derive(Resource)]
pub struct Editor {
    /// Set for the real window. See `platform::exit`.
    pub keeps_work_when_dropped: bool,
    pub file: Document<ScenarioFile>,
    /// Can be changed only while the table has no units.
    scale: Scale,
    validator: Validator,
    view: View,
    pub table: Table,
    tab: Tab,
    selected: Option<Draggable>,
    selection: selection::Selection,
    pointer: Pointer,
    /// What is being dragged, and the file as it was before the drag.
    held: Option<(DragTarget, ScenarioFile)>,
    tool: Option<TerrainTool>,
    castle_tool: Option<CastleTool>,
    map_tool: map::MapTool,
    /// The ends of the drag with `castle_tool`.
    drawing: Option<[Vector; 2]>,
    /// The side selected in the Armies tab. `catalog` lists what can be added to it.
    side: Side,
    catalog: Catalog,
    /// The troops being typed, and the reinforcements that new troops join.
    typed: String,
    arriving: Option<String>,
    pub balance: balance::Balance,
    players: [PlayerKind; 2],
    dialog: Option<Dialog>,
}

fn blank(scale: Scale) -> ScenarioFile {
    let (size, zone) = scale.window().blank_table;
    let mut file = ScenarioFile::blank("My battle", size, 12);
    [file.red.zone, file.blue.zone] = Zone::along_the_edges(size, zone).map(|zone| Some(zone.file()));
    file
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Editor>(Screen::Editor);
    app.add_screen(Screen::Editor, |screen: &mut Editor, page, _| {
        page.go = screen.show(&mut page.ui);
        if screen.balance.is_busy() || screen.map_tool.is_busy() {
            page.ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
        }
    });
}

impl Editor {
    /// Opens the editor on a copy of `file`, or on an empty table.
    pub fn new(file: Option<ScenarioFile>, folder: Folder) -> Self {
        Self::of(Document::new(file.unwrap_or_else(|| blank(Scale::Mass)), folder))
    }

    pub fn open(path: &Path, folder: Folder) -> Result<Self, FileError> {
        Document::open(path, folder).map(Self::of)
    }

    pub fn recover(copy: &Path, folder: Folder) -> Result<Self, FileError> {
        Document::recover(copy, folder).map(Self::of)
    }

    fn of(file: Document<ScenarioFile>) -> Self {
        let walled = file.value.siege.is_some()
            || file.value.terrain.iter().flat_map(FeatureFile::terrain).any(|kind| kind.is_for_skirmishes());
        let scale = if walled && file.value.red.is_empty() && file.value.blue.is_empty() {
            Scale::Skirmish
        } else {
            file.value.scale()
        };
        let validator = Validator::of(file.value.clone(), Rulebook::stock(), scale);
        let view = opening(validator.scenario.clone().with_all_arrived());
        Self {
            catalog: Catalog::new(&file.value, scale, Side::Red),
            table: Table::new(&view),
            file,
            scale,
            validator,
            view,
            keeps_work_when_dropped: false,
            tab: Tab::Table,
            selected: None,
            selection: selection::Selection::default(),
            pointer: Pointer::default(),
            held: None,
            tool: None,
            castle_tool: None,
            map_tool: map::MapTool::default(),
            drawing: None,
            side: Side::Red,
            typed: String::new(),
            arriving: None,
            balance: balance::Balance::default(),
            players: PlayerKind::SOLO,
            dialog: None,
        }
    }

    /// Rebuilds the validator and the view. Call after any change.
    fn revalidate(&mut self) {
        let file = &self.file.value;
        if !file.red.is_empty() || !file.blue.is_empty() {
            self.scale = file.scale();
        }
        if self.scale != self.validator.scenario.scale {
            self.catalog = Catalog::new(file, self.scale, self.side);
        }
        self.validator = Validator::of(file.clone(), Rulebook::stock(), self.scale);
        self.view = opening(self.validator.scenario.clone().with_all_arrived());
        self.selected = self.selected.filter(|thing| thing.is_in(file));
        self.selection.units.retain(|&at| at < file.army(self.side).len());
        self.balance.outdate();
    }

    fn select(&mut self, thing: Option<Draggable>) {
        (self.selected, self.selection) = (thing, Default::default());
        match thing {
            Some(Draggable::Unit(side, _)) => {
                self.tab = Tab::Armies;
                self.open_army(side);
            }
            Some(Draggable::Terrain(_)) => self.tab = Tab::Terrain,
            Some(Draggable::Objective(_)) => self.tab = Tab::Objectives,
            Some(Draggable::Structure(_) | Draggable::Gear(_)) => self.tab = Tab::Siege,
            _ => {}
        }
    }

    fn open_army(&mut self, side: Side) {
        if std::mem::replace(&mut self.side, side) != side {
            self.selection = Default::default();
            self.catalog = Catalog::new(&self.file.value, self.scale, side);
        }
    }

    /// Why the scenario cannot be played, if it cannot.
    fn unplayable(&self) -> Option<String> {
        self.validator.problems.first().map(|problem| forms::sentence(&problem.cause))
    }

    /// The player has saved or discarded what was open.
    fn replace(&mut self, new: Self) {
        self.keeps_work_when_dropped = false;
        *self = new;
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        self.balance.collect();
        self.collect_map();
        let covered = self.dialog.is_some();
        let go = self.lay_out(&mut widgets::under(ui, covered));
        let go = go.or_else(|| covered.then(|| self.show_dialog(ui)).flatten());
        if self.file.settle(ui) || self.scale != self.validator.scenario.scale {
            self.revalidate();
        }
        go
    }

    fn show_dialog(&mut self, ui: &Ui) -> Option<Go> {
        match self.dialog.take()? {
            Dialog::Options => {
                let close =
                    house_rules::of_a_scenario(ui, &self.validator.scenario, &mut self.file.value.rules);
                self.dialog = (!close).then_some(Dialog::Options);
            }
            Dialog::Leaving(leaving) => match leaving.show(ui, || self.file.may_be_left(ui)) {
                ControlFlow::Continue(leaving) => self.dialog = Some(Dialog::Leaving(leaving)),
                ControlFlow::Break(next) => return self.leave_for(next?),
            },
        }
        None
    }

    fn leave_for(&mut self, next: Next<()>) -> Option<Go> {
        let folder = self.file.folder().clone();
        let opened = match next {
            Next::Title => return Some(Go::Title),
            Next::New(()) => Ok(Self::new(None, folder)),
            Next::Open(Entry::File(path)) => Self::open(&path, folder),
            Next::Open(Entry::Stock(name)) => {
                ScenarioFile::read(&stock::find(name).ok()?).map(|file| Self::new(Some(file), folder))
            }
        };
        match opened {
            Ok(editor) => self.replace(editor),
            Err(error) => self.file.stay(&error),
        }
        None
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Option<Go> {
        let window = ui.max_rect();
        let (header, rest) = window.split_top_bottom_at_y(window.top() + HEADER);
        let (left, panel) = rest.split_left_right_at_x(rest.right() - PANEL);
        let (table, status) = left.split_top_bottom_at_y(left.bottom() - STATUS);
        self.map_tool.points.take_if(|_| {
            self.tab != Tab::Map || ui.input_mut(|it| it.consume_key(Default::default(), Key::Escape))
        });
        // Escape first clears the terrain tool, selection and ruler, and only then leaves the editor.
        if (self.tool.is_some()
            || self.castle_tool.is_some()
            || self.selected.is_some()
            || !self.selection.units.is_empty()
            || self.table.ruler.in_hand)
            && widgets::key_pressed(ui, Key::Escape)
        {
            (self.tool, self.castle_tool, self.selected, self.selection, self.table.ruler) =
                Default::default();
        }
        let mut go = None;
        let header = header.shrink2(vec2(14.0, 0.0));
        if widgets::header(ui, header, |ui| go = ui.right_to_left(|ui| self.header(ui))) {
            self.dialog = Some(Dialog::Leaving(Leaving::For(Next::Title)));
        }
        self.show_table(ui, table);
        widgets::column(ui, "status", status.shrink2(vec2(14.0, 7.0)), |ui| self.status(ui));
        let inner = panel.shrink2(vec2(12.0, 0.0)).with_max_y(panel.bottom() - 10.0);
        let (tabs, page) = inner.split_top_bottom_at_y(panel.top() + 78.0);
        widgets::vertical(ui, "tabs", tabs, |ui| {
            let tabs = [
                ("Table", Tab::Table),
                ("Map", Tab::Map),
                ("Terrain", Tab::Terrain),
                ("Armies", Tab::Armies),
                ("Flags", Tab::Objectives),
                ("Story", Tab::Story),
                ("Siege", Tab::Siege),
                ("Test", Tab::Test),
            ];
            let rows = tabs.chunks(4).map(|row| forms::segments(ui, "Tab", &mut self.tab, row));
            if rows.filter(|&is_changed| is_changed).count() > 0 {
                (self.selected, self.selection, self.tool, self.castle_tool) = Default::default();
            }
        });
        match self.tab {
            Tab::Table => widgets::column(ui, "about", page, |ui| self.table_tab(ui)),
            Tab::Map => widgets::column(ui, "map", page, |ui| self.map_tab(ui)),
            Tab::Terrain => widgets::column(ui, "terrain", page, |ui| self.terrain_tab(ui)),
            Tab::Armies => self.armies_tab(ui, page),
            Tab::Objectives => widgets::column(ui, "objectives", page, |ui| self.objectives_tab(ui)),
            Tab::Story => widgets::column(ui, "story", page, |ui| self.story_tab(ui)),
            Tab::Siege => widgets::column(ui, "siege", page, |ui| self.siege_tab(ui)),
            Tab::Test => widgets::column(ui, "test", page, |ui| self.test_tab(ui)),
        }
        go
    }

    fn header(&mut self, ui: &mut Ui) -> Option<Go> {
        let test = Button::new("Play-test").command(Key::Enter).fill(theme::GOLD);
        let test = test.tip("Leaving the battle brings you back here").disabled(self.unplayable()).show(ui);
        let wants_sheets = sheets::button().disabled(self.unplayable()).show(ui);
        if self.file.buttons(ui) {
            (self.held, self.selection) = Default::default();
            self.revalidate();
        }
        if Button::new("Open").command(Key::O).show(ui) {
            let stock = stock::all().filter_map(|(name, source)| {
                Some((ScenarioFile::read(&source).ok()?.name, Entry::Stock(name)))
            });
            let leaving = Leaving::to_open::<ScenarioFile>("Open a battle", self.file.folder(), stock);
            self.dialog = Some(Dialog::Leaving(leaving));
        }
        if Button::new("New").command(Key::N).show(ui) {
            self.dialog = Some(Dialog::Leaving(Leaving::For(Next::New(()))));
        }
        ui.left_to_right(|ui| self.file.heading(ui, "Table editor"));
        if wants_sheets {
            return Some(sheets::of_scenario(self.validator.scenario.clone()));
        }
        let game = test.then(|| Game::new(Arc::new(self.validator.scenario.clone()), new_seed()))?;
        Some(Go::PlayTest(Box::new(game), self.players))
    }

    /// Lists the scenario's problems. Clicking one goes to its source.
    fn status(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        self.file.show_notice(ui);
        let mut chosen = None;
        for problem in self.validator.problems.iter().take(50) {
            let words = format!("⚠ {}", forms::sentence(&problem.cause));
            let link = Label::new(RichText::new(words).size(14.0).color(theme::WARNING)).sense(Sense::CLICK);
            if ui.add(link).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                chosen = Some(problem.place.clone());
            }
        }
        if self.validator.problems.is_empty() {
            ui.label(RichText::new("✔ Ready to play.").size(14.0));
        }
        self.validator.scenario.warnings().iter().for_each(|odd| ui.note(forms::sentence(odd)));
        match chosen {
            Some(Place::Army(side)) => {
                (self.tab, self.selected) = (Tab::Armies, None);
                self.open_army(side);
            }
            Some(Place::Goal(side, _) | Place::Reinforcement(side, _) | Place::Withdraws(side)) => {
                (self.tab, self.selected) = (Tab::Story, None);
                self.open_army(side);
            }
            Some(Place::Siege) => (self.tab, self.selected) = (Tab::Siege, None),
            Some(Place::Map) => (self.tab, self.selected) = (Tab::Map, None),
            Some(Place::Rule(_)) => self.dialog = Some(Dialog::Options),
            Some(place) => {
                self.tab = Tab::Table;
                self.select(Draggable::of(&place).filter(|thing| thing.is_in(&self.file.value)));
            }
            None => {}
        }
    }
}
