//! The army builder: the catalog, the army against its budget, and the form for one of its units.

use bevy_egui::egui::{Align, Key, Layout, Rect, RichText, Sense, Ui, vec2};
use std::ops::ControlFlow;
use std::path::Path;

use super::Go;
use super::opener::{Entry, Leaving, Next, Opener};
use crate::battle::View;
use crate::scenario::army::{BUDGETS, UNIT_SIZES};
use crate::scenario::source::FileError;
use crate::scenario::{Army, ArmyFile, Place, Scale, ScenarioFile, Side, Validator, points};
use crate::scene::working::count;
use crate::setup::names;
use crate::ui::document::{Document, titles};
use crate::ui::forms;
use crate::ui::forms::catalog::{self, Catalog};
use crate::ui::forms::recruit::{self, RecruitContext};
use crate::ui::saves::Folder;
use crate::ui::table::{Atlas, opening};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const SIDE: Side = Side::Red;

pub struct Builder {
    pub army: Document<Army>,
    scale: Scale,
    parade: Validator,
    view: View,
    catalog: Catalog,
    selected: Option<usize>,
    sheet: Option<Leaving<Scale>>,
}

impl Builder {
    pub fn new(scale: Scale, folder: Folder) -> Self {
        let name = scale.window().army_name.to_owned();
        Self::of(
            Document::new(
                Army { budget: scale.setup().usual_points, troops: ArmyFile { name, ..ArmyFile::default() } },
                folder,
            ),
            scale,
        )
    }

    pub fn recover(copy: &Path, folder: Folder) -> Result<Self, FileError> {
        let army = Document::<Army>::recover(copy, folder)?;
        let scale = army.value.scale();
        Ok(Self::of(army, scale))
    }

    fn of(army: Document<Army>, scale: Scale) -> Self {
        let parade = army.value.validate_alone(scale);
        let catalog = Catalog::new(&ScenarioFile::default(), scale, SIDE);
        Self {
            view: opening(parade.scenario.clone()),
            parade,
            catalog,
            army,
            scale,
            selected: None,
            sheet: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &mut Atlas) -> Option<Go> {
        let covered = self.sheet.is_some();
        let (go, undone) = self.lay_out(&mut widgets::under(ui, covered), atlas);
        if self.army.settle(ui) || undone {
            self.parade = self.army.value.validate_alone(self.scale);
            self.view = opening(self.parade.scenario.clone());
        }
        go.or_else(|| covered.then(|| self.show_sheet(ui)).flatten())
    }

    fn show_sheet(&mut self, ui: &Ui) -> Option<Go> {
        let folder = self.army.folder().clone();
        match self.sheet.take()?.show(ui, || self.army.may_be_left(ui)) {
            ControlFlow::Continue(leaving) => self.sheet = Some(leaving),
            ControlFlow::Break(None | Some(Next::Open(Entry::Stock(_)))) => {}
            ControlFlow::Break(Some(Next::Title)) => return Some(Go::Title),
            ControlFlow::Break(Some(Next::New(scale))) => *self = Self::new(scale, folder),
            ControlFlow::Break(Some(Next::Open(Entry::File(path)))) => {
                match Document::<Army>::open(&path, folder) {
                    Ok(army) => {
                        let scale = army.value.scale();
                        *self = Self::of(army, scale);
                    }
                    Err(error) => self.army.stay(&error),
                }
            }
        }
        None
    }

    /// Draws the screen. Returns the next screen, if any, and whether Undo or Redo changed the army.
    fn lay_out(&mut self, ui: &mut Ui, atlas: &mut Atlas) -> (Option<Go>, bool) {
        let page = ui.max_rect().shrink2(vec2(20.0, 0.0));
        let (header, body) = page.with_max_y(page.bottom() - 14.0).split_top_bottom_at_y(page.top() + 64.0);
        let (mut go, mut undone) = (None, false);
        let back = widgets::header(ui, header, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let unfit = self.parade.problems.first().map(|problem| forms::sentence(&problem.cause));
                let empty = self
                    .parade
                    .scenario
                    .army(SIDE)
                    .all(|unit| unit.troop.is_commander())
                    .then(|| "It has no troops yet".to_owned());
                let fight = Button::new("Save and fight")
                    .command(Key::Enter)
                    .fill(theme::GOLD)
                    .tip("Take it into a quick battle");
                if fight.barred(unfit.or(empty)).show(ui) && self.army.save() {
                    go = Some(Go::Quick(Some(Box::new(self.army.value.clone()))));
                }
                undone = self.army.buttons(ui);
                if Button::new("Open").command(Key::O).show(ui) {
                    let folder = self.army.folder();
                    let own = titles::<Army>(folder);
                    self.sheet = Some(Leaving::Choosing(Opener::new(
                        "Open an army",
                        folder.armies(),
                        own,
                        Vec::new(),
                    )));
                }
                if Button::new("New").command(Key::N).show(ui) {
                    self.sheet = Some(Leaving::For(Next::New(self.scale)));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    self.army.heading(ui, "Army builder")
                });
            });
        });
        if back {
            self.sheet = Some(Leaving::For(Next::Title));
        }
        let (left, rest) = body.split_left_right_at_x(body.left() + 390.0);
        let (middle, right) = rest.split_left_right_at_x(rest.right() - 350.0);
        widgets::region(ui, "catalog", left, Layout::top_down(Align::Min), |ui| self.recruiting(ui, atlas));
        self.roll(ui, middle.shrink2(vec2(16.0, 0.0)), atlas);
        widgets::column(ui, "form", right, |ui| self.form(ui));
        (go, undone)
    }

    fn recruiting(&mut self, ui: &mut Ui, atlas: &mut Atlas) {
        let mut scale = self.scale;
        if forms::segments(
            ui,
            "Scale",
            &mut scale,
            &[("Army, at 1:20", Scale::Mass), ("Skirmish band, at 1:1", Scale::Skirmish)],
        ) {
            self.sheet = Some(Leaving::For(Next::New(scale)));
        }
        ui.label(theme::note(self.scale.window().catalog_note));
        if let Some(recruit) = self.catalog.show(ui, atlas, catalog::second_commander(&self.parade, SIDE)) {
            let troops = &mut self.army.value.troops;
            self.selected = Some(troops.len());
            let recruit = names::named(recruit, &[troops]);
            troops.push(recruit);
        }
    }

    fn roll(&mut self, ui: &mut Ui, rect: Rect, atlas: &mut Atlas) {
        let top = widgets::region(ui, "army", rect, Layout::top_down(Align::Min), |ui| {
            let army = &mut self.army.value;
            forms::text(ui, "Army's name", &mut army.troops.name);
            forms::number(ui, "Budget", &mut army.budget, BUDGETS, self.scale.window().budget_step);

            forms::army::nation(ui, &mut army.troops);
            spending(ui, self.parade.scenario.points(SIDE), army.budget, self.parade.scenario.figures());
            army.warnings(&self.parade).iter().take(4).for_each(|odd| forms::warning(ui, odd));
            self.parade
                .problem_at(&Place::Army(SIDE))
                .into_iter()
                .for_each(|problem| forms::warning(ui, &problem.cause));
            self.army.show_notice(ui);
            ui.cursor().top() + 4.0
        });
        widgets::column(ui, "roll", rect.with_min_y(top), |ui| {
            if self.army.value.troops.is_empty() {
                ui.label("Nobody has joined yet. Choose troops on the left.");
            }
            for at in 0..self.army.value.troops.len() {
                let problem = self.parade.problem_at(&Place::Unit(SIDE, at));
                let clicked = match self.parade.id(SIDE, at).map(|id| &self.view[id]) {
                    Some(unit) => {
                        let name = if unit.troop().has_ranks() {
                            format!("{} {}", unit.strength(), unit.name())
                        } else {
                            unit.name().to_owned()
                        };
                        let price = points(unit.spec.worth(unit.spec.figures));
                        catalog::row(
                            ui,
                            atlas,
                            (&self.view, unit),
                            120.0,
                            [&name, &price, &format!("Select {name}")],
                            self.selected == Some(at),
                        )
                        .clicked()
                    }
                    None => {
                        Button::new(format!("Mend number {}", at + 1)).lit(self.selected == Some(at)).show(ui)
                    }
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
            ui.label(theme::note(
                "Click one of the army to name it, or to change its size, arms, mount, spells or magic.",
            ));
            return;
        };
        let (remove, copy) = forms::recruit::remove_or_copy(ui, &recruit, &self.parade, SIDE);
        ui.push_id(at, |ui| {
            recruit::show(
                ui,
                &mut recruit,
                &RecruitContext {
                    validator: &self.parade,
                    side: SIDE,
                    sizes: UNIT_SIZES,
                    in_a_scenario: false,
                },
            )
        });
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

fn spending(ui: &mut Ui, spent: f64, budget: f64, figures: u32) {
    let color = if spent > budget { theme::WARNING } else { theme::GOLD };
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(format!("{} of {} points", points(spent), points(budget)))
                .font(theme::bold(16.0))
                .color(color),
        );
        ui.label(theme::note(count(figures, "figure", "figures")));
    });
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.painter().rect_filled(track, 4.0, theme::BUTTON);
    ui.painter().rect_filled(
        track.with_max_x(track.left() + track.width() * (spent / budget).min(1.0) as f32),
        4.0,
        color,
    );
}
