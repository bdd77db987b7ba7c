//! The army builder: the catalog, the army against its budget, and the form for one of its units.

use std::ops::ControlFlow;

use super::open_dialog::{Entry, Leaving, Next};
use crate::scenario::army::BUDGETS;
use crate::scenario::{Army, ArmyFile, Place};
use crate::setup::names;
use crate::ui::document::Document;
use crate::ui::forms::catalog::{self, Catalog};
use crate::ui::forms::recruit::{self, RecruitContext};
use crate::ui::prelude::*;
use crate::ui::sheets;

const SIDE: Side = Side::Red;

#[derive(Resource)]
pub struct Builder {
    /// Set for the real window. See `platform::exit`.
    pub keeps_work_when_dropped: bool,
    pub army: Document<Army>,
    scale: Scale,
    validator: Validator,
    view: View,
    catalog: Catalog,
    selected: Option<usize>,
    dialog: Option<Leaving<Scale>>,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Builder>(Screen::Builder);
    app.add_screen(Screen::Builder, |screen: &mut Builder, page, _| page.go = screen.show(&mut page.ui));
}

impl Builder {
    pub fn new(scale: Scale, folder: Folder) -> Self {
        let name = scale.window().army_name.to_owned();
        let troops = ArmyFile { name, ..ArmyFile::default() };
        let army = Army { budget: scale.setup().usual_points, troops, own_troops: Vec::new() };
        Self::at_scale(Document::new(army, folder), scale)
    }

    pub fn recover(copy: &Path, folder: Folder) -> Result<Self, FileError> {
        Document::recover(copy, folder).map(Self::of)
    }

    fn of(army: Document<Army>) -> Self {
        let scale = army.value.scale();
        Self::at_scale(army, scale)
    }

    fn at_scale(army: Document<Army>, scale: Scale) -> Self {
        let validator = army.value.validate_alone(scale);
        let catalog = Catalog::new(&validator.scenario.file, scale, SIDE);
        let view = opening(validator.scenario.clone());
        Self {
            view,
            validator,
            catalog,
            army,
            scale,
            selected: None,
            dialog: None,
            keeps_work_when_dropped: false,
        }
    }

    /// The player has saved or discarded what was open.
    fn replace(&mut self, new: Self) {
        self.keeps_work_when_dropped = false;
        *self = new;
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let covered = self.dialog.is_some();
        let (go, undone) = self.lay_out(&mut widgets::under(ui, covered));
        if self.army.settle(ui) || undone {
            self.validator = self.army.value.validate_alone(self.scale);
            self.view = opening(self.validator.scenario.clone());
        }
        go.or_else(|| covered.then(|| self.show_dialog(ui)).flatten())
    }

    fn show_dialog(&mut self, ui: &Ui) -> Option<Go> {
        let folder = self.army.folder().clone();
        match self.dialog.take()?.show(ui, || self.army.may_be_left(ui)) {
            ControlFlow::Continue(leaving) => self.dialog = Some(leaving),
            ControlFlow::Break(None | Some(Next::Open(Entry::Stock(_)))) => {}
            ControlFlow::Break(Some(Next::Title)) => return Some(Go::Title),
            ControlFlow::Break(Some(Next::New(scale))) => self.replace(Self::new(scale, folder)),
            ControlFlow::Break(Some(Next::Open(Entry::File(path)))) => match Document::open(&path, folder) {
                Ok(army) => self.replace(Self::of(army)),
                Err(error) => self.army.stay(&error),
            },
        }
        None
    }

    /// Draws the screen. Returns the next screen, if any, and whether Undo or Redo changed the army.
    fn lay_out(&mut self, ui: &mut Ui) -> (Option<Go>, bool) {
        let page = ui.max_rect().shrink2(vec2(20.0, 0.0));
        let (header, body) = page.with_max_y(page.bottom() - 14.0).split_top_bottom_at_y(page.top() + 64.0);
        let (mut go, mut undone) = (None, false);
        let back = widgets::header(ui, header, |ui| {
            ui.right_to_left(|ui| {
                let unfit = self.validator.problems.first().map(|problem| forms::sentence(&problem.cause));
                let empty = self.validator.scenario.army(SIDE).all(|unit| unit.troop.is_commander());
                let empty = empty.then(|| "It has no troops yet".to_owned());
                let unfit = unfit.or(empty);
                let fight = Button::new("Save and fight").command(Key::Enter).fill(theme::GOLD);
                if fight.tip("Take it into a quick battle").disabled(unfit.clone()).show(ui)
                    && self.army.save()
                {
                    go = Some(Go::Quick(Some(Box::new(self.army.value.clone()))));
                }
                if sheets::button().disabled(unfit).show(ui) {
                    go = sheets::of_army(&self.army.value);
                }
                undone = self.army.buttons(ui);
                if Button::new("Open").command(Key::O).show(ui) {
                    self.dialog = Some(Leaving::to_open::<Army>("Open an army", self.army.folder(), []));
                }
                if Button::new("New").command(Key::N).show(ui) {
                    self.dialog = Some(Leaving::For(Next::New(self.scale)));
                }
                ui.left_to_right(|ui| self.army.heading(ui, "Army builder"));
            });
        });
        if back {
            self.dialog = Some(Leaving::For(Next::Title));
        }
        let (left, rest) = body.split_left_right_at_x(body.left() + 390.0);
        let (middle, right) = rest.split_left_right_at_x(rest.right() - 350.0);
        widgets::vertical(ui, "catalog", left, |ui| self.show_catalog(ui));
        self.unit_list(ui, middle.shrink2(vec2(16.0, 0.0)));
        widgets::column(ui, "form", right, |ui| self.form(ui));
        (go, undone)
    }

    fn show_catalog(&mut self, ui: &mut Ui) {
        let mut scale = self.scale;
        let scales = [("Army, at 1:20", Scale::Mass), ("Skirmish band, at 1:1", Scale::Skirmish)];
        if forms::segments(ui, "Scale", &mut scale, &scales) {
            self.dialog = Some(Leaving::For(Next::New(scale)));
        }
        ui.note(self.scale.window().catalog_note);
        if let Some(recruit) = self.catalog.show(ui) {
            let troops = &mut self.army.value.troops;
            self.selected = Some(troops.len());
            let recruit = names::named(recruit, &[troops]);
            troops.push(recruit);
        }
    }

    fn unit_list(&mut self, ui: &mut Ui, rect: Rect) {
        let top = widgets::vertical(ui, "army", rect, |ui| {
            let army = &mut self.army.value;
            forms::text(ui, "Army's name", &mut army.troops.name);
            forms::number(ui, "Budget", &mut army.budget, BUDGETS, self.scale.window().budget_step);
            forms::army::nation(ui, &mut army.troops);
            spending(ui, &self.validator.scenario, army.budget);
            army.warnings(&self.validator).iter().take(4).for_each(|odd| forms::warning(ui, odd));
            if let Some(problem) = self.validator.problem_at(&Place::Army(SIDE)) {
                forms::warning(ui, &problem.cause);
            }
            self.army.show_notice(ui);
            ui.cursor().top() + 4.0
        });
        widgets::column(ui, "roll", rect.with_min_y(top), |ui| {
            if self.army.value.troops.is_empty() {
                ui.label("Nobody has joined yet. Choose troops on the left.");
            }
            for at in 0..self.army.value.troops.len() {
                let problem = self.validator.problem_at(&Place::Unit(SIDE, at));
                let selected = self.selected == Some(at);
                let clicked = match self.validator.id(SIDE, at).map(|id| &self.view[id]) {
                    Some(unit) => {
                        let name = if unit.troop().has_ranks() {
                            format!("{} {}", unit.strength(), unit.name())
                        } else {
                            unit.name().to_owned()
                        };
                        let price = points(unit.spec.worth(unit.spec.figures));
                        let words = [name.as_str(), &price, &format!("Select {name}")];
                        catalog::row(ui, unit, 120.0, words, selected).clicked()
                    }
                    None => Button::new(format!("Mend number {}", at + 1)).selected(selected).show(ui),
                };
                problem.into_iter().for_each(|problem| forms::warning(ui, &problem.cause));
                if clicked {
                    self.selected = Some(at);
                }
            }
        });
    }

    fn form(&mut self, ui: &mut Ui) {
        let troops = &mut self.army.value.troops;
        let Some((at, mut recruit)) = self.selected.and_then(|at| Some((at, troops.get(at)?))) else {
            ui.note("Click one of the army to name it, or to change its size, arms, mount, spells or magic.");
            return;
        };
        let (remove, copy) = forms::remove_or_copy(ui);
        let context = RecruitContext { validator: &self.validator, side: SIDE, in_a_scenario: false };
        ui.push_id(at, |ui| recruit::show(ui, &mut recruit, &context));
        troops.set(at, &recruit);
        if copy {
            self.selected = Some(troops.len());
            let recruit = names::another(recruit, &[troops]);
            troops.push(recruit);
        } else if remove {
            troops.remove(at);
            self.selected = None;
        }
    }
}

fn spending(ui: &mut Ui, scenario: &Scenario, budget: f64) {
    let spent = scenario.points(SIDE);
    let color = if spent > budget { theme::WARNING } else { theme::GOLD };
    ui.horizontal(|ui| {
        let words = format!("{} of {} points", points(spent), points(budget));
        ui.label(theme::strong(words, 16.0).color(color));
        let fair = crate::setup::FAIR_PRICES.of_army(scenario, SIDE).round();
        let words = format!("{} · {fair} at fair prices", count(scenario.figures(), "figure", "figures"));
        ui.label(theme::note(words))
            .on_hover_text("Our own prices, fitted by self-play. Quick battles are raised with them.");
    });
    let (track, _) = ui.allocate_row(10.0);
    widgets::paint_bar(ui.painter(), track, 4.0, (spent / budget).min(1.0) as f32, [theme::BUTTON, color]);
}
